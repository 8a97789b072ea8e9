#include "base/hash.h"
#include "world/revert_plan.h"
#include "world/survey.h"

enum {
    ASPECTS_OF_FITTINGS = ASPECT_COMPONENTS | ASPECT_ATTACHMENTS | ASPECT_WIRES,
    ASPECTS_BUT_WIRES =
        ASPECT_EXISTENCE | ASPECT_PLACE | ASPECT_PAINT | ASPECT_COMPONENTS | ASPECT_ATTACHMENTS,
};

Revert *revert_begin(const World *world, const Lineage *lineage)
{
    Revert *revert = NEW(Revert);
    *revert = (Revert){.world = world, .lineage = lineage, .is_one_moment = true};
    return revert;
}

uint64_t wire_key(BrickId target, const Wire *wire)
{
    return hash_join(hash_bytes(wire, sizeof *wire), target);
}

BrickWish *revert_find_brick(const Revert *revert, BrickId id)
{
    const uint32_t at = dense_get(&revert->brick_by_id, id);
    return at == MAP_NONE ? NULL : &revert->bricks.items[at];
}

EntityWish *revert_find_entity(const Revert *revert, uint32_t index)
{
    const uint32_t at = map_get(&revert->entity_by_index, index);
    return at == MAP_NONE ? NULL : &revert->entities.items[at];
}

void wish_fittings(BrickWish *wish, Fittings *fittings)
{
    fittings_release(wish->wanted.fittings);
    wish->wanted.fittings = fittings;
}

static BrickWish *open_brick(Revert *revert, const BrickDelta *brick)
{
    BrickWish *known = revert_find_brick(revert, brick->id);
    if (known)
        return known;
    BrickPlace *place = &revert->latest;
    BrickState now = {0};
    if (world_find_near(revert->world, brick->id, place))
        now = (BrickState){true, cell_brick(place->cell, place->row), cell_fittings(place->cell, place->row)};
    const BrickState *built = driven_find(&revert->lineage->driven, brick->id), wanted = built ? *built : now;
    fittings_retain(wanted.fittings);
    *dense_slot(&revert->brick_by_id, brick->id) = (uint32_t)revert->bricks.count;
    array_push(&revert->bricks,
               (BrickWish){.id = brick->id, .grid = brick->grid, .now = now, .wanted = wanted});
    return &revert->bricks.items[revert->bricks.count - 1];
}

static unsigned spared_aspects(const Revert *revert, BrickId id)
{
    const uint32_t aspects = map_get(&revert->spared_aspects, id);
    return aspects == MAP_NONE ? 0 : aspects;
}

// False if someone has changed it since.
static bool take_component(Fittings *fittings, const BrickDelta *brick, Name type)
{
    const Component *before = fittings_find(brick->before.fittings, type),
                    *after = fittings_find(brick->after.fittings, type),
                    *present = fittings_find(fittings, type);
    if (component_equal(before, after) || component_equal(present, before))
        return true;
    if (!component_equal(present, after) ||
        (!present && fittings->components.count >= LIMIT_COMPONENTS_PER_BRICK))
        return false;
    if (present) {
        blob_release(present->data);
        array_remove_unordered(&fittings->components, present - fittings->components.items);
    }
    if (before)
        few_push(&fittings->components, (Component){type, blob_retain(before->data)});
    return true;
}

static bool take_components(Fittings *fittings, const BrickDelta *brick)
{
    const Fittings *sides[] = {brick->after.fittings, brick->before.fittings};
    bool is_clean = true;
    for (size_t side = 0; side < COUNT_OF(sides); side++)
        for (size_t i = 0; sides[side] && i < sides[side]->components.count; i++)
            is_clean &= take_component(fittings, brick, sides[side]->components.items[i].type);
    return is_clean;
}

static void take_attachments(Fittings *fittings, const Fittings *before)
{
    few_free(&fittings->joints);
    if (before)
        few_copy(&fittings->joints, &before->joints);
    fittings->chip_grid = before ? before->chip_grid : 0;
}

static uint64_t port_key(const Wire *wire)
{
    return (uint64_t)wire->target_component << 32 | wire->target_port;
}

static bool is_spared(const Revert *revert, BrickId target, const Wire *wire)
{
    return map_get(&revert->spared_wires, wire_key(target, wire)) != MAP_NONE;
}

static bool cut_added_wires(const Revert *revert, Fittings *fittings, const BrickDelta *brick)
{
    WireList added = {0}, kept = {0};
    wires_missing_from(brick->after.fittings, brick->before.fittings, &added);
    Fittings *doomed = fittings_copy(NULL);
    for (size_t i = 0; i < added.count; i++)
        if (!is_spared(revert, brick->id, &added.items[i]))
            few_push(&doomed->wires, added.items[i]);
    const bool is_clean = doomed->wires.count == added.count;
    wires_missing_from(fittings, doomed, &kept);
    few_free(&fittings->wires);
    few_copy(&fittings->wires, &kept);
    fittings_release(doomed);
    array_free(&kept);
    array_free(&added);
    return is_clean;
}

// A wire does not return to an input that has been given another since.
static bool mend_cut_wires(const Revert *revert, Fittings *fittings, const BrickDelta *brick)
{
    WireList cut = {0}, newer = {0};
    wires_missing_from(brick->before.fittings, brick->after.fittings, &cut);
    wires_missing_from(fittings, brick->after.fittings, &newer);
    Map taken = {0};
    for (size_t i = 0; i < newer.count; i++)
        map_put(&taken, port_key(&newer.items[i]), 0);
    bool is_clean = true;
    for (size_t i = 0; i < cut.count; i++) {
        if (map_get(&taken, port_key(&cut.items[i])) == MAP_NONE &&
            !is_spared(revert, brick->id, &cut.items[i]))
            few_push(&fittings->wires, cut.items[i]);
        else
            is_clean = false;
    }
    map_free(&taken);
    array_free(&newer);
    array_free(&cut);
    return is_clean;
}

static void take_fittings(const Revert *revert, BrickWish *wish, const BrickDelta *brick, unsigned aspects)
{
    Fittings *fittings = fittings_copy(wish->wanted.fittings);
    if (aspects & ASPECT_COMPONENTS)
        wish->has_conflict |= !take_components(fittings, brick);
    if (aspects & ASPECT_ATTACHMENTS)
        take_attachments(fittings, brick->before.fittings);
    if (aspects & ASPECT_WIRES) {
        wish->has_conflict |= !cut_added_wires(revert, fittings, brick);
        wish->has_conflict |= !mend_cut_wires(revert, fittings, brick);
    }
    wish_fittings(wish, fittings);
    if (!(brick_differences(&wish->wanted, &brick->before) & ASPECTS_OF_FITTINGS))
        wish_fittings(wish, fittings_retain(brick->before.fittings)); // which have the old order too
}

static void take_change(const Revert *revert, BrickWish *wish, const BrickDelta *brick, unsigned aspects)
{
    // Components and wires are compared one by one.
    const unsigned changed_since =
        brick_differences(&wish->wanted, &brick->after) & (ASPECT_PLACE | ASPECT_PAINT | ASPECT_ATTACHMENTS);
    const unsigned taken =
        wish->wanted.exists ? aspects & ~(changed_since | spared_aspects(revert, brick->id)) : 0;
    wish->has_conflict |= taken != aspects;
    if (taken & ASPECT_PLACE) {
        const Traits traits = wish->wanted.brick.traits;
        wish->wanted.brick = brick->before.brick;
        wish->wanted.brick.traits = traits;
        wish->age = revert->age;
    }
    if (taken & ASPECT_PAINT)
        wish->wanted.brick.traits = brick->before.brick.traits;
    if (taken & ASPECTS_OF_FITTINGS)
        take_fittings(revert, wish, brick, taken);
}

static void take_making(Revert *revert, BrickWish *wish, const BrickDelta *brick)
{
    const Fittings *fittings = brick->after.fittings;
    for (size_t i = 0; fittings && i < fittings->wires.count; i++)
        map_put(&revert->inborn_wires, wire_key(brick->id, &fittings->wires.items[i]), 0);
    if (!wish->wanted.exists)
        return;
    WireList newer = {0}; // a wire that it has lost is nobody's work
    wires_missing_from(wish->wanted.fittings, fittings, &newer);
    if (newer.count || spared_aspects(revert, brick->id) ||
        brick_differences(&wish->wanted, &brick->after) & ASPECTS_BUT_WIRES)
        wish->has_conflict = true;
    else
        wish->wanted.exists = false;
    array_free(&newer);
}

static void take_removal(const Revert *revert, BrickWish *wish, const BrickDelta *brick)
{
    if (wish->wanted.exists)
        return;
    if (spared_aspects(revert, brick->id) & ASPECT_EXISTENCE) {
        wish->has_conflict = true;
        return;
    }
    wish_fittings(wish, fittings_retain(brick->before.fittings));
    wish->wanted = brick->before;
    wish->age = revert->age;
}

static void take_brick(Revert *revert, const BrickDelta *brick)
{
    BrickWish *wish = open_brick(revert, brick);
    const unsigned aspects = brick_differences(&brick->before, &brick->after);
    wish->earliest = &brick->before;
    wish->touched |= aspects;
    revert->age++;
    if (!brick->before.exists)
        take_making(revert, wish, brick);
    else if (!brick->after.exists)
        take_removal(revert, wish, brick);
    else
        take_change(revert, wish, brick, aspects);
}

static Entity with_motion_of(Entity entity, const Entity *other)
{
    entity_copy_whereabouts(&entity, other);
    return entity;
}

// An entity's place goes back apart from the rest of it, if no edit has put it anywhere else since. Where it
// has fallen or been driven to does not count.
static void take_entity_change(EntityWish *wish, const Entity *before, const Entity *after)
{
    const Entity present = wish->wanted, present_rest = with_motion_of(present, after);
    const bool has_moved = !poses_equal(before->pose, after->pose) ||
                           !poses_equal(entity_home(before), entity_home(after)),
               goes_back = has_moved && poses_equal(entity_home(&present), entity_home(after)),
               is_as_left = entity_equal(&present_rest, after);
    const Entity earlier_rest = with_motion_of(*before, after);
    wish->wanted = with_motion_of(is_as_left ? *before : present, goes_back ? before : &present);

    wish->has_conflict |=
        !goes_back && (has_moved ? entity_equal(&earlier_rest, after) || !is_as_left : !is_as_left);
}

static bool is_as_made(const EntityWish *wish, const Entity *made)
{
    Entity present = with_motion_of(wish->wanted, made);
    present.is_frozen = made->is_frozen;
    return entity_equal(&present, made);
}

static void take_entity(Revert *revert, const EntityDelta *entity)
{
    if (!revert_find_entity(revert, entity->index)) {
        const Entity *now = world_entity(revert->world, entity->index);
        map_put(&revert->entity_by_index, entity->index, (uint32_t)revert->entities.count);
        array_push(&revert->entities, (EntityWish){.index = entity->index,
                                                   .now = now,
                                                   .wanted = now ? *now : (Entity){0},

                                                   .is_wanted = now != NULL});
    }
    EntityWish *wish = &revert->entities.items[map_get(&revert->entity_by_index, entity->index)];
    const bool is_others = map_get(&revert->spared_entities, entity->index) != MAP_NONE;
    wish->earliest = entity->before;
    wish->is_made = !entity->before;
    if (!entity->before) {
        wish->is_wanted = wish->is_wanted && (is_others || !is_as_made(wish, entity->after));
        wish->has_conflict = wish->stays_whole = wish->is_wanted;
    } else if (is_others) {
        wish->has_conflict = true;
    } else if (entity->after && wish->is_wanted) {
        take_entity_change(wish, entity->before, entity->after);
    } else if (!entity->after && !wish->is_wanted) {
        wish->wanted = *entity->before;
        wish->is_wanted = true;
    }
}

void revert_take(Revert *revert, const Delta *delta)
{
    revert->is_one_moment &= !revert->age && !delta->is_folded;
    if (!revert->bricks.count && delta->bricks.count)
        array_reserve(&revert->bricks, delta->bricks.count);
    for (size_t i = delta->bricks.count; i--;)
        take_brick(revert, &delta->bricks.items[i]);
    for (size_t i = delta->entities.count; i--;)
        take_entity(revert, &delta->entities.items[i]);
}

static void spare_wires(Revert *revert, const BrickDelta *brick)
{
    WireList changed = {0};
    wires_missing_from(brick->before.fittings, brick->after.fittings, &changed);
    wires_missing_from(brick->after.fittings, brick->before.fittings, &changed);
    for (size_t i = 0; i < changed.count; i++)
        map_put(&revert->spared_wires, wire_key(brick->id, &changed.items[i]), 0);
    array_free(&changed);
}

void revert_spare(Revert *revert, const Delta *delta)
{
    for (size_t i = 0; i < delta->bricks.count; i++) {
        const BrickDelta *brick = &delta->bricks.items[i];
        const unsigned aspects = brick_differences(&brick->before, &brick->after);
        if (aspects & ASPECT_WIRES)
            spare_wires(revert, brick);
        if (!(aspects & ASPECTS_BUT_WIRES))
            continue;
        const BrickWish *wish = revert_find_brick(revert, brick->id);
        const bool is_latest = !wish || !(wish->touched & ASPECTS_BUT_WIRES);
        map_put(&revert->spared_aspects, brick->id,
                is_latest ? ASPECTS_BUT_WIRES
                          : (spared_aspects(revert, brick->id) | aspects) & ASPECTS_BUT_WIRES);
    }
    for (size_t i = 0; i < delta->entities.count; i++)
        map_put(&revert->spared_entities, delta->entities.items[i].index, 0);
}

static void write_entity(const EntityWish *wish, Edit *edit, RevertReport *report)
{
    const Entity *wanted = wish->is_wanted ? &wish->wanted : NULL;
    report->left += wish->has_conflict && !entity_equal(wanted, wish->earliest);
    if (entity_equal(wanted, wish->now))
        return;
    if (wanted)
        edit_put_entity(edit, wanted);
    else
        edit_remove_entity(edit, wish->index);
}

static void write_brick(const BrickWish *wish, Edit *edit, RevertReport *report)
{
    // A conflict on the way does not matter if an older edit's state is there anyway.
    if (wish->has_conflict && brick_differences(&wish->wanted, wish->earliest) & wish->touched) {
        report->left++;
        report->blocked += wish->is_blocked;
    }
    const unsigned aspects = brick_differences(&wish->now, &wish->wanted);
    if (!wish->wanted.exists) {
        if (wish->now.exists)
            edit_remove(edit, wish->id);
        return;
    }
    if (!wish->now.exists) {
        edit_add(edit, wish->grid, &wish->wanted.brick);
        edit->steps.items[edit->steps.count - 1].id = wish->id;
    } else if (aspects & (ASPECT_PLACE | ASPECT_PAINT)) {
        edit_change(edit, wish->id, &wish->wanted.brick);
    }
    if (aspects & ASPECTS_OF_FITTINGS)
        edit_fit(edit, wish->id, wish->wanted.fittings);
}

RevertReport revert_finish(Revert *revert, Edit *out)
{
    revert_settle(revert);
    RevertReport report = {0};
    *out = (Edit){0};
    if (revert->bricks.count > EDIT_LARGE_STEPS)
        array_reserve(&out->steps, revert->bricks.count);
    for (size_t i = 0; i < revert->entities.count; i++) // first, because bricks need their grids
        write_entity(&revert->entities.items[i], out, &report);
    for (size_t i = revert->bricks.count; i--;) {
        write_brick(&revert->bricks.items[i], out, &report);
        fittings_release(revert->bricks.items[i].wanted.fittings);
    }
    array_free(&revert->bricks);
    array_free(&revert->entities);
    dense_free(&revert->brick_by_id);
    Map *maps[] = {&revert->entity_by_index, &revert->spared_aspects, &revert->spared_entities,
                   &revert->spared_wires, &revert->inborn_wires};
    for (size_t i = 0; i < COUNT_OF(maps); i++)
        map_free(maps[i]);
    free(revert);
    return report;
}
