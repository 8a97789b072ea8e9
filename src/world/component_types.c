#include "world/component_types.h"

#include <stdio.h>
#include <string.h>

// clang-format off
#define FIELDS(...) (const FieldType[]){__VA_ARGS__, {0}}
#define FLAG(name, preset) {name, VALUE_BOOL, preset, NULL, NULL}
#define BYTE(name, preset) {name, VALUE_U8, preset, NULL, NULL}
#define WHOLE(name, preset) {name, VALUE_I32, preset, NULL, NULL}
#define REAL(name, preset) {name, VALUE_F32, preset, NULL, NULL}
#define TEXT(name) {name, VALUE_TEXT, 0, NULL, NULL}
#define CHOICE(name, type) {name, VALUE_ENUM, 0, type, NULL}
#define ASSET(name, kind, type) {name, kind, 0, type, NULL}
#define STRUCT(name, type, ...) {name, VALUE_STRUCT, 0, type, FIELDS(__VA_ARGS__)}
#define LIST(name, type, ...) {name, VALUE_ARRAY, 0, type, FIELDS(__VA_ARGS__)}
#define WHITE BYTE("B", 255), BYTE("G", 255), BYTE("R", 255), BYTE("A", 255)
#define ROTATOR(name, pitch) STRUCT(name, "Rotator3f", REAL("Pitch", pitch), REAL("Yaw", 0), REAL("Roll", 0))
#define POINT(name, x, y, z) STRUCT(name, "IntVector", WHOLE("X", x), WHOLE("Y", y), WHOLE("Z", z))
#define WIDE(name, preset) {name, VALUE_F64, preset, NULL, NULL}
#define VECTOR(name, x, y, z) STRUCT(name, "Vector", WIDE("X", x), WIDE("Y", y), WIDE("Z", z))
#define TURN(name) STRUCT(name, "Rotator", WIDE("Pitch", 0), WIDE("Yaw", 0), WIDE("Roll", 0))
#define CONTROL {"Control_DriveAndSteer", VALUE_STRUCT, 0, "BrickComponentWireControl_DriveAndSteer", NULL}
#define SPRING REAL("Frequency", 2), REAL("DampingRatio", 0.3), FLAG("bReversed", 0)
#define SOUND(name) ASSET(name, VALUE_OBJECT, "BrickOneShotAudioDescriptor")
#define PROMPT FLAG("bAllowNearbyInteraction", 1), FLAG("bHiddenInteraction", 0), TEXT("PromptCustomLabel")
#define STOPS_PLAYERS \
    FLAG("bCollisionEnabled_Player", 1), FLAG("bCollisionEnabled_Player1", 1), FLAG("bCollisionEnabled_Player2", 1), \
    FLAG("bCollisionEnabled_Player3", 1)
#define LIGHT \
    FLAG("bEnabled", 1), REAL("Brightness", 20), REAL("Radius", 150), STRUCT("Color", "Color", WHITE), \
    FLAG("bUseBrickColor", 1), FLAG("bCastShadows", 0), \
    CHOICE("RayTracingVisibility", "EBrickLightRayTracingVisibility")

#define PROJECTILE(name) ASSET(name, VALUE_CLASS, "BRWeaponProjectile")
#define SPAWNER(side) \
    PROJECTILE("ProjectileClass"), SOUND("FireSound"), {"Direction", VALUE_ENUM, side, "EBrickDirection", NULL}, \
    CHOICE("SpawnLocation", "EProjectileSpawnLocation"), REAL("SpawnMargin", 5), REAL("SpawnOffsetBias", 0), FLAG("bEnabled", 0), \
    WHOLE("NumberOfShots", 1), REAL("SpreadConeAngle", 0), FLAG("bSpreadBiasedTowardsCenter", 0), REAL("FireRate", 0), \
    FLAG("bEnforceFireRate", 0), REAL("DamageMultiplier", 1), REAL("SpeedMultiplier", 1), REAL("ScaleMultiplier", 1)
#define DYE(name, red, green, blue) STRUCT(name "Color", "Color", BYTE("B", blue), BYTE("G", green), BYTE("R", red), BYTE("A", 255))

static const ComponentType types[] = {
    {"Component_PointLight", "BrickComponentData_PointLight", FIELDS(
        FLAG("bMatchBrickShape", 1), LIGHT)},
    {"Component_SpotLight", "BrickComponentData_SpotLight", FIELDS(
        ROTATOR("Rotation", 270), REAL("InnerConeAngle", 30), REAL("OuterConeAngle", 60), LIGHT)},
    {"Component_BrickyardParticles", "BrickComponentData_BrickyardParticles", FIELDS(
        FLAG("bEnabled", 1), CHOICE("Effect", "EBrickyardEffect"), REAL("Scale", 1))},
    {"Component_BrickyardDoors", "BrickComponentData_BrickyardDoors", FIELDS(
        FLAG("bOpen1", 0), FLAG("bOpen2", 0), FLAG("bOpen3", 0), FLAG("bOpen4", 0), FLAG("bOpen5", 0), FLAG("bOpen6", 0),
        FLAG("bOpen7", 0), FLAG("bOpen8", 0))},
    {"Component_Damage", "BrickComponentData_Damage", FIELDS(
        REAL("Damage", 100), REAL("RepeatDelay", 0), TEXT("Message"), TEXT("ConsoleTag"))},
    {"Component_CheckPoint", "BrickComponentData_CheckPoint", FIELDS(FLAG("bRotatePlayerGravityOnSpawn", 1))},
    {"Component_Interact", "BrickComponentData_Interact", FIELDS(
        SOUND("InteractSound"), TEXT("Message"), TEXT("ConsoleTag"), PROMPT)},
    {"Component_AudioEmitter", "BrickComponentData_AudioEmitter", FIELDS(
        FLAG("bEnabled", 1), ASSET("AudioDescriptor", VALUE_OBJECT, "BrickAudioDescriptor"),
        REAL("VolumeMultiplier", 1), REAL("PitchMultiplier", 1), REAL("InnerRadius", 15),
        REAL("MaxDistance", 400), FLAG("bSpatialization", 1), REAL("FocusAzimuth", 360),
        REAL("NonFocusAzimuth", 360), REAL("NonFocusVolumeAttenuation", 1))},
    {"Component_OneShotAudioEmitter", "BrickComponentData_OneShotAudioEmitter", FIELDS(
        SOUND("AudioDescriptor"), REAL("VolumeMultiplier", 1), REAL("PitchMultiplier", 1), REAL("InnerRadius", 15),
        REAL("MaxDistance", 400), FLAG("bSpatialization", 1), FLAG("bEnableRepeat", 0), REAL("RepeatTime", 1),
        REAL("RepeatVariance", 0), WHOLE("RepeatCount", 1))},
    {"Component_ItemSpawn", "BrickComponentData_ItemSpawn", FIELDS(
        ASSET("PickupClass", VALUE_CLASS, "BRPickupBase"), FLAG("bPickupEnabled", 1),
        FLAG("bPickupRespawnOnMinigameReset", 1), REAL("PickupMinigameResetRespawnDelay", 0),
        FLAG("bPickupAutoDisableOnPickup", 1), REAL("PickupRespawnTime", 5),
        FLAG("bRenderTranslucentWhenDisabled", 1), REAL("DamageMultiplier", 1),
        REAL("WeaponSpeedMultiplier", 1), TEXT("ItemNameOverride"),
        ASSET("ProjectileOverride", VALUE_CLASS, "BRWeaponProjectile"),
        STRUCT("WeaponAmmoOverride", "BRInventoryEntryWeaponAmmoOverride",
            FLAG("bOverrideStartingAmmo", 0),
            LIST("Resources", "BRInventoryEntryWeaponResourceAmounts", WHOLE("Loaded", 0), WHOLE("Reserve", 0))),
        CHOICE("PickupOffsetDirection", "EBrickDirection"), REAL("PickupOffsetDistance", 5),
        ROTATOR("PickupRotation", 0), REAL("PickupScale", 1), FLAG("bOverridePickupColors", 0),
        LIST("PickupMeshColors", "Color", WHITE), FLAG("bPickupAnimationEnabled", 1),
        CHOICE("PickupAnimationAxis", "EBrickAxis"), FLAG("bPickupAnimationAxisLocal", 0),
        REAL("PickupSpinSpeed", 0.2), REAL("PickupBobSpeed", 0.1), REAL("PickupBobHeight", 4),
        REAL("PickupAnimationPhase", 0.29441205))},
    {"Component_Target", "BrickComponentData_Target", FIELDS(REAL("OnTime", 0.5))},
    {"Component_ProjectileSpawner", "BrickComponentData_ProjectileSpawner", FIELDS(SPAWNER(SIDE_X_POS))},
    {"Component_Internal_ProjectileSpawner_Cannon", "BrickComponentData_ProjectileSpawner", FIELDS(SPAWNER(SIDE_Z_POS))},
    {"BrickComponentType_ExplosionSpawner", "BrickComponentData_ExplosionSpawner", FIELDS(
        PROJECTILE("ProjectileType"), VECTOR("SpawnOffset", 0, 0, 0), WIDE("ScaleMultiplier", 1), WIDE("DamageMultiplier", 1))},
    {"BrickComponentType_PrefabSpawn", "BrickComponentData_PrefabSpawn", FIELDS(
        {"Prefab", VALUE_PATH, 0, NULL, NULL}, VECTOR("SpawnOffset", 0, 0, 20), TURN("SpawnOffsetRotation"), VECTOR("SpawnVelocity", 0, 0, 0),
        FLAG("bSpawnEnable", 1), WIDE("RespawnTime", 5), {"SpawnedEntityIds", VALUE_ARRAY, 0, "u32", NULL})},
    {"Component_SpawnPoint", "BrickComponentData_SpawnPoint", FIELDS(FLAG("bRotatePlayerGravityOnSpawn", 1), FLAG("bEnable", 1))},
    {"Component_BotSpawn", "BrickComponentData_BotSpawn", FIELDS(
        REAL("RespawnTime", 2), REAL("CorpseTimeout", 5), REAL("GunSkill", 0.4), REAL("Agression", 0.7), REAL("ReactionTime", 0.4),
        REAL("MovementRandomness", 50), REAL("RunSpeed", 1), REAL("HealthMultiplier", 1), REAL("Jumpyness", 0.7),
        REAL("MovementAmount", 0.2), REAL("AttackMovementAmount", 0.7), REAL("AggroRange", 1000), REAL("AttackDamageMultiplier", 1),
        FLAG("bCanJump", 1), FLAG("bBackVision", 0), FLAG("bVisionRaycasting", 1), FLAG("bCanTargetPlayers", 1),
        FLAG("bCanTargetBots", 1), FLAG("bActiveBot", 1), FLAG("bSpawnEnable", 1), FLAG("bDeleteBot", 0), VECTOR("MoveTarget", 0, 0, 0),
        {"MovementGoalDummy", VALUE_STRUCT, 0, "BrickComponentWirePortControl_TeleportDestination", NULL}, TEXT("BotName"),
        STRUCT("Skin", "BRPlayerAvatarCustomizationV3",
            LIST("Parts", "BRPlayerPartCustomizationV3", ASSET("PartDescriptor", VALUE_OBJECT, ""), ASSET("DecalDescriptor", VALUE_OBJECT, ""),
                TEXT("SocketName"), LIST("Colors", "Color", WHITE))),
        FLAG("bColorsAreLinear", 1), CHOICE("TeamCollisionChannel", "EBRPawnCollisionChannel"), FLAG("bTeamCollision", 1),
        FLAG("bTeamCollision1", 1), FLAG("bTeamCollision2", 1), FLAG("bTeamCollision3", 1), ASSET("BotWeapon", VALUE_CLASS, "BRItemBase"))},
    {"Component_BrickyardOutfit", "BrickComponentData_BrickyardOutfit", FIELDS(
        TEXT("Face"), TEXT("Hair"), TEXT("Hat"), TEXT("Extra"), TEXT("Top"), TEXT("Bottom"), TEXT("Back"), DYE("Skin", 240, 200, 150),
        DYE("Hair", 90, 60, 40), DYE("Hat", 255, 200, 46), DYE("Top", 216, 52, 44), DYE("Bottom", 48, 104, 200), DYE("Shoe", 48, 52, 63),
        DYE("Trim", 240, 240, 236))},

    {"Component_Button", "BrickComponentData_Button", FIELDS(
        SOUND("PressSound"), SOUND("ReleaseSound"), PROMPT)},
    {"Component_Switch", "BrickComponentData_Switch", FIELDS(
        FLAG("bEnabled", 0), SOUND("InteractSound"), PROMPT)},
    {"Component_Touch", "BrickComponentData_Touch", FIELDS(
        SOUND("BeginTouchSound"), SOUND("EndTouchSound"), STOPS_PLAYERS)},
    {"Component_BrickPropertyChanger", "BrickComponentData_BrickPropertyChanger", FIELDS(
        FLAG("bVisibility", 1), FLAG("bCollisionEnabled", 1), STOPS_PLAYERS, FLAG("bCollisionEnabled_Weapon", 1),
        FLAG("bCollisionEnabled_Interaction", 1), FLAG("bCollisionEnabled_Physics", 1),
        STRUCT("Color", "Color", BYTE("B", 200), BYTE("G", 200), BYTE("R", 200), BYTE("A", 255)),
        BYTE("MaterialAlpha", 255), CHOICE("Material", "EBrickMaterial"))},
    {"Component_TextDisplay", "BrickComponentData_TextDisplay", FIELDS(
        {"Text", VALUE_TEXT, 0, "Hello World", NULL}, ASSET("Font", VALUE_OBJECT, "BrickFontDescriptor"), REAL("Rotation", 0),
        REAL("Skew", 0), REAL("Kerning", 0), REAL("LineHeight", 10), REAL("WidthScale", 1), REAL("LineOffset", 0),
        STRUCT("Anchor", "Vector2f", REAL("X", 0.5), REAL("Y", 0.5)),
        STRUCT("Offset", "Vector3f", REAL("X", 0), REAL("Y", 0), REAL("Z", 0)), STRUCT("Color", "Color", WHITE),
        WHOLE("MaterialSlider", 10), REAL("ShadingWidth", 2),
        STRUCT("OutlineColor", "Color", BYTE("B", 0), BYTE("G", 0), BYTE("R", 0), BYTE("A", 255)), REAL("OutlineWidth", 2),
        REAL("ScuffWidth", 0), REAL("GraffitiDepthLimit", 5), REAL("GraffitiAngleLimit", 45), WHOLE("GraffitiLayer", 0),
        FLAG("bEnabled", 1), {"Face", VALUE_ENUM, 4, "EBrickDirection", NULL}, FLAG("bAlignToWedge", 0),
        FLAG("bOverrideColor", 1), CHOICE("Typeface", "EBRTextTypeface"), CHOICE("Billboard", "EBRTextFacing"),
        CHOICE("Material", "EBRTextMaterial"), CHOICE("Shading", "EBRTextShading"), FLAG("bFlipShading", 0),
        CHOICE("Outline", "EBRTextOutline"), FLAG("bSharpCorners", 1), FLAG("bSharpOutlines", 1),
        FLAG("bOverrideOutlineColor", 1), FLAG("bForeground", 0))},
    {"Component_Internal_Bearing", "BrickComponentData_Bearing", FIELDS(
        FLAG("bLimitAngle", 0), REAL("LimitAngle", 0), REAL("CurrentAngle", 0), FLAG("bAnglesArePercentages", 0),
        FLAG("bReversed", 0), REAL("Damping", 1))},
    {"Component_Internal_Motor", "BrickComponentData_Motor", FIELDS(
        FLAG("bEnabled", 1), REAL("Speed", 60), REAL("Power", 10), FLAG("bLimitAngle", 0), REAL("LimitAngle", 0),
        REAL("CurrentAngle", 0), FLAG("bAnglesArePercentages", 0), FLAG("bReversed", 0), REAL("Damping", 1))},
    {"Component_Internal_Servo", "BrickComponentData_Servo", FIELDS(
        FLAG("bEnabled", 1), REAL("TargetAngle", 0), REAL("Power", 100), REAL("ActiveDamping", 30),
        REAL("ForceLimit", 0), FLAG("bLimitAngle", 0), REAL("LimitAngle", 0), REAL("CurrentAngle", 0),
        FLAG("bAnglesArePercentages", 0), FLAG("bReversed", 0), REAL("Damping", 1))},
    {"Component_Internal_RigidBearing", "BrickComponentData_RigidBearing", FIELDS(
        REAL("TargetAngle", 0), FLAG("bAnglesArePercentages", 0), FLAG("bReversed", 0), REAL("CurrentAngle", 0),
        CHOICE("InterpMode", "EBrickRigidJointInterpMode"), REAL("SmoothTime", 0.25), REAL("TopSpeed", 0))},
    {"Component_Internal_Slider", "BrickComponentData_Slider", FIELDS(
        FLAG("bPositionsArePercentages", 0), FLAG("bReversed", 0), REAL("Damping", 1))},
    {"Component_Internal_MotorSlider", "BrickComponentData_MotorSlider", FIELDS(
        FLAG("bEnabled", 1), REAL("Speed", 60), REAL("Power", 10), FLAG("bPositionsArePercentages", 0),
        FLAG("bReversed", 0), REAL("Damping", 1))},
    {"Component_Internal_ServoSlider", "BrickComponentData_ServoSlider", FIELDS(
        FLAG("bEnabled", 1), REAL("TargetPosition", 0), REAL("Power", 100), REAL("TopSpeed", 0),
        REAL("Exponent", 2), FLAG("bPositionsArePercentages", 0), FLAG("bReversed", 0), REAL("Damping", 1))},
    {"Component_Internal_RigidSlider", "BrickComponentData_RigidSlider", FIELDS(
        REAL("TargetPosition", 0), FLAG("bPositionsArePercentages", 0), FLAG("bReversed", 0),
        REAL("CurrentPosition", 0), CHOICE("InterpMode", "EBrickRigidJointInterpMode"), REAL("SmoothTime", 0.25),
        REAL("TopSpeed", 0))},
    {"Component_Internal_Joint_Wheel", "BrickComponentData_Joint_Wheel", FIELDS(
        CONTROL, FLAG("bDiscoverable", 1), FLAG("bEnabled", 1), REAL("DriveSpeed", 100), REAL("DrivePower", 20),
        FLAG("bSteerEnabled", 1), REAL("Steer", 0), REAL("SteerLimitDegree", 90), REAL("SteerPower", 1000),
        FLAG("bSuspensionEnabled", 1), REAL("SuspensionStiffness", 500), REAL("SuspensionDamping", 50),
        WHOLE("JointDistance", 10), FLAG("bDriveWhenNotAttachedToEngine", 0), FLAG("bCanBrake", 1),
        FLAG("bAllowEngineSteerCorrect", 1), FLAG("bReversed", 0), REAL("Damping", 1))},
    {"Component_Internal_Joint_Wheel_Suspension", "BrickComponentData_Joint_Wheel_Suspension", FIELDS(
        CONTROL, FLAG("bDiscoverable", 1), FLAG("bWheelVisible", 1), FLAG("bEnabled", 1), REAL("DriveSpeed", 100),
        REAL("DrivePower", 20), FLAG("bSteerEnabled", 1), REAL("Steer", 0), REAL("SteerLimitDegree", 90),
        REAL("SteerPower", 1000), FLAG("bSuspensionEnabled", 1), REAL("SuspensionStiffness", 500),
        REAL("SuspensionDamping", 50), REAL("SuspensionOffset", 0), REAL("SuspensionLength", 10),
        WHOLE("JointDistance", 10), FLAG("bDriveWhenNotAttachedToEngine", 0), FLAG("bCanBrake", 1),
        FLAG("bAllowEngineSteerCorrect", 1), FLAG("bReversed", 0), REAL("Damping", 1))},
    {"Component_Internal_Seat", "BrickComponentData_Seat_V2", FIELDS(
        FLAG("bIsOccupied", 0), POINT("ExitOffset", 0, 0, 0), FLAG("bRollCameraInThirdPerson", 0),
        CHOICE("CameraOrigin", "EBrickSeatCameraOrigin"), VECTOR("CameraOriginOffset", 0, 0, 0),
        FLAG("bScaleCameraOriginOffsetWithZoom", 0), REAL("ThirdPersonStartingZoom", 150),
        TURN("ThirdPersonCameraRotation"), CHOICE("SeatMode", "EBrickSeatMode"), FLAG("bStickyPlaneThrottle", 0),
        FLAG("bFlyingGroundControls", 0), CHOICE("AirStrafeControl", "EBrickSeatAirStrafeControl"),
        CHOICE("FlightInvertXOverride", "EBrickSeatFlightInvertOverride"),
        CHOICE("FlightInvertYOverride", "EBrickSeatFlightInvertOverride"), FLAG("bAllowHeldItems", 1),
        FLAG("bAllowNearbyInteraction", 1), FLAG("bHiddenInteraction", 0), TEXT("PromptCustomLabel"))},
    {"Component_Internal_WheelEngine", "BrickComponentData_WheelEngine_V2", FIELDS(
        FLAG("bEnabled", 1), FLAG("bDisableInWorldControlDiagnostics", 0), FLAG("bEnableManualControl", 0),
        CHOICE("ManualControlMode", "EBrickSeatMode"), REAL("ManualInput_Drive", 0), REAL("ManualInput_Steer", 0),
        REAL("ManualInput_Pitch", 0), REAL("ManualInput_Roll", 0), FLAG("bManualInput_Brake", 0), CONTROL,
        FLAG("bAutodiscoverWheels", 1), FLAG("bAutodiscoverThrusters", 1), FLAG("bAutodiscoverGyroscopes", 1),
        FLAG("bAutodiscoverAerodynamicSurfaces", 1), REAL("CustomMass", 100),
        CHOICE("MassDistribution", "EBrickVehicleMassDistribution"), REAL("CustomMassVerticalOffset", 0),
        REAL("DriveInterpSpeed", 1), REAL("DriveSpeed", 500), REAL("FlightTopSpeed", 5000),
        CHOICE("FlightHandling", "EBrickVehicleFlightHandling"), FLAG("bEnableAirBraking", 1),
        FLAG("bEnableMassBalancing", 0), REAL("LiftMultiplier", 6), FLAG("bEnableGlideTrim", 1),
        REAL("GlideTrimStrength", 0.15), REAL("GlideTrimTargetSpeedMultiplier", 1.15),
        FLAG("bEnableAerodynamicRateDamping", 0), REAL("PhysicalRollDampingResponseTime", 0.6),
        REAL("PhysicalPitchDampingResponseTime", 0.8), REAL("PhysicalYawDampingResponseTime", 1.2),
        REAL("ThrustMultiplier", 3), REAL("KeyboardSteeringRollMix", 1), REAL("KeyboardSteeringYawMix", 0),
        REAL("HorizontalSteeringRollMix", 0), REAL("HorizontalSteeringYawMix", 1), REAL("ArcadeRollRate", 120),
        REAL("ArcadePitchRate", 75), REAL("ArcadeYawRate", 45), REAL("ArcadeResponseTime", 0.25),
        REAL("ArcadeAirGripResponseTime", 0.65), REAL("ArcadeMaxLateralAccelerationGs", 1.5),
        REAL("ArcadeAeroAuthorityFadeStartSpeed", 1200), REAL("ArcadeAeroAuthorityFadeEndSpeed", 2500),
        BYTE("MigrationVersion", 3), REAL("DriveAcceleratingPowerMultiplier", 0.5),
        REAL("DriveBrakingPowerMultiplier", 10), REAL("DriveDampingMultiplier", 1),
        REAL("SteerPowerMultiplier", 100), REAL("WheelFrictionMultiplier", 0.8), REAL("SteerInterpSpeed", 10),
        REAL("SteerLimitSpeedFalloff", 1), REAL("SteerLimitDegree", 32), REAL("CenterOfSteering", 0),
        FLAG("bTankSteering", 0), REAL("TankSteerSpeedMultiplier", 1), FLAG("bAutoRight", 1),
        REAL("WaterDriveForce", 200), REAL("WaterSteeringForce", 100),
        ASSET("AudioDescriptor", VALUE_OBJECT, "BrickWheelEngineAudioDescriptor"))},
    {"Component_Internal_Thruster", "BrickComponentData_Thruster", FIELDS(
        FLAG("bEnabled", 1), FLAG("bDiscoverable", 1), REAL("Force", 10000),
        CHOICE("ForceApplication", "EBrickThrusterForceApplication"), REAL("Throttle", 0), CONTROL,
        REAL("Pitch", 0), REAL("Yaw", 0), FLAG("bSpawnLight", 1))},
    {"Component_Internal_Gyroscope", "BrickComponentData_Gyroscope", FIELDS(
        FLAG("bEnabled", 1), FLAG("bDiscoverable", 1), REAL("Strength", 25), REAL("Damping", 1),
        REAL("MaxForce", 0), VECTOR("TargetAxis", 0, 0, 1), CONTROL)},
    {"Component_Internal_WeightBrick", "BrickComponentData_WeightBrick", FIELDS(
        REAL("Mass", 1), POINT("MassSize", 10, 10, 4), POINT("MassOffset", 0, 0, 0))},
    {"BrickComponentType_Internal_AerodynamicSurface", "BrickComponentData_AerodynamicSurface", FIELDS(
        FLAG("bEnabled", 1), FLAG("bDiscoverable", 1), CONTROL, CHOICE("Role", "EBrickAerodynamicSurfaceRole"),
        REAL("LiftCoefficient", 3), REAL("LiftMultiplier", 1),
        CHOICE("ForceApplication", "EBrickAerodynamicForceApplication"), REAL("DragCoefficient", 0.05),
        REAL("StallAngle", 18), REAL("MaxDeflection", 15), REAL("Deflection", 0))},
    {"BrickComponentType_Internal_AerodynamicSurfaceVertical", "BrickComponentData_AerodynamicSurface", FIELDS(
        FLAG("bEnabled", 1), FLAG("bDiscoverable", 1), CONTROL, CHOICE("Role", "EBrickAerodynamicSurfaceRole"),
        REAL("LiftCoefficient", 3), REAL("LiftMultiplier", 1),
        CHOICE("ForceApplication", "EBrickAerodynamicForceApplication"), REAL("DragCoefficient", 0.05),
        REAL("StallAngle", 18), REAL("MaxDeflection", 15), REAL("Deflection", 0))},
    {"BrickComponentType_AerodynamicSurface", "BrickComponentData_AerodynamicSurface_Directional", FIELDS(
        CHOICE("AerodynamicDirection", "EBrickDirection"), FLAG("bEnabled", 1), FLAG("bDiscoverable", 1), CONTROL,
        CHOICE("Role", "EBrickAerodynamicSurfaceRole"), REAL("LiftCoefficient", 3), REAL("LiftMultiplier", 1),
        CHOICE("ForceApplication", "EBrickAerodynamicForceApplication"), REAL("DragCoefficient", 0.05),
        REAL("StallAngle", 18), REAL("MaxDeflection", 15), REAL("Deflection", 0))},
    // Brickadia has no springs.
    {"Component_Internal_BrickyardSpring", "BrickComponentData_BrickyardSpring", FIELDS(
        REAL("TargetAngle", 0), SPRING, FLAG("bLimitAngle", 0), REAL("LimitAngle", 0))},
    {"Component_Internal_BrickyardSpringSlider", "BrickComponentData_BrickyardSpringSlider", FIELDS(
        REAL("TargetPosition", 0.5), FLAG("bPositionsArePercentages", 1), SPRING)},
    {"Component_Internal_BrickyardClutch", "BrickComponentData_BrickyardClutch", FIELDS(
        REAL("Engagement", 1), REAL("MaxTorque", 1000), FLAG("bReversed", 0), REAL("Damping", 0))},
    {"Component_Internal_BrickyardDrive", "BrickComponentData_BrickyardDrive", FIELDS(
        CONTROL, FLAG("bDiscoverable", 1), FLAG("bEnabled", 1), REAL("DrivePower", 20), FLAG("bCanBrake", 1),
        FLAG("bReversed", 0), REAL("Damping", 1))},
    {"Component_Internal_BrickyardGear", "BrickComponentData_BrickyardGear", FIELDS(
        FLAG("bReversed", 0))},
    {"Component_Internal_BrickyardRack", "BrickComponentData_BrickyardRack", FIELDS(
        FLAG("bReversed", 0))},
    {"Component_Internal_BrickyardPulley", "BrickComponentData_BrickyardPulley", FIELDS(
        FLAG("bCrossedBelt", 0), FLAG("bReversed", 0))},
    {"Component_Internal_BrickyardDifferential", "BrickComponentData_BrickyardDifferential", FIELDS(
        REAL("Ratio", 1), FLAG("bLocked", 0))},
    {"Component_Internal_BrickyardSteeringWheel", "BrickComponentData_BrickyardSteeringWheel", FIELDS(
        CONTROL, FLAG("bDiscoverable", 1), REAL("LockAngle", 120), REAL("Power", 1000), FLAG("bReversed", 0))},

    {"Entity_Wheel_SaladSpinner", "BP_Entity_Wheel_SaladSpinner_C", FIELDS(
        WIDE("Scale", 1), CHOICE("FrictionMode", "EWheelTireFriction"))},
    {"Entity_Wheel_Tracked1", "BP_Entity_Wheel_Tracked1_C", FIELDS(
        WIDE("Scale", 1), CHOICE("FrictionMode", "EWheelTireFriction"))},
    {"Entity_Ball", "BP_Entity_Ball_C", FIELDS(WIDE("Scale", 1))},
    {"Entity_DynamicBrickGrid", "BrickGridDynamicActor", FIELDS(
        REAL("BouyancyScale", 0.2), REAL("MassScale", 1), FLAG("bEnableGravity", 1),
        FLAG("bUseNewMassCalculation", 1), FLAG("bReceivesDecals", 1), TEXT("EntityTag"))},
    {"Entity_MicrochipDynamicBrickGrid", "BP_MicrochipBrickGridDynamicActor_C", FIELDS(
        FLAG("bCollapsed", 1), POINT("PlaneCenter", 0, 0, 0), POINT("PlaneExtent", 14, 14, 2))},
};

#define ENTRIES(...) (const char *const[]){__VA_ARGS__, NULL}

static const EnumType enums[] = {
    {"EBRTextFacing", ENTRIES("None", "Full", "InPlane", "EBRTextFacing_MAX")},
    {"EBRTextMaterial", ENTRIES(
        "Unlit", "Graffiti", "Plastic", "Metallic", "Glow", "TranslucentPlastic", "Glass", "EBRTextMaterial_MAX")},
    {"EBRTextOutline", ENTRIES("None", "Inlined", "Outlined", "HollowInlined", "HollowOutlined", "EBRTextOutline_MAX")},
    {"EBRTextShading", ENTRIES(
        "None", "Chamfer", "Fillet", "DoubleChamfer", "DoubleFillet", "Rounded", "EBRTextShading_MAX")},
    {"EBRTextTypeface", ENTRIES("Regular", "Bold", "Italic", "BoldItalic", "EBRTextTypeface_MAX")},
    {"EBrickAxis", ENTRIES("X", "Y", "Z", "MAX")},
    {"EBrickDirection", ENTRIES(
        "X_Positive", "X_Negative", "Y_Positive", "Y_Negative", "Z_Positive", "Z_Negative", "MAX")},
    {"EBrickMaterial", ENTRIES("Plastic", "Glass", "TranslucentPlastic", "Glow", "Metal", "Hologram", "EBrickMaterial_MAX")},
    {"EBrickRigidJointInterpMode", ENTRIES("Snap", "Linear", "Smooth", "EBrickRigidJointInterpMode_MAX")},
    {"EBrickSeatAirStrafeControl", ENTRIES("Roll", "Yaw", "EBrickSeatAirStrafeControl_MAX")},
    {"EBrickSeatCameraOrigin", ENTRIES("Seat", "GridCenter", "EBrickSeatCameraOrigin_MAX")},
    {"EBrickSeatFlightInvertOverride", ENTRIES(
        "UsePlayerSetting", "NotInverted", "Inverted", "EBrickSeatFlightInvertOverride_MAX")},
    {"EBrickSeatMode", ENTRIES("Auto", "Ground", "GroundUnlocked", "Air", "EBrickSeatMode_MAX")},
    {"EBrickThrusterForceApplication", ENTRIES("CenterOfMass", "AtThruster", "EBrickThrusterForceApplication_MAX")},
    {"EBrickVehicleFlightHandling", ENTRIES("Physical", "Arcade", "EBrickVehicleFlightHandling_MAX")},
    {"EBrickVehicleMassDistribution", ENTRIES("Compact", "VehicleBounds", "EBrickVehicleMassDistribution_MAX")},
    {"EBrickAerodynamicForceApplication", ENTRIES(
        "Stabilized", "AtSurface", "LongitudinallyStabilized", "EBrickAerodynamicForceApplication_MAX")},
    {"EBrickAerodynamicSurfaceRole", ENTRIES(
        "Auto", "Fixed", "Pitch", "Roll", "Yaw", "EBrickAerodynamicSurfaceRole_MAX")},
    {"EBrickyardEffect", ENTRIES("Fire", "Smoke", "Sparks", "Dust", "Splash", "EBrickyardEffect_MAX")},
    {"EBRPawnCollisionChannel", ENTRIES("Channel1", "Channel2", "Channel3", "Channel4", "EBRPawnCollisionChannel_MAX")},
    {"EProjectileSpawnLocation", ENTRIES("FaceCenter", "RandomPointInFace", "EProjectileSpawnLocation_MAX")},
    {"EWheelTireFriction", ENTRIES("LowFrictionTire", "HighFrictionTire", "EWheelTireFriction_MAX")},
    {"EBRSweepCollisionChannel", ENTRIES(
        "Physics", "Weapon", "Interaction", "Tool", "Player1", "Player2", "Player3", "Player4",
        "NoAdditionalRestriction", "EBRSweepCollisionChannel_MAX")},
    {"EBrickLightRayTracingVisibility", ENTRIES(
        "Both", "HWRTOnly", "NonHWRTOnly", "EBrickLightRayTracingVisibility_MAX")},
};
// clang-format on

size_t component_type_count(void)
{
    return COUNT_OF(types);
}

const ComponentType *component_type_at(size_t index)
{
    return &types[index];
}

const ComponentType *component_type_find(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (strcmp(types[i].name, name) == 0)
            return &types[i];
    return NULL;
}

const EnumType *enum_type_find(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(enums); i++)
        if (strcmp(enums[i].name, name) == 0)
            return &enums[i];
    return NULL;
}

static void put_choice(ValueWriter *writer, const FieldType *field, int64_t number)
{
    const char *const *entries = enum_type_find(field->type)->entries;
    char entry[LIMIT_NAME_BYTES] = "";
    for (int64_t i = 0; entries[i]; i++)
        if (i == number)
            snprintf(entry, sizeof entry, "%s::%s", field->type, entries[i]);
    value_put(writer, field->name, value_enum(field->type, entry, number));
}

static void put_fields(ValueWriter *writer, const FieldType *fields, Value given);

static void put_preset(ValueWriter *writer, const FieldType *field)
{
    if (field->kind == VALUE_ENUM)
        put_choice(writer, field, (int64_t)field->preset);
    else if (field->kind == VALUE_ARRAY)
        value_put(writer, field->name, value_array(field->type));
    else if (field->kind == VALUE_TEXT)
        value_put(writer, field->name, value_text(field->type ? field->type : ""));
    else if (value_kind_is_asset(field->kind))
        value_put(writer, field->name, value_asset(field->kind, "", ""));
    else if (value_kind_is_real(field->kind))
        value_put(writer, field->name, value_real(field->kind, field->preset));
    else
        value_put(writer, field->name, value_integer(field->kind, (int64_t)field->preset));
}

static void put_field(ValueWriter *writer, const FieldType *field, Value given)
{
    const bool is_absent = given.kind == VALUE_NONE;
    if (field->kind == VALUE_STRUCT &&
        (is_absent || (given.kind == VALUE_STRUCT && strcmp(given.type, field->type) == 0))) {
        value_begin(writer, field->name, value_struct(field->type));
        put_fields(writer, field->fields, given);
        value_end(writer);
    } else if (is_absent) {
        put_preset(writer, field);
    } else if (field->kind == VALUE_ENUM && value_kind_is_integer(given.kind)) {
        put_choice(writer, field, given.integer);
    } else if (value_kind_is_asset(field->kind) && value_kind_is_asset(given.kind)) {
        value_put(writer, field->name,
                  value_asset(field->kind, *given.type ? given.type : field->type, given.text));
    } else {
        value_put(writer, field->name, given);
    }
}

static bool has_field(const FieldType *fields, const char *name)
{
    while (fields && fields->name && strcmp(fields->name, name) != 0)
        fields++;
    return fields && fields->name;
}

static void put_fields(ValueWriter *writer, const FieldType *fields, Value given)
{
    for (const FieldType *field = fields; field && field->name; field++)
        put_field(writer, field, value_field(given, field->name));
    Value item;
    for (ValueWalk walk = value_walk(given); value_next(&walk, &item);)
        if (!has_field(fields, item.field))
            value_put(writer, item.field, item);
}

Blob *component_make(const char *type, Value given)
{
    const ComponentType *known = component_type_find(type);
    if (!known && given.kind != VALUE_STRUCT)
        return NULL;
    ValueWriter writer = {0};
    value_begin(&writer, NULL, value_struct(known ? known->struct_name : *given.type ? given.type : type));
    put_fields(&writer, known ? known->fields : NULL, given);
    value_end(&writer);
    return value_finish(&writer);
}

Blob *component_make_item(const FieldType *array)
{
    ValueWriter writer = {0};
    value_begin(&writer, NULL, value_struct(array->type));
    put_fields(&writer, array->fields, value_of(NULL));
    value_end(&writer);
    return value_finish(&writer);
}
