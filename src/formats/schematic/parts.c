#include "formats/schematic/parts.h"

#include "world/parts/pack.h"

#include <ctype.h>

static json_t *json_of_corners(const Int2 *corners, int count)
{
    json_t *list = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(list, json_pack("[ii]", corners[i].x, corners[i].y));
    return list;
}

void json_put_form(json_t *item, const Form *form)
{
    const FormType *type = form_type(form->kind);
    json_object_set_new(item, "part", json_string(type->key));
    if (*form->prop)
        json_object_set_new(item, "prop", json_string(form->prop));
    json_object_set_new(item, "surface", json_string(form->surface));
    for (const FormField *field = type->fields; field->key; field++) {
        const int32_t value = *form_value(form, field);
        if (value || field->preset)
            json_object_set_new(item, field->key,
                                field->words ? json_string(field->words[value]) : json_integer(value));
    }
    if (type->has_corners)
        json_object_set_new(item, "corners", json_of_corners(form->corners, form->corner_count));
    if (form->opening_count)
        json_object_set_new(item, "openings", json_array());
    for (const Opening *each = form->openings; each < form->openings + form->opening_count; each++)
        json_array_append_new(json_object_get(item, "openings"),
                              json_pack("{ss ss so so* so*}", "shape", hole_key(each->hole), "filling",
                                        filling_key(each->filling), "corners",
                                        json_of_corners(each->corners, each->count), "number",
                                        each->leaf ? json_integer(each->leaf) : NULL, "flipped",
                                        each->is_flipped ? json_true() : NULL));
}

void node_name(JsonNode node, char out[FORM_NAME_BYTES])
{
    const char *name = node_text(node, NULL);
    if (!name)
        return;
    name += strspn(name, " ");
    int length = (int)strnlen(name, FORM_NAME_BYTES);
    while (length && name[length - 1] == ' ')
        length--;
    snprintf(out, FORM_NAME_BYTES, "%.*s", length, name);
    for (char *at = out; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    if (strlen(name) >= FORM_NAME_BYTES || !form_name_is_sound(out))
        node_complain(&node, ERR_INVALID, "a name has up to %d letters, digits, _ and -",
                      FORM_NAME_BYTES - 1);
}

static int read_corners(JsonNode list, Int2 *corners, size_t most)
{
    const size_t count = node_count(&list, most);
    for (size_t i = 0; i < count; i++) {
        int32_t pair[2] = {0};
        node_integers(node_item(&list, i), pair, 2, LIMIT_COORDINATE);
        corners[i] = (Int2){pair[0], pair[1]};
    }
    return (int)count;
}

static Opening read_opening(JsonNode node, int32_t *leaves)
{
    const char *holes[HOLE_COUNT], *fillings[FILLING_COUNT];
    for (Hole hole = 0; hole < HOLE_COUNT; hole++)
        holes[hole] = hole_key(hole);
    for (Filling filling = 0; filling < FILLING_COUNT; filling++)
        fillings[filling] = filling_key(filling);
    node_allow(&node, "shape filling corners number flipped ");
    Opening opening = {.filling = (Filling)node_choice(node_member(&node, "filling"), FILLING_NONE, fillings,
                                                       FILLING_COUNT)};
    opening.count = read_corners(node_needed(&node, "corners"), opening.corners, OPENING_MOST_CORNERS);
    opening.hole = (Hole)node_choice(node_member(&node, "shape"),
                                     opening.count > 2 ? HOLE_POLYGON : HOLE_RECTANGLE, holes, HOLE_COUNT);
    if (filling_has_leaf(opening.filling)) {
        opening.leaf = *leaves =
            (int32_t)node_integer(node_member(&node, "number"), *leaves + 1, 1, FORM_MOST_LEAVES);
        opening.is_flipped = node_flag(node_member(&node, "flipped"), false);
    }
    return opening;
}

static Form preset_for(const JsonNode *item)
{
    const char *kinds[FORM_KIND_COUNT];
    for (FormKind kind = 0; kind < FORM_KIND_COUNT; kind++)
        kinds[kind] = form_type(kind)->key;
    const FormKind kind = (FormKind)node_choice(node_member(item, "part"), FORM_WALL, kinds, FORM_KIND_COUNT);
    char prop[FORM_NAME_BYTES] = "";
    if (kind != FORM_PROP)
        return form_preset(kind);
    node_name(node_needed(item, "prop"), prop);
    return prop_form(&(Packs){0}, prop);
}

Form node_form(const JsonNode *item, const char *other_keys)
{
    Form form = preset_for(item);
    const FormType *type = form_type(form.kind);
    char keys[1024];
    snprintf(keys, sizeof keys, "%spart surface %s%s%s", other_keys, *form.prop ? "prop " : "",
             type->has_corners ? "corners " : "", type->has_openings ? "openings " : "");
    node_name(node_member(item, "surface"), form.surface);
    for (const FormField *field = type->fields; field->key; field++) {
        int32_t *value = form_value(&form, field);
        snprintf(keys + strlen(keys), sizeof keys - strlen(keys), "%s ", field->key);
        *value =
            field->words
                ? node_choice(node_member(item, field->key), *value, field->words, field->most + 1)
                : (int32_t)node_integer(node_member(item, field->key), *value, field->least, field->most);
    }
    node_allow(item, keys);
    if (type->has_corners)
        form.corner_count = read_corners(node_needed(item, "corners"), form.corners, FORM_MOST_CORNERS);
    Error cause;
    node_blame(item, form_check(&form, &cause), &cause);
    const JsonNode openings = node_member(item, "openings");
    int32_t leaves = 0;
    for (size_t i = 0; i < node_count(&openings, FORM_MOST_OPENINGS); i++) {
        const JsonNode node = node_item(&openings, i);
        form.openings[form.opening_count++] = read_opening(node, &leaves);
        node_blame(&node, form_check(&form, &cause), &cause);
    }
    return form;
}
