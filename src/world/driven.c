#include "world/driven.h"

#include <string.h>

void driven_free(Driven *driven)
{
    for (size_t i = 0; i < driven->bricks.count; i++)
        fittings_release(driven->bricks.items[i].state.fittings);
    array_free(&driven->bricks);
    map_free(&driven->places);
}

void driven_note_wires(Driven *driven, const Delta *delta)
{
    for (size_t i = 0; i < delta->bricks.count; i++) {
        const BrickDelta *brick = &delta->bricks.items[i];
        if (driven_find(driven, brick->id))
            continue;
        map_put(&driven->places, brick->id, (uint32_t)driven->bricks.count);
        fittings_retain(brick->before.fittings);
        array_push(&driven->bricks, (DrivenBrick){brick->id, brick->before});
    }
}

// What the edit left alone stays as it was before the wires.
static BrickState edited(const BrickState *built, const BrickDelta *edit)
{
    BrickState state = {true, edit->after.brick,
                        edit->after.fittings ? fittings_copy(edit->after.fittings) : NULL};
    if (edit->before.brick.kind == edit->after.brick.kind)
        state.brick.kind = built->brick.kind;
    if (memcmp(&edit->before.brick.traits, &edit->after.brick.traits, sizeof(Traits)) == 0)
        state.brick.traits = built->brick.traits;
    for (size_t i = 0; state.fittings && i < state.fittings->components.count; i++) {
        Component *component = &state.fittings->components.items[i];
        const Component *old = fittings_find(built->fittings, component->type);
        if (old && component_equal(component, fittings_find(edit->before.fittings, component->type))) {
            blob_release(component->data);
            component->data = blob_retain(old->data);
        }
    }
    return state;
}

void driven_note_edit(Driven *driven, const Delta *delta)
{
    for (size_t i = 0; driven->bricks.count && i < delta->bricks.count; i++) {
        const BrickDelta *brick = &delta->bricks.items[i];
        const uint32_t place = map_get(&driven->places, brick->id);
        if (place == MAP_NONE)
            continue;
        const BrickState built = driven->bricks.items[place].state;
        if (brick->after.exists) {
            driven->bricks.items[place].state = edited(&built, brick);
        } else {
            map_put(&driven->places, driven->bricks.items[driven->bricks.count - 1].id, place);
            map_remove(&driven->places, brick->id);
            array_remove_unordered(&driven->bricks, place);
        }
        fittings_release(built.fittings);
    }
}

const BrickState *driven_find(const Driven *driven, BrickId id)
{
    const uint32_t place = map_get(&driven->places, id);
    return place == MAP_NONE ? NULL : &driven->bricks.items[place].state;
}
