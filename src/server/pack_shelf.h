// server/pack_shelf.h: the server's content packs, and sending them to those who join.
#pragma once

#include "server/state.h"

typedef struct PackShelf PackShelf;

// Reads those in the data folder, or a host's own. One that is refused is logged, and left out.
PackShelf *pack_shelf_open(const Server *server);
void pack_shelf_close(PackShelf *shelf);

void pack_shelf_offer(const Server *server, const Client *client);
void pack_shelf_take_wish(const Server *server, Client *client,
                          const ChunkHashList *hashes); // only their first counts
void pack_shelf_tick(const Server *server);
void pack_shelf_forget(Client *client);
