#include "formats/schematic/fields.h"

#include "world/component_types.h"

static int entry_count(const EnumType *type)
{
    int count = 0;
    while (type->entries[count + 1])
        count++;
    return count;
}

static json_t *json_of_struct(const FieldType *fields, Value value, Value usual);

static json_t *json_of_value(const FieldType *field, Value value, Value usual)
{
    const EnumType *choices = field->kind == VALUE_ENUM ? enum_type_find(field->type) : NULL;
    if (field->kind == VALUE_STRUCT)
        return json_of_struct(field->fields, value, usual);
    if (choices && value.integer >= 0 && value.integer < entry_count(choices))
        return json_string(choices->entries[value.integer]);
    if (field->kind == VALUE_TEXT || value_kind_is_asset(field->kind))
        return json_of_mended(value.text ? value.text : "");
    if (value_kind_is_real(field->kind))
        return json_of_float((float)fmin(fmax(value.real, -1e38), 1e38));
    return field->kind == VALUE_BOOL ? json_boolean(value.integer) : json_integer(value.integer);
}

static json_t *json_of_struct(const FieldType *fields, Value value, Value usual)
{
    json_t *object = json_object();
    for (const FieldType *field = fields; field && field->name; field++) {
        const Value preset = value_field(usual, field->name);
        json_t *own = json_of_value(field, value_field(value, field->name), preset),
               *other = json_of_value(field, preset, preset);
        if (!json_equal(own, other))
            json_object_set(object, field->name, own);
        json_decref(own);
        json_decref(other);
    }
    return object;
}

json_t *json_of_fields(const char *type, const Blob *data)
{
    const ComponentType *known = component_type_find(type);
    if (known) {
        Blob *usual = component_make(type, value_of(NULL));
        json_t *object = json_of_struct(known->fields, value_of(data), value_of(usual));
        Blob *again = node_fields((JsonNode){object, &(Error){0}, .parent = NULL}, type);
        const bool is_whole = bytes_equal(blob_bytes(again), blob_bytes(data));
        blob_release(usual);
        blob_release(again);
        if (is_whole)
            return object;
        json_decref(object);
    }
    return json_of_hex("", blob_bytes(data));
}

static void put_struct(ValueWriter *writer, const JsonNode *object, const FieldType *fields);

static void put_field(ValueWriter *writer, JsonNode node, const FieldType *field)
{
    Value value = {0};
    if (field->kind == VALUE_STRUCT) {
        value_begin(writer, field->name, value_struct(field->type));
        put_struct(writer, &node, field->fields);
        value_end(writer);
    } else if (field->kind == VALUE_ENUM) {
        const EnumType *choices = enum_type_find(field->type);
        value = value_integer(VALUE_U8, node_choice(node, 0, choices->entries, entry_count(choices)));
    } else if (field->kind == VALUE_TEXT) {
        value = value_text(node_text(node, ""));
    } else if (value_kind_is_asset(field->kind) && strlen(node_text(node, "")) <= LIMIT_NAME_BYTES) {
        value = value_asset(field->kind, field->type, node_text(node, ""));
    } else if (value_kind_is_real(field->kind)) {
        value = value_real(field->kind, node_real(node, 0));
    } else if (field->kind == VALUE_BOOL) {
        value = value_bool(node_flag(node, false));
    } else if (value_kind_is_integer(field->kind)) {
        value =
            value_integer(field->kind, field->kind == VALUE_U8 ? node_integer(node, 0, 0, UINT8_MAX)
                                                               : node_integer(node, 0, INT32_MIN, INT32_MAX));
    } else {
        node_complain(&node, ERR_UNSUPPORTED, "this field cannot be given so");
    }
    if (value.kind != VALUE_NONE)
        value_put(writer, field->name, value);
}

static void put_struct(ValueWriter *writer, const JsonNode *object, const FieldType *fields)
{
    Buffer keys = {0};
    for (const FieldType *field = fields; field && field->name; field++) {
        write_bytes(&keys, field->name, strlen(field->name));
        write_u8(&keys, ' ');
        if (node_member(object, field->name).value)
            put_field(writer, node_member(object, field->name), field);
    }
    write_u8(&keys, 0);
    node_allow(object, (const char *)keys.items);
    array_free(&keys);
}

static Blob *data_of_hex(JsonNode node)
{
    Buffer bytes = node_hex(node);
    Error cause;
    node_blame(&node, value_check(buffer_bytes(&bytes), &cause), &cause);
    Blob *data = node_is_sound(&node) && bytes.count ? blob_create(buffer_bytes(&bytes)) : NULL;
    array_free(&bytes);
    return data;
}

Blob *node_fields(JsonNode node, const char *type)
{
    const ComponentType *known = component_type_find(type);
    if (json_is_string(node.value))
        return data_of_hex(node);
    if (!known) {
        if (node.value)
            node_complain(&node, ERR_UNSUPPORTED, "the fields of %.80s are not known by name", type);
        return NULL;
    }
    ValueWriter writer = {0};
    value_begin(&writer, NULL, value_struct(known->struct_name));
    put_struct(&writer, &node, known->fields);
    value_end(&writer);
    Blob *given = value_finish(&writer), *data = component_make(type, value_of(given));
    blob_release(given);
    if (blob_bytes(data).size > LIMIT_VALUE_BYTES)
        node_complain(&node, ERR_LIMIT, "it is larger than %d MiB", LIMIT_VALUE_BYTES >> 20);
    return data;
}
