#include "workshop.h"
#include "world/convex.h"

#include "tools/assembling.h"
#include <string.h>

static Preview preview_of(Sight sight, Piece piece)
{
    Preview preview = {0};
    assert_ok(placer_preview(sight.world, &sight.aim, &piece, (Alignment){0}, sight.body, &preview, &error));
    return preview;
}

static void assert_goes_to(Sight sight, Piece piece, int32_t x, int32_t y, int32_t z)
{
    const Preview preview = preview_of(sight, piece);
    assert_string_equal(preview.obstacle.message, "");
    assert_int_equal(preview.brick.position.x, x);
    assert_int_equal(preview.brick.position.y, y);
    assert_int_equal(preview.brick.position.z, z);
}

static Err use(World *world, const Toolbox *toolbox, Tool tool, Sight sight, Error *error)
{
    Edit edit = {0};
    Err result = toolbox_use(toolbox, tool, &sight, &edit, error);
    if (result == ERR_NONE && edit.steps.count > 0)
        result = world_apply(world, &edit, NULL, error);
    edit_free(&edit);
    return result;
}

TEST(on_the_ground_bricks_keep_to_its_studs_and_microbricks_to_steps_of_two)
{
    World *world = world_create();
    assert_goes_to(look_down(world, 13, -27), plain(5, 5, 6), 15, -25, 6);
    assert_goes_to(look_down(world, 13, -27), plain(10, 20, 2), 10, -30, 2);
    assert_goes_to(look_down(world, 12.5F, -27), piece_of("PB_DefaultMicroBrick", 1, 1, 1), 13, -27, 1);
    world_destroy(world);
}

TEST(the_lattice_follows_the_brick_aimed_at)
{
    World *world = world_create();
    put(world, GRID_MAIN, plain(10, 10, 6), int3(3, 7, 7));
    assert_goes_to(look_down(world, 5, 5), plain(5, 5, 2), 8, 2, 15);
    world_destroy(world);
}

TEST(aiming_along_a_seam_finds_a_brick_and_not_what_is_under_it)
{
    for (int32_t half = 5; half <= PIECE_MAX_HALF; half += 5) {
        World *world = world_create();
        put(world, GRID_MAIN, plain(110, half, 2), int3(0, half, 2));
        put(world, GRID_MAIN, plain(110, half, 2), int3(0, -half, 2));
        assert_goes_to(look(world, vec3(-200, 0, 60), vec3(0, 0, 4)), plain(10, 10, 6), 0, 0, 10);
        world_destroy(world);
    }
}

TEST(beside_a_brick_another_stays_level_and_a_plate_takes_any_third)
{
    World *world = world_create();
    put(world, GRID_MAIN, plain(5, 5, 6), int3(5, 5, 30));
    for (int third = 0; third < 3; third++) {
        const float height = 24.5F + 5.5F * (float)third;
        const Sight sight = look(world, vec3(100, 5, height), vec3(0, 5, height));
        assert_goes_to(sight, plain(5, 5, 6), 15, 5, 30);
        assert_goes_to(sight, plain(5, 5, 2), 15, 5, 26 + 4 * third);
    }
    world_destroy(world);
}

TEST(a_tall_brick_beside_a_plate_stands_on_the_ground)
{
    World *world = world_create();
    put(world, GRID_MAIN, plain(5, 5, 2), int3(5, 5, 2));
    assert_goes_to(look(world, vec3(100, 5, 1), vec3(0, 5, 1)), plain(5, 5, 6), 15, 5, 6);
    world_destroy(world);
}

TEST(a_brick_moves_clear_of_a_wall_but_says_when_there_is_no_room)
{
    World *world = world_create();
    put(world, GRID_MAIN, plain(5, 100, 6), int3(-5, 0, 6));
    assert_goes_to(look_down(world, 2, 0), plain(20, 20, 6), 20, 0, 6);
    put(world, GRID_MAIN, plain(5, 100, 6), int3(25, 0, 6));
    assert_string_equal(preview_of(look_down(world, 2, 0), plain(20, 20, 6)).obstacle.message,
                        "another brick is in the way");
    world_destroy(world);
}

TEST(nothing_is_placed_in_the_player_the_ground_or_the_sky)
{
    World *world = world_create();
    Toolbox toolbox = toolbox_default();
    Sight sight = look_down(world, 0, 0);
    sight.body = (Bounds){vec3(-9, -9, 1), vec3(9, 9, 48)};
    assert_refused(use(world, &toolbox, TOOL_PLACER, sight, &error), ERR_OVERLAP, "you are standing");
    assert_refused(use(world, &toolbox, TOOL_PLACER, look(world, vec3(0, 0, 40), vec3(9, 0, 41)), &error),
                   ERR_MISSING, "aim at");
    put(world, GRID_MAIN, plain(20, 20, 2), int3(0, 0, 10));
    assert_refused(use(world, &toolbox, TOOL_PLACER, look(world, vec3(0, 0, 1), vec3(0, 0, 9)), &error),
                   ERR_OVERLAP, "the ground");
    assert_int_equal(world_brick_count(world), 1);
    world_destroy(world);
}

TEST(a_wedge_fills_the_box_of_its_complement)
{
    World *world = world_create();
    Piece wedge = piece_of("PB_DefaultMicroWedge", 4, 4, 4);
    put(world, GRID_MAIN, wedge, int3(4, 4, 4));
    piece_rotate(&wedge);
    piece_rotate(&wedge);
    assert_goes_to(look(world, vec3(50, 50, 4), vec3(4, 4, 4)), wedge, 4, 4, 4);
    world_destroy(world);
}

TEST(a_brick_joins_a_moving_grid_in_that_grid_s_frame)
{
    World *world = world_create();
    Entity cart = {.index = CART,
                   .pose = {vec3(300, -40, 90), quat_about(vec3_normalize(vec3(1, 2, 3)), 0.7F)}};
    assert_ok(catalog_add_name(world_catalog(world), "Entity_DynamicBrickGrid", &cart.type, &error));
    Edit edit = {0};
    edit_put_entity(&edit, &cart);
    assert_ok(world_apply(world, &edit, NULL, &error));
    edit_free(&edit);
    put(world, CART, plain(20, 20, 2), int3(0, 0, 0));

    const Sight sight =
        look(world, pose_apply(cart.pose, vec3(12, -3, 60)), pose_apply(cart.pose, vec3(12, -3, 0)));
    assert_goes_to(sight, plain(5, 5, 6), 15, -5, 8);
    assert_int_equal(preview_of(sight, plain(5, 5, 6)).grid, CART);
    world_destroy(world);
}

static Solid solid_of(const World *world, const Brick *brick)
{
    return (Solid){catalog_geometry(world_catalog(world), brick->kind), brick->position, brick->orientation};
}

// Returns whether the ray found the base.
static bool check_preview_on(World *world, Random *random, Piece base, Piece held)
{
    const Int3 position = int3(random_between(random, -50, 50), random_between(random, -50, 50), 900);
    const BrickId id = put(world, GRID_MAIN, base, position);
    const Vec3 centre = vec3_of(position), half = vec3_of(orient_extents(base.orientation, base.half));
    const Vec3 from =
        vec3_add_scaled(centre, vec3_normalize(random_point(random, vec3(0, 0, 0), vec3(1, 1, 1))), 400);
    const Sight sight = look(world, from, random_point(random, centre, vec3_scale(half, 0.8F)));
    Edit edit = {0};
    if (sight.aim.id == id) {
        const Preview preview = preview_of(sight, held);
        const Catalog *catalog = world_catalog(world);
        if (solids_overlap(solid_of(world, &preview.brick), solid_of(world, &sight.aim.brick)))
            fail_msg("%s cuts %s", held.asset, base.asset);
        assert_true(box_touches(brick_box(catalog, &preview.brick), brick_box(catalog, &sight.aim.brick)));
        assert_string_equal(preview.obstacle.message, "");
    }
    edit_remove(&edit, id);
    assert_ok(world_apply(world, &edit, NULL, &error));
    edit_free(&edit);
    return sight.aim.id == id;
}

TEST(a_preview_touches_and_never_cuts_the_brick_aimed_at)
{
    Random random = {7};
    World *world = world_create();
    size_t tried = 0, found = 0;
    for (size_t shape = 0; shape < shape_count(); shape++)
        for (int turned = 0; turned < ORIENTATION_COUNT; turned++, tried += 2) {
            const Piece piece = random_piece(&random, shape, (Orientation)turned);
            const size_t other_shape = (size_t)random_between(&random, 0, (int32_t)shape_count() - 1);
            const Piece other =
                random_piece(&random, other_shape, (Orientation)random_between(&random, 0, 23));
            found += check_preview_on(world, &random, piece, other);
            found += check_preview_on(world, &random, other, piece);
        }
    assert_true(found > tried / 2);
    world_destroy(world);
}

TEST(every_shape_rests_on_the_ground_however_it_is_turned)
{
    Random random = {8};
    World *world = world_create();
    for (size_t shape = 0; shape < shape_count(); shape++)
        for (int turned = 0; turned < ORIENTATION_COUNT; turned++) {
            const Vec3 at = random_point(&random, vec3(0, 0, 0), vec3(900, 900, 0));
            const Preview preview =
                preview_of(look_down(world, at.x, at.y), random_piece(&random, shape, (Orientation)turned));
            assert_int_equal(preview.obstacle.code, ERR_NONE);
            assert_int_equal(brick_box(world_catalog(world), &preview.brick).min.z,
                             piece_is_chassis(&preview.piece) ? CHASSIS_CLEARANCE : 0);
        }
    world_destroy(world);
}

TEST(four_quarter_turns_and_six_tips_are_the_identity)
{
    for (int start = 0; start < ORIENTATION_COUNT; start++) {
        Piece piece = {.orientation = (Orientation)start};
        for (int turn = 1; turn <= 4; turn++) {
            const Orientation before = piece.orientation;
            piece_rotate(&piece);
            assert_int_equal(orient_side(piece.orientation, SIDE_X_POS), orient_side(before, SIDE_Y_POS));
            assert_int_equal(piece.orientation == start, turn == 4);
        }
        for (int tip = 1; tip <= SIDE_COUNT; tip++) {
            piece_reorient(&piece);
            assert_int_equal(piece.orientation == start, tip == SIDE_COUNT);
        }
    }
}

TEST(resizing_keeps_to_the_sizes_that_a_shape_allows)
{
    Random random = {9};
    for (size_t shape = 0; shape < shape_count(); shape++) {
        Piece piece = piece_of_shape(shape_at(shape));
        for (int i = 0; i < 100; i++) {
            assert_true(shape_allows_size(piece.shape, piece.half));
            const Int3 before = piece.half;
            const Err result = piece_resize(&piece, i % 3, random_between(&random, 0, 1) * 2 - 1, NULL);
            assert_int_equal(int3_equal(before, piece.half), result != ERR_NONE);
        }
    }
    Piece largest = plain(PIECE_MAX_HALF, 5, 2), round = piece_of_shape(shape_find("B_2x2_Round"));
    assert_refused(piece_resize(&largest, 0, 1, &error), ERR_LIMIT, "no larger");
    assert_refused(piece_resize(&largest, 1, -1, &error), ERR_LIMIT, "no smaller");
    assert_refused(piece_resize(&round, 0, 1, &error), ERR_INVALID, "one size");
}

TEST(a_piece_s_name_gives_its_size_in_studs_and_plates)
{
    char name[PIECE_NAME_BYTES];
    const Piece brick = plain(10, 20, 6), plate = plain(5, 5, 2), wall = plain(5, 50, 18);
    piece_name(&brick, name);
    assert_string_equal(name, "Brick 2 × 4");
    piece_name(&plate, name);
    assert_string_equal(name, "Brick 1 × 1, 1 plate high");
    piece_name(&wall, name);
    assert_string_equal(name, "Brick 1 × 10, 3 bricks high");
}

TEST(the_painter_changes_only_paint_and_the_hammer_removes)
{
    World *world = world_create();
    const BrickId id = put(world, GRID_MAIN, plain(10, 10, 6), int3(0, 0, 6));
    Toolbox toolbox = toolbox_default();
    toolbox.paint = (Paint){rgb_hex(0x102030), false, MATERIAL_GLOW, .intensity = 7};
    assert_ok(use(world, &toolbox, TOOL_PAINTER, look_down(world, 0, 0), &error));
    Brick brick;
    assert_true(world_get(world, id, &brick));
    const Traits wanted = {rgb_hex(0x102030), 7, BRICK_DEFAULT_FLAGS, .material = MATERIAL_GLOW};
    assert_memory_equal(&brick.traits, &wanted, sizeof wanted);
    assert_true(int3_equal(brick.position, int3(0, 0, 6)));

    const uint64_t revision = world_revision(world);
    assert_ok(use(world, &toolbox, TOOL_PAINTER, look_down(world, 0, 0), &error));
    assert_int_equal(world_revision(world), revision); // nothing to undo either

    assert_ok(use(world, &toolbox, TOOL_HAMMER, look_down(world, 0, 0), &error));
    assert_int_equal(world_brick_count(world), 0);
    assert_refused(use(world, &toolbox, TOOL_HAMMER, look_down(world, 0, 0), &error), ERR_MISSING,
                   "aim at a brick");
    world_destroy(world);
}

TEST(a_picked_brick_is_placed_exactly_alike_even_of_an_unknown_asset)
{
    World *world = world_create();
    const Piece odd = {"PB_FromAnotherGame",    NULL,          int3(10, 5, 3), true,
                       ORIENTATION_UPRIGHT + 1, .prefab = NULL};
    put(world, GRID_MAIN, odd, int3(0, 0, 3));
    Toolbox toolbox = toolbox_default();
    toolbox.paint = (Paint){rgb_hex(0x010203), true, MATERIAL_GLASS, .intensity = 2};
    assert_ok(use(world, &toolbox, TOOL_PAINTER, look_down(world, 0, 0), &error));

    toolbox = toolbox_default();
    toolbox_select(&toolbox, -1);
    assert_int_equal(toolbox_tool(&toolbox), TOOL_HAMMER);
    const Sight original = look_down(world, 0, 0);
    assert_ok(toolbox_pick(&toolbox, &original, &error));
    assert_ok(use(world, &toolbox, toolbox_tool(&toolbox), look_down(world, 200, 0), &error));
    const Brick copy = look_down(world, 200, 0).aim.brick;
    assert_int_equal(copy.kind, original.aim.brick.kind);
    assert_int_equal(copy.orientation, odd.orientation);
    assert_memory_equal(&copy.traits, &original.aim.brick.traits, sizeof copy.traits);
    world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_the_ground_bricks_keep_to_its_studs_and_microbricks_to_steps_of_two),
        cmocka_unit_test(the_lattice_follows_the_brick_aimed_at),
        cmocka_unit_test(aiming_along_a_seam_finds_a_brick_and_not_what_is_under_it),
        cmocka_unit_test(beside_a_brick_another_stays_level_and_a_plate_takes_any_third),
        cmocka_unit_test(a_tall_brick_beside_a_plate_stands_on_the_ground),
        cmocka_unit_test(a_brick_moves_clear_of_a_wall_but_says_when_there_is_no_room),
        cmocka_unit_test(nothing_is_placed_in_the_player_the_ground_or_the_sky),
        cmocka_unit_test(a_wedge_fills_the_box_of_its_complement),
        cmocka_unit_test(a_brick_joins_a_moving_grid_in_that_grid_s_frame),
        cmocka_unit_test(a_preview_touches_and_never_cuts_the_brick_aimed_at),
        cmocka_unit_test(every_shape_rests_on_the_ground_however_it_is_turned),
        cmocka_unit_test(four_quarter_turns_and_six_tips_are_the_identity),
        cmocka_unit_test(resizing_keeps_to_the_sizes_that_a_shape_allows),
        cmocka_unit_test(a_piece_s_name_gives_its_size_in_studs_and_plates),
        cmocka_unit_test(the_painter_changes_only_paint_and_the_hammer_removes),
        cmocka_unit_test(a_picked_brick_is_placed_exactly_alike_even_of_an_unknown_asset),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
