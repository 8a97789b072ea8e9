// server/replicator.h: keeps each client's world equal to the server's.
//
// It sends state, not edits: whole chunks, and patches with the present state of bricks that have changed. So
// what is far away can wait, a slow client costs no more memory than a quick one, and nothing is ever lost.
#pragma once

#include "server/state.h"

typedef struct Replicator Replicator;

// For the server's present world. When that is replaced, so is this, and every feed.
Replicator *replicator_create(const World *world, Jobs *jobs);
void replicator_destroy(Replicator *replicator);

// At a WELCOME. A client whose link is not remote has been handed the world, and needs only changes.
Feed *feed_create(const Server *server, const Client *client);
void feed_destroy(Feed *feed);
// At its READY. Until then a remote client is sent nothing of the world.
void feed_start(const Server *server, Client *client, const ChunkHashList *kept);

// After every edit. Its `author`, who may be NULL, is sent the result at once, whatever their budget,
// unless it is large: that goes as chunks.
void replicator_note(Server *server, Client *author, bool is_large, const Edit *edit, const MarkList *marks);
// Sends an APPLIED, once the client has all of their large edits.
void replicator_answer(const Server *server, Client *client, const Message *answer);
void replicator_tick(Server *server);
