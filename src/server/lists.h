// server/lists.h: who is banned, who is allowed, and what they are called. server/list_files.h keeps them.
#pragma once

#include "game/rules.h"
#include "server/name_cache.h"

enum { BAN_REASON_BYTES = 512, LIMIT_BANS = 20000 };

typedef struct {
    Uuid id, banner;
    int64_t created, expires; // Unix seconds
    char reason[BAN_REASON_BYTES];
    char address[48]; // that is kept out too; mostly empty
} Ban;

static inline bool ban_is_permanent(const Ban *ban)
{
    return ban->expires <= ban->created;
}

static inline bool ban_holds(const Ban *ban, int64_t now)
{
    return ban_is_permanent(ban) || now < ban->expires;
}

typedef enum { LIST_BANS, LIST_ALLOWED, LIST_NAMES, LIST_KIND_COUNT } ListKind;

// All zero is empty.
typedef struct {
    ARRAY(Ban) bans; // also those that have run out
    UuidIndex banned;
    UuidIndex allowed;
    NameCache names;
    bool is_unsaved[LIST_KIND_COUNT];
} Lists;

Lists lists_copy(const Lists *lists);
void lists_free(Lists *lists);
bool lists_are_unsaved(const Lists *lists);

const Ban *lists_find_ban(const Lists *lists, Uuid id); // NULL when absent; it lasts until the next change
void lists_put_ban(Lists *lists, const Ban *ban);       // in place of an earlier one for that id
void lists_remove_ban(Lists *lists, Uuid id);

bool lists_allow(const Lists *lists, Uuid id);
void lists_set_allowed(Lists *lists, Uuid id, bool is_allowed);
