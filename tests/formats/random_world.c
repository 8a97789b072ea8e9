#include "formats/random_world.h"

#include "support/test.h"
#include "world/component_types.h"

#define PICK(random, list) ((list)[random_next(random) % COUNT_OF(list)])

static const char *const type_names[] = {
    "Alpha", "Beta", "Gamma", "Vector3f",        "EBrickAxis",         "WireGraphVariant",
    "f32",   "None", "",      "BRSavedBrickRef", "BRSavedChunk3DIndex"};
static const char *const field_names[] = {"A", "B", "C", "X", "Größe"};
static const char *const component_names[] = {"Component_PointLight", "Gate", "Motor", "Sign"};

static Value random_head(Random *random, BrickId last_brick, int depth)
{
    static const char *const dynamic_names[] = {"dynamic_enum", "dynamic_array", "dynamic_map"};
    static const double reals[] = {0, -0.0, 0.1, 65535, -32768, 1e300, 4294967295.0, NAN, INFINITY};
    const ValueKind kind =
        (ValueKind)random_between(random, 0, depth < 4 ? VALUE_KIND_COUNT - 1 : VALUE_ENUM);
    const int64_t integer = (int64_t)random_next(random) >> random_between(random, 0, 63);
    if (value_kind_is_real(kind))
        return value_real(kind, PICK(random, reals));
    if (value_kind_is_asset(kind))
        return value_asset(kind, PICK(random, type_names), PICK(random, type_names));
    Value value = {
        .kind = kind, .type = PICK(random, type_names), .text = PICK(random, type_names), .integer = integer};
    if (kind == VALUE_TEXT || kind == VALUE_PATH) {
        value.text = "caf\xc3\xa9\0!";
        value.count = (uint32_t)random_between(random, 0, 7);
    } else if (kind == VALUE_BRICK || kind == VALUE_COMPONENT) {
        value.type = kind == VALUE_BRICK ? "BRSavedBrickRef" : "component_handle";
        value.integer = random_between(random, 0, (int32_t)last_brick);
    } else if (kind == VALUE_DYNAMIC) {
        value.type = PICK(random, dynamic_names);
    }
    return value;
}

static void put_random(ValueWriter *writer, Random *random, BrickId last_brick, Value head)
{
    if (!value_kind_has_items(head.kind)) {
        value_put(writer, PICK(random, field_names), head);
        return;
    }
    value_begin(writer, PICK(random, field_names), head);
    const bool holds_one = head.kind == VALUE_VARIANT || head.kind == VALUE_DYNAMIC;
    for (int left = holds_one ? 1 : 2 * random_between(random, 0, 2); left > 0; left--)
        put_random(writer, random, last_brick, random_head(random, last_brick, (int)writer->depth));
    value_end(writer);
}

Blob *random_data(Random *random, BrickId last_brick)
{
    ValueWriter writer = {0};
    put_random(&writer, random, last_brick, value_struct(PICK(random, type_names)));
    return value_finish(&writer);
}

static Name name_of(World *world, const char *text)
{
    Name name;
    assert_ok(catalog_add_name(world_catalog(world), text, &name, &error));
    return name;
}

static OwnerId random_owner(World *world, Random *random)
{
    OwnerId owner = OWNER_PUBLIC;
    if (random_between(random, 0, 2))
        assert_ok(catalog_add_owner(world_catalog(world),
                                    (Uuid){{(uint32_t)random_between(random, 0, 200), 0, 0, 1U << 31}}, "Ann",
                                    "\xe6\x98\x8e", &owner, &error));
    return owner;
}

static Brick random_brick(World *world, Random *random)
{
    static const char *const fixed[] = {"B_1x1_Round", "B_Seat", "B_Unheard_Of"};
    static const char *const resizable[] = {"PB_DefaultBrick", "PB_DefaultTile", "PB_Unheard_Of"};
    static const char *const physical[] = {"BPMC_Default", "BPMC_Ice", "BPMC_Bouncy"};
    Catalog *catalog = world_catalog(world);
    const Int3 half = int3(5 * random_between(random, 1, 40), 5, 2 * random_between(random, 1, 3));
    Brick brick = {.position =
                       int3(random_between(random, -3000, 3000), random_between(random, -100, 100), 6),
                   .orientation = (Orientation)random_between(random, 0, ORIENTATION_COUNT - 1)};
    const bool is_fixed = random_between(random, 0, 1);
    assert_ok(catalog_add_kind(catalog, is_fixed ? PICK(random, fixed) : PICK(random, resizable),
                               is_fixed ? NULL : &half, &brick.kind, &error));
    brick.traits = (Traits){.color = rgb_hex((uint32_t)random_next(random)),
                            .intensity = (uint8_t)random_next(random),
                            .flags = (uint16_t)(random_next(random) & BRICK_ALL_FLAGS),
                            .owner = random_owner(world, random),
                            .original_owner = random_owner(world, random),
                            .material = (MaterialId)random_between(random, 0, MATERIAL_BUILT_IN_COUNT - 1)};
    assert_ok(catalog_add_physical_material(catalog, PICK(random, physical), &brick.traits.physical_material,
                                            &error));
    return brick;
}

static BrickId random_id(const World *world, Random *random)
{
    return (BrickId)random_between(random, 1, (int32_t)world_next_brick_id(world));
}

static Pose random_pose(Random *random)
{
    return (Pose){vec3(random_unit(random), 1000 * random_unit(random), 5),
                  quat_about(vec3(0, 0, 1), random_unit(random))};
}

static void fit_at_random(World *world, Random *random, Edit *edit)
{
    Fittings *fittings = fittings_copy(NULL);
    for (size_t i = 0; i < COUNT_OF(component_names); i++) {
        const int choice = random_between(random, 0, 4);
        if (choice < 2)
            few_push(&fittings->components,
                     (Component){name_of(world, component_names[i]),
                                 choice ? random_data(random, world_next_brick_id(world))
                                        : component_make(component_names[i], value_of(NULL))});
    }
    for (int left = random_between(random, 0, 2); left > 0; left--)
        few_push(&fittings->wires,
                 (Wire){random_id(world, random), name_of(world, PICK(random, component_names)),
                        name_of(world, "Out"), name_of(world, PICK(random, component_names)),
                        name_of(world, field_names[left])});
    if (!random_between(random, 0, 5))
        few_push(&fittings->joints, (Joint){2, random_pose(random)});
    fittings->chip_grid = random_between(random, 0, 5) ? 0 : 3;
    edit_fit(edit, random_id(world, random), fittings);
    fittings_release(fittings);
}

static void put_random_entity(World *world, Random *random, Edit *edit)
{
    static const char *const types[] = {"Entity_DynamicBrickGrid", "Entity_Wheel_Test"};
    Entity entity = {.index = (uint32_t)random_between(random, 2, 4),
                     .type = name_of(world, PICK(random, types)),
                     .owner = random_owner(world, random),
                     .original_owner = random_owner(world, random),
                     .pose = random_pose(random),
                     .velocity = random_pose(random).position,
                     .angular_velocity = random_pose(random).position,
                     .is_frozen = random_between(random, 0, 1),
                     .is_asleep = random_between(random, 0, 1),
                     .colors_are_linear = random_between(random, 0, 1),
                     .life_span = random_unit(random),
                     .spawn_instance = !random_between(random, 0, 9),
                     .data = random_between(random, 0, 1) ? random_data(random, world_next_brick_id(world))
                                                          : NULL};
    entity.colors[random_between(random, 0, 7)][random_between(random, 0, 3)] = 200;
    edit_put_entity(edit, &entity);
    blob_release(entity.data);
}

static void remove_grid(const World *world, GridId id, Edit *edit)
{
    const Grid *grid = world_grid(world, id);
    for (size_t i = 0; grid && i < grid_chunk_count(grid); i++) {
        const CellList *cells = &grid_chunk_at(grid, i)->cells;
        for (size_t j = 0; j < cells->count; j++)
            for (uint32_t row = 0; row < cells->items[j]->count; row++)
                edit_remove(edit, cells->items[j]->ids[row]);
    }
    edit_remove_entity(edit, id);
}

void edit_at_random(World *world, Random *random, int count)
{
    for (; count > 0; count--) {
        Edit edit = {0};
        const int choice = random_between(random, 0, 39);
        const Brick brick = random_brick(world, random);
        if (choice < 15)
            edit_add(&edit, choice < 8 ? GRID_MAIN : (GridId)random_between(random, 2, 4), &brick);
        else if (choice < 19)
            edit_remove(&edit, random_id(world, random));
        else if (choice < 23)
            edit_change(&edit, random_id(world, random), &brick);
        else if (choice < 36)
            fit_at_random(world, random, &edit);
        else if (choice < 39)
            put_random_entity(world, random, &edit);
        else
            remove_grid(world, (GridId)random_between(random, 2, 4), &edit);
        const Err result = world_apply(world, &edit, &(EditOptions){.allow_overlaps = true}, NULL);
        assert_true(result == ERR_NONE || result == ERR_MISSING || result == ERR_INVALID);
        edit_free(&edit);
    }
}

World *random_world(uint64_t seed, int edits)
{
    World *world = world_create();
    edit_at_random(world, &(Random){seed}, edits);
    return world;
}

static void apply(World *world, Edit *edit)
{
    assert_ok(world_apply(world, edit, NULL, &error));
    edit_free(edit);
}

BrickId place_plain(World *world, GridId grid, Int3 position)
{
    Brick brick = {
        .position = position, .traits = traits_of(rgb_hex(0x804020)), .orientation = ORIENTATION_UPRIGHT};
    assert_ok(
        catalog_add_kind(world_catalog(world), "PB_DefaultBrick", &(Int3){{5, 5, 6}}, &brick.kind, &error));
    const BrickId id = world_next_brick_id(world);
    Edit edit = {0};
    edit_add(&edit, grid, &brick);
    apply(world, &edit);
    return id;
}

void connect_bricks(World *world, BrickId source, BrickId target)
{
    const Name gate = name_of(world, "Gate");
    Fittings *from = fittings_copy(NULL), *to = fittings_copy(NULL);
    few_push(&from->components, (Component){gate, NULL});
    few_push(&to->components, (Component){gate, NULL});
    few_push(&to->wires, (Wire){source, gate, name_of(world, "Out"), gate, name_of(world, "In")});
    Edit edit = {0};
    edit_fit(&edit, source, from);
    edit_fit(&edit, target, to);
    apply(world, &edit);
    fittings_release(from);
    fittings_release(to);
}

void remove_brick(World *world, BrickId id)
{
    Edit edit = {0};
    edit_remove(&edit, id);
    apply(world, &edit);
}
