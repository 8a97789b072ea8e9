// Commands for the game mode, its teams and its rounds.
#include "base/text.h"
#include "formats/mode_file.h"
#include "game/life.h"
#include "game/match.h"
#include "platform/file.h"
#include "script/games.h"
#include "server/commands/command.h"
#include "server/keeping/places.h"
#include "server/recording/hooks.h"
#include "server/scripting.h"

static void offer_modes(const Server *server, Suggestions *suggestions)
{
    char *folder = modes_folder(&server->options);
    for (size_t i = 0; stock_game_at(i); i++)
        suggest(suggestions, stock_game_at(i)->key);
    suggest_files(suggestions, folder);
    free(folder);
}

static void offer_teams(const Server *server, Suggestions *suggestions)
{
    for (int team = 0; team < TEAM_SLOTS; team++)
        if (mode_has_team(&server->game->mode, team))
            suggest(suggestions, server->game->mode.teams[team].name);
}

static void offer_fields(const ModeField *fields, Suggestions *suggestions)
{
    for (; fields->key; fields++)
        suggest(suggestions, fields->key);
}

static void offer_mode_fields(const Server *server, Suggestions *suggestions)
{
    (void)server;
    offer_fields(mode_fields(), suggestions);
}

static void offer_team_fields(const Server *server, Suggestions *suggestions)
{
    (void)server;
    offer_fields(team_fields(), suggestions);
}

static Err report(Call *call, Error *error)
{
    (void)error;
    const Game *game = call->server->game;
    if (game->mode_problem.code)
        call_answer(call, "This world's mode does not read: %s", game->mode_problem.message);
    else if (!game->mode.is_on)
        call_answer(call, "No game is being played.");
    else
        call_answer(call, "Playing %s. %s", game->mode.name, game->mode.about);
    for (int team = 1; game->mode.is_on && team <= game->mode.team_count; team++)
        call_answer(call, "%s: %d", game->mode.teams[team].name,
                    game->round.team_scores[team].of[COLUMN_SCORE]);
    return ERR_NONE;
}

// Whoever may not run scripts cannot start any by choosing a mode.
static void adopt_scripts(const Call *call, const About *bundle, const char *folder)
{
    for (const CarriedFile *file = bundle->files.items; file < array_end(&bundle->files); file++) {
        char *path = text_format(MODE_FOLDER "%s", file->path),
             *on_disk = text_format("%s/%s", folder, file->path);
        if (*script_name_of(path).text && member_may(call->server->game, call->actor, PERMISSION_SCRIPTS)) {
            scripting_approve(call->server, blob_bytes(file->content));
            scripting_watch(call->server, on_disk, path, call->caller);
        }
        free(path);
        free(on_disk);
    }
}

static char *folder_of_mode(const Call *call)
{
    char *all = modes_folder(&call->server->options),
         *folder = text_format("%s/%s", all, call->arguments[0].text);
    free(all);
    return folder;
}

static Err use(Call *call, Error *error)
{
    TRY(save_name_check(call->arguments[0].text, error));
    char *folder = folder_of_mode(call);
    About bundle;
    Err result = bundle_read_folder(folder, &bundle, error);
    result = recording_pass_files(call->server, result, &bundle, error);
    const bool is_own = !result && bundle.files.count;
    const StockGame *stock = result || is_own ? NULL : stock_game_find(call->arguments[0].text, error);
    if (stock)
        bundle = stock_game_bundle(stock);
    else if (is_own && !about_find_file(&bundle, MODE_FILE))
        result = error_set(error, ERR_MISSING, "%s has no " MODE_FILE, folder);
    else if (!result && !is_own)
        result = ERR_MISSING;
    result = result ? result : game_put_bundle(call->server->game, call->actor, &bundle, error);
    if (!result && is_own)
        adopt_scripts(call, &bundle, folder);
    if (!result)
        scripting_follow(call->server, call->caller);
    about_free(&bundle);
    free(folder);
    return result ? result : report(call, error);
}

static Err save(Call *call, Error *error)
{
    TRY(save_name_check(call->arguments[0].text, error));
    char *folder = folder_of_mode(call), *settings = mode_print(&call->server->game->mode);
    About bundle = bundle_of_world(call->server->game->world);
    about_put_file(&bundle, MODE_FILE, (Bytes){(uint8_t *)settings, strlen(settings)});
    const Err result = file_exists(folder)
                           ? error_set(error, ERR_INVALID, "%s is there already: choose another name", folder)
                           : bundle_write_folder(&bundle, folder, error);
    if (!result)
        call_answer(call, "Saved the mode in %s", folder);
    about_free(&bundle);
    free(settings);
    free(folder);
    return result;
}

static Err clear(Call *call, Error *error)
{
    TRY(game_put_bundle(call->server->game, call->actor, &(About){0}, error));
    return report(call, error);
}

static Err undo(Call *call, Error *error)
{
    TRY(game_undo_mode(call->server->game, call->actor, error));
    return report(call, error);
}

// The screen sends these, and shows the result itself, so only the console is answered.
static Err put_mode(Call *call, const Mode *mode, Error *error)
{
    TRY(game_set_mode(call->server->game, call->actor, mode, error));
    if (!call->client)
        call_answer(call, "Changed the mode.");
    return ERR_NONE;
}

static Err set_field(Call *call, Mode *mode, void *holder, const ModeField *fields, const Argument *words,
                     Error *error)
{
    const ModeField *field = mode_field_find(fields, words[0].text, error);
    if (!field)
        return ERR_MISSING;
    if (!words[1].text) {
        call_answer(call, "%s is \"%s\". %s", field->key, mode_field_text(holder, field).text, field->help);
        return ERR_NONE;
    }
    TRY(mode_field_set(holder, field, strcmp(words[1].text, "-") == 0 ? "" : words[1].text, error));
    return put_mode(call, mode, error);
}

static Err set(Call *call, Error *error)
{
    Mode mode = call->server->game->mode;
    return set_field(call, &mode, &mode, mode_fields(), call->arguments, error);
}

// By its name, or as Brickadia's commands have it, by its number from 0.
static Err find_team(const Call *call, const char *text, TeamId *out, Error *error)
{
    const Mode *mode = &call->server->game->mode;
    const Err result = mode_find_team(mode, text, out, error);
    if (!result || text[0] < '0' || text[0] >= '0' + mode->team_count || text[1])
        return result;
    *out = (TeamId)(text[0] - '0' + 1);
    return ERR_NONE;
}

static Err find_own_team(const Call *call, TeamId *out, Error *error)
{
    TRY(find_team(call, call->arguments[0].text, out, error));
    return *out == TEAM_BUILDERS ? error_set(error, ERR_INVALID, "the builders' team cannot be changed")
                                 : ERR_NONE;
}

static Err set_of_team(Call *call, Error *error)
{
    Mode mode = call->server->game->mode;
    TeamId team;
    TRY(find_own_team(call, &team, error));
    return set_field(call, &mode, &mode.teams[team], team_fields(), call->arguments + 1, error);
}

static Err add_team(Call *call, Error *error)
{
    Mode mode = call->server->game->mode;
    TRY(mode_add_team(&mode, call->arguments[0].text, error));
    return put_mode(call, &mode, error);
}

static Err remove_team(Call *call, Error *error)
{
    Mode mode = call->server->game->mode;
    TeamId team;
    TRY(find_own_team(call, &team, error));
    if (team == TEAM_NONE)
        return error_set(error, ERR_INVALID, "that is for those who have no team, and stays");
    mode_remove_team(&mode, team);
    return put_mode(call, &mode, error);
}

static Err join(Call *call, Error *error)
{
    TeamId team;
    TRY(find_team(call, call->arguments[0].text, &team, error));
    TRY(match_ask_team(call->server->game, call->actor, team, error));
    call_answer(call, "You are in %s.", call->server->game->mode.teams[team].name);
    return ERR_NONE;
}

static Err check_on(const Call *call, Error *error)
{
    return call->server->game->mode.is_on ? ERR_NONE
                                          : error_set(error, ERR_INVALID, "no game is being played");
}

static Err put_in_team(Call *call, Error *error)
{
    TeamId team;
    TRY(check_on(call, error));
    TRY(find_team(call, call->arguments[1].text, &team, error));
    match_set_team(call->server->game, call->arguments[0].client->member, team);
    call_answer(call, "%s is in %s.", call->arguments[0].text, call->server->game->mode.teams[team].name);
    return ERR_NONE;
}

static Err next_round(Call *call, Error *error)
{
    TRY(check_on(call, error));
    match_start_round(call->server->game);
    call_answer(call, "Round %u begins.", call->server->game->round.round);
    return ERR_NONE;
}

static Err end_round(Call *call, Error *error)
{
    TeamId team = TEAM_NONE;
    if (call->server->game->round.phase != ROUND_PLAYING)
        return error_set(error, ERR_INVALID, "no round is being played");
    if (call->arguments[0].text)
        TRY(find_team(call, call->arguments[0].text, &team, error));
    match_end_round(call->server->game, (Winner){.team = team}, NULL);
    call_answer(call, "%s.", call->server->game->round.verdict);
    return ERR_NONE;
}

static Err reset(Call *call, Error *error)
{
    (void)error;
    match_reset_world(call->server->game);
    if (call->server->game->mode.is_on)
        match_restart_mode(call->server->game);
    call_answer(call, "Entities go home, and the game starts over.");
    return ERR_NONE;
}

static Err set_score(Call *call, Error *error)
{
    Game *game = call->server->game;
    char *end;
    const long long value = strtoll(call->arguments[2].text, &end, 10);
    if (*end || end == call->arguments[2].text)
        return error_set(error, ERR_INVALID, "the value is a whole number");
    const int column = match_column(game, call->arguments[1].text, true);
    if (column < 0)
        return error_set(error, ERR_LIMIT, "the leaderboard has at most %d columns, and each needs a name",
                         MOST_COLUMNS);
    Scores *scores = &call->arguments[0].client->member->standing.scores;
    match_set_score(game, scores, column, value);
    call_answer(call, "%s of %s: %d.", game->round.columns[column], call->arguments[0].text,
                scores->of[column]);
    return ERR_NONE;
}

static Err hurt(Call *call, Error *error)
{
    Member *member = call->arguments[0].client->member;
    TRY(call_check_self_or_outranks(call, &call->arguments[0], error));
    if (call->arguments[1].text)
        game_hurt(call->server->game, member, (float)call->arguments[1].number, HARM_WIRES);
    else
        game_defeat(call->server->game, member);
    call_answer(call, "%s has %.0f health.", member->name, (double)(FULL_HEALTH - member->life.damage));
    return ERR_NONE;
}

// clang-format off
#define TEAM {"TEAM", ARGUMENT_WORD, .offer = offer_teams}
#define PLAYER TAKES("PLAYER", ARGUMENT_PRESENT)
static const Command rows[] = {
    {"mode", FOR_ANYONE, 0, report, "Tells which game is being played.", {{0}}},
    {"mode use", PERMISSION_MODE, COMMAND_LOGGED, use, "Puts a built-in game, or one from the folder `modes`, on this world.", {{"NAME", ARGUMENT_WORD, .offer = offer_modes}}},
    {"mode save", PERMISSION_MODE, COMMAND_LOGGED | COMMAND_COSTLY, save, "Writes this world's mode to that folder.", {TAKES("NAME", ARGUMENT_WORD)}},
    {"mode clear", PERMISSION_MODE, COMMAND_LOGGED, clear, "Takes the mode off this world.", {{0}}},
    {"mode set", PERMISSION_MODE, COMMAND_LOGGED, set, "Shows or changes one of its settings. A dash is an empty text.",
     {{"KEY", ARGUMENT_WORD, .offer = offer_mode_fields}, MAY_TAKE("VALUE", ARGUMENT_TEXT)}},
    {"mode undo", PERMISSION_MODE, COMMAND_LOGGED, undo, "Takes back the last change of the mode.", {{0}}},
    {"team join", FOR_ANYONE, COMMAND_IN_GAME, join, "Changes your team. Builders stand outside the game.", {TEAM}},
    {"team add", PERMISSION_MODE, COMMAND_LOGGED, add_team, "Adds a team.", {TAKES("NAME", ARGUMENT_TEXT)}},
    {"team remove", PERMISSION_MODE, COMMAND_LOGGED, remove_team, "Removes one.", {TEAM}},
    {"team set", PERMISSION_MODE, COMMAND_LOGGED, set_of_team, "Shows or changes one of its settings.",
     {TEAM, {"KEY", ARGUMENT_WORD, .offer = offer_team_fields}, MAY_TAKE("VALUE", ARGUMENT_TEXT)}},
    {"team put|Server.Players.SetTeam", PERMISSION_MODE, COMMAND_LOGGED, put_in_team, "Moves a player to a team.", {PLAYER, TEAM}},
    {"round next|Server.GameMode.NextRound", PERMISSION_MODE, COMMAND_LOGGED, next_round, "Starts the next round now.", {{0}}},
    {"round end|Server.GameMode.EndRound", PERMISSION_MODE, COMMAND_LOGGED, end_round, "Ends this one, for that team or for nobody.",
     {{"TEAM", ARGUMENT_WORD, true, .offer = offer_teams}}},
    {"round reset|Server.GameMode.Reset", PERMISSION_MODE, COMMAND_LOGGED, reset, "Sends entities home, and starts from the first round.", {{0}}},
    {"score|Server.Players.SetLeaderboardValue", PERMISSION_MODE, COMMAND_LOGGED, set_score, "Sets a player's figure on the leaderboard.",
     {PLAYER, TAKES("COLUMN", ARGUMENT_WORD), TAKES("VALUE", ARGUMENT_WORD)}},
    {"hurt|Server.Players.Damage|Server.Players.Kill", PERMISSION_MODE, COMMAND_LOGGED, hurt, "Hurts a player, or without an amount defeats them.",
     {PLAYER, MAY_TAKE("AMOUNT", ARGUMENT_NUMBER)}},
};
// clang-format on

const CommandGroup playing_commands = {"Game modes", rows, COUNT_OF(rows)};
