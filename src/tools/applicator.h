// tools/applicator.h: the components that a player can give a brick, their presets, and the edits that do so.
#pragma once

#include "tools/properties.h"
#include "world/edit.h"

bool component_can_be_added(const ComponentType *type);
Blob *component_fresh(const char *type); // for one that is added: the defaults, unless those would do nothing

typedef struct {
    const char *type, *title; // the second is not yet translated
    const char *values[6][2]; // paths and texts
} Preset;
const Preset *preset_at(size_t index); // NULL past the last
Blob *preset_make(const Preset *preset);

// These append an edit of that brick, if it would change. A component that goes takes its wires with it.
MUST_USE Err applicator_put(const World *world, BrickId id, const char *type, Blob *data, Edit *edit,
                            Error *error);
MUST_USE Err applicator_remove(const World *world, BrickId id, const char *type, Edit *edit, Error *error);
