// Each brick and entity is hashed on its own, with names in place of catalog rows and with hashes in place of
// ids. Their sum depends on no order.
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

typedef struct {
    const World *world;
    uint64_t *entity_hashes; // in the world's order. Made once, as any number of wires may lead into a grid
    _Atomic(uint64_t) sum;
} Total;

static uint64_t reference_hash(const Total *total, BrickId id);

typedef struct {
    const Total *total; // NULL: references are left out
    uint64_t hash;
} References;

static BrickId take_reference(void *context, BrickId id)
{
    References *references = context;
    if (references->total)
        references->hash = hash_join(references->hash, reference_hash(references->total, id));
    return 0;
}

// Data may name bricks by id. An entity's data cannot follow those, as their hashes depend on the entity's.
static uint64_t join_data(uint64_t hash, const Total *follow_in, const Blob *data)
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
static uint64_t carrier_hash(const Total *total, uint32_t index)
{
    const uint32_t at = map_get(&total->world->entity_by_index, index);
    return at != MAP_NONE ? total->entity_hashes[at] : index == GRID_MAIN;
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

// Stands for the id of a brick.
static uint64_t reference_hash(const Total *total, BrickId id)
{
    const World *world = total->world;
    BrickPlace place;
    if (!world_find(world, id, &place))
        return 0;
    const uint64_t setting =
        setting_hash(world, carrier_hash(total, place.grid), &place.cell->traits[place.row]);
    return brick_hash(world, setting, place.cell, place.row);
}

static uint64_t fittings_hash(const Total *total, uint64_t brick, const Fittings *fittings)
{
    const World *world = total->world;
    uint64_t sum = fittings->chip_grid ? hash_join(brick, carrier_hash(total, fittings->chip_grid)) : 0;
    for (size_t i = 0; i < fittings->components.count; i++) {
        const Component *component = &fittings->components.items[i];
        sum += join_data(join_name(brick, world, component->type), total, component->data);
    }
    for (size_t i = 0; i < fittings->wires.count; i++) {
        const Wire *wire = &fittings->wires.items[i];
        uint64_t hash = hash_join(brick, reference_hash(total, wire->source));
        hash = join_name(join_name(hash, world, wire->source_component), world, wire->source_port);
        sum += join_name(join_name(hash, world, wire->target_component), world, wire->target_port);
    }
    for (size_t i = 0; i < fittings->joints.count; i++) {
        const Joint *joint = &fittings->joints.items[i];
        sum += join_bytes(hash_join(brick, carrier_hash(total, joint->entity)), &joint->rest,
                          sizeof joint->rest);
    }
    return sum;
}

static void add_cell(void *context, size_t slot)
{
    Total *total = context;
    const World *world = total->world;
    const Cell *cell = world->slots.items[slot].cell;
    if (!cell)
        return;
    const uint64_t carrier = carrier_hash(total, world->slots.items[slot].grid);
    uint64_t sum = 0, setting = 0;
    size_t next_fitted = 0;
    for (uint32_t row = 0; row < cell->count; row++) {
        if (row == 0 || !same_setting(&cell->traits[row], &cell->traits[row - 1]))
            setting = setting_hash(world, carrier, &cell->traits[row]);
        const uint64_t brick = brick_hash(world, setting, cell, row);
        sum += brick;
        if (next_fitted < cell->fitted.count && cell->fitted.items[next_fitted].row == row)
            sum += fittings_hash(total, brick, cell->fitted.items[next_fitted++].fittings);
    }
    total->sum += sum;
}

uint64_t world_content_hash(const World *world, Jobs *jobs)
{
    Total total = {.world = world, .entity_hashes = NEW_ARRAY(uint64_t, world->entities.count)};
    for (size_t i = 0; i < world->entities.count; i++) {
        total.entity_hashes[i] = entity_hash(world, &world->entities.items[i]);
        total.sum += total.entity_hashes[i];
    }
    jobs_for_each(jobs, world->slots.count, add_cell, &total);
    free(total.entity_hashes);
    return total.sum;
}
