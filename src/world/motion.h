// world/motion.h: where an entity is, and how it moves.
#pragma once

#include "base/vector.h"

// The part of an entity that the simulation changes.
typedef struct {
    Pose pose;
    Vec3 velocity, angular_velocity;
    bool is_asleep;
} EntityMotion;

// Of a point of the world that moves with it.
static inline Vec3 motion_velocity_at(EntityMotion motion, Vec3 point)
{
    return vec3_add(motion.velocity,
                    vec3_cross(motion.angular_velocity, vec3_sub(point, motion.pose.position)));
}
