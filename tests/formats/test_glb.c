#include "formats/glb.h"
#include "support/test.h"
#include "world/builder.h"

#include <jansson.h>
#include <string.h>

typedef struct {
    char *file;
    json_t *json;
    Bytes buffer;
} Model;

static void add_brick(Builder *builder, GridId grid, const char *asset, Int3 position, Traits traits)
{
    Brick brick = {.position = position, .traits = traits, .orientation = ORIENTATION_UPRIGHT};
    assert_ok(catalog_add_kind(builder_catalog(builder), asset, &(Int3){{10, 20, 6}}, &brick.kind, &error));
    assert_ok(builder_add_brick(builder, grid, &brick, NULL, &error));
}

static Traits made_of(MaterialId material)
{
    Traits traits = traits_of(rgb_hex(0xff8000));
    traits.material = material;
    return traits;
}

// Finishes the builder, writes its world and checks the file's frame.
static Model export(Builder *builder)
{
    Model model = {0};
    size_t size;
    World *world = builder_finish(builder);
    FILE *stream = open_memstream(&model.file, &size);
    assert_ok(glb_write(world, NULL, stream, &error));
    fclose(stream);
    world_destroy(world);

    Reader reader = reader_of((Bytes){(const uint8_t *)model.file, size});
    assert_int_equal(read_u32(&reader), 0x46546c67);
    assert_int_equal(read_u32(&reader), 2);
    assert_int_equal(read_u32(&reader), size);
    const uint32_t json_size = read_u32(&reader);
    assert_true(json_size % 4 == 0 && read_u32(&reader) == 0x4e4f534a);
    model.json = json_loadb((const char *)read_bytes(&reader, json_size).data, json_size, 0, NULL);
    assert_non_null(model.json);
    if (reader_left(&reader)) {
        const uint32_t buffer_size = read_u32(&reader);
        assert_int_equal(read_u32(&reader), 0x004e4942);
        model.buffer = read_bytes(&reader, buffer_size);
    }
    assert_true(!reader.failed && !reader_left(&reader));
    return model;
}

static void model_free(Model *model)
{
    json_decref(model->json);
    free(model->file);
}

static size_t number(const json_t *object, const char *key)
{
    return (size_t)json_integer_value(json_object_get(object, key));
}

static json_t *item(const json_t *object, const char *list, size_t index)
{
    json_t *found = json_array_get(json_object_get(object, list), index);
    assert_non_null(found);
    return found;
}

static float part(const json_t *object, const char *list, size_t index)
{
    return (float)json_number_value(item(object, list, index));
}

static Vec3 vector(const json_t *object, const char *key)
{
    return vec3(part(object, key, 0), part(object, key, 1), part(object, key, 2));
}

static json_t *primitive(const Model *model, size_t node, size_t index)
{
    return item(item(model->json, "meshes", number(item(model->json, "nodes", node), "mesh")), "primitives",
                index);
}

// NULL names the indices.
static json_t *accessor(const Model *model, const json_t *of, const char *name)
{
    return item(model->json, "accessors",
                name ? number(json_object_get(of, "attributes"), name) : number(of, "indices"));
}

static void fetch(const Model *model, const json_t *from, size_t index, void *out, size_t size)
{
    const json_t *view = item(model->json, "bufferViews", number(from, "bufferView"));
    const size_t offset =
        number(from, "byteOffset") + index * (number(view, "byteStride") ? number(view, "byteStride") : size);
    assert_true(index < number(from, "count") && offset + size <= number(view, "byteLength"));
    assert_true(number(view, "byteOffset") + number(view, "byteLength") <= model->buffer.size);
    assert_non_null(model->buffer.data);
    memcpy(out, model->buffer.data + number(view, "byteOffset") + offset, size);
}

static Vec3 corner(const Model *model, const json_t *of, const char *name, size_t index)
{
    uint32_t vertex;
    Vec3 value;
    fetch(model, accessor(model, of, NULL), index, &vertex, sizeof vertex);
    fetch(model, accessor(model, of, name), vertex, &value, sizeof value);
    return value;
}

static size_t triangle_count(const Model *model, const json_t *of)
{
    return number(accessor(model, of, NULL), "count") / 3;
}

static bool is_near(Vec3 a, Vec3 b)
{
    return vec3_length(vec3_sub(a, b)) < 1e-4F;
}

TEST(an_empty_world_is_a_model_without_a_buffer)
{
    Model model = export(builder_create(NULL));
    assert_null(json_object_get(model.json, "buffers"));
    assert_null(json_object_get(model.json, "nodes"));
    assert_int_equal(model.buffer.size, 0);
    model_free(&model);
}

// A viewer who looks along +X with +Y up has +Z on the right in glTF, as a player has +Y in the world.
TEST(what_is_ahead_right_and_up_stays_so_in_metres)
{
    Builder *builder = builder_create(NULL);
    add_brick(builder, GRID_MAIN, "PB_DefaultBrick", int3(100, 200, 300), made_of(MATERIAL_PLASTIC));
    Model model = export(builder);
    const json_t *positions = accessor(&model, primitive(&model, 0, 0), "POSITION");
    const Vec3 ahead = vec3(1, 0, 0), up = vec3(0, 1, 0), right = vec3_cross(ahead, up);
    const Vec3 centre = vec3_add_scaled(vec3_add_scaled(ahead, right, 2), up, 3),
               half = vec3(0.1F, 0.06F, 0.2F);
    assert_true(is_near(vector(positions, "min"), vec3_sub(centre, half)));
    assert_true(is_near(vector(positions, "max"), vec3_add(centre, half)));
    model_free(&model);
}

TEST(triangles_face_outward_and_agree_with_their_normals)
{
    static const struct {
        const char *asset;
        float share_of_box;
    } cases[] = {
        {"PB_DefaultBrick", 1}, {"PB_DefaultMicroWedge", 0.5F}, {"PB_DefaultMicroWedgeCorner", 1 / 3.0F}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Builder *builder = builder_create(NULL);
        add_brick(builder, GRID_MAIN, cases[i].asset, int3(0, 0, 0), made_of(MATERIAL_PLASTIC));
        Model model = export(builder);
        const json_t *faces = primitive(&model, 0, 0);
        float volume = 0;
        for (size_t at = 0; at < 3 * triangle_count(&model, faces); at += 3) {
            const Vec3 a = corner(&model, faces, "POSITION", at);
            const Vec3 across = vec3_cross(vec3_sub(corner(&model, faces, "POSITION", at + 1), a),
                                           vec3_sub(corner(&model, faces, "POSITION", at + 2), a));
            assert_true(is_near(vec3_normalize(across), corner(&model, faces, "NORMAL", at)));
            volume += vec3_dot(a, across) / 6;
        }
        assert_float_equal(volume, 0.2F * 0.4F * 0.12F * cases[i].share_of_box, 1e-6);
        model_free(&model);
    }
}

TEST(hidden_faces_and_invisible_bricks_are_left_out)
{
    Builder *builder = builder_create(NULL);
    Traits invisible = made_of(MATERIAL_METALLIC);
    invisible.flags &= (uint16_t)~BRICK_VISIBLE;
    add_brick(builder, GRID_MAIN, "PB_DefaultBrick", int3(0, 0, 6), made_of(MATERIAL_PLASTIC));
    add_brick(builder, GRID_MAIN, "PB_DefaultBrick", int3(0, 0, 18), made_of(MATERIAL_PLASTIC));
    add_brick(builder, GRID_MAIN, "PB_DefaultBrick", int3(0, 0, 30), invisible);
    Model model = export(builder);
    assert_int_equal(json_array_size(json_object_get(model.json, "materials")), 1);
    assert_int_equal(triangle_count(&model, primitive(&model, 0, 0)), 2 * 10);
    model_free(&model);
}

TEST(each_material_is_named_and_colours_are_linear)
{
    Builder *builder = builder_create(NULL);
    add_brick(builder, GRID_MAIN, "PB_DefaultBrick", int3(0, 0, 0), made_of(MATERIAL_PLASTIC));
    add_brick(builder, GRID_MAIN, "PB_DefaultBrick", int3(100, 0, 0), made_of(MATERIAL_GLASS));
    Model model = export(builder);
    for (size_t i = 0; i < 2; i++) {
        const json_t *faces = primitive(&model, 0, i),
                     *material = item(model.json, "materials", number(faces, "material"));
        assert_string_equal(json_string_value(json_object_get(material, "name")),
                            i ? "BMC_Glass" : "BMC_Plastic");
        assert_string_equal(json_string_value(json_object_get(material, "alphaMode")),
                            i ? "BLEND" : "OPAQUE");
        uint16_t color[4];
        fetch(&model, accessor(&model, faces, "COLOR_0"), 0, color, sizeof color);
        assert_true(color[0] == UINT16_MAX && color[2] == 0);
        assert_float_equal(color[1] / 65535.0F, 0.2159F, 1e-3);
        assert_float_equal(color[3] / 65535.0F, i ? 0.5F : 1, 1e-3);
    }
    model_free(&model);
}

static void add_entity(Builder *builder, uint32_t index, const char *type, Pose pose)
{
    Entity entity = {.index = index, .pose = pose};
    assert_ok(catalog_add_name(builder_catalog(builder), type, &entity.type, &error));
    assert_ok(builder_add_entity(builder, &entity, &error));
}

static Vec3 in_metres_y_up(Vec3 point)
{
    return vec3(point.x / 100, point.z / 100, point.y / 100);
}

TEST(grids_and_wheels_are_nodes_at_their_poses)
{
    const Pose pose = {vec3(100, 200, 300), quat_about(vec3_normalize(vec3(1, 2, 3)), 1)};
    Builder *builder = builder_create(NULL);
    builder_about(builder)->prefab_offset = int3(10, 20, 30);
    add_brick(builder, GRID_MAIN, "PB_DefaultBrick", int3(0, 0, 0), made_of(MATERIAL_PLASTIC));
    add_entity(builder, 2, "Entity_DynamicBrickGrid", pose);
    add_brick(builder, 2, "PB_DefaultBrick", int3(0, 0, 0), made_of(MATERIAL_PLASTIC));
    add_entity(builder, 3, "Entity_Wheel_SaladSpinner", pose);
    Model model = export(builder);
    assert_true(is_near(vector(item(model.json, "nodes", 0), "translation"), vec3(0.1F, 0.3F, 0.2F)));
    for (size_t i = 1; i <= 2; i++) {
        const json_t *node = item(model.json, "nodes", i);
        const Vec3 axis = vector(node, "rotation"), local = vec3(40, -50, 60);
        const Pose placed = {vector(node, "translation"),
                             {axis.x, axis.y, axis.z, part(node, "rotation", 3)}};
        assert_true(
            is_near(pose_apply(placed, in_metres_y_up(local)), in_metres_y_up(pose_apply(pose, local))));
        assert_true(triangle_count(&model, primitive(&model, i, 0)) >= 12);
    }
    model_free(&model);
}

TEST(a_model_past_four_gibibytes_is_refused_before_anything_is_written)
{
    Builder *builder = builder_create(NULL);
    Brick spikes = {.traits = made_of(MATERIAL_PLASTIC), .orientation = ORIENTATION_UPRIGHT};
    assert_ok(
        catalog_add_kind(builder_catalog(builder), "PB_Spike", &(Int3){{150, 150, 6}}, &spikes.kind, &error));
    const size_t least_bytes =
        100 * catalog_geometry(builder_catalog(builder), spikes.kind)->faces[DETAIL_FULL].count;
    for (size_t i = 0; i <= UINT32_MAX / least_bytes; i++) {
        spikes.position = int3((int32_t)(i % 1000) * 400, (int32_t)(i / 1000) * 400, 0);
        assert_ok(builder_add_brick(builder, GRID_MAIN, &spikes, NULL, &error));
    }
    World *world = builder_finish(builder);
    char room[16];
    FILE *stream = fmemopen(room, sizeof room, "w");
    assert_refused(glb_write(world, NULL, stream, &error), ERR_LIMIT, "4 GiB");
    assert_int_equal(ftell(stream), 0);
    fclose(stream);
    world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_empty_world_is_a_model_without_a_buffer),
        cmocka_unit_test(what_is_ahead_right_and_up_stays_so_in_metres),
        cmocka_unit_test(triangles_face_outward_and_agree_with_their_normals),
        cmocka_unit_test(hidden_faces_and_invisible_bricks_are_left_out),
        cmocka_unit_test(each_material_is_named_and_colours_are_linear),
        cmocka_unit_test(grids_and_wheels_are_nodes_at_their_poses),
        cmocka_unit_test(a_model_past_four_gibibytes_is_refused_before_anything_is_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
