#include "client/stage.h"

#include "base/text.h"
#include "client/darkroom.h"
#include "client/overlay.h"
#include "platform/clock.h"
#include "platform/thread.h"
#include "render/picture.h"

#include <SDL3/SDL_thread.h>
#include <epoxy/gl.h>

#define ICON_BUDGET_NS (NS_PER_SECOND / 100) // or half of the last frame's time, if that is more

typedef enum { PHASE_STARTING, PHASE_FREE, PHASE_PREPARING, PHASE_DRAWING, PHASE_CLOSING } Phase;

// The phase says whose turn it is. The main thread touches the fields under it only while that is FREE.
struct Stage {
    Thread *thread;
    Mutex *mutex;
    Condition *changed;
    Phase phase;

    const Window *window;
    Jobs *jobs;
    Renderer *renderer;
    Overlay *overlay;
    Error failure;
    GraphicsPreset preset;
    Darkroom *darkroom; // in photo mode
    int64_t shown_at;
    uint64_t shown_hash;

    Play *play; // only while preparing
    const Shot *shot;
    Frame frame;
    bool has_world;
    const char *screenshot_path;
    FrameReport report;
};

static void enter(Stage *stage, Phase phase)
{
    mutex_lock(stage->mutex);
    stage->phase = phase;
    condition_wake_all(stage->changed);
    mutex_unlock(stage->mutex);
}

// Returns the phase that follows.
static Phase wait_out(Stage *stage, Phase phase)
{
    mutex_lock(stage->mutex);
    while (stage->phase == phase)
        condition_wait(stage->changed, stage->mutex);
    phase = stage->phase;
    mutex_unlock(stage->mutex);
    return phase;
}

static Err set_up(Stage *stage, Error *error)
{
    if (!SDL_GL_MakeCurrent(stage->window->handle, stage->window->context))
        return error_set(error, ERR_UNSUPPORTED, "cannot use OpenGL: %s", SDL_GetError());
    SDL_GL_SetSwapInterval(1); // where this is refused, the main loop's own limit holds
    stage->preset = graphics_preset_for((const char *)glGetString(GL_RENDERER));
    TRY(renderer_create(stage->jobs, &stage->renderer, error));
    return overlay_create(&stage->overlay, error);
}

static void follow_photo_mode(Stage *stage, const Play *play, const World *world)
{
    const Frame *frame = &stage->frame;
    const LightPicture *picture = stage->darkroom ? &darkroom_latest(stage->darkroom)->picture : NULL;
    const bool is_wanted = world && play->screen == SCREEN_PHOTO;
    if (!is_wanted || (picture && picture->pixels &&
                       (picture->width != frame->width || picture->height != frame->height))) {
        darkroom_close(stage->darkroom);
        stage->darkroom = NULL;
    }
    if (is_wanted && !stage->darkroom)
        stage->darkroom = darkroom_open(stage->renderer, world, frame, play->photographing.lens, stage->jobs);
    if (is_wanted)
        darkroom_set_lens(stage->darkroom, play->photographing.lens);
}

// A screenshot has every pixel, whatever the render scale.
static Graphics graphics_for(const Stage *stage)
{
    Graphics graphics = stage->shot->graphics;
    if (stage->screenshot_path && graphics.values[GRAPHICS_SCALE] < 100) {
        graphics.values[GRAPHICS_SCALE] = 100;
        graphics.values[GRAPHICS_SMOOTHING] = SMOOTHING_EDGES;
    }
    return graphics;
}

static Err write_screenshot(const Stage *stage, Error *error)
{
    Picture picture = {0};
    LightPicture light = {0};
    if (text_ends_with_any_case(stage->screenshot_path, ".hdr"))
        light = renderer_read_light(stage->renderer);
    else
        picture = picture_read(0, stage->frame.width, stage->frame.height);
    const Err result = light.pixels ? light_picture_write_hdr(&light, stage->screenshot_path, error)
                                    : picture_write_png(&picture, stage->screenshot_path, error);
    free(picture.pixels);
    free(light.pixels);
    return result;
}

static void prepare(Stage *stage, Play *play)
{
    Replica *replica = &play->replica;
    const World *world = play_shown_world(play);
    const bool had_world = stage->has_world;
    stage->has_world = world != NULL;
    // Revisions count afresh in each world, so the renderer cannot tell by itself that it has another.
    if (replica->is_all_changed || (had_world && !stage->has_world))
        renderer_reset(stage->renderer);
    replica->is_all_changed = false;
    const Graphics graphics = graphics_for(stage);
    renderer_set_graphics(stage->renderer, &graphics,
                          stage->frame.height * stage->shot->graphics.values[GRAPHICS_SCALE] / 100);
    if (replica->store.packs.count > 1 || renderer_packs(stage->renderer)->count > 1)
        renderer_set_packs(stage->renderer, &replica->store.packs);
    follow_photo_mode(stage, play, world);
    if (stage->has_world) {
        renderer_note_changes(stage->renderer, &replica->changes);
        replica->changes.count = 0;
        renderer_prepare(stage->renderer, world, &stage->frame.camera);
        const Prefab *prefab = stage->shot->prefab;
        renderer_prepare_guest(stage->renderer, prefab ? prefab->world : NULL, prefab ? prefab->key : 0);
    }
    if (icons_are_wanted(&play->icons)) {
        const int64_t budget = SDL_max(ICON_BUDGET_NS, stage->report.duration / 2);
        icons_render(&play->icons, stage->renderer, &play->ui.atlas, clock_now() + budget);
        screens_run(play, play->pointer, &stage->shot->prospect); // again, or a new icon would blink
    }
    overlay_take(stage->overlay, &play->ui);
}

static void draw(Stage *stage)
{
    Frame *frame = &stage->frame;
    const int64_t start = clock_now();
    const Print *print = stage->darkroom ? darkroom_latest(stage->darkroom) : &(Print){.samples = 0};
    stage->report = (FrameReport){.photo_failure = print->failure, .photo_samples = print->samples};
    frame->is_still = print->picture.width == frame->width && print->picture.height == frame->height;
    frame->photo = frame->is_still ? &print->picture : NULL;
    if (stage->has_world && !stage->shot->is_world_covered) {
        renderer_draw(stage->renderer, frame);
        stage->report.stats = renderer_stats(stage->renderer);
        stage->report.stats.is_settled |= stage->darkroom != NULL;
    }
    Error error;
    if (stage->screenshot_path && write_screenshot(stage, &error) != ERR_NONE)
        stage->report.screenshot_failure = error;
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    overlay_draw(stage->overlay, frame->width, frame->height);
    SDL_GL_SwapWindow(stage->window->handle);
    stage->report.duration = clock_now() - start;
}

static void run(void *context)
{
    Stage *stage = context;
    const bool is_ready = set_up(stage, &stage->failure) == ERR_NONE;
    enter(stage, PHASE_FREE);
    while (wait_out(stage, PHASE_FREE) == PHASE_PREPARING && is_ready) {
        prepare(stage, stage->play);
        enter(stage, PHASE_DRAWING);
        draw(stage);
        enter(stage, PHASE_FREE);
        SDL_PushEvent(&(SDL_Event){.type = SDL_EVENT_USER});
    }
    darkroom_close(stage->darkroom);
    if (stage->overlay)
        overlay_destroy(stage->overlay);
    if (stage->renderer)
        renderer_destroy(stage->renderer);
    SDL_GL_MakeCurrent(stage->window->handle, NULL);
    SDL_CleanupTLS();
}

Err stage_open(const Window *window, Jobs *jobs, Stage **out, Error *error)
{
    Stage *stage = NEW(Stage);
    *stage = (Stage){.mutex = mutex_create(), .changed = condition_create(), .window = window, .jobs = jobs};
    stage->thread = thread_start(run, stage);
    wait_out(stage, PHASE_STARTING);
    if (!stage->overlay) {
        const Error failure = stage->failure;
        stage_close(stage);
        return error_set(error, ERR_UNSUPPORTED, "%s", failure.message);
    }
    *out = stage;
    return ERR_NONE;
}

void stage_close(Stage *stage)
{
    wait_out(stage, PHASE_DRAWING);
    enter(stage, PHASE_CLOSING);
    thread_join(stage->thread);
    condition_destroy(stage->changed);
    mutex_destroy(stage->mutex);
    free(stage);
}

void stage_show(Stage *stage, Play *play, const Shot *shot, const char *screenshot_path)
{
    // While nothing is drawn the clouds stand still, rather than jump afterwards.
    const double passed =
        (double)SDL_min(play->now - stage->shown_at, stage->report.duration + NS_PER_SECOND / 20) /
        NS_PER_SECOND;
    stage->play = play;
    stage->shot = shot;
    stage->screenshot_path = screenshot_path;
    stage->frame = (Frame){.camera = shot->camera,
                           .width = play->width,
                           .height = play->height,
                           .props = shot->props.items,
                           .prop_count = shot->props.count,
                           .outlines = shot->outlines.items,
                           .outline_count = shot->outlines.count,
                           .decals = shot->decals.items,
                           .decal_count = shot->decals.count,
                           .decals_in_depth = shot->decals_in_depth,
                           .atlas = overlay_atlas(stage->overlay),
                           .guest_poses = shot->prefab_poses.items,
                           .guest_count = shot->prefab_poses.count,
                           .environment = &shot->environment,
                           .seconds = stage->frame.seconds + (play->screen == SCREEN_PHOTO ? 0 : passed),
                           .bursts = shot->bursts,
                           .is_unchanged = shot->hash == stage->shown_hash,
                           .tints_clusters = play->render_view == RENDER_VIEW_CLUSTERS,
                           .is_timed = play->shows_statistics};
    stage->shown_at = play->now;
    stage->shown_hash = shot->hash;
    enter(stage, PHASE_PREPARING);
    wait_out(stage, PHASE_PREPARING);
}

bool stage_is_free(Stage *stage, FrameReport *out)
{
    mutex_lock(stage->mutex);
    const bool is_free = stage->phase == PHASE_FREE;
    mutex_unlock(stage->mutex);
    if (is_free)
        *out = stage->report;
    return is_free;
}

bool stage_has_news(Stage *stage)
{
    return stage->darkroom && darkroom_has_news(stage->darkroom);
}

GraphicsPreset stage_preset(const Stage *stage)
{
    return stage->preset;
}
