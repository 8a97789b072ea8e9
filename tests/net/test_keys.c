// Keys, addresses, and the files that remember them.
#include "base/text.h"
#include "net/gallery_link.h"
#include "net/known_servers.h"
#include "platform/file.h"
#include "platform/thread.h"
#include "support/test.h"

#include <ctype.h>
#include <string.h>
#include <sys/stat.h>

static void put_bytes(const char *name, const char *text, size_t size)
{
    char *folder = user_data_path(""), *path = user_data_path(name);
    assert_ok(folder_make(folder, &error));
    assert_ok(file_write(path, (Bytes){(const uint8_t *)text, size}, &error));
    free(folder);
    free(path);
}

static void put_text(const char *name, const char *text)
{
    put_bytes(name, text, strlen(text));
}

static void check_file(const char *name, const char *text, size_t size)
{
    char *path = user_data_path(name);
    Buffer bytes = {0};
    assert_ok(file_read(path, 9999, &bytes, &error));
    assert_true(bytes_equal(buffer_bytes(&bytes), (Bytes){(const uint8_t *)text, size}));
    array_free(&bytes);
    free(path);
}

static void open_pair(void *out)
{
    char *path = user_data_path("player.key");
    if (key_pair_open(path, out, NULL) != ERR_NONE)
        abort();
    free(path);
}

TEST(programs_that_start_at_once_get_one_private_key)
{
    KeyPair pairs[8], later;
    Thread *threads[COUNT_OF(pairs)];
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        threads[i] = thread_start(open_pair, &pairs[i]);
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        thread_join(threads[i]);
    open_pair(&later);
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        assert_memory_equal(&pairs[i], &later, sizeof later);

    char *path = user_data_path("player.key");
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    assert_int_equal(status.st_mode & 0777, 0600);
    assert_int_equal(remove(path), 0);
    free(path);
    path = user_data_path("");
    assert_int_equal(remove(path), 0); // Nothing else was left in it.
    free(path);
    open_pair(&later);
    assert_false(key_equal(&later.public_key, &pairs[0].public_key));
}

// The first pair of RFC 7748.
#define SECRET "77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a"
#define PUBLIC "8520f0098930a754748b7ddcb43ef75a0dbf3a0d26381af4eba4a98eaa9b4e6a"

TEST(a_key_file_reads_as_people_save_it)
{
    char text[] = "\xef\xbb\xbf\r\n# mine\r\n  Public\t" PUBLIC " \r\n\r\nsecret " SECRET;
    for (char *at = text; *at; at++)
        *at = (char)toupper((uint8_t)*at);
    put_text("player.key", text);
    KeyPair pair;
    open_pair(&pair);
    assert_string_equal(key_text(&pair.public_key).text, PUBLIC);
}

TEST(a_damaged_key_file_is_named_and_kept)
{
    char text[] = "secret " SECRET "\npublic " PUBLIC "\n";
    char *path = user_data_path("player.key");
    KeyPair pair;
    for (size_t size = 0; size < strlen(text) - 1; size += 7) {
        put_bytes("player.key", text, size);
        assert_refused(key_pair_open(path, &pair, &error), ERR_CORRUPT,
                       "player.key: the key file is damaged");
        check_file("player.key", text, size);
    }
    text[20] = '0';
    put_text("player.key", text);
    assert_refused(key_pair_open(path, &pair, &error), ERR_CORRUPT, "do not belong together");
    free(path);
    path = user_data_path("player.key/inside");
    assert_refused(key_pair_open(path, &pair, &error), ERR_IO, "player.key/inside: cannot");
    free(path);
}

TEST(ids_and_texts_follow_from_the_key)
{
    PublicKey key;
    assert_true(key_from_text(PUBLIC, &key));
    // From Python's hashlib. If they changed, every player would lose their bricks.
    const Uuid id = key_player_id(&key), expected = {{0x9ef88e15, 0x2ab08b9b, 0xb6ce6462, 0x68422970}};
    assert_memory_equal(&id, &expected, sizeof id);
    assert_string_equal(key_fingerprint(&key).text, "3991-ecd1-7c9c-5816-d0ca");
    assert_false(key_from_text(PUBLIC "0", &key) || key_from_text(&PUBLIC[2], &key) ||
                 key_from_text("", &key));
    assert_false(key_from_text("g520f0098930a754748b7ddcb43ef75a0dbf3a0d26381af4eba4a98eaa9b4e6a", &key));

    const KeyPair one = key_pair_from_seed(1), again = key_pair_from_seed(1), two = key_pair_from_seed(2);
    assert_true(key_equal(&one.public_key, &again.public_key) &&
                !key_equal(&one.public_key, &two.public_key));
}

static Address address_of(const char *text)
{
    Address address;
    assert_ok(address_parse(text, &address, &error));
    return address;
}

TEST(addresses_read_as_people_type_them)
{
    static const char *const good[][2] = {{"192.168.1.20", "192.168.1.20:7777"},
                                          {" Play.Example.ORG:1\r\n", "play.example.org:1"},
                                          {"my-pc:65535", "my-pc:65535"}};
    for (size_t i = 0; i < COUNT_OF(good); i++) {
        const Address address = address_of(good[i][0]);
        assert_string_equal(address_text(&address).text, good[i][1]);
    }
    char long_name[300] = {0};
    memset(long_name, 'a', sizeof long_name - 1);
    const char *const bad[][2] = {
        {"", "host is missing"},       {":7777", "host is missing"}, {"a:", "1 to 65535"},
        {"a:0", "1 to 65535"},         {"a:65536", "1 to 65535"},    {"a:-1", "1 to 65535"},
        {"a:7x", "1 to 65535"},        {"7777", "four numbers"},     {"a:18446744073709551617", "1 to 65535"},
        {"1.2.3.256", "four numbers"}, {"a b", "only letters"},      {"a\x1b", "\"a?\" is not an address"},
        {"a..b", "only letters"},      {"http://a", "only HOST"},    {long_name, "too long"}};
    Address address;
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_refused(address_parse(bad[i][0], &address, &error), ERR_INVALID, bad[i][1]);
    assert_refused(address_parse("[::1]:7777", &address, &error), ERR_UNSUPPORTED, "IPv6");
}

TEST(only_a_gallery_on_this_machine_defaults_to_plain_http)
{
    static const char *const cases[][2] = {{"127.0.0.1:8080", "http://127.0.0.1:8080"},
                                           {"LocalHost", "http://localhost"},
                                           {"[::1]:80/", "http://[::1]:80"},
                                           {"127.example.org", "https://127.example.org"},
                                           {"localhost.example.org", "https://localhost.example.org"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        GalleryUrl url;
        assert_ok(gallery_url_parse(cases[i][0], &url, &error));
        assert_string_equal(url.text, cases[i][1]);
    }
}

static bool knows(const char *text, const PublicKey *key)
{
    const Address address = address_of(text);
    bool is_known;
    PublicKey found;
    assert_ok(known_server_find(&address, &is_known, &found, &error));
    return is_known && key_equal(&found, key);
}

TEST(a_servers_key_is_remembered_by_its_address)
{
    const PublicKey other = key_pair_from_seed(1).public_key;
    PublicKey key;
    assert_true(key_from_text(PUBLIC, &key));
    assert_false(knows("castle", &key));
    put_text("known-servers.txt",
             "\xef\xbb\xbf# friends\r\nCastle  " PUBLIC "\r\n\r\nfort " PUBLIC "\r\ncastle:7777 " PUBLIC);
    assert_true(knows("castle:7777", &key) && !knows("castle:7778", &key));
    const Address castle = address_of("castle");
    assert_ok(known_server_remember(&castle, &other, &error));
    assert_true(knows("CASTLE", &other) && knows("fort", &key));
    char *text = text_format("# friends\ncastle:7777 %s\n\nfort " PUBLIC "\n", key_text(&other).text);
    check_file("known-servers.txt", text, strlen(text));
    free(text);
}

TEST(a_list_that_makes_no_sense_is_named_and_kept)
{
    static const char cut[] = "\ncastle 8520f0\n", zeroed[] = "castle\n\0\0fort\n";
    const Address address = address_of("castle");
    PublicKey key = {0};
    bool is_known;
    put_text("known-servers.txt", cut);
    assert_refused(known_server_find(&address, &is_known, &key, &error), ERR_CORRUPT,
                   "known-servers.txt: line 2");
    assert_refused(known_server_remember(&address, &key, &error), ERR_CORRUPT, "64 hexadecimal digits");
    check_file("known-servers.txt", cut, sizeof cut - 1);
    put_bytes("favourites.txt", zeroed, sizeof zeroed - 1);
    assert_refused(favourites_add("Keep", &address, &error), ERR_CORRUPT, "favourites.txt: it is damaged");
    check_file("favourites.txt", zeroed, sizeof zeroed - 1);
}

TEST(favourites_are_added_renamed_and_removed)
{
    const Address castle = address_of("castle"), fort = address_of("fort:1"), moat = address_of("moat");
    assert_ok(favourites_add("Old name", &castle, &error));
    assert_ok(favourites_add("", &fort, &error));
    assert_ok(favourites_add("ééééééééééééééééééééééééééééééééé", &moat, &error));
    assert_ok(favourites_add("Zoë's #1\nevil:1 line", &castle, &error));
    Favourites list;
    assert_ok(favourites_load(&list, &error));
    assert_int_equal(list.count, 3);
    assert_string_equal(list.items[0].name, "Zoë's #1?evil:1 line");
    assert_string_equal(list.items[1].name, "fort:1");
    assert_string_equal(list.items[2].name, "ééééééééééééééééééééééééééééééé");
    array_free(&list);
    assert_ok(favourites_remove(&castle, &error));
    assert_ok(favourites_load(&list, &error));
    assert_true(list.count == 2 && address_equal(&list.items[0].address, &fort));
    array_free(&list);
}

static void add_favourites(void *context)
{
    Address *address = context;
    for (address->port = 1; address->port <= 5; address->port++) {
        if (favourites_add("", address, NULL) != ERR_NONE)
            abort();
    }
}

TEST(two_games_lose_none_of_each_others_changes)
{
    Address first = address_of("castle"), second = address_of("fort");
    Thread *thread = thread_start(add_favourites, &first);
    add_favourites(&second);
    thread_join(thread);
    Favourites list;
    assert_ok(favourites_load(&list, &error));
    assert_int_equal(list.count, 10);
    array_free(&list);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(programs_that_start_at_once_get_one_private_key),
        IN_SCRATCH(a_key_file_reads_as_people_save_it),
        IN_SCRATCH(a_damaged_key_file_is_named_and_kept),
        cmocka_unit_test(ids_and_texts_follow_from_the_key),
        cmocka_unit_test(addresses_read_as_people_type_them),
        cmocka_unit_test(only_a_gallery_on_this_machine_defaults_to_plain_http),
        IN_SCRATCH(a_servers_key_is_remembered_by_its_address),
        IN_SCRATCH(a_list_that_makes_no_sense_is_named_and_kept),
        IN_SCRATCH(favourites_are_added_renamed_and_removed),
        IN_SCRATCH(two_games_lose_none_of_each_others_changes),
    };
    return cmocka_run_group_tests_name("keys", tests, NULL, NULL);
}
