#include "tools/parts/pattern.h"

#include "base/words.h"
#include "world/parts/part.h"
#include "world/parts/props.h"
#include "world/parts/surfaces.h"

#include <stdio.h>

// clang-format off
static const struct {
    const char *key, *title;
    Family family;
    FormKind kind;
    int32_t style;
    Hole hole;
    Filling filling;
    Int2 size;
} rows[] = {
#define BUILDING(key, title, kind, which) {key, title, FAMILY_BUILDING, kind, .style = (which)}
#define OPENING(key, title, hole, filling, width, height) {key, title, FAMILY_OPENINGS, FORM_WALL, 0, hole, filling, {width, height}}
#define SPINNER(key, title, profile) {key, title, FAMILY_SPINNERS, FORM_SPINNER, .style = (profile)}
    BUILDING("wall", N_("Wall"), FORM_WALL, 0),
    BUILDING("floor", N_("Floor"), FORM_FLOOR, 0),
    BUILDING("gable_roof", N_("Gable roof"), FORM_ROOF, ROOF_GABLE),
    BUILDING("hip_roof", N_("Hip roof"), FORM_ROOF, ROOF_HIP),
    BUILDING("shed_roof", N_("Shed roof"), FORM_ROOF, ROOF_SHED),
    BUILDING("stairs", N_("Stairs"), FORM_STAIRS, 0),
    BUILDING("curved_stairs", N_("Curved stairs"), FORM_CURVED_STAIRS, 0),
    BUILDING("spiral_stairs", N_("Spiral stairs"), FORM_SPIRAL_STAIRS, 0),
    OPENING("door", N_("Door"), HOLE_RECTANGLE, FILLING_DOOR, 32, 56),
    OPENING("arched_door", N_("Arched door"), HOLE_ARCH, FILLING_DOOR, 32, 64),
    OPENING("window", N_("Window"), HOLE_RECTANGLE, FILLING_GLASS, 24, 30),
    OPENING("arched_window", N_("Arched window"), HOLE_ARCH, FILLING_GLASS, 24, 36),
    OPENING("shutters", N_("Shuttered window"), HOLE_RECTANGLE, FILLING_SHUTTERS, 24, 30),
    OPENING("archway", N_("Archway"), HOLE_ARCH, FILLING_NONE, 44, 64),
    OPENING("hole", N_("Hole"), HOLE_RECTANGLE, FILLING_NONE, 40, 40),
    SPINNER("flat_spinner", N_("Flat spinner"), PROFILE_FLAT),
    SPINNER("round_spinner", N_("Round spinner"), PROFILE_ROUND),
    SPINNER("domed_spinner", N_("Mudguard"), PROFILE_DOMED),
    SPINNER("wedge_spinner", N_("Wedge spinner"), PROFILE_WEDGE),
    SPINNER("bevelled_spinner", N_("Bevelled spinner"), PROFILE_BEVELLED),
};

// A key that its kind lacks is the pattern's own width.
static const struct {
    const char *key;
    int32_t step;
} dials[FORM_KIND_COUNT][PATTERN_DIALS] = {
    [FORM_WALL] = {{"thickness", 2}, {NULL, 0}, {"height", 4}},
    [FORM_FLOOR] = {{"overhang", 1}, {NULL, 0}, {"thickness", 2}},
    [FORM_ROOF] = {{"overhang", 2}, {"thickness", 1}, {"pitch", 5}},
    [FORM_STAIRS] = {{"width", 2}, {NULL, 0}, {"height", 4}},
    [FORM_CURVED_STAIRS] = {{"width", 2}, {"angle", 15}, {"height", 4}},
    [FORM_SPIRAL_STAIRS] = {{"radius", 1}, {"angle", 30}, {"height", 4}},
    [FORM_SPINNER] = {{"width", 2}, {"angle", 15}, {"radius", 2}},
    [FORM_PROP] = {{NULL, 0}, {NULL, 0}, {"scale", 10}},
};
// clang-format on

const char *family_title(Family family)
{
    static const char *const titles[FAMILY_COUNT] = {N_("Walls and roofs"), N_("Openings"), N_("Spinners"),
                                                     N_("Props")};
    return _(titles[family]);
}

static void take_form(Pattern *pattern, const Form *form)
{
    pattern->kind = form->kind;
    for (int i = 0; form_type(form->kind)->fields[i].key; i++)
        pattern->values[i] = *form_value(form, &form_type(form->kind)->fields[i]);
    memcpy(pattern->prop, form->prop, sizeof pattern->prop);
    memcpy(pattern->paint.surface, form->surface, sizeof form->surface);
}

static Pattern pattern_of(const char *key, const char *title, Family family, const Form *form, Rgb color)
{
    Pattern pattern = {.family = family,
                       .size = {36, 36},
                       .paint = {color, .intensity = INTENSITY_DEFAULT, .has_surface = true}};
    snprintf(pattern.key, sizeof pattern.key, "%s%s", family == FAMILY_PROPS ? "prop:" : "", key);
    snprintf(pattern.title, sizeof pattern.title, "%s", title);
    take_form(&pattern, form);
    return pattern;
}

static Pattern pattern_of_row(size_t row)
{
    Form form = form_preset(rows[row].kind);
    form.style = rows[row].style;
    form.overhang = form.kind == FORM_FLOOR ? 3 : form.overhang; // to the outside of the walls on its edges
    const int surface = stock_surface_find(form.surface);
    Pattern pattern =
        pattern_of(rows[row].key, _(rows[row].title), rows[row].family, &form,
                   surface == STOCK_SURFACE_NONE ? rgb_hex(0xd8342c) : stock_surface_color(surface));
    pattern.hole = rows[row].hole;
    pattern.filling = rows[row].filling;
    pattern.size = rows[row].size.x ? rows[row].size : pattern.size;
    return pattern;
}

Pattern pattern_default(void)
{
    return pattern_of_row(0);
}

static Pattern pattern_of_composition(const Packs *packs, const Composition *composition, const char *key,
                                      const char *title)
{
    Form form = prop_form(packs, composition->prop);
    form.hearth = composition->hearth;
    Pattern pattern = pattern_of(key, title, FAMILY_PROPS, &form, composition->label.color);
    memcpy(pattern.composition, composition->label.name, sizeof pattern.composition);
    return pattern;
}

// The first pack is the game's, whose compositions take the places of their props.
PatternList patterns_list(const Packs *packs)
{
    PatternList list = {0};
    for (size_t row = 0; row < COUNT_OF(rows); row++)
        array_push(&list, pattern_of_row(row));
    for (int i = 0; i < stock_prop_count(); i++) {
        const Composition *composition =
            packs->count ? pack_composition_of(packs->items[0], stock_prop_name(i)) : NULL;
        const Form form = prop_form(packs, stock_prop_name(i));
        array_push(&list, composition
                              ? pattern_of_composition(packs, composition, form.prop, _(stock_prop_title(i)))
                              : pattern_of(form.prop, _(stock_prop_title(i)), FAMILY_PROPS, &form,
                                           stock_prop_color(i)));
    }
    for (int i = 1; i < packs->count; i++) {
        const Pack *pack = packs->items[i];
        for (const Composition *each = pack->compositions.items; each < array_end(&pack->compositions);
             each++)
            array_push(&list, pattern_of_composition(packs, each, each->label.name, each->label.title));
        for (const PackProp *each = pack->props.items; each < array_end(&pack->props); each++) {
            const Form form = prop_form(packs, each->label.name);
            if (!packs_composition(packs, each->label.name))
                array_push(&list,
                           pattern_of(form.prop, each->label.title, FAMILY_PROPS, &form, each->label.color));
        }
    }
    return list;
}

bool pattern_named(const Packs *packs, const char *key, Pattern *out)
{
    PatternList list = patterns_list(packs);
    size_t at = 0;
    while (at < list.count && strcmp(list.items[at].key, key) != 0)
        at++;
    const bool is_found = at < list.count;
    if (is_found)
        *out = list.items[at];
    array_free(&list);
    return is_found;
}

Pattern pattern_of_part(const Packs *packs, const Catalog *catalog, const Brick *brick)
{
    Form form = placed_of(catalog, brick).form;
    Pattern pattern = pattern_of(form.prop, form.prop, FAMILY_PROPS, &form, brick->traits.color);
    for (size_t row = COUNT_OF(rows); row--;)
        pattern =
            rows[row].kind == form.kind && rows[row].style == form.style ? pattern_of_row(row) : pattern;
    if (form.kind == FORM_PROP)
        pattern_named(packs, pattern.key, &pattern);
    form.mitres[0] = form.mitres[1] = 0;
    take_form(&pattern, &form);
    pattern.paint = paint_of_brick(catalog, brick);
    return pattern;
}

Form pattern_form(const Pattern *pattern)
{
    Form form = {.kind = pattern->kind};
    for (int i = 0; form_type(form.kind)->fields[i].key; i++)
        *form_value(&form, &form_type(form.kind)->fields[i]) = pattern->values[i];
    memcpy(form.prop, pattern->prop, sizeof form.prop);
    memcpy(form.surface, pattern->paint.surface, sizeof form.surface);
    return form;
}

Form pattern_sample(const Pattern *pattern)
{
    Form form = pattern_form(pattern);
    const Int2 far = form.kind == FORM_STAIRS ? (Int2){40, -100} : (Int2){90, 70};
    memcpy(form.corners, (Int2[]){{0, 0}, {far.x, 0}, far, {0, far.y}},
           form_type(form.kind)->has_corners ? 4 * sizeof far : 0);
    form.corner_count = form_type(form.kind)->has_corners ? 4 : 0;
    if (form.kind == FORM_WALL) {
        form.to_x = 70;
        form.to_y = 0;
    }
    if (pattern->family == FAMILY_OPENINGS) {
        const Int2 size = {int_min(pattern->size.x, 44), int_min(pattern->size.y, 64)},
                   from = {8, pattern->filling == FILLING_DOOR || size.y > 56 ? 0 : 8};
        form.to_x = size.x + 16;
        form.height = from.y + size.y + 8;
        (void)!form_add_opening(&form,
                                (Opening){pattern->hole, pattern->filling, .count = 2,
                                          .corners = {from, {from.x + size.x, from.y + size.y}}},
                                NULL);
    }
    return form;
}

PatternDial pattern_dial(const Pattern *pattern, int dial)
{
    const char *key = pattern->family == FAMILY_OPENINGS ? "" : dials[pattern->kind][dial].key;
    const FormField *field = key ? form_field(pattern->kind, key) : NULL;
    if (field)
        return (PatternDial){_(field->title), pattern->values[field - form_type(pattern->kind)->fields],
                             strcmp(key, "scale") == 0                                ? "%"
                             : strcmp(key, "angle") == 0 || strcmp(key, "pitch") == 0 ? "°"
                                                                                      : ""};
    return !key || dial == 1 ? (PatternDial){0}
           : dial            ? (PatternDial){_("Height"), pattern->size.y, ""}
                             : (PatternDial){_("Width"), pattern->size.x, ""};
}

void pattern_adjust(Pattern *pattern, int dial, int steps)
{
    if (!pattern_dial(pattern, dial).title)
        return;
    const FormField *field =
        pattern->family == FAMILY_OPENINGS ? NULL : form_field(pattern->kind, dials[pattern->kind][dial].key);
    int32_t *value = field  ? &pattern->values[field - form_type(pattern->kind)->fields]
                     : dial ? &pattern->size.y
                            : &pattern->size.x;
    const int32_t step = field ? dials[pattern->kind][dial].step : 2, wanted = *value + steps * step;
    if (wanted >= (field ? field->least : 4) && wanted <= (field ? field->most : FORM_REACH))
        *value = wanted;
}

const char *pattern_flip_title(const Pattern *pattern)
{
    static const char *const titles[FORM_KIND_COUNT] = {[FORM_ROOF] = N_("Turn the slope"),
                                                        [FORM_CURVED_STAIRS] = N_("Other hand"),
                                                        [FORM_SPIRAL_STAIRS] = N_("Other hand"),
                                                        [FORM_SPINNER] = N_("Tip over")};
    return filling_has_leaf(pattern->filling) ? _("Other side")
           : titles[pattern->kind]            ? _(titles[pattern->kind])
                                              : NULL;
}

bool pattern_turns(const Pattern *pattern)
{
    return pattern->kind == FORM_FLOOR || pattern->kind == FORM_ROOF || pattern->kind == FORM_SPINNER ||
           pattern->kind == FORM_PROP;
}

bool pattern_takes_points(const Pattern *pattern)
{
    return pattern->kind == FORM_WALL || form_type(pattern->kind)->has_corners;
}
