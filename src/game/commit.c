// The one path by which a game's world changes.
#include "game/records.h"
#include "game/sights.h"

typedef struct {
    Game *game;
    Act *act;
    ARRAY(Member *) buried; // who must be moved out of a moderator's way
} Attempt;

// Who may clear their own work is no moderator, so undoing that is an ordinary undo.
static bool is_moderation(const Act *act)
{
    return act->warrant != NO_WARRANT && act->warrant != PERMISSION_CLEAR_OWN;
}

static Err judge(void *context, const Delta *delta, Error *error)
{
    Attempt *attempt = context;
    Game *game = attempt->game;
    Act *act = attempt->act;
    if (act->warrant == NO_WARRANT)
        TRY(judge_delta(game, act, delta, error));
    act->may_pass = true;
    for (size_t i = 0; i < game->members.count; i++) {
        Member *member = game->members.items[i];
        if (!delta_buries(game, delta, member))
            continue;
        if (!is_moderation(act))
            return error_set(error, ERR_OVERLAP, "%s in the way",
                             member == act->actor ? "you are" : "another player is");
        array_push(&attempt->buried, member);
    }
    if (!is_moderation(act) && !member_may(game, act->actor, PERMISSION_IGNORE_QUOTAS))
        TRY(ledger_admit(&game->records->ledger, actor_id(act->actor), game->now, error));
    act->may_pass = false;
    return ERR_NONE;
}

static bool moves_spawn_point(const Catalog *catalog, const Delta *delta)
{
    for (size_t i = 0; i < delta->bricks.count; i++) {
        const BrickState *before = &delta->bricks.items[i].before, *after = &delta->bricks.items[i].after;
        if ((brick_takes_new_space(after, before) && is_spawn_point(catalog, before->brick.kind)) ||
            (brick_takes_new_space(before, after) && is_spawn_point(catalog, after->brick.kind)))
            return true;
    }
    return false;
}

static bool touches_others(const Game *game, Uuid author, const Delta *delta)
{
    HolderList owners = census_gains(world_catalog(game->world), game->rules, delta);
    const bool touches = owners.count > 1 || (owners.count && !uuid_equal(owners.items[0].id, author));
    array_free(&owners);
    return touches;
}

static void take_note(Game *game, const Deed *deed, Delta *delta, const ChangeList *changes, bool is_work)
{
    physics_world_changed(game->physics, changes);
    if (moves_spawn_point(world_catalog(game->world), delta))
        game->spawn = (Spawn){0};
    census_note(game->census, delta);
    lineage_note(&game->records->lineage, delta, deed->kind == DEED_LOAD);
    const bool is_unlimited =
        permissions_have(rules_permissions(game->rules, deed->author), PERMISSION_IGNORE_QUOTAS);
    const LedgerEntry entry = {deed->author, deed->time,   delta,
                               is_work,      is_unlimited, touches_others(game, deed->author, delta)};
    ledger_add(&game->records->ledger, entry, deed->name);
}

static void count_thing(Outcome *outcome, bool was_there, bool is_there, uint64_t *of_its_kind)
{
    ++*(was_there == is_there ? &outcome->changed : is_there ? &outcome->restored : &outcome->removed);
    *of_its_kind += was_there != is_there;
}

static void count_outcome(const Delta *delta, Outcome *outcome)
{
    for (size_t i = 0; i < delta->bricks.count; i++)
        count_thing(outcome, delta->bricks.items[i].before.exists, delta->bricks.items[i].after.exists,
                    &outcome->bricks);
    for (size_t i = 0; i < delta->entities.count; i++)
        count_thing(outcome, delta->entities.items[i].before, delta->entities.items[i].after,
                    &outcome->entities);
}

static void remember(Game *game, const Act *act, Delta *delta)
{
    if (act->outcome)
        count_outcome(delta, act->outcome);
    if (!act->actor)
        return;
    Diary *diary = game_diary(game, act->actor->uuid);
    diary->is_stuck = false;
    if (act->kind == DEED_UNDO || act->kind == DEED_REDO)
        history_advance(&diary->history, act->kind == DEED_UNDO ? HISTORY_UNDO : HISTORY_REDO, delta);
    else
        history_record(&diary->history, delta, is_moderation(act) ? act->warrant : NO_WARRANT);
}

Err game_commit(Game *game, Act *act, Edit *edit, Error *error)
{
    Attempt attempt = {.game = game, .act = act};
    Delta *delta = NULL;
    Edit inverse = {0};
    ChangeList changes = {0};
    MarkList marks = {0};
    const EditOptions options = {
        .judge = judge,
        .context = &attempt,
        .brick_limit = act->kind == DEED_ROLLBACK ? 0 : game->brick_limit,
        .allow_overlaps = act->kind != DEED_EDIT, // the others are planned around what is there
        .is_trial = act->is_trial,
        .delta = &delta,
        .inverse = game->listener.hear ? &inverse : NULL,
        .changes = &changes,
        .marks = &marks,
    };
    const Err result = world_apply(game->world, edit, &options, error);
    if (delta) {
        const Deed deed = {act->kind,
                           actor_id(act->actor),
                           act->actor ? act->actor->name : "Console",
                           game->now,
                           edit,
                           &inverse,
                           &marks,
                           delta};
        take_note(game, &deed, delta, &changes, act->warrant == NO_WARRANT);
        remember(game, act, delta);
        for (size_t i = 0; i < attempt.buried.count; i++)
            if (game_teleport(game, attempt.buried.items[i], attempt.buried.items[i]->player.state.position,
                              NULL))
                game_respawn(game, attempt.buried.items[i]);
        if (game->listener.hear)
            game->listener.hear(game->listener.context, &deed);
    }
    delta_release(delta);
    edit_free(&inverse);
    array_free(&changes);
    array_free(&marks);
    array_free(&attempt.buried);
    return result;
}

Err game_replay(Game *game, const Deed *deed, Error *error)
{
    Delta *delta = NULL;
    ChangeList changes = {0};
    Edit edit = {0}; // it borrows what the steps point to
    array_copy(&edit.steps, &deed->edit->steps);
    const Err result =
        world_apply(game->world, &edit,
                    &(EditOptions){.allow_overlaps = true, .delta = &delta, .changes = &changes}, error);
    if (delta)
        take_note(game, deed, delta, &changes,
                  deed->kind == DEED_EDIT || deed->kind == DEED_UNDO || deed->kind == DEED_REDO);
    delta_release(delta);
    array_free(&changes);
    array_free(&edit.steps);
    return result;
}
