#include "base/bytes.h"
#include "base/hash.h"
#include "base/map.h"
#include "support/test.h"

TEST(a_map_agrees_with_a_plain_array)
{
    enum { KEYS = 300 };
    uint32_t expected[KEYS];
    for (int key = 0; key < KEYS; key++)
        expected[key] = MAP_NONE;
    Map map = {0};
    Random random = {1};
    for (uint32_t step = 0; step < 20000; step++) {
        const uint64_t key = random_next(&random) % KEYS;
        expected[key] = random_next(&random) % 2 ? step : MAP_NONE;
        if (expected[key] == MAP_NONE)
            map_remove(&map, key);
        else
            map_put(&map, key, step);
        const uint64_t other = random_next(&random) % KEYS;
        assert_int_equal(map_get(&map, other), expected[other]);
    }
    Map copy = map_copy(&map);
    map_free(&map);
    for (uint64_t key = 0; key < KEYS; key++)
        assert_int_equal(map_get(&copy, key), expected[key]);
    map_free(&copy);
}

TEST(numbers_read_back_and_a_short_read_latches)
{
    Buffer buffer = {0};
    write_u16(&buffer, 0x0102);
    write_varint(&buffer, UINT64_MAX);
    write_f64(&buffer, -2.5);
    write_u8(&buffer, 7);
    assert_int_equal(buffer.items[0], 2);

    Reader reader = reader_of(buffer_bytes(&buffer));
    assert_int_equal(read_u16(&reader), 0x0102);
    assert_int_equal(read_varint(&reader), UINT64_MAX);
    assert_true(read_f64(&reader) == -2.5);
    assert_false(reader.failed);
    assert_int_equal(read_u32(&reader), 0);
    assert_int_equal(read_u8(&reader), 0);
    assert_true(reader.failed);
    array_free(&buffer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_agrees_with_a_plain_array),
        cmocka_unit_test(numbers_read_back_and_a_short_read_latches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
