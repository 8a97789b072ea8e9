// Whether a player may make a change. It looks only at what would really change, never at what was asked.
#include "wires/judge.h"
#include "game/records.h"
#include "game/sights.h"
#include "world/survey.h"
#include "world/value.h"

#include <inttypes.h>

typedef struct {
    Game *game;
    const Catalog *catalog;
    const Act *act;
    const Delta *delta;
    Uuid player;
    PermissionSet may;
    Map entity_by_index; // in the delta
    Error *error;
} Case;

static bool may(const Case *judged, Permission permission)
{
    return permissions_have(judged->may, permission);
}

static Err need(const Case *judged, bool is_needed, Permission permission)
{
    return is_needed && !may(judged, permission)
               ? member_check(judged->game, judged->act->actor, permission, judged->error)
               : ERR_NONE;
}

// An undo puts back what was there, whatever its size and place.
static bool is_limited(const Case *judged)
{
    return judged->act->kind != DEED_UNDO && !may(judged, PERMISSION_IGNORE_QUOTAS);
}

// An entity or a brick, as far as the question of who may touch it goes.
typedef struct {
    const char *noun;
    OwnerId owner;
    bool is_new; // made by this edit, so the player's own, with or without a catalog row
    Box box;     // in the world: all the room that it takes before and after
} Thing;

static Err need_trust(const Case *judged, Thing thing, Trust level, Error *error)
{
    const Game *game = judged->game;
    if (thing.is_new)
        return ERR_NONE;
    const Uuid owner = owner_resolve(judged->catalog, game->rules, thing.owner);
    const bool is_public = uuid_is_nobody(owner);
    if (is_public ? may(judged, PERMISSION_EDIT_PUBLIC)
                  : may(judged, PERMISSION_IGNORE_TRUST) ||
                        rules_trust(game->rules, owner, judged->player) >= level)
        return ERR_NONE;
    if (zones_waive_trust(game, judged->player, thing.box))
        return ERR_NONE;
    if (is_public)
        return error_set(error, ERR_DENIED, "that %s is public, and you may not change public work here",
                         thing.noun);
    const Owner *row = catalog_owner(judged->catalog, thing.owner);
    return error_set(error, ERR_DENIED, "that %s belongs to %s, who has not given you %s trust", thing.noun,
                     *row->display_name ? row->display_name : row->name, trust_name(level));
}

static const EntityDelta *changed_entity(const Case *judged, uint32_t index)
{
    const uint32_t at = map_get(&judged->entity_by_index, index);
    return at == MAP_NONE ? NULL : &judged->delta->entities.items[at];
}

static const Entity *entity_of(const Case *judged, uint32_t index, bool is_after)
{
    const EntityDelta *changed = is_after ? changed_entity(judged, index) : NULL;
    return changed ? changed->after : world_entity(judged->game->world, index);
}

static Box extent_of(const Case *judged, const Entity *entity)
{
    return entity ? entity_extent(judged->game, entity) : box_empty();
}

// A grid without an entity is public.
static Thing entity_thing(const Case *judged, uint32_t index)
{
    const Entity *before = entity_of(judged, index, false), *after = entity_of(judged, index, true),
                 *either = before ? before : after;
    const Box everywhere = box_around(int3(0, 0, 0), int3(1 << 30, 1 << 30, 1 << 30));
    return (Thing){"entity", either ? either->owner : OWNER_PUBLIC,
                   !before && after && judged->act->kind == DEED_EDIT,
                   either ? box_union(extent_of(judged, before), extent_of(judged, after)) : everywhere};
}

static Box box_of(const Case *judged, const BrickDelta *brick, bool is_after)
{
    const BrickState *state = is_after ? &brick->after : &brick->before;
    if (!state->exists)
        return box_empty();
    if (brick->grid == GRID_MAIN)
        return brick_box(judged->catalog, &state->brick);
    return carried_box(judged->catalog, entity_of(judged, brick->grid, is_after),
                       brick_box(judged->catalog, &state->brick));
}

static bool is_new_brick(const Case *judged, const BrickDelta *brick)
{
    return !brick->before.exists && judged->act->kind == DEED_EDIT;
}

static Thing brick_thing(const Case *judged, const BrickDelta *brick)
{
    const BrickState *either = brick->before.exists ? &brick->before : &brick->after;
    return (Thing){"brick", either->brick.traits.owner, is_new_brick(judged, brick),
                   box_union(box_of(judged, brick, false), box_of(judged, brick, true))};
}

// A brick that is not there belongs to nobody who could mind.
static Err need_trust_of_brick(const Case *judged, BrickId id, Trust level, Error *error)
{
    const BrickDelta *changed = delta_find(judged->delta, id);
    if (changed)
        return need_trust(judged, brick_thing(judged, changed), level, error);
    BrickDelta same = {.id = id};
    same.before = same.after = world_brick_state(judged->game->world, id, &same.grid);
    return same.before.exists ? need_trust(judged, brick_thing(judged, &same), level, error) : ERR_NONE;
}

static Err check_place(const Case *judged, Box before, Box after, bool arrives)
{
    const Box boundary = box_around(int3(0, 0, 0), int3(LIMIT_BOUNDARY, LIMIT_BOUNDARY, LIMIT_BOUNDARY));
    if (arrives && judged->act->kind == DEED_EDIT && !box_holds(boundary, after))
        return error_set(judged->error, ERR_LIMIT, "that is past the edge of the world");
    if (!may(judged, PERMISSION_IGNORE_ZONES) && !box_is_empty(before))
        TRY(check_zones(judged->game, judged->player, before, false, judged->error));
    if (!may(judged, PERMISSION_IGNORE_ZONES) && !box_is_empty(after))
        TRY(check_zones(judged->game, judged->player, after, true, judged->error));
    if (arrives && !may(judged, PERMISSION_SET_SPAWN) &&
        box_overlaps(after, spawn_clearance(judged->game, judged->act->actor)))
        return error_set(judged->error, ERR_DENIED, "you may not build over the spawn");
    return ERR_NONE;
}

static Err check_side(const Case *judged, const char *noun, Box box)
{
    for (int axis = 0; axis < 3 && is_limited(judged); axis++)
        if ((int64_t)box.max.axis[axis] - box.min.axis[axis] > LIMIT_PLAYER_SIDE)
            return error_set(judged->error, ERR_LIMIT, "that %s is too large: the limit is %d studs a side",
                             noun, LIMIT_PLAYER_SIDE / 10);
    return ERR_NONE;
}

typedef struct {
    const Case *judged;
    Map known; // the bricks that the data named already
    Err result;
} References;

static BrickId note_reference(void *context, BrickId id)
{
    map_put(&((References *)context)->known, id, 0);
    return id;
}

static BrickId check_reference(void *context, BrickId id)
{
    References *references = context;
    if (!references->result && map_get(&references->known, id) == MAP_NONE)
        references->result =
            need_trust_of_brick(references->judged, id, TRUST_BUILD, references->judged->error);
    return id;
}

static Err check_data(const Case *judged, const Blob *before, const Blob *after)
{
    if (bytes_equal(blob_bytes(before), blob_bytes(after)))
        return ERR_NONE;
    if (is_limited(judged) && blob_bytes(after).size > LIMIT_PLAYER_VALUE_BYTES)
        return error_set(judged->error, ERR_LIMIT, "a component or an entity holds at most %d KiB of data",
                         LIMIT_PLAYER_VALUE_BYTES >> 10);
    if (!value_has_references(after))
        return ERR_NONE;
    References references = {.judged = judged};
    blob_release(value_renumber(blob_bytes(before), note_reference, &references));
    blob_release(value_renumber(blob_bytes(after), check_reference, &references));
    map_free(&references.known);
    return references.result;
}

static Err check_components(const Case *judged, const Fittings *before, const Fittings *after)
{
    for (size_t i = 0; after && i < after->components.count; i++) {
        const Component *old = fittings_find(before, after->components.items[i].type);
        TRY(check_data(judged, old ? old->data : NULL, after->components.items[i].data));
    }
    return ERR_NONE;
}

static Err check_attachments(const Case *judged, const Fittings *after)
{
    for (size_t i = 0; i < attachment_count(after); i++) {
        const uint32_t index = attachment_at(after, i);
        if (entity_of(judged, index, true))
            TRY(need_trust(judged, entity_thing(judged, index), TRUST_FULL, judged->error));
        else if (judged->act->kind == DEED_EDIT) // or it would seize whichever entity gets that index
            return error_set(judged->error, ERR_MISSING, "entity %u is no longer there", index);
    }
    return ERR_NONE;
}

// The wires that a brick gains and loses, apart from those that merely go, or return, with their sources.
typedef struct {
    WireList added, cut;
} Rewiring;

static void leave_out_side_effects(const Case *judged, WireList *wires, bool is_added)
{
    size_t kept = 0;
    for (size_t i = 0; i < wires->count; i++) {
        const BrickDelta *source = delta_find(judged->delta, wires->items[i].source);
        if (!source ||
            (is_added ? source->before.exists || judged->act->kind != DEED_UNDO : source->after.exists))
            wires->items[kept++] = wires->items[i];
    }
    wires->count = kept;
}

static Err need_trust_of_sources(const Case *judged, const WireList *wires, Trust level, Error *error)
{
    for (size_t i = 0; i < wires->count; i++)
        TRY(need_trust_of_brick(judged, wires->items[i].source, level, error));
    return ERR_NONE;
}

// Nobody can pin another's work down: one may cut a wire from one's own brick, and clear one's own grid.
static Err check_ownership(const Case *judged, const BrickDelta *brick, unsigned aspects,
                           const Rewiring *wires)
{
    if (aspects == ASPECT_WIRES && !wires->added.count &&
        !need_trust_of_sources(judged, &wires->cut, TRUST_FULL, NULL))
        return ERR_NONE;
    const bool is_carried = brick->grid != GRID_MAIN;
    const bool goes_or_returns =
        !brick->after.exists || (!brick->before.exists && judged->act->kind == DEED_UNDO);
    if (is_carried && goes_or_returns &&
        !need_trust(judged, entity_thing(judged, brick->grid), TRUST_FULL, NULL))
        return ERR_NONE;
    if (!is_new_brick(judged, brick))
        TRY(need_trust(judged, brick_thing(judged, brick), TRUST_FULL, judged->error));
    if (is_carried && brick_takes_new_space(&brick->before, &brick->after))
        TRY(need_trust(judged, entity_thing(judged, brick->grid), TRUST_BUILD, judged->error));
    return ERR_NONE;
}

static Err check_kinds(const Case *judged, const BrickDelta *brick, unsigned aspects)
{
    if (!brick->after.exists)
        return need(judged, true, PERMISSION_DELETE);
    TRY(need(judged, !brick->before.exists, PERMISSION_PLACE));
    TRY(need(judged, aspects & ASPECT_PLACE, PERMISSION_MOVE));
    TRY(need(judged, aspects & ASPECT_PAINT, PERMISSION_PAINT));
    TRY(need(judged, aspects & ASPECT_COMPONENTS, PERMISSION_COMPONENTS));
    TRY(need(judged, aspects & ASPECT_WIRES, PERMISSION_WIRES));
    return need(judged, aspects & ASPECT_ATTACHMENTS, PERMISSION_CHANGE_ENTITIES);
}

static Err check_brick(const Case *judged, const BrickDelta *brick, unsigned aspects, const Rewiring *wires)
{
    const BrickState *before = &brick->before, *after = &brick->after;
    const bool arrives = brick_takes_new_space(before, after);
    TRY(check_kinds(judged, brick, aspects));
    TRY(check_ownership(judged, brick, aspects, wires));
    if (is_limited(judged) && after->exists && !(before->exists && before->brick.kind == after->brick.kind))
        TRY(check_side(judged, "brick", brick_box(judged->catalog, &after->brick)));
    TRY(check_place(judged, box_of(judged, brick, false), box_of(judged, brick, true), arrives));
    if (arrives && !may(judged, PERMISSION_SET_SPAWN))
        TRY(need(judged, is_spawn_point(judged->catalog, after->brick.kind), PERMISSION_SET_SPAWN));
    TRY(need_trust_of_sources(judged, &wires->added, TRUST_BUILD, judged->error));
    if (aspects & ASPECT_COMPONENTS)
        TRY(check_components(judged, before->fittings, after->fittings));
    return aspects & ASPECT_ATTACHMENTS ? check_attachments(judged, after->fittings) : ERR_NONE;
}

static Err judge_brick(const Case *judged, const BrickDelta *brick)
{
    unsigned aspects = brick_differences(&brick->before, &brick->after);
    Rewiring wires = {0};
    if (aspects & ASPECT_WIRES) {
        wires_missing_from(brick->after.fittings, brick->before.fittings, &wires.added);
        wires_missing_from(brick->before.fittings, brick->after.fittings, &wires.cut);
        leave_out_side_effects(judged, &wires.added, true);
        leave_out_side_effects(judged, &wires.cut, false);
    }
    if (!wires.added.count && !wires.cut.count)
        aspects &= ~(unsigned)ASPECT_WIRES;
    const Err result = aspects ? check_brick(judged, brick, aspects, &wires) : ERR_NONE;
    array_free(&wires.added);
    array_free(&wires.cut);
    return result;
}

static Box body_at_rest(const Case *judged, const Entity *entity)
{
    if (!entity)
        return (Box){0};
    Entity upright = *entity;
    upright.pose = pose_identity();
    const Bounds body = body_bounds(&judged->game->records->bodies, judged->catalog, &upright);
    return bounds_is_empty(body) ? (Box){0} : box_enclosing(body);
}

static Err judge_entity(const Case *judged, const EntityDelta *entity)
{
    TRY(need(judged, true, entity->before ? PERMISSION_CHANGE_ENTITIES : PERMISSION_MAKE_ENTITIES));
    TRY(need_trust(judged, entity_thing(judged, entity->index), TRUST_FULL, judged->error));
    const Box body = body_at_rest(judged, entity->after);
    if (!box_equal(body, body_at_rest(judged, entity->before)))
        TRY(check_side(judged, "entity", body));
    const Box before = extent_of(judged, entity->before), after = extent_of(judged, entity->after);
    TRY(check_place(judged, before, after, entity->after && !box_equal(before, after)));
    return entity->after
               ? check_data(judged, entity->before ? entity->before->data : NULL, entity->after->data)
               : ERR_NONE;
}

static Err check_quota(const Case *judged, const Holder *gain)
{
    const Game *game = judged->game;
    const Uuid owner = judged->act->is_trial && uuid_is_nobody(gain->id) ? judged->player : gain->id;
    const bool is_own = uuid_equal(owner, judged->player);
    if (uuid_is_nobody(owner) || (!is_own && judged->act->kind == DEED_UNDO) ||
        permissions_have(rules_permissions(game->rules, owner), PERMISSION_IGNORE_QUOTAS))
        return ERR_NONE;
    const Holdings held = census_of(game->census, game->rules, owner);
    const char *who = is_own ? "you" : gain->name;
    for (QuotaKind kind = 0; kind < QUOTA_KIND_COUNT; kind++) {
        const int64_t most = rules_quota(game->rules, owner, kind), more = gain->holdings.of[kind];
        if (more > 0 && held.of[kind] + more > most)
            return error_set(judged->error, ERR_LIMIT,
                             "%s may have at most %" PRId64 " %s here, and that would make %" PRId64, who,
                             most, quota_name(kind), held.of[kind] + more);
    }
    if (gain->holdings.data_bytes > 0 &&
        held.data_bytes + gain->holdings.data_bytes > LIMIT_PLAYER_DATA_BYTES)
        return error_set(judged->error, ERR_LIMIT, "%s may have at most %d MiB of components and wires here",
                         who, LIMIT_PLAYER_DATA_BYTES >> 20);
    return ERR_NONE;
}

static Err check_quotas(const Case *judged)
{
    if (may(judged, PERMISSION_IGNORE_QUOTAS))
        return ERR_NONE;
    HolderList gains = census_gains(judged->catalog, judged->game->rules, judged->delta);
    Err result = ERR_NONE;
    for (size_t i = 0; i < gains.count && !result; i++)
        result = check_quota(judged, &gains.items[i]);
    array_free(&gains);
    return result;
}

Err judge_part(Game *game, const Act *act, const Delta *delta, size_t first, size_t end, Error *error)
{
    const Uuid player = act->actor->uuid;
    if (!uuid_equal(rules_resolve(game->rules, player), player))
        return error_set(error, ERR_DENIED, "your identity has been linked to another player's");
    Case judged = {game,   world_catalog(game->world),           act,           delta,
                   player, member_permissions(game, act->actor), .error = error};
    for (size_t i = 0; i < delta->entities.count; i++)
        map_put(&judged.entity_by_index, delta->entities.items[i].index, (uint32_t)i);
    Err result = ERR_NONE;
    for (size_t i = 0; i < delta->entities.count && !first && !result; i++)
        result = judge_entity(&judged, &delta->entities.items[i]);
    for (size_t i = first; i < end && !result; i++)
        result = judge_brick(&judged, &delta->bricks.items[i]);
    map_free(&judged.entity_by_index);
    if (result || end < delta->bricks.count)
        return result;
    TRY(check_quotas(&judged));
    return act->kind == DEED_EDIT ? judge_wires(game->world, delta, NULL, error) : ERR_NONE;
}

Err judge_delta(Game *game, const Act *act, const Delta *delta, Error *error)
{
    return judge_part(game, act, delta, 0, delta->bricks.count, error);
}
