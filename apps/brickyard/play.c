// `brickyard [FILE]`: the game.
#include "apps/brickyard/commands.h"
#include "client/client.h"

#include <stdlib.h>

enum { LEAST_SIDE = 160, LARGEST_SIDE = 16384 };

static int play(const Call *call)
{
    ClientOptions options = {.path = call->operands[0],
                             .is_fresh = call_option(call, "new") != NULL,
                             .is_fullscreen = call_option(call, "fullscreen") != NULL,
                             .log = call_option(call, "verbose") ? stderr : NULL};
    if (!call_size(call, "size", LEAST_SIDE, LARGEST_SIDE, &options.width, &options.height))
        return STATUS_WRONG_CALL;
    if (options.path && options.is_fresh)
        return call_refuse(call, "--new starts the starter world anew, so it takes no FILE");

    char *saved_to;
    Error error;
    const Err result = client_play(&options, &saved_to, &error);
    if (result == ERR_NONE && saved_to)
        console_say("your world is in %s", saved_to);
    free(saved_to);
    return result == ERR_NONE ? STATUS_OK : console_fail(&error);
}

const Command play_command = {
    .operands = {"[FILE]"},
    .summary = "Plays, in a save or in your own starter world.",
    .details = "A file that another program wrote is never changed: saves go to a copy in your data folder.\n"
               "In the game, F1 shows the keys.",
    .options = {{"size", "WxH", "The window's size, such as 1280x720.", 0},
                {"fullscreen", NULL, "Fills the screen.", 0},
                {"new", NULL, "Starts a new starter world. The old one is kept under another name.", 0},
                {"verbose", NULL, "Logs what happens to standard error.", 'v'}},
    .run = play,
};
