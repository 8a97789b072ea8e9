// Tells the event gates what has happened. They fire in the circuit's next tick.
#include "game/records.h"
#include "game/wiring.h"
#include "wires/gates/device.h"
#include "world/fields.h"
#include "world/survey.h"

#include <strings.h>

enum { MOST_TOLD = 2048, MOST_BRICKS_LOOKED_AT = 4096 }; // in a tick; of an edit

Signal signal_of_weapon(WeaponId weapon)
{
    Signal signal = signal_string(goods_asset(ARMS_ITEM, (Goods){weapon, AMMO_NONE}).text);
    signal.type = SIGNAL_ASSET;
    return signal;
}

static void give_weapon(Errand *news, WeaponId weapon, const char *port, const char *name_port)
{
    errand_give(news, port, signal_of_weapon(weapon));
    errand_give(news, name_port, signal_string(weapon ? weapon_at(weapon)->title : ""));
}

// Negative if no gate hears of it. Zero is the variant of gates that have none, such as the Script gate.
static int variant_for(HappeningKind kind)
{
    return kind == HAPPENED_HURT     ? EVENT_HURT
           : kind == HAPPENED_DEFEAT ? EVENT_DEFEAT
           : kind == HAPPENED_SHOT   ? EVENT_SHOT
           : kind == HAPPENED_SPAWN  ? EVENT_SPAWN
           : kind == HAPPENED_STRIKE ? EVENT_GRID_STRUCK
                                     : -1;
}

static bool is_on_grid_of(Game *game, BrickId brick, Device device)
{
    GridId grid;
    return world_brick_state(game->world, brick, &grid).exists && grid != GRID_MAIN &&
           grid == errand_place(game, device.brick, &(Pose){0});
}

static void tell(Game *game, Device device, const Happening *happening)
{
    if (happening->kind == HAPPENED_STRIKE && !is_on_grid_of(game, happening->number, device))
        return;
    Errand news = {.gate = device.gate};
    errand_give(&news, "Character",
                signal_of_player(happening->kind == HAPPENED_SHOT ? happening->by : happening->number));
    static const char *const roles[][3] = {
        {"Attacker", "AttackerWeapon", "AttackerWeaponName"},
        {"Killer", "KillerWeapon", "KillerWeaponName"},
        {"CharacterThatJustHit", "WeaponThatJustHit", "WeaponNameThatJustHit"},
        {"", "Weapon", "WeaponName"}};
    for (size_t i = 0; i < COUNT_OF(roles); i++) {
        errand_give(&news, roles[i][0], signal_of_player(happening->by));
        give_weapon(&news, happening->weapon, roles[i][1], roles[i][2]);
    }
    errand_give(&news, "Damage", signal_float(happening->amount));
    errand_give(&news, "Start", signal_of_vec3(happening->at));
    errand_give(&news, "Direction", signal_of_vec3(happening->way));
    circuit_tell(game->circuit, device, news.out);
}

static void tell_of_projectiles(Game *game, Device device, size_t *told)
{
    const Fray *fray = &game->records->fray;
    Bounds zone;
    GridId grid;
    if (!fray->projectiles.count || !zone_of_listener(game, device, &grid, &zone))
        return;
    const Pose frame = world_grid_pose(game->world, grid);
    for (const Projectile *each = fray->projectiles.items;
         each < array_end(&fray->projectiles) && *told < MOST_TOLD; each++) {
        const Vec3 from = pose_unapply(frame, each->before), to = pose_unapply(frame, each->flight.position),
                   way = vec3_sub(to, from);
        const bool was_in = each->flight.age > 1 && bounds_hold(zone, from), is_in = bounds_hold(zone, to),
                   has_passed = is_in || (vec3_length(way) > 0 &&
                                          ray_enters_box((Ray){from, vec3_normalize(way)},
                                                         box_enclosing(zone), vec3_length(way), &(float){0}));
        if (!each->flight.age || !(device.gate->variant == EVENT_PROJECTILE_ENTERED
                                       ? has_passed && !was_in
                                       : (was_in || has_passed) && (!is_in || each->has_ended)))
            continue;
        Errand news = {.gate = device.gate};
        errand_give(&news, "Character", signal_of_player(each->attack.by));
        errand_give(&news, "Projectile", signal_of_projectile(each->flight.number));
        give_weapon(&news, each->flight.weapon, "Weapon", "WeaponName");
        circuit_tell(game->circuit, device, news.out);
        ++*told;
    }
}

void events_tell(Game *game)
{
    const HappeningList fresh = game->records->fray.fresh;
    game->records->fray.fresh = game->happenings;
    game->records->fray.fresh.count = 0;
    game->happenings = fresh;
    for (size_t i = 0; i < fresh.count; i++)
        if (fresh.items[i].kind == HAPPENED_STRIKE)
            target_strike(game, &fresh.items[i]);
    const size_t count =
        fresh.count || game->records->fray.projectiles.count ? circuit_device_count(game->circuit) : 0;
    for (size_t i = 0, told = 0; i < count && told < MOST_TOLD; i++) {
        const Device device = circuit_device_at(game->circuit, i);
        if (device.gate->variant == EVENT_PROJECTILE_ENTERED || device.gate->variant == EVENT_PROJECTILE_LEFT)
            tell_of_projectiles(game, device, &told);
        for (size_t j = 0; device.gate->is_told && j < fresh.count; j++) {
            if (variant_for(fresh.items[j].kind) != device.gate->variant)
                continue;
            tell(game, device, &fresh.items[j]);
            told++;
        }
    }
}

void events_tell_of_team(Game *game, const Member *member, TeamId team, int variant)
{
    for (size_t i = 0; i < circuit_device_count(game->circuit); i++) {
        const Device device = circuit_device_at(game->circuit, i);
        if (device.gate->variant != variant)
            continue;
        Errand news = {.gate = device.gate};
        errand_give_names(&news, member);
        errand_give(&news, "Team", signal_of_team(team));
        errand_give(&news, "RoundNumber", signal_int(game->round.round));
        circuit_tell(game->circuit, device, news.out);
    }
}

void events_tell_of_player(Game *game, const Member *member, int variant)
{
    events_tell_of_team(game, member, TEAM_NONE, variant);
}

void events_tell_of_round(Game *game, int variant)
{
    events_tell_of_team(game, NULL, TEAM_NONE, variant);
}

bool game_run_wired_command(Game *game, const Member *member, const char *line)
{
    const size_t length = strcspn(line, " ");
    bool is_known = false;
    for (size_t i = 0; length && i < circuit_device_count(game->circuit); i++) {
        const Device device = circuit_device_at(game->circuit, i);
        const char *name =
            device.gate->variant == EVENT_COMMAND
                ? field_words(component_fields(game->world, device.brick, device.component), "CommandName")
                : "";
        name += *name == '/';
        if (strlen(name) != length || strncasecmp(name, line, length) != 0)
            continue;
        Errand news = {.gate = device.gate};
        errand_give_names(&news, member);
        errand_give(&news, "Arguments", signal_string(line + length + strspn(line + length, " ")));
        circuit_tell(game->circuit, device, news.out);
        is_known = true;
    }
    return is_known;
}

static bool concerns(Game *game, Device device, const Delta *delta)
{
    Bounds zone;
    GridId grid;
    if (!zone_of_listener(game, device, &grid, &zone))
        return false;
    for (size_t i = 0; i < delta->bricks.count && i < MOST_BRICKS_LOOKED_AT; i++) {
        const BrickDelta *brick = &delta->bricks.items[i];
        const BrickState *state = brick->after.exists ? &brick->after : &brick->before;
        if (brick->after.exists == (device.gate->variant == EVENT_BRICK_CHANGED) && brick->grid == grid &&
            box_overlaps(brick_box(world_catalog(game->world), &state->brick), box_enclosing(zone)))
            return true;
    }
    return false;
}

void events_follow_edit(Game *game, const Delta *delta)
{
    for (size_t i = 0; i < circuit_device_count(game->circuit); i++) {
        const Device device = circuit_device_at(game->circuit, i);
        if ((device.gate->variant == EVENT_BRICK_CHANGED || device.gate->variant == EVENT_BRICK_REMOVED) &&
            concerns(game, device, delta))
            circuit_tell(game->circuit, device, (Signal[GATE_MAX_OUTPUTS]){0});
    }
}
