// Order-independent transparency.
#include "studio.h"
#include <string.h>

static const Camera camera = {{0, 0, 100}, .field_of_view = 0.2F};
static const uint32_t tints[] = {0xff4020, 0x30e050, 0x4060ff};

// A wall that glows with a light of 1, behind panes that are added in that order.
static World *panes(const int *order, int count, MaterialId material)
{
    World *world = world_create();
    Brick wall = painted(brick_of(world, "PB_DefaultMicroBrick", int3(2, 90, 90), int3(400, 0, 100)),
                         0xffffff, MATERIAL_GLOW);
    wall.traits.intensity = 0;
    place_brick(world, GRID_MAIN, wall);
    for (int i = 0; i < count; i++)
        add_box(world, int3(1, 40, 40), int3(100 + 12 * order[i], 0, 100), tints[order[i] % 3], material);
    return world;
}

static Vec3 middle_of(Studio *studio, World *world, const Environment *environment)
{
    const Vec3 light = mean_light(draw_light(studio, world, (Frame){camera, .environment = environment}),
                                  WIDTH / 2, HEIGHT / 2, 1);
    world_destroy(world);
    return light;
}

// The panes cross each other, so no order is right for all pixels. Each is at one distance, so they are drawn
// as listed.
TEST(three_tinted_panes_give_the_same_pixels_in_any_order_of_drawing)
{
    static const int orders[6][3] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};
    World *world = panes(NULL, 0, MATERIAL_GLASS);
    for (int sorts = 0; sorts < 2; sorts++) {
        set_graphics(*state, graphics_with(GRAPHICS_SORTED_GLASS, sorts));
        Picture pictures[6];
        int unlike = 0;
        for (int i = 0; i < 6; i++) {
            Prop props[3];
            for (int at = 0; at < 3; at++) {
                const int32_t pane = orders[i][at];
                props[at] = (Prop){
                    shape_find("PB_DefaultMicroBrick"),
                    int3(1, 40, 40),
                    {vec3(100, 0, 100), pane == 1 ? quat_about(vec3(0, 1, 0), 0.3F)
                                                  : quat_about(vec3(0, 0, 1), 0.3F * (float)(pane - 1))},
                    .color = rgb_hex(tints[pane]),
                    .material = pane == 1 ? MATERIAL_GLASS : MATERIAL_TRANSLUCENT};
            }
            pictures[i] = draw(*state, world, (Frame){camera, .props = props, .prop_count = 3});
            unlike += memcmp(pictures[0].pixels, pictures[i].pixels, 4 * WIDTH * HEIGHT) != 0;
        }
        assert_int_equal(unlike > 0, !sorts);
        for (int i = 0; i < 6; i++)
            free(pictures[i].pixels);
    }
    world_destroy(world);
}

// Head on, glass passes 96% of its tint. In the dark it adds nothing of its own.
TEST(panes_of_glass_multiply_what_is_behind_them_however_many_there_are)
{
    const Environment dark = environment_of("night moonlight=0 sky_brightness=0");
    const int order[] = {2, 0, 1, 3, 14, 5, 12, 7, 8, 9, 10, 11, 6, 13, 4};
    set_graphics(*state, plain_graphics());
    for (int count = 3; count <= 15; count += 12) {
        Vec3 expected = shade_grey(1);
        for (int i = 0; i < count; i++)
            expected = shade_mul(
                expected,
                vec3_scale(vec3_lerp(shade_grey(1), rgb_light(rgb_hex(tints[i % 3]), false), 0.56F), 0.96F));
        const Vec3 light = middle_of(*state, panes(order, count, MATERIAL_GLASS), &dark);
        assert_true(vec3_length(vec3_sub(light, expected)) < 0.002F + 0.01F * vec3_length(expected));
    }
}

TEST(translucent_panes_lie_over_each_other_from_back_to_front)
{
    set_graphics(*state, plain_graphics());
    Vec3 expected = middle_of(*state, panes(NULL, 0, MATERIAL_TRANSLUCENT), NULL);
    const Vec3 wall = expected;
    for (int pane = 2; pane >= 0; pane--) {
        const Vec3 own =
            vec3_add_scaled(middle_of(*state, panes(&pane, 1, MATERIAL_TRANSLUCENT), NULL), wall, -0.5F);
        expected = vec3_add_scaled(own, expected, 0.5F);
    }
    assert_true(
        vec3_length(vec3_sub(middle_of(*state, panes((int[]){1, 2, 0}, 3, MATERIAL_TRANSLUCENT), NULL),
                             expected)) < 0.004F);
}

TEST(a_prefab_in_the_hand_is_seen_through)
{
    Studio *studio = *state;
    World *world = panes(NULL, 0, MATERIAL_GLASS), *prefab = world_create();
    add_box(prefab, int3(5, 30, 30), int3(0, 0, 0), 0x0000ff, MATERIAL_PLASTIC);
    const Frame frame = {camera, .guest_poses = &(Pose){vec3(100, 0, 100), quat_identity()},
                         .guest_count = 1};
    renderer_reset(studio->renderer);
    Vec3 light;
    do {
        renderer_prepare_guest(studio->renderer, prefab, 2);
        light = light_in_middle(draw(studio, world, frame));
    } while (!renderer_stats(studio->renderer).is_settled);
    assert_float_equal(light.x, 0.38, 0.06);
    assert_true(light.z > light.x + 0.2F);
    world_destroy(prefab);
    world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(three_tinted_panes_give_the_same_pixels_in_any_order_of_drawing),
        cmocka_unit_test(panes_of_glass_multiply_what_is_behind_them_however_many_there_are),
        cmocka_unit_test(translucent_panes_lie_over_each_other_from_back_to_front),
        cmocka_unit_test(a_prefab_in_the_hand_is_seen_through),
    };
    return cmocka_run_group_tests(tests, open_studio, close_studio);
}
