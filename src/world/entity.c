#include "world/entity.h"

#include <string.h>

#include "world/value.h"

Err entity_check(const Catalog *catalog, const Entity *entity, Error *error)
{
    if (entity->index <= GRID_MAIN || entity->index == UINT32_MAX)
        return error_set(error, ERR_INVALID, "an entity has the reserved index %u", entity->index);
    if (entity->type >= catalog_name_count(catalog))
        return error_set(error, ERR_INVALID, "entity %u names a type that does not exist", entity->index);
    if (entity->owner >= catalog_owner_count(catalog) ||
        entity->original_owner >= catalog_owner_count(catalog))
        return error_set(error, ERR_INVALID, "entity %u names an owner that does not exist", entity->index);
    if (!vec3_is_finite(entity->pose.position) || !quat_is_finite(entity->pose.rotation))
        return error_set(error, ERR_INVALID, "the pose of entity %u is NaN or infinite", entity->index);
    if (!vec3_is_finite(entity->velocity) || !vec3_is_finite(entity->angular_velocity))
        return error_set(error, ERR_INVALID, "the velocity of entity %u is NaN or infinite", entity->index);
    for (int axis = 0; axis < 3; axis++)
        if (fabsf(entity->pose.position.axis[axis]) > LIMIT_COORDINATE)
            return error_set(error, ERR_LIMIT,
                             "a coordinate of entity %u is %g, and the limit is %d either way", entity->index,
                             entity->pose.position.axis[axis], LIMIT_COORDINATE);
    return ERR_NONE;
}

float entity_scale(const Entity *entity)
{
    const double scale = value_as_real(value_field(value_of(entity->data), "Scale"));
    return scale > 0 ? (float)fmin(fmax(scale, 0.01), 1000) : 1;
}

bool entity_is_collapsed(const Catalog *catalog, const Entity *entity)
{
    if (strcmp(catalog_text(catalog, entity->type), "Entity_MicrochipDynamicBrickGrid") != 0)
        return false;
    const Value collapsed = value_field(value_of(entity->data), "bCollapsed");
    return collapsed.kind == VALUE_NONE || value_as_integer(collapsed);
}
