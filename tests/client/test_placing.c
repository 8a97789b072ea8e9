// The placer's gestures, by SDL's events.
#include "rig.h"

static Rig *start(void **state)
{
    Rig *rig = rig_start_as(state, world_create());
    rig_tap(rig, SDL_SCANCODE_3, SDL_KMOD_NONE); // one stud by one
    rig_run(rig, 1);
    return rig;
}

// From the stud that the player stands on.
static Vec3 near_feet(const Rig *rig, float x, float y, float z)
{
    const Vec3 feet = rig->play.player.position;
    return vec3(10 * floorf(feet.x / 10) + 5 + x, 10 * floorf(feet.y / 10) + 5 + y, z);
}

static void look_at(Rig *rig, float x, float y, float z)
{
    rig_look_at(rig, near_feet(rig, x, y, z));
}

static void drag_to(Rig *rig, float x, float y, float z)
{
    rig_drag_to(rig, near_feet(rig, x, y, z));
}

static Int3 built_size(Rig *rig)
{
    rig_settle(rig);
    const Box box = grid_bounds(world_grid(server_world(rig->server), GRID_MAIN));
    return int3_sub(box.max, box.min);
}

TEST(a_drag_is_measured_as_it_goes_and_is_one_step_to_undo)
{
    Rig *rig = start(state);
    look_at(rig, 100, 60, 0);
    rig_button(rig, true);
    drag_to(rig, 100, 10, 0);
    shot_compose(&rig->shot, &rig->play);
    assert_string_equal(rig->shot.prospect.labels.items[0].text, "6 studs");
    rig_click(rig, SDL_BUTTON_RIGHT, 0, 0);
    rig_run(rig, 1);
    drag_to(rig, 60, 10, 0);
    rig_button(rig, false);
    assert_true(int3_equal(built_size(rig), int3(50, 60, 12)));
    assert_int_equal(rig_bricks(rig), 1);

    rig_tap(rig, SDL_SCANCODE_Z, SDL_KMOD_CTRL);
    rig_tap(rig, SDL_SCANCODE_J, SDL_KMOD_NONE);
    assert_int_equal(rig_bricks(rig), 0);
    look_at(rig, 100, 60, 0);
    rig_button(rig, true);
    drag_to(rig, 100, 10, 0);
    rig_button(rig, false);
    assert_int_equal(rig_bricks(rig), 6);
    rig_tap(rig, SDL_SCANCODE_Z, SDL_KMOD_CTRL);
    assert_int_equal(rig_bricks(rig), 0);
    rig_stop(rig);
}

TEST(a_quick_click_places_one_brick_however_the_view_moves)
{
    Rig *rig = start(state);
    look_at(rig, 100, 60, 0);
    rig_button(rig, true);
    look_at(rig, 100, 0, 0);
    rig_run(rig, 4);
    rig_button(rig, false);
    assert_true(int3_equal(built_size(rig), int3(10, 10, 12)));
    rig_stop(rig);
}

TEST(escape_undo_another_slot_and_a_screen_each_call_a_drag_off)
{
    static const SDL_Scancode keys[] = {SDL_SCANCODE_ESCAPE, SDL_SCANCODE_Z, SDL_SCANCODE_2, SDL_SCANCODE_B};
    Rig *rig = start(state);
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        look_at(rig, 100, 60, 0);
        rig_button(rig, true);
        drag_to(rig, 100, 10, 0);
        assert_int_equal(rig->play.screen, SCREEN_PLAYING);
        rig_tap(rig, keys[i], keys[i] == SDL_SCANCODE_Z ? SDL_KMOD_CTRL : SDL_KMOD_NONE);
        rig_button(rig, false);
        assert_int_equal(rig_bricks(rig), 0);
    }
    rig_stop(rig);
}

TEST(holding_the_key_points_the_top_where_the_player_looks_and_a_tap_rotates)
{
    Rig *rig = start(state);
    const Piece *piece = toolbox_piece(&rig->play.toolbox);
    look_at(rig, 100, 60, 0);
    rig_key(rig, SDL_SCANCODE_R, true);
    rig_run(rig, 1);
    drag_to(rig, 100, 30, 0);
    assert_int_equal(piece->orientation, SIDE_Y_NEG * 4);
    rig_key(rig, SDL_SCANCODE_R, false);
    rig_tap(rig, SDL_SCANCODE_R, SDL_KMOD_NONE);
    rig_run(rig, 1);
    drag_to(rig, 100, 90, 0);
    assert_int_equal(piece->orientation, SIDE_Y_NEG * 4 + 1);
    rig_stop(rig);
}

TEST(a_brick_floats_only_while_the_key_is_held)
{
    Rig *rig = start(state);
    look_at(rig, 100, 0, 150);
    rig_key(rig, SDL_SCANCODE_Z, true);
    rig_click(rig, SDL_BUTTON_LEFT, 0, 0);
    rig_key(rig, SDL_SCANCODE_Z, false);
    assert_int_equal(rig_bricks(rig), 1);
    assert_true(grid_bounds(world_grid(server_world(rig->server), GRID_MAIN)).min.z > 100);
    look_at(rig, -100, 0, 150);
    rig_click(rig, SDL_BUTTON_LEFT, 0, 0);
    assert_int_equal(rig_bricks(rig), 1);
    rig_stop(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HERE_AND_AFAR(a_drag_is_measured_as_it_goes_and_is_one_step_to_undo),
        HERE_AND_AFAR(a_quick_click_places_one_brick_however_the_view_moves),
        HERE_AND_AFAR(escape_undo_another_slot_and_a_screen_each_call_a_drag_off),
        HERE_AND_AFAR(holding_the_key_points_the_top_where_the_player_looks_and_a_tap_rotates),
        HERE_AND_AFAR(a_brick_floats_only_while_the_key_is_held),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
