// formats/tree/side_data.h: our own files, which hold what the game's file of the same chunk cannot.
//
// Each names the hash of that file, and is void once another program has rewritten it. docs/files.md gives
// the layout. Rows are put and got in ascending order.
#pragma once

#include "formats/tree/mps.h"
#include "formats/tree/packed.h"
#include "world/catalog.h"
#include "world/parts/form.h"

enum { SIDE_VERSION = 1, SIDE_VERSION_WITH_PARTS }; // only a file that needs the later has it

// All zero is empty.
typedef struct {
    Buffer entries;
    uint32_t next_row;
    Map seen; // materials or blobs that later entries refer back to
    bool has_parts;
} SideWriter;

#define PART_STAND_IN "PB_DefaultMicroBrick" // what other programs see, at the size of its box

// A part's asset; else NULL.
static inline const char *side_form_of(const Catalog *catalog, const Kind *kind)
{
    const char *asset = shape_is_part(kind->shape) || (!kind->shape && kind->is_resizable)
                            ? catalog_text(catalog, kind->asset)
                            : "";
    return asset_is_form(asset) ? asset : NULL;
}

static inline bool side_needs_brick(const Traits *traits, bool chunk_is_linear)
{
    const unsigned plain = BRICK_STOPS_TOOL | (chunk_is_linear ? BRICK_LINEAR_COLOR : 0);
    return (traits->flags & (BRICK_STOPS_TOOL | BRICK_LINEAR_COLOR | BRICK_LOW_ALPHA)) != plain ||
           traits->physical_material;
}

void side_put_brick(SideWriter *side, uint32_t row, const Traits *traits, const char *form,
                    bool chunk_is_linear, const Catalog *catalog);
void side_put_value(SideWriter *side, uint32_t row, const Blob *value, const Links *links);
// Frees the writer. With no entries it yields no file, unless `is_needed`.
Packed side_finish(SideWriter *side, const Packed *game_file, bool is_needed);

// All zero has no entries.
typedef struct {
    Reader reader;
    bool has_entry;
    uint64_t row; // of that entry
    ARRAY(MaterialId) materials;
    ARRAY(Blob *) values;
} SideReader;

// Borrows the bytes. If they belong to another version of the game's file, it has no entries.
MUST_USE Err side_open(SideReader *side, Bytes bytes, const Packed *game_file, bool *is_void, Error *error);
void side_close(SideReader *side);

static inline bool side_has(const SideReader *side, uint32_t row)
{
    return side->has_entry && side->row == row;
}

// For a row that it has.
MUST_USE Err side_get_brick(SideReader *side, Catalog *catalog, Brick *brick, Error *error);
MUST_USE Err side_get_value(SideReader *side, const Links *links, BlobPool *pool, Blob **out, Error *error);
