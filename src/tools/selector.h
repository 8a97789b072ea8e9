// tools/selector.h: what a player has selected, how they add to it, and the edits that it can be given.
#pragma once

#include "tools/control.h"
#include "tools/paint.h"
#include "tools/selection.h"

typedef enum { SELECT_BOX, SELECT_CONNECTED, SELECT_CONTRAPTION, SELECT_MODE_COUNT } SelectMode;
typedef enum {
    CLICK_PLAIN, // grows the box; in other modes, selects anew
    CLICK_ADDS,  // keeps what is selected, and starts another box
    CLICK_REMOVES,
} SelectClick;

// All zero has nothing selected.
typedef struct {
    SelectMode mode;
    Selection kept;
    // The open box, whose content is added to that or taken from it.
    GridId box_grid; // zero: none
    Box box;
    bool box_removes, is_box_tall; // one with a corner on the ground reaches the sky

    // As of selector_review().
    Selection all; // with what joints hold
    Box bounds;
    uint64_t brick_count;
    bool is_cut_short; // by the limit

    Box home; // where it stood before a run of turns, which is why four bring it back; empty: no such run
} Selector;

const char *select_mode_title(SelectMode mode);
void selector_clear(Selector *selector); // frees it, and keeps the mode
MUST_USE Err selector_click(Selector *selector, const World *world, const Aim *aim, SelectClick click,
                            Error *error);
void selector_take(Selector *selector, const World *world, GridId grid, BrickId id); // that brick alone
// Pushes that face of the open box out by so many units, or pulls it in.
void selector_push(Selector *selector, const World *world, Side side, int32_t units);
void selector_review(Selector *selector, const World *world); // after the world has changed

// The shifts that leave it about where it is.
Shift selector_turn(Selector *selector, Orientation turn);
Shift selector_mirror(const Selector *selector, int axis);

// These append an edit for all of it. Wires stay attached to what moves. Shifting also closes the box.
MUST_USE Err selector_shift(Selector *selector, const World *world, Shift shift, Edit *edit, Error *error);
void selector_paint(const Selector *selector, const World *world, Paint paint, Edit *edit);
void selector_delete(const Selector *selector, const World *world, Edit *edit);
