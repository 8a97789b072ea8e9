#include "game/garage/shop.h"

#include "wires/equip.h"
#include "world/edit.h"
#include "world/lift.h"
#include "world/mechanisms.h"
#include "world/value_path.h"

#include "world/survey.h"
#include "world/weapon_assets.h"
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

static void insist(Err result, const Error *error)
{
    if (result == ERR_NONE)
        return;
    fprintf(stderr, "brickyard: a built-in machine is wrong: %s\n", error->message);
    abort();
}

static void apply(Shop *shop, Edit *edit)
{
    Error error;
    insist(world_apply(shop->world, edit, NULL, &error), &error);
    edit_free(edit);
}

Shop shop_open(World *world)
{
    return (Shop){world, GRID_MAIN, 0xc8c8c8, MATERIAL_PLASTIC};
}

static uint32_t add_entity(Shop *shop, const char *type, Pose pose, double scale)
{
    Catalog *catalog = world_catalog(shop->world);
    Entity entity;
    Error error;
    insist(entity_make(catalog, type, world_next_entity_index(shop->world, 0), pose, &entity, &error),
           &error);
    entity_paint(&entity, rgb_hex(shop->color), false);
    if (scale != 1)
        entity_set_field(catalog, &entity, "Scale", value_real(VALUE_F64, scale));
    Edit edit = {0};
    edit_put_entity(&edit, &entity);
    blob_release(entity.data);
    apply(shop, &edit);
    return entity.index;
}

static void hold(Shop *shop, BrickId joint, uint32_t entity_index)
{
    Edit edit = {0};
    edit_hold(shop->world, joint, entity_index, world_grid_pose(shop->world, entity_index), &edit);
    apply(shop, &edit);
}

static Pose mount_pose(const Shop *shop, BrickId joint)
{
    const Mount mount = mount_of(shop->world, joint);
    return pose_mul(world_grid_pose(shop->world, mount.grid), mount.frame);
}

GridId shop_begin_grid(Shop *shop, Int3 origin)
{
    return shop->grid = add_entity(shop, GRID_ENTITY, (Pose){vec3_of(origin), quat_identity()}, 1);
}

GridId shop_begin_held(Shop *shop, BrickId joint)
{
    const Vec3 at = mount_pose(shop, joint).position;
    hold(shop, joint,
         shop_begin_grid(shop, int3((int32_t)lroundf(at.x), (int32_t)lroundf(at.y), (int32_t)lroundf(at.z))));
    return shop->grid;
}

static BrickId add_brick(Shop *shop, const char *asset, const Int3 *half, Int3 centre,
                         Orientation orientation)
{
    const Vec3 origin = world_grid_pose(shop->world, shop->grid).position;
    Brick brick = {.position =
                       int3_sub(centre, int3((int32_t)origin.x, (int32_t)origin.y, (int32_t)origin.z)),
                   .traits = traits_of(rgb_hex(shop->color)),
                   .orientation = orientation};
    brick.traits.material = shop->material;
    const BrickId id = world_next_brick_id(shop->world);
    Edit edit = {0};
    Error error;
    insist(catalog_add_kind(world_catalog(shop->world), asset, half, &brick.kind, &error), &error);
    edit_add(&edit, shop->grid, &brick);
    insist(equip_new_bricks(shop->world, &edit, &error), &error);
    if (edit.steps.count > 1)
        edit.steps.items[1].id = id;
    apply(shop, &edit);
    return id;
}

BrickId shop_fill(Shop *shop, const char *asset, Box box, Orientation orientation)
{
    const Int3 size = int3_sub(box.max, box.min), half = int3(size.x / 2, size.y / 2, size.z / 2),
               own = orient_extents(orientation_inverse(orientation), half);
    return add_brick(shop, asset, &own, int3_add(box.min, half), orientation);
}

BrickId shop_block(Shop *shop, Box box)
{
    const Int3 size = int3_sub(box.max, box.min);
    const bool takes_studs = size.x % 10 == 0 && size.y % 10 == 0 && size.z % 4 == 0;
    return shop_fill(shop, takes_studs ? "PB_DefaultBrick" : "PB_DefaultMicroBrick", box,
                     ORIENTATION_UPRIGHT);
}

BrickId shop_put(Shop *shop, const char *asset, Int3 centre, Orientation orientation)
{
    return add_brick(shop, asset, NULL, centre, orientation);
}

BrickId shop_form(Shop *shop, const Placed *placed)
{
    Catalog *catalog = world_catalog(shop->world);
    Brick brick;
    Error error;
    insist(placed_brick(placed, catalog, &brick, &error), &error);
    const Kind *kind = catalog_kind(catalog, brick.kind);
    return add_brick(shop, kind->shape->asset, &kind->half, brick.position, brick.orientation);
}

uint32_t shop_round(Shop *shop, const char *type, Pose pose, double scale)
{
    return add_entity(shop, type, pose, scale);
}

BrickId shop_wheel(Shop *shop, Int3 centre, Side outward, const char *type, double scale)
{
    const BrickId joint = shop_put(shop, "B_Joint_Wheel", centre, orientation_pointing(outward, SIDE_Z_NEG));
    hold(shop, joint, shop_round(shop, type, mount_pose(shop, joint), scale));
    return joint;
}

BrickId shop_part(Shop *shop, const char *asset, Int3 centre, Side side)
{
    return shop_put(shop, asset, centre, (Orientation)(side * 4));
}

BrickId shop_shaft(Shop *shop, const char *joint, Int3 centre, Side side)
{
    const BrickId id = shop_part(shop, joint, centre, side);
    shop_begin_held(shop, id);
    return id;
}

BrickId shop_axle(Shop *shop, Int3 from, Side side, int32_t length)
{
    const Int3 half = int3(2, 2, length / 2);
    return add_brick(shop, "PB_Gear_Axle", &half, int3_add(from, int3_scale(side_direction(side), half.z)),
                     (Orientation)(side * 4));
}

static void refit(Shop *shop, BrickId brick, Fittings *fittings)
{
    Edit edit = {0};
    edit_fit(&edit, brick, fittings);
    fittings_release(fittings);
    apply(shop, &edit);
}

static Value field_at(const Shop *shop, BrickId brick, const char *path)
{
    const Value value = value_at(
        value_of(world_brick_state(shop->world, brick, NULL).fittings->components.items[0].data), path);
    assert(value.kind != VALUE_NONE && !value_kind_has_items(value.kind));
    return value;
}

static void put_field(Shop *shop, BrickId brick, const char *path, Value value)
{
    Fittings *fittings = fittings_copy(world_brick_state(shop->world, brick, NULL).fittings);
    Blob *data = fittings->components.items[0].data;
    fittings->components.items[0].data = value_replace(data, path, value);
    blob_release(data);
    refit(shop, brick, fittings);
}

void shop_set(Shop *shop, BrickId brick, const char *path, double number)
{
    Value value = field_at(shop, brick, path);
    value.real = number;
    value.integer = (int64_t)fmax(fmin(number, INT32_MAX), INT32_MIN);
    value.text = "";
    put_field(shop, brick, path, value);
}

void shop_name(Shop *shop, BrickId brick, const char *path, const char *text)
{
    const bool is_text = field_at(shop, brick, path).kind == VALUE_TEXT;
    put_field(shop, brick, path,
              is_text ? value_text(text) : arms_asset_value(arms_asset_of_field("", path), text));
}

void shop_wire(Shop *shop, BrickId source, const char *output, BrickId target, const char *input)
{
    Fittings *fittings = fittings_copy(world_brick_state(shop->world, target, NULL).fittings);
    Wire wire = {.source = source,
                 .source_component =
                     world_brick_state(shop->world, source, NULL).fittings->components.items[0].type,
                 .target_component = fittings->components.items[0].type};
    Error error;
    insist(catalog_add_name(world_catalog(shop->world), output, &wire.source_port, &error), &error);
    insist(catalog_add_name(world_catalog(shop->world), input, &wire.target_port, &error), &error);
    few_push(&fittings->wires, wire);
    refit(shop, target, fittings);
}
