// world/parts/pack.h: props, surfaces, sounds and compositions that a content pack adds. docs/packs.md
// describes them.
//
// Only pictures and sound depend on packs: a world plays and saves the same without them.
#pragma once

#include "base/bytes.h"
#include "world/edit.h"
#include "world/parts/form.h"

enum { PACK_MOST_BYTES = 16 << 20, PACKS_MOST = 16, PACK_HASH_BYTES = 16, PACK_TITLE_BYTES = 64 };

typedef struct {
    char name[FORM_NAME_BYTES]; // as forms have it: the pack's, a slash, and its own
    char title[PACK_TITLE_BYTES];
    Rgb color; // the paint that suits it
} PackLabel;

typedef struct {
    PackLabel label;
    Geometry *faces; // standing on the origin
    Int3 size;
} PackProp;

typedef struct {
    PackLabel label;
    Blob *png;
    float period; // units
} PackSurface;

typedef ARRAY(int16_t) SampleList; // of one channel

typedef struct {
    PackLabel label;
    SampleList samples;
    int rate;      // samples a second
    uint64_t hash; // of both
    bool is_music;
} PackSound;

typedef struct {
    char *type;
    Blob *data;
} Ingredient;

// A prop that comes with components, such as a light, particles and a sound.
typedef struct {
    PackLabel label;
    char prop[FORM_NAME_BYTES];
    Int3 hearth;
    ARRAY(Ingredient) ingredients;
} Composition;

typedef struct {
    uint8_t bytes[PACK_HASH_BYTES];
} PackHash;

// It never changes once it is read, so any thread may hold one.
typedef struct {
    atomic_uint references;
    char name[FORM_NAME_BYTES];
    Blob *bundle;  // its files, as they travel
    PackHash hash; // of that
    ARRAY(PackProp) props;
    ARRAY(PackSurface) surfaces;
    ARRAY(PackSound) sounds;
    ARRAY(Composition) compositions;
} Pack;

void pack_release(Pack *pack); // may be NULL

// A reference to each. All zero is empty.
typedef struct {
    int count;
    Pack *items[PACKS_MOST];
} Packs;

// Takes the pack, also when it refuses one too many, or a second of that name.
MUST_USE Err packs_add(Packs *packs, Pack *pack, Error *error);
Packs packs_copy(const Packs *packs); // NULL has none
void packs_free(Packs *packs);
bool packs_equal(const Packs *a, const Packs *b);

// NULL when absent.
const PackProp *packs_prop(const Packs *packs, const char *name);
const PackSurface *packs_surface(const Packs *packs, const char *name);
const PackSound *packs_sound(const Packs *packs, const char *name);
const Composition *packs_composition(const Packs *packs, const char *name);
const Composition *pack_composition_of(const Pack *pack, const char *prop);

// A prop of the game's or of those packs, at its own size and in its usual surface. Any other has a preset
// size.
Form prop_form(const Packs *packs, const char *name);
MUST_USE Err composition_fittings(const Composition *composition, Catalog *catalog, Fittings **out,
                                  Error *error); // release them, even if it fails
