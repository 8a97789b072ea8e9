#include "support/bricks.h"

#include "support/test.h"
#include "world/component_types.h"
#include "world/survey.h"
#include "world/value_path.h"

Brick brick_of(const World *world, const char *asset, Int3 half, Int3 position)
{
    Brick brick = {position, 0, traits_of(rgb_hex(0x909090)), ORIENTATION_UPRIGHT};
    assert_ok(catalog_add_kind(world_catalog(world), asset, &half, &brick.kind, &error));
    return brick;
}

Brick brick_at_random(Catalog *catalog, Random *random, int32_t reach)
{
    static const char *const assets[] = {"PB_DefaultBrick", "PB_DefaultBrick", "PB_DefaultTile",
                                         "PB_DefaultMicroWedge", "PB_DefaultWedge"};
    Brick brick = {.traits = traits_of(rgb_hex((uint32_t)random_next(random)))};
    for (int axis = 0; axis < 3; axis++)
        brick.position.axis[axis] = random_between(random, -reach, reach);
    brick.orientation = (Orientation)random_between(random, 0, ORIENTATION_COUNT - 1);
    Int3 half = int3(0, 0, 6);
    for (int axis = 0; axis < 2; axis++)
        half.axis[axis] = 5 * random_between(random, 1, 4);
    assert_ok(catalog_add_kind(catalog, assets[random_next(random) % COUNT_OF(assets)], &half, &brick.kind,
                               &error));
    return brick;
}

BrickId place_brick(World *world, GridId grid, Brick brick)
{
    Edit edit = {0};
    edit_add(&edit, grid, &brick);
    assert_ok(world_apply(world, &edit, NULL, &error));
    const BrickId id = edit.steps.items[0].id;
    edit_free(&edit);
    return id;
}

Entity entity_of(const World *world, uint32_t index, const char *type, Vec3 position)
{
    Entity entity = {.index = index, .pose = {position, quat_identity()}};
    assert_ok(catalog_add_name(world_catalog(world), type, &entity.type, &error));
    return entity;
}

void place_entity(World *world, Entity entity)
{
    Edit edit = {0};
    edit_put_entity(&edit, &entity);
    assert_ok(world_apply(world, &edit, NULL, &error));
    edit_free(&edit);
    blob_release(entity.data);
}

// Releases them.
static void fit(World *world, BrickId id, Fittings *fittings)
{
    Edit edit = {0};
    edit_fit(&edit, id, fittings);
    assert_ok(world_apply(world, &edit, NULL, &error));
    edit_free(&edit);
    fittings_release(fittings);
}

static Fittings *with_light(const World *world, BrickId id, Name light)
{
    Fittings *fittings = fittings_copy(world_brick_state(world, id, NULL).fittings);
    if (!fittings_find(fittings, light))
        few_push(&fittings->components,
                 (Component){light, component_make("Component_PointLight", value_of(NULL))});
    return fittings;
}

void wire_bricks(World *world, BrickId source, BrickId target)
{
    Name light, port;
    assert_ok(catalog_add_name(world_catalog(world), "Component_PointLight", &light, &error));
    assert_ok(catalog_add_name(world_catalog(world), "bEnabled", &port, &error));
    fit(world, source, with_light(world, source, light));
    Fittings *fittings = with_light(world, target, light);
    few_push(&fittings->wires, (Wire){source, light, port, light, port});
    fit(world, target, fittings);
}

void join_to_brick(World *world, BrickId holder, uint32_t entity)
{
    Fittings *fittings = fittings_copy(world_brick_state(world, holder, NULL).fittings);
    few_push(&fittings->joints, (Joint){entity, {vec3(1, 2, 3), quat_identity()}});
    fit(world, holder, fittings);
}

size_t count_wires(const World *world)
{
    size_t count = 0;
    CellList cells = world_cells(world);
    for (size_t i = 0; i < cells.count; i++)
        for (size_t row = 0; row < cells.items[i]->fitted.count; row++)
            count += cells.items[i]->fitted.items[row].fittings->wires.count;
    array_free(&cells);
    return count;
}

size_t count_joints(const World *world)
{
    AttachmentList attachments = world_attachments(world);
    const size_t count = attachments.count;
    array_free(&attachments);
    return count;
}

void add_component(World *world, BrickId brick, const char *type, ...)
{
    Component component = {.data = component_make(type, value_of(NULL))};
    assert_ok(catalog_add_name(world_catalog(world), type, &component.type, &error));
    va_list fields;
    va_start(fields, type);
    for (const char *field; (field = va_arg(fields, const char *));) {
        Blob *before = component.data;
        Value value = value_at(value_of(before), field);
        value.real = va_arg(fields, double);
        value.integer = fabs(value.real) < 256 ? (int64_t)value.real : 0;
        component.data = value_replace(before, field, value);
        blob_release(before);
    }
    va_end(fields);
    BrickPlace place;
    assert_true(world_find(world, brick, &place));
    Fittings *fittings = fittings_copy(cell_fittings(place.cell, place.row));
    for (uint32_t i = 0; i < fittings->components.count; i++)
        if (fittings->components.items[i].type == component.type) {
            blob_release(fittings->components.items[i].data);
            fittings->components.items[i] = fittings->components.items[--fittings->components.count];
        }
    few_push(&fittings->components, component);
    Edit edit = {0};
    edit_fit(&edit, brick, fittings);
    assert_ok(world_apply(world, &edit, NULL, &error));
    edit_free(&edit);
    fittings_release(fittings);
}
