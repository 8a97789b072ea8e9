// Copies of a prefab that share a brick, and a gate's inputs as text.
#include "support/bricks.h"
#include "tools/applicator.h"
#include "tools/drag.h"
#include "tools/wire_values.h"
#include "workshop.h"
#include "world/renumber.h"

// Three wired bricks in a row, of which the ends are alike.
static Prefab *link_of_chain(void)
{
    World *world = world_create();
    for (int i = 0; i < 3; i++)
        put(world, GRID_MAIN, plain(5, 5, i == 1 ? 6 : 2), int3(5 + 10 * i, 5, i == 1 ? 6 : 2));
    wire_bricks(world, 1, 2);
    wire_bricks(world, 2, 3);
    Prefab *prefab;
    assert_ok(prefab_create(world, &prefab, &error));
    return prefab;
}

TEST(dragged_copies_that_overlap_in_alike_bricks_are_wired_together)
{
    Prefab *prefab = link_of_chain();
    World *world = world_create();
    const Piece piece = piece_of_prefab(prefab);
    const Sight sight = look_down(world, 5, 5);
    Preview preview;
    assert_ok(placer_preview(world, &sight.aim, &piece, (Alignment){0}, sight.body, &preview, &error));
    Drag drag = {0};
    drag_start(&drag, PLACEMENT_ROWS, &preview, sight.aim.point, true);
    for (int i = 0; i < 2; i++)
        drag_step(&drag, SIDE_X_POS);
    drag_space(&drag, -2);
    drag_review(&drag, world, sight.body);
    assert_int_equal(drag.obstacle.code, ERR_OVERLAP);
    drag_space(&drag, 1);
    drag_review(&drag, world, sight.body);
    const size_t copies = drag.layout.positions.count;
    assert_in_range(copies, 3, 4);
    Edit edit = {0};
    assert_ok(drag_to_edit(&drag, world, &edit, &error));
    Renumbering ids = {0};
    for (uint32_t i = 0; i <= 2 * copies; i++)
        map_put(&ids.bricks, EDIT_FIRST_NAME + i, 1 + i);
    renumber_edit(&ids, &edit);
    apply(world, &edit);
    assert_int_equal(world_brick_count(world), 2 * copies + 1);
    assert_int_equal(count_wires(world), 2 * copies);
    renumbering_free(&ids);
    drag_end(&drag);
    world_destroy(world);
    prefab_destroy(prefab);
}

TEST(an_input_of_any_type_is_typed_and_shown_as_text)
{
    static const char *const cases[][3] = {{" 7 ", "7", "i64"},
                                           {"2.50", "2.5", "f64"},
                                           {"1e3", "1000.0", "f64"},
                                           {"TRUE", "true", "bool"},
                                           {"(1,2, -3)", "(1, 2, -3)", "Vector"},
                                           {"#FFC82E", "#ffc82e", "LinearColor"},
                                           {"two words", "two words", "str"},
                                           {"\"7\"", "\"7\"", "str"},
                                           {"", "\"\"", "str"},
                                           {"nan", "nan", "str"},
                                           {"(1, 2)", "\"(1, 2)\"", "str"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Blob *data;
        assert_ok(wire_value_read("WireGraphVariant", cases[i][0], &data, &error));
        PropertyList properties = {0};
        component_properties(data, &properties);
        assert_int_equal(properties.count, 1);
        assert_string_equal(properties.items[0].text, cases[i][1]);
        assert_string_equal(value_field(value_of(data), "Value").text, cases[i][2]);
        array_free(&properties);
        blob_release(data);
    }
    Blob *data;
    assert_refused(wire_value_read("WireGraphPrimMathVariant", "seven", &data, &error), ERR_INVALID,
                   "is not a number, a vector");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dragged_copies_that_overlap_in_alike_bricks_are_wired_together),
        cmocka_unit_test(an_input_of_any_type_is_typed_and_shown_as_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
