// client/placing.h: the placer's gestures, which last while a key or a button is held.
#pragma once

#include "client/bindings.h"
#include "tools/drag.h"
#include "tools/toolbox.h"

typedef struct Play Play;

// While the key that rotates is held.
typedef struct {
    bool is_held, is_pointing;
    Sight sight;        // as it was at the press: the piece stays there
    Vec3 pivot;         // the point that was aimed at
    Orientation before; // the press
} Turning;

// All zero: none.
typedef struct {
    Drag drag;
    Turning turning;
    int64_t began_at; // either of those
    Ray first_view;
} Placing;

void placing_cancel(Play *play); // all of them, and hovering

// Returns whether a gesture has taken the action.
bool placing_press(Play *play, Action action, int value);
void placing_release(Play *play, Action action);

void placing_advance(Play *play);
