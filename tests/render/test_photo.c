// The path tracer.
#include "studio.h"

enum { SMALL = 48 };

static LightPicture evenly(int width, int height, float light)
{
    const LightPicture picture = light_picture_create(width, height);
    for (int i = 0; i < width * height; i++)
        picture.pixels[i] = shade_grey(light);
    return picture;
}

// The same light from every side, and nothing else.
static Heavens *furnace(float light)
{
    Heavens *heavens = NEW(Heavens);
    heavens->sky =
        (Sky){.toward = vec3(0, 0, 1), .haze_toward = shade_grey(light), .haze_away = shade_grey(light)};
    heavens->backdrop = evenly(1, 1, light);
    for (Side side = 0; side < SIDE_COUNT; side++)
        heavens->sides[side] = evenly(1, 1, light);
    return heavens;
}

static LightPicture trace(Studio *studio, const World *world, const Frame *frame, Heavens *heavens, Lens lens,
                          int samples, bool denoised)
{
    Photo *photo;
    assert_ok(photo_create(world, frame, heavens ? heavens : heavens_capture(studio->renderer, frame), lens,
                           studio->jobs, &photo, &error));
    while (photo_samples(photo) < samples)
        photo_add_sample(photo, NULL);
    const LightPicture picture = photo_develop(photo, denoised);
    photo_destroy(photo);
    return picture;
}

// A deep box that is open toward the eye, so that most light bounces many times.
static World *open_box(uint32_t color, MaterialId material)
{
    World *world = world_create();
    add_box(world, int3(10, 420, 420), int3(1410, 0, 1000), color, material);
    for (int32_t way = -1; way <= 1; way += 2) {
        add_box(world, int3(400, 10, 420), int3(1000, 410 * way, 1000), color, material);
        add_box(world, int3(400, 400, 10), int3(1000, 0, 1000 + 410 * way), color, material);
    }
    return world;
}

TEST(white_things_vanish_in_a_white_furnace_and_grey_ones_do_not)
{
    static const MaterialId materials[] = {MATERIAL_PLASTIC, MATERIAL_METALLIC, MATERIAL_GLASS,
                                           MATERIAL_TRANSLUCENT};
    const Frame frame = {camera_at(vec3(0, 30, 1020), 0, 0), SMALL, .height = SMALL};
    for (size_t i = 0; i < COUNT_OF(materials); i++)
        for (int is_grey = 0; is_grey < 2; is_grey++) {
            World *world = open_box(is_grey ? 0xbcbcbc : 0xffffff, materials[i]);
            const float light = mean_light(trace(*state, world, &frame, furnace(0.5F), (Lens){0}, 64, false),
                                           SMALL / 2, SMALL / 2, 20)
                                    .y;
            print_message("material %d, %s: %.4f\n", materials[i], is_grey ? "grey" : "white",
                          (double)light / 0.5);
            assert_true(is_grey ? light < 0.42F : fabsf(light - 0.5F) < 0.005F);
            world_destroy(world);
        }
}

TEST(a_photo_has_the_rasterisers_shapes_colours_shadows_and_sky)
{
    Studio *studio = *state;
    World *world = heap_at(int3(0, 0, 0));
    set_graphics(studio, graphics_with(GRAPHICS_CLOUDS, CLOUDS_DEEP));
    const Frame frame = {camera_at(vec3(-330, -260, 200), 0.6F, -0.25F), WIDTH, .height = HEIGHT};
    const LightPicture large[] = {draw_light(studio, world, frame),
                                  trace(studio, world, &frame, NULL, (Lens){0}, 6, true)},
                       drawn = light_picture_shrink(&large[0], 8),
                       traced = light_picture_shrink(&large[1], 8);
    float off = 0, whole = 0;
    for (int i = 0; i < drawn.width * drawn.height; i++) {
        off += vec3_length(vec3_sub(drawn.pixels[i], traced.pixels[i]));
        whole += vec3_length(drawn.pixels[i]);
    }
    assert_true(off < 0.1F * whole);
    for (int i = 0; i < 4; i++)
        free(i < 2 ? large[i].pixels : i == 2 ? drawn.pixels : traced.pixels);
    set_graphics(studio, plain_graphics());
    world_destroy(world);
}

// Pixels of the middle row that are neither the post nor the sky. It frees the picture.
static int blurred_pixels(LightPicture picture)
{
    int count = 0;
    for (int x = 0; x < SMALL; x++)
        count += picture.pixels[SMALL / 2 * SMALL + x].x > 0.12F &&
                 picture.pixels[SMALL / 2 * SMALL + x].x < 0.42F;
    free(picture.pixels);
    return count;
}

TEST(a_wide_lens_blurs_only_what_is_out_of_focus)
{
    World *world = world_create();
    add_box(world, int3(1, 30, 200), int3(100, 0, 1000), 0, MATERIAL_PLASTIC);
    const Frame frame = {camera_at(vec3(0, 0, 1000), 0, 0), SMALL, .height = SMALL};
    assert_in_range(blurred_pixels(trace(*state, world, &frame, furnace(0.5F), (Lens){20, 0}, 64, false)), 0,
                    2);
    assert_in_range(blurred_pixels(trace(*state, world, &frame, furnace(0.5F), (Lens){20, 1000}, 64, false)),
                    10, 24);
    world_destroy(world);
}

TEST(denoising_comes_nearer_the_truth_and_threads_change_nothing)
{
    Studio *studio = *state, alone = *studio;
    alone.jobs = NULL;
    World *world = open_box(0xd0a080, MATERIAL_PLASTIC);
    const Frame frame = {camera_at(vec3(0, 30, 1020), 0, 0), SMALL, .height = SMALL};
    const LightPicture pictures[] = {trace(studio, world, &frame, furnace(1), (Lens){0}, 4, false),
                                     trace(studio, world, &frame, furnace(1), (Lens){0}, 4, true),
                                     trace(&alone, world, &frame, furnace(1), (Lens){0}, 4, true),
                                     trace(studio, world, &frame, furnace(1), (Lens){0}, 256, false)};
    float errors[2] = {0};
    for (int i = 0; i < 2 * SMALL * SMALL; i++)
        errors[i % 2] += vec3_length(vec3_sub(pictures[i % 2].pixels[i / 2], pictures[3].pixels[i / 2]));
    assert_true(errors[1] < 0.6F * errors[0]);
    assert_memory_equal(pictures[1].pixels, pictures[2].pixels, SMALL * SMALL * sizeof(Vec3));
    for (size_t i = 0; i < COUNT_OF(pictures); i++)
        free(pictures[i].pixels);
    world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(white_things_vanish_in_a_white_furnace_and_grey_ones_do_not),
        cmocka_unit_test(a_photo_has_the_rasterisers_shapes_colours_shadows_and_sky),
        cmocka_unit_test(a_wide_lens_blurs_only_what_is_out_of_focus),
        cmocka_unit_test(denoising_comes_nearer_the_truth_and_threads_change_nothing),
    };
    return cmocka_run_group_tests(tests, open_studio, close_studio);
}
