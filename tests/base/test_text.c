#include "base/color.h"
#include "base/text.h"
#include "support/test.h"

#include <string.h>

TEST(every_character_reads_back_as_it_was_written)
{
    for (uint32_t character = 1; character <= 0x10ffff; character += character < 0x900 ? 1 : 61) {
        char text[5] = {0};
        const size_t length = text_encode(character, text);
        const char *cursor = text;
        const bool is_surrogate = character >= 0xd800 && character < 0xe000;
        assert_int_equal(text_next(&cursor), is_surrogate ? TEXT_REPLACEMENT : character);
        assert_int_equal(cursor - text, is_surrogate ? 1 : length);
    }
}

TEST(an_error_stays_one_printable_line_whatever_it_quotes)
{
    Error error;
    assert_int_equal(error_set(&error, ERR_CORRUPT, "%s", "caf\xc3\xa9\n\x1b[2J\xc2\x9b\xc0\xaf\xe6\x9d"),
                     ERR_CORRUPT);
    assert_string_equal(error.message, "caf\xc3\xa9??[2J??????");

    char path[2000];
    memset(path, 'a', sizeof path - 1);
    path[sizeof path - 1] = 0;
    error_record(&error, ERR_IO, "the cause");
    error_prefix(&error, "%s", path);
    assert_true(text_ends_with_any_case(error.message, "a: THE CAUSE"));
}

TEST(colours_follow_the_srgb_curve)
{
    assert_float_equal(rgb_light(rgb_hex(0x80ff00), false).x, 0.21586, 1e-4);
    assert_float_equal(rgb_light(rgb_hex(0x80ff00), true).x, 0.50196, 1e-4);
    const Rgb linear = rgb_to_linear(rgb_hex(0x0a80ff)), srgb = rgb_to_srgb(rgb_hex(0x0137ff));
    assert_memory_equal(&linear, ((uint8_t[]){1, 55, 255}), 3);
    assert_memory_equal(&srgb, ((uint8_t[]){13, 128, 255}), 3);
}

TEST(the_longest_word_is_found_in_any_letter_case)
{
    assert_int_equal(text_longest_word("Weapon_CrossBow", "bow  crossbow cross crossbows"), 8);
    assert_int_equal(text_longest_word("bbo", "bow"), 0);
    assert_int_equal(text_longest_word("", "bow"), 0);
    assert_int_equal(text_longest_word("bow", ""), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_character_reads_back_as_it_was_written),
        cmocka_unit_test(an_error_stays_one_printable_line_whatever_it_quotes),
        cmocka_unit_test(colours_follow_the_srgb_curve),
        cmocka_unit_test(the_longest_word_is_found_in_any_letter_case),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
