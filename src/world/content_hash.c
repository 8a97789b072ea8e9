// Each brick and entity is hashed on its own, with names in place of catalog rows and with hashes in place of
// ids. Their sum depends on no order.
#include "world/content_hash.h"

#include "base/hash.h"
#include "world/storage.h"
#include "world/value.h"

static uint64_t join_bytes(uint64_t hash, const void *data, size_t size)
{
    return hash_join(hash, size ? hash_bytes(data, size) : 0);
}

static uint64_t join_name(uint64_t hash, const World *world, Name name)
{
    return hash_join(hash, catalog_text_hash(world->catalog, name));
}

static uint64_t owners_hash(const World *world, OwnerId owner, OwnerId original_owner)
{
    return hash_join(catalog_owner(world->catalog, owner)->hash,
                     catalog_owner(world->catalog, original_owner)->hash);
}

static uint64_t reference_hash(const Hasher *hasher, BrickId id);

typedef struct {
    const Hasher *hasher; // NULL: references are left out
    uint64_t hash;
} References;

static BrickId take_reference(void *context, BrickId id)
{
    References *references = context;
    if (references->hasher)
        references->hash = hash_join(references->hash, reference_hash(references->hasher, id));
    return 0;
}

// Data may name bricks by id. An entity's data cannot follow those, as their hashes depend on the entity's.
static uint64_t join_data(uint64_t hash, const Hasher *follow_in, const Blob *data)
{
    if (!value_has_references(data))
        return join_bytes(hash, blob_bytes(data).data, blob_bytes(data).size);
    References references = {follow_in, hash};
    Blob *blanked = value_renumber(blob_bytes(data), take_reference, &references);
    hash = join_bytes(references.hash, blanked->data, blanked->size);
    blob_release(blanked);
    return hash;
}

static uint64_t entity_hash(const World *world, const Entity *entity)
{
    uint64_t hash = join_name(owners_hash(world, entity->owner, entity->original_owner), world, entity->type);
    const Pose home = entity_home(entity);
    hash = join_bytes(hash, &home, sizeof home);
    hash = join_bytes(hash, entity->colors, sizeof entity->colors);
    hash = hash_join(hash, (uint64_t)entity->colors_are_linear << 1 | entity->is_frozen);
    return join_data(hash, NULL, entity->data);
}

// Stands for the id of a grid or an entity.
static uint64_t carrier_hash(const Hasher *hasher, uint32_t index)
{
    if (hasher->goes_by_place)
        return index;
    const uint32_t at = map_get(&hasher->world->entity_by_index, index);
    return at != MAP_NONE ? hasher->entity_hashes[at] : index == GRID_MAIN;
}

// The part of a brick's hash that neighbours usually share.
static uint64_t setting_hash(const World *world, uint64_t carrier, const Traits *traits)
{
    uint64_t hash = hash_join(carrier, owners_hash(world, traits->owner, traits->original_owner));
    hash = join_name(hash, world, catalog_material(world->catalog, traits->material));
    return join_name(hash, world, catalog_physical_material(world->catalog, traits->physical_material));
}

static bool same_setting(const Traits *a, const Traits *b)
{
    return a->owner == b->owner && a->original_owner == b->original_owner && a->material == b->material &&
           a->physical_material == b->physical_material;
}

static inline uint64_t brick_hash(const World *world, uint64_t setting, const Cell *cell, uint32_t row)
{
    const Placement *placement = &cell->placements[row];
    const Traits *traits = &cell->traits[row];
    const Int3 position = cell_position(cell, row);
    const uint64_t paint = (uint64_t)traits->color.r << 24 | (uint64_t)traits->color.g << 16 |
                           (uint64_t)traits->color.b << 8 | traits->intensity;
    uint64_t hash = hash_join(setting + catalog_kind(world->catalog, placement->kind)->hash,
                              (uint64_t)(uint32_t)position.x << 32 | (uint32_t)position.y);
    hash = hash_join(hash, (uint64_t)(uint32_t)position.z << 32 | paint);
    return hash_join(hash, (uint64_t)traits->flags << 8 | placement->orientation);
}

uint64_t place_hash(BrickPlace place)
{
    const Int3 centre = cell_position(place.cell, place.row);
    return join_bytes(place.grid, &centre, sizeof centre);
}

static uint64_t bare_hash(const Hasher *hasher, BrickPlace place)
{
    const uint64_t setting =
        setting_hash(hasher->world, carrier_hash(hasher, place.grid), &place.cell->traits[place.row]);
    return brick_hash(hasher->world, setting, place.cell, place.row);
}

// Stands for the id of a brick.
static uint64_t reference_hash(const Hasher *hasher, BrickId id)
{
    BrickPlace place;
    if (!world_find(hasher->world, id, &place))
        return 0;
    return hasher->goes_by_place ? place_hash(place) : bare_hash(hasher, place);
}

static uint64_t fittings_hash(const Hasher *hasher, uint64_t brick, const Fittings *fittings)
{
    const World *world = hasher->world;
    uint64_t sum = fittings->chip_grid ? hash_join(brick, carrier_hash(hasher, fittings->chip_grid)) : 0;
    for (size_t i = 0; i < fittings->components.count; i++) {
        const Component *component = &fittings->components.items[i];
        sum += join_data(join_name(brick, world, component->type), hasher, component->data);
    }
    for (size_t i = 0; i < fittings->wires.count; i++) {
        const Wire *wire = &fittings->wires.items[i];
        uint64_t hash = hash_join(brick, reference_hash(hasher, wire->source));
        hash = join_name(join_name(hash, world, wire->source_component), world, wire->source_port);
        sum += join_name(join_name(hash, world, wire->target_component), world, wire->target_port);
    }
    for (size_t i = 0; i < fittings->joints.count; i++) {
        const Joint *joint = &fittings->joints.items[i];
        sum += join_bytes(hash_join(brick, carrier_hash(hasher, joint->entity)), &joint->rest,
                          sizeof joint->rest);
    }
    return sum;
}

uint64_t hasher_of_brick(const Hasher *hasher, BrickPlace place)
{
    const uint64_t brick = bare_hash(hasher, place);
    const Fittings *fittings = cell_fittings(place.cell, place.row);
    return brick + (fittings ? fittings_hash(hasher, brick, fittings) : 0);
}

uint64_t hasher_of_cell(const Hasher *hasher, GridId grid, const Cell *cell)
{
    const World *world = hasher->world;
    const uint64_t carrier = carrier_hash(hasher, grid);
    uint64_t sum = 0, setting = 0;
    size_t next_fitted = 0;
    for (uint32_t row = 0; row < cell->count; row++) {
        if (row == 0 || !same_setting(&cell->traits[row], &cell->traits[row - 1]))
            setting = setting_hash(world, carrier, &cell->traits[row]);
        const uint64_t brick = brick_hash(world, setting, cell, row);
        sum += brick;
        if (next_fitted < cell->fitted.count && cell->fitted.items[next_fitted].row == row)
            sum += fittings_hash(hasher, brick, cell->fitted.items[next_fitted++].fittings);
    }
    return sum;
}

Hasher hasher_create(const World *world, bool goes_by_place)
{
    const Hasher hasher = {world, NEW_ARRAY(uint64_t, world->entities.count), goes_by_place};
    for (size_t i = 0; i < world->entities.count; i++)
        hasher.entity_hashes[i] = entity_hash(world, &world->entities.items[i]);
    return hasher;
}

typedef struct {
    Hasher hasher;
    _Atomic(uint64_t) sum;
} Total;

static void add_cell(void *context, size_t slot)
{
    Total *total = context;
    const World *world = total->hasher.world;
    if (world->slots.items[slot].cell)
        total->sum +=
            hasher_of_cell(&total->hasher, world->slots.items[slot].grid, world->slots.items[slot].cell);
}

uint64_t world_content_hash(const World *world, Jobs *jobs)
{
    Total total = {.hasher = hasher_create(world, false)};
    for (size_t i = 0; i < world->entities.count; i++)
        total.sum += total.hasher.entity_hashes[i];
    jobs_for_each(jobs, world->slots.count, add_cell, &total);
    free(total.hasher.entity_hashes);
    return total.sum;
}
