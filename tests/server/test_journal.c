// What a crash leaves, and what the next start makes of it. test_kills.c does the same to the real program.
#include "base/text.h"
#include "game/moderation.h"
#include "platform/file.h"
#include "server/keeping/journal_folder.h"
#include "server/state.h"
#include "site.h"
#include "world/numbering.h"
#include "world/value.h"

#include "game/garage.h"
#include "world/graft.h"
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#define TOWN "data/Worlds/Town.brdb"

static void remove_id(Site *site, BrickId id)
{
    Edit edit = {0};
    edit_remove(&edit, id);
    assert_ok(guest_edit(site->host, edit, &error));
}

static void check_survives(Site **site, const char *world, bool is_dedicated, const char *words)
{
    const uint64_t hash = site_hash(*site);
    site_crash(*site);
    *site = site_open(world, is_dedicated);
    assert_int_equal(site_hash(*site), hash);
    assert_has((*site)->log, words);
}

TEST(edits_survive_a_crash_in_every_kind_of_world)
{
    write_bricks("ours.brdb", FORMAT_BRDB, 3);
    write_bricks("foreign.brs", FORMAT_BRS, 3);
    const char *const worlds[] = {"ours.brdb", "foreign.brs", NULL};
    for (size_t i = 0; i < 2 * COUNT_OF(worlds); i++) {
        const char *world = worlds[i / 2];
        const bool is_dedicated = i % 2;
        Site *site = site_open(world, is_dedicated);
        site_build(site, 3);
        remove_id(site, world_next_brick_id(server_world(site->server)) - 2);
        assert_ok(guest_ask(site->host, MESSAGE_UNDO, &error));
        check_survives(&site, world, is_dedicated, "5 edits were recovered");
        assert_non_null(strstr(site->host->notice, "5 edits were recovered"));
        assert_int_equal(site->host->save.phase, SAVE_DONE);
        assert_int_equal(bricks_in(site->host->save_text), site_bricks(site));
        site_close(site);
    }
    check_folder_holds(".", "brickyard,data,foreign.brs,ours.brdb");
    check_folder_holds("brickyard/worlds", "Starter.brdb,foreign.brdb");
    check_folder_holds("data/Worlds", "Starter.brdb,foreign.brdb");
}

TEST(edits_find_their_bricks_after_saves_and_repeated_crashes)
{
    for (int is_dedicated = 0; is_dedicated < 2; is_dedicated++) {
        write_bricks("ours.brdb", FORMAT_BRDB, 3);
        Site *site = site_open("ours.brdb", is_dedicated);
        for (BrickId round = 0; round < 3; round++) {
            site_build(site, 4);
            site_run(site, NULL, "save");
            remove_id(site, 7 + 4 * round); // the last, whose row is the first
            check_survives(&site, "ours.brdb", is_dedicated, "1 edit was recovered");
        }
        site_close(site);
        site = site_open("ours.brdb", is_dedicated);
        Numbering numbering = world_numbering(server_world(site->server));
        assert_true(numbering.runs.count <= 2); // one for each chunk
        array_free(&numbering.runs);
        site_close(site);
    }
}

static void refer(Site *site, BrickId from, BrickId to)
{
    ValueWriter writer = {0};
    value_begin(&writer, NULL, value_struct("Pointer"));
    value_put(&writer, "Target", (Value){.kind = VALUE_BRICK, .type = "BrickRef", .text = "", .integer = to});
    value_end(&writer);
    Component component = {.data = value_finish(&writer)};
    assert_ok(
        catalog_add_name(world_catalog(site->host->world), "Component_Pointer", &component.type, &error));
    Fittings *fittings = fittings_copy(NULL);
    few_push(&fittings->components, component);
    Edit edit = {0};
    edit_fit(&edit, from, fittings);
    fittings_release(fittings);
    assert_ok(guest_edit(site->host, edit, &error));
}

TEST(a_reference_to_a_brick_that_was_away_during_the_save_comes_back)
{
    Site *site = site_open(TOWN, true);
    site_build(site, 2);
    refer(site, 1, 2);
    const uint64_t hash = site_hash(site);
    remove_id(site, 2);
    site_run(site, NULL, "save");
    assert_ok(guest_ask(site->host, MESSAGE_UNDO, &error));
    check_survives(&site, TOWN, true, "1 edit was");
    assert_int_equal(site_hash(site), hash);
    site_close(site);
}

static void add_zone(Site *site)
{
    const Zone zone = {.name = "Square", .box = {int3(0, 0, 0), int3(100, 100, 100)}};
    assert_ok(game_put_zone(site->server->game, NULL, &zone, &error));
    guest_wait(site->host, 1);
}

TEST(zones_survive_a_crash_and_count_as_unsaved)
{
    Site *site = site_open(TOWN, true);
    add_zone(site);
    assert_true(site->host->save.has_unsaved_changes);
    check_survives(&site, TOWN, true, "1 edit was");
    assert_non_null(zones_find(&site->server->game->zones, "Square"));
    site_close(site);
    site = site_open(TOWN, true);
    assert_non_null(zones_find(&site->server->game->zones, "Square"));
    site_close(site);
}

TEST(a_griefer_who_crashes_the_server_is_still_rolled_back)
{
    Site *site = site_open(TOWN, true);
    site_build(site, 2);
    const uint64_t hash = site_hash(site);
    Guest *eve = site_visit(site, "Eve", "Admin");
    Edit edit = {0};
    edit_remove(&edit, 1);
    assert_ok(guest_edit(eve, edit, &error));
    site_run(site, NULL, "save");
    assert_ok(guest_place(eve, int3(3000, 0, 6), &error));
    guest_leave(eve);
    check_survives(&site, TOWN, true, "1 edit was");
    check_survives(&site, TOWN, true, "0 edits were");
    Outcome outcome;
    assert_ok(game_rollback(site->server->game, NULL, guest_id("Eve"), 0, &outcome, &error));
    assert_int_equal(site_hash(site), hash);
    site_close(site);
}

// Leaves a saved, empty world and a journal of three bricks, and returns the segment's bytes.
static Buffer crash_with_three_edits(char **segment)
{
    Site *site = site_open(TOWN, true);
    site_build(site, 3);
    site_crash(site);
    Buffer bytes = {0};
    *segment = segment_path(TOWN, 1);
    assert_ok(file_read(*segment, SIZE_MAX, &bytes, &error));
    RUN("cp", "-a", "data", "pristine");
    return bytes;
}

static uint64_t bricks_recovered_from(const char *segment, Bytes bytes, bool is_damage)
{
    RUN("rm", "-r", "data");
    RUN("cp", "-a", "pristine", "data");
    assert_ok(file_write(segment, bytes, &error));
    const uint64_t written = hash_of_file(segment);
    Site *site = site_open(TOWN, true);
    const uint64_t bricks = site_bricks(site);
    check_has(&site->log, "damaged", is_damage, __FILE__, __LINE__);
    site_build(site, 1);
    check_survives(&site, TOWN, true, "1 edit was");
    site_close(site);
    check_folder_holds("data/Worlds", is_damage ? "Town.brdb,Town.brdb-edits-aside-1" : "Town.brdb");
    if (is_damage)
        assert_int_equal(hash_of_file(TOWN "-edits-aside-1/00000000000000000001.edits"), written);
    return bricks;
}

TEST(a_torn_tail_is_cut_wherever_it_tore)
{
    char *segment;
    Buffer bytes = crash_with_three_edits(&segment);
    uint64_t before = 0;
    for (size_t size = 0; size < bytes.count; size += 29) {
        const uint64_t bricks = bricks_recovered_from(segment, (Bytes){bytes.items, size}, false);
        assert_in_range(bricks, before, before + 1);
        before = bricks;
    }
    assert_int_equal(bricks_recovered_from(segment, (Bytes){bytes.items, bytes.count - 1}, false), 2);
    memset(buffer_extend(&bytes, 100), 0, 100); // as after a power cut
    assert_int_equal(bricks_recovered_from(segment, buffer_bytes(&bytes), false), 3);
    array_free(&bytes);
    free(segment);
}

TEST(damage_ends_the_replay_and_the_damaged_part_is_kept)
{
    char *segment;
    Buffer bytes = crash_with_three_edits(&segment);
    const size_t head = 42, entry = (bytes.count - head) / 3;
    const struct {
        size_t at, bricks;
    } flips[] = {{12, 0}, {head + entry + 2, 1}, {head + entry + 30, 1}, {bytes.count - 1, 2}};
    for (size_t i = 0; i < COUNT_OF(flips); i++) {
        bytes.items[flips[i].at] ^= 0x10;
        assert_int_equal(bricks_recovered_from(segment, buffer_bytes(&bytes), true), flips[i].bricks);
        bytes.items[flips[i].at] ^= 0x10;
    }
    array_free(&bytes);
    free(segment);
}

TEST(a_later_releases_journal_is_refused_and_left_alone)
{
    enum { RECORD_AT = 8, CHECKSUM_AT = 34 }; // of the head, whose second byte is the version
    char *segment;
    Buffer bytes = crash_with_three_edits(&segment);
    const size_t size = bytes.count;
    bytes.items[RECORD_AT + 1]++;
    bytes.count = CHECKSUM_AT;
    write_u64(&bytes, hash_bytes(bytes.items + RECORD_AT, CHECKSUM_AT - RECORD_AT));
    assert_ok(file_write(segment, (Bytes){bytes.items, size}, &error));
    const uint64_t written = hash_of_file(segment);
    Site *site;
    assert_refused(site_try(TOWN, true, &site, &error), ERR_UNSUPPORTED,
                   ".edits: format version 2: a newer version");
    assert_int_equal(hash_of_file(segment), written);
    check_folder_holds("data/Worlds", "Town.brdb,Town.brdb-edits");
    array_free(&bytes);
    free(segment);
}

TEST(a_journal_that_is_not_its_worlds_is_set_aside)
{
    Site *site = site_open(TOWN, true);
    site_build(site, 1);
    site_run(site, NULL, "save");
    RUN("cp", TOWN, "backup");
    site_build(site, 1);
    site_run(site, NULL, "save");
    site_build(site, 1);
    site_crash(site);
    RUN("cp", "backup", TOWN);
    site = site_open(TOWN, true);
    assert_int_equal(site_bricks(site), 1);
    assert_has(site->log, "was not applied");
    site_close(site);
    check_folder_holds("data/Worlds", "Town.brdb,Town.brdb-edits-aside-1");
    assert_true(file_exists(TOWN "-edits-aside-1/00000000000000000003.edits"));
}

static void limit_file_size(rlim_t bytes)
{
    struct rlimit limit;
    signal(SIGXFSZ, SIG_IGN);
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &limit), 0);
    limit.rlim_cur = bytes < limit.rlim_max ? bytes : limit.rlim_max;
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &limit), 0);
}

TEST(a_server_that_cannot_journal_refuses_edits_until_a_save_succeeds)
{
    Site *site = site_open(TOWN, true);
    site_build(site, 1);
    Error first, second;
    limit_file_size(200); // nothing may fail in between, or its message could not be written
    const Err first_result = guest_place(site->host, int3(3000, 0, 6), &first);
    guest_wait(site->host, 5);
    const Err second_result = guest_place(site->host, int3(3100, 0, 6), &second);
    limit_file_size(RLIM_INFINITY);
    check_refusal(first_result, &first, ERR_IO, "may not last", __FILE__, __LINE__);
    check_refusal(second_result, &second, ERR_IO, "File too large", __FILE__, __LINE__);
    assert_int_equal(site_bricks(site), 2);
    assert_has(site->log, "Autosave failed");
    guest_wait(site->host, 11 * TICKS_PER_SECOND);
    assert_has(site->log, "Building can go on");
    site_build(site, 1);
    check_survives(&site, TOWN, true, "1 edit was");
    site_close(site);
}

TEST(single_player_goes_on_with_a_warning_where_nothing_can_be_written)
{
    assert_ok(file_write("brickyard", (Bytes){0}, &error)); // a file, where the data folder should be
    write_bricks("foreign.brz", FORMAT_BRZ, 1);
    Site *site = site_open("foreign.brz", false);
    site_build(site, 2);
    assert_non_null(strstr(site->host->notice, "A crash would lose"));
    assert_int_equal(unlink("brickyard"), 0);
    site_run(site, NULL, "save");
    site_build(site, 1);
    check_survives(&site, "brickyard/worlds/foreign.brdb", false, "1 edit was");
    site_close(site);
}

TEST(the_journal_follows_a_world_whose_file_was_replaced)
{
    write_bricks("ours.brdb", FORMAT_BRDB, 1);
    Site *site = site_open("ours.brdb", false);
    site_build(site, 1);
    site_run(site, NULL, "save");
    write_bricks("ours.brdb", FORMAT_BRDB, 1);
    site_run(site, NULL, "save");
    site_build(site, 1);
    check_survives(&site, "ours 2.brdb", false, "1 edit was");
    site_close(site);
}

// It has a saved brick and, in its journal, zones and a step of every kind.
TEST(a_journal_of_version_1_is_still_read)
{
    char *fixture = source_path("tests/server/journal_version1/.");
    RUN("cp", "-r", "--no-preserve=mode", fixture, ".");
    free(fixture);
    Site *site = site_open("./Town.brdb", true);
    assert_has(site->log, "7 edits were recovered");
    const World *world = server_world(site->server);
    BrickPlace place;
    assert_int_equal(world_brick_count(world), 2);
    assert_true(world_find(world, 1, &place));
    assert_int_equal(place.cell->traits[place.row].color.r, 200);
    assert_string_equal(catalog_owner(world_catalog(world), place.cell->traits[place.row].owner)->name,
                        "Ada");
    assert_int_equal(value_of(cell_fittings(place.cell, place.row)->components.items[0].data).count, 1);
    assert_int_equal(world_entity_count(world), 1);
    assert_non_null(zones_find(&site->server->game->zones, "Square"));
    site_close(site);
}

TEST(a_machine_that_was_handled_in_mid_fall_is_there_after_a_crash)
{
    Site *site = site_open("Town.brdb", true);
    Edit edit = {0};
    World *car = garage_build(MACHINE_CAR);
    assert_ok(world_paste(site->host->world, car, GRID_MAIN, shift_by(int3(900, 0, 300)), &edit, &error));
    assert_ok(guest_edit(site->host, edit, &error));
    guest_wait(site->host, 20);
    guest_send(site->host, (Message){.kind = MESSAGE_HANDLE, .handling = {HANDLE_FREEZE, .entity = 2}});
    guest_wait(site->host, 2);
    const Entity frozen = *world_entity(server_world(site->server), 2);
    assert_true(frozen.is_frozen && frozen.has_strayed);
    const uint64_t hash = site_hash(site);
    site_crash(site);
    site = site_open("Town.brdb", true);
    assert_int_equal(site_hash(site), hash);
    assert_true(poses_equal(world_entity(server_world(site->server), 2)->pose, frozen.pose));
    site_close(site);
    world_destroy(car);
}

TEST(a_player_who_leaves_puts_down_what_they_hold_for_good)
{
    Site *site = site_open("Town.brdb", true);
    Guest *bob = site_visit(site, "Bob", "Admin");
    Edit edit = {0};
    World *car = garage_build(MACHINE_CAR);
    assert_ok(world_paste(site->host->world, car, GRID_MAIN, shift_by(int3(300, 0, 0)), &edit, &error));
    assert_ok(guest_edit(site->host, edit, &error));
    guest_send(bob, (Message){.kind = MESSAGE_HANDLE, .handling = {HANDLE_GRAB, .entity = 2}});
    guest_hold(bob, (PlayerInput){.yaw = PI / 2, .pitch = 0.3F});
    guest_wait(bob, TICKS_PER_SECOND);
    const uint64_t while_held = site_hash(site);
    guest_leave(bob);
    guest_wait(site->host, 2);
    const uint64_t hash = site_hash(site);
    assert_int_not_equal(hash, while_held);
    assert_int_equal(world_content_hash(site->host->world, NULL), hash);
    site_crash(site);
    site = site_open("Town.brdb", true);
    assert_int_equal(site_hash(site), hash);
    site_close(site);
    world_destroy(car);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(edits_survive_a_crash_in_every_kind_of_world),
        IN_SCRATCH(edits_find_their_bricks_after_saves_and_repeated_crashes),
        IN_SCRATCH(a_reference_to_a_brick_that_was_away_during_the_save_comes_back),
        IN_SCRATCH(zones_survive_a_crash_and_count_as_unsaved),
        IN_SCRATCH(a_griefer_who_crashes_the_server_is_still_rolled_back),
        IN_SCRATCH(a_torn_tail_is_cut_wherever_it_tore),
        IN_SCRATCH(damage_ends_the_replay_and_the_damaged_part_is_kept),
        IN_SCRATCH(a_later_releases_journal_is_refused_and_left_alone),
        IN_SCRATCH(a_journal_that_is_not_its_worlds_is_set_aside),
        IN_SCRATCH(a_server_that_cannot_journal_refuses_edits_until_a_save_succeeds),
        IN_SCRATCH(single_player_goes_on_with_a_warning_where_nothing_can_be_written),
        IN_SCRATCH(the_journal_follows_a_world_whose_file_was_replaced),
        IN_SCRATCH(a_journal_of_version_1_is_still_read),
        IN_SCRATCH(a_machine_that_was_handled_in_mid_fall_is_there_after_a_crash),
        IN_SCRATCH(a_player_who_leaves_puts_down_what_they_hold_for_good),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
