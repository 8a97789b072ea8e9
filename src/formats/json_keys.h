// formats/json_keys.h: finds an object's members in any letter case, as Unreal reads them and people type
// them.
#pragma once

#include <jansson.h>

// Both are NULL when it is absent, or `object` is no object.
const char *json_key_of(json_t *object, const char *wanted); // as the object spells it
json_t *json_member(json_t *object, const char *wanted);     // borrowed
