#include "world/edit.h"

void edit_add(Edit *edit, GridId grid, const Brick *brick)
{
    array_push(&edit->steps, (Step){.kind = STEP_ADD, .grid = grid, .brick = *brick});
}

void edit_remove(Edit *edit, BrickId id)
{
    array_push(&edit->steps, (Step){.kind = STEP_REMOVE, .id = id});
}

void edit_change(Edit *edit, BrickId id, const Brick *brick)
{
    array_push(&edit->steps, (Step){.kind = STEP_CHANGE, .id = id, .brick = *brick});
}

void edit_fit(Edit *edit, BrickId id, Fittings *fittings)
{
    array_push(&edit->steps, (Step){.kind = STEP_FIT, .id = id, .fittings = fittings_retain(fittings)});
}

void edit_put_entity(Edit *edit, const Entity *entity)
{
    blob_retain(entity->data);
    array_push(&edit->steps, (Step){.kind = STEP_PUT_ENTITY, .entity = mem_copy(entity, 1, sizeof *entity)});
}

void edit_remove_entity(Edit *edit, uint32_t entity_index)
{
    Entity *entity = NEW(Entity);
    entity->index = entity_index;
    array_push(&edit->steps, (Step){.kind = STEP_REMOVE_ENTITY, .entity = entity});
}

Edit edit_copy(const Edit *edit)
{
    Edit copy = *edit;
    array_copy(&copy.steps, &edit->steps);
    for (size_t i = 0; i < copy.steps.count; i++) {
        Step *step = &copy.steps.items[i];
        fittings_retain(step->fittings);
        if (step->entity) {
            step->entity = mem_copy(step->entity, 1, sizeof *step->entity);
            blob_retain(step->entity->data);
        }
    }
    return copy;
}

void edit_free(Edit *edit)
{
    for (size_t i = 0; i < edit->steps.count; i++) {
        const Step *step = &edit->steps.items[i];
        fittings_release(step->fittings);
        if (step->entity)
            blob_release(step->entity->data);
        free(step->entity);
    }
    array_free(&edit->steps);
    edit->tolerated_below = 0;
}
