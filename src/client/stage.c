#include "client/stage.h"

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
    TRY(renderer_create(stage->jobs, &stage->renderer, error));
    return overlay_create(&stage->overlay, error);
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
    const Frame *frame = &stage->frame;
    const int64_t start = clock_now();
    stage->report = (FrameReport){0};
    if (stage->has_world && !stage->shot->is_world_covered) {
        renderer_draw(stage->renderer, frame);
        stage->report.stats = renderer_stats(stage->renderer);
    }
    if (stage->screenshot_path) {
        Picture picture = picture_read(0, frame->width, frame->height);
        Error error;
        if (picture_write_png(&picture, stage->screenshot_path, &error) != ERR_NONE)
            stage->report.screenshot_failure = error;
        free(picture.pixels);
    }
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
                           .guest_count = shot->prefab_poses.count};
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
