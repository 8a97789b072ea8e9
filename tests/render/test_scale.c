// Culling, levels of detail, sharing and the budget.
#include "game/garage/shop.h"
#include "studio.h"

static RenderStats stats_of(void **state)
{
    return renderer_stats(((Studio *)*state)->renderer);
}

TEST(occlusion_culling_changes_no_pixel)
{
    // Bricks that do not touch, so that no two faces tie in depth, where the order of drawing decides.
    Builder *builder = builder_create(NULL);
    Random random = {1};
    for (int i = 0; i < 6000; i++) {
        Brick brick = {int3(i % 20 * 24, i / 20 % 20 * 24, i / 400 * 24 + 12),
                       .traits = traits_of(rgb_hex((uint32_t)random_next(&random))),
                       .orientation = ORIENTATION_UPRIGHT};
        brick.traits.material = i % 17 ? MATERIAL_PLASTIC : MATERIAL_GLASS;
        assert_ok(catalog_add_kind(builder_catalog(builder),
                                   i % 5 ? "PB_DefaultMicroBrick" : "PB_DefaultMicroWedge",
                                   &(Int3){{10, 10, 10}}, &brick.kind, &error));
        assert_ok(builder_add_brick(builder, GRID_MAIN, &brick, NULL, &error));
    }
    World *world = builder_finish(builder);
    renderer_reset(((Studio *)*state)->renderer);
    uint64_t drawn = 0, in_view = 0;
    for (int round = 0; round < 12; round++) {
        const float yaw = random_unit(&random) * 2 * PI, pitch = -random_unit(&random);
        const Frame frame = {.camera =
                                 camera_at(vec3_add_scaled(vec3(228, 228, 180), direction_of(yaw, pitch),
                                                           -500 - 100 * (float)round),
                                           yaw, pitch)};
        set_graphics(*state, graphics_with(GRAPHICS_OCCLUSION, 0));
        const Picture whole = draw(*state, world, frame);
        set_graphics(*state, plain_graphics());
        for (int again = 0; again < 2; again++) {
            const Picture culled = draw(*state, world, frame);
            assert_float_equal(picture_difference(&culled, &whole), 0, 0);
            free(culled.pixels);
        }
        drawn += stats_of(state).quads_drawn;
        in_view += stats_of(state).quads_in_view;
        free(whole.pixels);
    }
    assert_true(drawn < in_view * 2 / 3);
    world_destroy(world);
}

TEST(far_clusters_are_coarser_look_alike_and_come_back_whole)
{
    Studio *studio = *state;
    World *world = heap_at(int3(0, 0, 0));
    const Camera near = camera_at(vec3(-300, -200, 200), 0.6F, -0.4F),
                 far = camera_at(vec3(-2400, -1600, 1300), 0.6F, -0.4F);
    renderer_set_waste(studio->renderer, (RenderWaste){.draws_full_detail = true});
    const Picture fine = draw(studio, world, (Frame){.camera = far}),
                  before = draw_afresh(studio, world, near);
    const uint64_t quads = stats_of(state).quads_stored;
    assert_true(difference(fine, draw(studio, world, (Frame){.camera = far})) < 0.01);
    assert_true(stats_of(state).quads_stored < quads / 10);
    assert_true(difference(before, draw(studio, world, (Frame){.camera = near})) < 0.001);
    assert_int_equal(stats_of(state).quads_stored, quads);
    world_destroy(world);
}

TEST(a_change_of_level_fades_and_leaves_no_hole)
{
    Studio *studio = *state;
    World *world = world_create();
    for (int32_t i = 0; i < 40 * 40; i++)
        add_box(world, int3(5, 5, 5), int3(0, i % 40 * 10 - 195, i / 40 * 10 + 5), 0xff0000, MATERIAL_GLOW);
    Frame frame = {camera_at(vec3(-3000, 0, 200), 0, 0), WIDTH, HEIGHT,
                   .framebuffer = studio->canvas.framebuffer};
    free(draw_afresh(studio, world, frame.camera).pixels);
    frame.camera.position[0] = -300;
    int fading = 0;
    do {
        frame.seconds += 0.05;
        renderer_prepare(studio->renderer, world, &frame.camera);
        renderer_draw(studio->renderer, &frame);
        fading += stats_of(state).meshes > stats_of(state).clusters &&
                  stats_of(state).draws > 2 * stats_of(state).clusters;
        const Picture picture = picture_read(frame.framebuffer, WIDTH, HEIGHT);
        for (int i = 0; i < 100 * 100; i++)
            assert_true(
                is_glowing_red(pixel_at(&picture, WIDTH / 2 - 50 + i % 100, HEIGHT / 2 - 50 + i / 100)));
        free(picture.pixels);
    } while (!stats_of(state).is_settled);
    assert_true(fading >= 4);
    world_destroy(world);
}

TEST(copies_of_a_grid_share_one_mesh_until_one_is_changed)
{
    World *world = world_create();
    BrickId last = 0;
    for (GridId grid = 2; grid < 22; grid++) {
        place_entity(world, entity_of(world, grid, "Entity_DynamicBrickGrid",
                                      vec3(300, 30.0F * (float)grid - 345, 50)));
        for (int32_t i = 0; i < 3; i++)
            last =
                place_brick(world, grid,
                            painted(brick_of(world, "PB_DefaultBrick", int3(10, 10, 6), int3(0, 0, 12 * i)),
                                    0xff0000, MATERIAL_PLASTIC));
    }
    const Camera camera = camera_at(vec3(-100, 0, 60), 0, 0);
    const Picture before = draw_afresh(*state, world, camera);
    assert_true(stats_of(state).clusters == 20 && stats_of(state).meshes == 1);
    Edit edit = {0};
    edit_remove(&edit, last);
    assert_ok(world_apply(world, &edit, NULL, &error));
    const double changed = difference(before, draw(*state, world, (Frame){.camera = camera}));
    assert_true(changed > 0 && changed < 0.004 && stats_of(state).meshes == 2);
    edit_free(&edit);
    world_destroy(world);
}

TEST(rigid_sub_grids_merge_into_their_parent_from_afar_unless_they_are_wired)
{
    for (int is_wired = 0; is_wired < 2; is_wired++) {
        Shop shop = shop_open(world_create());
        shop.color = 0xff0000;
        const BrickId button = shop_put(&shop, "B_Switch_Test", int3(0, 0, 10), ORIENTATION_UPRIGHT);
        for (int32_t i = 0; i < 30; i++) {
            shop.grid = i % 2 ? shop.grid : GRID_MAIN;
            const BrickId joint = shop_shaft(&shop, "B_Joint_RigidBearing",
                                             int3(0, i / 2 * 100 - 700, 101 + i % 2 * 102), SIDE_Z_POS);
            shop_block(&shop, SPAN(-30, i / 2 * 100 - 730, 102 + i % 2 * 102, 30, i / 2 * 100 - 670,
                                   202 + i % 2 * 102));
            if (is_wired)
                shop_wire(&shop, button, "bEnabled", joint, "TargetAngle");
        }
        const Camera camera = camera_at(vec3(-3000, 0, 200), 0, 0);
        renderer_set_waste(((Studio *)*state)->renderer, (RenderWaste){.draws_full_detail = true});
        const Picture apart = draw(*state, shop.world, (Frame){.camera = camera});
        assert_true(difference(apart, draw_afresh(*state, shop.world, camera)) < 0.01);
        assert_true(is_wired ? stats_of(state).draws >= 30 : stats_of(state).draws < 10);
        world_move_entity(shop.world, 2 + 15, (EntityMotion){.pose = {vec3(0, 0, 500), quat_identity()}});
        const Picture moved = draw(*state, shop.world, (Frame){.camera = camera});
        assert_true(is_red(pixel_at(&moved, WIDTH / 2, HEIGHT / 2 - 16)));
        free(moved.pixels);
        world_destroy(shop.world);
    }
}

TEST(running_out_of_memory_lowers_detail_and_leaves_nothing_out)
{
    Studio *studio = *state;
    Builder *builder = builder_create(NULL);
    for (int i = 0; i < 40000; i++) {
        Brick brick = {int3(i % 200 * 12, i / 200 * 12, 5), .traits = traits_of(rgb_hex(0xff0000)),
                       .orientation = ORIENTATION_UPRIGHT};
        assert_ok(catalog_add_kind(builder_catalog(builder), "PB_DefaultMicroBrick", &(Int3){{5, 5, 5}},
                                   &brick.kind, &error));
        assert_ok(builder_add_brick(builder, GRID_MAIN, &brick, NULL, &error));
    }
    World *world = builder_finish(builder);
    Graphics graphics = graphics_with(GRAPHICS_DETAIL, 400);
    for (int is_short = 0; is_short < 2; is_short++) {
        graphics.values[GRAPHICS_MEMORY] = is_short ? 1 : 64;
        set_graphics(studio, graphics);
        for (int corner = 0; corner < 2; corner++) {
            const Picture picture =
                draw(studio, world,
                     (Frame){.camera = camera_at(vec3(2400 * (float)corner, 2400 * (float)corner, 200),
                                                 PI / 4 + PI * (float)corner, -0.3F)});
            assert_true(is_glowing_red(pixel_at(&picture, WIDTH / 2, HEIGHT / 2 - 31)));
            free(picture.pixels);
            const RenderStats stats = stats_of(state);
            assert_int_equal(stats.is_coarsened, is_short);
            assert_int_equal(stats.quads_stored * 16 <= 1 << 20, is_short);
            assert_true(stats.meshed == 1 && !stats.bricks_left_out && stats.quads_stored > 10000);
        }
    }
    set_graphics(studio, plain_graphics());
    world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(occlusion_culling_changes_no_pixel),
        cmocka_unit_test(far_clusters_are_coarser_look_alike_and_come_back_whole),
        cmocka_unit_test(a_change_of_level_fades_and_leaves_no_hole),
        cmocka_unit_test(copies_of_a_grid_share_one_mesh_until_one_is_changed),
        cmocka_unit_test(rigid_sub_grids_merge_into_their_parent_from_afar_unless_they_are_wired),
        cmocka_unit_test(running_out_of_memory_lowers_detail_and_leaves_nothing_out),
    };
    return cmocka_run_group_tests(tests, open_studio, close_studio);
}
