#include "world/builder.h"

#include "world/splice.h"

// Bricks wait unpacked until there are this many, or this share of the rows that packing last had to write.
// So a file that lists neighbours together needs little memory, and one in no order, where each packing
// rewrites every cell, is packed seldom.
enum { WAITING_LEAST = 1 << 15, WAITING_SHARE = 4 };

typedef struct {
    BrickId id;
    Fittings *fittings;
} FittedBrick;

struct Builder {
    World *world;
    Jobs *jobs;
    Splice waiting;
    // A worker packs these into the world's grids while the caller goes on adding bricks.
    Splice packing;
    JobGroup packer;
    size_t packing_cost, waiting_limit;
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
    jobs_wait(builder->jobs, &builder->packer);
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
    jobs_wait(builder->jobs, &builder->packer);
    world_open_grid(builder->world, grid);
}

static void pack(void *context)
{
    Builder *builder = context;
    builder->packing_cost = splice_commit(&builder->packing, builder->world, builder->jobs);
}

static void start_packing(Builder *builder)
{
    jobs_wait(builder->jobs, &builder->packer);
    builder->waiting_limit = builder->packing_cost / WAITING_SHARE;
    builder->packing = builder->waiting;
    builder->waiting = (Splice){0};
    jobs_submit(builder->jobs, &builder->packer, pack, builder);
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
    if (waiting >= WAITING_LEAST && waiting >= builder->waiting_limit)
        start_packing(builder);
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
    jobs_wait(builder->jobs, &builder->packer);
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
        for (size_t wire = 0; wire < target.fittings->wires.count; wire++) {
            Fittings *source = fittings_of(builder, target.fittings->wires.items[wire].source);
            if (!source->listeners.count || source->listeners.items[source->listeners.count - 1] != target.id)
                array_push(&source->listeners, target.id);
        }
    }
    array_free(&targets);
}

static int compare_rows(const void *a, const void *b)
{
    return COMPARE(((const FittedRow *)a)->row, ((const FittedRow *)b)->row);
}

// Nobody else has seen these cells yet, so they may change in place, which spares copying each.
static void attach_fittings(Builder *builder)
{
    const World *world = builder->world;
    for (size_t i = 0; i < builder->fitted.count; i++) {
        const FittedBrick fitted = builder->fitted.items[i];
        BrickPlace place;
        if (!fittings_are_empty(fitted.fittings) && world_find(world, fitted.id, &place))
            array_push(&((Cell *)place.cell)->fitted,
                       (FittedRow){place.row, fittings_retain(fitted.fittings)});
    }
    for (size_t slot = 0; slot < world->slots.count; slot++)
        if (world->slots.items[slot].cell)
            array_sort(&world->slots.items[slot].cell->fitted, compare_rows);
}

World *builder_finish(Builder *builder)
{
    World *world = builder->world;
    jobs_wait(builder->jobs, &builder->packer);
    splice_commit(&builder->waiting, world, builder->jobs);

    find_listeners(builder);
    attach_fittings(builder);

    world->first_edited_id = world->next_id;
    builder->world = NULL;
    builder_abandon(builder);
    return world;
}
