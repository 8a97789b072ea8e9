// The API of tasks, printing, vectors and rays.
#include "game/life.h"
#include "script/state.h"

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
