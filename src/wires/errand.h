// wires/errand.h: what gates ask of the world that their circuit runs in. Its host carries that out.
#pragma once

#include "wires/gate.h"
#include "world/brick.h"

// The `variant` of such a gate. The host finds its ports by their names.
typedef enum {
    ERRAND_READ, // gives each output that it has
    ERRAND_SET_POSE,
    ERRAND_ADD_POSE,
    ERRAND_SET_VELOCITY,
    ERRAND_ADD_VELOCITY,
    ERRAND_SET_GRAVITY,
    ERRAND_TELEPORT,
    ERRAND_SET_FROZEN,
    ERRAND_SET_TAG,
    ERRAND_OWN_GRID,
    ERRAND_OWN_POSE,
    ERRAND_SWEEP,
    ERRAND_SPAWN,
    ERRAND_DESTROY,
    ERRAND_DESTROY_PREFAB,
    ERRAND_DESTROY_ALL, // that a spawner made
} ErrandKind;

typedef struct {
    ErrandKind kind;
    const Gate *gate;
    BrickId brick;
    Name component;
    OwnerId owner;
    uint64_t seed; // the same for the gate after a save
    const Signal *in;
    const Signal *list; // the items of its array, if it takes one
    size_t list_count;
    Signal out[GATE_MAX_OUTPUTS]; // the host fills these in. An exec that is not none fires
    size_t operations;            // and this, with what it cost
} Errand;

// Neither may change the world or the circuit.
typedef struct {
    void (*run)(void *context, Errand *errand);
    bool (*has_tag)(void *context, uint32_t entity_index, const char *tag);
    void *context;
} ErrandHost;
