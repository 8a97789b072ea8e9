#include "server/player_name.h"

#include "base/hash.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    uint32_t first, last;
} Span;

static const Span spaces[] = {{'\t', '\r'},     {' ', ' '},       {0xa0, 0xa0},
                              {0x1680, 0x1680}, {0x2000, 0x200a}, {0x2028, 0x2029},
                              {0x202f, 0x202f}, {0x205f, 0x205f}, {0x3000, 0x3000}};

// Controls, Unicode's default-ignorable code points, the blank Braille cell, and private use.
static const Span invisibles[] = {
    {0, 0x1f},          {0x7f, 0x9f},     {0xad, 0xad},     {0x34f, 0x34f},     {0x61c, 0x61c},
    {0x115f, 0x1160},   {0x17b4, 0x17b5}, {0x180b, 0x180f}, {0x200b, 0x200f},   {0x202a, 0x202e},
    {0x2060, 0x206f},   {0x2800, 0x2800}, {0x3164, 0x3164}, {0xe000, 0xf8ff},   {0xfe00, 0xfe0f},
    {0xfeff, 0xfeff},   {0xffa0, 0xffa0}, {0xfff0, 0xffff}, {0x1bca0, 0x1bca3}, {0x1d173, 0x1d17a},
    {0xe0000, 0x10ffff}};

static const Span accents[] = {
    {0x300, 0x36f}, {0x1ab0, 0x1aff}, {0x1dc0, 0x1dff}, {0x20d0, 0x20ff}, {0xfe20, 0xfe2f}};

enum { ACCENTS_IN_A_ROW = 2 }; // more would spill over the lines above and below

static bool is_among(uint32_t character, const Span *spans, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (character >= spans[i].first && character <= spans[i].last)
            return true;
    return false;
}

#define IS_AMONG(character, spans) is_among(character, spans, COUNT_OF(spans))

void name_clean(const char *wanted, char out[NAME_MAX_BYTES + 1])
{
    size_t length = 0;
    bool owes_space = false;
    int accents_left = 0;
    while (*wanted) {
        uint32_t character = text_next(&wanted);
        if (IS_AMONG(character, spaces)) {
            owes_space = length > 0;
            accents_left = 0;
            continue;
        }
        if (IS_AMONG(character, invisibles) || (IS_AMONG(character, accents) && accents_left-- <= 0))
            continue;
        if (!IS_AMONG(character, accents))
            accents_left = ACCENTS_IN_A_ROW;
        if (character == ':' || character == '|' || character == '"')
            character = '_';
        char bytes[4];
        const size_t size = text_encode(character, bytes);
        if (length + owes_space + size > NAME_MAX_BYTES)
            break;
        if (owes_space)
            out[length++] = ' ';
        owes_space = false;
        memcpy(out + length, bytes, size);
        length += size;
    }
    out[length] = 0;
}

void name_with_suffix(const char *name, const char *suffix, char out[NAME_MAX_BYTES + 1])
{
    size_t length = strnlen(name, NAME_MAX_BYTES - strlen(suffix));
    while (((uint8_t)name[length] & 0xc0) == 0x80)
        length--;
    snprintf(out, NAME_MAX_BYTES + 1, "%.*s%s", (int)length, name, suffix);
}

// towlower() would follow the process's locale.
static uint32_t lower_case(uint32_t c)
{
    if (c < 0x80)
        return c >= 'A' && c <= 'Z' ? c + 0x20 : c;
    if ((c >= 0xc0 && c <= 0xde && c != 0xd7) || (c >= 0x391 && c <= 0x3ab) || (c >= 0x410 && c <= 0x42f))
        return c + 0x20;
    if (c >= 0x400 && c <= 0x40f)
        return c + 0x50;
    if ((c >= 0x139 && c <= 0x148) || (c >= 0x179 && c <= 0x17e))
        return c + c % 2;
    if ((c >= 0x100 && c <= 0x177) || (c >= 0x1e00 && c <= 0x1eff) || (c >= 0x48a && c <= 0x4bf))
        return c | 1;
    return c;
}

// The Latin letter that this character, or its capital, passes for.
static uint32_t look_of(uint32_t character)
{
    static const char alike[] = "01iıаеорсухкмтнвіјѕԁһӏαβεζηικμνορτυχ";
    static const char latin[] = "olllaeopcyxkmthbljsdhlabezhlkmnoptyx";
    if (character >= 0xff01 && character <= 0xff5e) // full width
        character -= 0xff01 - '!';
    if (character >= 0x1d400 && character <= 0x1d6a3) // bold, italic and the like
        character = 'a' + (character - 0x1d400) % 26;
    character = lower_case(character);
    size_t index = 0;
    for (const char *at = alike; *at; index++)
        if (text_next(&at) == character)
            return (uint32_t)latin[index];
    return character;
}

uint64_t name_likeness(const char *name)
{
    uint64_t hash = 0;
    while (*name) {
        const uint32_t character = text_next(&name);
        if (character != ' ' && !IS_AMONG(character, accents))
            hash = hash_join(hash, look_of(character));
    }
    return hash;
}

bool name_starts_with(const char *name, const char *start)
{
    while (*start)
        if (!*name || lower_case(text_next(&name)) != lower_case(text_next(&start)))
            return false;
    return true;
}

bool name_equal(const char *a, const char *b)
{
    return name_starts_with(a, b) && name_starts_with(b, a);
}
