// The table of settings, and the file that holds them.
#include "server/settings_file.h"

#include "base/hash.h"
#include "base/text.h"
#include "platform/file.h"
#include "support/test.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define PATH "settings.ini"

typedef struct {
    char text[2048];
} Warnings;

static void collect(void *context, const char *topic, const char *line)
{
    Warnings *warnings = context;
    const size_t used = strlen(warnings->text);
    snprintf(warnings->text + used, sizeof warnings->text - used, "%s: %s\n", topic, line);
}

static void put(const char *text)
{
    assert_ok(file_write(PATH, (Bytes){(const uint8_t *)text, strlen(text)}, &error));
}

static char *contents(const char *path)
{
    Buffer bytes = {0};
    assert_ok(file_read(path, 1 << 20, &bytes, &error));
    write_u8(&bytes, 0);
    return (char *)bytes.items;
}

static void assert_file_is(const char *expected)
{
    char *text = contents(PATH);
    assert_string_equal(text, expected);
    free(text);
}

static Settings read_cleanly(void)
{
    Settings settings = settings_default();
    Warnings warnings = {0};
    assert_ok(settings_read(PATH, &settings, (Log){collect, &warnings}, &error));
    assert_string_equal(warnings.text, "");
    return settings;
}

static void assert_same(const Settings *a, const Settings *b)
{
    for (size_t i = 0; i < setting_count(); i++)
        assert_string_equal(setting_value(setting_at(i), a).text, setting_value(setting_at(i), b).text);
}

static unsigned mode_of(const char *path)
{
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    return status.st_mode & 0777;
}

TEST(rows_have_their_own_names_and_fields_and_allow_their_defaults)
{
    const Settings game = settings_default(), dedicated = settings_dedicated();
    assert_ok(settings_check(&game, &error));
    assert_ok(settings_check(&dedicated, &error));
    assert_int_equal(game.keep_all_hours, 0);
    assert_int_equal(dedicated.keep_all_hours, 24);
    for (size_t i = 0; i < setting_count(); i++) {
        const Setting *setting = setting_at(i);
        assert_ptr_equal(setting_find(setting->key, NULL), setting);
        assert_true(!setting->brickadia || setting_find(setting->brickadia, NULL) == setting);
        for (size_t j = 0; j < i; j++)
            assert_int_not_equal(setting_at(j)->offset, setting->offset);
    }
}

TEST(values_are_read_as_people_type_them)
{
    static const char *const cases[][3] = {
        {"Max-Players", " 12 ", "12"},         {"MaxPlayers", "+7", "7"},
        {"max_players", "010", "10"},          {"max_bricks", "1,500,000", "1500000"},
        {"max_bricks", "20_000", "20000"},     {"AutoSaveInterval", "300.000000", "300"},
        {"LAN_LIST", "False", "off"},          {"allow_list", "YES", "on"},
        {"ServerName", "Ada's #1", "Ada's #1"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Settings settings = settings_default();
        SettingText value = {0};
        assert_ok(settings_set(&settings, cases[i][0], cases[i][1], &error));
        assert_ok(settings_get(&settings, cases[i][0], &value, &error));
        assert_string_equal(value.text, cases[i][2]);
    }
}

TEST(a_bad_value_names_what_is_wanted_and_changes_nothing)
{
    const Settings before = settings_default();
    Settings settings = before;
    static const char *const numbers[] = {"",      "0",   "1001",       "-1",
                                          "ten",   "1.5", "1,5",        "10x",
                                          "1.000", "1 2", "4294967297", "99999999999999999999999"};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        assert_refused(settings_set(&settings, "max_players", numbers[i], &error), ERR_INVALID,
                       "max_players takes a whole number from 1 to 1000");
    assert_refused(settings_set(&settings, "allow_list", "only", &error), ERR_INVALID, "on or off");
    assert_refused(settings_set(&settings, "name", "  ", &error), ERR_INVALID, "cannot be empty");
    assert_refused(settings_set(&settings, "name", "a\npassword = x", &error), ERR_INVALID, "control");
    char *long_name = text_format("%065d", 0);
    assert_refused(settings_set(&settings, "name", long_name, &error), ERR_LIMIT, "up to 64 bytes");
    free(long_name);
    assert_refused(settings_set(&settings, "pasword", "x", &error), ERR_MISSING, "did you mean 'password'");
    assert_refused(settings_set(&settings, "autosave", "1", &error), ERR_MISSING, "'autosave_seconds'");
    assert_same(&settings, &before);
    settings.steps_per_second = 0;
    assert_refused(settings_check(&settings, &error), ERR_INVALID, "edits_per_second");
}

TEST(a_new_file_is_private_and_never_replaces_one)
{
    Settings settings = settings_dedicated();
    assert_ok(settings_create(PATH, &settings, &error));
    assert_int_equal(mode_of(PATH), 0600);
    const Settings read = read_cleanly();
    assert_same(&read, &settings);
    put("name = Mine\n");
    assert_ok(settings_create(PATH, &settings, &error));
    assert_file_is("name = Mine\n");
}

TEST(files_from_windows_and_from_brickadia_read_like_clean_ones)
{
    put("\xef\xbb\xbf[Server__BP_ServerSettings_General_C BP_ServerSettings_General_C]\r\n"
        "ServerName=Caf\xc3\xa9 #1; open\r\n\r\n"
        "  ; a comment\r\n"
        "\tMAX_PLAYERS\t=\t30 # for now\r\n"
        "bPubliclyListed\xc2\xa0=\xc2\xa0"
        "False\xc2\xa0\r\n"
        "description = \"Ada's\" place\r\n"
        "ServerPassword= a=b#c \r\n"
        "WelcomeMessage=\" Say \\\"hi\\\" \" ; politely");
    const Settings settings = read_cleanly();
    assert_string_equal(settings.name, "Caf\xc3\xa9 #1; open");
    assert_int_equal(settings.max_players, 30);
    assert_false(settings.is_on_lan_list);
    assert_string_equal(settings.description, "\"Ada's\" place");
    assert_string_equal(settings.password, "a=b#c");
    assert_string_equal(settings.welcome_message, " Say \"hi\" ");
}

TEST(unknown_and_repeated_keys_are_warned_about)
{
    put("max_players = 3\npasword = hunter2\nmax_players = 4\n");
    Settings settings = settings_default();
    Warnings warnings = {0};
    assert_ok(settings_read(PATH, &settings, (Log){collect, &warnings}, &error));
    assert_string_equal(
        warnings.text, "Settings: " PATH ": line 2: there is no setting 'pasword': did you mean 'password'?\n"
                       "Settings: " PATH ": line 3: max_players is set again, so line 1 does not count\n");
    assert_int_equal(settings.max_players, 4);
}

TEST(what_may_be_a_comment_after_a_bare_text_is_kept_with_a_warning)
{
    put("password = abc # changed in May\n");
    Settings settings = settings_default();
    Warnings warnings = {0};
    assert_ok(settings_read(PATH, &settings, (Log){collect, &warnings}, &error));
    assert_string_equal(settings.password, "abc # changed in May");
    assert_non_null(strstr(warnings.text, "line 1: the # and what follows it are part of the password"));
    assert_null(strstr(warnings.text, "abc"));
}

TEST(a_bad_file_names_its_line_and_is_neither_used_nor_overwritten)
{
    const Settings before = settings_default();
    Settings settings = before;
    put("name = Mine\n\nmax_players = lots\n");
    assert_refused(settings_read(PATH, &settings, (Log){0}, &error), ERR_INVALID,
                   PATH ": line 3: max_players takes a whole number");
    assert_same(&settings, &before);
    put("password hunter2\n");
    settings.max_players = 5;
    assert_refused(settings_write_changes(PATH, &before, &settings, &error), ERR_CORRUPT,
                   PATH ": line 1: write a setting as 'key = value'");
    assert_file_is("password hunter2\n");
}

TEST(a_change_keeps_comments_order_and_what_was_edited_meanwhile)
{
    put("# mine\nMaxPlayers  = 8  # the bus\nfuture = 1\nname = Edited\n");
    assert_int_equal(chmod(PATH, 0644), 0);
    const Settings before = settings_default();
    Settings after = before;
    after.max_players = 9;
    assert_ok(settings_set(&after, "password", "a\"b", &error));
    assert_ok(settings_write_changes(PATH, &before, &after, &error));
    assert_file_is("# mine\nMaxPlayers  = 9  # the bus\nfuture = 1\nname = Edited\n"
                   "\n# Players must type it to join. Empty: none.\npassword = \"a\\\"b\"\n");
    assert_int_equal(mode_of(PATH), 0640);
}

static void set_at_random(Settings *settings, Random *random)
{
    static const char *const pieces[] = {" ", "\"", "\\", "#", ";", "=", "[", "]", "//", "a", "\xc3\xa9"};
    const Setting *setting = setting_at(random_between(random, 0, (int32_t)setting_count() - 1));
    char text[64] = "";
    if (strcmp(setting->key, "gallery") == 0) {
        snprintf(text, sizeof text, "https://gallery.example:%d", random_between(random, 1, 9999));
    } else if (setting->type == SETTING_TEXT) {
        for (int count = random_between(random, 0, 11); count; count--)
            snprintf(text + strlen(text), 3, "%s", pieces[random_between(random, 0, COUNT_OF(pieces) - 1)]);
        snprintf(text + strlen(text), 2, "%s", setting->least ? "x" : "");
    } else {
        const int32_t most = setting->type == SETTING_SWITCH ? 1 : setting->most;
        snprintf(text, sizeof text, "%d", random_between(random, setting->least, most));
    }
    assert_ok(settings_set(settings, setting->key, text, &error));
}

TEST(any_run_of_changes_reads_back)
{
    Random random = {3};
    Settings settings = settings_default();
    for (int round = 0; round < 60; round++) {
        const Settings before = settings;
        for (int i = 0; i < 10; i++)
            set_at_random(&settings, &random);
        assert_ok(settings_write_changes(PATH, &before, &settings, &error));
        const Settings read = read_cleanly();
        assert_same(&read, &settings);
    }
}

TEST(the_manual_has_the_table)
{
    const Settings defaults = settings_dedicated();
    char *table =
        text_copy("| Setting | Default | Takes | Meaning | In Brickadia |\n|---|---|---|---|---|\n");
    for (size_t i = 0; i < setting_count(); i++) {
        const Setting *row = setting_at(i);
        char *longer = text_format("%s| `%s`%s | %s | %s | %s | %s |\n%s", table, row->key,
                                   row->needs_new_port ? " *" : "", setting_value(row, &defaults).text,
                                   setting_range(row).text, row->help, row->brickadia ? row->brickadia : "",
                                   i + 1 == setting_count() ? "\n" : "");
        free(table);
        table = longer;
    }
    char *path = source_path("docs/hosting.md"), *manual = contents(path);
    const bool is_there = strstr(manual, table) != NULL;
    if (!is_there)
        printf("docs/hosting.md should have:\n%s", table);
    free(manual);
    free(path);
    free(table);
    assert_true(is_there);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rows_have_their_own_names_and_fields_and_allow_their_defaults),
        cmocka_unit_test(values_are_read_as_people_type_them),
        cmocka_unit_test(a_bad_value_names_what_is_wanted_and_changes_nothing),
        IN_SCRATCH(a_new_file_is_private_and_never_replaces_one),
        IN_SCRATCH(files_from_windows_and_from_brickadia_read_like_clean_ones),
        IN_SCRATCH(unknown_and_repeated_keys_are_warned_about),
        IN_SCRATCH(what_may_be_a_comment_after_a_bare_text_is_kept_with_a_warning),
        IN_SCRATCH(a_bad_file_names_its_line_and_is_neither_used_nor_overwritten),
        IN_SCRATCH(a_change_keeps_comments_order_and_what_was_edited_meanwhile),
        IN_SCRATCH(any_run_of_changes_reads_back),
        cmocka_unit_test(the_manual_has_the_table),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
