// formats/tree/meta.h: the JSON files under Meta/. They are carried whole, so keys that we do not know stay.
#pragma once

#include "formats/save.h"

#include <jansson.h>

// In any encoding that text_from_file() takes. `out` is an object, or NULL if the file is absent or broken.
MUST_USE Err meta_parse(const About *about, const char *path, json_t **out, Error *error);
void meta_store(About *about, const char *path, json_t *object); // takes it; NULL stores nothing

// Fills in the name, the description and what concerns prefabs, from the files that it carries.
MUST_USE Err meta_read(About *about, LoadReport *report, Error *error);

// Makes the carried files of `about`, a copy of the world's, agree with it. Those that do are not touched.
void meta_update(About *about, const World *world);
