// Covers a space with boxes that are each as large as they can be, on the lattice of all the boxes' sides.
#include "physics/box_merge.h"

#include "base/map.h"
#include <assert.h>
#include <string.h>

enum { FEW_BOXES = 4, MOST_CELLS = 1 << 19, EFFORT_PER_CELL = 64 };
enum { EMPTY, FILLED, COVERED };

typedef struct {
    ARRAY(int32_t) cuts[3]; // ascending
    Int3 size;
    uint8_t *cells;
    int64_t effort;
} Lattice;

static int compare_cuts(const void *a, const void *b)
{
    return COMPARE(*(const int32_t *)a, *(const int32_t *)b);
}

static void find_cuts(Lattice *lattice, const BoxList *boxes, int axis)
{
    Map seen = {0};
    for (size_t i = 0; i < 2 * boxes->count; i++) {
        const int32_t cut = (i % 2 ? boxes->items[i / 2].max : boxes->items[i / 2].min).axis[axis];
        if (map_get(&seen, (uint32_t)cut) == MAP_NONE)
            array_push(&lattice->cuts[axis], cut);
        map_put(&seen, (uint32_t)cut, 0);
    }
    map_free(&seen);
    array_sort(&lattice->cuts[axis], compare_cuts);
    lattice->size.axis[axis] = (int32_t)lattice->cuts[axis].count - 1;
}

static Int3 to_cells(const Lattice *lattice, Int3 point)
{
    for (int axis = 0; axis < 3; axis++) {
        const int32_t *cuts = lattice->cuts[axis].items;
        assert(cuts);
        point.axis[axis] =
            (int32_t)((const int32_t *)bsearch(&point.axis[axis], cuts, lattice->cuts[axis].count,
                                               sizeof *cuts, compare_cuts) -
                      cuts);
    }
    return point;
}

static Box to_units(const Lattice *lattice, Box span)
{
    for (int axis = 0; axis < 3; axis++) {
        span.min.axis[axis] = lattice->cuts[axis].items[span.min.axis[axis]];
        span.max.axis[axis] = lattice->cuts[axis].items[span.max.axis[axis]];
    }
    return span;
}

static uint8_t *row_at(const Lattice *lattice, int32_t x, int32_t y, int32_t z)
{
    return lattice->cells + ((size_t)z * (size_t)lattice->size.y + (size_t)y) * (size_t)lattice->size.x +
           (size_t)x;
}

static void fill(Lattice *lattice, Box span, uint8_t value)
{
    for (int32_t z = span.min.z; z < span.max.z; z++)
        for (int32_t y = span.min.y; y < span.max.y; y++)
            memset(row_at(lattice, span.min.x, y, z), value, (size_t)(span.max.x - span.min.x));
}

static bool is_solid(Lattice *lattice, Box span)
{
    for (int32_t z = span.min.z; z < span.max.z; z++)
        for (int32_t y = span.min.y; y < span.max.y; y++, lattice->effort--)
            if (memchr(row_at(lattice, span.min.x, y, z), EMPTY, (size_t)(span.max.x - span.min.x)))
                return false;
    return true;
}

static Box grown(Lattice *lattice, Box span, int first_axis)
{
    for (int step = 0; step < 6; step++) {
        const int axis = (first_axis + step / 2) % 3, way = step % 2 ? -1 : 1;
        int32_t *end = way > 0 ? &span.max.axis[axis] : &span.min.axis[axis];
        for (; *end != (way > 0 ? lattice->size.axis[axis] : 0); *end += way) {
            Box layer = span;
            layer.min.axis[axis] = way > 0 ? *end : *end - 1;
            layer.max.axis[axis] = layer.min.axis[axis] + 1;
            if (!is_solid(lattice, layer))
                break;
        }
    }
    return span;
}

static int64_t cells_in(Box span)
{
    return (int64_t)(span.max.x - span.min.x) * (span.max.y - span.min.y) * (span.max.z - span.min.z);
}

// False if that would take too long, or too many.
static bool cover(Lattice *lattice, size_t most, BoxList *out)
{
    const Int3 size = lattice->size;
    for (int32_t i = 0; i < size.x * size.y * size.z; i++) {
        if (lattice->cells[i] != FILLED)
            continue;
        const Int3 at = int3(i % size.x, i / size.x % size.y, i / size.x / size.y);
        Box best = {0};
        for (int axis = 0; axis < 3; axis++) {
            const Box span = grown(lattice, (Box){at, int3_add(at, int3(1, 1, 1))}, axis);
            best = cells_in(span) > cells_in(best) ? span : best;
        }
        fill(lattice, best, COVERED);
        array_push(out, to_units(lattice, best));
        if (lattice->effort < 0 || out->count >= most)
            return false;
    }
    return true;
}

void boxes_cover(BoxList *boxes)
{
    boxes_merge(boxes);
    if (boxes->count <= FEW_BOXES)
        return;
    Lattice lattice = {0};
    for (int axis = 0; axis < 3; axis++)
        find_cuts(&lattice, boxes, axis);
    const double cells = (double)lattice.size.x * lattice.size.y * lattice.size.z;
    BoxList covering = {0};
    if (cells <= MOST_CELLS) {
        lattice.cells = mem_alloc((size_t)cells, 1);
        lattice.effort = (int64_t)cells * EFFORT_PER_CELL;
        for (size_t i = 0; i < boxes->count; i++)
            fill(&lattice,
                 (Box){to_cells(&lattice, boxes->items[i].min), to_cells(&lattice, boxes->items[i].max)},
                 FILLED);
        if (cover(&lattice, boxes->count, &covering) && covering.count) {
            memcpy(boxes->items, covering.items, covering.count * sizeof(Box));
            boxes->count = covering.count;
        }
    }
    array_free(&covering);
    free(lattice.cells);
    for (int axis = 0; axis < 3; axis++)
        array_free(&lattice.cuts[axis]);
}
