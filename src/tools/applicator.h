// tools/applicator.h: shows any component as a list of properties, changes them by text, and fits it to a
// brick.
//
// It reads the component's own data and its row of world/component_types.h, so a new type needs nothing here.
#pragma once

#include "world/component_types.h"
#include "world/edit.h"
#include "world/sounds.h"

enum {
    PROPERTY_PATH_BYTES = 192,
    PROPERTY_TITLE_BYTES = 96,
    PROPERTY_TEXT_BYTES = 1024,
    PROPERTIES_MAX = 256
};

typedef enum {
    PROPERTY_SWITCH, // "1" or "0"
    PROPERTY_NUMBER,
    PROPERTY_TEXT,   // also an asset's name
    PROPERTY_COLOR,  // as #rrggbb
    PROPERTY_CHOICE, // the entry's name
    PROPERTY_LIST,   // how many items it has. They follow it
    PROPERTY_FIXED,  // shown, and not to be changed here
} PropertyKind;

typedef struct {
    PropertyKind kind;
    SoundUse sound_use;             // if its text is a sound's name
    char path[PROPERTY_PATH_BYTES]; // as in world/value_path.h
    char title[PROPERTY_TITLE_BYTES];
    char text[PROPERTY_TEXT_BYTES];
} Property;
typedef ARRAY(Property) PropertyList;

void component_title(const char *type, char out[PROPERTY_TITLE_BYTES]); // such as "Point light"
bool component_can_be_added(const ComponentType *type);
Blob *component_fresh(const char *type); // for one that is added: the defaults, unless those would do nothing
void component_properties(const Blob *data, PropertyList *out); // replaces what it holds

// These yield changed copies. A choice goes to its next or previous entry, and a list gains or loses its last
// item.
MUST_USE Err component_set(const Blob *data, const char *path, const char *text, Blob **out, Error *error);
Blob *component_step(const char *type, const Blob *data, const char *path, int step);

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
