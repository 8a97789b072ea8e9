#include "world/mode.h"

#include "base/memory.h"
#include "base/text.h"
#include "base/words.h"
#include "world/arms.h"

#include <stdio.h>
#include <strings.h>

// clang-format off
#define FLAG(type, field, usual) MODE_FLAG, offsetof(type, field), 0, 1, usual, 1, NULL
#define NUMBER(type, field, least, most, usual, slider) MODE_NUMBER, offsetof(type, field), least, most, usual, slider, NULL
#define WORDS(kind, type, field) kind, offsetof(type, field), 0, sizeof(((type *)0)->field) - 1, 0, 0, NULL

static const ModeField fields_of_mode[] = {
    {"name", N_("Name"), "What the mode is called.", WORDS(MODE_TEXT, Mode, name)},
    {"about", N_("Aim"), "Shown as each round begins.", WORDS(MODE_TEXT, Mode, about)},
    {"on", N_("Play rounds"), "Off: everybody builds freely.", FLAG(Mode, is_on, 0)},
    {"seconds", N_("Seconds in a round"), "0: no limit. The best score wins when they are up.", NUMBER(Mode, seconds, 0, 86400, 0, 900)},
    {"pause", N_("Seconds between rounds"), "For reading the result.", NUMBER(Mode, pause, 1, 600, 8, 30)},
    {"least_players", N_("People needed"), "Rounds wait for so many. 0: bots play alone.", NUMBER(Mode, least_players, 0, 1000, 1, 16)},
    {"score_to_win", N_("Score that wins"), "Of a team, or without teams of a player. 0: none does.", NUMBER(Mode, score_to_win, 0, MOST_SCORE, 0, 100)},
    {"defeat_score", N_("Score for a defeat"), "For defeating a foe.", NUMBER(Mode, defeat_score, 0, 1000, 1, 10)},
    {"last_wins", N_("The last one in wins"), "The last team or player with lives left.", FLAG(Mode, last_wins, 0)},
    {"goal_wins", N_("Reaching a goal wins"), "By touching a goal pad.", FLAG(Mode, goal_wins, 0)},
    {"resets", N_("Reset machines each round"), "Entities go home, and spawned ones go.", FLAG(Mode, resets, 1)},
    {"rotates", N_("Change teams each round"), "People move on to the next team that has room.", FLAG(Mode, rotates, 0)},
    {"stand_ins", N_("Bots stand in for leavers"), "Until the round ends, or they return.", FLAG(Mode, has_stand_ins, 1)},
    {"foe_names", N_("Show foes' names"), "Above their heads.", FLAG(Mode, shows_foes, 0)},
    {0},
};

static const char *const plans[] = {N_("fight"), N_("race"), N_("stay")};

static const ModeField fields_of_team[] = {
    {"name", N_("Name"), "What the team is called.", WORDS(MODE_TEXT, Team, name)},
    {"color", N_("Colour"), "Of its shirts, and of the spawn points that are its own.", MODE_COLOR, offsetof(Team, color), 0, 0, 0, 0, NULL},
    {"loadout", N_("Weapons"), "What it spawns with, such as `pistol,sword`.", WORDS(MODE_WEAPONS, Team, loadout)},
    {"open", N_("Anybody may join"), "Off: only scripts, wires and admins put people in it.", FLAG(Team, is_open, 1)},
    {"size", N_("Most people"), "0: any number.", NUMBER(Team, size, 0, 1000, 0, 32)},
    {"lives", N_("Lives"), "Of each member in a round. 0: endless.", NUMBER(Team, lives, 0, 1000, 0, 10)},
    {"respawn", N_("Seconds to respawn"), "After a defeat.", NUMBER(Team, respawn, 1, 600, 3, 30)},
    {"health", N_("Health, in percent"), "200 takes twice the damage to defeat.", NUMBER(Team, health, 1, 10000, 100, 400)},
    {"heals", N_("Health comes back"), "After a while unhurt.", FLAG(Team, heals, 1)},
    {"friendly_fire", N_("Friendly fire"), "Its members can hurt each other.", FLAG(Team, has_friendly_fire, 0)},
    {"builds", N_("May build and fly"), "As far as their roles allow.", FLAG(Team, builds, 0)},
    {"wins_on_time", N_("Wins when time is up"), "Whatever the scores.", FLAG(Team, wins_on_time, 0)},
    {"channel", N_("Collision channel"), "Which of a brick's four switches for players stops it.", NUMBER(Team, channel, 0, 3, 0, 3)},
    {"loudness", N_("Heard by foes, in percent"), "How loud its steps and shots are to other teams, and how far they carry.", NUMBER(Team, loudness, 0, 400, 100, 300)},
    {"friend_loudness", N_("Heard by friends, in percent"), "The same, among its own members.", NUMBER(Team, friend_loudness, 0, 400, 100, 300)},
    {"bots", N_("Fill with bots up to"), "A bot makes way for each person.", NUMBER(Team, bots, 0, 64, 0, 16)},
    {"skill", N_("Bots' skill, in percent"), "How well they aim.", NUMBER(Team, skill, 0, 100, 35, 100)},
    {"bots_do", N_("Bots"), "`fight` seeks foes, `race` makes for a goal pad, and `stay` waits for a script.", MODE_CHOICE, offsetof(Team, plan), 0, 2, 0, 2, plans},
    {0},
};
// clang-format on

const ModeField *mode_fields(void)
{
    return fields_of_mode;
}

const ModeField *team_fields(void)
{
    return fields_of_team;
}

const ModeField *mode_field_find(const ModeField *fields, const char *key, Error *error)
{
    const ModeField *nearest = fields;
    for (const ModeField *field = fields; field->key; field++) {
        if (strcasecmp(field->key, key) == 0)
            return field;
        nearest = text_distance(key, field->key) < text_distance(key, nearest->key) ? field : nearest;
    }
    error_record(error, ERR_MISSING, "there is no setting \"%.40s\": the nearest is %s", key, nearest->key);
    return NULL;
}

int32_t mode_field_number(const void *holder, const ModeField *field)
{
    const void *place = (const char *)holder + field->offset;
    return field->kind == MODE_FLAG ? *(const bool *)place : *(const int32_t *)place;
}

static void put_number(void *holder, const ModeField *field, int32_t number)
{
    void *place = (char *)holder + field->offset;
    if (field->kind == MODE_FLAG)
        *(bool *)place = number;
    else if (field->kind <= MODE_CHOICE)
        *(int32_t *)place = number;
}

ModeText mode_field_text(const void *holder, const ModeField *field)
{
    ModeText out;
    const void *place = (const char *)holder + field->offset;
    const Rgb *color = place;
    if (field->kind == MODE_NUMBER)
        snprintf(out.text, sizeof out.text, "%d", mode_field_number(holder, field));
    else if (field->kind == MODE_COLOR)
        snprintf(out.text, sizeof out.text, "#%02x%02x%02x", color->r, color->g, color->b);
    else
        snprintf(out.text, sizeof out.text, "%s",
                 field->kind == MODE_FLAG     ? (mode_field_number(holder, field) ? "on" : "off")
                 : field->kind == MODE_CHOICE ? field->choices[mode_field_number(holder, field)]
                                              : (const char *)place);
    return out;
}

static Err parse_number(const ModeField *field, const char *text, int32_t *out, Error *error)
{
    static const char *const flags[] = {"off", "on", "false", "true", "no", "yes", "0", "1"};
    const bool is_flag = field->kind == MODE_FLAG;
    char *end;
    const long long number = strtoll(text, &end, 10);
    if (field->kind == MODE_NUMBER) {
        *out = (int32_t)number;
        return end != text && !*end && number >= field->least && number <= field->most
                   ? ERR_NONE
                   : error_set(error, ERR_INVALID, "%s is a whole number from %d to %d", field->key,
                               field->least, field->most);
    }
    for (int i = 0; i <= (is_flag ? (int)COUNT_OF(flags) - 1 : field->most); i++) {
        *out = is_flag ? i % 2 : i;
        if (strcasecmp(text, is_flag ? flags[i] : field->choices[i]) == 0)
            return ERR_NONE;
    }
    return is_flag ? error_set(error, ERR_INVALID, "%s is on or off", field->key)
                   : error_set(error, ERR_INVALID, "%s is %s, %s or %s", field->key, field->choices[0],
                               field->choices[1], field->choices[2]);
}

// False at the end of the list. `out` is zero for a word that is like no weapon.
static bool next_weapon(const char **cursor, WeaponId *out, ModeText *word)
{
    *cursor += strspn(*cursor, ", ");
    const size_t length = strcspn(*cursor, ", ");
    snprintf(word->text, sizeof word->text, "%.*s", (int)length, *cursor);
    *cursor += length;
    *out = length ? weapon_nearest(word->text) : 0;
    return length;
}

static Err check_weapons(const char *text, Error *error)
{
    WeaponId weapon;
    ModeText word;
    for (int count = 0; next_weapon(&text, &weapon, &word); count++) {
        if (!weapon)
            return error_set(error, ERR_MISSING, "there is no weapon like \"%.40s\"", word.text);
        if (count == BELT_SLOTS)
            return error_set(error, ERR_LIMIT, "a loadout has at most %d weapons", BELT_SLOTS);
    }
    return ERR_NONE;
}

int team_weapons(const Team *team, WeaponId *out, int most)
{
    int count = 0;
    ModeText word;
    for (const char *cursor = team->loadout; count < most && next_weapon(&cursor, &out[count], &word);)
        count++;
    return count;
}

Err mode_field_set(void *holder, const ModeField *field, const char *text, Error *error)
{
    void *place = (char *)holder + field->offset;
    if (field->kind <= MODE_CHOICE) {
        int32_t number = 0;
        TRY(parse_number(field, text, &number, error));
        put_number(holder, field, number);
        return ERR_NONE;
    }
    if (field->kind == MODE_COLOR)
        return rgb_parse(text, place) ? ERR_NONE
                                      : error_set(error, ERR_INVALID, "%s is written as #rrggbb", field->key);
    if (strlen(text) > (size_t)field->most)
        return error_set(error, ERR_LIMIT, "%s has at most %d bytes", field->key, field->most);
    if (field->kind == MODE_WEAPONS)
        TRY(check_weapons(text, error));
    snprintf(place, (size_t)field->most + 1, "%s", text);
    text_make_printable(place);
    return ERR_NONE;
}

static void put_defaults(void *holder, const ModeField *fields)
{
    for (const ModeField *field = fields; field->key; field++)
        put_number(holder, field, field->usual);
}

Mode mode_default(void)
{
    Mode mode = {.name = "Game",
                 .teams = {[TEAM_NONE] = {"Everybody", .color = rgb_hex(0xc8ccd4)},
                           [TEAM_BUILDERS] = {"Builders", .color = rgb_hex(0xffc82e)}}};
    put_defaults(&mode, fields_of_mode);
    put_defaults(&mode.teams[TEAM_NONE], fields_of_team);
    put_defaults(&mode.teams[TEAM_BUILDERS], fields_of_team);
    mode.teams[TEAM_NONE].has_friendly_fire = mode.teams[TEAM_BUILDERS].builds = true;
    return mode;
}

static bool fields_equal(const void *a, const void *b, const ModeField *fields)
{
    for (const ModeField *field = fields; field->key; field++)
        if (strcmp(mode_field_text(a, field).text, mode_field_text(b, field).text) != 0)
            return false;
    return true;
}

bool modes_equal(const Mode *a, const Mode *b)
{
    bool is_equal = a->team_count == b->team_count && fields_equal(a, b, fields_of_mode);
    for (int i = 0; is_equal && i <= a->team_count; i++)
        is_equal = fields_equal(&a->teams[i], &b->teams[i], fields_of_team);
    return is_equal;
}

static bool is_color_taken(const Mode *mode, Rgb color)
{
    for (int i = 1; i <= mode->team_count; i++)
        if (memcmp(&mode->teams[i].color, &color, sizeof color) == 0)
            return true;
    return false;
}

Err mode_add_team(Mode *mode, const char *name, Error *error)
{
    static const uint32_t colors[MOST_TEAMS] = {0xd83a30, 0x2c62d8, 0x38a848, 0xf0c020,
                                                0x9848c8, 0xf07820, 0x28c0c8, 0xf078b0};
    if (mode->team_count == MOST_TEAMS)
        return error_set(error, ERR_LIMIT, "a mode has at most %d teams", MOST_TEAMS);
    int choice = mode->team_count;
    while (is_color_taken(mode, rgb_hex(colors[choice]))) // there are more colours than teams so far
        choice = (choice + 1) % MOST_TEAMS;
    Team team = {.color = rgb_hex(colors[choice])};
    put_defaults(&team, fields_of_team);
    TRY(mode_field_set(&team, &fields_of_team[0], name, error));
    mode->teams[++mode->team_count] = team;
    return ERR_NONE;
}

void mode_remove_team(Mode *mode, TeamId team)
{
    memmove(&mode->teams[team], &mode->teams[team + 1], (size_t)(mode->team_count-- - team) * sizeof(Team));
}

Err mode_find_team(const Mode *mode, const char *name, TeamId *out, Error *error)
{
    for (*out = 0; *out < TEAM_SLOTS; ++*out)
        if (mode_has_team(mode, *out) && strcasecmp(mode->teams[*out].name, name) == 0)
            return ERR_NONE;
    *out = TEAM_NONE;
    return error_set(error, ERR_MISSING, "there is no team \"%.48s\"", name);
}

Err mode_check(const Mode *mode, Error *error)
{
    for (int i = 0; i < TEAM_SLOTS; i++) {
        TeamId first;
        if (!mode_has_team(mode, i))
            continue;
        if (!*mode->teams[i].name)
            return error_set(error, ERR_INVALID, "a team needs a name");
        if (mode_find_team(mode, mode->teams[i].name, &first, NULL) || first != i)
            return error_set(error, ERR_INVALID, "two teams are called \"%s\"", mode->teams[i].name);
    }
    return ERR_NONE;
}
