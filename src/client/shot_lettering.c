// What a shot shows on bricks: text displays, and the names and pads of gates, which come from their rows.
#include "client/markup.h"
#include "client/shot.h"

#include <math.h>

enum { MOST_DECALS = 30000, LEAST_PIXELS = 3, PAD_SIZE_TENTHS = 11 };

// Where text goes: a point, and units along it and down it.
typedef struct {
    Vec3 origin, right, down;
    float pixels_per_unit;
} Page;

static float pixels_per_unit(const Shot *shot, const Play *play, Vec3 at)
{
    return (float)play->height / (2 * tanf(shot->camera.field_of_view / 2) *
                                  float_max(vec3_length(vec3_sub(at, play_ray(play).origin)), 1));
}

static Vec3 point_on(const Page *page, float x, float y)
{
    return vec3_add_scaled(vec3_add_scaled(page->origin, page->right, x), page->down, y);
}

static float shape(Ui *ui, const Span *span, float size)
{
    return size *
           fonts_shape(ui->fonts, span->is_bold ? WEIGHT_BOLD : WEIGHT_REGULAR, span->text, &ui->glyphs);
}

// Returns its width. The glyphs are drawn at a few sizes, of which it takes the next above what shows.
static float write_span(Shot *shot, Ui *ui, const Page *page, const Span *span, float size, float x,
                        float baseline)
{
    const float width = shape(ui, span, size), pixels = size * page->pixels_per_unit;
    const float drawn = pixels <= 8    ? 8
                        : pixels <= 16 ? 16
                        : pixels <= 32 ? 32
                        : pixels <= 64 ? 64
                                       : 128,
                unit = size / drawn;
    for (size_t i = 0; i < ui->glyphs.count && pixels >= LEAST_PIXELS && shot->decals.count < MOST_DECALS;
         i++) {
        const Glyph glyph = ui->glyphs.items[i];
        Sprite sprite;
        if (fonts_sprite(ui->fonts, &ui->atlas, glyph, drawn, 0, &sprite))
            array_push(&shot->decals,
                       (Decal){point_on(page, x + glyph.x * size + (float)sprite.left * unit,
                                        baseline + glyph.y * size + (float)sprite.top * unit),
                               vec3_scale(page->right, (float)sprite.width * unit),
                               vec3_scale(page->down, (float)sprite.height * unit),
                               0,
                               {(float)sprite.x / ATLAS_SIZE, (float)sprite.y / ATLAS_SIZE,
                                (float)sprite.width / ATLAS_SIZE, (float)sprite.height / ATLAS_SIZE},
                               span->color,
                               255});
    }
    return width;
}

static float number_of(Value data, const char *field, const char *part, float most)
{
    const Value value = value_field(data, field);
    const double number = value_as_real(part ? value_field(value, part) : value);
    return isfinite(number) ? (float)fmin(fmax(number, -most), most) : 0;
}

// On a side it stands upright, and on the top it reads along +X.
static Page page_of(const NearbyPart *part, Value data)
{
    const Side face = (Side)((uint64_t)value_as_integer(value_field(data, "Face")) % SIDE_COUNT);
    const Vec3 out = vec3_of(side_direction(face)), upright = face / 2 == 2 ? vec3(0, 1, 0) : vec3(0, 0, -1),
               level = vec3_cross(upright, out), half = vec3_of(part->half);
    const Quat turn = quat_about(out, radians(number_of(data, "Rotation", NULL, 3600)));
    const Vec3 right = quat_rotate(turn, level), down = quat_rotate(turn, upright);
    Vec3 origin = vec3_scale(out, half.axis[face / 2] + number_of(data, "Offset", "Z", 2000) + 0.05F);
    origin = vec3_add_scaled(origin, level,
                             (2 * number_of(data, "Anchor", "X", 1) - 1) * fabsf(vec3_dot(level, half)) +
                                 number_of(data, "Offset", "X", 2000));
    origin = vec3_add_scaled(origin, upright,
                             (2 * number_of(data, "Anchor", "Y", 1) - 1) * fabsf(vec3_dot(upright, half)) +
                                 number_of(data, "Offset", "Y", 2000));
    const float stretch = value_field(data, "WidthScale").kind ? number_of(data, "WidthScale", NULL, 10) : 1;
    return (Page){pose_apply(part->pose, origin),
                  vec3_scale(quat_rotate(part->pose.rotation, right), stretch),
                  quat_rotate(part->pose.rotation, down), 0};
}

static void add_display(Shot *shot, Play *play, const NearbyPart *part)
{
    const Value data = value_of(part->text), text = value_field(data, "Text"),
                color = value_field(data, "Color");
    const float height = fabsf(number_of(data, "LineHeight", NULL, 2000));
    Page page = page_of(part, data);
    page.pixels_per_unit = pixels_per_unit(shot, play, page.origin);
    if (text.kind != VALUE_TEXT ||
        (value_field(data, "bEnabled").kind && !value_field(data, "bEnabled").integer) ||
        height * page.pixels_per_unit < LEAST_PIXELS)
        return;
    SpanList spans = markup_read(text.text, (Rgb){(uint8_t)value_field(color, "R").integer,
                                                  (uint8_t)value_field(color, "G").integer,
                                                  (uint8_t)value_field(color, "B").integer});
    const float top = spans.count ? -number_of(data, "Anchor", "Y", 1) * height *
                                        (float)(spans.items[spans.count - 1].line + 1)
                                  : 0;
    for (size_t first = 0, end; first < spans.count; first = end) {
        float x = 0;
        for (end = first; end < spans.count && spans.items[end].line == spans.items[first].line; end++) {
            Span *span = &spans.items[end];
            span->size = 0.83F * (span->size > 0 ? span->size : height);
            span->is_bold |= value_as_integer(value_field(data, "Typeface")) & 1;
            x -= shape(&play->ui, span, span->size) * number_of(data, "Anchor", "X", 1);
        }
        for (size_t i = first; i < end; i++)
            x += write_span(shot, &play->ui, &page, &spans.items[i], spans.items[i].size, x,
                            top + height * ((float)spans.items[i].line + 0.8F));
    }
    array_free(&spans);
}

static void add_pad(Shot *shot, const Page *page, Vec3 place, size_t count, float half_x, Rgb color)
{
    const float size = PAD_SIZE_TENTHS / 10.0F, width = float_min(size, 1.4F * half_x / (float)count);
    if (shot->decals.count < MOST_DECALS)
        array_push(&shot->decals, (Decal){point_on(page, place.x - width / 2, place.y - size / 2),
                                          vec3_scale(page->right, width), vec3_scale(page->down, size),
                                          .color = color, .opacity = 255});
}

static void add_gate(Shot *shot, Play *play, const NearbyPart *part)
{
    const Page page = {pose_apply(part->pose, vec3(0, 0, (float)part->half.z + 0.02F)),
                       quat_rotate(part->pose.rotation, vec3(1, 0, 0)),
                       quat_rotate(part->pose.rotation, vec3(0, 1, 0)),
                       pixels_per_unit(shot, play, part->pose.position)};
    const float half_x = (float)part->half.x;
    for (int is_output = 0; is_output < 2; is_output++) {
        const Port *ports = !part->gate ? NULL : is_output ? part->gate->outputs : part->gate->inputs;
        for (int i = 0; ports && ports[i].name; i++)
            if (!ports[i].is_setting)
                add_pad(shot, &page, port_pad_place(part->half, part->gate, is_output, i),
                        (size_t)port_count(ports), half_x, signal_color(ports[i].type));
        for (size_t i = 0, count = part->pin_counts[is_output]; i < count; i += 1 + count / 32)
            add_pad(shot, &page, pad_place(part->half, is_output, i, count), count < 32 ? count : 32, half_x,
                    rgb_hex(0xd9a62e));
    }
    // It reads as the emblem does, under that.
    const Page strip = {point_on(&page, 1.2F - half_x, 0), page.down, vec3_scale(page.right, -1),
                        page.pixels_per_unit};
    Span span = {.color = {255, 255, 255}, .is_bold = true};
    snprintf(span.text, sizeof span.text, "%s", part->label);
    const float ems = shape(&play->ui, &span, 1), size = float_min(1.7F, 6.4F / float_max(ems, 1));
    write_span(shot, &play->ui, &strip, &span, size, -ems * size / 2, 0);
}

void shot_add_lettering(Shot *shot, Play *play)
{
    const Nearby *nearby = &play->wiring.nearby;
    const Ray view = play_ray(play);
    for (size_t i = 0; i < nearby->parts.count; i++) {
        const NearbyPart *part = &nearby->parts.items[i];
        if (part->text)
            add_display(shot, play, part);
        else if (vec3_dot(vec3_sub(part->pose.position, view.origin), view.direction) > -10)
            add_gate(shot, play, part);
    }
}
