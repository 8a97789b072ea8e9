// client/lamp_view.h: the debug view of lights, from green to red by how many others each overlaps.
#pragma once

#include "render/renderer.h"

// All zero is empty.
typedef struct {
    Emitters emitters;
    uint32_t *overlaps, most_overlaps;
    double mean_overlaps;
    uint64_t revision; // of the world, its motion too
} LampView;

void lamp_view_update(LampView *view, const World *world);
void lamp_view_add_decals(const LampView *view, Vec3 eye, DecalList *out);
void lamp_view_free(LampView *view); // leaves it empty
