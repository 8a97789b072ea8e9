// Strings. Places count characters from 0, and only A to Z have a case. No gate takes more than linear time.
#include "base/text.h"
#include "wires/gates/families.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define BLANKS " \t\r\n"

static bool continues_character(char byte)
{
    return ((unsigned char)byte & 0xc0) == 0x80;
}

static int64_t count_characters(const char *text, size_t size)
{
    int64_t count = 0;
    for (size_t i = 0; i < size; i++)
        count += !continues_character(text[i]);
    return count;
}

// The bytes of that many characters, or of all that there are.
static size_t skip_characters(const char *text, int64_t count)
{
    size_t at = 0;
    while (text[at] && (count > 0 || (at && continues_character(text[at]))))
        count -= !continues_character(text[at++]);
    return at;
}

enum { LOWER, UPPER };

static Signal in_case(const Signal *string, int wanted)
{
    char *text = text_copy(signal_text(string));
    const char first = wanted == UPPER ? 'a' : 'A';
    for (char *at = text; *at; at++)
        *at = (char)(*at >= first && *at < first + 26 ? *at ^ ('a' ^ 'A') : *at);
    const Signal changed = signal_string(text);
    free(text);
    return changed;
}

// Places in these are places in the strings that they were made of.
typedef struct {
    Signal text, wanted;
} Search;

static Search search_begin(const Signal *in, const Signal *minds_case)
{
    return minds_case->integer ? (Search){signal_copy(&in[0]), signal_copy(&in[1])}
                               : (Search){in_case(&in[0], LOWER), in_case(&in[1], LOWER)};
}

// The first match from that byte on, or SIZE_MAX. What is empty never matches.
static size_t search_next(const Search *search, size_t from)
{
    const char *text = signal_text(&search->text);
    const size_t size = signal_text_size(&search->wanted);
    const char *found =
        size ? memmem(text + from, signal_text_size(&search->text) - from, signal_text(&search->wanted), size)
             : NULL;
    return found ? (size_t)(found - text) : SIZE_MAX;
}

static void search_end(Search *search)
{
    signal_release(&search->text);
    signal_release(&search->wanted);
}

// Frees the buffer.
static bool finish(Buffer *text, Signal *out)
{
    const bool fits = text->count <= SIGNAL_MAX_TEXT_BYTES;
    if (fits)
        *out = signal_string_of(text->items, text->count);
    array_free(text);
    return fits;
}

static void append(Buffer *text, const Signal *string)
{
    write_bytes(text, signal_text(string), signal_text_size(string));
}

EVALUATOR(concatenate)
{
    Buffer text = {0};
    append(&text, &in[0]);
    append(&text, &in[2]);
    append(&text, &in[1]);
    return finish(&text, out);
}

enum { ANYWHERE, AT_START, AT_END };

EVALUATOR(contains)
{
    Search search = search_begin(in, &in[2]);
    const size_t size = signal_text_size(&in[0]), wanted = signal_text_size(&in[1]);
    const size_t found = search_next(&search, gate->variant == AT_END && size > wanted ? size - wanted : 0);
    out[0] = signal_bool(gate->variant == AT_START ? found == 0 : found != SIZE_MAX);
    search_end(&search);
    return true;
}

EVALUATOR(find)
{
    Search search = search_begin(in, &in[3]);
    const size_t found = search_next(&search, skip_characters(signal_text(&in[0]), in[2].integer));
    out[0] = signal_int(found == SIZE_MAX ? -1 : count_characters(signal_text(&in[0]), found));
    search_end(&search);
    return true;
}

EVALUATOR(substring)
{
    const char *text = signal_text(&in[0]);
    text += skip_characters(
        text, in[1].integer + (in[1].integer < 0 ? count_characters(text, signal_text_size(&in[0])) : 0));
    out[0] = signal_string_of(text, skip_characters(text, in[2].integer));
    return true;
}

EVALUATOR(replace)
{
    Search search = search_begin(in, &in[5]);
    const char *source = signal_text(&in[0]);
    Buffer text = {0};
    size_t done = 0, found = search_next(&search, skip_characters(source, in[3].integer));
    for (int64_t count = 0;
         found != SIZE_MAX && count != in[4].integer && text.count <= SIGNAL_MAX_TEXT_BYTES; count++) {
        write_bytes(&text, source + done, found - done);
        append(&text, &in[2]);
        done = found + signal_text_size(&in[1]);
        found = search_next(&search, done);
    }
    write_bytes(&text, source + done, signal_text_size(&in[0]) - done);
    search_end(&search);
    return finish(&text, out);
}

EVALUATOR(split)
{
    Search search = search_begin(in, &in[3]);
    const size_t gap = signal_text_size(&in[1]);
    size_t found = in[2].integer > 0 ? search_next(&search, 0) : SIZE_MAX;
    for (int64_t passed = 1; passed < in[2].integer && found != SIZE_MAX; passed++)
        found = search_next(&search, found + gap);
    search_end(&search);
    out[0] = found == SIZE_MAX ? signal_copy(&in[0]) : signal_string_of(signal_text(&in[0]), found);
    out[1] = signal_string(found == SIZE_MAX ? "" : signal_text(&in[0]) + found + gap);
    out[2] = signal_bool(found != SIZE_MAX);
    return true;
}

EVALUATOR(parse)
{
    const char *text = signal_text(&in[0]);
    out[0].type = gate->outputs[0].type;
    out[1] = signal_bool(out[0].type == SIGNAL_INT ? parse_wire_int(text, &out[0].integer)
                                                   : parse_wire_float(text, &out[0].parts[0]));
    return true;
}

EVALUATOR(length)
{
    out[0] = signal_int(count_characters(signal_text(&in[0]), signal_text_size(&in[0])));
    return true;
}

EVALUATOR(change_case)
{
    out[0] = in_case(&in[0], gate->variant);
    return true;
}

EVALUATOR(trim)
{
    const char *text = signal_text(&in[0]);
    text += strspn(text, BLANKS);
    size_t size = strlen(text);
    while (size && strchr(BLANKS, text[size - 1]))
        size--;
    out[0] = signal_string_of(text, size);
    return true;
}

EVALUATOR(to_codepoint)
{
    const char *text = signal_text(&in[0]);
    out[1] = signal_bool(*text);
    out[0] = signal_int(*text ? text_next(&text) : 0);
    return true;
}

EVALUATOR(from_codepoint)
{
    const int64_t code = in[0].integer;
    char bytes[4];
    out[1] = signal_bool(code > 0 && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff));
    out[0] = signal_string_of(bytes, out[1].integer ? text_encode((uint32_t)code, bytes) : 0);
    return true;
}

static void append_number(Buffer *text, const Signal *number)
{
    char digits[320]; // the largest float has 309
    if (number->type == SIGNAL_FLOAT)
        snprintf(digits, sizeof digits, "%.3f", number->parts[0]);
    else
        snprintf(digits, sizeof digits, "%" PRId64 ".", number->integer);
    const size_t point = strcspn(digits, ".");
    size_t end = strlen(digits);
    while (end > point && strchr("0.", digits[end - 1]))
        end--;
    for (size_t i = end == 2 && text_starts_with(digits, "-0"); i < end; i++) {
        write_u8(text, (uint8_t)digits[i]);
        if (digits[i] != '-' && i + 1 < point && (point - i - 1) % 3 == 0)
            write_u8(text, ',');
    }
}

static void append_formatted(Buffer *text, const Signal *value)
{
    if (value->type <= SIGNAL_FLOAT || value->type == SIGNAL_ENUM) {
        append_number(text, value);
    } else if (value->type == SIGNAL_VECTOR || !signal_is_compound(value)) {
        Signal string = signal_convert(value, SIGNAL_STRING);
        append(text, &string);
        signal_release(&string);
    }
}

EVALUATOR(format)
{
    static const char marks[] = "0123456ABCDEFG";
    Buffer text = {0}, formatted[7] = {0};
    for (size_t i = 0; i < COUNT_OF(formatted); i++)
        append_formatted(&formatted[i], &in[1 + i]);
    for (const char *at = signal_text(&in[0]); *at && text.count <= SIGNAL_MAX_TEXT_BYTES; at++) {
        const char *mark = at[0] == '{' && at[1] && at[2] == '}' ? strchr(marks, at[1]) : NULL;
        const Bytes bytes =
            mark ? buffer_bytes(&formatted[(mark - marks) % 7]) : (Bytes){(const uint8_t *)at, 1};
        write_bytes(&text, bytes.data, bytes.size);
        at += mark ? 2 : 0;
    }
    for (size_t i = 0; i < COUNT_OF(formatted); i++)
        array_free(&formatted[i]);
    return finish(&text, out);
}

// clang-format off
#define TEXT PORT("Input", STRING)
#define CASE PRESET("bCaseSensitive", BOOL, 1)
#define SUCCESS PORT("bSuccess", BOOL)

const Gate string_gates[] = {
    {"Expr_String_Concatenate", "A, the separator, and B.",
     {PORT("InputA", STRING), PORT("InputB", STRING), PORT("Separator", STRING)}, GIVES(STRING), .evaluate = concatenate},
    {"Expr_String_Contains", "True if it holds that text.", {TEXT, PORT("Search", STRING), CASE}, GIVES(BOOL), contains, .variant = ANYWHERE},
    {"Expr_String_StartsWith", "True if it starts so.", {TEXT, PORT("Prefix", STRING), CASE}, GIVES(BOOL), contains, .variant = AT_START},
    {"Expr_String_EndsWith", "True if it ends so.", {TEXT, PORT("Suffix", STRING), CASE}, GIVES(BOOL), contains, .variant = AT_END},
    {"Expr_String_Find", "Where that text next starts, or -1.", {TEXT, PORT("Search", STRING), PORT("Start", INT), CASE}, GIVES(INT), .evaluate = find},
    {"Expr_String_Substring", "A part of it. A negative start counts from the end.",
     {TEXT, PORT("Start", INT), PORT("Length", INT)}, GIVES(STRING), .evaluate = substring},
    {"Expr_String_Replace", "Replaces that many matches, or with a negative number, all.",
     {TEXT, PORT("Search", STRING), PORT("Replacement", STRING), PORT("Start", INT), PRESET("MaxReplacements", INT, -1), CASE},
     GIVES(STRING), .evaluate = replace},
    {"Expr_String_Split", "What is before and after a delimiter, counted from 1. With none, all of it is before.",
     {TEXT, PORT("Delimiter", STRING), PRESET("Occurrence", INT, 1), CASE},
     {PORT("Left", STRING), PORT("Right", STRING), PORT("bFound", BOOL)}, .evaluate = split},
    {"Expr_String_ParseInt", "The whole number that it spells, or 0.", {TEXT}, {PORT("Value", INT), SUCCESS}, .evaluate = parse},
    {"Expr_String_ParseNumber", "The number that it spells, or 0.", {TEXT}, {PORT("Value", FLOAT), SUCCESS}, .evaluate = parse},
    {"Expr_String_Length", "How many characters it has.", {TEXT}, GIVES(INT), .evaluate = length},
    {"Expr_String_ToLower", "With A to Z in lower case.", {TEXT}, GIVES(STRING), change_case, .variant = LOWER},
    {"Expr_String_ToUpper", "With a to z in upper case.", {TEXT}, GIVES(STRING), change_case, .variant = UPPER},
    {"Expr_String_Trim", "Without the blanks at its ends.", {TEXT}, GIVES(STRING), .evaluate = trim},
    {"Expr_String_CharacterToCodepoint", "The Unicode number of its first character.",
     {PORT("Character", STRING)}, {PORT("Codepoint", INT), SUCCESS}, .evaluate = to_codepoint},
    {"Expr_String_CodepointToCharacter", "The character of a Unicode number, from 1 up.",
     {PORT("Codepoint", INT)}, {PORT("Character", STRING), SUCCESS}, .evaluate = from_codepoint},
    {"Expr_String_FormatText", "Puts the inputs where {0} to {6}, or {A} to {G}, stand. Numbers get commas, and up to three decimals.",
     {PORT("FormatString", STRING), PORT("InputA", ANY), PORT("InputB", ANY), PORT("InputC", ANY), PORT("InputD", ANY),
      PORT("InputE", ANY), PORT("InputF", ANY), PORT("InputG", ANY)}, GIVES(STRING), .evaluate = format},
    {0},
};
// clang-format on
