// brickyard render: a picture of a save, with no display.
#include "apps/brickyard/commands.h"
#include "apps/brickyard/open.h"
#include "base/text.h"
#include "client/shot.h"
#include "formats/environment_file.h"
#include "formats/packs.h"
#include "platform/file.h"
#include "render/headless.h"
#include "render/still.h"
#include <stdio.h>
#include <string.h>
#include <strings.h>

typedef struct {
    const char *path, *output, *packs;
    int width, height;
    bool is_map, has_camera;
    Camera camera;
    const char *environment; // settings on top of the world's own
    int view;
    StillOrder order;
} Request;

enum { VIEW_NONE, VIEW_LIGHTS, VIEW_CLUSTERS, VIEW_ENTITIES, VIEW_COLLIDERS, VIEW_COUNT };
enum { USUAL_SAMPLES = 32, MOST_SAMPLES = 1 << 16 };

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

// Adds its marks, and prints the figures that need no frame.
static void add_view(const Request *request, const World *world, Shot *shot)
{
    if (request->view == VIEW_LIGHTS) {
        LampView view = {0};
        lamp_view_update(&view, world);
        lamp_view_add_decals(&view, camera_eye(&shot->camera), &shot->decals);
        printf("lights %zu\nmost_overlaps %u\nmean_overlaps %.2f\n", view.emitters.lamps.count,
               view.most_overlaps, view.mean_overlaps);
        lamp_view_free(&view);
    } else if (request->view >= VIEW_ENTITIES) {
        BodyView view = {.mode = request->view == VIEW_ENTITIES ? BODY_VIEW_ENTITIES : BODY_VIEW_COLLIDERS};
        Physics *physics = physics_create(world, CONTACTS_OF_A_CLIENT);
        shot_add_body_view(shot, &view, physics, camera_eye(&shot->camera), INFINITY, NULL);
        size_t awake = 0;
        for (size_t i = 0; i < world_entity_count(world); i++)
            awake += !world_entity_at(world, i)->is_frozen && !world_entity_at(world, i)->is_asleep;
        printf("entities %zu\nawake %zu\n", world_entity_count(world), awake);
        body_view_free(&view);
        physics_destroy(physics);
    }
}

static Err report(const Request *request, RenderStats stats, Error *error)
{
    if (stats.bricks_left_out)
        return error_set(error, ERR_LIMIT, "%s: %zu of its bricks do not fit in graphics memory",
                         request->path, (size_t)stats.bricks_left_out);
    if (!stats.quads_stored)
        console_say("%s: warning: it has no visible bricks", request->path);
    if (stats.is_coarsened)
        console_say("%s: warning: graphics memory is short, so it has less detail", request->path);
    if (request->view == VIEW_CLUSTERS)
        printf("clusters %zu\nmeshes %zu\nquads %zu\n", (size_t)stats.clusters, (size_t)stats.meshes,
               (size_t)stats.quads_stored);
    return ERR_NONE;
}

static void warn_of_pack(void *context, const Error *problem)
{
    (void)context;
    console_say("warning: %s", problem->message);
}

static void use_packs(Renderer *renderer, const char *folder)
{
    char *usual = user_data_path(PACKS_FOLDER);
    Packs packs = {0};
    if (folder && !file_exists(folder))
        console_say("warning: %s: there is no such folder of packs", folder);
    packs_read_folder(folder ? folder : usual, &packs, warn_of_pack, NULL);
    renderer_set_packs(renderer, &packs);
    packs_free(&packs);
    free(usual);
}

static Err draw_and_write(const Request *request, const World *world, Jobs *jobs, Error *error)
{
    Shot shot = {.camera = choose_camera(request, world)};
    Error problem;
    if (environment_read(world, &shot.environment, &problem) != ERR_NONE)
        console_say("%s: warning: %s", request->path, problem.message);
    TRY(environment_apply(&shot.environment, request->environment, error));
    Renderer *renderer;
    TRY(renderer_create(jobs, &renderer, error));
    use_packs(renderer, request->packs);
    add_view(request, world, &shot);
    Meter meter;
    StillOrder order = request->order;
    order.frame = (Frame){shot.camera,
                          request->width,
                          request->height,
                          .outlines = shot.outlines.items,
                          .outline_count = shot.outlines.count,
                          .decals = shot.decals.items,
                          .decal_count = shot.decals.count,
                          .environment = &shot.environment,
                          .tints_clusters = request->view == VIEW_CLUSTERS};
    order.jobs = jobs;
    order.progress = meter_start(&meter, order.samples ? "Tracing" : "Drawing");
    const bool is_hdr = text_ends_with_any_case(request->output, ".hdr");
    Picture picture = {0};
    LightPicture light = {0};
    Err result = still_take(renderer, world, &order, &picture, is_hdr ? &light : NULL, error);
    meter_stop(&meter);
    result = result ? result : report(request, renderer_stats(renderer), error);
    renderer_destroy(renderer);
    if (result == ERR_NONE)
        result = is_hdr ? light_picture_write_hdr(&light, request->output, error)
                        : picture_write_png(&picture, request->output, error);
    free(picture.pixels);
    free(light.pixels);
    shot_free(&shot);
    return result;
}

static Err render_save(const Request *request, OpenSave *save, Error *error)
{
    Err result = world_settle(save->world, error);
    if (result != ERR_NONE) {
        error_prefix(error, "%s", request->path);
        return result;
    }
    environment_flood(save->world);
    Headless *headless;
    TRY(headless_create(&headless, error));
    result = draw_and_write(request, save->world, save->jobs, error);
    headless_destroy(headless);
    return result;
}

// These return false after refusing the call.
static bool take_number(const Call *call, const char *name, float least, float most, float *out)
{
    const char *text = call_option(call, name);
    char *end;
    if (!text)
        return true;
    *out = strtof(text, &end);
    if (!call_option(call, "photo"))
        call_refuse(call, "--%s goes with --photo", name);
    else if (end == text || *end || !(*out >= least && *out <= most))
        call_refuse(call, "--%s takes a number from %g to %g, not '%s'", name, (double)least, (double)most,
                    text);
    else
        return true;
    return false;
}

static bool take_looks(const Call *call, Request *request)
{
    static const char *const views[VIEW_COUNT] = {"", "lights", "clusters", "entities", "colliders"};
    const char *view = call_option(call, "view"), *quality = call_option(call, "quality");
    GraphicsPreset preset = quality ? 0 : PRESET_HIGH;
    while (quality && preset < PRESET_COUNT && strcasecmp(quality, graphics_preset_title(preset)) != 0)
        preset++;
    for (request->view = view != NULL;
         view && request->view < VIEW_COUNT && strcasecmp(view, views[request->view]) != 0;)
        request->view++;
    request->environment = call_option(call, "environment") ? call_option(call, "environment") : "";
    Error error;
    float samples = call_option(call, "photo") ? USUAL_SAMPLES : 0;
    if (preset == PRESET_COUNT)
        call_refuse(call, "--quality is low, medium, high or ultra, not '%s'", quality);
    else if (request->view == VIEW_COUNT)
        call_refuse(call, "--view is lights, clusters, entities or colliders, not '%s'", view);
    else if (view && samples > 0)
        call_refuse(call, "--view and --photo do not go together");
    else if (environment_apply((Environment[]){environment_default()}, request->environment, &error) !=
             ERR_NONE)
        call_refuse(call, "--environment: %s", error.message);
    else if (take_number(call, "samples", 1, MOST_SAMPLES, &samples) &&
             take_number(call, "aperture", 0, 1000, &request->order.lens.aperture) &&
             take_number(call, "focus", 1, 1e6F, &request->order.lens.focus)) {
        request->order.graphics = graphics_preset(preset);
        request->order.samples = (int)samples;
        return true;
    }
    return false;
}

static int run_render(const Call *call)
{
    const char *camera = call_option(call, "camera");
    Request request = {.path = call->operands[0],
                       .output = call_option(call, "output"),
                       .packs = call_option(call, "packs"),
                       .width = 1280,
                       .height = 720,
                       .is_map = call_option(call, "top"),
                       .has_camera = camera};
    if (!request.output)
        return call_refuse(call, "say where the picture goes, with -o OUT.png");
    if (!text_ends_with_any_case(request.output, ".png") && !text_ends_with_any_case(request.output, ".hdr"))
        return call_refuse(call, "the picture's name must end in .png, or .hdr for its full range of light");
    if (!call_size(call, "size", 1, STILL_MAX_SIZE, &request.width, &request.height) ||
        !take_looks(call, &request))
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
            {"output", "OUT.png", "Where the picture goes; also OUT.hdr.", 'o'},
            {"size", "WxH", "In pixels; 1280x720 by default.", 0},
            {"camera", "X,Y,Z,YAW,PITCH", "Where to look from, in units and degrees.", 0},
            {"top", NULL, "A map: straight down, +X to the right, without perspective.", 0},
            {"environment", "SETTINGS",
             "Presets and values on top of the world's own, such as dusk,rain=0.5.", 0},
            {"quality", "PRESET", "low, medium, high or ultra; high by default.", 0},
            {"view", "NAME", "Marks lights, clusters, entities or colliders, and prints their figures.", 0},
            {"packs", "FOLDER", "Where content packs are; your own folder of them by default.", 0},
            {"photo", NULL, "Traces the paths of light, which takes much longer.", 0},
            {"samples", "N", "Paths for each pixel of a photo; 32 by default.", 0},
            {"aperture", "UNITS", "The lens's radius, which blurs what is out of focus.", 0},
            {"focus", "UNITS", "The distance that is sharp; that of the middle by default.", 0},
            OPTION_REVISION,
        },
    .run = run_render,
};
