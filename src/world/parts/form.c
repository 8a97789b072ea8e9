#include "world/parts/form.h"

#include "base/text.h"
#include "base/words.h"

#include <assert.h>
#include <stdio.h>

#define FAMILY "BrickyardPart"
#define PREFIX FAMILY "1:"

// clang-format off
#define FIELD(key, title, member, least, most, preset) {key, title, offsetof(Form, member), least, most, preset, NULL}
#define CHOICE(key, title, ...) \
    {key, title, offsetof(Form, style), 0, (int32_t)COUNT_OF(((const char *[]){__VA_ARGS__})) - 1, 0, (const char *const[]){__VA_ARGS__}}
#define FIELDS(...) (const FormField[]){__VA_ARGS__, {0}}
#define TO(x) FIELD("to_x", "", to_x, -FORM_REACH, FORM_REACH, x), FIELD("to_y", "", to_y, -FORM_REACH, FORM_REACH, 0)
#define THICKNESS(preset) FIELD("thickness", N_("Thickness"), thickness, 1, 500, preset)
#define RISE FIELD("height", N_("Rise"), height, 1, FORM_REACH, 76)
#define WIDTH(preset) FIELD("width", N_("Width"), width, 1, FORM_REACH, preset)
#define TURN(key, title, member) FIELD(key, title, member, -180, 180, 0)
#define AXIS(key, member, index, least, preset) \
    {key, "", offsetof(Form, member) + (index) * sizeof(int32_t), least, FORM_REACH, preset, NULL}
#define POINT(key, member, ...) \
    AXIS(key "_x", member, 0, __VA_ARGS__), AXIS(key "_y", member, 1, __VA_ARGS__), AXIS(key "_z", member, 2, __VA_ARGS__)

static const FormType types[FORM_KIND_COUNT] = {
    [FORM_WALL] = {"wall", N_("Wall"), "brick", FIELDS(
        TO(100), FIELD("height", N_("Height"), height, 1, FORM_REACH, 72), THICKNESS(6),
        FIELD("start_mitre", "", mitres[0], -4 * MITRE_UNIT, 4 * MITRE_UNIT, 0),
        FIELD("end_mitre", "", mitres[1], -4 * MITRE_UNIT, 4 * MITRE_UNIT, 0)), false, true},
    [FORM_FLOOR] = {"floor", N_("Floor"), "floorboards", FIELDS(
        THICKNESS(4), FIELD("overhang", N_("Overhang"), overhang, 0, 100, 0)), true, true},
    [FORM_ROOF] = {"roof", N_("Roof"), "pantiles", FIELDS(
        CHOICE("style", N_("Style"), N_("gable"), N_("hip"), N_("shed")), FIELD("pitch", N_("Pitch"), pitch, 0, 75, 35),
        THICKNESS(4), FIELD("overhang", N_("Overhang"), overhang, 0, 100, 12), FIELD("gables", "", has_gables, 0, 1, 1)), true, true},
    [FORM_STAIRS] = {"stairs", N_("Stairs"), "planks", FIELDS(RISE), true, false},
    [FORM_CURVED_STAIRS] = {"curved_stairs", N_("Curved stairs"), "planks", FIELDS(
        TO(120), RISE, WIDTH(36), FIELD("angle", N_("Bend"), angle, -270, 270, 90)), false, false},
    [FORM_SPIRAL_STAIRS] = {"spiral_stairs", N_("Spiral stairs"), "planks", FIELDS(
        TO(45), RISE, FIELD("radius", N_("Pole"), radius, 1, 500, 4), FIELD("angle", N_("Sweep"), angle, -3600, 3600, 300)), false, false},
    [FORM_SPINNER] = {"spinner", N_("Spinner"), "", FIELDS(
        CHOICE("profile", N_("Profile"), N_("flat"), N_("round"), N_("domed"), N_("wedge"), N_("bevelled")),
        FIELD("radius", N_("Radius"), radius, 0, FORM_REACH, 24), WIDTH(16), THICKNESS(4),
        FIELD("angle", N_("Sweep"), angle, 1, 360, 180), TURN("start", N_("Start"), start)), false, false},
    [FORM_PROP] = {"prop", N_("Prop"), "", FIELDS(
        TURN("yaw", N_("Yaw"), yaw), TURN("pitch", N_("Pitch"), pitch), TURN("roll", N_("Roll"), roll),
        FIELD("scale", N_("Scale"), scale, 10, 1000, 100), POINT("size", size, 1, 20), POINT("hearth", hearth, -FORM_REACH, 0)), false, false},
};
// clang-format on

const FormType *form_type(FormKind kind)
{
    return &types[kind];
}

const FormField *form_field(FormKind kind, const char *key)
{
    for (const FormField *field = types[kind].fields; field->key; field++)
        if (strcmp(field->key, key) == 0)
            return field;
    return NULL;
}

const char *hole_key(Hole hole)
{
    static const char *const keys[HOLE_COUNT] = {"rectangle", "arch", "polygon"};
    return keys[hole];
}

const char *filling_key(Filling filling)
{
    static const char *const keys[FILLING_COUNT] = {"none", "glass", "door", "shutters"};
    return keys[filling];
}

Form form_preset(FormKind kind)
{
    Form form = {.kind = kind};
    snprintf(form.surface, sizeof form.surface, "%s", types[kind].surface);
    for (const FormField *field = types[kind].fields; field->key; field++)
        *form_value(&form, field) = field->preset;
    return form;
}

bool form_name_is_sound(const char *name)
{
    const size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_-/");
    return !name[length] && length < FORM_NAME_BYTES;
}

bool asset_is_form(const char *asset)
{
    return text_starts_with(asset, FAMILY);
}

// Writes or reads the numbers, so that one walk through a form serves both.
typedef struct {
    char *out; // NULL when reading
    size_t length;
    const char *in;
    bool has_failed;
} Speller;

static int32_t pass(Speller *speller, int32_t value, int32_t least, int32_t most)
{
    if (speller->out) {
        if (speller->length <= LIMIT_NAME_BYTES)
            speller->length += (size_t)snprintf(speller->out + speller->length,
                                                LIMIT_NAME_BYTES + 1 - speller->length, ",%d", value);
        return value;
    }
    char *end = NULL;
    const long number = *speller->in == ',' ? strtol(speller->in + 1, &end, 10) : 0;
    speller->has_failed |= !end || end == speller->in + 1 || number < least || number > most;
    speller->in = speller->has_failed ? "" : end;
    return speller->has_failed ? 0 : (int32_t)number;
}

static void pass_number(Speller *speller, int32_t *value)
{
    *value = pass(speller, *value, -2 * LIMIT_COORDINATE, 2 * LIMIT_COORDINATE);
}

static void pass_corners(Speller *speller, Int2 *corners, int *count, int most)
{
    *count = pass(speller, *count, 0, most);
    for (int i = 0; i < *count; i++) {
        pass_number(speller, &corners[i].x);
        pass_number(speller, &corners[i].y);
    }
}

static void pass_form(Speller *speller, Form *form)
{
    const FormType *type = &types[form->kind];
    for (int axis = 0; axis < 3; axis++)
        pass_number(speller, &form->origin.axis[axis]);
    for (const FormField *field = type->fields; field->key; field++)
        pass_number(speller, form_value(form, field));
    if (type->has_corners)
        pass_corners(speller, form->corners, &form->corner_count, FORM_MOST_CORNERS);
    if (type->has_openings)
        form->opening_count = pass(speller, form->opening_count, 0, FORM_MOST_OPENINGS);
    for (Opening *opening = form->openings; opening < form->openings + form->opening_count; opening++) {
        opening->hole = (Hole)pass(speller, (int32_t)opening->hole, 0, HOLE_COUNT - 1);
        opening->filling = (Filling)pass(speller, (int32_t)opening->filling, 0, FILLING_COUNT - 1);
        if (filling_has_leaf(opening->filling)) {
            pass_number(speller, &opening->leaf);
            opening->is_flipped = pass(speller, opening->is_flipped, 0, 1);
        }
        pass_corners(speller, opening->corners, &opening->count, OPENING_MOST_CORNERS);
    }
}

Err form_spell(const Form *form, FormText *out, Error *error)
{
    Form copy = *form;
    Speller speller = {.out = out->text};
    speller.length = (size_t)snprintf(out->text, sizeof out->text, PREFIX "%s:%s:%s", types[form->kind].key,
                                      form->surface, form->prop);
    pass_form(&speller, &copy);
    return speller.length <= LIMIT_NAME_BYTES
               ? ERR_NONE
               : error_set(error, ERR_LIMIT, _("this part has no room for more corners or openings"));
}

static bool take_word(const char **text, char end, char out[FORM_NAME_BYTES])
{
    const char *found = strchr(*text, end);
    if (!found || found - *text >= FORM_NAME_BYTES)
        return false;
    snprintf(out, FORM_NAME_BYTES, "%.*s", (int)(found - *text), *text);
    *text = found + (end == ':');
    return true;
}

static bool parse(const char *asset, Form *out)
{
    if (!text_starts_with(asset, PREFIX))
        return false;
    char key[FORM_NAME_BYTES];
    Speller speller = {.in = asset + strlen(PREFIX)};
    *out = (Form){0};
    if (!take_word(&speller.in, ':', key) || !take_word(&speller.in, ':', out->surface) ||
        !take_word(&speller.in, ',', out->prop))
        return false;
    while (out->kind < FORM_KIND_COUNT && strcmp(types[out->kind].key, key) != 0)
        out->kind++;
    if (out->kind == FORM_KIND_COUNT)
        return false;
    pass_form(&speller, out);
    return !speller.has_failed && !*speller.in;
}

Err form_read(const char *asset, Form *out, Error *error)
{
    return parse(asset, out) ? form_check(out, error)
                             : error_set(error, ERR_UNSUPPORTED, "that is no part which this release knows");
}

Form form_of(const Shape *shape)
{
    Form form;
    const bool is_read = parse(shape->asset, &form);
    assert(is_read);
    (void)is_read;
    return form;
}

int32_t within_half_turn(int32_t degrees)
{
    return degrees - 360 * int_floor_div(degrees + 179, 360);
}

// A mirror swaps left and right, so what lies across a wall or a first edge changes sides.
Form form_mirrored(const Form *form)
{
    Form image = *form;
    image.origin.x = -form->origin.x;
    image.to_x = -form->to_x;
    image.mitres[0] = -form->mitres[0];
    image.mitres[1] = -form->mitres[1];
    image.yaw = form->kind == FORM_PROP ? within_half_turn(180 - form->yaw) : 0;
    image.roll = -form->roll;
    if (form->kind == FORM_SPINNER)
        image.start = within_half_turn(180 - form->start - form->angle);
    else
        image.angle = -form->angle;
    for (int i = 0; i < form->corner_count; i++)
        image.corners[i].x = -form->corners[i].x;
    for (Opening *opening = image.openings; opening < image.openings + image.opening_count; opening++) {
        opening->is_flipped ^= form->kind == FORM_WALL && opening->leaf;
        for (int i = 0; form->kind != FORM_WALL && i < opening->count; i++)
            opening->corners[i].y = -opening->corners[i].y;
    }
    return image;
}

static void turn_point(int32_t *x, int32_t *y)
{
    const int32_t old_x = *x;
    *x = -*y;
    *y = old_x;
}

void form_turn(Form *form)
{
    turn_point(&form->origin.x, &form->origin.y);
    turn_point(&form->to_x, &form->to_y);
    for (int i = 0; i < form->corner_count; i++)
        turn_point(&form->corners[i].x, &form->corners[i].y);
    if (form->kind == FORM_SPINNER)
        form->start = within_half_turn(form->start + 90);
    if (form->kind == FORM_PROP)
        form->yaw = within_half_turn(form->yaw + 90);
}
