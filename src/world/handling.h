// world/handling.h: what a player asks to do with an entity. The server makes the edit, since only it knows
// where things are by then.
#pragma once

#include "base/vector.h"
#include "world/brick.h"

enum { NEAREST_HOLD = 30, FARTHEST_HOLD = 2000 }; // units from the eye

// The numbers are on the wire.
typedef enum {
    HANDLE_GRAB,  // entity; vector: the point on it, in its frame
    HANDLE_REACH, // vector.x: units by which what is held goes farther
    HANDLE_TURN,  // vector: a turn of what is held, with X ahead and Z up. Zero squares it up
    HANDLE_DROP,
    HANDLE_ATTACH, // entity, joint
    HANDLE_DETACH, // entity
    HANDLE_FREEZE, // entity: its whole machine freezes, or thaws
    HANDLE_HOME,   // entity: its whole machine goes back to where it was last put
    HANDLE_DELETE, // entity: with all that hangs from it
    HANDLE_COUNT,
} HandlingKind;

typedef struct {
    HandlingKind kind;
    uint32_t entity;
    BrickId joint;
    Vec3 vector;
} Handling;
