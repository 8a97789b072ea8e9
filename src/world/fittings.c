#include "world/fittings.h"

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

Fittings *fittings_with_room(FittingCounts room)
{
    Fittings *fittings =
        mem_alloc(1, sizeof *fittings + room.components * sizeof(Component) + room.wires * sizeof(Wire) +
                         room.joints * sizeof(Joint) + room.listeners * sizeof(BrickId));
    fittings->references = 1;
    fittings->components.items = (Component *)(fittings + 1);
    fittings->wires.items = (Wire *)(fittings->components.items + room.components);
    fittings->joints.items = (Joint *)(fittings->wires.items + room.wires);
    fittings->listeners.items = (BrickId *)(fittings->joints.items + room.joints);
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
    if (fittings->components.items != (Component *)(fittings + 1)) {
        few_free(&fittings->components);
        few_free(&fittings->wires);
        few_free(&fittings->joints);
        few_free(&fittings->listeners);
    }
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
