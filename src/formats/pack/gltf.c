#include "formats/pack/gltf.h"

#include "formats/glb_scene.h"
#include "formats/pack/gltf_data.h"
#include "world/brick.h"
#include "world/models/hull.h"
#include "world/models/modeller.h"

#include <strings.h>

enum { MODE_TRIANGLES = 4, MOST_VISITS = 4096, DEEPEST = 32 };
#define FARTHEST 1e7F // units

typedef struct {
    Gltf gltf;
    Geometry *geometry;
    size_t triangles, visits;
} Import;

typedef struct {
    Accessor positions, normals, colors;
    ModelFrame frame;
    Dress dress;
    Vec3 light; // the material's colour
} Primitive;

static void take_material(const Gltf *gltf, JsonNode number, Primitive *primitive)
{
    JsonNode materials;
    const JsonNode material = gltf_entry(gltf, "materials", number, &materials),
                   metal = gltf_member(&material, "pbrMetallicRoughness"),
                   extensions = gltf_member(&material, "extensions");
    float color[4] = {1, 1, 1, 1};
    Vec3 glow = {0};
    node_floats(gltf_member(&metal, "baseColorFactor"), color, 4);
    node_floats(gltf_member(&material, "emissiveFactor"), glow.axis, 3);
    const bool glows = glow.x > 0.1F || glow.y > 0.1F || glow.z > 0.1F;
    primitive->light = glows ? glow : vec3(color[0], color[1], color[2]);
    primitive->dress.has_own_look =
        material.value ? strcasecmp(node_text(gltf_member(&material, "name"), ""), "paint") != 0
                       : primitive->colors.count > 0;
    primitive->dress.material =
        glows || gltf_member(&extensions, "KHR_materials_unlit").value             ? MATERIAL_GLOW
        : strcmp(node_text(gltf_member(&material, "alphaMode"), ""), "BLEND") == 0 ? MATERIAL_GLASS
        : node_real(gltf_member(&metal, "metallicFactor"), 0) > 0.5                ? MATERIAL_METALLIC
                                                                                   : MATERIAL_PLASTIC;
}

static uint8_t byte_of(float light)
{
    return (uint8_t)lroundf(255 * linear_to_srgb(float_clamp(light, 0, 1)));
}

// Swapping two axes turns a face inside out, unless its frame is a mirror too.
static void add_triangle(Import *in, const JsonNode *node, const Primitive *primitive,
                         const size_t indices[3])
{
    const Vec3 *axes = primitive->frame.axes;
    const bool is_mirrored = vec3_dot(vec3_cross(axes[0], axes[1]), axes[2]) < 0;
    const ModelFrame normal_frame = {
        .axes = {vec3_cross(axes[1], axes[2]), vec3_cross(axes[2], axes[0]), vec3_cross(axes[0], axes[1])}};
    Face face = {.side = SIDE_COUNT, .shade = SHADE_FULL, .dress = primitive->dress};
    for (int i = 0; i < 4; i++) {
        const size_t index = indices[is_mirrored ? int_min(i, 2) : 2 - int_min(i, 2)];
        face.corners[i] = vec3_scale(
            glb_direction(frame_point(&primitive->frame, accessor_vector(&primitive->positions, index))),
            1 / GLB_METRES_PER_UNIT);
        if (!(vec3_length(face.corners[i]) < FARTHEST))
            node_complain(node, ERR_LIMIT, "a corner is too far away, or is not a number");
        if (index < primitive->normals.count)
            face.normals[i] = vec3_normalize(vec3_scale(
                glb_direction(frame_direction(&normal_frame, accessor_vector(&primitive->normals, index))),
                is_mirrored ? -1 : 1));
    }
    const Vec3 flat = vec3_normalize(polygon_area_vector(face.corners, 3)),
               own = indices[0] < primitive->colors.count ? accessor_vector(&primitive->colors, indices[0])
                                                          : vec3(1, 1, 1);
    for (int i = 0; i < 4; i++)
        face.normals[i] = vec3_dot(face.normals[i], flat) > 0.05F && vec3_is_finite(face.normals[i])
                              ? face.normals[i]
                              : flat;
    face.dress.color = (Rgb){byte_of(own.x * primitive->light.x), byte_of(own.y * primitive->light.y),
                             byte_of(own.z * primitive->light.z)};
    if (node_is_sound(node) && vec3_length(flat) > 0.5F)
        array_push(&in->geometry->faces[DETAIL_FULL], face);
}

static void add_primitive(Import *in, JsonNode node, ModelFrame frame)
{
    if (node_integer(gltf_member(&node, "mode"), MODE_TRIANGLES, 0, 6) != MODE_TRIANGLES)
        node_complain(&node, ERR_UNSUPPORTED, "only plain triangles are drawn");
    const JsonNode attributes = gltf_needed(&node, "attributes");
    Primitive primitive = {gltf_accessor(&in->gltf, gltf_needed(&attributes, "POSITION"), 3),
                           gltf_accessor(&in->gltf, gltf_member(&attributes, "NORMAL"), 3),
                           gltf_accessor(&in->gltf, gltf_member(&attributes, "COLOR_0"), 3), .frame = frame};
    take_material(&in->gltf, gltf_member(&node, "material"), &primitive);
    const Accessor listed = gltf_accessor(&in->gltf, gltf_member(&node, "indices"), 1);
    const size_t count = (listed.count ? listed.count : primitive.positions.count) / 3;
    in->triangles += count ? count : 1;
    if (in->triangles > GLTF_MOST_TRIANGLES)
        node_complain(&node, ERR_LIMIT, "a prop has at most %d triangles", GLTF_MOST_TRIANGLES);
    for (size_t triangle = 0; triangle < count && node_is_sound(&node); triangle++) {
        size_t indices[3] = {0};
        for (size_t i = 0; i < 3; i++) {
            const double index =
                listed.count ? accessor_number(&listed, 3 * triangle + i, 0) : (double)(3 * triangle + i);
            if (index >= 0 && index < (double)primitive.positions.count)
                indices[i] = (size_t)index;
            else
                node_complain(&node, ERR_CORRUPT, "a triangle names a corner that is not there");
        }
        if (node_is_sound(&node))
            add_triangle(in, &node, &primitive, indices);
    }
}

static ModelFrame frame_of_node(const JsonNode *node)
{
    float matrix[16] = {0}, turn[4] = {0, 0, 0, 1};
    Vec3 position = {0}, scale = vec3(1, 1, 1);
    node_floats(gltf_member(node, "matrix"), matrix, 16);
    node_floats(gltf_member(node, "translation"), position.axis, 3);
    node_floats(gltf_member(node, "rotation"), turn, 4);
    node_floats(gltf_member(node, "scale"), scale.axis, 3);
    ModelFrame frame = frame_of_pose((Pose){position, {turn[0], turn[1], turn[2], turn[3]}});
    for (size_t axis = 0; axis < 3; axis++)
        frame.axes[axis] = matrix[15] != 0
                               ? vec3(matrix[4 * axis], matrix[4 * axis + 1], matrix[4 * axis + 2])
                               : vec3_scale(frame.axes[axis], scale.axis[axis]);
    frame.origin = matrix[15] != 0 ? vec3(matrix[12], matrix[13], matrix[14]) : position;
    return frame;
}

static void add_nodes(Import *in, JsonNode numbers, Modeller outer, int depth)
{
    for (size_t i = 0; i < node_count(&numbers, SIZE_MAX); i++) {
        JsonNode nodes, meshes;
        const JsonNode node = gltf_entry(&in->gltf, "nodes", node_item(&numbers, i), &nodes),
                       mesh = gltf_entry(&in->gltf, "meshes", gltf_member(&node, "mesh"), &meshes),
                       primitives = gltf_member(&mesh, "primitives");
        if (++in->visits > MOST_VISITS || depth == DEEPEST)
            node_complain(&node, ERR_LIMIT, "the nodes are too many, too deep, or in a ring");
        Modeller inner = outer;
        model_within(&inner, frame_of_node(&node));
        for (size_t at = 0; at < node_count(&primitives, SIZE_MAX); at++)
            add_primitive(in, node_item(&primitives, at), inner.pen.frame);
        add_nodes(in, gltf_member(&node, "children"), inner, depth + 1);
    }
}

Err gltf_read(PackFiles *files, const char *path, Geometry **out, Error *error)
{
    Blob *file;
    TRY(pack_files_get(files, path, &file, error));
    Import in = {.geometry = NEW(Geometry)};
    gltf_open(&in.gltf, files, path, blob_bytes(file));
    const JsonNode scenes = gltf_needed(&in.gltf.root, "scenes"),
                   scene = node_item(
                       &scenes, (size_t)node_integer(gltf_member(&in.gltf.root, "scene"), 0, 0, INT32_MAX));
    add_nodes(&in, gltf_member(&scene, "nodes"), modeller_unboxed(NULL, DETAIL_FULL), 0);
    if (!in.geometry->faces[DETAIL_FULL].count)
        node_complain(&in.gltf.root, ERR_MISSING, "its scene has no triangles");
    gltf_close(&in.gltf);
    if (in.gltf.problem.code) {
        geometry_destroy(in.geometry);
        return error_set(error, in.gltf.problem.code, "%.200s: %s", path, in.gltf.problem.message);
    }
    *out = in.geometry;
    return ERR_NONE;
}
