// The leaderboard.
#include "base/text.h"
#include "game/records.h"

#include <stdio.h>
#include <strings.h>

int match_column(Game *game, const char *name, bool adds)
{
    Round *round = &game->round;
    char wanted[COLUMN_NAME_BYTES];
    snprintf(wanted, sizeof wanted, "%s", strcasecmp(name, "Kills") == 0 ? "Defeats" : name);
    text_make_printable(wanted);
    for (int i = 0; i < round->column_count; i++)
        if (strcasecmp(round->columns[i], wanted) == 0)
            return i;
    if (!adds || !*wanted || round->column_count == MOST_COLUMNS)
        return -1;
    memcpy(round->columns[round->column_count], wanted, sizeof wanted);
    return round->column_count++;
}

static int32_t within_scores(int64_t value)
{
    return (int32_t)(value > MOST_SCORE ? MOST_SCORE : value < -MOST_SCORE ? -MOST_SCORE : value);
}

void match_set_score(Game *game, Scores *scores, int column, int64_t value)
{
    game->standings_revision += scores->of[column] != within_scores(value);
    scores->of[column] = within_scores(value);
}

void match_add_score(Game *game, Member *member, int column, int64_t amount)
{
    Scores *const both[] = {&member->standing.scores, &game->round.team_scores[member->standing.team]};
    for (size_t i = 0; i < COUNT_OF(both); i++)
        match_set_score(game, both[i], column, (int64_t)both[i]->of[column] + within_scores(amount));
}

Standings game_standings(const Game *game)
{
    Standings standings = {.round = game->round};
    standings.round.ticks_left = match_ticks_left(game);
    for (size_t i = 0; i < game->characters.count; i++) {
        const Member *member = game->characters.items[i];
        Standing row = member->standing;
        row.id = member->id;
        if (!member->bot || member_is_playing(member) || row.team || row.disguise)
            array_push(&standings.rows, row);
    }
    return standings;
}
