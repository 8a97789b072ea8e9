// world/world.h: grids of bricks, and entities. One thread at a time uses a World; hand others a copy.
//
// Pointers into a world last until its next edit. Hold ids, or retain cells, for longer.
#pragma once

#include "platform/jobs.h"
#include "world/about.h"
#include "world/cell.h"
#include "world/entity.h"

typedef struct World World;
typedef struct Grid Grid;

// The bricks of a grid whose centres lie in one cube, exactly as files divide them. Never empty.
typedef struct {
    Int3 index;
    uint32_t brick_count;
    // Grows whenever a brick here, or its fittings, change, and is the same in copies of the world. A value
    // never returns, even if the chunk is emptied and filled again.
    uint64_t revision;
    CellList cells;        // their rows, one cell after another, are the chunk's rows
    ARRAY(uint32_t) slots; // the world's own bookkeeping
} Chunk;

// A brick where it lies.
typedef struct {
    GridId grid;
    const Cell *cell;
    uint32_t row;
} BrickPlace;

World *world_create(void); // has an empty main grid
// Shares all bricks and the catalog, so it costs by the cell: under a millisecond for ten million bricks.
World *world_copy(const World *world);
void world_destroy(World *world);
// For an edit that was applied to `copy` while `world` stood still: the two exchange their bricks and
// entities.
void world_adopt(World *world, World *copy);
// For a copy that is edited on its way to a file. The chunks that it changes then get revisions that the
// world never has, and nor does a branch of the world at any other revision. It has room for 16 edits.
void world_branch(World *copy);

Catalog *world_catalog(const World *world);
const About *world_about(const World *world);
About *world_edit_about(World *world);

uint64_t world_revision(const World *world); // grows with every edit
uint64_t world_brick_count(const World *world);
Bounds world_bounds(const World *world); // of all bricks but the collapsed; empty if there are none

bool world_find(const World *world, BrickId id, BrickPlace *out);
// The same, for a run of bricks: it looks first around the row that `place` has from the call before.
bool world_find_near(const World *world, BrickId id, BrickPlace *place);
bool world_get(const World *world, BrickId id, Brick *out);

// The main grid is first. A grid may be empty.
size_t world_grid_count(const World *world);
const Grid *world_grid_at(const World *world, size_t index);
const Grid *world_grid(const World *world, GridId id); // NULL when absent
bool world_takes_bricks(const World *world,
                        GridId id); // there is such a grid, or an entity that could carry it
// Its entity's, with a unit rotation; the identity for the main grid and for a grid without an entity.
Pose world_grid_pose(const World *world, GridId id);

size_t world_entity_count(const World *world);
const Entity *world_entity_at(const World *world, size_t index);
const Entity *world_entity(const World *world, uint32_t entity_index); // NULL when absent
// For the simulation, and so no edit: world_revision() stays. An entity that is absent is passed over.
void world_move_entity(World *world, uint32_t entity_index, EntityMotion motion);
uint64_t world_motion_revision(const World *world); // grows with each of those

GridId grid_id(const Grid *grid);
// The inside of a closed microchip. It is saved and edited like any grid, but is neither seen nor solid.
bool grid_is_collapsed(const Grid *grid);
uint64_t grid_brick_count(const Grid *grid);
Box grid_bounds(const Grid *grid);
size_t grid_chunk_count(const Grid *grid);
const Chunk *grid_chunk_at(const Grid *grid, size_t index); // in no particular order
const Chunk *grid_chunk(const Grid *grid, Int3 index);      // NULL when absent

// Chunk `index` starts at index * CHUNK_SIZE + this, on each axis. A small moving grid is thus one chunk.
static inline int32_t grid_chunk_offset(GridId id)
{
    return id == GRID_MAIN ? 0 : CHUNK_SIZE / 2;
}

Int3 grid_chunk_index(GridId id, Int3 position);
Box chunk_box(GridId grid, Int3 chunk); // the cube that its bricks' centres lie in

// Covers bricks, components, wires, joints and entities, whatever their ids and order. An entity counts as at
// its home, so the simulation changes nothing of it.
uint64_t world_content_hash(const World *world, Jobs *jobs);

// Makes a prefab a world: lines its main grid up with its entities, and rests the whole on the ground near
// the origin, keeping studs on the ground's grid. A main grid that should move becomes an entity's. Brick ids
// stay. Anything else is left as it is.
MUST_USE Err world_settle(World *world, Error *error);
