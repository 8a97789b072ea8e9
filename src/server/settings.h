// server/settings.h: what a host may choose.
#pragma once

#include "game/rules.h"
#include "net/message.h"

typedef struct {
    char name[NAME_MAX_BYTES + 1];
    char description[CHAT_MAX_BYTES + 1], welcome_message[CHAT_MAX_BYTES + 1];
    char password[PASSWORD_MAX_BYTES + 1]; // empty: none
    int32_t max_players;
    bool needs_allow_list;
    bool is_on_lan_list;

    int32_t autosave_seconds; // from a change to its save. Zero: never
    // A world keeps every autosave for this many hours, and then one a day for this many days. Zero hours:
    // all of them, for ever.
    int32_t keep_all_hours, keep_daily_days;

    int32_t brick_limit;              // in the world
    int32_t quotas[QUOTA_KIND_COUNT]; // of each player whose roles set none
    int32_t world_bytes_per_second;   // of changes, to each client
    int32_t join_bytes_per_second;    // of the world's first arrival, to each client
    int32_t steps_per_second;         // of edits, from each player who has quotas
} Settings;

Settings settings_default(void);
