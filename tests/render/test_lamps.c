// Point and spot lights.
#include "base/hash.h"
#include "render/lamp_tree.h"
#include "studio.h"
#include "world/survey.h"

#define POINT "Component_PointLight"
#define DARK "night moonlight=0 sky_brightness=0 studs=off ground_color=#ffffff"

static Camera plan(float height)
{
    return (Camera){{0, 0, 200}, -PI / 2, -PI / 2, 1, height};
}

static BrickId bulb(World *world, Int3 at)
{
    return add_box(world, int3(1, 1, 1), at, 0xffffff, MATERIAL_PLASTIC);
}

// On the ground, seen from above.
static float light_at(Studio *studio, const World *world, int x, int y)
{
    const Environment dark = environment_of(DARK);
    return mean_light(draw_light(studio, world, (Frame){plan(HEIGHT * 2), .environment = &dark}),
                      WIDTH / 2 + x / 2, HEIGHT / 2 - y / 2, 0)
        .y;
}

TEST(a_point_light_falls_off_as_stated_and_ends_at_its_radius)
{
    World *world = world_create();
    const int y = 21; // clear of the joints in the ground
    const float unlit = light_at(*state, world, 40, y);
    add_component(world, bulb(world, int3(0, y - 2, 40)), POINT, "bMatchBrickShape", 0.0, NULL);
    for (int x = 20; x <= 180; x += 40) {
        const float squared = (float)((x + 1) * (x + 1) + 40 * 40),
                    window = fmaxf(1 - squared / (150 * 150), 0),
                    expected = 20 * 130 * window * window / (squared + 22 * 22) * 40 / sqrtf(squared);
        assert_float_equal(light_at(*state, world, x, y) - unlit, expected, 0.05 * expected + 0.001);
    }
    set_graphics(*state, graphics_with(GRAPHICS_LAMPS, 0));
    assert_float_equal(light_at(*state, world, 40, y), unlit, 1e-4);
    set_graphics(*state, plain_graphics());
    world_destroy(world);
}

TEST(a_spot_light_keeps_to_its_cone_and_goes_with_its_grid)
{
    World *world = world_create();
    place_entity(world, entity_of(world, 2, "Entity_DynamicBrickGrid", vec3(0, 0, 60)));
    add_component(world,
                  place_brick(world, 2,
                              painted(brick_of(world, "PB_DefaultMicroBrick", int3(1, 1, 1), int3(0, 0, 0)),
                                      0xffffff, MATERIAL_PLASTIC)),
                  "Component_SpotLight", "OuterConeAngle", 40.0, NULL);
    assert_true(light_at(*state, world, 20, 0) > 0.2F && light_at(*state, world, 60, 0) < 0.02F);
    world_move_entity(world, 2, (EntityMotion){.pose = {vec3(0, 0, 60), quat_about(vec3(0, 1, 0), -0.8F)}});
    assert_true(light_at(*state, world, 60, 0) > 0.05F && light_at(*state, world, -20, 0) < 0.02F);
    world_destroy(world);
}

TEST(a_lamp_that_asks_casts_shadows_every_way_and_they_follow_edits)
{
    Studio *studio = *state;
    for (int casts = 0; casts < 2; casts++)
        for (Side side = 0; side < SIDE_Z_POS; side++) {
            World *world = world_create();
            const Int3 way = side_direction(side), aside = int3(way.y * 8, way.x * 8, 0);
            const BrickId lamp = bulb(world, int3(0, 0, 40));
            add_component(world, lamp, POINT, "bCastShadows", (double)casts, "Brightness", 80.0, NULL);
            if (side % 2) // a second lamp on that brick, which does not reach the post
                add_component(world, lamp, "Component_SpotLight", "bCastShadows", 1.0, "Radius", 12.0, NULL);
            const BrickId post =
                add_box(world, int3(3, 3, 20), int3_add(int3_add(int3_scale(way, 30), aside), int3(0, 0, 20)),
                        0, MATERIAL_PLASTIC);
            const Int3 behind = int3_scale(int3_add(int3_scale(way, 30), aside), 3),
                       beside = int3_sub(behind, int3_scale(aside, 6));
            const float lit = light_at(studio, world, beside.x, beside.y);
            assert_int_equal(light_at(studio, world, behind.x, behind.y) < lit / 2, casts);
            Edit edit = {0};
            edit_remove(&edit, post);
            assert_ok(world_apply(world, &edit, NULL, &error));
            const Environment dark = environment_of(DARK);
            free(draw(studio, world, (Frame){plan(HEIGHT * 2), .environment = &dark}).pixels);
            assert_float_equal(mean_light(renderer_read_light(studio->renderer), WIDTH / 2 + behind.x / 2,
                                          HEIGHT / 2 - behind.y / 2, 0)
                                   .y,
                               lit, 0.15 * lit);
            edit_free(&edit);
            world_destroy(world);
        }
}

static World *field_of_lamps(int count, int32_t reach)
{
    World *world = world_create();
    Random random = {4};
    for (int i = 0; i < count; i++)
        add_component(world,
                      bulb(world, int3(random_between(&random, -reach, reach),
                                       random_between(&random, -reach, reach), 30 + 2 * (i % 16))),
                      POINT, NULL);
    return world;
}

// Any lamp that a cell's list lacked would show as a step in the light.
TEST(each_pixel_gets_all_the_lamps_that_reach_it)
{
    Studio *studio = *state;
    World *world = field_of_lamps(40, 400);
    const Environment dark = environment_of(DARK);
    const Frame frame = {camera_at(vec3(-300, 20, 90), 0.2F, -0.5F), WIDTH, HEIGHT, .environment = &dark};
    const LightPicture drawn = draw_light(studio, world, frame);
    Photo *photo;
    assert_ok(photo_create(world, &frame, heavens_capture(studio->renderer, &frame), (Lens){0}, studio->jobs,
                           &photo, &error));
    for (int i = 0; i < 4; i++)
        photo_add_sample(photo, NULL);
    const LightPicture traced = photo_develop(photo, false);
    int unlike = 0;
    for (int i = 0; i < WIDTH * HEIGHT * 3 / 4; i++)
        unlike += fabsf(drawn.pixels[i].y - traced.pixels[i].y) > 0.03F + 0.15F * traced.pixels[i].y;
    assert_in_range(unlike, 0, WIDTH * HEIGHT / 50); // the bulbs' edges, and the ground's joints
    free(drawn.pixels);
    free(traced.pixels);
    photo_destroy(photo);
    world_destroy(world);
}

TEST(far_lamps_merge_and_give_about_the_light_that_they_would_apart)
{
    Studio *studio = *state;
    World *world = field_of_lamps(1200, 4000);
    const Environment dark = environment_of(DARK);
    float apart = 0;
    for (int i = 0; i < 9; i++) {
        Camera camera = plan(800);
        camera.position[0] = i * 700 - 2800;
        apart += mean_light(draw_light(studio, world, (Frame){camera, .environment = &dark}), WIDTH / 2,
                            HEIGHT / 2, 70)
                     .y /
                 9;
    }
    set_graphics(studio, graphics_with(GRAPHICS_LAMPS, 100));
    const float merged = mean_light(draw_light(studio, world, (Frame){plan(8000), .environment = &dark}),
                                    WIDTH / 2, HEIGHT / 2, 60)
                             .y;
    assert_in_range(renderer_stats(studio->renderer).lamps_shown, 10, 100);
    assert_float_equal(merged, apart, 0.3 * apart);
    set_graphics(studio, plain_graphics());
    world_destroy(world);
}

TEST(absurd_lamps_are_clamped)
{
    static const double absurd[] = {NAN, INFINITY, -INFINITY, 1e30, -1, 0, 1e-30};
    static const char *const fields[] = {"Brightness", "Radius", "InnerConeAngle", "OuterConeAngle",
                                         "Rotation.Pitch"};
    World *world = world_create();
    for (int i = 0; i < 35; i++)
        add_component(world, bulb(world, int3(4 * i, 0, 40)), "Component_SpotLight", fields[i % 5],
                      absurd[i / 5], "bCastShadows", 1.0, NULL);
    add_component(world, bulb(world, int3(0, 20, 40)), "Component_SpotLight", "InnerConeAngle", NAN,
                  "OuterConeAngle", NAN, NULL);
    CellList cells = grid_cells(world_grid(world, GRID_MAIN));
    Emitters found = {0};
    emitters_find(world_catalog(world), &cells, &found);
    for (size_t i = 0; i < found.lamps.count; i++)
        assert_true(found.lamps.items[i].inner_cosine > found.lamps.items[i].outer_cosine);
    emitters_free(&found);
    array_free(&cells);
    const LightPicture light =
        draw_light(*state, world, (Frame){.camera = camera_at(vec3(-100, 0, 60), 0, -0.3F)});
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        assert_true(vec3_is_finite(light.pixels[i]));
    free(light.pixels);
    world_destroy(world);
}

static void count_visit(void *context, uint32_t lamp)
{
    *(uint64_t *)context += hash_u64(lamp + 1);
}

TEST(the_tree_finds_what_testing_every_lamp_does)
{
    Random random = {5};
    for (int round = 0; round < 60; round++) {
        const int32_t count = round < 20 ? round : random_between(&random, 0, 1200),
                      reach = 1 << random_between(&random, 0, 12), far = round % 3 ? 0 : 16000000;
        LampList lamps = {0};
        for (int32_t i = 0; i < count; i++) {
            Lamp lamp = {.radius = (float)(1 << random_between(&random, 0, i % 50 ? 7 : 13))};
            for (int axis = 0; axis < 3; axis++)
                lamp.position.axis[axis] = (float)(far + random_between(&random, -reach, reach));
            array_push(&lamps, lamp);
        }
        LampTree *tree = lamp_tree_create(&lamps);
        uint32_t *counts = NEW_ARRAY(uint32_t, lamps.count);
        lamp_tree_count_overlaps(tree, counts);
        for (int32_t i = 0; i < count; i++) {
            uint32_t overlaps = 0;
            uint64_t holders = 0, visited = 0;
            for (int32_t other = 0; other < count; other++) {
                overlaps += other != i && lamps_overlap(&lamps.items[i], &lamps.items[other]);
                if (lamps_overlap(&(Lamp){.position = lamps.items[i].position}, &lamps.items[other]))
                    count_visit(&holders, (uint32_t)other);
            }
            lamp_tree_visit(tree, lamps.items[i].position, count_visit, &visited);
            assert_int_equal(counts[i], overlaps);
            assert_int_equal(visited, holders);
        }
        free(counts);
        lamp_tree_destroy(tree);
        array_free(&lamps);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_point_light_falls_off_as_stated_and_ends_at_its_radius),
        cmocka_unit_test(a_spot_light_keeps_to_its_cone_and_goes_with_its_grid),
        cmocka_unit_test(a_lamp_that_asks_casts_shadows_every_way_and_they_follow_edits),
        cmocka_unit_test(each_pixel_gets_all_the_lamps_that_reach_it),
        cmocka_unit_test(far_lamps_merge_and_give_about_the_light_that_they_would_apart),
        cmocka_unit_test(absurd_lamps_are_clamped),
        cmocka_unit_test(the_tree_finds_what_testing_every_lamp_does),
    };
    return cmocka_run_group_tests(tests, open_studio, close_studio);
}
