#include "formats/json_node.h"

#include "base/encoding.h"
#include "base/text.h"
#include "formats/json_keys.h"
#include "formats/refusals.h"

#include <float.h>
#include <inttypes.h>
#include <stdarg.h>
#include <strings.h>

#define HEX_DIGITS "0123456789abcdefABCDEF"

Err json_parse(Bytes bytes, json_t **out, Error *error)
{
    char *text = text_from_file(bytes);
    json_error_t cause;
    *out = json_loads(text, JSON_REJECT_DUPLICATES, &cause);
    free(text);
    return *out ? ERR_NONE : error_set(error, ERR_CORRUPT, "line %d: %s", cause.line, cause.text);
}

uint64_t json_parsed_bytes(Bytes json)
{
    static const uint8_t costs[UINT8_MAX + 1] = {['{'] = 224, ['['] = 128, [':'] = 80, [','] = 48};
    uint64_t sum = json.size;
    for (size_t i = 0; i < json.size; i++)
        sum += costs[json.data[i]];
    return sum;
}

void node_complain(const JsonNode *node, Err code, const char *format, ...)
{
    if (!node_is_sound(node))
        return;
    char what[sizeof node->problem->message], *path = text_copy("");
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(what, sizeof what, format, arguments);
    va_end(arguments);
    for (const JsonNode *at = node; at->parent; at = at->parent) {
        char *longer = at->key ? text_format("%s%.60s%s", at->parent->parent ? "." : "", at->key, path)
                               : text_format("[%zu]%s", at->index, path);
        free(path);
        path = longer;
    }
    error_record(node->problem, code, "%s%s%s", path, *path ? ": " : "", what);
    free(path);
}

void node_blame(const JsonNode *node, Err result, const Error *cause)
{
    if (result != ERR_NONE)
        node_complain(node, result, "%s", cause->message);
}

JsonNode node_member(const JsonNode *object, const char *key)
{
    json_t *exact = json_object_get(object->value, key),
           *value = exact ? exact : json_member(object->value, key);
    return (JsonNode){json_is_null(value) ? NULL : value, object->problem, object, key, 0};
}

JsonNode node_needed(const JsonNode *object, const char *key)
{
    const JsonNode node = node_member(object, key);
    if (!node.value)
        node_complain(&node, ERR_MISSING, "it is missing");
    return node;
}

JsonNode node_item(const JsonNode *array, size_t index)
{
    return (JsonNode){json_array_get(array->value, index), array->problem, array, NULL, index};
}

static bool is(const JsonNode *node, bool has_type, const char *type)
{
    if (node->value && !has_type)
        node_complain(node, ERR_INVALID, "it must be %s", type);
    return node->value && has_type && node_is_sound(node);
}

size_t node_count(const JsonNode *array, size_t most)
{
    if (json_array_size(array->value) > most)
        node_complain(array, ERR_LIMIT, "it has %zu entries, and may have %zu", json_array_size(array->value),
                      most);
    return is(array, json_is_array(array->value), "a list in [ ]") ? json_array_size(array->value) : 0;
}

void node_allow(const JsonNode *object, const char *keys)
{
    if (!is(object, json_is_object(object->value), "an object in { }"))
        return;
    for (void *at = json_object_iter(object->value); at && node_is_sound(object);
         at = json_object_iter_next(object->value, at)) {
        const char *key = json_object_iter_key(at), *word = keys;
        while (*word && (strcspn(word, " ") != strlen(key) || strncasecmp(word, key, strlen(key)) != 0))
            word += strcspn(word, " ") + 1;
        if (!*word)
            node_complain(&(JsonNode){NULL, object->problem, object, key, 0}, ERR_INVALID,
                          "there is no such key here");
    }
}

int64_t node_integer(JsonNode node, int64_t usual, int64_t least, int64_t most)
{
    const double number = json_number_value(node.value);
    if (!is(&node, json_is_number(node.value) && number == floor(number), "a whole number"))
        return usual;
    if (number >= (double)least && number <= (double)most)
        return (int64_t)number;
    node_complain(&node, ERR_LIMIT, "it is %g, and must be from %" PRId64 " to %" PRId64, number, least,
                  most);
    return usual;
}

void node_check_version(JsonNode node, int newest)
{
    Error cause;
    const int64_t version = node_integer(node, 1, 1, INT32_MAX);
    node_blame(&node, format_check_version((uint64_t)version, (uint64_t)newest, &cause), &cause);
}

double node_real(JsonNode node, double usual)
{
    return is(&node, json_is_number(node.value) && fabs(json_number_value(node.value)) <= FLT_MAX, "a number")
               ? json_number_value(node.value)
               : usual;
}

bool node_flag(JsonNode node, bool usual)
{
    return is(&node, json_is_boolean(node.value), "true or false") ? json_is_true(node.value) : usual;
}

const char *node_text(JsonNode node, const char *usual)
{
    return is(&node, json_is_string(node.value), "a text in quotes") ? json_string_value(node.value) : usual;
}

int node_choice(JsonNode node, int usual, const char *const *words, int count)
{
    const char *text = node_text(node, NULL);
    char all[256] = "";
    for (int i = 0; text && i < count; i++) {
        if (strcasecmp(text, words[i]) == 0)
            return i;
        snprintf(all + strlen(all), sizeof all - strlen(all), "%s%s",
                 !i              ? ""
                 : i + 1 < count ? ", "
                                 : " or ",
                 words[i]);
    }
    if (text)
        node_complain(&node, ERR_INVALID, "it is \"%.60s\", and must be %s", text, all);
    return usual;
}

Buffer node_hex(JsonNode node)
{
    Buffer bytes = {0};
    const char *text = node_text(node, "");
    text += *text == '#';
    if (is(&node, !text[strspn(text, HEX_DIGITS)] && strlen(text) % 2 == 0, "pairs of hexadecimal digits"))
        for (; *text; text += 2)
            write_u8(&bytes, (uint8_t)strtol((char[]){text[0], text[1], 0}, NULL, 16));
    return bytes;
}

Rgb node_color(JsonNode node, Rgb usual)
{
    const char *text = node_text(node, "");
    text += *text == '#';
    return is(&node, strlen(text) == 6 && strspn(text, HEX_DIGITS) == 6, "a colour such as \"#ffc82e\"")
               ? rgb_hex((uint32_t)strtol(text, NULL, 16))
               : usual;
}

static bool has_count(const JsonNode *node, size_t count)
{
    if (node->value && json_array_size(node->value) != count)
        node_complain(node, ERR_INVALID, "it must be a list of %zu numbers", count);
    return node->value && node_is_sound(node);
}

void node_integers(JsonNode node, int32_t *out, size_t count, int32_t reach)
{
    for (size_t i = 0; i < count && has_count(&node, count); i++)
        out[i] = (int32_t)node_integer(node_item(&node, i), 0, -reach, reach);
}

void node_floats(JsonNode node, float *out, size_t count)
{
    for (size_t i = 0; i < count && has_count(&node, count); i++)
        out[i] = (float)node_real(node_item(&node, i), 0);
}
