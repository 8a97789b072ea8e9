// Walls, floors and roofs, and what fills their openings.
#include "world/parts/modelling.h"
#include "world/parts/sheet.h"

enum {
    COLOR_FRAME = 0xf2eee4,
    COLOR_GLASS = 0xb4d8ec,
    COLOR_FAR_GLASS = 0x4a5c6c,
    COLOR_DOOR = 0x8a5632,
    COLOR_SHUTTERS = 0x3f6f58,
    COLOR_BRASS = 0xd8b048,
    COLOR_GABLE = 0xa88058
};
enum { FRAME_WIDTH = 2, GABLE_THICKNESS = 6, SWING_DEGREES = 95, SHUTTER_DEGREES = 170 };

// One flat stretch of a sheet. The pen's frame is its own.
typedef struct {
    Polygon cell; // of the sheet, that it covers
    Thickness thickness;
} Facet;

static Polygon everywhere(void)
{
    return polygon_rectangle((Point){-8 * FORM_REACH, -8 * FORM_REACH},
                             (Point){8 * FORM_REACH, 8 * FORM_REACH});
}

// A leaf that fills `figure`, hinged on the upright line at that X and Z. A positive turn takes +X toward -Z.
static void draw_leaf(Modeller *m, const Opening *opening, const Polygon figure[2], Vec3 hinge, float degrees)
{
    const Pen pen = m->pen;
    Point least, most;
    polygon_bounds(figure, &least, &most);
    for (int is_open = 0; is_open < 2; is_open++) {
        m->pen.dress.leaf = (int8_t)(is_open ? opening->leaf : -opening->leaf);
        model_move(m, hinge.x, 0, hinge.z);
        model_turn(m, SIDE_Y_POS, is_open ? degrees : 0);
        model_move(m, -hinge.x, 0, 0);
        model_dress(m, opening->filling == FILLING_DOOR ? COLOR_DOOR : COLOR_SHUTTERS, MATERIAL_PLASTIC,
                    opening->filling == FILLING_DOOR ? "boards" : "slats");
        model_cut(m, figure, 2, 2, (Thickness){-0.75F, 0.75F, NULL});
        const Point knob = {most.x - 4, least.y + (most.y - least.y) * 0.45};
        m->pen.is_solid = false;
        model_dress(m, COLOR_BRASS, MATERIAL_METALLIC, "");
        if (opening->filling == FILLING_DOOR && !model_is_far(m) && most.x - least.x > 12 &&
            polygon_holds(figure, knob))
            model_box(m, vec3((float)knob.x - 1, (float)knob.y - 1, -2),
                      vec3((float)knob.x + 1, (float)knob.y + 1, 2));
        m->pen = pen;
    }
}

static void draw_leaves(Modeller *m, const Facet *facet, const Opening *opening, const Polygon *light)
{
    Point least, most;
    polygon_bounds(light, &least, &most);
    const Point middle = {(least.x + most.x) / 2, (least.y + most.y) / 2};
    if (!polygon_holds(&facet->cell,
                       (Point){middle.x + 0.013, middle.y + 0.007})) // a ridge belongs to one side
        return;
    const float side = opening->is_flipped ? -1 : 1,
                face = side > 0 ? facet->thickness.top : facet->thickness.bottom;
    if (opening->filling == FILLING_DOOR) {
        draw_leaf(m, opening, (Polygon[]){*light, everywhere()}, vec3((float)least.x, 0, face - side * 0.8F),
                  -side * SWING_DEGREES);
        return;
    }
    for (int half = 0; half < 2; half++)
        draw_leaf(
            m, opening,
            (Polygon[]){*light, polygon_rectangle((Point){middle.x + (half ? 0.1 : -0.1), least.y - 1},
                                                  (Point){half ? most.x + 1 : least.x - 1, most.y + 1})},
            vec3((float)(half ? most.x : least.x), 0, face + side * 1.3F),
            (half ? side : -side) * SHUTTER_DEGREES);
}

static void draw_glazing(Modeller *m, const Facet *facet, const Polygon *light)
{
    const float middle = (facet->thickness.bottom + facet->thickness.top) / 2;
    Point least, most;
    polygon_bounds(light, &least, &most);
    const double x = (least.x + most.x) / 2, y = (least.y + most.y) / 2;
    m->pen.is_solid = false;
    model_cut(m,
              (Polygon[]){*light, facet->cell,
                          polygon_rectangle((Point){x - 0.6, least.y}, (Point){x + 0.6, most.y})},
              3, 3, (Thickness){middle - 0.7F, middle + 0.7F, NULL});
    model_cut(m,
              (Polygon[]){*light, facet->cell,
                          polygon_rectangle((Point){least.x, y - 0.6}, (Point){most.x, y + 0.6})},
              3, 3, (Thickness){middle - 0.6F, middle + 0.6F, NULL});
    m->pen.is_solid = true;
    model_dress(m, COLOR_GLASS, MATERIAL_GLASS, "");
    model_cut(m, (Polygon[]){*light, facet->cell}, 2, 2, (Thickness){middle - 0.3F, middle + 0.3F, NULL});
}

// What shows inside its frame. A door's has no threshold.
static Polygon light_of(const Opening *opening, const Polygon *outline)
{
    Point least, most;
    polygon_bounds(outline, &least, &most);
    Polygon light = polygon_grown(outline, -fmin(FRAME_WIDTH, fmin(most.x - least.x, most.y - least.y) / 6));
    if (opening->filling == FILLING_DOOR && opening->hole != HOLE_POLYGON)
        light.at[0].y = light.at[1].y = outline->at[0].y;
    return light;
}

// From afar, a window is a dark patch on a wall that is not cut.
static bool is_patched(const Modeller *m, const Opening *opening)
{
    return model_is_far(m) && (opening->filling == FILLING_GLASS || opening->filling == FILLING_SHUTTERS);
}

static void draw_filling(Modeller *m, const Facet *facet, const Opening *opening)
{
    const Pen pen = m->pen;
    const Polygon outline = opening_outline(opening), light = light_of(opening, &outline);
    const Thickness proud = {facet->thickness.bottom - 0.5F, facet->thickness.top + 0.5F, NULL};
    if (filling_has_leaf(opening->filling))
        draw_leaves(m, facet, opening, &light);
    m->pen.is_solid = false;
    model_dress(m, model_is_far(m) ? COLOR_FAR_GLASS : COLOR_FRAME, MATERIAL_PLASTIC, "");
    if (is_patched(m, opening))
        model_cut(m, (Polygon[]){light, facet->cell}, 2, 2, proud);
    if (!model_is_far(m))
        model_cut(m, (Polygon[]){outline, facet->cell, light}, 2, 3, proud);
    if (!model_is_far(m) && opening->filling != FILLING_DOOR)
        draw_glazing(m, facet, &light);
    m->pen = pen;
}

static void draw_facet(Modeller *m, const Form *form, const Facet *facet)
{
    Polygon polygons[2 + FORM_MOST_OPENINGS];
    int count = 0;
    polygons[count++] = sheet_outline(form);
    polygons[count++] = facet->cell;
    for (int i = 0; i < form->opening_count; i++)
        if (!is_patched(m, &form->openings[i]))
            polygons[count++] = opening_outline(&form->openings[i]);
    model_cut(m, polygons, 2, count, facet->thickness);
    for (int i = 0; i < form->opening_count; i++)
        if (form->openings[i].filling != FILLING_NONE)
            draw_filling(m, facet, &form->openings[i]);
}

// Closes the gap between the top of a wall under that edge and the roof.
static void draw_gable(Modeller *m, const Slope *slopes, int count, Point from, Point to)
{
    const double length = hypot(to.x - from.x, to.y - from.y), x = (to.x - from.x) / length,
                 y = (to.y - from.y) / length;
    Polygon gable = polygon_rectangle((Point){0, 0}, (Point){length, 16 * FORM_REACH});
    for (const Slope *slope = slopes; slope < slopes + count; slope++)
        gable = polygon_clipped(&gable, -slope->a * x - slope->b * y, 1,
                                -slope->a * from.x - slope->b * from.y - slope->c);
    if (fabs(polygon_area(&gable)) < length)
        return;
    const Pen pen = m->pen;
    model_within(m, (ModelFrame){vec3((float)from.x, (float)from.y, 0),
                                 {vec3((float)x, (float)y, 0), vec3(0, 0, 1), vec3((float)-y, (float)x, 0)}});
    model_dress(m, COLOR_GABLE, MATERIAL_PLASTIC, "clapboard");
    model_cut(m, &gable, 1, 1, (Thickness){-GABLE_THICKNESS / 2.0F, GABLE_THICKNESS / 2.0F, NULL});
    m->pen = pen;
}

static void draw_roof(Modeller *m, const Form *form)
{
    Slope slopes[FORM_MOST_CORNERS];
    const int count = roof_slopes(form, slopes);
    const Pen pen = m->pen;
    for (const Slope *own = slopes; own < slopes + count; own++) {
        Facet facet = {everywhere(), {0, roof_depth(form), NULL}};
        for (const Slope *other = slopes; other < slopes + count; other++)
            facet.cell =
                polygon_clipped(&facet.cell, own->a - other->a, own->b - other->b, own->c - other->c);
        model_within(m, (ModelFrame){vec3(0, 0, (float)own->c),
                                     {vec3(1, 0, (float)own->a), vec3(0, 1, (float)own->b), vec3(0, 0, 1)}});
        draw_facet(m, form, &facet);
        m->pen = pen;
    }
    const Polygon plan = sheet_plan(form);
    for (int i = 0; form->has_gables && i < plan.count; i++)
        draw_gable(m, slopes, count, plan.at[i], plan.at[(i + 1) % plan.count]);
}

void make_sheet(Modeller *m, const Form *form)
{
    const float thickness = (float)form->thickness;
    m->pen.frame = sheet_frame(form);
    if (form->kind == FORM_ROOF)
        draw_roof(m, form);
    else
        draw_facet(m, form,
                   &(Facet){everywhere(), form->kind == FORM_WALL
                                              ? (Thickness){-thickness / 2, thickness / 2, form}
                                              : (Thickness){0, thickness, NULL}});
}
