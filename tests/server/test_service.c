// A Service on a real loopback port.
#include "server/service.h"

#include "base/text.h"
#include "formats/save.h"
#include "guest.h"
#include "net/dialer_thread.h"
#include "net/discovery.h"
#include "platform/clock.h"
#include "platform/file.h"
#include "server/settings_file.h"
#include "support/test.h"

#include <string.h>
#include <unistd.h>

#define LOOPBACK "127.0.0.1"

// Of a millisecond each. It only keeps a broken test from hanging.
enum { MOST_WAITS = 60000 };

typedef struct {
    DialerThread *dialer;
    Guest *guest;
} Caller;

static void collect(void *lines, const char *topic, const char *line)
{
    const size_t used = strlen(lines);
    snprintf((char *)lines + used, 4096 - used, "%s: %s\n", topic, line);
}

static Service *open_service(const ServerOptions *options)
{
    Service *service = service_create(options);
    const KeyPair keys = key_pair_from_seed(0);
    assert_ok(service_listen(service, LOOPBACK, 0, &keys, &error));
    assert_ok(service_adopt(service, world_create(), "world.brdb", &error));
    return service;
}

// `service` and `guest` may be NULL.
static void wait_a_little(Service *service, Guest *guest, int *waits)
{
    assert_true(++*waits < MOST_WAITS);
    clock_sleep_until(clock_now() + NS_PER_SECOND / 1000);
    if (service && *waits % 4 == 0)
        service_step(service);
    if (guest)
        guest_listen(guest);
}

static Caller call(Service *service, const char *name, uint64_t seed)
{
    Caller caller = {0};
    Pipe *pipe = NULL;
    const DialerOptions options = {.address = {LOOPBACK, service_port(service)},
                                   .keys = key_pair_from_seed(seed)};
    assert_ok(dialer_thread_start(&options, &caller.dialer, &pipe, &error));
    caller.guest = guest_on(NULL, link_create(pipe, FROM_CLIENT, true), NULL);
    guest_greet(caller.guest, name, "");
    for (int waits = 0; !caller.guest->world && !caller.guest->was_dropped;)
        wait_a_little(service, caller.guest, &waits);
    return caller;
}

static void assert_sent_away(Caller caller, const char *words)
{
    for (int waits = 0; !caller.guest->was_dropped;)
        wait_a_little(NULL, caller.guest, &waits);
    if (!strstr(caller.guest->reason.message, words))
        fail_msg("'%s' is not in '%s'", words, caller.guest->reason.message);
    guest_leave(caller.guest);
    dialer_thread_stop(caller.dialer);
}

static void build(Service *service, Guest *guest)
{
    Edit edit = {0};
    const Brick brick = brick_of(guest->world, "PB_DefaultBrick", int3(10, 10, 6), int3(200, 200, 6));
    edit_add(&edit, GRID_MAIN, &brick);
    guest_send(guest, (Message){.kind = MESSAGE_EDIT, .edit = edit});
    for (int waits = 0; !guest->applied_count && !guest->refusal.code;)
        wait_a_little(service, guest, &waits);
    assert_string_equal(guest->refusal.message, "");
}

static uint64_t bricks_saved(void)
{
    World *world = NULL;
    LoadReport report = {0};
    assert_ok(world_load("world.brdb", &(LoadOptions){0}, &world, &report, &error));
    const uint64_t count = world_brick_count(world);
    load_report_free(&report);
    world_destroy(world);
    return count;
}

TEST(closing_saves_and_tells_the_clients_why)
{
    Service *service = open_service(NULL);
    const Caller ada = call(service, "Ada", 1);
    const KeyPair keys = key_pair_from_seed(1);
    const Uuid id = key_player_id(&keys.public_key);
    assert_memory_equal(&ada.guest->welcome.id, &id, sizeof id);
    build(service, ada.guest);
    assert_ok(service_close(service, NULL, &error));
    assert_sent_away(ada, "the server has stopped");
    assert_int_equal(bricks_saved(), 1);
}

TEST(a_client_that_has_gone_silent_does_not_stop_the_save)
{
    Service *service = open_service(NULL);
    Dialer *dialer = NULL;
    Pipe *pipe = NULL;
    const DialerOptions options = {.address = {LOOPBACK, service_port(service)},
                                   .keys = key_pair_from_seed(2)};
    assert_ok(dialer_open(&options, &dialer, &pipe, &error));
    Guest *bob = guest_on(NULL, link_create(pipe, FROM_CLIENT, true), NULL);
    guest_greet(bob, "Bob", "");
    for (int waits = 0; !bob->world; dialer_pump(dialer, clock_now()))
        wait_a_little(service, bob, &waits);
    const Caller ada = call(service, "Ada", 1);
    build(service, ada.guest);
    assert_ok(service_close(service, NULL, &error));
    assert_int_equal(bricks_saved(), 1);
    assert_sent_away(ada, "the server has stopped");
    guest_leave(bob);
    dialer_close(dialer);
}

static ServerInfo ask_lan(Service *service)
{
    Discovery *discovery = discovery_create();
    const FoundServer *found = NULL;
    assert_ok(discovery_ask(discovery, DISCOVERY_LOOPBACK, service_port(service), &error));
    ServerInfo info = {0};
    for (int waits = 0; !info.most_players; wait_a_little(service, NULL, &waits))
        for (size_t i = discovery_poll(discovery, &found); i-- > 0;)
            if (found[i].address.port == service_port(service))
                info = found[i].info;
    discovery_destroy(discovery);
    return info;
}

TEST(a_full_server_says_so_and_its_listing_follows_players_and_settings)
{
    Settings settings = settings_default();
    settings.max_players = 1;
    Service *service = open_service(&(ServerOptions){.settings = &settings});
    const Caller ada = call(service, "Ada", 1);
    assert_sent_away(call(service, "Bob", 2), "full");

    settings.max_players = 2;
    char *name = text_format("%062d\xc3\xa9", 0); // the listing has no room for all of the last character
    assert_ok(settings_set(&settings, "name", name, &error));
    server_set_settings(service_server(service), &settings);
    const Caller bob = call(service, "Bob", 2);
    assert_false(bob.guest->was_dropped);
    assert_ok(settings_set(&settings, "password", "x", &error));
    server_set_settings(service_server(service), &settings);
    service_step(service);
    const ServerInfo info = ask_lan(service);
    name[62] = 0;
    assert_string_equal(info.name, name);
    assert_true(info.players == 2 && info.most_players == 2 && info.has_password);
    free(name);

    service_stop_listening(service);
    assert_sent_away(ada, "shut down");
    assert_sent_away(bob, "shut down");
    service_step(service);
    assert_int_equal(server_player_count(service_server(service)), 0);
    assert_ok(service_close(service, NULL, &error));
}

TEST(a_port_in_use_is_refused_before_there_is_a_world)
{
    Service *first = open_service(NULL), *second = service_create(NULL);
    const KeyPair keys = key_pair_from_seed(1);
    assert_refused(service_listen(second, LOOPBACK, service_port(first), &keys, &error), ERR_IO, "in use");
    assert_int_equal(service_port(second), 0);
    assert_ok(service_close(second, NULL, &error));
    assert_ok(service_close(first, NULL, &error));
}

TEST(only_what_changes_while_it_runs_is_written_to_the_settings_file)
{
    char log[4096] = "";
    Settings settings = settings_default(), kept = settings;
    assert_ok(settings_create("data/" SETTINGS_FILE_NAME, &settings, &error));
    assert_ok(settings_set(&settings, "name", "For one run", &error));
    Service *service =
        open_service(&(ServerOptions){.settings = &settings, .data_folder = "data", .log = {collect, log}});
    settings.max_players = 500;
    server_set_settings(service_server(service), &settings);
    service_step(service);
    assert_ok(settings_read("data/" SETTINGS_FILE_NAME, &kept, (Log){0}, &error));
    assert_int_equal(kept.max_players, 500);
    assert_string_equal(kept.name, "Brickyard");
    assert_non_null(strstr(log, "the new max_players takes effect when hosting next starts"));

    assert_ok(file_write("data/" SETTINGS_FILE_NAME, (Bytes){(const uint8_t *)"oops", 4}, &error));
    settings.max_players = 5;
    server_set_settings(service_server(service), &settings);
    assert_ok(service_close(service, NULL, &error));
    assert_non_null(strstr(log, "will be forgotten when the server stops: data/settings.ini: line 1"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(closing_saves_and_tells_the_clients_why),
        IN_SCRATCH(a_client_that_has_gone_silent_does_not_stop_the_save),
        IN_SCRATCH(a_full_server_says_so_and_its_listing_follows_players_and_settings),
        IN_SCRATCH(a_port_in_use_is_refused_before_there_is_a_world),
        IN_SCRATCH(only_what_changes_while_it_runs_is_written_to_the_settings_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
