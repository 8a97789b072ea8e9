// Lattices, pivots and side studs, and moving a piece by keys.
#include "workshop.h"

static Preview preview_with(Sight sight, Piece piece, Alignment alignment)
{
    Preview preview = {0};
    assert_ok(placer_preview(sight.world, &sight.aim, &piece, alignment, sight.body, &preview, &error));
    assert_string_equal(preview.obstacle.message, "");
    return preview;
}

static Box box_of(const Preview *preview)
{
    return piece_box(&preview->piece, preview->brick.position);
}

TEST(in_every_alignment_three_faces_lie_on_the_lattice_of_an_off_grid_brick)
{
    static const Int3 cells[ALIGNMENT_COUNT] = {[ALIGNMENT_PLATE] = {{10, 10, 4}},
                                                [ALIGNMENT_HALF] = {{5, 5, 2}},
                                                [ALIGNMENT_FIFTH] = {{2, 2, 2}},
                                                [ALIGNMENT_TENTH] = {{1, 1, 1}},
                                                [ALIGNMENT_OWN] = {{30, 30, 12}}};
    Random random = {3};
    World *world = world_create();
    put(world, GRID_MAIN, piece_of("PB_DefaultTile", 200, 200, 2), int3(203, 207, 3));
    for (AlignmentMode mode = ALIGNMENT_BRICK; mode < ALIGNMENT_COUNT; mode++)
        for (int turned = 0; turned < ORIENTATION_COUNT * 4; turned++) {
            Piece piece = piece_of("PB_DefaultMicroBrick", random_between(&random, 1, 20),
                                   random_between(&random, 1, 20), random_between(&random, 1, 20));
            piece.orientation = (Orientation)(turned / 4);
            const Vec3 at = random_point(&random, vec3(200, 200, 0), vec3(150, 150, 0));
            const Preview preview =
                preview_with(look_down(world, at.x, at.y), piece, (Alignment){mode, cells[ALIGNMENT_OWN]});
            const Box box = shift_box(shift_by(int3(-3, -7, -5)), box_of(&preview));
            assert_int_equal(preview.piece.orientation, piece.orientation);
            assert_int_equal(box.min.z, 0);
            for (int axis = 0; axis < 2; axis++) {
                const int32_t cell = mode == ALIGNMENT_BRICK ? box.max.axis[axis] - box.min.axis[axis]
                                                             : cells[mode].axis[axis];
                assert_true(box.min.axis[axis] % cell == 0 || box.max.axis[axis] % cell == 0);
                assert_true(fabsf((float)preview.brick.position.axis[axis] - at.axis[axis]) <=
                            (float)cell / 2 + 0.01F);
            }
        }
    world_destroy(world);
}

TEST(a_piece_turns_to_side_studs_and_to_sockets_unless_it_is_pointed)
{
    World *world = world_create();
    put(world, GRID_MAIN, piece_of_shape(shape_find("B_2x_Cube_Side")), int3(0, 0, 100));
    Piece plate = plain(5, 5, 2);
    const Sight side = look(world, vec3(100, 4, 104), vec3(0, 4, 104));
    Preview preview = preview_with(side, plate, (Alignment){0});
    assert_int_equal(preview.piece.orientation / 4, SIDE_X_POS);
    assert_true(box_equal(box_of(&preview), (Box){int3(10, 0, 100), int3(14, 10, 110)}));
    plate.is_pointed = true;
    assert_int_equal(preview_with(side, plate, (Alignment){0}).piece.orientation, ORIENTATION_UPRIGHT);

    Piece lying = plain(10, 10, 6);
    lying.orientation = SIDE_Y_POS * 4;
    put(world, GRID_MAIN, lying, int3(200, 0, 100));
    preview =
        preview_with(look(world, vec3(204, -100, 104), vec3(204, 0, 104)), plain(5, 5, 2), (Alignment){0});
    assert_int_equal(preview.piece.orientation / 4, SIDE_Y_POS);
    assert_true(box_equal(box_of(&preview), (Box){int3(200, -10, 100), int3(210, -6, 110)}));
    world_destroy(world);
}

// A ramp has studs on one row of its top, and sockets under all of it.
TEST(the_studs_that_will_connect_are_held_to_the_crosshair)
{
    World *world = world_create();
    put(world, GRID_MAIN, plain(100, 100, 2), int3(0, 0, 100));
    Piece ramp = piece_of("PB_DefaultRamp", 15, 5, 6);
    const Sight above = look_down(world, 5, 5), below = look(world, vec3(5, 5, 10), vec3(5, 5, 100));
    assert_int_equal(preview_with(above, ramp, (Alignment){0}).brick.position.x, 5);
    const int32_t hung = preview_with(below, ramp, (Alignment){0}).brick.position.x;
    assert_int_equal(abs(hung - 5), 10);
    assert_int_equal(preview_with(look_down(world, 205, 5), ramp, (Alignment){0}).brick.position.x,
                     200 + hung);
    ramp.orientation = SIDE_Z_NEG * 4; // no studs meet, so by its bounds
    assert_int_equal(preview_with(below, ramp, (Alignment){0}).brick.position.x, 5);
    world_destroy(world);
}

TEST(a_hidden_brick_is_built_on_like_any_other)
{
    World *world = world_create();
    Brick hidden = brick_of(world, "PB_DefaultBrick", int3(10, 10, 6), int3(0, 0, 6));
    hidden.traits.flags = 0;
    place_brick(world, GRID_MAIN, hidden);
    const Toolbox toolbox = toolbox_default();
    const Sight sight = {world,
                         toolbox_aim(&toolbox, TOOL_PLACER, world, (Ray){vec3(1, 1, 99), vec3(0, 0, -1)}),
                         .body = bounds_empty()};
    Preview preview;
    assert_true(toolbox_preview(&toolbox, &sight, &preview));
    assert_int_equal(box_of(&preview).min.z, 12);
    world_destroy(world);
}

TEST(a_small_piece_steps_to_a_line_and_then_over_it)
{
    const Lattice lattice = {.origin = {{3, 0, 0}}, .cell = {{10, 10, 4}}};
    Box box = {int3(3, 0, 0), int3(7, 4, 4)};
    const int32_t starts[] = {9, 13, 19, 23, 19, 13, 9, 3, -1};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        box = shift_box(shift_by(lattice_step(&lattice, box, i < 4 ? SIDE_X_POS : SIDE_X_NEG)), box);
        assert_int_equal(box.min.x, starts[i]);
    }
}

TEST(steps_and_arcball_turns_go_the_way_they_look_on_a_grid_at_any_pose)
{
    Random random = {4};
    for (int i = 0; i < 500; i++) {
        const Quat grid = orientation_quat((Orientation)(i % ORIENTATION_COUNT));
        const float yaw = 2 * PI * random_unit(&random), pitch = random_unit(&random) - 0.5F;
        const Vec3 right = direction_of(yaw + PI / 2, 0);
        const Vec3 ways[WAY_COUNT] = {
            direction_of(yaw, 0), vec3_scale(right, -1), direction_of(yaw + PI, 0), right,
            vec3(0, 0, 1),        vec3(0, 0, -1)};
        for (Way way = 0; way < WAY_COUNT; way++)
            assert_true(vec3_dot(quat_rotate(grid, vec3_of(side_direction(side_as_seen(grid, yaw, way)))),
                                 ways[way]) > 0.7F);
        const Side facing =
            side_nearest(quat_rotate(quat_inverse(grid), vec3_scale(direction_of(yaw, pitch), -1)));
        const Side turned = orient_side(arcball_turn(grid, yaw, pitch, WAY_RIGHT), facing);
        assert_true(vec3_dot(quat_rotate(grid, vec3_of(side_direction(turned))), right) > 0.7F);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(in_every_alignment_three_faces_lie_on_the_lattice_of_an_off_grid_brick),
        cmocka_unit_test(a_piece_turns_to_side_studs_and_to_sockets_unless_it_is_pointed),
        cmocka_unit_test(the_studs_that_will_connect_are_held_to_the_crosshair),
        cmocka_unit_test(a_hidden_brick_is_built_on_like_any_other),
        cmocka_unit_test(a_small_piece_steps_to_a_line_and_then_over_it),
        cmocka_unit_test(steps_and_arcball_turns_go_the_way_they_look_on_a_grid_at_any_pose),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
