#include "client/icons.h"

#include "base/hash.h"
#include "client/prefab_files.h"
#include "platform/clock.h"
#include "render/picture.h"

#include "render/skins.h"
#include "world/parts/modelling.h"
#include <stdio.h>
#include <string.h>

// Icons are rendered grey and tinted. The tint is never darker than this, or the shape would be lost.
enum { DARKEST_TINT = 165 };
enum { HIGHLIGHT_PERCENT = 12 }; // of an icon may be lighter than what becomes white

enum { THUMBNAIL_SIZE = 256 };

static void show_or_order(Icons *icons, Ui *ui, Rect square, IconOrder order, Rgba tint)
{
    order.size = int_max((int)lroundf(square.width * ui->scale), 4);
    order.key = hash_join(order.key, (uint64_t)order.size);
    Sprite sprite;
    if (atlas_find(&ui->atlas, order.key, &sprite))
        ui_image(ui, square, sprite, tint);
    else
        array_push(&icons->wanted, order);
}

void icons_show(Icons *icons, Ui *ui, Rect square, const Piece *piece, Rgb color)
{
    const int lift = int_max(DARKEST_TINT - int_max(color.r, int_max(color.g, color.b)), 0);
    if (piece->prefab)
        show_or_order(icons, ui, square, (IconOrder){.key = piece->prefab->key, .prefab = piece->prefab},
                      (Rgba){255, 255, 255, 255});
    else
        show_or_order(
            icons, ui, square,
            (IconOrder){.key = hash_join(hash_text(piece->asset), int3_key(piece->half)),
                        .shape = piece->shape,
                        .half = piece->half},
            (Rgba){(uint8_t)(color.r + lift), (uint8_t)(color.g + lift), (uint8_t)(color.b + lift), 255});
}

void icons_show_file(Icons *icons, Ui *ui, Rect square, const char *file, uint64_t version)
{
    show_or_order(icons, ui, square, (IconOrder){.key = hash_join(hash_text(file), version), .file = file},
                  (Rgba){255, 255, 255, 255});
}

void icons_show_pattern(Icons *icons, Ui *ui, Rect square, const Pattern *pattern)
{
    IconOrder order = {.pattern = *pattern};
    Paint *paint = &order.pattern.paint;
    const Rgb color = paint_srgb(*paint);
    paint->color =
        (Rgb){color.r & 0xf8, color.g & 0xf8, color.b & 0xf8}; // or mixing a colour would fill the atlas
    order.key = hash_join(hash_join(hash_text(pattern->key), hash_text(paint->surface)),
                          hash_bytes(&paint->color, sizeof(Rgb)));
    show_or_order(icons, ui, square, order, (Rgba){255, 255, 255, 255});
}

void icons_show_surface(Icons *icons, Ui *ui, Rect square, const char *surface, Rgb color)
{
    IconOrder order = {.key = hash_join(hash_text(surface), hash_bytes(&color, sizeof color)),
                       .pattern.paint.color = color,
                       .is_swatch = true};
    snprintf(order.pattern.paint.surface, sizeof order.pattern.paint.surface, "%s", surface);
    show_or_order(icons, ui, square, order, (Rgba){255, 255, 255, 255});
}

static void draw_pattern(Renderer *renderer, const Pattern *pattern, int size, uint8_t *pixels)
{
    const Form form = pattern_sample(pattern);
    Shape *shape;
    Int3 centre;
    if (form_shape(&form, &shape, &centre, NULL) != ERR_NONE)
        return;
    renderer_draw_icon(renderer, &(Prop){shape, shape->size, .color = pattern->paint.color}, size, pixels);
    free(shape);
}

// The grey of the best-lit face. A highlight is lighter still, but covers few pixels.
static int lit_grey(const uint8_t *pixels, size_t count)
{
    size_t counts[256] = {0}, covered = 0;
    for (const uint8_t *pixel = pixels; pixel < pixels + 4 * count; pixel += 4) {
        counts[pixel[1]] += pixel[3] >= 128;
        covered += pixel[3] >= 128;
    }
    int grey = 255;
    for (size_t lighter = counts[grey]; grey > 1 && lighter * 100 <= covered * HIGHLIGHT_PERCENT;)
        lighter += counts[--grey];
    return grey;
}

void icon_sharpen_shading(uint8_t *pixels, size_t count)
{
    const int lit = lit_grey(pixels, count);
    for (uint8_t *pixel = pixels; pixel < pixels + 4 * count; pixel += 4) {
        const float grey = float_min((float)pixel[1] / (float)lit, 1);
        memset(pixel, (int)(255 * (0.15F + 0.85F * grey * grey)), 3);
    }
}

// One that cannot be loaded stays blank, and says why when it is chosen.
static void draw_order(Renderer *renderer, const IconOrder *order, uint8_t *pixels)
{
    Prefab *loaded = NULL;
    const bool is_loaded =
        !order->prefab && order->file && prefab_open(order->file, &loaded, NULL) == ERR_NONE;
    const Prefab *prefab = is_loaded ? loaded : order->prefab;
    if (prefab) {
        renderer_draw_world_icon(renderer, prefab->world, order->size, pixels);
    } else if (order->is_swatch) {
        surface_draw_swatch(renderer_packs(renderer), order->pattern.paint.surface,
                            order->pattern.paint.color, order->size, pixels);
    } else if (*order->pattern.key) {
        draw_pattern(renderer, &order->pattern, order->size, pixels);
    } else if (!order->file) {
        const Prop prop = {order->shape, order->half, pose_identity(), .color = rgb_hex(0x909090)};
        renderer_draw_icon(renderer, &prop, order->size, pixels);
        icon_sharpen_shading(pixels, (size_t)order->size * (size_t)order->size);
    }
    prefab_destroy(loaded);
}

static void give_thumbnail(Renderer *renderer, Prefab *prefab)
{
    const Picture picture = picture_create(THUMBNAIL_SIZE, THUMBNAIL_SIZE);
    renderer_draw_world_icon(renderer, prefab->world, THUMBNAIL_SIZE, picture.pixels);
    Buffer png = {0};
    if (picture_encode_png(&picture, &png, NULL) == ERR_NONE)
        about_put_file(world_edit_about(prefab->world), THUMBNAIL_PATH, buffer_bytes(&png));
    array_free(&png);
    free(picture.pixels);
}

void icons_render(Icons *icons, Renderer *renderer, Atlas *atlas, int64_t deadline)
{
    if (icons->sitter)
        give_thumbnail(renderer, icons->sitter);
    if (icons->model)
        portrait_draw(renderer, icons->model, icons->models_png);
    icons->sitter = NULL;
    icons->model = NULL;
    for (size_t i = 0; i < icons->wanted.count && (i == 0 || clock_now() < deadline); i++) {
        const IconOrder *order = &icons->wanted.items[i];
        Sprite sprite = {.width = order->size, .height = order->size};
        if (atlas_find(atlas, order->key, &sprite))
            continue;
        uint8_t *pixels = mem_alloc((size_t)order->size * (size_t)order->size, 4);
        draw_order(renderer, order, pixels);
        atlas_add(atlas, order->key, pixels, &sprite);
        free(pixels);
    }
    icons->wanted.count = 0;
}

void icons_free(Icons *icons)
{
    array_free(&icons->wanted);
}
