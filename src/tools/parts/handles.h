// tools/parts/handles.h: the handles by which a part that stands is dragged into another shape.
#pragma once

#include "tools/parts/snap.h"

typedef enum {
    HANDLE_CORNER,
    HANDLE_LENGTH, // a field, along a line
    HANDLE_ANGLE,  // a field, around an axis
    HANDLE_MOVE,
    HANDLE_OPENING,
    HANDLE_OPENING_SIZE,
} HandleKind;

// In the frame of its part's form.
typedef struct {
    HandleKind kind;
    Vec3 at;
    Vec3 way;   // of its line or axis
    Vec3 pivot; // where that starts
    const FormField *field;
    float gain; // of the field, for each unit dragged
    int index;  // of its corner, its opening or its axis
} Handle;
typedef ARRAY(Handle) HandleList;

HandleList handles_of(const Placed *placed); // array_free() it
const char *handle_title(const Handle *handle);
// The one that the ray points at, or -1. The ray is in the grid's frame.
int handle_pointed_at(const HandleList *handles, Orientation turn, Ray ray);

// All zero: none.
typedef struct {
    BrickId id;
    KindId kind; // as it was taken
    GridId grid;
    Handle handle;
    Ray first; // in the grid's frame, as it was taken
} HeldHandle;

// A corner takes along all that shares it, over and under. The ray is in the grid's frame. part_plan_free()
// it.
PartPlan grip_plan(const HeldHandle *grip, const World *world, Ray ray, Snap snap, Licence licence);
