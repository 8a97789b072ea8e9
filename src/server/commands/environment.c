// Commands for the sky, the weather and the water.
#include "game/climate.h"
#include "server/commands/command.h"

#include <stdio.h>

static Err set_water(Call *call, Error *error)
{
    Game *game = call->server->game;
    const int64_t level = call->arguments[0].number;
    TRY(game_set_water(game, call->actor, level > INT32_MAX ? INT32_MAX : (int32_t)level, error));
    if (level)
        call_answer(call, "The water stands %d units above the ground.", (int)level);
    else
        call_answer(call, "There is no water.");
    return ERR_NONE;
}

static Err show_environment(Call *call, Error *error)
{
    (void)error;
    const Climate *climate = &call->server->game->climate;
    if (climate->problem.code)
        call_answer(call, "The world's own could not be read: %s", climate->problem.message);
    for (EnvironmentPage page = 0; page < PAGE_COUNT; page++) {
        char line[256] = "";
        for (size_t i = 0, length = 0; i < environment_field_count() && length < sizeof line; i++) {
            const EnvironmentField *field = environment_field_at(i);
            if (field->page == page)
                length += (size_t)snprintf(line + length, sizeof line - length, "%s%s=%s", length ? " " : "",
                                           field->key, environment_text(&climate->environment, field).text);
        }
        call_answer(call, "%s", line);
    }
    return ERR_NONE;
}

static Err set_environment(Call *call, Error *error)
{
    Game *game = call->server->game;
    Environment environment = game->climate.environment;
    TRY(environment_apply(&environment, call->arguments[0].text, error));
    TRY(game_set_environment(game, call->actor, &environment, error));
    call_answer(call, "The environment is changed.");
    return ERR_NONE;
}

static Err reset_environment(Call *call, Error *error)
{
    const Environment usual = environment_default();
    TRY(game_set_environment(call->server->game, call->actor, &usual, error));
    call_answer(call, "The environment is the usual one.");
    return ERR_NONE;
}

static Err undo_environment(Call *call, Error *error)
{
    TRY(game_undo_climate(call->server->game, call->actor, error));
    call_answer(call, "The environment is as it was.");
    return ERR_NONE;
}

static void offer_settings(const Server *server, Suggestions *suggestions)
{
    (void)server;
    for (size_t i = 0; environment_preset_at(i); i++)
        suggest(suggestions, environment_preset_at(i)->key);
    for (size_t i = 0; i < environment_field_count(); i++)
        suggest(suggestions, environment_field_at(i)->key);
}

// clang-format off
static const Command rows[] = {
    {"environment", FOR_ANYONE, 0, show_environment, "Shows the sky's and the weather's settings.", {{0}}},
    {"environment reset|Server.Environment.Reset", PERMISSION_ENVIRONMENT, COMMAND_LOGGED, reset_environment,
     "Brings back the usual sky, weather and ground.", {{0}}},
    {"environment undo", PERMISSION_ENVIRONMENT, COMMAND_LOGGED, undo_environment,
     "Takes back the last change of the environment or the water.", {{0}}},
    {"environment|Server.Environment.LoadPreset", PERMISSION_ENVIRONMENT, COMMAND_LOGGED, set_environment,
     "Applies presets and values, such as dusk rain=0.5.", {{"SETTINGS", ARGUMENT_TEXT, .offer = offer_settings}}},
    {"water", PERMISSION_ENVIRONMENT, COMMAND_LOGGED, set_water, "Floods the world to that height in units; 0 drains it.",
     {TAKES("LEVEL", ARGUMENT_NUMBER)}},
};
// clang-format on
const CommandGroup environment_commands = {"Environment", rows, COUNT_OF(rows)};
