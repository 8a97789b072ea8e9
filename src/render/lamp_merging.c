#include "render/lamp_merging.h"

#include "base/hash.h"
#include "base/map.h"
#include "render/shades.h"

#define MERGED_PIXELS 10.0F // the width of a cell whose lamps become one

typedef struct {
    Lamp first;
    uint32_t count;
    Vec3 flux, moment; // the second is from the first lamp
    float weight, spread,
        radius; // sums, by weight, of one, of the squared distance from the first, and of radii
} Heap;

// Of lamp_share() over a plane through the lamp.
static float share_over_plane(float radius, float softness)
{
    const double ratio = (double)softness * softness / ((double)radius * radius);
    return (float)(PI * ((1 + ratio) * (1 + ratio) * log1p(1 / ratio) - ratio - 1.5));
}

// All the light that it gives a plane near it.
static Vec3 lamp_flux(const Lamp *lamp)
{
    const float beam = lamp->outer_cosine < -1 ? 1 : 1 - (lamp->inner_cosine + lamp->outer_cosine) / 2;
    return vec3_scale(lamp->light, share_over_plane(lamp->radius, lamp->softness) * beam);
}

static void add_to_heap(Heap *heap, const Lamp *lamp)
{
    const Vec3 flux = lamp_flux(lamp), offset = vec3_sub(lamp->position, heap->first.position);
    const float weight = shade_brightness(flux) + 1e-6F;
    heap->flux = vec3_add(heap->flux, flux);
    heap->moment = vec3_add_scaled(heap->moment, offset, weight);
    heap->spread += vec3_dot(offset, offset) * weight;
    heap->radius += lamp->radius * weight;
    heap->weight += weight;
}

static Lamp lamp_of_heap(const Heap *heap)
{
    if (heap->count == 1)
        return heap->first;
    const Vec3 centre = vec3_scale(heap->moment, 1 / heap->weight);
    const float spread = sqrtf(float_max(heap->spread / heap->weight - vec3_dot(centre, centre), 0)),
                radius = heap->radius / heap->weight + 1.6F * spread,
                softness = heap->first.softness + 1.5F * spread;
    return (Lamp){vec3_add(heap->first.position, centre),
                  vec3_scale(heap->flux, 1 / share_over_plane(radius, softness)),
                  radius,
                  softness,
                  .inner_cosine = -2,
                  .outer_cosine = -3};
}

// Cells are of the world, and double in size with distance, so that turning and small steps change nothing.
static void merge(const LampList *seen, const View *view, float pixels, LampList *out)
{
    const float angle = pixels * 2 * view->half_size[1] / (float)view->pixels[1];
    ARRAY(Heap) heaps = {0};
    Map places = {0};
    out->count = 0;
    for (const Lamp *lamp = seen->items; lamp < array_end(seen); lamp++) {
        const float width = angle * (view->depth_range > 0 ? 1 : vec3_length(lamp->position));
        if (width < lamp->radius / 4) {
            array_push(out, *lamp);
            continue;
        }
        const int level = ilogbf(width);
        uint64_t key = (uint64_t)level << 8 ^ (uint64_t)ilogbf(lamp->radius) / 2;
        for (int axis = 0; axis < 3; axis++)
            key = hash_join(
                key, (uint64_t)(int64_t)floor(ldexp(lamp->position.axis[axis] + view->eye[axis], -level)));
        const uint32_t at = map_get(&places, key);
        if (at >= heaps.count) {
            map_put(&places, key, (uint32_t)heaps.count);
            array_push(&heaps, (Heap){*lamp, .count = 1});
            continue;
        }
        if (heaps.items[at].count++ == 1)
            add_to_heap(&heaps.items[at], &heaps.items[at].first);
        add_to_heap(&heaps.items[at], lamp);
    }
    for (size_t i = 0; i < heaps.count; i++)
        array_push(out, lamp_of_heap(&heaps.items[i]));
    array_free(&heaps);
    map_free(&places);
}

static int nearest_first(const void *first, const void *second)
{
    const Lamp *a = first, *b = second;
    const int nearness = COMPARE(vec3_dot(a->position, a->position), vec3_dot(b->position, b->position));
    return nearness ? nearness : COMPARE(a->brick, b->brick);
}

void lamps_for_view(const LampList *lamps, const View *view, size_t most, LampList *out)
{
    const LocalView local = view_from(view, vec3(0, 0, 0), quat_identity(), 1);
    LampList seen = {0};
    for (size_t i = 0; i < lamps->count && most; i++) {
        Lamp lamp = lamps->items[i];
        const Vec3 reach = shade_grey(lamp.radius);
        lamp.position = view_relative(view, pose_identity(), lamp.position);
        if (view_holds(&local, (Bounds){vec3_sub(lamp.position, reach), vec3_add(lamp.position, reach)}))
            array_push(&seen, lamp);
    }
    int doublings = 0;
    do
        merge(&seen, view, ldexpf(MERGED_PIXELS, doublings), out);
    while (out->count > most && ++doublings < 8);
    array_sort(out, nearest_first);
    out->count = out->count < most ? out->count : most;
    array_free(&seen);
}
