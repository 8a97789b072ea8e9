// Each chapter of the API, and the documents that come of it.
#include "base/text.h"
#include "formats/mode_file.h"
#include "game/scripting.h"
#include "game/wiring.h"
#include "platform/file.h"
#include "theatre.h"
#include "world/sounds.h"

#define assert_gives(line, expected) assert_string_equal(theatre_ask(theatre, "%s", line), expected)

TEST(bricks_are_added_found_changed_and_removed)
{
    Theatre *theatre = theatre_open(NULL);
    assert_gives(
        "bricks.add{from = {0, 0, 0}, to = {40, 20, 12}, color = '#F00', material = 'Glow', turn = 90}", "1");
    assert_gives("b = bricks.get(1) return b.at, b.size, b.color, b.material, b.solid",
                 "(20, 10, 6) (40, 20, 12) #ff0000 glow true");
    assert_non_null(
        strstr(theatre_ask(theatre, "bricks.add{{at = {100, 0, 6}}, {at = {20, 10, 6}}}"), "false "));
    assert_gives("bricks.count()", "1");
    assert_gives("bricks.add{{prop = 'barrel', at = {100, 0, 0}}, {shape = 'B_SpawnPoint', at = {200, 0, "
                 "2}}}, bricks.get(2).prop",
                 "2 barrel");
    assert_gives(
        "bricks.find({0, -50, 0}, {300, 50, 50}), bricks.find({0, -50, 0}, {300, 50, 50}, 'b_spawnpoint')",
        "{1, 2, 3} {3}");
    assert_gives("h = ray({20, 10, 100}, {20, 10, -9}) return h.brick, h.position, h.normal, ray({0, 0, 50}, "
                 "{0, 0, 60})",
                 "1 (20, 10, 12) (0, 0, 1)");
    assert_gives("bricks.set(1, {solid = false, at = {20, 10, 18}}), bricks.get(1).at.z, ray({20, 10, 100}, "
                 "{20, 10, -9}).brick",
                 "true 18 nil");
    assert_gives("bricks.remove{1, 2, 99}, bricks.count(), bricks.get(1)", "true 1");
    assert_gives("prefabs.place({items = {{part = 'wall'}, {part = 'prop', prop = 'chair', position = {0, "
                 "60, 0}}}}, {500, 0, 0}), bricks.count()",
                 "4 3");
    theatre_close(theatre);
}

TEST(what_a_player_builds_from_the_repl_is_one_step_of_her_undo)
{
    Theatre *theatre = theatre_open(NULL);
    Member *ada = theatre_join(theatre, "Ada");
    scripts_evaluate(theatre->scripts, ada,
                     "for i = 1, 5 do bricks.add{at = players.me().position // 1 + vec(i * 40, 0, 6)} end");
    assert_non_null(strstr(theatre_said(theatre), "console.lua:1: attempt"));
    scripts_evaluate(theatre->scripts, ada,
                     "for i = 1, 5 do bricks.add{at = players.me().position + vec(i * 40, 0, 6)} end");
    assert_int_equal(world_brick_count(theatre->game->world), 5);
    assert_ok(game_undo(theatre->game, ada, NULL, &error));
    assert_int_equal(world_brick_count(theatre->game->world), 0);
    theatre_close(theatre);
}

TEST(a_script_wires_gates_and_is_one_itself)
{
    Theatre *theatre = theatre_open(NULL);
    theatre_start(
        theatre,
        "local go, pin = bricks.add{gate = 'Rerouter', at = {0, 0, 2}}, bricks.add{gate = 'Rerouter', at = "
        "{0, 40, 2}}\n"
        "local edge = bricks.add{gate = 'edge detector exec', at = {40, 0, 2}}\n"
        "local own = bricks.add{gate = 'Script', settings = {Function = 'greet', B = 2}, at = {80, 0, 2}}\n"
        "local sign = bricks.add{at = {120, 0, 6}, components = {TextDisplay = {Color = '#102030'}}}\n"
        "wires.connect(go, 'RER_Output', edge, 'Input') wires.connect(edge, 'On rising edge', own, 'Exec')\n"
        "wires.connect(pin, 'RER_Output', own, 'A') wires.connect(own, 'W', sign, 'Text')\n"
        "gate('greet', function(name, times) return name:rep(times), vec(1, 2, 3) end)\n"
        "wait() wires.drive(pin, 'RER_Input', 'Ada') wires.drive(go, 'RER_Input', 1) wait(0.1)\n"
        "explode({900, 0, 0}) wait(0.1) -- which is no answer\n"
        "local fields = components.get(sign, 'TextDisplay') print(fields.Text, fields.Color, wires.read(own, "
        "'X'))\n"
        "wires.cut(sign, 'Text') components.set(sign, 'TextDisplay', {LineHeight = 5}) fields = "
        "components.get(sign, 'TextDisplay')\n"
        "components.remove(sign, 'TextDisplay') print(fields.LineHeight, fields.Color, components.get(sign, "
        "'TextDisplay'))");
    theatre_run(theatre, 20);
    assert_string_equal(theatre_said(theatre), "AdaAda #102030 (1, 2, 3)\n5.0 #102030");
    theatre_close(theatre);
}

TEST(entities_fall_fly_freeze_and_pass)
{
    Theatre *theatre = theatre_open(NULL);
    assert_gives("box = entities.add({at = {0, 0, 100}}, {tag = 'box'}) gone = entities.add({at = {90, 0, "
                 "6}}, {seconds = 1})",
                 "");
    theatre_run(theatre, 2 * TICKS_PER_SECOND);
    assert_gives(
        "entities.get(box).at.z < 7, #entities.list(), entities.list('box')[1] == box, entities.get(gone)",
        "true 1 true");
    assert_gives("entities.move(box, {0, 0, 500}) entities.throw(box, {300, 0, 0}) wait(0.5) "
                 "entities.freeze(box) wait(1) at = entities.get(box).at",
                 "");
    theatre_run(theatre, 2 * TICKS_PER_SECOND);
    assert_gives("at.x > 120 and at.x < 170 and at.z > 300, entities.get(box).frozen", "true true");
    assert_gives("entities.remove(box) return #entities.list(), bricks.count()", "0 0");
    theatre_close(theatre);
}

TEST(timers_keep_their_order_and_can_be_cancelled)
{
    Theatre *theatre = theatre_open(NULL);
    theatre_start(theatre,
                  "local beat = every(0.5, function() print('beat', now()) end)\n"
                  "after(1.25, function() cancel(beat) print('stop') end) cancel(after(1, error))\n"
                  "task(function(word) print(word) wait() print('next') end, 'first') print('second')");
    theatre_run(theatre, 3 * TICKS_PER_SECOND);
    assert_string_equal(theatre_said(theatre), "first\nsecond\nnext\nbeat 0.5\nbeat 1.0\nstop");
    theatre_close(theatre);
}

TEST(players_are_heard_of_changed_and_asked)
{
    Theatre *theatre = theatre_open(NULL);
    Game *game = theatre->game;
    theatre_start(
        theatre,
        "local seen = {}\n"
        "on('join', function(p) seen[p] = 1 print('join', p, p:ask('Well?', {'Yes', 'No'})) end)\n"
        "on('leave', function(p) print('leave', p.name, seen[p], p.is_here, p.position, p:hurt(1)) end)\n"
        "on('defeat', function(p, by) print('defeat', p, by) end)\n"
        "on('interact', function(p, _, tag) print(p, tag) end)\n"
        "command('Hello', function(p, words) p:tell(words .. '!') p:show('hi', {text = words, icon = "
        "'coin'}) end)\n"
        "local bot = bots.add({300, 0, 0}, {name = 'Rex', roam = 0})");
    Member *ada = theatre_join(theatre, "Ada");
    theatre_run(theatre, 70);
    const Widget dialog = ada->widgets.items[0];
    assert_refused(widget_press(game, ada, dialog.id, 3, &error), ERR_INVALID, "no such choice");
    assert_ok(widget_press(game, ada, dialog.id, 2, &error));
    assert_refused(widget_press(game, ada, dialog.id, 1, &error), ERR_MISSING, "no longer");
    theatre_run(theatre, 2);
    assert_true(scripts_have_command(theatre->scripts, "HELLO there"));
    game_report(game, (News){NEWS_COMMAND, .who = ada->id}, "hello <b>you");
    theatre_run(theatre, 1);
    assert_string_equal(theatre_said(theatre), "join Ada No\n<b>you!");
    assert_string_equal(widget_called(&ada->widgets, "hi")->text, "<b>you");
    assert_gives("p = players.find('ada') p:teleport({0, 0, 0}, 90) p:hurt(30) p:give('pistol') return "
                 "p.health, p.aim.y, p:may('fly'), #players.all()",
                 "70.0 1 true 1");
    assert_int_equal(ada->arms.slots[0].weapon, weapon_nearest("pistol"));
    assert_gives("bricks.add{at = {0, 60, 42}, components = {Interact = {ConsoleTag = 'bell'}}} "
                 "players.find('Rex'):hurt(999, p)",
                 "");
    assert_ok(game_interact(game, ada, vec3(0, 60, 42), &error));
    theatre_run(theatre, 1);
    game_leave(game, ada);
    theatre_run(theatre, 1);
    assert_string_equal(theatre_said(theatre), "defeat Rex Ada\nAda bell\nleave Ada 1 false nil");
    assert_true(game->characters.count == 1 && scripts_end(theatre->scripts, "test") &&
                game->characters.count == 0);
    theatre_close(theatre);
}

static void put_text(World *world, const char *path, const char *text)
{
    about_put_file(world_edit_about(world), path, (Bytes){(const uint8_t *)text, strlen(text)});
}

TEST(a_worlds_script_keeps_its_store_through_reloads_and_a_broken_store_is_kept)
{
    static const char *const counter =
        "local all = store.get('all', {runs = 0, list = {1.5, 'a', true}}) all.runs = all.runs + 1\n"
        "store.set('all', all) print(all.runs, all.list[2], #store.keys()) show('x', 'y')";
    World *world = world_create();
    put_text(world, SCRIPTS_FOLDER "Count.LUA", counter);
    Theatre *theatre = theatre_open(world);
    scripts_follow_world(theatre->scripts, CONSOLE);
    put_text(world, SCRIPTS_FOLDER "Count.LUA", "print(store.get('all').runs)");
    scripts_follow_world(theatre->scripts, CONSOLE);
    assert_string_equal(theatre_said(theatre), "1 a 1\n1");
    assert_int_equal(theatre->game->widgets.count, 0);
    put_text(world, "World/0/Brickyard/Stored/Count.json", "{");
    put_text(world, SCRIPTS_FOLDER "Count.LUA", counter);
    theatre->expects_faults = true;
    scripts_follow_world(theatre->scripts, CONSOLE);
    assert_non_null(strstr(theatre->fault, "Count.lua:1: what this script has stored does not read"));
    assert_int_equal(
        blob_bytes(about_find_file(world_about(world), "World/0/Brickyard/Stored/Count.json")->content).size,
        1);
    theatre_close(theatre);
}

static char *read_source(const char *relative)
{
    char *path = source_path(relative);
    Buffer bytes = {0};
    assert_ok(file_read(path, 1 << 20, &bytes, &error));
    write_u8(&bytes, 0);
    free(path);
    return (char *)bytes.items;
}

// Between the first fence of that language after the heading, and its end.
static char *listing_of(const char *page, const char *fence)
{
    const char *start = strstr(strstr(page, "## A whole game"), fence) + strlen(fence);
    return text_from_bytes(start, (size_t)(strstr(start, "```") - start));
}

TEST(the_guides_example_is_a_whole_game_in_under_100_lines)
{
    char *page = read_source("docs/scripting.md"), *rules = listing_of(page, "```lua\n"),
         *settings = listing_of(page, "```json\n");
    int lines = 0;
    for (const char *at = rules; (at = strchr(at, '\n')); at++)
        lines++;
    assert_true(lines > 20 && lines < 90);
    World *world = world_create();
    put_text(world, MODE_FOLDER "hill.lua", rules);
    put_text(world, MODE_FOLDER MODE_FILE, settings);
    Theatre *theatre = theatre_open(world);
    Game *game = theatre->game;
    Member *ada = theatre_join(theatre, "Ada");
    for (uint32_t round = 1; round <= 2; round++) {
        for (int second = 0; second < 600 && !(game->round.round == round && game->round.phase == ROUND_OVER);
             second++) {
            theatre_run(theatre, TICKS_PER_SECOND);
            if (round == 2 && game->round.round == 2)
                assert_ok(game_teleport(game, ada, widget_called(&game->widgets, "hill")->at, &error));
        }
        assert_int_equal(game->round.phase, ROUND_OVER);
        assert_true(game->round.winner.player && (game->round.winner.player == ada->id) == (round == 2));
        theatre_set(theatre, "Everybody", "bots", "0");
    }
    theatre_close(theatre);
    free(page);
    free(rules);
    free(settings);
}

// Frees the text.
static void check_document(const char *relative, char *text)
{
    char *path = source_path(relative);
    if (getenv("BRICKYARD_UPDATE_DOCS"))
        assert_ok(file_write(path, (Bytes){(uint8_t *)text, strlen(text)}, &error));
    char *kept = read_source(relative);
    if (strcmp(kept, text) != 0)
        fail_msg("%s is out of date: run this test with BRICKYARD_UPDATE_DOCS=1", relative);
    free(kept);
    free(text);
    free(path);
}

TEST(the_reference_and_the_definitions_are_current_and_name_only_what_exists)
{
    char *definitions = script_definitions();
    assert_ok(script_check("definitions", (Bytes){(uint8_t *)definitions, strlen(definitions)}, &error));
    Theatre *theatre = theatre_open(NULL);
    theatre_join(theatre, "Ada");
    theatre_ask(theatre, "Player, Vector = players.all()[1], vec()");
    int count = 0;
    for (const char *at = definitions; (at = strstr(at, "\nfunction ")); count++) {
        char *name = text_from_bytes(at + 10, strcspn(at + 10, "("));
        if (strchr(name, ':'))
            *strchr(name, ':') = '.';
        assert_string_equal(theatre_ask(theatre, "type(%s)", name), "function");
        free(name);
        at++;
    }
    assert_true(count > 70);
    theatre_close(theatre);
    check_document("docs/script-api.md", script_reference());
    check_document("docs/brickyard.d.lua", definitions);
}

TEST(the_manual_has_each_setting_of_modes_and_teams)
{
    char *page = read_source("docs/modes.md");
    for (int list = 0; list < 2; list++)
        for (const ModeField *field = list ? team_fields() : mode_fields(); field->key; field++) {
            char *start = text_format("| `%s` | %s | ", field->key, field->title);
            if (!strstr(page, start) || !strstr(page, field->help))
                fail_msg("docs/modes.md lacks %s", start);
            free(start);
        }
    free(page);
}
TEST(the_manual_has_each_sound)
{
    char *page = read_source("docs/sound.md");
    for (SoundId each = SOUND_NONE + 1; each < SOUND_COUNT; each++) {
        char *key = text_format("`%s`", sound_at(each)->key);
        if (!strstr(page, key))
            fail_msg("docs/sound.md lacks %s", key);
        free(key);
    }
    free(page);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bricks_are_added_found_changed_and_removed),
        cmocka_unit_test(what_a_player_builds_from_the_repl_is_one_step_of_her_undo),
        cmocka_unit_test(a_script_wires_gates_and_is_one_itself),
        cmocka_unit_test(entities_fall_fly_freeze_and_pass),
        cmocka_unit_test(timers_keep_their_order_and_can_be_cancelled),
        cmocka_unit_test(players_are_heard_of_changed_and_asked),
        cmocka_unit_test(a_worlds_script_keeps_its_store_through_reloads_and_a_broken_store_is_kept),
        cmocka_unit_test(the_guides_example_is_a_whole_game_in_under_100_lines),
        cmocka_unit_test(the_reference_and_the_definitions_are_current_and_name_only_what_exists),
        cmocka_unit_test(the_manual_has_each_setting_of_modes_and_teams),
        cmocka_unit_test(the_manual_has_each_sound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
