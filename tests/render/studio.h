// A renderer with no window, which counts OpenGL's complaints.
#pragma once

#include "render/gl.h"
#include "render/headless.h"
#include "render/shades.h"
#include "render/still.h"
#include "support/bricks.h"
#include "support/test.h"
#include "world/builder.h"

enum { WIDTH = 240, HEIGHT = 160 };

typedef struct {
    Headless *headless;
    Jobs *jobs;
    Renderer *renderer;
    Canvas canvas;
    int driver_errors;
} Studio;

// Those that are given a picture by value free it.
int open_studio(void **state);
int close_studio(void **state);
Picture draw(Studio *studio, const World *world, Frame frame);
Picture draw_afresh(Studio *studio, const World *world, Camera camera);
const uint8_t *pixel_at(const Picture *picture, int x, int y);
Vec3 light_in_middle(Picture picture);
double difference(Picture a, Picture b);
bool is_red(const uint8_t *pixel);
bool is_glowing_red(const uint8_t *pixel);
Brick painted(Brick brick, uint32_t color, MaterialId material);
World *heap_at(Int3 centre);

Graphics
plain_graphics(void); // shadows, lamps, glass and weather, with no effect that reaches across the picture
void set_graphics(Studio *studio, Graphics graphics);
Graphics graphics_with(GraphicsSetting setting, int value); // the plain ones, but for that
Environment environment_of(const char *settings);
LightPicture draw_light(Studio *studio, const World *world, Frame frame); // afresh
Vec3 mean_light(LightPicture picture, int x, int y, int reach); // around that pixel, from the bottom left
BrickId add_box(World *world, Int3 half, Int3 centre, uint32_t color, MaterialId material);
