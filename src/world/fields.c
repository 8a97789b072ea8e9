#include "world/fields.h"

#include "world/survey.h"

const Component *component_called(const Catalog *catalog, const Fittings *fittings, const char *type)
{
    for (size_t i = 0; fittings && i < fittings->components.count; i++)
        if (strcmp(catalog_text(catalog, fittings->components.items[i].type), type) == 0)
            return &fittings->components.items[i];
    return NULL;
}

Value component_fields(const World *world, BrickId brick, Name component)
{
    const Component *found = fittings_find(world_brick_state(world, brick, NULL).fittings, component);
    return value_of(found ? found->data : NULL);
}

float field_number(Value fields, const char *name, float absent, float least, float most)
{
    const Value value = value_field(fields, name);
    return value.kind == VALUE_NONE || isnan(value_as_real(value))
               ? absent
               : (float)fmin(fmax(value_as_real(value), least), most);
}

bool field_flag(Value fields, const char *name, bool absent)
{
    return field_number(fields, name, absent, -1, 1) != 0;
}

const char *field_words(Value fields, const char *name)
{
    const Value value = value_field(fields, name);
    return value.kind == VALUE_TEXT || value_kind_is_asset(value.kind) ? value.text : "";
}

Vec3 field_vector(Value fields, const char *name)
{
    const Value parts = value_field(fields, name);
    return vec3(field_number(parts, "X", 0, -LIMIT_BOUNDARY, LIMIT_BOUNDARY),
                field_number(parts, "Y", 0, -LIMIT_BOUNDARY, LIMIT_BOUNDARY),
                field_number(parts, "Z", 0, -LIMIT_BOUNDARY, LIMIT_BOUNDARY));
}

Side field_side(Value fields, const char *name)
{
    return (Side)field_number(fields, name, 0, 0, SIDE_COUNT - 1);
}
