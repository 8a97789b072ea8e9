// tools/parts/sketch.h: the drafter, from clicks to plans: parts in two clicks or point by point, and
// openings.
#pragma once

#include "tools/parts/snap.h"

// The points so far. All zero is none.
typedef struct {
    GridId grid;
    BrickId host; // of an opening, on whose sheet they then are
    int32_t yaw;  // of the wall that the first is on
    int count;
    Int3 points[FORM_MOST_CORNERS];
} Sketch;

// What the player holds and aims at.
typedef struct {
    const World *world;
    Aim aim;
    Ray ray; // in the world's frame
    const Pattern *pattern;
    Snap snap;
    bool is_by_points;
    Licence licence;
} Aiming;

typedef struct {
    PartPlan plan;
    bool is_made; // a click carries the plan out. Otherwise it is only a preview
    Sketch after; // a click
} Outlook;

Outlook sketch_outlook(const Sketch *sketch, const Aiming *aiming); // part_plan_free() its plan

// For sketch_outlook(). They fill in an outlook that has no more than its sketch.
void outlook_of_opening(const Aiming *aiming, Outlook *out);
void outlook_of_object(const Aiming *aiming, Outlook *out); // a spinner or a prop

// Appends the edit that closes the opening which is aimed at. False if there is none.
bool opening_remove(const World *world, const Aim *aim, Edit *edit);
