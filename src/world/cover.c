#include "world/cover.h"

#include "base/map.h"

// Past these, further neighbours are ignored. That only hides less, and keeps a heap of overlapping bricks
// from taking quadratic time.
enum { MOST_NEIGHBOURS = 1 << 16, MOST_NEAR_GROUP = 2048, MOST_PATCHES = 96 };

// In the plane of a side: the axis after the side's, then the one after that.
typedef struct {
    int32_t min[2], max[2];
} Rect;

// The faces in one side of a turned shape's box, relative to its centre. Two footprints that agree in all of
// this are taken to be one figure, as with stacked rounds or wedges.
typedef struct {
    Rect bounds;
    float area, moment[2];
} Footprint;

typedef struct {
    uint8_t full_sides;
    Footprint sides[SIDE_COUNT];
} Profile;

typedef struct {
    Box box;
    uint32_t profile; // MAP_NONE for a box
    uint8_t clarity;  // zero: opaque. Otherwise its material
} Neighbour;

typedef struct {
    Box bounds;
    size_t first, end;
} NeighbourRun;

enum { LANES = 4 };
typedef int32_t Lane __attribute__((vector_size(LANES * sizeof(int32_t))));
typedef struct {
    Lane min[3], max[3];
} Lanes;

typedef struct {
    const Catalog *catalog;
    ARRAY(Profile) profiles;
    Map profile_by_placement;
    ARRAY(Neighbour) neighbours;
    ARRAY(NeighbourRun) runs;
    ARRAY(Neighbour) near; // those that touch the present group
    ARRAY(Lanes) packed;
} Search;

typedef struct {
    Rect wanted;
    int64_t area; // of the patches, which may overlap
    int count;
    Rect patches[MOST_PATCHES];
} Covering;

bool material_is_see_through(MaterialId material)
{
    return material == MATERIAL_GLASS || material == MATERIAL_TRANSLUCENT || material == MATERIAL_HOLOGRAM;
}

static void add_to_footprint(Footprint *footprint, const Face *face, Orientation orientation, int axis)
{
    float corners[4][2];
    for (int corner = 0; corner < 4; corner++) {
        const Vec3 point = orient_vec3(orientation, face->corners[corner]);
        for (int i = 0; i < 2; i++) {
            corners[corner][i] = point.axis[(axis + 1 + i) % 3];
            footprint->bounds.min[i] =
                int_min(footprint->bounds.min[i], (int32_t)floorf(corners[corner][i] + 0.01F));
            footprint->bounds.max[i] =
                int_max(footprint->bounds.max[i], (int32_t)ceilf(corners[corner][i] - 0.01F));
        }
    }
    for (int fan = 1; fan < 3; fan++) {
        const float *a = corners[0], *b = corners[fan], *c = corners[fan + 1];
        const float area = fabsf((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2;
        footprint->area += area;
        for (int i = 0; i < 2; i++)
            footprint->moment[i] += area * (a[i] + b[i] + c[i]) / 3;
    }
}

static Profile make_profile(const Geometry *geometry, Orientation orientation)
{
    Profile profile = {0};
    for (Side side = 0; side < SIDE_COUNT; side++) {
        profile.sides[side].bounds = (Rect){{INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN}};
        if (geometry->full_sides >> side & 1)
            profile.full_sides |= (uint8_t)(1U << orient_side(orientation, side));
    }
    for (size_t i = 0; i < geometry->faces[DETAIL_FULL].count; i++) {
        const Face *face = &geometry->faces[DETAIL_FULL].items[i];
        if (face->side < SIDE_COUNT) {
            const Side side = orient_side(orientation, (Side)face->side);
            add_to_footprint(&profile.sides[side], face, orientation, (int)side / 2);
        }
    }
    return profile;
}

static uint32_t profile_of(Search *search, const Placement *placement)
{
    if (catalog_kind(search->catalog, placement->kind)->is_box)
        return MAP_NONE;
    const uint64_t key = (uint64_t)placement->kind << 8 | placement->orientation;
    uint32_t index = map_get(&search->profile_by_placement, key);
    if (index == MAP_NONE) {
        index = (uint32_t)search->profiles.count;
        map_put(&search->profile_by_placement, key, index);
        array_push(&search->profiles,
                   make_profile(shape_is_part(catalog_kind(search->catalog, placement->kind)->shape)
                                    ? &(Geometry){0} /* it hides nothing */
                                    : catalog_geometry(search->catalog, placement->kind),
                                placement->orientation));
    }
    return index;
}

static Neighbour neighbour_of(Search *search, const Cell *cell, uint32_t row, Box box)
{
    const MaterialId material = traits_look(&cell->traits[row]);
    return (Neighbour){box, profile_of(search, &cell->placements[row]),
                       material_is_see_through(material) ? material : 0};
}

static void gather_neighbours(Search *search, const Cell *cell, Box reach)
{
    for (uint32_t group = 0; group < cell_group_count(cell) && search->neighbours.count < MOST_NEIGHBOURS;
         group++) {
        if (!box_touches(cell->group_bounds[group], reach))
            continue;
        NeighbourRun run = {box_empty(), search->neighbours.count, 0};
        for (uint32_t row = group * CELL_GROUP; row < cell_group_end(cell, group); row++) {
            const Box box = cell_brick_box(cell, search->catalog, row);
            if (cell->traits[row].flags & BRICK_VISIBLE && box_touches(box, reach)) {
                array_push(&search->neighbours, neighbour_of(search, cell, row, box));
                run.bounds = box_union(run.bounds, box);
            }
        }
        run.end = search->neighbours.count;
        array_push(&search->runs, run);
    }
}

// They touch in more than an edge.
static inline bool share_area(const Box *a, const Box *b)
{
    int touching = 1, overlapping = 0;
    for (int axis = 0; axis < 3; axis++) {
        const int32_t depth =
            int_min(a->max.axis[axis], b->max.axis[axis]) - int_max(a->min.axis[axis], b->min.axis[axis]);
        touching &= depth >= 0;
        overlapping += depth > 0;
    }
    return touching & (overlapping > 1);
}

// Their boxes side by side, so that four are tested at once.
static void pack_near(Search *search)
{
    search->packed.count = 0;
    for (size_t i = 0; i < search->near.count; i++) {
        if (i % LANES == 0)
            array_push(&search->packed, (Lanes){.min[0] = {INT32_MAX, INT32_MAX, INT32_MAX, INT32_MAX}});
        for (int axis = 0; axis < 3; axis++) {
            search->packed.items[i / LANES].min[axis][i % LANES] = search->near.items[i].box.min.axis[axis];
            search->packed.items[i / LANES].max[axis][i % LANES] = search->near.items[i].box.max.axis[axis];
        }
    }
}

// Writes the places in `near` of those that touch the box, and returns how many.
static size_t find_touching(const Search *search, Box box, uint16_t *out)
{
    size_t count = 0;
    for (size_t i = 0; i < search->packed.count; i++) {
        const Lanes *lanes = &search->packed.items[i];
        const Lane touches = (lanes->min[0] <= box.max.x) & (lanes->max[0] >= box.min.x) &
                             (lanes->min[1] <= box.max.y) & (lanes->max[1] >= box.min.y) &
                             (lanes->min[2] <= box.max.z) & (lanes->max[2] >= box.min.z);
        uint64_t halves[2];
        memcpy(halves, &touches, sizeof halves);
        for (size_t lane = 0; (halves[0] | halves[1]) && lane < LANES; lane++) {
            out[count] = (uint16_t)(i * LANES + lane);
            count += touches[lane] & 1;
        }
    }
    return count;
}

static void gather_near(Search *search, Box reach)
{
    search->near.count = 0;
    for (size_t i = 0; i < search->runs.count && search->near.count < MOST_NEAR_GROUP; i++) {
        const NeighbourRun *run = &search->runs.items[i];
        if (!box_touches(run->bounds, reach))
            continue;
        for (size_t at = run->first; at < run->end; at++)
            if (box_touches(search->neighbours.items[at].box, reach))
                array_push(&search->near, search->neighbours.items[at]);
    }
}

static Rect rect_of(Box box, int axis)
{
    const int u = (axis + 1) % 3, v = (axis + 2) % 3;
    return (Rect){{box.min.axis[u], box.min.axis[v]}, {box.max.axis[u], box.max.axis[v]}};
}

static bool rect_is_empty(Rect rect)
{
    return rect.min[0] >= rect.max[0] || rect.min[1] >= rect.max[1];
}

static int64_t rect_area(Rect rect)
{
    return (int64_t)(rect.max[0] - rect.min[0]) * (rect.max[1] - rect.min[1]);
}

static Rect rect_common(Rect a, Rect b)
{
    return (Rect){{int_max(a.min[0], b.min[0]), int_max(a.min[1], b.min[1])},
                  {int_min(a.max[0], b.max[0]), int_min(a.max[1], b.max[1])}};
}

// Cuts the first patch that meets it out of `rect`, and asks the later patches about what is left.
static bool patches_cover(Rect rect, const Rect *patches, int count)
{
    if (rect_is_empty(rect))
        return true;
    for (int i = 0; i < count; i++) {
        const Rect cut = rect_common(rect, patches[i]);
        if (rect_is_empty(cut))
            continue;
        const Rect rest[4] = {
            {{rect.min[0], rect.min[1]}, {cut.min[0], rect.max[1]}},
            {{cut.max[0], rect.min[1]}, {rect.max[0], rect.max[1]}},
            {{cut.min[0], rect.min[1]}, {cut.max[0], cut.min[1]}},
            {{cut.min[0], cut.max[1]}, {cut.max[0], rect.max[1]}},
        };
        for (int part = 0; part < 4; part++)
            if (!patches_cover(rest[part], patches + i + 1, count - i - 1))
                return false;
        return true;
    }
    return false;
}

// In the grid's frame. A side with no faces gives an empty one.
static Footprint footprint_of(const Search *search, const Neighbour *brick, Side side)
{
    const Rect whole = rect_of(brick->box, (int)side / 2);
    if (brick->profile == MAP_NONE)
        return (Footprint){.bounds = whole};
    Footprint footprint = search->profiles.items[brick->profile].sides[side];
    for (int i = 0; i < 2 && footprint.area > 0; i++) {
        const int32_t centre = (whole.min[i] + whole.max[i]) / 2;
        footprint.moment[i] += footprint.area * (float)-footprint.bounds.min[i]; // now about its own corner
        footprint.bounds.min[i] += centre;
        footprint.bounds.max[i] += centre;
    }
    return footprint;
}

static bool same_figure(Footprint a, Footprint b)
{
    const float tolerance = a.area * 1e-3F;
    for (int i = 0; i < 2; i++)
        if (a.bounds.min[i] != b.bounds.min[i] || a.bounds.max[i] != b.bounds.max[i] ||
            fabsf(a.moment[i] - b.moment[i]) > tolerance * 10)
            return false;
    return a.area > 0 && fabsf(a.area - b.area) <= tolerance;
}

// The part of `wanted`, on that side of `brick`, which `other` hides.
static Rect patch_from(const Search *search, const Neighbour *brick, Side side, Rect wanted,
                       const Neighbour *other)
{
    const int axis = (int)side / 2;
    const Rect whole = rect_common(wanted, rect_of(other->box, axis));
    if (other->profile == MAP_NONE || rect_is_empty(whole))
        return whole;
    const bool abuts = side & 1 ? other->box.max.axis[axis] == brick->box.min.axis[axis]
                                : other->box.min.axis[axis] == brick->box.max.axis[axis];
    if (abuts && (search->profiles.items[other->profile].full_sides >> (side ^ 1) & 1 ||
                  same_figure(footprint_of(search, brick, side), footprint_of(search, other, side ^ 1))))
        return whole;
    return (Rect){0};
}

static uint8_t hidden_sides(const Search *search, const Neighbour *brick)
{
    Covering sides[SIDE_COUNT];
    for (Side side = 0; side < SIDE_COUNT; side++) {
        sides[side].wanted = brick->profile == MAP_NONE ? rect_of(brick->box, (int)side / 2)
                                                        : footprint_of(search, brick, side).bounds;
        sides[side].area = sides[side].count = 0;
    }
    uint16_t touching[MOST_NEAR_GROUP + CELL_GROUP + LANES];
    for (size_t i = 0, count = find_touching(search, brick->box, touching); i < count; i++) {
        const Neighbour *other = &search->near.items[touching[i]];
        if (!share_area(&other->box, &brick->box) || (other->clarity && other->clarity != brick->clarity))
            continue;
        for (Side side = 0; side < SIDE_COUNT; side++) {
            Covering *covering = &sides[side];
            const bool reaches_beyond = side & 1
                                            ? other->box.min.axis[side / 2] < brick->box.min.axis[side / 2]
                                            : other->box.max.axis[side / 2] > brick->box.max.axis[side / 2];
            if (!reaches_beyond || covering->count == MOST_PATCHES)
                continue;
            const Rect patch = patch_from(search, brick, side, covering->wanted, other);
            if (!rect_is_empty(patch)) {
                covering->patches[covering->count++] = patch;
                covering->area += rect_area(patch);
            }
        }
    }
    uint8_t hidden = 0;
    for (Side side = 0; side < SIDE_COUNT; side++) {
        const Covering *covering = &sides[side];
        if (covering->count && covering->area >= rect_area(covering->wanted) &&
            patches_cover(covering->wanted, covering->patches, covering->count))
            hidden |= (uint8_t)(1U << side);
    }
    return hidden;
}

void cover_find(const Catalog *catalog, const Cell *cell, const CellList *around, uint8_t *hidden)
{
    Search search = {.catalog = catalog};
    array_reserve(&search.profiles, 16);
    gather_neighbours(&search, cell, cell->bounds);
    for (size_t i = 0; i < around->count; i++)
        if (around->items[i] != cell)
            gather_neighbours(&search, around->items[i], cell->bounds);

    for (uint32_t group = 0; group < cell_group_count(cell); group++) {
        gather_near(&search, cell->group_bounds[group]);
        pack_near(&search);
        for (uint32_t row = group * CELL_GROUP; row < cell_group_end(cell, group); row++) {
            const Neighbour brick = neighbour_of(&search, cell, row, cell_brick_box(cell, catalog, row));
            hidden[row] = hidden_sides(&search, &brick);
        }
    }
    array_free(&search.profiles);
    map_free(&search.profile_by_placement);
    array_free(&search.neighbours);
    array_free(&search.runs);
    array_free(&search.near);
    array_free(&search.packed);
}
