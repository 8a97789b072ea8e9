// client/replica.h: the client's end of the conversation with a server, and its copy of the world.
#pragma once

#include "client/movement.h"
#include "client/toasts.h"
#include "net/mirror.h"

typedef struct {
    Link *link;
    Mirror *mirror;
    // These two are NULL until the server's welcome, and each welcome replaces them.
    World *world;
    Movement *movement;
    ChangeList changes; // made to `world`; whoever draws it empties this
    PlayerId player;
    uint64_t permissions;
    bool has_unsaved_changes, is_saving;
    Error save_failure; // of the last save; ERR_NONE if it worked
    Error failure;      // why play cannot go on; ERR_NONE while it can
} Replica;

// Takes the link, and says hello. `cache_folder` is as for mirror_create().
Replica replica_start(Link *link, Hello hello, const char *cache_folder);
void replica_end(Replica *replica);

// Takes in all that the server has sent, tells the player what they should know, and moves them up to `now`.
void replica_receive(Replica *replica, Toasts *toasts, int64_t now);

void replica_send_edit(Replica *replica, const Edit *edit);
// Undo, redo, save or respawn.
void replica_ask(Replica *replica, MessageKind kind);
bool replica_is_answered(const Replica *replica); // about every edit, undo and redo
