#include "render/photo/inside.h"

#define BEVEL 0.43F // units
#define JOINT 0.14F

static float in_cell(float pattern)
{
    return pattern - 10 * floorf(pattern / 10) - 5;
}

// The face is level with the studs' tops, so a ray goes on until it meets a wall or the floor between them.
static void sink_between_studs(const Spot *spot, const Facet *facet, Vec3 way, float pattern[2])
{
    float drifts[2], depth = 0;
    for (int i = 0; i < 2; i++) {
        const float in_groove = in_cell(pattern[i] + 5);
        drifts[i] = vec3_dot(way, facet->axes[i]) / float_max(-vec3_dot(way, spot->flat_normal), 0.3F);
        depth = float_max(depth, float_min((2.5F - in_groove) / float_max(1 + drifts[i], 1e-3F),
                                           (2.5F + in_groove) / float_max(1 - drifts[i], 1e-3F)));
    }
    for (int i = 0; i < 2; i++)
        pattern[i] += drifts[i] * float_min(depth, 1.7F);
}

void relief_apply(Spot *spot, const Facet *facet, Vec3 way, float blur)
{
    const bool is_stud = facet->surface == SURFACE_STUDS;
    const float clearness = float_clamp(1.5F - blur * 0.15F, 0, 1);
    float shade = 1;
    spot->matt = facet->surface == SURFACE_GRAIN ? 0.67F : 0;
    if (is_stud || facet->surface == SURFACE_UNDERSIDE) {
        float pattern[2] = {facet->pattern[0], facet->pattern[1]};
        if (is_stud)
            sink_between_studs(spot, facet, way, pattern);
        const int axis = fabsf(in_cell(pattern[1])) > fabsf(in_cell(pattern[0]));
        const float place = in_cell(pattern[axis]), ring = fabsf(place);
        if (is_stud ? ring > 2.5F && ring < 4.2F : ring > 2.3F && ring < 3)
            spot->normal = vec3_add_scaled(spot->normal, facet->axes[axis],
                                           copysignf(clearness, place) * (is_stud ? 0.8F : -1.4F));
        const float mean = is_stud ? 0.9F : 0.8F;
        shade = mean + clearness * ((is_stud    ? 1 - 0.22F * shade_step(2.2F, 4.6F, ring)
                                     : ring < 3 ? 0.5F
                                                : 1) -
                                    mean);
    }
    if (facet->to_edge < BEVEL) {
        spot->normal = vec3_add_scaled(spot->normal, facet->outward, 0.8F);
        spot->matt = 1;
        shade *= facet->to_edge < JOINT ? 0.65F : 0.91F;
    }
    spot->normal = vec3_normalize(spot->normal);
    spot->color = vec3_scale(spot->color, shade);
}

void relief_of_skin(Spot *spot, const Skin *skin, const ModelCorner face[4], const float pattern[2])
{
    const SkinSample sample = skin_sample(skin, pattern[0], pattern[1], spot->color);
    const Vec3 first = vec3_sub(face[2].position, face[0].position),
               second = vec3_sub(face[3].position, face[1].position);
    for (int i = 0; i < 2; i++) { // the way in which that coordinate of the pattern grows, from the diagonals
        const Vec3 across = vec3_sub(vec3_scale(second, face[2].pattern[i] - face[0].pattern[i]),
                                     vec3_scale(first, face[3].pattern[i] - face[1].pattern[i]));
        spot->normal = vec3_add_scaled(
            spot->normal, vec3_normalize(vec3_cross(across, vec3_cross(first, second))), -sample.slopes[i]);
    }
    spot->normal = vec3_normalize(spot->normal);
    spot->color = sample.color;
    spot->matt = sample.matt;
}

// As in content/shaders/see_through.frag.
Vec3 material_passing(const Spot *spot)
{
    if (spot->material == MATERIAL_GLASS)
        return vec3_lerp(shade_grey(1), spot->color,
                         0.91F - spot->intensity * (0.065F + 0.001F * spot->intensity));
    return shade_grey(spot->material == MATERIAL_TRANSLUCENT ? 0.1F + 0.08F * spot->intensity
                      : spot->material == MATERIAL_HOLOGRAM  ? 0.5F
                                                             : 0);
}
