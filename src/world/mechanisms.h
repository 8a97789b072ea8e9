// world/mechanisms.h: the components that make machines, and where a joint holds its entity.
//
// That entity's pose is its parent grid's, times the mount's frame, times mount_motion(), times Joint.rest.
#pragma once

#include "world/world.h"

#define PULLEY_COMPONENT "Component_Internal_BrickyardPulley"
#define WEIGHT_COMPONENT "Component_Internal_WeightBrick"

// Files store none of these numbers.
typedef enum {
    JOINT_FREE,
    JOINT_MOTOR,
    JOINT_SERVO,
    JOINT_SPRING,
    JOINT_RIGID,
    JOINT_FIXED,
    JOINT_CLUTCH,
    JOINT_DRIVE, // a motor that an engine commands
    JOINT_WHEEL,
    MECHANISM_SOCKET,
    MECHANISM_GEAR, // any part of world/gears.h
    MECHANISM_SEAT,
    MECHANISM_ENGINE,
    MECHANISM_THRUSTER,
    MECHANISM_GYROSCOPE,
    MECHANISM_WING,
    MECHANISM_FIN,
    MECHANISM_WEIGHT,
} MechanismRole;

typedef struct {
    const char *component;
    MechanismRole role;
    const char *assets[2]; // the bricks that come with it
    bool slides;           // along its X. Other joints turn about their Z
} Mechanism;

// These return NULL if there is none.
const Mechanism *mechanism_of_component(const char *type);
const Mechanism *mechanism_of_asset(const char *asset);
// `component` may be NULL.
const Mechanism *mechanism_in(const Catalog *catalog, const Fittings *fittings, MechanismRole first,
                              MechanismRole last, const Component **component);

static inline const Mechanism *joint_in(const Catalog *catalog, const Fittings *fittings,
                                        const Component **component)
{
    return mechanism_in(catalog, fittings, JOINT_FREE, JOINT_WHEEL, component);
}

static inline Pose brick_pose(const Brick *brick) // in its grid
{
    return (Pose){vec3_of(brick->position), orientation_quat(brick->orientation)};
}

// Where a joint takes something: one point, or a column of them along the frame's X.
typedef struct {
    const Mechanism *joint; // NULL: the brick is no joint
    GridId grid;
    Pose frame;        // in that grid. A wheel joint's is at the hub
    float least, most; // of the column, in units. It goes on over empty rails that are laid end to end
} Mount;

Mount mount_of(const World *world, BrickId id);

typedef struct {
    float slide, spin; // units along X, and radians from X toward Y
} JointTravel;

Pose mount_motion(JointTravel travel);
// The travel that comes nearest to putting the joint's moving half at that pose in the mount's frame.
JointTravel travel_toward(Pose pose);

typedef ARRAY(uint32_t) EntityList;

// All the entities that joints tie to that one, itself first.
void world_assembly(const World *world, uint32_t entity_index, EntityList *out);
bool world_may_have_gears(const World *world); // at no cost: false if it never had one

// A prefab's main grid does if its file says so, or if it holds an engine.
bool main_grid_should_move(const World *world);
