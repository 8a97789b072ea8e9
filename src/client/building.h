// client/building.h: what the building keys do.
//
// Edits show at once, so nothing waits for them. Only the server knows what an undo brings back, so clicks
// that follow one are kept, as they were aimed, until it has answered.
#pragma once

#include "client/bindings.h"
#include "client/placing.h"

typedef struct Play Play;

typedef struct {
    Action action;
    Ray ray;
    Bounds body;
    Toolbox toolbox;
} Intent;

// All zero is empty.
typedef struct {
    ARRAY(Intent) waiting; // oldest first
    Placing placing;
    BrickId last_painted; // in this stroke
    ARRAY(char *) assets; // of copied pieces, which outlive the world that they came from
} Building;

void building_free(Building *building);

// Any action of GROUP_BUILDING that opens no screen, and undo, redo and save.
void building_press(Play *play, Action action, int value);
// Does what has waited, carries a painter's stroke on, and shows the others our ghost.
void building_advance(Play *play);

bool building_is_ready(const Play *play); // an edit could go at once
Sight building_sight(const Play *play);
// What the server's rules will say to something new in that box.
MUST_USE Err building_check_rules(const Play *play, GridId grid, Box box, Error *error);
// As toolbox_preview(), with the server's rules among the obstacles.
bool building_preview(const Play *play, const Sight *sight, Preview *out);
