// Who gets in, and under what name.
#include "base/text.h"
#include "server/people.h"
#include "server/talk_state.h"
#include "venue.h"

#include <stdio.h>

static const char *knock(Venue *venue, const char *name, const char *address, const char *password)
{
    return visitor_refusal(venue_knock(venue, name, name, address, password));
}

TEST(a_ban_gives_its_reason_and_the_time_left_and_then_ends)
{
    Venue *venue = venue_open();
    Visitor *bob = venue_admit(venue, "Bob");
    assert_holds(venue_run(venue, "/Ban \"Bob\" 120 \"wheels everywhere\""), "Banned Bob for 2 h.");
    assert_string_equal(visitor_refusal(bob), "you are banned for another 2 h: wheels everywhere");
    server_set_time(venue->server, VENUE_START_TIME + 1800);
    assert_string_equal(knock(venue, "Bob", "127.0.0.9", ""),
                        "you are banned for another 1 h 30 min: wheels everywhere");
    assert_holds(venue_run(venue, "bans"), "for 1 h 30 min, by Console: wheels everywhere");
    server_set_time(venue->server, VENUE_START_TIME + 7200);
    venue_admit(venue, "Bob");
    assert_string_equal(venue_run(venue, "bans"), "Bans: 0\n");
    venue_close(venue);
}

TEST(an_address_ban_stops_fresh_keys_but_not_those_who_are_vouched_for)
{
    Venue *venue = venue_open();
    Visitor *moderator = venue_admit_as(venue, "Mo", "Moderator"), *twin = venue_admit(venue, "Twin");
    for (int i = 0; i < 8; i++) // so that the list of those who left has to grow when Twin is sent away
        venue_dismiss(venue, venue_admit(venue, "Bob"));
    assert_holds(visitor_say(venue, moderator, "/banaddress Bob"), "Banned Bob and their address for good.");
    assert_string_equal(visitor_refusal(moderator), "");
    assert_string_equal(visitor_refusal(twin), "you are banned for good");
    assert_holds(knock(venue, "Fresh", "127.0.0.1", ""), "banned");
    assert_string_equal(knock(venue, "Other", "127.0.0.2", ""), "");
    venue_run(venue, "allow Twin");
    venue_admit(venue, "Twin");
    assert_holds(venue_run(venue, "unban Bob"), "Unbanned");
    venue_admit(venue, "Fresh");
    assert_holds(venue_run(venue, "unban Bob"), "Error: Bob is not banned");
    venue_close(venue);
}

TEST(someone_who_was_turned_away_can_be_allowed_by_name)
{
    Venue *venue = venue_open();
    venue_run(venue, "set allow_list on");
    assert_holds(knock(venue, "Ada", "127.0.0.1", ""), "allow-list");
    assert_holds(venue_log(venue), uuid_text(guest_id("Ada")).text);
    assert_holds(venue_run(venue, "allowlist"), "Turned away lately: Ada (");
    assert_holds(venue_run(venue, "allow ada"), "Allowed Ada");
    Visitor *ada = venue_admit(venue, "Ada");

    venue_knock(venue, "first", "Bob", "127.0.0.1", "");
    venue_knock(venue, "second", "Bob", "127.0.0.1", "");
    const char *answer = venue_run(venue, "allow Bob");
    assert_holds(answer, "Error: Bob could be");
    assert_holds(answer, uuid_text(guest_id("first")).text);
    assert_holds(answer, uuid_text(guest_id("second")).text);

    venue_run(venue, "disallow Ada");
    assert_holds(visitor_refusal(ada), "allow-list");
    assert_holds(knock(venue, "Ada", "127.0.0.1", ""), "allow-list");
    venue_admit_as(venue, "Boss", "Admin");
    venue_close(venue);
}

TEST(guessing_the_password_is_slowed_for_that_address_alone)
{
    Venue *venue = venue_open();
    assert_holds(venue_run(venue, "set password open sesame"), "(hidden)");
    assert_string_equal(knock(venue, "Ada", "127.0.0.1", ""), "this server needs a password");
    const char *const guesses[] = {"open", "open sesame!", "Open sesame", "x", "y"};
    for (size_t i = 0; i < COUNT_OF(guesses); i++)
        assert_string_equal(knock(venue, guesses[i] + (i < 3) * 2, "127.0.0.1", guesses[i]),
                            "the password is wrong");
    assert_holds(knock(venue, "Ada", "127.0.0.1", "open sesame"), "password was tried too often: wait 15 s");
    assert_string_equal(knock(venue, "Bob", "127.0.0.2", "open sesame"), "");
    venue_wait(venue, 15 * TICKS_PER_SECOND);
    assert_string_equal(knock(venue, "Ada", "127.0.0.1", "open sesame"), "");
    venue_run(venue, "settings");
    venue_run(venue, "Chat.Command /set password");
    assert_lacks(venue_log(venue), "open sesame");
    assert_holds(venue_log(venue), "Console: set password (hidden)");
    venue_run(venue, "set password \"\"");
    venue_admit(venue, "Cy");
    venue_close(venue);
}

TEST(a_full_server_keeps_room_for_moderators_and_the_host_always_gets_in)
{
    Venue *venue = venue_open();
    venue_run(venue, "set max_players 1");
    venue_admit(venue, "Ada");
    assert_string_equal(knock(venue, "Bob", "127.0.0.1", ""), "the server is full");
    venue_admit_as(venue, "Mo", "Moderator");
    venue_run(venue, "ban %s", uuid_text(guest_id("Host")).text);
    venue_run(venue, "set allow_list on");
    venue_run(venue, "set password secret");
    Visitor *host = venue_host(venue, "Host");
    assert_holds(venue_run(venue, "kick Host"), "Error");
    assert_holds(venue_run(venue, "ban Host"), "Error");
    assert_string_equal(visitor_refusal(host), "");
    venue_close(venue);
}

TEST(no_name_passes_for_another)
{
    static const struct {
        const char *wanted, *given;
    } names[] = {
        {"  Ada   Lovelace ", "Ada Lovelace"},
        {"ada lovelace", "ada lovelace#2"},
        {"Ada\u200b Love\u00adlace\ufe0f", "Ada Lovelace#3"},
        {"\u0410da Lovelace", "\u0410da Lovelace#4"},
        {"Ada\u00a0LoveIace", "Ada LoveIace#5"},
        {"Ada Lovelace#2", "Ada Lovelace#2#2"},
        {"\u00c9mile", "\u00c9mile"},
        {"\u00e9MILE", "\u00e9MILE#2"},
        {"CONSOLE", "Player"},
        {"Ser\u200dver", "Player#2"},
        {"the castle", "Player#3"},
        {"\u3164\u2800", "Player#4"},
        {"0123456789abcdef0123456789abcdef", "Player#5"},
        {"Bob: hi | \"x\"", "Bob_ hi _ _x_"},
        {"\x1b[2JEve\n", "?[2JEve?"},
        {"Z\u0301\u0301\u0301\u0301ed", "Z\u0301\u0301ed"},
    };
    Venue *venue = venue_open();
    venue_run(venue, "set name The Castle");
    for (int round = 0; round < 2; round++) {
        for (size_t i = 0; i < COUNT_OF(names); i++) {
            Visitor *visitor = venue_knock(venue, names[i].given, names[i].wanted, "127.0.0.1", "");
            assert_string_equal(visitor->guest->welcome.name, names[i].given);
            venue_dismiss(venue, visitor);
        }
    }
    venue_close(venue);
}

TEST(any_name_comes_out_clean_and_like_no_other)
{
    static const uint32_t pieces[] = {'a',   'A',   ' ',    '\n',   ':',    0x85,
                                      0x301, 0x430, 0x202e, 0x200b, 0x4e2d, 0x1f600};
    Venue *venue = venue_open();
    Random random = {7};
    Map seen = {0};
    for (uint32_t round = 0; round < 3000; round++) {
        char wanted[256] = "", again[NAME_MAX_BYTES + 1];
        size_t length = 0;
        for (int left = random_between(&random, 0, round % 2 ? 3 : 60); left; left--)
            length += text_encode(pieces[random_next(&random) % COUNT_OF(pieces)], wanted + length);
        const Named player = people_choose_name(venue->server, (Uuid){{round, 9}}, wanted);
        name_clean(player.name, again);
        text_make_printable(again);
        assert_string_equal(again, player.name);
        assert_true(player.name[0] && map_get(&seen, name_likeness(player.name)) == MAP_NONE);
        map_put(&seen, name_likeness(player.name), round);
        people_remember(venue->server, &player);
    }
    map_free(&seen);
    venue_close(venue);
}

TEST(a_flood_of_keys_frees_no_name_that_matters)
{
    Venue *venue = venue_open();
    Visitor *builder = venue_admit(venue, "Builder");
    visitor_build(builder, int3(500, 0, 6));
    venue_dismiss(venue, builder);
    venue_dismiss(venue, venue_admit_as(venue, "Mo", "Moderator"));
    venue_dismiss(venue, venue_admit(venue, "Passer"));
    for (uint32_t key = 0; key < 2 * LIMIT_CACHED_NAMES; key++) {
        Named player = {.id = {{key, 9}}};
        snprintf(player.name, sizeof player.name, "Bot%u", key);
        people_remember(venue->server, &player);
    }
    assert_true(venue->server->talk->lists.names.names.count <= LIMIT_CACHED_NAMES);
    assert_string_equal(venue_knock(venue, "1", "Builder", "127.0.0.1", "")->guest->welcome.name,
                        "Builder#2");
    assert_string_equal(venue_knock(venue, "2", "Mo", "127.0.0.1", "")->guest->welcome.name, "Mo#2");
    assert_string_equal(venue_knock(venue, "3", "Passer", "127.0.0.1", "")->guest->welcome.name, "Passer");
    venue_close(venue);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ban_gives_its_reason_and_the_time_left_and_then_ends),
        cmocka_unit_test(an_address_ban_stops_fresh_keys_but_not_those_who_are_vouched_for),
        cmocka_unit_test(someone_who_was_turned_away_can_be_allowed_by_name),
        cmocka_unit_test(guessing_the_password_is_slowed_for_that_address_alone),
        cmocka_unit_test(a_full_server_keeps_room_for_moderators_and_the_host_always_gets_in),
        cmocka_unit_test(no_name_passes_for_another),
        cmocka_unit_test(any_name_comes_out_clean_and_like_no_other),
        cmocka_unit_test(a_flood_of_keys_frees_no_name_that_matters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
