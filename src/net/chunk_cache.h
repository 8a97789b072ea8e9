// net/chunk_cache.h: the chunks that a client keeps of one server's world, in a folder, a file for each hash.
// Private to net. Losing any of it only makes the next visit slower, so nothing here fails.
#pragma once

#include "base/map.h"
#include "net/chunk_codec.h"

// All zero is empty.
typedef struct {
    char *folder; // NULL: nothing is read or written
    ChunkHashList hashes;
    ARRAY(Blob *) contents; // parallel; only while the world first arrives
    Map by_hash;
    // What the world's chunks were when they arrived, to tell which have changed since.
    ARRAY(struct ArrivedChunk) arrived;
    Map arrived_by_place;
} ChunkCache;

// Reads every sound file, up to `most`.
ChunkCache chunk_cache_open(const char *folder, size_t most);
const Blob *chunk_cache_find(const ChunkCache *cache, ChunkHash hash); // NULL when absent
// After the chunk has been put into the world.
void chunk_cache_note(ChunkCache *cache, const PackedChunk *chunk, const World *world);
void chunk_cache_forget_contents(ChunkCache *cache);
// With a whole world, the folder is left holding just that.
void chunk_cache_close(ChunkCache *cache, const World *whole_world);
