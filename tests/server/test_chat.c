// Chat, and the list of players.
#include "base/text.h"
#include "venue.h"

#include <stdio.h>

enum { NEWS_TICKS = TICKS_PER_SECOND / 4 };

TEST(chat_reaches_everyone_and_the_log_and_a_whisper_only_one)
{
    Venue *venue = venue_open();
    venue_run(venue, "set welcome_message Build kindly");
    Visitor *ada = venue_admit(venue, "Ada"), *bob = venue_admit(venue, "Bob"),
            *cy = venue_admit(venue, "Cy");
    assert_string_equal(visitor_heard(bob), "NEWS : Build kindly\nNEWS : Cy joined the game.\n");
    assert_string_equal(visitor_say(venue, ada, "100%%s sure"), "SAID Ada: 100%s sure\n");
    assert_holds(visitor_heard(cy), "SAID Ada: 100%s sure\n");
    char *line = text_format("\nChat: [SenderId: %s] Ada: 100%%s sure\n", uuid_text(ada->id).text);
    assert_holds(venue_log(venue), line);
    free(line);

    assert_string_equal(visitor_say(venue, ada, "/w b a \"secret\" plan"),
                        "ANSWER : To Bob: a \"secret\" plan\n");
    assert_holds(visitor_heard(bob), "WHISPER Ada: a \"secret\" plan\n");
    assert_lacks(visitor_heard(cy), "secret");

    venue_run(venue, "br.Chat.Broadcast \"Back soon\"");
    assert_holds(visitor_heard(cy), "NEWS : Back soon\n");
    venue_run(venue, "Chat.Whisper \"Cy\" only you");
    assert_holds(visitor_heard(cy), "WHISPER : only you\n");
    venue_run(venue, "Chat.StatusMessage Cy Round 2");
    assert_string_equal(cy->guest->notice, "Round 2");
    venue_dismiss(venue, cy);
    assert_holds(visitor_heard(bob), "NEWS : Cy left the game.\n");
    venue_close(venue);
}

TEST(text_stays_text)
{
    Venue *venue = venue_open();
    Visitor *eve = venue_admit(venue, "Eve"), *boss = venue_admit_as(venue, "Boss", "Admin");
    assert_string_equal(
        visitor_say(venue, eve, "a\nChat: b\r\x1b[2J\xc2\x9b\u2028\xe2\x80\xae\xe2\x81\xa7\xff"),
        "SAID Eve: a?Chat: b??[2J????????????\n");
    assert_string_equal(visitor_say(venue, eve, "\u05e9\u05dc\u05d5\u05dd \U0001f600"),
                        "SAID Eve: \u05e9\u05dc\u05d5\u05dd \U0001f600\n");
    assert_string_equal(visitor_say(venue, boss, "stop"), "SAID Boss: stop\n");
    visitor_say(venue, eve, "/w Boss /stop");
    visitor_say(venue, eve, "/Chat.Command /stop");
    venue_run(venue, "Chat.Broadcast /stop");
    venue_run(venue, "Chat.Broadcast hi\nstop");
    assert_false(server_was_told_to_stop(venue->server));
    assert_lacks(venue_log(venue), "\nChat: b");
    assert_lacks(venue_log(venue), "\nstop");
    assert_lacks(venue_log(venue), "\x1b");
    assert_string_equal(visitor_say(venue, eve, "   "), "");
    venue_close(venue);
}

TEST(quick_chat_is_asked_to_wait_and_a_flood_is_dropped)
{
    Venue *venue = venue_open();
    Visitor *ada = venue_admit(venue, "Ada"), *eve = venue_admit(venue, "Eve"),
            *mal = venue_admit(venue, "Mal");
    for (int i = 0; i < 6; i++)
        assert_holds(visitor_say(venue, ada, "hi"), "SAID");
    assert_holds(visitor_say(venue, ada, "unheard"), "ERROR : that was not sent");
    assert_lacks(visitor_heard(eve), "unheard");
    venue_wait(venue, TICKS_PER_SECOND);
    assert_holds(visitor_say(venue, ada, "hi"), "SAID");
    for (int i = 0; i < 200 && !eve->guest->was_dropped; i++)
        visitor_say(venue, eve, "spam");
    for (int i = 0; i < 200 && !mal->guest->was_dropped; i++)
        visitor_say(venue, mal, "/help");
    assert_string_equal(visitor_refusal(eve), "flooding the chat");
    assert_string_equal(visitor_refusal(mal), "flooding the chat");
    assert_string_equal(visitor_refusal(ada), "");
    venue_close(venue);
}

TEST(a_mute_outlasts_a_reconnection_but_not_its_time)
{
    Venue *venue = venue_open();
    venue_admit(venue, "Ada");
    venue_admit(venue, "Eve");
    assert_holds(venue_run(venue, "mute Eve 10m"), "Muted Eve for 10 min.");
    Visitor *eve = venue_admit(venue, "Eve");
    assert_string_equal(visitor_say(venue, eve, "hi"), "ERROR : you are muted\n");
    assert_string_equal(visitor_say(venue, eve, "/w Ada hi"), "ERROR : you are muted\n");
    server_set_time(venue->server, VENUE_START_TIME + 600);
    assert_holds(visitor_say(venue, eve, "hi"), "SAID");
    venue_run(venue, "mute Eve");
    venue_run(venue, "unmute Eve");
    assert_holds(visitor_say(venue, eve, "hi"), "SAID");
    venue_close(venue);
}

TEST(the_roster_follows_roles_trust_and_departures)
{
    Venue *venue = venue_open();
    Visitor *ada = venue_admit(venue, "Ada"), *bob = venue_admit(venue, "Bob");
    assert_int_equal(bob->roster.count, 2);
    assert_int_equal(bob->permissions, permissions_of_tier(TIER_EVERYONE));
    venue_run(venue, "role color Moderator #102030");
    venue_run(venue, "grantrole Moderator Bob");
    visitor_say(venue, ada, "/trust Bob full");
    visitor_say(venue, bob, "/trust Ada");
    venue_wait(venue, NEWS_TICKS);
    const RosterEntry *entry = visitor_sees(ada, "Bob");
    assert_string_equal(entry->role, "Moderator");
    assert_true(entry->color.r == 0x10 && entry->color.b == 0x30 && uuid_equal(entry->lasting_id, bob->id));
    assert_true(entry->trust_given == TRUST_FULL && entry->trust_received == TRUST_BUILD);
    assert_int_equal(bob->permissions, permissions_of_tier(TIER_MODERATOR));
    assert_holds(visitor_say(venue, ada, "/trusted"), "You trust: Bob (full)");
    visitor_say(venue, bob, "hi");
    assert_int_equal(ada->last_line.color.g, 0x20);
    visitor_say(venue, ada, "/untrust Bob");
    venue_wait(venue, NEWS_TICKS);
    assert_int_equal(visitor_sees(bob, "Ada")->trust_received, TRUST_NONE);

    venue_dismiss(venue, bob);
    venue_admit(venue, "Cy");
    venue_wait(venue, NEWS_TICKS);
    assert_true(ada->roster.count == 2 && visitor_sees(ada, "Cy") && !visitor_sees(ada, "Bob"));
    venue_close(venue);
}

TEST(a_new_world_brings_the_roster_and_its_zones_again)
{
    Venue *venue = venue_open();
    Visitor *ada = venue_admit(venue, "Ada");
    venue_run(venue, "zone add Plot 0 0 0 100 100 100");
    venue_wait(venue, NEWS_TICKS);
    assert_true(ada->zones.count == 1 && !ada->zones.items[0].may_build);
    venue_run(venue, "zone allow Plot Ada");
    venue_wait(venue, NEWS_TICKS);
    assert_true(ada->zones.items[0].may_build);
    venue_run(venue, "saveas Copy");
    venue_run(venue, "loadworld Copy");
    venue_wait(venue, NEWS_TICKS);
    assert_string_equal(server_title(venue->server), "Copy");
    assert_true(ada->zones.count == 1 && ada->zones.items[0].box.max.x == 100 && visitor_sees(ada, "Ada"));
    venue_run(venue, "zone remove plot");
    venue_wait(venue, NEWS_TICKS);
    assert_int_equal(ada->zones.count, 0);
    venue_close(venue);
}

TEST(a_hundred_restless_pings_cost_little)
{
    enum { PLAYERS = 100, SECONDS = 8 };
    Venue *venue = venue_open();
    venue_run(venue, "set max_players %d", PLAYERS);
    for (int i = 0; i < PLAYERS; i++) {
        char name[16];
        snprintf(name, sizeof name, "Bot %d", i + 100);
        venue_admit(venue, name);
    }
    venue_wait(venue, NEWS_TICKS);
    Visitor *first = venue->visitors.items[0];
    assert_int_equal(first->roster.count, PLAYERS);
    first->roster_bytes = 0;
    for (int second = 0; second < SECONDS; second++) {
        for (size_t i = 0; i < PLAYERS; i++)
            pipe_report_traffic(link_pipe(venue->visitors.items[i]->guest->link),
                                (Traffic){.round_trip_ms = second < SECONDS / 2 ? 150 : 300});
        venue_wait(venue, TICKS_PER_SECOND);
    }
    assert_int_equal(first->pings.count, 2 * PLAYERS);
    assert_int_equal(first->pings.items[2 * PLAYERS - 1].milliseconds, 300);
    assert_in_range(first->roster_bytes / SECONDS, 1, 100);
    first->roster_bytes = 0;
    venue_wait(venue, 4 * TICKS_PER_SECOND);
    assert_int_equal(first->roster_bytes, 0);
    venue_close(venue);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(chat_reaches_everyone_and_the_log_and_a_whisper_only_one),
        cmocka_unit_test(text_stays_text),
        cmocka_unit_test(quick_chat_is_asked_to_wait_and_a_flood_is_dropped),
        cmocka_unit_test(a_mute_outlasts_a_reconnection_but_not_its_time),
        cmocka_unit_test(the_roster_follows_roles_trust_and_departures),
        cmocka_unit_test(a_new_world_brings_the_roster_and_its_zones_again),
        cmocka_unit_test(a_hundred_restless_pings_cost_little),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
