// formats/tree/paths.h: where things are in a save's tree of files.
#pragma once

#include "formats/tree/mps.h"

#define PATH_BUNDLE "Meta/Bundle.json"
#define PATH_WORLD "Meta/World.json"
#define PATH_PREFAB "Meta/Prefab.json"
#define PATH_GLOBAL_DATA "World/0/GlobalData.mps"
#define PATH_OWNERS "World/0/Owners.mps"
#define PATH_ENTITY_INDEX "World/0/Entities/ChunkIndex.mps"
#define PATH_STAMP "World/0/Brickyard/Stamp.bin"

// The files that one chunk may have. Side data is ours, and holds what the game's file beside it cannot.
typedef enum {
    FILE_BRICKS,
    FILE_BRICKS_SIDE,
    FILE_COMPONENTS,
    FILE_COMPONENTS_SIDE,
    FILE_WIRES,
    GRID_FILE_COUNT,
    FILE_ENTITIES = GRID_FILE_COUNT, // these two belong to no grid
    FILE_ENTITIES_SIDE,
    CHUNK_FILE_COUNT,
} ChunkFile;

typedef struct {
    char text[128];
} TreePath;

TreePath path_of_chunk(ChunkFile file, ChunkKey chunk);
TreePath path_of_chunk_index(GridId grid);
bool path_is_chunk_index(const char *path, GridId *grid);
bool path_is_chunk(const char *path, ChunkFile *file, ChunkKey *chunk);
// True for what a writer makes from the world. Every other file is carried through.
bool path_is_generated(const char *path);
