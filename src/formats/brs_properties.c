#include "formats/brs_properties.h"

#include <float.h>

#define NO_ASSET "None"

static double read_float(BitReader *bits)
{
    const uint32_t word = bits_read(bits, 32);
    float value;
    memcpy(&value, &word, sizeof value);
    return value;
}

static Value read_number(BitReader *bits, ValueKind kind)
{
    if (kind == VALUE_F32)
        return value_real(kind, read_float(bits));
    if (kind == VALUE_BOOL)
        return value_bool(bits_read(bits, 32));
    if (kind != VALUE_F64 && kind != VALUE_I64)
        return value_integer(kind, bits_read(bits, kind == VALUE_U8 ? 8 : 32));
    const uint64_t word = bits_read_u64(bits);
    double real;
    memcpy(&real, &word, sizeof real);
    return kind == VALUE_F64 ? value_real(kind, real) : value_integer(kind, (int64_t)word);
}

static bool read_plain(const BrsType *type, BitReader *bits, ValueWriter *writer, const char *field)
{
    value_put(writer, field, read_number(bits, type->kind));
    return true;
}

static bool read_text(const BrsType *type, BitReader *bits, ValueWriter *writer, const char *field)
{
    char *text = brs_read_string(bits);
    const bool fits = type->kind == VALUE_TEXT || strlen(text) <= LIMIT_NAME_BYTES;
    if (type->kind == VALUE_TEXT)
        value_put(writer, field, value_text(text));
    else if (fits)
        value_put(writer, field, value_asset(type->kind, "", strcmp(text, NO_ASSET) == 0 ? "" : text));
    free(text);
    return fits;
}

static bool read_color(const BrsType *type, BitReader *bits, ValueWriter *writer, const char *field)
{
    (void)type;
    const uint32_t word = bits_read(bits, 32);
    value_put_color(writer, field, rgb_hex(word), (uint8_t)(word >> 24));
    return true;
}

static bool read_rotator(const BrsType *type, BitReader *bits, ValueWriter *writer, const char *field)
{
    double angles[3];
    for (size_t i = 0; i < COUNT_OF(angles); i++)
        angles[i] = read_float(bits);
    value_put_rotator(writer, field, type->kind, angles);
    return true;
}

static bool read_vector(const BrsType *type, BitReader *bits, ValueWriter *writer, const char *field)
{
    double parts[3];
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        parts[i] = value_as_real(read_number(bits, type->kind == VALUE_I32 ? VALUE_I32 : VALUE_F32));
    value_put_vector(writer, field, type->kind, parts);
    return true;
}

static bool read_variant(const BrsType *type, BitReader *bits, ValueWriter *writer, const char *field)
{
    enum { REAL, INTEGER, BOOLEAN, EXEC, OBJECT };
    const uint32_t selector = bits_read(bits, 8);
    if (selector > OBJECT)
        return false;
    const Value held = selector == REAL      ? read_number(bits, VALUE_F64)
                       : selector == INTEGER ? read_number(bits, VALUE_I64)
                       : selector == BOOLEAN ? value_bool(bits_read(bits, 8))
                       : selector == EXEC    ? value_struct("WireGraphExec")
                                             : value_asset(VALUE_WEAK_OBJECT, "", "");
    value_begin(writer, field, value_variant(type->name, value_type_name(held)));
    value_put(writer, NULL, held);
    value_end(writer);
    return true;
}

static void write_boolean(BitWriter *bits, Value value)
{
    bits_write(bits, value_as_integer(value) != 0, 32);
}

static void write_byte(BitWriter *bits, Value value)
{
    bits_write(bits, (uint8_t)value_as_integer(value), 8);
}

static void write_float(BitWriter *bits, Value value)
{
    const double real = value_as_real(value);
    const float single = (float)(fabs(real) > FLT_MAX ? copysign(INFINITY, real) : real);
    uint32_t word;
    memcpy(&word, &single, sizeof word);
    bits_write(bits, word, 32);
}

static void write_text(BitWriter *bits, Value value)
{
    brs_write_string(bits, value.text);
}

static void write_asset(BitWriter *bits, Value value)
{
    brs_write_string(bits, value.text[0] ? value.text : NO_ASSET);
}

static void write_color(BitWriter *bits, Value value)
{
    for (const char *channel = "BGRA"; *channel; channel++)
        write_byte(bits, value_field(value, (const char[]){*channel, '\0'}));
}

static void write_rotator(BitWriter *bits, Value value)
{
    write_float(bits, value_field(value, "Pitch"));
    write_float(bits, value_field(value, "Yaw"));
    write_float(bits, value_field(value, "Roll"));
}

static const BrsType types[] = {
    {"Boolean", VALUE_BOOL, read_plain, write_boolean},
    {"Byte", VALUE_U8, read_plain, write_byte},
    {"Integer", VALUE_I32, read_plain, NULL},
    {"Integer64", VALUE_I64, read_plain, NULL},
    {"Float", VALUE_F32, read_plain, write_float},
    {"Double", VALUE_F64, read_plain, NULL},
    {"String", VALUE_TEXT, read_text, write_text},
    {"Class", VALUE_CLASS, read_text, write_asset},
    {"Object", VALUE_OBJECT, read_text, write_asset},
    {"BRInventoryEntryPlan", VALUE_TEXT, read_text, NULL},
    {"Color", VALUE_U8, read_color, write_color},
    {"Rotator", VALUE_F32, read_rotator, write_rotator},
    {"Rotator3d", VALUE_F64, read_rotator, NULL}, // stored as floats, despite its name; so is the next
    {"Vector3d", VALUE_F64, read_vector, NULL},
    {"IntVector", VALUE_I32, read_vector, NULL},
    {"WireGraphVariant", VALUE_VARIANT, read_variant, NULL},
    {"WireGraphPrimMathVariant", VALUE_VARIANT, read_variant, NULL},
};

const BrsType *brs_type_find(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (strcmp(types[i].name, name) == 0)
            return &types[i];
    return NULL;
}
