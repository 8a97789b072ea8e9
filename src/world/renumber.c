#include "world/renumber.h"

#include "world/value.h"

void renumbering_free(Renumbering *numbers)
{
    map_free(&numbers->bricks);
    map_free(&numbers->entities);
}

static uint32_t look_up(const Renumbering *numbers, const Map *map, uint32_t old)
{
    const uint32_t found = map_get(map, old);
    if (found != MAP_NONE)
        return found;
    return numbers->drops_the_rest ? 0 : old;
}

static BrickId replace_reference(void *context, BrickId id)
{
    const Renumbering *numbers = context;
    return look_up(numbers, &numbers->bricks, id);
}

Blob *renumber_data(const Renumbering *numbers, Blob *data)
{
    Renumbering context = *numbers;
    return value_has_references(data) ? value_renumber(blob_bytes(data), replace_reference, &context)
                                      : blob_retain(data);
}

static void replace_data(const Renumbering *numbers, Blob **data)
{
    Blob *old = *data;
    *data = renumber_data(numbers, old);
    blob_release(old);
}

Fittings *renumber_fittings(const Renumbering *numbers, const Fittings *fittings)
{
    Fittings *copy = fittings_copy(fittings);
    few_free(&copy->listeners);
    for (size_t i = 0; i < copy->components.count; i++) {
        Blob *data = copy->components.items[i].data;
        replace_data(numbers, &data);
        copy->components.items[i].data = data;
    }
    uint32_t kept = 0;
    for (size_t i = 0; i < copy->wires.count; i++) {
        Wire wire = copy->wires.items[i];
        wire.source = look_up(numbers, &numbers->bricks, wire.source);
        if (wire.source || !numbers->drops_the_rest)
            copy->wires.items[kept++] = wire;
    }
    copy->wires.count = kept;
    kept = 0;
    for (size_t i = 0; i < copy->joints.count; i++) {
        Joint joint = copy->joints.items[i];
        joint.entity = look_up(numbers, &numbers->entities, joint.entity);
        if (joint.entity || !numbers->drops_the_rest)
            copy->joints.items[kept++] = joint;
    }
    copy->joints.count = kept;
    copy->chip_grid = look_up(numbers, &numbers->entities, copy->chip_grid);
    return copy;
}

void renumber_edit(const Renumbering *numbers, Edit *edit)
{
    for (size_t i = 0; i < edit->steps.count; i++) {
        Step *step = &edit->steps.items[i];
        step->id = step->id ? look_up(numbers, &numbers->bricks, step->id) : 0;
        step->grid = step->grid == GRID_MAIN ? GRID_MAIN : look_up(numbers, &numbers->entities, step->grid);
        if (step->fittings) {
            Fittings *old = step->fittings;
            step->fittings = renumber_fittings(numbers, old);
            fittings_release(old);
        }
        if (step->entity) {
            step->entity->index = look_up(numbers, &numbers->entities, step->entity->index);
            replace_data(numbers, &step->entity->data);
        }
    }
}
