// server/settings.h: what a host may choose. One row in settings.c defines a setting; settings_file.h keeps
// them on disk.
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
    char gallery[128];
    bool has_impact_damage, has_player_damage, keeps_weapons;
    bool has_voice, has_voice_by_team;
    int32_t voice_range;

    int32_t autosave_seconds; // from a change to its save. Zero: never
    // A world keeps every autosave for this many hours, and then one a day for this many days. Zero hours:
    // all of them, for ever.
    int32_t keep_all_hours, keep_daily_days;

    int32_t brick_limit;              // in the world
    int32_t quotas[QUOTA_KIND_COUNT]; // of each player whose roles set none
    int32_t world_bytes_per_second;   // of changes, to each client
    int32_t join_bytes_per_second;    // of the world's first arrival, to all clients together
    int32_t steps_per_second;         // of edits, from each player who has quotas

    int32_t peers_per_address, connections_per_minute; // as in net/listener.h
} Settings;

Settings settings_default(void);   // for a game
Settings settings_dedicated(void); // for a server that runs for months

typedef enum { SETTING_TEXT, SETTING_NUMBER, SETTING_SWITCH } SettingType;

typedef struct {
    const char *key;       // stored in files: never renamed
    const char *section;   // only groups the file and the manual
    const char *help;      // whole sentences
    const char *brickadia; // its name in GameUserSettings.ini, which works as a key too; may be NULL
    SettingType type;
    size_t offset;       // in Settings
    int32_t least, most; // of a number, or of a text's length in bytes
    const char *text;    // a text's default; NULL is empty
    int32_t number;      // the default of the others
    int32_t dedicated;   // the same on a dedicated server; zero: no different
    bool is_secret;      // never show its value, or log it
    bool needs_new_port; // a change waits until the port is next opened
} Setting;

size_t setting_count(void);
const Setting *setting_at(size_t index); // those of a section are neighbours
// In any letter case, with - or nothing for _. NULL if there is none; `error` then suggests one.
const Setting *setting_find(const char *key, Error *error);

typedef struct {
    char text[CHAT_MAX_BYTES + 1];
} SettingText;

SettingText setting_range(const Setting *setting); // such as "1 to 1000"
SettingText setting_value(const Setting *setting, const Settings *settings);
bool setting_differs(const Setting *setting, const Settings *a, const Settings *b);

// On failure nothing changes, and the error names the setting and what it takes. A text is taken as it is.
// To change a running server, pass the result to server_set_settings(): its service writes it to the file.
MUST_USE Err settings_set(Settings *settings, const char *key, const char *text, Error *error);
// In the form that settings_set() reads. A secret is given away too.
MUST_USE Err settings_get(const Settings *settings, const char *key, SettingText *out, Error *error);
// For settings that were filled in directly: refuses what settings_set() would.
MUST_USE Err settings_check(const Settings *settings, Error *error);
