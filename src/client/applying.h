// client/applying.h: the applicator's clicks, and what its screen holds between passes.
#pragma once

#include "client/placing.h"
#include "platform/folder.h"
#include "tools/applicator.h"
#include "ui/field.h"
#include "ui/list.h"

typedef struct {
    char *type;
    Blob *data; // one reference
} CopiedComponent;

// All zero is empty.
typedef struct {
    ARRAY(CopiedComponent) copied;

    BrickId brick;
    uint32_t entity;                 // instead
    uint32_t welcomes;               // of the replica's: the world that it is in
    char type[LIMIT_NAME_BYTES + 1]; // of the component that shows; empty: the brick's own switches
    List parts, rows, preset_list;
    Blob *shown; // one reference to the data that the next two are of
    PropertyList properties;
    ARRAY(Field) fields;
    size_t typed_in;       // one more than the index of the field that has text yet to be applied
    FolderListing presets; // the player's own, for that type
    Field preset_name;
    Error problem;
} Applying;

void applying_free(Applying *applying);
void applying_open_entity(Play *play, uint32_t entity_index);
MUST_USE Err applying_carry_out(Play *play, const Intent *intent, Error *error);

// The player's own presets: a file for each, in a folder for each type.
FolderListing presets_list(const char *type);
MUST_USE Err preset_load(const char *type, const char *name, Blob **out, Error *error);
MUST_USE Err preset_save(const char *type, const char *name, const Blob *data, Error *error);
