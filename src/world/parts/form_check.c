#include "base/words.h"
#include "world/parts/sheet.h"

enum { MOST_CROSSINGS = 256 }; // of openings' edges, which bounds the work that a part can cause

static Err check_corners(const Int2 *corners, int count, int32_t reach, Error *error)
{
    Polygon polygon = {.count = count};
    for (int i = 0; i < count; i++) {
        if (corners[i].x < -reach || corners[i].x > reach || corners[i].y < -reach || corners[i].y > reach)
            return error_set(error, ERR_LIMIT, _("a part reaches at most %d units from its origin"),
                             FORM_REACH);
        polygon.at[i] = (Point){corners[i].x, corners[i].y};
    }
    if (count == 2)
        polygon = polygon_rectangle(polygon.at[0], polygon.at[1]);
    if (polygon_area(&polygon) == 0 && !polygons_crossings(&polygon, &polygon))
        return error_set(error, ERR_INVALID, _("the outline has no area"));
    return polygon_crosses_itself(&polygon) ? error_set(error, ERR_INVALID, _("the outline crosses itself"))
                                            : ERR_NONE;
}

// Of a wall, what lies between its mitres.
static Polygon room_for_openings(const Form *form)
{
    if (form->kind != FORM_WALL)
        return sheet_outline(form);
    double cut[2];
    for (int end = 0; end < 2; end++)
        cut[end] =
            abs(form->mitres[end]) * form->thickness / (2.0 * MITRE_UNIT) + (form->mitres[end] ? 0.01 : 0);
    return polygon_rectangle((Point){cut[0], 0},
                             (Point){hypot(form->to_x, form->to_y) - cut[1], form->height});
}

static Err check_opening(const Form *form, const Opening *opening, const Polygon *room, Error *error)
{
    if (opening->hole == HOLE_POLYGON ? opening->count < 3 : opening->count != 2)
        return error_set(error, ERR_INVALID,
                         _("a polygon needs three corners or more, and other openings two"));
    TRY(check_corners(opening->corners, opening->count, 4 * FORM_REACH, error));
    Trapezoids outside = polygons_cut((Polygon[]){opening_outline(opening), *room}, 1, 2);
    const bool is_outside = outside.count;
    array_free(&outside);
    if (!is_outside)
        return ERR_NONE;
    return error_set(error, ERR_INVALID,
                     form->kind == FORM_WALL    ? _("an opening would lie outside its wall")
                     : form->kind == FORM_FLOOR ? _("an opening would lie outside its floor")
                                                : _("an opening would lie outside its roof"));
}

static Err check_openings(const Form *form, Error *error)
{
    Polygon polygons[1 + FORM_MOST_OPENINGS];
    polygons[0] = room_for_openings(form);
    unsigned leaves = 0;
    int crossings = 0;
    for (int i = 0; i < form->opening_count; i++) {
        const Opening *opening = &form->openings[i];
        TRY(check_opening(form, opening, polygons, error));
        if (filling_has_leaf(opening->filling) &&
            (opening->leaf < 1 || opening->leaf > FORM_MOST_LEAVES || leaves >> opening->leaf & 1))
            return error_set(error, ERR_LIMIT,
                             _("a part has at most %d doors and shutters, each with its own number"),
                             FORM_MOST_LEAVES);
        leaves |= filling_has_leaf(opening->filling) ? 1U << opening->leaf : 0;
        polygons[1 + i] = opening_outline(opening);
        for (int other = 0; other < i; other++)
            crossings += polygons_crossings(&polygons[1 + i], &polygons[1 + other]);
    }
    if (crossings > MOST_CROSSINGS)
        return error_set(error, ERR_LIMIT, _("the openings cross each other too often"));
    polygons[0] = sheet_outline(form);
    Trapezoids left = polygons_cut(polygons, 1, 1 + form->opening_count);
    const double area = trapezoids_area(&left);
    array_free(&left);
    return area > 0.25 ? ERR_NONE : error_set(error, ERR_INVALID, _("the openings would leave nothing"));
}

static Err check_lengths(const Form *form, Error *error)
{
    const double length = hypot(form->to_x, form->to_y);
    if (form_field(form->kind, "to_x") && length < 1)
        return error_set(error, ERR_INVALID, _("its two ends are in one place"));
    if (form->kind == FORM_WALL &&
        length < abs(form->mitres[0] - form->mitres[1]) * form->thickness / (2.0 * MITRE_UNIT))
        return error_set(error, ERR_INVALID, _("the wall is too short for its corners"));
    if ((form->kind == FORM_CURVED_STAIRS || form->kind == FORM_SPIRAL_STAIRS) && abs(form->angle) < 10)
        return error_set(error, ERR_INVALID, _("these stairs must turn by 10 degrees or more"));
    if ((form->kind == FORM_SPIRAL_STAIRS && length < form->radius + 1) ||
        (form->kind == FORM_CURVED_STAIRS &&
         length < (form->width + 2) * fabs(sin(form->angle * FULL_TURN / 720))))
        return error_set(error, ERR_INVALID, _("the stairs turn too tightly for their width"));
    return ERR_NONE;
}

Err form_check(const Form *form, Error *error)
{
    const FormType *type = form_type(form->kind);
    if (!form_name_is_sound(form->surface) || !form_name_is_sound(form->prop) ||
        (form->kind == FORM_PROP) != (*form->prop != 0))
        return error_set(error, ERR_INVALID,
                         "the name of a surface or a prop may have only small letters, digits, _, - and /");
    for (const FormField *field = type->fields; field->key; field++)
        if (*form_value(form, field) < field->least || *form_value(form, field) > field->most)
            return error_set(error, ERR_LIMIT, _("%s is %d, and must be from %d to %d"), field->key,
                             *form_value(form, field), field->least, field->most);
    TRY(check_lengths(form, error));
    if (type->has_corners && form->corner_count < 3)
        return error_set(error, ERR_INVALID, _("the outline needs three corners or more"));
    if (type->has_corners)
        TRY(check_corners(form->corners, form->corner_count, FORM_REACH, error));
    return form->opening_count ? check_openings(form, error) : ERR_NONE;
}

Err form_add_opening(Form *form, Opening opening, Error *error)
{
    if (!form_type(form->kind)->has_openings)
        return error_set(error, ERR_INVALID, _("only walls, floors and roofs have openings"));
    if (form->opening_count == FORM_MOST_OPENINGS)
        return error_set(error, ERR_LIMIT, _("a part has at most %d openings"), FORM_MOST_OPENINGS);
    unsigned taken = 1;
    for (int i = 0; i < form->opening_count; i++)
        taken |= 1U << form->openings[i].leaf;
    opening.leaf = filling_has_leaf(opening.filling) ? __builtin_ctz(~taken) : 0;
    form->openings[form->opening_count++] = opening;
    const Err result = form_check(form, error);
    if (result != ERR_NONE)
        form->openings[--form->opening_count] = (Opening){0};
    return result;
}
