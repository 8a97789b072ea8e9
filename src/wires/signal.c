#include "wires/signal.h"

#include "base/memory.h"
#include "wires/rotation.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BLANKS " \t\r\n"

Signal signal_string_of(const void *bytes, size_t size)
{
    if (!size)
        return (Signal){.type = SIGNAL_STRING};
    uint8_t *ended = mem_alloc(size + 1, 1);
    memcpy(ended, bytes, size);
    ended[size] = 0;
    const Signal signal = {.type = SIGNAL_STRING, .text = blob_create((Bytes){ended, size + 1})};
    free(ended);
    return signal;
}

Signal signal_string(const char *text)
{
    return signal_string_of(text, strlen(text));
}

Signal signal_copy(const Signal *signal)
{
    blob_retain(signal->text);
    return *signal;
}

void signal_release(Signal *signal)
{
    blob_release(signal->text);
    *signal = (Signal){0};
}

void signal_replace(Signal *signal, Signal taken)
{
    blob_release(signal->text);
    *signal = taken;
}

void signal_list_free(SignalList *list)
{
    for (size_t i = 0; i < list->count; i++)
        signal_release(&list->items[i]);
    array_free(list);
}

const char *signal_type_name(SignalType type)
{
    static const char *const names[SIGNAL_ANY + 1] = {
        "nothing", "bool",   "int",  "float",   "vector",      "rotator", "quaternion",
        "colour",  "string", "enum", "asset",   "object",      "exec",    "variable",
        "array",   "map",    "zone", "control", "destination", "number",  "any"};
    return names[type];
}

int signal_part_count(SignalType type)
{
    static const int counts[SIGNAL_ANY + 1] = {
        [SIGNAL_FLOAT] = 1, [SIGNAL_VECTOR] = 3, [SIGNAL_ROTATOR] = 3, [SIGNAL_QUAT] = 4, [SIGNAL_COLOR] = 4};
    return counts[type];
}

const char *signal_text(const Signal *signal)
{
    return signal->text ? (const char *)signal->text->data : "";
}

size_t signal_text_size(const Signal *signal)
{
    return signal->text ? signal->text->size - 1 : 0;
}

// A gate pays for the strings that it gets, but not for one that became a number on the way in.
static const char *unless_too_long(const char *text)
{
    return strnlen(text, SIGNAL_MAX_NUMBER_BYTES + 1) > SIGNAL_MAX_NUMBER_BYTES ? "" : text;
}

static bool is_all_read(const char *text, const char *end)
{
    return end != text && !end[strspn(end, BLANKS)];
}

bool parse_wire_int(const char *text, int64_t *out)
{
    text = unless_too_long(text);
    char *end;
    errno = 0;
    const int64_t value = strtoll(text, &end, 10);
    const bool is_number = is_all_read(text, end) && !errno;
    *out = is_number ? value : 0;
    return is_number;
}

bool parse_wire_float(const char *text, double *out)
{
    text = unless_too_long(text);
    char *end;
    const double value = strtod(text, &end);
    const bool is_number = is_all_read(text, end) && isfinite(value) && !strpbrk(text, "xX");
    *out = is_number ? value : 0;
    return is_number;
}

double signal_number(const Signal *signal)
{
    double number = (double)signal->integer;
    if (signal->type == SIGNAL_STRING)
        parse_wire_float(signal_text(signal), &number);
    return signal->type == SIGNAL_FLOAT && isfinite(signal->parts[0]) ? signal->parts[0] : number;
}

// Toward zero, and no further than an int goes.
static int64_t integer_of(const Signal *signal)
{
    int64_t exact = signal->integer;
    if (signal->type == SIGNAL_STRING ? parse_wire_int(signal_text(signal), &exact)
                                      : signal->type != SIGNAL_FLOAT)
        return exact;
    const double number = signal_number(signal);
    return number >= 0x1p63 ? INT64_MAX : (int64_t)fmax(number, -0x1p63);
}

static bool truth_of(const Signal *signal)
{
    const char *text = signal_text(signal);
    if (signal->type == SIGNAL_STRING || signal->type == SIGNAL_ASSET)
        return *text && strcmp(text, "0") != 0 && strcmp(text, "false") != 0;
    bool is_true = signal->integer;
    for (int i = 0; i < signal_part_count(signal->type); i++)
        is_true |= signal->parts[i] != 0;
    return is_true;
}

// The fewest digits that read back as the same number.
static void write_float(char *out, size_t room, double value)
{
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(out, room, "%.*g", digits, value + 0.0);
        if (strtod(out, NULL) == value)
            return;
    }
}

static Signal string_of(const Signal *signal)
{
    static const char *const names[] = {
        [SIGNAL_VECTOR] = "XYZ", [SIGNAL_ROTATOR] = "PYR", [SIGNAL_QUAT] = "XYZW", [SIGNAL_COLOR] = "RGBA"};
    char text[4 * 320] = ""; // the largest float has 309 digits
    if (signal->type == SIGNAL_ASSET)
        return signal_string(signal_text(signal));
    if (signal->type == SIGNAL_BOOL)
        return signal_string(signal->integer ? "true" : "false");
    if (signal->type == SIGNAL_INT || signal->type == SIGNAL_ENUM)
        snprintf(text, sizeof text, "%" PRId64, signal->integer);
    if (signal->type == SIGNAL_FLOAT)
        write_float(text, sizeof text, signal->parts[0]);
    for (int i = 0; signal_is_compound(signal) && i < signal_part_count(signal->type); i++)
        snprintf(text + strlen(text), sizeof text - strlen(text), "%s%c=%.3f", i ? " " : "",
                 names[signal->type][i], signal->parts[i]);
    return signal_string(text);
}

static Signal compound_of(const Signal *signal, SignalType type)
{
    if (signal->type == SIGNAL_ROTATOR && type == SIGNAL_QUAT)
        return quat_of_rotator(signal);
    if (signal->type == SIGNAL_QUAT && type == SIGNAL_ROTATOR)
        return rotator_of_quat(signal);
    Signal result = {.type = type};
    for (int i = 0; i < signal_part_count(type); i++)
        result.parts[i] = signal_is_compound(signal) ? signal->parts[i] : signal_number(signal);
    if (type == SIGNAL_COLOR && signal_part_count(signal->type) == 3)
        result.parts[3] = 1;
    return result;
}

static Signal finite_of(Signal signal)
{
    for (int i = 0; i < signal_part_count(signal.type); i++)
        signal.parts[i] = isfinite(signal.parts[i]) ? signal.parts[i] : 0;
    return signal;
}

Signal signal_convert(const Signal *signal, SignalType type)
{
    const Signal finite = finite_of(*signal);
    if (type == finite.type || type >= SIGNAL_MATH)
        return signal_copy(&finite);
    switch (type) {
    case SIGNAL_EXEC:
        return (Signal){.type = type, .integer = truth_of(&finite)};
    case SIGNAL_NONE:
    case SIGNAL_ASSET:
    case SIGNAL_OBJECT:
    case SIGNAL_VARIABLE:
    case SIGNAL_ARRAY:
    case SIGNAL_MAP:
    case SIGNAL_ZONE:
    case SIGNAL_CONTROL:
    case SIGNAL_DESTINATION:
        return (Signal){.type = type};
    case SIGNAL_BOOL:
        return signal_bool(truth_of(&finite));
    case SIGNAL_INT:
    case SIGNAL_ENUM:
        return (Signal){.type = type, .integer = integer_of(&finite)};
    case SIGNAL_FLOAT:
        return signal_float(signal_number(&finite));
    case SIGNAL_STRING:
        return string_of(&finite);
    default:
        return finite_of(compound_of(&finite, type));
    }
}

bool signal_truth(const Signal *signal)
{
    const Signal finite = finite_of(*signal);
    return truth_of(&finite);
}

bool signals_are_identical(const Signal *a, const Signal *b)
{
    return a->type == b->type && a->integer == b->integer && a->parts[0] == b->parts[0] &&
           a->parts[1] == b->parts[1] && a->parts[2] == b->parts[2] && a->parts[3] == b->parts[3] &&
           (a->text == b->text || bytes_equal(blob_bytes(a->text), blob_bytes(b->text)));
}

static SignalType type_to_compare_in(const Signal *a, const Signal *b)
{
    if (a->type == SIGNAL_STRING || b->type == SIGNAL_STRING || a->type == SIGNAL_ASSET ||
        b->type == SIGNAL_ASSET)
        return SIGNAL_STRING;
    if (signal_part_count(a->type) || signal_part_count(b->type))
        return signal_part_count(a->type) >= signal_part_count(b->type) ? a->type : b->type;
    return SIGNAL_INT;
}

bool signals_equal(const Signal *a, const Signal *b)
{
    const SignalType type = type_to_compare_in(a, b);
    Signal first = signal_convert(a, type), second = signal_convert(b, type);
    bool is_equal = first.integer == second.integer && strcmp(signal_text(&first), signal_text(&second)) == 0;
    for (int i = 0; i < signal_part_count(type); i++)
        is_equal &= first.parts[i] == second.parts[i];
    signal_release(&first);
    signal_release(&second);
    return is_equal;
}

Signal signal_cut(const Signal *signal, size_t most_bytes)
{
    if (signal->type != SIGNAL_STRING || signal_text_size(signal) <= most_bytes)
        return signal_copy(signal);
    while (most_bytes && (signal_text(signal)[most_bytes] & 0xc0) == 0x80)
        most_bytes--;
    return signal_string_of(signal_text(signal), most_bytes);
}
