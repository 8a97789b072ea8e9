// tools/wire_values.h: a gate's input that can be of any type, as a line of text: 7, 2.5, true, (1, 2, 3),
// #ffc82e, or words. Quotes make words of the rest.
#pragma once

#include "world/value.h"

bool is_wire_value(Value value);
bool wire_value_write(Value value, char *out, size_t size); // false if it is none, or has no such spelling
// `out` is a struct whose field Value is a variant of that type.
MUST_USE Err wire_value_read(const char *variant, const char *text, Blob **out, Error *error);
