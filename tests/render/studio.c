#include "studio.h"

#include "world/component_types.h"
#include "world/value_path.h"

static void GLAPIENTRY count_error(GLenum source, GLenum type, GLuint id, GLenum severity, GLsizei length,
                                   const GLchar *message, const void *context)
{
    (void)source, (void)id, (void)severity, (void)length;
    if (type == GL_DEBUG_TYPE_ERROR || type == GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR) {
        print_error("OpenGL: %s\n", message);
        ((Studio *)context)->driver_errors++;
    }
}

int open_studio(void **state)
{
    Studio *studio = *state = NEW(Studio);
    assert_ok(headless_create(&studio->headless, &error));
    glEnable(GL_DEBUG_OUTPUT);
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    glDebugMessageCallback(count_error, studio);
    studio->jobs = jobs_create(2);
    assert_ok(renderer_create(studio->jobs, &studio->renderer, &error));
    set_graphics(studio, plain_graphics());
    studio->canvas = canvas_create(WIDTH, HEIGHT);
    return 0;
}

int close_studio(void **state)
{
    Studio *studio = *state;
    canvas_destroy(&studio->canvas);
    renderer_destroy(studio->renderer);
    jobs_destroy(studio->jobs);
    headless_destroy(studio->headless);
    free(studio);
    return 0;
}

Picture draw(Studio *studio, const World *world, Frame frame)
{
    frame.width = WIDTH;
    frame.height = HEIGHT;
    frame.framebuffer = studio->canvas.framebuffer;
    frame.is_still = true;
    renderer_prepare_all(studio->renderer, world, &frame.camera);
    renderer_draw(studio->renderer, &frame);
    assert_int_equal(studio->driver_errors, 0);
    return picture_read(frame.framebuffer, WIDTH, HEIGHT);
}

Picture draw_afresh(Studio *studio, const World *world, Camera camera)
{
    renderer_set_waste(studio->renderer, (RenderWaste){0});
    return draw(studio, world, (Frame){.camera = camera});
}

const uint8_t *pixel_at(const Picture *picture, int x, int y)
{
    return picture->pixels + 4 * (y * WIDTH + x);
}

// Frees the picture.
Vec3 light_in_middle(Picture picture)
{
    const uint8_t *pixel = pixel_at(&picture, WIDTH / 2, HEIGHT / 2);
    const Vec3 light = rgb_light((Rgb){pixel[0], pixel[1], pixel[2]}, false);
    free(picture.pixels);
    return light;
}

// Frees both pictures.
double difference(Picture a, Picture b)
{
    const double share = picture_difference(&a, &b);
    free(a.pixels);
    free(b.pixels);
    return share;
}

bool is_red(const uint8_t *pixel)
{
    return pixel[0] > 2 * pixel[1] && pixel[0] > 2 * pixel[2];
}

bool is_glowing_red(const uint8_t *pixel)
{
    return pixel[0] > pixel[1] + 50;
}

Brick painted(Brick brick, uint32_t color, MaterialId material)
{
    brick.traits.color = rgb_hex(color);
    brick.traits.material = material;
    return brick;
}

// A heap of mixed bricks that touch one another, across a corner where chunks meet.
World *heap_at(Int3 centre)
{
    static const char *const assets[] = {"PB_DefaultBrick", "PB_DefaultBrick",     "PB_DefaultStudded",
                                         "PB_DefaultWedge", "PB_DefaultSideWedge", "PB_DefaultPole"};
    Builder *builder = builder_create(NULL);
    Random random = {1};
    for (int i = 0; i < 30 * 30 * 8; i++) {
        Brick brick = {
            .position = int3_add(centre, int3(i % 30 * 10 - 145, i / 30 % 30 * 10 - 145, i / 900 * 12 + 6))};
        brick.traits = traits_of(rgb_hex((uint32_t)random_next(&random)));
        brick.orientation = (Orientation)random_between(&random, 16, 23);
        const char *asset = assets[random_next(&random) % COUNT_OF(assets)];
        assert_ok(catalog_add_kind(builder_catalog(builder), asset, &(Int3){{5, 5, 6}}, &brick.kind, &error));
        if (random_between(&random, 0, 9) >= i / 900)
            assert_ok(builder_add_brick(builder, GRID_MAIN, &brick, NULL, &error));
    }
    return builder_finish(builder);
}

Graphics plain_graphics(void)
{
    Graphics graphics = graphics_preset(PRESET_HIGH);
    graphics.values[GRAPHICS_BOUNCE] = graphics.values[GRAPHICS_REFLECTIONS] =
        graphics.values[GRAPHICS_BLOOM] = graphics.values[GRAPHICS_EXPOSURE] = 0;
    graphics.values[GRAPHICS_CLOUDS] = CLOUDS_FLAT;
    graphics.values[GRAPHICS_SMOOTHING] = SMOOTHING_OFF;
    graphics.values[GRAPHICS_DETAIL] = 100;
    return graphics;
}

void set_graphics(Studio *studio, Graphics graphics)
{
    renderer_set_graphics(studio->renderer, &graphics, HEIGHT);
}

Graphics graphics_with(GraphicsSetting setting, int value)
{
    Graphics graphics = plain_graphics();
    graphics.values[setting] = value;
    return graphics;
}

Environment environment_of(const char *settings)
{
    Environment environment = environment_default();
    assert_ok(environment_apply(&environment, settings, &error));
    return environment;
}

LightPicture draw_light(Studio *studio, const World *world, Frame frame)
{
    renderer_reset(studio->renderer);
    free(draw(studio, world, frame).pixels);
    return renderer_read_light(studio->renderer);
}

Vec3 mean_light(LightPicture picture, int x, int y, int reach)
{
    Vec3 sum = vec3(0, 0, 0);
    for (int row = y - reach; row <= y + reach; row++)
        for (int column = x - reach; column <= x + reach; column++)
            sum = vec3_add(sum, picture.pixels[row * picture.width + column]);
    free(picture.pixels);
    return vec3_scale(sum, 1 / (float)((2 * reach + 1) * (2 * reach + 1)));
}

BrickId add_box(World *world, Int3 half, Int3 centre, uint32_t color, MaterialId material)
{
    return place_brick(world, GRID_MAIN,
                       painted(brick_of(world, "PB_DefaultMicroBrick", half, centre), color, material));
}
