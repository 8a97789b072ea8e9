// Commands that set the server up, and stop it.
#include "server/commands/command.h"

static SettingText shown_value(const Setting *setting, const Settings *settings)
{
    const SettingText value = setting_value(setting, settings);
    if (!value.text[0])
        return (SettingText){"(empty)"};
    return setting->is_secret ? (SettingText){"(hidden)"} : value;
}

static Err list_settings(Call *call, Error *error)
{
    (void)error;
    for (size_t i = 0; i < setting_count(); i++)
        call_answer(call, "* %s = %s", setting_at(i)->key,
                    shown_value(setting_at(i), &call->server->settings).text);
    return ERR_NONE;
}

// It logs for itself, since the line may hold a password.
static Err set(Call *call, Error *error)
{
    Server *server = call->server;
    const Setting *setting = setting_find(call->arguments[0].text, error);
    if (!setting)
        return ERR_MISSING;
    if (!call->arguments[1].text) {
        call_answer(call, "The setting %s is %s. %s", setting->key,
                    shown_value(setting, &server->settings).text, setting->help);
        return ERR_NONE;
    }
    Settings settings = server->settings;
    TRY(settings_set(&settings, setting->key, call->arguments[1].text, error));
    server_set_settings(server, &settings);
    const SettingText value = shown_value(setting, &settings);
    call_answer(call, "The setting %s is now %s.%s", setting->key, value.text,
                setting->needs_new_port ? " It takes effect when the port is next opened." : "");
    call_log(call, "set %s %s", setting->key, value.text);
    return ERR_NONE;
}

static void offer_settings(const Server *server, Suggestions *suggestions)
{
    (void)server;
    for (size_t i = 0; i < setting_count(); i++)
        suggest(suggestions, setting_at(i)->key);
}

static Err stop(Call *call, Error *error)
{
    if (!call->server->options.is_dedicated)
        return error_set(error, ERR_UNSUPPORTED, "this server is part of its host's game, and stops with it");
    call->server->was_told_to_stop = true;
    call_answer(call, "Saving and stopping.");
    return ERR_NONE;
}

// clang-format off
static const Command rows[] = {
    {"settings", PERMISSION_SETTINGS, 0, list_settings, "Lists the settings.", {{0}}},
    {"set", PERMISSION_SETTINGS, 0, set, "Explains a setting, or changes it. Two quotes make a text empty.",
     {{"SETTING", ARGUMENT_WORD, .offer = offer_settings}, MAY_TAKE("VALUE", ARGUMENT_TEXT)}},
    {"stop|quit|exit", PERMISSION_SETTINGS, COMMAND_LOGGED, stop, "Saves the world and stops a dedicated server.", {{0}}},
};
// clang-format on

const CommandGroup running_commands = {"The server", rows, COUNT_OF(rows)};
