// Gates that hear of what happens in the game, and the devices of weapons and bots.
#include "wires/gates/device.h"
#include "wires/gates/lists.h"

// Its list has a value for each output, for each event that waits.
void tell_of_event(GateRun *run, int step)
{
    const size_t count = (size_t)run->state->output_count;
    if (step != STEP_OWN || run->state->list.count < count)
        return;
    run_then(run, STEP_OWN);
    for (int i = 0; i < (int)count; i++) {
        if (run->gate->outputs[i].type == SIGNAL_EXEC)
            run_fire(run, i);
        else
            run_give(run, i, signal_convert(&run->state->list.items[i], run->gate->outputs[i].type));
    }
    array_splice(run, run->state, 0, count, NULL, 0, 0);
}

ON_EXEC(set_off)
{
    run_errand(run, &(Errand){.kind = ERRAND_EXPLODE});
}

// clang-format off
#define WHO PORT("Character", OBJECT)
#define TELLS .does = {.wake = tell_when_settled, .exec = tell_of_event}
#define EVENT(kind) .variant = EVENT_##kind, .role = ROLE_STATEFUL, TELLS, .is_told = true
#define OF_THE_GAME(key, help, kind, data, ...) \
    {"Fake_Gamemode_" key "Event", help, .outputs = {EXEC_OUT, __VA_ARGS__}, EVENT(kind), .data_type = "WireGraph_Fake_" data "Event"}
#define OF_A_ZONE(key, help, kind, data, ...) \
    {"Internal_" key, help, {PORT("Zone", ZONE)}, {EXEC_IN, __VA_ARGS__}, EVENT(kind), .type = "BrickComponentType_Internal_" key, .data_type = "Internal_" data}
#define NAMES PORT("PlayerState", OBJECT), PORT("UserName", STRING), PORT("UserId", STRING)
#define WEAPON(lead) PORT(lead "Weapon", ASSET), PORT(lead "WeaponName", STRING)
#define PROJECTILE PORT("Projectile", OBJECT), WHO, WEAPON("")
#define STRUCK PORT("CharacterThatJustHit", OBJECT), PORT("Damage", FLOAT), PORT("WeaponThatJustHit", ASSET), PORT("WeaponNameThatJustHit", STRING)

const Gate event_gates[] = {
    {"Exec_ChatCommand", "Fires when a player types a command of its name, unless the server has one.",
     {SETTING("CommandName", STRING, 0), SETTING("HelpText", STRING, 0)}, {EXEC_OUT, PORT("PlayerState", OBJECT), PORT("Arguments", STRING)}, EVENT(COMMAND)},
    OF_THE_GAME("ControllerJoined", "Fires when a player joins.", JOINED, "Controller", NAMES),
    OF_THE_GAME("ControllerLeft", "Fires when a player has left.", LEFT, "Controller", NAMES),
    OF_THE_GAME("CharacterSpawned", "Fires when a player or a bot spawns.", SPAWN, "Character", WHO),
    OF_THE_GAME("CharacterFiredWeapon", "Fires for each shot or blow.", SHOT, "CharacterFiredWeapon", WHO, PORT("Start", VECTOR), PORT("Direction", VECTOR), WEAPON("")),
    OF_THE_GAME("CharacterDamaged", "Fires when a character is hurt.", HURT, "CharacterDamage", WHO, PORT("Damage", FLOAT), PORT("Attacker", OBJECT), WEAPON("Attacker")),
    OF_THE_GAME("CharacterDied", "Fires when a character is defeated.", DEFEAT, "CharacterDeath", WHO, PORT("Killer", OBJECT), WEAPON("Killer")),
    {"Exec_WholeGridInteracted", "Makes all of its moving grid a button.", {SETTING("PromptCustomLabel", STRING, 0)}, {PORT("bHeld", BOOL), WHO},
     .variant = DEVICE_GRID_BUTTON, .role = ROLE_STATEFUL, .is_told = true},
    {"Exec_WholeGridTargeted", "Fires when a weapon hits its moving grid.", .outputs = {PORT("Targeted", EXEC), STRUCK}, EVENT(GRID_STRUCK)},
    OF_A_ZONE("ProjectileZoneEvent_Entered", "Fires for each projectile that enters a zone.", PROJECTILE_ENTERED, "ProjectileZoneEvent", PROJECTILE),
    OF_A_ZONE("ProjectileZoneEvent_Left", "Fires for each projectile that leaves a zone, or ends in it.", PROJECTILE_LEFT, "ProjectileZoneEvent", PROJECTILE),
    OF_A_ZONE("ZoneEvent_BrickChanged", "Fires for each edit that adds or changes a brick of the zone's grid in it.", BRICK_CHANGED, "ZoneEvent", ),
    OF_A_ZONE("ZoneEvent_BrickRemoved", "Fires for each edit that removes one.", BRICK_REMOVED, "ZoneEvent", ),
    {0},
};

#define DEVICE(kind, key) .variant = DEVICE_##kind, .role = ROLE_DEVICE, .type = "Component_" key
#define SPAWNER(key, help) {key, help, {LATE("Instigator", OBJECT, 0), LATE("TargetEntity", OBJECT, 0)}, {PORT("OnFired", EXEC)}, DEVICE(SPAWNER, key), TELLS}
#define EXPLOSION(key, help, place) \
    {key, help, {EXEC_IN, PORT("ProjectileType", ASSET), PORT(place, VECTOR), PRESET("ScaleMultiplier", FLOAT, 1), PRESET("DamageMultiplier", FLOAT, 1), \
     PORT("Instigator", OBJECT)}, {EXEC_OUT}, ERRAND(EXPLODE)}

const Gate fray_gates[] = {
    {"ItemSpawn", "Offers a weapon or ammunition to whoever walks by.", .outputs = {PORT("bShowPickupEnabled", BOOL)}, DEVICE(ITEM_SPAWN, "ItemSpawn")},
    {"Target", "Is on for a while after a weapon hits it, and tells whose.", .outputs = {PORT("bJustHit", BOOL), STRUCK}, DEVICE(TARGET, "Target")},
    SPAWNER("ProjectileSpawner", "Fires from one face while it is enabled. A homing missile follows its target."),
    SPAWNER("Internal_ProjectileSpawner_Cannon", "The same, from its muzzle."),
    {"ExplosionSpawner", "Makes a projectile's explosion at its brick.", {PORT("Explode", EXEC), PORT("Instigator", OBJECT)},
     .variant = DEVICE_EXPLOSIVE, .role = ROLE_DEVICE, .does = {.exec = set_off}, .type = "BrickComponentType_ExplosionSpawner"},
    EXPLOSION("Exec_SpawnExplosion", "Makes a projectile's explosion, or a grenade's, beside itself.", "SpawnOffset"),
    EXPLOSION("Exec_SpawnExplosionAt", "The same, anywhere.", "WorldPosition"),
    {"BotSpawn", "Keeps one bot, which walks to a destination that is wired to it.", {LATE("MovementGoalDummy", DESTINATION, 0)},
     {PORT("SpawnedCharacter", OBJECT), PORT("FocusCharacter", OBJECT), PORT("DistanceToTarget", FLOAT)}, DEVICE(BOT_SPAWN, "BotSpawn")},
    {0},
};
// clang-format on
