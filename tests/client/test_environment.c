// The environment, the graphics settings and the debug views, as players reach them.
#include "client/rig.h"
#include "formats/environment_file.h"
#include "formats/save.h"
#include "game/garage/shop.h"
#include "game/starter.h"
#include "game/wiring.h"
#include "server/state.h"
#include "world/water.h"

enum { SECOND = TICKS_PER_SECOND };

static const Environment *truth(const Rig *rig)
{
    return &rig->server->game->climate.environment;
}

TEST(the_editor_shows_a_change_at_once_sends_it_saves_it_and_undoes_it)
{
    Rig *rig = rig_start(world_create());
    rig_press(rig, SDL_SCANCODE_F9, SDL_KMOD_NONE);
    rig_choose(rig, "Night");
    assert_true(play_environment(&rig->play).time == 22 && truth(rig)->time == 10);
    rig_run(rig, SECOND);
    rig_choose(rig, "Rainy");
    rig_run(rig, 3 * SECOND);
    assert_true(truth(rig)->time == 22 && truth(rig)->rain == 0.8F);
    assert_true(environments_equal(truth(rig), (Environment[]){play_environment(&rig->play)}));

    rig_press(rig, SDL_SCANCODE_S, SDL_KMOD_LCTRL);
    rig_run(rig, SECOND);
    World *saved;
    Environment read;
    assert_ok(world_load(rig->save_path, NULL, &saved, NULL, &error));
    assert_ok(environment_read(saved, &read, &error));
    assert_true(environments_equal(&read, truth(rig)));
    world_destroy(saved);

    rig_choose(rig, "Undo");
    rig_run(rig, SECOND);
    assert_true(play_environment(&rig->play).rain == 0 && play_environment(&rig->play).time == 22);
    rig_choose(rig, "Reset");
    rig_run(rig, SECOND);
    assert_true(play_environment(&rig->play).time == 10);
    rig_stop(rig);
}

TEST(a_stranger_sees_the_servers_sky_and_its_time_pass_and_may_not_change_it)
{
    World *world = world_create();
    Environment environment = environment_default();
    assert_ok(environment_apply(&environment, "snowy cycle=on day_minutes=1 time=7", &error));
    environment_write(world, &environment);
    Rig *rig = rig_join(world, RIG_LAG_MS);
    for (int second = 0; second < 25; second++) {
        rig_run(rig, SECOND);
        assert_float_equal(play_environment(&rig->play).time, truth(rig)->time, 0.3);
    }
    assert_true(play_environment(&rig->play).snow == 0.8F && truth(rig)->time >= 12);
    rig_press(rig, SDL_SCANCODE_F9, SDL_KMOD_NONE);
    rig_choose(rig, "Clear");
    assert_true(rig_shows_toast(rig, "may not change the environment"));
    replica_say(&rig->play.replica, "/environment clear");
    rig_run(rig, SECOND);
    assert_true(truth(rig)->snow == 0.8F);
    server_command(rig->server, "environment clear");
    rig_run(rig, SECOND);
    assert_true(play_environment(&rig->play).snow == 0);
    rig_stop(rig);
}

TEST(graphics_follow_the_driver_until_they_are_chosen_and_are_then_kept)
{
    assert_int_equal(graphics_preset_for("llvmpipe (LLVM 15.0.6, 256 bits)"), PRESET_LOW);
    assert_int_equal(graphics_preset_for("Mesa Intel(R) UHD Graphics 620"), PRESET_MEDIUM);
    assert_int_equal(graphics_preset_for("NVIDIA GeForce RTX 3060/PCIe/SSE2"), PRESET_HIGH);
    Rig *rig = rig_start(world_create());
    rig->play.preferences.driver_preset = PRESET_HIGH;
    shot_compose(&rig->shot, &rig->play);
    assert_int_equal(graphics_preset_of(&rig->shot.graphics), PRESET_HIGH);
    rig_press(rig, SDL_SCANCODE_ESCAPE, SDL_KMOD_NONE);
    const char *const clicks[] = {"Settings", "Graphics", "Ultra", "Flat", "Done"};
    for (size_t i = 0; i < COUNT_OF(clicks); i++)
        rig_choose(rig, clicks[i]);
    Preferences kept;
    assert_ok(preferences_load(&kept, &error));
    Graphics expected = graphics_preset(PRESET_ULTRA);
    expected.values[GRAPHICS_CLOUDS] = CLOUDS_FLAT;
    assert_memory_equal(preferences_graphics(&kept).values, expected.values, sizeof expected);
    rig_stop(rig);
}

TEST(the_view_of_lights_counts_their_overlaps)
{
    Rig *rig = rig_start(starter_world_create(NULL));
    rig_press(rig, SDL_SCANCODE_F8, SDL_KMOD_NONE);
    assert_true(rig_shows_text(rig, "Most overlaps"));
    const LampView *view = &rig->play.lamp_view;
    assert_true(view->emitters.lamps.count > 20 && view->most_overlaps > 2 &&
                rig->shot.decals.count > view->emitters.lamps.count);
    rig_press(rig, SDL_SCANCODE_F8, SDL_KMOD_NONE);
    assert_true(rig_shows_text(rig, "Different meshes"));
    rig_stop(rig);
}

TEST(what_falls_into_water_splashes_and_what_crashes_sparks)
{
    for (int is_dry = 0; is_dry < 2; is_dry++) {
        Shop shop = shop_open(world_create());
        shop_begin_grid(&shop, int3(400, 0, 3000));
        shop_block(&shop, SPAN(390, -10, 2994, 410, 10, 3006));
        world_set_water_level(shop.world, is_dry ? 0 : 400);
        Rig *rig = rig_start(shop.world);
        for (int tick = 0; tick < 6 * SECOND && !rig->shot.bursts.count; tick++) {
            rig_run(rig, 1);
            shot_compose(&rig->shot, &rig->play);
        }
        assert_int_equal(rig->shot.bursts.count, 1);
        assert_int_equal(rig->shot.bursts.items[0].effect, is_dry ? EFFECT_SPARKS : EFFECT_SPLASH);
        assert_float_equal(rig->shot.bursts.items[0].position.z, is_dry ? 6 : 400, 30);
        rig_stop(rig);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_editor_shows_a_change_at_once_sends_it_saves_it_and_undoes_it),
        cmocka_unit_test(a_stranger_sees_the_servers_sky_and_its_time_pass_and_may_not_change_it),
        cmocka_unit_test(graphics_follow_the_driver_until_they_are_chosen_and_are_then_kept),
        cmocka_unit_test(the_view_of_lights_counts_their_overlaps),
        cmocka_unit_test(what_falls_into_water_splashes_and_what_crashes_sparks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
