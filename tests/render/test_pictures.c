// Properties of what the real shaders draw.
#include "render/mesh.h"
#include "render/view.h"
#include "studio.h"
#include "world/query.h"

#include <string.h>

TEST(facing_plus_x_plus_y_is_to_the_right_and_plus_z_is_up)
{
    World *world = world_create();
    place_brick(world, GRID_MAIN,
                painted(brick_of(world, "PB_DefaultTile", int3(5, 15, 16), int3(200, 60, 150)), 0xff0000,
                        MATERIAL_PLASTIC));
    const Picture picture = draw_afresh(*state, world, camera_at(vec3(0, 0, 100), 0, 0));
    assert_true(is_red(pixel_at(&picture, WIDTH / 2 + 40, HEIGHT / 2 - 33)));
    assert_false(is_red(pixel_at(&picture, WIDTH / 2 - 40, HEIGHT / 2 - 33)));
    const uint8_t *sky = pixel_at(&picture, 5, HEIGHT / 2 - 10), *ground = pixel_at(&picture, 5, HEIGHT - 5);
    assert_true(sky[2] > sky[0] && ground[1] > ground[0] && ground[1] > ground[2]);
    free(picture.pixels);
    world_destroy(world);
}

TEST(every_orientation_is_drawn_where_rays_find_it)
{
    World *world = world_create();
    Edit edit = {0};
    const Pose tilted = {vec3(0, 0, 200), quat_about(vec3_normalize(vec3(1, 2, 3)), 0.4F)};
    edit_put_entity(&edit, &(Entity){.index = 2, .pose = tilted});
    assert_ok(world_apply(world, &edit, NULL, &error));
    for (int i = 0; i < ORIENTATION_COUNT; i++) {
        Brick brick = brick_of(world, "PB_DefaultMicroWedgeCorner", int3(14, 9, 6),
                               int3(0, i % 6 * 32 - 80, i / 6 * 32 - 48));
        brick.orientation = (Orientation)i;
        place_brick(world, 2, painted(brick, 0xff0000, MATERIAL_GLOW));
    }
    const Camera camera = camera_at(vec3(-170, -20, 230), 0.1F, -0.15F);
    const Picture picture = draw_afresh(*state, world, camera);
    const View view = view_of(&camera, WIDTH, HEIGHT);
    int hits = 0, disagreements = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const int x = i % WIDTH, y = i / WIDTH;
        Vec3 direction = vec3_add_scaled(view.axes.forward, view.axes.right,
                                         (((float)x + 0.5F) * 2 / WIDTH - 1) * view.half_size[0]);
        direction = vec3_add_scaled(direction, view.axes.up,
                                    (1 - ((float)y + 0.5F) * 2 / HEIGHT) * view.half_size[1]);
        RayHit hit;
        const bool is_hit =
            world_cast_ray(world, (Ray){vec3(-170, -20, 230), vec3_normalize(direction)}, 1000, 0, &hit);
        const uint8_t *pixel = pixel_at(&picture, x, y);
        hits += is_hit;
        disagreements += is_hit != is_glowing_red(pixel);
    }
    assert_true(hits > 2500);
    assert_in_range(disagreements, 0, hits / 100); // one brick turned wrongly makes twice that
    free(picture.pixels);
    edit_free(&edit);
    world_destroy(world);
}

TEST(leaving_out_what_cannot_be_seen_keeps_the_picture)
{
    Studio *studio = *state;
    World *world = heap_at(int3(0, 0, 0));
    const Camera cameras[] = {camera_at(vec3(-260, -200, 160), 0.6F, -0.4F),
                              camera_at(vec3(3, 2, 110), 2.5F, -0.5F), camera_at(vec3(900, 0, 30), PI, 0),
                              camera_above(world_bounds(world), 1.5F)};
    Picture expected[COUNT_OF(cameras)];
    renderer_set_waste(studio->renderer, (RenderWaste){true, true, true});
    for (size_t i = 0; i < COUNT_OF(cameras); i++)
        expected[i] = draw(studio, world, (Frame){.camera = cameras[i]});
    const uint64_t all_quads = renderer_stats(studio->renderer).quads_drawn;

    renderer_set_waste(studio->renderer, (RenderWaste){.draws_full_detail = true});
    for (size_t i = 0; i < COUNT_OF(cameras); i++) {
        // The first frame after a cut has only the last camera's leftovers to go by, and must be right too.
        for (int frame = 0; frame < 3; frame++) {
            const Picture picture = draw(studio, world, (Frame){.camera = cameras[i]});
            assert_true(picture_difference(&picture, &expected[i]) < 0.005); // ties in depth along joints
            free(picture.pixels);
        }
        const RenderStats stats = renderer_stats(studio->renderer);
        assert_true(stats.quads_drawn < stats.quads_in_view && stats.quads_in_view < all_quads * 6 / 10);
        free(expected[i].pixels);
    }
    world_destroy(world);
}

TEST(a_curved_wall_has_no_pinholes)
{
    World *world = world_create();
    place_brick(world, GRID_MAIN,
                painted(brick_of(world, "PB_DefaultPole", int3(40, 40, 400), int3(0, 0, 400)), 0xff0000,
                        MATERIAL_GLOW));
    Random random = {3};
    for (int round = 0; round < 40; round++) {
        const float yaw = random_unit(&random) * 2 * PI;
        const Camera camera = camera_at(vec3_add_scaled(vec3(0, 0, 400), direction_of(yaw, 0), -90), yaw,
                                        random_unit(&random) - 0.5F);
        const Picture picture =
            round ? draw(*state, world, (Frame){.camera = camera}) : draw_afresh(*state, world, camera);
        for (int y = 0; y < HEIGHT; y++) {
            int crossings = 0;
            for (int x = 1; x < WIDTH; x++)
                crossings +=
                    is_glowing_red(pixel_at(&picture, x, y)) != is_glowing_red(pixel_at(&picture, x - 1, y));
            assert_int_equal(crossings, 2);
        }
        free(picture.pixels);
    }
    world_destroy(world);
}

TEST(meshes_and_shadows_that_follow_edits_equal_fresh_ones)
{
    Studio *studio = *state;
    World *world = heap_at(int3(0, 0, 0));
    const Camera camera = camera_at(vec3(-90, -110, 190), 0.9F, -0.8F);
    Picture before = draw_afresh(studio, world, camera);
    Random random = {2};
    for (int round = 0; round < 30; round++) {
        // Along the chunks' border, where one cluster's edit bares another's faces.
        PlaceList near = {0};
        const Int3 spot =
            int3(round % 2 ? 5 : -5, random_between(&random, -100, 100), random_between(&random, 30, 80));
        world_find_bricks(world, GRID_MAIN, box_around(spot, int3(4, 12, 30)), &near);
        Edit edit = {0};
        for (size_t i = 0; i < near.count; i++)
            edit_remove(&edit, near.items[i].cell->ids[near.items[i].row]);
        ChangeList changes = {0};
        assert_ok(world_apply(world, &edit, &(EditOptions){.changes = &changes}, &error));
        renderer_note_changes(studio->renderer, &changes);
        renderer_prepare(studio->renderer, world, &camera);
        assert_true(renderer_stats(studio->renderer).meshed == 1); // a small edit shows at once
        array_free(&changes);
        array_free(&near);
        edit_free(&edit);
    }
    const Picture followed = draw(studio, world, (Frame){.camera = camera});
    const uint64_t quads = renderer_stats(studio->renderer).quads_stored;
    assert_true(picture_difference(&followed, &before) > 0.02);
    free(before.pixels);
    assert_true(difference(followed, draw_afresh(studio, world, camera)) < 0.001);
    assert_int_equal(renderer_stats(studio->renderer).quads_stored, quads);
    world_destroy(world);
}

enum { ROW_LENGTH = 401 };

// Red cubes, a cluster each, and more of them than are meshed at once. One stands at x = 300.
static World *row_of_cubes(void)
{
    Builder *builder = builder_create(NULL);
    Brick brick = {.traits = traits_of(rgb_hex(0xff0000)), .orientation = ORIENTATION_UPRIGHT};
    assert_ok(catalog_add_kind(builder_catalog(builder), "PB_DefaultTile", &(Int3){{50, 50, 50}}, &brick.kind,
                               &error));
    for (int i = 0; i < ROW_LENGTH; i++) {
        brick.position = int3((i - ROW_LENGTH / 2) * MESH_SPAN + 300, 0, 50);
        assert_ok(builder_add_brick(builder, GRID_MAIN, &brick, NULL, &error));
    }
    return builder_finish(builder);
}

TEST(a_large_edit_shows_the_old_bricks_until_the_new_are_meshed)
{
    Studio *studio = *state;
    World *world = row_of_cubes();
    const Frame frame = {camera_at(vec3(0, 0, 50), 0, 0), WIDTH, HEIGHT,
                         .framebuffer = studio->canvas.framebuffer};
    free(draw_afresh(studio, world, frame.camera).pixels);
    Edit edit = {0};
    Brick brick;
    for (BrickId id = 1; world_get(world, id, &brick); id++) {
        brick = painted(brick, 0x0000ff, MATERIAL_PLASTIC);
        edit_change(&edit, id, &brick);
    }
    assert_ok(world_apply(world, &edit, NULL, &error));
    renderer_prepare(studio->renderer, world, &frame.camera);
    renderer_draw(studio->renderer, &frame);
    const Vec3 meanwhile = light_in_middle(picture_read(frame.framebuffer, WIDTH, HEIGHT));
    const Vec3 after = light_in_middle(draw(studio, world, frame));
    assert_true(meanwhile.x > 4 * meanwhile.z && after.z > 4 * after.x);
    assert_int_equal(renderer_stats(studio->renderer).quads_stored, 6 * ROW_LENGTH);
    edit_free(&edit);
    world_destroy(world);
}

TEST(a_wheel_is_drawn_and_the_inside_of_a_closed_microchip_is_not)
{
    static const char *const types[] = {"Entity_MicrochipDynamicBrickGrid", "Entity_DynamicBrickGrid",
                                        "Entity_Wheel_Any"};
    Camera camera = camera_at(vec3(0, 0, 200), -PI / 2, -PI / 2);
    camera.plan_height = 400;
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        World *world = world_create();
        Entity entity = entity_of(world, 2, types[i], vec3(0, 0, 50));
        memcpy(entity.colors[0], (uint8_t[]){255, 0, 0}, 3);
        place_entity(world, entity);
        if (i < 2)
            place_brick(world, 2,
                        painted(brick_of(world, "PB_DefaultTile", int3(10, 10, 2), int3(0, 0, 0)), 0xff0000,
                                MATERIAL_PLASTIC));
        const Vec3 light = light_in_middle(draw_afresh(*state, world, camera));
        assert_int_equal(light.x > light.y, i > 0);
        assert_true(renderer_stats(((Studio *)*state)->renderer).meshed == 1);
        world_destroy(world);
    }
}

TEST(a_world_fills_in_from_the_camera_outward)
{
    Studio *studio = *state;
    World *world = row_of_cubes();
    const Frame frame = {camera_at(vec3(0, 0, 50), 0, 0), WIDTH, HEIGHT,
                         .framebuffer = studio->canvas.framebuffer};
    Renderer *renderer;
    assert_ok(renderer_create(NULL, &renderer,
                              &error)); // with no workers, each step's results are there at the next
    for (int step = 0; step < 2; step++)
        renderer_prepare(renderer, world, &frame.camera);
    renderer_draw(renderer, &frame);
    assert_true(renderer_stats(renderer).meshed < 0.25F);
    const Vec3 light = light_in_middle(picture_read(frame.framebuffer, WIDTH, HEIGHT));
    assert_true(light.x > 4 * light.y);
    renderer_destroy(renderer);
    world_destroy(world);
}

TEST(a_build_looks_the_same_at_the_edge_of_the_world)
{
    const int32_t far = 6000 * 2560; // the ground's pattern repeats at 2560
    Picture pictures[2];
    for (int i = 0; i < 2; i++) {
        World *world = heap_at(int3(i * far, -i * far, 0));
        Camera camera = camera_at(vec3(0, 0, 130), 0.7F, -0.6F);
        camera.position[0] = i * far - 120.3;
        camera.position[1] = -i * far - 130.6;
        pictures[i] = draw_afresh(*state, world, camera);
        world_destroy(world);
    }
    assert_true(difference(pictures[0], pictures[1]) < 0.08); // the shadow maps' texels lie otherwise
}

TEST(opaque_bricks_and_props_cast_shadows_and_glass_does_not)
{
    Studio *studio = *state;
    const Camera camera = camera_at(vec3(0, 0, 30), 0, -1.2F);
    float lights[3];
    for (int roof = 0; roof < 3; roof++) {
        World *world = world_create();
        place_brick(world, GRID_MAIN, brick_of(world, "PB_DefaultTile", int3(50, 50, 2), int3(0, 0, 2)));
        if (roof)
            place_brick(world, GRID_MAIN,
                        painted(brick_of(world, "PB_DefaultTile", int3(300, 300, 2), int3(0, 0, 100)),
                                0xffffff, roof == 1 ? MATERIAL_PLASTIC : MATERIAL_GLASS));
        lights[roof] = light_in_middle(draw_afresh(studio, world, camera)).x;
        if (!roof) {
            const Prop awning = {shape_find("PB_DefaultTile"),
                                 int3(200, 200, 2),
                                 {vec3(0, 0, 100), quat_identity()},
                                 .scale = 1};
            assert_true(
                light_in_middle(draw(studio, world, (Frame){camera, .props = &awning, .prop_count = 1})).x <
                lights[0] / 2);
        }
        world_destroy(world);
    }
    assert_true(lights[1] < lights[0] / 2);
    assert_float_equal(lights[2], lights[0], 0.01);
}

static Vec3 light_through(Studio *studio, MaterialId material, uint8_t intensity, uint32_t color)
{
    World *world = world_create();
    place_brick(world, GRID_MAIN,
                painted(brick_of(world, "PB_DefaultMicroBrick", int3(2, 60, 60), int3(400, 0, 100)), 0xe0e0e0,
                        MATERIAL_PLASTIC));
    Brick pane =
        painted(brick_of(world, "PB_DefaultMicroBrick", int3(1, 20, 20), int3(100, 0, 100)), color, material);
    pane.traits.intensity = intensity;
    if (material < MATERIAL_BUILT_IN_COUNT)
        place_brick(world, GRID_MAIN, pane);
    const Vec3 light = light_in_middle(draw_afresh(studio, world, camera_at(vec3(0, 0, 100), 0, 0)));
    world_destroy(world);
    return light;
}

TEST(materials_differ_and_see_through_ones_follow_their_intensity)
{
    Vec3 lights[MATERIAL_BUILT_IN_COUNT + 1]; // the last has no pane
    for (int material = 0; material <= MATERIAL_BUILT_IN_COUNT; material++) {
        lights[material] = light_through(*state, (MaterialId)material, INTENSITY_DEFAULT, 0xc00000);
        for (int other = 0; other < material; other++)
            assert_true(vec3_length(vec3_sub(lights[material], lights[other])) > 0.02F);
    }
    // The pane has no red of its own, so red is what it lets through.
    const float wall = lights[MATERIAL_BUILT_IN_COUNT].x, glass_tints[] = {0.91F, 0.56F, 0.16F},
                opacities[] = {0.9F, 0.5F, 0.1F};
    for (uint8_t i = 0; i < 3; i++) {
        assert_float_equal(light_through(*state, MATERIAL_GLASS, i * 5, 0x0000c0).x,
                           wall * (1 - glass_tints[i]), 0.04);
        assert_float_equal(light_through(*state, MATERIAL_TRANSLUCENT, i * 5, 0x0000c0).x,
                           wall * (1 - opacities[i]), 0.04);
    }
}

// How many pixels of the picture's middle row differ plainly from their neighbour.
static int steps_along_middle(Picture picture)
{
    int steps = 0;
    for (int x = 1; x < WIDTH; x++)
        steps += abs(pixel_at(&picture, x, HEIGHT / 2)[0] - pixel_at(&picture, x - 1, HEIGHT / 2)[0]) > 4;
    free(picture.pixels);
    return steps;
}

TEST(studs_undersides_and_joints_show_and_a_tile_is_smooth)
{
    const struct {
        const char *asset;
        Orientation orientation;
        int32_t half_length;
        int least_steps, most_steps;
    } cases[] = {
        {"PB_DefaultTile", ORIENTATION_UPRIGHT, 100, 0, 0},
        {"PB_DefaultTile", ORIENTATION_UPRIGHT, 10, 3, 16},
        {"PB_DefaultBrick", ORIENTATION_UPRIGHT, 100, 12, WIDTH},
        {"PB_DefaultTile", SIDE_Z_NEG * 4, 100, 12, WIDTH},
    };
    Camera camera = camera_at(vec3(0, 5, 50), -PI / 2, -PI / 2);
    camera.plan_height = 40;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        World *world = world_create();
        for (int32_t x = -100 + cases[i].half_length; x < 100; x += 2 * cases[i].half_length) {
            Brick brick = brick_of(world, cases[i].asset, int3(cases[i].half_length, 100, 2), int3(x, 0, 2));
            brick.orientation = cases[i].orientation;
            place_brick(world, GRID_MAIN, brick);
        }
        assert_in_range(steps_along_middle(draw_afresh(*state, world, camera)), cases[i].least_steps,
                        cases[i].most_steps);
        world_destroy(world);
    }
}

TEST(an_icon_is_its_shape_on_a_clear_background)
{
    enum { SIZE = 32 };
    Studio *studio = *state;
    uint8_t pixels[SIZE * SIZE * 4];
    renderer_draw_icon(studio->renderer,
                       &(Prop){shape_find("PB_DefaultBrick"), int3(10, 10, 6), .color = rgb_hex(0xff0000)},
                       SIZE, pixels);
    const uint8_t *middle = pixels + 4 * (SIZE * SIZE / 2 + SIZE / 2);
    assert_true(is_red(middle));
    assert_int_equal(middle[3], 255);
    assert_int_equal(pixels[3], 0);
    assert_int_equal(studio->driver_errors, 0);
}

TEST(an_edit_that_is_overtaken_before_it_shows_still_casts_its_shadow)
{
    Studio *studio = *state;
    World *world = row_of_cubes();
    const Camera camera = camera_at(vec3(300, 100, 300), 0, -1.5F);
    const Brick post = brick_of(world, "PB_DefaultTile", int3(20, 20, 50), int3(300, 200, 50));
    free(draw_afresh(studio, world, camera).pixels);
    for (int is_second = 0; is_second < 2; is_second++) {
        Edit edit = {0};
        Brick brick;
        for (BrickId id = 1; id <= ROW_LENGTH && world_get(world, id, &brick); id++) {
            brick = painted(brick, 0x0000ff, MATERIAL_PLASTIC);
            if ((brick.position.x == 300) == is_second)
                edit_change(&edit, id, &brick);
        }
        if (!is_second)
            edit_add(&edit, GRID_MAIN, &post);
        ChangeList changes = {0};
        assert_ok(world_apply(world, &edit, &(EditOptions){.changes = &changes}, &error));
        renderer_note_changes(studio->renderer, &changes);
        renderer_prepare(studio->renderer, world, &camera);
        array_free(&changes);
        edit_free(&edit);
    }
    const Picture followed = draw(studio, world, (Frame){.camera = camera});
    assert_true(difference(followed, draw_afresh(studio, world, camera)) < 0.001);
    world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_edit_that_is_overtaken_before_it_shows_still_casts_its_shadow),
        cmocka_unit_test(facing_plus_x_plus_y_is_to_the_right_and_plus_z_is_up),
        cmocka_unit_test(every_orientation_is_drawn_where_rays_find_it),
        cmocka_unit_test(leaving_out_what_cannot_be_seen_keeps_the_picture),
        cmocka_unit_test(a_curved_wall_has_no_pinholes),
        cmocka_unit_test(meshes_and_shadows_that_follow_edits_equal_fresh_ones),
        cmocka_unit_test(a_large_edit_shows_the_old_bricks_until_the_new_are_meshed),
        cmocka_unit_test(a_wheel_is_drawn_and_the_inside_of_a_closed_microchip_is_not),
        cmocka_unit_test(a_world_fills_in_from_the_camera_outward),
        cmocka_unit_test(a_build_looks_the_same_at_the_edge_of_the_world),
        cmocka_unit_test(opaque_bricks_and_props_cast_shadows_and_glass_does_not),
        cmocka_unit_test(materials_differ_and_see_through_ones_follow_their_intensity),
        cmocka_unit_test(studs_undersides_and_joints_show_and_a_tile_is_smooth),
        cmocka_unit_test(an_icon_is_its_shape_on_a_clear_background),
    };
    return cmocka_run_group_tests(tests, open_studio, close_studio);
}
