// client/placing.h: the placer's keys, and its gestures, which last while a key or a button is held.
#pragma once

#include "client/bindings.h"
#include "net/ghost.h"
#include "tools/drag.h"
#include "tools/toolbox.h"

typedef struct Play Play;
typedef struct Intent Intent;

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
    int zoom; // steps by which the camera of follow mode is further out
} Placing;

bool placing_cancel(Play *play); // all of them, and hovering. Returns whether there was a drag
bool placing_press(Play *play, Action action, int value);
void placing_release(Play *play, Action action);
void placing_advance(Play *play);
GhostBrick placing_ghost(const Play *play, const Sight *sight); // for others to see
// In follow mode: the point that the camera circles and the player looks at, and from how far.
bool placing_focus(const Play *play, Vec3 *focus, float *distance);
