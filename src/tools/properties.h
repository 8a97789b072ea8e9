// tools/properties.h: shows any component as a list of properties, and changes them by text.
//
// It reads the component's own data and its row of world/component_types.h, so a new type needs nothing here.
#pragma once

#include "world/component_types.h"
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
void component_properties(const Blob *data, PropertyList *out);         // replaces what it holds

// These yield changed copies. A choice goes to its next or previous entry, and a list gains or loses its last
// item.
MUST_USE Err component_set(const Blob *data, const char *path, const char *text, Blob **out, Error *error);
Blob *component_step(const char *type, const Blob *data, const char *path, int step);
