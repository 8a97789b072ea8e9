// world/body_shapes.h: the geometry of wheels and balls, made once for each type of entity.
#pragma once

#include "base/map.h"
#include "world/entity.h"

// All zero is ready for use, with one catalog.
typedef struct {
    Map by_type;
    ARRAY(Geometry *) geometries;
} BodyShapes;

// As entity_geometry(), but borrowed from `shapes`.
const Geometry *body_shape(BodyShapes *shapes, const Catalog *catalog, Name type);
// In the world, at the entity's pose and scale. Empty for one that has no body of its own.
Bounds body_bounds(BodyShapes *shapes, const Catalog *catalog, const Entity *entity);
void body_shapes_free(BodyShapes *shapes);
