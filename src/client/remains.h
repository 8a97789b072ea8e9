// client/remains.h: the pieces that a figure falls into. They are only drawn, so they disturb nothing.
#pragma once

#include "render/renderer.h"

typedef struct {
    Prop prop;
    Vec3 velocity, spin; // none once it lies still
    float age;           // seconds
} Shard;
typedef ARRAY(Shard) Remains;

void remains_add(Remains *remains, const PropList *figure, Vec3 centre, Vec3 velocity);
void remains_advance(Remains *remains, const World *world, float seconds);
void remains_show(const Remains *remains, PropList *out);
