// render/voxels.h: stands in for many small bricks from afar. Each cube of a lattice becomes the least box
// around what is in it, whose sides have the colours that show from those sides.
#pragma once

#include "base/map.h"
#include "base/memory.h"
#include "render/quad.h"

typedef struct Voxel Voxel;

// Set the size; the rest starts as zero.
typedef struct {
    int32_t size; // units
    ARRAY(Voxel) list;
    Map places;
} Voxels;

typedef struct {
    Box box; // flat
    Side side;
    Paint paint;
} VoxelFace;
typedef ARRAY(VoxelFace) VoxelFaceList;

// False for a brick that is too large, which is better drawn as itself. `hidden` has a bit for each Side.
bool voxels_add(Voxels *voxels, Box box, Paint paint, uint8_t hidden);
void voxels_add_turned(Voxels *voxels, Box box, Pose pose, Paint paint); // of any size
// Frees them. Neighbouring faces of one colour are joined.
VoxelFaceList voxels_finish(Voxels *voxels);
