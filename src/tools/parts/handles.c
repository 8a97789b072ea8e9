#include "tools/parts/handles.h"

#include "base/words.h"
#include "world/parts/modelling.h"
#include "world/parts/sheet.h"
#include "world/parts/spinner.h"

#define POINTING_RADIANS 0.035F

static const Vec3 up = {{0, 0, 1}};

static void add_length(HandleList *out, const Form *form, const char *key, Vec3 pivot, Vec3 way, float reach,
                       float gain)
{
    array_push(out, (Handle){HANDLE_LENGTH, vec3_add_scaled(pivot, way, reach), way, pivot,
                             form_field(form->kind, key), gain, 0});
}

static void add_angle(HandleList *out, const Form *form, const char *key, Vec3 pivot, Vec3 axis, Vec3 arm,
                      int index)
{
    array_push(out, (Handle){HANDLE_ANGLE, vec3_add(pivot, arm), axis, pivot, form_field(form->kind, key), 1,
                             index});
}

static void add_moves(HandleList *out, Vec3 pivot, float reach)
{
    for (int axis = 0; axis < 3; axis++) {
        const Vec3 way = vec3_of(side_direction((Side)(2 * axis)));
        array_push(out, (Handle){HANDLE_MOVE, vec3_add_scaled(pivot, way, reach), way, pivot, NULL, 1, axis});
    }
}

static void add_prop_handles(HandleList *out, const Form *form)
{
    const ModelFrame frame = prop_frame(form);
    const float scale = (float)form->scale / 100,
                reach = float_clamp(vec3_length(vec3_of(form->size)) * scale * 0.55F, 10, 60);
    const Vec3 ahead = direction_of(radians((float)form->yaw), 0), right = vec3(-ahead.y, ahead.x, 0),
               nose = vec3_normalize(frame.axes[0]), top = vec3_normalize(frame.axes[2]);
    add_moves(out, frame.origin, 1.6F * reach);
    add_angle(out, form, "yaw", frame.origin, up, vec3_scale(vec3_normalize(vec3_add(ahead, right)), reach),
              2);
    add_angle(out, form, "pitch", frame.origin, vec3_scale(right, -1),
              vec3_scale(vec3_normalize(vec3_add(nose, vec3_cross(nose, right))), reach), 1);
    add_angle(out, form, "roll", frame.origin, nose,
              vec3_scale(vec3_normalize(vec3_add(top, vec3_normalize(frame.axes[1]))), reach), 0);
    const Vec3 corner =
        frame_direction(&frame, vec3((float)form->size.x / 2, (float)-form->size.y / 2, (float)form->size.z));
    add_length(out, form, "scale", frame.origin, vec3_normalize(corner), vec3_length(corner),
               (float)form->scale / vec3_length(corner));
}

static void add_spinner_handles(HandleList *out, const Form *form)
{
    const float middle = (float)form->radius + (float)form->thickness / 2,
                start = radians((float)form->start), sweep = radians((float)form->angle);
    const Vec3 base = vec3_of(form->origin), centre = vec3_add_scaled(base, up, (float)form->width / 2);
    add_length(out, form, "radius", base, direction_of(start + sweep / 3, 0), (float)form->radius, 1);
    add_length(out, form, "thickness", centre, direction_of(start + sweep / 2, 0),
               (float)(form->radius + form->thickness), 1);
    add_length(out, form, "width", vec3_add_scaled(base, direction_of(start + sweep * 2 / 3, 0), middle), up,
               (float)form->width, 1);
    add_angle(out, form, "angle", centre, up, vec3_scale(direction_of(start + sweep, 0), middle), 2);
    add_angle(out, form, "start", base, up, vec3_scale(direction_of(start, 0), middle), 2);
    add_moves(out, centre, float_max(middle / 2, 6));
}

static void add_building_handles(HandleList *out, const Form *form)
{
    const int count = form_corner_count(form);
    Vec3 middle = {0};
    for (int i = 0; i < count; i++) {
        const Vec3 corner = vec3_of(form_corner(form, i));
        middle = vec3_add_scaled(middle, corner, 1 / (float)count);
        array_push(out, (Handle){HANDLE_CORNER, corner, up, .index = i});
    }
    const Vec3 on_sheet = sheet_locate(form, middle);
    if (form_field(form->kind, "height"))
        add_length(out, form, "height", middle, up, (float)form->height, 1);
    if (form->kind == FORM_WALL)
        add_length(out, form, "thickness", middle, sheet_frame(form).axes[2], (float)form->thickness / 2, 2);
    if (form->kind == FORM_FLOOR)
        add_length(out, form, "thickness", middle, up, (float)form->thickness, 1);
    if (form->kind == FORM_ROOF)
        add_length(out, form, "pitch", middle, up,
                   (float)roof_height(form, (Point){on_sheet.x, on_sheet.y}) + roof_depth(form), 0.5F);
    for (int i = 0; i < form->opening_count; i++) {
        const Polygon outline = opening_outline(&form->openings[i]);
        const Int2 far = form->openings[i].corners[1];
        Point least, most;
        polygon_bounds(&outline, &least, &most);
        array_push(out, (Handle){HANDLE_OPENING,
                                 sheet_point(form, (Point){(least.x + most.x) / 2, (least.y + most.y) / 2}),
                                 sheet_frame(form).axes[2], .index = i});
        if (form->openings[i].hole != HOLE_POLYGON)
            array_push(out, (Handle){HANDLE_OPENING_SIZE, sheet_point(form, (Point){far.x, far.y}),
                                     sheet_frame(form).axes[2], .index = i});
    }
}

HandleList handles_of(const Placed *placed)
{
    HandleList handles = {0};
    (placed->form.kind == FORM_PROP      ? add_prop_handles
     : placed->form.kind == FORM_SPINNER ? add_spinner_handles
                                         : add_building_handles)(&handles, &placed->form);
    return handles;
}

const char *handle_title(const Handle *handle)
{
    static const char *const titles[] = {[HANDLE_CORNER] = N_("Corner"),
                                         [HANDLE_MOVE] = N_("Move"),
                                         [HANDLE_OPENING] = N_("Move the opening"),
                                         [HANDLE_OPENING_SIZE] = N_("The opening's size")};
    return _(handle->field ? handle->field->title : titles[handle->kind]);
}

int handle_pointed_at(const HandleList *handles, Orientation turn, Ray ray)
{
    float best = cosf(POINTING_RADIANS);
    int found = -1;
    for (size_t i = 0; i < handles->count; i++) {
        const float nearness = vec3_dot(
            ray.direction, vec3_normalize(vec3_sub(orient_vec3(turn, handles->items[i].at), ray.origin)));
        found = nearness > best ? (int)i : found;
        best = float_max(best, nearness);
    }
    return found;
}
