// Circuits as a player makes and works them.
#include "client/markup.h"
#include "rig.h"
#include "server/state.h"
#include "support/bricks.h"
#include "tools/microchip.h"
#include "wires/fitted.h"
#include "workbench.h"
#include "world/survey.h"

#include <string.h>

static Rig *start(void **state, World *world)
{
    Rig *rig = rig_start_as(state, world);
    rig_fly_to(rig, vec3(1000, 0, 40));
    rig_take_tool(rig, TOOL_CONNECTOR);
    return rig;
}

static Brick on_screen(const Rig *rig, BrickId id)
{
    return world_brick_state(rig->play.replica.world, id, NULL).brick;
}

static Vec3 top_of(const Rig *rig, BrickId brick)
{
    return place_on_brick(rig->play.replica.world, brick, vec3(0, 0, 1.9F));
}

static void aim_at_port(Rig *rig, BrickId brick, const char *title, bool is_output)
{
    const World *world = rig->play.replica.world;
    rig_look_at(rig, place_on_brick(world, brick, bench_terminal(world, brick, title, is_output).place));
    rig_run(rig, 1);
    for (int turns = 0; strcmp(connecting_chosen(&rig->play.wiring.connecting)->title.text, title) != 0;
         turns++) {
        assert_in_range(turns, 0, 30);
        play_press(&rig->play, ACTION_NEXT_SLOT, 1);
    }
}

static void click_port(Rig *rig, BrickId brick, const char *title, bool is_output, Action action)
{
    aim_at_port(rig, brick, title, is_output);
    play_press(&rig->play, action, 0);
    play_release(&rig->play, action, 0);
    rig_settle(rig);
}

static void work(Rig *rig, BrickId brick)
{
    rig_look_at(rig, top_of(rig, brick));
    rig_tap(rig, SDL_SCANCODE_E, SDL_KMOD_NONE);
    rig_run(rig, 40);
}

static bool is_visible(const Rig *rig, BrickId brick)
{
    return on_screen(rig, brick).traits.flags & BRICK_VISIBLE;
}

static void select_between(Rig *rig, BrickId first, BrickId last)
{
    rig_take_tool(rig, TOOL_SELECTOR);
    rig_use_at(rig, top_of(rig, first), SDL_KMOD_NONE);
    rig_use_at(rig, top_of(rig, last), SDL_KMOD_NONE);
}

static int64_t output_of(const Rig *rig, BrickId brick, const char *port)
{
    const Game *game = rig->server->game;
    const Outlet outlet = {brick, fittings_of(game->world, brick)->components.items[0].type, port};
    return circuit_read(game->circuit, circuit_tap(game->circuit, game->world, outlet)).integer;
}

TEST(wires_are_made_cut_and_undone_whatever_they_have_changed)
{
    World *world = world_create();
    const BrickId lever = bench_place(world, "B_Switch_Test", 1045, -25),
                  other = bench_place(world, "PB_DefaultBrick", 1045, 35);
    Rig *rig = start(state, world);
    const uint64_t before = rig_hash(rig);
    rig_press(rig, SDL_SCANCODE_3, SDL_KMOD_NONE);
    rig_use_at(rig, vec3(1045, 5, 0), SDL_KMOD_NONE);
    const BrickId lamp = other + 1;
    rig_take_tool(rig, TOOL_CONNECTOR);
    click_port(rig, lever, "Switch: Enabled", true, ACTION_USE);
    assert_true(rig_shows_text(rig, "Flip the switch"));
    click_port(rig, lamp, "Brick: Visibility", false, ACTION_MULTI_CONNECT);
    click_port(rig, other, "Brick: Visibility", false, ACTION_USE);
    rig_run(rig, 30);
    assert_true(!is_visible(rig, lamp) && !is_visible(rig, other));
    work(rig, lever);
    assert_true(is_visible(rig, lamp) && is_visible(rig, other));
    assert_string_equal(
        catalog_text(world_catalog(rig->play.replica.world),
                     catalog_kind(world_catalog(rig->play.replica.world), on_screen(rig, lever).kind)->asset),
        "B_Switch_Flipped");
    work(rig, lever);

    click_port(rig, other, "Brick: Visibility", false, ACTION_DELETE);
    rig_run(rig, 30);
    assert_true(!is_visible(rig, lamp) && is_visible(rig, other));
    click_port(rig, lamp, "Brick: Visibility", false, ACTION_PICK);
    assert_true(rig_shows_text(rig, "Switch: Enabled · now click an input"));
    for (int i = 0; i < 4; i++)
        rig_press(rig, SDL_SCANCODE_Z, SDL_KMOD_LCTRL);
    assert_int_equal(rig_hash(rig), before);
    rig_stop(rig);
}

TEST(a_cycle_and_unlike_types_are_refused_and_shown)
{
    World *world = world_create();
    const BrickId first = bench_place(world, "NOT", 1045, -15), second = bench_place(world, "OR", 1045, 5),
                  color = bench_place(world, "Make Color", 1045, 25);
    bench_wire(world, first, "Output", second, "Input A");
    Rig *rig = start(state, world);
    click_port(rig, second, "Output", true, ACTION_USE);
    click_port(rig, first, "Input", false, ACTION_USE);
    assert_true(rig_shows_toast(rig, "close a cycle through NOT, OR"));
    assert_int_equal(rig->play.wiring.connecting.loop.count, 2);
    rig_press(rig, SDL_SCANCODE_ESCAPE, SDL_KMOD_NONE);
    click_port(rig, color, "Output", true, ACTION_USE);
    click_port(rig, first, "Input", false, ACTION_USE);
    assert_true(rig_shows_toast(rig, "of type colour cannot enter Input, which is of type bool"));

    // The server refuses it too.
    Fittings *fittings = fittings_copy(fittings_of(rig->play.replica.world, second));
    fittings->wires.items[0].source = second;
    fittings->wires.items[0].source_component = fittings->components.items[0].type;
    Edit edit = {0};
    edit_fit(&edit, second, fittings);
    fittings_release(fittings);
    replica_send_edit(&rig->play.replica, edit, (EditManner){0});
    rig_settle(rig);
    assert_true(rig_shows_toast(rig, "close a cycle through OR;"));
    rig_stop(rig);
}

// A switch sets it for good. Its bricks are the switch, an OR and a buffer.
static World *world_with_latch(void)
{
    World *world = world_create();
    const BrickId lever = bench_place(world, "B_Switch_Test", 1045, -45),
                  either = bench_place(world, "OR", 1045, -15),
                  buffer = bench_place(world, "Buffer Ticks", 1045, 5);
    bench_wire(world, lever, "Switch: Enabled", either, "Input A");
    bench_wire(world, either, "Output", buffer, "Input");
    bench_wire(world, buffer, "Output", either, "Input B");
    return world;
}

static Rig *start_with_latch_set(void **state, World *world)
{
    Rig *rig = start(state, world);
    assert_false(output_of(rig, 3, "Output"));
    work(rig, 1);
    work(rig, 1);
    assert_true(output_of(rig, 3, "Output"));
    select_between(rig, 2, 3);
    return rig;
}

TEST(a_latch_holds_its_state_through_copy_and_paste)
{
    Rig *rig = start_with_latch_set(state, world_with_latch());
    rig_press(rig, SDL_SCANCODE_X, SDL_KMOD_LCTRL);
    rig_run(rig, 30);
    rig_press(rig, SDL_SCANCODE_V, SDL_KMOD_LCTRL);
    rig_use_at(rig, vec3(1100, 0, 0), SDL_KMOD_NONE);
    rig_run(rig, 30);
    assert_int_equal(rig_bricks(rig), 3);
    assert_true(output_of(rig, 4, "Output") + output_of(rig, 5, "Output") &&
                output_of(rig, 4, "bOutput") + output_of(rig, 5, "bOutput"));
    rig_stop(rig);
}

static BrickId chip_in(const World *world, GridId grid)
{
    for (FittedWalk walk = {.world = world}; fitted_next(&walk);)
        if (walk.fittings->chip_grid && walk.place.grid == grid)
            return walk.brick;
    fail_msg("there is no microchip");
    return 0;
}

TEST(a_microchip_keeps_its_wires_and_state_and_is_built_in_nested_and_deleted)
{
    World *world = world_with_latch();
    const BrickId lamp = bench_place(world, "PB_DefaultBrick", 1045, 45);
    bench_wire(world, 3, "Output", lamp, "Brick: Visibility");
    Rig *rig = start_with_latch_set(state, world);
    rig_press(rig, SDL_SCANCODE_M, SDL_KMOD_LCTRL);
    rig_run(rig, 60);
    const World *shown = rig->play.replica.world;
    BrickId chip = chip_in(shown, GRID_MAIN);
    assert_int_equal(rig_bricks(rig), 7);
    assert_true(is_visible(rig, lamp));
    assert_int_equal(bench_terminal(shown, chip, "Input A", false).type, SIGNAL_ANY);

    rig_use_at(rig, top_of(rig, chip), SDL_KMOD_NONE);
    rig_press(rig, SDL_SCANCODE_M, SDL_KMOD_LCTRL);
    rig_run(rig, 60);
    chip = chip_in(shown, GRID_MAIN);
    const GridId inside = microchip_inside(shown, chip)->index;
    assert_true(chip_in(shown, inside) && bench_terminal(shown, chip, "Input A", false).brick &&
                is_visible(rig, lamp));
    assert_int_equal(rig_bricks(rig), 10);

    work(rig, chip);
    assert_false(grid_is_collapsed(world_grid(shown, inside)));
    rig_press(rig, SDL_SCANCODE_B, SDL_KMOD_NONE);
    rig_type(rig, "xor");
    rig_press(rig, SDL_SCANCODE_RETURN, SDL_KMOD_NONE);
    rig_use_at(rig, pose_apply(world_grid_pose(shown, inside), vec3(18, 5, 0)), SDL_KMOD_NONE);
    assert_int_equal(grid_brick_count(world_grid(shown, inside)), 4);
    assert_int_equal(circuit_counts(rig->server->game->circuit).gates, 4);
    work(rig, chip);
    assert_true(grid_is_collapsed(world_grid(shown, inside)));

    rig_take_tool(rig, TOOL_HAMMER);
    rig_use_at(rig, top_of(rig, chip), SDL_KMOD_NONE);
    assert_int_equal(rig_bricks(rig), 2);
    assert_int_equal(world_entity_count(server_world(rig->server)), 0);
    for (int i = 0; i < 6; i++)
        rig_press(rig, SDL_SCANCODE_Z, SDL_KMOD_LCTRL);
    assert_int_equal(rig_bricks(rig), 4);
    assert_int_equal(count_wires(server_world(rig->server)), 4);
    rig_stop(rig);
}

TEST(an_empty_microchip_comes_from_the_catalog_and_takes_pins)
{
    Rig *rig = start(state, world_create());
    static const char *const searches[] = {"microchip wiring", "microchip input"};
    for (int i = 0; i < 2; i++) {
        const World *world = rig->play.replica.world;
        rig_press(rig, SDL_SCANCODE_B, SDL_KMOD_NONE);
        rig_type(rig, searches[i]);
        rig_press(rig, SDL_SCANCODE_RETURN, SDL_KMOD_NONE);
        rig_use_at(rig,
                   i ? pose_apply(entity_pose(microchip_inside(world, 1)), vec3(5, 5, 0)) : vec3(1045, 5, 0),
                   SDL_KMOD_NONE);
        if (rig_bricks(rig) != (uint64_t)i + 1)
            fail_msg("%s", rig->play.toasts.items[0].text);
        work(rig, 1);
    }
    assert_int_equal(bench_terminal(server_world(rig->server), 1, "Input", false).brick, 2);
    rig_stop(rig);
}

TEST(a_probe_sees_each_tick_and_the_clock_is_paused_stepped_and_sped_up)
{
    World *world = world_create();
    const BrickId add = bench_place(world, "Add", 1045, -15),
                  buffer = bench_place(world, "Buffer Ticks", 1045, 5);
    bench_set(world, add, "InputB", "1");
    bench_wire(world, add, "Output", buffer, "Input");
    bench_wire(world, buffer, "Output", add, "Input A");
    Rig *rig = start(state, world);
    click_port(rig, buffer, "Output", true, ACTION_PROBE);
    rig_run(rig, 40);
    rig_press(rig, SDL_SCANCODE_J, SDL_KMOD_NONE);
    rig_run(rig, 40);
    const int64_t before = (int64_t)circuit_counts(rig->server->game->circuit).ticks;
    rig_run(rig, 5);
    assert_int_equal((int64_t)circuit_counts(rig->server->game->circuit).ticks - before, 5 * 4);
    rig_press(rig, SDL_SCANCODE_K, SDL_KMOD_NONE);
    rig_run(rig, 40);
    const Readout *readout = &rig->play.wiring.readout;
    const uint64_t paused_at = readout->tick;
    rig_press(rig, SDL_SCANCODE_L, SDL_KMOD_NONE);
    rig_run(rig, 40);
    assert_true(readout->is_paused && readout->tick == paused_at + 1);
    const Probe *probe = readout->probes.items;
    assert_in_range(probe->samples.count, 200, PROBE_MOST_SAMPLES);
    for (size_t i = 0; i < probe->samples.count; i++) {
        assert_int_equal(probe->samples.items[i].tick, readout->tick - (probe->samples.count - 1 - i));
        assert_true(probe->samples.items[i].reading.number == (float)probe->samples.items[i].tick - 1);
    }
    assert_true(rig_shows_text(rig, probe->samples.items[probe->samples.count - 1].reading.text) &&
                rig_shows_text(rig, "Buffer Ticks: Output"));
    rig_stop(rig);
}

TEST(a_stranger_sees_no_values_of_anothers_gates_or_of_far_ones)
{
    World *world = world_create();
    const BrickId public = bench_place(world, "NOT", 1045, -15), owned = bench_place(world, "NOT", 1045, 5),
                  far = bench_place(world, "NOT", 9045, 5);
    bench_wire(world, far, "Output", public, "Input");
    Brick brick = world_brick_state(world, owned, NULL).brick;
    assert_ok(catalog_add_owner(world_catalog(world), (Uuid){{1, 2, 3, 4}}, "Bob", "Bob", &brick.traits.owner,
                                &error));
    Edit edit = {0};
    edit_change(&edit, owned, &brick);
    assert_ok(world_apply(world, &edit, NULL, &error));
    edit_free(&edit);
    Rig *rig = rig_join(world, 20);
    rig_fly_to(rig, vec3(1000, 0, 40));
    rig_take_tool(rig, TOOL_CONNECTOR);
    const BrickId bricks[] = {public, public, owned};
    for (int i = 0; i < 3; i++) {
        aim_at_port(rig, bricks[i], i ? "Output" : "Input", i);
        rig_run(rig, 30);
        const WireReading *reading =
            readout_of_terminal(&rig->play, connecting_chosen(&rig->play.wiring.connecting));
        assert_int_equal(reading->is_hidden, i != 1);
        assert_string_equal(reading->text, i == 1 ? "false" : "");
    }
    rig_stop(rig);
}

TEST(plates_and_zones_feel_players_and_texts_show)
{
    World *world = world_create();
    const BrickId plate = bench_place(world, "PB_DefaultBrick", 1105, 5),
                  zone = bench_place(world, "BP_ZoneProjector", 1205, 5),
                  sign = bench_place(world, "PB_DefaultBrick", 1255, 5),
                  entered = bench_place(world, "Character Zone Event Entered", 1305, 55),
                  hud = bench_place(world, "Display Text", 1305, 85);
    bench_add_component(world, plate, "Component_Touch");
    bench_add_component(world, sign, "Component_TextDisplay");
    bench_set(world, hud, "Text", "<b>Welcome</> home");
    bench_wire(world, plate, "Pressure Plate: Touching", sign, "Text Display: Text");
    bench_wire(world, zone, "Attached Zone: Zone Ref", entered, "Zone");
    bench_wire(world, entered, "Exec", hud, "Exec");
    bench_wire(world, entered, "Character", hud, "Player State");
    Rig *rig = start(state, world);
    rig_take_tool(rig, TOOL_HAMMER);
    size_t letters[2];
    for (int i = 0; i < 2; i++) {
        rig_fly_to(rig, vec3(1105, 5, i ? 12 : 30));
        rig_look_at(rig, vec3(0, 0, 9000)); // away from the gates, which have letters too
        const Blob *data = fittings_of(rig->play.replica.world, sign)->components.items[0].data;
        assert_string_equal(value_field(value_of(data), "Text").text, i ? "true" : "false");
        rig->play.width = 1280;
        rig->play.height = 720;
        shot_compose(&rig->shot, &rig->play);
        letters[i] = rig->shot.decals.count;
    }
    assert_int_equal(letters[0] - letters[1], strlen("false") - strlen("true"));
    assert_false(rig_shows_text(rig, "Welcome"));
    rig_fly_to(rig, vec3(1205, 5, 30));
    assert_true(rig_shows_text(rig, "Welcome") && !rig_shows_text(rig, "<b>"));
    rig_run(rig, 5 * TICKS_PER_SECOND);
    assert_false(rig_shows_text(rig, "Welcome"));
    rig_stop(rig);
}

// Step by step as in docs/wires.md. The buttons are bricks 1 to 3, and the door is 4.
static World *world_with_code_lock(void)
{
    World *world = world_create();
    for (int i = 0; i < 4; i++)
        bench_place(world, i < 3 ? "B_Button" : "PB_DefaultBrick", 1045, -25 + 20 * i);
    enum { DOOR = 4, DIGITS, ONE, TENS = ONE + 3, ADD, LAST_THREE, SET, IS_RIGHT, EDGE, WAIT, IS_SHUT };
    static const char *const gates[] = {"Variable",      "Multiply",      "Multiply",       "Multiply",
                                        "Multiply",      "Add",           "Modulo",         "Variable Set",
                                        "Compare Equal", "Edge Detector", "Buffer Seconds", "NOT"};
    for (int i = 0; i < (int)COUNT_OF(gates); i++)
        bench_place(world, gates[i], 1205, 5 + 20 * i);
    bench_set(world, DIGITS, "Value", "0");
    for (BrickId button = 1; button <= 3; button++) {
        bench_set(world, ONE + button - 1, "InputB", (char[]){(char)('0' + button), 0});
        bench_wire(world, button, "Button: Held", ONE + button - 1, "Input A");
        bench_wire(world, ONE + button - 1, "Output", ADD, "Input B");
        bench_wire(world, button, "Button: Held", SET, "Exec");
    }
    bench_set(world, TENS, "InputB", "10");
    bench_set(world, LAST_THREE, "InputB", "1000");
    bench_set(world, IS_RIGHT, "InputB", "213");
    bench_set(world, WAIT, "SecondsToWait", "0");
    bench_set(world, WAIT, "ZeroSecondsToWait", "3");
    bench_wire(world, DIGITS, "Value", TENS, "Input A");
    bench_wire(world, TENS, "Output", ADD, "Input A");
    bench_wire(world, ADD, "Output", LAST_THREE, "Input A");
    bench_wire(world, DIGITS, "Var Ref", SET, "Var Ref");
    bench_wire(world, LAST_THREE, "Output", SET, "Value");
    bench_wire(world, DIGITS, "Value", IS_RIGHT, "Input A");
    bench_wire(world, IS_RIGHT, "Output", EDGE, "Input");
    bench_wire(world, EDGE, "Pulse On Rising Edge", WAIT, "Input");
    bench_wire(world, WAIT, "Output", IS_SHUT, "Input");
    bench_wire(world, IS_SHUT, "Output", DOOR, "Brick: Visibility");
    bench_wire(world, IS_SHUT, "Output", DOOR, "Brick: Collision Enabled");
    return world;
}

TEST(the_manuals_door_opens_for_its_code_alone)
{
    Rig *rig = start(state, world_with_code_lock());
    for (const char *digit = "1233213"; *digit; digit++) {
        assert_true(is_visible(rig, 4) && on_screen(rig, 4).traits.flags & BRICK_STOPS_PLAYER);
        work(rig, (BrickId)(*digit - '0'));
    }
    rig_run(rig, 2 * TICKS_PER_SECOND);
    assert_false(is_visible(rig, 4) || on_screen(rig, 4).traits.flags & BRICK_STOPS_PLAYER);
    rig_run(rig, TICKS_PER_SECOND);
    assert_true(is_visible(rig, 4));
    rig_stop(rig);
}

TEST(an_endless_loop_pauses_with_a_message)
{
    World *world = world_create();
    const BrickId button = bench_place(world, "B_Button", 1045, -25),
                  loop = bench_place(world, "Repeat", 1045, 5);
    bench_set(world, loop, "Count", "999999999999");
    bench_wire(world, button, "Button: Held", loop, "Exec");
    Rig *rig = start(state, world);
    work(rig, button);
    assert_true(rig_shows_toast(
        rig, "paused until one is edited: they took more than 40000 operations in one tick (at 1045, 5, 2)"));
    rig_stop(rig);
}

TEST(markup_keeps_what_is_no_tag)
{
    SpanList spans =
        markup_read("1 < 2 <color=\"f00\"><b>a</>b</></></><br><size=\"9\"><x>\x1b<", (Rgb){0, 0, 9});
    assert_int_equal(spans.count, 4);
    assert_string_equal(spans.items[0].text, "1 < 2 ");
    assert_true(spans.items[1].is_bold && spans.items[1].color.r == 255 && !spans.items[2].is_bold &&
                spans.items[2].color.r == 255);
    assert_string_equal(spans.items[3].text, "<x>?<");
    assert_true(spans.items[3].line == 1 && spans.items[3].size == 9 && spans.items[3].color.b == 9);
    array_free(&spans);
}

static void tell_text(Rig *rig, uint64_t id, float seconds)
{
    ScreenText *text = NEW(ScreenText);
    *text = (ScreenText){.id = id, .text = "Hello", .seconds = seconds};
    array_push(&rig->play.replica.circuit_news, (Message){.kind = MESSAGE_SCREEN_TEXT, .screen_text = text});
    rig_run(rig, 2);
}

TEST(only_a_new_text_pushes_the_oldest_off_a_full_screen)
{
    Rig *rig = rig_start(world_create());
    const Wiring *wiring = &rig->play.wiring;
    for (uint64_t id = 0; id <= 32; id++)
        tell_text(rig, id, id ? 0 : 0.25F);
    tell_text(rig, 20, 0);
    assert_int_equal(wiring->texts.count, 32);
    assert_int_equal(wiring->texts.items[0].text.id, 1);
    tell_text(rig, 33, 0);
    assert_int_equal(wiring->texts.count, 32);
    assert_int_equal(wiring->texts.items[0].text.id, 2);
    rig_stop(rig);
}

TEST(news_of_circuits_does_not_pile_up_before_a_welcome)
{
    Pipe *ours, *theirs;
    pipe_create_pair(&ours, &theirs);
    Link *server = link_create(theirs, FROM_SERVER, true);
    Replica replica = replica_start(link_create(ours, FROM_CLIENT, true), (Hello){.name = "Ada"}, NULL);
    link_send(server, &(Message){.kind = MESSAGE_SCREEN_TEXT, .screen_text = &(ScreenText){.text = "Hello"}},
              NULL);
    replica_receive(&replica, &(Toasts){0}, 0);
    assert_int_equal(replica.failure.code, ERR_NONE);
    assert_int_equal(replica.circuit_news.count, 0);
    replica_end(&replica);
    link_close(server, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HERE_AND_AFAR(wires_are_made_cut_and_undone_whatever_they_have_changed),
        HERE_AND_AFAR(a_cycle_and_unlike_types_are_refused_and_shown),
        HERE_AND_AFAR(a_latch_holds_its_state_through_copy_and_paste),
        HERE_AND_AFAR(a_microchip_keeps_its_wires_and_state_and_is_built_in_nested_and_deleted),
        HERE_AND_AFAR(an_empty_microchip_comes_from_the_catalog_and_takes_pins),
        HERE_AND_AFAR(a_probe_sees_each_tick_and_the_clock_is_paused_stepped_and_sped_up),
        cmocka_unit_test(a_stranger_sees_no_values_of_anothers_gates_or_of_far_ones),
        HERE_AND_AFAR(plates_and_zones_feel_players_and_texts_show),
        HERE_AND_AFAR(the_manuals_door_opens_for_its_code_alone),
        cmocka_unit_test(an_endless_loop_pauses_with_a_message),
        cmocka_unit_test(markup_keeps_what_is_no_tag),
        cmocka_unit_test(only_a_new_text_pushes_the_oldest_off_a_full_screen),
        cmocka_unit_test(news_of_circuits_does_not_pile_up_before_a_welcome),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
