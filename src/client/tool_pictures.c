// The tools' pictures, which are a few rounded boxes each.
#include "client/screens.h"

// clang-format off
#define STEEL {205, 212, 224, 255}
#define WOOD {214, 150, 84, 255}
#define BLUE {96, 176, 255, 255}
#define LIGHT {255, 226, 122, 255}
#define RED {240, 69, 58, 255}
#define PAINT {0} // the player's
// clang-format on

enum { DRAWN_SIZE = 54 }; // of the square that the strokes are laid out for

// In points from the picture's middle.
typedef struct {
    float x, y, width, height, radius;
    Rgba color;
    float angle; // of its own
} Stroke;

// clang-format off
static const struct {
    float angle;
    Stroke strokes[10];
} pictures[TOOL_COUNT] = {
    [TOOL_PLACER] = {0, {{-8, -9, 10, 7, 2, PAINT, 0}, {8, -9, 10, 7, 2, PAINT, 0}, {0, 2, 34, 20, 3, PAINT, 0},
                         {0, 9, 34, 6, 3, {0, 0, 0, 50}, 0}}},
    [TOOL_PAINTER] = {0.6F, {{13, -7, 3, 12, 1, STEEL, 0}, {7, -2, 15, 3, 1, STEEL, 0}, {0, 1, 3, 9, 1, STEEL, 0},
                             {0, 11, 6, 15, 2.5F, WOOD, 0}, {0, -12, 29, 3, 1, STEEL, 0}, {-1, -12, 23, 11, 3, PAINT, 0}}},
    [TOOL_HAMMER] = {0.6F, {{0, 2, 6, 34, 2.5F, WOOD, 0}, {1, -10, 24, 9, 2, STEEL, 0}, {-10, -10, 7, 13, 2, STEEL, 0}}},
    [TOOL_RESIZER] = {0, {{-8, 7, 17, 17, 3, PAINT, 0}, {7, -8, 22, 3.5F, 1.5F, STEEL, -PI / 4},
                          {10, -15, 13, 3.5F, 1.5F, STEEL, 0}, {14.5F, -10.5F, 3.5F, 13, 1.5F, STEEL, 0}}},
    [TOOL_SELECTOR] = {0, {{0, -1, 15, 13, 2, PAINT, 0},
                           {-11, -15, 11, 3, 1, BLUE, 0}, {-15, -11, 3, 11, 1, BLUE, 0}, {11, -15, 11, 3, 1, BLUE, 0},
                           {15, -11, 3, 11, 1, BLUE, 0}, {-11, 13, 11, 3, 1, BLUE, 0}, {-15, 9, 3, 11, 1, BLUE, 0},
                           {11, 13, 11, 3, 1, BLUE, 0}, {15, 9, 3, 11, 1, BLUE, 0}}},
    [TOOL_APPLICATOR] = {0, {{0, 4, 11, 10, 2, LIGHT, 0}, {0, -6, 22, 22, 11, LIGHT, 0}, {0, 10.5F, 11, 3, 1, STEEL, 0},
                             {0, 14.5F, 8, 3, 1.5F, STEEL, 0}, {-17, -7, 6, 2.5F, 1, LIGHT, 0}, {17, -7, 6, 2.5F, 1, LIGHT, 0},
                             {-12, -18, 6, 2.5F, 1, LIGHT, PI / 4}, {12, -18, 6, 2.5F, 1, LIGHT, -PI / 4}}},
    [TOOL_MANIPULATOR] = {0, {{0, 8, 15, 14, 2, PAINT, 0}, {0, -17, 6, 10, 2, WOOD, 0}, {0, -11, 20, 5, 2, STEEL, 0},
                              {-12, -5, 4, 16, 2, STEEL, 0.5F}, {12, -5, 4, 16, 2, STEEL, -0.5F},
                              {-13, 7, 4, 15, 2, STEEL, -0.35F}, {13, 7, 4, 15, 2, STEEL, 0.35F}}},
    [TOOL_DRAFTER] = {0, {{0, 7, 26, 20, 1, STEEL, 0}, {-8, -9, 25, 5, 2, RED, -0.72F}, {8, -9, 25, 5, 2, RED, 0.72F},
                          {0, -4, 15, 10, 1, STEEL, 0}, {-5, 11, 7, 12, 1, WOOD, 0}, {6, 6, 7, 7, 1, BLUE, 0}}},
    [TOOL_CONNECTOR] = {0, {{-7, -12, 16, 4, 2, RED, 0}, {0, -1, 4, 26, 2, RED, 0}, {7, 10, 16, 4, 2, RED, 0},
                            {-15, -12, 12, 12, 3, STEEL, 0}, {15, 10, 12, 12, 3, STEEL, 0}, {-15, -12, 5, 5, 2.5F, RED, 0},
                            {15, 10, 5, 5, 2.5F, RED, 0}}},
};
// clang-format on

void tool_show_picture(Ui *ui, Rect square, Tool tool, Rgb paint)
{
    const float angle = pictures[tool].angle, scale = square.width / DRAWN_SIZE;
    const float x = square.x + square.width / 2, y = square.y + square.height / 2 + 2 * scale;
    for (size_t i = 0; i < COUNT_OF(pictures[tool].strokes) && pictures[tool].strokes[i].width > 0; i++) {
        const Stroke *stroke = &pictures[tool].strokes[i];
        const Rect centre = {x + scale * (stroke->x * cosf(angle) - stroke->y * sinf(angle)),
                             y + scale * (stroke->x * sinf(angle) + stroke->y * cosf(angle)), 0, 0};
        ui_box(ui, rect_centred(centre, scale * stroke->width, scale * stroke->height),
               (BoxStyle){.color = stroke->color.a ? stroke->color : rgba_of(paint, 255),
                          .radius = scale * stroke->radius,
                          .angle = angle + stroke->angle});
    }
}
