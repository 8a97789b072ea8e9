// wires/signal.h: one value on a wire, and how it becomes a value of another type.
#pragma once

#include "base/bytes.h"

enum { SIGNAL_MAX_TEXT_BYTES = 1 << 20, SIGNAL_MAX_NUMBER_BYTES = 512 };

typedef enum {
    SIGNAL_NONE, // as zero, false or empty
    SIGNAL_BOOL,
    SIGNAL_INT,
    SIGNAL_FLOAT,
    SIGNAL_VECTOR,
    SIGNAL_ROTATOR, // pitch, yaw and roll, in degrees
    SIGNAL_QUAT,    // X, Y, Z and W
    SIGNAL_COLOR,   // linear red, green, blue and alpha
    SIGNAL_STRING,
    SIGNAL_ENUM,
    SIGNAL_ASSET,
    SIGNAL_OBJECT, // integer: a player, as the circuit's host numbers them, or an entity. Zero: none
    SIGNAL_EXEC,   // integer: 1 if it has fired in this tick
    // Links, which cannot be stored or computed with. integer: the brick that has the thing.
    SIGNAL_VARIABLE,
    SIGNAL_ARRAY,
    SIGNAL_MAP,
    SIGNAL_ZONE,
    SIGNAL_CONTROL, // an engine's
    SIGNAL_DESTINATION,
    // Only ports have these, and leave a value's type as it is.
    SIGNAL_MATH,
    SIGNAL_ANY,
} SignalType;

// All zero is none.
typedef struct {
    SignalType type;
    int64_t integer; // of a bool, an int or an enum
    double parts[4]; // a float is the first
    Blob *text; // one reference, ending in a zero: a string, or the name of an asset or of an enum's type
} Signal;

static inline Signal signal_bool(bool value)
{
    return (Signal){.type = SIGNAL_BOOL, .integer = value};
}

static inline Signal signal_int(int64_t value)
{
    return (Signal){.type = SIGNAL_INT, .integer = value};
}

static inline Signal signal_parts(SignalType type, double a, double b, double c, double d)
{
    return (Signal){.type = type, .parts = {a, b, c, d}};
}

static inline Signal signal_float(double value)
{
    return signal_parts(SIGNAL_FLOAT, value, 0, 0, 0);
}

static inline Signal signal_vector(double x, double y, double z)
{
    return signal_parts(SIGNAL_VECTOR, x, y, z, 0);
}

static inline Signal signal_of_player(uint32_t id)
{
    return (Signal){.type = SIGNAL_OBJECT, .integer = id};
}

static inline Signal signal_of_entity(uint32_t index)
{
    return (Signal){.type = SIGNAL_OBJECT, .integer = index ? (int64_t)1 << 32 | index : 0};
}

static inline Signal signal_of_projectile(uint32_t number)
{
    return (Signal){.type = SIGNAL_OBJECT, .integer = (int64_t)2 << 32 | number};
}

static inline Signal signal_of_team(uint32_t team)
{
    return (Signal){.type = SIGNAL_OBJECT, .integer = (int64_t)3 << 32 | team};
}

// Of an object. Negative if it is no team.
static inline int64_t signal_team(const Signal *signal)
{
    return signal->integer >> 32 == 3 ? signal->integer & UINT32_MAX : -1;
}

// Of an object. Zero if it is no player or bot.
static inline uint32_t signal_player(const Signal *signal)
{
    return signal->integer >> 32 == 0 ? (uint32_t)signal->integer : 0;
}

// Of an object. Zero if it is no entity.
static inline uint32_t signal_entity(const Signal *signal)
{
    return signal->integer >> 32 == 1 ? (uint32_t)signal->integer : 0;
}

typedef ARRAY(Signal) SignalList;

static inline bool signal_type_is_link(SignalType type)
{
    return type >= SIGNAL_VARIABLE && type <= SIGNAL_DESTINATION;
}

const char *signal_type_name(SignalType type); // for people

// These yield a signal for the caller to release.
Signal signal_string(const char *text);
Signal signal_string_of(const void *bytes, size_t size);
Signal signal_copy(const Signal *signal);
Signal signal_cut(const Signal *signal, size_t most_bytes); // a copy; a string ends with a whole character
// Any type becomes any other, if only as zero. NaN and the infinities become zero first, in each part.
Signal signal_convert(const Signal *signal, SignalType type);
void signal_release(Signal *signal); // leaves it none

void signal_replace(Signal *signal, Signal taken);
void signal_list_free(SignalList *list); // releases each

int signal_part_count(SignalType type); // zero for a type that has no floats
static inline bool signal_is_compound(const Signal *signal)
{
    return signal_part_count(signal->type) > 1;
}

const char *signal_text(const Signal *signal); // borrowed; empty if it has none
size_t signal_text_size(const Signal *signal);
double signal_number(const Signal *signal); // as a conversion to a float

bool signal_truth(const Signal *signal);

// Of one type and one value.
bool signals_are_identical(const Signal *a, const Signal *b);
// As the gate compares them: by value, and a string with the other's text.
bool signals_equal(const Signal *a, const Signal *b);

// Decimal, with any blanks around it, in SIGNAL_MAX_NUMBER_BYTES at most. On failure `out` is zero.
bool parse_wire_int(const char *text, int64_t *out);
bool parse_wire_float(const char *text, double *out);
