// The table of commands: parsing, help, completion, and what the rows do.
#include "base/text.h"
#include "platform/file.h"
#include "server/commands/arguments.h"
#include "server/commands/table.h"
#include "support/bricks.h"
#include "venue.h"
#include "world/lift.h"

static uint64_t bricks(const Venue *venue)
{
    return world_brick_count(server_world(venue->server));
}

static size_t entities(const Venue *venue)
{
    return world_entity_count(server_world(venue->server));
}

TEST(the_manual_has_the_table)
{
    char *path = source_path("docs/server-commands.md"), *table = commands_as_markdown();
    Buffer manual = {0};
    assert_ok(file_read(path, 1 << 20, &manual, &error));
    write_u8(&manual, 0);
    const char *heading = "\n## All commands\n", *start = strstr((char *)manual.items, heading);
    assert_non_null(start);
    start += strlen(heading);
    if (getenv("BRICKYARD_UPDATE_DOCS")) {
        char *updated =
            text_format("%.*s%s", (int)(start - (char *)manual.items), (char *)manual.items, table);
        assert_ok(file_write(path, (Bytes){(uint8_t *)updated, strlen(updated)}, &error));
        free(updated);
    } else if (strcmp(start, table) != 0) {
        fail_msg("%s differs from the table: run this test with BRICKYARD_UPDATE_DOCS=1", path);
    }
    array_free(&manual);
    free(table);
    free(path);
}

TEST(durations_read_as_people_write_them)
{
    static const struct {
        const char *text;
        int64_t seconds;
    } good[] = {{"5", 300},
                {"90s", 90},
                {"10m", 600},
                {"2H", 7200},
                {"7d", 604800},
                {"1h30m", 5400},
                {"2weeks", 1209600},
                {"-1", DURATION_FOR_EVER},
                {"Forever", DURATION_FOR_EVER}};
    static const char *const bad[] = {
        "", "0", "m", "-5", "1.5h", "1h30", "10x", "999999999999999w", "99999999999999999999"};
    int64_t seconds;
    for (size_t i = 0; i < COUNT_OF(good); i++)
        assert_true(duration_parse(good[i].text, &seconds) && seconds == good[i].seconds);
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_false(duration_parse(bad[i], &seconds));
}

TEST(any_text_survives_quoting)
{
    Random random = {3};
    for (int round = 0; round < 2000; round++) {
        char text[12] = "";
        for (int i = random_between(&random, 0, sizeof text - 1); i--;)
            text[i] = "a \"\\"[random_next(&random) % 4];
        const Word quoted = word_quoted(text);
        const char *cursor = quoted.text;
        Word word;
        assert_true(word_next(&cursor, &word) && !*cursor && !word.is_unclosed);
        assert_string_equal(word.text, text);
    }
}

TEST(mistakes_get_answers_that_help)
{
    static const char *const exchanges[][2] = {
        {"/BR.server.STATUS \r\n", "Server Name: "},
        {"kcik Bob", "there is no command /kcik: did you mean /kick?"},
        {"xyzzy", "/help lists yours"},
        {"kick", "PLAYER is missing. Usage: /kick PLAYER [REASON]"},
        {"kick \"Ada L", "a quote is not closed"},
        {"kick Ad", "Ad could be Ada Lovelace, Adam"},
        {"kick Zed", "nobody called Zed is known here"},
        {"kick Bo", "Bo is not here"},
        {"ban Bob soon", "soon is not a time"},
        {"unban Bob now", "too many words"},
        {"tp Bob 1 2", "a position is three numbers"},
        {"tp Bob 1 2 nan", "nan is not a number"},
        {"tp Bob 1 2 99999999999", "beyond the world's edge"},
        {"grantrole King Bob", "there is no role called King"},
        {"role allow Admin flying", "there is no permission called flying"},
        {"zone", "/zone needs one of the words that /help zone lists"},
        {"help zone", "/zone exclusive on|off: "},
        {"help /KICK", "/kick PLAYER [REASON]: Sends"},
        {"where", "is for a player in the game"},
        {"Chat.Command Chat.Command stop", "cannot run itself"},
        {"set max_players many", "max_players"},
        {"whois \"ada lovelace\"", "Ada Lovelace has the id"},
    };
    Venue *venue = venue_open();
    venue_admit(venue, "Ada Lovelace");
    venue_admit(venue, "Adam");
    Visitor *bob = venue_admit(venue, "Bob");
    venue_dismiss(venue, venue_admit(venue, "Bo"));
    for (size_t i = 0; i < COUNT_OF(exchanges); i++)
        assert_holds(venue_run(venue, "%s", exchanges[i][0]), exchanges[i][1]);
    venue_run(venue, "say %0507d", 0);
    assert_holds(visitor_heard(bob), "NEWS : 000");
    assert_holds(venue_run(venue, "say %0508d", 0), "at most 511 bytes");
    assert_holds(visitor_say(venue, bob, "/w Adam %0504d", 0), "at most 511 bytes");
    assert_lacks(visitor_say(venue, bob, "/kcik Adam"), "did you mean");
    assert_lacks(visitor_say(venue, bob, "/help"), "kick");
    assert_holds(visitor_heard(bob), "BrickCount");
    assert_string_equal(visitor_say(venue, bob, "/kick"), "ERROR : you may not kick players here\n");
    assert_int_equal(server_player_count(venue->server), 3);
    venue_close(venue);
}

static const char *complete(Venue *venue, Visitor *visitor, const char *line)
{
    guest_send(visitor->guest, (Message){.kind = MESSAGE_COMPLETE, .text = text_copy(line)});
    venue_wait(venue, 1);
    visitor->heard.count = 0;
    for (size_t i = 0; i < visitor->completions.count; i++) {
        write_bytes(&visitor->heard, visitor->completions.items[i].line,
                    strlen(visitor->completions.items[i].line));
        write_u8(&visitor->heard, ';');
    }
    write_u8(&visitor->heard, 0);
    return visitor_heard(visitor);
}

TEST(completion_offers_what_the_caller_may_use)
{
    Venue *venue = venue_open();
    venue_dismiss(venue, venue_admit(venue, "Away"));
    Visitor *ada = venue_admit(venue, "Ada L"), *boss = venue_admit_as(venue, "Boss", "Admin");
    venue_run(venue, "zone add Plot 0 0 0 9 9 9");
    assert_string_equal(complete(venue, ada, "/ki"), "");
    assert_string_equal(complete(venue, ada, "/kick "), "");
    assert_string_equal(complete(venue, ada, "/help ki"), "/help ki;");
    assert_string_equal(complete(venue, ada, "/trust a"), "/trust \"Ada L\";");
    assert_string_equal(complete(venue, ada, "/trust Boss f"), "/trust Boss full;");
    assert_string_equal(complete(venue, boss, "/KI"), "/kick;");
    assert_holds(boss->completions.items[0].hint, "kick PLAYER [REASON]: ");
    assert_string_equal(complete(venue, boss, "/kick "), "/kick \"Ada L\";/kick Boss;");
    assert_string_equal(complete(venue, boss, "/kick \"ada "), "/kick \"Ada L\";");
    assert_string_equal(complete(venue, boss, "/ban aw"), "/ban Away;");
    assert_string_equal(complete(venue, boss, "/ban Away 1h be"), "/ban Away 1h be;");
    assert_string_equal(complete(venue, boss, "/br.Bricks.ClearR"), "/br.Bricks.ClearRegion;");
    assert_string_equal(complete(venue, boss, "/zone rem"), "/zone remove;");
    assert_string_equal(complete(venue, boss, "/zone remove p"), "/zone remove Plot;");
    assert_string_equal(complete(venue, boss, "/role allow m"), "/role allow Moderator;");
    assert_string_equal(complete(venue, boss, "/role allow Moderator ignore.z"),
                        "/role allow Moderator ignore.zones;");
    assert_string_equal(complete(venue, boss, "/set pass"), "/set password;");
    CompletionList list = {0};
    server_complete(venue->server, "impo", &list);
    assert_true(list.count == 1 && strcmp(list.items[0].line, "import") == 0);
    completion_list_free(&list);
    venue_close(venue);
}

TEST(nobody_acts_on_an_equal_or_a_better)
{
    static const char *const lines[] = {"kick %s",
                                        "ban %s",
                                        "banaddress %s",
                                        "unban %s",
                                        "mute %s",
                                        "unmute %s",
                                        "disallow %s",
                                        "bring %s",
                                        "tp %s 0 0 0",
                                        "respawn %s",
                                        "rollback %s 5",
                                        "clearbricks %s",
                                        "ClearEntities %s",
                                        "ClearLooseEntities %s",
                                        "ClearFarEntities %s 1",
                                        "ClearRegion 0 0 0 9 9 9 %s",
                                        "grantrole Moderator %s"};
    Venue *venue = venue_open();
    Visitor *boss = venue_admit_as(venue, "Boss", "Admin");
    venue_admit_as(venue, "Peer", "Admin");
    venue_host(venue, "Host");
    for (size_t i = 0; i < 2 * COUNT_OF(lines); i++) {
        const char *line = lines[i / 2], *mark = strchr(line, '%');
        const char *answer = visitor_say(venue, boss, "/%.*s%s%s", (int)(mark - line), line,
                                         i % 2 ? "Peer" : "Host", mark + 2);
        assert_holds(answer, "ERROR");
        assert_holds(answer, "rank");
        venue_wait(venue, TICKS_PER_SECOND / 4);
    }
    assert_holds(visitor_say(venue, boss, "/ban Boss"), "yourself");
    assert_holds(visitor_say(venue, boss, "/import /"), "only the console and the host");
    assert_lacks(venue_log(venue), "] Boss: ");
    venue_close(venue);
}

TEST(rollback_undoes_the_griefer_and_keeps_the_rest)
{
    Venue *venue = venue_open();
    Visitor *ada = venue_admit(venue, "Ada"), *eve = venue_admit(venue, "Eve");
    Visitor *moderator = venue_admit_as(venue, "Mo", "Moderator");
    const BrickId wall = visitor_build(ada, int3(500, 0, 6)), old = visitor_build(eve, int3(600, 0, 6));
    visitor_say(venue, ada, "/trust Eve full");
    server_set_time(venue->server, VENUE_START_TIME + 3600);
    assert_ok(visitor_remove(eve, wall, &error));
    const BrickId litter = visitor_build(eve, int3(700, 0, 6)), later = visitor_build(ada, int3(800, 0, 6));
    venue_dismiss(venue, eve);
    server_set_time(venue->server, VENUE_START_TIME + 3600 + 4 * 60);

    assert_lacks(visitor_say(venue, moderator, "/rollback eve 5"), "ERROR");
    venue_wait(venue, TICKS_PER_SECOND);
    Brick brick;
    const World *world = ada->guest->world;
    assert_true(world_get(world, wall, &brick) && world_get(world, old, &brick) &&
                world_get(world, later, &brick));
    assert_false(world_get(world, litter, &brick));
    assert_holds(visitor_heard(ada), "Mo rolled back the work of Eve.");
    assert_holds(venue_log(venue), "] Mo: rollback eve 5\n");
    assert_holds(venue_run(venue, "brickcount Ada"), "Ada: 2 bricks, 0 entities, 0 components");
    venue_close(venue);
}

TEST(each_clearing_takes_only_what_it_names)
{
    // Each player has a brick, a near entity and a far one.
    static const struct {
        const char *line;
        size_t bricks, entities; // that are left
        const char *left_to_bob;
    } cases[] = {
        {"ClearBricks", 1, 4, "1 brick, 2"},
        {"ClearBricks Bob", 1, 4, "0 bricks, 2"},
        {"br.Bricks.Clear \"Bob\" 1", 1, 4, "0 bricks, 2"},
        {"ClearBricks public", 2, 4, "1 brick, 2"},
        {"ClearAllBricks", 0, 4, "0 bricks, 2"},
        {"Bricks.ClearAll 1", 0, 4, "0 bricks, 2"},
        {"Bricks.ClearRegion 600 0 6 10 10 6", 1, 4, "0 bricks, 2"},
        {"Bricks.ClearRegion 600 0 6 9 10 6", 2, 4, "1 brick, 2"},
        {"ClearEntities", 2, 2, "1 brick, 2"},
        {"ClearEntities Bob", 2, 2, "1 brick, 0"},
        {"ClearAllEntities", 2, 0, "1 brick, 0"},
        {"ClearLooseEntities", 2, 2, "1 brick, 2"},
        {"ClearLooseEntities Bob", 2, 2, "1 brick, 0"},
        {"ClearAllLooseEntities", 2, 0, "1 brick, 0"},
        {"ClearFarEntities 499", 2, 3, "1 brick, 2"},
        {"ClearFarEntities Bob 499", 2, 3, "1 brick, 1"},
        {"ClearFarEntities Bob", 2, 4, "1 brick, 2"},
        {"ClearAllFarEntities 499", 2, 2, "1 brick, 1"},
        {"ClearAllFarEntities 501", 2, 4, "1 brick, 2"},
    };
    Venue *venue = venue_open();
    Visitor *boss = venue_admit_as(venue, "Boss", "Admin"), *bob = venue_admit(venue, "Bob");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        venue_run(venue, "ClearAllEntities");
        venue_run(venue, "ClearAllBricks");
        venue_wait(venue, TICKS_PER_SECOND / 4);
        for (int who = 0; who < 2; who++) {
            Visitor *owner = who ? bob : boss;
            visitor_build(owner, int3(500 + 100 * who, 0, 6));
            assert_ok(visitor_put_entity(owner, 9000, vec3(1000, 100.0F * who, 50), &error));
            assert_ok(visitor_put_entity(owner, 9001, vec3(5000, 100.0F * who, 50), &error));
        }
        assert_lacks(visitor_say(venue, boss, "/%s", cases[i].line), "ERROR");
        if (bricks(venue) != cases[i].bricks || entities(venue) != cases[i].entities)
            fail_msg("%s left %zu bricks and %zu entities", cases[i].line, (size_t)bricks(venue),
                     entities(venue));
        assert_holds(venue_run(venue, "BrickCount Bob"), cases[i].left_to_bob);
    }
    venue_close(venue);
}

TEST(strangers_cannot_keep_the_server_sweeping)
{
    Venue *venue = venue_open();
    Visitor *eve = venue_admit(venue, "Eve"), *moderator = venue_admit_as(venue, "Mo", "Moderator");
    for (int i = 0; i < 4; i++)
        assert_lacks(visitor_say(venue, eve, "/clearbricks"), "ERROR");
    assert_holds(visitor_say(venue, eve, "/clearentities"), "wait 10 s");
    assert_holds(visitor_say(venue, venue_admit(venue, "Fresh key"), "/clearbricks"), "wait");
    int refused = 0;
    for (int i = 2; i < 12; i++) {
        char address[16];
        snprintf(address, sizeof address, "127.0.0.%d", i);
        refused += strstr(visitor_say(venue, venue_knock(venue, address, "Bot", address, ""), "/clearbricks"),
                          "wait") != NULL;
    }
    assert_in_range(refused, 5, 6);
    assert_lacks(visitor_say(venue, moderator, "/clearbricks Eve"), "ERROR");
    venue_close(venue);
}

TEST(zones_say_who_builds_where)
{
    Venue *venue = venue_open();
    Visitor *ada = venue_admit(venue, "Ada"), *boss = venue_admit_as(venue, "Boss", "Admin");
    visitor_say(venue, boss, "/tp 1001 2002 0");
    assert_holds(visitor_say(venue, boss, "/zone add \"Town Hall\" 20"), "from 800 1800 ");
    assert_refused(guest_place(ada->guest, int3(900, 1900, 6), &error), ERR_DENIED, "Town Hall");
    assert_holds(visitor_say(venue, ada, "/zones"), "may not: Town Hall");
    venue_run(venue, "role add Mason");
    assert_holds(venue_run(venue, "zone allowrole \"town hall\" mason"), "Who may build: the role Mason");
    venue_run(venue, "grantrole Mason Ada");
    visitor_build(ada, int3(900, 1900, 6));
    venue_run(venue, "zone disallowrole \"town hall\" mason");
    assert_refused(guest_place(ada->guest, int3(920, 1900, 6), &error), ERR_DENIED, "Town Hall");
    venue_run(venue, "zone open \"town hall\" on");
    venue_run(venue, "zone exclusive on");
    visitor_build(ada, int3(920, 1900, 6));
    assert_refused(guest_place(ada->guest, int3(5000, 0, 6), &error), ERR_DENIED, "zone");
    const BrickId theirs = visitor_build(boss, int3(940, 1900, 6));
    venue_run(venue, "zone shared \"town hall\" on");
    assert_ok(visitor_remove(ada, theirs, &error));
    venue_run(venue, "zone reset");
    visitor_build(ada, int3(5000, 0, 6));
    venue_run(venue, "role quota Mason bricks 3");
    assert_holds(venue_run(venue, "role show Mason"), "Quotas: 3 bricks\nHeld by: Ada\n");
    assert_refused(guest_place(ada->guest, int3(5020, 0, 6), &error), ERR_LIMIT, "3");
    venue_close(venue);
}

static float distance_to(const Venue *venue, const Visitor *visitor, Vec3 place)
{
    return vec3_length(vec3_sub(visitor_member(venue, visitor)->player.state.position, place));
}

TEST(travel_takes_players_where_it_says)
{
    World *world = world_create();
    place_brick(world, GRID_MAIN, brick_of(world, "PB_DefaultBrick", int3(10, 100, 60), int3(3000, 0, 60)));
    Venue *venue = venue_create();
    assert_ok(venue_start(venue, world, &error));
    Visitor *ada = venue_admit(venue, "Ada"), *moderator = venue_admit_as(venue, "Mo", "Moderator");
    visitor_say(venue, ada, "/tp -5000.4, 200, 0");
    assert_string_equal(visitor_say(venue, ada, "/where"), "ANSWER : You are at -5000 200 0.\n");
    assert_holds(venue_run(venue, "Server.PlayerPositions"), "| -5000.0 200.0 0.");
    visitor_say(venue, moderator, "/tp Ada");
    assert_true(distance_to(venue, moderator, vec3(-5000, 200, 0)) < 60);
    visitor_say(venue, moderator, "/respawn Ada");
    assert_true(distance_to(venue, ada, vec3(-5000, 200, 0)) > 1000);
    visitor_say(venue, moderator, "/bring Ada");
    assert_true(distance_to(venue, ada, vec3(-5000, 200, 0)) < 120);
    assert_holds(visitor_heard(ada), "teleported by Mo");

    venue_run(venue, "tp Ada 2950 0 0");
    PlayerState *body = &visitor_member(venue, ada)->player.state;
    body->yaw = body->pitch = 0;
    assert_lacks(visitor_say(venue, ada, "/ghost"), "ERROR");
    assert_true(distance_to(venue, ada, vec3(3020, 0, 0)) < 10);
    assert_holds(visitor_say(venue, ada, "/ghost"), "look at the wall");
    venue_close(venue);
}

// Each reading is a microsecond later, so time goes to whoever has the server look at the clock.
static int64_t counting_clock(void)
{
    static int64_t now;
    return now += 1000;
}

TEST(lag_ranks_the_busy_builder_first)
{
    Venue *venue = venue_create();
    venue->cpu_clock = counting_clock;
    assert_ok(venue_start(venue, NULL, &error));
    venue_admit(venue, "Idle");
    Visitor *slow = venue_admit(venue, "Slow"), *busy = venue_admit(venue, "Busy");
    for (int i = 0; i < 40; i++) {
        Edit edit = {0};
        for (int row = 0; row < 20; row++) {
            const Brick brick = brick_of(busy->guest->world, "PB_DefaultBrick", int3(10, 10, 6),
                                         int3(1000 + 20 * i, 20 * row, 6));
            edit_add(&edit, GRID_MAIN, &brick);
        }
        assert_ok(guest_edit(busy->guest, edit, &error));
        if (i % 8 == 0)
            visitor_build(slow, int3(-1000, 20 * i, 6));
        venue_wait(venue, 5);
    }
    const char *const orders[] = {"", "time", "bandwidth"};
    for (size_t i = 0; i < COUNT_OF(orders); i++) {
        const char *answer = venue_run(venue, "lag %s", orders[i]);
        assert_holds(answer, "\n1. Busy: ");
        assert_holds(answer, "owns 800 bricks, 0 entities (0 awake)\n2. Slow: ");
        assert_holds(answer, "\n3. Idle: ");
    }
    assert_holds(venue_run(venue, "owners"), "800 bricks");
    venue_close(venue);
}

TEST(status_has_the_form_that_hosts_know)
{
    Venue *venue = venue_open();
    venue_run(venue, "set name Yard");
    Visitor *moderator = venue_admit_as(venue, "Mo", "Moderator");
    visitor_build(moderator, int3(500, 0, 6));
    const char *status = venue_run(venue, "Server.Status");
    assert_holds(
        status,
        "Server Name: Yard\nDescription: \nBricks: 1\nComponents: 0\nTime: 0h 0m 0s\nPlayers:\n* Name ");
    assert_holds(
        status,
        "\n* Mo                       |    0ms | 0h 0m 0s    | Moderator        | 127.0.0.1       | ");
    assert_holds(venue_run(venue, "players"), "): Mo (Moderator)\n");
    venue_run(venue, "stop");
    assert_true(server_was_told_to_stop(venue->server));
    venue_close(venue);

    Server *server = server_of(world_create(), NULL, NULL);
    server_command(server, "stop");
    assert_false(server_was_told_to_stop(server));
    assert_ok(server_close(server, NULL, &error));
}

TEST(lag_shows_whose_bodies_are_awake)
{
    Venue *venue = venue_open();
    venue_admit(venue, "Idle");
    Visitor *piler = venue_admit(venue, "Piler");
    for (int32_t i = 0; i < 20; i++) {
        Edit edit = {0};
        const World *world = piler->guest->world;
        const Brick brick = brick_of(world, "PB_DefaultBrick", int3(5, 5, 6), int3(900, 0, 5000 + 20 * i));
        edit_add(&edit, GRID_MAIN, &brick);
        assert_ok(edit_lift(world, &edit, GRID_MAIN, &(Pose){.rotation = quat_identity()}, &error));
        assert_ok(guest_edit(piler->guest, edit, &error));
    }
    const char *answer = venue_run(venue, "lag time");
    assert_holds(answer, "\n1. Piler: ");
    assert_holds(answer, "20 entities (20 awake)");
    venue_close(venue);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_manual_has_the_table),
        cmocka_unit_test(durations_read_as_people_write_them),
        cmocka_unit_test(any_text_survives_quoting),
        cmocka_unit_test(mistakes_get_answers_that_help),
        cmocka_unit_test(completion_offers_what_the_caller_may_use),
        cmocka_unit_test(nobody_acts_on_an_equal_or_a_better),
        cmocka_unit_test(rollback_undoes_the_griefer_and_keeps_the_rest),
        cmocka_unit_test(each_clearing_takes_only_what_it_names),
        cmocka_unit_test(strangers_cannot_keep_the_server_sweeping),
        cmocka_unit_test(zones_say_who_builds_where),
        cmocka_unit_test(travel_takes_players_where_it_says),
        cmocka_unit_test(lag_ranks_the_busy_builder_first),
        cmocka_unit_test(status_has_the_form_that_hosts_know),
        cmocka_unit_test(lag_shows_whose_bodies_are_awake),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
