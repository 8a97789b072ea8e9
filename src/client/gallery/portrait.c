#include "client/gallery/portrait.h"

#include "base/hash.h"
#include "client/figure_props.h"
#include "game/player.h"
#include "render/picture.h"
#include "world/parts/modelling.h"

enum { SIZE = 320, MOST_MODELS = 4, FIGURE_GAP = 30 };

static Vec3 aside(float units)
{
    return vec3_scale(direction_of(CAMERA_FRAMING_YAW + PI / 2, 0), units);
}

static void add_figure(Outfit outfit, int place, PropList *props)
{
    const float yaw = CAMERA_FRAMING_YAW + PI + (place % 2 ? -0.35F : 0.35F);
    const PlayerState state = {.position = aside((float)(place * FIGURE_GAP)),
                               .yaw = yaw,
                               .eye_height = PLAYER_EYE_HEIGHT,
                               .stance = STANCE_ON_GROUND};
    figure_add_props(&(Figure){.yaw = yaw}, &state, &(Looks){outfit, NO_TOOL}, 0, props);
}

// Returns how many shapes it has made, for the caller to free.
static int add_models(Pack *pack, Shape **shapes, PropList *props)
{
    int count = 0;
    float along = 0;
    for (size_t i = 0; i < pack->props.count && count < MOST_MODELS; i++) {
        const PackLabel *label = &pack->props.items[i].label;
        const Form form = prop_form(&(Packs){1, {pack}}, label->name);
        if (form_shape(&form, &shapes[count], &(Int3){0}, NULL) != ERR_NONE)
            continue;
        const Shape *shape = shapes[count++];
        const float radius = hypotf((float)shape->size.x, (float)shape->size.y);
        array_push(props, (Prop){shape,
                                 shape->size,
                                 {vec3_add(aside(along + radius), vec3(0, 0, (float)shape->size.z)),
                                  quat_identity()},
                                 .color = label->color});
        along += 2 * radius;
    }
    return count;
}

void portrait_draw(Renderer *renderer, const Exhibit *exhibit, Buffer *png)
{
    PropList props = {0};
    Shape *shapes[MOST_MODELS];
    int shape_count = exhibit->pack ? add_models(exhibit->pack, shapes, &props) : 0;
    if (exhibit->kind == EXHIBIT_OUTFIT)
        add_figure(exhibit->outfit, 0, &props);
    const Mode *mode = &exhibit->mode;
    for (int i = 0; exhibit->kind == EXHIBIT_MODE && i < int_clamp(mode->team_count, 2, MOST_MODELS); i++)
        add_figure(i < mode->team_count ? outfit_or_usual(&(Outfit){0}, mode->teams[i + 1].color)
                                        : outfit_at_random(hash_text(mode->name) + (uint64_t)i),
                   i, &props);
    const Picture picture = picture_create(SIZE, SIZE);
    if (exhibit_is_built(exhibit->kind))
        renderer_draw_world_icon(renderer, exhibit->world, SIZE, picture.pixels);
    else if (props.count)
        renderer_draw_props_icon(renderer, props.items, props.count, SIZE, picture.pixels);
    if ((exhibit_is_built(exhibit->kind) || props.count) &&
        picture_encode_png(&picture, png, NULL) != ERR_NONE)
        png->count = 0;
    free(picture.pixels);
    array_free(&props);
    while (shape_count)
        free(shapes[--shape_count]);
}
