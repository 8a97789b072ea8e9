#include "render/particles.h"

#include "render/bindings.h"

enum { MOST_OF_A_SOURCE = 40, ATTRIBUTES = 6, LEAST_PIXELS = 3 };

// Units and seconds, at a scale of 1.
typedef struct {
    float count, life, speed, spread, lift; // the last is an acceleration upward
    float radii[2], streak;                 // young and old; the seconds of its way that it is drawn out by
    Vec3 colors[2];
    float opacity, is_lit;
} EffectRow;

// clang-format off
static const EffectRow effects[EFFECT_COUNT] = {
    [EFFECT_FIRE] =   {32, 0.8F, 14,  5,  45,   {4.5F, 1.5F}, 0.04F,  {{{9, 4, 0.6F}},        {{2.2F, 0.22F, 0.02F}}},  0.5F, 0},
    [EFFECT_SMOKE] =  {28, 5,    22,  3,  1,    {3, 20},      0,      {{{0.5F, 0.5F, 0.5F}},  {{0.85F, 0.85F, 0.85F}}}, 0.3F, 1},
    [EFFECT_SPARKS] = {24, 0.6F, 110, 80, -380, {0.4F, 0.25F}, 0.015F, {{{24, 14, 4}},         {{8, 1.6F, 0.2F}}},       1,    0},
    [EFFECT_DUST] =   {12, 0.9F, 10,  18, -4,   {3, 9},       0,      {{{0.7F, 0.64F, 0.54F}}, {{0.8F, 0.76F, 0.7F}}},   0.3F, 1},
    [EFFECT_SPLASH] = {40, 0.8F, 150, 40, -400, {1.5F, 2.4F}, 0.008F, {{{1, 1.1F, 1.2F}},     {{0.9F, 1, 1.1F}}},       0.7F, 1},
    [EFFECT_BLAST] =  {40, 0.65F, 30, 120, 0,   {20, 30},     0,      {{{14, 7, 1.4F}},       {{2.6F, 0.4F, 0.04F}}},   0.6F, 0},
    [EFFECT_FUMES] =  {18, 1,    40,  60, 20,   {10, 34},     0,      {{{0.1F, 0.09F, 0.08F}}, {{0.4F, 0.4F, 0.4F}}},   0.5F, 1},
    [EFFECT_TRAIL] =  {5,  0.6F, 30,  8,  4,    {2, 7},       0,      {{{0.9F, 0.85F, 0.8F}}, {{0.8F, 0.8F, 0.8F}}},    0.4F, 1},
    [EFFECT_HEALING] = {20, 0.9F, 26, 18, 10,   {0.7F, 0.2F}, 0,      {{{1.5F, 6, 1.5F}},     {{0.6F, 3, 0.8F}}},       0.9F, 0},
};
// clang-format on

// The attributes of particle.vert.
typedef struct {
    Vec4 parts[ATTRIBUTES];
} Source;

static int nearest_first(const void *a, const void *b)
{
    return COMPARE(vec3_length(((const Source *)a)->parts[0].xyz),
                   vec3_length(((const Source *)b)->parts[0].xyz));
}

static void create(Particles *particles)
{
    glCreateBuffers(1, &particles->buffer);
    particles->layout = gl_instance_layout_create(particles->buffer, ATTRIBUTES);
}

void particles_choose(Particles *particles, const SprayList lists[2], const View *view, int most)
{
    const LocalView local = view_from(view, vec3(0, 0, 0), quat_identity(), 1);
    ARRAY(Source) seen = {0};
    for (int list = 0; list < 2; list++)
        for (const Spray *spray = lists[list].items; spray < array_end(&lists[list]); spray++) {
            const EffectRow *row = &effects[spray->effect];
            const Vec3 at = view_relative(view, pose_identity(), spray->position);
            const float reach = ((row->speed + row->spread) * row->life + row->radii[1]) * spray->scale;
            const Bounds bounds = {vec3_sub(at, vec3(reach, reach, reach)),
                                   vec3_add(at, vec3(reach, reach, reach))};
            if (spray->age < row->life && view_holds(&local, bounds) &&
                view_pixels_per_unit(&local, bounds) * reach > LEAST_PIXELS)
                array_push(&seen, (Source){{{at, spray->scale},
                                            {vec3_scale(spray->direction, row->speed), spray->age},
                                            {vec3(row->count, row->life, row->spread), row->lift},
                                            {vec3(row->radii[0], row->radii[1], row->streak),
                                             (float)(spray->seed % 997)},
                                            {row->colors[0], row->opacity},
                                            {row->colors[1], row->is_lit}}});
        }
    array_sort(&seen, nearest_first);
    particles->count = int_min((int)seen.count, most);
    if (particles->count && !particles->buffer)
        create(particles);
    if (particles->count)
        glNamedBufferData(particles->buffer, particles->count * (GLsizeiptr)sizeof(Source), seen.items,
                          GL_STREAM_DRAW);
    array_free(&seen);
}

void particles_draw(const Particles *particles)
{
    glBindVertexArray(particles->layout);
    glDrawArraysInstanced(GL_TRIANGLES, 0, 6 * MOST_OF_A_SOURCE, particles->count);
}

void particles_destroy(const Particles *particles)
{
    glDeleteVertexArrays(1, &particles->layout);
    glDeleteBuffers(1, &particles->buffer);
}
