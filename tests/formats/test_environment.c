#include "base/hash.h"
#include "base/text.h"
#include "formats/environment_file.h"
#include "formats/save.h"
#include "support/test.h"
#include "world/water.h"

#include <string.h>

static World *world_with(const char *text)
{
    World *world = world_create();
    about_put_file(world_edit_about(world), ENVIRONMENT_PATH, (Bytes){(const uint8_t *)text, strlen(text)});
    return world;
}

static bool file_has(const World *world, const char *path, const char *words)
{
    const Bytes bytes = blob_bytes(about_find_file(world_about(world), path)->content);
    return memmem(bytes.data, bytes.size, words, strlen(words));
}

TEST(brickadias_own_is_applied_and_what_we_do_not_use_of_it_is_kept)
{
    char *folder = shared_path("corpus"), *path = text_format("%s/world-parkour.brdb", folder);
    World *world;
    Environment environment, again;
    assert_ok(world_load(path, NULL, &world, NULL, &error));
    assert_ok(environment_read(world, &environment, &error));
    assert_true(environment.time == 9.5F && environment.sun_angle == 300 && environment.ground_color.x == 0);
    environment_flood(world);
    assert_true(world_water_level(world) == 96);
    assert_ok(environment_apply(&environment, "night, RAIN=0.5", &error));
    world_set_water_level(world, 0);
    environment_write(world, &environment);
    environment_flood(world);
    assert_ok(environment_read(world, &again, &error));
    assert_true(environments_equal(&again, &environment) && world_water_level(world) == 0);
    assert_true(file_has(world, ENVIRONMENT_PATH, "closeThunderVolume"));
    world_destroy(world);
    free(path);
    free(folder);
}

TEST(any_environment_is_read_back_as_it_was_written)
{
    Random random = {1};
    World *world = world_create();
    for (int round = 0; round < 50; round++) {
        Environment written, read;
        for (size_t i = 0; i < environment_field_count(); i++)
            for (int part = 0; part < environment_float_count(environment_field_at(i)); part++)
                environment_floats(&written, environment_field_at(i))[part] =
                    random_unit(&random) * environment_field_at(i)->most;
        environment_clamp(&written);
        environment_write(world, &written);
        assert_ok(environment_read(world, &read, &error));
        assert_true(environments_equal(&read, &written));
    }
    world_destroy(world);
}

TEST(a_file_as_people_type_it_is_read_and_absurd_values_are_clamped)
{
    World *world = world_with("\xef\xbb\xbf\r\n{\"Data\": {\"GROUPS\": {\r\n\r\n\"Sky\": {\"timeofday\": "
                              "1e300, \"rain\": -4, \"wind\": \"0.5\", \"snow\": \"much\",\r\n"
                              "\"FogColor\": {\"R\": 9}}, \"water\": {\"waterHeight\": 1e30}}}}\r\n");
    Environment environment;
    assert_ok(environment_read(world, &environment, &error));
    assert_true(environment.time == 24 && environment.rain == 0 && environment.snow == 0 &&
                environment.wind == 0.5F && environment.fog_color.x == 1);
    environment_flood(world);
    assert_true(world_water_level(world) == LIMIT_BOUNDARY);
    world_destroy(world);
}

TEST(a_damaged_file_is_named_and_kept)
{
    World *world = world_with("{\"data\": oops");
    Environment environment;
    assert_refused(environment_read(world, &environment, &error), ERR_CORRUPT, "Environment.bp, line 1");
    assert_true(environments_equal(&environment, (Environment[]){environment_default()}));
    environment_write(world, &environment);
    assert_ok(environment_read(world, &environment, &error));
    assert_true(file_has(world, ENVIRONMENT_PATH ".damaged", "oops"));
    world_destroy(world);
}

TEST(wrong_settings_are_refused_whole_and_by_name)
{
    static const char *const cases[][2] = {{"dusk time=25", "from 0 to 24"}, {"time=nan", "from 0 to 24"},
                                           {"sunny", "no preset 'sunny'"},   {"rain", "rain=0"},
                                           {"hail=1", "no field 'hail'"},    {"cycle=2", "on or off"},
                                           {"fog_color=red", "#ffc82e"}};
    Environment environment = environment_default();
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(environment_apply(&environment, cases[i][0], &error), ERR_INVALID, cases[i][1]);
    assert_true(environments_equal(&environment, (Environment[]){environment_default()}));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(brickadias_own_is_applied_and_what_we_do_not_use_of_it_is_kept),
        cmocka_unit_test(any_environment_is_read_back_as_it_was_written),
        cmocka_unit_test(a_file_as_people_type_it_is_read_and_absurd_values_are_clamped),
        cmocka_unit_test(a_damaged_file_is_named_and_kept),
        cmocka_unit_test(wrong_settings_are_refused_whole_and_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
