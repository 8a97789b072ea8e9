#include "client/place_notes.h"
#include "support/test.h"

TEST(the_last_place_told_is_where_a_correction_leaves_them)
{
    PlaceNotes notes = {0};
    assert_true(place_notes_are_due(&notes, true, vec3(0, 0, 0)));
    assert_false(place_notes_are_due(&notes, true, vec3(50, 0, 0)));
    assert_true(place_notes_are_due(&notes, false, vec3(100, 0, 0)));
    assert_false(place_notes_are_due(&notes, false, vec3(90, 0, 0)));
    assert_false(place_notes_are_due(&notes, false, vec3(80, 0, 0)));
    assert_true(place_notes_are_due(&notes, false, vec3(80, 0, 0)));
    assert_false(place_notes_are_due(&notes, false, vec3(80, 0, 0)));
    assert_true(vec3_equal(notes.told, vec3(80, 0, 0)));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_last_place_told_is_where_a_correction_leaves_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
