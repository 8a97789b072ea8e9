#include "client/zone_signs.h"
#include "base/words.h"

enum { NEAR_UNITS = 900, MOST_SHOWN = 8, LABEL_HEIGHT = 40, COLOR_OPEN = 0x5cd684, COLOR_CLOSED = 0xff6860 };

static double volume_of(Box box)
{
    return ((double)box.max.x - box.min.x) * ((double)box.max.y - box.min.y) *
           ((double)box.max.z - box.min.z);
}

const ZoneSign *zone_in_the_way(const ZoneSignList *zones, Box box)
{
    double smallest_open = INFINITY;
    for (size_t i = 0; i < zones->count; i++) {
        const ZoneSign *zone = &zones->items[i];
        if (zone->may_build && box_equal(box_union(zone->box, box), zone->box))
            smallest_open = fmin(smallest_open, volume_of(zone->box));
    }
    for (size_t i = 0; i < zones->count; i++) {
        const ZoneSign *zone = &zones->items[i];
        if (!zone->may_build && box_overlaps(zone->box, box) && volume_of(zone->box) <= smallest_open)
            return zone;
    }
    return NULL;
}

static Vec3 nearest_in(Box box, Vec3 point)
{
    return vec3_min(vec3_max(point, vec3_of(box.min)), vec3_of(box.max));
}

typedef struct {
    const ZoneSign *zone;
    float distance;
} Near;

static int compare_near(const void *a, const void *b)
{
    const Near *first = a, *second = b;
    return first->distance != second->distance ? COMPARE(first->distance, second->distance)
                                               : COMPARE(first->zone, second->zone);
}

static void add_zone(Shot *shot, const Play *play, Near near)
{
    const ZoneSign *zone = near.zone;
    const Rgb color = rgb_hex(zone->may_build ? COLOR_OPEN : COLOR_CLOSED);
    const float strength = float_min(3 * (1 - near.distance / NEAR_UNITS), 1);
    Box box = zone->box;
    box.min.z = int_min(int_max(box.min.z, 0), box.max.z); // the ground would hide its lower edges
    array_push(&shot->outlines, (Outline){pose_identity(), box, color, 1 - strength,
                                          near.distance > 0 ? 0.1F * strength : 0, false});
    if (near.distance == 0) { // the status names it
        if (!shot->prospect.zone || volume_of(zone->box) < volume_of(shot->prospect.zone->box))
            shot->prospect.zone = zone;
        return;
    }
    // On its wall, about where the player is heading.
    const Vec3 feet = play->player.position;
    Vec3 at = nearest_in(box, vec3_add_scaled(feet, direction_of(play->controls.yaw, 0), near.distance));
    at.z = float_min(at.z + 1.5F * LABEL_HEIGHT, (float)box.max.z);
    shot_add_label(shot, play, at,
                   (Label){.text = zone->name,
                           .note = zone->may_build ? _("You may build here") : _("Closed to you"),
                           .color = {246, 248, 252},
                           .dot = color,
                           .opacity = strength});
}

void zone_signs_add(Shot *shot, const Play *play)
{
    const ZoneSignList *zones = &play->replica.zones;
    const Vec3 middle = vec3_add(play->player.position, vec3(0, 0, LABEL_HEIGHT / 2.0F));
    ARRAY(Near) near = {0};
    for (size_t i = 0; i < zones->count; i++) {
        const float distance = vec3_length(vec3_sub(nearest_in(zones->items[i].box, middle), middle));
        if (distance < NEAR_UNITS)
            array_push(&near, (Near){&zones->items[i], distance});
    }
    array_sort(&near, compare_near);
    for (size_t i = 0; i < near.count && i < MOST_SHOWN; i++)
        add_zone(shot, play, near.items[i]);
    array_free(&near);
}
