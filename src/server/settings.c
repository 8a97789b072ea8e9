#include "server/settings.h"

#include "base/integer.h"
#include "base/text.h"
#include "net/gallery_link.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#define TEXT(field, shortest, usual) \
    .type = SETTING_TEXT, .offset = offsetof(Settings, field), .least = (shortest), \
    .most = sizeof(((Settings *)0)->field) - 1, .text = (usual)
#define NUMBER(field, lowest, highest, usual) \
    .type = SETTING_NUMBER, .offset = offsetof(Settings, field), .least = (lowest), .most = (highest), \
    .number = (usual)
#define SWITCH(field, usual) .type = SETTING_SWITCH, .offset = offsetof(Settings, field), .number = (usual)

static const Setting table[] = {
    {"name", "server", "What the LAN list and the status call this server.", "ServerName",
     TEXT(name, 1, "Brickyard")},
    {"description", "server", "A line about this server, for its status.", "ServerDescription",
     TEXT(description, 0, NULL)},
    {"welcome_message", "server", "Shown to each player who joins.", "WelcomeMessage",
     TEXT(welcome_message, 0, NULL)},
    {"lan_list", "server", "Answers players on the local network who look for servers.", "bPubliclyListed",
     SWITCH(is_on_lan_list, true), .needs_new_port = true},

    {"gallery", "server", "The address of a gallery whose list of servers should have this one. Empty: none.",
     NULL, TEXT(gallery, 0, NULL)},

    {"password", "access", "Players must type it to join. Empty: none.", "ServerPassword",
     TEXT(password, 0, NULL), .is_secret = true},
    {"allow_list", "access", "Admits only the players who are on the allow-list.", NULL,
     SWITCH(needs_allow_list, false)},
    {"max_players", "access", "How many may play at once.", "MaxPlayers",
     NUMBER(max_players, 1, ROSTER_MAX_PLAYERS, 100)},
    {"connections_per_address", "access",
     "Open at once from one IP address. Raise it for a class or a club behind one router.", NULL,
     NUMBER(peers_per_address, 1, ROSTER_MAX_PLAYERS, 10), .needs_new_port = true},
    {"connections_per_minute", "access", "New ones from one IP address.", NULL,
     NUMBER(connections_per_minute, 1, 10000, 30), .needs_new_port = true},

    {"impact_damage", "play", "Falls and blows from machines hurt.", NULL, SWITCH(has_impact_damage, false)},
    {"player_damage", "play", "Players' weapons hurt other players.", NULL, SWITCH(has_player_damage, true)},
    {"keep_weapons", "play", "Whoever dies keeps their weapons.", NULL, SWITCH(keeps_weapons, true)},

    {"voice", "voice", "Players who are near each other can talk.", NULL, SWITCH(has_voice, true)},
    {"voice_by_team", "voice", "While a game mode is on, only a speaker's team hears them.", NULL,
     SWITCH(has_voice_by_team, false)},
    {"voice_range", "voice", "How far a voice carries, in units, of which a stud has ten.", NULL,
     NUMBER(voice_range, VOICE_LEAST_RANGE, VOICE_MOST_RANGE, 1000)},

    {"autosave_seconds", "saving", "From a change to its save. 0: no autosave.", "AutoSaveInterval",
     NUMBER(autosave_seconds, 0, 24 * 3600, 60), .dedicated = 300},
    {"keep_all_hours", "saving", "Every autosave is kept for this long. 0: for ever.", NULL,
     NUMBER(keep_all_hours, 0, 365 * 24, 0), .dedicated = 24},
    {"keep_daily_days", "saving", "After that, one autosave a day is kept for this long.", NULL,
     NUMBER(keep_daily_days, 0, 3650, 0), .dedicated = 30},

    {"max_bricks", "limits", "In the whole world.", NULL, NUMBER(brick_limit, 1, LIMIT_BRICKS, LIMIT_BRICKS)},
    {"bricks_per_player", "limits", "The quota of bricks, for a player whose roles set none.", NULL,
     NUMBER(quotas[QUOTA_BRICKS], 0, LIMIT_BRICKS, QUOTA_DEFAULT_BRICKS)},
    {"entities_per_player", "limits", "The quota of entities, for a player whose roles set none.",
     "MaxPhysicsObjectsPerUser", NUMBER(quotas[QUOTA_ENTITIES], 0, 1000000, QUOTA_DEFAULT_ENTITIES)},
    {"components_per_player", "limits", "The quota of active components, for a player whose roles set none.",
     NULL, NUMBER(quotas[QUOTA_COMPONENTS], 0, LIMIT_BRICKS, QUOTA_DEFAULT_COMPONENTS)},
    {"edits_per_second", "limits", "Bricks that a player with quotas may place, change or remove.", NULL,
     NUMBER(steps_per_second, 1, 10000000, 5000)},

    {"world_bytes_per_second", "network", "Of changes to the world, sent to each player.", NULL,
     NUMBER(world_bytes_per_second, 4 << 10, 1 << 30, 256 << 10)},
    {"join_bytes_per_second", "network", "Of the world, shared by all who are joining.", NULL,
     NUMBER(join_bytes_per_second, 16 << 10, 1 << 30, 16 << 20)},
};

static const char *const switch_words[][2] = {
    {"off", "on"}, {"false", "true"}, {"no", "yes"}, {"0", "1"}, {"disabled", "enabled"}};
static const char blanks[] = " \t";

size_t setting_count(void)
{
    return COUNT_OF(table);
}

const Setting *setting_at(size_t index)
{
    return &table[index];
}

static bool is_same_key(const char *a, const char *b)
{
    for (;; a++, b++) {
        a += strspn(a, "_- ");
        b += strspn(b, "_- ");
        if (tolower((uint8_t)*a) != tolower((uint8_t)*b))
            return false;
        if (!*a)
            return true;
    }
}

// A slip of the fingers, or else a part of the name. NULL if nothing is near.
static const Setting *nearest_setting(const char *key)
{
    const Setting *nearest = NULL;
    int least = strlen(key) > 4 ? 3 : 2;
    for (const Setting *setting = table; setting < table + COUNT_OF(table); setting++) {
        const int distance = int_min(text_distance(key, setting->key),
                                     setting->brickadia ? text_distance(key, setting->brickadia) : least);
        if (distance < least) {
            least = distance;
            nearest = setting;
        }
    }
    for (size_t i = 0; i < COUNT_OF(table) && !nearest && strlen(key) > 2; i++)
        if (strcasestr(table[i].key, key) || strcasestr(key, table[i].key))
            nearest = &table[i];
    return nearest;
}

const Setting *setting_find(const char *key, Error *error)
{
    for (const Setting *setting = table; setting < table + COUNT_OF(table); setting++)
        if (is_same_key(key, setting->key) || (setting->brickadia && is_same_key(key, setting->brickadia)))
            return setting;
    const Setting *nearest = nearest_setting(key);
    if (nearest)
        error_record(error, ERR_MISSING, "there is no setting '%.64s': did you mean '%s'?", key,
                     nearest->key);
    else
        error_record(error, ERR_MISSING, "there is no setting '%.64s'", key);
    return NULL;
}

static void put(const Setting *setting, Settings *settings, const char *text, int32_t number)
{
    void *field = (char *)settings + setting->offset;
    if (setting->type == SETTING_TEXT)
        strncpy(field, text ? text : "", (size_t)setting->most + 1);
    else if (setting->type == SETTING_NUMBER)
        *(int32_t *)field = number;
    else
        *(bool *)field = number;
}

static Settings defaults(bool is_dedicated)
{
    Settings settings = {0};
    for (const Setting *row = table; row < table + COUNT_OF(table); row++)
        put(row, &settings, row->text, is_dedicated && row->dedicated ? row->dedicated : row->number);
    return settings;
}

Settings settings_default(void)
{
    return defaults(false);
}

Settings settings_dedicated(void)
{
    return defaults(true);
}

SettingText setting_range(const Setting *setting)
{
    SettingText range = {"on or off"};
    if (setting->type == SETTING_NUMBER)
        snprintf(range.text, sizeof range.text, "%d to %d", setting->least, setting->most);
    if (setting->type == SETTING_TEXT)
        snprintf(range.text, sizeof range.text, "text of up to %d bytes", setting->most);
    return range;
}

SettingText setting_value(const Setting *setting, const Settings *settings)
{
    const void *field = (const char *)settings + setting->offset;
    SettingText value;
    if (setting->type == SETTING_TEXT)
        snprintf(value.text, sizeof value.text, "%.*s", setting->most, (const char *)field);
    else if (setting->type == SETTING_NUMBER)
        snprintf(value.text, sizeof value.text, "%d", *(const int32_t *)field);
    else
        snprintf(value.text, sizeof value.text, "%s", switch_words[0][*(const bool *)field]);
    return value;
}

bool setting_differs(const Setting *setting, const Settings *a, const Settings *b)
{
    const char *first = (const char *)a + setting->offset, *second = (const char *)b + setting->offset;
    if (setting->type == SETTING_TEXT)
        return strcmp(first, second) != 0;
    return memcmp(first, second, setting->type == SETTING_NUMBER ? sizeof(int32_t) : sizeof(bool)) != 0;
}

static bool is_blank(const char *text)
{
    return !text[strspn(text, blanks)];
}

// Thousands may be grouped, and Brickadia writes 300.000000. But 1.000 is one to some and a thousand to
// others, so it is refused.
static bool parse_number(const char *text, int64_t *out)
{
    static const char digits[] = "0123456789";
    text += strspn(text, blanks);
    text += *text == '+';
    if (!isdigit((uint8_t)*text))
        return false;
    for (*out = 0; *out <= INT32_MAX; text++) {
        if (isdigit((uint8_t)*text))
            *out = *out * 10 + (*text - '0');
        else if (!*text || !strchr(",_' ", *text) || strspn(text + 1, digits) != 3)
            break;
    }
    const size_t zeros = *text == '.' ? strspn(text + 1, "0") : 0;
    return is_blank(zeros && zeros != 3 ? text + 1 + zeros : text);
}

static bool parse_switch(const char *text, int64_t *out)
{
    text += strspn(text, blanks);
    for (size_t i = 0; i < 2 * COUNT_OF(switch_words); i++) {
        const char *word = switch_words[i / 2][i % 2];
        *out = (int64_t)(i % 2);
        if (strncasecmp(text, word, strlen(word)) == 0 && is_blank(text + strlen(word)))
            return true;
    }
    return false;
}

// It quotes nothing, as the text may be a secret.
static Err check_text(const Setting *setting, const char *text, Error *error)
{
    if (strlen(text) > (size_t)setting->most)
        return error_set(error, ERR_LIMIT, "%s takes up to %d bytes, and this has %zu", setting->key,
                         setting->most, strlen(text));
    if (setting->least && is_blank(text))
        return error_set(error, ERR_INVALID, "%s cannot be empty", setting->key);
    char *printable = text_copy(text);
    text_make_printable(printable);
    const bool is_printable = strcmp(printable, text) == 0;
    free(printable);
    if (!is_printable)
        return error_set(error, ERR_INVALID, "%s cannot hold tabs, other control characters or broken UTF-8",
                         setting->key);
    return ERR_NONE;
}

Err settings_set(Settings *settings, const char *key, const char *text, Error *error)
{
    const Setting *setting = setting_find(key, error);
    if (!setting)
        return ERR_MISSING;
    int64_t number = 0;
    if (setting->type == SETTING_TEXT)
        TRY(check_text(setting, text, error));
    if (setting->offset == offsetof(Settings, gallery) && !is_blank(text))
        TRY(gallery_url_parse(text, &(GalleryUrl){""}, error));
    if (setting->type == SETTING_SWITCH && !parse_switch(text, &number))
        return error_set(error, ERR_INVALID, "%s takes on or off, not '%.64s'", setting->key, text);
    if (setting->type == SETTING_NUMBER &&
        !(parse_number(text, &number) && number >= setting->least && number <= setting->most))
        return error_set(error, ERR_INVALID, "%s takes a whole number from %s, not '%.64s'", setting->key,
                         setting_range(setting).text, text);
    put(setting, settings, text, (int32_t)number);
    return ERR_NONE;
}

Err settings_get(const Settings *settings, const char *key, SettingText *out, Error *error)
{
    const Setting *setting = setting_find(key, error);
    if (!setting)
        return ERR_MISSING;
    *out = setting_value(setting, settings);
    return ERR_NONE;
}

Err settings_check(const Settings *settings, Error *error)
{
    Settings scratch = {0};
    for (const Setting *setting = table; setting < table + COUNT_OF(table); setting++)
        TRY(settings_set(&scratch, setting->key, setting_value(setting, settings).text, error));
    return ERR_NONE;
}
