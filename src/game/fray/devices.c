// Item spawns, targets and projectile spawners.
#include "base/hash.h"
#include "game/noises.h"
#include "game/pickups.h"
#include "game/records.h"
#include "wires/gates/device.h"
#include "world/fields.h"
#include "world/survey.h"

enum {
    PICKUP_TURN_TICKS = 3,
    PICKUP_REACH = 12,
    LEAST_RETURN_TICKS = 30,
    MOST_SHOTS = 16,
    MOST_RATE = 30,
    SHOTS_IN_A_TICK = 256
};

// It lasts until the next call.
static Timer *timer_of(Game *game, Device device)
{
    Fray *fray = &game->records->fray;
    const uint64_t key = (uint64_t)device.brick << 32 | device.component;
    if (map_get(&fray->timer_places, key) == MAP_NONE) {
        map_put(&fray->timer_places, key, (uint32_t)fray->timers.count);
        array_push(&fray->timers, (Timer){0});
    }
    return &fray->timers.items[map_get(&fray->timer_places, key)];
}

static uint64_t ticks_in(Value fields, const char *name, float absent)
{
    return (uint64_t)lroundf(field_number(fields, name, absent, 0, 1e6F) * TICKS_PER_SECOND);
}

static void show_pickup(Game *game, Device device, bool is_there)
{
    PropertyEffect effect = {device.brick, device.component, .value = signal_bool(is_there)};
    if (catalog_add_name(world_catalog(game->world), "bPickupEnabled", &effect.port, NULL) == ERR_NONE)
        wire_effects_hold(game, &effect);
}

static bool take_pickup(Game *game, Member *member, Value fields)
{
    const Goods goods = goods_in_field(fields, "PickupClass");
    const Armament armament = armament_of_fields(goods.weapon, fields);
    if (goods.weapon)
        return game_give(game, member, &armament);
    const bool has_gained = arms_take_ammo(&member->arms, goods.ammo, ammo_kind(goods.ammo)->box);
    member->arms_revision += has_gained;
    return has_gained;
}

static void offer_pickup(Game *game, Device device)
{
    const Value fields = component_fields(game->world, device.brick, device.component);
    Timer *timer = timer_of(game, device);
    Pickup pickup;
    if (!pickup_place(game->world, device.brick, fields, &pickup))
        return;
    circuit_set_outputs(game->circuit, device, (Signal[]){signal_bool(pickup.is_there)}, 1);
    if (game->tick < timer->until)
        return;
    if (timer->is_on)
        show_pickup(game, device, true);
    timer->is_on = false;
    for (size_t i = 0; pickup.is_there && i < game->members.count; i++) {
        Member *member = game->members.items[i];
        if (!ray_meets_stature((Ray){pickup.pose.position, vec3(1, 0, 0)}, member_stature(member),
                               PICKUP_REACH * float_max(pickup.scale, 1), 0, &(float){0}) ||
            member_is_building(member) || !member_may(game, member, PERMISSION_WEAPONS) ||
            !take_pickup(game, member, fields))
            continue;
        timer->is_on = field_flag(fields, "bPickupAutoDisableOnPickup", true);
        const uint64_t wait = timer->is_on ? ticks_in(fields, "PickupRespawnTime", 5) : 0;
        timer->until = game->tick + (wait > LEAST_RETURN_TICKS ? wait : LEAST_RETURN_TICKS);
        if (timer->is_on)
            show_pickup(game, device, false);
        return;
    }
}

void target_strike(Game *game, const Happening *strike)
{
    const Component *component =
        component_called(world_catalog(game->world),
                         world_brick_state(game->world, strike->number, NULL).fittings, "Component_Target");
    const Device device = {strike->number, component ? component->type : 0, NULL};
    if (!component || timer_of(game, device)->is_on)
        return;
    *timer_of(game, device) = (Timer){
        game->tick + 1 + (uint64_t)fmax((double)ticks_in(value_of(component->data), "OnTime", 0.5F), 1),
        true};
    Signal values[] = {signal_bool(true), signal_of_player(strike->by), signal_float(strike->amount),
                       signal_of_weapon(strike->weapon), signal_string(weapon_at(strike->weapon)->title)};
    circuit_set_outputs(game->circuit, device, values, COUNT_OF(values));
    for (size_t i = 0; i < COUNT_OF(values); i++)
        signal_release(&values[i]);
}

static void rest_target(Game *game, Device device)
{
    Timer *timer = timer_of(game, device);
    timer->is_on &= game->tick < timer->until;
    if (!timer->is_on)
        circuit_set_outputs(game->circuit, device, (Signal[]){signal_bool(false)}, 1);
}

static Ray muzzle_of(Game *game, Device device, Value fields, Random *random)
{
    Brick brick;
    Pose pose;
    world_get(game->world, device.brick, &brick);
    errand_place(game, device.brick, &pose);
    const Side side = field_side(fields, "Direction");
    const Vec3 half = vec3_of(catalog_kind(world_catalog(game->world), brick.kind)->half),
               way = vec3_of(side_direction(side));
    Vec3 local = vec3_scale(way, half.axis[side / 2] + field_number(fields, "SpawnMargin", 5, 0.5F, 1000));
    for (int axis = 0; axis < 3 && field_flag(fields, "SpawnLocation", false); axis++)
        local.axis[axis] += axis == (int)side / 2 ? 0 : half.axis[axis] * (2 * random_unit(random) - 1);
    const float cone = radians(field_number(fields, "SpreadConeAngle", 0, 0, 180)) *
                       (field_flag(fields, "bSpreadBiasedTowardsCenter", false) ? random_unit(random) : 1);
    return (Ray){pose_apply(pose, local),
                 scattered(quat_rotate(pose.rotation, way), cone, random_next(random))};
}

static Err fire_once(Game *game, Device device, const Attack *attack, Random *random, Error *error)
{
    const Value fields = component_fields(game->world, device.brick, device.component);
    const Weapon *weapon = weapon_at(attack->weapon);
    const Ray ray = muzzle_of(game, device, fields, random);
    if (weapon->strike != STRIKE_PROJECTILE) {
        fray_shoot(game, attack, ray);
        return ERR_NONE;
    }
    const Signal target = circuit_device_input(game->circuit, device, "TargetEntity");
    const Entity *carrier = world_entity(game->world, errand_place(game, device.brick, &(Pose){0}));
    const Vec3 velocity = vec3_add_scaled(
        carrier ? motion_velocity_at(entity_motion(carrier), ray.origin) : vec3(0, 0, 0), ray.direction,
        weapon->missile.speed * field_number(fields, "SpeedMultiplier", 1, 0.01F, 4));
    return projectile_launch(game, attack, (Flight){0, attack->weapon, ray.origin, velocity, 0},
                             (Quarry){signal_player(&target), signal_entity(&target)}, error);
}

// Returns how many shots it fired.
static int work_spawner(Game *game, Device device)
{
    const Value fields = component_fields(game->world, device.brick, device.component);
    Timer *timer = timer_of(game, device);
    const float rate = field_number(fields, "FireRate", 0, 0, MOST_RATE);
    const bool is_on = field_flag(fields, "bEnabled", false), has_risen = is_on && !timer->is_on;
    timer->is_on = is_on;
    if (!is_on || !(rate > 0 ? game->tick >= timer->until ||
                                   (has_risen && !field_flag(fields, "bEnforceFireRate", false))
                             : has_risen))
        return 0;
    timer->until = game->tick + (uint64_t)lroundf(TICKS_PER_SECOND / float_max(rate, 0.001F));
    const Brick brick = world_brick_state(game->world, device.brick, NULL).brick;
    const Signal instigator = circuit_device_input(game->circuit, device, "Instigator");
    const WeaponId chosen = goods_in_field(fields, "ProjectileClass").weapon;
    const Attack attack = {
        chosen && weapon_at(chosen)->strike != STRIKE_HEALING ? chosen : weapon_nearest("TwinCannon"),
        signal_player(&instigator),
        owner_resolve(world_catalog(game->world), game->rules, brick.traits.owner),
        field_number(fields, "DamageMultiplier", 1, 0, MOST_POWER),
        field_number(fields, "ScaleMultiplier", 1, 0.1F, 8),
        false};
    Random random = {hash_join(int3_key(brick.position), game->tick)};
    const int shots = (int)field_number(fields, "NumberOfShots", 1, 1, MOST_SHOTS);
    int fired = 0;
    Error error;
    while (fired < shots && fire_once(game, device, &attack, &random, &error) == ERR_NONE)
        fired++;
    if (fired < shots)
        spawning_warn(game, device.brick, brick.traits.owner, &error);
    if (fired) {
        circuit_tell(game->circuit, device, (Signal[GATE_MAX_OUTPUTS]){0});
        game_cue_device(game, device, "FireSound", SOUND_NONE);
    }
    return shots;
}

void fray_reset(Game *game)
{
    for (size_t i = 0; i < circuit_device_count(game->circuit); i++) {
        const Device device = circuit_device_at(game->circuit, i);
        const Value fields = component_fields(game->world, device.brick, device.component);
        if (device.gate->variant == DEVICE_PREFAB_SPAWN)
            *timer_of(game, device) = (Timer){0};
        else if (device.gate->variant == DEVICE_ITEM_SPAWN &&
                 field_flag(fields, "bPickupRespawnOnMinigameReset", true))
            timer_of(game, device)->until =
                game->tick + ticks_in(fields, "PickupMinigameResetRespawnDelay", 0);
    }
}

void fray_devices_tick(Game *game)
{
    Fray *fray = &game->records->fray;
    const size_t count = circuit_device_count(game->circuit), first = fray->first_device;
    int shots = 0;
    for (size_t i = 0; i < count; i++) {
        const Device device = circuit_device_at(game->circuit, (first + i) % count);
        if (device.gate->variant == DEVICE_ITEM_SPAWN && game->tick % PICKUP_TURN_TICKS == 0) {
            offer_pickup(game, device);
        } else if (device.gate->variant == DEVICE_PREFAB_SPAWN) {
            prefab_spawn_tick(game, device, timer_of(game, device));
        } else if (device.gate->variant == DEVICE_TARGET) {
            rest_target(game, device);
        } else if (device.gate->variant == DEVICE_SPAWNER && shots < SHOTS_IN_A_TICK) {
            shots += work_spawner(game, device);
            // Spawners past the limit wait, and go first in the next tick.
            if (shots >= SHOTS_IN_A_TICK)
                fray->first_device = (first + i + 1) % count;
        }
    }
}
