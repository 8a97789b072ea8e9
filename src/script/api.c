// Puts the rows of the API into a sandbox, and has those of tasks and text.
#include "base/hash.h"
#include "base/text.h"
#include "game/ballistics.h"
#include "game/life.h"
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

bool script_take_line(Script *script)
{
    const bool has_one = script->lines > 0;
    script->lines -= has_one;
    return has_one;
}

BINDING(pause_task)
{
    const double seconds = lua_isnoneornil(lua, 1) ? 0 : check_number(lua, 1, 0, 1e9);
    if (lua != script->task)
        script_fail(lua, "wait() is for a task, not for a coroutine of the script's own");
    lua_pushinteger(lua, llround(seconds * TICKS_PER_SECOND));
    return lua_yield(lua, 1);
}

BINDING(now)
{
    lua_pushnumber(lua, (double)script->game->tick / TICKS_PER_SECOND);
    return 1;
}

BINDING(print)
{
    char line[1024] = "";
    for (int i = 1, count = lua_gettop(lua); i <= count && strlen(line) + 8 < sizeof line; i++) {
        const size_t length = strlen(line) + (i > 1);
        line[strlen(line)] = ' ';
        luaL_tolstring(lua, i, NULL);
        check_words(lua, count + 1, line + length, sizeof line - length);
        lua_pop(lua, 1);
    }
    const ScriptOptions *options = &script->all->options;
    if (script_take_line(script) && options->print)
        options->print(options->context, script->name, script->author, line);
    return 0;
}

BINDING(make_vector)
{
    push_vector(lua, vec3(0, 0, 0));
    for (int axis = 0; axis < 3; axis++) {
        lua_pushnumber(lua, lua_gettop(lua) > axis + 1 ? luaL_checknumber(lua, axis + 1) : 0);
        lua_setfield(lua, -2, (char[]){(char)('x' + axis), 0});
    }
    return 1;
}

BINDING(cast_ray)
{
    const Game *game = script->game;
    const Vec3 from = check_vector(lua, 1), way = vec3_sub(check_vector(lua, 2), from);
    const Member *ignored = lua_isnoneornil(lua, 3) ? NULL : check_player(lua, 3), *struck = NULL;
    const float reach = vec3_length(way);
    if (reach < 0.01F)
        return 0;
    sandbox_charge(lua, (double)(reach / 20) + 4 * (double)game->characters.count);
    const Ray ray = {from, vec3_normalize(way)};
    Impact impact = scenery_impact(game->world, ray, reach);
    for (size_t i = 0; i < game->characters.count; i++) {
        const Member *other = game->characters.items[i];
        float distance;
        if (other != ignored && !member_is_dead(other) &&
            ray_meets_stature(ray, stature_of(&other->player.state), 0, impact.distance, &distance)) {
            impact = (Impact){.distance = distance, .normal = vec3_scale(ray.direction, -1)};
            struck = other;
        }
    }
    if (!struck && impact.distance >= reach)
        return 0;
    lua_newtable(lua);
    set_vector(lua, "position", vec3_add_scaled(from, ray.direction, impact.distance));
    set_vector(lua, "normal", impact.normal);
    set_number(lua, "distance", impact.distance);
    if (impact.brick)
        set_number(lua, "brick", impact.brick);
    if (impact.entity)
        set_number(lua, "entity", impact.entity);
    push_player(lua, struck ? struck->id : 0);
    lua_setfield(lua, -2, "player");
    return 1;
}

// clang-format off
const Binding basic_bindings[] = {
    {"on", "event: Event, handler: function", "", "Calls the handler, as a task, each time that happens.", .call = NULL},
    {"command", "name: string, handler: fun(player: Player?, words: string)", "", "Adds a chat command, unless the server has one of that name. The console is no player.", .call = NULL},
    {"gate", "name: string, handler: function", "", "Offers a function to Script gates. It gets their inputs A to D, and its results become W to Z.", .call = NULL},
    {"wait", "seconds?: number", "", "Pauses this task: without seconds, for one tick.", pause_task, .cost = 0},
    {"task", "body: function, ...: any", "Task", "Runs a function beside this one, until it first waits.", .call = NULL},
    {"after", "seconds: number, body: function", "Task", "Runs it once, later.", .call = NULL},
    {"every", "seconds: number, body: function", "Task", "Runs it again and again.", .call = NULL},
    {"cancel", "task: Task", "", "Ends a task where it next waits.", .call = NULL},
    {"now", "", "number", "Seconds since the game began.", now, .cost = 0},
    {"print", "...: any", "", "Writes a line to the log, and to whoever started the script.", print, .cost = 200},
    {"vec", "x?: number, y?: number, z?: number", "Vector", "A vector. They add, subtract, scale and compare. Where one is taken, `{1, 2, 3}` will do.", make_vector, .cost = 0},
    {"Vector.x", "", "number", "In units, ten to a stud.", .call = NULL},
    {"Vector.y", "", "number", "Likewise.", .call = NULL},
    {"Vector.z", "", "number", "Upward.", .call = NULL},
    {"Vector:length", "", "number", "Its length.", .call = NULL},
    {"Vector:distance", "other: Vector", "number", "How far apart they are.", .call = NULL},
    {"Vector:unit", "", "Vector", "The same way, and 1 long.", .call = NULL},
    {"ray", "from: Vector, to: Vector, ignored?: Player", "Hit?", "The first thing on that line that would stop a shot.", cast_ray, .cost = 300},
    {"Hit.position", "", "Vector", "Where it was met.", .call = NULL},
    {"Hit.normal", "", "Vector", "The way that it faces there.", .call = NULL},
    {"Hit.distance", "", "number", "From the start.", .call = NULL},
    {"Hit.brick", "", "integer?", "The ground is none.", .call = NULL},
    {"Hit.entity", "", "integer?", "If it moves.", .call = NULL},
    {"Hit.player", "", "Player?", "Or a bot.", .call = NULL},
    {0},
};
// clang-format on
