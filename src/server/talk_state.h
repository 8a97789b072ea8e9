// server/talk_state.h: the inside of a Talk, which admission, chat, the roster and the commands share.
#pragma once

#include "server/lists.h"
#include "server/pace.h"
#include "server/talk.h"

typedef struct {
    Uuid id;
    int64_t until; // Unix seconds
} Mute;

struct Talk {
    Lists lists;
    ARRAY(Named) turned_away; // lately, for not being on the allow-list; oldest first
    ARRAY(Mute) mutes;
    DuesByAddress wrong_passwords, costly_by_address;
    Due costly, news;

    char *folder;            // of the files; NULL: they are not kept
    uint64_t saved_revision; // of the rules
    uint64_t next_save;      // a tick
    bool has_failed_to_save;
};

struct Talker {
    Due lines, commands, completions, refusals;
    struct RosterView *view; // server/roster.h
};

// Writes what has changed now. A failure leaves the changes in force, and they are tried again.
MUST_USE Err talk_save(Server *server, Error *error);
