// physics/machines/tuning.h: the fields of a machine's component, finite and within reason.
#pragma once

#include "world/mechanisms.h"

// Each is in its field's own unit. Those that a component does not have are zero.
typedef struct {
    bool enabled, reversed, in_shares, discoverable;
    float damping, speed, power, force_limit, top_speed;
    // Joints.
    bool has_limit;
    float limit, target, active_damping, exponent, easing, smooth_time, frequency, damping_ratio;
    // Wheel joints.
    bool steers, suspends, drives_alone, can_brake, takes_correction;
    float steer, steer_limit, stiffness, suspension_damping, suspension_offset, suspension_length,
        hub_distance;
    // Engines.
    bool is_manual, manual_brake, is_tank, rights_itself;
    bool finds_wheels, finds_thrusters, finds_gyroscopes, finds_wings;
    float manual_drive, manual_steer, manual_pitch, manual_roll;
    float drive_rate, accelerating, braking, coasting, steer_rate, steer_falloff, steering_centre, tank_speed;
    float water_drive, water_steering, lift_factor, thrust_factor, roll_rate, pitch_rate, yaw_rate,
        response_time;
    // Thrusters, gyroscopes and wings.
    float application, throttle, pitch, yaw, role, direction, lift, drag, stall, most_deflection, deflection;
    Vec3 axis;
    // Weights, and an engine's ballast.
    float mass, mass_height;
    Vec3 mass_size, mass_offset;
    // Drivetrains.
    float engagement, ratio;
    bool is_locked, is_crossed;
} Tuning;

// A field that an older save lacks has its usual value.
Tuning tuning_of(const Mechanism *mechanism, const Blob *data);
