// Stairs. Each step is a solid of its own, which reaches under the one before.
#include "world/models/curves.h"
#include "world/parts/modelling.h"
#include "world/parts/sheet.h"

enum { HIGHEST_STEP = 7, MOST_STEPS = 200, WIDEST_STEP_DEGREES = 30 };

static int step_count(const Form *form)
{
    return int_min(int_max(int_ceil_div(form->height, HIGHEST_STEP),
                           int_ceil_div(abs(form->angle), WIDEST_STEP_DEGREES)),
                   MOST_STEPS);
}

static Thickness step_at(const Form *form, int step, int count)
{
    const float rise = (float)form->height / (float)count;
    return (Thickness){float_max(rise * (float)(step - 1) + (rise > 3 ? rise - 3 : 0), 0),
                       rise * (float)(step + 1), NULL};
}

// They rise away from their first edge.
void make_stairs(Modeller *m, const Form *form)
{
    const Polygon plan = sheet_plan(form);
    Point least, most;
    polygon_bounds(&plan, &least, &most);
    const int count = step_count(form);
    const bool is_to_the_right = polygon_area(&plan) > 0;
    const double foot = is_to_the_right ? least.y : most.y,
                 going = (most.y - least.y) / count * (is_to_the_right ? 1 : -1);
    m->pen.frame = sheet_frame(form);
    for (int step = 0; step < count; step++)
        model_cut(m,
                  (Polygon[]){plan, polygon_rectangle((Point){least.x - 1, foot + going * step},
                                                      (Point){most.x + 1, foot + going * (step + 1)})},
                  2, 2, step_at(form, step, count));
}

void make_winding_stairs(Modeller *m, const Form *form)
{
    const float sweep = radians((float)form->angle), reach = hypotf((float)form->to_x, (float)form->to_y);
    float start = atan2f((float)form->to_y, (float)form->to_x),
          radii[2] = {(float)form->radius * 0.8F, reach};
    m->pen.frame.origin = vec3_of(form->origin);
    if (form->kind == FORM_CURVED_STAIRS) { // the middle of the flight is an arc through both its ends
        const float radius = reach / 2 / fabsf(sinf(sweep / 2));
        start -= sweep / 2 + copysignf(PI / 2, sweep);
        model_move(m, -radius * cosf(start), -radius * sinf(start), 0);
        radii[0] = radius - (float)form->width / 2;
        radii[1] = radius + (float)form->width / 2;
    } else {
        model_rod(m, vec3(0, 0, 0), vec3(0, 0, (float)form->height + 1), (float)form->radius,
                  (float)form->radius, model_count(m, 12, 8));
        model_rod_piece(m, vec3(0, 0, 0), vec3(0, 0, (float)form->height + 1), (float)form->radius,
                        (float)form->radius);
    }
    const int count = step_count(form);
    for (int step = 0; step < count; step++) {
        const Thickness thickness = step_at(form, step, count);
        Polygon tread = {.count = 4};
        for (int i = 0; i < 4; i++) {
            const float angle = start + sweep * (float)(step + ((i + 1) >> 1 & 1)) / (float)count;
            tread.at[i] = (Point){radii[i >> 1] * cosf(angle), radii[i >> 1] * sinf(angle)};
        }
        model_convex(m, &tread, thickness);
    }
}
