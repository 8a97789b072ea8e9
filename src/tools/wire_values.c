#include "tools/wire_values.h"

#include "base/color.h"
#include "base/text.h"
#include "base/words.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#define OF_ANY_TYPE "WireGraphVariant"
#define OF_NUMBERS "WireGraphPrimMathVariant"

bool is_wire_value(Value value)
{
    return value.kind == VALUE_VARIANT &&
           (strcmp(value.type, OF_ANY_TYPE) == 0 || strcmp(value.type, OF_NUMBERS) == 0);
}

// Moves past it, and the blanks around it.
static bool take_real(const char **at, double *out)
{
    char *end;
    *out = strtod(*at, &end);
    const bool is_there = end != *at && isfinite(*out);
    *at = end + strspn(end, " ");
    return is_there;
}

static bool read_vector(const char *text, double xyz[3])
{
    for (int i = 0; i < 3; i++)
        if (*text++ != (i ? ',' : '(') || !take_real(&text, &xyz[i]))
            return false;
    return strcmp(text, ")") == 0;
}

// VALUE_NONE if it is neither a number nor a bool.
static Value read_scalar(const char *text)
{
    char *end;
    errno = 0;
    const int64_t whole = strtoll(text, &end, 10);
    double real;
    if (end != text && !*end && !errno)
        return value_integer(VALUE_I64, whole);
    if (strcasecmp(text, "true") == 0 || strcasecmp(text, "false") == 0)
        return value_bool(strlen(text) == strlen("true"));
    return take_real(&text, &real) && !*text ? value_real(VALUE_F64, real) : (Value){0};
}

static void put_held(ValueWriter *writer, const char *variant, char *text)
{
    Rgb color;
    double xyz[3];
    Value scalar = read_scalar(text);
    const size_t size = strlen(text);
    if (*text == '#' && rgb_parse(text, &color)) {
        const Vec3 light = rgb_light(color, false);
        value_begin(writer, "Value", value_variant(variant, "LinearColor"));
        value_begin(writer, NULL, value_struct("LinearColor"));
        for (int i = 0; i < 4; i++)
            value_put(writer, (const char *[]){"R", "G", "B", "A"}[i],
                      value_real(VALUE_F32, i < 3 ? light.axis[i] : 1));
        value_end(writer);
    } else if (read_vector(text, xyz)) {
        value_begin(writer, "Value", value_variant(variant, "Vector"));
        value_put_vector(writer, NULL, VALUE_F64, xyz);
    } else {
        const bool is_quoted = size >= 2 && text[0] == '"' && text[size - 1] == '"';
        text[size - is_quoted] = 0;
        scalar = scalar.kind ? scalar : value_text(text + is_quoted);
        value_begin(writer, "Value", value_variant(variant, value_type_name(scalar)));
        value_put(writer, NULL, scalar);
    }
    value_end(writer);
}

Err wire_value_read(const char *variant, const char *text, Blob **out, Error *error)
{
    text += strspn(text, " ");
    size_t size = strlen(text);
    while (size && text[size - 1] == ' ')
        size--;
    char *trimmed = text_from_bytes(text, size);
    ValueWriter writer = {0};
    value_begin(&writer, NULL, value_struct(""));
    put_held(&writer, variant, trimmed);
    value_end(&writer);
    free(trimmed);
    *out = value_finish(&writer);
    const ValueKind kind = value_unwrap(value_field(value_of(*out), "Value")).kind;
    if (strcmp(variant, OF_ANY_TYPE) == 0 || (kind != VALUE_TEXT && kind != VALUE_BOOL))
        return ERR_NONE;
    blob_release(*out);
    return error_set(error, ERR_INVALID,
                     _("\"%s\" is not a number, a vector such as (1, 2, 3), or a colour such as #ffc82e"),
                     text);
}

static unsigned byte_of(Value color, const char *channel)
{
    return (unsigned)lroundf(255 * linear_to_srgb((float)value_as_real(value_field(color, channel))));
}

static bool is_plain_color(Value color)
{
    bool is_plain = color.kind == VALUE_STRUCT && strcmp(color.type, "LinearColor") == 0 &&
                    value_as_real(value_field(color, "A")) == 1;
    Value channel;
    for (ValueWalk walk = value_walk(color); is_plain && value_next(&walk, &channel);)
        is_plain = value_as_real(channel) >= 0 && value_as_real(channel) <= 1;
    return is_plain;
}

static bool write_words(const char *words, char *out, size_t size)
{
    const bool needs_quotes =
        read_scalar(words).kind || strchr("#(\" ", *words) || words[strlen(words) - 1] == ' ';
    const bool fits = snprintf(out, size, needs_quotes ? "\"%s\"" : "%s", words) < (int)size;
    text_make_printable(out);
    return fits && strstr(out, words);
}

bool wire_value_write(Value value, char *out, size_t size)
{
    if (!is_wire_value(value))
        return false;
    const Value held = value_unwrap(value);
    if (held.kind == VALUE_TEXT)
        return write_words(held.text, out, size);
    if (held.kind == VALUE_BOOL)
        snprintf(out, size, "%s", held.integer ? "true" : "false");
    else if (value_kind_is_integer(held.kind))
        snprintf(out, size, "%" PRId64, held.integer);
    else if (value_kind_is_real(held.kind))
        snprintf(out, size, held.real == floor(held.real) && fabs(held.real) < 1e15 ? "%.1f" : "%.15g",
                 held.real);
    else if (is_plain_color(held))
        snprintf(out, size, "#%02x%02x%02x", byte_of(held, "R"), byte_of(held, "G"), byte_of(held, "B"));
    else if (held.kind == VALUE_STRUCT && strcmp(held.type, "Vector") == 0)
        snprintf(out, size, "(%.15g, %.15g, %.15g)", value_as_real(value_field(held, "X")),
                 value_as_real(value_field(held, "Y")), value_as_real(value_field(held, "Z")));
    else
        return false;
    return true;
}
