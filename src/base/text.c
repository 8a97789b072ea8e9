#include "base/text.h"

#include "base/integer.h"
#include "base/memory.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

char *text_copy(const char *text)
{
    return text_from_bytes(text, strlen(text));
}

char *text_from_bytes(const void *bytes, size_t size)
{
    char *text = mem_alloc(size + 1, 1);
    if (size)
        memcpy(text, bytes, size);
    return text;
}

char *text_format(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);

    const size_t size = length > 0 ? (size_t)length + 1 : 1;
    char *text = mem_alloc(size, 1);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

int text_distance(const char *word, const char *name)
{
    const size_t length = strlen(name);
    int *row = NEW_ARRAY(int, length + 1);
    for (size_t i = 0; i <= length; i++)
        row[i] = (int)i;
    for (; *word; word++) {
        int diagonal = row[0]++;
        for (size_t i = 1; i <= length; i++) {
            const int replaced = diagonal + (tolower((uint8_t)*word) != tolower((uint8_t)name[i - 1]));
            diagonal = row[i];
            row[i] = int_min(replaced, int_min(row[i], row[i - 1]) + 1);
        }
    }
    const int distance = row[length];
    free(row);
    return distance;
}

bool text_starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool text_ends_with_any_case(const char *text, const char *suffix)
{
    const size_t length = strlen(text), suffix_length = strlen(suffix);
    return length >= suffix_length && strcasecmp(text + length - suffix_length, suffix) == 0;
}

uint32_t text_next(const char **cursor)
{
    static const uint32_t least_by_length[] = {0, 0, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)*cursor;
    *cursor += 1;
    if (bytes[0] < 0x80)
        return bytes[0];
    if (bytes[0] < 0xc0 || bytes[0] >= 0xf8)
        return TEXT_REPLACEMENT;

    const unsigned length = bytes[0] >= 0xf0 ? 4 : bytes[0] >= 0xe0 ? 3 : 2;
    uint32_t character = bytes[0] & (0x7fU >> length);
    for (unsigned i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return TEXT_REPLACEMENT;
        character = character << 6 | (bytes[i] & 0x3fU);
    }
    if (character < least_by_length[length] || character > 0x10ffff || character >> 11 == 0xd800 >> 11)
        return TEXT_REPLACEMENT;
    *cursor += length - 1;
    return character;
}

size_t text_encode(uint32_t character, char out[4])
{
    static const uint8_t lead_by_length[] = {0, 0, 0xc0, 0xe0, 0xf0};
    const size_t length = character < 0x80 ? 1 : character < 0x800 ? 2 : character < 0x10000 ? 3 : 4;
    for (size_t i = length - 1; i > 0; i--, character >>= 6)
        out[i] = (char)(0x80 | (character & 0x3f));
    out[0] = (char)(lead_by_length[length] | character);
    return length;
}

void text_make_printable(char *text)
{
    for (const char *cursor = text; *cursor;) {
        const size_t start = (size_t)(cursor - text);
        const uint32_t character = text_next(&cursor);
        const size_t length = (size_t)(cursor - text) - start;
        const bool control = character < 0x20 || (character >= 0x7f && character < 0xa0);
        // Line and paragraph separators, and the marks that reorder all the text after them.
        const bool steers =
            (character >= 0x2028 && character <= 0x202e) || (character >= 0x2066 && character <= 0x2069);
        if (control || steers || (character == TEXT_REPLACEMENT && length == 1))
            memset(text + start, '?', length);
    }
}

bool text_has_words(const char *text, const char *words)
{
    bool has_all = true;
    for (size_t length; has_all && (length = strcspn(words += strspn(words, " "), " ")); words += length) {
        char *word = text_from_bytes(words, length);
        has_all = strcasestr(text, word);
        free(word);
    }
    return has_all;
}

size_t text_longest_word(const char *text, const char *words)
{
    size_t longest = 0;
    for (size_t length; (length = strcspn(words += strspn(words, " "), " ")); words += length) {
        const char starts[] = {(char)tolower((uint8_t)*words), (char)toupper((uint8_t)*words), 0};
        for (const char *at = text; length > longest && (at = strpbrk(at, starts)); at++)
            longest = strncasecmp(at, words, length) == 0 ? length : longest;
    }
    return longest;
}

static int gaps_from(const char *text, const char *at, const char *typed)
{
    int gaps = 0;
    for (const char *last = NULL; *(typed += strspn(typed, " ")); typed++, last = at++) {
        while (*at && tolower((unsigned char)*at) != tolower((unsigned char)*typed))
            at++;
        if (!*at)
            return -1;
        gaps += at != text && (!last || at != last + 1) && isalnum((unsigned char)at[-1]);
    }
    return gaps;
}

int text_gaps(const char *text, const char *typed)
{
    int least = gaps_from(text, text, typed);
    for (const char *start = text; least > 0 && *start; start++) {
        const int gaps = gaps_from(text, start, typed);
        least = gaps >= 0 && gaps < least ? gaps : least;
    }
    return least;
}
