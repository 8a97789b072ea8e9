// Between Lua's values and the game's. What does not fit is an error that names the cause.
#include "base/text.h"
#include "script/state.h"

enum { MOST_JSON_DEPTH = 16 };

double check_number(lua_State *lua, int index, double least, double most)
{
    if (lua_type(lua, index) != LUA_TNUMBER)
        script_fail(lua, "a number is needed here, not a %s", luaL_typename(lua, index));
    const double number = lua_tonumber(lua, index);
    if (!(number >= least && number <= most))
        script_fail(lua, "%g is not from %g to %g", number, least, most);
    return number;
}

uint32_t check_id(lua_State *lua, int index)
{
    return (uint32_t)check_number(lua, index, 0, INT32_MAX);
}

bool push_field(lua_State *lua, int index, const char *key)
{
    lua_pushstring(lua, key);
    if (lua_rawget(lua, index) != LUA_TNIL)
        return true;
    lua_pop(lua, 1);
    return false;
}

Vec3 check_vector(lua_State *lua, int index)
{
    static const char *const axes[] = {"x", "y", "z"};
    Vec3 value;
    index = lua_absindex(lua, index);
    if (!lua_istable(lua, index))
        script_fail(lua, "a vector is needed here, not a %s", luaL_typename(lua, index));
    const bool is_a_list = lua_rawlen(lua, index);
    for (int axis = 0; axis < 3; axis++) {
        if (is_a_list ? lua_rawgeti(lua, index, axis + 1) == LUA_TNIL : !push_field(lua, index, axes[axis]))
            script_fail(lua, "a vector needs its %s", axes[axis]);
        value.axis[axis] = (float)check_number(lua, -1, -LIMIT_BOUNDARY, LIMIT_BOUNDARY);
        lua_pop(lua, 1);
    }
    return value;
}

void set_number(lua_State *lua, const char *key, double value)
{
    if (fabs(value) < 1e15 && value == floor(value))
        lua_pushinteger(lua, (lua_Integer)value);
    else
        lua_pushnumber(lua, value);
    lua_setfield(lua, -2, key);
}

void push_vector(lua_State *lua, Vec3 value)
{
    lua_createtable(lua, 0, 3);
    set_number(lua, "x", value.x);
    set_number(lua, "y", value.y);
    set_number(lua, "z", value.z);
    luaL_setmetatable(lua, "Vector");
}

void set_vector(lua_State *lua, const char *key, Vec3 value)
{
    push_vector(lua, value);
    lua_setfield(lua, -2, key);
}

Rgb check_color(lua_State *lua, int index)
{
    Rgb color;
    if (lua_type(lua, index) == LUA_TNUMBER)
        return rgb_hex((uint32_t)check_number(lua, index, 0, 0xffffff));
    if (lua_type(lua, index) != LUA_TSTRING || !rgb_parse(lua_tostring(lua, index), &color))
        script_fail(lua, "a colour is written as \"#rrggbb\"");
    return color;
}

void push_color(lua_State *lua, Rgb color)
{
    char text[8];
    snprintf(text, sizeof text, "#%02x%02x%02x", color.r, color.g, color.b);
    lua_pushstring(lua, text);
}

void check_words(lua_State *lua, int index, char *out, size_t size)
{
    luaL_checkany(lua, index);
    // A __tostring could call the API, and change the game under the binding that asked.
    if (lua_istable(lua, index))
        script_fail(lua, "a text is needed here, not a table");
    const char *text = luaL_tolstring(lua, index, NULL);
    size_t length = strnlen(text, size - 1);
    while (length && ((uint8_t)text[length] & 0xc0) == 0x80)
        length--;
    memcpy(out, text, length);
    out[length] = 0;
    text_make_printable(out);
    lua_pop(lua, 1);
}

void allow_keys(lua_State *lua, int index, const char *keys)
{
    if (!lua_istable(lua, index))
        script_fail(lua, "a table is needed here, not a %s", luaL_typename(lua, index));
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) {
        size_t length = 0;
        const char *key = lua_type(lua, -2) == LUA_TSTRING ? lua_tolstring(lua, -2, &length) : "",
                   *found = keys;
        while (length && (found = strstr(found + 1, key)) &&
               !(found[-1] == ' ' && found[strlen(key)] == ' ') && *key)
            continue;
        if (!*key || !found)
            script_fail(lua, "\"%.40s\" is none of:%s", key, keys);
    }
}

double number_at(lua_State *lua, int index, const char *key, double usual, double least, double most)
{
    if (!push_field(lua, index, key))
        return usual;
    if (lua_type(lua, -1) != LUA_TNUMBER ||
        !(lua_tonumber(lua, -1) >= least && lua_tonumber(lua, -1) <= most))
        script_fail(lua, "%s is a number from %g to %g", key, least, most);
    const double number = lua_tonumber(lua, -1);
    lua_pop(lua, 1);
    return number;
}

bool flag_at(lua_State *lua, int index, const char *key, bool usual)
{
    if (!push_field(lua, index, key))
        return usual;
    const bool flag = lua_toboolean(lua, -1);
    lua_pop(lua, 1);
    return flag;
}

bool vector_at(lua_State *lua, int index, const char *key, Vec3 *out)
{
    if (!push_field(lua, index, key))
        return false;
    *out = check_vector(lua, -1);
    lua_pop(lua, 1);
    return true;
}

bool words_at(lua_State *lua, int index, const char *key, char *out, size_t size)
{
    if (!push_field(lua, index, key))
        return false;
    check_words(lua, lua_gettop(lua), out, size);
    lua_pop(lua, 1);
    return true;
}

void check_signal(lua_State *lua, int index, Signal *out)
{
    const int type = lua_type(lua, index);
    const Handle *handle = test_handle(lua, index);
    const Vec3 vector = type == LUA_TTABLE ? check_vector(lua, index) : vec3(0, 0, 0);
    if (type == LUA_TFUNCTION || type == LUA_TTHREAD ||
        (type == LUA_TNUMBER && !isfinite(lua_tonumber(lua, index))))
        script_fail(lua, "no wire can carry that %s", luaL_typename(lua, index));
    if (type == LUA_TSTRING)
        sandbox_charge(lua, (double)lua_rawlen(lua, index));
    signal_replace(out, handle                      ? signal_of_player(handle->id)
                        : type == LUA_TBOOLEAN      ? signal_bool(lua_toboolean(lua, index))
                        : lua_isinteger(lua, index) ? signal_int(lua_tointeger(lua, index))
                        : type == LUA_TNUMBER       ? signal_float(lua_tonumber(lua, index))
                        : type == LUA_TSTRING       ? signal_string(lua_tostring(lua, index))
                        : type == LUA_TTABLE        ? signal_vector(vector.x, vector.y, vector.z)
                                                    : (Signal){0});
}

static void push_object(lua_State *lua, const Signal *signal)
{
    const Mode *mode = &script_of(lua)->game->mode;
    if (signal_entity(signal))
        lua_pushinteger(lua, signal_entity(signal));
    else if (mode_has_team(mode, signal_team(signal)))
        lua_pushstring(lua, mode->teams[signal_team(signal)].name);
    else
        push_player(lua, signal_player(signal));
}

void push_signal(lua_State *lua, const Signal *signal)
{
    const Vec3 parts = vec3((float)signal->parts[0], (float)signal->parts[1], (float)signal->parts[2]);
    uint8_t bytes[3];
    for (int i = 0; signal->type == SIGNAL_COLOR && i < 3; i++)
        bytes[i] = (uint8_t)lroundf(255 * linear_to_srgb(float_clamp(parts.axis[i], 0, 1)));
    if (signal->type == SIGNAL_BOOL || signal->type == SIGNAL_EXEC)
        lua_pushboolean(lua, signal->integer != 0);
    else if (signal->type == SIGNAL_INT || signal->type == SIGNAL_ENUM)
        lua_pushinteger(lua, signal->integer);
    else if (signal->type == SIGNAL_FLOAT)
        lua_pushnumber(lua, signal->parts[0]);
    else if (signal->type == SIGNAL_COLOR)
        push_color(lua, (Rgb){bytes[0], bytes[1], bytes[2]});
    else if (signal_is_compound(signal))
        push_vector(lua, parts);
    else if (signal->type == SIGNAL_STRING || signal->type == SIGNAL_ASSET)
        lua_pushstring(lua, signal_text(signal));
    else if (signal->type == SIGNAL_OBJECT)
        push_object(lua, signal);
    else
        lua_pushnil(lua);
}

// Of the value on top. A table is still empty.
static json_t *json_of_top(lua_State *lua)
{
    const int type = lua_type(lua, -1);
    size_t size = 0;
    const char *text = type == LUA_TSTRING ? lua_tolstring(lua, -1, &size) : NULL;
    sandbox_charge(lua, 40 + (double)size);
    bool is_a_list = type == LUA_TTABLE && lua_rawlen(lua, -1);
    if (type == LUA_TTABLE && !is_a_list) {
        lua_pushnil(lua);
        is_a_list = !lua_next(lua, -2);
        lua_pop(lua, is_a_list ? 0 : 2);
    }
    json_t *value = type == LUA_TBOOLEAN           ? json_boolean(lua_toboolean(lua, -1))
                    : lua_isinteger(lua, -1)       ? json_integer(lua_tointeger(lua, -1))
                    : type == LUA_TNUMBER          ? json_real(lua_tonumber(lua, -1))
                    : type == LUA_TTABLE           ? (is_a_list ? json_array() : json_object())
                    : text && strlen(text) == size ? json_string(text)
                                                   : NULL;
    if (!value)
        script_fail(
            lua, "that %s cannot be kept: only booleans, finite numbers, UTF-8 text and tables of those can",
            lua_typename(lua, type));
    return value;
}

// Each item joins its parent before it is filled, so that an error loses nothing.
static void fill_json(lua_State *lua, json_t *parent, int depth)
{
    const int table = lua_gettop(lua);
    if (!lua_istable(lua, table))
        return;
    if (depth == MOST_JSON_DEPTH || !lua_checkstack(lua, 8))
        script_fail(lua, "tables may lie at most %d deep, and not in themselves", MOST_JSON_DEPTH);
    size_t count = 0;
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1), count++) {
        const bool is_named = lua_type(lua, -2) == LUA_TSTRING;
        if (is_named != json_is_object(parent) ||
            (!is_named && lua_rawgeti(lua, table, (lua_Integer)count + 1) == LUA_TNIL))
            script_fail(lua, "a table that is kept is either a list without gaps, or has only texts as keys");
        if (!is_named)
            lua_remove(lua, -2);
        sandbox_charge(lua, is_named ? (double)lua_rawlen(lua, -2) : 0);
        json_t *item = json_of_top(lua);
        if (is_named ? json_object_set_new(parent, lua_tostring(lua, -2), item)
                     : json_array_append_new(parent, item))
            script_fail(lua, "a key is not UTF-8");
        fill_json(lua, item, depth + 1);
    }
}

json_t *check_json(lua_State *lua, int index)
{
    Scratch *scratch = &script_of(lua)->scratch;
    lua_pushvalue(lua, index);
    scratch->json = json_of_top(lua);
    fill_json(lua, scratch->json, 0);
    lua_pop(lua, 1);
    return scratch->json;
}

void push_json(lua_State *lua, const json_t *value)
{
    const char *key;
    json_t *item;
    luaL_checkstack(lua, 4, "tables lie too deep");
    sandbox_charge(lua, 10);
    if (json_is_array(value) || json_is_object(value))
        lua_newtable(lua);
    else if (json_is_string(value))
        lua_pushstring(lua, json_string_value(value));
    else if (json_is_integer(value))
        lua_pushinteger(lua, json_integer_value(value));
    else if (json_is_real(value))
        lua_pushnumber(lua, json_real_value(value));
    else if (json_is_boolean(value))
        lua_pushboolean(lua, json_is_true(value));
    else
        lua_pushnil(lua);
    for (size_t i = 0; i < json_array_size(value); i++) {
        push_json(lua, json_array_get(value, i));
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
    json_object_foreach((json_t *)value, key, item)
    {
        push_json(lua, item);
        lua_setfield(lua, -2, key);
    }
}
