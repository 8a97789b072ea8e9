// client/drafting.h: the keys of the drafter, and the resizer's handles on a part.
#pragma once

#include "client/placing.h"
#include "tools/parts/handles.h"
#include "tools/parts/sketch.h"

// All zero is empty.
typedef struct {
    Sketch sketch;
    char sketched[PATTERN_KEY_BYTES]; // the pattern that it is of
    BrickId focus;                    // whose handles show
    HeldHandle held;
} Drafting;

bool drafting_press(Play *play, Action action, int value);
MUST_USE Err drafting_carry_out(Play *play, const Intent *intent, Error *error);
void drafting_advance(Play *play);
bool drafting_cancel(Play *play); // returns whether there was a sketch or a drag
Outlook drafting_outlook(const Play *play,
                         const Intent *intent); // with the server's rules among the obstacles

// shaping.c
bool shaping_press(Play *play, Action action, int value); // for the resizer, to which it passes the rest
void shaping_release(Play *play, Action action);
PartPlan shaping_plan(const Play *play); // while a handle is held

typedef struct {
    GridId grid;
    KindId kind;
    Orientation turn;
    HandleList handles; // array_free() them
    int pointed;        // -1: none
} PartFocus;
PartFocus shaping_focus(const Play *play); // it has no handles unless the resizer has taken a part

// For those two.
Licence drafting_licence(const Play *play);
MUST_USE Err drafting_send(Play *play, const PartPlan *plan, const Pattern *pattern,
                           Error *error); // that may be NULL
