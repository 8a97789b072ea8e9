// Parts in files of every kind, and JSON schematics.
#include "base/text.h"
#include "formats/random_world.h"
#include "formats/same_world.h"
#include "support/test.h"
#include "world/survey.h"

#include "support/forms.h"
#include <stdio.h>
#include <string.h>

static Err read_text(const char *text, World **out, Error *error)
{
    return world_load_bytes((Bytes){(const uint8_t *)text, strlen(text)}, NULL, out, NULL, error);
}

static uint64_t hash_of_text(const char *text)
{
    World *world;
    assert_ok(read_text(text, &world, &error));
    const uint64_t hash = world_content_hash(world, NULL);
    world_destroy(world);
    return hash;
}

static void assert_survives(const World *world, const char *folder, Format format)
{
    char *path = text_format("%s/world.%s", folder, format_name(format));
    assert_ok(world_write(world, path, format, NULL, &error));
    World *again = must_load(path);
    assert_int_equal(world_brick_count(again), world_brick_count(world));
    if (world_content_hash(again, NULL) != world_content_hash(world, NULL)) {
        print_error("%s has changed it\n", path);
        assert_same_world(world, again);
        fail();
    }
    world_destroy(again);
    free(path);
}

TEST(parts_of_every_kind_and_turn_survive_every_format)
{
    char *folder = scratch_create();
    for (uint64_t seed = 0; seed < 6; seed++) {
        Random random = {seed};
        World *world = world_create();
        for (int i = 0; i < 5 * FORM_KIND_COUNT; i++) {
            Placed placed = {random_form(&random, (FormKind)(i % FORM_KIND_COUNT), true),
                             i % 3 ? ORIENTATION_UPRIGHT
                                   : (Orientation)random_between(&random, 0, ORIENTATION_COUNT - 1)};
            if (i % 5 == 0) // of a pack that is not there
                snprintf(placed.form.kind == FORM_PROP ? placed.form.prop : placed.form.surface,
                         FORM_NAME_BYTES, "gone/thing");
            Brick brick = {.traits = traits_of(rgb_hex((uint32_t)random_next(&random)))};
            brick.traits.flags |= BRICK_LINEAR_COLOR; // as a .brs has them
            assert_ok(placed_brick(&placed, world_catalog(world), &brick, &error));
            Edit edit = {0};
            edit_add(&edit, GRID_MAIN, &brick);
            assert_ok(world_apply(world, &edit, NULL, &error));
            edit_free(&edit);
        }
        assert_survives(world, folder, FORMAT_BRS);
        Form wall = wall_to(200, 50);
        cut_opening(&wall, HOLE_ARCH, FILLING_DOOR, (Int2){20, 0}, (Int2){60, 60});
        add_part(world, GRID_MAIN, &wall);
        assert_survives(world, folder, FORMAT_BRZ);
        assert_survives(world, folder, FORMAT_BRDB);
        assert_survives(world, folder, FORMAT_JSON);
        world_destroy(world);
    }
    scratch_remove(folder);
}

TEST(any_bricks_components_wires_and_grids_survive_json)
{
    char *folder = scratch_create();
    for (uint64_t seed = 0; seed < 30; seed++) {
        World *world = random_world(seed, 120);
        assert_survives(world, folder, FORMAT_JSON);
        world_destroy(world);
    }
    scratch_remove(folder);
}

TEST(real_saves_survive_json)
{
    static const char *const files[] = {
        "prefab-car.brz",       "prefab-cpu-rom.brz",        "prefab-elevator.brz",
        "prefab-jail-door.brz", "v08-lighthouse-lights.brs", "v10-audio-emitter.brs",
        "v10-interact-tags.brs"};
    char *corpus = shared_path("corpus"), *folder = scratch_create();
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        char *path = text_format("%s/%s", corpus, files[i]);
        World *world = must_load(path);
        assert_survives(world, folder, FORMAT_JSON);
        world_destroy(world);
        free(path);
    }
    scratch_remove(folder);
    free(corpus);
}

TEST(marks_line_ends_case_and_the_order_of_keys_make_no_difference)
{
    const uint64_t clean = hash_of_text("{\"schematic\":1,\"items\":[{\"part\":\"roof\",\"style\":\"hip\","
                                        "\"surface\":\"thatch\",\"color\":\"#aabbcc\","
                                        "\"corners\":[[0,0],[90,0],[90,60],[0,60]]}]}");
    assert_int_equal(
        clean,
        hash_of_text(
            "\xef\xbb\xbf\r\n{\r\n\r\n\"items\":[{\"corners\":[[0,0],[90.0,0],[90,60],[0,60]],\"color\":\"#"
            "AABBCC\",\r\n"
            "\"surface\":\" Thatch \",\"style\":\"HIP\",\"part\":\"Roof\"}],\r\n\"schematic\":1}\r\n\r\n"));
    assert_int_not_equal(
        clean,
        hash_of_text(
            "{\"schematic\":1,\"items\":[{\"part\":\"roof\",\"corners\":[[0,0],[90,0],[90,60],[0,60]]}]}"));
}

TEST(what_is_wrong_is_reported_by_key)
{
    static const char *const cases[][3] = {
        {"{\"part\":\"floor\",\"corners\":[[0,0],[90,90],[90,0],[0,70]]}", "items[0]", "crosses itself"},
        {"{\"part\":\"floor\",\"corners\":[[0,0],[50,0],[90,0]]}", "items[0]", "area"},
        {"{\"part\":\"floor\"}", "items[0]", "corners"},
        {"{\"part\":\"wall\",\"openings\":[{\"corners\":[[90,10],[130,40]]}]}", "items[0].openings[0]",
         "outside"},
        {"{\"part\":\"wall\",\"height\":\"tall\"}", "items[0].height", "number"},
        {"{\"part\":\"wall\",\"height\":99999}", "items[0].height", "2000"},
        {"{\"part\":\"wall\",\"hieght\":9}", "items[0]", "hieght"},
        {"{\"part\":\"tower\"}", "items[0].part", "spinner"},
        {"{\"part\":\"wall\"},{\"color\":\"#ff0000\"}", "items[1]", "\"brick\" or \"part\""},
        {"{\"part\":\"wall\",\"color\":\"reddish\"}", "items[0].color", "#"},
        {"{\"part\":\"wall\",\"wires\":[{\"source\":7}]}", "items[0].wires[0].source", "no item"},
        {"{\"part\":\"wall\",}", "line 1", "expected"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *text = text_format("{\"schematic\":1,\"items\":[%s]}", cases[i][0]);
        World *world;
        Error error;
        assert_int_not_equal(read_text(text, &world, &error), ERR_NONE);
        if (!strstr(error.message, cases[i][1]) || !strstr(error.message, cases[i][2]))
            fail_msg("%s: %s", cases[i][0], error.message);
        free(text);
    }
    assert_refused(read_text("{\"schematic\":2}", &(World *){0}, &error), ERR_UNSUPPORTED,
                   "schematic: format version 2: a newer version of Brickyard wrote it");
}

TEST(a_small_text_cannot_take_more_memory_than_it_is_given)
{
    Buffer texts[3] = {0};
    write_bytes(&texts[0], "{\"schematic\":1,\"items\":[{}", 26);
    for (int i = 0; i < 10000; i++)
        write_bytes(&texts[0], ",{}", 3);
    write_bytes(&texts[0], "]}", 2);
    // Each model holds the next twice: many small statements, and then a few with one long word.
    for (int which = 1; which < 3; which++) {
        const int depth = which == 1 ? 16 : 6;
        for (int i = 0; i <= depth; i++) {
            char *model =
                i < depth
                    ? text_format(".model m%d\n.inputs a\n.subckt m%d\n.subckt m%d\n.end\n", i, i + 1, i + 1)
                    : text_format(".model m%d\n.names %0*d\n.end\n", i, which == 1 ? 1 : 1 << 16, 0);
            write_bytes(&texts[which], model, strlen(model));
            free(model);
        }
    }
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        assert_refused(world_load_bytes(buffer_bytes(&texts[i]), &(LoadOptions){.memory_bytes = 1 << 20},
                                        &(World *){0}, NULL, &error),
                       ERR_LIMIT, "1 MiB of memory");
        array_free(&texts[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(parts_of_every_kind_and_turn_survive_every_format),
        cmocka_unit_test(any_bricks_components_wires_and_grids_survive_json),
        cmocka_unit_test(real_saves_survive_json),
        cmocka_unit_test(marks_line_ends_case_and_the_order_of_keys_make_no_difference),
        cmocka_unit_test(what_is_wrong_is_reported_by_key),
        cmocka_unit_test(a_small_text_cannot_take_more_memory_than_it_is_given),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
