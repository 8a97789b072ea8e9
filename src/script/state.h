// script/state.h: what the files of this layer share.
//
// Any call of Lua's may fail and jump out of a binding, so a binding keeps what needs freeing in its script's
// `scratch`, or holds it only between such calls.
#pragma once

#include "script/scripts.h"
#include "world/query.h"
#include "world/survey.h"

#include <jansson.h>
#include <lauxlib.h>
#include <lua.h>

// Work is counted in Lua's instructions, or what takes as long.
enum {
    SCRIPT_MOST_BYTES = 32 << 20,
    SCRIPT_MOST_STRING_BYTES = 1 << 20,
    SCRIPT_MOST_STORED_BYTES = 256 << 10,
    WORK_AT_ONCE = 2 * 1000 * 1000, // that a script can save up
    WORK_IN_A_TICK = 400 * 1000,    // that all share
    STEPS_AT_ONCE = 250 * 1000,     // of edits, that a script can save up
    STEPS_IN_A_TICK = 40,
    EFFORT_IN_A_TICK = 1500, // of all scripts' edits, after which building pauses: a step is 1
    EFFORT_OF_AN_EDIT = 10,
    UNHURRIED = 20,      // times as much work and time
    UNHURRIED_STEPS = 4, // and steps
    MOST_COMMANDS = 64,
};

typedef struct {
    Edit edit;
    json_t *json;
    PlaceList places;
    Signal signals[GATE_MAX_INPUTS];
    Blob *data;
} Scratch;

typedef struct {
    Scripts *all;
    Game *game;
    char name[SCRIPT_NAME_BYTES];
    uint32_t number; // marks its widgets
    Blob *source;    // of one of the world's, else NULL
    Uuid author;
    bool is_repl;

    lua_State *lua;   // NULL once it has stopped
    lua_State *task;  // the coroutine that the scheduler last resumed
    const char *doom; // why it must stop; NULL: it need not
    char fault[512];
    size_t bytes;
    int64_t work, steps, time; // that are left; the last in nanoseconds
    int64_t turn_began, turn_cpu, spent;
    int lines; // that it may still print or say
    uint32_t stroke;

    Scratch scratch;
    ARRAY(char *) commands;
    ARRAY(PlayerId) bots;
    json_t *store; // NULL until it is first used
    char *store_path;
    size_t store_bytes;
    bool has_stored;
} Script;

struct Scripts {
    Game *game;
    ScriptOptions options;
    ARRAY(Script *) list;
    uint32_t started;
    uint64_t restarts; // the game's, when its mode's scripts started
    int64_t effort;    // in this tick
};

static inline Script *script_of(lua_State *lua)
{
    return *(Script **)lua_getextraspace(lua);
}

// One row defines a function or a field of the API, for the sandbox, the reference and the definitions.
typedef struct {
    const char *name;  // "wait", "bricks.add", "Player:hurt" or the field "Player.name". NULL ends a list
    const char *takes; // "id: integer, color?: Color"
    const char *gives; // likewise, without names
    const char *help;
    int (*call)(lua_State *lua, Script *script); // NULL: the prelude has it, or it is a field of a table
    int cost;
    bool builds; // it waits while the tick's effort is spent
} Binding;

typedef struct {
    const char *title;
    const Binding *rows;
} Chapter;
const Chapter *chapter_at(size_t index); // NULL past the last
extern const Binding basic_bindings[], brick_bindings[], wire_bindings[], entity_bindings[],
    player_bindings[], bot_bindings[], match_bindings[], screen_bindings[], store_bindings[];

typedef struct {
    const char *name, *takes, *help;
} EventRow;
extern const EventRow event_rows[];

#define BINDING(name) \
    static int name(__attribute__((unused)) lua_State *lua, __attribute__((unused)) Script *script)

// sandbox.c
bool sandbox_open(Script *script); // false: it has failed, and has its fault
void sandbox_close(Script *script);
void sandbox_refill(Script *script, int64_t sharers);
bool sandbox_run(Script *script, lua_CFunction body, void *argument); // which finds that at index 1
void sandbox_charge(lua_State *lua, double work);
void sandbox_doom(lua_State *lua, const char *why) __attribute__((noreturn));
void sandbox_blame(Script *script, lua_State *thread); // for the error on its stack
void script_fail(lua_State *lua, const char *format, ...) __attribute__((noreturn)) PRINTF_LIKE(2, 3);
void script_require(lua_State *lua, Err result, const Error *error);
void scratch_clear(Scratch *scratch);
void push_from_prelude(lua_State *lua, const char *name);
int load_source(lua_State *lua, const char *name, Bytes source); // as luaL_loadbuffer()

// library.c
void library_open(lua_State *lua);
// api.c and api_basics.c
void api_open(lua_State *lua);         // leaves the prelude's private table
bool script_take_line(Script *script); // false past the pace of lines

// events.c
int events_dispatch(lua_State *lua);

// values.c. An `index` is absolute; `key` is a field of the table there.
Vec3 check_vector(lua_State *lua, int index);
void push_vector(lua_State *lua, Vec3 value);
Rgb check_color(lua_State *lua, int index);
void push_color(lua_State *lua, Rgb color);
double check_number(lua_State *lua, int index, double least, double most);
uint32_t check_id(lua_State *lua, int index);
void check_words(lua_State *lua, int index, char *out,
                 size_t size);                                // any value but a table, made printable and cut
void allow_keys(lua_State *lua, int index, const char *keys); // each with a space before and after
bool push_field(lua_State *lua, int index, const char *key);  // nothing, if it is nil
double number_at(lua_State *lua, int index, const char *key, double usual, double least, double most);
bool flag_at(lua_State *lua, int index, const char *key, bool usual);
bool vector_at(lua_State *lua, int index, const char *key, Vec3 *out);
bool words_at(lua_State *lua, int index, const char *key, char *out, size_t size);
void set_number(lua_State *lua, const char *key,
                double value); // in the table on top; a whole one as an integer
void set_vector(lua_State *lua, const char *key, Vec3 value);
void check_signal(lua_State *lua, int index, Signal *out);
void push_signal(lua_State *lua, const Signal *signal);
json_t *check_json(lua_State *lua, int index); // in the scratch
void push_json(lua_State *lua, const json_t *value);

// api_players.c
typedef struct {
    PlayerId id;
    char name[MEMBER_NAME_BYTES];
    Uuid uuid;
    bool is_a_bot;
} Handle;
void push_handle(lua_State *lua, const Handle *handle);
void push_player(lua_State *lua, PlayerId id); // nil if they are not here
Handle *test_handle(lua_State *lua, int index);
Member *check_player(lua_State *lua, int index); // NULL if they have left
TeamId check_team(lua_State *lua, int index);
WeaponId check_weapon(lua_State *lua, int index);

// api_bricks.c and api_wires.c
Err script_commit(lua_State *lua, Script *script, bool is_copy, Error *error); // the scratch edit
void add_bricks_of(lua_State *lua, Script *script, int index); // to that edit, from a list of specs
BrickState check_brick(lua_State *lua, int index, BrickId *id);
void fit_component(lua_State *lua, Script *script, size_t step, const char *name,
                   int fields);            // to that STEP_FIT
const Gate *gate_called(const char *name); // NULL if there is none

// api_store.c
void store_flush(Script *script);

static inline uint64_t script_pass_reading(const Script *script, uint64_t reading)
{
    const ScriptOptions *options = &script->all->options;
    return options->pass_reading ? options->pass_reading(options->context, reading) : reading;
}
