// server/commands/command.h: the one table of commands, for chat and console. A row gives a command's
// parsing, permission, help, completion and line in docs/server-commands.md.
//
//     static Err greet(Call *call, Error *error)
//     {
//         call_answer(call, "hello, %s", call->arguments[0].text);
//         return ERR_NONE; // a failure is shown to the caller
//     }
//     static const Command rows[] = {
//         {"greet|hi", PERMISSION_CHAT, 0, greet, "Says hello.", {TAKES("PLAYER", ARGUMENT_PLAYER)}},
//     };
//     const CommandGroup greeting_commands = {"Greeting", rows, COUNT_OF(rows)}; // list it in table.c
//
// Rows may share a name: the first whose parameters fit the line is run.
#pragma once

#include "server/state.h"

enum { COMMAND_MAX_BYTES = 511, COMMAND_MAX_PARAMETERS = 6 };

// Each names the fields of an Argument that it fills in, besides `text`.
typedef enum {
    ARGUMENT_WORD,       // one word, or "several in quotes"
    ARGUMENT_TEXT,       // the rest of the line
    ARGUMENT_CHOICE,     // number: its place among the parameter's `choices`
    ARGUMENT_NUMBER,     // number: whole, and not negative
    ARGUMENT_FLAG,       // number: 0 or 1
    ARGUMENT_DURATION,   // number: seconds, or DURATION_FOR_EVER
    ARGUMENT_POSITION,   // position: three numbers, in units
    ARGUMENT_PLAYER,     // id, and client if they are here. The text is their name
    ARGUMENT_PRESENT,    // the same, for one who must be here
    ARGUMENT_OWNER,      // the same, or "public"
    ARGUMENT_ACCOUNT,    // the same, but an imported account goes before a player of its name
    ARGUMENT_ROLE,       // the text is its name
    ARGUMENT_PERMISSION, // number
    ARGUMENT_ZONE,       // the text is its name
} ArgumentKind;

enum { DURATION_FOR_EVER = -1, UNITS_PER_STUD = 10 };

typedef struct Suggestions Suggestions;
// Offers a value for completion. Those that do not start with what was typed are passed over.
void suggest(Suggestions *suggestions, const char *value);
void suggest_files(Suggestions *suggestions, const char *folder); // the names in it
const Client *suggestions_caller(const Suggestions *suggestions); // NULL: the console

typedef struct {
    const char *name; // as usage shows it; NULL ends the list
    ArgumentKind kind;
    bool is_optional;                                              // so are all after it
    const char *choices;                                           // "on|off"
    void (*offer)(const Server *server, Suggestions *suggestions); // for a word or a text; may be NULL
} Parameter;

#define TAKES(name, kind) \
    { \
        name, kind, .is_optional = false \
    }
#define MAY_TAKE(name, kind) \
    { \
        name, kind, .is_optional = true \
    }

// All zero if it was left out. It lasts for the call.
typedef struct {
    const char *text;
    int64_t number;
    Int3 position;
    Uuid id;
    Client *client;
} Argument;

typedef struct {
    Server *server;
    Client *client; // NULL: the console
    Member *actor;  // the same
    Uuid caller;    // CONSOLE, or the player's. Keep this, and no pointer, to answer later
    Argument arguments[COMMAND_MAX_PARAMETERS];
} Call;

// In place of a permission.
#define FOR_ANYONE ((Permission)PERMISSION_COUNT)
#define FOR_THE_HOST ((Permission)(PERMISSION_COUNT + 1)) // and the console

enum {
    COMMAND_LOGGED = 1 << 0,  // it changes something, so the line is logged with who ran it
    COMMAND_EDITS = 1 << 1,   // keeper_check_edit() comes first
    COMMAND_COSTLY = 1 << 2,  // its cost follows the world's size, so players must leave time between two
    COMMAND_IN_GAME = 1 << 3, // it needs a body, which the console lacks
};

typedef struct {
    // With '|' between them, the usual one first. A name may be two words. They match in any letter case, and
    // "br." before one makes no difference.
    const char *names;
    Permission permission; // checked before `run`
    unsigned flags;
    Err (*run)(Call *call, Error *error);
    const char *help; // one sentence
    Parameter parameters[COMMAND_MAX_PARAMETERS];
} Command;

typedef struct {
    const char *title;
    const Command *rows;
    size_t count;
} CommandGroup;

// One line to the caller: in their chat, or for the console in the log.
void call_answer(const Call *call, const char *format, ...) PRINTF_LIKE(2, 3);

// The same, once the roles and bans are on disk. It fails if they could not be written.
MUST_USE Err call_confirm(const Call *call, Error *error, const char *format, ...) PRINTF_LIKE(3, 4);
// As COMMAND_LOGGED does, for a command that must word the line itself.
void call_log(const Call *call, const char *format, ...) PRINTF_LIKE(2, 3);
// Refuses unless the caller ranks above the player, and above whoever that account is linked to.
MUST_USE Err call_check_outranks(const Call *call, const Argument *player, Error *error);
MUST_USE Err call_check_self_or_outranks(const Call *call, const Argument *player, Error *error);

// Answers at any later time, on the server's thread. `kind` is LINE_ANSWER or LINE_ERROR. If the player has
// left, it goes to the log.
void caller_answer(const Server *server, Uuid caller, LineKind kind, const char *format, ...)
    PRINTF_LIKE(4, 5);
Client *caller_client(const Server *server, Uuid caller); // NULL for the console, and for one who has left

// `client` is NULL for the console. The slash is optional. A failure has been shown to the caller.
Err command_execute(Server *server, Client *client, const char *line);
// Appends what the line could become, among the commands that the caller may use.
void command_complete(const Server *server, const Client *client, const char *line, CompletionList *out);
