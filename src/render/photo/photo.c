#include "render/photo/inside.h"

#include "world/water.h"

#include <string.h>

static size_t pixel_count(const Photo *photo)
{
    return (size_t)photo->view.pixels[0] * (size_t)photo->view.pixels[1];
}

Err photo_create(const World *world, const Frame *frame, Heavens *heavens, Lens lens, Jobs *jobs, Photo **out,
                 Error *error)
{
    const float level = world_water_level(world);
    Photo photo = {jobs, view_of(&frame->camera, frame->width, frame->height), .heavens = heavens,
                   .water_level = level > 0 ? level - (float)frame->camera.position[2] : -INFINITY};
    const Err result = scenery_create(world, frame, jobs, &photo.scenery, &photo.lamps, error);
    if (result != ERR_NONE) {
        heavens_destroy(heavens);
        return result;
    }
    photo.lamp_tree = lamp_tree_create(&photo.lamps);
    photo.sums = NEW_ARRAY(Exposed, pixel_count(&photo));
    photo_set_lens(&photo, lens);
    *out = mem_copy(&photo, 1, sizeof photo);
    return ERR_NONE;
}

void photo_destroy(Photo *photo)
{
    if (!photo)
        return;
    scenery_destroy(photo->scenery);
    heavens_destroy(photo->heavens);
    lamp_tree_destroy(photo->lamp_tree);
    array_free(&photo->lamps);
    free(photo->sums);
    free(photo);
}

void photo_set_lens(Photo *photo, Lens lens)
{
    Spot middle;
    path_meet(photo, (Ray){vec3(0, 0, 0), photo->view.axes.forward}, 0, &middle);
    photo->lens = (Lens){lens.aperture, lens.focus > 0 ? lens.focus : float_max(middle.distance, 1)};
    photo->samples = 0;
    memset(photo->sums, 0, pixel_count(photo) * sizeof(Exposed));
}

static Ray ray_through(const Photo *photo, int x, int y, Random *random)
{
    const View *view = &photo->view;
    const float across =
        (((float)x + random_unit(random)) * 2 / (float)view->pixels[0] - 1) * view->half_size[0];
    const float up = (((float)y + random_unit(random)) * 2 / (float)view->pixels[1] - 1) * view->half_size[1];
    const Vec3 aside = vec3_add_scaled(vec3_scale(view->axes.right, across), view->axes.up, up);
    if (view->depth_range > 0)
        return (Ray){vec3_add_scaled(aside, view->axes.forward, -view->depth_range), view->axes.forward};
    const float turn = 2 * PI * random_unit(random),
                radius = photo->lens.aperture * sqrtf(random_unit(random));
    const Vec3 origin = vec3_add_scaled(vec3_scale(view->axes.right, radius * cosf(turn)), view->axes.up,
                                        radius * sinf(turn));
    return (Ray){origin, vec3_normalize(vec3_sub(
                             vec3_scale(vec3_add(view->axes.forward, aside), photo->lens.focus), origin))};
}

typedef struct {
    Photo *photo;
    const atomic_bool *stop;
} Round;

static void expose_row(void *context, size_t row)
{
    const Round *round = context;
    const Photo *photo = round->photo;
    Random random = {hash_join(row, (uint64_t)photo->samples)};
    for (int x = 0; x < photo->view.pixels[0] && !(round->stop && *round->stop); x++) {
        Exposed *sum = &photo->sums[row * (size_t)photo->view.pixels[0] + (size_t)x];
        Guide guide;
        const Vec3 light = path_trace(photo, ray_through(photo, x, (int)row, &random), &random, &guide);
        *sum = (Exposed){vec3_add(sum->light, light),
                         sum->squares + shade_brightness(light) * shade_brightness(light),
                         {vec3_add(sum->guide.color, guide.color), vec3_add(sum->guide.normal, guide.normal),
                          sum->guide.distance + guide.distance}};
    }
}

void photo_add_sample(Photo *photo, const atomic_bool *stop)
{
    jobs_for_each(photo->jobs, (size_t)photo->view.pixels[1], expose_row, &(Round){photo, stop});
    photo->samples++;
}

int photo_samples(const Photo *photo)
{
    return photo->samples;
}
