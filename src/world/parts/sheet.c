#include "world/parts/sheet.h"

enum { ARCH_FACETS = 10 };

static Point along_of(const Form *form)
{
    const Point way = form_type(form->kind)->has_corners ? (Point){form->corners[1].x - form->corners[0].x,
                                                                   form->corners[1].y - form->corners[0].y}
                                                         : (Point){form->to_x, form->to_y};
    const double length = fmax(hypot(way.x, way.y), 1);
    return (Point){way.x / length, way.y / length};
}

ModelFrame sheet_frame(const Form *form)
{
    const Point way = along_of(form);
    const Vec3 along = vec3((float)way.x, (float)way.y, 0), right = vec3(-along.y, along.x, 0),
               up = vec3(0, 0, 1),
               origin = vec3_of(int3_add(form->origin, int3(form->corners[0].x, form->corners[0].y, 0)));
    return form->kind == FORM_WALL ? (ModelFrame){origin, {along, up, right}}
                                   : (ModelFrame){origin, {along, right, up}};
}

Polygon sheet_plan(const Form *form)
{
    if (form->kind == FORM_WALL)
        return polygon_rectangle((Point){0, 0}, (Point){hypot(form->to_x, form->to_y), form->height});
    const Point way = along_of(form);
    Polygon plan = {.count = form->corner_count};
    for (int i = 0; i < plan.count; i++) {
        const double x = form->corners[i].x - form->corners[0].x, y = form->corners[i].y - form->corners[0].y;
        plan.at[i] = (Point){x * way.x + y * way.y, y * way.x - x * way.y};
    }
    return plan;
}

Polygon sheet_outline(const Form *form)
{
    const Polygon plan = sheet_plan(form);
    return form->overhang ? polygon_grown(&plan, form->overhang) : plan;
}

Polygon opening_outline(const Opening *opening)
{
    Polygon outline = {.count = opening->count};
    for (int i = 0; i < opening->count; i++)
        outline.at[i] = (Point){opening->corners[i].x, opening->corners[i].y};
    const Point a = outline.at[0], b = outline.at[1];
    if (opening->hole != HOLE_ARCH)
        return opening->hole == HOLE_POLYGON ? outline : polygon_rectangle(a, b);
    const double radius = (b.x - a.x) / 2,
                 rise = copysign(fmin(fabs(radius), fabs(b.y - a.y) * 0.75), b.y - a.y);
    outline.at[1] = (Point){b.x, a.y};
    for (int i = 0; i <= ARCH_FACETS; i++) {
        const double angle = FULL_TURN / 2 * i / ARCH_FACETS;
        outline.at[outline.count++] = (Point){a.x + radius * (1 + cos(angle)), b.y - rise * (1 - sin(angle))};
    }
    return outline;
}

Vec3 sheet_locate(const Form *form, Vec3 point)
{
    const ModelFrame frame = sheet_frame(form);
    const Vec3 offset = vec3_sub(point, frame.origin);
    return vec3(vec3_dot(offset, frame.axes[0]), vec3_dot(offset, frame.axes[1]),
                vec3_dot(offset, frame.axes[2]));
}

Vec3 sheet_point(const Form *form, Point point)
{
    const ModelFrame frame = sheet_frame(form);
    const float through = form->kind == FORM_WALL   ? 0
                          : form->kind == FORM_ROOF ? (float)roof_height(form, point) + roof_depth(form) / 2
                                                    : (float)form->thickness / 2;
    return frame_point(&frame, vec3((float)point.x, (float)point.y, through));
}

int opening_near(const Form *form, Point point, double margin)
{
    int nearest = -1;
    for (int i = 0; i < form->opening_count; i++) {
        const Polygon outline = opening_outline(&form->openings[i]);
        const double distance = polygon_holds(&outline, point) ? 0 : polygon_distance(&outline, point);
        nearest = distance <= margin ? i : nearest;
        margin = fmin(margin, distance);
    }
    return nearest;
}

int roof_slopes(const Form *form, Slope out[FORM_MOST_CORNERS])
{
    const Polygon plan = sheet_plan(form);
    const double rise = tan(form->pitch * FULL_TURN / 360);
    if (form->style != ROOF_HIP || !form->pitch) {
        Point least, most;
        polygon_bounds(&plan, &least, &most);
        const bool is_to_the_right = polygon_area(&plan) > 0; // a shed rises away from its first edge
        out[!is_to_the_right] = (Slope){0, rise, -least.y * rise};
        out[is_to_the_right] = (Slope){0, -rise, most.y * rise};
        return form->style == ROOF_GABLE && form->pitch ? 2 : 1;
    }
    const Polygon hull = polygon_hull(&plan);
    for (int i = 0; i < hull.count; i++) {
        const Point from = hull.at[i], to = hull.at[(i + 1) % hull.count];
        const double steepness = rise / hypot(to.x - from.x, to.y - from.y), a = (from.y - to.y) * steepness,
                     b = (to.x - from.x) * steepness;
        out[i] = (Slope){a, b, -a * from.x - b * from.y};
    }
    return hull.count;
}

double roof_height(const Form *form, Point point)
{
    Slope slopes[FORM_MOST_CORNERS];
    double height = INFINITY;
    for (int i = roof_slopes(form, slopes); i--;)
        height = fmin(height, slopes[i].a * point.x + slopes[i].b * point.y + slopes[i].c);
    return height;
}

float roof_depth(const Form *form)
{
    return (float)form->thickness / cosf(radians((float)form->pitch));
}

static Vec3 raised(const Thickness *thickness, double x, double y, float z)
{
    const Form *wall = thickness->mitred;
    const int32_t mitre = !wall                                      ? 0
                          : x < 1e-3                                 ? wall->mitres[0]
                          : x > hypot(wall->to_x, wall->to_y) - 1e-3 ? wall->mitres[1]
                                                                     : 0;
    return vec3((float)x + z * (float)mitre / MITRE_UNIT, (float)y, z);
}

// The solid is to the +Y side of an edge that runs along +X.
static void draw_rim(Modeller *m, const Thickness *thickness, Point from, Point to)
{
    model_polygon(m, POINTS(raised(thickness, from.x, from.y, thickness->bottom),
                            raised(thickness, to.x, to.y, thickness->bottom),
                            raised(thickness, to.x, to.y, thickness->top),
                            raised(thickness, from.x, from.y, thickness->top)));
}

// What of that side no neighbour covers.
static void draw_side(Modeller *m, const Thickness *thickness, const Trapezoids *all, const Trapezoid *own,
                      int side)
{
    const double x = own->x[side], slack = 1e-4;
    for (double from = own->low[side]; from < own->high[side] - slack;) {
        double to = own->high[side], resumes = to;
        for (const Trapezoid *other = all->items; other < array_end(all); other++)
            if (other->x[!side] == x && other->high[!side] > from + slack && other->low[!side] < to) {
                to = other->low[!side];
                resumes = other->high[!side];
            }
        if (to > from + slack)
            draw_rim(m, thickness, (Point){x, side ? from : to}, (Point){x, side ? to : from});
        from = resumes;
    }
}

void model_cut(Modeller *m, const Polygon *polygons, int kept, int count, Thickness thickness)
{
    Trapezoids all = polygons_cut(polygons, kept, count);
    for (const Trapezoid *each = all.items; each < array_end(&all); each++) {
        const Point ring[4] = {{each->x[0], each->low[0]},
                               {each->x[1], each->low[1]},
                               {each->x[1], each->high[1]},
                               {each->x[0], each->high[0]}};
        Vec3 points[8];
        for (int i = 0; i < 4; i++) {
            points[i] = raised(&thickness, ring[i].x, ring[i].y, thickness.top);
            points[4 + i] = raised(&thickness, ring[i].x, ring[i].y, thickness.bottom);
        }
        model_polygon(m, points, 4);
        model_polygon(m, POINTS(points[7], points[6], points[5], points[4]));
        draw_rim(m, &thickness, ring[0], ring[1]);
        draw_rim(m, &thickness, ring[2], ring[3]);
        draw_side(m, &thickness, &all, each, 0);
        draw_side(m, &thickness, &all, each, 1);
        if (m->pen.is_solid)
            model_prism_piece(m, points, 8);
    }
    array_free(&all);
}

void model_convex(Modeller *m, const Polygon *polygon, Thickness thickness)
{
    Vec3 points[2 * POLYGON_MOST] = {0};
    const int count = polygon->count;
    const bool is_reversed = polygon_area(polygon) < 0;
    for (int i = 0; i < count; i++) {
        const Point at = polygon->at[i], next = polygon->at[(i + 1) % count];
        points[i] = raised(&thickness, at.x, at.y, thickness.top);
        points[count + i] = raised(&thickness, at.x, at.y, thickness.bottom);
        draw_rim(m, &thickness, is_reversed ? next : at, is_reversed ? at : next);
    }
    model_polygon_facing(m, vec3(0, 0, 1), points, count);
    model_polygon_facing(m, vec3(0, 0, -1), points + count, count);
    if (m->pen.is_solid)
        model_prism_piece(m, points, 2 * count);
}
