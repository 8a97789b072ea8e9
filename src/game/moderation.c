#include "game/records.h"
#include "world/graft.h"
#include "world/survey.h"

#include <inttypes.h>
#include <stdio.h>

static Err check_not_upward(const Game *game, const Member *actor, Uuid target, Error *error)
{
    if (rules_rank(game->rules, target) <= rules_rank(game->rules, actor_id(actor)))
        return ERR_NONE;
    return error_set(error, ERR_DENIED, "that player's rank is above yours");
}

Err game_rollback(Game *game, const Member *actor, Uuid player, int64_t since, Outcome *outcome, Error *error)
{
    *outcome = (Outcome){0};
    TRY(member_check(game, actor, PERMISSION_ROLLBACK, error));
    TRY(check_not_upward(game, actor, player, error));
    Revert *revert = revert_begin(game->world, &game->records->lineage);
    ledger_revert(&game->records->ledger, player, since, revert);
    Edit edit;
    outcome->left = revert_finish(revert, &edit).left;
    TRY(game_carry_out(game, (Act){actor, DEED_ROLLBACK, PERMISSION_ROLLBACK, .outcome = outcome}, &edit,
                       error));
    ledger_note_rollback(&game->records->ledger, player, since);
    if (outcome->restored || outcome->removed || outcome->changed || outcome->left)
        snprintf(outcome->text, sizeof outcome->text,
                 "Rolled back: %" PRIu64 " restored, %" PRIu64 " removed, %" PRIu64 " changed back, %" PRIu64
                 " left for others' work",
                 outcome->restored, outcome->removed, outcome->changed, outcome->left);
    else
        snprintf(outcome->text, sizeof outcome->text, "There is nothing to roll back");
    return ERR_NONE;
}

AuthorList game_authors(const Game *game)
{
    const Ledger *ledger = &game->records->ledger;
    AuthorList authors = {0};
    for (size_t i = 0; i < ledger->accounts.count; i++) {
        const LedgerAccount *account = &ledger->accounts.items[i];
        if (account->bytes && !uuid_is_zero(ledger->authors.ids.items[i]))
            array_push(&authors, (Author){ledger->authors.ids.items[i], account->name, account->latest});
    }
    return authors;
}

static void describe(Outcome *outcome, const char *verb, const char *why_left)
{
    const int length =
        snprintf(outcome->text, sizeof outcome->text, "%s %" PRIu64 " brick%s and %" PRIu64 " entit%s", verb,
                 outcome->bricks, outcome->bricks == 1 ? "" : "s", outcome->entities,
                 outcome->entities == 1 ? "y" : "ies");
    if (outcome->left)
        snprintf(outcome->text + length, sizeof outcome->text - (size_t)length, "; %" PRIu64 " %s",
                 outcome->left, why_left);
}

// Clearing.

typedef struct {
    Game *game;
    const Member *actor;
    const Clearing *clearing;
    Uuid owner;
    bool obeys_zones;
    Map insides;               // of microchips
    Map bricks, entities;      // the sets of what goes
    ARRAY(uint32_t) unemptied; // entities that go, whose bricks have yet to be taken
    Edit edit;
    uint64_t left;
} Sweep;

static bool is_in(const Map *set, uint64_t key)
{
    return map_get(set, key) != MAP_NONE;
}

static void take_entity(Sweep *sweep, uint32_t index)
{
    if (is_in(&sweep->entities, index) || !world_entity(sweep->game->world, index))
        return;
    map_put(&sweep->entities, index, 0);
    edit_remove_entity(&sweep->edit, index);
    array_push(&sweep->unemptied, index);
}

static void take_brick(Sweep *sweep, const Cell *cell, uint32_t row)
{
    if (is_in(&sweep->bricks, cell->ids[row]))
        return;
    map_put(&sweep->bricks, cell->ids[row], 0);
    edit_remove(&sweep->edit, cell->ids[row]);
    const Fittings *fittings = cell_fittings(cell, row);
    if (fittings && fittings->chip_grid)
        take_entity(sweep, fittings->chip_grid);
}

static bool is_owned(const Sweep *sweep, OwnerId row)
{
    const Game *game = sweep->game;
    return !sweep->clearing->owner ||
           uuid_equal(owner_resolve(world_catalog(game->world), game->rules, row), sweep->owner);
}

static bool is_open(Sweep *sweep, Box box)
{
    const bool is_closed =
        sweep->obeys_zones && check_zones(sweep->game, actor_id(sweep->actor), box, false, NULL);
    sweep->left += is_closed;
    return !is_closed;
}

static void choose_in_grid(Sweep *sweep, const Grid *grid)
{
    const Catalog *catalog = world_catalog(sweep->game->world);
    const Entity *carrier = world_entity(sweep->game->world, grid_id(grid));
    const Box *region = sweep->clearing->region;
    const bool is_inside = is_in(&sweep->insides, grid_id(grid));
    uint64_t taken = 0;
    CellList cells = grid_cells(region && is_inside ? NULL : grid);
    for (size_t i = 0; i < cells.count; i++) {
        const Cell *cell = cells.items[i];
        if (region && !box_touches(*region, carried_box(catalog, carrier, cell->bounds)))
            continue;
        for (uint32_t row = 0; row < cell->count; row++) {
            if (!is_owned(sweep, cell->traits[row].owner))
                continue;
            const Box box = carried_box(catalog, carrier, cell_brick_box(cell, catalog, row));
            if ((!region || box_holds(*region, box)) && is_open(sweep, box)) {
                take_brick(sweep, cell, row);
                taken++;
            }
        }
    }
    array_free(&cells);
    if (carrier && !is_inside && taken && taken == grid_brick_count(grid) && is_owned(sweep, carrier->owner))
        take_entity(sweep, carrier->index);
}

static void choose_bricks(Sweep *sweep, const AttachmentList *attachments)
{
    (void)attachments;
    for (size_t i = 0; i < world_grid_count(sweep->game->world); i++)
        choose_in_grid(sweep, world_grid_at(sweep->game->world, i));
}

static void choose_entities(Sweep *sweep, const AttachmentList *attachments)
{
    const World *world = sweep->game->world;
    const Clearing *clearing = sweep->clearing;
    Map attached = {0};
    for (size_t i = 0; i < attachments->count && clearing->only_loose; i++) {
        const Attachment *joint = &attachments->items[i];
        if (!joint->is_chip && joint->entity != joint->grid && world_entity(world, joint->entity)) {
            map_put(&attached, joint->entity, 0);
            map_put(&attached, joint->grid, 0);
        }
    }
    for (size_t i = 0; i < world_entity_count(world); i++) {
        const Entity *entity = world_entity_at(world, i);
        if (!is_in(&sweep->insides, entity->index) && !is_in(&attached, entity->index) &&
            is_owned(sweep, entity->owner) &&
            (!clearing->region || box_holds(*clearing->region, entity_point(entity))) &&
            (clearing->farther_than == 0 || vec3_length(entity->pose.position) > clearing->farther_than) &&
            is_open(sweep, entity_extent(sweep->game, entity)))
            take_entity(sweep, entity->index);
    }
    map_free(&attached);
}

static void empty_entities(Sweep *sweep)
{
    while (sweep->unemptied.count) {
        CellList cells =
            grid_cells(world_grid(sweep->game->world, sweep->unemptied.items[--sweep->unemptied.count]));
        for (size_t i = 0; i < cells.count; i++)
            for (uint32_t row = 0; row < cells.items[i]->count; row++)
                take_brick(sweep, cells.items[i], row);
        array_free(&cells);
    }
}

// Of a brick that stays. Its wires from bricks that go are cut too, since its fittings are replaced whole.
static void detach(Sweep *sweep, BrickId id)
{
    Fittings *fittings = fittings_copy(world_brick_state(sweep->game->world, id, NULL).fittings);
    for (size_t i = fittings->joints.count; i--;)
        if (is_in(&sweep->entities, fittings->joints.items[i].entity))
            array_remove_unordered(&fittings->joints, i);
    for (size_t i = fittings->wires.count; i--;)
        if (is_in(&sweep->bricks, fittings->wires.items[i].source))
            array_remove_unordered(&fittings->wires, i);
    if (is_in(&sweep->entities, fittings->chip_grid))
        fittings->chip_grid = 0;
    edit_fit(&sweep->edit, id, fittings);
    fittings_release(fittings);
}

typedef void Chooser(Sweep *sweep, const AttachmentList *attachments);

static void sweep_world(Sweep *sweep, Chooser *choose)
{
    AttachmentList attachments = world_attachments(sweep->game->world);
    sweep->insides = world_chip_insides(sweep->game->world);
    choose(sweep, &attachments);
    empty_entities(sweep);
    BrickId latest = 0; // a brick's attachments follow one another
    for (size_t i = 0; i < attachments.count; i++) {
        const Attachment *attachment = &attachments.items[i];
        if (attachment->brick != latest && is_in(&sweep->entities, attachment->entity) &&
            !is_in(&sweep->bricks, attachment->brick))
            detach(sweep, latest = attachment->brick);
    }
    array_free(&attachments);
    array_free(&sweep->unemptied);
    map_free(&sweep->insides);
    map_free(&sweep->bricks);
    map_free(&sweep->entities);
}

static Err clear(Game *game, const Member *actor, const Clearing *clearing, Chooser *choose, Outcome *outcome,
                 Error *error)
{
    *outcome = (Outcome){0};
    Sweep sweep = {game, actor, clearing, .owner = uuid_public()};
    if (clearing->owner && !uuid_is_nobody(*clearing->owner))
        sweep.owner = rules_resolve(game->rules, *clearing->owner);
    // What is public is everyone's, and is often the whole map.
    const Permission warrant = uuid_is_nobody(sweep.owner)                ? PERMISSION_CLEAR_ALL
                               : uuid_equal(sweep.owner, actor_id(actor)) ? PERMISSION_CLEAR_OWN
                                                                          : PERMISSION_CLEAR_OTHERS;
    TRY(member_check(game, actor, warrant, error));
    TRY(check_not_upward(game, actor, sweep.owner, error));
    if (!(clearing->farther_than >= 0))
        return error_set(error, ERR_INVALID, "a distance cannot be negative");
    sweep.obeys_zones = warrant == PERMISSION_CLEAR_OWN && !member_may(game, actor, PERMISSION_IGNORE_ZONES);
    sweep_world(&sweep, choose);
    TRY(game_carry_out(game, (Act){actor, DEED_CLEAR, warrant, .outcome = outcome}, &sweep.edit, error));
    outcome->left = sweep.left;
    describe(outcome, "Cleared", "left in zones that are closed to you");
    return ERR_NONE;
}

Err game_clear_bricks(Game *game, const Member *actor, const Clearing *clearing, Outcome *outcome,
                      Error *error)
{
    return clear(game, actor, clearing, choose_bricks, outcome, error);
}

Err game_clear_entities(Game *game, const Member *actor, const Clearing *clearing, Outcome *outcome,
                        Error *error)
{
    return clear(game, actor, clearing, choose_entities, outcome, error);
}

// Loading.

static Err check_boundary(const World *source, Int3 offset, Error *error)
{
    const Grid *grid = world_grid(source, GRID_MAIN);
    const Box box = grid_brick_count(grid) ? grid_bounds(grid) : (Box){0};
    for (int axis = 0; axis < 3; axis++)
        if ((int64_t)box.min.axis[axis] + offset.axis[axis] < -LIMIT_BOUNDARY ||
            (int64_t)box.max.axis[axis] + offset.axis[axis] > LIMIT_BOUNDARY)
            return error_set(error, ERR_LIMIT, "that would reach past the edge of the world");
    return ERR_NONE;
}

Err game_load(Game *game, const Member *actor, const World *source, const Loading *loading, Outcome *outcome,
              Error *error)
{
    *outcome = (Outcome){0};
    TRY(member_check(game, actor, PERMISSION_LOAD_BRICKS, error));
    TRY(check_boundary(source, loading->offset, error));
    OwnerId owner = OWNER_PUBLIC;
    if (loading->gives_to_actor && actor)
        TRY(catalog_add_owner(world_catalog(game->world), actor->uuid, actor->name, actor->name, &owner,
                              error));
    Edit edit;
    TRY(world_graft(game->world, source, &(Graft){loading->offset, loading->gives_to_actor ? &owner : NULL},
                    &edit, &outcome->left, error));
    TRY(game_carry_out(game, (Act){actor, DEED_LOAD, PERMISSION_LOAD_BRICKS, .outcome = outcome}, &edit,
                       error));
    describe(outcome, "Loaded", "left out where other bricks stand");
    return ERR_NONE;
}
