// The one path by which a game's world changes.
#include "game/records.h"

#include "game/sights.h"
#include <assert.h>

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

static bool is_near_changes(const Delta *delta, const ChangeList *changes, const Member *member)
{
    const Vec3 feet = member->player.state.position;
    const Box near = box_grow(box_enclosing((Bounds){feet, feet}), 2 * PLAYER_HEIGHT);
    bool is_near = !changes || delta->entities.count;
    for (size_t i = 0; !is_near && i < changes->count; i++)
        is_near = changes->items[i].grid != GRID_MAIN || box_touches(changes->items[i].box, near);
    return is_near;
}

// `changes` spare the search for those who are far away, and may be NULL.
static Err check_moment(Attempt *attempt, const Delta *delta, const ChangeList *changes, Error *error)
{
    Game *game = attempt->game;
    Act *act = attempt->act;
    act->may_pass = true;
    for (size_t i = 0; i < game->members.count; i++) {
        Member *member = game->members.items[i];
        if (!is_near_changes(delta, changes, member) || !delta_buries(game, delta, member))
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

Err commit_check_moment(Game *game, Act *act, const Effects *effects, Error *error)
{
    assert(!is_moderation(act));
    return check_moment(&(Attempt){.game = game, .act = act}, effects->delta, &effects->changes, error);
}

static Err judge(void *context, const Delta *delta, Error *error)
{
    Attempt *attempt = context;
    if (attempt->act->warrant == NO_WARRANT)
        TRY(judge_delta(attempt->game, attempt->act, delta, error));
    return check_moment(attempt, delta, NULL, error);
}

bool moves_spawn_point(const Catalog *catalog, const Delta *delta)
{
    KindId plain[64] = {0}; // one more than kinds that are known to be something else
    for (size_t i = 0; i < 2 * delta->bricks.count; i++) {
        const BrickDelta *brick = &delta->bricks.items[i / 2];
        const BrickState *state = i % 2 ? &brick->after : &brick->before,
                         *other = i % 2 ? &brick->before : &brick->after;
        KindId *known = &plain[state->brick.kind % COUNT_OF(plain)];
        if (!state->exists || *known == state->brick.kind + 1 ||
            (!brick_takes_new_space(other, state) && other->fittings == state->fittings))
            continue;
        if (is_spawn_point(catalog, state->brick.kind) || is_goal_point(catalog, state->brick.kind))
            return true;
        *known = state->brick.kind + 1;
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

static void take_note(Game *game, const Deed *deed, const Effects *effects, bool is_work, bool is_copy)
{
    Delta *delta = effects->delta;
    physics_world_changed(game->physics, &effects->changes);
    walks_follow_changes(game, &effects->changes);
    machinery_follow(game, deed, effects);
    if (!effects->spares_spawn && moves_spawn_point(world_catalog(game->world), delta))
        game->spawn = (Spawn){0};
    census_note(game->census, delta);
    pad_list_note(&game->records->pads, world_catalog(game->world), delta);
    circuit_follow(game->circuit, game->world, delta);
    wire_effects_follow(game, delta);
    events_follow_edit(game, delta);
    lineage_note(&game->records->lineage, delta, deed->kind == DEED_LOAD || is_copy);
    const bool is_unlimited =
        permissions_have(rules_permissions(game->rules, deed->author), PERMISSION_IGNORE_QUOTAS);
    const LedgerEntry entry = {deed->author, deed->time,   delta,
                               is_work,      is_unlimited, touches_others(game, deed->author, delta)};
    ledger_add(&game->records->ledger, entry, deed->name);
}

static void count_outcome(const Delta *delta, Outcome *outcome)
{
    const uint32_t *of = delta->tally.of;
    outcome->restored += of[TALLY_ADDED];
    outcome->removed += of[TALLY_REMOVED];
    outcome->changed += of[TALLY_MOVED] + of[TALLY_PAINTED] + of[TALLY_FITTED];
    uint64_t entities = 0;
    for (size_t i = 0; i < delta->entities.count; i++)
        entities += !delta->entities.items[i].before || !delta->entities.items[i].after;
    outcome->entities += entities;
    outcome->bricks += of[TALLY_ADDED] + of[TALLY_REMOVED] - entities;
}

static void remember(Game *game, const Act *act, Delta *delta)
{
    if (act->outcome)
        count_outcome(delta, act->outcome);
    if (!act->actor)
        return;
    Diary *diary = game_diary(game, act->actor->uuid);
    diary->is_stuck = false;
    const bool continues = act->manner.stroke && act->manner.stroke == diary->stroke;
    diary->stroke = delta_is_empty(delta) && !continues ? 0 : act->manner.stroke;
    if (act->kind == DEED_UNDO || act->kind == DEED_REDO)
        history_advance(&diary->history, act->kind == DEED_UNDO ? HISTORY_UNDO : HISTORY_REDO, delta);
    else if (!continues || !history_extend(&diary->history, delta))
        history_record(&diary->history, delta, is_moderation(act) ? act->warrant : NO_WARRANT);
}

void effects_free(Effects *effects)
{
    delta_release(effects->delta);
    edit_free(&effects->inverse);
    array_free(&effects->changes);
    array_free(&effects->marks);
    effects->delta = NULL;
}

EditOptions commit_options(const Game *game, const Act *act, Effects *effects)
{
    return (EditOptions){
        .brick_limit = act->kind == DEED_ROLLBACK ? 0 : game->brick_limit,
        .allow_overlaps = act->kind != DEED_EDIT, // the others are planned around what is there
        .allow_own_overlaps = act->manner.is_copy,
        .is_trial = act->is_trial,
        .delta = &effects->delta,
        .inverse = game->listener.hear ? &effects->inverse : NULL,
        .changes = &effects->changes,
        .marks = &effects->marks,
    };
}

static void report_edit(Game *game, const Act *act, const Delta *delta)
{
    static const char *const kinds[TALLY_COUNT] = {"place", "remove", "move", "paint", "fit"};
    TallyKind kind = 0;
    while (kind < TALLY_COUNT && !delta->tally.of[kind])
        kind++;
    if (!act->actor || act->kind > DEED_REDO || (act->kind == DEED_EDIT && act->warrant != NO_WARRANT) ||
        kind == TALLY_COUNT)
        return;
    const BrickDelta *brick = delta_telling_brick(delta);
    game_report(
        game, (News){NEWS_EDIT, act->actor->id, brick ? brick->id : 0, .count = delta->tally.of[kind]},
        act->kind != DEED_EDIT                       ? (act->kind == DEED_UNDO ? "undo" : "redo")
        : kind == TALLY_ADDED && act->manner.is_copy ? "paste"
        : kind == TALLY_MOVED && brick && brick->before.brick.kind != brick->after.brick.kind ? "resize"
                                                                                              : kinds[kind]);
}

static void conclude(const Attempt *attempt, const Act *act, const Edit *edit, const Effects *effects,
                     int64_t time)
{
    Game *game = attempt->game;
    const Deed deed = {act->kind,
                       actor_id(act->actor),
                       act->actor ? act->actor->name : "Console",
                       time,
                       edit,
                       &effects->inverse,
                       &effects->marks,
                       effects->delta};
    take_note(game, &deed, effects, act->warrant == NO_WARRANT, act->manner.is_copy);
    remember(game, act, effects->delta);
    report_edit(game, act, effects->delta);
    for (size_t i = 0; i < attempt->buried.count; i++)
        if (game_teleport(game, attempt->buried.items[i], attempt->buried.items[i]->player.state.position,
                          NULL))
            game_respawn(game, attempt->buried.items[i]);
    if (game->listener.hear)
        game->listener.hear(game->listener.context, &deed);
}

void commit_conclude(Game *game, const Act *act, const Edit *edit, const Effects *effects, int64_t time)
{
    conclude(&(Attempt){.game = game}, act, edit, effects, time);
}

Err game_commit(Game *game, Act *act, Edit *edit, Error *error)
{
    assert(!game->is_staging);
    Attempt attempt = {.game = game, .act = act};
    Effects effects = {0};
    EditOptions options = commit_options(game, act, &effects);
    options.judge = judge;
    options.context = &attempt;
    const Err result = world_apply(game->world, edit, &options, error);
    if (effects.delta)
        conclude(&attempt, act, edit, &effects, game->now);
    effects_free(&effects);
    array_free(&attempt.buried);
    return result;
}

Err game_carry_out(Game *game, Act act, Edit *edit, Error *error)
{
    const Err result = edit->steps.count ? game_commit(game, &act, edit, error) : ERR_NONE;
    edit_free(edit);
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
        take_note(game, deed, &(Effects){.delta = delta, .changes = changes},
                  deed->kind == DEED_EDIT || deed->kind == DEED_UNDO || deed->kind == DEED_REDO, false);
    delta_release(delta);
    array_free(&changes);
    array_free(&edit.steps);
    return result;
}
