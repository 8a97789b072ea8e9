// Buoyancy and the drag of water, from a few buoys for each body.
#include "physics/machines/inside.h"

// The share of a displaced mass's speed that is lost in a second.
#define HEAVE_DRAG 6.0F
#define SLIDE_DRAG 0.05F
#define FORM_DRAG 0.25F // times speed over length: so a long hull goes forward more easily than sideways
#define KEEL_DRAG 0.02F // times speed, across a hull

void body_float(Machines *machines, Body *body)
{
    const float level = machines->water_level;
    body->wetness = 0;
    if (level <= 0 || body->kind != BODY_LOOSE || body_extent(machines->space, body->id).min.z >= level)
        return;
    if (!body->buoys.count)
        hull_find_buoys(physics_maker(machines->physics), machines->world, body->index, &body->hull,
                        &body->buoys);
    const Quat turn = body->motion.pose.rotation, back = quat_inverse(turn);
    const Vec3 up = quat_rotate(back, vec3(0, 0, 1)),
               size = vec3_max(vec3_sub(body->hull.bounds.max, body->hull.bounds.min), vec3(1, 1, 1));
    const float longest = float_max(size.x, float_max(size.y, size.z));
    float volume = 0;
    for (size_t i = 0; i < body->buoys.count; i++)
        volume += body->buoys.items[i].volume;
    for (size_t i = 0; i < body->buoys.count; i++) {
        const Buoy *buoy = &body->buoys.items[i];
        const Vec3 centre = pose_apply(body->motion.pose, buoy->centre);
        const float half =
            fabsf(up.x) * buoy->half.x + fabsf(up.y) * buoy->half.y + fabsf(up.z) * buoy->half.z;
        const float wet = float_clamp((level - centre.z + half) / (2 * half), 0, 1),
                    displaced = WATER_DENSITY * buoy->volume * wet;
        if (wet == 0)
            continue;
        body->wetness += wet * buoy->volume / volume;
        const Vec3 velocity = motion_velocity_at(body->motion, centre);
        // Drag may stop the buoy's share of the body within a tick, and no more.
        const float most = 0.5F * body->hull.mass.kilograms * buoy->volume / volume / displaced;
        Vec3 slowing = quat_rotate(back, velocity);
        for (int axis = 0; axis < 3; axis++) {
            const float keel = (1 - size.axis[axis] / longest) * KEEL_DRAG * vec3_length(velocity);
            const float rate = SLIDE_DRAG + keel + HEAVE_DRAG * up.axis[axis] * up.axis[axis] +
                               FORM_DRAG * fabsf(slowing.axis[axis]) / size.axis[axis];
            slowing.axis[axis] *= -float_min(rate * MACHINE_TICK, most);
        }
        const Vec3 change =
            vec3_add(quat_rotate(turn, slowing), vec3(0, 0, GRAVITY * body->buoyancy * MACHINE_TICK));
        body_push(machines->space, body->id, vec3_scale(change, displaced), centre);
    }
}
