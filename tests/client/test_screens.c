// What the screens show, and what can be done on them.
#include "client/hints.h"
#include "client/rig.h"
#include "support/test.h"

#include "base/text.h"
#include "wires/gate_names.h"
#include <string.h>

static Rig *start_building(void **state)
{
    Rig *rig = rig_start_as(state, world_create());
    play_turn(&rig->play, -rig->play.controls.yaw, -0.4F - rig->play.controls.pitch);
    return rig;
}

static void each_screen(Rig *rig, void (*check)(Rig *rig))
{
    for (Screen screen = 0; screen < SCREEN_COUNT; screen++) {
        play_open(&rig->play, screen);
        check(rig);
    }
}

static void check_bounds(Rig *rig)
{
    const Play *play = &rig->play;
    shot_compose(&rig->shot, &rig->play);
    assert_true(play->ui.quads.count > 20);
    for (size_t i = 0; i < play->ui.quads.count; i++) {
        const Rect rect = play->ui.quads.items[i].rect;
        if (rect.x < 0 || rect.x + rect.width > (float)play->width || rect.y < 0 ||
            rect.y + rect.height > (float)play->height)
            fail_msg("'%s' does not fit %dx%d", screen_name(play->screen), play->width, play->height);
    }
}

TEST(every_screen_fits_every_window)
{
    static const int sizes[][2] = {{320, 180}, {1280, 720}, {1024, 768}, {3440, 1440}, {720, 1280}};
    Rig *rig = start_building(state);
    Play *play = &rig->play;
    char long_name[400];
    snprintf(long_name, sizeof long_name, "A world %0380d", 0);
    snprintf(play->replica.title, sizeof play->replica.title, "%.255s", long_name);
    play->shows_statistics = true;
    toasts_show(&play->toasts, TONE_GOOD, "saved to %s", long_name);
    for (size_t size = 0; size < COUNT_OF(sizes); size++) {
        play->width = sizes[size][0];
        play->height = sizes[size][1];
        each_screen(rig, check_bounds);
    }
    rig_stop(rig);
}

static void count_shortened(void *count, Rect rect, const char *text, bool is_shortened)
{
    (void)rect;
    if (is_shortened)
        print_error("shortened: %s\n", text);
    *(int *)count += is_shortened;
}

static void compose(Rig *rig)
{
    shot_compose(&rig->shot, &rig->play);
}

static void compose_every_page(Rig *rig)
{
    Browsing *browsing = &rig->play.browsing;
    const Screen screen = rig->play.screen;
    const int pages =
        screen == SCREEN_SETTINGS || screen == SCREEN_HELP || screen == SCREEN_BRICKS ? 4 + GROUP_COUNT : 1;
    for (int page = 0; page < pages; page++) {
        browsing->help_page = page % 5;
        browsing->adjusting.tab = page;
        browsing->shopping.tiles.first = 3 * page;
        for (browsing->adjusting.rows.first = screen == SCREEN_SETTINGS ? 40 : 1;
             browsing->adjusting.rows.first > 0; compose(rig))
            browsing->adjusting.rows.first = int_max(browsing->adjusting.rows.first - 10, 0);
    }
}

TEST(none_of_the_game_s_own_words_are_cut_short_at_any_text_size)
{
    Rig *rig = start_building(state);
    Play *play = &rig->play;
    rig_click(rig, SDL_BUTTON_LEFT, 0, 0);
    rig_take_tool(rig, TOOL_SELECTOR);
    rig_click(rig, SDL_BUTTON_LEFT, 0, 0);
    rig_settle(rig);
    int shortened = 0;
    play->ui.reader = (UiReader){count_shortened, &shortened};
    const int sizes[] = {100, preference_info(PREFERENCE_TEXT_SIZE)->most};
    for (size_t i = 0; i < 2 * COUNT_OF(sizes); i++) {
        play->preferences.values[PREFERENCE_TEXT_SIZE] = sizes[i / 2];
        play->preferences.keymap.shows_pad = i % 2;
        play_apply_preferences(play);
        each_screen(rig, compose_every_page);
        play_open(play, SCREEN_PLAYING);
        for (int each = 0; each < TOOL_COUNT * CONTROL_COUNT; each++) {
            toolbox_take_tool(&play->toolbox, (Tool)(each % TOOL_COUNT));
            play->toolbox.control = (ControlMode)(each / TOOL_COUNT);
            rig_run(rig, 1);
            compose(rig);
        }
    }
    assert_int_equal(shortened, 0);
    rig_stop(rig);
}

static Piece held_piece(Rig *rig)
{
    const Piece *piece = toolbox_piece(&rig->play.toolbox);
    return piece ? *piece : (Piece){.asset = ""};
}

TEST(the_catalog_offers_every_shape_by_its_name)
{
    Rig *rig = start_building(state);
    for (size_t i = 0; i < shape_count(); i++) {
        if (text_starts_with(shape_at(i)->asset, "B_1x1_Gate")) // those are offered by the table of gates
            continue;
        rig_press(rig, SDL_SCANCODE_B, SDL_KMOD_NONE);
        rig_type(rig, shape_at(i)->title);
        // Others may have those words too, and come before it.
        for (int passed = 0; held_piece(rig).shape != shape_at(i) || rig->play.screen != SCREEN_PLAYING;
             passed++) {
            assert_true(passed < (int)shape_count());
            play_open(&rig->play, SCREEN_BRICKS);
            rig->play.browsing.shopping.tiles.chosen = passed;
            rig_press(rig, SDL_SCANCODE_RETURN, SDL_KMOD_NONE);
        }
    }
    rig_stop(rig);
}

TEST(the_catalog_has_categories_and_searches_them_all_in_any_case)
{
    Rig *rig = start_building(state);
    rig_press(rig, SDL_SCANCODE_B, SDL_KMOD_NONE);
    rig_choose(rig, "Tools");
    assert_true(rig_shows_text(rig, "Resizer") && !rig_shows_text(rig, "Ramp corner"));
    rig_type(rig, " CORNER ramp");
    assert_true(rig_shows_text(rig, "Ramp corner") && !rig_shows_text(rig, "Resizer"));
    rig_type(rig, " ж");
    assert_true(rig_shows_text(rig, "Nothing has those words"));
    rig_choose(rig, "Tools");
    rig_choose(rig, "Selector");
    assert_int_equal(rig->play.toolbox.slots[0].tool, TOOL_SELECTOR);
    rig_stop(rig);
}

TEST(the_pie_describes_the_tool_pointed_at_and_gives_it_when_the_key_comes_up)
{
    Rig *rig = start_building(state);
    rig_key(rig, SDL_SCANCODE_Q, true);
    const float angle = 2 * PI * (float)TOOL_RESIZER / TOOL_COUNT;
    array_push(&rig->events, (SDL_Event){.motion = {.type = SDL_EVENT_MOUSE_MOTION,
                                                    .x = 640 + 100 * sinf(angle),
                                                    .y = 360 - 100 * cosf(angle),
                                                    .yrel = 100}});
    rig_run(rig, 30);
    assert_true(rig_shows_text(rig, "Resizes, moves"));
    rig_key(rig, SDL_SCANCODE_Q, false);
    rig_run(rig, 1);
    assert_int_equal(rig->play.screen, SCREEN_PLAYING);
    assert_int_equal(toolbox_tool(&rig->play.toolbox), TOOL_RESIZER);
    assert_int_equal(rig->play.toolbox.selected, TEMPORARY_SLOT);
    rig_press(rig, SDL_SCANCODE_4, SDL_KMOD_LCTRL);
    assert_int_equal(rig->play.toolbox.slots[3].tool, TOOL_RESIZER);
    rig_stop(rig);
}

TEST(a_colour_is_typed_kept_and_given_a_material)
{
    Rig *rig = start_building(state);
    rig_press(rig, SDL_SCANCODE_E, SDL_KMOD_NONE);
    rig_choose(rig, "Glow");
    rig_choose(rig, "#ffc82e");
    rig_press(rig, SDL_SCANCODE_A, SDL_KMOD_LCTRL);
    rig_type(rig, "1A2b3C");
    rig_choose(rig, "Keep");
    rig_choose(rig, "Done");
    assert_true(rig_shows_text(rig, "Glow · #1a2b3c"));
    Preferences kept;
    assert_ok(preferences_load(&kept, &error));
    assert_int_equal(kept.colors[0], 0x1a2b3c);
    rig_stop(rig);
}

static bool hints_at(Rig *rig, const char *title, const char *keys)
{
    compose(rig);
    for (Group group = 0; group < GROUP_COUNT; group++) {
        const Hints hints = hints_for(&rig->play, &rig->shot.prospect, group);
        for (int i = 0; i < hints.count; i++)
            if (strcmp(hints.items[i].title, title) == 0)
                return !keys || strcmp(hints.items[i].keys, keys) == 0;
    }
    return false;
}

TEST(the_hints_show_just_the_keys_that_work_now_as_they_are_bound)
{
    Rig *rig = start_building(state);
    assert_true(hints_at(rig, "Undo", "Ctrl+Z") && hints_at(rig, "Save", "Ctrl+S"));
    assert_true(hints_at(rig, "Menu", "Esc") && hints_at(rig, "Tools", "Q"));
    assert_true(hints_at(rig, "Place", "Left click") && !hints_at(rig, "Delete", NULL));
    rig_click(rig, SDL_BUTTON_LEFT, 0, 0);
    rig_press(rig, SDL_SCANCODE_9, SDL_KMOD_NONE);
    assert_true(hints_at(rig, "Paint", "Left click") && hints_at(rig, "Delete", "Right click"));
    assert_false(hints_at(rig, "Rotate", NULL));
    keymap_bind(&rig->play.preferences.keymap, ACTION_UNDO, 0, 0,
                (Trigger){TRIGGER_KEY, SDL_SCANCODE_U, HELD_ALT});
    assert_true(hints_at(rig, "Undo", "Alt+U"));
    rig_press(rig, SDL_SCANCODE_F2, SDL_KMOD_NONE);
    assert_true(rig->play.hides_hud && rig_shows_toast(rig, "F2 shows"));
    rig_stop(rig);
}

TEST(a_highlight_does_not_darken_an_icon)
{
    enum { COUNT = 100 };
    uint8_t pixels[COUNT][4];
    for (int i = 0; i < COUNT; i++) {
        memset(pixels[i], i < 5 ? 250 : (i < 50 ? 140 : 100), 3); // a highlight, a lit side and a shaded one
        pixels[i][3] = 255;
    }
    icon_sharpen_shading(&pixels[0][0], COUNT);
    assert_in_range(pixels[20][0], 254, 255);
    assert_in_range(pixels[80][0], 120, 180);
}

static void place_around(Rig *rig, int count)
{
    for (int i = 0; i < count; i++) {
        rig_click(rig, SDL_BUTTON_LEFT, 0, 0);
        rig_turn(rig, 400, 0);
        rig_settle(rig);
    }
}

TEST(the_history_lists_the_steps_and_goes_back_and_forward_to_any)
{
    Rig *rig = start_building(state);
    place_around(rig, 4);
    rig_turn(rig, -400, 0);
    rig_click(rig, SDL_BUTTON_RIGHT, 0, 0);
    const uint64_t latest = rig_hash(rig);
    rig_press(rig, SDL_SCANCODE_H, SDL_KMOD_LCTRL);
    rig_run(rig, 20);
    assert_true(rig_shows_text(rig, "Placed 1") && rig_shows_text(rig, "Deleted 1"));
    rig_choose(rig, "The start");
    rig_run(rig, 120);
    assert_int_equal(rig_bricks(rig), 0);
    rig_choose(rig, "Deleted 1 brick");
    rig_run(rig, 120);
    assert_int_equal(rig_hash(rig), latest);
    rig_stop(rig);
}

TEST(the_time_lapse_shows_each_state_in_turn_and_changes_nothing)
{
    Rig *rig = start_building(state);
    place_around(rig, 5);
    const uint64_t built = rig_hash(rig);
    rig_press(rig, SDL_SCANCODE_H, SDL_KMOD_LCTRL);
    rig_run(rig, 20);
    rig_choose(rig, "Time-lapse");
    uint64_t next = 0;
    for (int tick = 0; tick < 300; tick++, rig_run(rig, 1))
        next += world_brick_count(play_shown_world(&rig->play)) == next;
    assert_int_equal(next, 6);
    rig_choose(rig, "Again");
    assert_int_equal(world_brick_count(play_shown_world(&rig->play)), 0);
    rig_choose(rig, "Back");
    assert_ptr_equal(play_shown_world(&rig->play), rig->play.replica.world);
    assert_int_equal(rig_hash(rig), built);
    rig_stop(rig);
}

TEST(the_catalog_offers_every_gate_by_its_name)
{
    Rig *rig = start_building(state);
    for (size_t i = 0; i < gate_count(); i++) {
        const GateName asset = gate_asset(gate_at(i));
        if (!text_starts_with(asset.text, "B_1x1_Gate"))
            continue;
        rig_press(rig, SDL_SCANCODE_B, SDL_KMOD_NONE);
        rig_type(rig, gate_title(gate_at(i)).text);
        for (int passed = 0;
             strcmp(held_piece(rig).asset, asset.text) != 0 || rig->play.screen != SCREEN_PLAYING; passed++) {
            assert_true(passed < (int)gate_count());
            play_open(&rig->play, SCREEN_BRICKS);
            rig->play.browsing.shopping.tiles.chosen = passed;
            rig_press(rig, SDL_SCANCODE_RETURN, SDL_KMOD_NONE);
        }
    }
    rig_stop(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_screen_fits_every_window),
        cmocka_unit_test(none_of_the_game_s_own_words_are_cut_short_at_any_text_size),
        cmocka_unit_test(the_catalog_offers_every_shape_by_its_name),
        cmocka_unit_test(the_catalog_offers_every_gate_by_its_name),
        cmocka_unit_test(the_catalog_has_categories_and_searches_them_all_in_any_case),
        cmocka_unit_test(the_pie_describes_the_tool_pointed_at_and_gives_it_when_the_key_comes_up),
        cmocka_unit_test(a_colour_is_typed_kept_and_given_a_material),
        cmocka_unit_test(the_hints_show_just_the_keys_that_work_now_as_they_are_bound),
        cmocka_unit_test(a_highlight_does_not_darken_an_icon),
        HERE_AND_AFAR(the_history_lists_the_steps_and_goes_back_and_forward_to_any),
        HERE_AND_AFAR(the_time_lapse_shows_each_state_in_turn_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
