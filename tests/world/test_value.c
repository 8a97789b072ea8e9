#include "base/hash.h"
#include "support/test.h"
#include "world/component_types.h"

static Blob *sample(BrickId brick)
{
    ValueWriter writer = {0};
    value_begin(&writer, NULL, value_struct("Sample"));
    value_put(&writer, "Least", value_integer(VALUE_I64, INT64_MIN));
    value_put(&writer, "Most", value_integer(VALUE_U64, -1));
    value_put(&writer, "Tenth", value_real(VALUE_F64, 0.1));
    value_put(&writer, "Text", value_text("na\xc3\xafve"));
    value_put(&writer, "Sound", value_asset(VALUE_OBJECT, "Audio", "Bell"));
    value_put_color(&writer, "Color", rgb_hex(0x102030), 255);
    value_begin(&writer, "Input", value_variant("Any", "f32"));
    value_put(&writer, NULL, value_real(VALUE_F32, -2.75));
    value_end(&writer);
    value_begin(&writer, "Table", value_map("str", "brick_handle"));
    value_put(&writer, NULL, value_text("door"));
    value_put(&writer, NULL, (Value){.kind = VALUE_BRICK, .type = "brick_handle", .integer = brick});
    value_end(&writer);
    value_end(&writer);
    return value_finish(&writer);
}

TEST(values_come_back_exactly)
{
    Blob *blob = sample(5);
    const Value value = value_of(blob);
    assert_int_equal(value.count, 8);
    assert_true(value_field(value, "Least").integer == INT64_MIN);
    assert_true(value_as_real(value_field(value, "Most")) == 0x1p64);
    assert_true(value_field(value, "Tenth").real == 0.1);
    assert_string_equal(value_field(value, "Text").text, "na\xc3\xafve");
    assert_string_equal(value_field(value, "Sound").text, "Bell");
    assert_int_equal(value_field(value_field(value, "Color"), "R").integer, 0x10);
    assert_true(value_as_integer(value_field(value, "Input")) == -2);
    assert_int_equal(value_field(value, "Absent").kind, VALUE_NONE);
    assert_int_equal(value_field(value_of(NULL), "Absent").kind, VALUE_NONE);
    assert_true(value_as_integer(value_real(VALUE_F64, 1e300)) == INT64_MAX);
    assert_int_equal(value_as_integer(value_real(VALUE_F64, NAN)), 0);
    blob_release(blob);
}

static BrickId doubled(void *context, BrickId id)
{
    (void)context;
    return 2 * id;
}

TEST(equal_values_give_equal_bytes_and_share_a_blob)
{
    Blob *five = sample(5), *ten = sample(10), *renumbered = value_renumber(blob_bytes(five), doubled, NULL);
    BlobPool pool = {0};
    assert_true(value_has_references(five));
    assert_ptr_equal(blob_pool_share(&pool, blob_bytes(ten)), blob_pool_share(&pool, blob_bytes(renumbered)));
    assert_ptr_not_equal(blob_pool_share(&pool, blob_bytes(ten)), blob_pool_share(&pool, blob_bytes(five)));
    blob_pool_free(&pool);
    blob_release(five);
    blob_release(ten);
    blob_release(renumbered);
}

TEST(checking_refuses_every_cut_and_survives_any_damage)
{
    Blob *blob = sample(5);
    assert_ok(value_check(blob_bytes(blob), &error));
    for (size_t size = 1; size < blob->size; size++)
        assert_refused(value_check((Bytes){blob->data, size}, &error), ERR_CORRUPT, "malformed");
    Random random = {1};
    size_t accepted = 0;
    for (int round = 0; round < 20000; round++) {
        Blob *copy = blob_create(blob_bytes(blob));
        copy->data[random_next(&random) % copy->size] =
            (uint8_t)random_between(&random, 0, round % 2 ? 255 : 30);
        if (value_check(blob_bytes(copy), NULL) == ERR_NONE) {
            accepted++;
            assert_int_equal(value_of(copy).count, 8);
            assert_int_equal(copy->data[0], blob->data[0]);
        }
        blob_release(copy);
    }
    assert_in_range(accepted, 1000, 19000);
    blob_release(blob);
}

TEST(nesting_stops_at_the_limit)
{
    Buffer bytes = {0};
    write_bytes(&bytes, (uint8_t[]){0, VALUE_STRUCT, 0}, 3);
    write_u64(&bytes, 0);
    for (int depth = 1; depth <= LIMIT_NESTING + 1; depth++) {
        assert_int_equal(value_check(buffer_bytes(&bytes), NULL),
                         depth <= LIMIT_NESTING ? ERR_NONE : ERR_CORRUPT);
        // The inner blob's first byte, a zero, serves as the field's empty name.
        Buffer outer = {0};
        write_bytes(&outer, bytes.items, 3);
        write_u32(&outer, 1);
        write_u32(&outer, (uint32_t)bytes.count);
        write_bytes(&outer, bytes.items, bytes.count);
        array_free(&bytes);
        bytes = outer;
    }
    array_free(&bytes);
}

TEST(making_a_component_fills_in_defaults_and_loses_nothing)
{
    ValueWriter writer = {0};
    value_begin(&writer, NULL, value_struct(""));
    value_put(&writer, "Unheard", value_bool(true));
    value_put(&writer, "PickupAnimationAxis", value_integer(VALUE_U8, 2));
    value_put(&writer, "PickupClass", value_asset(VALUE_OBJECT, "", "Bow"));
    value_put(&writer, "PickupScale", value_text("large"));
    value_end(&writer);
    Blob *given = value_finish(&writer);
    Blob *known = component_make("Component_ItemSpawn", value_of(given)),
         *unknown = component_make("Mod", value_of(given));
    const Value made = value_of(known);
    assert_string_equal(made.type, "BrickComponentData_ItemSpawn");
    assert_string_equal(value_field(made, "PickupAnimationAxis").text, "EBrickAxis::Z");
    assert_string_equal(value_field(made, "PickupClass").type, "BRPickupBase");
    assert_string_equal(value_field(made, "PickupScale").text, "large");
    assert_int_equal(value_field(made, "Unheard").integer, true);
    assert_true(value_field(made, "PickupRespawnTime").real == 5);
    assert_string_equal(value_of(unknown).type, "Mod");
    assert_true(bytes_equal(value_of(unknown).items, value_of(given).items));
    assert_null(component_make("Mod", value_of(NULL)));
    blob_release(given);
    blob_release(known);
    blob_release(unknown);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_come_back_exactly),
        cmocka_unit_test(equal_values_give_equal_bytes_and_share_a_blob),
        cmocka_unit_test(checking_refuses_every_cut_and_survives_any_damage),
        cmocka_unit_test(nesting_stops_at_the_limit),
        cmocka_unit_test(making_a_component_fills_in_defaults_and_loses_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
