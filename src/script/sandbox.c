// One script's Lua state, and the budgets that it cannot get past.
//
// Once a script is doomed, each of its instructions and allocations fails, so no pcall() can keep it alive.
#include "base/encoding.h"
#include "base/text.h"
#include "content.h"
#include "platform/clock.h"
#include "script/state.h"

#include <stdarg.h>

enum { MOST_CALLS = 5000, HOOK_INTERVAL = 100, BYTES_OF_A_WORK = 8, LINES_AT_ONCE = 200 };
// Some single instructions are slow, such as comparing long strings, so a watchdog backs the count up.
#define TIME_AT_ONCE (NS_PER_SECOND / 5)
#define TIME_IN_A_TICK (NS_PER_SECOND / 100)
#define PRELUDE "prelude"

static const char *const too_much_work = "it has used up its budget of work. Does a loop lack a wait()?";

void scratch_clear(Scratch *scratch)
{
    edit_free(&scratch->edit);
    json_decref(scratch->json);
    array_free(&scratch->places);
    for (size_t i = 0; i < COUNT_OF(scratch->signals); i++)
        if (scratch->signals[i].text)
            signal_release(&scratch->signals[i]);
    blob_release(scratch->data);
    scratch->json = NULL;
    scratch->data = NULL;
}

static void *allocate(void *context, void *block, size_t old_size, size_t size)
{
    Script *script = context;
    const size_t before = block ? old_size : 0; // else it is the kind of object
    if (size > before && !script->doom) {
        if (!block && old_size == LUA_TSTRING && size > SCRIPT_MOST_STRING_BYTES + 64)
            script->doom = "a string has outgrown its budget of 1 MiB of memory";
        else if (size - before > SCRIPT_MOST_BYTES - script->bytes)
            script->doom = "it has used up its budget of 32 MiB of memory";
        else
            script->work -= (int64_t)(size - before) / BYTES_OF_A_WORK;
    }
    if (size > before && script->doom)
        return NULL;
    script->bytes += size - before;
    if (size)
        return mem_resize(block, size, 1);
    free(block);
    return NULL;
}

// Of the innermost function that is the script's own.
static void locate(const Script *script, lua_State *thread, char *out, size_t size)
{
    lua_Debug frame;
    snprintf(out, size, "%s.lua", script->name);
    for (int level = 0; level < 64 && lua_getstack(thread, level, &frame); level++) {
        if (lua_getinfo(thread, "Sl", &frame) && frame.currentline > 0 &&
            strcmp(frame.short_src, PRELUDE) != 0) {
            snprintf(out, size, "%s:%d", frame.short_src, frame.currentline);
            return;
        }
    }
}

static const char *after_place(const char *message, const char *file)
{
    const char *end =
        text_starts_with(message, file) && message[strlen(file)] == ':' ? strstr(message, ": ") : NULL;
    return end ? end + 2 : message;
}

void sandbox_blame(Script *script, lua_State *thread)
{
    char place[2 * SCRIPT_NAME_BYTES], file[SCRIPT_NAME_BYTES + 8];
    if (*script->fault)
        return;
    const char *message = script->doom                          ? script->doom
                          : lua_type(thread, -1) == LUA_TSTRING ? lua_tostring(thread, -1)
                                                                : "it raised an error that is no text";
    snprintf(file, sizeof file, "%s.lua", script->name);
    locate(script, thread, place, sizeof place);
    if (after_place(message, file) != message)
        snprintf(script->fault, sizeof script->fault, "%s", message);
    else
        snprintf(script->fault, sizeof script->fault, "%s: %.300s", place, after_place(message, PRELUDE));
    text_make_printable(script->fault);
}

static void check_budgets(lua_State *lua, lua_Debug *event);

void sandbox_doom(lua_State *lua, const char *why)
{
    Script *script = script_of(lua);
    script->doom = script->doom ? script->doom : why;
    sandbox_blame(script, lua);

    lua_sethook(lua, check_budgets, LUA_MASKCOUNT, 1);
    lua_pushnil(lua);
    lua_error(lua);
    abort();
}

void sandbox_charge(lua_State *lua, double work)
{
    Script *script = script_of(lua);
    script->work -= (int64_t)fmin(fmax(work, 0), 1e15);
    if (script->work < 0 || script->doom)
        sandbox_doom(lua, too_much_work);
}

// The wall's clock is cheap to read, but only the thread's own can condemn.
static void check_budgets(lua_State *lua, lua_Debug *event)
{
    (void)event;
    Script *script = script_of(lua);
    sandbox_charge(lua, HOOK_INTERVAL);
    // Each pcall that an error passes walks the whole stack, where no hook can stop it.
    if (lua_getstack(lua, MOST_CALLS, &(lua_Debug){0}))
        sandbox_doom(lua, "it has used up its budget of 5,000 calls within each other");
    if (script_pass_reading(script, clock_now() - script->turn_began > script->time &&
                                        clock_thread_cpu() - script->turn_cpu > script->time))
        sandbox_doom(lua, "it has used up its budget of time. Does a loop lack a wait()?");
}

void script_fail(lua_State *lua, const char *format, ...)
{
    char text[400];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    luaL_error(lua, "%s", text);
    abort();
}

void script_require(lua_State *lua, Err result, const Error *error)
{
    if (result != ERR_NONE)
        script_fail(lua, "%s", error->message);
}

static int64_t refilled(int64_t left, int64_t gain, int64_t most)
{
    return left + gain < most ? left + gain : most;
}

void sandbox_refill(Script *script, int64_t sharers)
{
    const bool is_unhurried = script->all->options.is_unhurried;
    const int64_t scale = is_unhurried ? UNHURRIED : 1;
    script->work = refilled(script->work, scale * WORK_IN_A_TICK / sharers, scale * WORK_AT_ONCE);
    script->time = refilled(script->time, scale * TIME_IN_A_TICK / sharers, scale * TIME_AT_ONCE);
    script->steps = refilled(script->steps, STEPS_IN_A_TICK,
                             (int64_t)(is_unhurried ? UNHURRIED_STEPS : 1) * STEPS_AT_ONCE);
    script->lines =
        (int)refilled(script->lines, script->game->tick % 6 == 0, is_unhurried ? INT32_MAX : LINES_AT_ONCE);
}

bool sandbox_run(Script *script, lua_CFunction body, void *argument)
{
    const int64_t work = script->work;
    script->turn_began = clock_now();
    script->turn_cpu = clock_thread_cpu();
    lua_pushcfunction(script->lua, body);
    lua_pushlightuserdata(script->lua, argument);
    if (lua_pcall(script->lua, 1, 0, 0) != LUA_OK || script->doom)
        sandbox_blame(script, script->lua);
    lua_settop(script->lua, 0);
    scratch_clear(&script->scratch);
    script->time -= clock_thread_cpu() - script->turn_cpu;
    script->spent += (work - script->work - script->spent) / 16;
    return !*script->fault;
}

void push_from_prelude(lua_State *lua, const char *name)
{
    lua_getfield(lua, LUA_REGISTRYINDEX, PRELUDE);
    lua_getfield(lua, -1, name);
    lua_remove(lua, -2);
}

int load_source(lua_State *lua, const char *name, Bytes source)
{
    char chunk[SCRIPT_NAME_BYTES + 8];
    snprintf(chunk, sizeof chunk, "@%s.lua", name);
    if (source.size > SCRIPT_MOST_SOURCE_BYTES || (source.size && *source.data == *LUA_SIGNATURE)) {
        lua_pushfstring(lua, "%s:1: a script is text of at most %d KiB, and never bytecode", chunk + 1,
                        SCRIPT_MOST_SOURCE_BYTES >> 10);
        return LUA_ERRSYNTAX;
    }
    char *text = text_from_file(source);
    const char *start = *text == '#' ? text + strcspn(text, "\n") : text;
    const int status = luaL_loadbufferx(lua, start, strlen(start), chunk, "t");
    free(text);
    return status;
}

static int furnish(lua_State *lua)
{
    library_open(lua);
    if (luaL_loadbufferx(lua, content_lua_prelude_lua, strlen(content_lua_prelude_lua), "=" PRELUDE, "t") !=
        LUA_OK)
        return lua_error(lua);
    api_open(lua);
    lua_call(lua, 1, 1);
    lua_setfield(lua, LUA_REGISTRYINDEX, PRELUDE);
    return 0;
}

bool sandbox_open(Script *script)
{
    script->lua = lua_newstate(allocate, script);
    *(Script **)lua_getextraspace(script->lua) = script;
    script->work = script->time = script->steps = INT64_MAX / 2;
    script->lines = INT32_MAX - 1;
    sandbox_refill(script, 1);
    lua_sethook(script->lua, check_budgets, LUA_MASKCOUNT, HOOK_INTERVAL);
    return sandbox_run(script, furnish, NULL);
}

void sandbox_close(Script *script)
{
    if (script->lua)
        lua_close(script->lua);
    script->lua = NULL;
}
