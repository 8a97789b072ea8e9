#include "physics/box_merge.h"

static int compare_sections(const Box *a, const Box *b)
{
    for (int axis = 1; axis < 3; axis++) {
        if (a->min.axis[axis] != b->min.axis[axis])
            return COMPARE(a->min.axis[axis], b->min.axis[axis]);
        if (a->max.axis[axis] != b->max.axis[axis])
            return COMPARE(a->max.axis[axis], b->max.axis[axis]);
    }
    return 0;
}

static int compare_along_x(const void *first, const void *second)
{
    const Box *a = first, *b = second;
    const int by_section = compare_sections(a, b);
    return by_section ? by_section : COMPARE(a->min.x, b->min.x);
}

static void merge_along_x(BoxList *boxes)
{
    array_sort(boxes, compare_along_x);
    size_t kept = 0;
    for (size_t i = 0; i < boxes->count; i++) {
        const Box *box = &boxes->items[i];
        Box *last = kept ? &boxes->items[kept - 1] : NULL;
        if (last && compare_sections(last, box) == 0 && box->min.x <= last->max.x)
            last->max.x = int_max(last->max.x, box->max.x);
        else
            boxes->items[kept++] = *box;
    }
    boxes->count = kept;
}

static Int3 cycle_axes(Int3 point)
{
    return int3(point.y, point.z, point.x);
}

void boxes_merge(BoxList *boxes)
{
    for (int axis = 0; axis < 3; axis++) {
        merge_along_x(boxes);
        for (size_t i = 0; i < boxes->count; i++)
            boxes->items[i] = (Box){cycle_axes(boxes->items[i].min), cycle_axes(boxes->items[i].max)};
    }
}
