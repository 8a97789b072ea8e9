#include "physics/machines/tuning.h"

#include "world/component_types.h"

#include <stddef.h>
#include <string.h>

enum { USUAL_SUSPENSION_LENGTH = 10, MOST_LENGTH = 10000 };

typedef struct {
    const char *field;
    size_t offset;
    enum { AS_BOOL, AS_FLOAT, AS_VECTOR } form;
    float least, most;
} Setting;

// clang-format off
#define SWITCH(member, field) {field, offsetof(Tuning, member), AS_BOOL, 0, 1}
#define NUMBER(member, field, least, most) {field, offsetof(Tuning, member), AS_FLOAT, least, most}
#define VECTOR(member, field, least) {field, offsetof(Tuning, member), AS_VECTOR, least, MOST_LENGTH}

static const Setting settings[] = {
    SWITCH(enabled, "bEnabled"),
    SWITCH(reversed, "bReversed"),
    SWITCH(in_shares, "bAnglesArePercentages"),
    SWITCH(in_shares, "bPositionsArePercentages"),
    SWITCH(discoverable, "bDiscoverable"),
    NUMBER(damping, "Damping", 0, 100000),
    SWITCH(has_limit, "bLimitAngle"),
    NUMBER(limit, "LimitAngle", 0, 179),
    NUMBER(speed, "Speed", -3000, 3000),
    NUMBER(power, "Power", 0, 1e+07F),
    NUMBER(target, "TargetAngle", -1e+06F, 1e+06F),
    NUMBER(target, "TargetPosition", -1e+06F, 1e+06F),
    NUMBER(active_damping, "ActiveDamping", 0, 1e+07F),
    NUMBER(force_limit, "ForceLimit", 0, 1e+09F),
    NUMBER(top_speed, "TopSpeed", 0, 100000),
    NUMBER(exponent, "Exponent", 0, 100),
    NUMBER(easing, "InterpMode", 0, 2),
    NUMBER(smooth_time, "SmoothTime", 0, 10000),
    NUMBER(frequency, "Frequency", 0, 30),
    NUMBER(damping_ratio, "DampingRatio", 0, 100),
    NUMBER(speed, "DriveSpeed", -3000, 3000),
    NUMBER(power, "DrivePower", 0, 1e+07F),
    SWITCH(steers, "bSteerEnabled"),
    NUMBER(steer, "Steer", -1, 1),
    NUMBER(steer_limit, "SteerLimitDegree", 0, 90),
    SWITCH(suspends, "bSuspensionEnabled"),
    NUMBER(stiffness, "SuspensionStiffness", 0, 1e+06F),
    NUMBER(suspension_damping, "SuspensionDamping", 0, 100000),
    NUMBER(suspension_offset, "SuspensionOffset", -1000, 1000),
    NUMBER(suspension_length, "SuspensionLength", 0, 1000),
    NUMBER(hub_distance, "JointDistance", -1000, 1000),
    SWITCH(drives_alone, "bDriveWhenNotAttachedToEngine"),
    SWITCH(can_brake, "bCanBrake"),
    SWITCH(takes_correction, "bAllowEngineSteerCorrect"),
    NUMBER(engagement, "Engagement", 0, 1), NUMBER(force_limit, "MaxTorque", 0, 1e+09F), NUMBER(ratio, "Ratio", -100, 100),
    SWITCH(is_locked, "bLocked"), SWITCH(is_crossed, "bCrossedBelt"), NUMBER(limit, "LockAngle", 0, 175),
    SWITCH(is_manual, "bEnableManualControl"),
    NUMBER(manual_drive, "ManualInput_Drive", -1, 1),
    NUMBER(manual_steer, "ManualInput_Steer", -1, 1),
    NUMBER(manual_pitch, "ManualInput_Pitch", -1, 1),
    NUMBER(manual_roll, "ManualInput_Roll", -1, 1),
    SWITCH(manual_brake, "bManualInput_Brake"),
    SWITCH(finds_wheels, "bAutodiscoverWheels"),
    SWITCH(finds_thrusters, "bAutodiscoverThrusters"),
    SWITCH(finds_gyroscopes, "bAutodiscoverGyroscopes"),
    SWITCH(finds_wings, "bAutodiscoverAerodynamicSurfaces"),
    NUMBER(mass, "CustomMass", 0, 1e+06F),
    NUMBER(mass_height, "CustomMassVerticalOffset", -10, 10),
    NUMBER(drive_rate, "DriveInterpSpeed", 0, 60),
    NUMBER(accelerating, "DriveAcceleratingPowerMultiplier", 0, 1000),
    NUMBER(braking, "DriveBrakingPowerMultiplier", 0, 1000),
    NUMBER(coasting, "DriveDampingMultiplier", 0, 1000),
    NUMBER(steer_rate, "SteerInterpSpeed", 0, 60),
    NUMBER(steer_falloff, "SteerLimitSpeedFalloff", 0, 100),
    NUMBER(steering_centre, "CenterOfSteering", -10, 10),
    SWITCH(is_tank, "bTankSteering"),
    NUMBER(tank_speed, "TankSteerSpeedMultiplier", 0, 10),
    SWITCH(rights_itself, "bAutoRight"),
    NUMBER(water_drive, "WaterDriveForce", 0, 5000),
    NUMBER(water_steering, "WaterSteeringForce", 0, 5000),
    NUMBER(top_speed, "FlightTopSpeed", 0, 100000),
    NUMBER(lift_factor, "LiftMultiplier", 0, 100),
    NUMBER(thrust_factor, "ThrustMultiplier", 0, 100),
    NUMBER(roll_rate, "ArcadeRollRate", 0, 720),
    NUMBER(pitch_rate, "ArcadePitchRate", 0, 720),
    NUMBER(yaw_rate, "ArcadeYawRate", 0, 720),
    NUMBER(response_time, "ArcadeResponseTime", 0.05F, 100),
    NUMBER(power, "Force", -1e+07F, 1e+07F),
    NUMBER(application, "ForceApplication", 0, 2),
    NUMBER(throttle, "Throttle", -1, 1),
    NUMBER(pitch, "Pitch", -360, 360),
    NUMBER(yaw, "Yaw", -360, 360),
    NUMBER(power, "Strength", 0, 3000),
    NUMBER(force_limit, "MaxForce", 0, 1e+09F),
    NUMBER(role, "Role", 0, 4),
    NUMBER(direction, "AerodynamicDirection", 0, 5),
    NUMBER(lift, "LiftCoefficient", 0, 100),
    NUMBER(drag, "DragCoefficient", 0, 100),
    NUMBER(stall, "StallAngle", 1, 89),
    NUMBER(most_deflection, "MaxDeflection", 0, 89),
    NUMBER(deflection, "Deflection", -89, 89),
    NUMBER(mass, "Mass", 0, 1e+06F),
    VECTOR(axis, "TargetAxis", -MOST_LENGTH),
    VECTOR(mass_size, "MassSize", 1),
    VECTOR(mass_offset, "MassOffset", -MOST_LENGTH),
};
// clang-format on

static float within(const Setting *setting, Value value)
{
    const double number = value_as_real(value);
    return (float)fmin(fmax(isnan(number) ? 0 : number, setting->least), setting->most);
}

static void take(Tuning *tuning, const Setting *setting, Value value)
{
    void *member = (char *)tuning + setting->offset;
    if (setting->form == AS_BOOL)
        *(bool *)member = value_as_integer(value);
    else if (setting->form == AS_FLOAT)
        *(float *)member = within(setting, value);
    else
        *(Vec3 *)member =
            vec3(within(setting, value_field(value, "X")), within(setting, value_field(value, "Y")),
                 within(setting, value_field(value, "Z")));
}

Tuning tuning_of(const Mechanism *mechanism, const Blob *data)
{
    Tuning tuning = {.suspension_length = USUAL_SUSPENSION_LENGTH, .direction = SIDE_Z_POS};
    const bool is_renamed = mechanism->role == MECHANISM_WING && !component_type_find(mechanism->component);
    Blob *whole = component_make(is_renamed ? mechanism_of_asset("PB_AerodynamicSurface")->component
                                            : mechanism->component,
                                 value_of(data));
    Value field;
    for (ValueWalk walk = value_walk(value_of(whole)); value_next(&walk, &field);)
        for (size_t i = 0; i < COUNT_OF(settings); i++)
            if (settings[i].field[0] == field.field[0] && strcmp(settings[i].field, field.field) == 0)
                take(&tuning, &settings[i], field);
    blob_release(whole);
    return tuning;
}
