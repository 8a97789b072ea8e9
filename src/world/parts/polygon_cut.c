// A sweep from left to right. Between two corners or crossings no edges cross, so there they stack up in
// order.
#include "world/parts/polygon.h"

#include <assert.h>
#include <math.h>

enum { MOST_POLYGONS = 40 };
#define GRAIN 4096.0 // X is rounded to so many steps in a unit, so an edge that is nearly upright is so
#define THINNEST 1e-4

typedef struct {
    Point left, right;
    int polygon, winding;
    double middle; // its Y in the middle of the strip at hand
} Edge;
typedef ARRAY(Edge) Edges;
typedef ARRAY(double) Stops;

// A trapezoid that reaches the strip at hand, and may go on.
typedef struct {
    const Edge *low, *high;
    size_t index;
} Run;
typedef ARRAY(Run) Runs;

static double height_at(const Edge *edge, double x)
{
    return edge->left.y +
           (edge->right.y - edge->left.y) * (x - edge->left.x) / (edge->right.x - edge->left.x);
}

static Point snapped(Point point)
{
    return (Point){round(point.x * GRAIN) / GRAIN, point.y};
}

static Edges edges_of(const Polygon *polygons, int count)
{
    Edges edges = {0};
    for (int each = 0; each < count; each++)
        for (int i = 0; i < polygons[each].count; i++) {
            const Point a = snapped(polygons[each].at[i]),
                        b = snapped(polygons[each].at[(i + 1) % polygons[each].count]);
            if (a.x != b.x)
                array_push(&edges, a.x < b.x ? (Edge){a, b, each, 1, 0} : (Edge){b, a, each, -1, 0});
        }
    return edges;
}

static int compare_stops(const void *a, const void *b)
{
    return COMPARE(*(const double *)a, *(const double *)b);
}

static Stops stops_of(const Edges *edges)
{
    Stops stops = {0};
    for (const Edge *a = edges->items; a < array_end(edges); a++) {
        array_push(&stops, a->left.x);
        array_push(&stops, a->right.x);
        for (const Edge *b = edges->items; b < a; b++) {
            const double from = fmax(a->left.x, b->left.x), to = fmin(a->right.x, b->right.x);
            if (from >= to)
                continue;
            const double before = height_at(a, from) - height_at(b, from),
                         after = height_at(a, to) - height_at(b, to);
            if (fmin(before, after) < -THINNEST && fmax(before, after) > THINNEST)
                array_push(&stops, from + (to - from) * before / (before - after));
        }
    }
    array_sort(&stops, compare_stops);
    return stops;
}

static int compare_edges(const void *first, const void *second)
{
    const Edge *a = *(const Edge *const *)first, *b = *(const Edge *const *)second;
    return a->middle != b->middle ? COMPARE(a->middle, b->middle) : COMPARE(a, b);
}

static void add_run(Trapezoids *out, const Runs *before, Runs *now, Run run, double from, double to)
{
    run.index = out->count;
    for (size_t i = 0; i < before->count; i++)
        run.index = before->items[i].low == run.low && before->items[i].high == run.high
                        ? before->items[i].index
                        : run.index;
    if (run.index == out->count)
        array_push(out, (Trapezoid){{from},
                                    {height_at(run.low, from)},
                                    {fmax(height_at(run.low, from), height_at(run.high, from))}});
    Trapezoid *trapezoid = &out->items[run.index];
    trapezoid->x[1] = to;
    trapezoid->low[1] = height_at(run.low, to);
    trapezoid->high[1] = fmax(trapezoid->low[1], height_at(run.high, to));
    array_push(now, run);
}

Trapezoids polygons_cut(const Polygon *polygons, int kept, int count)
{
    assert(count <= MOST_POLYGONS);
    Edges edges = edges_of(polygons, count);
    Stops stops = stops_of(&edges);
    ARRAY(const Edge *) stack = {0};
    Trapezoids out = {0};
    Runs before = {0}, now = {0};
    for (size_t stop = 1, last = 0; stop < stops.count; stop++) {
        const double from = stops.items[last], to = stops.items[stop], middle = (from + to) / 2;
        if (to - from < 1e-9)
            continue;
        last = stop;
        stack.count = 0;
        for (Edge *edge = edges.items; edge < array_end(&edges); edge++)
            if (edge->left.x < middle && middle < edge->right.x) {
                edge->middle = height_at(edge, middle);
                array_push(&stack, edge);
            }
        array_sort(&stack, compare_edges);
        int windings[MOST_POLYGONS] = {0}, objections = kept;
        const Edge *low = NULL;
        for (size_t i = 0; i < stack.count; i++) {
            const Edge *edge = stack.items[i];
            const bool was_in = windings[edge->polygon];
            windings[edge->polygon] += edge->winding;
            objections += ((windings[edge->polygon] != 0) - was_in) * (edge->polygon < kept ? -1 : 1);
            if (low && objections && edge->middle - low->middle > THINNEST)
                add_run(&out, &before, &now, (Run){low, edge, 0}, from, to);
            low = objections ? NULL : (low ? low : edge);
        }
        const Runs spare = before;
        before = now;
        now = spare;
        now.count = 0;
    }
    array_free(&before);
    array_free(&now);
    array_free(&stack);
    array_free(&stops);
    array_free(&edges);
    return out;
}

double trapezoids_area(const Trapezoids *trapezoids)
{
    double area = 0;
    for (const Trapezoid *each = trapezoids->items; each < array_end(trapezoids); each++)
        area += (each->x[1] - each->x[0]) * (each->high[0] - each->low[0] + each->high[1] - each->low[1]) / 2;
    return area;
}
