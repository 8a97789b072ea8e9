// formats/packs.h: reads content packs, from a folder or as they travel. Errors name the file and the key.
#pragma once

#include "world/parts/pack.h"

#define PACKS_FOLDER "packs"
#define PACK_MANIFEST "pack.json"

// Only the files that its manifest leads to are read, and become its bundle.
MUST_USE Err pack_read_folder(const char *folder, Pack **out, Error *error);
MUST_USE Err pack_read_bundle(Bytes bundle, Pack **out, Error *error);
PackHash pack_hash_of(Bytes bundle);
bool pack_is_bundle(Bytes file); // by its first bytes, whatever its version
Pack *pack_of_the_game(void);    // the compositions that come with it

// Adds each folder in it. One that is refused is passed to `complain`, and left out.
void packs_read_folder(const char *folder, Packs *packs,
                       void (*complain)(void *context, const Error *problem), void *context);
