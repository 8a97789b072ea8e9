// formats/pack/gltf.h: the triangles and colours of a glTF 2 model, as a prop's faces.
#pragma once

#include "formats/pack/files.h"
#include "world/shape.h"

enum { GLTF_MOST_TRIANGLES = 8192 };

// In the world's axes, with 100 units to the metre. Errors name the file and the key. geometry_destroy() it.
MUST_USE Err gltf_read(PackFiles *files, const char *path, Geometry **out, Error *error);
