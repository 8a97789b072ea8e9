#include "formats/tree/versions.h"

#include "formats/refusals.h"
#include "formats/tree/brdb.h"
#include "formats/tree/paths.h"
#include "formats/tree/side_data.h"
#include "world/homes.h"
#include "world/water.h"

// Each starts with its version. Raise its row with it, or the saves that have it will be refused.
static const struct {
    const char *path;
    uint32_t newest;
    bool is_u32; // else a byte
} own_files[] = {
    {PATH_STAMP, STAMP_VERSION, false},
    {HOMES_PATH, 1, false},                      // world/homes.c
    {WATER_PATH, 1, false},                      // world/water.c
    {"World/0/Brickyard/Circuits.bin", 1, true}, // wires/engine/state.c
    {"World/0/Brickyard/Zones.bin", 1, false},   // game/zones.c
    {"World/0/Brickyard/Journal.bin", 1, false}, // server/keeping/journal_format.h
};

static Err check_file(Tree *tree, const char *path, uint32_t newest, bool is_u32, Error *error)
{
    const TreeFile *file = tree_find(tree, path);
    Packed content = {0};
    Err result = ERR_NONE;
    if (file && tree_peek(tree, file, &content, NULL) == ERR_NONE) {
        Reader reader = reader_of(buffer_bytes(&content.data));
        result = format_check_version(is_u32 ? read_u32(&reader) : read_u8(&reader), newest, error);
    }
    packed_free(&content);
    if (result)
        error_prefix(error, "%s", path);
    return result;
}

Err tree_check_versions(Tree *tree, bool with_chunks, Error *error)
{
    for (size_t i = 0; i < COUNT_OF(own_files); i++)
        TRY(check_file(tree, own_files[i].path, own_files[i].newest, own_files[i].is_u32, error));
    for (size_t i = 0; with_chunks && i < tree->files.count; i++) {
        const char *path = names_at(&tree->paths, i);
        ChunkFile kind;
        if (path_is_chunk(path, &kind, &(ChunkKey){0}) &&
            (kind == FILE_BRICKS_SIDE || kind == FILE_COMPONENTS_SIDE || kind == FILE_ENTITIES_SIDE))
            TRY(check_file(tree, path, SIDE_VERSION_WITH_PARTS, false, error));
    }
    return ERR_NONE;
}
