// world/catalog.h: the tables that a world's bricks index: names, kinds, materials and owners.
//
// Rows are only ever added and never move, so a world and its copies share one catalog. Any thread may add
// rows, and may read the rows that it was handed without a lock.
#pragma once

#include "base/error.h"
#include "world/brick.h"
#include "world/limits.h"
#include "world/shape.h"

#include <stdatomic.h>

// An asset at a size.
typedef struct {
    Int3 half; // before turning
    Name asset;
    bool is_resizable;            // its size is stored in saves
    bool is_box;                  // its shape is a box, or it is a stand-in
    const Shape *shape;           // NULL: a stand-in box. A part's lasts only as long as the catalog
    uint64_t hash;                // of the asset's name and the size; the same in every catalog
    _Atomic(Geometry *) geometry; // made on first use: call catalog_geometry()
} Kind;

// Four words, as in files. The public owner has every bit set.
typedef struct {
    uint32_t words[4];
} Uuid;

typedef struct {
    Uuid id;
    const char *name, *display_name;
    uint64_t hash; // the same in every catalog
} Owner;

typedef struct Catalog Catalog;

Catalog *catalog_create(void); // holds the empty name (0), the built-in materials and the public owner
Catalog *catalog_retain(Catalog *catalog);
void catalog_release(Catalog *catalog);

// Each of these finds the row, or adds it. They fail only past a limit, and they take a lock, so a loader
// remembers what they returned.
MUST_USE Err catalog_add_name(Catalog *catalog, const char *text, Name *out, Error *error);
// `half` is NULL for an asset of fixed size.
MUST_USE Err catalog_add_kind(Catalog *catalog, const char *asset, const Int3 *half, KindId *out,
                              Error *error);
MUST_USE Err catalog_add_material(Catalog *catalog, const char *name, MaterialId *out, Error *error);
MUST_USE Err catalog_add_physical_material(Catalog *catalog, const char *name, MaterialId *out, Error *error);
// The public id with the name PUBLIC gives OWNER_PUBLIC. Owners that differ in any field are distinct.
MUST_USE Err catalog_add_owner(Catalog *catalog, Uuid id, const char *name, const char *display_name,
                               OwnerId *out, Error *error);

bool catalog_has_name(Catalog *catalog, const char *text);
bool catalog_has_kind(Catalog *catalog, const char *asset, const Int3 *half);

uint32_t catalog_name_count(const Catalog *catalog);
uint32_t catalog_kind_count(const Catalog *catalog);
uint32_t catalog_material_count(const Catalog *catalog);
uint32_t catalog_physical_material_count(const Catalog *catalog);
uint32_t catalog_owner_count(const Catalog *catalog);

// What these return lasts as long as the catalog.
const char *catalog_text(const Catalog *catalog, Name name);
uint64_t catalog_text_hash(const Catalog *catalog, Name name);
const Kind *catalog_kind(const Catalog *catalog, KindId kind);
const Geometry *catalog_geometry(const Catalog *catalog, KindId kind);
Name catalog_material(const Catalog *catalog, MaterialId material);
Name catalog_physical_material(const Catalog *catalog, MaterialId material);
const Owner *catalog_owner(const Catalog *catalog, OwnerId owner);

Box brick_box(const Catalog *catalog, const Brick *brick);
// Refuses a brick that names a missing row, is turned in no known way or lies past the limits.
MUST_USE Err brick_check(const Catalog *catalog, const Brick *brick, Error *error);
