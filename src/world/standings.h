// world/standings.h: how a round stands, as plain data.
#pragma once

#include "base/memory.h"
#include "world/avatar.h"
#include "world/mode.h"

typedef enum { ROUND_FREE, ROUND_WAITING, ROUND_PLAYING, ROUND_OVER, ROUND_PHASE_COUNT } RoundPhase;

// Of the leaderboard. Scripts and wires add more by name.
enum {
    COLUMN_SCORE,
    COLUMN_DEFEATS,
    COLUMN_DEATHS,
    COLUMNS_BUILT_IN,
    MOST_COLUMNS = 8,
    COLUMN_NAME_BYTES = 32
};

typedef struct {
    int32_t of[MOST_COLUMNS];
} Scores;

typedef struct {
    PlayerId id;
    TeamId team;
    bool is_out;      // of this round
    uint8_t disguise; // one more than the stock prop that they look like; zero: none
    uint16_t lives;   // that are left, this one too; zero: endless
    Scores scores;
} Standing;

// All zero is a draw.
typedef struct {
    TeamId team;
    PlayerId player;
} Winner;

typedef struct {
    RoundPhase phase;
    uint32_t round;
    uint32_t ticks_left; // of the phase; zero: it has no end
    Winner winner;
    char verdict[MODE_TEXT_BYTES]; // once the round is over
    int column_count;
    char columns[MOST_COLUMNS][COLUMN_NAME_BYTES];
    Scores team_scores[TEAM_SLOTS];
} Round;

typedef struct {
    Round round;
    ARRAY(Standing) rows; // by ascending id
} Standings;

// With no friendly fire, a team's members are friends. Builders are everybody's.
static inline bool teams_are_foes(const Mode *mode, TeamId a, TeamId b)
{
    return a != TEAM_BUILDERS && b != TEAM_BUILDERS &&
           (a != b || (a == TEAM_NONE && mode->teams[a].has_friendly_fire));
}
