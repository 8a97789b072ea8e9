// Sitting down, riding along and getting up.
#include "game/machinery.h"
#include "game/records.h"
#include "world/riding.h"
#include "world/survey.h"

#include "wires/gate_names.h"
#include <math.h>

enum { MOST_EXIT_OFFSET = 500 };

Err seat_take(Game *game, Member *member, BrickId seat, Error *error)
{
    for (size_t i = 0; i < game->members.count; i++)
        if (game->members.items[i]->player.state.seat == seat)
            return error_set(error, ERR_DENIED, "that seat is taken");
    Pose pose;
    GridId grid;
    if (!seat_pose(game->world, seat, &pose) || !world_brick_state(game->world, seat, &grid).exists)
        return error_set(error, ERR_MISSING, "that is no seat");
    PlayerState *state = &member->player.state;
    *state = player_state_at(pose.position, yaw_of_rotation(pose.rotation), 0);
    state->seat = seat;
    state->carrier = world_entity(game->world, grid) ? grid : 0;
    state->stance = STANCE_ON_GROUND;
    state->eye_height = SEATED_EYE_HEIGHT;
    member->controls = (PlayerInput){.yaw = state->yaw};
    member->teleports++;
    // A vehicle arrives frozen, and whoever could thaw it means to drive.
    if (machines_engine_of(game->machines, seat) && !game->is_staging)
        (void)!thaw_machine(game, member, grid, NULL);
    return ERR_NONE;
}

// In the world: the seat's ExitOffset, or else on top of it.
static Vec3 exit_of(const Game *game, const PlayerState *state)
{
    GridId grid;
    const BrickState seat = world_brick_state(game->world, state->seat, &grid);
    const Component *component;
    if (!mechanism_in(world_catalog(game->world), seat.fittings, MECHANISM_SEAT, MECHANISM_SEAT, &component))
        return state->position;
    const Value field = value_field(value_of(component->data), "ExitOffset");
    Vec3 offset;
    for (int axis = 0; axis < 3; axis++)
        offset.axis[axis] =
            float_clamp((float)value_as_integer(value_field(field, signal_part_name(SIGNAL_VECTOR, axis))),
                        -MOST_EXIT_OFFSET, MOST_EXIT_OFFSET);
    return vec3_add(
        state->position,
        quat_rotate(pose_mul(world_grid_pose(game->world, grid), brick_pose(&seat.brick)).rotation, offset));
}

void game_leave_seat(Game *game, Member *member)
{
    PlayerState *state = &member->player.state;
    if (!state->seat)
        return;
    const uint32_t carrier = world_entity(game->world, state->carrier) ? state->carrier : 0;
    if (game_teleport(game, member, exit_of(game, state), NULL) == ERR_NONE)
        state->carrier = carrier; // so they go on at its speed
    else
        game_respawn(game, member);
}

void seat_follow(Game *game, Member *member)
{
    Pose pose;
    if (seat_pose(game->world, member->player.state.seat, &pose))
        member->player.state.position = pose.position;
    else
        game_leave_seat(game, member);
}
