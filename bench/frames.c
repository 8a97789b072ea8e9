#include "bench/frames.h"

#include "platform/clock.h"
#include "render/gl.h"

enum { WARMING_FRAMES = 2, TIMED_FRAMES = 3 };
#define TURN_PER_FRAME radians(0.5F) // so that no frame can simply repeat the last

Err frames_create_renderer(Jobs *jobs, Renderer **out, Error *error)
{
    TRY(renderer_create(jobs, out, error));
    Graphics graphics = graphics_preset(graphics_preset_for((const char *)glGetString(GL_RENDERER)));
    graphics.values[GRAPHICS_SCALE] = 100;
    graphics.values[GRAPHICS_SMOOTHING] = SMOOTHING_EDGES;
    renderer_set_graphics(*out, &graphics, FRAME_HEIGHT);
    return ERR_NONE;
}

double frames_time(Renderer *renderer, const World *world, const Frame *last)
{
    Frame first = *last;
    first.is_still = true;
    renderer_prepare_all(renderer, world, &first.camera);
    renderer_draw(renderer, &first);
    double times[WARMING_FRAMES + TIMED_FRAMES];
    for (int i = 0; i < WARMING_FRAMES + TIMED_FRAMES; i++) {
        Frame frame = *last;
        frame.camera.yaw -= TURN_PER_FRAME * (float)(WARMING_FRAMES + TIMED_FRAMES - 1 - i);
        const int64_t start = clock_now();
        renderer_prepare(renderer, world, &frame.camera);
        renderer_draw(renderer, &frame);
        glFinish();
        times[i] = clock_seconds_since(start) * 1000;
    }
    return bench_median(times + WARMING_FRAMES, TIMED_FRAMES);
}
