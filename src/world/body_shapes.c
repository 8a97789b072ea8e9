#include "world/body_shapes.h"

const Geometry *body_shape(BodyShapes *shapes, const Catalog *catalog, Name type)
{
    const uint32_t known = map_get(&shapes->by_type, type);
    if (known != MAP_NONE)
        return shapes->geometries.items[known];
    Geometry *geometry = entity_geometry(catalog_text(catalog, type));
    map_put(&shapes->by_type, type, (uint32_t)shapes->geometries.count);
    array_push(&shapes->geometries, geometry);
    return geometry;
}

Bounds body_bounds(BodyShapes *shapes, const Catalog *catalog, const Entity *entity)
{
    const Geometry *body = body_shape(shapes, catalog, entity->type);
    Bounds bounds = bounds_empty();
    if (!body)
        return bounds;
    const Pose pose = entity_pose(entity);
    const float scale = entity_scale(entity);
    for (size_t i = 0; i < body->points.count; i++) {
        const Vec3 point = pose_apply(pose, vec3_scale(body->points.items[i], scale));
        bounds = bounds_union(bounds, (Bounds){point, point});
    }
    return bounds;
}

void body_shapes_free(BodyShapes *shapes)
{
    for (size_t i = 0; i < shapes->geometries.count; i++)
        if (shapes->geometries.items[i])
            geometry_destroy(shapes->geometries.items[i]);
    array_free(&shapes->geometries);
    map_free(&shapes->by_type);
}
