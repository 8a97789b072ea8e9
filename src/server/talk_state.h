// server/talk_state.h: the inside of a Talk, which admission, chat, the roster and the commands share.
#pragma once

#include "server/clerk.h"
#include "server/pace.h"
#include "server/talk.h"

typedef struct {
    Uuid id;
    int64_t until; // Unix seconds
} Mute;

struct Talk {
    Lists lists;
    ARRAY(Named) turned_away; // lately, for not being on the allow-list; oldest first
    ARRAY(Peer) departed;     // lately; oldest first. Addresses are kept nowhere else
    ARRAY(Mute) mutes;
    DuesByAddress wrong_passwords, costly_by_address;
    Due costly, news;
    Clerk *clerk;
};

struct Talker {
    Due lines, commands, completions, refusals;
    struct RosterView *view; // server/roster.h
};
