#include "rig.h"

#include "base/hash.h"
#include "base/text.h"
#include "client/hints.h"
#include "formats/save.h"
#include "game/player.h"
#include "platform/clock.h"
#include "platform/file.h"

#include <string.h>

enum { QUARTER_TURN = 628 }; // counts of the mouse

// In an empty world, looking at the ground a few steps ahead.
static Rig *start_building(void)
{
    Rig *rig = rig_start(world_create());
    play_turn(&rig->play, -rig->play.controls.yaw, -0.4F - rig->play.controls.pitch);
    return rig;
}

static uint64_t brick_count(const Rig *rig)
{
    return world_brick_count(server_world(rig->server));
}

static Brick brick_of(const Rig *rig, BrickId id)
{
    Brick brick = {0};
    assert_true(world_get(server_world(rig->server), id, &brick));
    return brick;
}

static void click(Rig *rig, uint8_t button)
{
    rig_click(rig, button, 0, 0);
}

TEST(clicks_that_pile_up_in_a_slow_frame_each_act_where_the_view_was_then)
{
    Rig *rig = start_building();
    for (int i = 0; i < 4; i++) {
        click(rig, SDL_BUTTON_LEFT);
        rig_tap(rig, SDL_SCANCODE_R, SDL_KMOD_NONE);
        rig_turn(rig, QUARTER_TURN, 0);
    }
    rig_settle(rig);
    for (BrickId id = 1; id <= 4; id++) {
        const Brick brick = brick_of(rig, id);
        const Vec3 toward = vec3_normalize(vec3_sub(vec3_of(brick.position), rig->play.player.position));
        assert_true(vec3_dot(toward, direction_of((float)(id - 1) * PI / 2, 0)) > 0.98F);
        assert_int_equal(brick.orientation, ORIENTATION_UPRIGHT + id - 1);
    }
    rig_stop(rig);
}

TEST(each_click_sees_what_the_one_before_it_did)
{
    Rig *rig = start_building();
    for (int i = 0; i < 2; i++)
        click(rig, SDL_BUTTON_LEFT);
    rig_settle(rig);
    assert_int_equal(brick_count(rig), 2);
    for (int i = 0; i < 2; i++)
        click(rig, SDL_BUTTON_RIGHT);
    rig_tap(rig, SDL_SCANCODE_Z, SDL_KMOD_LCTRL);
    click(rig, SDL_BUTTON_RIGHT);
    rig_settle(rig);
    assert_int_equal(brick_count(rig), 0);
    assert_int_equal(rig->play.toasts.count, 0);
    rig_stop(rig);
}

TEST(both_chords_redo_and_a_refusal_is_shown)
{
    Rig *rig = start_building();
    click(rig, SDL_BUTTON_LEFT);
    for (int shifted = 0; shifted < 2; shifted++) {
        rig_tap(rig, SDL_SCANCODE_Z, SDL_KMOD_RCTRL);
        rig_settle(rig);
        assert_int_equal(brick_count(rig), 0);
        rig_tap(rig, shifted ? SDL_SCANCODE_Z : SDL_SCANCODE_Y,
                SDL_KMOD_LCTRL | (shifted ? SDL_KMOD_LSHIFT : 0));
        rig_settle(rig);
        assert_int_equal(brick_count(rig), 1);
    }
    rig_tap(rig, SDL_SCANCODE_Y, SDL_KMOD_LCTRL);
    rig_settle(rig);
    assert_true(rig_shows_toast(rig, "redo"));
    rig_run(rig, 600);
    assert_int_equal(rig->play.toasts.count, 0);
    rig_stop(rig);
}

TEST(the_painter_paints_all_that_it_sweeps_over_and_only_while_held)
{
    Rig *rig = start_building();
    for (int i = 0; i < 3; i++) {
        click(rig, SDL_BUTTON_LEFT);
        rig_turn(rig, QUARTER_TURN, 0);
    }
    rig_tap(rig, SDL_SCANCODE_9, SDL_KMOD_NONE);
    rig_settle(rig);
    rig->play.toolbox.paint.material = MATERIAL_GLASS;
    array_push(&rig->events,
               (SDL_Event){.button = {.type = SDL_EVENT_MOUSE_BUTTON_DOWN, .button = SDL_BUTTON_LEFT}});
    for (int i = 0; i < 3; i++) {
        if (i == 2)
            array_push(&rig->events,
                       (SDL_Event){.button = {.type = SDL_EVENT_MOUSE_BUTTON_UP, .button = SDL_BUTTON_LEFT}});
        rig_turn(rig, QUARTER_TURN, 0);
        rig_settle(rig);
    }
    for (BrickId id = 1; id <= 3; id++)
        assert_int_equal(brick_of(rig, id).traits.material, id < 3 ? MATERIAL_GLASS : MATERIAL_PLASTIC);
    rig_stop(rig);
}

TEST(a_tap_shorter_than_a_tick_still_jumps_and_two_take_off)
{
    Rig *rig = start_building();
    rig_tap(rig, SDL_SCANCODE_SPACE, SDL_KMOD_NONE);
    rig_run(rig, 10);
    assert_true(rig->play.player.position.z > 5);
    rig_run(rig, 120);
    rig_tap(rig, SDL_SCANCODE_SPACE, SDL_KMOD_NONE);
    rig_run(rig, 6);
    assert_false(rig->play.player.stance & STANCE_FLYING);
    rig_tap(rig, SDL_SCANCODE_SPACE, SDL_KMOD_NONE);
    rig_run(rig, 120);
    assert_true(rig->play.player.stance & STANCE_FLYING);
    rig_stop(rig);
}

TEST(a_menu_stops_the_player_and_its_clicks_build_nothing)
{
    Rig *rig = start_building();
    const float start = rig->play.player.position.x;
    rig_key(rig, SDL_SCANCODE_W, true);
    rig_run(rig, 60);
    assert_float_equal(rig->play.player.position.x - start, PLAYER_WALK_SPEED, 25);
    rig_tap(rig, SDL_SCANCODE_ESCAPE, SDL_KMOD_NONE);
    click(rig, SDL_BUTTON_LEFT);
    rig_run(rig, 30);
    assert_false(rig->play.place_notes.is_moving);
    rig_tap(rig, SDL_SCANCODE_RETURN, SDL_KMOD_NONE);
    rig_settle(rig);
    assert_int_equal(rig->play.screen, SCREEN_PLAYING);
    assert_int_equal(brick_count(rig), 0);
    rig_stop(rig);
}

TEST(a_menu_takes_keys_before_any_frame_has_shown_it)
{
    Rig *rig = start_building();
    rig_tap(rig, SDL_SCANCODE_ESCAPE, SDL_KMOD_NONE);
    rig_tap(rig, SDL_SCANCODE_UP, SDL_KMOD_NONE);
    rig_tap(rig, SDL_SCANCODE_RETURN, SDL_KMOD_NONE);
    rig_settle(rig);
    assert_true(rig->play.has_ended);
    rig_stop(rig);
}

TEST(moving_about_changes_nothing_in_the_hand)
{
    Rig *rig = start_building();
    for (int slot = 0; slot < QUICKBAR_SLOTS; slot++) {
        play_press(&rig->play, ACTION_SLOT, slot);
        const Toolbox before = rig->play.toolbox;
        for (Action action = 0; action < ACTION_COUNT; action++)
            for (int value = 0; value < WAY_COUNT && binding_of(action)->group == GROUP_MOVING; value++) {
                play_press(&rig->play, action, value);
                play_release(&rig->play, action, value);
            }
        assert_memory_equal(&before, &rig->play.toolbox, sizeof before);
    }
    assert_int_equal(rig->play.toasts.count, 0);
    rig_stop(rig);
}

TEST(width_is_across_the_view_and_height_is_up_however_the_piece_is_turned)
{
    static const SDL_Scancode keys[] = {SDL_SCANCODE_UP, SDL_SCANCODE_RIGHT, SDL_SCANCODE_PAGEUP}; // facing X
    Rig *rig = start_building();
    Piece *piece = toolbox_piece(&rig->play.toolbox);
    for (int turns = 0; turns < 4; turns++, rig_turn(rig, QUARTER_TURN, 0))
        for (int orientation = 0; orientation < ORIENTATION_COUNT; orientation++)
            for (int axis = 0; axis < 3; axis++) {
                piece->half = int3(10, 10, 10);
                piece->orientation = (Orientation)orientation;
                rig_tap(rig, keys[axis < 2 ? (axis + turns) % 2 : 2], SDL_KMOD_NONE);
                rig_run(rig, 1);
                assert_true(orient_extents(piece->orientation, piece->half).axis[axis] > 10);
            }
    rig_stop(rig);
}

static uint64_t compose(Rig *rig)
{
    shot_compose(&rig->shot, &rig->play);
    return rig->shot.hash;
}

TEST(bricks_that_cannot_be_drawn_are_announced_once_and_stay_counted)
{
    Rig *rig = start_building();
    play_note_frame(&rig->play, &(RenderStats){.meshed = 1});
    const uint64_t whole = compose(rig);
    for (int frame = 0; frame < 2; frame++) {
        play_note_frame(&rig->play, &(RenderStats){.meshed = 1, .bricks_left_out = 1234});
        assert_int_equal(rig_shows_toast(rig, "not drawn"), frame == 0);
        rig_run(rig, 600);
    }
    assert_int_not_equal(compose(rig), whole);
    play_note_frame(&rig->play, &(RenderStats){.meshed = 1});
    assert_int_equal(compose(rig), whole);
    rig_stop(rig);
}

TEST(a_long_message_is_shown_whole)
{
    enum { WORDS = 40, LETTERS = 6 };
    Rig *rig = start_building();
    char text[WORDS * (LETTERS + 1) + 1] = "";
    for (int i = 0; i < WORDS; i++)
        SDL_strlcat(text, "broken ", sizeof text);
    compose(rig);
    const size_t without = rig->play.ui.quads.count;
    toasts_show(&rig->play.toasts, TONE_PLAIN, "%s", text);
    compose(rig);
    assert_true(rig->play.ui.quads.count >= without + (size_t)WORDS * LETTERS);
    rig_stop(rig);
}

TEST(a_brick_that_cannot_be_placed_shows_only_its_edges)
{
    Rig *rig = start_building();
    compose(rig);
    assert_int_equal(rig->shot.props.count, 1);
    play_turn(&rig->play, 0, -PI); // at one's own feet
    compose(rig);
    assert_int_equal(rig->shot.prospect.preview.obstacle.code, ERR_OVERLAP);
    assert_int_equal(rig->shot.props.count, 0);
    assert_int_equal(rig->shot.outlines.count, 1);
    rig_stop(rig);
}

TEST(a_picture_at_rest_needs_no_new_frame_and_any_change_does)
{
    static const SDL_Scancode keys[] = {SDL_SCANCODE_R, SDL_SCANCODE_V, SDL_SCANCODE_2,
                                        SDL_SCANCODE_W, SDL_SCANCODE_F, SDL_SCANCODE_ESCAPE};
    Rig *rig = start_building();
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const uint64_t before = compose(rig);
        rig_run(rig, 7);
        assert_int_equal(compose(rig), before);
        rig_tap(rig, keys[i], SDL_KMOD_NONE);
        rig_run(rig, 180);
        assert_int_not_equal(compose(rig), before);
    }
    rig_stop(rig);
}

TEST(leaving_saves_first_and_asks_when_it_cannot)
{
    Rig *rig = start_building();
    char *folder = text_format("%s/worlds", rig->folder);
    assert_ok(file_write(folder, (Bytes){(const uint8_t *)"in the way", 10}, &error));
    click(rig, SDL_BUTTON_LEFT);
    array_push(&rig->events, (SDL_Event){.type = SDL_EVENT_WINDOW_CLOSE_REQUESTED});
    rig_settle(rig);
    assert_int_equal(rig->play.screen, SCREEN_SAVE_FAILED);
    assert_false(rig->play.has_ended);
    assert_true(rig_shows_toast(rig, "worlds"));

    assert_int_equal(remove(folder), 0);
    assert_ok(folder_make(folder, &error));
    rig_tap(rig, SDL_SCANCODE_RETURN, SDL_KMOD_NONE);
    rig_settle(rig);
    assert_true(rig->play.has_ended);
    World *saved;
    assert_ok(world_load(rig->save_path, NULL, &saved, NULL, &error));
    assert_int_equal(world_brick_count(saved), 1);
    world_destroy(saved);
    free(folder);
    rig_stop(rig);
}

TEST(a_wall_pulls_the_camera_in_at_once)
{
    World *world = world_create();
    Viewpoint view = {.is_third_person = true};
    const Vec3 eye = vec3(0, 0, PLAYER_EYE_HEIGHT);
    viewpoint_advance(&view, world, eye, 0, 0, 1);
    assert_true(viewpoint_ray(&view, eye, 0, 0).origin.x < -80 && viewpoint_shows_figure(&view));
    viewpoint_advance(&view, world, eye, 0, 1.5F, 0);
    assert_true(viewpoint_ray(&view, eye, 0, 1.5F).origin.z > 2); // nor does it go under the ground

    Brick wall = {int3(-25, 0, 50), 0, traits_of(rgb_hex(0)), ORIENTATION_UPRIGHT};
    assert_ok(
        catalog_add_kind(world_catalog(world), "PB_DefaultBrick", &(Int3){{5, 200, 50}}, &wall.kind, &error));
    Edit edit = {0};
    edit_add(&edit, GRID_MAIN, &wall);
    assert_ok(world_apply(world, &edit, NULL, &error));
    viewpoint_advance(&view, world, eye, 0, 0, 0);
    assert_true(viewpoint_ray(&view, eye, 0, 0).origin.x > -18 && !viewpoint_shows_figure(&view));
    edit_free(&edit);
    world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clicks_that_pile_up_in_a_slow_frame_each_act_where_the_view_was_then),
        cmocka_unit_test(each_click_sees_what_the_one_before_it_did),
        cmocka_unit_test(both_chords_redo_and_a_refusal_is_shown),
        cmocka_unit_test(the_painter_paints_all_that_it_sweeps_over_and_only_while_held),
        cmocka_unit_test(a_tap_shorter_than_a_tick_still_jumps_and_two_take_off),
        cmocka_unit_test(a_menu_stops_the_player_and_its_clicks_build_nothing),
        cmocka_unit_test(a_menu_takes_keys_before_any_frame_has_shown_it),
        cmocka_unit_test(moving_about_changes_nothing_in_the_hand),
        cmocka_unit_test(width_is_across_the_view_and_height_is_up_however_the_piece_is_turned),
        cmocka_unit_test(bricks_that_cannot_be_drawn_are_announced_once_and_stay_counted),
        cmocka_unit_test(a_long_message_is_shown_whole),
        cmocka_unit_test(a_brick_that_cannot_be_placed_shows_only_its_edges),
        cmocka_unit_test(a_picture_at_rest_needs_no_new_frame_and_any_change_does),
        cmocka_unit_test(leaving_saves_first_and_asks_when_it_cannot),
        cmocka_unit_test(a_wall_pulls_the_camera_in_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
