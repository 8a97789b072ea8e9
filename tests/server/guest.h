// A client with no window, which keeps a replica and remembers the last of what it was told.
#pragma once

#include "net/input_sender.h"
#include "net/mirror.h"
#include "server/server.h"
#include "support/bricks.h"

typedef struct {
    Server *server;
    Link *link;
    Mirror *mirror;
    World *world; // the mirror's
    Welcome welcome;
    PlayerUpdate self;
    InputSender sender;
    PlayerInput held;
    bool is_holding;
    uint32_t last_request, applied_count;
    Error refusal; // of its last request; ERR_NONE if there was none
    SaveStatus save;
    int saves_done;
    char save_text[MESSAGE_MAX_TEXT_BYTES + 1], notice[MESSAGE_MAX_TEXT_BYTES + 1];
    bool was_dropped;
    Error reason; // for that
    // Sees every message before the mirror does. May be NULL.
    void (*watch)(void *context, const Message *message);
    void *context;
} Guest;

Server *server_of(World *world, const char *save_path, const ServerOptions *options);
Uuid guest_id(const char *name);

// These say hello, and wait until the world is whole or the guest is dropped.
Guest *guest_join(Server *server, const char *name);  // as a host, who shares the world and may do all
Guest *guest_visit(Server *server, const char *name); // as a stranger from afar, though with no network
// These only connect. `cache_folder` may be NULL.
Guest *guest_connect(Server *server, Peer peer, const char *cache_folder);
Guest *guest_on(Server *server, Link *link, const char *cache_folder); // takes the link
void guest_greet(Guest *guest, const char *name, const char *password);
void guest_wait_for_world(Guest *guest);
void guest_leave(Guest *guest);
void guest_close_server(Guest *last); // and leaves

// Numbers it, sends it past the mirror, and frees it.
void guest_send(Guest *guest, Message message);
// Sends it for the next tick, and from then on for each tick that the guest hears of.
void guest_hold(Guest *guest, PlayerInput input);
void guest_listen(Guest *guest);
void guest_wait(Guest *guest, int ticks); // runs the server; a save that starts ends by the next tick

// These take a tick, or more for a large edit, and return the refusal.
MUST_USE Err guest_ask(Guest *guest, MessageKind kind, Error *error);
MUST_USE Err guest_edit(Guest *guest, Edit edit, Error *error);      // takes the edit
MUST_USE Err guest_place(Guest *guest, Int3 position, Error *error); // a 2x2 brick
