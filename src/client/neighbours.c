#include "client/neighbours.h"

#include "base/hash.h"

#include "world/riding.h"
#include "world/water.h"
#include <string.h>

enum { MOST_GHOST_KINDS = 1024, MOVING_SPEED = 5 };

static bool admit_ghost(Neighbours *others, const GhostBrick *ghost)
{
    const uint64_t key = hash_join((uintptr_t)ghost->shape, int3_key(ghost->half));
    if (map_get(&others->ghost_kinds, key) != MAP_NONE)
        return true;
    if (others->ghost_kind_count == MOST_GHOST_KINDS)
        return false;
    map_put(&others->ghost_kinds, key, (uint32_t)others->ghost_kind_count++);
    return true;
}

// Brings them to `place`, which is at most the count, from further on or from nowhere.
static Neighbour *bring_forward(Neighbours *others, size_t place, const OtherPlayer *player)
{
    size_t found = place;
    while (found < others->list.count && others->list.items[found].player.id != player->id)
        found++;
    if (found == others->list.count) // as if moving, so that the log says where they stand
        array_push(&others->list,
                   (Neighbour){.figure.yaw = player->state.yaw, .place_notes.is_moving = true});
    const Neighbour neighbour = others->list.items[found];
    others->list.items[found] = others->list.items[place];
    others->list.items[place] = neighbour;
    return &others->list.items[place];
}

// A builder looks at their brick, wherever their camera is.
static PlayerState gazing_of(const World *world, const OtherPlayer *player)
{
    const GhostBrick *ghost = &player->ghost;
    return ghost_is_within_reach(ghost, world, player->state.position)
               ? looking_at(player->state,
                            pose_apply(world_grid_pose(world, ghost->grid), vec3_of(ghost->position)))
               : player->state;
}

static void follow(Neighbour *neighbour, const World *world, const OtherPlayer *player, const char *name,
                   Toasts *toasts, float seconds)
{
    const Vec3 at = player->state.position;
    const bool is_moving = vec3_length(riding_velocity(world, &player->state)) > MOVING_SPEED;
    if (place_notes_are_due(&neighbour->place_notes, is_moving, at))
        toasts_note(toasts, "sees %s %s %.0f %.0f %.0f", name, is_moving ? "move from" : "stand at",
                    (double)at.x, (double)at.y, (double)at.z);
    if (player->ghost.shape && !neighbour->player.ghost.shape)
        toasts_note(toasts, "sees %s hold a brick", name);
    if (player->ghost.shape && !ghost_places_equal(&player->ghost, &neighbour->player.ghost) && !is_moving)
        neighbour->figure.aiming = float_min(neighbour->figure.aiming + 0.3F, 1);
    neighbour->player = *player;
    neighbour->gazing = gazing_of(world, player);
    figure_advance(&neighbour->figure, &neighbour->gazing, world_water_level(world), seconds);
    if (!is_moving)
        figure_follow_gaze(&neighbour->figure, &neighbour->gazing, seconds);
    figure_sit(&neighbour->figure, world, &player->state);
}

void neighbours_advance(Neighbours *others, const Replica *replica, Toasts *toasts, float seconds)
{
    size_t count = 0;
    movement_others(replica->movement, toasts->now, &others->scratch);
    for (size_t i = 0; i < others->scratch.count; i++) {
        const OtherPlayer *player = &others->scratch.items[i];
        const Fellow *fellow = roster_find(&replica->roster, player->id);
        if (!fellow || player->id == replica->player)
            continue;
        Neighbour *neighbour = bring_forward(others, count++, player);
        neighbour->figure.weapon = weapon_of_tool(fellow->tool);
        follow(neighbour, replica->world, player, fellow->entry.name,
               fellow->entry.is_a_bot ? &(Toasts){0} : toasts, seconds);
        neighbour->is_ghost_boxed = player->ghost.shape && !admit_ghost(others, &player->ghost);
        for (size_t j = 0; j < replica->reported.count; j++)
            if (replica->reported.items[j] == player->id)
                neighbour->reported_at = toasts->now;
    }
    others->list.count = count;
}

void neighbours_free(Neighbours *others)
{
    array_free(&others->list);
    array_free(&others->scratch);
    map_free(&others->ghost_kinds);
}
