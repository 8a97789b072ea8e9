// world_apply: drafts an edit, checks the draft, and only then writes it.
#include "platform/thread.h"
#include "world/changes.h"
#include "world/draft.h"
#include "world/query.h"
#include "world/splice.h"

#include <assert.h>
#include <inttypes.h>

typedef struct {
    const Draft *draft;
    const EditOptions *options;
    Delta *delta;
    Thread *thread; // that is finishing it, if any
} Account;

static Delta *delta_of_entities(const Draft *draft)
{
    Delta *delta = delta_create();
    for (size_t i = 0; i < draft->entities.count; i++) {
        const EntityDraft *entity = &draft->entities.items[i];
        delta_add_entity(delta, entity->index, world_entity(draft->world, entity->index), entity->after);
    }
    return delta;
}

// It reads nothing of the world, which may meanwhile be written.
static void finish_delta(void *context)
{
    const Account *account = context;
    const Draft *draft = account->draft;
    if (draft->bricks.count)
        array_reserve(&account->delta->bricks, draft->bricks.count);
    for (size_t i = 0; i < draft->bricks.count; i++) {
        const BrickDraft *brick = &draft->bricks.items[i];
        delta_add_brick(account->delta, &(BrickDelta){brick->id, brick->grid, brick->before, brick->after});
    }
    delta_trim(account->delta);
    if (account->options->watch)
        account->options->watch(account->options->context, account->delta);
}

static int bricks_gained(const BrickDraft *brick)
{
    return brick->after.exists - brick->before.exists;
}

static Err check_brick_count(const Draft *draft, const EditOptions *options, Error *error)
{
    const uint64_t limit =
        options->brick_limit && options->brick_limit < LIMIT_BRICKS ? options->brick_limit : LIMIT_BRICKS;
    const int64_t gained = draft->bricks_gained;
    if (gained > 0 && draft->world->brick_count + (uint64_t)gained > limit)
        return error_set(error, ERR_LIMIT, "this world holds at most %" PRIu64 " bricks", limit);
    return ERR_NONE;
}

static Err check_removed_entities(const Draft *draft, Error *error)
{
    if (!draft->entities.count)
        return ERR_NONE;
    int64_t *gained = NEW_ARRAY(int64_t, draft->entities.count);
    for (size_t i = 0; i < draft->bricks.count; i++) {
        const uint32_t carrier = map_get(&draft->entity_by_index, draft->bricks.items[i].grid);
        if (carrier != MAP_NONE)
            gained[carrier] += bricks_gained(&draft->bricks.items[i]);
    }
    Err result = ERR_NONE;
    for (size_t i = 0; i < draft->entities.count && !result; i++) {
        const EntityDraft *entity = &draft->entities.items[i];
        const Grid *grid = world_grid(draft->world, entity->index);
        if (!entity->after && (grid ? (int64_t)grid->brick_count : 0) + gained[i] != 0)
            result = error_set(error, ERR_INVALID, "entity %u still carries bricks", entity->index);
    }
    free(gained);
    return result;
}

typedef struct {
    const Draft *draft;
    BrickId placed, tolerated_below;
} Placing;

static bool is_out_of_the_way(const void *context, BrickId id)
{
    const Placing *placing = context;
    const BrickDraft *other = draft_find(placing->draft, id);
    return (other && draft_alters_space(other)) ||
           (id < placing->tolerated_below && placing->placed < placing->tolerated_below);
}

static bool is_itself(const void *context, BrickId id)
{
    return id == ((const Placing *)context)->placed;
}

static bool takes_new_space(const BrickDraft *brick)
{
    return brick->after.exists && draft_alters_space(brick);
}

// A world of those bricks alone, for the sake of its index. Empties the splice.
static World *world_of(Splice *splice, const Draft *draft)
{
    World *world = world_create_with(draft->world->catalog);
    splice_commit(splice, world, NULL);
    return world;
}

// Finds the placed bricks that overlap each other. May be NULL when there are fewer than two.
static World *world_of_placed(const Draft *draft)
{
    Splice splice = {0};
    for (size_t i = 0; draft->bricks.count > 1 && i < draft->bricks.count; i++) {
        const BrickDraft *brick = &draft->bricks.items[i];
        if (takes_new_space(brick))
            splice_put(&splice, brick->grid, brick->id, &brick->after.brick, NULL);
    }
    return splice.row_count ? world_of(&splice, draft) : NULL;
}

// Only bricks from `first` on can be in the way of a loaded one, which may lie in a heap of thousands. NULL
// when gathering them would cost more than the edit does.
static World *world_of_newer(const Draft *draft, BrickId first)
{
    if (draft->world->next_id - first > draft->bricks.count)
        return NULL;
    Splice splice = {0};
    BrickPlace place;
    for (BrickId id = first; id < draft->world->next_id; id++) {
        if (world_find(draft->world, id, &place)) {
            const Brick brick = cell_brick(place.cell, place.row);
            splice_put(&splice, place.grid, id, &brick, NULL);
        }
    }
    return world_of(&splice, draft);
}

// Whether nothing stands near the next bricks. Neighbours in an edit are mostly neighbours in space.
static bool is_run_clear(const Draft *draft, size_t first, size_t end)
{
    Box bounds = box_empty();
    const GridId grid = draft->bricks.items[first].grid;
    for (size_t i = first; i < end; i++) {
        const BrickDraft *brick = &draft->bricks.items[i];
        if (brick->grid != grid)
            return false;
        if (brick->after.exists)
            bounds = box_union(bounds, brick_box(draft->world->catalog, &brick->after.brick));
    }
    return box_is_empty(bounds) || world_is_clear(draft->world, grid, bounds);
}

static Err check_overlaps(const Draft *draft, BrickId tolerated_below, bool allow_own, Error *error)
{
    enum { RUN = 32 };
    bool is_clear = false;
    // What an inverse puts back stood together before.
    World *placed = tolerated_below || allow_own ? NULL : world_of_placed(draft);
    World *newer = tolerated_below ? world_of_newer(draft, tolerated_below) : NULL;
    Err result = ERR_NONE;
    for (size_t i = 0; i < draft->bricks.count && !result; i++) {
        const BrickDraft *brick = &draft->bricks.items[i];
        const Placing placing = {draft, brick->id, tolerated_below};
        const World *standing = newer && brick->id < tolerated_below ? newer : draft->world;
        if (i % RUN == 0)
            is_clear = i + RUN <= draft->bricks.count && is_run_clear(draft, i, i + RUN);
        if (!takes_new_space(brick))
            continue;
        if (!is_clear &&
            world_find_overlap(standing, brick->grid, &brick->after.brick, is_out_of_the_way, &placing))
            result = error_set(error, ERR_OVERLAP, "another brick is in the way");
        else if (placed && world_find_overlap(placed, brick->grid, &brick->after.brick, is_itself, &placing))
            result = error_set(error, ERR_OVERLAP, "two of the placed bricks overlap");
    }
    world_destroy(newer);
    world_destroy(placed);
    return result;
}

static void invert_brick(const BrickDraft *brick, Edit *inverse)
{
    if (!brick->before.exists) {
        if (brick->after.exists)
            edit_remove(inverse, brick->id);
        return;
    }
    if (!brick->after.exists) {
        edit_add(inverse, brick->grid, &brick->before.brick);
        inverse->steps.items[inverse->steps.count - 1].id = brick->id;
    } else if (draft_alters_brick(brick)) {
        edit_change(inverse, brick->id, &brick->before.brick);
    }
    if (brick->is_refitted)
        edit_fit(inverse, brick->id, brick->before.fittings);
}

static void invert(const Draft *draft, Edit *inverse)
{
    inverse->tolerated_below = draft->world->first_edited_id;
    // Entities come first, because bricks need their grids. That a removed one is empty is checked last
    // anyway.
    for (size_t i = 0; i < draft->entities.count; i++) {
        const EntityDraft *entity = &draft->entities.items[i];
        const Entity *before = world_entity(draft->world, entity->index);
        if (before)
            edit_put_entity(inverse, before);
        else if (entity->after)
            edit_remove_entity(inverse, entity->index);
    }
    for (size_t i = 0; i < draft->bricks.count; i++)
        invert_brick(&draft->bricks.items[i], inverse);
}

static void report_marks(const BrickDraft *brick, MarkList *marks)
{
    const Int3 from =
        brick->before.exists ? grid_chunk_index(brick->grid, brick->before.brick.position) : int3(0, 0, 0);
    if (brick->before.exists)
        array_push(marks, (Mark){brick->id, brick->grid, from});
    const Int3 to = brick->after.exists ? grid_chunk_index(brick->grid, brick->after.brick.position) : from;
    if (brick->after.exists && !(brick->before.exists && int3_equal(from, to)))
        array_push(marks, (Mark){brick->id, brick->grid, to});
}

// Either may be NULL.
static void report(const Draft *draft, ChangeList *changes, MarkList *marks)
{
    if (marks)
        array_reserve(marks, marks->count + draft->bricks.count + 1);
    const Catalog *catalog = draft->world->catalog;
    ChangeGatherer gatherer = {.list = changes};
    for (size_t i = 0; i < draft->bricks.count; i++) {
        const BrickDraft *brick = &draft->bricks.items[i];
        if (marks)
            report_marks(brick, marks);
        if (brick->before.exists)
            changes_add(&gatherer, brick->grid, brick_box(catalog, &brick->before.brick));
        if (brick->after.exists)
            changes_add(&gatherer, brick->grid, brick_box(catalog, &brick->after.brick));
    }
    map_free(&gatherer.by_block);
    for (size_t i = 0; changes && i < draft->entities.count; i++) {
        const Grid *grid = world_grid(draft->world, draft->entities.items[i].index);
        if (grid && grid->brick_count)
            array_push(changes, (Change){grid->id, grid_bounds(grid)});
    }
}

static void commit(const Draft *draft, World *world)
{
    Splice splice = {0};
    for (size_t i = 0; i < draft->bricks.count; i++) {
        const BrickDraft *brick = &draft->bricks.items[i];
        const Int3 from = brick->before.brick.position;
        if (brick->before.exists && !(brick->after.exists && int3_equal(from, brick->after.brick.position)))
            splice_remove(&splice, brick->grid, brick->id, from);
        if (brick->after.exists)
            splice_put(&splice, brick->grid, brick->id, &brick->after.brick, brick->after.fittings);
    }
    splice_commit(&splice, world, NULL);
    world->next_id = draft->next_id;

    for (size_t i = 0; i < draft->entities.count; i++) {
        const EntityDraft *entity = &draft->entities.items[i];
        if (entity->after)
            world_put_entity(world, entity->after);
        else if (world_entity(world, entity->index))
            world_drop_entity(world, entity->index);
    }
}

static Err draft_and_check(Draft *draft, const World *world, const Edit *edit, Account *account, Error *error)
{
    const EditOptions *options = account->options;
    assert(!options->judge || !options->watch);
    TRY(draft_make(draft, world, edit, error));
    if (options->judge || options->watch || options->delta)
        account->delta = delta_of_entities(draft);
    if (options->watch)
        account->thread = thread_start(finish_delta, account);
    else if (account->delta)
        finish_delta(account);
    if (options->judge)
        TRY(options->judge(options->context, account->delta, error));
    TRY(check_brick_count(draft, options, error));
    TRY(check_removed_entities(draft, error));
    return options->allow_overlaps
               ? ERR_NONE
               : check_overlaps(draft, edit->tolerated_below, options->allow_own_overlaps, error);
}

Err world_apply(World *world, Edit *edit, const EditOptions *options, Error *error)
{
    const EditOptions defaults = {0};
    if (!options)
        options = &defaults;
    Draft draft;
    Account account = {&draft, options, NULL, NULL};
    const Err result = draft_and_check(&draft, world, edit, &account, error);
    const bool applies = result == ERR_NONE && !options->is_trial;
    if (applies) {
        if (options->inverse)
            invert(&draft, options->inverse);
        if (options->changes || options->marks)
            report(&draft, options->changes, options->marks);
        commit(&draft, world);
        for (size_t i = 0, added = 0; i < edit->steps.count; i++)
            if (edit->steps.items[i].kind == STEP_ADD)
                edit->steps.items[i].id = draft.added_ids.items[added++];
    }
    if (account.thread)
        thread_join(account.thread);
    if (applies && options->delta)
        *options->delta = delta_retain(account.delta);
    delta_release(account.delta);
    draft_free(&draft);
    return result;
}

BrickId world_next_brick_id(const World *world)
{
    return world->next_id;
}

uint32_t world_next_entity_index(const World *world, uint32_t least)
{
    uint32_t index = least > world->about.next_entity_index ? least : world->about.next_entity_index;
    // A file may hold a grid without an entity, or a count that is too low.
    while (index < UINT32_MAX &&
           (index <= GRID_MAIN || world_grid(world, index) || world_entity(world, index)))
        index++;
    return index;
}
