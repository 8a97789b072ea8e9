#include "world/query.h"
#include "world/revert_plan.h"
#include "world/splice.h"
#include "world/survey.h"

// What must stay, because someone else's work depends on it.

static bool is_to_go(const BrickWish *wish)
{
    return wish && wish->now.exists && !wish->wanted.exists;
}

static void keep(BrickWish *wish)
{
    wish->wanted.exists = wish->has_conflict = true;
}

static void keep_sources_of(Revert *revert, BrickId target)
{
    const BrickWish *wish = revert_find_brick(revert, target);
    const BrickState state = wish ? wish->wanted : world_brick_state(revert->world, target, NULL);
    for (size_t i = 0; state.exists && state.fittings && i < state.fittings->wires.count; i++) {
        const Wire *wire = &state.fittings->wires.items[i];
        BrickWish *source = revert_find_brick(revert, wire->source);
        if (is_to_go(source) && map_get(&revert->inborn_wires, wire_key(target, wire)) == MAP_NONE)
            keep(source);
    }
}

static void keep_sources(Revert *revert)
{
    Map seen = {0};
    for (size_t i = 0; i < revert->bricks.count; i++) {
        const Fittings *fittings =
            is_to_go(&revert->bricks.items[i]) ? revert->bricks.items[i].now.fittings : NULL;
        for (size_t at = 0; fittings && at < fittings->listeners.count; at++) {
            if (map_get(&seen, fittings->listeners.items[at]) == MAP_NONE)
                keep_sources_of(revert, fittings->listeners.items[at]);
            map_put(&seen, fittings->listeners.items[at], 0);
        }
    }
    map_free(&seen);
}

typedef struct {
    int64_t bricks, holders;
} Use;

// `uses` is in the order of the entities' wishes.
static void count_uses(const Revert *revert, GridId grid, const BrickState *state, int sign, Use *uses)
{
    if (!state->exists)
        return;
    const uint32_t carrier = map_get(&revert->entity_by_index, grid);
    if (carrier != MAP_NONE)
        uses[carrier].bricks += sign;
    for (size_t i = 0; i < attachment_count(state->fittings); i++) {
        const uint32_t held = map_get(&revert->entity_by_index, attachment_at(state->fittings, i));
        if (held != MAP_NONE)
            uses[held].holders += sign;
    }
}

static void keep_used_entities(Revert *revert)
{
    Use *uses = NEW_ARRAY(Use, revert->entities.count);
    for (size_t i = 0; i < revert->bricks.count; i++) {
        const BrickWish *wish = &revert->bricks.items[i];
        count_uses(revert, wish->grid, &wish->now, -1, uses);
        count_uses(revert, wish->grid, &wish->wanted, 1, uses);
    }
    for (size_t i = 0; i < revert->entities.count; i++) {
        EntityWish *wish = &revert->entities.items[i];
        if (!wish->is_made || !wish->now)
            continue;
        const Grid *grid = world_grid(revert->world, wish->index);
        wish->stays_whole |= lineage_holders(revert->lineage, wish->index) + uses[i].holders > 0;
        if (wish->stays_whole || (grid ? (int64_t)grid_brick_count(grid) : 0) + uses[i].bricks > 0)
            wish->is_wanted = wish->has_conflict = true;
    }
    free(uses);
}

// The bricks of an entity that stays whole, and the microchip around one that stays at all.
static bool keep_parts_of_entities(Revert *revert)
{
    bool has_kept = false;
    for (size_t i = 0; i < revert->bricks.count; i++) {
        BrickWish *wish = &revert->bricks.items[i];
        if (!is_to_go(wish))
            continue;
        const EntityWish *carrier = revert_find_entity(revert, wish->grid),
                         *inside = wish->wanted.fittings
                                       ? revert_find_entity(revert, wish->wanted.fittings->chip_grid)
                                       : NULL;
        if ((carrier && carrier->stays_whole) || (inside && inside->is_made && inside->is_wanted)) {
            keep(wish);
            has_kept = true;
        }
    }
    return has_kept;
}

// What has no room.

typedef struct {
    Revert *revert;
    World *arrivals; // the bricks that want a new place, for the sake of its index; made on first use
    ARRAY(BrickWish *) stayers; // that were to leave their place, and now stand in others' way
} Room;

static bool is_arriving(const BrickWish *wish)
{
    return brick_takes_new_space(&wish->now, &wish->wanted);
}

static int compare_wishes(const void *a, const void *b)
{
    return COMPARE((*(const BrickWish *const *)a)->id, (*(const BrickWish *const *)b)->id);
}

static const World *arrivals_of(Room *room)
{
    if (room->arrivals)
        return room->arrivals;
    ARRAY(const BrickWish *) sorted = {0};
    for (size_t i = 0; i < room->revert->bricks.count; i++)
        if (is_arriving(&room->revert->bricks.items[i]))
            array_push(&sorted, &room->revert->bricks.items[i]);
    if (sorted.count)
        qsort(sorted.items, sorted.count, sizeof(const BrickWish *), compare_wishes);
    Splice splice = {0};
    for (size_t i = 0; i < sorted.count; i++)
        splice_put(&splice, sorted.items[i]->grid, sorted.items[i]->id, &sorted.items[i]->wanted.brick, NULL);
    array_free(&sorted);
    room->arrivals = world_create_with(world_catalog(room->revert->world));
    splice_commit(&splice, room->arrivals, NULL);
    return room->arrivals;
}

typedef struct {
    const Revert *revert;
    BrickId id;
    uint32_t batch;
} Asker;

static bool is_harmless_stander(const void *context, BrickId id)
{
    const Asker *asker = context;
    if (asker->batch && asker->batch == lineage_batch(asker->revert->lineage, id, NULL))
        return true;
    const BrickWish *wish = revert_find_brick(asker->revert, id);
    return wish && (!wish->wanted.exists || is_arriving(wish));
}

static bool is_harmless_arrival(const void *context, BrickId id)
{
    const Asker *asker = context;
    const BrickWish *wish = revert_find_brick(asker->revert, id);
    return id == asker->id || !is_arriving(wish) ||
           (asker->batch && asker->batch == lineage_batch(asker->revert->lineage, id, &wish->wanted.brick));
}

static Asker asker_of(const Revert *revert, const BrickWish *wish)
{
    return (Asker){revert, wish->id, lineage_batch(revert->lineage, wish->id, &wish->wanted.brick)};
}

static BrickWish *find_rival(Room *room, const BrickWish *wish)
{
    const Asker asker = asker_of(room->revert, wish);
    return revert_find_brick(
        room->revert,
        world_find_overlap(arrivals_of(room), wish->grid, &wish->wanted.brick, is_harmless_arrival, &asker));
}

static void turn_away(Room *room, BrickWish *wish)
{
    wish->has_conflict = wish->is_blocked = true;
    wish->wanted.exists = wish->now.exists;
    if (!wish->now.exists)
        return;
    const Traits traits = wish->wanted.brick.traits;
    wish->wanted.brick = wish->now.brick;
    wish->wanted.brick.traits = traits;
    array_push(&room->stayers, wish);
}

static void block(Room *room, BrickWish *wish)
{
    turn_away(room, wish);
    while (room->stayers.count) {
        const BrickWish *stayer = room->stayers.items[--room->stayers.count];
        for (BrickWish *rival; (rival = find_rival(room, stayer));)
            turn_away(room, rival);
    }
}

static void find_room(Revert *revert)
{
    Room room = {.revert = revert};
    for (size_t i = 0; i < revert->bricks.count; i++) {
        BrickWish *wish = &revert->bricks.items[i];
        const Asker asker = asker_of(revert, wish);
        if (is_arriving(wish) &&
            world_find_overlap(revert->world, wish->grid, &wish->wanted.brick, is_harmless_stander, &asker))
            block(&room, wish);
    }
    // Of two that held one place in turn, the later returns. The first batch is found by its rivals, which
    // spares the search among the heaps that files hold.
    for (size_t i = 0; i < revert->bricks.count && !revert->is_one_moment; i++) {
        BrickWish *wish = &revert->bricks.items[i], *rival;
        while (is_arriving(wish) && asker_of(revert, wish).batch != 1 && (rival = find_rival(&room, wish)))
            block(&room, rival->age < wish->age ? wish : rival);
    }
    array_free(&room.stayers);
    world_destroy(room.arrivals);
}

// What has nothing left to belong to.

static bool grid_remains(const Revert *revert, GridId grid)
{
    const EntityWish *carrier = revert_find_entity(revert, grid);
    return carrier ? carrier->is_wanted : world_takes_bricks(revert->world, grid);
}

// Bricks whose grid is gone, and the inside of a microchip that does not return.
static bool drop_orphans(Revert *revert)
{
    bool has_dropped = false;
    for (size_t i = 0; i < revert->bricks.count; i++) {
        BrickWish *wish = &revert->bricks.items[i];
        if (wish->wanted.exists && !wish->now.exists && !grid_remains(revert, wish->grid)) {
            wish->wanted.exists = false;
            wish->has_conflict = true;
        }
        if (wish->wanted.exists || !wish->has_conflict || !wish->wanted.fittings)
            continue;
        EntityWish *inside = revert_find_entity(revert, wish->wanted.fittings->chip_grid);
        if (inside && inside->is_wanted && !inside->now) {
            inside->is_wanted = false;
            inside->has_conflict = has_dropped = true;
        }
    }
    return has_dropped;
}

static bool brick_remains(const Revert *revert, BrickId id)
{
    const BrickWish *wish = revert_find_brick(revert, id);
    return wish ? wish->wanted.exists : world_brick_state(revert->world, id, NULL).exists;
}

static void drop_loose_wires(const Revert *revert, BrickWish *wish)
{
    const Fittings *fittings = wish->wanted.fittings;
    Fittings *mended = NULL;
    for (size_t i = 0; wish->wanted.exists && fittings && i < fittings->wires.count; i++) {
        const bool remains = brick_remains(revert, fittings->wires.items[i].source);
        if (!remains && !mended) {
            mended = fittings_copy(fittings);
            mended->wires.count = (uint32_t)i;
        } else if (remains && mended) {
            few_push(&mended->wires, fittings->wires.items[i]);
        }
    }
    if (mended) {
        wish_fittings(wish, mended);
        wish->has_conflict = true;
    }
}

void revert_settle(Revert *revert)
{
    keep_sources(revert);
    if (revert->entities.count) {
        do
            keep_used_entities(revert);
        while (keep_parts_of_entities(revert));
    }
    find_room(revert);
    while (drop_orphans(revert))
        continue;
    for (size_t i = 0; i < revert->bricks.count; i++)
        drop_loose_wires(revert, &revert->bricks.items[i]);
}
