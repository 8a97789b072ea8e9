// tools/weld.h: where copies of a prefab overlap in bricks that are alike, each pair becomes one brick with
// the wires of both. So a row of copies that share a rerouter is one circuit.
#pragma once

#include "tools/prefab.h"
#include "world/edit.h"

// Whether only such bricks overlap, in two copies that far apart in the prefab's own frame.
bool prefab_welds(const Prefab *prefab, Int3 apart);
void weld_copies(Edit *edit); // of a player's edit that only adds
