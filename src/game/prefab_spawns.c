// The pads that keep one copy of a prefab.
#include "game/records.h"
#include "world/fields.h"
#include "world/survey.h"

enum { LOOK_TICKS = 10, LEAST_WAIT_TICKS = 30 };

static uint32_t find_copy(const Game *game, uint32_t spawner)
{
    for (size_t i = 0; i < world_entity_count(game->world); i++)
        if (world_entity_at(game->world, i)->spawn_instance >> INSTANCE_BITS == spawner >> INSTANCE_BITS)
            return world_entity_at(game->world, i)->index;
    return 0;
}

// The timer is on while the copy lasts.
void prefab_spawn_tick(Game *game, Device device, Timer *timer)
{
    if ((game->tick + device.brick) % LOOK_TICKS || game->is_staging)
        return;
    const Value fields = component_fields(game->world, device.brick, device.component),
                path = value_field(fields, "Prefab");
    const Brick brick = world_brick_state(game->world, device.brick, NULL).brick;
    const Signal template = circuit_device_input(game->circuit, device, "Template");
    // By its place, since its id does not last through a save.
    const uint32_t spawner = (uint32_t)hash_u64(int3_key(brick.position)) << INSTANCE_BITS | 1U << 31,
                   copy = find_copy(game, spawner);
    const uint64_t wait = (uint64_t)float_max(
        field_number(fields, "RespawnTime", 5, 0, 1e6F) * TICKS_PER_SECOND, LEAST_WAIT_TICKS);
    circuit_set_outputs(game->circuit, device, (Signal[]){signal_of_entity(copy)}, 1);
    timer->until = copy || timer->is_on ? game->tick + wait : timer->until;
    timer->is_on = copy;
    if (game->tick < timer->until || !field_flag(fields, "bSpawnEnable", true) ||
        !(signal_entity(&template) || path.count))
        return;
    timer->until = game->tick + wait;
    Pose place;
    errand_place(game, device.brick, &place);
    array_push(&game->records->spawning.chores,
               (Chore){ERRAND_SPAWN, device.brick, 0, brick.traits.owner, signal_entity(&template), spawner,
                       .text = signal_string(path.kind == VALUE_PATH ? path.text : ""),
                       .pose = pose_mul(place, (Pose){field_vector(fields, "SpawnOffset"),
                                                      quat_of_field(fields, "SpawnOffsetRotation")}),
                       .velocity = quat_rotate(
                           place.rotation,
                           vec3_no_longer_than(field_vector(fields, "SpawnVelocity"), MOST_BODY_SPEED))});
}
