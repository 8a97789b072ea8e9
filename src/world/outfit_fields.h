// world/outfit_fields.h: an outfit as a component, which dresses the bot of its brick.
#pragma once

#include "world/outfit.h"
#include "world/value.h"

#define OUTFIT_COMPONENT "Component_BrickyardOutfit"

Blob *outfit_fields(const Outfit *outfit); // which is sound
Outfit outfit_of_fields(Value fields);     // none of its own if it names a garment that is unknown
