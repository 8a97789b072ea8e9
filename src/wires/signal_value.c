#include "wires/signal_value.h"

#include "base/text.h"
#include "wires/gate_names.h"
#include "world/component_types.h"
#include "world/sounds.h"
#include "world/weapon_assets.h"

#include <float.h>
#include <math.h>
#include <string.h>

static bool is_byte_color(Value value)
{
    return value_field(value, "R").kind == VALUE_U8;
}

static SignalType type_of_struct(Value value)
{
    if (value_field(value, "R").kind)
        return SIGNAL_COLOR;
    if (value_field(value, "Pitch").kind)
        return SIGNAL_ROTATOR;
    if (value_field(value, "X").kind)
        return value_field(value, "W").kind ? SIGNAL_QUAT : SIGNAL_VECTOR;
    return SIGNAL_NONE;
}

static Signal signal_of_struct(Value value)
{
    if (strcmp(value.type, "WireGraphExec") == 0)
        return (Signal){.type = SIGNAL_EXEC};
    Signal signal = {.type = type_of_struct(value)};
    for (int i = 0; i < signal_part_count(signal.type); i++) {
        const double part = value_as_real(value_field(value, signal_part_name(signal.type, i)));
        signal.parts[i] = !is_byte_color(value) ? part
                          : i < 3               ? srgb_to_linear((float)part / 255)
                                                : part / 255;
    }
    return signal;
}

static Signal named(SignalType type, const char *name, int64_t integer)
{
    Signal signal = signal_string(name);
    signal.type = type;
    signal.integer = integer;
    return signal;
}

Signal signal_of_value(Value value)
{
    value = value_unwrap(value);
    // An enum in a variant has a struct around it.
    for (int depth = 0; depth < 2 && value.kind == VALUE_STRUCT && strstr(value.type, "EnumWrapper");
         depth++) {
        ValueWalk walk = value_walk(value);
        value = value_next(&walk, &value) ? value_unwrap(value) : (Value){0};
    }
    if (value.kind == VALUE_BOOL)
        return signal_bool(value.integer);
    if (value_kind_is_integer(value.kind))
        return signal_int(value.integer);
    if (value.kind == VALUE_TEXT)
        return signal_string_of(value.text, strnlen(value.text, SIGNAL_MAX_TEXT_BYTES));
    if (value_kind_is_asset(value.kind))
        return *value.text ? named(SIGNAL_ASSET, value.text, 0) : (Signal){.type = SIGNAL_OBJECT};
    if (value.kind == VALUE_ENUM)
        return named(SIGNAL_ENUM, value.type, value.integer);
    const Signal raw = value_kind_is_real(value.kind) ? signal_float(value.real)
                       : value.kind == VALUE_STRUCT   ? signal_of_struct(value)
                                                      : (Signal){0};
    return signal_convert(&raw, SIGNAL_ANY);
}

static const char *struct_name(SignalType type)
{
    return type == SIGNAL_VECTOR    ? "Vector"
           : type == SIGNAL_ROTATOR ? "Rotator"
           : type == SIGNAL_QUAT    ? "Quat"
                                    : "LinearColor";
}

static Value real_of(ValueKind kind, double number)
{
    return value_real(kind, kind == VALUE_F32 ? fmin(fmax(number, -FLT_MAX), FLT_MAX) : number);
}

static Value integer_of(ValueKind kind, int64_t number)
{
    static const struct {
        int64_t least, most;
    } ranges[VALUE_I64 + 1] = {[VALUE_U8] = {0, UINT8_MAX},          [VALUE_U16] = {0, UINT16_MAX},
                               [VALUE_U32] = {0, UINT32_MAX},        [VALUE_U64] = {0, INT64_MAX},
                               [VALUE_I8] = {INT8_MIN, INT8_MAX},    [VALUE_I16] = {INT16_MIN, INT16_MAX},
                               [VALUE_I32] = {INT32_MIN, INT32_MAX}, [VALUE_I64] = {INT64_MIN, INT64_MAX}};
    return value_integer(kind, number < ranges[kind].least  ? ranges[kind].least
                               : number > ranges[kind].most ? ranges[kind].most
                                                            : number);
}

static Value enum_of(const char *type, int64_t number)
{
    type = strlen(type) > LIMIT_NAME_BYTES ? "" : type;
    const EnumType *known = enum_type_find(type);
    int64_t count = 0;
    while (known && known->entries[count + 1])
        count++;
    const int64_t most = count ? count - 1 : UINT8_MAX, entry = number < 0      ? 0
                                                                : number > most ? most
                                                                                : number;
    return value_enum(type, known && count ? known->entries[entry] : "", entry);
}

void put_signal(ValueWriter *writer, const char *field, const Signal *signal, bool is_narrow)
{
    if (signal_is_compound(signal)) {
        const bool is_flat = is_narrow && signal->type == SIGNAL_VECTOR;
        value_begin(writer, field, value_struct(is_flat ? "Vector2D" : struct_name(signal->type)));
        for (int i = 0; i < signal_part_count(signal->type) - is_flat; i++)
            value_put(writer, signal_part_name(signal->type, i),
                      real_of(signal->type == SIGNAL_COLOR ? VALUE_F32 : VALUE_F64, signal->parts[i]));
        value_end(writer);
    } else if (signal->type == SIGNAL_BOOL || signal->type == SIGNAL_EXEC) {
        value_put(writer, field, value_bool(signal->integer));
    } else if (signal->type == SIGNAL_INT) {
        value_put(writer, field, integer_of(is_narrow ? VALUE_I32 : VALUE_I64, signal->integer));
    } else if (signal->type == SIGNAL_ENUM) {
        value_put(writer, field, enum_of(signal_text(signal), signal->integer));
    } else if (signal->type == SIGNAL_STRING) {
        value_put(writer, field, value_text(signal_text(signal)));
    } else if (signal->type == SIGNAL_ASSET || signal->type == SIGNAL_OBJECT) {
        value_put(writer, field, value_asset(VALUE_WEAK_OBJECT, "", ""));
    } else {
        value_put(writer, field, real_of(is_narrow ? VALUE_F32 : VALUE_F64, signal->parts[0]));
    }
}

void put_signal_variant(ValueWriter *writer, const char *field, const char *variant, const Signal *signal)
{
    static const char *const held[SIGNAL_ANY + 1] = {
        [SIGNAL_BOOL] = "bool",  [SIGNAL_EXEC] = "bool",         [SIGNAL_INT] = "i64",
        [SIGNAL_STRING] = "str", [SIGNAL_ASSET] = "weak_object", [SIGNAL_OBJECT] = "weak_object"};
    const bool is_math = strstr(variant, "PrimMath");
    Signal fitting = signal_convert(
        signal, signal->type == SIGNAL_ENUM || (is_math && signal->type == SIGNAL_BOOL) ? SIGNAL_INT
                : is_math && held[signal->type] && signal->type != SIGNAL_INT           ? SIGNAL_FLOAT
                                                                                        : SIGNAL_ANY);
    value_begin(writer, field,
                value_variant(variant, signal_is_compound(&fitting) ? struct_name(fitting.type)
                                       : held[fitting.type]         ? held[fitting.type]
                                                                    : "f64"));
    put_signal(writer, NULL, &fitting, false);
    value_end(writer);
    signal_release(&fitting);
}

// `only` is the part to set from a number; -1 sets all from a compound.
static void put_parts_like(ValueWriter *writer, Value like, const Signal *signal, int only)
{
    const SignalType type = type_of_struct(like);
    const Signal whole = signal_convert(signal, type);
    value_begin(writer, like.field, value_struct(like.type));
    Value item;
    for (ValueWalk walk = value_walk(like); value_next(&walk, &item);) {
        int part = signal_part_count(type) - 1;
        while (part >= 0 && strcmp(item.field, signal_part_name(type, part)) != 0)
            part--;
        if (part < 0 || (only >= 0 && part != only) || value_kind_has_items(item.kind)) {
            value_put(writer, item.field, item);
            continue;
        }
        double number = only >= 0 ? signal_number(signal) : whole.parts[part];
        // One channel of such a colour is a byte, which a true fills.
        if ((only < 0 || signal->type == SIGNAL_BOOL || signal->type == SIGNAL_EXEC) && is_byte_color(like)) {
            number = fmin(fmax(number, 0), 1);
            number = round(255 * (part < 3 ? linear_to_srgb((float)number) : number));
        }
        const Signal as_float = signal_float(number);
        value_put(writer, item.field,
                  value_kind_is_integer(item.kind)
                      ? integer_of(item.kind, signal_convert(&as_float, SIGNAL_INT).integer)
                  : value_kind_is_real(item.kind) ? real_of(item.kind, number)
                                                  : item);
    }
    value_end(writer);
}

void put_signal_like(ValueWriter *writer, Value like, const Signal *signal)
{
    const int64_t integer = signal_convert(signal, SIGNAL_INT).integer;
    const bool names_asset = value_kind_is_asset(like.kind) && signal->type == SIGNAL_ASSET &&
                             signal_text_size(signal) <= LIMIT_NAME_BYTES;
    if (like.kind == VALUE_BOOL) {
        value_put(writer, like.field, value_bool(signal_truth(signal)));
    } else if (value_kind_is_integer(like.kind)) {
        value_put(writer, like.field, integer_of(like.kind, integer));
    } else if (value_kind_is_real(like.kind)) {
        value_put(writer, like.field, real_of(like.kind, signal_number(signal)));
    } else if (like.kind == VALUE_ENUM) {
        value_put(writer, like.field, like.integer == integer ? like : enum_of(like.type, integer));
    } else if (like.kind == VALUE_PATH && signal->type == SIGNAL_ASSET) {
        Value path = value_text(signal_text(signal));
        path.kind = VALUE_PATH;
        value_put(writer, like.field, path);
    } else if (like.kind == VALUE_TEXT) {
        Signal text = signal_convert(signal, SIGNAL_STRING);
        value_put(writer, like.field, value_text(signal_text(&text)));
        signal_release(&text);
    } else if (names_asset && like.field && arms_asset_of_field("", like.field)) {
        value_put(writer, like.field,
                  arms_asset_value(arms_asset_of_field("", like.field), signal_text(signal)));
    } else if (names_asset && *like.type) {
        value_put(writer, like.field, value_asset(like.kind, like.type, signal_text(signal)));
    } else if (names_asset && like.field && sound_use_of_field("", like.field)) {
        value_put(writer, like.field,
                  value_asset(like.kind, sound_asset_type(PLAYED_ONCE), signal_text(signal)));
    } else if (like.kind == VALUE_VARIANT && text_starts_with(like.type, "WireGraph") &&
               !strstr(like.type, "Enum") && !strstr(like.type, "Array") && !strstr(like.type, "Map")) {
        put_signal_variant(writer, like.field, like.type, signal);
    } else if (like.kind == VALUE_STRUCT && type_of_struct(like)) {
        put_parts_like(writer, like, signal, -1);
    } else {
        value_put(writer, like.field, like);
    }
}

Blob *data_with_signal(const Blob *data, const char *port, const Signal *signal)
{
    const Value fields = value_of(data);
    if (fields.kind != VALUE_STRUCT)
        return NULL;
    int part;
    const size_t size = port_split(port, &part);
    ValueWriter writer = {0};
    value_begin(&writer, NULL, value_struct(fields.type));
    Value field;
    for (ValueWalk walk = value_walk(fields); value_next(&walk, &field);) {
        if (strncmp(field.field, port, size) != 0 || field.field[size] ||
            (part >= 0 && field.kind != VALUE_STRUCT))
            value_put(&writer, field.field, field);
        else if (part >= 0)
            put_parts_like(&writer, field, signal, part);
        else
            put_signal_like(&writer, field, signal);
    }
    value_end(&writer);
    Blob *changed = value_finish(&writer);
    if (!bytes_equal(blob_bytes(changed), blob_bytes(data)))
        return changed;
    blob_release(changed);
    return NULL;
}
