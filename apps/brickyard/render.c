// brickyard render: a picture of a save, with no display.
#include "apps/brickyard/commands.h"
#include "apps/brickyard/open.h"
#include "base/text.h"
#include "render/headless.h"
#include "render/still.h"

typedef struct {
    const char *path, *output;
    int width, height;
    bool is_map, has_camera;
    Camera camera;
} Request;

// X,Y,Z,YAW,PITCH
static bool parse_camera(const char *text, Camera *out)
{
    double values[5];
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        char *end;
        values[i] = strtod(text, &end);
        while (*end == ' ')
            end++;
        if (end == text || *end != (i + 1 < COUNT_OF(values) ? ',' : 0) ||
            !(fabs(values[i]) <= LIMIT_COORDINATE))
            return false;
        text = end + 1;
    }
    *out = camera_at(vec3(0, 0, 0), radians((float)fmod(values[3], 360)), radians((float)values[4]));
    for (int axis = 0; axis < 3; axis++)
        out->position[axis] = values[axis];
    return fabs(values[4]) <= 90;
}

static Camera choose_camera(const Request *request, const World *world)
{
    const float aspect = (float)request->width / (float)request->height;
    if (request->has_camera)
        return request->camera;
    return request->is_map ? camera_above(world_bounds(world), aspect)
                           : still_framing(world, aspect, CAMERA_FRAMING_YAW);
}

static Err draw_and_write(const Request *request, const World *world, Jobs *jobs, Error *error)
{
    Renderer *renderer;
    TRY(renderer_create(jobs, &renderer, error));
    Meter meter;
    const Camera camera = choose_camera(request, world);
    const Picture picture =
        still_take(renderer, world, &camera, request->width, request->height, meter_start(&meter, "Drawing"));
    meter_stop(&meter);
    const uint64_t left_out = renderer_stats(renderer).bricks_left_out;
    if (!renderer_stats(renderer).quads_stored && !left_out)
        console_say("%s: warning: it has no visible bricks", request->path);
    renderer_destroy(renderer);
    const Err result =
        left_out ? error_set(error, ERR_LIMIT, "%s: %zu of its bricks do not fit in graphics memory",
                             request->path, (size_t)left_out)
                 : picture_write_png(&picture, request->output, error);
    free(picture.pixels);
    return result;
}

static Err render_save(const Request *request, OpenSave *save, Error *error)
{
    Err result = world_settle(save->world, error);
    if (result != ERR_NONE) {
        error_prefix(error, "%s", request->path);
        return result;
    }
    Headless *headless;
    TRY(headless_create(&headless, error));
    result = draw_and_write(request, save->world, save->jobs, error);
    headless_destroy(headless);
    return result;
}

static int run_render(const Call *call)
{
    const char *camera = call_option(call, "camera");
    Request request = {.path = call->operands[0],
                       .output = call_option(call, "output"),
                       .width = 1280,
                       .height = 720,
                       .is_map = call_option(call, "top"),
                       .has_camera = camera};
    if (!request.output)
        return call_refuse(call, "say where the picture goes, with -o OUT.png");
    if (!text_ends_with_any_case(request.output, ".png"))
        return call_refuse(call, "the picture is a PNG, so its name must end in .png");
    if (!call_size(call, "size", 1, STILL_MAX_SIZE, &request.width, &request.height))
        return STATUS_WRONG_CALL;
    if (camera && request.is_map)
        return call_refuse(call, "--camera and --top do not go together");
    if (camera && !parse_camera(camera, &request.camera))
        return call_refuse(call, "--camera takes X,Y,Z,YAW,PITCH, with a pitch from -90 to 90, not '%s'",
                           camera);

    OpenSave save;
    const int status = open_save(call, &save);
    if (status != STATUS_OK)
        return status;
    Error error;
    const Err result = render_save(&request, &save, &error);
    close_save(&save);
    return result == ERR_NONE ? STATUS_OK : console_fail(&error);
}

const Command render_command = {
    .name = "render",
    .operands = {"FILE"},
    .summary = "Draws a picture of a save, with no display.",
    .details =
        "It frames the whole build unless told otherwise. A prefab stands on the ground, as in the game.\n"
        "A stud is 10 units and Z is up. Yaw 0 looks along +X and 90 along +Y; a positive pitch looks up.",
    .options =
        {
            {"output", "OUT.png", "Where the picture goes.", 'o'},
            {"size", "WxH", "In pixels; 1280x720 by default.", 0},
            {"camera", "X,Y,Z,YAW,PITCH", "Where to look from, in units and degrees.", 0},
            {"top", NULL, "A map: straight down, +X to the right, without perspective.", 0},
            OPTION_REVISION,
        },
    .run = run_render,
};
