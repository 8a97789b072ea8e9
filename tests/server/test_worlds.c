// A dedicated server's worlds: which it opens, the commands for them, and their retention.
#include "base/text.h"
#include "platform/clock.h"
#include "platform/file.h"
#include "server/state.h"
#include "site.h"

#include <string.h>
#include <sys/stat.h>

#define WORLDS "data/Worlds/"
#define TOWN WORLDS "Town.brdb"

TEST(a_new_path_starts_an_empty_world_and_a_bare_name_finds_it)
{
    Site *site = site_open(TOWN, true), *second;
    assert_int_equal(bricks_in(TOWN), 0);
    site_build(site, 2);
    assert_refused(site_try("Town", true, &second, &error), ERR_DENIED, "has it open");
    site_close(site);
    const char *const names[] = {"Town", "town", "Town.brdb"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        site = site_open(names[i], true);
        assert_int_equal(site_bricks(site), 2);
        site_close(site);
    }
    assert_refused(site_try("Twon", true, &second, &error), ERR_MISSING, "no such file, nor such a world");
    assert_refused(site_try(TOWN "/inside.brdb", true, &second, &error), ERR_IO, "cannot be written");
    check_folder_holds(WORLDS, "Town.brdb");
}

TEST(a_restart_continues_the_copy_of_a_foreign_file_until_that_changes)
{
    write_bricks("castle.brz", FORMAT_BRZ, 3);
    const uint64_t source = hash_of_file("castle.brz");
    for (uint64_t round = 0; round < 3; round++) {
        Site *site = site_open("castle.brz", true), *second;
        assert_int_equal(site_bricks(site), 3 + round);
        assert_has(site->log,
                   round ? "Continuing " WORLDS "castle.brdb" : "will be saved to " WORLDS "castle.brdb");
        assert_refused(site_try("castle.brz", true, &second, &error), ERR_DENIED, "has it open");
        site_build(site, 1);
        site_close(site);
    }
    assert_int_equal(hash_of_file("castle.brz"), source);
    write_bricks("castle.brz", FORMAT_BRZ, 1);
    for (uint64_t round = 0; round < 2; round++) {
        Site *site = site_open("castle.brz", true);
        assert_has(site->log, round ? "Continuing " WORLDS "castle 2.brdb" : "has changed");
        assert_int_equal(site_bricks(site), 1 + round);
        site_build(site, 1);
        site_close(site);
    }
    assert_int_equal(bricks_in(WORLDS "castle.brdb"), 6);
}

TEST(a_world_in_motion_is_saved_once_and_left)
{
    Site *site = site_open(TOWN, true);
    site_run(site, NULL,
             "lua local id = entities.add{at = {0, 0, 900}} every(0.1, function() entities.throw(id, {0, 0, "
             "200}) end)");
    site_run(site, NULL, "newworld Next");
    assert_has(site->log, "The world is now Next");
    assert_null(strstr(strstr((const char *)site->log.items, "Saved on leaving") + 1, "Saved on leaving"));
    assert_int_equal(bricks_in(TOWN), 1);
    site_close(site);
}

TEST(players_from_afar_see_no_paths_and_only_savers_hear_of_saves)
{
    Site *site = site_open(TOWN, true);
    Guest *bob = site_visit(site, "Bob", NULL), *mo = site_visit(site, "Mo", "Admin");
    assert_ok(file_write(WORLDS "Broken.brdb", (Bytes){(const uint8_t *)"nonsense", 8}, &error));
    const char *const lines[][2] = {{"/save", "saved to Town.brdb"},
                                    {"/saveas Copy", "saved as Copy.brdb"},
                                    {"/saveas copy", "Copy.brdb is there already"},
                                    {"/loadworld Broken", "Broken.brdb: it is not a save"},
                                    {"/Bricks.Save All", "saved as All.brz"}};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        site_run(site, mo, lines[i][0]);
        assert_has(site->lines, lines[i][1]);
        assert_lacks(site->lines, "data/");
    }
    guest_listen(bob);
    assert_int_equal(mo->saves_done, 2); // the first is told on arriving
    assert_int_equal(bob->saves_done, 0);
    guest_leave(bob);
    guest_leave(mo);
    site_close(site);
}

TEST(a_stranger_is_refused_every_command_and_nothing_happens)
{
    Site *site = site_open(TOWN, true);
    site_build(site, 1);
    site_run(site, NULL, "Bricks.Save Hut");
    site_run(site, NULL, "saveas Other");
    const uint64_t file = hash_of_file(TOWN);
    Guest *eve = site_visit(site, "Eve", NULL);
    assert_refused(guest_ask(eve, MESSAGE_SAVE, &error), ERR_DENIED, "you may not");
    const char *const lines[] = {"/save",
                                 "/saveas New",
                                 "/worlds",
                                 "/loadworld Other",
                                 "/newworld New",
                                 "/revisions",
                                 "/loadrevision 2",
                                 "/BR.World.LoadRevision Other 2",
                                 "/loadautosave",
                                 "/World.LoadAdditive Other 0 100 0",
                                 "/builds",
                                 "/Bricks.Load Hut 0 100 0",
                                 "/Bricks.Save New",
                                 "/Bricks.SaveRegion New 0 0 0 9 9 9",
                                 "/download"};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        site_run(site, eve, lines[i]);
        assert_has(site->lines, "you may not");
    }
    assert_int_equal(site_bricks(site), 1);
    assert_int_equal(hash_of_file(TOWN), file);
    guest_leave(eve);
    site_close(site);
    check_folder_holds(WORLDS, "Other.brdb,Town.brdb");
    check_folder_holds("data/Builds", "Hut.brz");
}

TEST(names_are_never_paths)
{
    write_bricks("outside.brdb", FORMAT_BRDB, 1);
    Site *site = site_open(TOWN, true);
    const char *const commands[] = {"saveas",    "newworld",    "loadworld",
                                    "revisions", "Bricks.Save", "Bricks.Load"};
    const char *const names[] = {"../../outside.brdb", "/outside", ".hidden", "a\\b", "\"\""};
    for (size_t i = 0; i < COUNT_OF(commands) * COUNT_OF(names); i++) {
        char *line = text_format("%s %s", commands[i / COUNT_OF(names)], names[i % COUNT_OF(names)]);
        site_run(site, NULL, line);
        assert_has(site->log, "a save's name");
        free(line);
    }
    site_close(site);
    check_folder_holds(WORLDS, "Town.brdb");
}

TEST(switching_worlds_saves_the_old_one_and_takes_everyone_along)
{
    Site *site = site_open(TOWN, true);
    Guest *mo = site_visit(site, "Mo", "Admin");
    site_build(site, 2);
    const uint64_t town = site_hash(site);
    site_run(site, mo, "/BR.World.CreateEmpty \"New Town\" Plate");
    assert_string_equal(server_title(site->server), "New Town");
    assert_int_equal(bricks_in(TOWN), 2);
    assert_int_equal(world_brick_count(mo->world), 0);
    site_build(site, 1);
    site_run(site, mo, "/newworld town");
    assert_has(site->lines, "is not overwritten");
    site_run(site, mo, "/loadworld \"new town\"");
    assert_has(site->lines, "is the world that is open");
    site_run(site, mo, "/worlds");
    assert_has(site->lines, "New Town.brdb\n  Town.brdb");
    site_run(site, mo, "/br.world.load Town");
    assert_int_equal(world_content_hash(mo->world, NULL), town);
    assert_int_equal(bricks_in(WORLDS "New Town.brdb"), 1);
    check_folder_holds(WORLDS, "New Town.brdb,Town.brdb");
    guest_leave(mo);

    site_build(site, 1);
    site_crash(site);
    site = site_open("New Town", true);
    site_run(site, NULL, "World.Load Town");
    assert_has(site->log, "1 edit was recovered");
    assert_int_equal(world_brick_count(site->host->world), 3);
    site_close(site);
}

TEST(a_world_that_cannot_be_saved_is_not_replaced)
{
    Site *site = site_open(TOWN, true);
    site_run(site, NULL, "saveas Other");
    site_build(site, 1);
    assert_ok(folder_make(TOWN "-journal/in the way", &error));
    site_run(site, NULL, "loadworld Other");
    assert_has(site->log, "this world stays, because it could not be saved");
    site_build(site, 1);
    RUN("rm", "-r", TOWN "-journal");
    site_close(site);
    assert_int_equal(bricks_in(TOWN), 2);
}

TEST(commands_keep_their_order_outlast_their_caller_and_finish_before_a_stop)
{
    Site *site = site_open(TOWN, true);
    site_build(site, 1);
    Guest *mo = site_visit(site, "Mo", "Admin");
    guest_send(mo, (Message){.kind = MESSAGE_SAY, .text = text_copy("/saveas Parting")});
    guest_leave(mo);
    site_run(site, NULL, "");
    assert_has(site->log, "saved as " WORLDS "Parting.brdb");
    server_command(site->server, "newworld Empty");
    server_command(site->server, "saveas \"Also Empty\"");
    site_close(site);
    assert_int_equal(bricks_in(WORLDS "Also Empty.brdb"), 0);
    check_folder_holds(WORLDS, "Also Empty.brdb,Empty.brdb,Parting.brdb,Town.brdb");
}

static void autosave(Site *site)
{
    site->settings.autosave_seconds = 1;
    server_set_settings(site->server, &site->settings);
    const int before = site->host->saves_done;
    guest_wait(site->host, TICKS_PER_SECOND + 3);
    assert_int_equal(site->host->saves_done, before + 1);
    site->settings.autosave_seconds = 0;
    server_set_settings(site->server, &site->settings);
}

static uint64_t hash_of_revision(const char *path, int64_t revision)
{
    World *world = NULL;
    assert_ok(world_load(path, &(LoadOptions){.revision = revision}, &world, NULL, &error));
    const uint64_t hash = world_content_hash(world, NULL);
    world_destroy(world);
    return hash;
}

TEST(a_revision_becomes_the_latest_and_the_later_ones_stay)
{
    Site *site = site_open(TOWN, true);
    site_build(site, 1);
    site_run(site, NULL, "BR.World.Save"); // revision 3
    const uint64_t early = site_hash(site);
    assert_ok(guest_place(site->host, int3(9000, 0, 6), &error));
    const uint64_t late = site_hash(site);
    site_run(site, NULL, "loadrevision 99");
    assert_has(site->log, "no revision 99");
    site_run(site, NULL, "loadrevision 3");
    assert_int_equal(world_content_hash(site->host->world, NULL), early);
    assert_int_equal(hash_of_revision(TOWN, 0), early);
    assert_int_equal(hash_of_revision(TOWN, 4), late);
    site_run(site, NULL, "BR.World.ListRevisions Town");
    assert_has(site->log, "Restored revision 3");

    site_build(site, 1);
    autosave(site);
    const uint64_t autosaved = site_hash(site);
    site_build(site, 1);
    site_run(site, NULL, "loadautosave");
    assert_int_equal(site_hash(site), autosaved);
    site_build(site, 1);
    const uint64_t last = site_hash(site);
    site_crash(site);
    site = site_open("Town", true);
    assert_int_equal(site_hash(site), last);

    site_run(site, NULL, "newworld Other");
    site_run(site, NULL, "BR.World.LoadRevision \"Town\" 4");
    assert_int_equal(site_hash(site), late);
    Site *second;
    assert_refused(site_try("Town", true, &second, &error), ERR_DENIED, "has it open");
    site_close(site);
    check_folder_holds(WORLDS, "Other.brdb,Town.brdb");
}

TEST(a_revision_of_a_file_that_is_not_ours_to_change_becomes_a_new_world)
{
    Site *site = site_open(TOWN, true);
    write_bricks(WORLDS "Museum.brdb", FORMAT_BRDB, 3);
    assert_int_equal(chmod(WORLDS "Museum.brdb", 0444), 0);
    const uint64_t file = hash_of_file(WORLDS "Museum.brdb");
    site_run(site, NULL, "loadrevision Museum 2");
    assert_string_equal(server_title(site->server), "Museum 2");
    assert_int_equal(site_bricks(site), 3);
    site_close(site);
    assert_int_equal(hash_of_file(WORLDS "Museum.brdb"), file);
}

TEST(builds_are_saved_and_added_and_what_was_added_survives_a_crash)
{
    Site *site = site_open(TOWN, true);
    site_build(site, 3);
    site_run(site, NULL, "br.Bricks.Save All");
    site_run(site, NULL, "Bricks.SaveRegion Top -5000 0 9006 10 10 6");
    site_run(site, NULL, "Bricks.SaveRegion None 0 0 0 1 1 1");
    assert_has(site->log, "nothing lies");
    site_run(site, NULL, "saveas Before");
    assert_int_equal(bricks_in("data/Builds/Top.brz"), 1);
    site_run(site, NULL, "Bricks.Load \"All\" 0 100 0 1 0 0");
    site_run(site, NULL, "br.Bricks.Load top 0 200 0");
    site_run(site, NULL, "BR.World.LoadAdditive Before 0 300 0");
    assert_int_equal(site_bricks(site), 10);
    assert_int_equal(grid_bounds(world_grid(server_world(site->server), GRID_MAIN)).max.y, 310);
    const uint64_t hash = site_hash(site);
    site_crash(site);
    site = site_open("Town", true);
    assert_int_equal(site_hash(site), hash);
    site_close(site);
}

TEST(the_server_thins_autosaves_by_its_settings_of_the_moment)
{
    Site *site = site_open(TOWN, true);
    const int64_t real = clock_unix_seconds(), told = site->server->game->now;
    const int64_t start = ((real > told ? real : told) / 86400 + 1) * 86400;
    for (int64_t hour = 0; hour < 7; hour++) {
        site->settings.keep_all_hours = hour == 6 ? 2 : 0;
        site->settings.keep_daily_days = 0;
        server_set_time(site->server, start + hour * 3600);
        site_build(site, 1);
        autosave(site);
        check_has(&site->log, "old autosaves dropped: 5", hour == 6, __FILE__, __LINE__);
    }
    site_close(site);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(a_new_path_starts_an_empty_world_and_a_bare_name_finds_it),
        IN_SCRATCH(a_restart_continues_the_copy_of_a_foreign_file_until_that_changes),
        IN_SCRATCH(a_world_in_motion_is_saved_once_and_left),
        IN_SCRATCH(players_from_afar_see_no_paths_and_only_savers_hear_of_saves),
        IN_SCRATCH(a_stranger_is_refused_every_command_and_nothing_happens),
        IN_SCRATCH(names_are_never_paths),
        IN_SCRATCH(switching_worlds_saves_the_old_one_and_takes_everyone_along),
        IN_SCRATCH(a_world_that_cannot_be_saved_is_not_replaced),
        IN_SCRATCH(commands_keep_their_order_outlast_their_caller_and_finish_before_a_stop),
        IN_SCRATCH(a_revision_becomes_the_latest_and_the_later_ones_stay),
        IN_SCRATCH(a_revision_of_a_file_that_is_not_ours_to_change_becomes_a_new_world),
        IN_SCRATCH(builds_are_saved_and_added_and_what_was_added_survives_a_crash),
        IN_SCRATCH(the_server_thins_autosaves_by_its_settings_of_the_moment),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
