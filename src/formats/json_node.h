// formats/json_node.h: reads JSON that people write, and names the key that is wrong, such as
// items[3].height.
//
// The first complaint latches, and what is read after it gives defaults, so one check after a run of reads
// suffices.
#pragma once

#include "base/bytes.h"
#include "base/color.h"
#include "base/error.h"

#include <jansson.h>

typedef struct JsonNode JsonNode;
struct JsonNode {
    json_t *value;          // NULL: absent
    Error *problem;         // its code is ERR_NONE until a complaint
    const JsonNode *parent; // which must outlive it
    const char *key;        // NULL in an array
    size_t index;
};

// In any encoding that text_from_file() takes. Errors give the line. json_decref() it.
MUST_USE Err json_parse(Bytes bytes, json_t **out, Error *error);
// What that would allocate, roughly: up to a hundred times the text's size.
uint64_t json_parsed_bytes(Bytes json);

static inline bool node_is_sound(const JsonNode *node)
{
    return node->problem->code == ERR_NONE;
}

void node_complain(const JsonNode *node, Err code, const char *format, ...) PRINTF_LIKE(3, 4);
void node_blame(const JsonNode *node, Err result, const Error *cause); // if it is a failure

JsonNode node_member(const JsonNode *object, const char *key); // in any letter case
JsonNode node_needed(const JsonNode *object, const char *key); // complains if it is absent
JsonNode node_item(const JsonNode *array, size_t index);
size_t node_count(const JsonNode *array, size_t most); // zero if it is absent
// Complains unless it is an object whose keys are all among those words, which have a space after each.
void node_allow(const JsonNode *object, const char *keys);
// Complains if it is the version of a format of ours, and a later one.
void node_check_version(JsonNode node, int newest);

// Each gives `usual` for what is absent.
int64_t node_integer(JsonNode node, int64_t usual, int64_t least, int64_t most);
double node_real(JsonNode node, double usual);
bool node_flag(JsonNode node, bool usual);
const char *node_text(JsonNode node, const char *usual);
int node_choice(JsonNode node, int usual, const char *const *words, int count);
Rgb node_color(JsonNode node, Rgb usual); // "#rrggbb"
// Arrays of exactly so many. They leave `out` alone if it is absent.
void node_integers(JsonNode node, int32_t *out, size_t count, int32_t reach);
void node_floats(JsonNode node, float *out, size_t count);
Buffer node_hex(JsonNode node); // array_free() it

// For writing.

// Adds `item`, which it takes, to a list of `object`, and returns its index. The list is made for its first.
json_int_t json_append_to(json_t *object, const char *key, json_t *item);
json_t *json_of_integers(const int32_t *values, size_t count);
json_t *json_of_float(float value); // with the fewest digits that give it back
json_t *json_of_floats(const float *values, size_t count);
json_t *json_of_hex(const char *lead, Bytes bytes);
json_t *json_of_mended(const char *text); // broken UTF-8 is mended
