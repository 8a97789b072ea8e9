// render/lamp_tree.h: finds which lamps reach a point, and which reach each other.
//
// Lamps lie in groups of eight along a Z-order curve, under nodes of eight boxes, so that one vector
// instruction tests eight. The program needs AVX2 anyway.
#pragma once

#include "render/emitters.h"

typedef struct LampTree LampTree;

LampTree *lamp_tree_create(const LampList *lamps);
void lamp_tree_destroy(LampTree *tree);

// Gives the place in the list of each whose sphere holds the point. Any thread may call it.
void lamp_tree_visit(const LampTree *tree, Vec3 point, void (*visit)(void *context, uint32_t lamp),
                     void *context);
// For each, how many others' spheres its own meets.
void lamp_tree_count_overlaps(const LampTree *tree, uint32_t *out);

static inline bool lamps_overlap(const Lamp *a, const Lamp *b)
{
    const Vec3 way = vec3_sub(a->position, b->position);
    return way.x * way.x + way.y * way.y + way.z * way.z < (a->radius + b->radius) * (a->radius + b->radius);
}
