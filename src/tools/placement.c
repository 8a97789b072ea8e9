#include "tools/placement.h"

#include "base/words.h"

static Int3 half_in_grid(const Piece *piece)
{
    return orient_extents(piece->orientation, piece->half);
}

static void add_place(Layout *layout, Int3 position)
{
    layout->is_too_large |= layout->positions.count == PLACEMENT_MAX_BRICKS;
    if (layout->is_too_large)
        return;
    array_push(&layout->positions, position);
    layout->bounds = box_union(layout->bounds, piece_box(&layout->piece, position));
}

// The half extent that reaches the first line of the lattice past the pull, as near as the shape allows.
static int32_t half_to_reach(const Stretch *stretch, int axis, int32_t step)
{
    const int32_t half = half_in_grid(&stretch->piece).axis[axis],
                  sign = stretch->pull.axis[axis] < 0 ? -1 : 1;
    const int32_t origin = stretch->lattice.origin.axis[axis], cell = stretch->lattice.cell.axis[axis];
    // Measured from the lattice's origin, along the pull.
    const int32_t near_end = sign * (stretch->position.axis[axis] - origin) - half;
    const float wanted =
        (float)sign * (stretch->handle.axis[axis] - (float)origin + stretch->pull.axis[axis]);
    if (wanted <= (float)(near_end + 2 * half))
        return half;
    const int32_t line = cell * (int32_t)ceilf(wanted / (float)cell);
    const int32_t reaching = (line - near_end + 2 * step - 1) / (2 * step) * step;
    return int_max(int_min(reaching, PIECE_MAX_HALF / step * step), half);
}

static void resize(const Stretch *stretch, Layout *out)
{
    const Piece *piece = &stretch->piece;
    const Int3 steps = orient_extents(piece->orientation, piece->shape->step);
    Int3 half = half_in_grid(piece), position = stretch->position;
    for (int axis = 0; axis < 3; axis++) {
        if (stretch->pull.axis[axis] == 0)
            continue;
        const int32_t growth = half_to_reach(stretch, axis, steps.axis[axis]) - half.axis[axis];
        half.axis[axis] += growth;
        position.axis[axis] += stretch->pull.axis[axis] < 0 ? -growth : growth;
    }
    out->piece.half = orient_extents(orientation_inverse(piece->orientation), half);
    add_place(out, position);
}

// The places that copies may take: whole numbers of strides from the first.
typedef struct {
    const Stretch *stretch;
    Int3 stride;
    Box span; // both ends included
} Places;

static Places places_of(const Stretch *stretch)
{
    Places places = {.stretch = stretch};
    const Int3 size = int3_scale(half_in_grid(&stretch->piece), 2);
    places.stride = int3_max(int3_add(size, stretch->spacing), int3(1, 1, 1));
    for (int axis = 0; axis < 3; axis++) {
        const float pull = stretch->pull.axis[axis];
        const float reached = stretch->handle.axis[axis] + pull - (float)stretch->position.axis[axis];
        const float most = PLACEMENT_MAX_IN_A_ROW - 1;
        const int32_t last =
            (int32_t)lroundf(float_clamp(reached / (float)places.stride.axis[axis], -most, most));
        places.span.min.axis[axis] = pull < 0 ? int_min(last, 0) : 0;
        places.span.max.axis[axis] = pull > 0 ? int_max(last, 0) : 0;
    }
    return places;
}

// `is_taken` may be NULL: all are.
static void fill(const Places *places, bool (*is_taken)(const Places *places, Int3 at), Layout *out)
{
    const Box span = places->span;
    out->counts = int3_add(int3_sub(span.max, span.min), int3(1, 1, 1));
    for (int32_t z = span.min.z; z <= span.max.z && !out->is_too_large; z++)
        for (int32_t y = span.min.y; y <= span.max.y; y++)
            for (int32_t x = span.min.x; x <= span.max.x; x++)
                if (!is_taken || is_taken(places, int3(x, y, z)))
                    add_place(out, int3_add(places->stretch->position,
                                            int3(x * places->stride.x, y * places->stride.y,
                                                 z * places->stride.z)));
}

static void rows(const Stretch *stretch, Layout *out)
{
    const Places places = places_of(stretch);
    fill(&places, NULL, out);
}

// Around the first two axes, so that the third raises walls.
static bool is_on_frame(const Places *places, Int3 at)
{
    bool is_on = places->stretch->axis_count < 2;
    for (int i = 0; i < 2 && !is_on; i++) {
        const int axis = places->stretch->axes[i];
        is_on = at.axis[axis] == places->span.min.axis[axis] || at.axis[axis] == places->span.max.axis[axis];
    }
    return is_on;
}

static void frame(const Stretch *stretch, Layout *out)
{
    const Places places = places_of(stretch);
    fill(&places, is_on_frame, out);
}

// The axis that a circle goes around: that of the surface, unless its radius was dragged that way.
static int hub_of(const Stretch *stretch)
{
    const int normal = (int)stretch->lattice.side / 2;
    return stretch->axes[0] != normal ? normal : (normal + 1) % 3;
}

static float radius_of(const Places *places)
{
    const int axis = places->stretch->axes[0];
    return ((float)places->span.max.axis[axis] + 0.5F) * (float)places->stride.axis[axis];
}

// Inside, with a neighbour outside, if only at a corner. So each touches the next along a face.
static bool is_on_circle(const Places *places, Int3 at)
{
    const int u = (hub_of(places->stretch) + 1) % 3, v = (u + 1) % 3;
    const float step_u = (float)places->stride.axis[u], step_v = (float)places->stride.axis[v];
    const float along_u = (float)abs(at.axis[u]) * step_u, along_v = (float)abs(at.axis[v]) * step_v;
    return hypotf(along_u, along_v) < radius_of(places) &&
           hypotf(along_u + step_u, along_v + step_v) >= radius_of(places);
}

static void circle(const Stretch *stretch, Layout *out)
{
    Places places = places_of(stretch);
    const int first = stretch->axes[0], second = 3 - first - hub_of(stretch),
              most = PLACEMENT_MAX_IN_A_ROW / 2;
    const int32_t reach = int_min(places.span.max.axis[first] - places.span.min.axis[first], most);
    if (reach > 0) {
        places.span.min.axis[first] = -(places.span.max.axis[first] = reach);
        const int32_t across = (int32_t)ceilf(radius_of(&places) / (float)places.stride.axis[second]) - 1;
        places.span.min.axis[second] = -(places.span.max.axis[second] = across);
    }
    fill(&places, reach > 0 ? is_on_circle : NULL, out);
}

static const struct {
    const char *title;
    void (*lay_out)(const Stretch *stretch, Layout *out);
} modes[PLACEMENT_COUNT] = {
    [PLACEMENT_RESIZE] = {N_("resize"), resize},
    [PLACEMENT_ROWS] = {N_("rows"), rows},
    [PLACEMENT_FRAME] = {N_("frame"), frame},
    [PLACEMENT_CIRCLE] = {N_("circle"), circle},
};

const char *placement_title(PlacementMode mode)
{
    return _(modes[mode].title);
}

bool placement_copies(PlacementMode mode, const Piece *piece)
{
    return mode != PLACEMENT_RESIZE || !piece_has_sizes(piece);
}

unsigned placement_free_axes(PlacementMode mode, const Stretch *stretch)
{
    unsigned free_axes = mode == PLACEMENT_CIRCLE && stretch->axis_count ? 1U << hub_of(stretch) : 7;
    for (int i = 0; i < stretch->axis_count; i++)
        free_axes &= ~(1U << stretch->axes[i]);
    return free_axes;
}

void placement_lay_out(PlacementMode mode, const Stretch *stretch, Layout *out)
{
    *out = (Layout){
        .piece = stretch->piece, .positions = out->positions, .bounds = box_empty(), .counts = int3(1, 1, 1)};
    out->positions.count = 0;
    const bool is_copied_instead = mode == PLACEMENT_RESIZE && placement_copies(mode, &stretch->piece);
    modes[is_copied_instead ? PLACEMENT_ROWS : mode].lay_out(stretch, out);
}
