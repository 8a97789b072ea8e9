#include "world/fittings.h"

#include "world/value.h"

Fittings *fittings_copy(const Fittings *fittings)
{
    Fittings *copy = NEW(Fittings);
    copy->references = 1;
    if (!fittings)
        return copy;
    few_copy(&copy->components, &fittings->components);
    few_copy(&copy->wires, &fittings->wires);
    few_copy(&copy->joints, &fittings->joints);
    few_copy(&copy->listeners, &fittings->listeners);
    copy->chip_grid = fittings->chip_grid;
    for (size_t i = 0; i < copy->components.count; i++)
        blob_retain(copy->components.items[i].data);
    return copy;
}

struct FittingsSlab {
    atomic_uint references;
};

static void release_slab(struct FittingsSlab *slab)
{
    if (slab && atomic_fetch_sub(&slab->references, 1) == 1)
        free(slab);
}

void fittings_packer_finish(FittingsPacker *packer)
{
    release_slab(packer->slab);
    *packer = (FittingsPacker){0};
}

Fittings *fittings_pack(FittingsPacker *packer, const Component *components, FittingCounts room)
{
    enum { SLAB_BYTES = 16 << 10 };
    const size_t own_bytes = room.components * sizeof(Component),
                 size = sizeof(Fittings) + own_bytes + room.wires * sizeof(Wire) +
                        room.joints * sizeof(Joint) + room.listeners * sizeof(BrickId);
    if (packer->used + size > packer->size) {
        fittings_packer_finish(packer);
        packer->used = sizeof *packer->slab;
        packer->size = packer->used + (size > SLAB_BYTES ? size : SLAB_BYTES);
        packer->slab = mem_alloc(1, packer->size);
        packer->slab->references = 1;
    }
    Fittings *fittings = (Fittings *)((char *)packer->slab + packer->used);
    packer->slab->references++;
    fittings->references = 1;
    fittings->slab_offset = (uint32_t)packer->used;
    fittings->wires.items = (Wire *)(fittings + 1);
    fittings->joints.items = (Joint *)(fittings->wires.items + room.wires);
    fittings->listeners.items = (BrickId *)(fittings->joints.items + room.joints);
    fittings->components.items = (Component *)(fittings->listeners.items + room.listeners);
    fittings->components.count = room.components;
    packer->used += size;

    // Renumbering changes data with references in place.
    Component **shared = room.components == 1 && !value_has_references(components->data)
                             ? &packer->shared[components->type % COUNT_OF(packer->shared)]
                             : NULL;
    if (shared && *shared && (*shared)->type == components->type && (*shared)->data == components->data) {
        fittings->components.items = *shared;
        packer->used -= own_bytes;
    } else if (own_bytes) {
        memcpy(fittings->components.items, components, own_bytes);
    }
    if (shared)
        *shared = fittings->components.items;
    return fittings;
}

Fittings *fittings_retain(Fittings *fittings)
{
    if (fittings)
        atomic_fetch_add(&fittings->references, 1);
    return fittings;
}

void fittings_release(Fittings *fittings)
{
    if (!fittings || atomic_fetch_sub(&fittings->references, 1) != 1)
        return;
    for (size_t i = 0; i < fittings->components.count; i++)
        blob_release(fittings->components.items[i].data);
    if (fittings->slab_offset) {
        release_slab((struct FittingsSlab *)((char *)fittings - fittings->slab_offset));
        return;
    }
    few_free(&fittings->components);
    few_free(&fittings->wires);
    few_free(&fittings->joints);
    few_free(&fittings->listeners);
    free(fittings);
}

bool fittings_are_empty(const Fittings *fittings)
{
    return !fittings || (!fittings->components.count && !fittings->wires.count && !fittings->joints.count &&
                         !fittings->chip_grid && !fittings->listeners.count);
}

const Component *fittings_find(const Fittings *fittings, Name type)
{
    for (size_t i = 0; fittings && i < fittings->components.count; i++)
        if (fittings->components.items[i].type == type)
            return &fittings->components.items[i];
    return NULL;
}

Err component_check(const Catalog *catalog, const Fittings *fittings, size_t index, Name type, Error *error)
{
    if (index >= LIMIT_COMPONENTS_PER_BRICK)
        return error_set(error, ERR_LIMIT, "a brick has more than %d components", LIMIT_COMPONENTS_PER_BRICK);
    if (type >= catalog_name_count(catalog))
        return error_set(error, ERR_INVALID, "a component names a type that does not exist");
    for (size_t i = 0; i < index; i++)
        if (fittings->components.items[i].type == type)
            return error_set(error, ERR_INVALID, "a brick has two components of type %s",
                             catalog_text(catalog, type));
    return ERR_NONE;
}

Err wire_check(const Catalog *catalog, const Wire *wire, Error *error)
{
    const uint32_t names = catalog_name_count(catalog);
    if (wire->source_component >= names || wire->source_port >= names || wire->target_component >= names ||
        wire->target_port >= names)
        return error_set(error, ERR_INVALID, "a wire names a port that does not exist");
    return ERR_NONE;
}

Err joint_check(const Joint *joint, Error *error)
{
    if (!vec3_is_finite(joint->rest.position) || !quat_is_finite(joint->rest.rotation))
        return error_set(error, ERR_INVALID, "a joint's pose is NaN or infinite");
    return ERR_NONE;
}

Err fittings_check(const Catalog *catalog, const Fittings *fittings, Error *error)
{
    if (!fittings)
        return ERR_NONE;
    for (size_t i = 0; i < fittings->wires.count; i++)
        TRY(wire_check(catalog, &fittings->wires.items[i], error));
    for (size_t i = 0; i < fittings->joints.count; i++)
        TRY(joint_check(&fittings->joints.items[i], error));
    for (size_t i = 0; i < fittings->components.count; i++)
        TRY(component_check(catalog, fittings, i, fittings->components.items[i].type, error));
    return ERR_NONE;
}
