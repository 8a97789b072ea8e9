// Components by their table rows, and paint.
#include "tools/applicator.h"
#include "workshop.h"
#include "world/survey.h"

#include <string.h>

#define LIGHT "Component_PointLight"

static const char *text_at(const Blob *data, const char *path, PropertyList *list)
{
    component_properties(data, list);
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->items[i].path, path) == 0)
            return list->items[i].text;
    return "(absent)";
}

static Blob *changed(const char *type, const Blob *data, const Property *property, const char **wanted)
{
    static const char *const texts[] = {
        [PROPERTY_NUMBER] = "7", [PROPERTY_TEXT] = "Grüße \"ж\" %s", [PROPERTY_COLOR] = "#12ab9f"};
    *wanted = NULL;
    if (property->kind == PROPERTY_CHOICE || property->kind == PROPERTY_LIST)
        return component_step(type, data, property->path, 1);
    *wanted =
        property->kind == PROPERTY_SWITCH ? (*property->text == '1' ? "0" : "1") : texts[property->kind];
    Blob *result;
    assert_ok(component_set(data, property->path, *wanted, &result, &error));
    return result;
}

TEST(every_property_of_every_type_in_the_table_can_be_changed_and_changes_no_other)
{
    PropertyList before = {0}, after = {0};
    size_t tried = 0;
    for (size_t i = 0; i < component_type_count(); i++) {
        const char *type = component_type_at(i)->name, *wanted;
        Blob *data = component_make(type, value_of(NULL));
        component_properties(data, &before);
        for (size_t row = 0; row < before.count && component_can_be_added(component_type_at(i));
             row++, tried++) {
            const Property *property = &before.items[row];
            assert_int_not_equal(property->kind, PROPERTY_FIXED);
            Blob *result = changed(type, data, property, &wanted);
            assert_ok(value_check(blob_bytes(result), &error));
            for (size_t other = 0; other < before.count; other++)
                assert_int_equal(
                    strcmp(text_at(result, before.items[other].path, &after), before.items[other].text) == 0,
                    other != row);
            if (wanted)
                assert_string_equal(text_at(result, property->path, &after), wanted);
            blob_release(result);
        }
        blob_release(data);
    }
    assert_true(tried > 30);
    array_free(&before);
    array_free(&after);
}

TEST(what_is_no_value_is_named)
{
    Blob *data = component_make(LIGHT, value_of(NULL)), *result;
    const char *const numbers[] = {"", "bright", "1,5", "nan", "inf", "1e99"};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        assert_refused(component_set(data, "Brightness", numbers[i], &result, &error), ERR_INVALID,
                       "not a number");
    assert_refused(component_set(data, "Color", "#12", &result, &error), ERR_INVALID, "not a colour");
    assert_refused(component_set(data, "Nothing", "1", &result, &error), ERR_INVALID, "cannot be changed");
    blob_release(data);
}

TEST(each_preset_sets_all_that_it_names)
{
    PropertyList list = {0};
    for (size_t i = 0; preset_at(i); i++) {
        const Preset *preset = preset_at(i);
        Blob *data = preset_make(preset);
        for (size_t at = 0; at < COUNT_OF(preset->values) && preset->values[at][0]; at++)
            assert_string_equal(text_at(data, preset->values[at][0], &list), preset->values[at][1]);
        blob_release(data);
    }
    assert_true(list.count > 0);
    array_free(&list);
}

TEST(a_changed_component_keeps_its_wires_and_a_removed_one_takes_them_along)
{
    World *world = world_create();
    BrickId ids[3];
    for (int i = 0; i < 3; i++)
        ids[i] = put(world, GRID_MAIN, plain(5, 5, 6), int3(20 * i, 0, 6));
    wire_bricks(world, ids[0], ids[1]);
    wire_bricks(world, ids[1], ids[2]);
    wire_bricks(world, ids[2], ids[0]);
    Blob *candle = preset_make(preset_at(0));
    Edit edit = {0};
    assert_ok(applicator_put(world, ids[1], LIGHT, candle, &edit, &error));
    assert_int_equal(edit.steps.count, 1);
    apply(world, &edit);
    assert_int_equal(count_wires(world), 3);
    assert_ok(applicator_remove(world, ids[1], LIGHT, &edit, &error));
    apply(world, &edit);
    assert_int_equal(count_wires(world), 1);
    assert_refused(applicator_put(world, 99, LIGHT, candle, &edit, &error), ERR_MISSING, "no longer there");
    blob_release(candle);
    world_destroy(world);
}

TEST(x_ray_reaches_a_component_behind_a_wall)
{
    World *world = world_create();
    const BrickId wall = put(world, GRID_MAIN, plain(5, 50, 50), int3(50, 0, 50)),
                  lamp = put(world, GRID_MAIN, plain(5, 5, 6), int3(100, 0, 20));
    wire_bricks(world, lamp, lamp);
    Toolbox toolbox = toolbox_default();
    const Ray ray = {vec3(0, 0, 20), vec3(1, 0, 0)};
    assert_int_equal(toolbox_aim(&toolbox, TOOL_APPLICATOR, world, ray).id, wall);
    toolbox.has_x_ray = true;
    assert_int_equal(toolbox_aim(&toolbox, TOOL_APPLICATOR, world, ray).id, lamp);
    world_destroy(world);
}

TEST(a_fill_stops_at_other_paint)
{
    World *world = world_create();
    for (int i = 0; i < 7; i++) {
        Brick brick = brick_of(world, "PB_DefaultBrick", int3(5, 5, 6), int3(10 * i, 0, 6));
        brick.traits.material = i == 4 ? MATERIAL_GLOW : MATERIAL_PLASTIC;
        place_brick(world, GRID_MAIN, brick);
    }
    Edit edit = {0};
    assert_ok(paint_fill((Paint){.color = {1, 2, 3}}, world, 2, &edit, &error));
    assert_int_equal(edit.steps.count, 4);
    edit_free(&edit);
    world_destroy(world);
}

TEST(the_mixer_finds_any_colour_again)
{
    Random random = {5};
    for (int i = 0; i < 20000; i++) {
        const Rgb color = rgb_hex((uint32_t)random_next(&random)), again = rgb_of_hsv(hsv_of_rgb(color));
        assert_memory_equal(&color, &again, sizeof color);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_property_of_every_type_in_the_table_can_be_changed_and_changes_no_other),
        cmocka_unit_test(what_is_no_value_is_named),
        cmocka_unit_test(each_preset_sets_all_that_it_names),
        cmocka_unit_test(a_changed_component_keeps_its_wires_and_a_removed_one_takes_them_along),
        cmocka_unit_test(x_ray_reaches_a_component_behind_a_wall),
        cmocka_unit_test(a_fill_stops_at_other_paint),
        cmocka_unit_test(the_mixer_finds_any_colour_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
