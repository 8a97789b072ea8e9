// Prefabs: the clipboard, their files, the catalog and the quickbar.
#include "base/text.h"
#include "client/prefab_files.h"
#include "formats/save.h"
#include "platform/file.h"
#include "rig.h"
#include "server/save_target.h"
#include "server/state.h"
#include "support/bricks.h"
#include "world/survey.h"

#include "world/mechanisms.h"
#include <SDL3/SDL.h>
#include <string.h>

enum { CART = 2 };

// A post at (110, 0) holds a cart by a joint, and has a wire to it. The player has selected it all.
static Rig *with_machine(void **state)
{
    World *world = world_create();
    const BrickId post =
        place_brick(world, GRID_MAIN, brick_of(world, "PB_DefaultBrick", int3(10, 10, 6), int3(110, 0, 6)));
    place_entity(world, entity_of(world, CART, "Entity_DynamicBrickGrid", vec3(110, 40, 30)));
    const BrickId lamp =
        place_brick(world, CART, brick_of(world, "PB_DefaultRamp", int3(10, 10, 6), int3(0, 0, 0)));
    join_to_brick(world, post, CART);
    wire_bricks(world, post, lamp);
    Rig *rig = rig_start_as(state, world);
    rig_fly_to(rig, vec3(0, 0, 50));
    rig_take_tool(rig, TOOL_SELECTOR);
    rig_press(rig, SDL_SCANCODE_J, SDL_KMOD_NONE);
    rig_press(rig, SDL_SCANCODE_J, SDL_KMOD_NONE);
    rig_use_at(rig, vec3(110, 0, 12), SDL_KMOD_NONE);
    return rig;
}

static void assert_machines(Rig *rig, size_t count)
{
    assert_int_equal(rig_bricks(rig), 2 * count);
    const World *world = server_world(rig->server);
    assert_int_equal(world_entity_count(world), count);
    assert_int_equal(count_joints(world), count);
    assert_int_equal(count_wires(world), count);
}

TEST(a_machine_is_cut_previewed_and_pasted_as_one_edit_with_its_grid_joint_and_wire)
{
    Rig *rig = with_machine(state);
    rig_press(rig, SDL_SCANCODE_X, SDL_KMOD_LCTRL);
    assert_machines(rig, 0);
    rig_press(rig, SDL_SCANCODE_V, SDL_KMOD_LCTRL);
    shot_compose(&rig->shot, &rig->play);
    assert_int_equal(rig->shot.prefab_poses.count, 1);
    rig_press(rig, SDL_SCANCODE_R, SDL_KMOD_NONE);
    rig_press(rig, SDL_SCANCODE_M, SDL_KMOD_NONE);
    rig_look_at(rig, vec3(150, -100, 0));
    rig_button(rig, true);
    rig_drag_to(rig, vec3(150, -60, 0)); // a row of three
    rig_button(rig, false);
    assert_machines(rig, 3);
    rig_press(rig, SDL_SCANCODE_Z, SDL_KMOD_LCTRL);
    assert_machines(rig, 0);
    rig_stop(rig);
}

static void name_prefab(Rig *rig, const char *name)
{
    rig_press(rig, SDL_SCANCODE_P, SDL_KMOD_LCTRL);
    rig_type(rig, name);
    rig->play.icons.sitter = NULL; // there are no frames here to draw its thumbnail
    rig_choose(rig, "Save");
}

TEST(a_saved_prefab_is_in_the_catalog_and_stays_in_the_quickbar)
{
    Rig *rig = with_machine(state);
    name_prefab(rig, "../Kran");
    assert_int_equal(rig->play.screen, SCREEN_PREFAB);
    rig_choose(rig, "Cancel");
    name_prefab(rig, "Großer Kran");
    assert_true(rig_shows_toast(rig, "in your catalog"));
    rig_take_tool(rig, TOOL_SELECTOR);
    name_prefab(rig, "Großer Kran");
    assert_true(rig_shows_text(rig, "of that name already"));
    rig_choose(rig, "Cancel");
    rig_press(rig, SDL_SCANCODE_2, SDL_KMOD_NONE);
    rig_press(rig, SDL_SCANCODE_B, SDL_KMOD_NONE);
    rig_type(rig, "kran");
    rig_press(rig, SDL_SCANCODE_RETURN, SDL_KMOD_NONE);
    rig_use_at(rig, vec3(150, -100, 0), SDL_KMOD_NONE);
    assert_machines(rig, 2);
    if (!*state) { // the server hands the quickbar back to a game that knows nothing
        play_disconnect(&rig->play);
        rig_run(rig, 2);
        rig->play.toolbox = toolbox_default();
        rig->play.replica =
            replica_start(server_connect(rig->server, (Uuid){{1, 2, 3, 4}}), (Hello){.name = "Tester"}, NULL);
        rig_run(rig, 30);
    }
    assert_int_equal(rig->play.toolbox.selected, 1);
    assert_string_equal(toolbox_piece(&rig->play.toolbox)->prefab->file, "Großer Kran.brz");
    rig_stop(rig);
}

static bool pastes(Rig *rig, const char *text)
{
    rig->play.toasts.count = 0;
    SDL_SetClipboardText(text);
    rig_press(rig, SDL_SCANCODE_1, SDL_KMOD_NONE);
    rig_press(rig, SDL_SCANCODE_V, SDL_KMOD_LCTRL);
    return toolbox_piece(&rig->play.toolbox)->prefab;
}

TEST(junk_on_the_clipboard_is_named_and_a_prefab_survives_a_mail)
{
    Rig *rig = with_machine(&(void *){NULL});
    rig_press(rig, SDL_SCANCODE_C, SDL_KMOD_LCTRL);
    char *text = SDL_GetClipboardText(),
         *wrapped = text_format("\xef\xbb\xbf\r\n  %.60s\r\n%s\r\n\r\n", text, text + 60);
    assert_true(pastes(rig, wrapped));
    text[strlen(text) / 2] = 0;
    const char *const junk[][2] = {{"", "holds no prefab"},
                                   {"hunter2", "other text"},
                                   {text, "cannot be used"},
                                   {CLIPBOARD_PREFIX "!!", "cannot be used"},
                                   {CLIPBOARD_PREFIX "aGVsbG8h", "cannot be used"},
                                   {"/nowhere/a.brz", "a.brz"}};
    for (size_t i = 0; i < COUNT_OF(junk); i++) {
        assert_false(pastes(rig, junk[i][0]));
        assert_true(rig_shows_toast(rig, junk[i][1]) && !rig_shows_toast(rig, "hunter2"));
    }
    assert_machines(rig, 1);
    free(wrapped);
    SDL_free(text);
    rig_stop(rig);
}

static void drop(Rig *rig, const char *path)
{
    array_push(&rig->events, (SDL_Event){.drop = {.type = SDL_EVENT_DROP_FILE, .data = path}});
    rig_settle(rig);
}

TEST(a_dropped_world_is_opened_and_junk_is_named)
{
    Rig *rig = rig_start(world_create());
    char *junk = text_format("%s/junk.brz", rig->folder), *save = text_format("%s/Town.brdb", rig->folder);
    assert_ok(file_write(junk, (Bytes){(const uint8_t *)"junk", 4}, &error));
    drop(rig, junk);
    assert_true(rig_shows_toast(rig, "junk.brz"));
    assert_int_equal(rig->play.screen, SCREEN_PLAYING);
    assert_ok(world_write_new(server_world(rig->server), save, FORMAT_BRDB, NULL, &error));
    drop(rig, save);
    assert_int_equal(rig->play.wish, WISH_OPEN);
    assert_string_equal(rig->play.trip.file, save);
    free(junk);
    free(save);
    rig_stop(rig);
}

TEST(real_prefabs_are_dropped_pasted_whole_and_undone)
{
    static const char *const files[] = {"corpus/prefab-car.brz", "corpus/prefab-elevator.brz",
                                        "corpus/prefab-jail-door.brz", "corpus/prefab-cpu-rom.brz"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        char *path = shared_path(files[i]);
        World *source;
        assert_ok(world_load(path, NULL, &source, NULL, &error));
        Rig *rig = rig_start_as(state, world_create());
        rig_fly_to(rig, vec3(0, 0, 700));
        const uint64_t empty = rig_hash(rig);
        drop(rig, path);
        rig_use_at(rig, vec3(1500, 0, 0), SDL_KMOD_NONE);
        if (rig_bricks(rig) != world_brick_count(source))
            fail_msg("%s: %s", files[i], rig->play.toasts.items[0].text);
        const World *world = server_world(rig->server);
        assert_int_equal(count_wires(world), count_wires(source));
        assert_int_equal(count_joints(world), count_joints(source));
        assert_int_equal(world_entity_count(world),
                         world_entity_count(source) + main_grid_should_move(source));
        rig_run(rig, 100);
        rig->server->game->wire_clock.is_paused = true; // for the client to catch up with what wires change
        rig_run(rig, 200);
        assert_int_equal(world_content_hash(rig->play.replica.world, NULL), rig_hash(rig));
        rig_press(rig, SDL_SCANCODE_Z, SDL_KMOD_LCTRL);
        assert_int_equal(rig_hash(rig), empty);
        rig_run(rig, 300);
        rig_stop(rig);
        world_destroy(source);
        free(path);
    }
}

TEST(a_guest_with_no_role_pastes_a_real_car_and_moves_it)
{
    char *path = shared_path("corpus/prefab-car.brz");
    Rig *rig = rig_join(world_create(), RIG_LAG_MS);
    drop(rig, path);
    const uint64_t bricks = world_brick_count(toolbox_piece(&rig->play.toolbox)->prefab->world);
    rig_use_at(rig, vec3(400, 0, 0), SDL_KMOD_NONE);
    if (rig_bricks(rig) != bricks)
        fail_msg("%s", rig->play.toasts.items[rig->play.toasts.count - 1].text);
    const Box before = world_extent(server_world(rig->server));
    rig_take_tool(rig, TOOL_SELECTOR);
    rig_use_at(rig, vec3(200, -200, 0), SDL_KMOD_NONE);
    rig_use_at(rig, vec3(700, 600, 0), SDL_KMOD_NONE);
    rig_press(rig, SDL_SCANCODE_PAGEUP, SDL_KMOD_NONE);
    assert_true(world_extent(server_world(rig->server)).min.z > before.min.z);
    assert_int_equal(rig->play.replica.refusals, 0);
    rig_stop(rig);
    free(path);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HERE_AND_AFAR(a_machine_is_cut_previewed_and_pasted_as_one_edit_with_its_grid_joint_and_wire),
        HERE_AND_AFAR(a_saved_prefab_is_in_the_catalog_and_stays_in_the_quickbar),
        cmocka_unit_test(junk_on_the_clipboard_is_named_and_a_prefab_survives_a_mail),
        cmocka_unit_test(a_dropped_world_is_opened_and_junk_is_named),
        HERE_AND_AFAR(real_prefabs_are_dropped_pasted_whole_and_undone),
        cmocka_unit_test(a_guest_with_no_role_pastes_a_real_car_and_moves_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
