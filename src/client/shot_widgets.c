// What scripts show in the world: markers, and rings of light.
#include "client/shot.h"

enum { RING_PANELS = 64, RING_HEIGHT = 400, RIM_HEIGHT = 4 };

static void add_ring(Shot *shot, const Widget *ring)
{
    const int height = (int)float_min(RING_HEIGHT, 10 + ring->amount / 2),
              half = (int)ceilf(ring->amount * tanf(PI / RING_PANELS));
    for (int i = 0; i < RING_PANELS; i++) {
        const float angle = 2 * PI * (float)i / RING_PANELS;
        const Pose frame = {vec3_add_scaled(ring->at, direction_of(angle, 0), ring->amount),
                            quat_about(vec3(0, 0, 1), angle)};
        array_push(
            &shot->outlines,
            (Outline){
                frame, {int3(0, -half, RIM_HEIGHT), int3(1, half, height)}, ring->color, 1, 0.26F, false});
        array_push(
            &shot->outlines,
            (Outline){frame, {int3(0, -half, 0), int3(2, half, RIM_HEIGHT)}, ring->color, 1, 0.8F, false});
    }
}

void shot_add_widgets(Shot *shot, const Play *play)
{
    const WidgetList *all = &play->replica.match.widgets;
    for (const Widget *widget = all->items; widget < array_end(all); widget++) {
        if (widget->kind == WIDGET_RING)
            add_ring(shot, widget);
        else if (widget->kind == WIDGET_MARKER)
            shot_add_label(shot, play, widget->at,
                           (Label){widget->text, .color = {255, 255, 255}, .dot = widget->color, .opacity = 1,
                                   .stands_clear = true});
    }
}
