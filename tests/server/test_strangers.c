// What a client that breaks the protocol, or asks too much, can and cannot do to the others.
#include "guest.h"
#include "support/test.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    Server *server;
    Guest *bystander;
    char log[4096]; // the last line about a drop
    int bricks;
} Scene;

static void keep_line(void *context, const char *topic, const char *line)
{
    Scene *scene = context;
    if (strcmp(topic, "Net") == 0 && strstr(line, "dropped"))
        snprintf(scene->log, sizeof scene->log, "%s", line);
}

static Scene *open_scene(void)
{
    Scene *scene = NEW(Scene);
    scene->server = server_of(world_create(), NULL, &(ServerOptions){.log = {keep_line, scene}});
    scene->bystander = guest_visit(scene->server, "Ada");
    return scene;
}

static void close_scene(Scene *scene)
{
    assert_ok(server_close(scene->server, NULL, &error));
    guest_leave(scene->bystander);
    free(scene);
}

static void check_dropped(Scene *scene, Guest *guest, const char *words)
{
    guest_wait(guest, 1);
    assert_true(guest->was_dropped);
    assert_non_null(strstr(guest->reason.message, words));
    assert_non_null(strstr(scene->log, words));
    guest_leave(guest);
    assert_ok(guest_place(scene->bystander, int3(500 + 20 * scene->bricks++, 0, 6), &error));
    assert_int_equal(server_player_count(scene->server), 1);
}

static void send_raw(const Guest *guest, Delivery delivery, const uint8_t *bytes, size_t size)
{
    Parcel parcel = {.delivery = delivery};
    write_bytes(&parcel.bytes, bytes, size);
    pipe_send(link_pipe(guest->link), parcel);
}

TEST(a_client_that_talks_nonsense_is_dropped_with_a_logged_reason)
{
    const struct {
        Delivery delivery;
        uint8_t bytes[4];
        size_t size;
        const char *words;
    } cases[] = {
        {DELIVERY_SURE, {MESSAGE_EDIT, 1, 9}, 3, "ends too soon"},
        {DELIVERY_SURE, {MESSAGE_PATCH, 0, 0, 0}, 4, "a client sends no"},
        {DELIVERY_SURE, {0xff, 0x28, 0xb5, 0x2f}, 4, "a client sends no"},
        {DELIVERY_SURE, {MESSAGE_HELLO, 1, 'B', 0}, 4, "second hello"},
        {DELIVERY_LATEST, {MESSAGE_UNDO, 1}, 2, "unreliably"},
    };
    Scene *scene = open_scene();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Guest *broken = guest_visit(scene->server, "Broken");
        send_raw(broken, cases[i].delivery, cases[i].bytes, cases[i].size);
        check_dropped(scene, broken, cases[i].words);
    }
    close_scene(scene);
}

TEST(nothing_is_sent_or_taken_before_a_hello_and_silence_has_an_end)
{
    Scene *scene = open_scene();
    Guest *hasty = guest_connect(scene->server, (Peer){guest_id("Hasty"), "127.0.0.1"}, NULL);
    assert_int_equal(pipe_other_limit(link_pipe(hasty->link)), PIPE_FIRST_LIMIT);
    guest_send(hasty, (Message){.kind = MESSAGE_READY});
    check_dropped(scene, hasty, "before a hello");

    Guest *mute = guest_connect(scene->server, (Peer){guest_id("Mute"), "127.0.0.1"}, NULL);
    guest_wait(mute, 16 * TICKS_PER_SECOND);
    assert_int_equal(pipe_traffic(link_pipe(mute->link)).bytes_received, 0);
    check_dropped(scene, mute, "no hello");
    close_scene(scene);
}

TEST(a_burst_is_served_in_turn_and_a_flood_is_dropped)
{
    Scene *scene = open_scene();
    Guest *flooder = guest_visit(scene->server, "Flooder");
    for (int i = 0; i < 1000; i++)
        guest_send(flooder, (Message){.kind = MESSAGE_UNDO});
    guest_wait(flooder, 10 * TICKS_PER_SECOND);
    assert_false(flooder->was_dropped);
    assert_int_not_equal(flooder->refusal.code, ERR_NONE); // of the last
    for (int i = 0; i < 10000; i++)
        guest_send(flooder, (Message){.kind = MESSAGE_UNDO});
    guest_wait(flooder, 6 * TICKS_PER_SECOND);
    check_dropped(scene, flooder, "flooding");
    close_scene(scene);
}

static Edit floor_of(const World *world, int32_t z, int bricks)
{
    Edit edit = {0};
    for (int i = 0; i < bricks; i++) {
        const Brick brick =
            brick_of(world, "PB_DefaultMicroBrick", int3(1, 1, 1), int3(900 + i % 200 * 2, i / 200 * 2, z));
        edit_add(&edit, GRID_MAIN, &brick);
    }
    return edit;
}

TEST(a_stranger_builds_at_a_limited_pace_by_edit_or_by_undo)
{
    Scene *scene = open_scene();
    Guest *guest = guest_visit(scene->server, "Eager");
    assert_refused(guest_edit(guest, floor_of(guest->world, 1, 25001), &error), ERR_LIMIT, "at most 25000");
    assert_ok(guest_edit(guest, floor_of(guest->world, 1, 20000), &error));
    assert_ok(guest_ask(guest, MESSAGE_UNDO, &error));
    assert_refused(guest_ask(guest, MESSAGE_REDO, &error), ERR_LIMIT, "too fast");
    assert_ok(guest_place(scene->bystander, int3(500, 0, 6), &error));
    guest_wait(guest, 4 * TICKS_PER_SECOND);
    assert_ok(guest_ask(guest, MESSAGE_REDO, &error));
    guest_leave(guest);
    close_scene(scene);
}

TEST(refused_edits_cannot_fill_the_catalog_even_with_new_keys)
{
    Scene *scene = open_scene();
    const Catalog *catalog = world_catalog(server_world(scene->server));
    assert_ok(guest_place(scene->bystander, int3(500, 0, 6), &error));
    Error last = {0};
    for (int round = 0; round < 8; round++) {
        Guest *guest = guest_visit(scene->server, (const char[]){'K', (char)('a' + round), 0});
        Edit edit = {0};
        for (int i = 1; i <= 1000; i++) {
            const Brick brick =
                brick_of(guest->world, "PB_DefaultMicroBrick", int3(i, round + 1, 1), int3(0, 0, 900));
            edit_add(&edit, GRID_MAIN, &brick);
        }
        assert_int_not_equal(guest_edit(guest, edit, &last), ERR_NONE);
        guest_leave(guest);
    }
    assert_non_null(strstr(last.message, "new sizes"));
    assert_in_range(catalog_kind_count(catalog), 4000, 4200);
    assert_ok(guest_place(scene->bystander, int3(600, 0, 6), &error)); // a known size costs nothing
    close_scene(scene);
}

TEST(a_material_that_the_world_lacks_is_refused_and_the_player_stays)
{
    Scene *scene = open_scene();
    Guest *ada = scene->bystander;
    Edit edit = floor_of(ada->world, 1, 1);
    assert_ok(catalog_add_material(world_catalog(ada->world), "BMC_Velvet",
                                   &edit.steps.items[0].brick.traits.material, &error));
    assert_refused(guest_edit(ada, edit, &error), ERR_LIMIT, "no material \"BMC_Velvet\"");
    assert_ok(guest_place(ada, int3(500, 0, 6), &error));
    close_scene(scene);
}

TEST(a_player_who_joins_again_takes_their_own_place_but_never_the_hosts)
{
    Scene *scene = open_scene();
    Guest *first = scene->bystander;
    scene->bystander = guest_visit(scene->server, "Ada");
    check_dropped(scene, first, "joined again");

    Guest *host = guest_join(scene->server, "Host"), *twin = guest_visit(scene->server, "Host");
    assert_non_null(strstr(twin->reason.message, "you are the host"));
    assert_ok(guest_place(host, int3(900, 0, 6), &error));
    guest_leave(twin);
    guest_leave(host);
    close_scene(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_client_that_talks_nonsense_is_dropped_with_a_logged_reason),
        cmocka_unit_test(nothing_is_sent_or_taken_before_a_hello_and_silence_has_an_end),
        cmocka_unit_test(a_burst_is_served_in_turn_and_a_flood_is_dropped),
        cmocka_unit_test(a_stranger_builds_at_a_limited_pace_by_edit_or_by_undo),
        cmocka_unit_test(refused_edits_cannot_fill_the_catalog_even_with_new_keys),
        cmocka_unit_test(a_material_that_the_world_lacks_is_refused_and_the_player_stays),
        cmocka_unit_test(a_player_who_joins_again_takes_their_own_place_but_never_the_hosts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
