#include "world/builder.h"

#include "base/dense_map.h"
#include "world/splice.h"

// Bricks wait unpacked until there are this many, or this share of the rows that packing last had to write.
// So a file that lists neighbours together needs little memory, and one in no order, where each packing
// rewrites every cell, is packed seldom.
enum { WAITING_LEAST = 1 << 15, WAITING_SHARE = 4 };

// Fittings wait in flat lists, so that each brick's can be made once, with no room to spare.
typedef struct {
    BrickId id;
    GridId chip_grid;
    FittingCounts counts;
    uint32_t last_component; // one more than its place in the list

    Fittings *fittings;
} FittedBrick;

typedef struct {
    uint32_t previous; // of its brick, as `last_component`
    Component component;
} WaitingComponent;

typedef struct {
    BrickId target;
    Wire wire;
} WaitingWire;

typedef struct {
    uint32_t brick; // among the fitted
    Joint joint;
} WaitingJoint;

struct Builder {
    World *world;
    Jobs *jobs;
    Splice waiting;
    // A worker packs these into the world's grids while the caller goes on adding bricks.
    Splice packing;
    JobGroup packer;
    size_t packing_cost, waiting_limit;
    ARRAY(FittedBrick) fitted;
    DenseMap fitted_by_id;
    ARRAY(WaitingComponent) components;
    ARRAY(WaitingWire) wires;
    ARRAY(WaitingJoint) joints;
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
    for (size_t i = 0; i < builder->components.count; i++)
        blob_release(builder->components.items[i].component.data);
    array_free(&builder->fitted);
    dense_free(&builder->fitted_by_id);
    array_free(&builder->components);
    array_free(&builder->wires);
    array_free(&builder->joints);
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

// The pointer lasts until the next call.
static FittedBrick *fitted_brick(Builder *builder, BrickId id)
{
    uint32_t *index = dense_slot(&builder->fitted_by_id, id);
    if (*index == MAP_NONE) {
        *index = (uint32_t)builder->fitted.count;
        array_push(&builder->fitted, (FittedBrick){.id = id});
    }
    return &builder->fitted.items[*index];
}

static void list_components(const Builder *builder, const FittedBrick *fitted, Component *out)
{
    for (uint32_t at = fitted->last_component, left = fitted->counts.components; left;
         at = builder->components.items[at - 1].previous)
        out[--left] = builder->components.items[at - 1].component;
}

Err builder_add_component(Builder *builder, BrickId brick, Component component, Error *error)
{
    TRY(check_brick_exists(builder, brick, "a component", error));
    FittedBrick *fitted = fitted_brick(builder, brick);
    Component earlier[LIMIT_COMPONENTS_PER_BRICK];
    list_components(builder, fitted, earlier);
    const Fittings so_far = {.components = {earlier, fitted->counts.components}};
    TRY(component_check(builder->world->catalog, &so_far, so_far.components.count, component.type, error));
    array_push(&builder->components,
               (WaitingComponent){fitted->last_component, {component.type, blob_retain(component.data)}});
    fitted->last_component = (uint32_t)builder->components.count;
    fitted->counts.components++;
    return ERR_NONE;
}

Err builder_add_wire(Builder *builder, BrickId target, Wire wire, Error *error)
{
    TRY(check_brick_exists(builder, target, "a wire", error));
    TRY(check_brick_exists(builder, wire.source, "a wire", error));
    TRY(wire_check(builder->world->catalog, &wire, error));
    fitted_brick(builder, target)->counts.wires++;
    fitted_brick(builder, wire.source)->counts.listeners++;
    array_push(&builder->wires, (WaitingWire){target, wire});
    return ERR_NONE;
}

Err builder_add_joint(Builder *builder, BrickId brick, Joint joint, Error *error)
{
    TRY(check_brick_exists(builder, brick, "a joint", error));
    TRY(joint_check(&joint, error));
    FittedBrick *fitted = fitted_brick(builder, brick);
    fitted->counts.joints++;
    array_push(&builder->joints, (WaitingJoint){(uint32_t)(fitted - builder->fitted.items), joint});
    return ERR_NONE;
}

Err builder_set_chip_grid(Builder *builder, BrickId brick, GridId grid, Error *error)
{
    TRY(check_brick_exists(builder, brick, "a microchip", error));
    fitted_brick(builder, brick)->chip_grid = grid;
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

static void tidy_listeners(Fittings *fittings)
{
    BrickId *listeners = fittings->listeners.items;
    uint32_t sorted = 1;
    while (sorted < fittings->listeners.count && listeners[sorted - 1] < listeners[sorted])
        sorted++;
    if (sorted >= fittings->listeners.count)
        return;
    array_sort(&fittings->listeners, brick_id_compare);
    uint32_t kept = 1;
    for (uint32_t i = 1; i < fittings->listeners.count; i++)
        if (listeners[i] != listeners[kept - 1])
            listeners[kept++] = listeners[i];
    fittings->listeners.count = kept;
}

static void make_fittings(Builder *builder)
{
    FittedBrick *fitted = builder->fitted.items;
    FittingsPacker packer = {0};
    for (size_t i = 0; i < builder->fitted.count; i++) {
        Component components[LIMIT_COMPONENTS_PER_BRICK];
        list_components(builder, &fitted[i], components);
        fitted[i].fittings = fittings_pack(&packer, components, fitted[i].counts);
        fitted[i].fittings->chip_grid = fitted[i].chip_grid;
    }
    fittings_packer_finish(&packer);
    builder->components.count = 0;
    for (size_t i = 0; i < builder->joints.count; i++) {
        Fittings *fittings = fitted[builder->joints.items[i].brick].fittings;
        fittings->joints.items[fittings->joints.count++] = builder->joints.items[i].joint;
    }
    for (size_t i = 0; i < builder->wires.count; i++) {
        const WaitingWire *waiting = &builder->wires.items[i];
        Fittings *target = fitted_brick(builder, waiting->target)->fittings,
                 *source = fitted_brick(builder, waiting->wire.source)->fittings;
        target->wires.items[target->wires.count++] = waiting->wire;
        source->listeners.items[source->listeners.count++] = waiting->target;
    }
    for (size_t i = 0; i < builder->fitted.count; i++)
        tidy_listeners(fitted[i].fittings);
}

static int compare_rows(const void *a, const void *b)
{
    return COMPARE(((const FittedRow *)a)->row, ((const FittedRow *)b)->row);
}

// Nobody else has seen these cells yet, so they may change in place, which spares copying each.
static void attach_fittings(Builder *builder)
{
    const World *world = builder->world;
    BrickPlace place = {0};
    for (size_t i = 0; i < builder->fitted.count; i++) {
        const FittedBrick fitted = builder->fitted.items[i];
        if (!fittings_are_empty(fitted.fittings) && world_find_near(world, fitted.id, &place))
            array_push(&((Cell *)place.cell)->fitted, (FittedRow){place.row, fitted.fittings});
        else
            fittings_release(fitted.fittings);
    }
    for (size_t slot = 0; slot < world->slots.count; slot++) {
        Cell *cell = (Cell *)world->slots.items[slot].cell;
        if (!cell || !cell->fitted.count)
            continue;
        array_sort(&cell->fitted, compare_rows);
        FittedRow *spacious = cell->fitted.items;
        array_copy(&cell->fitted, &cell->fitted);
        free(spacious);
    }
}

World *builder_finish(Builder *builder)
{
    World *world = builder->world;
    jobs_wait(builder->jobs, &builder->packer);
    splice_commit(&builder->waiting, world, builder->jobs);

    make_fittings(builder);
    attach_fittings(builder);

    world->first_edited_id = world->next_id;
    builder->world = NULL;
    builder_abandon(builder);
    return world;
}
