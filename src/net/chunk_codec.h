// net/chunk_codec.h: a whole chunk, compressed.
//
// Its content names neither ids nor a place, so it is the same after a restart, and a client can keep it.
#pragma once

#include "world/patch.h"

typedef struct {
    uint8_t bytes[16];
} ChunkHash;
typedef ARRAY(ChunkHash) ChunkHashList;

typedef struct {
    GridId grid;
    Int3 index;
    ChunkHash hash; // of `content`
    Blob *content;  // NULL where the receiver has it already
    Blob *ids;      // of its bricks, and of those that they name
} PackedChunk;

ChunkHash chunk_hash(Bytes content);
static inline uint64_t chunk_hash_key(ChunkHash hash) // for a Map
{
    return read_u64(&(Reader){hash.bytes, hash.bytes + sizeof hash.bytes, false});
}

// Any thread may call it. A chunk with no cells is one that is empty.
PackedChunk chunk_pack(const Catalog *catalog, GridId grid, Int3 index, const CellList *cells);
// Appends the bricks to `out`, also when it fails.
MUST_USE Err chunk_unpack(const PackedChunk *chunk, Bytes content, Catalog *catalog, Patch *out,
                          Error *error);
void packed_chunk_free(PackedChunk *chunk);
