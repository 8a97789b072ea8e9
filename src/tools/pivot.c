#include "tools/pivot.h"

Box stud_grid_box(const StudGrid *studs)
{
    Box box;
    for (int i = 0; i < 3; i++) {
        const int axis = (studs->side / 2 + i) % 3;
        box.min.axis[axis] = (int32_t)lroundf(studs->first.axis[axis]) - (i ? 5 : 0);
        box.max.axis[axis] = box.min.axis[axis] + (i ? 10 * studs->counts[i - 1] : 0);
    }
    return box;
}

bool find_studs(const Geometry *geometry, Side side, Surface surface, Box *out)
{
    for (size_t i = 0; i < geometry->stud_grids.count; i++) {
        const StudGrid *studs = &geometry->stud_grids.items[i];
        if (studs->side == side && studs->surface == surface) {
            *out = stud_grid_box(studs);
            return true;
        }
    }
    return false;
}

Pivots pivots_make(Box bounds, Box bottom, Box top)
{
    Box column = box_is_empty(top) ? (box_is_empty(bottom) ? bounds : bottom) : top;
    column.min.z = bounds.min.z;
    column.max.z = bounds.max.z;
    return (Pivots){{[PIVOT_BOUNDS] = bounds,
                     [PIVOT_BOTTOM_STUDS] = box_is_empty(bottom) ? bounds : bottom,
                     [PIVOT_TOP_STUDS] = box_is_empty(top) ? bounds : top,
                     [PIVOT_EXPANDED_STUDS] = column}};
}

Pivots pivots_of(const Geometry *geometry, Int3 half)
{
    Box bottom = box_empty(), top = box_empty();
    find_studs(geometry, SIDE_Z_NEG, SURFACE_UNDERSIDE, &bottom);
    find_studs(geometry, SIDE_Z_POS, SURFACE_STUDS, &top);
    return pivots_make(box_around(int3(0, 0, 0), half), bottom, top);
}
