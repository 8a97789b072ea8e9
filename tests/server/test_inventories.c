// What the server remembers of what each player carries.
#include "base/text.h"
#include "platform/file.h"
#include "server/lockers.h"
#include "server/state.h"
#include "venue.h"

#include <string.h>

static Inventory sample(void)
{
    return (Inventory){{{ITEM_BRICK, "PB_DefaultBrick", {{10, 20, 6}}, 17},
                        {ITEM_TOOL, "selector", {{0}}, 0},
                        {ITEM_PREFAB, "Häuser/Mühle.brz", {{0}}, 16}},
                       2};
}

static void arrange(Venue *venue, const Visitor *visitor)
{
    Inventory inventory = sample();
    link_send(visitor->guest->link, &(Message){.kind = MESSAGE_ARRANGE, .inventory = &inventory}, NULL);
    venue_wait(venue, 2);
}

static bool has_sample(const Venue *venue, Uuid id)
{
    const Inventory wanted = sample();
    Inventory kept;
    return lockers_find(venue->server->lockers, id, &kept) && inventories_equal(&kept, &wanted);
}

TEST(each_player_s_own_is_kept_across_a_restart)
{
    Venue *venue = venue_open();
    const Visitor *ada = venue_admit(venue, "Ada"), *bob = venue_admit(venue, "Bob");
    const Uuid ada_id = ada->id, bob_id = bob->id;
    arrange(venue, ada);
    venue_stop(venue);
    assert_ok(venue_start(venue, NULL, &error));
    assert_true(has_sample(venue, ada_id));
    assert_false(has_sample(venue, bob_id));
    venue_close(venue);
}

TEST(a_file_of_version_1_is_read)
{
    char *source = source_path("tests/server/inventories_version1.bin");
    Venue *venue = venue_create();
    char *path = text_format("%s/" LOCKERS_FILE_NAME, venue->folder);
    Buffer bytes = {0};
    assert_ok(file_read(source, 1 << 20, &bytes, &error));
    assert_ok(file_write(path, buffer_bytes(&bytes), &error));
    assert_ok(venue_start(venue, NULL, &error));
    assert_true(has_sample(venue, venue_admit(venue, "Ada")->id));
    venue_close(venue);
    array_free(&bytes);
    free(path);
    free(source);
}

TEST(a_damaged_or_later_file_is_reported_and_left_alone)
{
    static const char *const cases[][2] = {
        {"junk", LOCKERS_FILE_NAME}, {"BYIN\x07", "version 7"}, {"BYIN\x01\x05", LOCKERS_FILE_NAME}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Venue *venue = venue_create();
        venue_write(venue, LOCKERS_FILE_NAME, cases[i][0]);
        assert_ok(venue_start(venue, NULL, &error));
        assert_holds(venue_log(venue), cases[i][1]);
        const Visitor *ada = venue_admit(venue, "Ada");
        arrange(venue, ada);
        assert_true(has_sample(venue, ada->id));
        venue_stop(venue);
        char *text = venue_read(venue, LOCKERS_FILE_NAME);
        assert_string_equal(text, cases[i][0]);
        free(text);
        venue_close(venue);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_player_s_own_is_kept_across_a_restart),
        cmocka_unit_test(a_file_of_version_1_is_read),
        cmocka_unit_test(a_damaged_or_later_file_is_reported_and_left_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
