#include "world/entity.h"

#include <string.h>

#include "world/component_types.h"
#include "world/value.h"

static Err check_pose(uint32_t index, Pose pose, Error *error)
{
    if (!vec3_is_finite(pose.position) || !quat_is_finite(pose.rotation))
        return error_set(error, ERR_INVALID, "the pose of entity %u is NaN or infinite", index);
    for (int axis = 0; axis < 3; axis++)
        if (fabsf(pose.position.axis[axis]) > LIMIT_COORDINATE)
            return error_set(error, ERR_LIMIT,
                             "a coordinate of entity %u is %g, and the limit is %d either way", index,
                             pose.position.axis[axis], LIMIT_COORDINATE);
    return ERR_NONE;
}

Err entity_check(const Catalog *catalog, const Entity *entity, Error *error)
{
    if (entity->index <= GRID_MAIN || entity->index == UINT32_MAX)
        return error_set(error, ERR_INVALID, "an entity has the reserved index %u", entity->index);
    if (entity->type >= catalog_name_count(catalog))
        return error_set(error, ERR_INVALID, "entity %u names a type that does not exist", entity->index);
    if (entity->owner >= catalog_owner_count(catalog) ||
        entity->original_owner >= catalog_owner_count(catalog))
        return error_set(error, ERR_INVALID, "entity %u names an owner that does not exist", entity->index);
    TRY(check_pose(entity->index, entity->pose, error));
    TRY(check_pose(entity->index, entity_home(entity), error));
    if (!vec3_is_finite(entity->velocity) || !vec3_is_finite(entity->angular_velocity))
        return error_set(error, ERR_INVALID, "the velocity of entity %u is NaN or infinite", entity->index);
    return ERR_NONE;
}

float entity_scale(const Entity *entity)
{
    const double scale = value_as_real(value_field(value_of(entity->data), "Scale"));
    return scale > 0 ? (float)fmin(fmax(scale, 0.01), 1000) : 1;
}

bool entity_is_collapsed(const Catalog *catalog, const Entity *entity)
{
    if (strcmp(catalog_text(catalog, entity->type), CHIP_ENTITY) != 0)
        return false;
    const Value collapsed = value_field(value_of(entity->data), "bCollapsed");
    return collapsed.kind == VALUE_NONE || value_as_integer(collapsed);
}

Err entity_make(Catalog *catalog, const char *type, uint32_t index, Pose pose, Entity *out, Error *error)
{
    *out = (Entity){.index = index, .pose = pose};
    memset(out->colors, 255, sizeof out->colors);
    TRY(catalog_add_name(catalog, type, &out->type, error));
    out->data = component_make(type, value_of(NULL));
    return ERR_NONE;
}

double entity_number(const Entity *entity, const char *field, double otherwise)
{
    const Value value = value_field(value_of(entity->data), field);
    return value.kind && isfinite(value_as_real(value)) ? value_as_real(value) : otherwise;
}

const char *entity_tag(const Entity *entity)
{
    const Value tag = value_field(value_of(entity->data), "EntityTag");
    return tag.kind == VALUE_TEXT ? tag.text : "";
}

Blob *entity_data_with(const Catalog *catalog, const Entity *entity, const char *field, Value value)
{
    const Value old = value_of(entity->data);
    const char *type = catalog_text(catalog, entity->type);
    const ComponentType *known = component_type_find(type);
    ValueWriter writer = {0};
    value_begin(&writer, NULL,
                value_struct(old.kind == VALUE_STRUCT ? old.type
                             : known                  ? known->struct_name
                                                      : type));
    Value item;
    for (ValueWalk walk = value_walk(old); value_next(&walk, &item);)
        value_put(&writer, item.field, strcmp(item.field, field) == 0 ? value : item);
    if (!value_field(old, field).kind)
        value_put(&writer, field, value);
    value_end(&writer);
    return value_finish(&writer);
}

void entity_paint(Entity *entity, Rgb color, bool is_linear)
{
    for (size_t slot = 0; slot < COUNT_OF(entity->colors); slot++)
        memcpy(entity->colors[slot], (uint8_t[]){color.r, color.g, color.b}, 3);
    entity->colors_are_linear = is_linear;
}

void entity_set_field(const Catalog *catalog, Entity *entity, const char *field, Value value)
{
    Blob *data = entity_data_with(catalog, entity, field, value);
    blob_release(entity->data);
    entity->data = data;
}
