// A player's own edits, and undoing them.
#include "game/records.h"
#include "world/renumber.h"

#include <inttypes.h>
#include <stdio.h>

#define FASTEST 100000.0F // units or radians a second

static Err check_size(const Catalog *catalog, const Brick *brick, Error *error)
{
    TRY(brick_check(catalog, brick, error));
    const Kind *kind = catalog_kind(catalog, brick->kind);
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
static Err claim_step(const World *world, OwnerId owner, Step *step, Error *error)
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
    return existed && before.kind == step->brick.kind ? ERR_NONE
                                                      : check_size(world_catalog(world), &step->brick, error);
}

// Returns whether the edit makes anything. Past the last entity index, world_apply() refuses.
static bool number_new_things(const World *world, Edit *edit)
{
    Renumbering numbers = {0};
    BrickId id = world_next_brick_id(world);
    uint32_t index = 0;
    for (size_t i = 0; i < edit->steps.count; i++) {
        const Step *step = &edit->steps.items[i];
        if (step->kind == STEP_ADD && step->id >= LIMIT_BRICK_IDS)
            map_put(&numbers.bricks, step->id, id);
        id += step->kind == STEP_ADD;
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
    return index || id != world_next_brick_id(world);
}

static Err claim_and_commit(Game *game, const Member *member, Edit *edit, bool is_trial, Error *error)
{
    for (size_t i = 0; i < edit->steps.count; i++)
        TRY(claim_step(game->world, member->owner, &edit->steps.items[i], error));
    return game_commit(game, &(Act){member, DEED_EDIT, NO_WARRANT, .is_trial = is_trial}, edit, error);
}

Err game_edit(Game *game, Member *member, Edit *edit, Error *error)
{
    if (edit->steps.count == 0)
        return error_set(error, ERR_INVALID, "the edit is empty");
    edit->tolerated_below = 0;
    // The catalog's owners are few and stay for good, so an edit that is refused must not take a row.
    if (number_new_things(game->world, edit) && member->owner == OWNER_PUBLIC) {
        TRY(claim_and_commit(game, member, edit, true, error));
        TRY(catalog_add_owner(world_catalog(game->world), member->uuid, member->name, member->name,
                              &member->owner, error));
    }
    return claim_and_commit(game, member, edit, false, error);
}

static Err take_back(Game *game, Act *act, const Delta *delta, const char *verb, Error *error)
{
    if (act->warrant != NO_WARRANT)
        TRY(member_check(game, act->actor, act->warrant, error));
    Revert *revert = revert_begin(game->world, &game->records->lineage);
    revert_take(revert, delta);
    Edit edit;
    const RevertReport report = revert_finish(revert, &edit);
    if (!edit.steps.count && report.blocked)
        return error_set(error, ERR_OVERLAP, "another brick is in the way");
    if (!edit.steps.count)
        return report.left ? error_set(error, ERR_DENIED, "someone has worked on that since")
                           : error_set(error, ERR_MISSING, "that is no longer there to %s", verb);
    const Err result = game_commit(game, act, &edit, error);
    edit_free(&edit);
    if (result == ERR_NONE && report.left) {
        act->outcome->left = report.left;
        snprintf(act->outcome->text, sizeof act->outcome->text,
                 "Could not %s all of that: %" PRIu64 " left alone, because %s", verb, report.left,
                 report.blocked == report.left ? "other bricks are in the way" : "of later work");
    }
    return result;
}

static Err move_in_history(Game *game, const Member *member, HistoryWay way, Outcome *outcome, Error *error)
{
    Outcome unwanted;
    outcome = outcome ? outcome : &unwanted;
    *outcome = (Outcome){0};
    TRY(member_check(game, member, PERMISSION_UNDO, error));
    const char *verb = way == HISTORY_UNDO ? "undo" : "redo";
    Diary *diary = game_diary(game, member->uuid);
    bool may_skip = diary->is_stuck && diary->stuck_way == way;
    diary->is_stuck = false;
    for (const HistoryStep *step; (step = history_next(&diary->history, way)); may_skip = false) {
        Act act = {member, way == HISTORY_UNDO ? DEED_UNDO : DEED_REDO, (Permission)step->tag,
                   .outcome = outcome};
        Error cause = {0};
        const Err result = take_back(game, &act, step->delta, verb, &cause);
        if (result == ERR_NONE)
            return ERR_NONE;
        if (act.may_pass)
            return error_set(error, result, "%s", cause.message);
        if (!may_skip) {
            diary->is_stuck = true;
            diary->stuck_way = way;
            return error_set(error, result, "%s; %s again to skip that step", cause.message, verb);
        }
        history_skip(&diary->history, way);
    }
    return error_set(error, ERR_MISSING, "there is nothing to %s", verb);
}

Err game_undo(Game *game, Member *member, Outcome *outcome, Error *error)
{
    return move_in_history(game, member, HISTORY_UNDO, outcome, error);
}

Err game_redo(Game *game, Member *member, Outcome *outcome, Error *error)
{
    return move_in_history(game, member, HISTORY_REDO, outcome, error);
}
