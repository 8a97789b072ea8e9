// Scans each studded plane row by row, and stacks equal runs of cells into rectangles.
#include "world/models/finish.h"

// Cells from `first` to `last` along a row.
typedef struct {
    int32_t first, last;
} Run;

// Faces that show one pattern in one plane.
typedef struct {
    ARRAY(const Face *) faces;
    StudGrid kind; // only its side and surface are set
    int axis, u, v;
    float level;
} Patch;

static float cell_centre(const Geometry *geometry, int axis, int32_t cell)
{
    return geometry->pattern_origin.axis[axis] + 5 + 10 * (float)cell;
}

// The cells whose centres lie from `least` to `most`.
static Run cells_within(const Geometry *geometry, int axis, double least, double most)
{
    const double centre = cell_centre(geometry, axis, 0), slack = 1e-4;
    return (Run){(int32_t)ceil((least - centre - slack) / 10), (int32_t)floor((most - centre + slack) / 10)};
}

static Run face_run(const Geometry *geometry, const Patch *patch, const Face *face, int32_t row)
{
    const double line = cell_centre(geometry, patch->v, row);
    double least = INFINITY, most = -INFINITY;
    for (int i = 0; i < 4; i++) {
        const Vec3 a = face->corners[i], b = face->corners[(i + 1) % 4];
        const double from = a.axis[patch->v], to = b.axis[patch->v];
        if (from == to || line < fmin(from, to) || line > fmax(from, to))
            continue;
        const double t = (line - from) / (to - from);
        const double crossing = (double)a.axis[patch->u] * (1 - t) + (double)b.axis[patch->u] * t;
        least = fmin(least, crossing);
        most = fmax(most, crossing);
    }
    return least <= most ? cells_within(geometry, patch->u, least, most) : (Run){1, 0};
}

static int compare_runs(const void *a, const void *b)
{
    return COMPARE(((const Run *)a)->first, ((const Run *)b)->first);
}

// Lengthens one of the patch's latest grids if the run continues it, or else starts a grid.
static void add_run(Geometry *geometry, const Patch *patch, size_t first_grid, Run run, int32_t row)
{
    StudGrid grid = patch->kind;
    grid.first.axis[patch->axis] = patch->level;
    grid.first.axis[patch->u] = cell_centre(geometry, patch->u, run.first);
    grid.first.axis[patch->v] = cell_centre(geometry, patch->v, row);
    grid.counts[0] = (uint16_t)(run.last - run.first + 1);
    grid.counts[1] = 1;
    const size_t count = geometry->stud_grids.count;
    for (size_t i = count; i > first_grid && count - i < patch->faces.count; i--) {
        StudGrid *old = &geometry->stud_grids.items[i - 1];
        if (old->first.axis[patch->u] == grid.first.axis[patch->u] && old->counts[0] == grid.counts[0] &&
            old->first.axis[patch->v] + 10 * (float)old->counts[1] == grid.first.axis[patch->v]) {
            old->counts[1]++;
            return;
        }
    }
    array_push(&geometry->stud_grids, grid);
}

static void scan_patch(Geometry *geometry, const Patch *patch)
{
    float least = INFINITY, most = -INFINITY;
    for (size_t i = 0; i < patch->faces.count * 4; i++) {
        least = float_min(least, patch->faces.items[i / 4]->corners[i % 4].axis[patch->v]);
        most = float_max(most, patch->faces.items[i / 4]->corners[i % 4].axis[patch->v]);
    }
    const Run rows = cells_within(geometry, patch->v, least, most);
    const size_t first_grid = geometry->stud_grids.count;
    ARRAY(Run) runs = {0};
    for (int32_t row = rows.first; row <= rows.last; row++) {
        runs.count = 0;
        for (size_t i = 0; i < patch->faces.count; i++) {
            const Run run = face_run(geometry, patch, patch->faces.items[i], row);
            if (run.first <= run.last)
                array_push(&runs, run);
        }
        array_sort(&runs, compare_runs);
        for (size_t i = 0; i < runs.count;) {
            Run joined = runs.items[i];
            for (; i < runs.count && runs.items[i].first <= joined.last + 1; i++)
                joined.last = int_max(joined.last, runs.items[i].last);
            add_run(geometry, patch, first_grid, joined, row);
        }
    }
    array_free(&runs);
}

void geometry_find_stud_grids(Geometry *geometry)
{
    const Face *faces = geometry->faces[DETAIL_FULL].items;
    const size_t count = geometry->faces[DETAIL_FULL].count;
    bool *is_scanned = NEW_ARRAY(bool, count);
    for (size_t i = 0; i < count; i++) {
        if (is_scanned[i] || (faces[i].surface != SURFACE_STUDS && faces[i].surface != SURFACE_UNDERSIDE))
            continue;
        const Side side = side_nearest(faces[i].normals[0]);
        const int axis = (int)side / 2;
        Patch patch = {.kind = {.side = (uint8_t)side, .surface = faces[i].surface},
                       .axis = axis,
                       .u = (axis + 1) % 3,
                       .v = (axis + 2) % 3,
                       .level = faces[i].corners[0].axis[axis]};
        for (size_t other = i; other < count; other++)
            if (faces[other].surface == faces[i].surface && side_nearest(faces[other].normals[0]) == side &&
                faces[other].corners[0].axis[axis] == patch.level) {
                array_push(&patch.faces, &faces[other]);
                is_scanned[other] = true;
            }
        scan_patch(geometry, &patch);
        array_free(&patch.faces);
    }
    free(is_scanned);
}
