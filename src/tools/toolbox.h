// tools/toolbox.h: what a player holds, and the edits that using it asks for. It needs no window.
//
// A tool is a row of the table in toolbox.c. Nothing here changes the world: the server does, if it agrees.
#pragma once

#include "tools/alignment.h"
#include "tools/hover.h"
#include "tools/placement.h"
#include "world/edit.h"

typedef enum { TOOL_PLACER, TOOL_PAINTER, TOOL_HAMMER, TOOL_COUNT } Tool;

enum { QUICKBAR_SLOTS = 10 };

typedef struct {
    Tool tool;
    Piece piece; // the placer's
} Slot;

typedef struct {
    Rgb color;
    bool is_linear; // picked from a brick that stores it so, and kept exact
    MaterialId material;
    uint8_t intensity;
} Paint;

typedef struct {
    Slot slots[QUICKBAR_SLOTS];
    int selected;
    int piece_slot; // the last slot chosen that holds a piece; new pieces go there
    Paint paint;
    Alignment alignment;
    PlacementMode placement;
    Hover hover;
} Toolbox;

// Where the player is looking at one moment.
typedef struct {
    const World *world;
    Aim aim;
    Bounds body; // the space that the player takes up
} Sight;

Toolbox toolbox_default(void);
void toolbox_select(Toolbox *toolbox, int slot); // wraps around
void toolbox_hold(Toolbox *toolbox, Piece piece);
Tool toolbox_tool(const Toolbox *toolbox);
Piece *toolbox_piece(Toolbox *toolbox); // NULL unless the placer is in hand

const char *tool_title(Tool tool);
const char *tool_verb(Tool tool); // what using it does
Rgb paint_srgb(Paint paint);

// What that tool takes the ray to be on.
Aim toolbox_aim(const Toolbox *toolbox, Tool tool, const World *world, Ray ray);

// The placer's brick, painted. False with another tool, or nothing to put it on.
bool toolbox_preview(const Toolbox *toolbox, const Sight *sight, Preview *out);

// Appends what using the tool there does. That may be nothing, as when a brick has its paint already.
MUST_USE Err toolbox_use(const Toolbox *toolbox, Tool tool, const Sight *sight, Edit *edit, Error *error);
// Copies the paint of the brick aimed at and, unless the painter is in hand, takes up one like it.
MUST_USE Err toolbox_pick(Toolbox *toolbox, const Sight *sight, Error *error);
