// world/about.h: what a save holds besides bricks and entities. Loaders fill it in and writers read it.
#pragma once

#include "base/bytes.h"
#include "base/integer.h"

// A file of the save's tree that we keep without using.
typedef struct {
    char *path;
    Blob *content;
} CarriedFile;

// It owns all that it points to. Texts may be NULL.
typedef struct {
    char *name, *description;
    bool is_prefab;
    // A prefab's main grid keeps the coordinates that it was copied from. Adding this lines it up with the
    // entities; world_settle() does.
    Int3 prefab_offset;
    uint32_t next_entity_index;
    ARRAY(CarriedFile) files;
} About;

About about_copy(const About *about);
void about_free(About *about);

const CarriedFile *about_find_file(const About *about, const char *path); // NULL when absent
void about_put_file(About *about, const char *path, Bytes content);       // adds or replaces
void about_remove_file(About *about, const char *path);
