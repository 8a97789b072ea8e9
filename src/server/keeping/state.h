// server/keeping/state.h: the inside of a Keeper, which its parts share.
#pragma once

#include "server/keeper.h"
#include "server/keeping/tasks.h"
#include "server/saver.h"

#define MANUAL_DESCRIPTION "Manual save"

typedef struct Transfers Transfers;

struct Keeper {
    Saver *saver;
    Session session;         // what is left of it once the game has the world and the saver the target
    char *greeting;          // for the host; may be NULL
    char *worlds, *builds;   // the folders
    uint64_t zones_revision; // the last that was journalled
    bool has_told_of_fault;
    UuidList awaiting_start, awaiting_end; // those who have asked for a save, and wait for its outcome
    TaskQueue tasks;
    Transfers *transfers;
};

// As caller_answer(), but a player from afar is not shown the server's folders. Errors are logged too.
void keeper_answer(const Server *server, Uuid caller, LineKind kind, const char *format, ...)
    PRINTF_LIKE(4, 5);
// Tells everyone, and the log.
void keeper_announce(const Server *server, const char *format, ...) PRINTF_LIKE(2, 3);

// The caller is answered when the save has ended.
MUST_USE Err keeper_save_for(Server *server, Uuid caller, Error *error);

// These take the session. For the first, the old world must need no saving. The second keeps the world, and
// gives it the session's file.
void keeper_switch_world(Server *server, Session *session);
void keeper_switch_file(Server *server, Session *session);
