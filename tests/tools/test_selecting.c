// The selector and the resizer.
#include "tools/assembling.h"
#include "tools/resizer.h"
#include "workshop.h"

static void click(Selector *selector, const World *world, float x, float y, SelectClick how)
{
    const Sight sight = look_down(world, x, y);
    assert_ok(selector_click(selector, world, &sight.aim, how, &error));
}

// Five by five, a stud apart, from the origin.
static World *field_of_posts(void)
{
    World *world = world_create();
    for (int i = 0; i < 25; i++)
        put(world, GRID_MAIN, plain(5, 5, 6), int3(5 + i % 5 * 20, 5 + i / 5 * 20, 6));
    return world;
}

TEST(a_box_grows_by_clicks_and_others_add_to_it_and_take_from_it)
{
    World *world = field_of_posts();
    Selector selector = {0};
    click(&selector, world, 5, 5, CLICK_PLAIN);
    click(&selector, world, 45, 45, CLICK_PLAIN);
    assert_int_equal(selector.brick_count, 9);
    selector_push(&selector, world, SIDE_X_POS, 19);
    assert_int_equal(selector.brick_count, 9); // only what is wholly inside counts
    selector_push(&selector, world, SIDE_X_POS, 1);
    assert_int_equal(selector.brick_count, 12);
    click(&selector, world, 85, 85, CLICK_ADDS);
    assert_int_equal(selector.brick_count, 13);
    click(&selector, world, 5, 5, CLICK_REMOVES);
    click(&selector, world, 5, 45, CLICK_PLAIN);
    assert_int_equal(selector.brick_count, 10);
    selector_clear(&selector);
    world_destroy(world);
}

TEST(a_box_from_the_ground_reaches_the_sky)
{
    World *world = world_create();
    put(world, GRID_MAIN, plain(5, 5, 6), int3(25, 25, 9000));
    Selector selector = {0};
    click(&selector, world, 1, 1, CLICK_PLAIN);
    click(&selector, world, 55, 55, CLICK_PLAIN);
    assert_int_equal(selector.brick_count, 1);
    selector_clear(&selector);
    world_destroy(world);
}

// The region has more chunks than any program could visit.
TEST(a_region_as_large_as_the_world_costs_by_its_bricks)
{
    World *world = world_create();
    const int32_t far = LIMIT_COORDINATE - 100;
    for (int corner = 0; corner < 8; corner++)
        put(world, GRID_MAIN, plain(5, 5, 6),
            int3(corner & 1 ? far : -far, corner & 2 ? far : -far, corner & 4 ? far : 6));
    Selector selector = {0};
    for (int i = 0; i < 1000; i++)
        select_all(&selector, world);
    assert_int_equal(selector.brick_count, 8);
    selector_clear(&selector);
    world_destroy(world);
}

TEST(connected_bricks_share_faces_and_leave_the_plate_that_they_stand_on)
{
    World *world = world_create();
    put(world, GRID_MAIN, plain(100, 100, 2), int3(0, 0, 2));
    put(world, GRID_MAIN, plain(20, 5, 6), int3(20, 5, 10));
    put(world, GRID_MAIN, plain(5, 5, 6), int3(35, 5, 22));
    put(world, GRID_MAIN, plain(5, 5, 6), int3(45, 15, 10)); // touches along an edge
    Selector selector = {.mode = SELECT_CONNECTED};
    click(&selector, world, 35, 5, CLICK_PLAIN); // the upper one
    assert_int_equal(selector.brick_count, 2);
    click(&selector, world, -50, -50, CLICK_PLAIN);
    assert_int_equal(selector.brick_count, 4);
    click(&selector, world, 45, 15, CLICK_REMOVES);
    assert_int_equal(selector.brick_count, 3);
    assert_refused(selector_click(&selector, world, &(Aim){0}, CLICK_PLAIN, &error), ERR_MISSING,
                   "aim at a brick");
    selector_clear(&selector);
    world_destroy(world);
}

// A post of two bricks holds a cart of two, which holds a wheel. A lone brick stands apart.
static World *machine(void)
{
    World *world = world_create();
    put(world, GRID_MAIN, plain(5, 5, 6), int3(5, 5, 6));
    const BrickId hinge = put(world, GRID_MAIN, plain(5, 5, 6), int3(5, 5, 18));
    put(world, GRID_MAIN, plain(5, 5, 6), int3(-95, 5, 6));
    place_entity(world, entity_of(world, CART, "Entity_DynamicBrickGrid", vec3(100, 0, 50)));
    place_entity(world, entity_of(world, CART + 1, "Entity_Ball", vec3(200, 0, 50)));
    const BrickId axle = put(world, CART, plain(5, 5, 6), int3(0, 0, 0));
    put(world, CART, plain(5, 5, 6), int3(0, 40, 0));
    join_to_brick(world, hinge, CART);
    join_to_brick(world, axle, CART + 1);
    wire_bricks(world, hinge, axle);
    return world;
}

TEST(a_contraption_is_the_same_from_either_side_of_a_joint)
{
    World *world = machine();
    Selector selector = {.mode = SELECT_CONTRAPTION};
    for (int side = 0; side < 2; side++) {
        click(&selector, world, side ? 100 : 5, side ? 40 : 5, CLICK_PLAIN);
        assert_int_equal(selector.brick_count, 4);
        assert_int_equal(selector.all.part.entities.count, 2);
    }
    shift_selection(&selector, world, shift_by(int3(0, 30, 0)));
    assert_float_equal(world_entity(world, CART + 1)->pose.position.y, 30, 0);
    assert_int_equal(count_wires(world), 1);
    Edit edit = {0};
    selector_delete(&selector, world, &edit);
    apply(world, &edit);
    assert_int_equal(world_brick_count(world), 1);
    assert_int_equal(world_entity_count(world), 0);
    selector_clear(&selector);
    world_destroy(world);
}

enum { PIERS = 5 };

// Piers that do not touch, and a moving span from each to the next.
static World *bridge(BrickId piers[PIERS])
{
    World *world = world_create();
    for (int i = 0; i < PIERS; i++)
        piers[i] = put(world, GRID_MAIN, plain(5, 5, 6), int3(5 + 40 * i, 5, 6));
    for (uint32_t i = 0; i + 1 < PIERS; i++) {
        place_entity(world,
                     entity_of(world, CART + i, "Entity_DynamicBrickGrid", vec3(25 + 40 * (float)i, 5, 30)));
        put(world, CART + i, plain(5, 5, 6), int3(0, 0, 0));
        join_to_brick(world, piers[i], CART + i);
        join_to_brick(world, piers[i + 1], CART + i);
    }
    return world;
}

TEST(a_contraption_with_many_footings_is_the_same_from_each)
{
    BrickId piers[PIERS];
    World *world = bridge(piers);
    for (int i = 0; i < PIERS; i++) {
        Selection found = {0};
        assert_true(select_contraption(world, piers[i], &found));
        assert_int_equal(found.part.bricks.count, PIERS);
        assert_int_equal(found.part.entities.count, PIERS - 1);
        selection_free(&found);
    }
    world_destroy(world);
}

TEST(a_chain_comes_whole_against_the_order_of_its_grids_and_hangs_when_it_is_placed)
{
    enum { LINKS = 20 };
    World *world = world_create();
    const BrickId post = put(world, GRID_MAIN, plain(5, 5, 6), int3(5, 5, 6));
    for (uint32_t i = 0; i <= LINKS; i++) // the last is loose
        place_entity(world,
                     entity_of(world, CART + i, "Entity_DynamicBrickGrid", vec3(25 + 20 * (float)i, 5, 30)));
    BrickId holder = post;
    for (uint32_t i = LINKS; i-- > 0;) {
        join_to_brick(world, holder, CART + i);
        holder = put(world, CART + i, plain(5, 5, 6), int3(0, 0, 0));
    }
    put(world, CART + LINKS, plain(5, 5, 6), int3(0, 0, 0));
    Selector selector = {0};
    selector_take(&selector, world, GRID_MAIN, post);
    assert_int_equal(selector.all.part.entities.count, LINKS);
    selector_clear(&selector);

    Prefab *prefab;
    assert_ok(prefab_create(world, &prefab, &error));
    const Piece piece = piece_of_prefab(prefab);
    World *site = world_create();
    Edit edit = {0};
    assert_ok(piece_add(&piece, site, GRID_MAIN, int3(0, 0, 100), traits_of(rgb_hex(0)), &edit, &error));
    assert_ok(assemble(site, &piece, GRID_MAIN, 0, &edit, &error));
    int frozen = 0;
    for (size_t i = 0; i < edit.steps.count; i++)
        frozen += edit.steps.items[i].entity && edit.steps.items[i].entity->is_frozen;
    assert_int_equal(frozen, 1);
    edit_free(&edit);
    prefab_destroy(prefab);
    world_destroy(site);
}

TEST(a_joint_that_stays_lets_go_of_what_is_deleted)
{
    World *world = machine();
    Selector selector = {0};
    click(&selector, world, 80, -30, CLICK_PLAIN);
    click(&selector, world, 125, 65, CLICK_PLAIN);
    Edit edit = {0};
    selector_delete(&selector, world, &edit);
    apply(world, &edit);
    assert_int_equal(world_brick_count(world), 3);
    assert_int_equal(count_joints(world) + count_wires(world) + world_entity_count(world), 0);
    selector_clear(&selector);
    world_destroy(world);
}

TEST(a_selection_does_not_go_into_the_ground)
{
    World *world = field_of_posts();
    Selector selector = {0};
    select_all(&selector, world);
    Edit edit = {0};
    assert_refused(selector_shift(&selector, world, shift_by(int3(0, 0, -4)), &edit, &error), ERR_OVERLAP,
                   "ground");
    assert_int_equal(edit.steps.count, 0);
    selector_clear(&selector);
    world_destroy(world);
}

TEST(a_dragged_face_moves_alone_in_every_orientation_and_wires_stay)
{
    for (int turned = 0; turned < ORIENTATION_COUNT; turned++)
        for (Side side = 0; side < SIDE_COUNT; side++) {
            World *world = world_create();
            Piece piece = plain(10, 10, 10);
            piece.orientation = (Orientation)turned;
            const Vec3 middle = vec3(0, 0, 500), out = vec3_of(side_direction(side));
            const BrickId id = put(world, GRID_MAIN, piece, int3(0, 0, 500));
            wire_bricks(world, id, put(world, GRID_MAIN, piece, int3(900, 0, 10)));
            const Vec3 aside = vec3_of(side_direction((side + 2) % SIDE_COUNT));
            const Vec3 eye = vec3_add_scaled(vec3_add_scaled(middle, out, 80), aside, 80);
            const Sight sight = look(world, eye, vec3_add_scaled(middle, out, 10));
            Resizing resizing;
            assert_ok(resizing_start(&resizing, world, &sight.aim, (Alignment){0}, &error));
            resizing_follow(&resizing, world,
                            (Ray){eye, vec3_normalize(vec3_sub(vec3_add_scaled(middle, out, 30), eye))});
            Edit edit = {0};
            assert_ok(resizing_to_edit(&resizing, world, &edit, &error));
            apply(world, &edit);
            Brick brick;
            assert_true(world_get(world, id, &brick));
            const Box before = piece_box(&piece, int3(0, 0, 500));
            assert_true(box_equal(
                brick_box(world_catalog(world), &brick),
                box_union(before, shift_box(shift_by(int3_scale(side_direction(side), 20)), before))));
            assert_int_equal(count_wires(world), 1);
            world_destroy(world);
        }
}

TEST(resizing_stops_at_the_least_size_and_names_what_is_in_the_way)
{
    World *world = field_of_posts();
    Sight sight = look(world, vec3(15, 5, 6), vec3(10, 5, 6));
    Resizing resizing;
    Edit edit = {0};
    assert_ok(resizing_start(&resizing, world, &sight.aim, (Alignment){0}, &error));
    resizing_step(&resizing, world, -1);
    assert_ok(resizing_to_edit(&resizing, world, &edit, &error));
    assert_int_equal(edit.steps.count, 0);
    resizing_step(&resizing, world, 1);
    assert_int_equal(resizing.piece.half.x, 10);
    resizing_step(&resizing, world, 1);
    assert_refused(resizing_to_edit(&resizing, world, &edit, &error), ERR_OVERLAP, "another brick");
    put(world, GRID_MAIN, piece_of_shape(shape_find("B_2x2_Round")), int3(-50, 0, 6));
    sight = look_down(world, -50, 0);
    assert_refused(resizing_start(&resizing, world, &sight.aim, (Alignment){0}, &error), ERR_INVALID,
                   "one size");
    world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box_grows_by_clicks_and_others_add_to_it_and_take_from_it),
        cmocka_unit_test(a_box_from_the_ground_reaches_the_sky),
        cmocka_unit_test(a_region_as_large_as_the_world_costs_by_its_bricks),
        cmocka_unit_test(connected_bricks_share_faces_and_leave_the_plate_that_they_stand_on),
        cmocka_unit_test(a_contraption_is_the_same_from_either_side_of_a_joint),
        cmocka_unit_test(a_contraption_with_many_footings_is_the_same_from_each),
        cmocka_unit_test(a_chain_comes_whole_against_the_order_of_its_grids_and_hangs_when_it_is_placed),
        cmocka_unit_test(a_joint_that_stays_lets_go_of_what_is_deleted),
        cmocka_unit_test(a_selection_does_not_go_into_the_ground),
        cmocka_unit_test(a_dragged_face_moves_alone_in_every_orientation_and_wires_stay),
        cmocka_unit_test(resizing_stops_at_the_least_size_and_names_what_is_in_the_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
