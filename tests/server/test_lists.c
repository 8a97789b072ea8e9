// The files of the Server folder, and Brickadia's.
#include "base/text.h"
#include "platform/file.h"
#include "server/list_files.h"
#include "venue.h"

#define CAKE "fa577b9e-f2be-493f-a30a-3789b02ba70b"
#define TROLL "0a0b0c0d-1111-4222-8333-444455556666"
#define SORRY "0a0b0c0d-7777-4888-8999-aaaabbbbcccc"

static const char bans[] =
    "{\n\t\"banList\":\n\t{\n"
    "\t\t\"" TROLL "\": {\"bannerId\": \"" CAKE "\", \"created\": \"2024.11.20-13.02.25\",\n"
    "\t\t\t\"expires\": \"2024.11.20-13.01.25\", \"reason\": \"wheels \\u001b[2J\"},\n"
    "\t\t\"" SORRY "\": {\"bannerId\": \"" CAKE "\", \"created\": \"2024.11.19-13.02.25\",\n"
    "\t\t\t\"expires\": \"2024.11.21-13.02.25\", \"reason\": \"\"}\n\t}\n}\n";
static const char names[] =
    "{\"savedPlayerNames\": {\"" CAKE "\": \"cake\", \"" TROLL "\": \"Troll\", \"" SORRY "\": \"Sorry\"}}";
static const char roles[] = "{\"roles\": [{\"name\": \"Warden\", \"permissions\": [{\"name\": "
                            "\"Players.Kick\", \"state\": \"Allowed\"},"
                            " {\"name\": \"Minigame.Create\", \"state\": \"Allowed\"}], \"color\": {\"r\": "
                            "1, \"g\": 2, \"b\": 3, \"a\": 255},"
                            " \"bHasColor\": true}], \"defaultRole\": {\"name\": \"Default\", "
                            "\"permissions\": [], \"bHasColor\": false}}";
static const char assignments[] = "{\"savedPlayerRoles\": {\"" CAKE "\": {\"roles\": [\"Warden\"]}}}";

static void assert_file_holds(const Venue *venue, const char *name, const char *words)
{
    char *content = venue_read(venue, name);
    assert_holds(content, words);
    free(content);
}

TEST(bans_and_roles_are_on_disk_when_confirmed_and_all_outlasts_a_restart)
{
    Venue *venue = venue_create();
    venue->jobs = jobs_create(1);
    assert_ok(venue_start(venue, NULL, &error));
    Visitor *ada = venue_admit(venue, "Ada");
    venue_admit(venue, "Eve");
    server_command(venue->server, "ban Eve 1d caf\u00e9 \"wheels\"");
    assert_file_holds(venue, "Server/BanList.json", "\"expires\": \"2024.11.21-13.02.25\"");
    server_command(venue->server, "grantrole Moderator Ada");
    assert_file_holds(venue, "Server/RoleAssignments.json", uuid_text(ada->id).text);
    venue_run(venue, "allow Ada");
    venue_admit(venue, "Late");
    visitor_say(venue, ada, "/trust Late full");
    venue_stop(venue);

    assert_ok(venue_start(venue, NULL, &error));
    assert_string_equal(visitor_refusal(venue_knock(venue, "Eve", "Eve", "127.0.0.1", "")),
                        "you are banned for another 1 d: caf\u00e9 \"wheels\"");
    assert_string_equal(venue_knock(venue, "other", "late", "127.0.0.1", "")->guest->welcome.name, "late#2");
    assert_holds(venue_run(venue, "whois Ada"), "Roles: Moderator, Default");
    assert_holds(venue_run(venue, "allowlist"), "Allowed: Ada\n");
    assert_int_equal(rules_trust(venue->server->rules, guest_id("Ada"), guest_id("Late")), TRUST_FULL);
    Jobs *jobs = venue->jobs;
    venue_close(venue);
    jobs_destroy(jobs);
}

TEST(other_changes_are_written_within_a_second_and_no_oftener)
{
    Venue *venue = venue_open();
    venue_admit(venue, "Ada");
    venue_wait(venue, 2 * TICKS_PER_SECOND + 2);
    venue_admit(venue, "Bob");
    venue_admit(venue, "Cy");
    char *content = venue_read(venue, "Server/PlayerNameCache.json");
    assert_holds(content, "Bob");
    assert_lacks(content, "Cy");
    free(content);
    venue_wait(venue, TICKS_PER_SECOND);
    assert_file_holds(venue, "Server/PlayerNameCache.json", "Cy");
    venue_close(venue);
}

TEST(a_ban_that_cannot_be_written_holds_and_says_so_and_is_written_later)
{
    Venue *venue = venue_open();
    venue_write(venue, "Server/BanList.json/in the way", "");
    Visitor *eve = venue_admit(venue, "Eve");
    const char *answer = venue_run(venue, "ban Eve");
    assert_holds(answer, "Error: Banned Eve for good. That is in force, but is not saved");
    assert_holds(answer, "BanList.json");
    assert_holds(visitor_refusal(eve), "banned");
    scratch_remove(text_format("%s/Server/BanList.json", venue->folder));
    venue_wait(venue, TICKS_PER_SECOND);
    assert_file_holds(venue, "Server/BanList.json", uuid_text(eve->id).text);
    venue_close(venue);
}

TEST(a_file_that_makes_no_sense_stops_the_start_and_is_kept)
{
    static const char *const cases[][3] = {
        {"Server/BanList.json", "{\"banList\": {\n\"", "line 2"},
        {"Server/BanList.json", "", "line 1"},
        {"Server/BanList.json", "[]", "no bans"},
        {"Server/BanList.json", "{\"allowList\": {}}", "\"banList\" is missing"},
        {"Server/BanList.json", "{\"banList\": {\"Eve\": {}}}", "\"Eve\" is not a player's id"},
        {"Server/BanList.json", "{\"banList\": {\"" TROLL "\": {\"created\": \"2024.02.30-00.00.00\"}}}",
         "not a date"},
        {"Server/BanList.json", "{\"banList\": {\"" TROLL "\": {\"created\": \"2024.02.03-00.00.00\"}}}",
         "expires"},
        {"Server/AllowList.json", "{\"allowList\": [1]}", "not an object"},
        {"Server/PlayerNameCache.json", "{\"savedPlayerNames\": {\"" CAKE "\": 5}}", "not a text"},
        {"Server/RoleSetup2.json", "{\"roles\": ", "RoleSetup2.json"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Venue *venue = venue_create();
        venue_write(venue, cases[i][0], cases[i][1]);
        Error error;
        assert_true(venue_start(venue, NULL, &error) != ERR_NONE);
        assert_holds(error.message, cases[i][0]);
        assert_holds(error.message, cases[i][2]);
        char *content = venue_read(venue, cases[i][0]);
        assert_string_equal(content, cases[i][1]);
        free(content);
        venue_close(venue);
    }
}

static char *bans_of(Bytes content)
{
    Lists lists = {0};
    ListKind kind;
    size_t count;
    assert_ok(lists_decode(&lists, content, true, &kind, &count, &error));
    assert_true(kind == LIST_BANS && count == 2 && lists.bans.items[0].created == VENUE_START_TIME);
    char *text = lists_encode(&lists, LIST_BANS);
    lists_free(&lists);
    return text;
}

TEST(a_file_as_windows_saves_it_reads_the_same)
{
    Buffer wide = {0}, marked = {0};
    write_u16(&wide, 0xfeff);
    write_bytes(&marked, "\xef\xbb\xbf\r\n", 5);
    for (const char *at = bans; *at; at++) {
        write_u16(&wide, (uint16_t)*at);
        if (*at == '\n')
            write_u8(&marked, '\r');
        write_u8(&marked, (uint8_t)(*at == 'L' ? 'l' : *at));
    }
    char *plain = bans_of((Bytes){(const uint8_t *)bans, strlen(bans)});
    char *others[] = {bans_of(buffer_bytes(&wide)), bans_of(buffer_bytes(&marked)),
                      bans_of((Bytes){(const uint8_t *)plain, strlen(plain)})};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        assert_string_equal(others[i], plain);
        free(others[i]);
    }
    free(plain);
    array_free(&wide);
    array_free(&marked);
}

static Venue *venue_with_import(void)
{
    Venue *venue = venue_open();
    venue_write(venue, "Old game/Saved/Server/BanList.json", bans);
    venue_write(venue, "Old game/Saved/Server/PlayerNameCache.json", names);
    venue_write(venue, "Old game/Saved/Server/RoleSetup2.json", roles);
    venue_write(venue, "Old game/Saved/Server/RoleAssignments.json", assignments);
    const char *report = venue_run(venue, "import %s/Old game/Saved", venue->folder);
    assert_holds(report, "files: 4");
    assert_holds(report, "role holders: 1, bans: 2, names: 3.");
    assert_holds(report, "do nothing here: Minigame.Create");
    return venue;
}

TEST(an_imported_role_needs_a_link_and_not_just_the_name)
{
    Venue *venue = venue_with_import();
    Visitor *cake = venue_admit(venue, "cake");
    assert_string_equal(cake->guest->welcome.name, "cake");
    venue_admit(venue, "Bob");
    assert_holds(visitor_say(venue, cake, "/kick Bob"), "you may not");
    assert_holds(venue_run(venue, "link cake cake"), "Linked the account cake (" CAKE ") to cake.");
    assert_holds(visitor_say(venue, cake, "/kick Bob"), "Kicked Bob.");
    venue_close(venue);
}

TEST(an_imported_ban_stops_its_name_until_it_is_linked_or_lifted)
{
    Venue *venue = venue_with_import();
    venue_stop(venue);
    assert_ok(venue_start(venue, NULL, &error));
    assert_string_equal(visitor_refusal(venue_knock(venue, "1", "troll", "127.0.0.1", "")),
                        "you are banned for good: wheels ?[2J");
    assert_string_equal(visitor_refusal(venue_knock(venue, "2", "Sorry", "127.0.0.1", "")),
                        "you are banned for another 1 d");
    assert_holds(venue_run(venue, "bans tr"), "* Troll (" TROLL "), for good, by cake");
    Visitor *renamed = venue_admit(venue, "Innocent");
    venue_run(venue, "link Troll Innocent");
    assert_holds(visitor_refusal(renamed), "banned for good");
    venue_admit(venue, "Troll");
    assert_holds(venue_run(venue, "unban Innocent"), "Unbanned");
    assert_holds(venue_run(venue, "unban Sorry"), "Unbanned");
    venue_admit(venue, "Innocent");
    venue_admit(venue, "Sorry");
    venue_close(venue);
}

TEST(a_bad_import_names_the_file_and_changes_nothing)
{
    Venue *venue = venue_open();
    venue_write(venue, "half.json",
                "{\"banList\": {\"" TROLL
                "\": {\"created\": \"2024.01.01-00.00.00\", \"expires\": \"2024.01.01-00.00.00\"},"
                " \"" SORRY "\": 7}}");
    venue_write(venue, "other.json", "{\"shopping\": []}");
    venue_write(venue, "Empty/readme", "");
    assert_holds(venue_run(venue, "import %s/half.json", venue->folder), "half.json: " SORRY);
    assert_holds(venue_run(venue, "import %s/other.json", venue->folder), "other.json");
    assert_holds(venue_run(venue, "import %s/absent.json", venue->folder), "absent.json");
    assert_holds(venue_run(venue, "import %s/Empty", venue->folder), "has none of");
    assert_string_equal(venue_run(venue, "bans"), "Bans: 0\n");
    assert_lacks(venue_log(venue), "Imported");
    venue_close(venue);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bans_and_roles_are_on_disk_when_confirmed_and_all_outlasts_a_restart),
        cmocka_unit_test(other_changes_are_written_within_a_second_and_no_oftener),
        cmocka_unit_test(a_ban_that_cannot_be_written_holds_and_says_so_and_is_written_later),
        cmocka_unit_test(a_file_that_makes_no_sense_stops_the_start_and_is_kept),
        cmocka_unit_test(a_file_as_windows_saves_it_reads_the_same),
        cmocka_unit_test(an_imported_role_needs_a_link_and_not_just_the_name),
        cmocka_unit_test(an_imported_ban_stops_its_name_until_it_is_linked_or_lifted),
        cmocka_unit_test(a_bad_import_names_the_file_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
