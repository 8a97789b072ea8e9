#include "formats/tree/paths.h"

#include "base/text.h"
#include "formats/tree/known_types.h"

#include <stdio.h>
#include <string.h>

#define GRIDS "World/0/Bricks/Grids/"
#define SIDE_GRIDS "World/0/Brickyard/Grids/"

// A path is the start, the grid's id if it has one, the folder, the chunk's coordinates and the ending.
static const struct {
    const char *start, *folder, *ending;
} chunk_files[CHUNK_FILE_COUNT] = {
    [FILE_BRICKS] = {GRIDS, "/Chunks/", ".mps"},
    [FILE_BRICKS_SIDE] = {SIDE_GRIDS, "/Chunks/", ".bin"},
    [FILE_COMPONENTS] = {GRIDS, "/Components/", ".mps"},
    [FILE_COMPONENTS_SIDE] = {SIDE_GRIDS, "/Components/", ".bin"},
    [FILE_WIRES] = {GRIDS, "/Wires/", ".mps"},
    [FILE_ENTITIES] = {"World/0/Entities", "/Chunks/", ".mps"},
    [FILE_ENTITIES_SIDE] = {"World/0/Brickyard/Entities", "/Chunks/", ".bin"},
};

TreePath path_of_chunk(ChunkFile file, ChunkKey chunk)
{
    char grid[16] = "";
    if (file < GRID_FILE_COUNT)
        snprintf(grid, sizeof grid, "%u", chunk.grid);
    TreePath path;
    snprintf(path.text, sizeof path.text, "%s%s%s%d_%d_%d%s", chunk_files[file].start, grid,
             chunk_files[file].folder, chunk.index.x, chunk.index.y, chunk.index.z, chunk_files[file].ending);
    return path;
}

TreePath path_of_chunk_index(GridId grid)
{
    TreePath path;
    snprintf(path.text, sizeof path.text, GRIDS "%u/ChunkIndex.mps", grid);
    return path;
}

bool path_is_chunk_index(const char *path, GridId *grid)
{
    if (!text_starts_with(path, GRIDS))
        return false;
    *grid = (GridId)strtoul(path + strlen(GRIDS), NULL, 10);
    return strcmp(path, path_of_chunk_index(*grid).text) == 0;
}

static bool is_chunk_file(const char *path, ChunkFile file)
{
    if (!text_starts_with(path, chunk_files[file].start))
        return false;
    path += strlen(chunk_files[file].start);
    path += strspn(path, "0123456789");
    if (!text_starts_with(path, chunk_files[file].folder))
        return false;
    path += strlen(chunk_files[file].folder);
    return strcmp(path + strspn(path, "0123456789_-"), chunk_files[file].ending) == 0;
}

bool path_is_chunk(const char *path, ChunkFile *file, ChunkKey *chunk)
{
    for (*file = 0; *file < CHUNK_FILE_COUNT; ++*file) {
        if (!is_chunk_file(path, *file))
            continue;
        *chunk = (ChunkKey){.grid = (GridId)strtoul(path + strlen(chunk_files[*file].start), NULL, 10)};
        char *at = strrchr(path, '/');
        for (int axis = 0; axis < 3 && *at; axis++)
            chunk->index.axis[axis] = (int32_t)strtol(at + 1, &at, 10);
        return strcmp(path, path_of_chunk(*file, *chunk).text) == 0;
    }
    return false;
}

bool path_is_generated(const char *path)
{
    static const char *const fixed[] = {PATH_GLOBAL_DATA, PATH_OWNERS, PATH_ENTITY_INDEX, PATH_STAMP};
    GridId grid;
    bool is_generated = path_is_chunk_index(path, &grid);
    for (ChunkFile file = 0; file < CHUNK_FILE_COUNT && !is_generated; file++)
        is_generated = is_chunk_file(path, file);
    for (size_t i = 0; i < COUNT_OF(fixed) && !is_generated; i++)
        is_generated = strcmp(path, fixed[i]) == 0;
    for (Part part = 0; part < PART_COUNT && !is_generated; part++)
        is_generated = strcmp(path, part_schema_path(part)) == 0;
    return is_generated;
}
