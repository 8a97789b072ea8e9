// world/storage.h: the inside of a World. Private to this layer; nothing here checks its arguments.
#pragma once

#include "base/map.h"
#include "world/cell_tree.h"
#include "world/id_table.h"
#include "world/world.h"

struct Grid {
    GridId id;
    // Kept from its entity, since every ray asks.
    Pose pose;
    bool is_collapsed;
    uint64_t brick_count;
    ARRAY(Chunk) chunks;
    Map chunk_by_index;
    CellTree tree;
};

// A cell's successors take over its slot, so most edits leave the id table alone.
typedef struct {
    const Cell *cell; // one reference; NULL in an unused slot
    GridId grid;
    uint32_t leaf; // in the grid's tree
} CellSlot;

struct World {
    Catalog *catalog;
    About about;
    uint64_t revision, motion_revision, brick_count;
    BrickId next_id;
    BrickId first_edited_id;   // bricks with lower ids came from a Builder, and may overlap each other
    uint64_t ordered_revision; // the ids of a chunk that has not changed since are one run

    ARRAY(Grid *) grids;
    Map grid_by_id;
    ARRAY(Entity) entities;
    Map entity_by_index;

    ARRAY(CellSlot) slots; // slot 0 is never used
    ARRAY(uint32_t) unused_slots;
    IdTable slot_by_id;
};

World *world_create_with(Catalog *catalog);

Grid *world_open_grid(World *world, GridId id); // adds it if it is absent
void world_put_entity(World *world, const Entity *entity);
void world_drop_entity(World *world, uint32_t entity_index); // and its grid, which is empty
