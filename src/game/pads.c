#include "game/pads.h"

#include "game/life.h"
#include "game/records.h"
#include "world/fields.h"
#include "world/query.h"
#include "world/survey.h"

#include <string.h>

enum { NEAR_CHECKPOINT = 2 * PLAYER_HEIGHT };
#define TOUCHING 0.5F // units

// By its own shape. A player keeps a small gap from what they stand or lean on.
static bool touches(const Member *member, GridId grid, const Brick *brick)
{
    Player shifted = member->player;
    for (Side side = 0; side < SIDE_COUNT; side++) {
        shifted.state.position =
            vec3_add_scaled(member->player.state.position, vec3_of(side_direction(side)), TOUCHING);
        if (player_overlaps_brick(&shifted, grid, brick))
            return true;
    }
    return false;
}

typedef struct {
    BrickId brick;
    float damage, repeat_seconds;
    BrickId goal; // that they touch as well
} Sting;

static void feel_brick(const Game *game, Member *member, BrickPlace place, Sting *worst)
{
    const Catalog *catalog = world_catalog(game->world);
    const BrickState state = {true, cell_brick(place.cell, place.row), cell_fittings(place.cell, place.row)};
    const Component *harmful = component_called(catalog, state.fittings, "Component_Damage");
    const bool is_a_checkpoint = is_checkpoint(catalog, &state);
    const bool is_a_goal = is_goal_point(catalog, state.brick.kind) ||
                           component_called(catalog, state.fittings, "Component_GoalPoint");
    if (!(harmful || is_a_checkpoint || is_a_goal) || !touches(member, place.grid, &state.brick))
        return;
    const BrickId id = place.cell->ids[place.row];
    if (is_a_checkpoint && !member->bot && member->life.checkpoint != id)
        checkpoint_take(member, id);
    worst->goal = is_a_goal ? id : worst->goal;
    if (!harmful)
        return;
    const Value fields = value_of(harmful->data);
    const Sting sting = {id, field_number(fields, "Damage", FULL_HEALTH, -FULL_HEALTH, FULL_HEALTH),
                         field_number(fields, "RepeatDelay", 0, 0, 1e6F), worst->goal};
    *worst = !worst->brick || sting.damage > worst->damage ? sting : *worst;
}

static void feel_grid(const Game *game, Member *member, GridId grid, Bounds near, Sting *worst)
{
    PlaceList places = {0};
    if (world_grid(game->world, grid))
        world_find_bricks(game->world, grid,
                          box_enclosing(bounds_moved(near, pose_inverse(world_grid_pose(game->world, grid)))),
                          &places);
    for (size_t i = 0; i < places.count; i++)
        feel_brick(game, member, places.items[i], worst);
    array_free(&places);
}

static Sting feel_surroundings(const Game *game, Member *member)
{
    const PlayerState *state = &member->player.state;
    const Bounds near = {
        vec3_sub(state->position, vec3(PLAYER_RADIUS + 1, PLAYER_RADIUS + 1, 1)),
        vec3_add(state->position, vec3(PLAYER_RADIUS + 1, PLAYER_RADIUS + 1, player_height(state) + 1))};
    Sting worst = {0};
    feel_grid(game, member, GRID_MAIN, near, &worst);
    Touch touch = {0};
    const Collider *body =
        state->stance & STANCE_CROUCHING ? member->player.crouching : member->player.standing;
    // Raised clear of what they stand on, which would be the nearest.
    const Vec3 centre = vec3_add(state->position, vec3(0, 0, player_height(state) / 2 + TOUCHING));
    if (physics_nearest_entity(game->physics, body, centre, TOUCHING, &touch) && touch.tag != state->carrier)
        feel_grid(game, member, touch.tag, near, &worst);
    feel_grid(game, member, state->carrier, near, &worst);
    return worst;
}

void pads_feel(Game *game, Member *member)
{
    const Sting worst =
        pad_list_is_near(&game->records->pads, game->world, game->tick, member->player.state.position)
            ? feel_surroundings(game, member)
            : (Sting){0};
    if (worst.goal && !member->life.goal)
        match_reach_goal(game, member, worst.goal);
    member->life.goal = worst.goal;

    // A floor of many such bricks stings as one does.
    Life *life = &member->life;
    const bool is_due = !life->stinger ||
                        (worst.repeat_seconds > 0 &&
                         (float)(game->tick - life->stung_at) >= worst.repeat_seconds * TICKS_PER_SECOND) ||
                        worst.damage >= FULL_HEALTH;
    if (!worst.brick)
        life->stinger = 0;
    if (!worst.brick || !is_due || game->tick < life->safe_until)
        return;
    life->stinger = worst.brick;
    life->stung_at = game->tick;
    game_hurt(game, member, worst.damage, HARM_BRICK);
    const BrickState stinger = world_brick_state(game->world, worst.brick, NULL);
    const char *tag = field_words(
        value_of(component_called(world_catalog(game->world), stinger.fittings, "Component_Damage")->data),
        "ConsoleTag");
    if (*tag && game->wire_listener.tell)
        game->wire_listener.tell(game->wire_listener.context,
                                 &(WiredWord){WORD_LOG, stinger.brick.traits.owner, 0, member->name, tag, 0});
}

const char *sting_message(const World *world, BrickId brick)
{
    const Component *harmful = component_called(
        world_catalog(world), world_brick_state(world, brick, NULL).fittings, "Component_Damage");
    const Value message = value_field(value_of(harmful ? harmful->data : NULL), "Message");
    return message.kind == VALUE_TEXT ? message.text : "";
}

BrickId checkpoint_within(const World *world, Vec3 eye, Vec3 point, float reach)
{
    RayHit hit;
    if (!hand_meets_brick(world, eye, point, reach, &hit))
        return 0;
    const BrickState state = world_brick_state(world, hit.brick, NULL);
    return is_checkpoint(world_catalog(world), &state) ? hit.brick : 0;
}

void checkpoint_take(Member *member, BrickId checkpoint)
{
    member->life.checkpoint = checkpoint;
    member->life.checkpoint_yaw = member->player.state.yaw;
}

// Over its top, whichever way that faces.
static bool find_place(const Game *game, BrickId checkpoint, Vec3 *feet)
{
    GridId grid;
    const Catalog *catalog = world_catalog(game->world);
    const BrickState state = world_brick_state(game->world, checkpoint, &grid);
    if (!is_checkpoint(catalog, &state))
        return false;
    const Pose pose = pose_mul(world_grid_pose(game->world, grid), brick_pose(&state.brick));
    const Vec3 up = quat_rotate(pose.rotation, vec3(0, 0, 1));
    *feet = vec3_add_scaled(pose.position, up,
                            (float)catalog_kind(catalog, state.brick.kind)->half.z +
                                (PLAYER_RADIUS + 2) * hypotf(up.x, up.y));
    feet->z += (PLAYER_HEIGHT + 1) * float_min(up.z, 0);
    return true;
}

bool checkpoint_enter(Game *game, Member *member)
{
    Vec3 feet;
    if (!find_place(game, member->life.checkpoint, &feet) ||
        game_teleport(game, member, feet, NULL) != ERR_NONE)
        return false;
    member->player.state = player_state_at(member->player.state.position, member->life.checkpoint_yaw, 0);
    return true;
}

void checkpoint_forget_if_near(const Game *game, Member *member)
{
    Vec3 feet;
    if (!member_is_dead(member) && find_place(game, member->life.checkpoint, &feet) &&
        vec3_length(vec3_sub(feet, member->player.state.position)) < NEAR_CHECKPOINT)
        member->life.checkpoint = 0;
}
