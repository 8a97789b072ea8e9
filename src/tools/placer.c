#include "tools/placer.h"

#include "base/words.h"
#include "tools/assembling.h"
#include "tools/gear_fitting.h"
#include "world/convex.h"
#include "world/mechanisms.h"
#include "world/parts/part.h"
#include "world/survey.h"

enum { MAX_NUDGE = 8 }; // lattice steps either way

#define TOLERANCE 0.05F // units: rounding in rays and poses

typedef struct {
    const World *world;
    const Catalog *catalog;
    const Aim *aim;
    Pose pose; // the grid's
    const Piece *piece;
    Box base;        // of the brick aimed at; with none, the aim's anchor
    Box studs;       // those aimed at; empty if none
    Side side;       // the way that the surface faces
    Box body, pivot; // of the piece, around its position, in the grid's frame
    Int3 pitch;      // likewise
} Site;

static Solid solid_of(const Catalog *catalog, const Brick *brick)
{
    return (Solid){catalog_geometry(catalog, brick->kind), brick->position, brick->orientation};
}

static bool cuts_base(const Site *site, const Brick *brick)
{
    return site->aim->id != 0 && !site->piece->prefab &&
           solids_overlap(solid_of(site->catalog, brick), solid_of(site->catalog, &site->aim->brick));
}

static bool is_in_the_way(Bounds a, Bounds b)
{
    for (int axis = 0; axis < 3; axis++)
        if (a.min.axis[axis] + TOLERANCE >= b.max.axis[axis] ||
            b.min.axis[axis] + TOLERANCE >= a.max.axis[axis])
            return false;
    return true;
}

static bool meets_bricks(const World *world, GridId grid, const Piece *piece, Int3 position)
{
    if (piece->prefab)
        return prefab_overlaps(piece->prefab, prefab_shift(piece->prefab, piece->orientation, position),
                               world, grid);
    Brick brick = {.position = position, .orientation = piece->orientation};
    return !world_is_clear(world, grid, piece_box(piece, position)) &&
           (piece_kind(piece, world_catalog(world), &brick.kind, NULL) != ERR_NONE ||
            world_find_overlap(world, grid, &brick, NULL, NULL));
}

// What stops a brick wherever the player stands.
static Err check_room(const Site *site, const Brick *brick, Error *error)
{
    if (!site->piece->prefab)
        TRY(brick_check(site->catalog, brick, error));
    const Bounds bounds = bounds_moved(bounds_of(piece_box(site->piece, brick->position)), site->pose);
    const bool aims_underground = pose_apply(site->pose, site->aim->point).z < -TOLERANCE;
    if (bounds.min.z < -TOLERANCE && !aims_underground)
        return error_set(error, ERR_OVERLAP, _("the ground is in the way"));
    if (meets_bricks(site->world, site->aim->grid, site->piece, brick->position))
        return error_set(error, ERR_OVERLAP, _("another brick is in the way"));
    return ERR_NONE;
}

static Err check_player(Pose pose, const Piece *piece, Int3 position, Bounds keep_clear, Error *error)
{
    if (!is_in_the_way(bounds_moved(bounds_of(piece_box(piece, position)), pose), keep_clear))
        return ERR_NONE;
    if (piece->prefab &&
        !prefab_fills(piece->prefab, prefab_shift(piece->prefab, piece->orientation, position),
                      box_enclosing(bounds_moved(keep_clear, pose_inverse(pose)))))
        return ERR_NONE; // a house may be put around them
    return error_set(error, ERR_OVERLAP, _("you are standing in the way"));
}

// Where the lattice starts along an axis of the surface: at the studs if the surface has any. A part's box
// may start anywhere, so it has its grid's.
static int32_t lattice_origin(const Site *site, int axis)
{
    if (site->aim->id && axis < 2 && brick_is_part(site->catalog, &site->aim->brick))
        return 0;
    return (site->pitch.axis[axis] == 10 && !box_is_empty(site->studs) ? site->studs : site->base)
        .min.axis[axis];
}

// The piece's position along an axis of the surface.
static int32_t snap_across(const Site *site, int axis)
{
    const int32_t size = site->pivot.max.axis[axis] - site->pivot.min.axis[axis],
                  pitch = site->pitch.axis[axis];
    const int32_t origin = lattice_origin(site, axis);
    const double wanted = (double)site->aim->point.axis[axis] - size / 2.0 - origin;
    int32_t start = origin + pitch * (int32_t)floor(wanted / pitch + 0.5);
    // One that does not fill its cells may have either end on a line. Wheels should be level.
    const int32_t by_end = origin + pitch * (int32_t)floor((wanted + size) / pitch + 0.5) - size;
    if (fabs(by_end - origin - wanted) < fabs(start - origin - wanted) && !piece_is_wheel_joint(site->piece))
        start = by_end;
    int32_t position = start - site->pivot.min.axis[axis];
    if (axis == 2 && site->aim->id != 0 && box_is_empty(site->studs)) {
        // Beside a brick, stay level with it: within its height, or spanning it.
        const int32_t from_bottom = site->base.min.z - site->body.min.z,
                      from_top = site->base.max.z - site->body.max.z;
        position = int_clamp(position, int_min(from_bottom, from_top), int_max(from_bottom, from_top));
        if (site->aim->grid == GRID_MAIN && site->base.min.z >= 0)
            position = int_max(position, -site->body.min.z);
    }
    return position;
}

// The centre's height over the surface. A flat face may lie inside its brick's box, as under an arch.
static int32_t rest_on(const Site *site, bool is_on_face)
{
    const int axis = (int)site->side / 2;
    const bool is_negative = site->side & 1;
    int32_t surface = (is_negative ? site->base.min : site->base.max).axis[axis];
    if (is_on_face) {
        const float depth = site->aim->point.axis[axis];
        const int32_t rounded = (int32_t)(is_negative ? floorf(depth + TOLERANCE) : ceilf(depth - TOLERANCE));
        surface = int_clamp(rounded, site->base.min.axis[axis], site->base.max.axis[axis]);
    }
    if (!site->aim->id && site->side == SIDE_Z_POS && piece_is_chassis(site->piece))
        surface += CHASSIS_CLEARANCE;
    return surface - (is_negative ? site->body.max : site->body.min).axis[axis];
}

static bool covers_aim(const Site *site, Int3 position, int axis)
{
    const float at = site->aim->point.axis[axis] - (float)position.axis[axis];
    return at >= (float)site->body.min.axis[axis] - TOLERANCE &&
           at <= (float)site->body.max.axis[axis] + TOLERANCE;
}

// Moves the brick across the surface to the nearest free place, if there is one.
static bool nudge(const Site *site, Brick *brick)
{
    const int u = ((int)site->side / 2 + 1) % 3, v = (u + 1) % 3;
    const Brick start = *brick;
    int32_t least = INT32_MAX;
    for (int i = -MAX_NUDGE; i <= MAX_NUDGE; i++)
        for (int j = -MAX_NUDGE; j <= MAX_NUDGE; j++) {
            const int32_t along_u = i * site->pitch.axis[u], along_v = j * site->pitch.axis[v];
            const int32_t distance = along_u * along_u + along_v * along_v;
            Brick moved = start;
            moved.position.axis[u] += along_u;
            moved.position.axis[v] += along_v;
            if (distance < least && covers_aim(site, moved.position, u) &&
                covers_aim(site, moved.position, v) && check_room(site, &moved, NULL) == ERR_NONE) {
                least = distance;
                *brick = moved;
            }
        }
    return least != INT32_MAX;
}

static bool settle(const Site *site, bool is_on_face, Brick *brick)
{
    for (int axis = 0; axis < 3; axis++)
        brick->position.axis[axis] =
            axis == (int)site->side / 2 ? rest_on(site, is_on_face) : snap_across(site, axis);
    return check_room(site, brick, NULL) == ERR_NONE || (!site->piece->prefab && nudge(site, brick));
}

// A wedge aimed at the slope of its complement fills the rest of that box.
static bool share_box(const Site *site, Brick *brick)
{
    brick->position = site->aim->brick.position;
    return box_equal(piece_box(site->piece, brick->position), site->base) &&
           check_room(site, brick, NULL) == ERR_NONE;
}

static void find_place(const Site *site, Brick *brick)
{
    const bool is_flat = fabsf(site->aim->normal.axis[site->side / 2]) > 0.9999F;
    if (is_flat ? settle(site, true, brick) || !cuts_base(site, brick) : share_box(site, brick))
        return;
    settle(site, false, brick); // outside the box, where it cannot cut the brick aimed at
}

// Returns whether the aim is on studs, on sockets or on neither.
static Surface find_anchor(Site *site)
{
    const Aim *aim = site->aim;
    site->studs = box_empty();
    const Geometry *geometry = aim->id ? catalog_geometry(site->catalog, aim->brick.kind) : NULL;
    for (size_t i = 0; geometry && i < geometry->stud_grids.count; i++) {
        const StudGrid *studs = &geometry->stud_grids.items[i];
        const Box box =
            shift_box((Shift){false, aim->brick.orientation, aim->brick.position}, stud_grid_box(studs));
        if (orient_side(aim->brick.orientation, (Side)studs->side) == site->side &&
            box_touches(
                box, box_enclosing((Bounds){vec3_add(aim->point, vec3(-TOLERANCE, -TOLERANCE, -TOLERANCE)),
                                            vec3_add(aim->point, vec3(TOLERANCE, TOLERANCE, TOLERANCE))}))) {
            site->studs = box;
            return (Surface)studs->surface;
        }
    }
    return SURFACE_SMOOTH;
}

static Side up_at(const Site *site, Surface anchor)
{
    if (anchor != SURFACE_SMOOTH)
        return anchor == SURFACE_STUDS ? site->side : site->side ^ 1;
    return site->aim->id ? (Side)(site->aim->brick.orientation / 4) : site->aim->up;
}

static Pivot pivot_for(Surface anchor, Side up, Orientation orientation)
{
    if (orientation / 4 != up)
        return PIVOT_BOUNDS;
    if (anchor == SURFACE_SMOOTH)
        return PIVOT_EXPANDED_STUDS;
    return anchor == SURFACE_STUDS ? PIVOT_BOTTOM_STUDS : PIVOT_TOP_STUDS;
}

// A joint faces out of the surface, and a wheel's springs work up and down.
static Orientation orientation_for(const Site *site, const Piece *piece, Side up)
{
    const Mechanism *mechanism = mechanism_of_asset(piece->asset);
    const Side down = side_nearest(quat_rotate(quat_inverse(site->pose.rotation), vec3(0, 0, -1)));
    if (piece_is_pointed(piece))
        return piece->orientation;
    if (piece_is_wheel_joint(piece) && site->side / 2 != down / 2)
        return orientation_pointing(site->side, down);
    const bool faces_out =
        (mechanism && mechanism->role <= JOINT_WHEEL) || (piece_is_round(piece) && site->aim->id);
    return (Orientation)((faces_out ? site->side : up) * 4 + piece->orientation % 4U);
}

// On its axis, whatever is around.
static void put_on_hub(const World *world, Preview *out)
{
    const Mount mount = mount_of(world, out->joint);
    const Brick joint = world_brick_state(world, out->joint, NULL).brick;
    const float lift = mount.joint->role == JOINT_WHEEL ? 0 : (float)(out->piece.half.z + 1);
    const Vec3 hub = pose_apply(mount.frame, vec3(0, 0, lift));
    out->brick.position = int3((int32_t)lroundf(hub.x), (int32_t)lroundf(hub.y), (int32_t)lroundf(hub.z));
    out->brick.orientation = out->piece.orientation = joint.orientation;
}

Err placer_preview(const World *world, const Aim *aim, const Piece *piece, Alignment alignment,
                   Bounds keep_clear, Preview *out, Error *error)
{
    if (!aim->is_on_something)
        return error_set(error, ERR_MISSING, _("aim at the ground or a brick nearby"));
    Catalog *catalog = world_catalog(world);
    *out = (Preview){.grid = aim->grid, .piece = *piece, .brick.traits = traits_of(rgb_hex(0))};
    if (!piece->prefab)
        TRY(piece_kind(piece, catalog, &out->brick.kind, error));
    Site site = {
        .world = world,
        .catalog = catalog,
        .aim = aim,
        .pose = world_grid_pose(world, aim->grid),
        .piece = &out->piece,
        .base = aim->id != 0 ? brick_box(catalog, &aim->brick) : (Box){aim->anchor, aim->anchor},
        .side = side_nearest(aim->normal),
    };
    const Surface anchor = find_anchor(&site);
    const Side up = up_at(&site, anchor);
    out->piece.orientation = orientation_for(&site, piece, up);
    out->joint = joint_aimed_at(world, aim);
    const Orientation orientation = out->brick.orientation = out->piece.orientation;
    const Pivots pivots = piece->prefab ? piece->prefab->pivots
                                        : pivots_of(catalog_geometry(catalog, out->brick.kind), piece->half);
    site.body = piece_box(site.piece, int3(0, 0, 0));
    site.pivot = shift_box((Shift){false, orientation, {{0}}}, pivots.of[pivot_for(anchor, up, orientation)]);
    site.pitch =
        alignment_cell_facing(alignment, site.piece, piece_is_wheel_joint(piece) ? orientation / 4 : up);
    find_place(&site, &out->brick);
    gear_snap(world, aim, out);

    out->lattice = (Lattice){.cell = site.pitch, .side = site.side, .up = up};
    const Box box = piece_box(site.piece, out->brick.position);
    for (int axis = 0; axis < 3; axis++)
        out->lattice.origin.axis[axis] = axis == (int)site.side / 2
                                             ? (site.side & 1 ? box.max : box.min).axis[axis]
                                             : lattice_origin(&site, axis);
    if (out->joint && piece_is_round(piece))
        put_on_hub(world, out);
    else if (check_room(&site, &out->brick, &out->obstacle) == ERR_NONE)
        check_player(site.pose, site.piece, out->brick.position, keep_clear, &out->obstacle);
    return ERR_NONE;
}

Err placer_check_ground(const World *world, GridId grid, Box box, Error *error)
{
    const Bounds bounds = bounds_moved(bounds_of(box), world_grid_pose(world, grid));
    return bounds.min.z < -TOLERANCE && bounds.max.z > -TOLERANCE
               ? error_set(error, ERR_OVERLAP, _("the ground is in the way"))
               : ERR_NONE;
}

Err placer_check(const World *world, GridId grid, const Piece *piece, Int3 position, Bounds keep_clear,
                 Error *error)
{
    TRY(placer_check_ground(world, grid, piece_box(piece, position), error));
    TRY(check_player(world_grid_pose(world, grid), piece, position, keep_clear, error));
    return meets_bricks(world, grid, piece, position)
               ? error_set(error, ERR_OVERLAP, _("another brick is in the way"))
               : ERR_NONE;
}
