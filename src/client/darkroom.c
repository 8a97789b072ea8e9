#include "client/darkroom.h"

#include "platform/thread.h"

struct Darkroom {
    Thread *thread;
    World *world;
    Frame frame;
    Packs packs;
    Heavens *heavens;
    Jobs *jobs;
    atomic_bool is_interrupted;
    Print shown;

    Mutex *mutex; // guards the rest
    Condition *changed;
    Lens lens;
    bool is_closing, has_news;
    Print newest;
};

static void publish(Darkroom *darkroom, Print print)
{
    mutex_lock(darkroom->mutex);
    free(darkroom->newest.picture.pixels);
    darkroom->newest = print;
    darkroom->has_news = true;
    mutex_unlock(darkroom->mutex);
}

// Returns false when it is time to stop.
static bool await_work(Darkroom *darkroom, Photo *photo)
{
    mutex_lock(darkroom->mutex);
    while (!darkroom->is_interrupted && photo_samples(photo) >= DARKROOM_MOST_SAMPLES)
        condition_wait(darkroom->changed, darkroom->mutex);
    const bool goes_on = !darkroom->is_closing;
    if (atomic_exchange(&darkroom->is_interrupted, false))
        photo_set_lens(photo, darkroom->lens);
    mutex_unlock(darkroom->mutex);
    return goes_on;
}

static void run(void *context)
{
    Darkroom *darkroom = context;
    Photo *photo;
    Print failed = {0};
    if (photo_create(darkroom->world, &darkroom->frame, darkroom->heavens, (Lens){0}, darkroom->jobs, &photo,
                     &failed.failure) != ERR_NONE) {
        publish(darkroom, failed);
        return;
    }
    while (await_work(darkroom, photo)) {
        photo_add_sample(photo, &darkroom->is_interrupted);
        // Developing costs about a sample, and each further one changes less.
        const int samples = photo_samples(photo);
        if (!darkroom->is_interrupted && (samples % 16 == 0 || (samples & (samples - 1)) == 0))
            publish(darkroom, (Print){photo_develop(photo, true), .samples = samples});
    }
    photo_destroy(photo);
}

Darkroom *darkroom_open(Renderer *renderer, const World *world, const Frame *frame, Lens lens, Jobs *jobs)
{
    Darkroom *darkroom = NEW(Darkroom);
    *darkroom = (Darkroom){.world = world_copy(world),
                           .frame = {frame->camera, frame->width, frame->height,
                                     .props = mem_copy(frame->props, frame->prop_count, sizeof(Prop)),
                                     .prop_count = frame->prop_count},
                           .heavens = heavens_capture(renderer, frame),
                           .jobs = jobs,
                           .is_interrupted = true,
                           .mutex = mutex_create(),
                           .changed = condition_create(),
                           .lens = lens};
    darkroom->packs = packs_copy(renderer_packs(renderer));
    darkroom->frame.packs = &darkroom->packs;
    darkroom->thread = thread_start(run, darkroom);
    return darkroom;
}

static void interrupt(Darkroom *darkroom, Lens lens, bool is_closing)
{
    mutex_lock(darkroom->mutex);
    darkroom->lens = lens;
    darkroom->is_closing = is_closing;
    darkroom->is_interrupted = true;
    condition_wake_all(darkroom->changed);
    mutex_unlock(darkroom->mutex);
}

void darkroom_close(Darkroom *darkroom)
{
    if (!darkroom)
        return;
    interrupt(darkroom, darkroom->lens, true);
    thread_join(darkroom->thread);
    world_destroy(darkroom->world);
    packs_free(&darkroom->packs);
    free((Prop *)darkroom->frame.props);
    free(darkroom->shown.picture.pixels);
    free(darkroom->newest.picture.pixels);
    condition_destroy(darkroom->changed);
    mutex_destroy(darkroom->mutex);
    free(darkroom);
}

void darkroom_set_lens(Darkroom *darkroom, Lens lens)
{
    if (lens.aperture != darkroom->lens.aperture || lens.focus != darkroom->lens.focus)
        interrupt(darkroom, lens, false);
}

bool darkroom_has_news(Darkroom *darkroom)
{
    mutex_lock(darkroom->mutex);
    const bool has_news = darkroom->has_news;
    mutex_unlock(darkroom->mutex);
    return has_news;
}

const Print *darkroom_latest(Darkroom *darkroom)
{
    mutex_lock(darkroom->mutex);
    if (darkroom->has_news) {
        free(darkroom->shown.picture.pixels);
        darkroom->shown = darkroom->newest;
        darkroom->newest = (Print){0};
        darkroom->has_news = false;
    }
    mutex_unlock(darkroom->mutex);
    return &darkroom->shown;
}
