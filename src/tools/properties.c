#include "tools/properties.h"

#include "base/color.h"
#include "base/text.h"
#include "base/words.h"
#include "tools/wire_values.h"
#include "world/cue.h"
#include "world/value_path.h"
#include "world/weapon_assets.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

// "bUseBrickColor" becomes "use brick color", after what `out` holds.
static void append_words(char *out, const char *name)
{
    name = strcmp(name, "Agression") == 0   ? "Aggression"
           : strcmp(name, "Jumpyness") == 0 ? "Jumpiness"
                                            : name;
    name += name[0] == 'b' && isupper((unsigned char)name[1]);
    size_t length = strlen(out);
    for (const char *at = name; *at && length + 3 < PROPERTY_TITLE_BYTES; at++) {
        const unsigned char letter = (unsigned char)*at;
        const bool is_word = isupper(letter) && islower((unsigned char)at[1]);
        const bool starts = at == name || is_word || (isupper(letter) && islower((unsigned char)at[-1]));
        if ((starts || letter == '_') && length && out[length - 1] != ' ')
            out[length++] = ' ';
        if (letter != '_')
            out[length] = (char)(is_word && length ? tolower(letter) : letter);
        length += letter != '_';
    }
    out[length] = 0;
    text_make_printable(out);
}

void component_title(const char *type, char out[PROPERTY_TITLE_BYTES])
{
    static const char *const prefixes[] = {"Component_", "ComponentType_", "WireGraph_", "WireGraphPseudo_",
                                           "Internal_",  "Expr_",          "Exec_",      "Brickyard"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        type = strstr(type, prefixes[i]) ? strstr(type, prefixes[i]) + strlen(prefixes[i]) : type;
    *out = 0;
    append_words(out, type);
}

static bool is_color(Value value)
{
    return value.kind == VALUE_STRUCT && value_field(value, "R").kind == VALUE_U8 &&
           value_field(value, "G").kind == VALUE_U8 && value_field(value, "B").kind == VALUE_U8;
}

// The fewest digits that read back as the same number.
static void write_real(char *out, Value value)
{
    for (int digits = 6; digits <= 17; digits++) {
        snprintf(out, PROPERTY_TEXT_BYTES, "%.*g", digits, value.real);
        if (value.kind == VALUE_F32 ? strtof(out, NULL) == (float)value.real
                                    : strtod(out, NULL) == value.real)
            return;
    }
}

static PropertyKind describe(Value value, char text[PROPERTY_TEXT_BYTES])
{
    if (value.kind == VALUE_BOOL || value_kind_is_integer(value.kind)) {
        snprintf(text, PROPERTY_TEXT_BYTES, value.kind == VALUE_U64 ? "%" PRIu64 : "%" PRId64, value.integer);
        return value.kind == VALUE_BOOL ? PROPERTY_SWITCH : PROPERTY_NUMBER;
    }
    if (value_kind_is_real(value.kind)) {
        write_real(text, value);
        return PROPERTY_NUMBER;
    }
    if (is_color(value)) {
        snprintf(text, PROPERTY_TEXT_BYTES, "#%02x%02x%02x", (unsigned)value_field(value, "R").integer,
                 (unsigned)value_field(value, "G").integer, (unsigned)value_field(value, "B").integer);
        return PROPERTY_COLOR;
    }
    if (value.kind == VALUE_ARRAY) {
        snprintf(text, PROPERTY_TEXT_BYTES, "%u", value.count);
        return PROPERTY_LIST;
    }
    if (value.kind == VALUE_ENUM) {
        const char *entry = strrchr(value.text, ':');
        if (*value.text)
            append_words(text, entry ? entry + 1 : value.text);
        else
            snprintf(text, PROPERTY_TEXT_BYTES, "%" PRId64, value.integer);
        return enum_type_find(value.type) ? PROPERTY_CHOICE : PROPERTY_FIXED;
    }
    snprintf(text, PROPERTY_TEXT_BYTES, "%s", value.text);
    text_make_printable(text);
    // What a line of text cannot hold would be lost by changing it.
    const bool is_text = value.kind == VALUE_TEXT || value_kind_is_asset(value.kind);
    return is_text && strcmp(text, value.text) == 0 ? PROPERTY_TEXT : PROPERTY_FIXED;
}

static void list_items(Value parent, const Property *of, PropertyList *out)
{
    Value item;
    uint32_t index = 0;
    for (ValueWalk walk = value_walk(parent); value_next(&walk, &item) && out->count < PROPERTIES_MAX;
         index++) {
        char number[16], ordinal[16];
        snprintf(number, sizeof number, "%u", index);
        snprintf(ordinal, sizeof ordinal, "%u", index + 1);
        Property property = {0};
        if (snprintf(property.path, sizeof property.path, "%s%s%s", of->path, *of->path ? "." : "",
                     parent.kind == VALUE_STRUCT ? item.field : number) >= (int)sizeof property.path)
            continue;
        memcpy(property.title, of->title, sizeof property.title);
        if (parent.kind != VALUE_VARIANT && parent.kind != VALUE_DYNAMIC)
            append_words(property.title, parent.kind == VALUE_STRUCT ? item.field : ordinal);
        if (!*of->path && value_kind_is_asset(item.kind))
            property.sound_use = sound_use_of_field(parent.type, item.field);
        if (!*of->path && value_kind_is_asset(item.kind) && arms_asset_of_field(parent.type, item.field)) {
            const Goods goods = goods_in_field(parent, item.field);
            snprintf(property.text, sizeof property.text, "%s",
                     goods.weapon || goods.ammo || !*item.text ? goods_title(goods) : item.text);
            text_make_printable(property.text);
            property.kind = PROPERTY_CHOICE;
            array_push(out, property);
            continue;
        }
        if (wire_value_write(item, property.text, sizeof property.text)) {
            property.kind = PROPERTY_TEXT;
            array_push(out, property);
            continue;
        }
        const bool has_parts = value_kind_has_items(item.kind) && !is_color(item);
        if (!has_parts || item.kind == VALUE_ARRAY) {
            property.kind = describe(item, property.text);
            array_push(out, property);
        }
        if (has_parts)
            list_items(item, &property, out);
    }
}

void component_properties(const Blob *data, PropertyList *out)
{
    out->count = 0;
    list_items(value_of(data), &(Property){0}, out);
    // Brickadia has them last of thirty.
    for (size_t i = 0; i < out->count; i++) {
        if (!text_starts_with(out->items[i].path, "Bot"))
            continue;
        const Property first = out->items[i];
        memmove(out->items + 1, out->items, i * sizeof first);
        out->items[0] = first;
    }
}

static Err read_number(Value *value, const char *text, Error *error)
{
    char *end;
    errno = 0;
    if (value_kind_is_real(value->kind)) {
        const double real = strtod(text, &end);
        if (end == text || end[strspn(end, " ")] ||
            !(fabs(real) <= (value->kind == VALUE_F32 ? 3e38 : 1e308)))
            return error_set(error, ERR_INVALID, _("\"%s\" is not a number, such as 2.5"), text);
        *value = value_real(value->kind, real);
        return ERR_NONE;
    }
    const int64_t whole = strtoll(text, &end, 10);
    if (end == text || end[strspn(end, " ")])
        return error_set(error, ERR_INVALID, _("\"%s\" is not a whole number"), text);
    *value = value->kind == VALUE_BOOL ? value_bool(whole) : value_integer(value->kind, whole);
    if (errno || value->integer != whole || (value->kind == VALUE_U64 && whole < 0))
        return error_set(error, ERR_LIMIT, _("%s is out of range for this property"), text);
    return ERR_NONE;
}

static Blob *with_color(const Blob *data, const char *path, Rgb color)
{
    Blob *changed = blob_retain((Blob *)data);
    const uint8_t channels[] = {color.r, color.g, color.b};
    for (size_t i = 0; i < COUNT_OF(channels); i++) {
        char *part = text_format("%s.%c", path, "RGB"[i]);
        Blob *next = value_replace(changed, part, value_integer(VALUE_U8, channels[i]));
        blob_release(changed);
        free(part);
        changed = next;
    }
    return changed;
}

// The field that a path leads to, or through to an array's items. NULL if the table has none.
static const FieldType *field_at(const FieldType *fields, const char *path)
{
    for (; fields && fields->name; fields++) {
        const size_t length = strlen(fields->name);
        if (strncmp(path, fields->name, length) == 0 && (!path[length] || path[length] == '.'))
            return path[length] && fields->kind == VALUE_STRUCT ? field_at(fields->fields, path + length + 1)
                                                                : fields;
    }
    return NULL;
}

// An asset that is none has lost its type.
static const char *asset_type(Value root, const char *path, Value asset)
{
    if (!*asset.type && sound_use_of_field(root.type, path))
        return sound_asset_type(sound_use_of_field(root.type, path));
    for (size_t i = 0; !*asset.type && i < component_type_count(); i++) {
        const ComponentType *type = component_type_at(i);
        const FieldType *field =
            strcmp(type->struct_name, root.type) == 0 ? field_at(type->fields, path) : NULL;
        if (field && field->type)
            return field->type;
    }
    return asset.type;
}

Err component_set(const Blob *data, const char *path, const char *text, Blob **out, Error *error)
{
    Value value = value_at(value_of(data), path);
    const ArmsAsset arms =
        value_kind_is_asset(value.kind) ? arms_asset_of_field(value_of(data).type, path) : ARMS_NO_ASSET;
    const AssetName ours = goods_asset(arms, arms && !strchr(text, '_') ? goods_of_asset(arms, text)
                                                                        : (Goods){0}); // for a title
    Rgb color;
    if (is_wire_value(value)) {
        Blob *holder;
        TRY(wire_value_read(value.type, text, &holder, error));
        *out = value_replace(data, path, value_field(value_of(holder), "Value"));
        blob_release(holder);
        return ERR_NONE;
    }
    if (is_color(value)) {
        if (!rgb_parse(text, &color))
            return error_set(error, ERR_INVALID, _("\"%s\" is not a colour, such as #ffc82e"), text);
        *out = with_color(data, path, color);
        return ERR_NONE;
    }
    if (value.kind == VALUE_TEXT)
        value = value_text(text);
    else if (arms)
        value = arms_asset_value(arms, *ours.text ? ours.text : text);
    else if (value_kind_is_asset(value.kind))
        value = value_asset(value.kind, asset_type(value_of(data), path, value), text);
    else if (value.kind >= VALUE_BOOL && value.kind <= VALUE_F64)
        TRY(read_number(&value, text, error));
    else
        return error_set(error, ERR_INVALID, _("that property cannot be changed here"));
    *out = value_replace(data, path, value);
    return ERR_NONE;
}

static Blob *step_choice(const Blob *data, const char *path, Value value, int step)
{
    const char *const *entries = enum_type_find(value.type)->entries;
    int64_t count = 1;
    while (entries[count + 1]) // the last is the game's MAX
        count++;
    const int64_t number = (value.integer % count + step + 2 * count) % count;
    char *entry = text_format("%s::%s", value.type, entries[number]);
    Blob *changed = value_replace(data, path, value_enum(value.type, entry, number));
    free(entry);
    return changed;
}

static Blob *step_list(const char *type, const Blob *data, const char *path, Value list, int step)
{
    const ComponentType *known = component_type_find(type);
    const FieldType *field = known ? field_at(known->fields, path) : NULL;
    char *last = text_format("%s.%u", path, list.count - 1), *next = text_format("%s.%u", path, list.count);
    Blob *fresh = !list.count && field && field->kind == VALUE_ARRAY ? component_make_item(field) : NULL;
    const Value model = fresh ? value_of(fresh) : value_at(value_of(data), last);
    Blob *changed = value_replace(data, step > 0 ? next : last, step > 0 ? model : (Value){0});
    blob_release(fresh);
    free(last);
    free(next);
    return changed;
}

Blob *component_step(const char *type, const Blob *data, const char *path, int step)
{
    const Value value = value_at(value_of(data), path);
    const ArmsAsset asset =
        value_kind_is_asset(value.kind) ? arms_asset_of_field(value_of(data).type, path) : ARMS_NO_ASSET;
    if (asset)
        return value_replace(
            data, path,
            arms_asset_value(
                asset, goods_asset(asset, goods_step(asset, goods_of_asset(asset, value.text), step)).text));
    if (value.kind == VALUE_ENUM && enum_type_find(value.type))
        return step_choice(data, path, value, step);
    return value.kind == VALUE_ARRAY ? step_list(type, data, path, value, step) : blob_retain((Blob *)data);
}
