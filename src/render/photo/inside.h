// render/photo/inside.h: the inside of a Photo. All its positions are from the eye.
#pragma once

#include "base/hash.h"
#include "render/lamp_tree.h"
#include "render/models.h"
#include "render/photo.h"
#include "render/shades.h"
#include "render/view.h"

typedef struct Scenery Scenery;

// A point of a surface that a ray has met from the front.
typedef struct {
    float distance;
    Vec3 position, flat_normal, normal, color;
    float matt, intensity;
    unsigned material;
} Spot;

MUST_USE Err scenery_create(const World *world, const Frame *frame, Jobs *jobs, Scenery **out,
                            LampList *lamps, Error *error);
void scenery_destroy(Scenery *scenery);
// `spread` is how wide the ray grows for each unit, which fades the relief.
bool scenery_meet(const Scenery *scenery, Ray ray, float reach, float spread, Spot *out);
Vec3 scenery_passing(const Scenery *scenery, Ray ray,
                     float reach); // the share of each colour that gets through

// relief.c: as content/shaders/patterns.glsl.
typedef struct {
    Vec3 axes[2]; // along which `pattern` grows
    float pattern[2];
    unsigned surface;
    float to_edge; // the nearest that is bevelled
    Vec3 outward;  // across that
} Facet;
void relief_apply(Spot *spot, const Facet *facet, Vec3 way, float blur);
void relief_of_skin(Spot *spot, const Skin *skin, const ModelCorner face[4], const float pattern[2]);
Vec3 material_passing(const Spot *spot); // zero if it is opaque

// What a pixel's paths first met, which guides the denoising.
typedef struct {
    Vec3 color, normal;
    float distance;
} Guide;

typedef struct {
    Vec3 light;
    float squares; // of its brightness
    Guide guide;
} Exposed;

struct Photo {
    Jobs *jobs;
    View view;
    Lens lens;
    Heavens *heavens;
    Scenery *scenery;
    LampList lamps;
    LampTree *lamp_tree;
    float water_level; // above the eye; -INFINITY: none
    Exposed *sums;
    int samples;
};

Vec3 path_trace(const Photo *photo, Ray ray, Random *random, Guide *guide);
bool path_meet(const Photo *photo, Ray ray, float spread, Spot *out);
Vec3 heavens_toward(const Heavens *heavens, Vec3 direction);
Vec3 heavens_behind(const Heavens *heavens, const View *view, Vec3 direction);
