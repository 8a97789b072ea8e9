// world/value_path.h: reaches one value inside a component's data by a path, such as "Color.R" or "Items.2".
//
// A struct's fields go by their names, and the items of anything else by their numbers, from 0.
#pragma once

#include "world/value.h"

Value value_at(Value root, const char *path); // VALUE_NONE when absent

// A copy with that value in the path's place. VALUE_NONE removes it, and one past an array's end is added.
Blob *value_replace(const Blob *data, const char *path, Value value);
