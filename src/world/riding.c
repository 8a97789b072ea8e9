#include "world/riding.h"

#include "world/mechanisms.h"
#include "world/survey.h"

enum { CUSHION = 4 }; // units above a seat's bottom

bool seat_pose(const World *world, BrickId seat, Pose *out)
{
    GridId grid;
    const BrickState state = world_brick_state(world, seat, &grid);
    if (!mechanism_in(world_catalog(world), state.fittings, MECHANISM_SEAT, MECHANISM_SEAT, NULL))
        return false;
    const float height = (float)(CUSHION - catalog_kind(world_catalog(world), state.brick.kind)->half.z);
    *out = pose_mul(pose_mul(world_grid_pose(world, grid), brick_pose(&state.brick)),
                    (Pose){vec3(0, 0, height), SITTER_TURN});
    return true;
}

Vec3 riding_velocity(const World *world, const PlayerState *state)
{
    BrickPlace seat;
    const Entity *vehicle = world_find(world, state->seat, &seat) ? world_entity(world, seat.grid) : NULL;
    return vehicle ? motion_velocity_at(entity_motion(vehicle), state->position) : state->velocity;
}
