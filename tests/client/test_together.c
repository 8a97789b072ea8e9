// The screens for playing together, worked by SDL's events against real servers on loopback.
#include "base/text.h"
#include "client/screens.h"
#include "client/shot.h"
#include "client/travel.h"
#include "formats/world_file.h"
#include "net/known_servers.h"
#include "platform/clock.h"
#include "platform/file.h"
#include "server/identity.h"
#include "server/service.h"
#include "server/state.h"
#include "support/bricks.h"
#include "support/test.h"

#include <string.h>

typedef struct {
    char *home; // their data folder
    Play play;
    Travel *travel;
    Shot shot;
} Person;

typedef struct {
    char *folder;
    Jobs *jobs;
    Service *service;
    Address address;
    Person people[2];
} Party;

static void become(const Person *person)
{
    setenv("XDG_DATA_HOME", person->home, 1);
    setenv("XDG_CACHE_HOME", person->home, 1);
}

static void start_server(Party *party, const char *key_name, uint16_t port)
{
    char *key_path = text_format("%s/%s", party->folder, key_name);
    KeyPair keys;
    assert_ok(key_pair_open(key_path, &keys, &error));
    free(key_path);
    party->service = service_create(&(ServerOptions){.data_folder = party->folder, .is_dedicated = true});
    assert_ok(service_listen(party->service, "127.0.0.1", port, &keys, &error));
    World *world = world_create();
    place_brick(world, GRID_MAIN, brick_of(world, "PB_DefaultBrick", int3(10, 10, 6), int3(0, 0, 6)));
    assert_ok(service_adopt(party->service, world, NULL, &error));
    party->address = (Address){"127.0.0.1", service_port(party->service)};
}

static int open_party(void **state)
{
    Party *party = *state = NEW(Party);
    party->folder = scratch_create();
    party->jobs = jobs_create(1);
    for (size_t i = 0; i < COUNT_OF(party->people); i++) {
        Person *person = &party->people[i];
        person->home = text_format("%s/person%zu", party->folder, i);
        become(person);
        assert_ok(local_set_name(i ? "Bob" : "Ada", &error));
        assert_ok(play_init(&person->play, NULL, &error));
        person->play.width = 1280;
        person->play.height = 720;
        person->play.hosting.bind = "127.0.0.1";
        person->travel = travel_create(party->jobs, NULL, false);
    }
    start_server(party, "first.key", 0);
    return 0;
}

static void step(Party *party)
{
    for (int due = party->service ? service_take_due(party->service) : 0; due > 0; due--)
        service_step(party->service);
    for (size_t i = 0; i < COUNT_OF(party->people); i++) {
        Person *person = &party->people[i];
        become(person);
        play_advance(&person->play, clock_now());
        assert_ok(travel_advance(person->travel, &person->play, &error));
        shot_compose(&person->shot, &person->play);
    }
    clock_sleep_until(clock_now() + NS_PER_SECOND / 200);
}

// The limit only keeps a broken test from hanging.
#define await(party, condition) \
    for (const int64_t end = clock_now() + 60 * NS_PER_SECOND; !(condition); step(party)) \
    check_time(party, end, #condition)

static void check_time(const Party *party, int64_t end, const char *condition)
{
    const Play *play = &party->people[0].play;
    if (clock_now() >= end)
        fail_msg("never %s. Ada is at the screen '%s'; her last trip ended with '%s'", condition,
                 screen_name(play->screen), play->trip.failure.message);
}

static void stop_server(Party *party)
{
    assert_ok(service_close(party->service, NULL, &error));
    party->service = NULL;
}

static int close_party(void **state)
{
    Party *party = *state;
    stop_server(party);
    for (size_t i = COUNT_OF(party->people); i--;) {
        Person *person = &party->people[i];
        char *saved_to;
        become(person);
        assert_ok(travel_finish(person->travel, &person->play, &saved_to, &error));
        free(saved_to);
        travel_destroy(person->travel);
        shot_free(&person->shot);
        play_free(&person->play);
        free(person->home);
    }
    jobs_destroy(party->jobs);
    scratch_remove(party->folder);
    free(party);
    return 0;
}

static void send_event(Person *person, SDL_Event event)
{
    become(person);
    play_handle_event(&person->play, &event);
}

static void tap(Person *person, SDL_Scancode scancode)
{
    const SDL_Keycode key = SDL_GetKeyFromScancode(scancode, SDL_KMOD_NONE, true);
    send_event(person, (SDL_Event){.key = {.type = SDL_EVENT_KEY_DOWN, .scancode = scancode, .key = key}});
    send_event(person, (SDL_Event){.key = {.type = SDL_EVENT_KEY_UP, .scancode = scancode, .key = key}});
}

static void type(Person *person, const char *text)
{
    send_event(person, (SDL_Event){.text = {.type = SDL_EVENT_TEXT_INPUT, .text = text}});
}

static void enter(Person *person, const char *text)
{
    type(person, text);
    tap(person, SDL_SCANCODE_RETURN);
}

// By its place in the order of the focus.
static void press_button(Person *person, int place)
{
    person->play.ui.focus = place;
    tap(person, SDL_SCANCODE_RETURN);
}

static void set_out(Party *party, Person *person)
{
    become(person);
    person->play.trip = (Trip){.address = party->address, .hello = local_hello()};
    person->play.wish = WISH_JOIN;
    step(party);
}

static void arrive(Party *party, Person *person)
{
    set_out(party, person);
    await(party, person->play.screen == SCREEN_PLAYING && person->play.replica.roster.fellows.count);
}

static void run(const Party *party, const char *line)
{
    server_command(service_server(party->service), line);
}

static bool has_heard(const Person *person, const char *words)
{
    const Chat *chat = &person->play.replica.chat;
    for (size_t i = 0; i < chat->heard.count; i++)
        if (strstr(chat->heard.items[i].text, words))
            return true;
    return false;
}

static bool shows_label(const Person *person, const char *text)
{
    for (size_t i = 0; i < person->shot.prospect.labels.count; i++)
        if (strcmp(person->shot.prospect.labels.items[i].text, text) == 0)
            return true;
    return false;
}

static size_t ghosts_shown(const Person *person)
{
    size_t count = 0;
    for (size_t i = 0; i < person->shot.props.count; i++)
        count += person->shot.props.items[i].is_ghost;
    return count;
}

static void look(Person *person, float yaw, float pitch)
{
    play_turn(&person->play, yaw - person->play.controls.yaw, pitch - person->play.controls.pitch);
}

static uint64_t bricks_of(const Person *person)
{
    return person->play.replica.world ? world_brick_count(person->play.replica.world) : 0;
}

static void build(Person *person)
{
    play_press(&person->play, ACTION_USE, 0);
    play_release(&person->play, ACTION_USE, 0);
}

static void players_see_each_other_and_what_they_are_about_to_build(void **state)
{
    Party *party = *state;
    Person *ada = &party->people[0], *bob = &party->people[1];
    arrive(party, ada);
    arrive(party, bob);
    run(party, "tp Ada 1000 0 0");
    run(party, "tp Bob 1300 0 0");
    await(party, ada->play.player.position.x > 900 && bob->play.player.position.x > 1200);
    look(ada, 0, 0.1F);
    look(bob, PI, -0.5F);
    await(party, shows_label(ada, "Bob") && ghosts_shown(ada) == 1);
    assert_float_equal(ada->shot.prospect.labels.items[0].x, 0.5, 0.02);

    tap(ada, SDL_SCANCODE_F4);
    build(bob);
    assert_int_equal(bricks_of(bob), 2); // before the server has heard of it
    await(party, bricks_of(ada) == 2);
    const Rgb changed = pulse_color(ARRIVAL_BRICK);
    size_t pulses = 0;
    for (size_t i = 0; i < ada->shot.outlines.count; i++)
        pulses += memcmp(&ada->shot.outlines.items[i].color, &changed, sizeof changed) == 0;
    assert_int_equal(pulses, 1);

    look(ada, PI, 0);
    await(party, !shows_label(ada, "Bob"));
    run(party, "zone add Lawn 700 -100 0 900 100 100");
    look(ada, PI, -0.25F);
    await(party, shows_label(ada, "Lawn") && ada->shot.prospect.preview.obstacle.code == ERR_DENIED);
}

static void chat_is_typed_completed_and_recalled_and_moves_nobody(void **state)
{
    Party *party = *state;
    Person *ada = &party->people[0], *bob = &party->people[1];
    arrive(party, ada);
    arrive(party, bob);
    tap(ada, SDL_SCANCODE_RETURN);
    send_event(ada,
               (SDL_Event){.key = {.type = SDL_EVENT_KEY_DOWN, .scancode = SDL_SCANCODE_W, .key = SDLK_W}});
    assert_int_equal(ada->play.controls.held[ACTION_WALK], 0);
    type(ada, "wörldx");
    tap(ada, SDL_SCANCODE_BACKSPACE);
    tap(ada, SDL_SCANCODE_HOME);
    enter(ada, "hello ");
    assert_int_equal(ada->play.screen, SCREEN_PLAYING);
    await(party, has_heard(bob, "hello wörld"));

    tap(ada, SDL_SCANCODE_SLASH);
    tap(ada, SDL_SCANCODE_UP);
    assert_string_equal(ada->play.replica.chat.draft.text, "hello wörld");
    tap(ada, SDL_SCANCODE_DOWN);
    type(ada, "whisper B");
    tap(ada, SDL_SCANCODE_TAB);
    await(party, strcmp(ada->play.replica.chat.draft.text, "/whisper Bob ") == 0);
    enter(ada, "psst");
    await(party, has_heard(bob, "psst"));
}

static void the_list_of_players_trusts_rolls_back_and_kicks(void **state)
{
    enum { FULL_TRUST = 3, KICK = 8, ROLL_BACK = 10 };
    Party *party = *state;
    Person *ada = &party->people[0], *bob = &party->people[1];
    arrive(party, ada);
    arrive(party, bob);
    run(party, "grantrole Moderator Ada");
    run(party, "tp Bob 1000 0 0");
    await(party, bob->play.player.position.x > 900 && replica_may(&ada->play.replica, PERMISSION_KICK) &&
                     ada->play.replica.roster.fellows.count == 2);
    look(bob, 0, -0.5F);
    build(bob);
    await(party, bricks_of(ada) == 2);

    tap(ada, SDL_SCANCODE_TAB);
    tap(ada, SDL_SCANCODE_DOWN);
    press_button(ada, FULL_TRUST);
    await(party, bob->play.replica.roster.fellows.items[0].entry.trust_received == TRUST_FULL);
    press_button(ada, ROLL_BACK);
    assert_int_equal(ada->play.screen, SCREEN_CONFIRM);
    enter(ada, "5");
    await(party, bricks_of(bob) == 1);

    tap(ada, SDL_SCANCODE_TAB);
    press_button(ada, KICK);
    enter(ada, "time for bed");
    await(party, bob->play.screen == SCREEN_DISCONNECTED);
    assert_non_null(strstr(bob->play.trip.failure.message, "time for bed"));
    tap(bob, SDL_SCANCODE_RETURN);
    await(party, bob->play.screen == SCREEN_PLAYING);
}

static void a_password_is_asked_for_and_a_changed_key_needs_a_yes(void **state)
{
    Party *party = *state;
    Person *ada = &party->people[0];
    run(party, "set password open sesame");
    set_out(party, ada);
    await(party, ada->play.screen == SCREEN_PASSWORD);
    enter(ada, "guess");
    await(party, strstr(ada->play.trip.failure.message, "wrong"));
    assert_int_equal(ada->play.screen, SCREEN_PASSWORD);
    enter(ada, "open sesame");
    await(party, ada->play.screen == SCREEN_PLAYING);

    stop_server(party);
    await(party, ada->play.screen == SCREEN_DISCONNECTED);
    start_server(party, "second.key", party->address.port);
    tap(ada, SDL_SCANCODE_RETURN);
    await(party, ada->play.screen == SCREEN_KEY_CHANGED);
    tap(ada, SDL_SCANCODE_RETURN); // the safe answer has the focus
    assert_int_equal(ada->play.screen, SCREEN_JOIN);
    tap(ada, SDL_SCANCODE_RETURN);
    await(party, ada->play.screen == SCREEN_KEY_CHANGED);
    assert_int_equal(server_player_count(service_server(party->service)), 0);
    assert_string_equal(ada->play.trip.hello.password, "");
    press_button(ada, 1);
    await(party, ada->play.screen == SCREEN_PLAYING);
}

static void a_world_is_hosted_found_kept_as_a_favourite_and_joined(void **state)
{
    enum { HOST = 3, PORT = 3, ADD = 2, SEARCH = 3, FOUND = 3, FAVOURITE = 2 };
    Party *party = *state;
    Person *ada = &party->people[0], *bob = &party->people[1];
    ada->play.wish = WISH_GO_HOME;
    await(party, ada->play.screen == SCREEN_PLAYING && replica_may(&ada->play.replica, PERMISSION_SAVE));
    tap(ada, SDL_SCANCODE_ESCAPE);
    press_button(ada, HOST);
    assert_int_equal(ada->play.screen, SCREEN_HOST);
    type(ada, " two");
    ada->play.ui.focus = PORT;
    enter(ada, "9");
    assert_non_null(strstr(ada->play.hosting.problem.message, "a port is a number"));
    field_set(&ada->play.hosting.port_field, "");
    enter(ada, "0");
    await(party, ada->play.hosting.port);

    bob->play.joining.search_target = (Address){"127.0.0.1", ada->play.hosting.port};
    become(bob);
    play_open(&bob->play, SCREEN_JOIN);
    step(party);
    assert_null(bob->play.joining.discovery);
    press_button(bob, SEARCH);
    await(party, bob->play.joining.found_count == 1);
    bob->play.ui.focus = FOUND - 1;
    tap(bob, SDL_SCANCODE_TAB);
    press_button(bob, ADD);
    assert_int_equal(bob->play.joining.favourites.count, 1);
    assert_string_equal(bob->play.joining.favourites.items[0].name, "Brickyard two");
    field_set(&bob->play.joining.address, "");
    press_button(bob, FAVOURITE);
    await(party, bricks_of(bob) == bricks_of(ada) && bob->play.screen == SCREEN_PLAYING);
    assert_int_equal(world_content_hash(bob->play.replica.world, NULL),
                     world_content_hash(ada->play.replica.world, NULL));

    ada->play.wish = WISH_STOP_HOSTING;
    await(party, bob->play.screen == SCREEN_DISCONNECTED);
}

static void the_menu_downloads_the_world_and_uploads_another(void **state)
{
    enum { DOWNLOAD = 5, UPLOAD = 6 };
    Party *party = *state;
    Person *ada = &party->people[0], *bob = &party->people[1];
    arrive(party, ada);
    arrive(party, bob);
    run(party, "grantrole Admin Ada");
    await(party, replica_may(&ada->play.replica, PERMISSION_DOWNLOAD_WORLD));
    tap(ada, SDL_SCANCODE_ESCAPE);
    press_button(ada, DOWNLOAD);
    char *path = text_format("%s/brickyard/worlds/World.brz", ada->home);
    await(party, file_exists(path));

    run(party, "clearallbricks");
    await(party, bricks_of(bob) == 0);
    tap(ada, SDL_SCANCODE_ESCAPE);
    press_button(ada, UPLOAD);
    tap(ada, SDL_SCANCODE_TAB);
    assert_string_equal(ada->play.uploading.path.text, path);
    free(path);
    press_button(ada, 0);
    await(party,
          bob->play.replica.welcomes == 2 && bricks_of(bob) == 1 && bob->play.screen == SCREEN_PLAYING);
}

static void a_silent_server_shows_as_lag(void **state)
{
    Party *party = *state;
    Person *ada = &party->people[0];
    arrive(party, ada);
    Service *service = party->service;
    party->service = NULL;
    await(party, ada->play.gauge.lag == LAG_SILENT);
    party->service = service;
    await(party, ada->play.gauge.lag != LAG_SILENT);
}

#define AT_A_PARTY(test) cmocka_unit_test_setup_teardown(test, open_party, close_party)

int main(void)
{
    const struct CMUnitTest tests[] = {
        AT_A_PARTY(players_see_each_other_and_what_they_are_about_to_build),
        AT_A_PARTY(chat_is_typed_completed_and_recalled_and_moves_nobody),
        AT_A_PARTY(the_list_of_players_trusts_rolls_back_and_kicks),
        AT_A_PARTY(a_password_is_asked_for_and_a_changed_key_needs_a_yes),
        AT_A_PARTY(a_world_is_hosted_found_kept_as_a_favourite_and_joined),
        AT_A_PARTY(the_menu_downloads_the_world_and_uploads_another),
        AT_A_PARTY(a_silent_server_shows_as_lag),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
