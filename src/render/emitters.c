#include "render/emitters.h"

#include "world/value.h"

#include "world/parts/modelling.h"
#include <string.h>

#define MOST_RADIUS 10000.0F
#define MOST_BRIGHTNESS 1e4F
#define LIGHT_OF_A_BRIGHTNESS 130.0F
#define LEAST_SOFTNESS 22.0F

static float number_in(Value data, const char *field, float usual, float least, float most)
{
    const Value value = value_field(data, field);
    const double number = value.kind == VALUE_NONE ? usual : value_as_real(value);
    return (float)fmin(fmax(isnan(number) ? 0 : number, least), most);
}

static bool flag_in(Value data, const char *field, bool usual)
{
    return number_in(data, field, usual, 0, 1) > 0;
}

static Vec3 color_of(Value data, const Brick *brick)
{
    if (flag_in(data, "bUseBrickColor", true))
        return rgb_light(brick->traits.color, brick->traits.flags & BRICK_LINEAR_COLOR);
    const Value color = value_field(data, "Color");
    return rgb_light((Rgb){(uint8_t)number_in(color, "R", 255, 0, 255),
                           (uint8_t)number_in(color, "G", 255, 0, 255),
                           (uint8_t)number_in(color, "B", 255, 0, 255)},
                     false);
}

static void add_lamp(Emitters *out, BrickId id, const Brick *brick, Vec3 half, Value data, bool is_spot)
{
    const float brightness = number_in(data, "Brightness", 20, 0, MOST_BRIGHTNESS),
                size = float_min(vec3_length(half), 200),
                outer = number_in(data, "OuterConeAngle", 60, 1, 89);
    const Value turn = value_field(data, "Rotation");
    const Lamp lamp = {
        vec3_of(brick->position),
        vec3_scale(color_of(data, brick), brightness * LIGHT_OF_A_BRIGHTNESS),
        number_in(data, "Radius", 150, 0, MOST_RADIUS),
        LEAST_SOFTNESS + (flag_in(data, "bMatchBrickShape", false) ? size : 0),
        orient_vec3(brick->orientation, direction_of(radians(number_in(turn, "Yaw", 0, -1e4F, 1e4F)),
                                                     radians(number_in(turn, "Pitch", 270, -1e4F, 1e4F)))),
        is_spot ? cosf(radians(number_in(data, "InnerConeAngle", 30, 0, outer - 1))) : -2,
        is_spot ? cosf(radians(outer)) : -3,
        float_max(half.x, float_max(half.y, half.z)) + 0.5F,
        id,
        flag_in(data, "bCastShadows", false)};
    if (brightness > 0 && lamp.radius >= 1)
        array_push(&out->lamps, lamp);
}

static void add_spray(Emitters *out, BrickId id, const Brick *brick, Vec3 half, Value data)
{
    const Vec3 up = orient_vec3(brick->orientation, vec3(0, 0, 1));
    array_push(&out->sprays, (Spray){(Effect)number_in(data, "Effect", 0, 0, EFFECT_SPLASH),
                                     vec3_add_scaled(vec3_of(brick->position), up, half.z), up,
                                     number_in(data, "Scale", 1, 0, 20), SPRAY_FOR_EVER, id});
}

// Moves a prop to its hearth. Returns the half extents of what shines.
static Vec3 narrow_to_hearth(const Kind *kind, Brick *brick)
{
    const Form form = shape_is_part(kind->shape) ? form_of(kind->shape) : (Form){0};
    if (form.kind != FORM_PROP || int3_equal(form.hearth, int3(0, 0, 0)))
        return vec3_of(kind->half);
    const ModelFrame frame = prop_frame(&form);
    const Vec3 at = orient_vec3(brick->orientation, frame_point(&frame, vec3_of(form.hearth)));
    brick->position = int3_add(brick->position,
                               int3((int32_t)lroundf(at.x), (int32_t)lroundf(at.y), (int32_t)lroundf(at.z)));
    return vec3((float)form.scale * 0.08F, 0, 0);
}

void emitters_find(const Catalog *catalog, const CellList *cells, Emitters *out)
{
    for (size_t i = 0; i < cells->count; i++)
        for (const FittedRow *row = cells->items[i]->fitted.items; row < array_end(&cells->items[i]->fitted);
             row++)
            for (size_t at = 0; at < row->fittings->components.count; at++) {
                const Component component = row->fittings->components.items[at];
                const char *type = catalog_text(catalog, component.type);
                const bool is_spot = strcmp(type, "Component_SpotLight") == 0,
                           is_lamp = is_spot || strcmp(type, "Component_PointLight") == 0;
                if ((!is_lamp && strcmp(type, "Component_BrickyardParticles") != 0) ||
                    !flag_in(value_of(component.data), "bEnabled", true))
                    continue;
                Brick brick = cell_brick(cells->items[i], row->row);
                const Vec3 half = narrow_to_hearth(catalog_kind(catalog, brick.kind), &brick);
                if (is_lamp)
                    add_lamp(out, cells->items[i]->ids[row->row], &brick, half, value_of(component.data),
                             is_spot);
                else
                    add_spray(out, cells->items[i]->ids[row->row], &brick, half, value_of(component.data));
            }
}

void emitters_place(const Emitters *emitters, Pose pose, Emitters *out)
{
    for (size_t i = 0; i < emitters->lamps.count; i++) {
        Lamp lamp = emitters->lamps.items[i];
        lamp.position = pose_apply(pose, lamp.position);
        lamp.direction = quat_rotate(pose.rotation, lamp.direction);
        array_push(&out->lamps, lamp);
    }
    for (size_t i = 0; i < emitters->sprays.count; i++) {
        Spray spray = emitters->sprays.items[i];
        spray.position = pose_apply(pose, spray.position);
        spray.direction = quat_rotate(pose.rotation, spray.direction);
        array_push(&out->sprays, spray);
    }
}

void emitters_free(Emitters *emitters)
{
    array_free(&emitters->lamps);
    array_free(&emitters->sprays);
}

float lamp_share(const Lamp *lamp, Vec3 offset)
{
    const float squared = vec3_dot(offset, offset) + 1e-4F,
                window = float_max(1 - squared / (lamp->radius * lamp->radius), 0),
                beam = float_clamp((vec3_dot(offset, lamp->direction) / sqrtf(squared) - lamp->outer_cosine) /
                                       (lamp->inner_cosine - lamp->outer_cosine),
                                   0, 1);
    return window * window * beam * beam / (squared + lamp->softness * lamp->softness);
}
