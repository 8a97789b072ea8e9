// Carries out what gates ask about teams, scores and rounds.
#include "game/records.h"

enum { MOVE_COST = 4000 };

// A team is an object. Negative: the port has none.
static int team_at(const Game *game, const Errand *errand)
{
    const Signal *signal = errand_input(errand, "Team");
    return signal && mode_has_team(&game->mode, signal_team(signal)) ? (int)signal_team(signal) : -1;
}

static Scores *scores_at(Game *game, const Errand *errand, Member *member)
{
    const int team = team_at(game, errand);
    return team >= 0 ? &game->round.team_scores[team] : member ? &member->standing.scores : NULL;
}

static const Entity *entity_at(const Game *game, const Errand *errand)
{
    const Signal *signal = errand_input(errand, "Entity");
    return signal ? world_entity(game->world, signal_entity(signal)) : NULL;
}

static TeamId entity_team(const Game *game, uint32_t entity_index)
{
    const uint32_t team = map_get(&game->records->match.entity_teams, entity_index);
    return mode_has_team(&game->mode, team) ? (TeamId)team : TEAM_NONE;
}

static void read_match(Game *game, Errand *errand, Member *member)
{
    const Signal *name = errand_input(errand, "TeamName"), *key = errand_input(errand, "Key");
    const Entity *entity = entity_at(game, errand);
    const int team = team_at(game, errand), column = key ? match_column(game, signal_text(key), false) : -1;
    const Scores *scores = scores_at(game, errand, member);
    TeamId found = member ? member->standing.team : entity ? entity_team(game, entity->index) : TEAM_NONE;
    const bool has_team =
        name ? !mode_find_team(&game->mode, signal_text(name), &found, NULL) : member || entity;
    errand_give(errand, "Team", has_team ? signal_of_team(found) : signal_of_player(0));
    errand_give(errand, "Name", signal_string(team >= 0 ? game->mode.teams[team].name : ""));
    errand_give(errand, "RoundNumber", signal_int(game->round.round));
    errand_give(errand, "Value", signal_int(scores && column >= 0 ? scores->of[column] : 0));
}

static void change_score(Game *game, const Errand *errand, Member *member)
{
    Scores *scores = scores_at(game, errand, member);
    const int column = scores ? match_column(game, signal_text(errand_input(errand, "Key")), true) : -1;
    const int64_t value = (int64_t)fmin(
        fmax((double)errand_input(errand, "Value")->integer, -2.0 * MOST_SCORE), 2.0 * MOST_SCORE);
    if (column >= 0)
        match_set_score(game, scores, column,
                        value + (errand->kind == ERRAND_ADD_SCORE ? scores->of[column] : 0));
}

static void change_team(Game *game, Errand *errand, Member *member)
{
    const Signal *pin = errand_input(errand, "bPinPlayerToTeam"), *pinned = errand_input(errand, "bPinned");
    const int team = team_at(game, errand);
    if (entity_at(game, errand) && team >= 0)
        map_put(&game->records->match.entity_teams, entity_at(game, errand)->index, (uint32_t)team);
    if (member && team >= 0 && game->mode.is_on) {
        match_set_team(game, member, (TeamId)team);
        errand->operations += MOVE_COST;
    }
    if (member && (pin || pinned))
        member->is_pinned = (pin ? pin : pinned)->integer;
}

static void declare_winner(Game *game, const Errand *errand, const Member *member)
{
    const Signal *instead = errand_input(errand, "bTeamWinsInstead");
    const int team = member && instead && instead->integer ? member->standing.team : team_at(game, errand);
    match_end_round(
        game, team > 0 ? (Winner){.team = (TeamId)team} : (Winner){.player = member ? member->id : 0}, NULL);
}

static void call_script(Game *game, Errand *errand)
{
    enum { CALL_COST = 200, MOST_VALUE_BYTES = 4096 };
    News news = {NEWS_GATE, .gate = {errand->brick, errand->component, errand->gate}};
    for (int i = 0; i < SCRIPT_GATE_VALUES; i++)
        news.values[i] = signal_cut(errand_input(errand, (char[]){(char)('A' + i), 0}), MOST_VALUE_BYTES);
    Signal name = signal_cut(errand_input(errand, "Function"), MOST_VALUE_BYTES);
    game_report(game, news, signal_text(&name));
    signal_release(&name);
    errand->operations += CALL_COST;
}

// Or any builder's gate could decide the round.
static bool may_rule(const Game *game, const Errand *errand)
{
    const Uuid owner = owner_resolve(world_catalog(game->world), game->rules, errand->owner);
    return uuid_is_nobody(owner) || permissions_have(rules_permissions(game->rules, owner), PERMISSION_MODE);
}

void errand_for_match(Game *game, Errand *errand)
{
    Member *member = errand_character(game, errand);
    if (errand->kind == ERRAND_READ_MATCH) {
        read_match(game, errand, member);
    } else if (errand->kind == ERRAND_LIST_TEAM) {
        for (size_t i = 0; i < game->characters.count; i++)
            if (game->characters.items[i]->standing.team == team_at(game, errand))
                array_push(&errand->found, signal_of_player(game->characters.items[i]->id));
        errand->operations += game->characters.count;
    } else if (errand->kind == ERRAND_CALL_SCRIPT) {
        call_script(game, errand);
    } else if (!may_rule(game, errand)) {
        spawning_warn_of(game, errand->owner,
                         "a gate changed nothing: its owner may not change the game mode");
    } else if (errand->kind == ERRAND_SET_TEAM) {
        change_team(game, errand, member);
    } else if (errand->kind == ERRAND_WIN) {
        declare_winner(game, errand, member);
    } else {
        change_score(game, errand, member);
    }
}
