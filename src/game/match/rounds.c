// Rounds begin, are won, and end.
#include "base/text.h"
#include "game/life.h"
#include "game/records.h"
#include "wires/gates/device.h"

#include <stdio.h>

static void enter_phase(Game *game, RoundPhase phase, int32_t seconds)
{
    game->round.phase = phase;
    game->records->match.ends_at = seconds ? game->tick + (uint64_t)seconds * TICKS_PER_SECOND : 0;
    game->standings_revision++;
    game->looks_revision++;
}

void match_restart_mode(Game *game)
{
    const bool was_on = game->round.phase != ROUND_FREE;
    fillers_dismiss(game, false);
    game->round = (Round){.column_count = COLUMNS_BUILT_IN, .columns = {"Score", "Defeats", "Deaths"}};
    game->records->match.needs_chips = true;
    game->restarts++;
    enter_phase(game, game->mode.is_on ? ROUND_WAITING : ROUND_FREE, 0);
    for (size_t i = 0; i < game->characters.count; i++) {
        Member *member = game->characters.items[i];
        member->standing = (Standing){
            .team = game->mode.is_on && member->standing.team == TEAM_BUILDERS ? TEAM_BUILDERS : TEAM_NONE};
        member->is_pinned = false;
        member->life.toughness = member->bot ? member->life.toughness : 0;
        if (was_on && !member->bot && member_is_dead(member))
            game_respawn(game, member);
    }
}

void match_start(Game *game)
{
    match_load(game);
    game->round.phase = ROUND_FREE;
    match_restart_mode(game);
}

void match_stop(Game *game)
{
    Match *match = &game->records->match;
    for (size_t i = 0; i < match->earlier.count; i++)
        about_free(&match->earlier.items[i]);
    array_free(&match->earlier);
    array_free(&match->spawns);
    array_free(&match->goals);
    array_free(&match->chips);
    map_free(&match->entity_teams);
    news_free(&match->fresh);
    news_free(&game->news);
    *match = (Match){0};
}

void match_reset_world(Game *game)
{
    game->records->match.needs_reset = true;
}

// It waits while a large edit does.
static void reset_world(Game *game)
{
    if (!game->records->match.needs_reset || game->is_staging || game->holds_wires)
        return;
    game->records->match.needs_reset = false;
    spawning_clear(game);
    entities_go_home(game);
    fray_reset(game);
}

// Teams that are still in the round, or without teams, characters. `last` has the best score among them.
static int count_sides(const Game *game, Winner *last, bool *has_people)
{
    bool is_in[TEAM_SLOTS] = {0};
    int32_t best = INT32_MIN;
    int count = 0;
    for (size_t i = 0; i < game->characters.count; i++) {
        const Member *member = game->characters.items[i];
        const TeamId team = member->standing.team;
        if (!member_is_playing(member) || member->standing.is_out)
            continue;
        *has_people |= !member->bot;
        count += !is_in[team];
        is_in[team] = team != TEAM_NONE || !teams_are_foes(&game->mode, team, team);
        if (member->standing.scores.of[COLUMN_SCORE] > best) {
            best = member->standing.scores.of[COLUMN_SCORE];
            *last = (Winner){team, member->id};
        }
    }
    return count;
}

void match_start_round(Game *game)
{
    Round *round = &game->round;
    if (!game->mode.is_on)
        return;
    round->round++;
    round->winner = (Winner){0};
    *round->verdict = 0;
    memset(round->team_scores, 0, sizeof round->team_scores);
    game->records->match.needs_reset |= game->mode.resets;
    reset_world(game);
    fillers_dismiss(game, true);
    match_deal_teams(game);
    enter_phase(game, ROUND_PLAYING, game->mode.seconds);
    fillers_balance(game);
    for (size_t i = 0; i < game->characters.count; i++)
        if (member_is_playing(game->characters.items[i]))
            match_renew_standing(game, game->characters.items[i]);
    for (size_t i = 0; i < game->characters.count; i++)
        if (member_is_playing(game->characters.items[i]))
            game_respawn(game, game->characters.items[i]);
    game->records->match.sides_at_start = count_sides(game, &(Winner){0}, &(bool){false});
    game_report(game, (News){NEWS_ROUND, .number = round->round}, NULL);
    events_tell_of_round(game, EVENT_ROUND_START);
}

void match_end_round(Game *game, Winner winner, const char *verdict)
{
    Round *round = &game->round;
    const Member *player = game_find_character(game, winner.player);
    if (round->phase != ROUND_PLAYING)
        return;
    round->winner = winner;
    if (verdict && *verdict)
        snprintf(round->verdict, sizeof round->verdict, "%s", verdict);
    else if (winner.team || player)
        snprintf(round->verdict, sizeof round->verdict, "%s won",
                 winner.team ? game->mode.teams[winner.team].name : player->name);
    else
        snprintf(round->verdict, sizeof round->verdict, "Nobody won");
    text_make_printable(round->verdict);
    enter_phase(game, ROUND_OVER, game->mode.pause);
    game_report(game, (News){NEWS_ROUND_END, .number = round->round}, round->verdict);
    events_tell_of_round(game, EVENT_ROUND_END);
}

uint32_t match_ticks_left(const Game *game)
{
    const uint64_t ends_at = game->records->match.ends_at;
    return ends_at > game->tick ? (uint32_t)(ends_at - game->tick) : ends_at != 0;
}

static void count_defeat(Game *game, const Happening *defeat)
{
    Member *victim = game_find_character(game, defeat->number),
           *victor = game_find_character(game, defeat->by);
    if (victor && victor != victim && victim && members_are_foes(game, victor, victim)) {
        match_add_score(game, victor, COLUMN_DEFEATS, 1);
        match_add_score(game, victor, COLUMN_SCORE, game->mode.defeat_score);
    }
    if (!victim)
        return;
    match_add_score(game, victim, COLUMN_DEATHS, 1);
    if (victim->standing.lives)
        match_set_lives(game, victim, victim->standing.lives - 1);
}

// Nobody, if the best score is shared.
static Winner find_leader(const Game *game, int32_t *best)
{
    Winner leader = {0};
    *best = INT32_MIN;
    const size_t teams = (size_t)game->mode.team_count;
    for (size_t i = 0; i < (teams ? teams : game->characters.count); i++) {
        const Member *member = teams ? NULL : game->characters.items[i];
        const int32_t score =
            (member ? member->standing.scores : game->round.team_scores[i + 1]).of[COLUMN_SCORE];
        if ((member && !member_is_playing(member)) || score < *best)
            continue;
        leader = score == *best ? (Winner){0}
                 : member       ? (Winner){.player = member->id}
                                : (Winner){.team = (TeamId)(i + 1)};
        *best = score;
    }
    return leader;
}

static int count_people(const Game *game)
{
    int count = 0;
    for (size_t i = 0; i < game->members.count; i++)
        count += member_is_playing(game->members.items[i]);
    return count;
}

static Winner side_of(Winner winner)
{
    return winner.team ? (Winner){.team = winner.team} : winner;
}

static void look_for_winner(Game *game)
{
    const Mode *mode = &game->mode;
    Match *match = &game->records->match;
    Winner last = {0};
    bool has_people = false;
    int32_t best;
    Winner leader = find_leader(game, &best);
    const int sides = count_sides(game, &last, &has_people);
    match->sides_at_start = int_max(match->sides_at_start, sides);
    // Nobody has to watch bots fight it out among themselves.
    const bool is_left_to_bots = !mode->team_count && !has_people && count_people(game);
    if (mode->score_to_win && best >= mode->score_to_win) {
        match_end_round(game, leader, NULL);
    } else if ((!sides && match->sides_at_start) ||
               (mode->last_wins && match->sides_at_start > 1 && (sides == 1 || is_left_to_bots))) {
        match_end_round(game, side_of(last), sides ? NULL : "Everybody is out");
    } else if (match->ends_at && game->tick >= match->ends_at) {
        for (int i = mode->team_count; i > 0; i--)
            leader = mode->teams[i].wins_on_time ? (Winner){.team = (TeamId)i} : leader;
        match_end_round(game, leader, NULL);
    }
}

void match_reach_goal(Game *game, Member *member, BrickId goal)
{
    game_report(game, (News){NEWS_GOAL, member->id, goal, .text = NULL}, NULL);
    if (game->mode.goal_wins && member_is_playing(member))
        match_end_round(game, side_of((Winner){member->standing.team, member->id}), NULL);
}

void match_tick(Game *game)
{
    Match *match = &game->records->match;
    const RoundPhase phase = game->round.phase;
    const bool is_quorate = count_people(game) >= game->mode.least_players;
    reset_world(game);
    chips_tick(game);
    for (size_t i = 0; phase == ROUND_PLAYING && i < game->happenings.count; i++)
        if (game->happenings.items[i].kind == HAPPENED_DEFEAT)
            count_defeat(game, &game->happenings.items[i]);
    // A builder who steps out to mend something does not stop the round.
    if (phase > ROUND_WAITING && !game->members.count && !is_quorate) {
        fillers_dismiss(game, false);
        enter_phase(game, ROUND_WAITING, 0);
    } else if (phase == ROUND_PLAYING) {
        if (match->is_unbalanced)
            fillers_balance(game);
        look_for_winner(game);
    } else if (phase == ROUND_OVER && game->tick >= match->ends_at) {
        enter_phase(game, ROUND_WAITING, 0);
    }
    if (game->round.phase == ROUND_WAITING && is_quorate)
        match_start_round(game);
}
