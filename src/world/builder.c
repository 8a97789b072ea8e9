#include "world/builder.h"

#include "world/splice.h"

// Bricks wait unpacked until there are this many, or this share of the world. Waiting longer would cost
// memory, and packing sooner would rewrite cells more often when a file lists its bricks in no order.
enum { WAITING_LEAST = 1 << 16, WAITING_SHARE = 32 };

typedef struct {
    BrickId id;
    Fittings *fittings;
} FittedBrick;

struct Builder {
    World *world;
    Jobs *jobs;
    Splice waiting;
    ARRAY(FittedBrick) fitted;
    Map fitted_by_id;
};

Builder *builder_create(Jobs *jobs)
{
    Builder *builder = NEW(Builder);
    builder->world = world_create();
    builder->jobs = jobs;
    return builder;
}

void builder_abandon(Builder *builder)
{
    if (!builder)
        return;
    splice_free(&builder->waiting);
    for (size_t i = 0; i < builder->fitted.count; i++)
        fittings_release(builder->fitted.items[i].fittings);
    array_free(&builder->fitted);
    map_free(&builder->fitted_by_id);
    world_destroy(builder->world);
    free(builder);
}

Catalog *builder_catalog(Builder *builder)
{
    return builder->world->catalog;
}

About *builder_about(Builder *builder)
{
    return &builder->world->about;
}

void builder_add_grid(Builder *builder, GridId grid)
{
    world_open_grid(builder->world, grid);
}

Err builder_add_brick(Builder *builder, GridId grid, const Brick *brick, BrickId *id, Error *error)
{
    World *world = builder->world;
    if (world->next_id > LIMIT_BRICKS)
        return error_set(error, ERR_LIMIT, "a world holds at most %d bricks", LIMIT_BRICKS);
    TRY(brick_check(world->catalog, brick, error));
    if (id)
        *id = world->next_id;
    splice_put(&builder->waiting, grid, world->next_id++, brick, NULL);
    const size_t waiting = builder->waiting.row_count;
    if (waiting >= WAITING_LEAST && waiting * WAITING_SHARE >= world->brick_count)
        splice_commit(&builder->waiting, world, builder->jobs);
    return ERR_NONE;
}

static Err check_brick_exists(const Builder *builder, BrickId id, const char *what, Error *error)
{
    if (id == 0 || id >= builder->world->next_id)
        return error_set(error, ERR_CORRUPT, "%s names a missing brick", what);
    return ERR_NONE;
}

static Fittings *fittings_of(Builder *builder, BrickId id)
{
    const uint32_t index = map_get(&builder->fitted_by_id, id);
    if (index != MAP_NONE)
        return builder->fitted.items[index].fittings;
    Fittings *fittings = fittings_copy(NULL);
    map_put(&builder->fitted_by_id, id, (uint32_t)builder->fitted.count);
    array_push(&builder->fitted, (FittedBrick){id, fittings});
    return fittings;
}

Err builder_add_component(Builder *builder, BrickId brick, Component component, Error *error)
{
    TRY(check_brick_exists(builder, brick, "a component", error));
    Fittings *fittings = fittings_of(builder, brick);
    TRY(component_check(builder->world->catalog, fittings, fittings->components.count, component.type,
                        error));
    array_push(&fittings->components, (Component){component.type, blob_retain(component.data)});
    return ERR_NONE;
}

Err builder_add_wire(Builder *builder, BrickId target, Wire wire, Error *error)
{
    TRY(check_brick_exists(builder, target, "a wire", error));
    TRY(check_brick_exists(builder, wire.source, "a wire", error));
    TRY(wire_check(builder->world->catalog, &wire, error));
    Fittings *fittings = fittings_of(builder, target);
    array_push(&fittings->wires, wire);
    return ERR_NONE;
}

Err builder_add_joint(Builder *builder, BrickId brick, Joint joint, Error *error)
{
    TRY(check_brick_exists(builder, brick, "a joint", error));
    TRY(joint_check(&joint, error));
    Fittings *fittings = fittings_of(builder, brick);
    array_push(&fittings->joints, joint);
    return ERR_NONE;
}

Err builder_set_chip_grid(Builder *builder, BrickId brick, GridId grid, Error *error)
{
    TRY(check_brick_exists(builder, brick, "a microchip", error));
    fittings_of(builder, brick)->chip_grid = grid;
    return ERR_NONE;
}

Err builder_add_entity(Builder *builder, const Entity *entity, Error *error)
{
    TRY(entity_check(builder->world->catalog, entity, error));
    if (world_entity(builder->world, entity->index))
        return error_set(error, ERR_CORRUPT, "two entities have the index %u", entity->index);
    world_put_entity(builder->world, entity);
    return ERR_NONE;
}

static int compare_fitted(const void *a, const void *b)
{
    return COMPARE(((const FittedBrick *)a)->id, ((const FittedBrick *)b)->id);
}

// Targets are taken in ascending order, so each list of listeners comes out sorted.
static void find_listeners(Builder *builder)
{
    ARRAY(FittedBrick) targets;
    array_copy(&targets, &builder->fitted);
    array_sort(&targets, compare_fitted);
    for (size_t i = 0; i < targets.count; i++) {
        const FittedBrick target = targets.items[i];
        for (size_t wire = 0; wire < target.fittings->wires.count; wire++)
            fittings_add_listener(fittings_of(builder, target.fittings->wires.items[wire].source), target.id);
    }
    array_free(&targets);
}

World *builder_finish(Builder *builder)
{
    World *world = builder->world;
    splice_commit(&builder->waiting, world, builder->jobs);

    find_listeners(builder);
    array_sort(&builder->fitted, compare_fitted);
    for (size_t i = 0; i < builder->fitted.count; i++) {
        const FittedBrick fitted = builder->fitted.items[i];
        BrickPlace place;
        if (world_find(world, fitted.id, &place)) {
            const Brick brick = cell_brick(place.cell, place.row);
            splice_put(&builder->waiting, place.grid, fitted.id, &brick, fitted.fittings);
        }
    }
    splice_commit(&builder->waiting, world, builder->jobs);

    world->first_edited_id = world->next_id;
    builder->world = NULL;
    builder_abandon(builder);
    return world;
}
