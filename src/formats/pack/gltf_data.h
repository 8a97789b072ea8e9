// formats/pack/gltf_data.h: a glTF file's JSON, and the numbers that its accessors lead to.
#pragma once

#include "formats/json_node.h"
#include "formats/pack/files.h"

enum { GLTF_MOST_BUFFERS = 16 };

// It must stay where it is.
typedef struct {
    JsonNode root;
    Error problem;
    Blob *buffers[GLTF_MOST_BUFFERS];
} Gltf;

void gltf_open(Gltf *gltf, PackFiles *files, const char *path, Bytes file); // see its problem
void gltf_close(Gltf *gltf);

// As node_member() and node_needed(), but in glTF's own letter case. Trying others takes as long as the
// object is, and a node may be visited thousands of times.
JsonNode gltf_member(const JsonNode *object, const char *key);
JsonNode gltf_needed(const JsonNode *object, const char *key);

// The entry of a list of the root that a number names. `list` receives that list, and must outlive it.
JsonNode gltf_entry(const Gltf *gltf, const char *key, JsonNode number, JsonNode *list);

// All zero has no entries.
typedef struct {
    const uint8_t *first;
    size_t count, stride;
    int type;
} Accessor;

Accessor gltf_accessor(const Gltf *gltf, JsonNode number, int least_width);
// As it is stored; and with whole numbers brought to the range from 0 to 1.
double accessor_number(const Accessor *accessor, size_t index, int part);
Vec3 accessor_vector(const Accessor *accessor, size_t index);
