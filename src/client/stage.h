// client/stage.h: the thread that draws. It has the OpenGL context, so the main thread stays free to take
// input as it comes, however long a frame takes.
#pragma once

#include "client/shot.h"
#include "client/window.h"

typedef struct Stage Stage;

// `window` and `jobs` must outlive it.
MUST_USE Err stage_open(const Window *window, Jobs *jobs, Stage **out, Error *error);
void stage_close(Stage *stage);

// The prepare step: returns once the renderer has read the game's world and interface, and then draws while
// the caller goes on. `shot` must stay as it is until the frame is done. An SDL_EVENT_USER tells of that.
// The world alone is also written to `screenshot_path`, as a PNG or by its name an HDR, unless that is NULL;
// it too must last.
void stage_show(Stage *stage, Play *play, const Shot *shot, const char *screenshot_path);

typedef struct {
    RenderStats stats;
    int64_t duration; // nanoseconds
    Error screenshot_failure, photo_failure;
    int photo_samples;
} FrameReport;

// False while a frame is being drawn. Otherwise reports on the last one.
bool stage_is_free(Stage *stage, FrameReport *out);
// These two only while it is free.
bool stage_has_news(Stage *stage);               // a photo has come further
GraphicsPreset stage_preset(const Stage *stage); // that suits its driver
