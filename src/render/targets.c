#include "render/targets.h"

#include "base/integer.h"

#include <string.h>

typedef struct {
    GLenum format;
    GLint filter;
    int step; // pixels across each texel
} Layout;

static Layout layout_of(const Targets *targets, Target target)
{
    static const Layout layouts[TARGET_COUNT] = {
        [TARGET_DEPTH] = {GL_DEPTH_COMPONENT32F, GL_NEAREST, 1},
        [TARGET_NORMAL] = {GL_RGB10_A2, GL_NEAREST, 1},
        [TARGET_ALBEDO] = {GL_RGBA8, GL_NEAREST, 1},
        [TARGET_RAW_AMBIENT] = {GL_RG32F, GL_NEAREST, 0},
        [TARGET_AMBIENT] = {GL_R8, GL_LINEAR, 0},
        [TARGET_LIGHT] = {GL_RGBA16F, GL_LINEAR, 1},
        [TARGET_LIGHT_COPY] = {GL_RGBA16F, GL_NEAREST, 1},
        [TARGET_RAW_BOUNCE] = {GL_RGBA16F, GL_NEAREST, 4},
        [TARGET_BOUNCE] = {GL_RGBA16F, GL_LINEAR, 4},
        [TARGET_CLOUDS] = {GL_RGBA16F, GL_LINEAR, 3},
        [TARGET_LAYERS] = {GL_R32UI, GL_NEAREST, 1},
        [TARGET_TONED] = {GL_RGBA8, GL_LINEAR, 1},
        [TARGET_SMOOTHED] = {GL_RGBA8, GL_LINEAR, 1},
    };
    Layout layout = layouts[target];
    if (!layout.format)
        return (Layout){GL_RGBA16F, GL_LINEAR, target >= TARGET_HISTORY ? 1 : 2 << (target - TARGET_BLOOM)};
    layout.step = layout.step ? layout.step : targets->ambient_step;
    layout.format =
        target == TARGET_NORMAL && gl_is_software() ? GL_RGBA8 : layout.format; // much the faster there
    return layout;
}

bool targets_resize(Targets *targets, int width, int height, const Graphics *graphics)
{
    const int scale = graphics->values[GRAPHICS_SCALE];
    const Targets wanted = {{int_ceil_div(width * scale, 100), int_ceil_div(height * scale, 100)},
                            {width, height},
                            .ambient_step = graphics->values[GRAPHICS_AMBIENT] == GRADE_FINE ? 2 : 3};
    if (memcmp(targets, &wanted, offsetof(Targets, canvases)) == 0)
        return false;
    targets_destroy(targets);
    *targets = wanted;
    return true;
}

const Canvas *targets_get(Targets *targets, Target target)
{
    Canvas *canvas = &targets->canvases[target];
    if (canvas->texture)
        return canvas;
    const Layout layout = layout_of(targets, target);
    const int *size = target >= TARGET_HISTORY ? targets->screen_size : targets->size;
    *canvas =
        (Canvas){.width = int_ceil_div(size[0], layout.step), .height = int_ceil_div(size[1], layout.step)};
    canvas->texture = gl_texture_create(layout.format, canvas->width, canvas->height, layout.filter);
    if (target >= TARGET_HISTORY)
        glClearTexImage(canvas->texture, 0, GL_RGBA, GL_FLOAT, NULL);
    if (target > TARGET_NORMAL)
        canvas->framebuffer = gl_framebuffer_create(
            canvas->texture, target == TARGET_ALBEDO ? targets_get(targets, TARGET_NORMAL)->texture : 0,
            target == TARGET_ALBEDO || target == TARGET_LIGHT ? targets_get(targets, TARGET_DEPTH)->texture
                                                              : 0);
    return canvas;
}

void targets_destroy(Targets *targets)
{
    for (Target target = 0; target < TARGET_COUNT; target++)
        canvas_destroy(&targets->canvases[target]);
    *targets = (Targets){0};
}
