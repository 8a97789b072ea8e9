#include "net/guesses.h"

#include "world/value.h"

#include <assert.h>
#include <string.h>

typedef BrickId Renumber(void *context, BrickId id);

static void renumber_data(Blob **data, Renumber *renumber, void *context)
{
    if (!value_has_references(*data))
        return;
    Blob *old = *data;
    *data = value_renumber(blob_bytes(old), renumber, context);
    blob_release(old);
}

// Every brick that the edit names, apart from those it adds.
static void renumber_edit(Edit *edit, Renumber *renumber, void *context)
{
    for (size_t i = 0; i < edit->steps.count; i++) {
        Step *step = &edit->steps.items[i];
        if (step->kind != STEP_ADD)
            step->id = renumber(context, step->id);
        if (step->entity)
            renumber_data(&step->entity->data, renumber, context);
        if (!step->fittings)
            continue;
        Fittings *fittings = fittings_copy(step->fittings);
        for (size_t j = 0; j < fittings->wires.count; j++)
            fittings->wires.items[j].source = renumber(context, fittings->wires.items[j].source);
        for (size_t j = 0; j < fittings->components.count; j++) {
            Blob *data = fittings->components.items[j].data;
            renumber_data(&data, renumber, context);
            fittings->components.items[j].data = data;
        }
        fittings_release(step->fittings);
        step->fittings = fittings;
    }
}

static BrickId id_for_name(void *context, BrickId id)
{
    const Guess *guess = context;
    return id - EDIT_FIRST_NAME < guess->id_count ? guess->first_id + (id - EDIT_FIRST_NAME) : id;
}

static BrickId name_for_id(void *context, BrickId id)
{
    const Guess *guess = context;
    return id - guess->first_id < guess->id_count ? EDIT_FIRST_NAME + (id - guess->first_id) : id;
}

uint32_t guesses_add(Guesses *guesses, MessageKind kind, Edit edit, EditManner manner)
{
    // Seldom, so that an id which a tool still holds does not come to mean another brick.
    if (!guesses->waiting.count && guesses->ids_used > LIMIT_BRICK_IDS / 2)
        guesses->ids_used = 0;
    Guess guess = {kind, ++guesses->last_request, edit, manner,
                   .first_id = LIMIT_BRICK_IDS + guesses->ids_used};
    for (size_t i = 0; i < edit.steps.count && edit.steps.count <= EDIT_LARGE_STEPS; i++)
        if (edit.steps.items[i].kind == STEP_ADD)
            edit.steps.items[i].id = guess.first_id + guess.id_count++;
    if (guess.id_count)
        renumber_edit(&guess.edit, id_for_name, &guess);
    guesses->ids_used += guess.id_count;
    array_push(&guesses->waiting, guess);
    return guess.request;
}

BrickId guesses_true_id(const Guesses *guesses, BrickId id)
{
    for (size_t i = 0; id >= LIMIT_BRICK_IDS && i < COUNT_OF(guesses->christenings); i++) {
        const Christening *known = &guesses->christenings[i];
        if (id - known->first_id < known->id_count)
            return known->true_first_id + (id - known->first_id);
    }
    return id;
}

typedef struct {
    const Guess *answered;
    BrickId first_id;
} Answer;

static BrickId true_id(void *context, BrickId id)
{
    const Answer *answer = context;
    const BrickId number = id - answer->answered->first_id;
    return number >= answer->answered->id_count ? id : (answer->first_id ? answer->first_id + number : 0);
}

static void forget(Guesses *guesses, size_t index)
{
    Guess *guess = &guesses->waiting.items[index];
    edit_free(&guess->edit);
    memmove(guess, guess + 1, (--guesses->waiting.count - index) * sizeof *guess);
}

void guesses_answer(Guesses *guesses, uint32_t request, BrickId first_id)
{
    assert(!guesses->confirmed);
    for (size_t i = 0; i < guesses->waiting.count && guesses->waiting.items[i].is_sent; i++) {
        Answer answer = {&guesses->waiting.items[i], first_id};
        if (answer.answered->request != request)
            continue;
        for (size_t later = i + 1; answer.answered->id_count && later < guesses->waiting.count; later++)
            if (!guesses->waiting.items[later].is_sent)
                renumber_edit(&guesses->waiting.items[later].edit, true_id, &answer);
        if (first_id && answer.answered->id_count)
            guesses->christenings[guesses->christening_count++ % COUNT_OF(guesses->christenings)] =
                (Christening){answer.answered->first_id, answer.answered->id_count, first_id};
        forget(guesses, i);
        guesses->shown = 0;
        return;
    }
}

static BrickId notice_own_id(void *found, BrickId id)
{
    *(bool *)found |= id >= LIMIT_BRICK_IDS && id < EDIT_FIRST_NAME;
    return id;
}

void guesses_send(Guesses *guesses, Link *link, const Catalog *catalog)
{
    for (size_t i = 0; i < guesses->waiting.count; i++) {
        Guess *guess = &guesses->waiting.items[i];
        if (guess->is_sent)
            continue;
        bool must_wait = false;
        if (guess->id_count)
            renumber_edit(&guess->edit, name_for_id, guess);
        if (i > 0)
            renumber_edit(&guess->edit, notice_own_id, &must_wait);
        if (!must_wait)
            link_send(link,
                      &(Message){.kind = guess->kind,
                                 .request = guess->request,
                                 .edit = guess->edit,
                                 .manner = guess->manner},
                      catalog);
        if (guess->id_count)
            renumber_edit(&guess->edit, id_for_name, guess);
        if (must_wait)
            return;
        if (guess->edit.steps.count > EDIT_LARGE_STEPS)
            edit_free(&guess->edit);
        guess->is_sent = true;
        if (guess->kind == MESSAGE_SAVE || guess->kind == MESSAGE_RESPAWN) { // only a refusal is answered
            guesses->shown -= i < guesses->shown;
            forget(guesses, i--);
        }
    }
}

// The server picks the indices of entities, so there is no guessing at those. A large guess would stall a
// frame, and again each time that it is taken out and put back.
bool can_guess(const Edit *edit)
{
    if (edit->steps.count > EDIT_LARGE_STEPS)
        return false;
    for (size_t i = 0; i < edit->steps.count; i++)
        if (edit->steps.items[i].entity)
            return false;
    return edit->steps.count > 0;
}

void guesses_put_in(Guesses *guesses, World *world, ChangeList *changes)
{
    for (; guesses->shown < guesses->waiting.count; guesses->shown++) {
        Edit *edit = &guesses->waiting.items[guesses->shown].edit;
        if (!can_guess(edit))
            continue;
        if (!guesses->confirmed)
            guesses->confirmed = world_copy(world);
        // One that does not fit is not shown, and the server will say why.
        if (world_apply(
                world, edit,
                &(EditOptions){.allow_own_overlaps = guesses->waiting.items[guesses->shown].manner.is_copy,
                               .changes = changes,
                               .marks = &guesses->marks},
                NULL))
            continue;
    }
}

void guesses_take_out(Guesses *guesses, World *world, ChangeList *changes)
{
    guesses->shown = 0;
    if (!guesses->confirmed)
        return;
    Patch patch = {0};
    Map taken = {0};
    for (size_t i = 0; i < guesses->marks.count; i++) {
        const BrickId id = guesses->marks.items[i].id;
        if (map_get(&taken, id) == MAP_NONE)
            patch_take_brick(&patch, guesses->confirmed, id);
        map_put(&taken, id, 0);
    }
    world_destroy(guesses->confirmed);
    guesses->confirmed = NULL;
    const Err result = world_patch(world, &patch, changes, NULL);
    assert(result == ERR_NONE);
    (void)result;
    map_free(&taken);
    patch_free(&patch);
    array_free(&guesses->marks);
}

void guesses_clear(Guesses *guesses)
{
    assert(!guesses->confirmed);
    for (size_t i = 0; i < guesses->waiting.count; i++)
        edit_free(&guesses->waiting.items[i].edit);
    array_free(&guesses->waiting);
    guesses->shown = 0;
}
