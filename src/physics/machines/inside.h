// physics/machines/inside.h: the inside of Machines.
#pragma once

#include "physics/machines.h"
#include "physics/machines/hull.h"
#include "physics/machines/tuning.h"
#include "physics/ties.h"
#include "physics/trains/train.h"

#define NOTHING UINT32_MAX // for a place in one of the lists

// A newton metre and a newton, were a unit a centimetre.
#define TORQUE_UNIT 1e4F
#define FORCE_UNIT 1e2F
#define STUD 10.0F         // units
#define MOST_POWER 1000.0F // of a joint's field Power

typedef ARRAY(uint32_t) PlaceNumbers;
typedef ARRAY(Train *) TrainList;

// The inside of a microchip, which goes where its body goes.
typedef struct {
    uint32_t index;
    Pose relative;
} Rider;

// An entity, or a grid that has none.
typedef struct {
    uint32_t index;
    BodyId id;
    BodyKind kind; // that `id` has
    EntityMotion motion;
    Pose published; // as the world has it
    Pose aim;       // of a led one, for the end of this step
    Vec3 pull;      // an acceleration, besides the world's gravity
    Blob *data;     // the entity's; one reference
    uint64_t signature;
    Hull hull;
    BuoyList buoys; // empty until water needs them
    ARRAY(Rider) riders;
    float buoyancy, wetness;   // a factor; the share of it that is under water
    uint32_t assembly, holder; // the joint that it hangs from
    Train *train;              // that moves it: as its root, or on a link
    uint32_t link;
    Pose seated;     // exactly on its joint, while trains are planned
    bool is_coupled; // a gear or a shaft acts on it
    bool is_frozen, is_jointed, is_tied, is_inset, is_stale, is_remade, is_listed, is_seen;
} Body;

// What an engine asks of a wheel, a thruster, a gyroscope or a wing.
typedef struct {
    bool is_given;
    float speed, acceleration; // of a wheel: radians a second; units a second squared
    float steer;               // radians
} Order;

// A component of a machine, where it stands.
typedef struct {
    BrickId brick;
    Name component;
    const Mechanism *mechanism;
    Blob *data; // one reference
    Tuning tuning;
    GridId grid;
    Pose pose; // in that
    Vec3 half;
    GearForm form;
    bool is_listened_to; // a gear with a wire from it
    uint32_t body, assembly;
    uint32_t engine; // that commands it, or that a seat drives
    Order order;
    bool is_retuned; // and its assembly has yet to wake for that
    // A joint.
    Joint held; // its entity is zero if it holds none
    uint32_t child;
    Mount mount;
    Tie *tie;
    float own_inertia;   // of what it turns
    float mass, inertia; // that its strength is reckoned by
    float value;         // a rigid one's travel
    float journey;       // and the length of the way that it is on
    bool is_stopped;
    // An engine, or a seat.
    DriverInput input;
    bool has_driver;
    EngineState state;
    Quat heading;       // an engine's, in its grid: X is forward
    Vec3 felt_velocity; // the sitter's
    bool had_driver;
} Fixture;

// Bodies that joints and trains tie together. Parents come before their children.
typedef struct {
    PlaceNumbers bodies, trains;
    PlaceNumbers fixtures, unwired_gears; // the second need no tick
    float mass;
    bool is_anchored, is_due;
    bool is_displaced; // something other than a step has moved one of its bodies
} Assembly;

typedef struct {
    uint32_t tags[2];
    bool is_by_joint; // else because they overlapped when they were made
} Parting;

struct Machines {
    Physics *physics;
    Space *space;
    const World *world;
    World *written; // NULL in a prediction
    uint32_t focus;
    ARRAY(Body) bodies;
    Map body_of_entity;
    ARRAY(Fixture) fixtures;
    Map fixture_places;
    ARRAY(Assembly) assemblies;
    ARRAY(Parting) partings;
    TrainList trains;
    uint32_t serials;     // of their shapes
    PlaceNumbers due;     // assemblies that run in the next step, awake or not
    EntityList stirred;   // bodies that may have moved
    PlaceNumbers running; // scratch
    EntityList moved;
    DialList dials;
    float water_level;
    uint32_t ticks;
};

static inline uint64_t fixture_key(BrickId brick, MechanismRole role)
{
    return (uint64_t)brick << 8 | (role <= JOINT_WHEEL ? JOINT_FREE : role);
}

static inline Body *body_of(const Machines *machines, uint32_t entity_index)
{
    const uint32_t at = map_get(&machines->body_of_entity, entity_index);
    return at == MAP_NONE ? NULL : &machines->bodies.items[at];
}

static inline Fixture *fixture_of(const Machines *machines, BrickId brick, MechanismRole role)
{
    const uint32_t at = map_get(&machines->fixture_places, fixture_key(brick, role));
    return at == MAP_NONE ? NULL : &machines->fixtures.items[at];
}

// A fixture's body may be NOTHING: the main grid.
static inline EntityMotion motion_at(const Machines *machines, uint32_t body)
{
    return body == NOTHING ? (EntityMotion){.pose = pose_identity()} : machines->bodies.items[body].motion;
}

static inline Pose fixture_pose(const Machines *machines, const Fixture *fixture) // in the world
{
    return pose_mul(motion_at(machines, fixture->body).pose, fixture->pose);
}

static inline Pose engine_pose(const Machines *machines, const Fixture *engine)
{
    return pose_mul(motion_at(machines, engine->body).pose, (Pose){engine->pose.position, engine->heading});
}

static inline bool is_loose_at(const Machines *machines, uint32_t body)
{
    return body != NOTHING && machines->bodies.items[body].kind == BODY_LOOSE;
}

static inline Vec3 body_centre(const Body *body)
{
    return pose_apply(body->motion.pose, body->hull.mass.centre);
}

// machines.c
void assembly_rouse(Machines *machines, uint32_t number, bool wakes); // NOTHING is fine
void body_stir(Machines *machines, Body *body);
void body_put(Machines *machines, Body *body, EntityMotion motion);

// survey.c: which bodies and fixtures there are.
void machines_survey(Machines *machines, const ChangeList *changes, bool by_wires); // NULL: everywhere
void machines_forget_all(Machines *machines);

// assemblies.c: how they hang together.
void machines_assemble(Machines *machines);
void body_unmake(Machines *machines, Body *body);
void fixture_untie(Machines *machines, Fixture *fixture);
void assemblies_free(Machines *machines);

// joints.c
Pose joint_offset(const Machines *machines, const Fixture *joint); // of its moving half, in its mount's frame
float joint_speed(const Machines *machines, const Fixture *joint); // radians or units a second
void joint_run(Machines *machines, Fixture *joint);
Dial joint_dial(const Machines *machines, const Fixture *joint);

// gearing.c
DrivetrainList gearing_plan(Machines *machines); // before bodies are made: it gives them their links
void gearing_start(Machines *machines, DrivetrainList plans); // after that. It takes them
void gearing_run(Machines *machines, Assembly *assembly);
void gearing_drive(const Body *body, const Mechanism *joint, const TieDrive *drive);
Dial gear_dial(const Machines *machines, const Fixture *gear);

// engines.c
void engines_connect(Machines *machines, const Assembly *assembly);
void engine_run(Machines *machines, const Assembly *assembly, Fixture *engine);
Dial engine_dial(const Machines *machines, const Fixture *engine);
void seat_run(Machines *machines, Fixture *seat);

// flight.c and water.c
void thruster_run(Machines *machines, const Fixture *thruster);
void gyroscope_run(Machines *machines, const Fixture *gyroscope);
void wing_run(Machines *machines, const Fixture *wing);
void engine_fly(Machines *machines, const Assembly *assembly, const Fixture *engine, DriverInput input);
void assembly_turn(Machines *machines, const Assembly *assembly,
                   Vec3 acceleration); // radians a second squared
void body_float(Machines *machines, Body *body);
