#include "base/text.h"
#include "platform/file.h"
#include "server/state.h"
#include "site.h"

#include <sqlite3.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define WORLDS "brickyard/worlds/"

static Guest *open_alone(const char *path, ServerOptions options)
{
    Server *server = NULL;
    assert_ok(server_open(path, &options, &server, &error));
    return guest_join(server, "Ada");
}

static void build(Guest *guest)
{
    assert_ok(guest_place(guest, int3(-5000, 0, 6 + 12 * (int32_t)world_brick_count(guest->world)), &error));
}

static void save(Guest *guest)
{
    assert_ok(guest_ask(guest, MESSAGE_SAVE, &error));
    assert_int_equal(guest->save.phase, SAVE_RUNNING);
    guest_wait(guest, 1);
}

static void check_saved_to(const Guest *guest, const char *path)
{
    assert_int_equal(guest->save.phase, SAVE_DONE);
    assert_true(text_ends_with_any_case(guest->save_text, path));
}

TEST(our_own_file_is_saved_in_place_and_again_on_leaving)
{
    write_bricks("mine.brdb", FORMAT_BRDB, 1);
    Guest *ada = open_alone("mine.brdb", (ServerOptions){0});
    assert_false(ada->save.has_unsaved_changes);
    build(ada);
    assert_true(ada->save.has_unsaved_changes);
    save(ada);
    check_saved_to(ada, "mine.brdb");
    assert_false(ada->save.has_unsaved_changes);
    assert_int_equal(bricks_in("mine.brdb"), 2);

    guest_send(ada, (Message){.kind = MESSAGE_UNDO}); // no tick follows it
    char *saved_to = NULL;
    assert_ok(server_close(ada->server, &saved_to, &error));
    assert_string_equal(saved_to, "mine.brdb");
    assert_int_equal(bricks_in("mine.brdb"), 1);
    assert_false(file_exists(WORLDS));
    free(saved_to);
    guest_leave(ada);
}

TEST(an_edit_made_during_a_save_stays_unsaved)
{
    Guest *ada = guest_join(server_of(world_create(), "new.brdb", NULL), "Ada");
    build(ada);
    assert_ok(guest_ask(ada, MESSAGE_SAVE, &error));
    build(ada);
    check_saved_to(ada, "new.brdb");
    assert_true(ada->save.has_unsaved_changes);
    assert_int_equal(bricks_in("new.brdb"), 1);
    guest_close_server(ada);
    assert_int_equal(bricks_in("new.brdb"), 2);
}

TEST(autosave_comes_an_interval_after_a_change_and_only_then)
{
    Settings settings = settings_default();
    settings.autosave_seconds = 1;
    Guest *ada =
        guest_join(server_of(world_create(), "new.brdb", &(ServerOptions){.settings = &settings}), "Ada");
    guest_wait(ada, 100);
    build(ada);
    guest_wait(ada, 59);
    assert_int_equal(ada->save.phase, SAVE_IDLE);
    guest_wait(ada, 2);
    check_saved_to(ada, "new.brdb");
    assert_true(ada->save.is_automatic);
    const uint64_t saved = hash_of_file("new.brdb");
    guest_wait(ada, 100);
    guest_close_server(ada);
    assert_int_equal(hash_of_file("new.brdb"), saved);

    settings.autosave_seconds = 0;
    ada = open_alone("new.brdb", (ServerOptions){.settings = &settings});
    build(ada);
    guest_wait(ada, settings_default().autosave_seconds * TICKS_PER_SECOND + 10);
    assert_int_equal(ada->saves_done, 0);
    guest_close_server(ada);
}

static void check_is_left_alone(const char *path, const char *copy)
{
    const uint64_t before = hash_of_file(path), bricks = bricks_in(path);
    Guest *ada = open_alone(path, (ServerOptions){0});
    assert_non_null(strstr(ada->notice, copy));
    build(ada);
    save(ada);
    check_saved_to(ada, copy);
    build(ada);
    guest_close_server(ada);
    assert_int_equal(hash_of_file(path), before);
    assert_int_equal(bricks_in(copy), bricks + 2);
}

TEST(other_formats_and_read_only_places_are_saved_to_new_files)
{
    write_bricks("Château 1.brs", FORMAT_BRS, 1);
    check_is_left_alone("Château 1.brs", WORLDS "Château 1.brdb");
    check_is_left_alone("Château 1.brs", WORLDS "Château 1 2.brdb");
    write_bricks("packed.brz", FORMAT_BRZ, 1);
    check_is_left_alone("packed.brz", WORLDS "packed.brdb");
    write_bricks("locked.brdb", FORMAT_BRDB, 1);
    assert_int_equal(chmod("locked.brdb", 0444), 0);
    check_is_left_alone("locked.brdb", WORLDS "locked.brdb");
    assert_ok(folder_make("shelf", &error));
    write_bricks("shelf/shelved.brdb", FORMAT_BRDB, 1);
    assert_int_equal(chmod("shelf", 0555), 0);
    check_is_left_alone("shelf/shelved.brdb", WORLDS "shelved.brdb");
    assert_int_equal(chmod("shelf", 0755), 0);
}

TEST(a_database_that_another_program_wrote_is_left_alone)
{
    char *path = shared_path("corpus/world-parkour.brdb");
    Buffer bytes = {0};
    assert_ok(file_read(path, SIZE_MAX, &bytes, &error));
    assert_ok(file_write("parkour.brdb", buffer_bytes(&bytes), &error));
    check_is_left_alone("parkour.brdb", WORLDS "parkour.brdb");
    array_free(&bytes);
    free(path);
}

TEST(an_opened_prefab_rests_on_the_ground_and_looking_at_it_saves_nothing)
{
    char *path = shared_path("corpus/prefab-car.brz");
    Settings settings = settings_default();
    settings.autosave_seconds = 1;
    Guest *ada = open_alone(path, (ServerOptions){.settings = &settings});
    const float lowest = world_bounds(ada->world).min.z;
    assert_true(lowest > -0.5F && lowest < 30); // its wheels are not bricks
    guest_wait(ada, 5);
    guest_close_server(ada);
    assert_false(file_exists(WORLDS));
    free(path);
}

TEST(two_games_never_save_into_one_file)
{
    write_bricks("mine.brdb", FORMAT_BRDB, 1);
    Guest *guests[3];
    for (size_t i = 0; i < COUNT_OF(guests); i++)
        guests[i] = open_alone("mine.brdb", (ServerOptions){0});
    assert_non_null(strstr(guests[1]->notice, "open in another game"));
    for (size_t i = 0; i < COUNT_OF(guests); i++) {
        build(guests[i]);
        guest_send(guests[i], (Message){.kind = MESSAGE_SAVE});
    }
    for (size_t i = 0; i < COUNT_OF(guests); i++)
        guest_wait(guests[i], 1); // all three saves now run at once
    for (size_t i = 0; i < COUNT_OF(guests); i++)
        guest_close_server(guests[i]);
    assert_int_equal(bricks_in("mine.brdb") + bricks_in(WORLDS "mine.brdb") + bricks_in(WORLDS "mine 2.brdb"),
                     6);
}

TEST(a_failed_save_is_reported_and_the_next_makes_up_for_it)
{
    assert_ok(file_write("folder", (Bytes){0}, &error)); // a file, where a folder should be
    Guest *ada = guest_join(server_of(world_create(), "folder/new.brdb", NULL), "Ada");
    build(ada);
    save(ada);
    assert_int_equal(ada->save.phase, SAVE_FAILED);
    assert_non_null(strstr(ada->save_text, "folder/new.brdb"));
    assert_true(ada->save.has_unsaved_changes);
    assert_int_equal(unlink("folder"), 0);
    save(ada);
    assert_int_equal(bricks_in("folder/new.brdb"), 1);
    assert_int_equal(unlink("folder/new.brdb"), 0); // deleted while in use
    build(ada);
    guest_close_server(ada);
    assert_int_equal(bricks_in("folder/new.brdb"), 2);
}

TEST(a_file_that_is_replaced_during_play_is_kept_and_saves_go_beside_it)
{
    write_bricks("mine.brdb", FORMAT_BRDB, 1);
    Guest *ada = open_alone("mine.brdb", (ServerOptions){0});
    build(ada);
    save(ada);
    write_bricks("mine.brdb", FORMAT_BRDB, 1);
    build(ada);
    save(ada);
    check_saved_to(ada, "mine 2.brdb");
    guest_close_server(ada);
    assert_int_equal(bricks_in("mine.brdb"), 1);
    assert_int_equal(bricks_in("mine 2.brdb"), 3);
}

static void check_leaving_fails(const char *words)
{
    Guest *ada = guest_join(server_of(world_create(), "folder/new.brdb", NULL), "Ada");
    build(ada);
    assert_refused(server_close(ada->server, NULL, &error), ERR_IO, words);
    guest_leave(ada);
}

TEST(a_failed_save_on_leaving_is_reported_and_tried_elsewhere)
{
    assert_ok(file_write("folder", (Bytes){0}, &error));
    assert_ok(file_write("brickyard", (Bytes){0}, &error));
    check_leaving_fails("not saved");
    assert_int_equal(unlink("brickyard"), 0);
    check_leaving_fails(WORLDS "new.brdb instead");
    assert_int_equal(bricks_in(WORLDS "new.brdb"), 1);
}

TEST(the_starter_world_is_continued_and_a_fresh_one_keeps_the_old)
{
    Guest *ada = open_alone(NULL, (ServerOptions){0});
    const uint64_t count = world_brick_count(ada->world);
    build(ada);
    guest_close_server(ada);
    ada = open_alone(NULL, (ServerOptions){0});
    assert_int_equal(world_brick_count(ada->world), count + 1);
    assert_true(vec3_length(ada->self.state.position) < 30);
    guest_close_server(ada);
    ada = open_alone(NULL, (ServerOptions){.fresh_starter = true});
    assert_int_equal(world_brick_count(ada->world), count);
    assert_non_null(strstr(ada->notice, WORLDS "Old Starter.brdb"));
    assert_int_equal(bricks_in(WORLDS "Old Starter.brdb"), count + 1);
    guest_close_server(ada);
}

TEST(a_damaged_starter_world_is_set_aside_but_any_other_file_is_an_error)
{
    assert_ok(folder_make(WORLDS, &error));
    write_bricks(WORLDS "Starter.brdb", FORMAT_BRDB, 1);
    assert_int_equal(truncate(WORLDS "Starter.brdb", 3000), 0);
    Guest *ada = open_alone(NULL, (ServerOptions){0});
    assert_non_null(strstr(ada->notice, "damaged"));
    guest_close_server(ada);
    assert_true(file_exists(WORLDS "Old Starter.brdb"));
    Server *server;
    assert_refused(server_open("absent.brs", NULL, &server, &error), ERR_IO, "absent.brs");
}

TEST(the_player_is_told_what_was_amiss_in_the_file)
{
    World *world = world_create();
    assert_ok(world_write(world, "odd.brdb", FORMAT_BRDB, NULL, &error));
    world_destroy(world);
    sqlite3 *database;
    assert_int_equal(sqlite3_open("odd.brdb", &database), SQLITE_OK);
    const char *blank = "UPDATE files SET content_id = NULL WHERE name = 'Bundle.json'";
    assert_int_equal(sqlite3_exec(database, blank, NULL, NULL, NULL), SQLITE_OK);
    sqlite3_close(database);
    Guest *ada = open_alone("odd.brdb", (ServerOptions){0});
    assert_non_null(strstr(ada->notice, "Bundle.json is not valid JSON"));
    guest_close_server(ada);
}

TEST(a_starter_world_that_is_set_aside_takes_its_journal_along)
{
    assert_ok(folder_make(WORLDS, &error));
    write_bricks(WORLDS "Starter.brdb", FORMAT_BRDB, 1);
    assert_ok(file_write(WORLDS "Starter.brdb-journal", (Bytes){(const uint8_t *)"pages", 5}, &error));
    const uint64_t journal = hash_of_file(WORLDS "Starter.brdb-journal");
    guest_close_server(open_alone(NULL, (ServerOptions){.fresh_starter = true}));
    assert_int_equal(hash_of_file(WORLDS "Old Starter.brdb-journal"), journal);
}

static void check_saves_as_it_is(Guest *guest)
{
    save(guest);
    assert_int_equal(guest->save.phase, SAVE_DONE);
    World *saved = NULL;
    assert_ok(world_load(guest->save_text, NULL, &saved, NULL, &error));
    assert_ok(world_settle(saved, &error));
    const uint64_t hash = world_content_hash(server_world(guest->server), NULL);
    assert_int_equal(world_content_hash(guest->world, NULL), hash);
    assert_int_equal(world_content_hash(saved, NULL), hash);
    world_destroy(saved);
}

static void gut_and_restore(const char *file)
{
    char *path = shared_path(file);
    Server *server = NULL;
    assert_ok(server_open(path, &(ServerOptions){0}, &server, &error));
    server->game->wire_clock.is_paused = true; // a save has bricks as built, and not as wires have set them
    Guest *ada = guest_join(server, "Ada");
    const uint64_t hash = world_content_hash(ada->world, NULL);
    guest_hold(ada, (PlayerInput){.buttons = BUTTON_FLY}); // the floor may go
    Edit edit = {0};
    for (BrickId id = 1; id <= world_brick_count(ada->world); id += 3)
        edit_remove(&edit, id);
    assert_ok(guest_edit(ada, edit, &error));
    check_saves_as_it_is(ada);
    assert_ok(guest_ask(ada, MESSAGE_UNDO, &error));
    assert_int_equal(world_content_hash(ada->world, NULL), hash);
    check_saves_as_it_is(ada);
    guest_close_server(ada);
    free(path);
}

TEST(real_wired_builds_survive_deleting_saving_and_undoing)
{
    gut_and_restore("corpus/prefab-car.brz");
    gut_and_restore("corpus/prefab-elevator.brz");
    gut_and_restore("corpus/v10-mining-spawn.brs");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(our_own_file_is_saved_in_place_and_again_on_leaving),
        IN_SCRATCH(an_edit_made_during_a_save_stays_unsaved),
        IN_SCRATCH(autosave_comes_an_interval_after_a_change_and_only_then),
        IN_SCRATCH(other_formats_and_read_only_places_are_saved_to_new_files),
        IN_SCRATCH(a_database_that_another_program_wrote_is_left_alone),
        IN_SCRATCH(an_opened_prefab_rests_on_the_ground_and_looking_at_it_saves_nothing),
        IN_SCRATCH(two_games_never_save_into_one_file),
        IN_SCRATCH(a_failed_save_is_reported_and_the_next_makes_up_for_it),
        IN_SCRATCH(a_file_that_is_replaced_during_play_is_kept_and_saves_go_beside_it),
        IN_SCRATCH(a_failed_save_on_leaving_is_reported_and_tried_elsewhere),
        IN_SCRATCH(the_starter_world_is_continued_and_a_fresh_one_keeps_the_old),
        IN_SCRATCH(a_damaged_starter_world_is_set_aside_but_any_other_file_is_an_error),
        IN_SCRATCH(the_player_is_told_what_was_amiss_in_the_file),
        IN_SCRATCH(a_starter_world_that_is_set_aside_takes_its_journal_along),
        IN_SCRATCH(real_wired_builds_survive_deleting_saving_and_undoing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
