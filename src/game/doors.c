#include "game/doors.h"

#include "game/records.h"
#include "world/parts/part.h"
#include "world/query.h"
#include "world/survey.h"
#include <string.h>

Door door_within(const World *world, Vec3 eye, Vec3 point, float reach)
{
    RayHit hit;
    if (!hand_meets_brick(world, eye, point, reach, &hit))
        return (Door){0};
    const BrickState state = world_brick_state(world, hit.brick, NULL);
    const int leaf = leaf_at(world_catalog(world), &state.brick, state.fittings, hit.point);
    return leaf ? (Door){hit.brick, leaf,
                         leaf_shows((int8_t)leaf, leaves_open(world_catalog(world), state.fittings))}
                : (Door){0};
}

void door_swing(Game *game, Door door)
{
    Catalog *catalog = world_catalog(game->world);
    PropertyEffect effect = {door.brick, .value = signal_bool(!door.is_open)};
    if (catalog_add_name(catalog, DOORS_COMPONENT, &effect.component, NULL) == ERR_NONE &&
        catalog_add_name(catalog, leaf_port(door.leaf).text, &effect.port, NULL) == ERR_NONE)
        wire_effects_hold(game, &effect);
    game->state_revision++;
}

Fittings *doors_as_left(const World *world, BrickId brick, Fittings *built)
{
    const Catalog *catalog = world_catalog(world);
    const Fittings *now = world_brick_state(world, brick, NULL).fittings;
    if (!built || leaves_open(catalog, now) == leaves_open(catalog, built))
        return fittings_retain(built);
    Fittings *left = fittings_copy(built);
    for (size_t i = 0; i < left->components.count; i++) {
        Component *own = &left->components.items[i];
        const Component *present = fittings_find(now, own->type);
        if (!present || strcmp(catalog_text(catalog, own->type), DOORS_COMPONENT) != 0)
            continue;
        blob_release(own->data);
        own->data = blob_retain(present->data);
    }
    return left;
}
