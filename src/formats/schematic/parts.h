// formats/schematic/parts.h: a part's form as the keys of a schematic's item.
#pragma once

#include "formats/json_node.h"
#include "world/parts/form.h"

void json_put_form(json_t *item, const Form *form);           // all but its origin
Form node_form(const JsonNode *item, const char *other_keys); // those as for node_allow()
void node_name(JsonNode node,
               char out[FORM_NAME_BYTES]); // in small letters. It leaves `out` alone if it is absent
