#include "tools/gear_fitting.h"

#include "world/drivetrain.h"
#include "world/survey.h"

enum { PULL = 5 }; // units from which a part is drawn into mesh
enum { BORE = 2 }; // half the width of the thickest axle that goes through a part

Gear gear_of_preview(const World *world, const Preview *preview)
{
    return (Gear){preview->piece.prefab ? GEAR_NONE : gear_form_of(preview->piece.asset),
                  vec3_of(preview->piece.half),
                  pose_mul(world_grid_pose(world, preview->grid), brick_pose(&preview->brick))};
}

// On other grids than it would be.
static MateList gears_near(const World *world, const Preview *preview)
{
    const Gear own = gear_of_preview(world, preview);
    const int32_t reach = (int32_t)vec3_length(own.half) + 2 * PULL;
    MateList near = {0};
    PlaceList places = {0};
    for (size_t i = 0;
         gear_is_toothed(own.form) && world_may_have_gears(world) && i < world_grid_count(world); i++) {
        const GridId grid = grid_id(world_grid_at(world, i));
        const Vec3 centre = pose_unapply(world_grid_pose(world, grid), own.pose.position);
        if (grid != preview->grid || preview->joint)
            world_find_bricks(world, grid, box_grow(box_enclosing((Bounds){centre, centre}), reach), &places);
    }
    for (size_t i = 0; i < places.count; i++) {
        TrainPart part;
        if (!train_part_of(world, places.items[i].cell->ids[places.items[i].row], &part))
            continue;
        part.gear.pose = pose_mul(world_grid_pose(world, part.grid), part.gear.pose);
        array_push(&near, (Mate){part.brick, part.grid, part.gear});
    }
    array_free(&places);
    return near;
}

MateList gear_mates(const World *world, const Preview *preview)
{
    const Gear own = gear_of_preview(world, preview);
    MateList mates = gears_near(world, preview);
    Bite bites[2];
    for (size_t i = mates.count; i-- > 0;)
        if (!gears_mesh(&own, &mates.items[i].gear, bites))
            array_remove_unordered(&mates, i);
    return mates;
}

// The best of the places that have been offered.
typedef struct {
    const World *world;
    MateList near;
    Preview *best;
    float least_cost;
} Choice;

// A place that is free beats one that is not; then one in mesh; then the truer mesh, and the nearer place.
static void offer(Choice *choice, Int3 position, Orientation orientation, float distance)
{
    Preview preview = *choice->best;
    preview.brick.position = position;
    preview.brick.orientation = preview.piece.orientation = orientation;
    const Gear own = gear_of_preview(choice->world, &preview);
    float misfit = 100;
    Bite bites[2];
    for (size_t i = 0; i < choice->near.count; i++)
        if (gears_mesh(&own, &choice->near.items[i].gear, bites))
            misfit = float_min(misfit, 3 * vec3_length(vec3_sub(bites[0].point, bites[1].point)));
    if (misfit + distance >= choice->least_cost)
        return;
    const bool is_free =
        placer_check(choice->world, preview.grid, &preview.piece, position, bounds_empty(), NULL) == ERR_NONE;
    const float cost = misfit + distance + (is_free ? 0 : 1000.0F);
    if (cost < choice->least_cost) {
        choice->least_cost = cost;
        *choice->best = preview;
    }
}

static Orientation flipped(Orientation orientation)
{
    return orientation_pointing((Side)(orientation / 4 ^ 1), orient_side(orientation, SIDE_X_POS));
}

// An axle is a column of places. A bevel or a crown turns to face its mate, unless the player has pointed it.
static void slide_along(Choice *choice, const Aim *aim, int32_t half_length, GearForm form)
{
    const Piece piece = choice->best->piece;
    const Orientation axle = aim->brick.orientation;
    const Int3 axis = side_direction((Side)(axle / 4));
    const int32_t room = int_max(half_length - piece.half.z, 0);
    const float aimed =
        float_clamp(vec3_dot(vec3_sub(aim->point, vec3_of(aim->brick.position)), vec3_of(axis)), (float)-room,
                    (float)room);
    const bool is_pointed = piece.is_pointed && piece.orientation / 8 == axle / 8,
               has_a_face = form == GEAR_BEVEL || form == GEAR_CROWN;
    for (int32_t at = int_max((int32_t)aimed - PULL, -room); at <= int_min((int32_t)aimed + PULL, room);
         at++) {
        const Int3 position = int3_add(aim->brick.position, int3_scale(axis, at));
        offer(choice, position, is_pointed ? piece.orientation : axle, fabsf((float)at - aimed));
        if (has_a_face && !is_pointed)
            offer(choice, position, flipped(axle), fabsf((float)at - aimed) + 1);
    }
}

static void shift_rack(Choice *choice, Side surface)
{
    const Brick start = choice->best->brick;
    for (int i = 0; i < (2 * PULL + 1) * (2 * PULL + 1); i++) {
        Int3 shift = int3(0, 0, 0);
        shift.axis[(surface / 2 + 1) % 3] = i % (2 * PULL + 1) - PULL;
        shift.axis[(surface / 2 + 2) % 3] = i / (2 * PULL + 1) - PULL;
        offer(choice, int3_add(start.position, shift), start.orientation, vec3_length(vec3_of(shift)));
    }
}

static bool is_round(GearForm form)
{
    return form != GEAR_NONE && form != GEAR_RACK && form != GEAR_DIFFERENTIAL;
}

void gear_snap(const World *world, const Aim *aim, Preview *preview)
{
    if (!aim->id || preview->piece.prefab)
        return;
    const Kind *kind = catalog_kind(world_catalog(world), aim->brick.kind);
    const char *aimed_asset = catalog_text(world_catalog(world), kind->asset);
    const GearForm form = gear_form_of(preview->piece.asset), base = gear_form_of(aimed_asset);
    const Mechanism *mechanism = mechanism_of_asset(preview->piece.asset),
                    *joint = mechanism_of_asset(aimed_asset);
    const Side side = side_nearest(aim->normal);
    const bool turns = mechanism && mechanism->role <= JOINT_WHEEL && !mechanism->slides,
               is_at_an_end = side / 2 == aim->brick.orientation / 8U,
               has_a_bore = turns ? mechanism->role == JOINT_CLUTCH
                                  : is_round(form) && form != GEAR_AXLE && form != GEAR_CV_JOINT,
               is_on_a_joint = preview->joint && joint && !joint->slides,
               is_in_line = (is_round(form) && is_on_a_joint) || (turns && base == GEAR_DIFFERENTIAL) ||
                            (is_at_an_end && (turns ? base == GEAR_AXLE || (has_a_bore && is_round(base))
                                                    : is_round(form) && is_round(base)));
    Choice choice = {world, .best = preview, .least_cost = INFINITY};
    if (is_in_line) {
        const int32_t way =
            orient_extents(aim->brick.orientation, kind->half).axis[side / 2] + preview->piece.half.z;
        offer(&choice, int3_add(aim->brick.position, int3_scale(side_direction(side), way)),
              side == aim->brick.orientation / 4 ? aim->brick.orientation : (Orientation)(side * 4), 0);
    } else if (base == GEAR_AXLE && has_a_bore && int_max(kind->half.x, kind->half.y) <= BORE) {
        preview->brick.position = box_enclosing((Bounds){aim->point, aim->point}).min;
        choice.near = gears_near(world, preview);
        slide_along(&choice, aim, kind->half.z, form);
    } else if (form == GEAR_RACK) {
        choice.near = gears_near(world, preview);
        shift_rack(&choice, side);
    }
    array_free(&choice.near);
}
