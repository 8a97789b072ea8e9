#include "formats/glb_scene.h"

#include "base/text.h"
#include "formats/json_node.h"

// glTF cannot tint emitted light by vertex colours, so what glows is unlit instead.
#define UNLIT "KHR_materials_unlit"

static const struct {
    double metallic, roughness;
    bool is_blended, is_unlit;
} looks[MATERIAL_BUILT_IN_COUNT] = {
    [MATERIAL_PLASTIC] = {.roughness = 0.375},
    [MATERIAL_GLASS] = {.roughness = 0.0625, .is_blended = true},
    [MATERIAL_TRANSLUCENT] = {.roughness = 0.375, .is_blended = true},
    [MATERIAL_GLOW] = {.roughness = 1, .is_unlit = true},
    [MATERIAL_METALLIC] = {.metallic = 1, .roughness = 0.25},
    [MATERIAL_HOLOGRAM] = {.roughness = 1, .is_blended = true, .is_unlit = true},
};

typedef struct {
    const Catalog *catalog;
    json_t *root;
    json_int_t buffer_size;
    json_int_t material_numbers[LIMIT_MATERIALS]; // from 1; zero: not listed yet
} Scene;

static json_t *json_of_name(const char *name)
{
    char *printable = text_copy(name);
    text_make_printable(printable);
    json_t *string = json_string(printable);
    free(printable);
    return string;
}

static json_t *json_of_vec3(Vec3 a)
{
    return json_pack("[fff]", (double)a.x, (double)a.y, (double)a.z);
}

static json_int_t list_material(Scene *scene, MaterialId id)
{
    if (scene->material_numbers[id])
        return scene->material_numbers[id] - 1;
    const size_t look = id < MATERIAL_BUILT_IN_COUNT ? id : MATERIAL_PLASTIC;
    json_t *material =
        json_pack("{s:o, s:{s:f, s:f}, s:s}", "name",
                  json_of_name(catalog_text(scene->catalog, catalog_material(scene->catalog, id))),
                  "pbrMetallicRoughness", "metallicFactor", looks[look].metallic, "roughnessFactor",
                  looks[look].roughness, "alphaMode", looks[look].is_blended ? "BLEND" : "OPAQUE");
    if (looks[look].is_unlit) {
        json_object_set_new(material, "extensions", json_pack("{s:{}}", UNLIT));
        json_object_set_new(scene->root, "extensionsUsed", json_pack("[s]", UNLIT));
    }
    scene->material_numbers[id] = json_append_to(scene->root, "materials", material) + 1;
    return scene->material_numbers[id] - 1;
}

static json_int_t add_view(Scene *scene, uint64_t size, int target)
{
    json_t *view = json_pack("{s:i, s:I, s:I, s:i}", "buffer", 0, "byteOffset", scene->buffer_size,
                             "byteLength", (json_int_t)size, "target", target);
    if (target == TARGET_VERTICES)
        json_object_set_new(view, "byteStride", json_integer(sizeof(GlbVertex)));
    scene->buffer_size += (json_int_t)size;
    return json_append_to(scene->root, "bufferViews", view);
}

static json_t *make_accessor(json_int_t view, size_t offset, uint64_t count, int number_type,
                             const char *type)
{
    return json_pack("{s:I, s:I, s:I, s:i, s:s}", "bufferView", view, "byteOffset", (json_int_t)offset,
                     "count", (json_int_t)count, "componentType", number_type, "type", type);
}

static json_t *make_primitive(Scene *scene, const GlbPart *part)
{
    const uint64_t count = part->vertex_count;
    const json_int_t vertices = add_view(scene, count * sizeof(GlbVertex), TARGET_VERTICES);
    const json_int_t indices = add_view(scene, part->index_count * sizeof(uint32_t), TARGET_INDICES);
    json_t *position = make_accessor(vertices, offsetof(GlbVertex, position), count, TYPE_FLOAT, "VEC3");
    json_t *normal = make_accessor(vertices, offsetof(GlbVertex, normal), count, TYPE_FLOAT, "VEC3");
    json_t *color = make_accessor(vertices, offsetof(GlbVertex, color), count, TYPE_U16, "VEC4");
    json_object_set_new(position, "min", json_of_vec3(part->bounds.min));
    json_object_set_new(position, "max", json_of_vec3(part->bounds.max));
    json_object_set_new(color, "normalized", json_true());

    const json_int_t first = json_append_to(scene->root, "accessors", position);
    json_append_to(scene->root, "accessors", normal);
    json_append_to(scene->root, "accessors", color);
    json_append_to(scene->root, "accessors",
                   make_accessor(indices, 0, part->index_count, TYPE_U32, "SCALAR"));
    return json_pack("{s:{s:I, s:I, s:I}, s:I, s:I}", "attributes", "POSITION", first, "NORMAL", first + 1,
                     "COLOR_0", first + 2, "indices", first + 3, "material",
                     list_material(scene, part->material));
}

static json_t *make_node(Scene *scene, const GlbNode *node)
{
    json_t *mesh = json_pack("{s:o}", "name", json_of_name(node->name));
    for (size_t i = 0; i < node->parts.count; i++)
        json_append_to(mesh, "primitives", make_primitive(scene, &node->parts.items[i]));
    // Swapping two axes is a reflection, which also reverses the sense of a turn.
    const Quat turn = node->pose.rotation;
    return json_pack("{s:o, s:I, s:o, s:[ffff], s:o}", "name", json_of_name(node->name), "mesh",
                     json_append_to(scene->root, "meshes", mesh), "translation",
                     json_of_vec3(glb_point(node->pose.position)), "rotation", (double)-turn.x,
                     (double)-turn.z, (double)-turn.y, (double)turn.w, "scale",
                     json_of_vec3(vec3(node->scale, node->scale, node->scale)));
}

char *glb_describe(const Catalog *catalog, const GlbNode *nodes, size_t node_count)
{
    Scene scene = {
        .catalog = catalog,
        .root = json_pack("{s:{s:s, s:s}, s:i}", "asset", "version", "2.0", "generator",
                          "Brickyard " BRICKYARD_VERSION, "scene", 0),
    };
    json_t *top = json_object();
    for (size_t i = 0; i < node_count; i++)
        if (nodes[i].parts.count)
            json_append_to(top, "nodes",
                           json_integer(json_append_to(scene.root, "nodes", make_node(&scene, &nodes[i]))));
    json_append_to(scene.root, "scenes", top);
    if (scene.buffer_size)
        json_append_to(scene.root, "buffers", json_pack("{s:I}", "byteLength", scene.buffer_size));
    char *text = json_dumps(scene.root, JSON_COMPACT);
    json_decref(scene.root);
    return text;
}
