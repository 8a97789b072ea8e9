// The screens for the player's worlds.
#include "base/text.h"
#include "client/dialogs.h"
#include "client/travel.h"
#include "formats/save.h"
#include "platform/clock.h"
#include "platform/file.h"
#include "rig.h"
#include "server/state.h"
#include "support/bricks.h"

#include <string.h>

static bool has_file(const Rig *rig, const char *relative)
{
    char *path = text_format("%s/brickyard/%s", rig->folder, relative);
    const bool exists = file_exists(path);
    free(path);
    return exists;
}

static void browse(Rig *rig)
{
    rig->play.wish = WISH_NONE;
    play_open(&rig->play, SCREEN_PAUSE);
    rig_choose(rig, "Your worlds");
}

static void create(Rig *rig, const char *what, const char *name)
{
    rig_choose(rig, what);
    rig_type(rig, name);
    rig_choose(rig, "Create");
}

TEST(worlds_are_made_in_folders_found_by_a_search_and_deleted_into_the_trash)
{
    Rig *rig = rig_start(world_create());
    browse(rig);
    create(rig, "New folder", "Städte");
    create(rig, "New world", "Old Harbour");
    assert_int_equal(rig->play.wish, WISH_OPEN);
    assert_non_null(strstr(rig->play.trip.file, "/worlds/Städte/Old Harbour.brdb"));
    browse(rig);
    create(rig, "New world", "Mill");
    browse(rig);
    create(rig, "New world", "Mill"); // which replaces nothing
    assert_null(strstr(rig->play.trip.file, "Mill.brdb"));
    browse(rig);
    create(rig, "New world", "../Out");
    assert_int_equal(rig->play.screen, SCREEN_NEW_WORLD);
    rig_choose(rig, "Cancel");

    rig_choose(rig, "←  Städte/");
    assert_false(rig_shows_text(rig, "Old Harbour"));
    rig_choose(rig, "Delete");
    rig_choose(rig, "Delete"); // a folder that holds something stays
    assert_true(has_file(rig, "worlds/Städte/Old Harbour.brdb"));
    rig_choose(rig, "Cancel");
    rig_type(rig, "HARB");
    rig_choose(rig, "Städte/Old Harbour");
    rig_choose(rig, "Delete");
    rig_choose(rig, "Delete");
    assert_true(rig_shows_text(rig, "Nothing has those words"));
    assert_false(has_file(rig, "worlds/Städte/Old Harbour.brdb"));
    assert_true(has_file(rig, "trash/Old Harbour.brdb"));
    rig_stop(rig);
}

// Makes a world with one revision of no bricks, and one of a brick. Its server stays open.
static Server *open_town(Rig *rig)
{
    browse(rig);
    create(rig, "New world", "Town");
    Server *server;
    assert_ok(server_open(rig->play.trip.file, NULL, &server, &error));
    Link *link = server_connect(server, (Uuid){{9}});
    const World *world = server_world(server);
    const Brick brick = brick_of(world, "PB_DefaultBrick", int3(5, 5, 6), int3(500, 0, 6));
    Message edit = {.kind = MESSAGE_EDIT, .request = 1};
    edit_add(&edit.edit, GRID_MAIN, &brick);
    link_send(link, &(Message){.kind = MESSAGE_HELLO, .hello.name = "Ada"}, NULL);
    server_tick(server);
    link_send(link, &(Message){.kind = MESSAGE_READY, .request = server->world_number}, NULL);
    link_send(link, &edit, world_catalog(world));
    server_tick(server);
    assert_int_equal(world_brick_count(server_world(server)), 1);
    message_free(&edit);
    link_close(link, NULL);
    return server;
}

TEST(an_open_world_is_not_deleted_and_an_old_revision_opens_as_a_copy)
{
    Rig *rig = rig_start(world_create());
    Server *server = open_town(rig);
    browse(rig);
    rig_choose(rig, "Delete");
    rig_choose(rig, "Delete");
    assert_true(rig_shows_text(rig, "open") && has_file(rig, "worlds/Town.brdb"));
    rig_choose(rig, "Cancel");
    assert_ok(server_close(server, NULL, &error));
    for (uint64_t bricks = 0; bricks < 2; bricks++) {
        browse(rig);
        rig_choose(rig, "Town");
        rig_choose(rig, "Revisions");
        const RevisionList *revisions = &rig->play.browsing.filing.revisions;
        rig_choose(rig, count_text((uint64_t)revisions->items[revisions->count - 2 + bricks].id).text);
        rig_choose(rig, "Open a copy");
        assert_null(strstr(rig->play.trip.file, "Town.brdb"));
        World *copy;
        assert_ok(world_load(rig->play.trip.file, NULL, &copy, NULL, &error));
        assert_int_equal(world_brick_count(copy), bricks);
        world_destroy(copy);
    }
    rig_stop(rig);
}

TEST(help_neither_traps_a_deletion_nor_empties_what_is_being_published)
{
    Rig *rig = rig_start(world_create());
    Play *play = &rig->play;
    for (int is_prefab = 0; is_prefab < 2; is_prefab++) {
        play_open(play, is_prefab ? SCREEN_BRICKS : SCREEN_WORLDS);
        discard_screen_open(play, is_prefab ? PREFABS_FOLDER : WORLDS_FOLDER, "Mill.brz");
        rig_press(rig, SDL_SCANCODE_F1, SDL_KMOD_NONE);
        rig_press(rig, SDL_SCANCODE_ESCAPE, SDL_KMOD_NONE);
        assert_int_equal(play->screen, SCREEN_DISCARD);
        rig_press(rig, SDL_SCANCODE_ESCAPE, SDL_KMOD_NONE);
        assert_int_equal(play->screen, is_prefab ? SCREEN_BRICKS : SCREEN_WORLDS);
    }
    offering_begin(play, NULL);
    offering_list(play, EXHIBIT_OUTFIT);
    rig_press(rig, SDL_SCANCODE_F1, SDL_KMOD_NONE);
    assert_int_equal(play->visit.offering.sources.count, 1);
    rig_stop(rig);
}

TEST(play_continues_in_the_copy_of_another_program_s_file)
{
    char *folder = scratch_create(), *original = text_format("%s/Castle.brz", folder), *copy;
    setenv("XDG_DATA_HOME", folder, 1);
    World *world = world_create();
    assert_ok(world_write(world, original, FORMAT_BRZ, NULL, &error));
    world_destroy(world);
    Play *play = NEW(Play);
    Travel *travel = travel_create(NULL, NULL, false);
    assert_ok(play_init(play, NULL, &error));
    play_open_file(play, original);
    for (const int64_t end = clock_now() + 60 * NS_PER_SECOND; play->screen != SCREEN_PLAYING;) {
        assert_true(clock_now() < end);
        play_advance(play, clock_now());
        assert_ok(travel_advance(travel, play, &error));
        clock_sleep_until(clock_now() + NS_PER_SECOND / 1000);
    }
    const Brick brick = brick_of(play->replica.world, "PB_DefaultBrick", int3(5, 5, 6), int3(500, 0, 6));
    Edit edit = {0};
    edit_add(&edit, GRID_MAIN, &brick);
    building_send(play, edit, (EditManner){0});
    assert_ok(travel_finish(travel, play, &copy, &error));
    char *last = last_world_recall();
    assert_true(copy && last && strstr(copy, "/worlds/Castle.brdb"));
    assert_string_equal(last, copy);
    travel_destroy(travel);
    play_free(play);
    free(play);
    free(last);
    free(copy);
    free(original);
    scratch_remove(folder);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(worlds_are_made_in_folders_found_by_a_search_and_deleted_into_the_trash),
        cmocka_unit_test(an_open_world_is_not_deleted_and_an_old_revision_opens_as_a_copy),
        cmocka_unit_test(help_neither_traps_a_deletion_nor_empties_what_is_being_published),
        cmocka_unit_test(play_continues_in_the_copy_of_another_program_s_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
