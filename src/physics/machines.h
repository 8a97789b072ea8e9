// physics/machines.h: makes a world's entities move: as bodies, on their joints, and by their engines,
// thrusters, gyroscopes and wings. docs/machines.md gives the units.
#pragma once

#include "physics/physics.h"
#include "world/avatar.h"
#include "world/mechanisms.h"
#include "world/train.h"

#define MACHINE_TICK (1.0F / TICKS_PER_SECOND)
#define PLAYER_MASS 70.0F // kilograms

typedef struct Machines Machines;

// Both borrow the physics. The first writes what happens into `world`, which is the physics' own.
Machines *machines_create(Physics *physics, World *world);
// For a prediction: only what joints tie to that entity moves, and the world is left as it is.
Machines *machines_create_around(Physics *physics, uint32_t entity_index);
void machines_destroy(Machines *machines); // NULL is fine

// After every edit. `by_wires`: it changed only paint and the fields of components.
void machines_world_changed(Machines *machines, const ChangeList *changes, bool by_wires);
void machines_step(Machines *machines); // one tick, with the physics' own

// What the last step changed, and what was moved by hand before it. These last until the next.
const EntityList *machines_moved(const Machines *machines); // also those that fell asleep

typedef struct {
    BrickId brick;
    Name component;
    float value;     // a joint's angle or position, as its wires give it; an engine's speed
    bool is_stopped; // at its target; stalling
    bool is_holding;
    bool is_a_gear; // then it has these instead of those two: rpm and newton metres, or studs a second and
                    // newtons
    float speed, load;
} Dial;

typedef ARRAY(Dial) DialList;

const DialList *machines_dials(const Machines *machines);

// Driving. These hold for the next step.

typedef struct {
    float drive, steer, climb; // from -1 to 1
    bool brakes;
} DriverInput;

DriverInput driver_input_of(const PlayerInput *input);
void machines_sit(Machines *machines, BrickId brick,
                  DriverInput input); // weighs on a seat, and drives its engine
void machines_drive(Machines *machines, BrickId brick, DriverInput input); // an engine
BrickId machines_engine_of(const Machines *machines, BrickId brick);       // a seat; zero: none

// How far an engine has come in following its driver.
typedef struct {
    float drive, steer;
} EngineState;

EngineState machines_engine_state(const Machines *machines, BrickId brick);
void machines_set_engine_state(Machines *machines, BrickId brick, EngineState state);

// Bodies. An entity that has none is passed over.

typedef struct {
    EntityMotion motion;
    Mass mass;         // in its own frame
    uint32_t assembly; // an entity: the same for all that joints tie together
    uint32_t parts;    // of its collider
    bool is_loose;     // neither frozen nor held rigidly
    bool is_anchored;  // a joint ties its assembly to what does not move
} BodyFacts;

bool machines_facts(const Machines *machines, uint32_t entity_index, BodyFacts *out);
void machines_list_assembly(const Machines *machines, uint32_t entity_index,
                            EntityList *out); // replaces them
void machines_set_motion(Machines *machines, uint32_t entity_index,
                         EntityMotion motion); // of that body alone
// These take its assembly along as one rigid thing, unless that is anchored.
void machines_place(Machines *machines, uint32_t entity_index, Pose pose);
void machines_turn_gravity(Machines *machines, uint32_t entity_index, Quat turn); // from straight down
void machines_set_velocity(Machines *machines, uint32_t entity_index, Vec3 velocity, Vec3 angular_velocity);

// Borrowed until the next step or edit.
typedef struct {
    const TrainShape *shape;
    const double *amounts, *speeds; // of its freedoms
} TrainState;
// False unless a train has that entity on one of its links, and where the last step left it.
bool machines_train(const Machines *machines, uint32_t entity_index, TrainState *out);

// An entity's mass and its collider's number of parts, without simulating it.
BodyFacts entity_facts(Physics *physics, const Entity *entity);
