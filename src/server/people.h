// server/people.h: everyone whom the server knows by name, here or not.
#pragma once

#include "server/player_name.h"
#include "server/state.h"

// From the closest to the most distant. Of two with one name, the closer is meant.
typedef enum {
    KNOWN_AS_PRESENT,
    KNOWN_AS_VISITOR, // has been here, or was turned away lately
    KNOWN_BY_IMPORT,
    KNOWN_BY_WORK, // owns something in the world, or is in its ledger
} Acquaintance;

// Closest first, as far as `farthest`. One person may come more than once.
void people_visit(const Server *server, Acquaintance farthest,
                  void (*visit)(void *context, Uuid id, const char *name, Acquaintance acquaintance),
                  void *context);

// By id, by whole name, or by the start of one name. If several fit, the error lists them. `prefers_accounts`
// reverses which of two with one name is meant.
MUST_USE Err people_find(const Server *server, const char *text, bool prefers_accounts, Named *out,
                         Error *error);

Named people_name(const Server *server, Uuid id); // for one who is unknown, their id as text

// The name that they get for the one that they want: clean, and like nobody else's.
Named people_choose_name(const Server *server, Uuid id, const char *wanted);
void people_remember(Server *server, const Named *player);
void people_trim_names(Server *server);
