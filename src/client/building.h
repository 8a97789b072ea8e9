// client/building.h: what the building keys do. Each tool's gestures have a file, and a row in building.c.
//
// Edits show at once, so nothing waits for them. Only the server knows what an undo or a large edit will do,
// so clicks that follow one are kept, as they were aimed, until it has answered.
#pragma once

#include "client/applying.h"
#include "client/drafting.h"
#include "client/manipulating.h"
#include "client/placing.h"
#include "client/selecting.h"

struct Intent {
    Action action;
    int value;
    Ray ray;
    float yaw, pitch;
    Bounds body;
    Toolbox toolbox;
};

// All zero is empty.
typedef struct {
    ARRAY(Intent) waiting; // oldest first
    Placing placing;
    Selecting selecting;
    Applying applying;
    Manipulating manipulating;
    Drafting drafting;
    int64_t began_at; // of the gesture that is under way
    Ray first_view;
    int64_t awaited_since; // when nothing was last awaited
    uint32_t stroke;       // of the painter
    BrickId last_painted;  // in it
} Building;

void building_free(Building *building);
void building_forget_world(Play *play);

// Any action of the groups for building, placing and selecting that opens no screen, and save.
void building_press(Play *play, Action action, int value);
void building_release(Play *play, Action action);
bool building_cancel(Play *play); // every gesture. Returns whether there was a drag
// Does what has waited, carries gestures on, and shows the others our ghost.
void building_advance(Play *play);
unsigned building_places(const Play *play); // in which bindings hold now

// For the tools' own files.
Intent building_intent(const Play *play, Action action, int value);
Sight intent_sight(const Intent *intent, const World *world);
Sight building_sight(const Play *play);
MUST_USE Err building_use_tool(Play *play, const Intent *intent,
                               Error *error); // places, paints, deletes or picks
bool building_is_ready(const Play *play);     // an edit could go at once
void building_begin_gesture(Play *play);
// Where the player looks, unless the press is still so short that it may be a click.
Ray building_gesture_view(const Play *play, bool *is_held);
void building_note_drag(Play *play, Box before, Box after);   // in the log, if they differ
void building_send(Play *play, Edit edit, EditManner manner); // takes it. It may be empty
// The same for an edit that adds that piece to a grid. `joint` may be zero.
void building_place(Play *play, Edit edit, EditManner manner, const Piece *piece, GridId grid, BrickId joint);
void building_report(Play *play, Err result, const Error *error);
// What the server's rules will say to something new in that box.
MUST_USE Err building_check_rules(const Play *play, GridId grid, Box box, Error *error);
// As toolbox_preview(), with the server's rules among the obstacles.
bool building_preview(const Play *play, const Sight *sight, Preview *out);
