#include "wires/gate_fields.h"

#include "base/text.h"
#include "wires/gate_names.h"
#include "wires/signal_value.h"
#include "world/avatar.h"
#include "world/sounds.h"
#include "world/weapon_assets.h"

#include <stdio.h>
#include <string.h>

typedef enum { HOLDS_NO_LIST, HOLDS_ARRAY, HOLDS_MAP, HOLDS_ENTRIES } Holding;

static Holding holding_of(const Gate *gate)
{
    const SignalType link = gate->outputs[0].type;
    return link == SIGNAL_ARRAY                   ? HOLDS_ARRAY
           : link == SIGNAL_MAP                   ? HOLDS_MAP
           : text_starts_with(gate->key, "Queue") ? HOLDS_ENTRIES
                                                  : HOLDS_NO_LIST;
}

static bool is_in_seconds(const Gate *gate)
{
    return strstr(gate->key, "Seconds");
}

// The field with its list, or with what is left of a buffer's wait. Empty if it has none.
static const char *extra_field(const Gate *gate)
{
    if (gate->role == ROLE_BUFFER)
        return is_in_seconds(gate) ? "CurrentTime" : "CurrentTicks";
    return holding_of(gate) == HOLDS_ENTRIES ? "Entries" : holding_of(gate) ? "Value" : "";
}

// How each type of item is spelt in the names of Brickadia's lists.
static const struct {
    SignalType type;
    const char *in_array, *in_map, *in_key, *in_schema;
} item_types[] = {
    {SIGNAL_FLOAT, "Double", "double", NULL, "f64"},
    {SIGNAL_INT, "Int64", "int64", "int64", "i64"},
    {SIGNAL_BOOL, "Bool", "bool", NULL, "bool"},
    {SIGNAL_OBJECT, "Object", "FWeakObjectPtr", "FWeakObjectPtr", "weak_object"},
    {SIGNAL_VECTOR, "Vector", "FVector", NULL, "Vector"},
    {SIGNAL_ROTATOR, "Rotator", "FRotator", NULL, "Rotator"},
    {SIGNAL_QUAT, "Quat", "FQuat", NULL, "Quat"},
    {SIGNAL_STRING, "String", "FWireGraphString", "FWireGraphString", "str"},
    {SIGNAL_COLOR, "LinearColor", "FLinearColor", NULL, "LinearColor"},
};

static size_t row_of(SignalType type, size_t otherwise)
{
    for (size_t i = 0; i < COUNT_OF(item_types); i++)
        if (item_types[i].type == (type == SIGNAL_ASSET ? SIGNAL_OBJECT : type))
            return i;
    return otherwise;
}

static SignalType type_spelt(const char *in_schema)
{
    for (size_t i = 0; in_schema && i < COUNT_OF(item_types); i++)
        if (strcmp(item_types[i].in_schema, in_schema) == 0)
            return item_types[i].type;
    return SIGNAL_NONE;
}

static Signal as_port(const Port *port, Value value)
{
    Signal read = signal_of_value(value);
    const Signal converted = signal_convert(&read, port->type);
    signal_release(&read);
    return converted;
}

void gate_read_inputs(const Gate *gate, const Blob *data, Signal inputs[GATE_MAX_INPUTS])
{
    for (int i = 0; i < GATE_MAX_INPUTS; i++)
        inputs[i] = port_preset(&gate->inputs[i]);
    Value field;
    for (ValueWalk walk = value_walk(value_of(data)); value_next(&walk, &field);) {
        const int index = port_find(gate->inputs, field.field);
        if (index >= 0 && gate->inputs[index].type != SIGNAL_EXEC)
            signal_replace(&inputs[index], as_port(&gate->inputs[index], field));
    }
}

static void read_items(GateState *state, Value list)
{
    state->item_type = type_spelt(list.type);
    state->key_type = list.kind == VALUE_MAP ? type_spelt(list.text) : SIGNAL_NONE;
    if (!state->item_type || (list.kind == VALUE_MAP && !state->key_type))
        return;
    Value item;
    for (ValueWalk walk = value_walk(list); value_next(&walk, &item);)
        array_push(&state->list, signal_of_value(item));
}

static int64_t ticks_in(const Gate *gate, Value value)
{
    const Signal wait =
        is_in_seconds(gate) ? signal_float(value_as_real(value)) : signal_int(value_as_integer(value));
    return ticks_of_wait(&wait);
}

static const char *remaining_field(const Gate *gate)
{
    return is_in_seconds(gate) ? "RemainingTime" : "RemainingTicks";
}

static void read_entries(const Gate *gate, GateState *state, Value entries)
{
    Value entry, item;
    for (ValueWalk walk = value_walk(entries);
         value_next(&walk, &entry) && state->list.count < LIST_MAX_BYTES / 8;) {
        array_push(&state->list, signal_int(ticks_in(gate, value_field(entry, remaining_field(gate)))));
        array_push(&state->list, (Signal){0});
        ValueWalk data = value_walk(value_field(entry, "Data"));
        for (int i = 0; i < ENTRY_DATA_COUNT; i++)
            array_push(&state->list, value_next(&data, &item) ? signal_of_value(item) : (Signal){0});
    }
}

GateState *gate_read_state(const Gate *gate, const Blob *data)
{
    GateState *state = gate_state_create(gate);
    Value field;
    for (ValueWalk walk = value_walk(value_of(data)); value_next(&walk, &field);) {
        const int memory = port_find(gate->memory, field.field),
                  output = port_find(gate->outputs, field.field);
        if (memory >= 0)
            signal_replace(&state->cells[memory], as_port(&gate->memory[memory], field));
        if (output >= 0 && gate->outputs[output].type != SIGNAL_EXEC &&
            (gate->role != ROLE_DEVICE || gate->outputs[output].is_kept))
            signal_replace(&gate_state_outputs(state)[output], as_port(&gate->outputs[output], field));
    }
    const Value extra = value_unwrap(value_field(value_of(data), extra_field(gate)));
    if (gate->role == ROLE_BUFFER && state->cells[BUFFER_IS_PENDING].integer)
        state->cells[BUFFER_LEFT].integer = ticks_in(gate, extra);
    else if (gate->role == ROLE_BUFFER)
        signal_release(&state->cells[BUFFER_PENDING]);
    else if (holding_of(gate) == HOLDS_ENTRIES)
        read_entries(gate, state, extra);
    const Value list = value_field(
        holding_of(gate) == HOLDS_MAP ? value_unwrap(value_field(extra, "Map")) : extra, "Values");
    if ((holding_of(gate) == HOLDS_ARRAY && list.kind == VALUE_ARRAY) ||
        (holding_of(gate) == HOLDS_MAP && list.kind == VALUE_MAP))
        read_items(state, list);
    gate_state_reckon(state);
    if (state->key_type)
        gate_state_drop_repeated_keys(state);
    return state;
}

static bool is_state_field(const Gate *gate, const char *name)
{
    return port_find(gate->memory, name) >= 0 || strcmp(name, extra_field(gate)) == 0 ||
           (port_find(gate->outputs, name) >= 0 && port_find(gate->inputs, name) < 0);
}

static Blob *state_fields_of(const Gate *gate, const Blob *data)
{
    ValueWriter writer = {0};
    value_begin(&writer, NULL, value_struct(""));
    Value field;
    for (ValueWalk walk = value_walk(value_of(data)); value_next(&walk, &field);)
        if (is_state_field(gate, field.field))
            value_put(&writer, field.field, field);
    value_end(&writer);
    return value_finish(&writer);
}

bool gate_state_fields_differ(const Gate *gate, const Blob *a, const Blob *b)
{
    if (a == b)
        return false;
    Blob *first = state_fields_of(gate, a), *second = state_fields_of(gate, b);
    const bool differ = !bytes_equal(blob_bytes(first), blob_bytes(second));
    blob_release(first);
    blob_release(second);
    return differ;
}

static void put_items(ValueWriter *writer, const GateState *state, const char *variant, const char *holder,
                      Value head, const char *field)
{
    value_begin(writer, field, value_variant(variant, holder));
    value_begin(writer, NULL, value_struct(holder));
    value_begin(writer, "Values", head);
    for (size_t i = 0; i < state->list.count; i++)
        put_signal(writer, NULL, &state->list.items[i], false);
    for (int i = 0; i < 3; i++)
        value_end(writer);
}

static void put_array(ValueWriter *writer, const GateState *state)
{
    const size_t item = row_of(state->item_type, 0);
    char holder[GATE_NAME_BYTES];
    snprintf(holder, sizeof holder, "WireGraph%sArray", item_types[item].in_array);
    put_items(writer, state, "WireGraphArrayVariant", holder, value_array(item_types[item].in_schema),
              "Value");
}

static void put_map(ValueWriter *writer, const GateState *state)
{
    const size_t item = row_of(state->item_type, 0), row = row_of(state->key_type, 1),
                 key = item_types[row].in_key ? row : 1;
    char wrapper[GATE_NAME_BYTES], variant[GATE_NAME_BYTES], holder[GATE_NAME_BYTES];
    snprintf(wrapper, sizeof wrapper, "WireGraphMapKeyWrapper_%s", item_types[key].in_key);
    snprintf(variant, sizeof variant, "WireGraphMapVariant_%s", item_types[key].in_key);
    snprintf(holder, sizeof holder, "WireGraphMap_%s_%s", item_types[key].in_key, item_types[item].in_map);
    value_begin(writer, "Value", value_variant("WireGraphMapVariant", wrapper));
    value_begin(writer, NULL, value_struct(wrapper));
    put_items(writer, state, variant, holder,
              value_map(item_types[key].in_schema, item_types[item].in_schema), "Map");
    value_end(writer);
    value_end(writer);
}

static void put_wait(ValueWriter *writer, const Gate *gate, const char *field, int64_t ticks)
{
    const Signal wait =
        is_in_seconds(gate) ? signal_float((double)ticks / TICKS_PER_SECOND) : signal_int(ticks);
    put_signal(writer, field, &wait, true);
}

static void put_entries(ValueWriter *writer, const Gate *gate, const GateState *state)
{
    const char *type = is_in_seconds(gate) ? "BRQueueSecondsEntry" : "BRQueueTicksEntry";
    value_begin(writer, "Entries", value_array(type));
    for (size_t at = 0; at + ENTRY_SIZE <= state->list.count; at += ENTRY_SIZE) {
        const Signal *entry = &state->list.items[at];
        value_begin(writer, NULL, value_struct(type));
        value_begin(writer, "Data", value_array("WireGraphVariant"));
        for (int i = 0; i < ENTRY_DATA_COUNT; i++)
            put_signal_variant(writer, NULL, "WireGraphVariant", &entry[ENTRY_DATA + i]);
        value_end(writer);
        put_wait(writer, gate, remaining_field(gate),
                 (int64_t)((uint64_t)entry[ENTRY_DUE].integer - (uint64_t)state->cells[0].integer));
        value_end(writer);
    }
    value_end(writer);
}

static void put_extra(ValueWriter *writer, const Gate *gate, const GateState *state)
{
    if (gate->role == ROLE_BUFFER)
        put_wait(writer, gate, extra_field(gate), state->cells[BUFFER_LEFT].integer);
    else if (holding_of(gate) == HOLDS_ARRAY)
        put_array(writer, state);
    else if (holding_of(gate) == HOLDS_MAP)
        put_map(writer, state);
    else if (holding_of(gate) == HOLDS_ENTRIES)
        put_entries(writer, gate, state);
}

static void put_port(ValueWriter *writer, const Port *port, const Signal *signal)
{
    if (port->type >= SIGNAL_MATH) {
        put_signal_variant(writer, port->name,
                           port->type == SIGNAL_MATH ? "WireGraphPrimMathVariant" : "WireGraphVariant",
                           signal);
    } else if (port->type <= SIGNAL_STRING || (port->type == SIGNAL_ENUM && port->text)) {
        Signal converted = signal_convert(signal, port->type), kind = port_preset(port);
        kind.integer = converted.integer;
        put_signal(writer, port->name, port->type == SIGNAL_ENUM ? &kind : &converted, port->is_narrow);
        signal_release(&converted);
        signal_release(&kind);
    }
}

// Those that `fields` does not have.
static void put_missing_state(ValueWriter *writer, const Gate *gate, GateState *state, Value fields)
{
    for (int i = 0; gate->outputs[i].name; i++)
        if (gate->outputs[i].is_kept && !value_field(fields, gate->outputs[i].name).kind)
            put_port(writer, &gate->outputs[i], &gate_state_outputs(state)[i]);
    for (int i = 0; gate->memory[i].name; i++)
        if (gate->memory[i].is_setting && !value_field(fields, gate->memory[i].name).kind)
            put_port(writer, &gate->memory[i], &state->cells[i]);
}

static bool names_a_piece(const Gate *gate)
{
    return strcmp(gate->key, "BrickAssetReference") == 0 || strcmp(gate->key, "EntityTypeReference") == 0;
}

Blob *gate_make_data(const Gate *gate, const Signal *inputs)
{
    const GateName type = gate_data_type(gate);
    ValueWriter writer = {0};
    value_begin(&writer, NULL, value_struct(type.text));
    for (int i = gate->role == ROLE_ROUTE; gate->inputs[i].name; i++) {
        Signal preset = port_preset(&gate->inputs[i]);
        const bool is_given =
            inputs && (preset.type != SIGNAL_ASSET || signal_text_size(&inputs[i]) <= LIMIT_NAME_BYTES);
        const Signal *input = is_given ? &inputs[i] : &preset;
        const ArmsAsset asset = preset.type == SIGNAL_ASSET
                                    ? arms_asset_of_field(type.text, gate->inputs[i].name)
                                    : ARMS_NO_ASSET;
        const SoundUse sound =
            preset.type == SIGNAL_ASSET ? sound_use_of_field(type.text, gate->inputs[i].name) : PLAYED_NEVER;
        if (asset)
            value_put(&writer, gate->inputs[i].name, arms_asset_value(asset, signal_text(input)));
        else if (sound)
            value_put(&writer, gate->inputs[i].name,
                      value_asset(VALUE_OBJECT, *signal_text(input) ? sound_asset_type(sound) : "",
                                  signal_text(input)));
        else if (preset.type == SIGNAL_ASSET && gate->inputs[i].is_setting && names_a_piece(gate))
            value_put(&writer, gate->inputs[i].name,
                      value_asset(strstr(gate->key, "Entity") ? VALUE_CLASS : VALUE_OBJECT, "", ""));
        put_port(&writer, &gate->inputs[i], input);
        signal_release(&preset);
    }
    GateState *state = gate_state_create(gate);
    put_missing_state(&writer, gate, state, (Value){0});
    if (gate->role == ROLE_BUFFER) // a list gets its field once it has a type
        put_extra(&writer, gate, state);
    gate_state_destroy(state);
    value_end(&writer);
    return value_finish(&writer);
}

Blob *gate_write_state(const Gate *gate, const Blob *data, GateState *state)
{
    const Value fields = value_of(data);
    const GateName type = gate_data_type(gate);
    ValueWriter writer = {0};
    value_begin(&writer, NULL, value_struct(fields.kind == VALUE_STRUCT ? fields.type : type.text));
    Value field;
    for (ValueWalk walk = value_walk(fields); value_next(&walk, &field);) {
        const int memory = port_find(gate->memory, field.field),
                  output = port_find(gate->outputs, field.field);
        if (memory >= 0)
            put_signal_like(&writer, field, &state->cells[memory]);
        else if (strcmp(field.field, extra_field(gate)) == 0)
            put_extra(&writer, gate, state);
        else if (is_state_field(gate, field.field) &&
                 (gate->role != ROLE_DEVICE || gate->outputs[output].is_kept))
            put_signal_like(&writer, field, &gate_state_outputs(state)[output]);
        else
            value_put(&writer, field.field, field);
    }
    put_missing_state(&writer, gate, state, fields);
    if (!value_field(fields, extra_field(gate)).kind &&
        (gate->role == ROLE_BUFFER || state->list.count || state->item_type))
        put_extra(&writer, gate, state);
    value_end(&writer);
    return value_finish(&writer);
}
