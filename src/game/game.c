#include "game/game.h"

#include "game/sights.h"

#include <stdio.h>

struct Records {
    Rules *own_rules;
};

Game *game_create(World *world, Rules *rules, uint64_t brick_limit)
{
    Game *game = NEW(Game);
    *game = (Game){.world = world,
                   .physics = physics_create(world),
                   .brick_limit = brick_limit,
                   .rules = rules,
                   .census = census_create(world),
                   .records = NEW(Records)};
    if (!rules)
        game->rules = game->records->own_rules = rules_create();
    return game;
}

void game_destroy(Game *game)
{
    while (game->members.count)
        game_leave(game, game->members.items[game->members.count - 1]);
    array_free(&game->members);
    physics_destroy(game->physics);
    census_destroy(game->census);
    world_destroy(game->world);
    rules_destroy(game->records->own_rules);
    free(game->records);
    free(game);
}

Err game_join(Game *game, Uuid id, const char *name, Member **out, Error *error)
{
    OwnerId owner;
    TRY(catalog_add_owner(world_catalog(game->world), id, name, name, &owner, error));
    if (game->records->own_rules)
        rules_set_host(game->rules, id, true);
    Member *member = *out = NEW(Member);
    *member = (Member){.id = ++game->last_player, .uuid = id, .owner = owner};
    snprintf(member->name, sizeof member->name, "%s", name);
    player_init(&member->player, game->physics, player_state_at(vec3(0, 0, 0), 0, 0));
    array_push(&game->members, member);
    game_respawn(game, member);
    member->teleports = 0;
    return ERR_NONE;
}

Member *game_find_member(const Game *game, Uuid id)
{
    for (size_t i = 0; i < game->members.count; i++)
        if (uuid_equal(game->members.items[i]->uuid, id))
            return game->members.items[i];
    return NULL;
}

void game_leave(Game *game, Member *member)
{
    size_t kept = 0;
    for (size_t i = 0; i < game->members.count; i++)
        if (game->members.items[i] != member)
            game->members.items[kept++] = game->members.items[i];
    game->members.count = kept;
    history_free(&member->history);
    player_free(&member->player);
    free(member);
}

void game_respawn(Game *game, Member *member)
{
    ARRAY(Vec3) others = {0};
    for (size_t i = 0; i < game->members.count; i++)
        if (game->members.items[i] != member)
            array_push(&others, game->members.items[i]->player.state.position);
    const PlayerState state = member->player.state =
        spawn_enter(&game->spawn, game->world, &member->player, others.items, others.count);
    array_free(&others);
    member->input.latest.yaw = state.yaw;
    member->input.latest.pitch = state.pitch;
    member->teleports++;
}

void game_tick(Game *game)
{
    for (size_t i = 0; i < game->members.count; i++) {
        Member *member = game->members.items[i];
        const PlayerInput input = input_latch_take(&member->input);
        player_steer(&member->player, &input);
    }
    physics_step(game->physics);
    for (size_t i = 0; i < game->members.count; i++)
        player_settle(&game->members.items[i]->player);
    game->tick++;
}

bool member_may(const Game *game, const Member *actor, Permission permission)
{
    return permissions_have(rules_permissions(game->rules, actor_id(actor)), permission);
}

Err member_check(const Game *game, const Member *actor, Permission permission, Error *error)
{
    return rules_check(game->rules, actor_id(actor), permission, error);
}

// What one edit of one member is applied with.
typedef struct {
    Game *game;
    const Member *member;
    ChangeList changes;
    MarkList marks;
    bool touches_spawn_point;
} Attempt;

static bool is_as_solid(const Brick *before, const Brick *after)
{
    return before && before->traits.flags & BRICK_STOPS_PLAYER && before->kind == after->kind &&
           before->orientation == after->orientation && int3_equal(before->position, after->position);
}

static Err permit_brick(void *context, GridId grid, const Brick *before, const Brick *after, Error *error)
{
    Attempt *attempt = context;
    const Catalog *catalog = world_catalog(attempt->game->world);
    if ((before && is_spawn_point(catalog, before->kind)) || (after && is_spawn_point(catalog, after->kind)))
        attempt->touches_spawn_point = true;
    if (!after || !(after->traits.flags & BRICK_STOPS_PLAYER) || is_as_solid(before, after))
        return ERR_NONE;
    for (size_t i = 0; i < attempt->game->members.count; i++) {
        const Member *other = attempt->game->members.items[i];
        if (player_overlaps_brick(&other->player, grid, after))
            return error_set(error, ERR_OVERLAP, "%s in the way",
                             other == attempt->member ? "you are" : "another player is");
    }
    return ERR_NONE;
}

static EditOptions options_for(Attempt *attempt)
{
    return (EditOptions){.permit = permit_brick,
                         .context = attempt,
                         .brick_limit = attempt->game->brick_limit,
                         .changes = &attempt->changes,
                         .marks = &attempt->marks};
}

static Err conclude(Attempt *attempt, DeedKind kind, const Edit *edit, Err result)
{
    const Game *game = attempt->game;
    const Deed deed = {kind,
                       attempt->member->uuid,
                       attempt->member->name,
                       game->now,
                       edit,
                       &(Edit){0},
                       &attempt->marks,
                       &(Delta){0}};
    if (result == ERR_NONE && game->listener.hear)
        game->listener.hear(game->listener.context, &deed);
    array_free(&attempt->marks);
    if (result == ERR_NONE)
        physics_world_changed(attempt->game->physics, &attempt->changes);
    if (result == ERR_NONE && attempt->touches_spawn_point)
        attempt->game->spawn = (Spawn){0};
    array_free(&attempt->changes);
    return result;
}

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

// Overwrites what is not for a player to choose.
static Err claim_step(const World *world, OwnerId owner, Step *step, Error *error)
{
    if (step->kind == STEP_PUT_ENTITY) {
        const Entity *before = world_entity(world, step->entity->index);
        step->entity->owner = before ? before->owner : owner;
        step->entity->original_owner = before ? before->original_owner : owner;
    }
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

Err game_edit(Game *game, Member *member, Edit *edit, Error *error)
{
    TRY(member_check(game, member, PERMISSION_PLACE, error));
    if (edit->steps.count == 0)
        return error_set(error, ERR_INVALID, "the edit is empty");
    edit->tolerated_below = 0;
    for (size_t i = 0; i < edit->steps.count; i++)
        TRY(claim_step(game->world, member->owner, &edit->steps.items[i], error));
    Attempt attempt = {.game = game, .member = member};
    const EditOptions options = options_for(&attempt);
    return conclude(&attempt, DEED_EDIT, edit,
                    history_apply(&member->history, game->world, edit, &options, error));
}

typedef Err HistoryMove(History *history, World *world, const EditOptions *options, Edit *applied,
                        Error *error);

static Err move_in_history(Game *game, Member *member, DeedKind kind, Outcome *outcome, Error *error)
{
    TRY(member_check(game, member, PERMISSION_UNDO, error));
    HistoryMove *move = kind == DEED_UNDO ? history_undo : history_redo;
    Attempt attempt = {.game = game, .member = member};
    const EditOptions options = options_for(&attempt);
    Edit applied = {0};
    const Err result =
        conclude(&attempt, kind, &applied, move(&member->history, game->world, &options, &applied, error));
    edit_free(&applied);
    if (outcome)
        *outcome = (Outcome){0};
    return result;
}

Err game_undo(Game *game, Member *member, Outcome *outcome, Error *error)
{
    return move_in_history(game, member, DEED_UNDO, outcome, error);
}

Err game_redo(Game *game, Member *member, Outcome *outcome, Error *error)
{
    return move_in_history(game, member, DEED_REDO, outcome, error);
}
