#include "base/hash.h"
#include "support/bricks.h"
#include "support/test.h"
#include "tools/drag.h"
#include "tools/pointing.h"
#include "tools/toolbox.h"

static Ray toward(Vec3 eye, Vec3 at)
{
    return (Ray){eye, vec3_normalize(vec3_sub(at, eye))};
}

static Pointing pointed(Vec3 eye, Vec3 at, unsigned sides)
{
    Pointing pointing = {0};
    assert_true(point_from(vec3(0, 0, 0), toward(eye, at), sides, &pointing));
    return pointing;
}

static void assert_points(Vec3 eye, Vec3 at, Side side, float length)
{
    const Pointing pointing = pointed(eye, at, ALL_SIDES);
    assert_int_equal(pointing.side, side);
    assert_float_equal(pointing.length, length, length / 10);
}

TEST(looking_at_a_point_of_an_axis_picks_that_point)
{
    Random random = {1};
    for (int i = 0; i < 3000; i++) {
        // No axis is seen end on from there.
        Vec3 eye;
        for (int axis = 0; axis < 3; axis++)
            eye.axis[axis] = (100 + 100 * random_unit(&random)) * (random_next(&random) % 2 ? 1.0F : -1.0F);
        const Side side = (Side)random_between(&random, 0, SIDE_COUNT - 1);
        const float length = 15 + 1500 * random_unit(&random) * random_unit(&random);
        const Pointing pointing = pointed(eye, vec3_scale(vec3_of(side_direction(side)), length), ALL_SIDES);
        assert_int_equal(pointing.side, side);
        assert_float_equal(pointing.length, length, length / 1000);
    }
}

TEST(the_start_may_be_off_the_screen_and_even_behind)
{
    assert_points(vec3(500, 30, 43), vec3(700, 3, 0), SIDE_X_POS, 700);
    assert_points(vec3(-40, 30, 900), vec3(2, 0, 1000), SIDE_Z_POS, 1000);
}

TEST(a_steep_view_does_not_send_the_row_at_the_eye)
{
    // From nearly above, the upright axis runs to the eye across the screen, right beside the one that is
    // meant.
    const Vec3 eye = vec3(-30, 0.5F, 200);
    assert_points(eye, vec3(20, -0.4F, 0), SIDE_X_POS, 20);
    assert_int_equal(pointed(eye, vec3(20, -0.4F, 0), 1U << SIDE_Z_POS).side, SIDE_Z_POS);
}

TEST(looking_away_from_an_axis_goes_all_the_way_along_it)
{
    const Pointing pointing =
        pointed(vec3(-100, 20, 43), vec3(900, 40, 100), ALL_SIDES & ~(1U << SIDE_Z_POS));
    assert_int_equal(pointing.side, SIDE_X_POS);
    assert_true(isinf(pointing.length));
    assert_false(
        point_from(vec3(0, 0, 0), toward(vec3(-100, 20, 43), vec3(0, 0.3F, 0)), ALL_SIDES, &(Pointing){0}));
}

typedef struct {
    World *world;
    Toolbox toolbox;
    Drag drag;
} Bench;

static Bench bench_with(const char *asset, Int3 half, PlacementMode mode)
{
    Bench bench = {.world = world_create(), .toolbox = toolbox_default()};
    Piece piece = piece_of_shape(shape_find(asset));
    piece.half = piece.is_resizable ? half : piece.half;
    toolbox_hold(&bench.toolbox, piece);
    bench.toolbox.placement = mode;
    return bench;
}

static Preview preview_along(const Bench *bench, Ray ray, Aim *aim)
{
    *aim = toolbox_aim(&bench->toolbox, TOOL_PLACER, bench->world, ray);
    Preview preview = {0};
    assert_true(
        toolbox_preview(&bench->toolbox, &(Sight){bench->world, *aim, .body = bounds_empty()}, &preview));
    return preview;
}

static void press_along(Bench *bench, Ray ray)
{
    Aim aim;
    const Preview preview = preview_along(bench, ray, &aim);
    drag_start(&bench->drag, bench->toolbox.placement, &preview, aim.point, true);
}

static void press_at(Bench *bench, float x, float y)
{
    press_along(bench, toward(vec3(x, y, 500), vec3(x, y, 0)));
}

// By that much in the grid's frame, after settling the axis before.
static void pull(Bench *bench, Vec3 by)
{
    drag_lock_axis(&bench->drag);
    const Pose pose = world_grid_pose(bench->world, bench->drag.grid);
    const Vec3 from = drag_handle(&bench->drag), eye = vec3_add(from, vec3(-155, -135, 145));
    drag_follow(&bench->drag, bench->world,
                toward(pose_apply(pose, eye), pose_apply(pose, vec3_add(from, by))), bounds_empty());
}

static void release(Bench *bench)
{
    Edit edit = {0};
    assert_ok(drag_to_edit(&bench->drag, bench->world, &edit, &error));
    assert_ok(world_apply(bench->world, &edit, NULL, &error));
    edit_free(&edit);
}

static void assert_bounds(const Bench *bench, Int3 min, Int3 max)
{
    assert_memory_equal(&bench->drag.layout.bounds, (&(Box){min, max}), sizeof(Box));
}

static void bench_end(Bench *bench)
{
    drag_end(&bench->drag);
    world_destroy(bench->world);
}

TEST(one_drag_resizes_on_all_three_axes)
{
    Bench bench = bench_with("PB_DefaultBrick", int3(5, 5, 2), PLACEMENT_RESIZE);
    press_at(&bench, 5, 5);
    pull(&bench, vec3(52, 0, 0));
    pull(&bench, vec3(0, -27, 0));
    pull(&bench, vec3(0, 0, 22));
    assert_false(drag_can_lock_axis(&bench.drag));
    assert_bounds(&bench, int3(0, -30, 0), int3(60, 10, 24));
    release(&bench);
    assert_int_equal(world_brick_count(bench.world), 1);
    bench_end(&bench);
}

TEST(a_small_brick_takes_a_corner_of_its_cell_and_first_grows_to_the_line)
{
    Bench bench = bench_with("PB_DefaultMicroBrick", int3(1, 1, 1), PLACEMENT_RESIZE);
    bench.toolbox.alignment.mode = ALIGNMENT_PLATE;
    press_at(&bench, 2, 8);
    assert_bounds(&bench, int3(0, 8, 0), int3(2, 10, 2));
    pull(&bench, vec3(7.5F, 0, 0));
    assert_bounds(&bench, int3(0, 8, 0), int3(10, 10, 2));
    bench_end(&bench);
}

TEST(rows_become_grids_and_volumes_with_their_own_spacing)
{
    Bench bench = bench_with("PB_DefaultBrick", int3(10, 10, 6), PLACEMENT_ROWS);
    press_at(&bench, 10, 10);
    pull(&bench, vec3(90, 0, 0));
    drag_space(&bench.drag, 1);
    pull(&bench, vec3(0, -41, 0));
    pull(&bench, vec3(0, 0, 20));
    assert_true(int3_equal(bench.drag.layout.counts, int3(4, 3, 2)));
    assert_bounds(&bench, int3(0, -40, 0), int3(110, 20, 24));
    release(&bench);
    assert_int_equal(world_brick_count(bench.world), 24);
    bench_end(&bench);
}

TEST(copies_that_negative_spacing_pushes_into_each_other_are_refused)
{
    static const char *const assets[] = {"PB_DefaultBrick", "PB_DefaultArch"};
    for (size_t i = 0; i < COUNT_OF(assets); i++) {
        Bench bench = bench_with(assets[i], int3(10, 20, 6), PLACEMENT_ROWS);
        press_at(&bench, 10, 20);
        pull(&bench, vec3(50, 0, 0));
        for (int step = 0; step < 5; step++)
            drag_space(&bench.drag, -1);
        assert_int_equal(bench.drag.stretch.spacing.x, -10);
        pull(&bench, vec3(0, 0, 0));
        assert_refused(drag_to_edit(&bench.drag, bench.world, &(Edit){0}, &error), ERR_OVERLAP,
                       "would overlap");
        bench_end(&bench);
    }
}

TEST(a_frame_rises_into_four_walls)
{
    Bench bench = bench_with("PB_DefaultBrick", int3(5, 5, 6), PLACEMENT_FRAME);
    press_at(&bench, 5, 5);
    pull(&bench, vec3(50, 0, 0));
    pull(&bench, vec3(0, 40, 0));
    pull(&bench, vec3(0, 0, 31));
    release(&bench);
    assert_int_equal(world_brick_count(bench.world), (6 * 5 - 4 * 3) * 3);
    bench_end(&bench);
}

TEST(a_circle_is_closed_and_round)
{
    for (int radius = 1; radius <= 30; radius++) {
        Bench bench = bench_with("PB_DefaultBrick", int3(5, 5, 6), PLACEMENT_CIRCLE);
        press_at(&bench, 5, 5);
        pull(&bench, vec3(0, 10 * (float)radius, 0));
        assert_bounds(&bench, int3(-10 * radius, -10 * radius, 0),
                      int3(10 * radius + 10, 10 * radius + 10, 12));
        const Layout *layout = &bench.drag.layout;
        for (size_t i = 0; i < layout->positions.count; i++) {
            const Int3 at = layout->positions.items[i];
            assert_float_equal(hypotf((float)at.x - 5, (float)at.y - 5), 10 * (float)radius - 2, 8.5);
            int neighbours = 0;
            for (size_t j = 0; j < layout->positions.count; j++)
                neighbours +=
                    abs(layout->positions.items[j].x - at.x) + abs(layout->positions.items[j].y - at.y) == 10;
            assert_true(neighbours >= 2);
        }
        assert_int_equal(drag_free_sides(&bench.drag) >> SIDE_Z_NEG, 0);
        bench_end(&bench);
    }
}

TEST(what_is_in_the_way_or_too_much_is_named_and_places_nothing)
{
    Bench bench = bench_with("PB_DefaultBrick", int3(5, 5, 2), PLACEMENT_ROWS);
    place_brick(bench.world, GRID_MAIN,
                brick_of(bench.world, "PB_DefaultBrick", int3(5, 5, 6), int3(-35, 5, 6)));
    Edit edit = {0};
    press_at(&bench, 5, 5);
    pull(&bench, vec3(-60, 0, 0));
    assert_refused(drag_to_edit(&bench.drag, bench.world, &edit, &error), ERR_OVERLAP, "another brick");
    press_at(&bench, 5, 5);
    pull(&bench, vec3(300, 0, 0));
    pull(&bench, vec3(0, 300, 0));
    pull(&bench, vec3(0, 0, 100));
    assert_refused(drag_to_edit(&bench.drag, bench.world, &edit, &error), ERR_LIMIT, "at most 4096");
    assert_int_equal(edit.steps.count, 0);
    bench_end(&bench);
}

TEST(floating_and_a_locked_plane_need_nothing_to_rest_on)
{
    Bench bench = bench_with("PB_DefaultBrick", int3(5, 5, 2), PLACEMENT_RESIZE);
    Aim aim;
    bench.toolbox.hover = hover_floating(&(Aim){0});
    const Ray skyward = toward(vec3(5, 5, 43), vec3(5, 5, 500));
    assert_true(int3_equal(preview_along(&bench, skyward, &aim).brick.position, int3(5, 5, 162)));
    hover_step(&bench.toolbox.hover, 3);
    assert_true(preview_along(&bench, skyward, &aim).brick.position.z > 200);

    place_brick(bench.world, GRID_MAIN,
                brick_of(bench.world, "PB_DefaultBrick", int3(5, 5, 6), int3(8, 5, 56)));
    bench.toolbox.hover = (Hover){0};
    const Preview on_top = preview_along(&bench, toward(vec3(8, 5, 200), vec3(8, 5, 0)), &aim);
    bench.toolbox.hover = hover_plane(&on_top);
    const Ray beside = toward(vec3(8, 5, 200), vec3(107, 5, 62));
    assert_true(int3_equal(preview_along(&bench, beside, &aim).brick.position, int3(108, 5, 64)));
    hover_step(&bench.toolbox.hover, -2);
    assert_true(int3_equal(preview_along(&bench, beside, &aim).brick.position, int3(108, 5, 56)));
    bench_end(&bench);
}

// On a grid at any pose, for every shape, with every way of placing and aligning.
TEST(any_drag_without_an_obstacle_is_an_edit_that_the_world_takes)
{
    enum { CART = 2 };
    Random random = {9};
    int placed = 0, grown = 0;
    for (size_t round = 0; round < 8 * shape_count(); round++) {
        const Shape *shape = shape_at(round % shape_count());
        Bench bench = bench_with(shape->asset, piece_of_shape(shape).half,
                                 (PlacementMode)(round / shape_count() % PLACEMENT_COUNT));
        Piece *piece = toolbox_piece(&bench.toolbox);
        piece->orientation = (Orientation)random_between(&random, 0, ORIENTATION_COUNT - 1);
        bench.toolbox.alignment =
            (Alignment){(AlignmentMode)random_between(&random, 0, ALIGNMENT_COUNT - 1), int3(6, 14, 8)};
        Entity cart = entity_of(bench.world, CART, "Entity_DynamicBrickGrid", vec3(0, 0, 5000));
        cart.pose.rotation = quat_mul(quat_about(vec3(0, 0, 1), 6 * random_unit(&random)),
                                      quat_about(vec3(1, 0, 0), 6 * random_unit(&random)));
        place_entity(bench.world, cart);
        const Brick base = brick_of(bench.world, "PB_DefaultBrick", int3(40, 40, 40), int3(3, -7, 1));
        place_brick(bench.world, CART, base);
        const Pose pose = world_grid_pose(bench.world, CART);
        const Vec3 eye = vec3_scale(vec3_of(side_direction((Side)random_between(&random, 0, 5))), 400);
        press_along(&bench,
                    toward(pose_apply(pose, eye),
                           pose_apply(pose, vec3(30 * random_unit(&random), 30 * random_unit(&random), 9))));
        assert_int_equal(bench.drag.obstacle.code, ERR_NONE);
        for (int i = 0; i < 3; i++)
            pull(&bench, vec3_scale(vec3_of(side_direction((Side)random_between(&random, 0, 5))),
                                    60 * random_unit(&random)));
        const Layout *layout = &bench.drag.layout;
        assert_true(shape_allows_size(shape, layout->piece.half));
        if (bench.drag.obstacle.code == ERR_NONE) {
            release(&bench);
            placed++;
            grown += layout->positions.count > 1 || !int3_equal(layout->piece.half, piece->half);
        }
        bench_end(&bench);
    }
    assert_true(placed > 7 * (int)shape_count() && grown > placed / 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(looking_at_a_point_of_an_axis_picks_that_point),
        cmocka_unit_test(the_start_may_be_off_the_screen_and_even_behind),
        cmocka_unit_test(a_steep_view_does_not_send_the_row_at_the_eye),
        cmocka_unit_test(looking_away_from_an_axis_goes_all_the_way_along_it),
        cmocka_unit_test(one_drag_resizes_on_all_three_axes),
        cmocka_unit_test(a_small_brick_takes_a_corner_of_its_cell_and_first_grows_to_the_line),
        cmocka_unit_test(rows_become_grids_and_volumes_with_their_own_spacing),
        cmocka_unit_test(copies_that_negative_spacing_pushes_into_each_other_are_refused),
        cmocka_unit_test(a_frame_rises_into_four_walls),
        cmocka_unit_test(a_circle_is_closed_and_round),
        cmocka_unit_test(what_is_in_the_way_or_too_much_is_named_and_places_nothing),
        cmocka_unit_test(floating_and_a_locked_plane_need_nothing_to_rest_on),
        cmocka_unit_test(any_drag_without_an_obstacle_is_an_edit_that_the_world_takes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
