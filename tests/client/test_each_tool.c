// Each tool by SDL's events, as the host and as a stranger at 150 ms.
#include "rig.h"
#include "support/bricks.h"
#include "world/survey.h"

#include <string.h>

enum { SEEDS = 4 };
enum { LEFT = 1, RIGHT = 2 }; // the bricks of yard(), by id

// Two wired bricks of two studs by two, at X = 110 and Y = -30 and 30. The player sees them from above.
static Rig *yard(void **state)
{
    World *world = world_create();
    place_brick(world, GRID_MAIN, brick_of(world, "PB_DefaultBrick", int3(10, 10, 6), int3(110, -30, 6)));
    place_brick(world, GRID_MAIN, brick_of(world, "PB_DefaultBrick", int3(10, 10, 6), int3(110, 30, 6)));
    wire_bricks(world, LEFT, RIGHT);
    Rig *rig = rig_start_as(state, world);
    rig_fly_to(rig, vec3(0, 0, 50));
    return rig;
}

static Brick shown(const Rig *rig, BrickId id)
{
    Brick brick;
    assert_true(world_get(rig->play.replica.world, id, &brick));
    return brick;
}

static Box shown_box(const Rig *rig, BrickId id)
{
    const Brick brick = shown(rig, id);
    return brick_box(world_catalog(rig->play.replica.world), &brick);
}

static void select_both(Rig *rig)
{
    rig_take_tool(rig, TOOL_SELECTOR);
    rig_use_at(rig, vec3(110, -30, 12), SDL_KMOD_NONE);
    rig_use_at(rig, vec3(110, 30, 12), SDL_KMOD_NONE);
    rig_look_at(rig, vec3(110, 0, 0));
    assert_true(rig_shows_text(rig, "2 bricks · 2 studs × 8 studs × 3 plates"));
}

TEST(the_preview_and_the_brick_show_before_the_server_has_heard)
{
    Rig *rig = rig_join(world_create(), RIG_LAG_MS);
    for (int i = 0; i < 3; i++) {
        rig_look_at(rig, vec3(100, 0, 12.0F * (float)i));
        shot_compose(&rig->shot, &rig->play);
        assert_true(rig->shot.prospect.has_preview);
        assert_int_equal(rig->shot.prospect.preview.brick.position.z, 6 + 12 * i);
        rig_click(rig, SDL_BUTTON_LEFT, 0, 0);
        rig_run(rig, 1);
        assert_int_equal(world_brick_count(rig->play.replica.world), i + 1);
        assert_int_equal(world_brick_count(server_world(rig->server)), 0);
    }
    assert_int_equal(rig_bricks(rig), 3);
    rig_stop(rig);
}

TEST(a_brick_that_the_server_has_yet_to_confirm_can_be_painted_moved_and_deleted)
{
    Rig *rig = rig_join(world_create(), RIG_LAG_MS);
    rig_take_tool(rig, TOOL_SELECTOR);
    rig_press(rig, SDL_SCANCODE_8, SDL_KMOD_LCTRL);
    rig_look_at(rig, vec3(100, 0, 0));
    rig_tap(rig, SDL_SCANCODE_1, SDL_KMOD_NONE);
    rig_click(rig, SDL_BUTTON_LEFT, 0, 0);
    rig_run(rig, 1);
    rig->play.toolbox.paint.color = (Rgb){1, 2, 3};
    rig_look_at(rig, vec3(100, 0, 12));
    rig_tap(rig, SDL_SCANCODE_9, SDL_KMOD_NONE);
    rig_click(rig, SDL_BUTTON_LEFT, 0, 0);
    rig_tap(rig, SDL_SCANCODE_8, SDL_KMOD_NONE);
    for (int step = 0; step < 30; step++, rig_run(rig, 1)) // the answers come in the midst of these
        rig_tap(rig, SDL_SCANCODE_PAGEUP, SDL_KMOD_NONE);
    assert_int_equal(rig_bricks(rig), 1);
    assert_int_equal(shown(rig, 1).position.z, 6 + 30 * 4);
    assert_int_equal(shown(rig, 1).traits.color.b, 3);
    rig_press(rig, SDL_SCANCODE_DELETE, SDL_KMOD_NONE);
    assert_int_equal(rig_bricks(rig), 0);
    assert_int_equal(rig->play.replica.refusals, 0);
    rig_stop(rig);
}

TEST(a_placement_past_a_quota_says_why_and_changes_nothing)
{
    Rig *rig = rig_join(world_create(), RIG_LAG_MS);
    server_command(rig->server, "role quota Default bricks 2");
    rig_press(rig, SDL_SCANCODE_J, SDL_KMOD_NONE);
    rig_look_at(rig, vec3(100, 0, 0));
    rig_button(rig, true);
    rig_drag_to(rig, vec3(100, 120, 0));
    rig_button(rig, false);
    assert_int_equal(rig_bricks(rig), 0);
    assert_int_equal(world_brick_count(rig->play.replica.world), 0);
    assert_true(rig_shows_toast(rig, "2 bricks"));
    rig_stop(rig);
}

TEST(every_control_alignment_and_placement_work_together)
{
    Rig *rig = rig_start_as(state, world_create());
    rig_fly_to(rig, vec3(0, 0, 80));
    rig_press(rig, SDL_SCANCODE_G, SDL_KMOD_LCTRL); // their own lattice
    rig_press(rig, SDL_SCANCODE_3, SDL_KMOD_NONE);
    Toolbox *toolbox = &rig->play.toolbox;
    for (int each = 0; each < CONTROL_COUNT * ALIGNMENT_COUNT * PLACEMENT_COUNT; each++) {
        toolbox->control = CONTROL_MOUSE;
        rig_run(rig, 2);
        rig_look_at(rig, vec3(105, 5, 0));
        toolbox->placement = (PlacementMode)(each % PLACEMENT_COUNT);
        toolbox->alignment.mode = (AlignmentMode)(each / PLACEMENT_COUNT % ALIGNMENT_COUNT);
        for (int i = 0; i < each / PLACEMENT_COUNT / ALIGNMENT_COUNT; i++)
            rig_tap(rig, SDL_SCANCODE_K, SDL_KMOD_NONE);
        rig_button(rig, true);
        for (int step = 0; step < 3 && toolbox->control != CONTROL_MOUSE; step++)
            rig_tap(rig, toolbox->control == CONTROL_FOLLOW ? SDL_SCANCODE_D : SDL_SCANCODE_RIGHT,
                    SDL_KMOD_NONE);
        if (toolbox->control == CONTROL_MOUSE)
            rig_drag_to(rig, vec3(105, 45, 0));
        rig_button(rig, false);
        assert_int_equal(rig_bricks(rig) == 1, toolbox->placement == PLACEMENT_RESIZE);
        const Box box = grid_bounds(world_grid(server_world(rig->server), GRID_MAIN));
        assert_true(box.max.y - box.min.y > 10);
        assert_int_equal(box.max.x - box.min.x > 10, toolbox->placement == PLACEMENT_CIRCLE);
        rig_press(rig, SDL_SCANCODE_Z, SDL_KMOD_LCTRL);
        assert_int_equal(rig_bricks(rig), 0);
        rig_run(rig, 20); // a server takes only so many undos a second
    }
    rig_stop(rig);
}

TEST(keys_steer_and_turn_the_ghost_and_in_follow_mode_the_player_stays)
{
    Rig *rig = yard(state);
    const Vec3 feet = rig->play.player.position;
    rig_look_at(rig, vec3(200, 0, 0));
    rig_press(rig, SDL_SCANCODE_K, SDL_KMOD_NONE);
    rig_press(rig, SDL_SCANCODE_W, SDL_KMOD_NONE);
    rig_press(rig, SDL_SCANCODE_SPACE, SDL_KMOD_NONE);
    rig_press(rig, SDL_SCANCODE_K, SDL_KMOD_NONE);
    rig_press(rig, SDL_SCANCODE_RIGHT, SDL_KMOD_NONE);
    rig_use_at(rig, vec3(200, 0, 0), SDL_KMOD_NONE);
    assert_true(int3_equal(shown(rig, 3).position, int3(210, 10, 10)));
    assert_true(vec3_length(vec3_sub(rig->play.player.position, feet)) < 0.01F);
    rig_press(rig, SDL_SCANCODE_UP, SDL_KMOD_LCTRL);
    assert_int_equal(toolbox_piece(&rig->play.toolbox)->orientation / 4, SIDE_X_POS);
    rig_stop(rig);
}

TEST(the_resizer_resizes_moves_and_turns_at_once_and_wires_stay)
{
    Rig *rig = yard(state);
    rig_take_tool(rig, TOOL_RESIZER);
    rig_look_at(rig, vec3(110, -30, 12));
    rig_button(rig, true);
    rig_drag_to(rig, vec3(110, -30, 24));
    assert_true(rig_shows_text(rig, "6 plates"));
    rig_button(rig, false);
    assert_int_equal(shown_box(rig, LEFT).max.z, 24);
    rig_press(rig, SDL_SCANCODE_J, SDL_KMOD_NONE);
    rig_look_at(rig, vec3(110, -30, 24));
    rig_button(rig, true);
    rig_drag_to(rig, vec3(110, -70, 24));
    rig_button(rig, false);
    assert_int_equal(shown(rig, LEFT).position.y, -70);
    rig_press(rig, SDL_SCANCODE_T, SDL_KMOD_NONE);
    assert_int_equal(shown_box(rig, LEFT).max.z, 20);
    assert_int_equal(count_wires(server_world(rig->server)), 1);
    rig_stop(rig);
}

TEST(a_selection_is_moved_mirrored_turned_repainted_and_deleted)
{
    Rig *rig = yard(state);
    select_both(rig);
    rig_tap(rig, SDL_SCANCODE_UP, SDL_KMOD_NONE);
    rig_tap(rig, SDL_SCANCODE_M, SDL_KMOD_NONE);
    rig_run(rig, 1);
    assert_true(int3_equal(shown(rig, LEFT).position, int3(120, 30, 6)));
    rig_press(rig, SDL_SCANCODE_R, SDL_KMOD_NONE);
    assert_true(int3_equal(shown(rig, LEFT).position, int3(90, 0, 6)));
    rig_press(rig, SDL_SCANCODE_P, SDL_KMOD_NONE);
    assert_int_equal(shown(rig, RIGHT).traits.color.g, 0xc8);
    assert_int_equal(count_wires(server_world(rig->server)), 1);
    rig_press(rig, SDL_SCANCODE_DELETE, SDL_KMOD_NONE);
    assert_int_equal(rig_bricks(rig), 0);
    rig_stop(rig);
}

TEST(a_move_into_another_brick_says_why_and_changes_nothing)
{
    Rig *rig = yard(state);
    rig_take_tool(rig, TOOL_SELECTOR);
    rig_use_at(rig, vec3(110, -30, 12), SDL_KMOD_NONE);
    for (int i = 0; i < 5; i++)
        rig_press(rig, SDL_SCANCODE_RIGHT, SDL_KMOD_NONE);
    assert_int_equal(shown(rig, LEFT).position.y, 10);
    assert_int_equal(rig->play.toasts.items[rig->play.toasts.count - 1].tone, TONE_BAD);
    assert_true(rig_shows_toast(rig, "brick is in the way"));
    rig_stop(rig);
}

TEST(a_stroke_of_the_painter_is_one_step_to_undo)
{
    Rig *rig = yard(state);
    const uint64_t before = rig_hash(rig);
    rig_press(rig, SDL_SCANCODE_9, SDL_KMOD_NONE);
    rig_look_at(rig, vec3(110, -30, 12));
    rig_button(rig, true);
    rig_drag_to(rig, vec3(110, 30, 12));
    rig_button(rig, false);
    assert_true(shown(rig, LEFT).traits.color.g == 0xc8 && shown(rig, RIGHT).traits.color.g == 0xc8);
    rig_press(rig, SDL_SCANCODE_Z, SDL_KMOD_LCTRL);
    assert_int_equal(rig_hash(rig), before);
    rig_stop(rig);
}

static double brightness_of(Rig *rig, BrickId id)
{
    rig_settle(rig);
    const Fittings *fittings = world_brick_state(server_world(rig->server), id, NULL).fittings;
    return fittings && fittings->components.count
               ? value_field(value_of(fittings->components.items[0].data), "Brightness").real
               : -1;
}

TEST(the_applicator_edits_keeps_presets_copies_and_removes)
{
    Rig *rig = yard(state);
    rig_take_tool(rig, TOOL_APPLICATOR);
    rig_use_at(rig, vec3(110, -30, 12), SDL_KMOD_NONE);
    rig_choose(rig, "20");
    rig_type(rig, "dim");
    rig_press(rig, SDL_SCANCODE_RETURN, SDL_KMOD_NONE);
    assert_true(rig_shows_text(rig, "\"dim\" is not a number"));
    rig_press(rig, SDL_SCANCODE_A, SDL_KMOD_LCTRL);
    rig_type(rig, "33.5");
    rig_choose(rig, "A name");
    rig_type(rig, "Mine");
    rig_choose(rig, "Save as a preset");
    assert_float_equal(brightness_of(rig, LEFT), 33.5, 0);
    rig_choose(rig, "Candle");
    assert_float_equal(brightness_of(rig, LEFT), 6, 0);
    rig_choose(rig, "Mine");
    rig_choose(rig, "Done");
    rig_press(rig, SDL_SCANCODE_I, SDL_KMOD_NONE);
    rig_look_at(rig, vec3(110, 30, 12));
    rig_click(rig, SDL_BUTTON_RIGHT, 0, 0);
    assert_float_equal(brightness_of(rig, RIGHT), 33.5, 0);
    assert_int_equal(count_wires(server_world(rig->server)), 1);
    rig_use_at(rig, vec3(110, 30, 12), SDL_KMOD_NONE);
    rig_choose(rig, "Remove it");
    assert_float_equal(brightness_of(rig, RIGHT), -1, 0);
    rig_stop(rig);
}

static void press_anything(Rig *rig, Random *random)
{
    static const SDL_Scancode keys[] = {SDL_SCANCODE_R,     SDL_SCANCODE_T,      SDL_SCANCODE_M,
                                        SDL_SCANCODE_J,     SDL_SCANCODE_G,      SDL_SCANCODE_P,
                                        SDL_SCANCODE_I,     SDL_SCANCODE_UP,     SDL_SCANCODE_LEFT,
                                        SDL_SCANCODE_RIGHT, SDL_SCANCODE_PAGEUP, SDL_SCANCODE_DELETE};
    static const SDL_Scancode chords[] = {SDL_SCANCODE_C, SDL_SCANCODE_V, SDL_SCANCODE_V,   SDL_SCANCODE_X,
                                          SDL_SCANCODE_Z, SDL_SCANCODE_Y, SDL_SCANCODE_LEFT};
    if (random_between(random, 0, 2))
        rig_tap(rig, keys[random_next(random) % COUNT_OF(keys)], SDL_KMOD_NONE);
    else
        rig_tap(rig, chords[random_next(random) % COUNT_OF(chords)], SDL_KMOD_LCTRL);
    rig_key(rig, SDL_SCANCODE_UNKNOWN, false);
}

static Vec3 somewhere(Random *random)
{
    const float x = (float)random_between(random, 80, 160), y = (float)random_between(random, -50, 50);
    return vec3(x, y, (float)random_between(random, 0, 12));
}

static void do_anything(Rig *rig, Random *random)
{
    Play *play = &rig->play;
    const int32_t choice = random_between(random, 0, 11);
    rig_look_at(rig, somewhere(random));
    if (play->screen == SCREEN_COMPONENTS && play->building.applying.entity) {
        rig_choose(rig, "Done");
    } else if (play->screen == SCREEN_COMPONENTS) {
        rig_choose(rig, "Spot light");
        rig_choose(rig, choice % 2 ? "Headlight" : "Defaults");
        rig_choose(rig, "Done");
    } else if (choice == 0) {
        Piece piece = piece_of_shape(shape_at(random_next(random) % shape_count()));
        piece.orientation = (Orientation)random_between(random, 0, ORIENTATION_COUNT - 1);
        toolbox_hold(&play->toolbox, piece);
        play->toolbox.paint.color = rgb_hex((uint32_t)random_next(random));
    } else if (choice == 1) {
        toolbox_take_tool(&play->toolbox, (Tool)random_between(random, 0, TOOL_COUNT - 1));
    } else if (choice < 4) {
        rig_button(rig, true);
        rig_drag_to(rig, somewhere(random));
        rig_button(rig, false);
    } else if (choice < 8) {
        rig_click(rig, choice == 4 ? SDL_BUTTON_RIGHT : SDL_BUTTON_LEFT, 0, 0);
    } else {
        press_anything(rig, random);
    }
    rig_run(rig, random_between(random, 1, 6));
}

static Timeline *timeline_of(Rig *rig)
{
    rig_settle(rig);
    link_send(rig->play.replica.link, &(Message){.kind = MESSAGE_RECALL}, NULL);
    rig_run(rig, 40);
    return &rig->play.replica.timeline;
}

static void repeat_chord(Rig *rig, SDL_Scancode key, uint32_t count)
{
    const uint32_t refusals = rig->play.replica.refusals;
    for (uint32_t i = 0; i < count; i++)
        rig_press(rig, key, SDL_KMOD_LCTRL);
    assert_int_equal(rig->play.replica.refusals, refusals);
}

TEST(any_run_of_edits_undone_restores_the_content_hash_and_redone_brings_it_back)
{
    uint32_t steps = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        Random random = {seed};
        Rig *rig = yard(state);
        const uint64_t first = rig_hash(rig);
        for (int i = 0; i < 250; i++)
            do_anything(rig, &random);
        rig_settle(rig);
        play_open(&rig->play, SCREEN_PLAYING);
        const uint32_t done = timeline_of(rig)->done;
        const uint64_t last = rig_hash(rig);
        repeat_chord(rig, SDL_SCANCODE_Z, done);
        assert_int_equal(rig_hash(rig), first);
        repeat_chord(rig, SDL_SCANCODE_Y, done);
        assert_int_equal(rig_hash(rig), last);
        steps += done;
        rig_stop(rig);
    }
    assert_true(steps > 20 * SEEDS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_preview_and_the_brick_show_before_the_server_has_heard),
        cmocka_unit_test(a_brick_that_the_server_has_yet_to_confirm_can_be_painted_moved_and_deleted),
        cmocka_unit_test(a_placement_past_a_quota_says_why_and_changes_nothing),
        HERE_AND_AFAR(every_control_alignment_and_placement_work_together),
        HERE_AND_AFAR(keys_steer_and_turn_the_ghost_and_in_follow_mode_the_player_stays),
        HERE_AND_AFAR(the_resizer_resizes_moves_and_turns_at_once_and_wires_stay),
        HERE_AND_AFAR(a_selection_is_moved_mirrored_turned_repainted_and_deleted),
        HERE_AND_AFAR(a_move_into_another_brick_says_why_and_changes_nothing),
        HERE_AND_AFAR(a_stroke_of_the_painter_is_one_step_to_undo),
        HERE_AND_AFAR(the_applicator_edits_keeps_presets_copies_and_removes),
        HERE_AND_AFAR(any_run_of_edits_undone_restores_the_content_hash_and_redone_brings_it_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
