// Finds the parts that are coupled, or that their joints could bring into mesh.
#include "world/drivetrain_survey.h"

#include "world/survey.h"

#include <string.h>

#define COAXIAL 0.3F   // units
#define CV_REACH 30.0F // from its centre
#define CV_BEND 0.64F  // the least cosine: 50 degrees
#define WHEEL_TRAVEL 20.0F

enum { MOST_MESHES_OF_A_PART = 64 };

GridId survey_root(const DriveSurvey *survey, GridId grid)
{
    const uint32_t hanger = survey_hanger(survey, grid);
    const Entity *entity = world_entity(survey->world, grid);
    return hanger != NO_LINK                                             ? survey->hangers.items[hanger].root
           : entity && (!entity->is_frozen || survey->whereabouts.thaws) ? grid
                                                                         : GRID_MAIN;
}

static Pose survey_pose(const DriveSurvey *survey, GridId grid)
{
    return pose_by(survey->whereabouts, survey->world, grid);
}

static Pose frame_of(const DriveSurvey *survey, const Hanger *hanger)
{
    return pose_mul(survey_pose(survey, hanger->mount.grid), hanger->mount.frame);
}

static Gear placed(const DriveSurvey *survey, const TrainPart *part)
{
    return (Gear){part->gear.form, part->gear.half,
                  pose_mul(survey_pose(survey, part->grid), part->gear.pose)};
}

// A ball that a part never leaves, whatever its joints do.
typedef struct {
    uint32_t part;
    GridId root;
    Vec3 centre;
    float radius, start; // along a line that no row of gears is likely to lie across
    bool roams;
    uint32_t meshes;
} Reach;

static Reach reach_of(const DriveSurvey *survey, uint32_t index)
{
    const TrainPart *part = &survey->parts.items[index];
    const Gear gear = placed(survey, part);
    Reach reach = {index, survey_root(survey, part->grid), gear.pose.position,
                   .radius = vec3_length(gear.half)};
    uint32_t at = survey_hanger(survey, part->grid);
    for (int depth = 0; at != NO_LINK && depth < TRAIN_MOST_LINKS;
         at = survey->hangers.items[at].parent, depth++) {
        const Hanger *hanger = &survey->hangers.items[at];
        const Pose frame = frame_of(survey, hanger);
        const Vec3 local = pose_unapply(frame, reach.centre);
        const bool slides = hanger->mount.joint->slides, is_wheel = hanger->mount.joint->role == JOINT_WHEEL;
        const float way = slides ? hanger->mount.most - hanger->mount.least
                                 : hypotf(local.x, local.y) + (is_wheel ? WHEEL_TRAVEL + fabsf(local.z) : 0);
        reach.roams |=
            way > COAXIAL || fabsf(quat_rotate(quat_inverse(frame.rotation), gear_axis(&gear)).z) < 0.999F;
        reach.radius += way;
        reach.centre = slides ? reach.centre : pose_apply(frame, vec3(0, 0, local.z));
    }
    reach.start = vec3_dot(reach.centre, vec3_normalize(vec3(1, 0.618F, 0.414F))) - reach.radius;
    return reach;
}

static int compare_reaches(const void *first, const void *second)
{
    const Reach *a = first, *b = second;
    return a->root != b->root     ? COMPARE(a->root, b->root)
           : a->start != b->start ? COMPARE(a->start, b->start)
                                  : COMPARE(a->part, b->part);
}

static bool can_be_coupled(const DriveSurvey *survey, GridId a, GridId b)
{
    return a != b && survey_root(survey, a) == survey_root(survey, b) &&
           (survey_hanger(survey, a) != NO_LINK || survey_hanger(survey, b) != NO_LINK);
}

static void try_mesh(DriveSurvey *survey, Reach *a, Reach *b)
{
    const TrainPart *first = &survey->parts.items[a->part], *second = &survey->parts.items[b->part];
    if (vec3_length(vec3_sub(a->centre, b->centre)) > a->radius + b->radius ||
        !gear_forms_mesh(first->gear.form, second->gear.form) ||
        !can_be_coupled(survey, first->grid, second->grid))
        return;
    const Gear gears[] = {placed(survey, first), placed(survey, second)};
    Bite bites[2];
    const bool may_come =
        (a->roams || b->roams) && (a->meshes < MOST_MESHES_OF_A_PART || b->meshes < MOST_MESHES_OF_A_PART);
    if (!may_come && !gears_mesh(&gears[0], &gears[1], bites))
        return;
    a->meshes++;
    b->meshes++;
    array_push(&survey->couplings,
               (Coupling){COUPLING_MESH, .parts = {a->part < b->part ? a->part : b->part,
                                                   a->part < b->part ? b->part : a->part}});
}

static void find_meshes(DriveSurvey *survey)
{
    ARRAY(Reach) all = {0};
    for (uint32_t i = 0; i < survey->parts.count; i++)
        if (gear_is_toothed(survey->parts.items[i].gear.form))
            array_push(&all, reach_of(survey, i));
    array_sort(&all, compare_reaches);
    for (size_t i = 0; i < all.count; i++) {
        Reach *a = &all.items[i];
        for (size_t j = i + 1;
             j < all.count && all.items[j].root == a->root && all.items[j].start <= a->start + 2 * a->radius;
             j++)
            try_mesh(survey, a, &all.items[j]);
    }
    array_free(&all);
}

static Value field_of(const DriveSurvey *survey, BrickId brick, const char *field)
{
    const Component *component;
    const bool has_one =
        mechanism_in(world_catalog(survey->world), world_brick_state(survey->world, brick, NULL).fittings,
                     MECHANISM_GEAR, MECHANISM_GEAR, &component);
    return value_field(value_of(has_one ? component->data : NULL), field);
}

static void find_belts(DriveSurvey *survey, uint32_t index)
{
    const Catalog *catalog = world_catalog(survey->world);
    const TrainPart *part = &survey->parts.items[index];
    const Fittings *fittings = world_brick_state(survey->world, part->brick, NULL).fittings;
    for (size_t i = 0; i < fittings->wires.count; i++) {
        const uint32_t source = map_get(&survey->part_of_brick, fittings->wires.items[i].source);
        if (source == MAP_NONE || survey->parts.items[source].gear.form != GEAR_PULLEY ||
            strcmp(catalog_text(catalog, fittings->wires.items[i].target_port), "Belt") != 0 ||
            !can_be_coupled(survey, part->grid, survey->parts.items[source].grid))
            continue;
        const bool is_crossed = value_as_integer(field_of(survey, part->brick, "bCrossedBelt"));
        array_push(&survey->couplings,
                   (Coupling){is_crossed ? COUPLING_CROSSED_BELT : COUPLING_BELT, .parts = {source, index}});
    }
}

// A joint's shaft as a part, whose Z points about as `way` does.
static uint32_t add_shaft(DriveSurvey *survey, const Hanger *hanger, Vec3 way)
{
    const bool is_along = quat_rotate(quat_inverse(frame_of(survey, hanger).rotation), way).z > 0;
    const Pose turn = {vec3(0, 0, 0), is_along ? quat_identity() : (Quat){1, 0, 0, 0}};
    array_push(&survey->parts, (TrainPart){hanger->brick,
                                           hanger->held.entity,
                                           {.pose = pose_mul(pose_inverse(hanger->held.rest), turn)},
                                           NO_LINK});
    return (uint32_t)survey->parts.count - 1;
}

static Vec3 brick_centre(const DriveSurvey *survey, const Hanger *hanger)
{
    return vec3_of(world_brick_state(survey->world, hanger->brick, NULL).brick.position);
}

// A list for each root, so that no machine is searched for another's parts.
typedef struct {
    Map first;
    uint32_t *next;
} ByRoot;

static void put_first(ByRoot *lists, GridId root, uint32_t item)
{
    lists->next[item] = map_get(&lists->first, root);
    map_put(&lists->first, root, item);
}

static void free_lists(ByRoot *lists)
{
    map_free(&lists->first);
    free(lists->next);
}

static void find_differential(DriveSurvey *survey, const ByRoot *shafts, uint32_t index)
{
    const TrainPart part = survey->parts.items[index];
    const Quat turn = placed(survey, &part).pose.rotation;
    uint32_t ends[SIDE_Z_POS] = {NO_LINK, NO_LINK, NO_LINK, NO_LINK};
    for (uint32_t at = map_get(&shafts->first, survey_root(survey, part.grid)); at != NO_LINK;
         at = shafts->next[at]) {
        const Hanger *hanger = &survey->hangers.items[at];
        if (hanger->mount.grid != part.grid)
            continue;
        const Vec3 centre = pose_unapply(part.gear.pose, brick_centre(survey, hanger));
        const Side side = side_nearest(centre);
        const Vec3 face = vec3_scale(vec3_of(side_direction(side)), part.gear.half.x + 1);
        if (side < SIDE_Z_POS && vec3_length(vec3_sub(centre, face)) < COAXIAL)
            ends[side] = add_shaft(survey, hanger, quat_rotate(turn, vec3_of(side_direction(side & ~1U))));
    }
    if (ends[SIDE_Y_POS] == NO_LINK || ends[SIDE_Y_NEG] == NO_LINK)
        return;
    const double ratio = value_as_real(field_of(survey, part.brick, "Ratio"));
    Coupling coupling = {COUPLING_DIFFERENTIAL,
                         {ends[SIDE_Y_POS], ends[SIDE_Y_NEG]},
                         .ratio = fabs(ratio) > 0 ? (float)copysign(fmin(fmax(fabs(ratio), 0.01), 100), ratio)
                                                  : 1};
    for (Side side = SIDE_X_POS; side <= SIDE_X_NEG; side++) {
        coupling.parts[2] = ends[side];
        if (ends[side] != NO_LINK)
            array_push(&survey->couplings, coupling);
    }
    if (value_as_integer(field_of(survey, part.brick, "bLocked")))
        array_push(&survey->couplings,
                   (Coupling){COUPLING_LOCK, .parts = {ends[SIDE_Y_POS], ends[SIDE_Y_NEG]}});
}

// How far a shaft is, if a CV joint can drive it.
static float way_to(const Gear *joint, Vec3 point, Vec3 axis)
{
    const Vec3 way = vec3_sub(point, joint->pose.position);
    const bool suits = vec3_dot(vec3_normalize(way), gear_axis(joint)) > CV_BEND &&
                       fabsf(vec3_dot(axis, gear_axis(joint))) > CV_BEND;
    return suits && vec3_length(way) <= CV_REACH ? vec3_length(way) : INFINITY;
}

// It drives the nearest shaft ahead of it: one with a CV joint that faces it, or one on a joint that faces
// away.
static void find_cv_joint(DriveSurvey *survey, const ByRoot *shafts, const ByRoot *others, uint32_t index)
{
    const TrainPart part = survey->parts.items[index];
    const Gear own = placed(survey, &part);
    uint32_t nearest = NO_LINK;
    float least = INFINITY;
    for (uint32_t at = map_get(&shafts->first, survey_root(survey, part.grid)); at != NO_LINK;
         at = shafts->next[at]) {
        const Hanger *hanger = &survey->hangers.items[at];
        const Vec3 axis = quat_rotate(frame_of(survey, hanger).rotation, vec3(0, 0, 1));
        const float way = way_to(
            &own, pose_apply(survey_pose(survey, hanger->mount.grid), brick_centre(survey, hanger)), axis);
        if (way < least && vec3_dot(axis, gear_axis(&own)) > 0 && hanger->held.entity != part.grid &&
            hanger->mount.grid != part.grid) {
            least = way;
            nearest = at;
        }
    }
    for (uint32_t at = map_get(&others->first, survey_root(survey, part.grid)); at != NO_LINK;
         at = others->next[at]) {
        const TrainPart *other = &survey->parts.items[at];
        const Gear gear = placed(survey, other);
        const float way = way_to(&own, gear.pose.position, gear_axis(&gear));
        if (way < least && vec3_dot(gear_axis(&gear), gear_axis(&own)) < 0 &&
            can_be_coupled(survey, part.grid, other->grid)) {
            least = way;
            nearest = at > index ? survey_hanger(survey, other->grid) : NO_LINK; // or that one has found this
        }
    }
    if (nearest == NO_LINK || survey_hanger(survey, part.grid) == NO_LINK)
        return;
    const uint32_t shaft = add_shaft(survey, &survey->hangers.items[nearest], gear_axis(&own));
    array_push(&survey->couplings, (Coupling){COUPLING_CV_JOINT, .parts = {index, shaft}});
}

// So that neither their order nor a train's depends on where the parts happen to be.
static int compare_couplings(const void *first, const void *second)
{
    const Coupling *a = first, *b = second;
    return a->parts[0] != b->parts[0] ? COMPARE(a->parts[0], b->parts[0]) : COMPARE(a->parts[1], b->parts[1]);
}

void survey_couplings(DriveSurvey *survey)
{
    find_meshes(survey);
    array_sort(&survey->couplings, compare_couplings);
    const uint32_t count = (uint32_t)survey->parts.count;
    ByRoot shafts = {.next = NEW_ARRAY(uint32_t, survey->hangers.count)},
           cv_joints = {.next = NEW_ARRAY(uint32_t, count)};
    for (uint32_t i = (uint32_t)survey->hangers.count; i-- > 0;)
        if (!survey->hangers.items[i].mount.joint->slides)
            put_first(&shafts, survey->hangers.items[i].root, i);
    for (uint32_t i = count; i-- > 0;)
        if (survey->parts.items[i].gear.form == GEAR_CV_JOINT)
            put_first(&cv_joints, survey_root(survey, survey->parts.items[i].grid), i);
    for (uint32_t i = 0; i < count; i++) {
        const GearForm form = survey->parts.items[i].gear.form;
        if (form == GEAR_PULLEY)
            find_belts(survey, i);
        else if (form == GEAR_DIFFERENTIAL)
            find_differential(survey, &shafts, i);
        else if (form == GEAR_CV_JOINT)
            find_cv_joint(survey, &shafts, &cv_joints, i);
    }
    free_lists(&cv_joints);
    free_lists(&shafts);
}
