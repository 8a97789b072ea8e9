#include "support/test.h"
#include "ui/widgets.h"

#include <string.h>

static Ui open_ui(int width, int height)
{
    Ui ui;
    assert_ok(ui_init(&ui, &error));
    ui_begin(&ui, width, height, (UiInput){0});
    return ui;
}

// Encloses all that the pass has drawn, in pixels.
static Rect ink_of(const Ui *ui)
{
    Bounds bounds = bounds_empty();
    for (size_t i = 0; i < ui->quads.count; i++) {
        const Rect rect = ui->quads.items[i].rect;
        bounds = bounds_union(
            bounds, (Bounds){vec3(rect.x, rect.y, 0), vec3(rect.x + rect.width, rect.y + rect.height, 0)});
    }
    return (Rect){bounds.min.x, bounds.min.y, bounds.max.x - bounds.min.x, bounds.max.y - bounds.min.y};
}

static void assert_within(Rect inner, Rect outer)
{
    assert_true(inner.x >= outer.x - 1 && inner.x + inner.width <= outer.x + outer.width + 1);
    assert_true(inner.y >= outer.y - 1 && inner.y + inner.height <= outer.y + outer.height + 1);
}

TEST(text_is_shaped_by_character_and_broken_bytes_do_no_harm)
{
    Ui ui = open_ui(1280, 720);
    ui_text_width(&ui, "Zoë×Жλ", TEXT_BODY(ALIGN_LEFT));
    assert_int_equal(ui.glyphs.count, 6);
    for (size_t i = 0; i < ui.glyphs.count; i++)
        assert_int_not_equal(ui.glyphs.items[i].index, 0);
    ui_text(&ui, ui_screen(&ui), "a\xff\xc3 \xf4\x8f\xbf\xbf", TEXT_BODY(ALIGN_LEFT));
    assert_int_equal(ui.glyphs.count, 5);
    assert_true(ui_text_width(&ui, "", TEXT_BODY(ALIGN_LEFT)) == 0);
    ui_free(&ui);
}

TEST(a_character_that_inter_lacks_comes_from_another_font)
{
    Ui ui = open_ui(1280, 720);
    ui_text_width(&ui, "aאa", TEXT_BODY(ALIGN_LEFT));
    const Glyph before = ui.glyphs.items[0], hebrew = ui.glyphs.items[1], after = ui.glyphs.items[2];
    ui_free(&ui);
    if (hebrew.index == 0 && system("fc-list :charset=5d0 2>/dev/null | grep -q .") != 0)
        skip(); // no font here has it
    assert_int_not_equal(hebrew.index, 0);
    assert_int_not_equal(hebrew.face, before.face);
    assert_int_equal(after.face, before.face);
    assert_true(before.x < hebrew.x && hebrew.x < after.x);
}

TEST(text_grows_with_the_window_and_is_drawn_anew_rather_than_stretched)
{
    Ui ui = open_ui(1280, 720);
    ui_text(&ui, ui_screen(&ui), "Brickyard", TEXT_TITLE(ALIGN_LEFT));
    const float small = ink_of(&ui).width;
    ui_begin(&ui, 2560, 1440, (UiInput){0});
    ui_text(&ui, ui_screen(&ui), "Brickyard", TEXT_TITLE(ALIGN_LEFT));
    assert_float_equal(ink_of(&ui).width, 2 * small, 4);
    assert_true(ui.quads.items[0].rect.width == ui.quads.items[0].source.width);
    ui_free(&ui);
}

TEST(text_stays_in_its_room_at_any_width)
{
    const char *text = "Saved to /home/someone/.local/share/brickyard/worlds/Château de sable.brdb just now";
    Ui ui = open_ui(1280, 720);
    for (int width = 20; width < 700; width += 7) {
        const Rect room = {100, 100, (float)width, 60};
        ui_begin(&ui, 1280, 720, (UiInput){0});
        ui_text(&ui, room, text, TEXT_BODY((Align)(width % 3)));
        assert_true(ink_of(&ui).width > float_min(room.width, 500) - 30);
        ui_paragraph(&ui, room, text, TEXT_BODY(ALIGN_CENTRE));
        assert_within(ink_of(&ui), room);
    }
    ui_free(&ui);
}

TEST(a_full_atlas_refuses_and_the_next_pass_starts_a_new_one)
{
    enum { SIZE = 500 };
    Ui ui = open_ui(1280, 720);
    uint8_t *pixels = mem_alloc(SIZE * SIZE, 4);
    memset(pixels, 128, SIZE * SIZE * 4);
    Sprite sprite = {.width = SIZE, .height = SIZE};
    uint64_t count = 0;
    while (atlas_add(&ui.atlas, count, pixels, &sprite))
        count++;
    assert_int_equal(count, 16);
    assert_true(atlas_find(&ui.atlas, 15, &sprite));
    assert_true(ui.atlas.changed_from == 0 && ui.atlas.changed_to >= sprite.y + SIZE);
    assert_int_equal(ui.atlas.pixels[4 * (sprite.y * ATLAS_SIZE + sprite.x)], 64); // premultiplied

    ui_begin(&ui, 1280, 720, (UiInput){0});
    assert_false(atlas_find(&ui.atlas, 15, &sprite));
    assert_true(atlas_add(&ui.atlas, 15, pixels, &sprite));
    free(pixels);
    ui_free(&ui);
}

// Which of three buttons, one under another, the input presses; -1 for none.
static int run_menu(Ui *ui, UiInput input)
{
    int pressed = -1;
    ui_begin(ui, 2400, 1440, input);
    for (int i = 0; i < 3; i++)
        if (ui_button(ui, rect_cell((Rect){0, 0, 100, 140}, 1, 3, 10, i), "Button"))
            pressed = i;
    return pressed;
}

TEST(buttons_answer_to_the_pointer_and_to_the_keyboard)
{
    Ui ui = open_ui(1280, 720);
    assert_int_equal(run_menu(&ui, (UiInput){150, 150, .has_pointer = true}), -1);
    assert_int_equal(run_menu(&ui, (UiInput){150, 150, .has_pointer = true, .clicked = true}), 1);
    assert_int_equal(run_menu(&ui, (UiInput){150, 190, .has_pointer = true, .clicked = true}), -1);
    assert_int_equal(run_menu(&ui, (UiInput){.activated = true}), 1);
    assert_int_equal(run_menu(&ui, (UiInput){.focus_step = 1, .activated = true}), 2);
    assert_int_equal(run_menu(&ui, (UiInput){.focus_step = 1, .activated = true}), 0);
    assert_int_equal(run_menu(&ui, (UiInput){.focus_step = -1, .activated = true}), 2);
    ui_free(&ui);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_is_shaped_by_character_and_broken_bytes_do_no_harm),
        cmocka_unit_test(a_character_that_inter_lacks_comes_from_another_font),
        cmocka_unit_test(text_grows_with_the_window_and_is_drawn_anew_rather_than_stretched),
        cmocka_unit_test(text_stays_in_its_room_at_any_width),
        cmocka_unit_test(a_full_atlas_refuses_and_the_next_pass_starts_a_new_one),
        cmocka_unit_test(buttons_answer_to_the_pointer_and_to_the_keyboard),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
