// Keys, the gamepad, and the file that keeps the player's settings.
#include "base/text.h"
#include "client/rig.h"
#include "platform/file.h"
#include "platform/folder.h"
#include "server/keeping/places.h"
#include "support/test.h"

#include <string.h>

TEST(no_key_does_two_things_at_once_and_each_can_be_written_and_read)
{
    const Keymap keymap = keymap_default();
    for (Action action = 0; action < ACTION_COUNT; action++) {
        const Binding *binding = binding_of(action);
        assert_int_not_equal(keymap.triggers[action][0][0].kind, TRIGGER_NONE);
        for (int i = 0; i < binding_variant_count(action) * COLUMN_COUNT; i++) {
            const Trigger trigger = keymap.triggers[action][i / COLUMN_COUNT][i % COLUMN_COUNT];
            char text[KEYS_TEXT_BYTES];
            Trigger read;
            trigger_spell(trigger, text);
            assert_true(trigger_parse(SDL_strupr(text), &read) && trigger_equal(read, trigger));
            for (unsigned place = 1; place & BINDING_PLACES && trigger.kind; place *= 2) {
                Action found = action;
                int value = binding->variants[i / COLUMN_COUNT].value;
                assert_true(!(binding->flags & place) ||
                            keymap_find(&keymap, trigger, place, &found, &value));
                assert_int_equal(found, action);
                assert_int_equal(value, binding->variants[i / COLUMN_COUNT].value);
            }
        }
    }
}

static void write_text(Buffer *buffer, const char *text)
{
    write_bytes(buffer, text, strlen(text));
}

static void write_keys(Buffer *table, Action action, bool of_pad)
{
    Keymap keymap = keymap_default();
    keymap.shows_pad = of_pad;
    char keys[KEYS_TEXT_BYTES];
    keymap_keys(&keymap, action, true, keys);
    write_text(table, " |");
    for (char *rest = *keys ? keys : NULL; rest;) {
        write_text(table, " `");
        write_text(table, strsep(&rest, "\t"));
        write_text(table, "`");
    }
}

static void check_manual(const char *page, Group group)
{
    Buffer manual = {0}, table = {0};
    write_text(&table, "| ");
    write_text(&table, group_title(group));
    write_text(&table, " | Keys | Gamepad |\n|---|---|---|\n");
    for (Action action = 0; action < ACTION_COUNT; action++) {
        if (binding_of(action)->group != group)
            continue;
        write_text(&table, "| ");
        write_text(&table, binding_title(action));
        write_keys(&table, action, false);
        write_keys(&table, action, true);
        write_text(&table, " |\n");
    }
    write_text(&table, "\n");
    char *path = source_path(page);
    assert_ok(file_read(path, 1 << 20, &manual, &error));
    if (!memmem(manual.items, manual.count, table.items, table.count)) {
        fwrite(table.items, 1, table.count, stderr);
        fail_msg("%s should hold the table above", path);
    }
    free(path);
    array_free(&manual);
    array_free(&table);
}

TEST(the_manual_lists_the_keys_as_they_are_bound)
{
    for (Group group = 0; group < GROUP_COUNT; group++)
        check_manual(group == GROUP_WEAPONS                             ? "docs/weapons.md"
                     : group == GROUP_MACHINES                          ? "docs/machines.md"
                     : group >= GROUP_BUILDING && group <= GROUP_WIRING ? "docs/building.md"
                                                                        : "docs/playing.md",
                     group);
}

TEST(a_chord_is_bound_on_the_screen_works_at_once_and_is_kept)
{
    Rig *rig = rig_start(world_create());
    rig_press(rig, SDL_SCANCODE_ESCAPE, SDL_KMOD_NONE);
    rig_choose(rig, "Settings");
    rig_choose(rig, "Moving");
    rig_choose(rig, "V");
    rig_key(rig, SDL_SCANCODE_LCTRL, true);
    rig_press(rig, SDL_SCANCODE_S, SDL_KMOD_LCTRL);
    assert_true(rig_shows_toast(rig, "no longer does this: Save"));
    rig_choose(rig, "Done");
    rig_choose(rig, "Resume");
    rig_press(rig, SDL_SCANCODE_V, SDL_KMOD_NONE);
    assert_false(rig->play.view.is_third_person);
    rig_press(rig, SDL_SCANCODE_S, SDL_KMOD_LCTRL);
    assert_true(rig->play.view.is_third_person);
    Preferences kept;
    assert_ok(preferences_load(&kept, &error));
    assert_memory_equal(kept.keymap.triggers, rig->play.preferences.keymap.triggers,
                        sizeof kept.keymap.triggers);
    rig_stop(rig);
}

static char *settings_path(const Rig *rig, const char *suffix)
{
    return text_format("%s/brickyard/" PREFERENCES_FILE_NAME "%s", rig->folder, suffix);
}

static void load_from(Rig *rig, const char *text)
{
    char *path = settings_path(rig, ""), *folder = path_folder(path);
    assert_ok(folder_make(folder, &error));
    assert_ok(file_write(path, (Bytes){(const uint8_t *)text, strlen(text)}, &error));
    rig->play.toasts.count = 0;
    play_load_preferences(&rig->play);
    free(folder);
    free(path);
}

static bool file_holds(const Rig *rig, const char *suffix, const char *text)
{
    char *path = settings_path(rig, suffix);
    Buffer bytes = {0};
    const bool holds = file_read(path, 1 << 20, &bytes, NULL) == ERR_NONE &&
                       memmem(bytes.items, bytes.count, text, strlen(text));
    array_free(&bytes);
    free(path);
    return holds;
}

TEST(an_ordinary_file_reads_like_a_clean_one_and_keeps_what_we_do_not_know)
{
    Rig *rig = rig_start(world_create());
    load_from(rig, "\xef\xbb\xbf\r\n{\r\n \"Field_Of_View\": 90.0,\r\n\r\n \"of_a_later_release\": 7,\r\n"
                   " \"KEYS\": {\"Undo\": [\"alt+u\"]}\r\n}\r\n");
    const Preferences *preferences = &rig->play.preferences;
    assert_int_equal(rig->play.toasts.count, 0);
    assert_int_equal(preferences->values[PREFERENCE_FIELD_OF_VIEW], 90);
    assert_true(trigger_equal(preferences->keymap.triggers[ACTION_UNDO][0][0],
                              (Trigger){TRIGGER_KEY, SDL_SCANCODE_U, HELD_ALT}));
    shot_compose(&rig->shot, &rig->play);
    assert_float_equal(rig->shot.camera.field_of_view, PI / 2, 1e-4);
    play_save_preferences(&rig->play);
    assert_true(file_holds(rig, "", "of_a_later_release") && file_holds(rig, "", "Alt+U"));
    rig_stop(rig);
}

TEST(a_damaged_file_is_reported_and_kept_and_the_defaults_are_used)
{
    static const char *const cases[][2] = {
        {"{\"mouse_speed\": 200,\n\"hints\"", "line 2"},
        {"[1]", "not settings"},
        {"{\"mouse_speed\": 200, \"text_size\": 9000}", "text_size must be a number from"},
        {"{\"mouse_speed\": 200, \"hints\": 1}", "true or false"},
        {"{\"mouse_speed\": 200, \"keys\": {\"undo\": [\"Ctrl+Banana\"]}}", "no key called \"Ctrl+Banana\""},
        {"{\"mouse_speed\": 200, \"colors\": [\"red\"]}", "not a colour"},
    };
    Rig *rig = rig_start(world_create());
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        load_from(rig, cases[i][0]);
        assert_true(rig_shows_toast(rig, PREFERENCES_FILE_NAME) && rig_shows_toast(rig, cases[i][1]));
        assert_int_equal(rig->play.preferences.values[PREFERENCE_MOUSE_SPEED], 100);
        assert_true(file_holds(rig, "", cases[i][0]));
        play_save_preferences(&rig->play);
        char suffix[16] = ".damaged";
        if (i)
            snprintf(suffix, sizeof suffix, ".damaged%d", (int)i + 1);
        assert_true(file_holds(rig, suffix, cases[i][0]));
    }
    rig_stop(rig);
}

static void pad_button(Rig *rig, SDL_GamepadButton button, bool is_down)
{
    const SDL_EventType type = is_down ? SDL_EVENT_GAMEPAD_BUTTON_DOWN : SDL_EVENT_GAMEPAD_BUTTON_UP;
    array_push(&rig->events, (SDL_Event){.gbutton = {.type = type, .button = (Uint8)button}});
}

static void pad_tap(Rig *rig, SDL_GamepadButton button)
{
    pad_button(rig, button, true);
    pad_button(rig, button, false);
    rig_settle(rig);
}

static void pad_tilt(Rig *rig, SDL_GamepadAxis axis, int16_t value, int ticks)
{
    SDL_Event event = {.gaxis = {.type = SDL_EVENT_GAMEPAD_AXIS_MOTION, .axis = (Uint8)axis, .value = value}};
    array_push(&rig->events, event);
    rig_run(rig, ticks);
    event.gaxis.value = 0;
    array_push(&rig->events, event);
    rig_settle(rig);
}

TEST(a_gamepad_walks_looks_builds_undoes_and_works_the_menus)
{
    Rig *rig = rig_start(world_create());
    Play *play = &rig->play;
    const Vec3 start = play->player.position;
    pad_tilt(rig, SDL_GAMEPAD_AXIS_LEFTY, 4000, 30); // a worn stick at rest
    assert_false(play->place_notes.is_moving);
    pad_tilt(rig, SDL_GAMEPAD_AXIS_LEFTY, INT16_MIN, 60);
    rig_run(rig, 30);
    assert_true(vec3_dot(vec3_sub(play->player.position, start), direction_of(play->controls.yaw, 0)) >
                PLAYER_WALK_SPEED / 2.0F);
    pad_tilt(rig, SDL_GAMEPAD_AXIS_RIGHTY, INT16_MAX, 9);
    pad_tilt(rig, SDL_GAMEPAD_AXIS_RIGHT_TRIGGER, INT16_MAX, 2);
    assert_int_equal(rig_bricks(rig), 1);
    assert_true(rig_shows_text(rig, "RT") && !rig_shows_text(rig, "Left click"));
    pad_button(rig, SDL_GAMEPAD_BUTTON_LEFT_SHOULDER, true);
    pad_tap(rig, SDL_GAMEPAD_BUTTON_DPAD_LEFT);
    pad_button(rig, SDL_GAMEPAD_BUTTON_LEFT_SHOULDER, false);
    assert_int_equal(rig_bricks(rig), 0);

    pad_button(rig, SDL_GAMEPAD_BUTTON_NORTH, true);
    pad_tilt(rig, SDL_GAMEPAD_AXIS_LEFTY, INT16_MAX, 2);
    pad_button(rig, SDL_GAMEPAD_BUTTON_NORTH, false);
    rig_settle(rig);
    assert_int_equal(toolbox_tool(&play->toolbox), TOOL_SELECTOR); // at the bottom of the pie
    pad_tap(rig, SDL_GAMEPAD_BUTTON_START);
    pad_tap(rig, SDL_GAMEPAD_BUTTON_EAST);
    assert_int_equal(play->screen, SCREEN_PLAYING);
    pad_tap(rig, SDL_GAMEPAD_BUTTON_START);
    pad_tap(rig, SDL_GAMEPAD_BUTTON_DPAD_UP);
    pad_tap(rig, SDL_GAMEPAD_BUTTON_SOUTH);
    assert_true(play->has_ended);
    rig_stop(rig);
}

TEST(every_releases_file_is_read_and_a_later_ones_is_left_alone)
{
    Rig *rig = rig_start(world_create());
    char *folder = source_path("tests/fixtures");
    FolderListing releases = folder_list(folder);
    int read = 0;
    for (size_t i = 0; i < releases.count; i++) {
        char *path = text_format("%s/%s/player/" PREFERENCES_FILE_NAME, folder, releases.items[i]);
        Buffer text = {0};
        if (file_read(path, SIZE_MAX, &text, NULL) == ERR_NONE) {
            write_u8(&text, 0);
            load_from(rig, (const char *)text.items);
            assert_int_equal(rig->play.preferences.values[PREFERENCE_FIELD_OF_VIEW], 77);
            assert_true(trigger_equal(rig->play.preferences.keymap.triggers[ACTION_UNDO][0][0],
                                      (Trigger){TRIGGER_KEY, SDL_SCANCODE_U, HELD_ALT}));
            read++;
        }
        array_free(&text);
        free(path);
    }
    assert_true(read > 0);
    folder_listing_free(&releases);
    free(folder);

    const char *later = "{\"format_version\": 2, \"field_of_view\": [1]}";
    load_from(rig, later);
    assert_true(rig_shows_toast(rig, "a newer version of Brickyard"));
    assert_refused(preferences_save(&rig->play.preferences, &error), ERR_UNSUPPORTED, PREFERENCES_FILE_NAME);
    assert_true(file_holds(rig, "", later));
    rig_stop(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_key_does_two_things_at_once_and_each_can_be_written_and_read),
        cmocka_unit_test(the_manual_lists_the_keys_as_they_are_bound),
        cmocka_unit_test(a_chord_is_bound_on_the_screen_works_at_once_and_is_kept),
        cmocka_unit_test(an_ordinary_file_reads_like_a_clean_one_and_keeps_what_we_do_not_know),
        cmocka_unit_test(a_damaged_file_is_reported_and_kept_and_the_defaults_are_used),
        cmocka_unit_test(a_gamepad_walks_looks_builds_undoes_and_works_the_menus),
        cmocka_unit_test(every_releases_file_is_read_and_a_later_ones_is_left_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
