// world/inventory.h: what a player carries, as plain data. The server holds it, and tools/toolbox.h uses it.
#pragma once

#include "base/integer.h"
#include "world/orientation.h"

// The temporary slot holds what was picked, pasted or taken from the tool menu, until another is chosen.
enum { QUICKBAR_SLOTS = 10, TEMPORARY_SLOT = QUICKBAR_SLOTS, INVENTORY_SLOTS, ITEM_NAME_BYTES = 208 };

// Files hold these numbers.
typedef enum { ITEM_NONE, ITEM_BRICK, ITEM_TOOL, ITEM_PREFAB, ITEM_KIND_COUNT } ItemKind;

typedef struct {
    ItemKind kind;
    char name[ITEM_NAME_BYTES]; // an asset, a tool's key, or a file in the player's folder of prefabs
    Int3 half;                  // of a brick that comes in many sizes; else zero
    Orientation orientation;
} Item;

typedef struct {
    Item items[INVENTORY_SLOTS];
    int selected;
} Inventory;
