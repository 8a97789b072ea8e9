// No script gets out, or runs away.
#include "base/hash.h"
#include "base/text.h"
#include "script/patterns.h"
#include "theatre.h"

#include <lauxlib.h>
#include <lualib.h>

// The code is on the second line.
static void check_stops(const char *code, const char *words)
{
    Theatre *theatre = theatre_open(NULL);
    char *source = text_format("local function spin() repeat until false end;\n%s", code);
    theatre->expects_faults = true;
    theatre_start(theatre, source);
    for (int tick = 0; tick < 2000 && !*theatre->fault; tick++)
        theatre_run(theatre, 1);
    if (!strstr(theatre->fault, words) ||
        !text_starts_with(theatre->fault, strstr(code, "spin") ? "test.lua:1: " : "test.lua:2: "))
        fail_msg("%s\ngave: %s", code, theatre->fault);
    assert_string_equal(scripts_status(theatre->scripts, 0).fault, theatre->fault);
    assert_int_equal(scripts_status(theatre->scripts, 0).bytes, 0);
    assert_string_equal(theatre_ask(theatre, "1 + 1"), "2");
    free(source);
    theatre_close(theatre);
}

TEST(a_script_reaches_no_file_process_or_bytecode)
{
    Theatre *theatre = theatre_open(NULL);
    assert_string_equal(
        theatre_ask(theatre, "io or os or package or require or debug or load or loadfile or dofile or "
                             "collectgarbage or string.dump or ('').dump or coroutine.close"),
        "nil");
    theatre->expects_faults = true;
    theatre_start(theatre, "\x1bLuaT");
    assert_string_equal(theatre->fault,
                        "test.lua:1: a script is text of at most 256 KiB, and never bytecode");
    theatre_start(theatre, "\xef\xbb\xbf\x1bLuaT");
    assert_non_null(strstr(theatre->fault, "binary chunk"));
    theatre_close(theatre);
}

TEST(endless_loops_stop_however_they_are_wrapped)
{
    static const char *const codes[] = {
        "while true do end",
        "::again:: goto again",
        "while true do pcall(spin) end",
        "while true do xpcall(spin, spin) end",
        "xpcall(error, spin)",
        "while true do coroutine.resume(coroutine.create(spin)) end",
        "while true do pcall(coroutine.wrap(spin)) end",
        "while true do coroutine.wrap(function() end)() end",
        "local _ <close> = setmetatable({}, {__close = spin}) spin()",
        "coroutine.wrap(function() local _ <close> = setmetatable({}, {__close = spin}) spin() end)()",
        "print(setmetatable({}, {__tostring = spin}))",
        "table.sort({1, 2}, spin)",
        "('a'):gsub('a', spin)",
        "on('tick', spin)",
        "after(1, spin)",
        "every(0, function() for _ = 1, 1e6 do end end)",
        "local function f() return f() end f()",
        "local function f() task(f) end while true do task(function() wait(1) end) end",
        "local function f() wait() task(f) task(f) end f()",
        "while true do print('a') end",
        "while true do say('a') end",
        "while true do ray({0, 0, 9}, {400000, 0, 9}) end",
        "while true do explode({0, 0, 0}) end",
    };
    for (size_t i = 0; i < COUNT_OF(codes); i++)
        check_stops(codes[i], "budget");
}

TEST(recursion_and_memory_meet_a_budget)
{
    check_stops("local function f() return 1 + f() end f()", "budget");
    check_stops("local function f() pcall(f) pcall(f) end f()", "5,000 calls");
    check_stops("local function f() task(f) end f()", "stack overflow");
    check_stops("local s = 'x' while true do s = s .. s end", "1 MiB of memory");
    check_stops("local s = 'x' while true do pcall(function() s = s .. s end) end", "1 MiB of memory");
    check_stops("local t = {} while true do t[#t + 1] = ('x'):rep(100000) .. #t wait() end",
                "32 MiB of memory");
    check_stops("string.pack('c2000000000', '')", "budget");
    check_stops("('x'):rep(1e9)", "budget");
    check_stops("local t = {} t.t = t store.set('t', t)", "16 deep");
    check_stops("for i = 1, 1e9 do store.set('k' .. i, ('x'):rep(9999)) wait() end", "256 KiB");
    check_stops("for i = 1, 1e9 do show(i, 'a') end", "at most 48");
    check_stops("while true do bots.add({math.random(9000), math.random(9000), 0}) wait() end", "at most");
}

TEST(what_would_hang_inside_the_library_is_refused_beforehand)
{
    static const char *const codes[] = {
        "(('a'):rep(40)):find(('a*'):rep(40) .. 'b')",
        "(('a'):rep(40)):match(('a?'):rep(40) .. ('a'):rep(40))",
        "for _ in (('a'):rep(9000)):gmatch('.-.-.-b') do end",
        "(('a'):rep(90000)):gsub('%b()x', '') ;(('('):rep(90000)):gsub('%b()', '')",
        "(('a'):rep(90000)):gsub('', ('%0'):rep(90000))",
        "(('a'):rep(900000)):find(('a'):rep(400000) .. 'b', 1, true)",
        "(''):rep(1e15)",
        "table.move({}, 1, 1e15, 1)",
        "table.concat(setmetatable({}, {__index = function() return '' end}), '', 1, 1e15)",
        "local t = {} for i = 60, 0, -1 do t[1 << i] = 1 end while true do table.insert(t, 1, 1) end",
        "local a, b = ('x'):rep(900000), ('x'):rep(900000) while true do local _ = a < b end",
    };
    for (size_t i = 0; i < COUNT_OF(codes); i++)
        check_stops(codes[i], "budget");
    check_stops("local t = {} for i = 1, 40000 do t[i] = 1 end for i = 1, 39999 do t[i] = nil end while true "
                "do next(t) end",
                "budget");
    check_stops("setmetatable({}, {__gc = print})", "may not use __gc");
    check_stops("setmetatable({}, {__mode = 'k'})", "may not use __mode");
    check_stops("setmetatable({}, {__index = utf8.len})", "written in Lua");
    check_stops("getmetatable(vec()).__gc = print", "attempt to index");
    check_stops("getmetatable('').__tostring = print", "attempt to index");
}

TEST(floods_of_edits_are_spread_over_ticks_and_then_stopped)
{
    Theatre *theatre = theatre_open(NULL);
    theatre_start(theatre, "for i = 1, 3000 do assert(bricks.add{at = {i * 20, 0, 6}}) end print('done')");
    uint64_t before = 0;
    for (int tick = 0; tick < 30; tick++, theatre_run(theatre, 1)) {
        assert_true(world_brick_count(theatre->game->world) - before <= 140);
        before = world_brick_count(theatre->game->world);
    }
    assert_true(before == 3000 && strcmp(theatre_said(theatre), "done") == 0);
    theatre_close(theatre);
    check_stops(
        "local t = {} for i = 1, 500 do t[i] = {at = {i * 20, 0, 6}} end while true do bricks.add(t) end",
        "budget");
    check_stops(
        "coroutine.wrap(function() while true do bricks.remove(bricks.add{at = {0, 0, 6}}) end end)()",
        "budget of edits");
    check_stops("for i = 0, 1e9 do entities.add({at = {i % 50 * 30, i // 50 * 30, 6}}, {frozen = true}) end",
                "budget of entities");
}

TEST(errors_name_the_file_and_the_line)
{
    check_stops("if", "near <eof>");
    check_stops("error('mine', 0)", "mine");
    check_stops("error({})", "no text");
    check_stops("local _ = vec() + 1", "attempt to index");
    check_stops("on('tock', print)", "no event \"tock\"");
    check_stops("after(1)", "a function is needed");
    check_stops("bricks.add{at = {0, 0, 6}, colour = 1}", "\"colour\" is none of: at from");
    check_stops("bricks.add{at = {0, 0, 0 / 0}}", "is not from");
    check_stops("bricks.add{at = {0, 0, 6}, size = {5, 5, 5}}", "even");
    check_stops("coroutine.wrap(wait)()", "for a task");
}

TEST(ordinary_lua_works_and_files_read_however_they_were_saved)
{
    Theatre *theatre = theatre_open(NULL);
    theatre_start(
        theatre,
        "\xef\xbb\xbf#!/usr/bin/env lua\r\n\r\nlocal Class = {}\r\nClass.__index = Class\r\nfunction "
        "Class:two() return 2 end\r\n"
        "local one = setmetatable({}, Class) local t = {3, 1, 2} table.sort(t)\r\n"
        "print(one:two(), getmetatable(one) == Class, table.concat(t), xpcall(error, string.upper, 'a'))\r\n"
        "print(('a b'):gsub('%w', {a = 'x'}), ('k=v'):match('(%w+)=(%w+)'))\r\n"
        "for key in pairs{b = 1, a = 1, 7, [-1] = 1} do print(key) end\r\n");
    assert_string_equal(theatre_said(theatre), "2 true 123 false A\nx b k v\n-1\n1\na\nb");
    theatre_close(theatre);
}

// If the count went another way than Lua does, a pattern could slip past it.
TEST(the_price_of_a_pattern_follows_luas_own_matching)
{
    static const char *const pieces[] = {
        "a",     "b",   ".", "%a", "%D",   "*",     "+",      "-",  "?",  "(", ")", "()", "[ab]", "[^a-c]",
        "[%d-]", "[]]", "[", "%",  "%b()", "%f[a]", "%f[%z]", "%1", "%2", "^", "$", "%(", "1"};
    lua_State *lua = luaL_newstate();
    luaL_requiref(lua, "string", luaopen_string, false);
    Random random = {11};
    int matched = 0;
    for (int trial = 0; trial < 60000; trial++) {
        char pattern[64] = "", text[16] = "";
        for (int i = random_between(&random, 0, 6), length = 0; i > 0; i--)
            length += sprintf(pattern + length, "%s", pieces[random_next(&random) % COUNT_OF(pieces)]);
        for (int i = random_between(&random, 0, 12); i--;)
            text[i] = "aaab1()]-"[random_between(&random, 0, 8)];
        lua_settop(lua, 1);
        lua_getfield(lua, 1, "gsub");
        lua_pushstring(lua, text);
        lua_pushstring(lua, pattern);
        lua_pushstring(lua, "");
        int64_t matches;
        pattern_steps((Bytes){(uint8_t *)text, strlen(text)}, (Bytes){(uint8_t *)pattern, strlen(pattern)}, 0,
                      PATTERN_REPLACED, 1 << 20, &matches);
        if (lua_pcall(lua, 3, 2, 0) == LUA_OK && lua_tointeger(lua, -1) != matches)
            fail_msg("\"%s\" in \"%s\": %d", pattern, text, (int)matches);
        matched += matches > 0;
    }
    assert_true(matched > 5000);
    lua_close(lua);
}

TEST(a_script_with_the_repls_name_is_not_the_repl)
{
    Theatre *theatre = theatre_open(NULL);
    theatre_ask(theatre, "mine = 1");
    const char *source = "mine = 2";
    assert_ok(scripts_start(theatre->scripts, "console", (Bytes){(const uint8_t *)source, strlen(source)},
                            CONSOLE, &error));
    assert_string_equal(theatre_ask(theatre, "mine"), "1");
    assert_int_equal(scripts_count(theatre->scripts), 2);
    theatre_close(theatre);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_script_reaches_no_file_process_or_bytecode),
        cmocka_unit_test(endless_loops_stop_however_they_are_wrapped),
        cmocka_unit_test(recursion_and_memory_meet_a_budget),
        cmocka_unit_test(what_would_hang_inside_the_library_is_refused_beforehand),
        cmocka_unit_test(floods_of_edits_are_spread_over_ticks_and_then_stopped),
        cmocka_unit_test(errors_name_the_file_and_the_line),
        cmocka_unit_test(ordinary_lua_works_and_files_read_however_they_were_saved),
        cmocka_unit_test(the_price_of_a_pattern_follows_luas_own_matching),
        cmocka_unit_test(a_script_with_the_repls_name_is_not_the_repl),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
