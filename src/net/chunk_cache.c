#include "net/chunk_cache.h"

#include "base/hash.h"
#include "base/text.h"
#include "platform/file.h"
#include "platform/folder.h"

#include <sodium.h>
#include <string.h>

struct ArrivedChunk {
    uint64_t revision;
    ChunkHash hash;
};

enum { NAME_DIGITS = 2 * sizeof(ChunkHash) };

static char *path_of(const ChunkCache *cache, ChunkHash hash)
{
    char digits[NAME_DIGITS + 1];
    return text_format("%s/%s", cache->folder,
                       sodium_bin2hex(digits, sizeof digits, hash.bytes, sizeof hash.bytes));
}

static ChunkHashList list_files(const ChunkCache *cache)
{
    ChunkHashList hashes = {0};
    FolderListing names = cache->folder ? folder_list(cache->folder) : (FolderListing){0};
    for (size_t i = 0; i < names.count; i++) {
        ChunkHash hash;
        if (strlen(names.items[i]) == NAME_DIGITS &&
            sodium_hex2bin(hash.bytes, sizeof hash.bytes, names.items[i], NAME_DIGITS, NULL, NULL, NULL) == 0)
            array_push(&hashes, hash);
    }
    folder_listing_free(&names);
    return hashes;
}

// Takes the content.
static void hold(ChunkCache *cache, ChunkHash hash, Blob *content)
{
    map_put(&cache->by_hash, chunk_hash_key(hash), (uint32_t)cache->hashes.count);
    array_push(&cache->hashes, hash);
    array_push(&cache->contents, content);
}

ChunkCache chunk_cache_open(const char *folder, size_t most)
{
    ChunkCache cache = {0};
    if (folder && folder_make(folder, NULL) == ERR_NONE)
        cache.folder = text_copy(folder);
    ChunkHashList hashes = list_files(&cache);
    for (size_t i = 0; i < hashes.count && cache.hashes.count < most; i++) {
        char *path = path_of(&cache, hashes.items[i]);
        Buffer bytes = {0};
        if (file_read(path, LIMIT_BLOB_BYTES, &bytes, NULL) == ERR_NONE &&
            memcmp(chunk_hash(buffer_bytes(&bytes)).bytes, hashes.items[i].bytes, sizeof(ChunkHash)) == 0)
            hold(&cache, hashes.items[i], blob_create(buffer_bytes(&bytes)));
        else
            remove(path);
        array_free(&bytes);
        free(path);
    }
    array_free(&hashes);
    return cache;
}

const Blob *chunk_cache_find(const ChunkCache *cache, ChunkHash hash)
{
    const uint32_t index = map_get(&cache->by_hash, chunk_hash_key(hash));
    return index == MAP_NONE ? NULL : cache->contents.items[index];
}

// Not flushed, which would hold up the join: a file that a crash leaves short fails its hash.
static void store(const ChunkCache *cache, const PackedChunk *chunk)
{
    char *path = cache->folder ? path_of(cache, chunk->hash) : NULL;
    FILE *file = path ? fopen(path, "wbx") : NULL;
    if (file) {
        fwrite(chunk->content->data, 1, chunk->content->size, file);
        fclose(file);
    }
    free(path);
}

static uint64_t place_key(GridId grid, Int3 index)
{
    return hash_join(grid, int3_key(index));
}

void chunk_cache_note(ChunkCache *cache, const PackedChunk *chunk, const World *world)
{
    if (chunk->content && !chunk_cache_find(cache, chunk->hash)) {
        hold(cache, chunk->hash, blob_retain(chunk->content));
        store(cache, chunk);
    }
    const Grid *grid = world_grid(world, chunk->grid);
    const Chunk *placed = grid ? grid_chunk(grid, chunk->index) : NULL;
    if (placed) {
        map_put(&cache->arrived_by_place, place_key(chunk->grid, chunk->index),
                (uint32_t)cache->arrived.count);
        array_push(&cache->arrived, (struct ArrivedChunk){placed->revision, chunk->hash});
    }
}

void chunk_cache_forget_contents(ChunkCache *cache)
{
    for (size_t i = 0; i < cache->contents.count; i++)
        blob_release(cache->contents.items[i]);
    array_free(&cache->contents);
    array_free(&cache->hashes);
    map_free(&cache->by_hash);
}

// A chunk packs to the same bytes here as on the server, so one that has changed is worth keeping too.
static ChunkHash keep_chunk(const ChunkCache *cache, const World *world, GridId grid, const Chunk *chunk)
{
    const uint32_t index = map_get(&cache->arrived_by_place, place_key(grid, chunk->index));
    if (index != MAP_NONE && cache->arrived.items[index].revision == chunk->revision)
        return cache->arrived.items[index].hash;
    PackedChunk packed = chunk_pack(world_catalog(world), grid, chunk->index, &chunk->cells);
    const ChunkHash hash = packed.hash;
    store(cache, &packed);
    packed_chunk_free(&packed);
    return hash;
}

static void keep_only(const ChunkCache *cache, const World *world)
{
    Map kept = {0};
    for (size_t i = 0; i < world_grid_count(world); i++) {
        const Grid *grid = world_grid_at(world, i);
        for (size_t j = 0; j < grid_chunk_count(grid); j++)
            map_put(&kept, chunk_hash_key(keep_chunk(cache, world, grid_id(grid), grid_chunk_at(grid, j))),
                    0);
    }
    ChunkHashList hashes = list_files(cache);
    for (size_t i = 0; i < hashes.count; i++) {
        char *path = path_of(cache, hashes.items[i]);
        if (map_get(&kept, chunk_hash_key(hashes.items[i])) == MAP_NONE)
            remove(path);
        free(path);
    }
    array_free(&hashes);
    map_free(&kept);
}

void chunk_cache_close(ChunkCache *cache, const World *whole_world)
{
    if (cache->folder && whole_world)
        keep_only(cache, whole_world);
    chunk_cache_forget_contents(cache);
    array_free(&cache->arrived);
    map_free(&cache->arrived_by_place);
    free(cache->folder);
    *cache = (ChunkCache){0};
}
