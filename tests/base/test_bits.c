#include "base/bits.h"
#include "base/hash.h"
#include "support/test.h"

// The definitions, a bit at a time, which the word-at-a-time reader must agree with.
static uint32_t next_bit(BitReader *reader)
{
    const size_t at = reader->at++;
    return at / 8 < reader->bytes.size ? reader->bytes.data[at / 8] >> at % 8 & 1 : 0;
}

static uint32_t ranged_by_definition(BitReader *reader, uint32_t limit)
{
    uint64_t value = 0;
    for (uint64_t mask = 1; value + mask < limit; mask *= 2)
        value += next_bit(reader) * mask;
    return (uint32_t)value;
}

static uint32_t packed_by_definition(BitReader *reader)
{
    uint64_t value = 0;
    for (unsigned group = 0, more = 1; group < 5 && more; group++) {
        more = next_bit(reader);
        for (unsigned bit = 0; bit < 7; bit++)
            value |= (uint64_t)next_bit(reader) << (7 * group + bit);
    }
    return (uint32_t)value;
}

static uint32_t of_any_width(Random *random)
{
    const uint32_t word = (uint32_t)random_next(random);
    return word >> random_between(random, 0, 31);
}

TEST(any_bytes_read_as_the_definitions_say_even_past_their_end)
{
    Random random = {1};
    for (int round = 0; round < 2000; round++) {
        const size_t size = (size_t)random_between(&random, 0, 40);
        uint8_t *data = mem_alloc(size, 1);
        for (size_t i = 0; i < size; i++)
            data[i] = (uint8_t)random_next(&random);
        BitReader fast = {.bytes = {data, size}}, slow = fast;
        while (slow.at < size * 8 + 100) {
            const uint32_t limit = of_any_width(&random);
            assert_int_equal(bits_read_ranged(&fast, limit), ranged_by_definition(&slow, limit));
            assert_int_equal(bits_read_packed(&fast), packed_by_definition(&slow));
            assert_int_equal(bits_read(&fast, 1), next_bit(&slow));
            assert_int_equal(bits_overran(&fast), slow.at > size * 8);
        }
        free(data);
    }
}

TEST(what_is_written_reads_back)
{
    Buffer out = {0};
    BitWriter writer = {.out = &out};
    Random random = {2};
    for (int i = 0; i < 5000; i++) {
        const uint32_t limit = of_any_width(&random) | 1, value = of_any_width(&random);
        bits_write_ranged(&writer, value % limit, limit);
        bits_write_packed(&writer, value);
        bits_write_signed(&writer, (int32_t)(value / 2) - (int32_t)(limit / 2));
        bits_write_u64(&writer, hash_u64(value));
    }
    bits_pad_to_byte(&writer);

    BitReader reader = {.bytes = buffer_bytes(&out)};
    random = (Random){2};
    for (int i = 0; i < 5000; i++) {
        const uint32_t limit = of_any_width(&random) | 1, value = of_any_width(&random);
        assert_int_equal(bits_read_ranged(&reader, limit), value % limit);
        assert_int_equal(bits_read_packed(&reader), value);
        assert_int_equal(bits_read_signed(&reader), (int32_t)(value / 2) - (int32_t)(limit / 2));
        assert_int_equal(bits_read_u64(&reader), hash_u64(value));
    }
    assert_true(!bits_overran(&reader) && bits_left(&reader) < 8);
    array_free(&out);
}

TEST(a_signed_zero_is_written_as_one)
{
    Buffer out = {0};
    BitWriter writer = {.out = &out};
    bits_write_signed(&writer, 0);
    bits_write_signed(&writer, -1);
    bits_pad_to_byte(&writer);
    assert_true(bytes_equal(buffer_bytes(&out), (Bytes){(const uint8_t[]){1 << 1, 2 << 1}, 2}));
    array_free(&out);
}

TEST(asking_for_more_bytes_than_are_left_overruns)
{
    BitReader reader = {.bytes = {(const uint8_t[]){1, 2, 3}, 3}};
    bits_read(&reader, 1);
    assert_int_equal(bits_read_bytes(&reader, 1).data[0], 2);
    assert_int_equal(bits_read_bytes(&reader, SIZE_MAX).size, 0);
    assert_true(bits_overran(&reader));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_bytes_read_as_the_definitions_say_even_past_their_end),
        cmocka_unit_test(what_is_written_reads_back),
        cmocka_unit_test(a_signed_zero_is_written_as_one),
        cmocka_unit_test(asking_for_more_bytes_than_are_left_overruns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
