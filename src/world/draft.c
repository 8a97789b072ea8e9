#include "world/draft.h"

#include <string.h>

const BrickDraft *draft_find(const Draft *draft, BrickId id)
{
    const uint32_t index = dense_get(&draft->brick_by_id, id);
    return index == MAP_NONE ? NULL : &draft->bricks.items[index];
}

bool draft_alters_space(const BrickDraft *brick)
{
    return brick->before.exists != brick->after.exists ||
           brick_takes_new_space(&brick->before, &brick->after);
}

bool draft_alters_brick(const BrickDraft *brick)
{
    return draft_alters_space(brick) ||
           (brick->after.exists &&
            memcmp(&brick->before.brick.traits, &brick->after.brick.traits, sizeof(Traits)) != 0);
}

// The pointer lasts until the next call.
static BrickDraft *touch(Draft *draft, BrickId id)
{
    uint32_t *index = dense_slot(&draft->brick_by_id, id);
    if (*index != MAP_NONE)
        return &draft->bricks.items[*index];
    *index = (uint32_t)draft->bricks.count;
    array_reserve(&draft->bricks, draft->bricks.count + 1);
    BrickDraft *brick = &draft->bricks.items[draft->bricks.count++];
    draft->is_out_of_order |= *index > 0 && brick[-1].id > id;
    memset(brick, 0, sizeof *brick);
    brick->id = id;
    if (id < draft->world->next_id && world_find_near(draft->world, id, &draft->latest)) {
        const BrickPlace *place = &draft->latest;
        Fittings *fittings = cell_fittings(place->cell, place->row);
        brick->grid = place->grid;
        brick->before.exists = brick->after.exists = true;
        brick->before.brick = brick->after.brick = cell_brick(place->cell, place->row);
        brick->before.fittings = fittings_retain(fittings);
        brick->after.fittings = fittings_retain(fittings);
    }
    return brick;
}

static Fittings *changeable_fittings(BrickDraft *brick)
{
    if (!brick->owns_fittings) {
        Fittings *shared = brick->after.fittings;
        brick->after.fittings = fittings_copy(shared);
        brick->owns_fittings = true;
        fittings_release(shared);
    }
    return brick->after.fittings;
}

static const Entity *entity_so_far(const Draft *draft, uint32_t entity_index)
{
    const uint32_t index = map_get(&draft->entity_by_index, entity_index);
    return index == MAP_NONE ? world_entity(draft->world, entity_index) : draft->entities.items[index].after;
}

static Err take_add(Draft *draft, const Step *step, Error *error)
{
    TRY(brick_check(draft->world->catalog, &step->brick, error));
    if (step->grid != GRID_MAIN && !world_grid(draft->world, step->grid) && !entity_so_far(draft, step->grid))
        return error_set(error, ERR_MISSING, "grid %u does not exist", step->grid);
    const BrickId id = step->id ? step->id : draft->next_id;
    if (step->id ? id == UINT32_MAX : id >= LIMIT_BRICK_IDS)
        return error_set(error, ERR_LIMIT, "this world has used up its brick ids: save it and open it again");
    BrickDraft *brick = touch(draft, id);
    if (brick->before.exists || brick->after.exists)
        return error_set(error, ERR_INVALID, "brick %u is there already", id);
    brick->grid = step->grid;
    brick->after.exists = true;
    brick->after.brick = step->brick;
    if (id >= draft->next_id)
        draft->next_id = id + 1;
    array_push(&draft->added_ids, id);
    draft->bricks_gained++;
    return ERR_NONE;
}

static void replace_fittings(Draft *draft, BrickDraft *brick, const Fittings *wanted)
{
    if (!brick->is_refitted)
        array_push(&draft->refitted, (uint32_t)(brick - draft->bricks.items));
    Fittings *old = brick->after.fittings, *fittings = fittings_copy(wanted);
    few_free(&fittings->listeners);
    if (old && old->listeners.count)
        few_copy(&fittings->listeners, &old->listeners);
    fittings_release(old);
    brick->after.fittings = fittings;
    brick->owns_fittings = brick->is_refitted = true;
}

static Err take_brick_step(Draft *draft, const Step *step, Error *error)
{
    BrickDraft *brick = touch(draft, step->id);
    if (!brick->after.exists)
        return error_set(error, ERR_MISSING, "that brick is no longer there");
    if (step->kind == STEP_CHANGE) {
        TRY(brick_check(draft->world->catalog, &step->brick, error));
        brick->after.brick = step->brick;
    } else if (step->kind == STEP_FIT) {
        TRY(fittings_check(draft->world->catalog, step->fittings, error));
        replace_fittings(draft, brick, step->fittings);
    } else {
        if (brick->after.fittings)
            replace_fittings(draft, brick, NULL);
        brick->after.exists = false;
        draft->bricks_gained--;
    }
    return ERR_NONE;
}

static Err take_entity_step(Draft *draft, const Step *step, Error *error)
{
    const EntityDraft entity = {step->entity->index, step->kind == STEP_PUT_ENTITY ? step->entity : NULL};
    if (entity.after)
        TRY(entity_check(draft->world->catalog, entity.after, error));
    else if (!entity_so_far(draft, entity.index))
        return error_set(error, ERR_MISSING, "entity %u is no longer there", entity.index);

    const uint32_t index = map_get(&draft->entity_by_index, entity.index);
    if (index != MAP_NONE) {
        draft->entities.items[index] = entity;
        return ERR_NONE;
    }
    map_put(&draft->entity_by_index, entity.index, (uint32_t)draft->entities.count);
    array_push(&draft->entities, entity);
    return ERR_NONE;
}

static Err take_step(Draft *draft, const Step *step, Error *error)
{
    switch (step->kind) {
    case STEP_ADD:
        return take_add(draft, step, error);
    case STEP_REMOVE:
    case STEP_CHANGE:
    case STEP_FIT:
        return take_brick_step(draft, step, error);
    case STEP_PUT_ENTITY:
    case STEP_REMOVE_ENTITY:
        return take_entity_step(draft, step, error);
    default:
        return error_set(error, ERR_INVALID, "an edit has an unknown kind of step");
    }
}

// Takes every refitted brick off the source's list. Those that still listen put themselves on it again.
static Fittings *renewed_source(Draft *draft, BrickDraft *source)
{
    Fittings *fittings = changeable_fittings(source);
    if (source->has_new_listeners)
        return fittings;
    source->has_new_listeners = true;
    array_push(&draft->resourced, (uint32_t)(source - draft->bricks.items));
    uint32_t kept = 0;
    for (size_t i = 0; i < fittings->listeners.count; i++) {
        const BrickDraft *listener = draft_find(draft, fittings->listeners.items[i]);
        if (!listener || !listener->is_refitted)
            fittings->listeners.items[kept++] = fittings->listeners.items[i];
    }
    fittings->listeners.count = kept;
    return fittings;
}

// Takes the brick off its old sources' lists of listeners, and puts it at the end of its new sources'.
static Err relisten(Draft *draft, size_t index, Error *error)
{
    // Its fittings are private already, so they stay put.
    const BrickDraft target = draft->bricks.items[index];
    const Fittings *before = target.before.fittings, *after = target.after.fittings;
    for (size_t i = 0; before && i < before->wires.count; i++)
        renewed_source(draft, touch(draft, before->wires.items[i].source));
    for (size_t i = 0; i < after->wires.count; i++) {
        BrickDraft *source = touch(draft, after->wires.items[i].source);
        if (!source->after.exists)
            return error_set(error, ERR_MISSING, "a wire starts at a brick that is no longer there");
        Fittings *fittings = renewed_source(draft, source);
        if (!fittings->listeners.count ||
            fittings->listeners.items[fittings->listeners.count - 1] != target.id)
            few_push(&fittings->listeners, target.id);
    }
    return ERR_NONE;
}

// Cuts its wires from all bricks that go.
static void cut_wires_to(const Draft *draft, BrickDraft *target)
{
    if (target->has_cut_wires)
        return;
    target->has_cut_wires = target->is_refitted = true;
    Fittings *fittings = changeable_fittings(target);
    uint32_t kept = 0;
    for (size_t i = 0; i < fittings->wires.count; i++) {
        const BrickDraft *source = draft_find(draft, fittings->wires.items[i].source);
        if (!source || source->after.exists)
            fittings->wires.items[kept++] = fittings->wires.items[i];
    }
    fittings->wires.count = kept;
}

static Err mend_wires(Draft *draft, Error *error)
{
    for (size_t i = 0; i < draft->refitted.count; i++)
        TRY(relisten(draft, draft->refitted.items[i], error));
    for (size_t i = 0; i < draft->resourced.count; i++)
        array_sort(&draft->bricks.items[draft->resourced.items[i]].after.fittings->listeners,
                   brick_id_compare);
    for (size_t i = 0; i < draft->refitted.count; i++) {
        const BrickState after = draft->bricks.items[draft->refitted.items[i]].after;
        for (size_t at = 0; !after.exists && after.fittings && at < after.fittings->listeners.count; at++)
            cut_wires_to(draft, touch(draft, after.fittings->listeners.items[at]));
    }
    return ERR_NONE;
}

static int compare_ids(const void *a, const void *b)
{
    return COMPARE(((const BrickDraft *)a)->id, ((const BrickDraft *)b)->id);
}

static void sort_bricks(Draft *draft)
{
    if (!draft->is_out_of_order)
        return;
    array_sort(&draft->bricks, compare_ids);
    for (size_t i = 0; i < draft->bricks.count; i++)
        *dense_slot(&draft->brick_by_id, draft->bricks.items[i].id) = (uint32_t)i;
}

Err draft_make(Draft *draft, const World *world, const Edit *edit, Error *error)
{
    *draft = (Draft){.world = world, .next_id = world->next_id};
    if (edit->steps.count)
        array_reserve(&draft->bricks, edit->steps.count);
    for (size_t i = 0; i < edit->steps.count; i++)
        TRY(take_step(draft, &edit->steps.items[i], error));
    TRY(mend_wires(draft, error));
    sort_bricks(draft);
    return ERR_NONE;
}

void draft_free(Draft *draft)
{
    for (size_t i = 0; i < draft->bricks.count; i++) {
        fittings_release(draft->bricks.items[i].before.fittings);
        fittings_release(draft->bricks.items[i].after.fittings);
    }
    array_free(&draft->bricks);
    dense_free(&draft->brick_by_id);
    array_free(&draft->entities);
    map_free(&draft->entity_by_index);
    array_free(&draft->added_ids);
    array_free(&draft->refitted);
    array_free(&draft->resourced);
}
