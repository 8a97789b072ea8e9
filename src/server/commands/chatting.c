// Commands that put words before players.
#include "server/chat.h"
#include "server/commands/command.h"
#include "server/commands/table.h"

static Err whisper(Call *call, Error *error)
{
    TRY(chat_whisper(call->server, call->client, call->arguments[0].client, call->arguments[1].text, error));
    call_answer(call, "To %s: %s", call->arguments[0].text, call->arguments[1].text);
    return ERR_NONE;
}

static Err broadcast(Call *call, Error *error)
{
    return chat_say(call->server, NULL, call->arguments[0].text, error);
}

static Err whisper_as_server(Call *call, Error *error)
{
    return chat_whisper(call->server, NULL, call->arguments[0].client, call->arguments[1].text, error);
}

static Err show_status(Call *call, Error *error)
{
    (void)error;
    server_send(call->server, call->arguments[0].client,
                &(Message){.kind = MESSAGE_NOTICE, .text = (char *)call->arguments[1].text});
    return ERR_NONE;
}

static Err run_inner(Call *call, Error *error)
{
    const char *line = call->arguments[0].text;
    if (command_match(&(Command){.names = "Chat.Command"}, line))
        return error_set(error, ERR_INVALID, "Chat.Command cannot run itself");
    command_execute(call->server, call->client, line);
    return ERR_NONE;
}

// clang-format off
static const Command rows[] = {
    {"whisper|w|msg|tell", PERMISSION_CHAT, 0, whisper, "Says something to one player.",
     {TAKES("PLAYER", ARGUMENT_PRESENT), TAKES("TEXT", ARGUMENT_TEXT)}},
    {"Chat.Broadcast|broadcast|say", PERMISSION_BROADCAST, COMMAND_LOGGED, broadcast,
     "Says something to everyone, as the server.", {TAKES("TEXT", ARGUMENT_TEXT)}},
    {"Chat.Whisper", PERMISSION_BROADCAST, COMMAND_LOGGED, whisper_as_server,
     "Says something to one player, as the server.", {TAKES("PLAYER", ARGUMENT_PRESENT), TAKES("TEXT", ARGUMENT_TEXT)}},
    {"Chat.StatusMessage", PERMISSION_BROADCAST, COMMAND_LOGGED, show_status,
     "Shows a notice on one player's screen.", {TAKES("PLAYER", ARGUMENT_PRESENT), TAKES("TEXT", ARGUMENT_TEXT)}},
    {"Chat.Command", FOR_ANYONE, 0, run_inner, "Runs a command, with your own permissions.",
     {TAKES("COMMAND", ARGUMENT_TEXT)}},
};
// clang-format on

const CommandGroup chat_commands = {"Chat", rows, COUNT_OF(rows)};
