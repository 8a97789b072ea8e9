// formats/exhibit.h: anything that a gallery holds, as one file. docs/gallery.md lists the kinds.
#pragma once

#include "world/mode.h"
#include "world/outfit.h"
#include "world/parts/pack.h"
#include "world/world.h"

typedef enum {
    EXHIBIT_WORLD,
    EXHIBIT_PREFAB,
    EXHIBIT_MICROCHIP,
    EXHIBIT_MODE,
    EXHIBIT_OUTFIT,
    EXHIBIT_PACK,
    EXHIBIT_KIND_COUNT
} ExhibitKind;

typedef struct {
    const char *key;            // stored and sent: never renamed
    const char *title, *plural; // not yet translated
} ExhibitKindName;
ExhibitKindName exhibit_kind_name(ExhibitKind kind);
ExhibitKind exhibit_kind_find(const char *key); // in any letter case; EXHIBIT_KIND_COUNT if there is none

static inline bool exhibit_is_built(ExhibitKind kind)
{
    return kind <= EXHIBIT_MICROCHIP;
}

// All zero holds nothing.
typedef struct {
    ExhibitKind kind;
    const char *extension;
    World *world; // of a build, or the one that carries a mode's files
    Mode mode;
    Outfit outfit;
    Pack *pack;
    int scripts;
} Exhibit;

// With the game's own readers. EXHIBIT_KIND_COUNT asks for the kind that it looks like.
MUST_USE Err exhibit_open(Bytes file, ExhibitKind kind, Exhibit *out, Error *error);
void exhibit_free(Exhibit *exhibit); // leaves it all zero

// A file as it is, or the folder of a mode or a pack as one. `out` starts empty. Errors name the path.
MUST_USE Err exhibit_read_path(const char *path, size_t most, Buffer *out, Error *error);
void exhibit_write_outfit(const Outfit *outfit, Buffer *out);
// A mode or a pack, as a new folder that appears whole or not at all.
MUST_USE Err exhibit_write_folder(const Exhibit *exhibit, const char *folder, Error *error);
