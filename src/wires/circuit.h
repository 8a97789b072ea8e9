// wires/circuit.h: all the gates and wires of a world, compiled and running. One thread at a time uses it.
//
// It only reads the world. What its wires do to other components comes out as effects, for its host to apply.
#pragma once

#include "wires/errand.h"
#include "wires/gate.h"
#include "world/delta.h"
#include "world/world.h"

enum {
    CIRCUIT_SERVER_BUDGET = 40000,  // operations for each owner in a tick: about as many gates evaluated
    CIRCUIT_OWNER_BYTES = 16 << 20, // in all the arrays, maps and queues of an owner
    CIRCUIT_MESSAGE_BYTES = 256,
};

typedef struct Circuit Circuit;

// It starts from the state that circuit_store() left in the world, or else from the gates' own fields.
Circuit *circuit_create(const World *world, uint64_t budget);
void circuit_destroy(Circuit *circuit); // NULL is fine

// After an edit. It is an update if bricks with fittings came, went, moved, or changed their owner,
// components or incoming wires.
void circuit_follow(Circuit *circuit, const World *world, const Delta *delta);

void circuit_set_host(Circuit *circuit, ErrandHost host);
void circuit_tick(Circuit *circuit, int64_t unix_time);

typedef struct {
    uint64_t ticks;       // run so far, those before a save too
    uint64_t evaluations; // of gates, since it was created
    uint64_t operations;  // as budgets count them, since it was created
    uint64_t updates;     // since it was created. Each makes all taps stale
    uint64_t compiled;    // gates, since it was created
    uint64_t gates;       // that it has now, without the rerouters and pins that were compiled away
} CircuitCounts;

CircuitCounts circuit_counts(const Circuit *circuit);

// Reading and driving.

// An output of a component.
typedef struct {
    BrickId brick;
    Name component;
    const char *port;
} Outlet;

// A quick way to one. It lasts until the next update.
typedef struct {
    uint32_t net, block, member;
    int part;
} Tap;

Tap circuit_tap(Circuit *circuit, const World *world, Outlet outlet); // one that is no gate's reads as none
// The same, and it follows a run of rerouters only once.
void circuit_tap_all(Circuit *circuit, const World *world, const Outlet *outlets, size_t count, Tap *out);
Signal circuit_read(Circuit *circuit, Tap tap); // for the caller to release
// Sets the output of a device, or of a pin that no wire enters. The rest follows in the next tick.
void circuit_drive(Circuit *circuit, Tap tap, Signal taken);

// Many bools at once, each a byte of 0 or 1.
void circuit_drive_bits(Circuit *circuit, const Tap *taps, size_t count, const uint8_t *bits);
void circuit_read_bits(Circuit *circuit, const Tap *taps, size_t count, uint8_t *bits);

// The devices, such as buttons, switches, pressure plates and zones, and the gates that are told of events.
typedef struct {
    BrickId brick;
    Name component;
    const Gate *gate;
} Device;

size_t circuit_device_count(const Circuit *circuit);
Device circuit_device_at(const Circuit *circuit, size_t index);
// One of its inputs, as wires and fields now set it. The caller releases it.
Signal circuit_device_input(Circuit *circuit, Device device, const char *port);
// Who now holds a button, stands on a plate, sits in a seat or is in a zone, as the integers of objects.
// Returns whether that has turned it on or off.
bool circuit_set_players(Circuit *circuit, Device device, const int64_t *players, size_t count);
void circuit_flip(Circuit *circuit, Device device, uint32_t player); // a switch
// Sets its first outputs, as far as it has them and they are no links.
void circuit_set_outputs(Circuit *circuit, Device device, const Signal *values, int count);
// Has an event gate fire in the next tick with those outputs, which it takes.
void circuit_tell(Circuit *circuit, Device device, Signal values[GATE_MAX_OUTPUTS]);
void circuit_tell_of_spawn(Circuit *circuit, BrickId spawner, Name component, uint32_t entity_index);

// What ticks led to.

typedef struct {
    BrickId brick;
    Name component, port; // the port is the name of a field, or of a part of one
    Signal value;         // the whole field's, and finite
} PropertyEffect;

typedef struct {
    uint32_t player; // zero: everybody
    int64_t id;      // it replaces the text that has this
    Signal text, color;
    double anchor[2];   // as a share of the screen
    double position[2]; // pixels from that, on a screen 1080 high
    double seconds;     // zero: until it is replaced
    int size;
} HudText;

typedef struct {
    OwnerId owner;
    BrickId brick;
    char message[CIRCUIT_MESSAGE_BYTES];
} CircuitNotice;

typedef struct {
    ARRAY(PropertyEffect) properties;
    ARRAY(HudText) texts;
    ARRAY(CircuitNotice) pauses;
} CircuitEffects;

const CircuitEffects *circuit_effects(const Circuit *circuit); // oldest first
void circuit_clear_effects(Circuit *circuit);

// The parts that are switched off: cycles with no buffer, and chips inside each other.
size_t circuit_fault_count(const Circuit *circuit);
const CircuitNotice *circuit_fault_at(const Circuit *circuit, size_t index);

void circuit_set_budget(Circuit *circuit, uint64_t budget);
bool circuit_is_paused(const Circuit *circuit, OwnerId owner);
void circuit_resume(Circuit *circuit, OwnerId owner); // an update of one of their gates does so too

// State. In these, `world` is the one that it runs, or a copy of that.

#define CIRCUIT_STATE_PATH "World/0/Brickyard/Circuits.bin"
void circuit_store(Circuit *circuit, World *world); // as a file of its tree
uint64_t circuit_state_hash(Circuit *circuit, const World *world);
// The component's data with the gate's present state in its fields, for a copy of the brick to start from.
// NULL if it has no state. The caller releases it.
Blob *circuit_bake(Circuit *circuit, BrickId brick, const Component *component);
