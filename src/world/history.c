#include "world/history.h"

#include <assert.h>
#include <string.h>

static void clear(EditStack *stack)
{
    for (size_t i = 0; i < stack->count; i++)
        edit_free(&stack->items[i]);
    array_free(stack);
}

static Err apply_and_remember(EditStack *inverses, World *world, Edit *edit, const EditOptions *options,
                              Error *error)
{
    Edit inverse = {0};
    EditOptions with_inverse = options ? *options : (EditOptions){0};
    assert(!with_inverse.inverse);
    with_inverse.inverse = &inverse;
    TRY(world_apply(world, edit, &with_inverse, error));
    if (!inverse.steps.count) // it changed nothing, and undoing it would seem to do nothing
        return ERR_NONE;
    if (inverses->count == HISTORY_DEPTH) {
        edit_free(&inverses->items[0]);
        memmove(inverses->items, inverses->items + 1, --inverses->count * sizeof *inverses->items);
    }
    array_push(inverses, inverse);
    return ERR_NONE;
}

Err history_apply(History *history, World *world, Edit *edit, const EditOptions *options, Error *error)
{
    TRY(apply_and_remember(&history->undo, world, edit, options, error));
    clear(&history->redo);
    return ERR_NONE;
}

static Err move_latest(EditStack *from, EditStack *to, World *world, const EditOptions *options,
                       Edit *applied, Error *error)
{
    TRY(apply_and_remember(to, world, &from->items[from->count - 1], options, error));
    *applied = from->items[--from->count];
    return ERR_NONE;
}

Err history_undo(History *history, World *world, const EditOptions *options, Edit *applied, Error *error)
{
    if (!history->undo.count)
        return error_set(error, ERR_MISSING, "there is nothing to undo");
    return move_latest(&history->undo, &history->redo, world, options, applied, error);
}

Err history_redo(History *history, World *world, const EditOptions *options, Edit *applied, Error *error)
{
    if (!history->redo.count)
        return error_set(error, ERR_MISSING, "there is nothing to redo");
    return move_latest(&history->redo, &history->undo, world, options, applied, error);
}

void history_free(History *history)
{
    clear(&history->undo);
    clear(&history->redo);
}
