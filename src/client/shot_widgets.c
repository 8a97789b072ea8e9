// What scripts show in the world: markers, and rings of light.
#include "client/shot.h"

enum { RING_PANELS = 72, RING_HEIGHT = 500, RING_BANDS = 4 };

static void add_ring(Shot *shot, const Widget *ring)
{
    const float height = float_min(RING_HEIGHT, 20 + ring->amount * 2) / RING_BANDS;
    for (int i = 0; i < RING_PANELS * RING_BANDS; i++) {
        const int band = i / RING_PANELS;
        const Vec3 foot = vec3_add(ring->at, vec3(0, 0, height * (float)band)),
                   from =
                       vec3_add_scaled(foot, direction_of(2 * PI * (float)i / RING_PANELS, 0), ring->amount),
                   to = vec3_add_scaled(foot, direction_of(2 * PI * (float)(i + 1) / RING_PANELS, 0),
                                        ring->amount);
        array_push(&shot->decals, (Decal){from, vec3_sub(to, from), vec3(0, 0, height), .color = ring->color,
                                          .opacity = (uint8_t)(96 - 22 * band)});
        if (!band)
            array_push(&shot->decals, (Decal){vec3_add(from, vec3(0, 0, 2)), vec3_sub(to, from),
                                              .half_width = 1.5F, .color = ring->color, .opacity = 255});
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
