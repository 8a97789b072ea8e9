// `brickyard [FILE]` and `brickyard join`: the game.
#include "apps/brickyard/commands.h"
#include "client/client.h"
#include "server/identity.h"

#include <stdlib.h>
#include <string.h>

enum { LEAST_SIDE = 160, LARGEST_SIDE = 16384 };

static int run_game(const Call *call, ClientOptions options)
{
    options.is_fullscreen = call_option(call, "fullscreen") != NULL;
    options.log = call_option(call, "verbose") ? stderr : NULL;
    options.bind = call_option(call, "bind");
    if (!call_size(call, "size", LEAST_SIDE, LARGEST_SIDE, &options.width, &options.height))
        return STATUS_WRONG_CALL;
    Error error;
    const char *search = call_option(call, "search");
    if (search && address_parse(search, &options.search_target, &error) != ERR_NONE)
        return call_refuse(call, "--search: %s", error.message);

    char *saved_to;
    const Err result = client_play(&options, &saved_to, &error);
    if (result == ERR_NONE && saved_to)
        console_say("your world is in %s", saved_to);
    free(saved_to);
    return result == ERR_NONE ? STATUS_OK : console_fail(&error);
}

static int play(const Call *call)
{
    const ClientOptions options = {.path = call->operands[0], .is_fresh = call_option(call, "new") != NULL};
    if (options.path && options.is_fresh)
        return call_refuse(call, "--new starts the starter world anew, so it takes no FILE");
    return run_game(call, options);
}

static int join(const Call *call)
{
    Address server;
    Error error;
    if (address_parse(call->operands[0], &server, &error) != ERR_NONE)
        return call_refuse(call, "%s", error.message);
    const char *name = call_option(call, "name");
    if (name && local_set_name(name, &error) != ERR_NONE)
        return error.code == ERR_IO ? console_fail(&error) : call_refuse(call, "--name: %s", error.message);
    return run_game(call, (ClientOptions){.server = &server, .hello = local_hello()});
}

// clang-format off
#define GAME_OPTIONS \
    {"size", "WxH", "The window's size, such as 1280x720.", 0}, \
    {"fullscreen", NULL, "Fills the screen.", 0}, \
    {"bind", "ADDR", "If you host, listens on this IPv4 address alone.", 0}, \
    {"search", "ADDR[:PORT]", "The LAN list asks there, instead of the whole local network.", 0}, \
    {"verbose", NULL, "Logs what happens to standard error.", 'v'}
// clang-format on

const Command play_command = {
    .operands = {"[FILE]"},
    .summary = "Plays in a save, or with none, shows the main menu.",
    .details = "A file that another program wrote is never changed: saves go to a copy in your data folder.\n"
               "In the game, F1 shows the keys.",
    .options = {{"new", NULL, "Starts a new starter world. The old one is kept under another name.", 0},
                GAME_OPTIONS},
    .run = play,
};

const Command join_command = {
    .name = "join",
    .operands = {"HOST[:PORT]"},
    .summary = "Plays on a server.",
    .details = "The port is 7777 unless one is given. If the server has a password, the game asks for it.",
    .options = {{"name", "NAME", "What others call you, from now on.", 0}, GAME_OPTIONS},
    .run = join,
};
