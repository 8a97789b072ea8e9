// game/ledger.h: the recent deeds of everyone, for rollback.
//
// Each author has a share of the memory. A flood pushes out nothing that rolling its author back needs:
// their deeds are first folded into their net effect, then their older work on their own bricks is
// forgotten, and if that is not enough, they must wait.
#pragma once

#include "game/moderation.h"
#include "world/revert.h"

enum {
    LEDGER_AGE = 24 * 60 * 60, // seconds for which a deed is kept at most
    LEDGER_SURE_AGE = 60 * 60, // and at least
    LEDGER_SHARE = 64 << 20,   // bytes for one author
    LEDGER_SHARES = 4,         // in all. Past that authors get 1/64 share, and past twice that the oldest go
};

typedef struct {
    Uuid author;
    int64_t time;      // of a folded one, its latest
    Delta *delta;      // one reference
    bool is_work;      // not moderation, nor rolled back since
    bool is_sheddable; // of someone who is never made to wait, so it is the first to go
    bool touches_others;
} LedgerEntry;

typedef struct {
    char name[MEMBER_NAME_BYTES];
    int64_t latest, tidied_at;
    size_t bytes, unfolded_bytes;
} LedgerAccount;

// All zero is empty.
typedef struct {
    size_t share;               // zero: LEDGER_SHARE
    ARRAY(LedgerEntry) entries; // oldest first
    ARRAY(Delta *) refuse;      // large ones that were dropped. Freeing many at once would stall a tick
    UuidIndex authors;
    ARRAY(LedgerAccount) accounts; // in the index's order
    size_t bytes, bytes_when_tidied;
    int64_t tidied_at;
} Ledger;

void ledger_free(Ledger *ledger);

// Makes room for another deed of this author, or refuses.
MUST_USE Err ledger_admit(Ledger *ledger, Uuid author, int64_t now, Error *error);
void ledger_add(Ledger *ledger, LedgerEntry entry, const char *name); // retains the delta
void ledger_expire(Ledger *ledger, int64_t now);                      // cheap enough for every tick

// Takes the player's deeds since then, and spares everyone else's.
void ledger_revert(const Ledger *ledger, Uuid player, int64_t since, Revert *revert);
void ledger_note_rollback(Ledger *ledger, Uuid player, int64_t since);
