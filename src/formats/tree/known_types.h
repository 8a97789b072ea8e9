// formats/tree/known_types.h: the eight sorts of .mps file, and the types that we write them with.
#pragma once

#include "formats/tree/schema.h"

typedef enum {
    PART_GLOBAL_DATA,
    PART_OWNERS,
    PART_CHUNK_INDEX,
    PART_BRICKS,
    PART_COMPONENTS,
    PART_WIRES,
    PART_ENTITY_INDEX,
    PART_ENTITIES,
    PART_COUNT,
} Part;

const char *part_schema_path(Part part);
const char *part_root_struct(Part part);
Schema part_schema(Part part); // generation 2, with no data structs but those of grids

// Declares the type, and those that it names, unless the schema defines them. False if we do not know it.
bool known_type_declare(Schema *schema, const char *name);
