// tools/toolbox.h: what a player holds, and the edits that one click asks for. It needs no window.
//
// A tool is a row of the table in toolbox.c. Nothing here changes the world: the server does, if it agrees.
#pragma once

#include "tools/control.h"
#include "tools/entities.h"
#include "tools/hover.h"
#include "tools/paint.h"
#include "tools/parts/snap.h"
#include "tools/placement.h"

typedef enum {
    TOOL_PLACER,
    TOOL_PAINTER,
    TOOL_HAMMER,
    TOOL_RESIZER,
    TOOL_SELECTOR,
    TOOL_APPLICATOR,
    TOOL_CONNECTOR,
    TOOL_MANIPULATOR,
    TOOL_DRAFTER,
    TOOL_COUNT
} Tool;

typedef struct {
    Tool tool;
    Piece piece;     // the placer's
    Pattern pattern; // the drafter's
} Slot;

typedef struct {
    Slot slots[INVENTORY_SLOTS]; // the temporary one counts only while it is selected
    int selected;
    int piece_slot; // the last slot of the quickbar chosen that holds a piece; new pieces go there
    Paint paint;
    ControlMode control;
    Alignment alignment;
    PlacementMode placement;
    Hover hover;
    Ghost ghost; // while it is steered
    Snap snap;
    bool is_resizer_moving, has_x_ray, draws_by_points;
} Toolbox;

// Where the player is looking at one moment.
typedef struct {
    const World *world;
    Aim aim;
    Bounds body; // the space that the player takes up
    EntityAim entity;
    const Packs *packs; // may be NULL
} Sight;

Toolbox toolbox_default(void);
void toolbox_select(Toolbox *toolbox, int slot);            // of the quickbar; it wraps around
void toolbox_put(Toolbox *toolbox, int slot, Slot content); // and selects it
void toolbox_hold(Toolbox *toolbox, Piece piece);           // in the piece slot
void toolbox_borrow(Toolbox *toolbox, Piece piece);         // in the temporary slot
void toolbox_take_tool(Toolbox *toolbox, Tool tool);        // from the quickbar if it is there
Tool toolbox_tool(const Toolbox *toolbox);
Piece *toolbox_piece(Toolbox *toolbox);          // NULL unless the placer is in hand
Pattern *toolbox_pattern(Toolbox *toolbox);      // likewise the drafter
Paint *toolbox_paint(Toolbox *toolbox);          // a pattern has its own
bool toolbox_is_steered(const Toolbox *toolbox); // the placer is in hand, and keys move its ghost

const char *tool_key(Tool tool); // in inventories: never renamed
const char *tool_title(Tool tool);
const char *tool_verb(Tool tool); // what using it does
const char *tool_description(Tool tool);

bool toolbox_sees_through(const Toolbox *toolbox, Tool tool); // by X-ray
// What that tool takes the ray to be on.
Aim toolbox_aim(const Toolbox *toolbox, Tool tool, const World *world, Ray ray);
// The placer's brick, painted. False with another tool, or nothing to put it on.
bool toolbox_preview(const Toolbox *toolbox, const Sight *sight, Preview *out);
// Appends what one click of the placer, painter or hammer does. That may be nothing, as when a brick has its
// paint already.
MUST_USE Err toolbox_use(const Toolbox *toolbox, Tool tool, const Sight *sight, Edit *edit, Error *error);
// Copies the paint of the brick aimed at and, unless the painter is in hand, borrows one like it.
MUST_USE Err toolbox_pick(Toolbox *toolbox, const Sight *sight, Error *error);
