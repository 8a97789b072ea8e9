#include "world/history.h"

#include <assert.h>
#include <string.h>

static void clear(EditStack *stack)
{
    for (size_t i = 0; i < stack->count; i++)
        edit_free(&stack->items[i]);
    array_free(stack);
}

// Takes the inverse. False if there is none: undoing an edit that changed nothing would seem to do nothing.
static bool remember(EditStack *stack, Edit inverse)
{
    if (!inverse.steps.count)
        return false;
    if (stack->count == HISTORY_DEPTH) {
        edit_free(&stack->items[0]);
        memmove(stack->items, stack->items + 1, --stack->count * sizeof *stack->items);
    }
    array_push(stack, inverse);
    return true;
}

typedef struct {
    EditOptions wished;
    Edit inverse;
    bool was_forbidden;
} Try;

static Err ask_permit(void *context, GridId grid, const Brick *before, const Brick *after, Error *error)
{
    Try *attempt = context;
    const Err result = attempt->wished.permit(attempt->wished.context, grid, before, after, error);
    attempt->was_forbidden = result != ERR_NONE;
    return result;
}

static Err try_edit(Try *attempt, World *world, Edit *edit, const EditOptions *options, Error *error)
{
    *attempt = (Try){.wished = options ? *options : (EditOptions){0}};
    assert(!attempt->wished.inverse);
    EditOptions watched = attempt->wished;
    watched.permit = watched.permit ? ask_permit : NULL;
    watched.context = attempt;
    watched.inverse = &attempt->inverse;
    return world_apply(world, edit, &watched, error);
}

Err history_apply(History *history, World *world, Edit *edit, const EditOptions *options, Error *error)
{
    Try attempt;
    TRY(try_edit(&attempt, world, edit, options, error));
    if (remember(&history->undo, attempt.inverse))
        clear(&history->redo);
    history->stuck = STUCK_NOWHERE;
    return ERR_NONE;
}

static Err move_latest(History *history, bool is_undo, World *world, const EditOptions *options,
                       Edit *applied, Error *error)
{
    EditStack *from = is_undo ? &history->undo : &history->redo,
              *to = is_undo ? &history->redo : &history->undo;
    const char *verb = is_undo ? "undo" : "redo";
    bool may_skip = history->stuck == (is_undo ? STUCK_UNDO : STUCK_REDO);
    history->stuck = STUCK_NOWHERE;
    for (; from->count; may_skip = false) {
        Try attempt;
        Error cause = {0};
        const Err result = try_edit(&attempt, world, &from->items[from->count - 1], options, &cause);
        if (result == ERR_NONE) {
            remember(to, attempt.inverse);
            *applied = from->items[--from->count];
            return ERR_NONE;
        }
        if (attempt.was_forbidden)
            return error_set(error, result, "%s", cause.message);
        if (!may_skip) {
            history->stuck = is_undo ? STUCK_UNDO : STUCK_REDO;
            return error_set(error, result, "%s; %s again to skip that step", cause.message, verb);
        }
        edit_free(&from->items[--from->count]);
    }
    return error_set(error, ERR_MISSING, "there is nothing to %s", verb);
}

Err history_undo(History *history, World *world, const EditOptions *options, Edit *applied, Error *error)
{
    return move_latest(history, true, world, options, applied, error);
}

Err history_redo(History *history, World *world, const EditOptions *options, Edit *applied, Error *error)
{
    return move_latest(history, false, world, options, applied, error);
}

void history_free(History *history)
{
    clear(&history->undo);
    clear(&history->redo);
}
