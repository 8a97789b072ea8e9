// The sky, the weather, water, particles, and what is done to the finished picture.
#include "base/hash.h"
#include "studio.h"
#include "world/water.h"

static Vec3 seen(Studio *studio, const World *world, Camera camera, const char *settings)
{
    const Environment environment = environment_of(settings);
    return mean_light(draw_light(studio, world, (Frame){camera, .environment = &environment}), WIDTH / 2,
                      HEIGHT / 2, 6);
}

static Camera toward(Vec3 way)
{
    return camera_at(vec3(0, 0, 100), atan2f(way.y, way.x), asinf(way.z));
}

TEST(the_sky_is_blue_by_day_red_at_sunset_and_dark_by_night)
{
    World *world = world_create();
    Sky sky;
    sky_make(&sky, (Environment[]){environment_of("time=17.9")});
    const Camera west = toward(vec3_normalize(vec3(sky.sun.x, sky.sun.y, 0.12F))),
                 up = toward(vec3(0, 0.6F, 0.8F));
    const Vec3 zenith = seen(*state, world, toward(vec3(0.6F, 0, 0.8F)), "clouds=0"),
               sunset = seen(*state, world, west, "time=17.9 clouds=0");
    assert_true(zenith.z > 2 * zenith.x && sunset.x > 1.2F * sunset.z && sky.direct.x > 3 * sky.direct.z);
    assert_true(shade_peak(seen(*state, world, up, "night clouds=0 stars=0")) < 0.05F * zenith.z);
    sky_make(&sky, (Environment[]){environment_of("night")});
    Camera moon = toward(sky.moon);
    moon.field_of_view = 0.3F;
    assert_true(seen(*state, world, moon, "night clouds=0").x >
                10 * seen(*state, world, moon, "night clouds=0 moon_phase=15").x);
    const Environment starry = environment_of("night clouds=0 stars=30"),
                      starless = environment_of("night clouds=0 stars=0");
    assert_true(difference(draw(*state, world, (Frame){up, .environment = &starry}),
                           draw(*state, world, (Frame){up, .environment = &starless})) > 0.003);
    world_destroy(world);
}

TEST(the_light_never_jumps_as_a_day_goes_by)
{
    Environment environment = environment_default();
    Sky *sky = NEW(Sky);
    for (int minute = 0; minute <= 24 * 60; minute += 3) {
        const float before = sky_brightness(sky);
        environment.time = (float)minute / 60;
        sky_make(sky, &environment);
        assert_true(minute == 0 || fabsf(sky_brightness(sky) / before - 1) < 0.2F);
    }
    free(sky);
}

TEST(deep_clouds_hide_the_ground_from_above_and_not_what_is_over_them)
{
    World *world = world_create();
    const Camera down = camera_at(vec3(0, 0, 26000), 0, -1.5F);
    set_graphics(*state, graphics_with(GRAPHICS_CLOUDS, CLOUDS_DEEP));
    const Vec3 ground = seen(*state, world, down, "clouds=0"), cloud = seen(*state, world, down, "clouds=1");
    assert_true(ground.y > 1.5F * ground.x && cloud.x > 0.5F && cloud.x > 0.85F * cloud.y);
    add_box(world, int3(500, 500, 2), int3(0, 0, 25000), 0xff0000, MATERIAL_PLASTIC);
    const Vec3 deck = seen(*state, world, down, "clouds=1");
    assert_true(deck.x > 5 * deck.y);
    set_graphics(*state, plain_graphics());
    world_destroy(world);
}

TEST(rain_and_snow_fall_outdoors_and_not_under_a_roof)
{
    Studio *studio = *state;
    const Camera camera = camera_at(vec3(0, 0, 90), 0, -0.9F);
    for (int roofed = 0; roofed < 2; roofed++) {
        World *world = world_create();
        if (roofed)
            add_box(world, int3(900, 900, 2), int3(0, 0, 120), 0x808080, MATERIAL_PLASTIC);
        const Vec3 snowed = seen(studio, world, camera, "snowy snow=1 fog=0");
        assert_int_equal(snowed.x > 0.7F * snowed.y, !roofed);
        const Environment rainy = environment_of("rainy");
        const double moved =
            difference(draw(studio, world, (Frame){camera, .environment = &rainy}),
                       draw(studio, world, (Frame){camera, .environment = &rainy, .seconds = 0.3}));
        assert_true(roofed ? moved == 0 : moved > 0.005);
        assert_false(renderer_stats(studio->renderer).is_settled);
        world_destroy(world);
    }
}

TEST(fog_and_water_take_more_of_what_is_farther)
{
    float fogged[2], sunk[2];
    for (int32_t far = 0; far < 2; far++) {
        World *world = world_create();
        add_box(world, int3(2, 400, 400), int3(100 + 900 * far, 0, 400), 0xff0000, MATERIAL_PLASTIC);
        const Camera camera = camera_at(vec3(0, 0, 400), 0, 0);
        const Vec3 in_fog = seen(*state, world, camera, "fog=0.6");
        fogged[far] = in_fog.y / in_fog.x;
        world_set_water_level(world, 900);
        sunk[far] = seen(*state, world, camera, "day").x;
        world_destroy(world);
    }
    assert_true(fogged[1] > 2 * fogged[0] && fogged[0] > 0.05F);
    assert_true(sunk[0] > 3 * sunk[1]);
}

// Looking down, a true reflection at the side would be of what is off the screen.
TEST(water_mirrors_a_wall_right_to_the_screens_sides)
{
    Studio *studio = *state;
    World *world = world_create();
    add_box(world, int3(2, 4000, 600), int3(500, 0, 600), 0xff0000, MATERIAL_GLOW);
    world_set_water_level(world, 300);
    const Frame frame = {.camera = camera_at(vec3(0, 0, 400), 0, -0.3F)};
    for (int mirrors = 0; mirrors < 2; mirrors++) {
        Graphics graphics = graphics_with(GRAPHICS_REFLECTIONS, mirrors);
        graphics.values[GRAPHICS_WAVES] = 0;
        set_graphics(studio, graphics);
        for (int x = 1; x < WIDTH; x += WIDTH / 2 - 2) {
            const Vec3 light = mean_light(draw_light(studio, world, frame), x, HEIGHT / 2 - 4, 1);
            assert_int_equal(light.x > 1, mirrors);
        }
    }
    set_graphics(studio, plain_graphics());
    world_destroy(world);
}

TEST(each_effect_shows_and_moves_and_only_the_nearest_sources_are_drawn)
{
    Studio *studio = *state;
    World *world = world_create();
    Frame frame = {.camera = camera_at(vec3(-70, 0, 30), 0, 0)};
    renderer_reset(studio->renderer);
    for (Effect effect = 0; effect < EFFECT_COUNT; effect++) {
        Frame burst = frame;
        burst.bursts = (SprayList){&(Spray){effect, vec3(0, 0, 10), vec3(0, 0, 1), 1, 0.3F, 1}, 1, 1};
        assert_true(difference(draw(studio, world, frame), draw(studio, world, burst)) > 0.001);
    }
    for (int32_t i = 0; i < 9; i++)
        add_component(world, add_box(world, int3(2, 2, 2), int3(30 * i, 0, 2), 0, MATERIAL_PLASTIC),
                      "Component_BrickyardParticles", "bEnabled", (double)(i != 1), NULL);
    set_graphics(studio, graphics_with(GRAPHICS_PARTICLES, 3));
    const Picture first = draw(studio, world, frame);
    frame.seconds = 0.2;
    assert_true(difference(first, draw(studio, world, frame)) > 0.002);
    assert_int_equal(renderer_stats(studio->renderer).sprays_shown, 3);
    set_graphics(studio, plain_graphics());
    world_destroy(world);
}

TEST(glow_blooms_light_bounces_and_the_eye_adapts_only_if_they_are_on)
{
    Studio *studio = *state;
    World *world = world_create();
    add_box(world, int3(2, 30, 29), int3(100, 0, 31), 0xff0000, MATERIAL_GLOW);
    add_box(world, int3(200, 200, 1), int3(0, 0, 1), 0x404040, MATERIAL_PLASTIC);
    add_box(world, int3(400, 400, 1), int3(0, 0, 200), 0x404040, MATERIAL_PLASTIC); // for shade by day
    const Environment night = environment_of("night"), day = environment_default();
    static const GraphicsSetting settings[] = {GRAPHICS_BLOOM, GRAPHICS_BOUNCE, GRAPHICS_EXPOSURE};
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        int reds[2];
        for (int is_on = 0; is_on < 2; is_on++) {
            set_graphics(studio, graphics_with(settings[i], is_on));
            renderer_reset(studio->renderer);
            const Picture picture = draw(studio, world,
                                         (Frame){camera_at(vec3(0, 0, 30), i < 2 ? 0 : PI, i < 2 ? 0 : -1.5F),
                                                 .environment = i < 2 ? &night : &day});
            reds[is_on] = pixel_at(&picture, WIDTH / 2, HEIGHT / 2 + 48)[0];
            free(picture.pixels);
        }
        assert_in_range(reds[1], reds[0] + 6, 255);
    }
    set_graphics(studio, plain_graphics());
    world_destroy(world);
}

static double distance_between(const Picture *a, const Picture *b)
{
    double sum = 0;
    for (int i = 0; i < 4 * WIDTH * HEIGHT; i++)
        sum += abs(a->pixels[i] - b->pixels[i]);
    return sum / (3 * WIDTH * HEIGHT);
}

TEST(temporal_smoothing_nears_a_finer_picture_from_a_lower_scale_and_then_rests)
{
    Studio *studio = *state;
    World *world = world_create();
    for (int32_t i = 0; i < 24; i++)
        add_box(world, int3(1, 2, 60), int3(200, 9 * i - 100, 200), i % 2 ? 0x202020 : 0xc02020,
                MATERIAL_PLASTIC);
    Frame frame = {camera_at(vec3(0, 0, 150), 0.2F, 0.4F), WIDTH, HEIGHT,
                   .framebuffer = studio->canvas.framebuffer};
    Picture fine;
    renderer_reset(studio->renderer);
    assert_ok(still_take(studio->renderer, world, &(StillOrder){frame, .graphics = plain_graphics()}, &fine,
                         NULL, &error));
    double errors[2];
    for (int smooths = 0; smooths < 2; smooths++) {
        Graphics graphics = graphics_with(GRAPHICS_SMOOTHING, smooths ? SMOOTHING_TEMPORAL : SMOOTHING_OFF);
        graphics.values[GRAPHICS_SCALE] = 60;
        set_graphics(studio, graphics);
        int frames = 0;
        do {
            frame.is_unchanged = frames > 0;
            renderer_draw(studio->renderer, &frame);
            assert_true(++frames < 60);
        } while (!renderer_stats(studio->renderer).is_settled);
        const Picture picture = picture_read(frame.framebuffer, WIDTH, HEIGHT);
        errors[smooths] = distance_between(&picture, &fine);
        free(picture.pixels);
    }
    assert_true(errors[1] < 0.6 * errors[0]);
    free(fine.pixels);
    set_graphics(studio, plain_graphics());
    world_destroy(world);
}

TEST(any_settings_in_any_environment_give_finite_light_and_no_driver_error)
{
    static const float absurd[] = {NAN, INFINITY, -INFINITY, 1e30F, -1};
    Studio *studio = *state;
    World *world = world_create();
    for (int32_t i = 0; i < MATERIAL_BUILT_IN_COUNT; i++)
        add_component(world,
                      add_box(world, int3(10, 10, 30), int3(0, 30 * i - 80, 30), 0xc0c080, (MaterialId)i),
                      i % 2 ? "Component_PointLight" : "Component_BrickyardParticles", NULL);
    Random random = {8};
    renderer_reset(studio->renderer);
    for (int round = 0; round < 40; round++) {
        Graphics graphics = plain_graphics();
        Environment environment;
        for (GraphicsSetting each = 0; each < GRAPHICS_SETTING_COUNT; each++)
            graphics.values[each] =
                each == GRAPHICS_MEMORY
                    ? graphics.values[each]
                    : random_between(&random, graphics_info(each)->least, graphics_info(each)->most);
        for (size_t i = 0; i < environment_field_count(); i++)
            for (int part = 0; part < environment_float_count(environment_field_at(i)); part++)
                environment_floats(&environment, environment_field_at(i))[part] =
                    random_next(&random) % 4 ? random_unit(&random) * environment_field_at(i)->most
                                             : absurd[random_next(&random) % COUNT_OF(absurd)];
        world_set_water_level(world, round % 3 * 40);
        Frame frame = {camera_at(vec3(-120, 0, round % 8 ? 50 : 15000), 0, random_unit(&random) - 0.5F),
                       WIDTH,
                       HEIGHT,
                       studio->canvas.framebuffer,
                       .environment = &environment,
                       .seconds = round,
                       .is_timed = round % 2};
        frame.camera.plan_height = round % 7 ? 0 : 300;
        set_graphics(studio, graphics);
        renderer_prepare_all(studio->renderer, world, &frame.camera);
        renderer_draw(studio->renderer, &frame);
        const LightPicture light = renderer_read_light(studio->renderer);
        for (int i = 0; i < light.width * light.height; i++)
            if (!vec3_is_finite(light.pixels[i]))
                fail_msg("round %d has no number at pixel %d", round, i);
        free(light.pixels);
        assert_int_equal(studio->driver_errors, 0);
    }
    set_graphics(studio, plain_graphics());
    world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sky_is_blue_by_day_red_at_sunset_and_dark_by_night),
        cmocka_unit_test(the_light_never_jumps_as_a_day_goes_by),
        cmocka_unit_test(deep_clouds_hide_the_ground_from_above_and_not_what_is_over_them),
        cmocka_unit_test(rain_and_snow_fall_outdoors_and_not_under_a_roof),
        cmocka_unit_test(fog_and_water_take_more_of_what_is_farther),
        cmocka_unit_test(water_mirrors_a_wall_right_to_the_screens_sides),
        cmocka_unit_test(each_effect_shows_and_moves_and_only_the_nearest_sources_are_drawn),
        cmocka_unit_test(glow_blooms_light_bounces_and_the_eye_adapts_only_if_they_are_on),
        cmocka_unit_test(temporal_smoothing_nears_a_finer_picture_from_a_lower_scale_and_then_rests),
        cmocka_unit_test(any_settings_in_any_environment_give_finite_light_and_no_driver_error),
    };
    return cmocka_run_group_tests(tests, open_studio, close_studio);
}
