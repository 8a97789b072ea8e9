// Loading a save around its damage.
#include "base/text.h"
#include "forge.h"
#include "formats/brs_sample.h"
#include "formats/world_file.h"
#include "platform/file.h"
#include "random_world.h"
#include "support/bricks.h"
#include "support/test.h"
#include "world/diff.h"
#include "world/survey.h"
#include <unistd.h>

#define OF_THE_PRESENT "FROM files WHERE deleted_at IS NULL AND content_id IS NOT NULL"
#define IN_CHUNKS " AND parent_id IN (SELECT folder_id FROM folders WHERE name = 'Chunks')"

static void damage_blob(const char *path, const char *which)
{
    char *sql = text_format(
        "UPDATE blobs SET content = zeroblob(length(content)) WHERE blob_id IN (SELECT content_id %s)",
        which);
    run_sql(path, sql);
    free(sql);
}

static World *salvage(const char *path, LoadReport *report)
{
    World *world = NULL;
    assert_ok(world_load(path, &(LoadOptions){.salvages = true}, &world, report, &error));
    return world;
}

static size_t wires_into(const World *world, Int3 chunk)
{
    const Cell *cell = grid_chunk(world_grid(world, GRID_MAIN), chunk)->cells.items[0];
    size_t count = 0;
    for (size_t i = 0; i < cell->fitted.count; i++)
        count += cell->fitted.items[i].fittings->wires.count;
    return count;
}

TEST(a_damaged_chunk_comes_from_the_latest_save_that_has_it_whole_with_the_wires_that_are_certain)
{
    char *folder = scratch_create(), *path = text_format("%s/a.brdb", folder);
    World *world = world_create();
    WorldFile *file = world_file_create(path);
    const BrickId near = place_plain(world, GRID_MAIN, int3(505, 5, 6)),
                  far = place_plain(world, GRID_MAIN, int3(5005, 5, 6));
    connect_bricks(world, near, place_plain(world, GRID_MAIN, int3(605, 5, 6)));
    connect_bricks(world, near, far);
    for (int save = 0; save < 3; save++) { // each moves the rows on
        place_plain(world, GRID_MAIN, int3(5 + 20 * save, 5, 6));
        place_plain(world, GRID_MAIN, int3(5105 + 20 * save, 5, 6));
        assert_ok(world_file_save_at(file, world, "Save", 1000 + save, NULL, NULL, &error));
    }
    for (int lost = 1; lost <= 3; lost++) {
        char *which =
            text_format("FROM files WHERE name = '0_0_0.mps' AND created_at = %d" IN_CHUNKS, 1003 - lost);
        damage_blob(path, which);
        LoadReport report;
        World *saved = salvage(path, &report);
        assert_int_equal(report.damage.count, lost);
        assert_string_equal(report.damage.items[0].path, GRIDS "1/Chunks/0_0_0.mps");
        assert_int_equal(report.damage.items[0].remedy, lost < 3 ? REMEDY_OLDER : REMEDY_NONE);
        assert_int_equal(report.damage.items[0].saved_at, lost < 3 ? 1002 - lost : 0);
        assert_int_equal(world_brick_count(saved), lost < 3 ? 9 - lost : 4);
        assert_true(wires_into(saved, int3(2, 0, 0)) == 0 &&
                    (lost == 3 || wires_into(saved, int3(0, 0, 0)) == 1));
        assert_non_null(
            strstr(report.warnings.items[0], lost < 3 ? "earlier save: 1" : "lost with their chunks: 5"));
        world_destroy(saved);
        load_report_free(&report);
        free(which);
    }
    world_file_close(file);
    world_destroy(world);
    free(path);
    scratch_remove(folder);
}

TEST(no_chunk_is_taken_from_before_the_file_started_over)
{
    char *folder = scratch_create(), *path = text_format("%s/a.brdb", folder);
    World *world = world_create();
    WorldFile *file;
    place_plain(world, GRID_MAIN, int3(5, 5, 6));
    assert_ok(world_write(world, path, FORMAT_BRDB, NULL, &error));
    place_plain(world, GRID_MAIN, int3(25, 5, 6));
    assert_ok(world_file_start_over(path, world, "Another", NULL, &file, &error));
    damage_blob(path, OF_THE_PRESENT IN_CHUNKS);
    LoadReport report;
    World *saved = salvage(path, &report);
    assert_true(world_brick_count(saved) == 0 && report.damage.items[0].remedy == REMEDY_NONE);
    load_report_free(&report);
    world_destroy(saved);
    world_file_close(file);
    world_destroy(world);
    free(path);
    scratch_remove(folder);
}

TEST(whichever_file_is_damaged_it_is_named_and_no_brick_is_invented)
{
    char *folder = scratch_create(), *path = text_format("%s/a.brdb", folder);
    World *world = random_world(14, 200);
    int rebuilt = 0, fatal = 0;
    for (int64_t row = 0, count = 1; row < count; row++) {
        assert_ok(world_write(world, path, FORMAT_BRDB, NULL, &error));
        count = ask_sql(path, "SELECT count(*) " OF_THE_PRESENT);
        char *which = text_format(OF_THE_PRESENT " ORDER BY file_id LIMIT 1 OFFSET %d", (int)row);
        damage_blob(path, which);
        free(which);
        World *saved;
        LoadReport report;
        Error error;
        if (world_load(path, &(LoadOptions){.salvages = true}, &saved, &report, &error) != ERR_NONE) {
            assert_true(strstr(error.message, "GlobalData.mps is damaged"));
            fatal++;
            continue;
        }
        assert_true(report.damage.count > 0 && world_brick_count(saved) <= world_brick_count(world));
        bool has_lost_bricks = false, is_all_rebuilt = true;
        for (const Damage *each = report.damage.items; each < array_end(&report.damage); each++) {
            has_lost_bricks |= text_starts_with(each->path, GRIDS) && strstr(each->path, "/Chunks/");
            is_all_rebuilt &= each->remedy == REMEDY_REBUILT || strstr(each->path, "Index");
        }
        if (is_all_rebuilt && ++rebuilt)
            assert_int_equal(world_content_hash(saved, NULL), world_content_hash(world, NULL));
        assert_int_equal(world_brick_count(saved) < world_brick_count(world), has_lost_bricks);
        Buffer again = {0};
        assert_ok(world_write_brz(saved, NULL, &again, &error));
        array_free(&again);
        load_report_free(&report);
        world_destroy(saved);
    }
    assert_true(rebuilt >= 2 && fatal == 2);
    world_destroy(world);
    free(path);
    scratch_remove(folder);
}

TEST(a_chunk_with_a_right_hash_and_a_wrong_content_is_left_out_too)
{
    World *world = world_create(), *saved = NULL;
    for (int i = 0; i < 3; i++)
        place_plain(world, GRID_MAIN, int3(5 + CHUNK_SIZE * i, 5, 6));
    Forge forge = forge_of_world(world);
    forge_text(&forge, GRIDS "1/Chunks/0_0_0.mps", "nonsense");
    about_remove_file(&forge, GRIDS "1/Chunks/2_0_0.mps");
    Buffer file = forge_brz(&forge);
    LoadReport report;
    assert_ok(
        world_load_bytes(buffer_bytes(&file), &(LoadOptions){.salvages = true}, &saved, &report, &error));
    assert_true(world_brick_count(saved) == 1 && report.damage.count == 2);
    load_report_free(&report);
    array_free(&file);
    about_free(&forge);
    world_destroy(saved);
    world_destroy(world);
}

static void assert_only_bricks_of(const World *part, const World *whole)
{
    WorldDiff diff = world_diff(whole, part);
    for (size_t i = 0; i < diff.count; i++)
        assert_int_equal(diff.items[i].bricks[DIFFERENCE_ADDED], 0);
    array_free(&diff);
}

TEST(a_brs_that_is_cut_anywhere_gives_the_bricks_before_the_cut)
{
    enum { BRICKS = 600 };
    char *folder = scratch_create(), *path = text_format("%s/a.brs", folder);
    World *built = world_create(), *whole = NULL;
    Random random = {3};
    for (int i = 0; i < BRICKS; i++)
        place_plain(built, GRID_MAIN, int3(5 + 10 * i, 5 + 10 * random_between(&random, 0, 99), 6));
    connect_bricks(built, 1, 2);
    assert_ok(world_write(built, path, FORMAT_BRS, NULL, &error));
    Buffer file = {0};
    assert_ok(file_read(path, SIZE_MAX / 2, &file, &error));
    assert_ok(world_load(path, NULL, &whole, NULL, &error));
    uint64_t most = 0, steps = 0;
    for (size_t size = 0; size < file.count; size += 7) {
        const Bytes cut = {file.items, size};
        World *saved = NULL;
        LoadReport report;
        if (world_load_bytes(cut, &(LoadOptions){.salvages = true}, &saved, &report, NULL) != ERR_NONE) {
            assert_int_equal(most, 0); // only without its headers
            continue;
        }
        assert_true(world_brick_count(saved) >= most);
        steps += world_brick_count(saved) > most;
        most = world_brick_count(saved);
        assert_true(report.damage.count == 1 || most == BRICKS); // a file may end between sections
        assert_only_bricks_of(saved, whole);
        load_report_free(&report);
        world_destroy(saved);
    }
    assert_int_equal(most, BRICKS);
    assert_true(steps > 100);

    assert_int_equal(truncate(path, (off_t)file.count / 2), 0);
    assert_refused(world_load(path, NULL, &(World *){0}, NULL, &error), ERR_TRUNCATED, "brickyard repair");
    world_destroy(whole);
    world_destroy(built);
    array_free(&file);
    free(path);
    scratch_remove(folder);
}

TEST(a_brs_with_damaged_wires_keeps_its_bricks_and_components)
{
    Buffer file = brs_sample((BrsSample){.version = 14});
    World *saved = NULL;
    LoadReport report;
    assert_ok(world_load_bytes((Bytes){file.items, file.count - 1}, &(LoadOptions){.salvages = true}, &saved,
                               &report, &error));
    assert_int_equal(report.damage.count, 1);
    assert_string_equal(report.damage.items[0].path, "its wires");
    assert_int_equal(world_brick_count(saved), SAMPLE_BRICKS);
    assert_true(world_brick_state(saved, 1, NULL).fittings->components.count > 0);
    assert_int_equal(count_wires(saved), 0);
    load_report_free(&report);
    world_destroy(saved);
    array_free(&file);
}

enum { SAVES = 12, BRICKS_IN_A_SAVE = 40 };

// Each save adds chunks of its own, at the times from 1000 on.
static World *grow_in_saves(const char *path, WorldFile **file)
{
    World *world = world_create();
    *file = world_file_create(path);
    for (int save = 0; save < SAVES; save++) {
        for (int i = 0; i < BRICKS_IN_A_SAVE; i++)
            place_plain(world, GRID_MAIN, int3(5 + 2060 * i, 5 + 2060 * save, 6 + 12 * (i + 50 * save)));
        assert_ok(world_file_save_at(*file, world, AUTOSAVE_DESCRIPTION, 1000 + save, NULL, NULL, &error));
    }
    return world;
}

// Returns its bricks, or zero if it is refused.
static uint64_t salvage_start(const Buffer *file, size_t size, const World *whole)
{
    const Bytes cut = {file->items, size};
    World *saved = NULL;
    LoadReport report;
    assert_int_not_equal(world_load_bytes(cut, NULL, &saved, NULL, NULL), ERR_NONE);
    if (world_load_bytes(cut, &(LoadOptions){.salvages = true}, &saved, &report, NULL) != ERR_NONE)
        return 0;
    assert_true(report.damage.count > 0);
    assert_only_bricks_of(saved, whole);
    const uint64_t bricks = world_brick_count(saved);
    load_report_free(&report);
    world_destroy(saved);
    return bricks;
}

TEST(a_database_or_an_archive_that_is_cut_short_gives_about_what_lies_before_the_cut)
{
    char *folder = scratch_create(), *path = text_format("%s/a.brdb", folder);
    WorldFile *file;
    World *world = grow_in_saves(path, &file);
    Buffer files[2] = {{0}, {0}};
    assert_ok(file_read(path, SIZE_MAX, &files[0], &error));
    assert_ok(world_write_brz(world, NULL, &files[1], &error));
    for (size_t i = 0; i < COUNT_OF(files); i++)
        for (size_t twentieths = 1; twentieths < 20; twentieths++) {
            const uint64_t bricks = salvage_start(&files[i], files[i].count * twentieths / 20, world);
            // The tables of names, without which nothing can be read, end near the middle of so small a file.
            assert_true(twentieths <= 10 || bricks >= (twentieths - 10) * BRICKS_IN_A_SAVE);
        }
    array_free(&files[0]);
    array_free(&files[1]);
    world_file_close(file);
    world_destroy(world);
    free(path);
    scratch_remove(folder);
}

TEST(no_revision_is_dropped_while_the_latest_is_damaged)
{
    char *folder = scratch_create(), *path = text_format("%s/a.brdb", folder);
    WorldFile *file;
    World *world = grow_in_saves(path, &file);
    damage_blob(path, OF_THE_PRESENT " AND name = '0_0_0.mps'" IN_CHUNKS);
    RevisionList before, after;
    uint32_t dropped;
    assert_ok(world_file_revisions(path, &before, &error));
    assert_refused(world_file_prune(path, 1, &dropped, &error), ERR_CORRUPT, "0_0_0.mps");
    assert_refused(world_file_thin(file, (Retention){1, 1}, 1 << 30, &dropped, &error), ERR_CORRUPT,
                   "0_0_0.mps");
    assert_ok(world_file_revisions(path, &after, &error));
    assert_int_equal(after.count, before.count);
    revision_list_free(&before);
    revision_list_free(&after);
    world_file_close(file);
    world_destroy(world);
    free(path);
    scratch_remove(folder);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_damaged_chunk_comes_from_the_latest_save_that_has_it_whole_with_the_wires_that_are_certain),
        cmocka_unit_test(no_chunk_is_taken_from_before_the_file_started_over),
        cmocka_unit_test(whichever_file_is_damaged_it_is_named_and_no_brick_is_invented),
        cmocka_unit_test(a_chunk_with_a_right_hash_and_a_wrong_content_is_left_out_too),
        cmocka_unit_test(a_brs_that_is_cut_anywhere_gives_the_bricks_before_the_cut),
        cmocka_unit_test(a_brs_with_damaged_wires_keeps_its_bricks_and_components),
        cmocka_unit_test(a_database_or_an_archive_that_is_cut_short_gives_about_what_lies_before_the_cut),
        cmocka_unit_test(no_revision_is_dropped_while_the_latest_is_damaged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
