// world/fields.h: reading a component's fields, which may be absent or of any kind or size.
#pragma once

#include "world/world.h"

// Borrowed; NULL if there is none of that type.
const Component *component_called(const Catalog *catalog, const Fittings *fittings, const char *type);
Value component_fields(const World *world, BrickId brick, Name component);

float field_number(Value fields, const char *name, float absent, float least, float most);
bool field_flag(Value fields, const char *name, bool absent);
const char *field_words(Value fields, const char *name); // or an asset's name. Borrowed; empty if absent
Vec3 field_vector(Value fields, const char *name);       // within the world's boundary
Side field_side(Value fields, const char *name);
