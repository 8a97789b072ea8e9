// formats/glb.h: a world as a binary glTF 2.0 model, for Blender and the like.
//
// The model is right-handed with Y up, in metres: the world's (x, y, z) is at (x, z, y) / 100, which looks
// the same, not mirrored. Each grid and wheel is a node at its pose. Colours are vertex colours in linear
// light.
#pragma once

#include "formats/save.h"

#include <stdio.h>

// Streams the model, so memory stays at a byte per brick. Faces that cannot be seen are left out. Past the
// format's 4 GiB it fails before writing anything. The caller checks `out` for errors. `options` may be NULL.
MUST_USE Err glb_write(const World *world, const WriteOptions *options, FILE *out, Error *error);
