#include "base/hash.h"
#include "base/text.h"
#include "support/test.h"
#include "ui/field.h"

#include <string.h>

static void press(Field *field, FieldKey key, bool selects, bool by_word)
{
    free(field_press(field, key, selects, by_word));
}

TEST(keys_edit_by_character_and_by_word)
{
    Field field = {0};
    field_type(&field, "one twö three");
    press(&field, FIELD_KEY_BACKSPACE, false, true);
    press(&field, FIELD_KEY_BACKSPACE, false, false);
    press(&field, FIELD_KEY_LEFT, true, false);
    char *cut = field_press(&field, FIELD_KEY_CUT, false, false);
    assert_string_equal(cut, "ö");
    free(cut);
    press(&field, FIELD_KEY_HOME, false, false);
    press(&field, FIELD_KEY_DELETE, false, false);
    assert_string_equal(field.text, "ne tw");
    press(&field, FIELD_KEY_SELECT_ALL, false, false);
    field_type(&field, "pasted\ttext\x1b\r\n");
    assert_string_equal(field.text, "pasted text");
}

TEST(a_password_cannot_be_copied)
{
    Field field = {.is_hidden = true};
    field_set(&field, "secret");
    press(&field, FIELD_KEY_SELECT_ALL, false, false);
    assert_null(field_press(&field, FIELD_KEY_COPY, false, false));
    assert_null(field_press(&field, FIELD_KEY_CUT, false, false));
}

TEST(whatever_is_typed_it_holds_printable_text_within_its_limit)
{
    static const char *const pieces[] = {
        "a", " ", "é", "語", "😀", "\n", "\x1b[2J", "\xff", "\xe2\x80\xae", "\xe8\xaa", "two words"};
    Random random = {7};
    Field field = {.most_bytes = 21};
    for (int round = 0; round < 20000; round++) {
        if (random_next(&random) % 2)
            field_type(&field, pieces[random_next(&random) % COUNT_OF(pieces)]);
        else
            press(&field, (FieldKey)random_between(&random, FIELD_KEY_LEFT, FIELD_KEY_CUT),
                  random_next(&random) % 2, random_next(&random) % 2);
        const size_t length = strlen(field.text);
        assert_true(length <= field.most_bytes && field.caret <= length && field.anchor <= length);
        assert_true((field.text[field.caret] & 0xc0) != 0x80 && (field.text[field.anchor] & 0xc0) != 0x80);
        Field printable = field;
        text_make_printable(printable.text);
        assert_string_equal(printable.text, field.text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_edit_by_character_and_by_word),
        cmocka_unit_test(a_password_cannot_be_copied),
        cmocka_unit_test(whatever_is_typed_it_holds_printable_text_within_its_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
