#include "base/text.h"
#include "formats/world_file.h"
#include "random_world.h"
#include "support/test.h"

#include <string.h>
#include <sys/stat.h>

enum { HOUR = 3600, DAY = 24 * HOUR, START = 20000 * DAY };

static const Retention retention = {.all_hours = 12, .daily_days = 3};

typedef struct {
    char *folder, *path;
    WorldFile *file;
    uint64_t hashes[256]; // by revision
} History;

static History history_create(void)
{
    History history = {.folder = scratch_create()};
    history.path = text_format("%s/world.brdb", history.folder);
    history.file = world_file_create(history.path);
    return history;
}

static void history_free(History *history)
{
    world_file_close(history->file);
    free(history->path);
    scratch_remove(history->folder);
}

static void save_and_thin(History *history, const World *world, const char *description, int64_t now)
{
    SaveStats stats;
    uint32_t dropped;
    assert_ok(world_file_save_at(history->file, world, description, now, NULL, &stats, &error));
    assert_ok(world_file_thin(history->file, retention, now, &dropped, &error));
    history->hashes[stats.revision] = world_content_hash(world, NULL);
    history->hashes[1] = history->hashes[2]; // they share a second
}

// Returns their numbers, each with a space after it.
static char *check_revisions(const History *history)
{
    RevisionList revisions;
    assert_ok(world_file_revisions(history->path, &revisions, &error));
    char *numbers = text_copy("");
    for (size_t i = 0; i < revisions.count; i++) {
        const int64_t id = revisions.items[i].id;
        World *world = NULL;
        LoadReport report;
        assert_ok(world_load(history->path, &(LoadOptions){.revision = id}, &world, &report, &error));
        assert_int_equal(world_content_hash(world, NULL), history->hashes[id]);
        assert_int_equal(report.is_ours, i + 1 == revisions.count);
        load_report_free(&report);
        world_destroy(world);
        char *before = numbers;
        numbers = text_format("%s%d ", before, (int)id);
        free(before);
    }
    revision_list_free(&revisions);
    return numbers;
}

TEST(thinning_keeps_what_the_rule_says_and_all_of_it_opens_unchanged)
{
    for (uint64_t seed = 0; seed < 3; seed++) {
        History history = history_create();
        World *world = random_world(seed, 100);
        for (int64_t i = 0; i < 28; i++) { // four a day; revision i + 2
            edit_at_random(world, &(Random){seed * 100 + (uint64_t)i}, 8);
            save_and_thin(&history, world, i == 5 ? "Manual save" : AUTOSAVE_DESCRIPTION,
                          START + i * 6 * HOUR);
        }
        char *numbers = check_revisions(&history);
        assert_string_equal(numbers, "1 7 17 21 25 27 28 29 ");
        free(numbers);
        world_destroy(world);
        history_free(&history);
    }
}

static int64_t size_of(const char *path)
{
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    return status.st_size;
}

TEST(a_file_stops_growing_when_its_world_does)
{
    History history = history_create();
    World *world = world_create();
    Random random = {1};
    int64_t halfway = 0;
    for (int64_t i = 0; i < 40; i++) {
        Buffer noise = {0};
        while (noise.count < 20000)
            write_u64(&noise, random_next(&random));
        About *about = world_edit_about(world);
        char *path = text_format("Meta/%d/Noise", (int)i), *old = text_format("Meta/%d/Noise", (int)i - 1);
        about_put_file(about, path, buffer_bytes(&noise));
        about_remove_file(about, old);
        save_and_thin(&history, world, AUTOSAVE_DESCRIPTION, START + i * 6 * HOUR);
        halfway = i == 20 ? size_of(history.path) : halfway;
        free(path);
        free(old);
        array_free(&noise);
    }
    assert_true(size_of(history.path) < halfway + 20000);
    world_destroy(world);
    history_free(&history);
}

TEST(a_file_can_start_over_with_another_world_and_keeps_its_past)
{
    History history = history_create();
    World *first = random_world(1, 200), *second = random_world(2, 50);
    save_and_thin(&history, first, "First", START);
    world_file_close(history.file);
    assert_ok(world_file_start_over(history.path, second, "Second", NULL, &history.file, &error));
    history.hashes[3] = world_content_hash(second, NULL);
    edit_at_random(second, &(Random){3}, 20);
    save_and_thin(&history, second, "Third", START);
    char *numbers = check_revisions(&history);
    assert_string_equal(numbers, "1 2 3 4 ");
    free(numbers);
    world_destroy(first);
    world_destroy(second);
    history_free(&history);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(thinning_keeps_what_the_rule_says_and_all_of_it_opens_unchanged),
        cmocka_unit_test(a_file_stops_growing_when_its_world_does),
        cmocka_unit_test(a_file_can_start_over_with_another_world_and_keeps_its_past),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
