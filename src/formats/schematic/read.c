#include "base/encoding.h"
#include "base/text.h"
#include "formats/refusals.h"
#include "formats/schematic.h"
#include "formats/schematic/fields.h"
#include "formats/schematic/parts.h"
#include "world/builder.h"
#include "world/parts/part.h"
#include "world/uuid.h"

#include <strings.h>

#define ITEM_KEYS \
    "position orientation grid color material physical_material intensity flags owner original_owner id " \
    "components wires joints chip "

typedef struct {
    Builder *builder;
    Catalog *catalog;
    ARRAY(OwnerId) owners; // the public one first
    Map brick_by_id;
    Error cause; // scratch
} Reading;

bool schematic_is_likely(Bytes start)
{
    char *text = text_from_file(start);
    const bool is_likely = text[strspn(text, " \t\r\n")] == '{';
    free(text);
    return is_likely;
}

static Name read_name(Reading *in, JsonNode node)
{
    Name name = 0;
    node_blame(&node, catalog_add_name(in->catalog, node_text(node, ""), &name, &in->cause), &in->cause);
    return name;
}

static void read_owner(Reading *in, JsonNode node)
{
    node_allow(&node, "id name display_name ");
    const JsonNode text = node_needed(&node, "id");
    const char *name = node_text(node_needed(&node, "name"), "");
    Uuid id = {0};
    OwnerId owner = OWNER_PUBLIC;
    if (!uuid_parse(node_text(text, ""), &id))
        node_complain(&text, ERR_INVALID, "it must be 32 hexadecimal digits");
    node_blame(&node,
               catalog_add_owner(in->catalog, id, name, node_text(node_member(&node, "display_name"), name),
                                 &owner, &in->cause),
               &in->cause);
    array_push(&in->owners, owner);
}

static void read_owners(const Reading *in, const JsonNode *item, OwnerId *owner, OwnerId *original)
{
    const int64_t most = (int64_t)in->owners.count - 1,
                  number = node_integer(node_member(item, "owner"), 0, 0, most);
    *owner = in->owners.items[number];
    *original = in->owners.items[node_integer(node_member(item, "original_owner"), number, 0, most)];
}

static Pose read_pose(const JsonNode *item)
{
    Pose pose = pose_identity();
    float turn[4] = {0, 0, 0, 1};
    node_floats(node_member(item, "position"), pose.position.axis, 3);
    node_floats(node_member(item, "rotation"), turn, 4);
    pose.rotation = (Quat){turn[0], turn[1], turn[2], turn[3]};
    return pose;
}

static BrickId brick_called(void *context, BrickId id)
{
    const uint32_t brick = map_get(&((Reading *)context)->brick_by_id, id);
    return brick == MAP_NONE ? 0 : brick;
}

static Blob *read_data(Reading *in, const JsonNode *item, Name type)
{
    Blob *data = node_fields(node_member(item, "fields"), catalog_text(in->catalog, type));
    if (!value_has_references(data))
        return data;
    Blob *renumbered = value_renumber(blob_bytes(data), brick_called, in);
    blob_release(data);
    return renumbered;
}

// A word such as "glass" will do for a material of the game's.
static MaterialId read_material(Reading *in, JsonNode node)
{
    static const char *const words[MATERIAL_BUILT_IN_COUNT] = {"plastic", "glass",    "translucent",
                                                               "glow",    "metallic", "hologram"};
    const char *name = node_text(node, words[0]);
    for (int i = 0; i < MATERIAL_BUILT_IN_COUNT; i++)
        if (strcasecmp(name, words[i]) == 0)
            return (MaterialId)i;
    MaterialId material = 0;
    node_blame(&node, catalog_add_material(in->catalog, name, &material, &in->cause), &in->cause);
    return material;
}

static Traits read_traits(Reading *in, const JsonNode *item)
{
    Traits traits = traits_of(node_color(node_member(item, "color"), (Rgb){200, 200, 200}));
    traits.material = read_material(in, node_member(item, "material"));
    const JsonNode physical = node_member(item, "physical_material");
    if (physical.value)
        node_blame(&physical,
                   catalog_add_physical_material(in->catalog, node_text(physical, ""),
                                                 &traits.physical_material, &in->cause),
                   &in->cause);
    traits.intensity = (uint8_t)node_integer(node_member(item, "intensity"), INTENSITY_DEFAULT, 0, UINT8_MAX);
    traits.flags =
        (uint16_t)node_integer(node_member(item, "flags"), BRICK_DEFAULT_FLAGS, 0, BRICK_ALL_FLAGS);
    read_owners(in, item, &traits.owner, &traits.original_owner);
    return traits;
}

static void read_kind(Reading *in, const JsonNode *item, Brick *brick)
{
    node_allow(item, "brick half_size " ITEM_KEYS);
    const char *asset = node_text(node_member(item, "brick"), NULL);
    const JsonNode size = node_member(item, "half_size");
    Int3 half = {0};
    node_integers(size, half.axis, 3, LIMIT_HALF_EXTENT);
    if (asset)
        node_blame(item,
                   catalog_add_kind(in->catalog, asset, size.value ? &half : NULL, &brick->kind, &in->cause),
                   &in->cause);
}

// A part with doors gets their component, unless it lists its own.
static Fittings *read_part(Reading *in, const JsonNode *item, Brick *brick)
{
    Placed placed = {node_form(item, ITEM_KEYS), brick->orientation};
    placed.form.origin = orient_int3(orientation_inverse(brick->orientation), brick->position);
    if (node_is_sound(item))
        node_blame(item, placed_brick(&placed, in->catalog, brick, &in->cause), &in->cause);
    return node_member(item, "components").value ? NULL
                                                 : fittings_with_doors(in->catalog, &placed.form, NULL);
}

static void read_item(Reading *in, JsonNode item)
{
    if (!node_member(&item, "part").value && !node_member(&item, "brick").value)
        node_complain(&item, ERR_MISSING, "it needs the key \"brick\" or \"part\"");
    Brick brick = {.traits = read_traits(in, &item),
                   .orientation = (Orientation)node_integer(node_member(&item, "orientation"),
                                                            ORIENTATION_UPRIGHT, 0, ORIENTATION_COUNT - 1)};
    node_integers(node_member(&item, "position"), brick.position.axis, 3, LIMIT_COORDINATE);
    Fittings *doors = NULL;
    if (node_member(&item, "part").value)
        doors = read_part(in, &item, &brick);
    else
        read_kind(in, &item, &brick);
    const GridId grid = (GridId)node_integer(node_member(&item, "grid"), GRID_MAIN, GRID_MAIN, INT32_MAX);
    const JsonNode name = node_member(&item, "id");
    const BrickId given = (BrickId)node_integer(name, 0, 1, INT32_MAX);
    BrickId id = 0;
    if (brick_called(in, given))
        node_complain(&name, ERR_INVALID, "another item has this id");
    if (node_is_sound(&item))
        node_blame(&item, builder_add_brick(in->builder, grid, &brick, &id, &in->cause), &in->cause);
    if (doors && id)
        node_blame(&item, builder_add_component(in->builder, id, doors->components.items[0], &in->cause),
                   &in->cause);
    if (given)
        map_put(&in->brick_by_id, given, id);
    fittings_release(doors);
}

static void read_port(Reading *in, JsonNode pair, Name *component, Name *port)
{
    if (node_count(&pair, 2) != 2)
        node_complain(&pair, ERR_INVALID, "it must list a component's type and a port");
    *component = read_name(in, node_item(&pair, 0));
    *port = read_name(in, node_item(&pair, 1));
}

static void read_wire(Reading *in, BrickId id, JsonNode node)
{
    node_allow(&node, "source from to ");
    const JsonNode source = node_needed(&node, "source");
    Wire wire = {.source = brick_called(in, (BrickId)node_integer(source, 0, 1, INT32_MAX))};
    if (!wire.source)
        node_complain(&source, ERR_MISSING, "no item has this id");
    read_port(in, node_needed(&node, "from"), &wire.source_component, &wire.source_port);
    read_port(in, node_needed(&node, "to"), &wire.target_component, &wire.target_port);
    if (node_is_sound(&node))
        node_blame(&node, builder_add_wire(in->builder, id, wire, &in->cause), &in->cause);
}

static void read_component(Reading *in, BrickId id, JsonNode node)
{
    node_allow(&node, "type fields ");
    const Name type = read_name(in, node_needed(&node, "type"));
    Blob *data = read_data(in, &node, type);
    if (node_is_sound(&node))
        node_blame(&node, builder_add_component(in->builder, id, (Component){type, data}, &in->cause),
                   &in->cause);
    blob_release(data);
}

static void read_joint(Reading *in, BrickId id, JsonNode node)
{
    node_allow(&node, "entity position rotation ");
    const Joint joint = {(uint32_t)node_integer(node_needed(&node, "entity"), 0, 0, UINT32_MAX),
                         read_pose(&node)};
    if (node_is_sound(&node))
        node_blame(&node, builder_add_joint(in->builder, id, joint, &in->cause), &in->cause);
}

static void read_fittings(Reading *in, BrickId id, JsonNode item)
{
    static const struct {
        const char *key;
        void (*read)(Reading *in, BrickId id, JsonNode node);
    } lists[] = {{"components", read_component}, {"wires", read_wire}, {"joints", read_joint}};
    for (size_t each = 0; each < COUNT_OF(lists); each++) {
        const JsonNode list = node_member(&item, lists[each].key);
        for (size_t i = 0; i < node_count(&list, SIZE_MAX); i++)
            lists[each].read(in, id, node_item(&list, i));
    }
    const JsonNode chip = node_member(&item, "chip");
    const GridId grid = (GridId)node_integer(chip, 0, GRID_MAIN + 1, INT32_MAX);
    if (grid)
        node_blame(&chip, builder_set_chip_grid(in->builder, id, grid, &in->cause), &in->cause);
}

static void read_entity(Reading *in, JsonNode node)
{
    node_allow(&node,
               "index type position rotation frozen colors linear_colors owner original_owner fields ");
    Entity entity = {.index =
                         (uint32_t)node_integer(node_needed(&node, "index"), 0, GRID_MAIN + 1, INT32_MAX),
                     .type = read_name(in, node_needed(&node, "type")),
                     .pose = read_pose(&node),
                     .is_frozen = node_flag(node_member(&node, "frozen"), false),
                     .colors_are_linear = node_flag(node_member(&node, "linear_colors"), false)};
    read_owners(in, &node, &entity.owner, &entity.original_owner);
    Buffer colors = node_hex(node_member(&node, "colors"));
    for (size_t i = 0; i < sizeof entity.colors; i++)
        entity.colors[i / 4][i % 4] = i < colors.count ? colors.items[i] : UINT8_MAX;
    array_free(&colors);
    entity.data = read_data(in, &node, entity.type);
    if (node_is_sound(&node))
        node_blame(&node, builder_add_entity(in->builder, &entity, &in->cause), &in->cause);
    blob_release(entity.data);
}

static void read_heading(const JsonNode *root, About *about)
{
    const JsonNode version = node_member(root, "schematic"), prefab = node_member(root, "prefab");
    if (!version.value)
        node_complain(root, ERR_UNSUPPORTED, "it is not a save: it is JSON, but lacks the key \"schematic\"");
    node_check_version(version, SCHEMATIC_VERSION);
    node_allow(root, "schematic name description prefab items entities owners ");
    about->name = text_copy(node_text(node_member(root, "name"), ""));
    about->description = text_copy(node_text(node_member(root, "description"), ""));
    node_allow(&prefab, "offset moves ");
    about->is_prefab = prefab.value;
    about->is_moving_prefab = node_flag(node_member(&prefab, "moves"), false);
    node_integers(node_member(&prefab, "offset"), about->prefab_offset.axis, 3, LIMIT_COORDINATE);
}

static void read_all(Reading *in, const JsonNode *root)
{
    read_heading(root, builder_about(in->builder));
    const JsonNode owners = node_member(root, "owners"), items = node_member(root, "items"),
                   entities = node_member(root, "entities");
    array_push(&in->owners, OWNER_PUBLIC);
    for (size_t i = 0; i < node_count(&owners, LIMIT_OWNERS); i++)
        read_owner(in, node_item(&owners, i));
    for (size_t i = 0; i < node_count(&items, LIMIT_BRICKS); i++)
        read_item(in, node_item(&items, i));
    for (size_t i = 0; i < node_count(&items, LIMIT_BRICKS); i++)
        read_fittings(in, (BrickId)i + 1, node_item(&items, i));
    for (size_t i = 0; i < node_count(&entities, SIZE_MAX); i++)
        read_entity(in, node_item(&entities, i));
}

Err schematic_read(Bytes bytes, const LoadOptions *options, World **out, LoadReport *report, Error *error)
{
    if (bytes.size > SCHEMATIC_MOST_BYTES)
        return error_set(error, ERR_LIMIT, "a schematic holds at most %d MiB", SCHEMATIC_MOST_BYTES >> 20);
    TRY(format_check_memory(json_parsed_bytes(bytes), options->memory_bytes, error));
    json_t *root;
    TRY(json_parse(bytes, &root, error));
    Error problem = {0};
    Reading in = {.builder = builder_create(options->jobs)};
    in.catalog = builder_catalog(in.builder);
    read_all(&in, &(JsonNode){root, &problem, .parent = NULL});
    report->format_version = SCHEMATIC_VERSION;
    report->owner_rows = (uint32_t)in.owners.count - 1;
    json_decref(root);
    array_free(&in.owners);
    map_free(&in.brick_by_id);
    if (problem.code) {
        builder_abandon(in.builder);
        return error_set(error, problem.code, "%s", problem.message);
    }
    *out = builder_finish(in.builder);
    return ERR_NONE;
}
