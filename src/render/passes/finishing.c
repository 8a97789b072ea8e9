// From light to the screen: exposure, bloom, tone and anti-aliasing.
#include "render/passes/inside.h"

#define ADAPTING_SECONDS 0.5F
#define BLOOM_FLOOR 1.3F // on the screen's scale
enum { JITTERS = 16, SETTLING_FRAMES = 2 * JITTERS };

// Daylight is left as it is, so that colours show as they were painted. Night is lifted only part of the way.
static float exposure_for(float brightness)
{
    return brightness < 0.085F ? powf(0.085F / float_max(brightness, 0.01F), 0.62F)
                               : float_clamp(sqrtf(0.9F / brightness), 0.4F, 1);
}

void meter_light(Drawing *drawing)
{
    Film *film = drawing->film;
    const bool is_at_once = drawing->frame->is_still || film->exposure == 0;
    film->wanted_exposure = exposure_for(sky_brightness(drawing->sky));
    if (drawing->settings[GRAPHICS_EXPOSURE]) {
        pass_bind(drawing, UNIT_INPUT, TARGET_LIGHT);
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, drawing->passes->meter);
        pass_use(drawing, PROGRAM_METER);
        glDispatchCompute(1, 1, 1);
        glMemoryBarrier(GL_CLIENT_MAPPED_BUFFER_BARRIER_BIT);
        if (is_at_once)
            glFinish();
        film->wanted_exposure = exposure_for(*drawing->passes->metered);
    }
    film->exposure = is_at_once ? film->wanted_exposure
                                : film->exposure * powf(film->wanted_exposure / film->exposure,
                                                        1 - expf(-drawing->elapsed / ADAPTING_SECONDS));
    glNamedBufferSubData(drawing->passes->uniforms, offsetof(SceneUniforms, exposure), sizeof(float),
                         &film->exposure);
}

static void spread(const Drawing *drawing, Target from, Target to, float floor)
{
    const Canvas *canvas = pass_canvas(drawing, to);
    pass_bind(drawing, UNIT_INPUT, from);
    pass_use(drawing, PROGRAM_BLOOM);
    glUniform4f(0, 1 / (float)canvas->width, 1 / (float)canvas->height, to > from ? 0.5F : 1, floor);
    pass_fill(drawing, PROGRAM_BLOOM, to, EVERYWHERE, to > from ? BLEND_NONE : BLEND_ADD);
}

void draw_bloom(Drawing *drawing)
{
    if (!drawing->settings[GRAPHICS_BLOOM])
        return;
    spread(drawing, TARGET_LIGHT, TARGET_BLOOM, BLOOM_FLOOR / drawing->film->exposure);
    for (Target level = TARGET_BLOOM + 1; level < TARGET_BLOOM + BLOOM_LEVELS; level++)
        spread(drawing, level - 1, level, 0);
    for (Target level = TARGET_BLOOM + BLOOM_LEVELS - 1; level > TARGET_BLOOM; level--)
        spread(drawing, level, level - 1, 0);
    pass_bind(drawing, UNIT_SECOND_INPUT, TARGET_BLOOM);
}

// Takes a picture through a program: to the screen if that is the last step, and else to a target.
static void pass_on(const Drawing *drawing, Target from, Program program, Target to, bool is_last)
{
    const Frame *frame = drawing->frame;
    pass_bind(drawing, UNIT_INPUT, from);
    pass_aim(is_last ? &(Canvas){frame->framebuffer, 0, frame->width, frame->height}
                     : pass_canvas(drawing, to),
             EVERYWHERE, BLEND_NONE);
    pass_use(drawing, program);
    if (program == PROGRAM_ENLARGE)
        glUniform2f(0, 1 / (float)frame->width, 1 / (float)frame->height);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void draw_tone(Drawing *drawing)
{
    pass_on(drawing, TARGET_LIGHT, drawing->settings[GRAPHICS_BLOOM] ? PROGRAM_BLOOMING_TONE : PROGRAM_TONE,
            TARGET_TONED,
            drawing->settings[GRAPHICS_SMOOTHING] == SMOOTHING_OFF &&
                drawing->settings[GRAPHICS_SCALE] == 100);
}

// Halton's sequence, from 0 to 1.
static float spread_evenly(uint32_t index, uint32_t base)
{
    float sum = 0;
    for (uint32_t divisor = base; index; index /= base, divisor *= base)
        sum += (float)(index % base) / (float)divisor;
    return sum;
}

View film_begin(Film *film, const Frame *frame, const Graphics *graphics)
{
    const bool is_temporal = graphics->values[GRAPHICS_SMOOTHING] == SMOOTHING_TEMPORAL;
    film->has_history &=
        !targets_resize(&film->targets, frame->width, frame->height, graphics) && is_temporal;
    film->unchanged_frames = frame->is_unchanged ? film->unchanged_frames + 1 : 0;
    film->frames++;
    View view = view_of(&frame->camera, film->targets.size[0], film->targets.size[1]);
    for (uint32_t i = 0; i < 2 && is_temporal; i++)
        view.jitter[i] = (2 * spread_evenly(film->frames % JITTERS + 1, 2 + i) - 1) / (float)view.pixels[i];
    return view;
}

static bool is_animated(const Drawing *drawing)
{
    return drawing_has_weather(drawing) || drawing->particles->count ||
           (drawing->water_level > 0 && drawing->settings[GRAPHICS_WAVES]);
}

static Target accumulate(const Drawing *drawing)
{
    Film *film = drawing->film;
    const View *view = &drawing->draws->view;
    const Target now = TARGET_HISTORY + film->frames % 2;
    Matrix last = view_projection(film->has_history ? &film->view : view);
    for (int i = 0; i < 12 && film->has_history; i++)
        last.at[3][i % 4] += last.at[i / 4][i % 4] * (float)(view->eye[i / 4] - film->view.eye[i / 4]);
    pass_bind(drawing, UNIT_SECOND_INPUT, TARGET_HISTORY + (film->frames + 1) % 2);
    pass_use(drawing, PROGRAM_TEMPORAL);
    glUniformMatrix4fv(0, 1, GL_FALSE, last.at[0]);
    // While nothing changes, what only some samples see is trusted too.
    const bool rests = film->unchanged_frames > 2 && !is_animated(drawing);
    glUniform2f(1, !film->has_history ? 0 : rests ? 12.0F : 5.0F, rests ? 0.25F : 0.02F);
    pass_on(drawing, TARGET_TONED, PROGRAM_TEMPORAL, now, false);
    film->view = *view;
    film->view.jitter[0] = film->view.jitter[1] = 0;
    film->has_history = true;
    return now;
}

void draw_smoothing(Drawing *drawing)
{
    const int smoothing = drawing->settings[GRAPHICS_SMOOTHING];
    const bool is_whole = drawing->settings[GRAPHICS_SCALE] == 100;
    if (smoothing == SMOOTHING_EDGES)
        pass_on(drawing, TARGET_TONED, PROGRAM_SMOOTH, TARGET_SMOOTHED, is_whole);
    if (smoothing == SMOOTHING_TEMPORAL || !is_whole)
        pass_on(drawing,
                smoothing == SMOOTHING_TEMPORAL ? accumulate(drawing)
                : smoothing                     ? TARGET_SMOOTHED
                                                : TARGET_TONED,
                PROGRAM_ENLARGE, TARGET_COUNT, true);
}

bool drawing_is_settled(const Drawing *drawing)
{
    const Film *film = drawing->film;
    const bool is_metered = !drawing->settings[GRAPHICS_EXPOSURE] || drawing->frame->is_still ||
                            film->unchanged_frames >= drawing->passes->meter_delay;
    return is_metered && !is_animated(drawing) && fabsf(film->exposure / film->wanted_exposure - 1) < 0.02F &&
           (drawing->settings[GRAPHICS_SMOOTHING] != SMOOTHING_TEMPORAL ||
            film->unchanged_frames >= SETTLING_FRAMES);
}
