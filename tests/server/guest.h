// A client with no window, which keeps a replica and remembers the last of what it was told.
#pragma once

#include "server/server.h"
#include "support/bricks.h"

typedef struct {
    Server *server;
    Link *link;
    World *world;
    Welcome welcome;
    PlayerUpdate self;
    size_t player_count;
    uint32_t requests, applied_count;
    Error refusal; // of its last request; ERR_NONE if there was none
    SaveStatus save;
    int saves_done;
    char save_text[MESSAGE_MAX_TEXT_BYTES + 1], notice[MESSAGE_MAX_TEXT_BYTES + 1];
    bool was_dropped;
} Guest;

Guest *guest_join(Server *server, const char *name); // takes a tick
void guest_leave(Guest *guest);

void guest_send(Guest *guest, Message message); // numbers it, and frees it
void guest_listen(Guest *guest);
void guest_wait(Guest *guest, int ticks); // runs the server; a save that starts ends by the next tick

// These take a tick, and return the refusal.
MUST_USE Err guest_ask(Guest *guest, MessageKind kind, Error *error);
MUST_USE Err guest_edit(Guest *guest, Edit edit, Error *error);      // takes the edit
MUST_USE Err guest_place(Guest *guest, Int3 position, Error *error); // a 2x2 brick
