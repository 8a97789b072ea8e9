// client/replica.h: the client's end of the conversation with a server, and its copy of the world.
#pragma once

#include "client/toasts.h"
#include "client/track.h"
#include "net/link.h"

typedef struct {
    Link *link;
    World *world;       // NULL until the server's welcome
    ChangeList changes; // made to `world`; whoever draws it empties this
    PlayerId player;
    Track track;
    uint32_t teleports;
    bool was_moved; // by the server, so the view should face as the last state does; the reader clears it
    uint32_t last_request, awaited_request; // the second is zero once every edit has been answered
    bool has_unsaved_changes, is_saving;
    Error save_failure; // of the last save; ERR_NONE if it worked
    Error failure;      // why play cannot go on; ERR_NONE while it can
} Replica;

// Takes the link, and says hello.
Replica replica_start(Link *link, Hello hello);
void replica_end(Replica *replica);

// Takes in all that the server has sent, and tells the player what they should know.
void replica_receive(Replica *replica, Toasts *toasts, int64_t now);

void replica_send_input(Replica *replica, PlayerInput input);
void replica_send_edit(Replica *replica, const Edit *edit);
// Undo, redo, save or respawn.
void replica_ask(Replica *replica, MessageKind kind);
