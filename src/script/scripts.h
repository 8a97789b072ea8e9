// script/scripts.h: the Lua scripts that run in a game, each in a sandbox of its own. docs/scripting.md
// describes them. Call them between the game's ticks, never from its listeners.
#pragma once

#include "game/game.h"

enum { MOST_SCRIPTS = 16, SCRIPT_MOST_SOURCE_BYTES = 256 << 10, SCRIPT_NAME_BYTES = 64 };
#define MODE_SCRIPT_PREFIX "mode/"

typedef struct Scripts Scripts;

// All zero is fine. None of these may change the game. Texts are printable.
typedef struct {
    // `author` is whoever started the script; zero: the console, or the world.
    void (*print)(void *context, const char *script, Uuid author, const char *text);
    void (*fail)(void *context, const char *script, Uuid author,
                 const char *text);                                   // with the file and the line
    void (*chat)(void *context, PlayerId listener, const char *text); // zero: everybody
    bool (*approves)(void *context, Bytes source); // of a script of the world's; NULL: of all
    void *context;
    uint64_t seed;     // of math.random()
    bool is_unhurried; // nobody waits for a tick: budgets are larger, and building never pauses
    // All that a clock decides goes through this, for recordings. It is nearly always zero.
    uint64_t (*pass_reading)(void *context, uint64_t reading);
} ScriptOptions;

Scripts *scripts_create(Game *game, ScriptOptions options); // destroy it before the game's world is replaced
void scripts_destroy(Scripts *scripts);

// Starts those of the world's that are new or changed, and ends those that have gone. A mode's start anew
// with the mode. Returns how many are not approved.
int scripts_follow_world(Scripts *scripts, Uuid author);
// One that is not the world's. It replaces any of that name, and runs until it first waits.
MUST_USE Err scripts_start(Scripts *scripts, const char *name, Bytes source, Uuid author, Error *error);
bool scripts_end(Scripts *scripts,
                 const char *name); // one of the world's starts again when that is next followed
// A line for a REPL, whose variables last. Its values are printed. The actor can undo what it builds.
void scripts_evaluate(Scripts *scripts, const Member *actor, const char *line);

void scripts_tick(Scripts *scripts);                                 // after each of the game's
bool scripts_have_command(const Scripts *scripts, const char *line); // without its slash

typedef struct {
    const char *name, *fault; // borrowed. The fault is empty while it runs
    size_t bytes;
    int64_t work; // lately, in a tick
} ScriptStatus;
size_t scripts_count(const Scripts *scripts);
ScriptStatus scripts_status(const Scripts *scripts, size_t index);

MUST_USE Err script_check(const char *name, Bytes source, Error *error); // that it compiles
typedef struct {
    char text[SCRIPT_NAME_BYTES];
} ScriptName;
ScriptName
script_name_of(const char *path); // in a world's tree: "door", or "mode/rules". Empty if it is no script

// Generated from the rows of the API. free() them.
char *script_reference(void);   // Markdown
char *script_definitions(void); // for the Lua language server
