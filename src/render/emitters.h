// render/emitters.h: the lamps and the sources of particles that bricks' components make.
#pragma once

#include "world/cell.h"

// It gives `light` over the square of the distance plus that of `softness`, fading to nothing at `radius`.
typedef struct {
    Vec3 position, light;
    float radius, softness;
    Vec3 direction;
    float inner_cosine, outer_cosine; // of a spot light's cones; below -1 for a point light
    float housing;                    // nothing nearer than this casts a shadow
    BrickId brick;                    // zero: it stands for several that are far away
    bool casts_shadows;
} Lamp;
typedef ARRAY(Lamp) LampList;

// Up to the splash, in the order of EBrickyardEffect. The rest are only bursts.
typedef enum {
    EFFECT_FIRE,
    EFFECT_SMOKE,
    EFFECT_SPARKS,
    EFFECT_DUST,
    EFFECT_SPLASH,
    EFFECT_BLAST,
    EFFECT_FUMES,
    EFFECT_TRAIL,
    EFFECT_HEALING,
    EFFECT_COUNT
} Effect;

#define SPRAY_FOR_EVER (-1.0F)
#define SPRAY_LONGEST 1.0F // seconds that a burst of dust, sparks or water shows

typedef struct {
    Effect effect;
    Vec3 position, direction;
    float scale;
    float age; // of a burst, in seconds; or SPRAY_FOR_EVER
    uint32_t seed;
} Spray;
typedef ARRAY(Spray) SprayList;

typedef struct {
    LampList lamps;
    SprayList sprays;
} Emitters;

// These append. Values are clamped, and what is off or dark is left out.
void emitters_find(const Catalog *catalog, const CellList *cells, Emitters *out);
void emitters_place(const Emitters *emitters, Pose pose, Emitters *out);
void emitters_free(Emitters *emitters);

// The share of its light that reaches a point that way from it, before the surface's slant.
float lamp_share(const Lamp *lamp, Vec3 offset);
