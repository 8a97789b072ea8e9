#include "base/encoding.h"

#include "base/text.h"

#include <string.h>

enum { HIGH_SURROGATES = 0xd800, LOW_SURROGATES = 0xdc00, SURROGATE_BITS = 10, FIRST_PAIRED = 0x10000 };

static void append_character(Buffer *text, uint32_t character)
{
    char encoded[4];
    write_bytes(text, encoded, text_encode(character, encoded));
}

static bool is_surrogate(uint32_t unit, uint32_t first)
{
    return unit >> SURROGATE_BITS == first >> SURROGATE_BITS;
}

// Zero past the end.
static uint32_t unit_at(Bytes bytes, size_t index, bool is_big_endian)
{
    if (index >= bytes.size / 2)
        return 0;
    const uint32_t first = bytes.data[2 * index], second = bytes.data[2 * index + 1];
    return is_big_endian ? first << 8 | second : second << 8 | first;
}

char *text_from_utf16(Bytes bytes, bool is_big_endian)
{
    Buffer text = {0};
    for (size_t i = 0; i < bytes.size / 2; i++) {
        uint32_t character = unit_at(bytes, i, is_big_endian);
        const uint32_t next = unit_at(bytes, i + 1, is_big_endian);
        if (is_surrogate(character, HIGH_SURROGATES) && is_surrogate(next, LOW_SURROGATES)) {
            character =
                FIRST_PAIRED + ((character - HIGH_SURROGATES) << SURROGATE_BITS) + (next - LOW_SURROGATES);
            i++;
        } else if (is_surrogate(character, HIGH_SURROGATES) || is_surrogate(character, LOW_SURROGATES)) {
            character = TEXT_REPLACEMENT;
        }
        append_character(&text, character);
    }
    write_u8(&text, 0);
    return (char *)text.items;
}

static bool is_utf8(const char *text)
{
    while (*text) {
        const char *start = text;
        if (text_next(&text) == TEXT_REPLACEMENT && text == start + 1)
            return false;
    }
    return true;
}

char *text_from_narrow(Bytes bytes)
{
    char *stored = text_from_bytes(bytes.data, bytes.size);
    if (is_utf8(stored))
        return stored;
    Buffer text = {0};
    for (size_t i = 0; i <= bytes.size; i++)
        append_character(&text, (uint8_t)stored[i]);
    free(stored);
    return (char *)text.items;
}

static bool take_mark(Bytes *bytes, const char *mark)
{
    const size_t size = strlen(mark);
    if (bytes->size < size || memcmp(bytes->data, mark, size) != 0)
        return false;
    *bytes = (Bytes){bytes->data + size, bytes->size - size};
    return true;
}

char *text_from_file(Bytes bytes)
{
    const bool is_big_endian = take_mark(&bytes, "\xfe\xff");
    if (is_big_endian || take_mark(&bytes, "\xff\xfe"))
        return text_from_utf16(bytes, is_big_endian);
    take_mark(&bytes, "\xef\xbb\xbf");
    return text_from_narrow(bytes);
}

size_t text_encode_utf16(uint32_t character, uint16_t out[2])
{
    if (character < FIRST_PAIRED) {
        out[0] = (uint16_t)character;
        return 1;
    }
    out[0] = (uint16_t)(HIGH_SURROGATES + ((character - FIRST_PAIRED) >> SURROGATE_BITS));
    out[1] = (uint16_t)(LOW_SURROGATES + character % (1 << SURROGATE_BITS));
    return 2;
}
