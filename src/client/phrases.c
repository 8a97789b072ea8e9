#include "client/phrases.h"

#include "base/memory.h"
#include "base/text.h"
#include "base/words.h"

#include <ctype.h>
#include <inttypes.h>

enum { MOST_PARTS = 10, MOST_DEPTH = 3, EFFORT = 1 << 16 }; // effort: so that no text can hold a frame up

// Those of po/es.po that are marked as told.
static const char *const formats[] = {
#include "told_formats.inc"
};

typedef struct {
    const char *start;
    int length;
    bool may_be_ours; // it is neither a number nor in quotes
} Part;

typedef struct {
    Part parts[MOST_PARTS];
    int letters; // that the format spelled out
} Match;

// From its percent sign to its last letter.
static const char *conversion_end(const char *format)
{
    return format + 1 + strspn(format + 1, "0123456789$.*-+lzh");
}

static bool matches(const char *format, const char *text, Match *match, int part, int *effort)
{
    for (; *format && (*format != '%' || format[1] == '%'); format += 1 + (*format == '%'), text++)
        if (*format != *text)
            return false;
    if (!*format || part == MOST_PARTS)
        return !*format && !*text;
    const char *end = conversion_end(format);
    const bool is_text = *end == 's' || *end == 'c';
    const int longest = (int)(is_text ? strlen(text) : strspn(text, "0123456789.-"));
    for (int length = !is_text; *end && length <= longest && --*effort > 0; length++) {
        match->parts[part] = (Part){text, length, is_text && end[1] != '"' && end[1] != '\''};
        if (matches(end + 1, text + length, match, part + 1, effort))
            return true;
    }
    return false;
}

static int letters_in(const char *format)
{
    int count = 0;
    for (; *format; format += *format != 0)
        if (*format == '%')
            format = conversion_end(format);
        else
            count += isalpha((unsigned char)*format) != 0;
    return count;
}

static void append(Phrase *out, const char *text, int length)
{
    const size_t used = strlen(out->text);
    const size_t room = sizeof out->text - 1 - used,
                 size = strnlen(text, (size_t)length < room ? (size_t)length : room);
    memcpy(out->text + used, text, size);
    out->text[used + size] = 0;
}

typedef struct {
    int depth;
    const Roster *people; // or NULL
} Within;

static void append_told(Phrase *out, const char *english, int length, Within within);

static bool is_somebody(const Part *part, const Roster *people)
{
    for (size_t i = 0; people && i < people->fellows.count; i++) {
        const char *name = people->fellows.items[i].entry.name;
        if (strlen(name) == (size_t)part->length && memcmp(name, part->start, strlen(name)) == 0)
            return true;
    }
    return false;
}

static void fill_in(Phrase *out, const char *format, const Match *match, Within within)
{
    for (int next = 0; *format; format += *format != 0) {
        if (*format != '%' || format[1] == '%') {
            append(out, format += *format == '%', 1);
            continue;
        }
        char *after;
        const long named = strtol(format + 1, &after, 10);
        const Part *part = &match->parts[(unsigned long)(*after == '$' ? named - 1 : next++) % MOST_PARTS];
        const bool is_dropped =
            strncmp(*after == '$' ? after + 1 : format + 1, ".0s", 3) == 0; // an English ending
        if (part->may_be_ours && !is_dropped && !is_somebody(part, within.people))
            append_told(out, part->start, part->length, within);
        else if (part->start && !is_dropped)
            append(out, part->start, part->length);
        format = conversion_end(format);
    }
}

static bool append_by_format(Phrase *out, const char *text, Within within)
{
    const char *best = NULL;
    Match found = {.letters = 0};
    int effort = EFFORT;
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        Match match = {.letters = 0};
        if (matches(formats[i], text, &match, 0, &effort) &&
            (match.letters = letters_in(formats[i])) > found.letters) {
            best = formats[i];
            found = match;
        }
    }
    if (best)
        fill_in(out, _(best), &found, within);
    return best;
}

size_t title_stem(const char *title, Phrase *out)
{
    size_t length = strnlen(title, PHRASE_BYTES - 1);
    if (length > 2 && title[length - 2] == ' ' && !islower((unsigned char)title[length - 1]))
        length -= 2;
    for (size_t i = 0; i < length; i++) {
        const bool begins_word = i && title[i - 1] == ' ' && islower((unsigned char)title[i + 1]);
        out->text[i] = (char)(begins_word ? tolower((unsigned char)title[i]) : title[i]);
    }
    out->text[length] = 0;
    return length;
}

static bool append_title(Phrase *out, const char *title)
{
    Phrase stem;
    const size_t length = title_stem(title, &stem);
    const char *translated = _(stem.text);
    if (translated == stem.text)
        return false;
    append(out, translated, PHRASE_BYTES);
    append(out, title + length, PHRASE_BYTES);
    return true;
}

static void append_told(Phrase *out, const char *english, int length, Within within)
{
    char *text = text_from_bytes(english, (size_t)length);
    const bool is_sought = length && within.depth++ <= MOST_DEPTH;
    const char *whole = is_sought ? _(text) : text, *colon = strstr(text, ": ");
    if (whole != text || !is_sought) {
        append(out, whole, PHRASE_BYTES);
    } else if (!append_title(out, text) && !append_by_format(out, text, within)) {
        if (colon) { // a context, and then a cause
            append_told(out, text, (int)(colon - text), within);
            append(out, ": ", 2);
            append_told(out, colon + 2, (int)strlen(colon + 2), within);
        } else if (text[length - 1] == '.') { // a phrase that was made a sentence
            append_told(out, text, length - 1, within);
            append(out, ".", 1);
        } else {
            append(out, text, length);
        }
    }
    free(text);
}

Phrase phrase_among(const Roster *people, const char *english)
{
    Phrase phrase;
    *phrase.text = 0;
    if (*dgettext(WORDS_DOMAIN, (char[]){0})) // a translation's heading
        append_told(&phrase, english, (int)strnlen(english, PHRASE_BYTES), (Within){0, people});
    else
        append(&phrase, english, PHRASE_BYTES);
    text_make_printable(phrase.text); // a cut may have split a character
    return phrase;
}

Phrase phrase_of(const char *english)
{
    return phrase_among(NULL, english);
}

Phrase sentence_of(const char *english)
{
    Phrase phrase = phrase_of(english);
    if (phrase.text[strcspn(phrase.text, " ./_:")] == ' ')
        *phrase.text = (char)toupper((unsigned char)*phrase.text);
    return phrase;
}
