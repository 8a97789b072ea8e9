// Parts as they are drawn.
#include "base/text.h"
#include "content.h"
#include "formats/packs.h"
#include "studio.h"
#include "support/forms.h"
#include "world/parts/spinner.h"
#include "world/query.h"

#include <stdio.h>

// Runs the game's own bend_corner() over pairs of a position and a normal.
static GLuint bending_program(void)
{
    const char *sources[] = {
        "#version 430\nlayout(local_size_x = 1) in;\nuniform usamplerBuffer quads, corners;\n"
        "uint style_of(uvec4 quad) { return 0u; }\nint model_texel_of(uvec4 quad, int which) { return 0; }\n",
        content_shaders_part_glsl,
        "layout(std430, binding = 0) buffer Data { vec4 morph; vec4 pairs[]; };\n"
        "void main() {\n"
        "    uint at = 2u * gl_GlobalInvocationID.x;\n"
        "    PartCorner bent = bend_corner(PartCorner(pairs[at].xyz, pairs[at + 1u].xyz, vec3(0), vec2(0)), "
        "morph, vec4(0));\n"
        "    pairs[at].xyz = bent.position;\n"
        "    pairs[at + 1u].xyz = normalize(bent.normal);\n"
        "}\n"};
    const GLuint program = glCreateShaderProgramv(GL_COMPUTE_SHADER, COUNT_OF(sources), sources);
    GLint is_linked;
    glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
    assert_true(is_linked);
    return program;
}

typedef struct {
    Vec3 v;
    float w;
} Padded;

TEST(the_shaders_morph_is_the_processors_at_every_corner_of_every_template)
{
    const GLuint program = bending_program();
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glUseProgram(program);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffer);
    Random random = {1};
    for (int round = 0; round < 3 * PROFILE_COUNT * SPINNER_TEMPLATES; round++) {
        const Form form = random_form(&random, FORM_SPINNER, false);
        const Morph morph = spinner_morph(&form);
        Geometry *template = spinner_template((SpinnerProfile)(round % PROFILE_COUNT),
                                              round / PROFILE_COUNT % SPINNER_TEMPLATES);
        const Face *faces = template->faces[DETAIL_FULL].items;
        const size_t count = 4 * template->faces[DETAIL_FULL].count;
        ARRAY(Padded) data = {0};
        array_push(&data, (Padded){vec3(morph.radius, morph.thickness, morph.width), morph.sweep});
        for (size_t i = 0; i < count; i++) {
            array_push(&data, (Padded){faces[i / 4].corners[i % 4], 0});
            array_push(&data, (Padded){faces[i / 4].normals[i % 4], 0});
        }
        const GLsizeiptr bytes = (GLsizeiptr)(data.count * sizeof(Padded));
        glBufferData(GL_SHADER_STORAGE_BUFFER, bytes, data.items, GL_STREAM_READ);
        glDispatchCompute((GLuint)count, 1, 1);
        glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
        glGetBufferSubData(GL_SHADER_STORAGE_BUFFER, 0, bytes, data.items);
        assert_true(count > 0);
        for (size_t i = 0; i < count; i++) {
            const Vec3 corner = faces[i / 4].corners[i % 4],
                       normal = vec3_normalize(morph_normal(morph, corner, faces[i / 4].normals[i % 4]));
            assert_float_equal(vec3_length(vec3_sub(data.items[1 + 2 * i].v, morph_point(morph, corner))), 0,
                               0.01);
            assert_float_equal(vec3_length(vec3_sub(data.items[2 + 2 * i].v, normal)), 0, 0.001);
        }
        array_free(&data);
        geometry_destroy(template);
    }
    glDeleteBuffers(1, &buffer);
    glDeleteProgram(program);
}

static World *world_of(Form form, uint32_t color, Orientation turn)
{
    World *world = world_create();
    Brick brick = {0};
    form.origin = orient_int3(orientation_inverse(turn), int3(0, 0, 900));
    assert_ok(placed_brick(&(Placed){form, turn}, world_catalog(world), &brick, &error));
    brick.traits = traits_of(rgb_hex(color));
    place_brick(world, GRID_MAIN, brick);
    return world;
}

static bool is_hit(const World *world, const Camera *camera, float x, float y)
{
    const float pixel = camera->plan_height / HEIGHT;
    RayHit hit;
    return world_cast_ray(
        world,
        (Ray){vec3_add(camera_eye(camera), vec3((x - WIDTH / 2.0F) * pixel, (y - HEIGHT / 2.0F) * pixel, 0)),
              vec3(0, 0, -1)},
        5000, 0, &hit);
}

TEST(what_is_drawn_of_a_part_is_what_rays_meet)
{
    Random random = {2};
    for (int round = 0; round < 28; round++) {
        Form form =
            random_form(&random, round % 2 ? FORM_SPINNER : (FormKind)(round / 2 % FORM_SPINNER), false);
        form.surface[0] = 0;
        form.has_gables = 0;
        form.thickness += form.kind == FORM_SPINNER ? form.radius / 8 : 0; // or it may pass between the rays
        World *world = world_of(form, 0xff0000,
                                form.kind == FORM_WALL ? orientation_pointing(SIDE_X_POS, SIDE_Y_POS)
                                                       : ORIENTATION_UPRIGHT);
        const Camera camera = camera_above(world_bounds(world), (float)WIDTH / HEIGHT);
        Picture picture = draw_afresh(*state, world, camera);
        int inside = 0, wrong = 0;
        for (int y = 0; y < HEIGHT; y += 3)
            for (int x = 0; x < WIDTH; x += 3) {
                int hits = 0; // around the pixel: edges do not count
                for (int down = -2; down <= 2; down += 2)
                    for (int right = -2; right <= 2; right += 2)
                        hits += is_hit(world, &camera, (float)(x + right) + 0.5F, (float)(y + down) + 0.5F);
                const uint8_t *pixel = pixel_at(&picture, x, y);
                inside += hits > 0;
                wrong += hits % 9 == 0 && (pixel[0] > pixel[1]) != (hits == 9);
            }
        assert_true(inside > 10);
        assert_in_range(wrong, 0, inside / 100);
        free(picture.pixels);
        world_destroy(world);
    }
}

static Vec3 seen_from_above(Studio *studio, const World *world, const Packs *packs)
{
    renderer_set_packs(studio->renderer, packs);
    return light_in_middle(draw_afresh(studio, world, (Camera){{4, 1, 1200}, -PI / 2, -PI / 2, 1, 100}));
}

TEST(a_packs_prop_and_surface_are_drawn_and_have_placeholders_without_it)
{
    char *folder = source_path("tests/support/garden");
    Packs packs = {0};
    Pack *pack;
    assert_ok(pack_read_folder(folder, &pack, &error));
    assert_ok(packs_add(&packs, pack, &error));
    Form floor = form_over(FORM_FLOOR, 100, 100);
    snprintf(floor.surface, sizeof floor.surface, "garden/tiles");
    World *tiled = world_of(floor, 0xffffff, ORIENTATION_UPRIGHT),
          *obelisk = world_of(prop_form(&packs, "garden/obelisk"), 0x0000ff, ORIENTATION_UPRIGHT);
    const Vec3 tiles = seen_from_above(*state, tiled, &packs),
               stone = seen_from_above(*state, obelisk, &packs),
               plain = seen_from_above(*state, tiled, &(Packs){0}),
               box = seen_from_above(*state, obelisk, &(Packs){0});
    assert_true(tiles.z > 3 * tiles.x && stone.z > 3 * stone.x);
    assert_true(plain.x > 0.7F * plain.z && box.x > box.z / 2 && box.x > box.y);
    world_destroy(tiled);
    world_destroy(obelisk);
    packs_free(&packs);
    free(folder);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_shaders_morph_is_the_processors_at_every_corner_of_every_template),
        cmocka_unit_test(what_is_drawn_of_a_part_is_what_rays_meet),
        cmocka_unit_test(a_packs_prop_and_surface_are_drawn_and_have_placeholders_without_it),
    };
    return cmocka_run_group_tests(tests, open_studio, close_studio);
}
