// world/about.h: what a save holds besides bricks and entities. Loaders fill it in and writers read it.
#pragma once

#include "world/entity.h"

// A file of the save's tree that we keep without using.
typedef struct {
    char *path;
    Blob *content;
} CarriedFile;

// It owns all that it points to. Texts may be NULL.
typedef struct {
    char *name, *description;
    bool is_prefab;
    bool is_moving_prefab; // its main grid is to be placed as a moving one
    // A prefab's main grid keeps the coordinates that it was copied from. Adding this lines it up with the
    // entities; world_settle() does.
    Int3 prefab_offset;
    uint32_t next_entity_index;
    GridId merge_grid; // that its file has for the gates of formats/tree/merges.h; zero: none
    ARRAY(CarriedFile) files;

    // The rest is only kept, so that a save goes out as it came in.
    // The schemas that it came with. They hold the enum entries and alternatives that no value uses.
    Blob *component_schema, *entity_schema;
    Blob *other_global_data; // a struct of the fields of GlobalData that we do not know
    Name main_grid_type;     // the entity type of the main grid; zero: none
    Entity main_grid_entity; // its index is GRID_MAIN in the few saves that have one, else zero
} About;

About about_copy(const About *about);
void about_free(About *about);

const CarriedFile *about_find_file(const About *about, const char *path); // NULL when absent
void about_put_file(About *about, const char *path, Bytes content);       // adds or replaces
void about_remove_file(About *about, const char *path);
