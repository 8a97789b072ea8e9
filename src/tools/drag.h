// tools/drag.h: a placement from the press of the button to its release.
#pragma once

#include "tools/placement.h"
#include "world/edit.h"

// All zero: none is under way.
typedef struct {
    bool is_active;
    PlacementMode mode;
    GridId grid;
    BrickId joint; // that would hold it, or zero
    Traits traits;
    bool is_on_surface; // so it does not go backward into that
    Stretch locked;     // with the axes that are settled
    Stretch stretch;    // and with the one that is being dragged
    Layout layout;
    Error obstacle; // why it cannot be placed; ERR_NONE when it can
} Drag;

// `preview` is painted, and `handle` is the point aimed at.
void drag_start(Drag *drag, PlacementMode mode, const Preview *preview, Vec3 handle, bool is_on_surface);
void drag_end(Drag *drag); // frees it

// The view and `keep_clear` are in the world's frame. Each call brings the layout and the obstacle up to
// date.
void drag_follow(Drag *drag, const World *world, Ray view, Bounds keep_clear);

// Instead of following the view: pulls it one cell or one copy that way, if that axis is or can be dragged.
void drag_step(Drag *drag, Side side);
void drag_review(Drag *drag, const World *world, Bounds keep_clear); // brings those two up to date
unsigned drag_free_sides(const Drag *drag);                          // a bit for each Side
Vec3 drag_handle(const Drag *drag);                                  // from which the present axis is dragged

// Settles the axis being dragged, so that another can be. False if there is none, or no other is left.
bool drag_lock_axis(Drag *drag);
bool drag_can_lock_axis(const Drag *drag);
// Widens the gaps between copies along the latest axis by that many cells, or narrows them.
void drag_space(Drag *drag, int steps);

// Appends its bricks, unless there is an obstacle.
MUST_USE Err drag_to_edit(const Drag *drag, const World *world, Edit *edit, Error *error);
EditManner drag_manner(const Drag *drag);
