// tools/prefab.h: a build in the hand: bricks, with their components, wires, joints and moving parts.
#pragma once

#include "tools/pivot.h"
#include "world/graft.h"
#include "world/inventory.h"

// Its bricks never change. Its own frame is its world's, less `centre`.
typedef struct {
    World *world;
    Int3 centre;
    Pivots pivots;
    uint64_t key;               // tells it from others: its content's hash
    char file[ITEM_NAME_BYTES]; // in the player's folder of prefabs; empty if it has not been saved
} Prefab;

// Takes the world, also when it refuses one that is empty or too large to paste.
MUST_USE Err prefab_create(World *world, Prefab **out, Error *error);
MUST_USE Err prefab_of_part(const World *world, const Part *part, Prefab **out, Error *error);
MUST_USE Err prefab_mirrored(const Prefab *prefab, int axis, Prefab **out,
                             Error *error); // one of its own axes
void prefab_destroy(Prefab *prefab);        // may be NULL

Shift prefab_shift(const Prefab *prefab, Orientation turn, Int3 position); // from its world to a grid
// Whether its fixed bricks, shifted so, would cut any of that grid's. `world` may be its own. It gives up
// among very many, and leaves the answer to the server.
bool prefab_overlaps(const Prefab *prefab, Shift shift, const World *world, GridId grid);
bool prefab_fills(const Prefab *prefab, Shift shift, Box box); // one of those bricks' boxes cuts that box
// A copy without those of its fixed bricks that overlap earlier ones. NULL if there are none.
Prefab *prefab_untangled(const Prefab *prefab);
