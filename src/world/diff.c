// What is equal on both sides cancels: first whole cells, and then the bricks of those that are left.
// The main grid goes chunk by chunk, so that the tables stay in the processor's cache.
#include "world/diff.h"

#include "base/hash.h"
#include "world/content_hash.h"
#include "world/survey.h"
#include "world/uuid.h"

// A cell, a brick, or an entity, whose place in its world is then `row`.
typedef struct {
    uint64_t key;
    BrickPlace place;
} Thing;
typedef ARRAY(Thing) Things;

typedef struct {
    Hasher by_content, by_place;
    Things things;
} Half;

typedef struct {
    Half halves[2];
    UuidIndex owners;
    WorldDiff diff;
} Comparison;

typedef uint64_t KeyOf(const Half *half, BrickPlace place);

static void count_one(Comparison *comparison, int half, BrickPlace place, Difference difference)
{
    const World *world = comparison->halves[half].by_content.world;
    const Owner *owner =
        catalog_owner(world_catalog(world), place.cell ? place.cell->traits[place.row].owner
                                                       : world_entity_at(world, place.row)->owner);
    const uint32_t row = uuid_index_add(&comparison->owners, owner->id);
    if (row == comparison->diff.count)
        array_push(&comparison->diff, (OwnerDiff){.owner = owner});
    (place.cell ? comparison->diff.items[row].bricks : comparison->diff.items[row].entities)[difference]++;
}

static void add_to(Map *counts, uint64_t key, int change)
{
    const uint32_t count = map_get(counts, key);
    map_put(counts, key, (count == MAP_NONE ? 0 : count) + (uint32_t)change);
}

// Takes out pairs with equal keys, one from each half.
static void cancel(Comparison *comparison, KeyOf *key_of, bool counts_as_changed)
{
    Map counts[2] = {{0}, {0}};
    for (int half = 0; half < 2; half++) {
        Half *own = &comparison->halves[half];
        for (Thing *thing = own->things.items; thing < array_end(&own->things); thing++)
            add_to(&counts[half], thing->key = key_of(own, thing->place), 1);
    }
    for (int half = 0; half < 2; half++) {
        Things *things = &comparison->halves[half].things;
        size_t kept = 0;
        for (size_t i = 0; i < things->count; i++) {
            const Thing thing = things->items[i];
            const uint32_t partners = map_get(&counts[!half], thing.key);
            if (partners == MAP_NONE || !partners) {
                things->items[kept++] = thing;
                continue;
            }
            add_to(&counts[!half], thing.key, -1);
            if (half && counts_as_changed)
                count_one(comparison, half, thing.place, DIFFERENCE_CHANGED);
        }
        things->count = kept;
    }
    map_free(&counts[0]);
    map_free(&counts[1]);
}

static uint64_t cell_key(const Half *half, BrickPlace place)
{
    return hasher_of_cell(&half->by_content, place.grid, place.cell);
}

static uint64_t content_key(const Half *half, BrickPlace place)
{
    return place.cell ? hasher_of_brick(&half->by_content, place) : half->by_content.entity_hashes[place.row];
}

static uint64_t own_content_key(const Half *half, BrickPlace place)
{
    return place.cell ? hasher_of_brick(&half->by_place, place) : content_key(half, place);
}

static uint64_t place_key(const Half *half, BrickPlace place)
{
    return place.cell ? place_hash(place)
                      : hash_u64(world_entity_at(half->by_content.world, place.row)->index);
}

static void add_cells(Half *half, GridId grid, const Chunk *chunk)
{
    for (size_t i = 0; chunk && i < chunk->cells.count; i++)
        array_push(&half->things, (Thing){.place = {grid, chunk->cells.items[i], 0}});
}

static void open_cells(Half *half, bool with_entities)
{
    Things cells = half->things;
    half->things = (Things){0};
    for (const Thing *cell = cells.items; cell < array_end(&cells); cell++)
        for (uint32_t row = 0; row < cell->place.cell->count; row++)
            array_push(&half->things, (Thing){.place = {cell->place.grid, cell->place.cell, row}});
    for (uint32_t row = 0; with_entities && row < world_entity_count(half->by_content.world); row++)
        array_push(&half->things, (Thing){.place.row = row});
    array_free(&cells);
}

// Those that the halves hold, which are left empty.
static void compare_cells(Comparison *comparison, bool with_entities)
{
    cancel(comparison, cell_key, false);
    open_cells(&comparison->halves[0], with_entities);
    open_cells(&comparison->halves[1], with_entities);
    cancel(comparison, content_key, false);
    cancel(comparison, own_content_key, false);
    cancel(comparison, place_key, true);
    for (int i = 0; i < 2; i++) {
        Things *things = &comparison->halves[i].things;
        for (size_t j = 0; j < things->count; j++)
            count_one(comparison, i, things->items[j].place, i ? DIFFERENCE_ADDED : DIFFERENCE_REMOVED);
        array_free(things);
    }
}

static void compare_main_grids(Comparison *comparison, const Grid *const grids[2])
{
    for (int half = 0; half < 2; half++) {
        for (size_t i = 0; i < grid_chunk_count(grids[half]); i++) {
            const Chunk *chunk = grid_chunk_at(grids[half], i),
                        *other = grid_chunk(grids[!half], chunk->index);
            if (half && other)
                continue;
            add_cells(&comparison->halves[half], GRID_MAIN, chunk);
            add_cells(&comparison->halves[!half], GRID_MAIN, other);
            compare_cells(comparison, false);
        }
    }
}

static uint64_t sum_of(const OwnerDiff *row)
{
    uint64_t sum = 0;
    for (Difference each = 0; each < DIFFERENCE_COUNT; each++)
        sum += row->bricks[each] + row->entities[each];
    return sum;
}

static int most_first(const void *first, const void *second)
{
    const OwnerDiff *a = first, *b = second;
    return sum_of(a) != sum_of(b) ? COMPARE(sum_of(b), sum_of(a)) : COMPARE(a->owner->hash, b->owner->hash);
}

WorldDiff world_diff(const World *before, const World *after)
{
    Comparison comparison = {0};
    const World *const worlds[] = {before, after};
    for (int i = 0; i < 2; i++)
        comparison.halves[i] =
            (Half){hasher_create(worlds[i], false), .by_place = hasher_create(worlds[i], true)};
    compare_main_grids(&comparison,
                       (const Grid *[]){world_grid(before, GRID_MAIN), world_grid(after, GRID_MAIN)});
    for (int i = 0; i < 2; i++) {
        for (size_t at = 1; at < world_grid_count(worlds[i]); at++) {
            const Grid *grid = world_grid_at(worlds[i], at);
            for (size_t chunk = 0; chunk < grid_chunk_count(grid); chunk++)
                add_cells(&comparison.halves[i], grid_id(grid), grid_chunk_at(grid, chunk));
        }
    }
    compare_cells(&comparison, true);
    for (int i = 0; i < 2; i++) {
        free(comparison.halves[i].by_content.entity_hashes);
        free(comparison.halves[i].by_place.entity_hashes);
    }
    uuid_index_free(&comparison.owners);
    array_sort(&comparison.diff, most_first);
    return comparison.diff;
}
