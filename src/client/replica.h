// client/replica.h: the client's end of the conversation with a server, and its copy of the world.
#pragma once

#include "client/chat.h"
#include "client/match_view.h"
#include "client/movement.h"
#include "client/pack_store.h"
#include "client/reel.h"
#include "client/roster.h"
#include "client/transfers.h"
#include "net/mirror.h"

enum { REPLICA_MAX_CHANGES = 16384, REPLICA_MAX_TITLE_BYTES = 255 };

typedef struct {
    Link *link;
    Mirror *mirror;
    // These two are NULL until the server's welcome, and each welcome replaces them.
    World *world;
    Movement *movement;
    char title[REPLICA_MAX_TITLE_BYTES + 1];
    uint32_t welcomes;
    // For whoever draws the world, who then clears them: where it changed, or that all of it may have.
    ChangeList changes;
    bool is_all_changed;

    PlayerId player;
    Uuid id; // the player's
    Roster roster;
    MatchView match;
    ZoneSignList zones;
    Environment environment;
    bool knows_environment;
    Chat chat;
    Transfers transfers;
    PackStore store;
    Reel reel;
    Timeline timeline;           // as of the last RECALL
    Inventory *inventory;        // that the server has sent, until it is taken
    ARRAY(Message) circuit_news; // READINGS, SCREEN_TEXT and BAKED, likewise
    Arms *arms;                  // likewise
    HappeningList happenings;    // likewise
    CueList cues;                // likewise
    VoiceFrameList voices;       // likewise
    VoiceRules voice_rules;
    uint32_t lines_said, voice_frames; // by players, so far
    ARRAY(PlayerId) reported;          // the others of whom the last replica_receive() had news

    // The request of the last undo, redo or edit that cannot be guessed at, until it is answered.
    uint32_t awaited;
    uint32_t refusals; // so far
    bool is_behind;    // more has come than replica_receive() takes at once
    bool has_unsaved_changes, is_saving;
    Error save_failure; // of the last save; ERR_NONE if it worked
    Error failure;      // why play cannot go on; ERR_NONE while it can
} Replica;

// Takes the link, and says hello. `cache_folder` is as for mirror_create().
Replica replica_start(Link *link, Hello hello, const char *cache_folder);
void replica_end(Replica *replica);

// Takes in what the server has sent, up to a few frames' work, tells the player what they should know, and
// moves them up to `now`.
void replica_receive(Replica *replica, Toasts *toasts, int64_t now);

void replica_send_edit(Replica *replica, Edit edit, EditManner manner); // takes it
// Undo, redo, save or respawn.
void replica_ask(Replica *replica, MessageKind kind);
// Chat, or a command if it starts with a slash.
void replica_say(Replica *replica, const char *text);

bool replica_is_answered(const Replica *replica); // about every edit, undo and redo
bool replica_is_remote(const Replica *replica);
bool replica_may(const Replica *replica, Permission permission);
// How much of the world has come, from 0 to 1.
float replica_arrived(const Replica *replica);
