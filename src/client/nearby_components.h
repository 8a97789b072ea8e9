// client/nearby_components.h: finds the components of one type around a point.
#pragma once

#include "world/world.h"

typedef struct {
    BrickId brick;
    const Component *component;
    float distance;
} NearComponent;
typedef ARRAY(NearComponent) NearComponentList;

// Nearest first. They borrow from the world until it next changes; array_free() the list.
NearComponentList components_near(const World *world, const char *type, Vec3 point, int32_t reach);
