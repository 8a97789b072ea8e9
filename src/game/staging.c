#include "game/staging.h"

#include "game/records.h"

#include <assert.h>

enum { JUDGED_IN_A_TICK = 20000 }; // bricks: a few milliseconds

struct Staging {
    Game *game;
    Member *member;
    Act act;
    int64_t time;
    EditOptions options;
    bool may_skip, is_numbered;

    // The worker's, while it runs.
    World *copy;
    Delta *step; // of the history; NULL for an edit
    Edit edit;
    Effects effects;
    Error failure;

    // From the worker, as soon as it knows. It is judged even if the world refuses it: the rules' objection
    // goes first.
    _Atomic(Delta *) drafted;
    size_t judged;
    bool is_judged;
    Error objection;
    Ending ending;
};

static Staging *begin(Game *game, Member *member, Act act)
{
    assert(!game->is_staging);
    Staging *staging = NEW(Staging);
    *staging = (Staging){.game = game, .member = member, .act = act, .time = game->now};
    staging->act.outcome = &staging->ending.outcome;
    staging->options = commit_options(game, &act, &staging->effects);
    staging->copy = world_copy(game->world);
    game->is_staging = true;
    return staging;
}

Staging *staging_of_edit(Game *game, Member *member, EditManner manner)
{
    Act act = act_of_edit(game, member, manner);
    // As in game_edit(), a trial comes first if a refusal could waste a row of the catalog. The trusted are
    // spared it.
    act.is_trial = member->owner == OWNER_PUBLIC && (!member_may(game, member, PERMISSION_IGNORE_QUOTAS) ||
                                                     give_owner_row(game, member, NULL) != ERR_NONE);
    return begin(game, member, act);
}

void staging_take_edit(Staging *staging, Edit edit, const Error *failure)
{
    staging->edit = edit;
    staging->failure = *failure;
}

Staging *staging_of_history(Game *game, Member *member, HistoryWay way)
{
    Diary *diary = game_diary(game, member->uuid);
    const HistoryStep *step = history_next(&diary->history, way);
    if (!step || step->delta->bricks.count <= EDIT_LARGE_STEPS || step->tag != NO_WARRANT ||
        !member_may(game, member, PERMISSION_UNDO))
        return NULL;
    Staging *staging =
        begin(game, member,
              (Act){member, way == HISTORY_UNDO ? DEED_UNDO : DEED_REDO, NO_WARRANT, .outcome = NULL});
    staging->step = delta_retain(step->delta);
    staging->may_skip = diary->is_stuck && diary->stuck_way == way;
    diary->is_stuck = false;
    return staging;
}

static void keep_draft(void *context, Delta *delta)
{
    ((Staging *)context)->drafted = delta_retain(delta);
}

static Err work(Staging *staging, bool needs_inverse, Error *error)
{
    if (staging->step) {
        TRY(plan_taking_back(staging->copy, &staging->game->records->lineage, staging->step, &staging->act,
                             &staging->edit, error));
    } else {
        if (!staging->is_numbered)
            number_new_things(staging->copy, &staging->edit);
        staging->is_numbered = true;
        TRY(claim_steps(staging->copy, staging->member->owner, &staging->edit, error));
    }
    EditOptions options = staging->options;
    options.watch = keep_draft;
    options.context = staging;
    options.is_trial = staging->act.is_trial;
    options.inverse =
        needs_inverse && staging->edit.steps.count <= DEED_MOST_STEPS_INVERTED ? options.inverse : NULL;
    return world_apply(staging->copy, &staging->edit, &options, error);
}

bool staging_work(Staging *staging, bool needs_inverse, Deed *deed)
{
    const bool has_deed = !staging->failure.code &&
                          work(staging, needs_inverse, &staging->failure) == ERR_NONE &&
                          staging->effects.delta;
    Effects *effects = &staging->effects;
    effects->spares_spawn = has_deed && !moves_spawn_point(world_catalog(staging->copy), effects->delta);
    *deed = (Deed){staging->act.kind, staging->member->uuid, staging->member->name, staging->time,
                   &staging->edit,    &effects->inverse,     &effects->marks,       effects->delta};
    return has_deed;
}

bool staging_judge(Staging *staging)
{
    const Delta *delta = staging->drafted;
    if (!delta || staging->is_judged)
        return false;
    const size_t count = delta->bricks.count, first = staging->judged;
    staging->judged = count - first < JUDGED_IN_A_TICK ? count : first + JUDGED_IN_A_TICK;
    staging->is_judged =
        judge_part(staging->game, &staging->act, delta, first, staging->judged, &staging->objection) ||
        staging->judged == count;
    return true;
}

// Entities have moved on since the copy was made. Those that the edit placed stay where it put them.
static void catch_up_motion(Staging *staging)
{
    const World *world = staging->game->world;
    const Delta *delta = staging->effects.delta;
    Map placed = {0};
    for (size_t i = 0; i < delta->entities.count; i++) {
        const EntityDelta *entity = &delta->entities.items[i];
        if (entity->before && entity->after && !poses_equal(entity->before->pose, entity->after->pose))
            map_put(&placed, entity->index, 0);
    }
    for (size_t i = 0; i < world_entity_count(world); i++)
        if (map_get(&placed, world_entity_at(world, i)->index) == MAP_NONE)
            world_move_entity(staging->copy, world_entity_at(world, i)->index,
                              entity_motion(world_entity_at(world, i)));
    map_free(&placed);
}

static Err advance(Staging *staging, StageStep *next, Error *error)
{
    Game *game = staging->game;
    *next = STAGE_JUDGE;
    if (staging_judge(staging))
        return ERR_NONE;
    if (staging->objection.code)
        return error_set(error, staging->objection.code, "%s", staging->objection.message);
    if (staging->failure.code)
        return error_set(error, staging->failure.code, "%s", staging->failure.message);
    if (staging->act.is_trial) {
        TRY(give_owner_row(game, staging->member, error));
        delta_release(staging->drafted);
        staging->drafted = NULL;
        staging->act.is_trial = staging->is_judged = false;
        staging->judged = 0;
        *next = STAGE_WORK;
        return ERR_NONE;
    }
    TRY(commit_check_moment(game, &staging->act, &staging->effects, error));
    catch_up_motion(staging);
    world_adopt(game->world, staging->copy);
    commit_conclude(game, &staging->act, &staging->edit, &staging->effects, staging->time);
    for (size_t i = 0; i < staging->edit.steps.count && !staging->step && !staging->ending.first_id; i++)
        staging->ending.first_id =
            staging->edit.steps.items[i].kind == STEP_ADD ? staging->edit.steps.items[i].id : 0;
    *next = STAGE_DONE;
    return ERR_NONE;
}

StageStep staging_advance(Staging *staging)
{
    StageStep next = STAGE_DONE;
    Error cause = {0};
    if (advance(staging, &next, &cause) == ERR_NONE)
        return next;
    if (staging->step)
        staging->ending.was_skipped =
            refuse_or_skip(game_diary(staging->game, staging->member->uuid), &staging->act, staging->may_skip,
                           &cause, &staging->ending.refusal) == ERR_NONE;
    else
        staging->ending.refusal = cause;
    return STAGE_DONE;
}

Ending staging_end(Staging *staging)
{
    const Ending ending = staging->ending;
    staging->game->is_staging = false;
    world_destroy(staging->copy);
    delta_release(staging->step);
    delta_release(staging->drafted);
    edit_free(&staging->edit);
    effects_free(&staging->effects);
    free(staging);
    return ending;
}
