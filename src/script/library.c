// Lua's own library, less what reaches outside, and with a price on what runs where no hook does.

#include "script/patterns.h"
#include "script/state.h"

#include <lualib.h>

static Bytes check_bytes(lua_State *lua, int index)
{
    size_t size;
    const char *text = luaL_checklstring(lua, index, &size);
    return (Bytes){(const uint8_t *)text, size};
}

static size_t start_at(lua_State *lua, int index, size_t size)
{
    const lua_Integer start = luaL_optinteger(lua, index, 1);
    return start > 0                                  ? (size_t)start - 1
           : start == 0 || start < -(lua_Integer)size ? 0
                                                      : size - (size_t)-start;
}

static double price_of_pattern(lua_State *lua, PatternUse use)
{
    const Bytes text = check_bytes(lua, 1), pattern = check_bytes(lua, 2);
    const bool replaces = use == PATTERN_REPLACED;
    int64_t matches;
    const int64_t steps = pattern_steps(text, pattern, replaces ? 0 : start_at(lua, 3, text.size), use,
                                        script_of(lua)->work, &matches);
    // A table or a function may take long for each match.
    return (double)steps + (double)matches * (!replaces                         ? 0
                                              : lua_type(lua, 3) == LUA_TSTRING ? (double)lua_rawlen(lua, 3)
                                                                                : 20);
}

static double price_of_match(lua_State *lua)
{
    return price_of_pattern(lua, PATTERN_FIRST);
}

static double price_of_find(lua_State *lua)
{
    const Bytes text = check_bytes(lua, 1), wanted = check_bytes(lua, 2);
    bool is_plain = true;
    for (size_t i = 0; i < wanted.size && !lua_toboolean(lua, 4); i++)
        is_plain &= !wanted.data[i] || !strchr("^$*+?.([%-", wanted.data[i]);
    return is_plain ? (double)text.size * (1 + (double)wanted.size / 32) / 4 + (double)wanted.size
                    : price_of_match(lua);
}

static double price_of_gmatch(lua_State *lua)
{
    return price_of_pattern(lua, PATTERN_EACH);
}

static double price_of_gsub(lua_State *lua)
{
    return price_of_pattern(lua, PATTERN_REPLACED);
}

static double price_of_rep(lua_State *lua)
{
    return (double)luaL_checkinteger(lua, 2) / 2;
}

static double price_of_scan(lua_State *lua)
{
    return lua_type(lua, 1) == LUA_TSTRING ? (double)lua_rawlen(lua, 1) / 4 : 0;
}

static double length_of_table(lua_State *lua)
{
    luaL_checktype(lua, 1, LUA_TTABLE);
    return (double)lua_rawlen(lua, 1);
}

static double price_of_range(lua_State *lua, int first)
{
    const double length = length_of_table(lua);
    // A chain of 2,000 tables may lie behind each item of one that has a metatable.
    const double each = luaL_getmetafield(lua, 1, "__index") == LUA_TNIL ? 4 : (lua_pop(lua, 1), 200);
    return each * (luaL_optnumber(lua, first + 1, length) - luaL_optnumber(lua, first, 1) + 1);
}

static double price_of_move(lua_State *lua)
{
    return price_of_range(lua, 2) * (lua_isnoneornil(lua, 5) ? 1 : 4);
}

static double price_of_concat(lua_State *lua)
{
    return price_of_range(lua, 3);
}

static double price_of_unpack(lua_State *lua)
{
    return price_of_range(lua, 2);
}

static double price_of_shift(lua_State *lua, int with_place)
{
    const double length = length_of_table(lua);
    return length > INT32_MAX              ? length
           : lua_gettop(lua) >= with_place ? 2 * (length - luaL_optnumber(lua, 2, length))
                                           : 0;
}

static double price_of_insert(lua_State *lua)
{
    return price_of_shift(lua, 3);
}

static double price_of_remove(lua_State *lua)
{
    return price_of_shift(lua, 2);
}

typedef struct {
    const char *library, *name;
    double (*price)(lua_State *lua); // NULL: it is taken away
} Guard;

// The prelude replaces some more.
static const Guard guards[] = {
    {"_G", "dofile", NULL},
    {"_G", "loadfile", NULL},
    {"_G", "load", NULL},
    {"_G", "collectgarbage", NULL},
    {"_G", "warn", NULL},
    {"string", "dump", NULL},
    {"coroutine", "close", NULL}, // it would run code in a coroutine whose hook an error has left off
    {"string", "find", price_of_find},
    {"string", "match", price_of_match},
    {"string", "gmatch", price_of_gmatch},
    {"string", "gsub", price_of_gsub},
    {"string", "rep", price_of_rep},
    {"string", "pack", price_of_scan},
    {"string", "packsize", price_of_scan},
    {"string", "unpack", price_of_scan},
    {"_G", "tonumber", price_of_scan},
    {"utf8", "len", price_of_scan},
    {"utf8", "offset", price_of_scan},
    {"table", "move", price_of_move},
    {"table", "concat", price_of_concat},
    {"table", "unpack", price_of_unpack},
    {"table", "insert", price_of_insert},
    {"table", "remove", price_of_remove},
};

static int call_guarded(lua_State *lua)
{
    sandbox_charge(lua, guards[lua_tointeger(lua, lua_upvalueindex(2))].price(lua));
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

// The table gets a copy, so that nothing can be added later. Finalisers run with no hook, weak keys can make
// a collection take minutes, and a length could lie to the guards.
static int set_metatable(lua_State *lua)
{
    static const char *const refused[] = {"__gc", "__mode", "__len"};
    luaL_checktype(lua, 1, LUA_TTABLE);
    luaL_argexpected(lua, lua_isnil(lua, 2) || lua_istable(lua, 2), 2, "nil or table");
    lua_settop(lua, 2);
    if (lua_istable(lua, 2)) {
        lua_newtable(lua);
        for (lua_pushnil(lua); lua_next(lua, 2); lua_settop(lua, 4)) {
            const char *key = lua_type(lua, 4) == LUA_TSTRING ? lua_tostring(lua, 4) : "";
            sandbox_charge(lua, 4);
            for (size_t i = 0; i < COUNT_OF(refused); i++)
                if (strcmp(key, refused[i]) == 0)
                    script_fail(lua, "a script may not use %s", key);
            // The library could call it many times over, and no hook would run.
            if (lua_iscfunction(lua, 5) && *key == '_')
                script_fail(lua, "%.20s must be a function that is written in Lua", key);
            if (strncmp(key, "__", 2) == 0)
                lua_setfield(lua, 3, key);
        }
        lua_pushvalue(lua, 2);
        lua_setfield(lua, 3, "__metatable");
    }
    lua_setmetatable(lua, 1);
    lua_settop(lua, 1);
    return 1;
}

typedef struct {
    int type;
    double number;
    const char *text;
    lua_Integer place;
} Key;

static int compare_keys(const void *first, const void *second)
{
    const Key *a = first, *b = second;
    const int by_text = a->text && b->text ? strncmp(a->text, b->text, 256) : 0;
    return a->type != b->type       ? COMPARE(a->type, b->type)
           : by_text                ? by_text
           : a->number != b->number ? COMPARE(a->number, b->number)
                                    : COMPARE(a->place, b->place);
}

// Lua's own order depends on addresses, and a game must be repeatable.
static int sorted_keys(lua_State *lua)
{
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 1);
    lua_newtable(lua);
    lua_Integer count = 0;
    for (lua_pushnil(lua); lua_next(lua, 1); lua_rawseti(lua, 2, ++count)) {
        sandbox_charge(lua, 16);
        lua_copy(lua, -2, -1);
    }
    Key *keys = lua_newuserdatauv(lua, (size_t)count * sizeof *keys, 0);
    for (lua_Integer i = 0; i < count; i++) {
        const int type = lua_rawgeti(lua, 2, i + 1);
        const Handle *handle = test_handle(lua, 4);
        keys[i] = (Key){type,
                        handle                ? handle->id
                        : type == LUA_TNUMBER ? lua_tonumber(lua, 4)
                                              : lua_toboolean(lua, 4),
                        type == LUA_TSTRING ? lua_tostring(lua, 4) : NULL, i + 1};
        lua_pop(lua, 1);
    }
    qsort(keys, (size_t)count, sizeof *keys, compare_keys);
    lua_createtable(lua, (int)count, 0);
    for (lua_Integer i = 0; i < count; i++) {
        lua_rawgeti(lua, 2, keys[i].place);
        lua_rawseti(lua, 4, i + 1);
    }
    return 1;
}

void library_open(lua_State *lua)
{
    static const luaL_Reg libraries[] = {{"_G", luaopen_base},     {"coroutine", luaopen_coroutine},
                                         {"table", luaopen_table}, {"string", luaopen_string},
                                         {"math", luaopen_math},   {"utf8", luaopen_utf8}};
    for (size_t i = 0; i < COUNT_OF(libraries); i++)
        luaL_requiref(lua, libraries[i].name, libraries[i].func, true);
    for (size_t i = 0; i < COUNT_OF(guards); i++) {
        lua_settop(lua, 0);
        lua_getglobal(lua, guards[i].library);
        if (guards[i].price) {
            lua_getfield(lua, 1, guards[i].name);
            lua_pushinteger(lua, (lua_Integer)i);
            lua_pushcclosure(lua, call_guarded, 2);
        } else {
            lua_pushnil(lua);
        }
        lua_setfield(lua, 1, guards[i].name);
    }
    // Or a script could give strings a __tostring, and have its code run in the middle of a binding.
    lua_pushliteral(lua, "string");
    lua_getmetatable(lua, -1);
    lua_insert(lua, -2);
    lua_setfield(lua, -2, "__metatable");
    lua_register(lua, "setmetatable", set_metatable);
    lua_register(lua, "pairs", sorted_keys); // which the prelude wraps
    lua_settop(lua, 0);
}
