// Puts the rows of the API into a sandbox, and gives the prelude what it needs of the game.
#include "base/hash.h"
#include "base/text.h"
#include "script/state.h"
#include "wires/fitted.h"
#include "wires/gate_names.h"
#include "world/fields.h"

static int call_binding(lua_State *lua);

static int call_again(lua_State *lua, int status, lua_KContext context)
{
    (void)status;
    (void)context;
    return call_binding(lua);
}

static int call_binding(lua_State *lua)
{
    const Binding *row = lua_touserdata(lua, lua_upvalueindex(1));
    Script *script = script_of(lua);
    const bool is_barred = script->game->is_staging || script->game->holds_wires;
    const int64_t effort = script->all->options.is_unhurried ? 0 : script->all->effort;
    sandbox_charge(lua, row->cost);
    if (row->builds && (is_barred || effort >= EFFORT_IN_A_TICK) && lua == script->task &&
        lua_isyieldable(lua))
        return lua_yieldk(lua, 0, 0, call_again);
    if (row->builds && is_barred)
        script_fail(lua, "a large edit is under way, and only a task can wait for it");
    if (row->builds && effort >= 3L * EFFORT_IN_A_TICK)
        sandbox_doom(lua, "it has used up a tick's budget of edits, in a place where it cannot wait");
    scratch_clear(&script->scratch);
    return row->call(lua, script);
}

static int index_player(lua_State *lua)
{
    lua_settop(lua, 2);
    lua_pushvalue(lua, 2);
    if (lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL)
        return 1;
    lua_pushvalue(lua, 2);
    if (lua_rawget(lua, lua_upvalueindex(2)) == LUA_TNIL)
        script_fail(lua, "a player has no \"%.40s\"",
                    lua_type(lua, 2) == LUA_TSTRING ? lua_tostring(lua, 2) : "such key");
    const Binding *row = lua_touserdata(lua, -1);
    sandbox_charge(lua, 10);
    return row->call(lua, script_of(lua));
}

static int name_player(lua_State *lua)
{
    lua_pushstring(lua, ((const Handle *)lua_touserdata(lua, 1))->name);
    return 1;
}

// `methods` and `fields` are the indices of the players' tables.
static void add_binding(lua_State *lua, const Binding *row, int methods, int fields)
{
    const char *last = row->name + strcspn(row->name, ".:");
    lua_pushlightuserdata(lua, (void *)row);
    if (text_starts_with(row->name, "Player.")) {
        lua_setfield(lua, fields, last + 1);
        return;
    }
    lua_pushcclosure(lua, call_binding, 1);
    if (*last == ':') {
        lua_setfield(lua, methods, last + 1);
    } else if (!*last) {
        lua_setglobal(lua, row->name);
    } else {
        char table[32];
        snprintf(table, sizeof table, "%.*s", (int)(last - row->name), row->name);
        lua_pushglobaltable(lua);
        luaL_getsubtable(lua, -1, table);
        lua_pushvalue(lua, -3);
        lua_setfield(lua, -2, last + 1);
        lua_pop(lua, 3);
    }
}

static int resume_task(lua_State *lua)
{
    Script *script = script_of(lua);
    lua_State *task = lua_tothread(lua, 1), *outer = script->task;
    int results = lua_gettop(lua) - 1;
    sandbox_charge(lua, 20);
    if (!task || !lua_checkstack(task, results) ||
        (lua_status(task) == LUA_OK && (!lua_gettop(task) || lua_getstack(task, 0, &(lua_Debug){0}))))
        return 0; // the script has tampered with it
    lua_xmove(lua, task, results);
    script->task = task;
    const int status = lua_resume(task, lua, results, &results);
    script->task = outer;
    if (status == LUA_OK)
        return 0;
    if (status != LUA_YIELD) {
        const bool has_begun = lua_getstack(task, 0, &(lua_Debug){0});
        lua_xmove(task, lua, !has_begun);
        sandbox_blame(script, has_begun ? task : lua);
        if (script->doom || !script->is_repl)
            sandbox_doom(lua, "it has failed");
        return 0;
    }
    const lua_Integer ticks = results ? lua_tointeger(task, -1) : 1;
    lua_pop(task, results);
    lua_pushinteger(lua, ticks > 1 ? ticks : 1);
    return 1;
}

static int count_ticks(lua_State *lua)
{
    lua_pushinteger(lua, (lua_Integer)script_of(lua)->game->tick);
    return 1;
}

static int answer_gate(lua_State *lua)
{
    Script *script = script_of(lua);
    const Gate *gate = gate_with_key("Internal_BrickyardScript");
    const BrickId brick = check_id(lua, 1);
    lua_settop(lua, 1 + SCRIPT_GATE_VALUES);
    for (int i = 0; i < SCRIPT_GATE_VALUES; i++)
        check_signal(lua, 2 + i, &script->scratch.signals[i]);
    const Component *component =
        component_called(world_catalog(script->game->world), fittings_of(script->game->world, brick),
                         gate_component_type(gate).text);
    Signal values[GATE_MAX_OUTPUTS] = {0};
    for (int i = 0; component && i < SCRIPT_GATE_VALUES; i++)
        values[1 + i] = signal_copy(&script->scratch.signals[i]);
    if (component)
        circuit_tell(script->game->circuit, (Device){brick, component->type, gate}, values);
    return 0;
}

static int offer_command(lua_State *lua)
{
    Script *script = script_of(lua);
    const char *name = luaL_checkstring(lua, 1);
    if (script->commands.count == MOST_COMMANDS || !*name || strlen(name) > 32 || strchr(name, ' '))
        script_fail(lua, "a script has at most %d commands, each one word of at most 32 bytes",
                    MOST_COMMANDS);
    array_push(&script->commands, text_copy(name));
    return 0;
}

void api_open(lua_State *lua)
{
    static const luaL_Reg own[] = {{"resume", resume_task},
                                   {"ticks", count_ticks},
                                   {"answer", answer_gate},
                                   {"offer", offer_command},
                                   {0}};
    const Script *script = script_of(lua);
    luaL_newlib(lua, own);
    const int host = lua_gettop(lua), methods = host + 1, fields = host + 2;
    luaL_getsubtable(lua, host, "methods");
    lua_newtable(lua);
    for (size_t i = 0; chapter_at(i); i++)
        for (const Binding *row = chapter_at(i)->rows; row->name; row++)
            if (row->call)
                add_binding(lua, row, methods, fields);
    lua_pushcclosure(lua, index_player, 2);
    luaL_newmetatable(lua, "Player");
    lua_insert(lua, -2);
    lua_setfield(lua, -2, "__index");
    lua_pushcfunction(lua, name_player);
    lua_setfield(lua, -2, "__tostring");
    lua_pushliteral(lua, "player");
    lua_setfield(lua, -2, "__metatable");

    // Each player has one handle for as long as the script holds it, so that they can be keys.
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, "handles");
    lua_newtable(lua);
    lua_pushliteral(lua, "v");
    lua_setfield(lua, -2, "__mode");
    lua_setmetatable(lua, -2);
    luaL_newmetatable(lua, "Vector");
    lua_setfield(lua, host, "vector");
    luaL_getsubtable(lua, host, "events");
    for (const EventRow *row = event_rows; row->name; row++) {
        lua_pushboolean(lua, true);
        lua_setfield(lua, -2, row->name);
    }
    lua_pushinteger(lua, (lua_Integer)(hash_join(hash_join(hash_text(script->name), script->game->tick),
                                                 script->all->options.seed) >>
                                       1));
    lua_setfield(lua, host, "seed");
    lua_settop(lua, host);
}
