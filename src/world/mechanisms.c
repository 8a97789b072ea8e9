#include "world/mechanisms.h"

#include "world/query.h"
#include "world/survey.h"

#include "world/gears.h"
#include <string.h>

enum { CARRIAGE_HALF = 5, MOST_RAILS = 256, MOST_HUB_DISTANCE = 1000 };

// clang-format off
#define INTERNAL(name) "Component_Internal_" name
#define WITH_MICRO(asset) {asset, asset "_Micro"}

static const Mechanism mechanisms[] = {
    {INTERNAL("Bearing"), JOINT_FREE, WITH_MICRO("B_Joint_Bearing"), false},
    {INTERNAL("Motor"), JOINT_MOTOR, WITH_MICRO("B_Joint_Motor"), false},
    {INTERNAL("Servo"), JOINT_SERVO, WITH_MICRO("B_Joint_Servo"), false},
    {INTERNAL("BrickyardSpring"), JOINT_SPRING, WITH_MICRO("B_Joint_Spring"), false},
    {INTERNAL("RigidBearing"), JOINT_RIGID, WITH_MICRO("B_Joint_RigidBearing"), false},
    {INTERNAL("Slider"), JOINT_FREE, {"PB_SliderJoint"}, true},
    {INTERNAL("MotorSlider"), JOINT_MOTOR, {"PB_MotorSliderJoint"}, true},
    {INTERNAL("ServoSlider"), JOINT_SERVO, {"PB_ServoSliderJoint"}, true},
    {INTERNAL("BrickyardSpringSlider"), JOINT_SPRING, {"PB_SpringSliderJoint"}, true},
    {INTERNAL("RigidSlider"), JOINT_RIGID, {"PB_RigidSliderJoint"}, true},
    {INTERNAL("Joint_Fixed"), JOINT_FIXED, {"B_Joint_Fixed", "B_Joint_Coupler"}, false},
    {INTERNAL("BrickyardClutch"), JOINT_CLUTCH, {"B_Joint_Clutch"}, false},
    {INTERNAL("BrickyardDrive"), JOINT_DRIVE, {"B_Joint_Drive"}, false},
    {INTERNAL("Joint_Wheel"), JOINT_WHEEL, WITH_MICRO("B_Joint_Wheel"), false},
    {INTERNAL("Joint_Wheel_Suspension"), JOINT_WHEEL, {"B_Joint_Wheel_Suspension", "B_Joint_Wheel_Micro_Suspension"}, false},
    {INTERNAL("Socket"), MECHANISM_SOCKET, WITH_MICRO("B_Joint_Socket"), false},
    {INTERNAL("BrickyardGear"), MECHANISM_GEAR, {NULL}, false},
    {PULLEY_COMPONENT, MECHANISM_GEAR, {NULL}, false},
    {INTERNAL("BrickyardRack"), MECHANISM_GEAR, {"PB_Gear_Rack"}, true},
    {INTERNAL("BrickyardDifferential"), MECHANISM_GEAR, {"B_Gear_Differential"}, false},
    {INTERNAL("BrickyardSteeringWheel"), MECHANISM_GEAR, {"B_Gear_SteeringWheel"}, false},
    {INTERNAL("Seat"), MECHANISM_SEAT, {"B_Seat"}, false},
    {INTERNAL("WheelEngine"), MECHANISM_ENGINE, {"B_Vehicle_Engine", "B_1x1_Gate_WheelEngineSlim"}, false},
    {INTERNAL("Thruster"), MECHANISM_THRUSTER, {"B_2x2_Thruster"}, false},
    {INTERNAL("Gyroscope"), MECHANISM_GYROSCOPE, {"B_Gyroscope"}, false},
    {"BrickComponentType_Internal_AerodynamicSurface", MECHANISM_WING, {"PB_AerodynamicSurface"}, false},
    {"BrickComponentType_Internal_AerodynamicSurfaceBase", MECHANISM_WING, {NULL}, false},
    {"BrickComponentType_AerodynamicSurface", MECHANISM_WING, {NULL}, false},
    {"BrickComponentType_Internal_AerodynamicSurfaceVertical", MECHANISM_FIN, {"PB_AerodynamicSurfaceVertical"}, false},
    {WEIGHT_COMPONENT, MECHANISM_WEIGHT, {"B_1x1_Gate_WeightBrick"}, false},
};
// clang-format on

const Mechanism *mechanism_of_component(const char *type)
{
    const bool may_be = strstr(type, "Internal_") || strstr(type, "Aerodynamic");
    for (size_t i = 0; may_be && i < COUNT_OF(mechanisms); i++)
        if (strcmp(mechanisms[i].component, type) == 0)
            return &mechanisms[i];
    return NULL;
}

const Mechanism *mechanism_of_asset(const char *asset)
{
    for (size_t i = 0; i < 2 * COUNT_OF(mechanisms); i++)
        if (mechanisms[i / 2].assets[i % 2] && strcmp(mechanisms[i / 2].assets[i % 2], asset) == 0)
            return &mechanisms[i / 2];
    const GearForm form = gear_form_of(asset);
    return form ? mechanism_of_component(form == GEAR_PULLEY ? PULLEY_COMPONENT : INTERNAL("BrickyardGear"))
                : NULL;
}

const Mechanism *mechanism_in(const Catalog *catalog, const Fittings *fittings, MechanismRole first,
                              MechanismRole last, const Component **component)
{
    for (size_t i = 0; fittings && i < fittings->components.count; i++) {
        const Mechanism *found =
            mechanism_of_component(catalog_text(catalog, fittings->components.items[i].type));
        if (!found || found->role < first || found->role > last)
            continue;
        if (component)
            *component = &fittings->components.items[i];
        return found;
    }
    return NULL;
}

// The length of the empty rail that goes on from `end`, in the line of `rail` and facing as it does; or zero.
static int32_t next_rail(const World *world, GridId grid, const Brick *rail, Int3 end, Int3 along)
{
    const Catalog *catalog = world_catalog(world);
    PlaceList near = {0};
    world_find_bricks(world, grid, box_grow((Box){end, end}, 1), &near);
    int32_t length = 0;
    for (size_t i = 0; i < near.count && !length; i++) {
        const Brick other = cell_brick(near.items[i].cell, near.items[i].row);
        const Fittings *fittings = cell_fittings(near.items[i].cell, near.items[i].row);
        const Mechanism *joint = joint_in(catalog, fittings, NULL);
        const int32_t half = catalog_kind(catalog, other.kind)->half.x;
        if (joint && joint->slides && !fittings->joints.count &&
            other.orientation / 4 == rail->orientation / 4 &&
            other.orientation % 2 == rail->orientation % 2 &&
            int3_equal(other.position, int3_add(end, int3_scale(along, half))))
            length = 2 * half;
    }
    array_free(&near);
    return length;
}

static float reach_of_rail(const World *world, GridId grid, const Brick *rail, Side side)
{
    const Int3 along = side_direction(orient_side(rail->orientation, side));
    int32_t reach = catalog_kind(world_catalog(world), rail->kind)->half.x, more = 1;
    for (int rails = 0; rails < MOST_RAILS && more; rails++)
        reach += more =
            next_rail(world, grid, rail, int3_add(rail->position, int3_scale(along, reach)), along);
    return (float)int_max(reach - CARRIAGE_HALF, 0);
}

Mount mount_of(const World *world, BrickId id)
{
    Mount mount = {0};
    const BrickState state = world_brick_state(world, id, &mount.grid);
    const Component *component;
    mount.joint = joint_in(world_catalog(world), state.fittings, &component);
    if (!mount.joint)
        return mount;
    const int64_t hub = value_as_integer(value_field(value_of(component->data), "JointDistance"));
    const float out = float_clamp((float)hub, -MOST_HUB_DISTANCE, MOST_HUB_DISTANCE) - 1;
    mount.frame = pose_mul(brick_pose(&state.brick), (Pose){vec3(0, 0, out), quat_identity()});
    if (mount.joint->slides) {
        mount.least = -reach_of_rail(world, mount.grid, &state.brick, SIDE_X_NEG);
        mount.most = reach_of_rail(world, mount.grid, &state.brick, SIDE_X_POS);
    }
    return mount;
}

Pose mount_motion(JointTravel travel)
{
    return (Pose){vec3(travel.slide, 0, 0), quat_about(vec3(0, 0, 1), travel.spin)};
}

JointTravel travel_toward(Pose pose)
{
    return (JointTravel){pose.position.x, remainderf(2 * atan2f(pose.rotation.z, pose.rotation.w), 2 * PI)};
}

void world_assembly(const World *world, uint32_t entity_index, EntityList *out)
{
    // Tie i has the ends 2 i, at its grid, and 2 i + 1, at its entity. Each grid's ends form a list.
    AttachmentList ties = world_attachments(world);
    uint32_t *next_end = NEW_ARRAY(uint32_t, 2 * ties.count);
    Map first_end = {0}, found = {0};
    for (uint32_t end = 0; end < 2 * ties.count; end++) {
        const Attachment tie = ties.items[end / 2];
        const GridId at = end % 2 ? tie.entity : tie.grid;
        next_end[end] = map_get(&first_end, at);
        if (!tie.is_chip)
            map_put(&first_end, at, end);
    }
    out->count = 0;
    array_push(out, entity_index);
    map_put(&found, entity_index, 0);
    for (size_t i = 0; i < out->count; i++) { // which grows
        for (uint32_t end = map_get(&first_end, out->items[i]); end != MAP_NONE; end = next_end[end]) {
            const uint32_t other = end % 2 ? ties.items[end / 2].grid : ties.items[end / 2].entity;
            if (world_entity(world, other) && map_get(&found, other) == MAP_NONE) {
                map_put(&found, other, 0);
                array_push(out, other);
            }
        }
    }
    map_free(&found);
    map_free(&first_end);
    free(next_end);
    array_free(&ties);
}

bool world_may_have_gears(const World *world)
{
    for (size_t i = 0; i < COUNT_OF(mechanisms); i++)
        if (mechanisms[i].role == MECHANISM_GEAR &&
            catalog_has_name(world_catalog(world), mechanisms[i].component))
            return true;
    return false;
}

bool main_grid_should_move(const World *world)
{
    CellList cells = grid_cells(world_grid(world, GRID_MAIN));
    bool should = cells.count && world_about(world)->is_moving_prefab;
    for (size_t i = 0; i < cells.count && !should; i++)
        for (size_t at = 0; at < cells.items[i]->fitted.count && !should; at++)
            should = mechanism_in(world_catalog(world), cells.items[i]->fitted.items[at].fittings,
                                  MECHANISM_ENGINE, MECHANISM_ENGINE, NULL);
    array_free(&cells);
    return should;
}
