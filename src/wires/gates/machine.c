// The ports of joints and vehicles that are no fields. physics/machines.h gives them their behaviour.
#include "wires/gates/device.h"
#include "wires/gates/families.h"

// clang-format off
#define MACHINE(kind, key) .variant = (kind), .role = ROLE_DEVICE, .type = "Component_" key
#define JOINT(key, help, ...) {key, help, .outputs = {__VA_ARGS__}, MACHINE(DEVICE_MACHINE, key)}
#define CONTROL LATE("Control_DriveAndSteer", CONTROL, 0)
#define STEERED(key, help) {key, help, {CONTROL}, MACHINE(DEVICE_MACHINE, key)}
#define SURFACE(key, help) {key, help, {CONTROL}, .variant = DEVICE_MACHINE, .role = ROLE_DEVICE, .type = "BrickComponentType_" key}
#define ANGLE PORT("CurrentAngle", FLOAT)
#define POSITION PORT("CurrentPosition", FLOAT)
#define STOPPED PORT("bStopped", BOOL)
#define TURNING PORT("Angle", FLOAT), PORT("Speed", FLOAT), PORT("Torque", FLOAT)
#define WELDED PORT("bWelded", BOOL)

const Gate machine_gates[] = {
    JOINT("Internal_Bearing", "Turns freely.", ANGLE),
    JOINT("Internal_Motor", "Turns at a speed.", ANGLE),
    JOINT("Internal_Servo", "Turns to an angle, and holds it.", ANGLE, STOPPED),
    JOINT("Internal_BrickyardSpring", "Springs back to an angle.", ANGLE),
    JOINT("Internal_RigidBearing", "Is turned to an angle, whatever is in the way.", ANGLE, STOPPED, WELDED),
    JOINT("Internal_Slider", "Slides freely.", POSITION),
    JOINT("Internal_MotorSlider", "Slides at a speed.", POSITION),
    JOINT("Internal_ServoSlider", "Slides to a position, and holds it.", POSITION, STOPPED),
    JOINT("Internal_BrickyardSpringSlider", "Springs back to a position.", POSITION),
    JOINT("Internal_RigidSlider", "Is moved to a position, whatever is in the way.", POSITION, STOPPED, WELDED),
    JOINT("Internal_BrickyardClutch", "Turns freely, or holds, as far as it is engaged.", ANGLE),
    {"Internal_BrickyardDrive", "Is turned by an engine.", {CONTROL}, {ANGLE}, MACHINE(DEVICE_MACHINE, "Internal_BrickyardDrive")},
    JOINT("Internal_BrickyardGear", "A gear, worm, axle or CV joint. It tells of its shaft.", TURNING),
    JOINT("Internal_BrickyardRack", "A rack. It tells of its slider.", PORT("Position", FLOAT), PORT("Speed", FLOAT), PORT("Force", FLOAT)),
    {"Internal_BrickyardPulley", "A wire between the Belt ports of two pulleys is a belt.", {LATE("Belt", CONTROL, 0)},
     {TURNING, PORT("Belt", CONTROL)}, MACHINE(DEVICE_MACHINE, "Internal_BrickyardPulley")},
    {"Internal_BrickyardDifferential", "Shares a shaft's torque between two others.", MACHINE(DEVICE_MACHINE, "Internal_BrickyardDifferential")},
    {"Internal_BrickyardSteeringWheel", "Turns its shaft as an engine's driver steers.", {CONTROL}, {TURNING},
     MACHINE(DEVICE_MACHINE, "Internal_BrickyardSteeringWheel")},
    STEERED("Internal_Joint_Wheel", "Drives, steers and springs a wheel."),
    STEERED("Internal_Joint_Wheel_Suspension", "The same, with the length of its suspension to choose."),
    STEERED("Internal_Thruster", "Pushes away from its nozzle."),
    STEERED("Internal_Gyroscope", "Turns its top toward an axis."),
    SURFACE("Internal_AerodynamicSurface", "A wing."),
    SURFACE("Internal_AerodynamicSurfaceVertical", "A fin."),
    {"Internal_WeightBrick", "Adds a box of mass to its grid.", MACHINE(DEVICE_MACHINE, "Internal_WeightBrick")},
    {"Internal_Seat", "A player sits in it.", .outputs = {PORT("bIsOccupied", BOOL), PORT("SittingCharacter", OBJECT)},
     MACHINE(DEVICE_SEAT, "Internal_Seat")},
    {"Internal_WheelEngine", "Drives a vehicle as its driver asks.", {LATE("Character", OBJECT, 0)},
     {PORT("Speed", FLOAT), PORT("bStalling", BOOL), PORT("Control_DriveAndSteer", CONTROL)}, MACHINE(DEVICE_ENGINE, "Internal_WheelEngine")},
    {"Internal_InputSplitter", "Gives a player's controls. Pitch and yaw are their look, from -1 to 1.", {LATE("Character", OBJECT, 0)},
     {PORT("InputForward", FLOAT), PORT("InputRight", FLOAT), PORT("InputUp", FLOAT), PORT("InputPitch", FLOAT), PORT("InputYaw", FLOAT),
      PORT("bPressedJump", BOOL), PORT("bPressedC", BOOL), PORT("bPressedE", BOOL), PORT("bPressedQ", BOOL),
      PORT("bPressedLeftMouse", BOOL), PORT("bPressedRightMouse", BOOL)},
     MACHINE(DEVICE_SPLITTER, "Internal_InputSplitter"), .data_type = "Internal_InputSplitter_V2"},
    {0},
};
// clang-format on
