// formats/schematic/fields.h: the data of a component or an entity as JSON.
//
// It is an object of those fields that differ from their defaults. Where that would lose anything, as for a
// type whose fields we do not know, it is the data's bytes in hexadecimal.
#pragma once

#include "formats/json_node.h"

json_t *json_of_fields(const char *type, const Blob *data);
Blob *node_fields(JsonNode node, const char *type); // release it
