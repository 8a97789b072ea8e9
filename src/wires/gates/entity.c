// Gates that read and move entities and players, cast rays, and spawn. Their circuit's host does the work.
#include "wires/gate_names.h"
#include "wires/gates/families.h"
#include "wires/gates/lists.h"

static void give_results(GateRun *run, Errand *errand)
{
    for (int i = 0; run->gate->outputs[i].name; i++) {
        if (errand->out[i].type && run->gate->outputs[i].type != SIGNAL_EXEC)
            run_give(run, i, errand->out[i]);
        else if (errand->out[i].type)
            run_fire(run, i);
    }
}

void send_errand(GateRun *run, __attribute__((unused)) int step)
{
    Errand errand = {.kind = (ErrandKind)run->gate->variant};
    const int listed = port_find(run->gate->inputs, "AdditionalIgnoredEntities");
    const GateState *array = listed < 0 ? NULL : run_linked(run, listed);
    errand.list = array ? array->list.items : NULL;
    errand.list_count = array ? array->list.count : 0;
    run_fire(run, 0);
    if (!run_errand(run, &errand))
        return;
    give_results(run, &errand);
    GateState *filled =
        errand.kind == ERRAND_LIST_PLAYERS || errand.kind == ERRAND_LIST_TEAM ? run_linked(run, 1) : NULL;
    if (filled)
        array_splice(run, filled, 0, filled->list.count, errand.found.items, errand.found.count, 1);
    array_free(&errand.found);
}

static void find_own_grid(GateRun *run)
{
    Errand errand = {.kind = ERRAND_OWN_GRID};
    if (run_errand(run, &errand))
        give_results(run, &errand);
}

enum { SPAWN_EXEC, SPAWN_DESTROY_ALL };

// The host spawns between ticks, and puts what it made in the gate's list.
ON_EXEC(spawn)
{
    if (step != STEP_OWN) {
        run_errand(run, &(Errand){.kind = step == SPAWN_EXEC ? ERRAND_SPAWN : ERRAND_DESTROY_ALL});
    } else if (run->state->list.count) {
        run_give(run, 1, signal_convert(run->state->list.items, SIGNAL_OBJECT));
        array_splice(run, run->state, 0, 1, NULL, 0, 0);
        run_then(run, STEP_OWN);
        run_fire(run, 0);
    }
}

// clang-format off
#define WHAT PORT("Entity", OBJECT)
#define VECTOR(name) PORT(name, VECTOR)
#define ROTATION PORT("Rotation", ROTATOR)

#define GET(key, help, ...) {"Exec_Entity_" key, help, {EXEC_IN, WHAT}, {EXEC_OUT, __VA_ARGS__}, ERRAND(READ)}
#define SET(key, help, kind, ...) {"Exec_Entity_" key, help, {EXEC_IN, WHAT, __VA_ARGS__}, {EXEC_OUT}, ERRAND(kind)}
#define REACH PRESET("Distance", FLOAT, 100), PORT("Radius", FLOAT)
#define DETECTS(how) \
    how("bDetectBricks", BOOL, 1), how("bDetectPlayers1", BOOL, 1), how("bDetectPhysics", BOOL, 1), how("bDetectMap", BOOL, 1)
#define CHANNEL {.name = "CollisionChannel", .type = SIGNAL_ENUM, .text = "EBRSweepCollisionChannel"}
#define HITS \
    {EXEC_OUT, PORT("Hit", EXEC), PORT("Miss", EXEC), PORT("HitDistance", FLOAT), VECTOR("HitLocation"), VECTOR("HitNormal"), \
     PORT("HitEntity", OBJECT), PORT("HitColor", COLOR)}

const Gate entity_gates[] = {
    {"Internal_ReadBrickGrid", "Gives the moving grid that it is on, or that its microchip is on.", .outputs = {PORT("BrickGrid", OBJECT)},
     DOES(.wake = find_own_grid), .type = "BrickComponentType_Internal_ReadBrickGrid"},
    {"Exec_GetOwnTransform", "Gives its own place in the world, or its microchip's.", {EXEC_IN}, {EXEC_OUT, VECTOR("Location"), ROTATION},
     ERRAND(OWN_POSE)},
    GET("GetLocation", "Gives the place of an entity or a player.", VECTOR("Vector")),
    GET("GetRotation", "Gives how it is turned.", ROTATION),
    GET("GetLocationRotation", "Gives both.", VECTOR("Vector"), ROTATION),
    GET("GetLinearVelocity", "Gives its velocity, in units a second.", VECTOR("LinearVelocity")),
    GET("GetAngularVelocity", "Gives its spin, in degrees a second.", VECTOR("AngularVelocity")),
    GET("GetVelocity", "Gives its velocity and its spin.", VECTOR("Vector"), VECTOR("Rotation")),
    GET("GetSpeed", "Gives its speed.", PORT("Speed", FLOAT)),
    GET("GetTag", "Gives an entity's tag.", PORT("Tag", STRING)),
    GET("IsFrozen", "Tells whether an entity is frozen.", PORT("bFrozen", BOOL)),
    {"Exec_Entity_GetVelocityAtPoint", "Gives the velocity of a point of the world that goes with it.", {EXEC_IN, WHAT, VECTOR("Point")},
     {EXEC_OUT, VECTOR("LinearVelocity")}, ERRAND(READ)},
    SET("SetLocation", "Puts a player, or an entity with its machine, somewhere.", SET_POSE, VECTOR("Vector")),
    SET("SetRotation", "Turns it.", SET_POSE, ROTATION),
    SET("SetLocationRotation", "Does both.", SET_POSE, VECTOR("Vector"), ROTATION),
    SET("AddLocationRotation", "Moves and turns it by so much.", ADD_POSE, VECTOR("Vector"), ROTATION),
    SET("SetLinearVelocity", "Sets its velocity.", SET_VELOCITY, VECTOR("LinearVelocity")),
    SET("SetAngularVelocity", "Sets its spin.", SET_VELOCITY, VECTOR("AngularVelocity")),
    SET("SetVelocity", "Sets both.", SET_VELOCITY, VECTOR("Vector"), VECTOR("Rotation")),
    SET("AddVelocity", "Adds to both.", ADD_VELOCITY, VECTOR("Vector"), VECTOR("Rotation")),
    SET("SetGravityDirection", "Turns the way that an entity's machine falls, until the world is next opened.", SET_GRAVITY, ROTATION),
    SET("SetFrozen", "Freezes an entity, or thaws it.", SET_FROZEN, PORT("bFrozen", BOOL)),
    SET("SetTag", "Sets an entity's tag.", SET_TAG, PORT("Tag", STRING)),
    SET("Teleport", "Puts it on a destination, facing as that does.", TELEPORT, PORT("Destination", DESTINATION)),
    SET("RelativeTeleport", "Puts it at one destination as it stands to another, like a portal.", TELEPORT,
        PORT("Source", DESTINATION), PORT("Destination", DESTINATION)),
    {"Internal_TeleportDestination", "A place to teleport to.", .outputs = {PORT("ThisDestination", DESTINATION)}, DOES(.wake = NULL),
     .type = "BrickComponentType_Internal_TeleportDestination", .data_type = "TeleportDestination"},
    {"Exec_Sweep", "Casts a ray, or a sphere, and tells what it meets first. All players are in the first group.",
     {EXEC_IN, VECTOR("Origin"), PRESET("Direction", VECTOR, 1), REACH, DETECTS(PRESET), CHANNEL,
      PRESET("bDetectPlayers2", BOOL, 1), PRESET("bDetectPlayers3", BOOL, 1), PRESET("bDetectPlayers4", BOOL, 1), PORT("bRelative", BOOL),
      PRESET("bIgnoreOwningGrid", BOOL, 1),
      PORT("IgnoreEntity", OBJECT), PORT("AdditionalIgnoredEntities", ARRAY)}, HITS, ERRAND(SWEEP)},
    {"Exec_SweepSimple", "The same from its own brick, along one of its axes, or at random within so many degrees of that.",
     {EXEC_IN, CHOICE("Direction", "EBrickDirection"), REACH, PORT("SpreadConeAngle", FLOAT), DETECTS(SETTING), CHANNEL}, HITS,
     ERRAND(SWEEP)},
    {"Exec_PrefabSpawner", "Makes a moving copy of the machine that is wired to Template, or else of its embedded prefab, and fires in the next tick. Past the limit, the oldest goes.",
     {EXEC_IN, PORT("DestroyAll", EXEC), PRESET("SpawnOffset", VECTOR, 0, 0, 20), PORT("SpawnOffsetRotation", ROTATOR), VECTOR("SpawnVelocity"),
      PRESET("Lifetime", FLOAT, 5), PRESET("Limit", INT, 5), PORT("Template", OBJECT)},
     {EXEC_OUT, WHAT}, DOES(.wake = tell_when_settled, .exec = spawn)},
    {"Exec_Entity_DestroySpawned", "Removes an entity that was spawned.", {EXEC_IN, WHAT}, {EXEC_OUT}, ERRAND(DESTROY)},
    {"Exec_Entity_DestroySpawnedPrefab", "Removes all that was spawned with it.", {EXEC_IN, WHAT}, {EXEC_OUT}, ERRAND(DESTROY_PREFAB)},
    {0},
};
// clang-format on
