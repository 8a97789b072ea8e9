#include "client/icons.h"

#include "base/hash.h"
#include "platform/clock.h"

#include <string.h>

// Icons are rendered grey and tinted. The tint is never darker than this, or the shape would be lost.
enum { DARKEST_TINT = 165 };
enum { HIGHLIGHT_PERCENT = 12 }; // of an icon may be lighter than what becomes white

void icons_show(Icons *icons, Ui *ui, Rect square, const Piece *piece, Rgb color)
{
    const int size = int_max((int)lroundf(square.width * ui->scale), 4);
    const uint64_t key = hash_join(hash_join(hash_text(piece->asset), int3_key(piece->half)), (uint64_t)size);
    Sprite sprite;
    if (!atlas_find(&ui->atlas, key, &sprite)) {
        array_push(&icons->wanted, (IconOrder){key, piece->shape, piece->half, size});
        return;
    }
    const int lift = int_max(DARKEST_TINT - int_max(color.r, int_max(color.g, color.b)), 0);
    ui_image(ui, square, sprite,
             (Rgba){(uint8_t)(color.r + lift), (uint8_t)(color.g + lift), (uint8_t)(color.b + lift), 255});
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

void icons_render(Icons *icons, Renderer *renderer, Atlas *atlas, int64_t deadline)
{
    for (size_t i = 0; i < icons->wanted.count && (i == 0 || clock_now() < deadline); i++) {
        const IconOrder *order = &icons->wanted.items[i];
        Sprite sprite = {.width = order->size, .height = order->size};
        if (atlas_find(atlas, order->key, &sprite))
            continue;
        uint8_t *pixels = mem_alloc((size_t)order->size * (size_t)order->size, 4);
        const Prop prop = {order->shape, order->half, pose_identity(), .color = rgb_hex(0x909090)};
        renderer_draw_icon(renderer, &prop, order->size, pixels);
        icon_sharpen_shading(pixels, (size_t)order->size * (size_t)order->size);
        atlas_add(atlas, order->key, pixels, &sprite);
        free(pixels);
    }
    icons->wanted.count = 0;
}

void icons_free(Icons *icons)
{
    array_free(&icons->wanted);
}
