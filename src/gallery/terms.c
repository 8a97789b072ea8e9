#include "gallery/terms.h"

#include "base/bytes.h"
#include "base/text.h"

#include <locale.h>
#include <wctype.h>

enum { MOST_WORD_BYTES = 48, FIRST_IDEOGRAPH = 0x2e80 };

void terms_add(json_t *terms, const char *mark, const char *text)
{
    json_t *term = json_sprintf("%s%s", mark, text);
    for (size_t i = 0; i < json_array_size(terms); i++) {
        if (json_equal(json_array_get(terms, i), term)) {
            json_decref(term);
            return;
        }
    }
    json_array_append_new(terms, term);
}

// Opening one reads files, which plain ASCII can do without.
static locale_t locale_for(const char *text)
{
    while (*text && !(*text & 0x80))
        text++;
    const locale_t unicode = *text ? newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0) : (locale_t)0;
    return unicode ? unicode : newlocale(LC_CTYPE_MASK, "C", (locale_t)0);
}

// Zero for what is no letter or digit.
static uint32_t folded(uint32_t character, locale_t locale)
{
    static const char plain[] = "aaaaaa ceeeeiiii nooooo ouuuuy y"; // from U+E0 on
    const uint32_t lower = towlower_l(character, locale);
    if (lower >= 0xe0 && lower <= 0xff && plain[lower - 0xe0] != ' ')
        return (uint8_t)plain[lower - 0xe0];
    return iswalnum_l(lower, locale) ? lower : 0;
}

static bool is_accent(uint32_t character)
{
    return character >= 0x300 && character < 0x370;
}

static void append(Buffer *word, uint32_t character)
{
    char bytes[4];
    write_bytes(word, bytes, text_encode(character, bytes));
}

static void end_word(json_t *terms, Buffer *word)
{
    if (!word->count)
        return;
    word->count -=
        word->count > 3 && word->items[word->count - 1] == 's' && word->items[word->count - 2] != 's';
    word->count -= word->count > 3 && word->items[word->count - 1] == 'e';
    write_u8(word, 0);
    terms_add(terms, "", (const char *)word->items);
    word->count = 0;
}

void terms_add_words(json_t *terms, const char *text)
{
    const locale_t locale = locale_for(text);
    Buffer word = {0};
    while (*text) {
        const uint32_t character = text_next(&text), letter = folded(character, locale);
        if (is_accent(character))
            continue;
        if (!letter || letter >= FIRST_IDEOGRAPH) // those scripts have no spaces, so each sign is a word
            end_word(terms, &word);
        if (letter && word.count < MOST_WORD_BYTES)
            append(&word, letter);
        if (letter >= FIRST_IDEOGRAPH)
            end_word(terms, &word);
    }
    end_word(terms, &word);
    array_free(&word);
    freelocale(locale);
}

char *tag_of(const char *text)
{
    const locale_t locale = locale_for(text);
    Buffer tag = {0};
    bool is_sound = true;
    while (*text && is_sound) {
        const uint32_t character = text_next(&text),
                       letter = character == '-' ? '-' : folded(character, locale);
        is_sound = letter || is_accent(character);
        if (letter && !is_accent(character))
            append(&tag, letter);
    }
    char *copy = is_sound && tag.count ? text_from_bytes(tag.items, tag.count) : NULL;
    array_free(&tag);
    freelocale(locale);
    return copy;
}
