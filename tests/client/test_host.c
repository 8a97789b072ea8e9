// The server inside the game: alone, open to others, and with its files damaged. And who its player is.
#include "client/host.h"

#include "base/text.h"
#include "formats/save.h"
#include "net/dialer_thread.h"
#include "platform/clock.h"
#include "platform/file.h"
#include "support/test.h"

#include <dirent.h>
#include <netinet/in.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define LOOPBACK "127.0.0.1"
#define HOSTING "brickyard/hosting"

typedef struct {
    Host *host;
    Link *link;
    Uuid id;
} Solo;

typedef struct {
    DialerThread *dialer;
    Link *link;
} Caller;

static int enter_with_a_world(void **state)
{
    assert_int_equal(enter_scratch(state), 0);
    World *world = world_create();
    assert_ok(world_write(world, "empty.brz", FORMAT_BRZ, NULL, &error));
    world_destroy(world);
    return 0;
}

static void put(const char *folder, const char *name, const char *text)
{
    char *path = text_format("%s/%s", folder, name);
    assert_ok(folder_make(folder, &error));
    assert_ok(file_write(path, (Bytes){(const uint8_t *)text, strlen(text)}, &error));
    free(path);
}

static void assert_holds(const char *path, const char *text)
{
    Buffer bytes = {0};
    assert_ok(file_read(path, 4096, &bytes, &error));
    write_u8(&bytes, 0);
    assert_string_equal((const char *)bytes.items, text);
    array_free(&bytes);
}

static int network_sockets(void)
{
    int count = 0;
    DIR *folder = opendir("/proc/self/fd");
    assert_non_null(folder);
    for (const struct dirent *entry; (entry = readdir(folder));) {
        int domain = 0;
        getsockopt((int)strtol(entry->d_name, NULL, 10), SOL_SOCKET, SO_DOMAIN, &domain,
                   &(socklen_t){sizeof domain});
        count += domain == AF_INET || domain == AF_INET6;
    }
    closedir(folder);
    return count;
}

// Until the link closes, which gives false, or brings a WELCOME, if `id` asks for one.
static bool await(Link *link, Uuid *id, Error *reason)
{
    for (int waits = 0; waits < 60000; waits++) {
        Message message;
        Parcel parcel;
        if (!id) {
            const PipeResult result = pipe_receive(link_pipe(link), &parcel, reason);
            if (result == PIPE_CLOSED)
                return false;
            if (result == PIPE_PARCEL)
                parcel_free(&parcel);
        } else {
            const LinkResult result = link_receive(link, NULL, &message, reason);
            if (result == LINK_MESSAGE) {
                assert_int_equal(message.kind, MESSAGE_WELCOME);
                *id = message.welcome.id;
                message_free(&message);
            }
            if (result != LINK_EMPTY)
                return result == LINK_MESSAGE;
        }
        clock_sleep_until(clock_now() + NS_PER_SECOND / 1000);
    }
    fail();
    return false;
}

static Solo play(void)
{
    Solo solo = {.host = host_start("empty.brz", (ServerOptions){0})};
    const char *title = NULL;
    assert_ok(host_connect(solo.host, &solo.link, &title, &error));
    link_send(solo.link, &(Message){.kind = MESSAGE_HELLO, .hello = local_hello()}, NULL);
    assert_true(await(solo.link, &solo.id, &(Error){0}));
    return solo;
}

static void quit(Solo solo)
{
    link_close(solo.link, NULL);
    assert_ok(host_stop(solo.host, NULL, &error));
    host_destroy(solo.host);
}

static Caller call(const Host *host, const char *password)
{
    Caller caller = {0};
    Pipe *pipe = NULL;
    const DialerOptions options = {.address = {LOOPBACK, host_port(host)}, .keys = key_pair_from_seed(1)};
    assert_ok(dialer_thread_start(&options, &caller.dialer, &pipe, &error));
    caller.link = link_create(pipe, FROM_CLIENT, true);
    Message hello = {.kind = MESSAGE_HELLO, .hello.name = "Visitor"};
    snprintf(hello.hello.password, sizeof hello.hello.password, "%s", password);
    link_send(caller.link, &hello, NULL);
    return caller;
}

static void assert_sent_away(Caller caller, const char *words)
{
    Error reason = {0};
    assert_false(await(caller.link, NULL, &reason));
    if (!strstr(reason.message, words))
        fail_msg("'%s' is not in '%s'", words, reason.message);
    link_close(caller.link, NULL);
    dialer_thread_stop(caller.dialer);
}

TEST(single_player_opens_no_socket_and_makes_no_hosting_folder)
{
    const int before = network_sockets();
    const Solo solo = play();
    assert_int_equal(network_sockets(), before);
    assert_int_equal(host_port(solo.host), 0);
    assert_null(host_warning(solo.host));
    quit(solo);
    assert_false(file_exists(HOSTING));
}

TEST(others_can_join_while_it_is_open_and_its_key_and_settings_last)
{
    const int before = network_sockets();
    Solo solo = play();
    Settings settings = host_last_settings();
    assert_ok(settings_set(&settings, "password", "sesame", &error));
    assert_ok(host_open_to_others(solo.host, &settings, LOOPBACK, 0, &error));
    assert_int_equal(network_sockets(), before + 1);
    assert_sent_away(call(solo.host, "wrong"), "password");
    host_close_to_others(solo.host);
    assert_int_equal(network_sockets(), before);
    assert_string_equal(host_fingerprint(solo.host).text, "");
    quit(solo);

    KeyPair keys;
    assert_true(file_exists(HOSTING "/server.key"));
    assert_ok(key_pair_open(HOSTING "/server.key", &keys, &error));
    solo = play();
    settings = host_last_settings();
    assert_string_equal(settings.password, "sesame");
    for (int round = 0; round < 2; round++) {
        assert_ok(host_open_to_others(solo.host, &settings, LOOPBACK, 0, &error));
        const Caller caller = call(solo.host, "sesame");
        assert_true(await(caller.link, &(Uuid){0}, &(Error){0}));
        const PublicKey seen = dialer_thread_status(caller.dialer).server_key;
        assert_true(key_equal(&seen, &keys.public_key));
        assert_string_equal(host_fingerprint(solo.host).text, key_fingerprint(&seen).text);
        if (round == 0)
            host_close_to_others(solo.host);
        else
            quit(solo);
        assert_sent_away(caller, round == 0 ? "shut down" : "the server has stopped");
    }
}

TEST(a_failure_to_open_changes_nothing)
{
    const Solo first = play(), second = play();
    Settings settings = host_last_settings();
    settings.max_players = 0;
    assert_refused(host_open_to_others(first.host, &settings, LOOPBACK, 0, &error), ERR_INVALID,
                   "max_players");

    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    const int squatter = socket(AF_INET, SOCK_DGRAM, 0);
    assert_int_equal(bind(squatter, (struct sockaddr *)&address, sizeof address), 0);
    assert_int_equal(getsockname(squatter, (struct sockaddr *)&address, &(socklen_t){sizeof address}), 0);
    settings.max_players = 7;
    assert_refused(host_open_to_others(first.host, &settings, LOOPBACK, ntohs(address.sin_port), &error),
                   ERR_IO, "in use");
    close(squatter);
    assert_int_equal(host_port(first.host), 0);
    assert_int_equal(host_last_settings().max_players, 100);

    assert_ok(host_open_to_others(second.host, &settings, LOOPBACK, 0, &error));
    assert_refused(host_open_to_others(first.host, &settings, LOOPBACK, 0, &error), ERR_DENIED,
                   "hosting already");
    quit(second);
    quit(first);
}

TEST(damaged_files_do_not_stop_single_player_and_are_left_alone)
{
    static const struct {
        const char *folder, *name;
        bool stops_hosting;
    } files[] = {{"brickyard", "player.key", false},
                 {HOSTING, "settings.ini", false},
                 {HOSTING, "server.key", true},
                 {HOSTING "/Server", "BanList.json", true}};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        put(files[i].folder, files[i].name, "{oops");
        const Solo solo = play();
        Settings settings = host_last_settings();
        settings.max_players = 3;
        Error failure = {0};
        const Err result = host_open_to_others(solo.host, &settings, LOOPBACK, 0, &failure);
        assert_int_equal(result != ERR_NONE, files[i].stops_hosting);
        const char *told = result ? failure.message : host_warning(solo.host);
        assert_true(told && strstr(told, files[i].name));
        quit(solo);
        char *path = text_format("%s/%s", files[i].folder, files[i].name);
        assert_holds(path, "{oops");
        assert_int_equal(unlink(path), 0);
        free(path);
    }
}

TEST(single_player_starts_with_nowhere_to_keep_a_key)
{
    put(".", "brickyard", "a file, where the folder should be");
    const Solo first = play(), second = play();
    assert_memory_equal(&first.id, &second.id, sizeof(Uuid));
    assert_non_null(strstr(host_warning(first.host), "player.key"));
    quit(second);
    quit(first);
}

TEST(a_player_is_their_key_in_single_player_too)
{
    const Solo solo = play();
    KeyPair keys;
    assert_ok(local_keys(&keys, &error));
    const Uuid id = key_player_id(&keys.public_key);
    assert_memory_equal(&solo.id, &id, sizeof id);
    struct stat status;
    assert_int_equal(stat("brickyard/player.key", &status), 0);
    assert_int_equal(status.st_mode & 0777, 0600);
    quit(solo);
}

TEST(a_chosen_name_is_remembered)
{
    setenv("USER", "ada", 1);
    assert_string_equal(local_hello().name, "ada");
    assert_ok(local_set_name("  Zo\xc3\xab B ", &error));
    assert_refused(local_set_name(" ", &error), ERR_INVALID, "empty");
    assert_refused(local_set_name("a\033[2J", &error), ERR_INVALID, "control");
    char *long_name = text_format("%065d", 0);
    assert_refused(local_set_name(long_name, &error), ERR_LIMIT, "64 bytes");
    free(long_name);
    assert_string_equal(local_hello().name, "Zo\xc3\xab B");
    put("brickyard", "player-name", "\xef\xbb\xbf\r\nGrace\r\n\r\n");
    assert_string_equal(local_hello().name, "Grace");
    put("brickyard", "player-name", "\n");
    unsetenv("USER");
    assert_string_equal(local_hello().name, "Player");
}

#define WITH_A_WORLD(test) cmocka_unit_test_setup_teardown(test, enter_with_a_world, leave_scratch)

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_A_WORLD(single_player_opens_no_socket_and_makes_no_hosting_folder),
        WITH_A_WORLD(others_can_join_while_it_is_open_and_its_key_and_settings_last),
        WITH_A_WORLD(a_failure_to_open_changes_nothing),
        WITH_A_WORLD(damaged_files_do_not_stop_single_player_and_are_left_alone),
        WITH_A_WORLD(single_player_starts_with_nowhere_to_keep_a_key),
        WITH_A_WORLD(a_player_is_their_key_in_single_player_too),
        WITH_A_WORLD(a_chosen_name_is_remembered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
