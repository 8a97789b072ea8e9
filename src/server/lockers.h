// server/lockers.h: holds each player's inventory, also while they are away, in the data folder's
// Inventories.bin. That is "BYIN", a byte for the version, 1, and a count. Each player then has their id, and
// the length and the bytes of encode_inventory().
#pragma once

#include "server/state.h"

#define LOCKERS_FILE_NAME "Inventories.bin"
enum { LOCKERS_MAX = 4096 }; // past that, the one that was changed longest ago is forgotten

// A file that cannot be read is logged and left alone; inventories then last only until the server stops.
Lockers *lockers_open(const Server *server);
void lockers_close(Lockers *lockers); // writes what has changed
void lockers_tick(Lockers *lockers);  // has a thread do that, every few seconds

bool lockers_find(const Lockers *lockers, Uuid player, Inventory *out);
void lockers_put(Lockers *lockers, Uuid player, const Inventory *inventory);
