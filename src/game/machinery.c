// A game's machines: their tick, and what they tell the circuit.
#include "game/machinery.h"

#include "base/hash.h"
#include "game/records.h"
#include "world/water.h"

void machinery_start(Game *game)
{
    space_set_threads(physics_space(game->physics), game->records->threads);
    game->machines = machines_create(game->physics, game->world);

    for (size_t i = 0; i < world_entity_count(game->world); i++)
        spawning_note(game, world_entity_at(game->world, i));
}

void machinery_stop(Game *game)
{
    spawning_free(&game->records->spawning);
    machines_destroy(game->machines);
}

void game_set_threads(Game *game, int threads)
{
    game->records->threads = threads;
    space_set_threads(physics_space(game->physics), threads);
}

void machinery_follow(Game *game, const Deed *deed, const Effects *effects)
{
    for (size_t i = 0; i < effects->delta->entities.count; i++) {
        const EntityDelta *entity = &effects->delta->entities.items[i];
        if (!entity->after)
            continue;
        // What comes back, or is put back, does so at rest.
        if ((deed->kind == DEED_UNDO || deed->kind == DEED_REDO || deed->kind == DEED_ROLLBACK) &&
            (!entity->before || !poses_equal(entity->before->pose, entity->after->pose)))
            world_move_entity(
                game->world, entity->index,
                (EntityMotion){.pose = entity->after->pose, .is_asleep = entity->after->is_asleep});
        if (!entity->before)
            spawning_note(game, entity->after);
    }
    machines_world_changed(game->machines, &effects->changes, false);
}

void machinery_tick(Game *game)
{
    for (size_t i = 0; i < game->members.count; i++) {
        Member *member = game->members.items[i];
        if (member->player.state.seat)
            machines_sit(game->machines, member->player.state.seat, driver_input_of(&member->controls));
        if (member->hold.entity)
            hold_tick(game, member);
    }
    machines_step(game->machines);
    game->state_revision += machines_moved(game->machines)->count > 0;
    const DialList *dials = machines_dials(game->machines);
    for (size_t i = 0; i < dials->count; i++) {
        const Dial *dial = &dials->items[i];
        const Signal values[] = {signal_float(dial->value),
                                 dial->is_a_gear ? signal_float(dial->speed) : signal_bool(dial->is_stopped),
                                 dial->is_a_gear ? signal_float(dial->load) : signal_bool(dial->is_holding)};
        circuit_set_outputs(game->circuit, (Device){dial->brick, dial->component, NULL}, values,
                            COUNT_OF(values));
    }
}

uint64_t machinery_state_hash(const Game *game)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < world_entity_count(game->world); i++) {
        const Entity *entity = world_entity_at(game->world, i);
        const Vec3 motion[] = {entity->pose.position, entity->velocity, entity->angular_velocity};
        sum += hash_join(hash_bytes(motion, sizeof motion), entity->is_asleep);
    }
    return hash_join(sum, (uint64_t)world_water_level(game->world));
}

size_t game_awake_bodies(const Game *game, Uuid owner)
{
    const EntityList *moved = machines_moved(game->machines);
    size_t count = 0;
    for (size_t i = 0; i < moved->count; i++) {
        const Entity *entity = world_entity(game->world, moved->items[i]);
        count += entity &&
                 uuid_equal(owner_resolve(world_catalog(game->world), game->rules, entity->owner), owner);
    }
    return count;
}
