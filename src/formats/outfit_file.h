// formats/outfit_file.h: an outfit as a JSON object, as settings and galleries have it.
#pragma once

#include "base/error.h"
#include "world/outfit.h"

#include <jansson.h>

MUST_USE Err outfit_of_json(json_t *object, Outfit *out, Error *error);
json_t *json_of_outfit(const Outfit *outfit);
