#include "render/voxels.h"

#include <string.h>

enum { MOST_OF_A_BRICK = 24 };

struct Voxel {
    Int3 index;
    Box box;
    Paint paints[SIDE_COUNT];
    float claims[SIDE_COUNT]; // of the faces that gave those; zero: none shows
};

// The outermost face wins, unless it is small.
static void add_part(Voxels *voxels, Int3 index, Box part, Paint paint, uint8_t hidden)
{
    uint32_t at = map_get(&voxels->places, int3_key(index));
    if (at >= voxels->list.count) {
        map_put(&voxels->places, int3_key(index), at = (uint32_t)voxels->list.count);
        array_push(&voxels->list, (Voxel){index, .box = part});
    }
    Voxel *voxel = &voxels->list.items[at];
    const Vec3 size = vec3_scale(vec3_of(int3_sub(part.max, part.min)), 1 / (float)voxels->size);
    voxel->box = box_union(voxel->box, part);
    for (Side side = 0; side < SIDE_COUNT; side++) {
        const int axis = (int)side / 2;
        const int32_t start = index.axis[axis] * voxels->size,
                      out =
                          side & 1 ? start + voxels->size - part.min.axis[axis] : part.max.axis[axis] - start;
        const float claim = (float)out / (float)voxels->size +
                            float_min(size.axis[(axis + 1) % 3] * size.axis[(axis + 2) % 3], 0.3F) * 2;
        if (!(hidden >> side & 1) && claim > voxel->claims[side]) {
            voxel->claims[side] = claim;
            voxel->paints[side] = paint;
        }
    }
}

bool voxels_add(Voxels *voxels, Box box, Paint paint, uint8_t hidden)
{
    Int3 first, counts;
    int64_t total = 1;
    for (int axis = 0; axis < 3; axis++) {
        first.axis[axis] = int_floor_div(box.min.axis[axis], voxels->size);
        counts.axis[axis] = int_floor_div(box.max.axis[axis] - 1, voxels->size) - first.axis[axis] + 1;
        total *= int_min(counts.axis[axis], MOST_OF_A_BRICK + 1);
    }
    if (total > MOST_OF_A_BRICK)
        return false;
    for (int32_t i = 0; i < total; i++) {
        const Int3 index =
                       int3_add(first, int3(i % counts.x, i / counts.x % counts.y, i / counts.x / counts.y)),
                   start = int3_scale(index, voxels->size);
        add_part(voxels, index,
                 (Box){int3_max(box.min, start),
                       int3_min(box.max, int3_add(start, int3(voxels->size, voxels->size, voxels->size)))},
                 paint, hidden);
    }
    return true;
}

// In pieces, since the box around a long one that lies aslant would be mostly air.
void voxels_add_turned(Voxels *voxels, Box box, Pose pose, Paint paint)
{
    const int32_t step = voxels->size / 2;
    for (int32_t z = box.min.z; z < box.max.z; z += step)
        for (int32_t y = box.min.y; y < box.max.y; y += step)
            for (int32_t x = box.min.x; x < box.max.x; x += step) {
                const Box piece = {int3(x, y, z), int3_min(int3(x + step, y + step, z + step), box.max)};
                voxels_add(voxels, box_enclosing(bounds_moved(bounds_of(piece), pose)), paint, 0);
            }
}

static bool is_covered(const Voxels *voxels, const Voxel *voxel, Side side, Box face)
{
    const uint32_t at = map_get(&voxels->places, int3_key(int3_add(voxel->index, side_direction(side))));
    return at < voxels->list.count &&
           box_equal(box_union(voxels->list.items[at].box, face), voxels->list.items[at].box);
}

// By all but their extent along one of their two axes, and then by that.
static int compare_along(const VoxelFace *a, const VoxelFace *b, int turn, bool with_place)
{
    const int along = ((int)a->side / 2 + turn) % 3;
    int order = a->side != b->side ? COMPARE(a->side, b->side) : memcmp(&a->paint, &b->paint, sizeof(Paint));
    for (int i = 1; i < 3 && !order; i++) {
        const int axis = (along + i) % 3;
        order = a->box.min.axis[axis] != b->box.min.axis[axis]
                    ? COMPARE(a->box.min.axis[axis], b->box.min.axis[axis])
                    : COMPARE(a->box.max.axis[axis], b->box.max.axis[axis]);
    }
    return order || !with_place ? order : COMPARE(a->box.min.axis[along], b->box.min.axis[along]);
}

static int compare_rows(const void *a, const void *b)
{
    return compare_along(a, b, 1, true);
}

static int compare_columns(const void *a, const void *b)
{
    return compare_along(a, b, 2, true);
}

static void join(VoxelFaceList *faces, int turn)
{
    array_sort(faces, turn == 1 ? compare_rows : compare_columns);
    size_t kept = 0;
    for (size_t i = 0; i < faces->count; i++) {
        const VoxelFace face = faces->items[i];
        if (kept && compare_along(&faces->items[kept - 1], &face, turn, false) == 0 &&
            box_touches(faces->items[kept - 1].box, face.box))
            faces->items[kept - 1].box = box_union(faces->items[kept - 1].box, face.box);
        else
            faces->items[kept++] = face;
    }
    faces->count = kept;
}

VoxelFaceList voxels_finish(Voxels *voxels)
{
    VoxelFaceList faces = {0};
    for (const Voxel *voxel = voxels->list.items; voxel < array_end(&voxels->list); voxel++)
        for (Side side = 0; side < SIDE_COUNT; side++) {
            Box face = voxel->box;
            face.min.axis[side / 2] = face.max.axis[side / 2] =
                (side & 1 ? face.min : face.max).axis[side / 2];
            if (voxel->claims[side] > 0 && !is_covered(voxels, voxel, side, face))
                array_push(&faces, (VoxelFace){face, side, voxel->paints[side]});
        }
    join(&faces, 1);
    join(&faces, 2);
    array_free(&voxels->list);
    map_free(&voxels->places);
    return faces;
}
