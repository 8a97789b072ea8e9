// Scripts, modes and plugins, as a host and their players meet them.
#include "base/text.h"
#include "formats/mode_file.h"
#include "game/life.h"
#include "platform/clock.h"
#include "platform/file.h"
#include "server/plugins/store.h"
#include "server/state.h"
#include "venue.h"

#include <sys/stat.h>

static void write_in(const Venue *venue, const char *folder, const char *name, const char *content)
{
    char *whole = text_format("%s/%s", venue->folder, folder), *path = text_format("%s/%s", whole, name);
    assert_ok(folder_make(whole, &error));
    assert_ok(file_write(path, (Bytes){(const uint8_t *)content, strlen(content)}, &error));
    assert_int_equal(chmod(path, 0700), 0);
    free(whole);
    free(path);
}

TEST(the_repl_answers_in_chat_and_on_the_console_and_survives_a_runaway)
{
    Venue *venue = venue_open();
    Visitor *ada = venue_host(venue, "Ada"), *bob = venue_admit(venue, "Bob");
    visitor_say(venue, ada, "/lua x = 20");
    assert_holds(visitor_say(venue, ada, "/lua x + 1, players.me(), {a = 'b'}"), "21 Ada {a = \"b\"}");
    assert_holds(visitor_say(venue, bob, "/lua x"), "you may not run scripts");
    assert_holds(visitor_say(venue, ada, "/lua while true do end"),
                 "console.lua:1: it has used up its budget");
    venue_run(venue, "lua bricks.add{at = {200, 0, 6}}, 'a\\nb'");
    venue_wait(venue, 10);
    assert_holds(venue_log(venue), "Script: console: 1 a?b");
    assert_int_equal(world_brick_count(bob->guest->world), 1);
    venue_close(venue);
}

TEST(a_script_reloads_as_its_file_is_saved_and_its_author_sees_its_errors)
{
    Venue *venue = venue_open();
    Visitor *ada = venue_host(venue, "Ada"), *bob = venue_admit(venue, "Bob");
    assert_holds(visitor_say(venue, ada, "/script add ../x"), "ERROR");
    write_in(venue, "scripts", "greet.lua",
             "command('hi', function(p, words) p:tell('one ' .. words) end)\ncommand('kick', "
             "error)\non('chat', function(p, t) say(t:upper()) end)");
    assert_holds(visitor_say(venue, ada, "/script add greet"), "Added greet.lua");
    assert_holds(visitor_say(venue, bob, "/hi /stop"), "one /stop");
    assert_holds(visitor_say(venue, bob, "quiet"), "QUIET");
    assert_holds(visitor_say(venue, bob, "/kick Ada"), "you may not");
    write_in(venue, "scripts", "greet.lua", "\nif");
    venue_wait(venue, TICKS_PER_SECOND);
    assert_holds(visitor_heard(ada), "Not reloaded: greet.lua:2:");
    assert_holds(visitor_say(venue, bob, "/hi a"), "one a");
    write_in(venue, "scripts", "greet.lua", "command('hi', function(p)\np:tell('two')\np:fly() end)");
    venue_wait(venue, TICKS_PER_SECOND);
    assert_holds(visitor_say(venue, bob, "/hi"), "two");
    assert_lacks(visitor_heard(bob), "greet.lua");
    assert_holds(visitor_heard(ada), "A script has stopped: greet.lua:3: a player has no \"fly\"");
    write_in(venue, "scripts", "greet.lua", "-- something else");
    assert_holds(visitor_say(venue, ada, "/script remove GREET"), "greet 2.lua");
    assert_holds(visitor_say(venue, ada, "/scripts"), "in this world: 0");
    venue_close(venue);
}

static World *world_with_script(const char *source)
{
    World *world = world_create();
    about_put_file(world_edit_about(world), SCRIPTS_FOLDER "found.lua",
                   (Bytes){(const uint8_t *)source, strlen(source)});
    return world;
}

TEST(a_world_from_elsewhere_asks_once_before_its_scripts_run)
{
    Venue *venue = venue_create();
    assert_ok(venue_start(venue, world_with_script("print('ran')"), &error));
    Visitor *bob = venue_admit(venue, "Bob"), *ada = venue_host(venue, "Ada");
    venue_wait(venue, 5);
    assert_true(visitor_member(venue, ada)->widgets.count == 1 &&
                visitor_member(venue, bob)->widgets.count == 0);
    assert_holds(visitor_say(venue, bob, "/press server:scripts 2"), "no longer on your screen");
    visitor_say(venue, ada, "/press server:scripts 1");
    assert_holds(venue_log(venue), "do not run");
    assert_lacks(venue_log(venue), "found: ran");
    venue_dismiss(venue, ada);
    visitor_say(venue, venue_host(venue, "Ada"), "/press server:scripts 2");
    assert_holds(venue_log(venue), "found: ran");
    venue_stop(venue);
    assert_ok(venue_start(venue, world_with_script("print('ran')"), &error));
    assert_holds(venue_run(venue, "script list"), "found runs");
    assert_lacks(venue_run(venue, "script off"), "found runs");
    assert_holds(venue_run(venue, "script on"), "found runs");
    venue_stop(venue);
    assert_ok(venue_start(venue, world_with_script("print('ran') "), &error));
    assert_holds(venue_run(venue, "script list"), "Some wait");
    assert_holds(venue_run(venue, "script allow"), "found runs");
    venue_close(venue);
}

TEST(a_mode_is_made_by_commands_saved_as_a_bundle_and_put_on_another_world)
{
    Venue *venue = venue_open();
    write_in(venue, "scripts", "extra.lua",
             "on('round', function(n) say('Round ' .. n .. ' of ' .. game.setting('name')) end)");
    static const char *const lines[] = {
        "team add Hot Shots", "team add Blue",  "team set \"hot shots\" lives 3",
        "mode set name Tag",  "mode set on on", "script add extra mode",
        "mode save tag"};
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        assert_lacks(venue_run(venue, "%s", lines[i]), "Error");
    assert_holds(venue_run(venue, "mode save tag"), "is there already");
    assert_holds(venue_run(venue, "mode set secnds 1"), "the nearest is seconds");
    assert_holds(venue_run(venue, "team add blue"), "two teams");
    assert_holds(venue_run(venue, "mode use nothing"), "those built in are deathmatch");
    venue_stop(venue);
    assert_ok(venue_start(venue, NULL, &error));
    Visitor *bob = venue_admit(venue, "Bob");
    const Member *member = visitor_member(venue, bob);
    assert_holds(venue_run(venue, "mode use tag"), "Playing Tag");
    venue_wait(venue, 70);
    assert_holds(visitor_heard(bob), "Round 1 of Tag");
    assert_true(member->standing.lives == 3 && !permissions_have(bob->permissions, PERMISSION_PLACE));
    assert_holds(visitor_say(venue, bob, "/team join blue"), "You are in Blue");
    assert_holds(venue_run(venue, "Server.Players.SetTeam Bob 0"), "Hot Shots");
    assert_holds(venue_run(venue, "Server.Players.SetLeaderboardValue Bob Flags -2"), "Flags of Bob: -2");
    assert_holds(venue_run(venue, "Server.Players.GiveItem Bob Weapon_Pistol"), "Gave Bob");
    assert_holds(venue_run(venue, "Server.Players.RemoveItem Bob Weapon_Pistol"), "Took from Bob");
    assert_holds(venue_run(venue, "Server.Players.Kill Bob"), "0 health");
    assert_holds(venue_run(venue, "Server.GameMode.EndRound blue"), "Blue won");
    assert_holds(venue_run(venue, "Server.GameMode.NextRound"), "Round 2");
    assert_holds(venue_run(venue, "mode undo"), "No game");
    venue_wait(venue, 10);
    assert_true(permissions_have(bob->permissions, PERMISSION_PLACE) && !member_is_dead(member));
    venue_close(venue);
}

// Plugins run by the wall's clock.
static void wait_for(Venue *venue, const char *(*read)(const void *), const void *source, const char *words)
{
    for (int i = 0; i < 30000 && !strstr(read(source), words); i++) {
        venue_wait(venue, 1);
        clock_sleep_until(clock_now() + NS_PER_SECOND / 1000);
    }
    assert_holds(read(source), words);
}

static const char *log_of(const void *venue)
{
    return venue_log(venue);
}

static const char *ears_of(const void *visitor)
{
    return visitor_heard(visitor);
}

static void install(const Venue *venue, const char *name, const char *program)
{
    char *folder = text_format("plugins/%s", name);
    write_in(venue, folder, "doc.json",
             "{\"description\": \"A trial.\", \"config\": {\"greeting\": {\"default\": \"Hello\"}}}");
    write_in(venue, folder, "omegga_plugin", program);
    free(folder);
}

TEST(the_guides_plugin_greets_counts_and_remembers)
{
    char *path = source_path("docs/plugins.md");
    Buffer page = {0};
    assert_ok(file_read(path, 1 << 20, &page, &error));
    write_u8(&page, 0);
    const char *start = strstr((char *)page.items, "#!/usr/bin/env node");
    char *program = text_from_bytes(start, (size_t)(strstr(start, "```") - start));
    Venue *venue = venue_create();
    install(venue, "greeter", program);
    for (int visit = 1; visit <= 2; visit++) {
        venue->log.count = 0;
        assert_ok(venue_start(venue, NULL, &error));
        wait_for(venue, log_of, venue, "greeter has started");
        Visitor *bob = venue_admit(venue, "Bob");
        wait_for(venue, ears_of, bob, visit == 1 ? "Hello, Bob! This is visit 1." : "This is visit 2.");
        visitor_say(venue, bob, "/spot");
        wait_for(venue, ears_of, bob, "You are at");
        assert_holds(visitor_say(venue, bob, "/plugin stop greeter"), "only the console and the host");
        venue_stop(venue);
        assert_holds(venue_log(venue), "greeter has stopped");
    }
    venue_close(venue);
    array_free(&page);
    free(program);
    free(path);
}

#define READY "#!/bin/sh\necho '{\"id\":1,\"result\":{\"registeredCommands\":[\"Echo\"]}}'\n"

TEST(a_plugin_hears_events_and_has_its_calls_answered_or_refused)
{
    static const char *const calls[][2] = {
        {"\"getPlayers\"", "[{\"name\":\"Bob\""},
        {"\"getAllPlayerPositions\"", "\"isDead\":false"},
        {"\"getRoleSetup\"", "\"name\":\"Admin\""},
        {"\"getBanList\"", "\"banList\""},
        {"\"player.getRoles\",\"params\":\"bob\"", "[\"Moderator\"]"},
        {"\"player.giveItem\",\"params\":{\"target\":\"Bob\",\"item\":\"Weapon_Bow\"}", "\"result\":true"},
        {"\"player.damage\",\"params\":{\"target\":\"Bob\",\"amount\":\"much\"}", "must be a number"},
        {"\"player.kill\",\"params\":\"Nobody\"", "no player \\\"Nobody\\\""},
        {"\"exec\",\"params\":\"team add Green\"", "LogConsole: Changed the mode"},
        {"\"store.set\",\"params\":[\"k\",{\"a\":1}]", "\"id\":109,\"result\":null"},
        {"\"store.keys\"", "[\"k\"]"},
        {"\"plugin.emit\",\"params\":[\"spy\",\"ping\",5]", "[\"ping\",\"spy\",[5]]"},
        {"\"nonsense\"", "-32601"},
    };
    Buffer program = {0};
    write_bytes(&program, READY "read a; read b; read c; read d\n",
                strlen(READY "read a; read b; read c; read d\n"));
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        char *line = text_format("cat <<'END'\n{\"id\":%zu,\"method\":%s}\nEND\n", 100 + i, calls[i][0]);
        write_bytes(&program, line, strlen(line));
        free(line);
    }
    write_bytes(&program, "exec cat >&2\n", sizeof "exec cat >&2\n");
    Venue *venue = venue_open();
    Visitor *bob = venue_admit_as(venue, "Bob", "Moderator");
    install(venue, "spy", (char *)program.items);
    assert_holds(venue_run(venue, "plugin start spy"), "Started");
    wait_for(venue, log_of, venue, "spy has started");
    visitor_say(venue, bob, "first");
    for (size_t i = 0; i < COUNT_OF(calls); i++)
        wait_for(venue, log_of, venue, calls[i][1]);
    visitor_say(venue, bob, "/ECHO a  b");
    wait_for(venue, log_of, venue, "{\"method\":\"cmd:echo\",\"params\":[\"Bob\",\"a\",\"b\"]");
    visitor_say(venue, bob, "!roll 6");
    wait_for(venue, log_of, venue, "{\"method\":\"chatcmd:roll\",\"params\":[\"Bob\",\"6\"]");
    venue_dismiss(venue, bob);
    wait_for(venue, log_of, venue, "{\"method\":\"leave\",\"params\":[{\"name\":\"Bob\"");
    venue_run(venue, "plugin stop spy");
    wait_for(venue, log_of, venue, "spy has stopped");
    venue_close(venue);
    array_free(&program);
}

TEST(a_stuck_dead_or_babbling_plugin_stalls_nothing)
{
    Venue *venue = venue_create();
    install(venue, "deaf", READY "exec sleep 600\n");
    install(venue, "dead", "#!/bin/sh\necho oops >&2\nexit 3\n");
    install(venue, "mute", "#!/bin/sh\nexec sleep 600\n");
    install(venue, "babble", READY "exec yes '{]'\n");
    install(venue, "endless", READY "exec tr '\\0' a </dev/zero\n");
    install(venue, "broken", "no program");
    assert_ok(venue_start(venue, NULL, &error));
    Visitor *bob = venue_admit(venue, "Bob");
    wait_for(venue, log_of, venue, "dead has ended, with status 3");
    wait_for(venue, log_of, venue, "endless was ended: a line of its is longer");
    wait_for(venue, log_of, venue, "deaf has started");
    for (int i = 0; i < 8000; i++)
        server_log(venue->server, "Test", "%0200d", i);
    wait_for(venue, log_of, venue, "deaf was ended: it does not read");
    assert_holds(venue_log(venue), "dead: oops");
    assert_holds(venue_log(venue), "broken did not start: cannot run");
    assert_holds(venue_run(venue, "plugins"), "mute has not answered yet");
    assert_holds(visitor_say(venue, bob, "still here"), "still here");
    venue_stop(venue);
    assert_holds(venue_log(venue), "mute was ended: it did not stop in time");
    venue_close(venue);
}

TEST(a_plugins_store_counts_alike_after_a_restart_and_outlasts_a_failed_write)
{
    Venue *venue = venue_create();
    const char *folder = venue->folder;
    PluginStore store = {0};
    json_t *small = json_integer(1), *large = json_sprintf("%*s", STORE_MOST_BYTES - 13, "");
    assert_ok(plugin_store_read(&store, folder, &error));
    assert_ok(plugin_store_put(&store, "a", small, &error));
    assert_ok(plugin_store_put(&store, "b", large, &error));
    assert_ok(plugin_store_write(&store, folder, &error));
    assert_ok(plugin_store_read(&store, folder, &error));
    assert_int_equal(store.bytes, STORE_MOST_BYTES);
    assert_ok(plugin_store_put(&store, "a", small, &error));
    assert_refused(plugin_store_put(&store, "c", small, &error), ERR_LIMIT, "1 MiB");
    assert_ok(plugin_store_put(&store, "b", NULL, &error));

    char *absent = text_format("%s/absent", folder);
    assert_int_not_equal(plugin_store_write(&store, absent, NULL), ERR_NONE);
    assert_ok(plugin_store_read(&store, absent, &error));
    assert_int_equal(json_object_size(store.values), 1);
    free(absent);
    json_decref(store.values);
    json_decref(small);
    json_decref(large);
    venue_close(venue);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_repl_answers_in_chat_and_on_the_console_and_survives_a_runaway),
        cmocka_unit_test(a_script_reloads_as_its_file_is_saved_and_its_author_sees_its_errors),
        cmocka_unit_test(a_world_from_elsewhere_asks_once_before_its_scripts_run),
        cmocka_unit_test(a_mode_is_made_by_commands_saved_as_a_bundle_and_put_on_another_world),
        cmocka_unit_test(the_guides_plugin_greets_counts_and_remembers),
        cmocka_unit_test(a_plugin_hears_events_and_has_its_calls_answered_or_refused),
        cmocka_unit_test(a_stuck_dead_or_babbling_plugin_stalls_nothing),
        cmocka_unit_test(a_plugins_store_counts_alike_after_a_restart_and_outlasts_a_failed_write),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
