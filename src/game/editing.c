// A player's own edits, and undoing them.
#include "base/dense_map.h"
#include "game/records.h"
#include "world/renumber.h"
#include "world/value.h"

#include "base/text.h"
#include "world/parts/part.h"
#include <inttypes.h>
#include <stdio.h>

#define FASTEST 100000.0F // units or radians a second

static Err check_size(const Catalog *catalog, const Brick *brick, Error *error)
{
    TRY(brick_check(catalog, brick, error));
    const Kind *kind = catalog_kind(catalog, brick->kind);
    if (text_starts_with(catalog_text(catalog, kind->asset), "Entity_"))
        return error_set(error, ERR_INVALID, "that is an entity, and no brick");
    if (asset_is_form(catalog_text(catalog, kind->asset)))
        return part_kind_check(catalog, brick->kind, error);
    // Bricks with no volume overlap nothing, so any number could be heaped on one spot.
    if (kind->shape ? shape_allows_size(kind->shape, kind->half)
                    : kind->half.x && kind->half.y && kind->half.z)
        return ERR_NONE;
    return error_set(error, ERR_INVALID, "%s does not come in that size",
                     kind->shape ? kind->shape->title : "that brick");
}

static Err claim_entity(const World *world, OwnerId owner, Entity *entity, Error *error)
{
    const Entity *before = world_entity(world, entity->index);
    entity->owner = before ? before->owner : owner;
    entity->original_owner = before ? before->original_owner : owner;
    entity->spawn_instance = before ? before->spawn_instance : 0;
    if (!isfinite(entity->life_span) || entity->life_span < 0)
        return error_set(error, ERR_INVALID, "an entity's life span must be zero or more seconds");
    if (vec3_length(entity->velocity) > FASTEST || vec3_length(entity->angular_velocity) > FASTEST)
        return error_set(error, ERR_LIMIT, "that entity would move too fast");
    return ERR_NONE;
}

// Overwrites what is not for a player to choose.
static Err claim_step(const World *world, OwnerId owner, Step *step, DenseMap *sound_kinds, Error *error)
{
    if (step->kind == STEP_PUT_ENTITY)
        return claim_entity(world, owner, step->entity, error);
    if (step->kind != STEP_ADD && step->kind != STEP_CHANGE)
        return ERR_NONE;
    if (step->kind == STEP_ADD)
        step->id = 0;
    Brick before;
    const bool existed = step->id && world_get(world, step->id, &before);
    step->brick.traits.owner = existed ? before.traits.owner : owner;
    step->brick.traits.original_owner = existed ? before.traits.original_owner : owner;
    // A file may hold a brick of any size, and it can still be painted and moved.
    if ((existed && before.kind == step->brick.kind) || dense_get(sound_kinds, step->brick.kind) != MAP_NONE)
        return ERR_NONE;
    *dense_slot(sound_kinds, step->brick.kind) = 0;
    return check_size(world_catalog(world), &step->brick, error);
}

// Only fittings and entities name other things, and most edits have few.
static bool may_name_bricks(const Edit *edit, DenseMap *named)
{
    bool names_any = false;
    for (size_t i = 0; i < edit->steps.count; i++) {
        const Step *step = &edit->steps.items[i];
        if (step->kind != STEP_ADD)
            *dense_slot(named, step->id) = 0;
        names_any |= step->entity && value_has_references(step->entity->data);
        for (size_t at = 0; step->fittings && at < step->fittings->wires.count; at++)
            *dense_slot(named, step->fittings->wires.items[at].source) = 0;
        for (size_t at = 0; step->fittings && at < step->fittings->components.count; at++)
            names_any |= value_has_references(step->fittings->components.items[at].data);
    }
    return names_any;
}

// Past the last entity index, world_apply() refuses.
bool number_new_things(const World *world, Edit *edit)
{
    Renumbering numbers = {0};
    DenseMap named = {0};
    const bool may_name_any = may_name_bricks(edit, &named);
    BrickId id = world_next_brick_id(world);
    uint32_t index = 0;
    for (size_t i = 0; i < edit->steps.count; i++) {
        Step *step = &edit->steps.items[i];
        if (step->kind == STEP_ADD) {
            if (step->id >= LIMIT_BRICK_IDS && (may_name_any || dense_get(&named, step->id) != MAP_NONE))
                map_put(&numbers.bricks, step->id, id);
            step->id = 0;
            id++;
        }
        if (step->kind != STEP_PUT_ENTITY || step->entity->index <= GRID_MAIN ||
            world_entity(world, step->entity->index) ||
            map_get(&numbers.entities, step->entity->index) != MAP_NONE)
            continue;
        index = index == UINT32_MAX ? index : world_next_entity_index(world, index + 1);
        map_put(&numbers.entities, step->entity->index, index == UINT32_MAX ? 0 : index);
    }
    if (numbers.bricks.count || numbers.entities.count)
        renumber_edit(&numbers, edit);
    renumbering_free(&numbers);
    dense_free(&named);
    return index || id != world_next_brick_id(world);
}

Err claim_steps(const World *world, OwnerId owner, Edit *edit, Error *error)
{
    edit->tolerated_below = 0;
    DenseMap sound_kinds = {0};
    Err result = ERR_NONE;
    for (size_t i = 0; i < edit->steps.count && !result; i++)
        result = claim_step(world, owner, &edit->steps.items[i], &sound_kinds, error);
    dense_free(&sound_kinds);
    return result;
}

Act act_of_edit(const Game *game, const Member *member, EditManner manner)
{
    manner.is_copy &= member_may(game, member, PERMISSION_LOAD_BRICKS);
    return (Act){member, DEED_EDIT, NO_WARRANT, .manner = manner};
}

Err give_owner_row(Game *game, Member *member, Error *error)
{
    return catalog_add_owner(world_catalog(game->world), member->uuid, member->name, member->name,
                             &member->owner, error);
}

static Err claim_and_commit(Game *game, Act act, Edit *edit, bool is_trial, Error *error)
{
    act.is_trial = is_trial;
    TRY(claim_steps(game->world, act.actor->owner, edit, error));
    return game_commit(game, &act, edit, error);
}

Err game_edit_so(Game *game, Member *member, Edit *edit, EditManner manner, Error *error)
{
    if (edit->steps.count == 0)
        return error_set(error, ERR_INVALID, "the edit is empty");
    for (size_t i = 0; manner.keeps_motion && i < edit->steps.count; i++) {
        Entity *entity = edit->steps.items[i].entity;
        if (entity && world_entity(game->world, entity->index))
            entity_copy_whereabouts(entity, world_entity(game->world, entity->index));
    }
    const Act act = act_of_edit(game, member, manner);
    // The catalog's owners are few and stay for good, so an edit that is refused must not take a row.
    if (number_new_things(game->world, edit) && member->owner == OWNER_PUBLIC) {
        TRY(claim_and_commit(game, act, edit, true, error));
        TRY(give_owner_row(game, member, error));
    }
    return claim_and_commit(game, act, edit, false, error);
}

Err game_edit(Game *game, Member *member, Edit *edit, Error *error)
{
    return game_edit_so(game, member, edit, (EditManner){0}, error);
}

const History *game_history(Game *game, const Member *member)
{
    return &game_diary(game, member->uuid)->history;
}

static const char *verb_of(const Act *act)
{
    return act->kind == DEED_UNDO ? "undo" : "redo";
}

// As a machine has that was sent home, and has settled where it lay before.
static bool has_drifted_back(const World *world, const Delta *delta)
{
    bool has = !delta->bricks.count;
    for (size_t i = 0; has && i < delta->entities.count; i++)
        has = delta->entities.items[i].after && world_entity(world, delta->entities.items[i].index);
    return has;
}

Err plan_taking_back(const World *world, const Lineage *lineage, const Delta *delta, const Act *act,
                     Edit *out, Error *error)
{
    Revert *revert = revert_begin(world, lineage);
    revert_take(revert, delta);
    const RevertReport report = revert_finish(revert, out);
    if (!out->steps.count)
        edit_free(out);
    if (!out->steps.count && report.blocked)
        return error_set(error, ERR_OVERLAP, "another brick is in the way");
    if (!out->steps.count && !report.left && has_drifted_back(world, delta))
        return error_set(error, ERR_MISSING, "that is already as it was");
    if (!out->steps.count)
        return report.left ? error_set(error, ERR_DENIED, "someone has worked on that since")
                           : error_set(error, ERR_MISSING, "that is no longer there to %s", verb_of(act));
    act->outcome->left = report.left;
    if (report.left)
        snprintf(act->outcome->text, sizeof act->outcome->text,
                 "Could not %s all of that: %" PRIu64 " left alone, because %s", verb_of(act), report.left,
                 report.blocked == report.left ? "other bricks are in the way" : "of later work");
    return ERR_NONE;
}

Err refuse_or_skip(Diary *diary, const Act *act, bool may_skip, const Error *cause, Error *error)
{
    const HistoryWay way = act->kind == DEED_UNDO ? HISTORY_UNDO : HISTORY_REDO;
    *act->outcome = (Outcome){0};
    if (act->may_pass)
        return error_set(error, cause->code, "%s", cause->message);
    if (may_skip) {
        history_skip(&diary->history, way);
        return ERR_NONE;
    }
    diary->is_stuck = true;
    diary->stuck_way = way;
    return error_set(error, cause->code, "%s; %s again to skip that step", cause->message, verb_of(act));
}

static Err take_back(Game *game, Act *act, const Delta *delta, Error *error)
{
    if (act->warrant != NO_WARRANT)
        TRY(member_check(game, act->actor, act->warrant, error));
    Edit edit;
    TRY(plan_taking_back(game->world, &game->records->lineage, delta, act, &edit, error));
    const Err result = game_commit(game, act, &edit, error);
    edit_free(&edit);
    return result;
}

static Err move_in_history(Game *game, const Member *member, HistoryWay way, Outcome *outcome, Error *error)
{
    Outcome unwanted;
    outcome = outcome ? outcome : &unwanted;
    *outcome = (Outcome){0};
    TRY(member_check(game, member, PERMISSION_UNDO, error));
    Diary *diary = game_diary(game, member->uuid);
    bool may_skip = diary->is_stuck && diary->stuck_way == way;
    diary->is_stuck = false;
    diary->stroke = 0;
    for (const HistoryStep *step; (step = history_next(&diary->history, way)); may_skip = false) {
        Act act = {member, way == HISTORY_UNDO ? DEED_UNDO : DEED_REDO, (Permission)step->tag,
                   .outcome = outcome};
        Error cause = {0};
        if (take_back(game, &act, step->delta, &cause) == ERR_NONE)
            return ERR_NONE;
        TRY(refuse_or_skip(diary, &act, may_skip, &cause, error));
    }
    return error_set(error, ERR_MISSING, "there is nothing to %s", way == HISTORY_UNDO ? "undo" : "redo");
}

Err game_undo(Game *game, Member *member, Outcome *outcome, Error *error)
{
    return move_in_history(game, member, HISTORY_UNDO, outcome, error);
}

Err game_redo(Game *game, Member *member, Outcome *outcome, Error *error)
{
    return move_in_history(game, member, HISTORY_REDO, outcome, error);
}
