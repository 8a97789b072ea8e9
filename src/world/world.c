#include "world/storage.h"

#include <assert.h>

World *world_create_with(Catalog *catalog)
{
    World *world = NEW(World);
    world->catalog = catalog_retain(catalog);
    world->about.next_entity_index = GRID_MAIN + 1;
    world->next_id = world->first_edited_id = 1;
    array_push(&world->slots, (CellSlot){0});
    world_open_grid(world, GRID_MAIN);
    return world;
}

World *world_create(void)
{
    Catalog *catalog = catalog_create();
    World *world = world_create_with(catalog);
    catalog_release(catalog);
    return world;
}

static Grid *grid_copy(const Grid *grid)
{
    Grid *copy = mem_copy(grid, 1, sizeof *grid);
    array_copy(&copy->chunks, &grid->chunks);
    for (size_t i = 0; i < grid->chunks.count; i++) {
        array_copy(&copy->chunks.items[i].cells, &grid->chunks.items[i].cells);
        array_copy(&copy->chunks.items[i].slots, &grid->chunks.items[i].slots);
    }
    copy->chunk_by_index = map_copy(&grid->chunk_by_index);
    array_copy(&copy->tree.nodes, &grid->tree.nodes);
    return copy;
}

static void grid_destroy(Grid *grid)
{
    for (size_t i = 0; i < grid->chunks.count; i++) {
        array_free(&grid->chunks.items[i].cells);
        array_free(&grid->chunks.items[i].slots);
    }
    array_free(&grid->chunks);
    map_free(&grid->chunk_by_index);
    array_free(&grid->tree.nodes);
    free(grid);
}

World *world_copy(const World *world)
{
    World *copy = mem_copy(world, 1, sizeof *world);
    catalog_retain(copy->catalog);
    copy->about = about_copy(&world->about);

    array_copy(&copy->grids, &world->grids);
    for (size_t i = 0; i < world->grids.count; i++)
        copy->grids.items[i] = grid_copy(world->grids.items[i]);
    copy->grid_by_id = map_copy(&world->grid_by_id);

    array_copy(&copy->entities, &world->entities);
    for (size_t i = 0; i < world->entities.count; i++)
        blob_retain(world->entities.items[i].data);
    copy->entity_by_index = map_copy(&world->entity_by_index);

    array_copy(&copy->slots, &world->slots);
    for (size_t i = 0; i < world->slots.count; i++)
        if (world->slots.items[i].cell)
            cell_retain(world->slots.items[i].cell);
    array_copy(&copy->unused_slots, &world->unused_slots);
    copy->slot_by_id = id_table_copy(&world->slot_by_id);
    return copy;
}

void world_destroy(World *world)
{
    if (!world)
        return;
    id_table_free(&world->slot_by_id);
    array_free(&world->unused_slots);
    for (size_t i = 0; i < world->slots.count; i++)
        cell_release(world->slots.items[i].cell);
    array_free(&world->slots);

    for (size_t i = 0; i < world->entities.count; i++)
        blob_release(world->entities.items[i].data);
    array_free(&world->entities);
    map_free(&world->entity_by_index);

    for (size_t i = 0; i < world->grids.count; i++)
        grid_destroy(world->grids.items[i]);
    array_free(&world->grids);
    map_free(&world->grid_by_id);

    about_free(&world->about);
    catalog_release(world->catalog);
    free(world);
}

void world_adopt(World *world, World *copy)
{
    const World old = *world;
    assert(copy->catalog == old.catalog && copy->revision > old.revision);
    *world = *copy;
    *copy = old;
    world->motion_revision = old.motion_revision + 1;
    copy->about = world->about;
    world->about = old.about;
    if (world->about.next_entity_index < copy->about.next_entity_index)
        world->about.next_entity_index = copy->about.next_entity_index;
}

static void follow_entity(const World *world, Grid *grid, const Entity *entity)
{
    grid->pose = entity ? entity_pose(entity) : pose_identity();
    grid->is_collapsed = entity && entity_is_collapsed(world->catalog, entity);
}

Grid *world_open_grid(World *world, GridId id)
{
    const uint32_t index = map_get(&world->grid_by_id, id);
    if (index != MAP_NONE)
        return world->grids.items[index];
    Grid *grid = NEW(Grid);
    grid->id = id;
    follow_entity(world, grid, world_entity(world, id));
    map_put(&world->grid_by_id, id, (uint32_t)world->grids.count);
    array_push(&world->grids, grid);
    return grid;
}

void world_put_entity(World *world, const Entity *entity)
{
    const uint32_t grid = map_get(&world->grid_by_id, entity->index);
    if (grid != MAP_NONE)
        follow_entity(world, world->grids.items[grid], entity);
    blob_retain(entity->data);
    const uint32_t index = map_get(&world->entity_by_index, entity->index);
    if (index != MAP_NONE) {
        blob_release(world->entities.items[index].data);
        world->entities.items[index] = *entity;
        return;
    }
    map_put(&world->entity_by_index, entity->index, (uint32_t)world->entities.count);
    array_push(&world->entities, *entity);
    if (entity->index >= world->about.next_entity_index)
        world->about.next_entity_index = entity->index + 1;
}

void world_move_entity(World *world, uint32_t entity_index, EntityMotion motion)
{
    const uint32_t index = map_get(&world->entity_by_index, entity_index),
                   grid = map_get(&world->grid_by_id, entity_index);
    if (index == MAP_NONE)
        return;
    entity_stray(&world->entities.items[index], motion);
    if (grid != MAP_NONE)
        world->grids.items[grid]->pose = entity_pose(&world->entities.items[index]);
    world->motion_revision++;
}

uint64_t world_motion_revision(const World *world)
{
    return world->motion_revision;
}

void world_drop_entity(World *world, uint32_t entity_index)
{
    uint32_t index = map_get(&world->entity_by_index, entity_index);
    blob_release(world->entities.items[index].data);
    map_put(&world->entity_by_index, world->entities.items[world->entities.count - 1].index, index);
    map_remove(&world->entity_by_index, entity_index);
    array_remove_unordered(&world->entities, index);

    index = map_get(&world->grid_by_id, entity_index);
    if (index == MAP_NONE)
        return;
    Grid *grid = world->grids.items[index];
    assert(grid->brick_count == 0);
    map_put(&world->grid_by_id, world->grids.items[world->grids.count - 1]->id, index);
    map_remove(&world->grid_by_id, entity_index);
    array_remove_unordered(&world->grids, index);
    grid_destroy(grid);
}

Catalog *world_catalog(const World *world)
{
    return world->catalog;
}

const About *world_about(const World *world)
{
    return &world->about;
}

About *world_edit_about(World *world)
{
    return &world->about;
}

uint64_t world_revision(const World *world)
{
    return world->revision;
}

uint64_t world_brick_count(const World *world)
{
    return world->brick_count;
}

Bounds world_bounds(const World *world)
{
    Bounds bounds = bounds_empty();
    for (size_t i = 0; i < world->grids.count; i++) {
        const Grid *grid = world->grids.items[i];
        if (!grid->is_collapsed)
            bounds = bounds_union(bounds, bounds_moved(bounds_of(grid_bounds(grid)), grid->pose));
    }
    return bounds;
}

// Testing a whole group with no early exit lets the compiler use vector instructions.
static bool group_holds(const BrickId *ids, BrickId id)
{
    unsigned found = 0;
    for (int i = 0; i < CELL_GROUP; i++)
        found |= ids[i] == id;
    return found;
}

bool world_find(const World *world, BrickId id, BrickPlace *out)
{
    const CellSlot *slot = &world->slots.items[id_table_get(&world->slot_by_id, id)];
    const Cell *cell = slot->cell;
    if (!cell)
        return false;
    uint32_t row = 0;
    // A cell past its capacity may be huge, but its bricks share a centre, so their ids ascend.
    for (uint32_t step = cell->count > CELL_CAPACITY ? 1U << 30 : 0; step; step /= 2)
        row += row + step < cell->count && cell->ids[row + step] <= id ? step : 0;
    while (row + CELL_GROUP < cell->count && !group_holds(cell->ids + row, id))
        row += CELL_GROUP;
    while (cell->ids[row] != id)
        row++;
    *out = (BrickPlace){slot->grid, cell, row};
    return true;
}

bool world_find_near(const World *world, BrickId id, BrickPlace *place)
{
    enum { MOST_GROUPS_TRIED = 12 };
    const CellSlot *slot = &world->slots.items[id_table_get(&world->slot_by_id, id)];
    for (int32_t tried = 0; slot->cell && slot->cell == place->cell && tried < MOST_GROUPS_TRIED; tried++) {
        const int32_t away = tried % 2 ? (tried + 1) / 2 : -tried / 2;
        const int64_t first = (int64_t)place->row - CELL_GROUP / 2 + away * CELL_GROUP;
        if (first < 0 || first + CELL_GROUP > slot->cell->count || !group_holds(slot->cell->ids + first, id))
            continue;
        for (place->row = (uint32_t)first; slot->cell->ids[place->row] != id;)
            place->row++;
        return true;
    }
    return slot->cell && world_find(world, id, place);
}

bool world_get(const World *world, BrickId id, Brick *out)
{
    BrickPlace place;
    if (!world_find(world, id, &place))
        return false;
    *out = cell_brick(place.cell, place.row);
    return true;
}

size_t world_grid_count(const World *world)
{
    return world->grids.count;
}

const Grid *world_grid_at(const World *world, size_t index)
{
    return world->grids.items[index];
}

const Grid *world_grid(const World *world, GridId id)
{
    const uint32_t index = map_get(&world->grid_by_id, id);
    return index == MAP_NONE ? NULL : world->grids.items[index];
}

Pose world_grid_pose(const World *world, GridId id)
{
    const Entity *entity = world_entity(world, id);
    return entity ? entity_pose(entity) : pose_identity();
}

size_t world_entity_count(const World *world)
{
    return world->entities.count;
}

const Entity *world_entity_at(const World *world, size_t index)
{
    return &world->entities.items[index];
}

const Entity *world_entity(const World *world, uint32_t entity_index)
{
    const uint32_t index = map_get(&world->entity_by_index, entity_index);
    return index == MAP_NONE ? NULL : &world->entities.items[index];
}

GridId grid_id(const Grid *grid)
{
    return grid->id;
}

bool grid_is_collapsed(const Grid *grid)
{
    return grid->is_collapsed;
}

uint64_t grid_brick_count(const Grid *grid)
{
    return grid->brick_count;
}

Box grid_bounds(const Grid *grid)
{
    return cell_tree_bounds(&grid->tree);
}

size_t grid_chunk_count(const Grid *grid)
{
    return grid->chunks.count;
}

const Chunk *grid_chunk_at(const Grid *grid, size_t index)
{
    return &grid->chunks.items[index];
}

const Chunk *grid_chunk(const Grid *grid, Int3 index)
{
    const uint32_t at = map_get(&grid->chunk_by_index, int3_key(index));
    return at == MAP_NONE ? NULL : &grid->chunks.items[at];
}

Int3 grid_chunk_index(GridId id, Int3 position)
{
    const int32_t offset = grid_chunk_offset(id);
    return int3(int_floor_div(position.x - offset, CHUNK_SIZE),
                int_floor_div(position.y - offset, CHUNK_SIZE),
                int_floor_div(position.z - offset, CHUNK_SIZE));
}

Box chunk_box(GridId grid, Int3 chunk)
{
    const int32_t offset = grid_chunk_offset(grid);
    const Int3 origin = int3_add(int3_scale(chunk, CHUNK_SIZE), int3(offset, offset, offset));
    return (Box){origin, int3_add(origin, int3(CHUNK_SIZE, CHUNK_SIZE, CHUNK_SIZE))};
}

void world_branch(World *copy)
{
    const uint64_t is_branch = (uint64_t)1 << 63;
    if (!(copy->revision & is_branch))
        copy->revision = is_branch | copy->revision << 5;
}

bool world_takes_bricks(const World *world, GridId id)
{
    return world_grid(world, id) || world_entity(world, id);
}
