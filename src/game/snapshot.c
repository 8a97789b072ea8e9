// A game's world as it is saved, and the hash of its state.
#include "base/hash.h"
#include "game/doors.h"
#include "game/records.h"
#include "game/wiring.h"
#include "world/homes.h"

#include <assert.h>

World *game_snapshot(Game *game)
{
    World *copy = world_copy(game->world);
    const Driven *driven = &game->records->lineage.driven;
    Edit edit = {0};
    if (driven->bricks.count)
        world_branch(copy);
    for (size_t i = 0; i < driven->bricks.count; i++) {
        const DrivenBrick *brick = &driven->bricks.items[i];
        edit_change(&edit, brick->id, &brick->state.brick);
        Fittings *saved = doors_as_left(game->world, brick->id, brick->state.fittings);
        edit_fit(&edit, brick->id, saved);
        fittings_release(saved);
    }
    const Err result =
        edit.steps.count ? world_apply(copy, &edit, &(EditOptions){.allow_overlaps = true}, NULL) : ERR_NONE;
    assert(result == ERR_NONE);
    edit_free(&edit);
    circuit_store(game->circuit, copy);
    world_store_homes(copy);
    return copy;
}

uint64_t game_state_hash(Game *game, Jobs *jobs)
{
    World *built = game_snapshot(game);
    uint64_t hash =
        hash_join(hash_join(world_content_hash(built, jobs), circuit_state_hash(game->circuit, built)),
                  machinery_state_hash(game));
    world_destroy(built);
    for (size_t i = 0; i < game->characters.count; i++) {
        const Member *member = game->characters.items[i];
        if (member->bot)
            hash = hash_join(hash_join(hash, hash_bytes(&member->player.state.position, sizeof(Vec3))),
                             (uint64_t)member->life.damage);
    }
    return hash;
}
