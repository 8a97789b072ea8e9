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
    ERRAND_PLAY,
    ERRAND_EMIT,
    ERRAND_HUSH,

    ERRAND_READ_CHARACTER, // gives each output that it has
    ERRAND_FIRST_OF_CHARACTERS = ERRAND_READ_CHARACTER,
    ERRAND_ADD_DAMAGE,
    ERRAND_SET_DAMAGE,
    ERRAND_GET_AMMO, // these three are about a weapon's magazine if the gate has a slot
    ERRAND_ADD_AMMO,
    ERRAND_SET_AMMO,
    ERRAND_GIVE, // into that slot, if the gate has one
    ERRAND_EXPLODE,

    ERRAND_READ_PLAYER,
    ERRAND_FIRST_OF_PLAYERS = ERRAND_READ_PLAYER,
    ERRAND_FIND_PLAYER,
    ERRAND_LIST_PLAYERS,
    ERRAND_RESPAWN,
    ERRAND_ALLOW_RESPAWN,
    ERRAND_SET_PERMISSION,
    ERRAND_CHAT, // these are in the order of WordKind
    ERRAND_STATUS,
    ERRAND_HINT,
    ERRAND_BOX,
    ERRAND_LOG,

    ERRAND_READ_MATCH,
    ERRAND_FIRST_OF_MATCHES = ERRAND_READ_MATCH,
    ERRAND_LIST_TEAM,
    ERRAND_SET_TEAM,
    ERRAND_SET_SCORE,
    ERRAND_ADD_SCORE,
    ERRAND_WIN,
    ERRAND_CALL_SCRIPT,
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
    SignalList found;             // and this, which the gate frees
} Errand;

// Neither may change the world or the circuit.
typedef struct {
    void (*run)(void *context, Errand *errand);
    bool (*has_tag)(void *context, uint32_t entity_index, const char *tag);
    void *context;
} ErrandHost;
