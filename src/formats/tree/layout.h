// formats/tree/layout.h: works out the schema that a save needs from the values that it is to hold.
//
// A schema has one definition for each name, so a struct gets the union of the fields that are seen under
// it, and a field keeps the first type that is seen. It only ever grows.
#pragma once

#include "formats/tree/known_types.h"

typedef struct {
    Schema growing;
    Schema remembered; // supplies what no value shows: other entries, alternatives and their types
    Map fixed;         // the types of the root's columns, which values may use but not change

    // Made by layout_finish().
    Buffer bytes;
    Schema schema; // as a reader of those bytes sees it
} Layout;

void layout_init(Layout *layout, Part part, const Blob *remembered_schema); // which may be NULL
void layout_free(Layout *layout);

// Returns false if that struct's name cannot be used for data.
bool layout_learn(Layout *layout, Value data);
// Appends a field to the root struct, unless it has one of that name.
void layout_extend_root(Layout *layout, Part part, const char *field, Value example);

// Generation 2, unless it needs a type that only generation 3 has. It may learn more afterwards.
MUST_USE Err layout_finish(Layout *layout, Error *error);
