// world/mode.h: the settings of a game mode and its teams, as plain data. One row of mode.c defines each, for
// files, commands, messages, scripts and the screen. docs/modes.md describes them.
#pragma once

#include "base/color.h"
#include "base/error.h"
#include "world/weapons.h"

#include <stddef.h>

// A team's number is its place in Mode.teams. Those of the mode's own count from 1.
typedef uint8_t TeamId;
enum { TEAM_NONE = 0, MOST_TEAMS = 8, TEAM_BUILDERS, TEAM_SLOTS };
enum { MODE_NAME_BYTES = 48, MODE_TEXT_BYTES = 200, MOST_SCORE = 1000 * 1000 * 1000 };

typedef enum { BOTS_FIGHT, BOTS_RACE, BOTS_STAY } BotPlan;

typedef struct {
    char name[MODE_NAME_BYTES];
    char loadout[MODE_TEXT_BYTES]; // weapons' keys, with commas between them
    Rgb color;
    int32_t size, lives, respawn, health, channel, bots, skill, plan;
    int32_t loudness, friend_loudness; // percent
    bool is_open, has_friendly_fire, heals, builds, wins_on_time;
} Team;

typedef struct {
    char name[MODE_NAME_BYTES], about[MODE_TEXT_BYTES];
    int32_t seconds, pause, least_players, score_to_win, defeat_score;
    bool is_on, last_wins, goal_wins, resets, rotates, has_stand_ins, shows_foes;
    int team_count;
    Team teams[TEAM_SLOTS];
} Mode;

typedef enum { MODE_FLAG, MODE_NUMBER, MODE_CHOICE, MODE_TEXT, MODE_COLOR, MODE_WEAPONS } ModeFieldKind;

typedef struct {
    const char *key;   // in files and commands: never renamed. NULL ends a list
    const char *title; // not yet translated
    const char *help;
    ModeFieldKind kind;
    size_t offset;
    int32_t least, most, usual; // of a text, `most` is its bytes
    int32_t slider;             // the most that the screen offers
    const char *const *choices;
} ModeField;

// Each list is for a Mode or for a Team, which is the `holder` below.
const ModeField *mode_fields(void);
const ModeField *team_fields(void);
const ModeField *mode_field_find(const ModeField *fields, const char *key,
                                 Error *error); // in any letter case

typedef struct {
    char text[MODE_TEXT_BYTES];
} ModeText;
ModeText mode_field_text(const void *holder, const ModeField *field);
int32_t mode_field_number(const void *holder, const ModeField *field); // of a flag, a number or a choice
MUST_USE Err mode_field_set(void *holder, const ModeField *field, const char *text, Error *error);

Mode mode_default(void);                        // switched off: free building
bool modes_equal(const Mode *a, const Mode *b); // but for the builders' team, which never changes
MUST_USE Err mode_add_team(Mode *mode, const char *name, Error *error); // in a colour of its own
void mode_remove_team(Mode *mode, TeamId team);
MUST_USE Err mode_check(const Mode *mode, Error *error); // that each team has a name of its own
MUST_USE Err mode_find_team(const Mode *mode, const char *name, TeamId *out,
                            Error *error); // in any letter case

static inline bool mode_has_team(const Mode *mode, int64_t team)
{
    return (team >= 0 && team <= mode->team_count) || team == TEAM_BUILDERS;
}

int team_weapons(const Team *team, WeaponId *out, int most); // returns how many
