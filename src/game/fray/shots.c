// Firing: a player's claims are checked against where everybody was, and a bot's shots are traced.
#include "game/bots.h"
#include "game/life.h"
#include "game/records.h"
#include "physics/brick_colliders.h"

// Units.
enum { EYE_SLACK = 40, HEAD_HEIGHT = 14, LARGEST_ROUND = 400 };
#define CLAIM_SLACK 5.0F // a client draws others along a curve through a few snapshots,
#define FAR_SLACK 0.004F // and through fewer for each unit that they are away
#define HEAD_FACTOR 1.5F
// Ticks either side of the claimed one. What carries somebody is shown by a clock of its own.
enum { CLAIM_WINDOW = 2, CARRIED_WINDOW = 14 };

Stature member_stature(const Member *member)
{
    return member_is_dead(member) ? (Stature){member->player.state.position, 0}
                                  : stature_of(&member->player.state);
}

uint8_t member_tool(const Member *member)
{
    return member->arms.is_drawn ? (uint8_t)(WEAPON_AS_TOOL + arms_held(&member->arms)) : member->looks.tool;
}

void game_note_arms(Game *game, Member *member)
{
    member->arms_revision++;
    game->looks_revision++;
}

bool game_give(Game *game, Member *member, const Armament *armament)
{
    const bool has_gained = arms_take(&member->arms, armament);
    if (has_gained)
        game_note_arms(game, member);
    return has_gained;
}

// As scenery_impact(), with wheels and balls too.
static Impact fray_scenery(Game *game, Ray ray, float reach)
{
    Impact impact = scenery_impact(game->world, ray, reach);
    for (size_t i = 0; i < world_entity_count(game->world); i++) {
        const Entity *entity = world_entity_at(game->world, i);
        const Vec3 way = vec3_sub(entity->pose.position, ray.origin);
        const float along = vec3_dot(way, ray.direction), aside = vec3_length(vec3_cross(way, ray.direction));
        if (along < 0 || aside > LARGEST_ROUND || along > impact.distance + LARGEST_ROUND)
            continue;
        const Vec3 half = round_half(physics_maker(game->physics), world_catalog(game->world), entity);
        const float radius = (half.x + half.y + half.z) / 3,
                    distance = aside < radius ? along - sqrtf(radius * radius - aside * aside) : -1;
        if (distance > 0 && distance < impact.distance)
            impact = (Impact){true, distance, vec3_scale(ray.direction, -1), 0, entity->index};
    }
    return impact;
}

Member *fray_first_met(const Game *game, Ray ray, float girth, PlayerId spared, float *distance)
{
    Member *first = NULL;
    for (size_t i = 0; i < game->characters.count; i++) {
        Member *member = game->characters.items[i];
        float to_them;
        if (ray_meets_stature(ray, stature_of(&member->player.state), girth, *distance, &to_them) &&
            member->id != spared && !member_is_dead(member)) {
            first = member;
            *distance = to_them;
        }
    }
    return first;
}

// Whom a pellet has hit, and how they stood.
typedef struct {
    Member *victim; // NULL: nobody
    Stature stature;
    float distance;
} Hit;

static void land(Game *game, const Attack *attack, Ray ray, const Impact *scenery, const Hit *hit)
{
    const Weapon *weapon = weapon_at(attack->weapon);
    const Vec3 way = vec3_scale(ray.direction, hit->victim ? hit->distance : scenery->distance);
    fray_note(game, (Happening){HAPPENED_TRACE, attack->weapon, attack->by, attack->is_by_hand, ray.origin,
                                way, !hit->victim && scenery->is_hit});
    if (!hit->victim) {
        fray_strike(game, attack, scenery, ray);
        return;
    }
    const bool is_to_the_head =
        weapon->strike == STRIKE_BULLET && !weapon->pellets &&
        ray.origin.z + way.z > hit->stature.feet.z + hit->stature.height - HEAD_HEIGHT;
    fray_wound(game, attack, hit->victim, weapon->damage * (is_to_the_head ? HEAD_FACTOR : 1), ray.origin,
               vec3_scale(ray.direction, weapon->shove));
}

void fray_shoot(Game *game, const Attack *attack, Ray ray)
{
    const Weapon *weapon = weapon_at(attack->weapon);
    const Impact scenery = fray_scenery(game, ray, weapon->reach);
    Hit hit = {.distance = scenery.distance};
    hit.victim = fray_first_met(game, ray, weapon_girth(weapon), attack->by, &hit.distance);
    if (hit.victim)
        hit.stature = member_stature(hit.victim);
    land(game, attack, ray, &scenery, &hit);
}

static Err check_claim(const Game *game, const Attack *attack, Ray ray, Claim claim, Hit *hit, Error *error)
{
    Member *victim = game_find_character(game, claim.victim);
    if (!victim || member_is_dead(victim) || game->tick < victim->life.safe_until)
        return ERR_NONE;
    if (victim->id == attack->by || claim.tick > game->tick + CARRIED_WINDOW ||
        claim.tick + TRAIL_TICKS <= game->tick + CLAIM_WINDOW)
        return error_set(error, ERR_INVALID,
                         "it claims a hit on %s at a moment that is not in the recent past", victim->name);
    const Weapon *weapon = weapon_at(attack->weapon);
    const int window = victim->player.state.carrier ? CARRIED_WINDOW : CLAIM_WINDOW,
              age = (int)((int64_t)game->tick - 1 - (int64_t)claim.tick);
    // The closest fit tells the head from the body.
    for (int is_lenient = 0; is_lenient < 2; is_lenient++) {
        for (int i = 0; i <= 2 * window; i++) {
            const int back = int_min(int_max(age + (i % 2 ? (i + 1) / 2 : -i / 2), 0), TRAIL_TICKS - 1);
            const Stature then = victim->trail[(game->tick + TRAIL_TICKS - 1 - (uint64_t)back) % TRAIL_TICKS];
            const float slack =
                is_lenient ? CLAIM_SLACK + FAR_SLACK * vec3_length(vec3_sub(then.feet, ray.origin)) : 0;
            if (!ray_meets_stature(ray, then, weapon_girth(weapon) + slack, weapon->reach, &hit->distance))
                continue;
            // The slack must not reach through a wall that they stand behind.
            if (scenery_impact(game->world, ray, hit->distance + slack).is_hit)
                return error_set(error, ERR_INVALID, "it claims a hit on %s through a wall", victim->name);
            hit->victim = victim;
            hit->stature = then;
            return ERR_NONE;
        }
    }
    return error_set(error, ERR_INVALID, "it claims a hit on %s, who was not there", victim->name);
}

static Err shoot_as_claimed(Game *game, const Attack *attack, const Wielding *shot, Error *error)
{
    const Weapon *weapon = weapon_at(attack->weapon);
    Err result = ERR_NONE;
    for (int i = 0; i <= weapon->pellets; i++) {
        const Ray ray = pellet_ray(weapon, shot->aim, shot->number, i);
        Hit hit = {0};
        const Err verdict = check_claim(game, attack, ray, shot->claims[i], &hit, error);
        result = verdict ? verdict : result;
        const Impact scenery = hit.victim ? (Impact){0} : fray_scenery(game, ray, weapon->reach);
        land(game, attack, ray, &scenery, &hit);
    }
    return result;
}

static Err discharge(Game *game, Member *member, const Armament *armament, const Wielding *shot, Error *error)
{
    const float charged = charged_power(weapon_at(armament->weapon), shot->charge);
    Attack attack = {armament->projectile ? armament->projectile : armament->weapon,
                     member->id,
                     member->bot ? bot_owner(member) : member->uuid,
                     armament->power,
                     1,
                     true};
    const Weapon *weapon = weapon_at(attack.weapon);
    fray_note(game, (Happening){HAPPENED_SHOT, armament->weapon, member->id, 0, shot->aim.origin,
                                shot->aim.direction, 0});
    if (weapon->strike == STRIKE_HEALING) {
        life_mend(member, weapon->damage * attack.power, weapon->interval);
        fray_note(game, (Happening){HAPPENED_TRACE, attack.weapon, member->id, true, .at = shot->aim.origin});
    } else if (weapon->strike == STRIKE_PROJECTILE) {
        const Ray ray = pellet_ray(weapon, shot->aim, shot->number, 0);
        attack.power *= weapon_is_used_up(weapon) ? 1 : charged; // a gentle throw is no weaker
        return projectile_launch(
            game, &attack,
            (Flight){flight_number(member->id, shot->number), attack.weapon, ray.origin,
                     vec3_scale(ray.direction, weapon->missile.speed * charged), 0},
            weapon->missile.agility > 0 ? quarry_ahead(game, ray, member->id) : (Quarry){0}, error);
    } else if (!member->bot) {
        return shoot_as_claimed(game, &attack, shot, error);
    } else {
        for (int i = 0; i <= weapon->pellets; i++)
            fray_shoot(game, &attack, pellet_ray(weapon, shot->aim, shot->number, i));
    }
    return ERR_NONE;
}

// The server has them a few ticks behind where they see themselves.
static Err check_eye(const Game *game, const Member *member, Vec3 claimed, Error *error)
{
    const PlayerState *state = &member->player.state;
    const Entity *carrier = world_entity(game->world, state->carrier);
    const float speed =
        vec3_length(state->velocity) +
        (carrier ? vec3_length(motion_velocity_at(entity_motion(carrier), state->position)) : 0);
    const Vec3 way = vec3_sub(claimed, player_eye(state));
    const float distance = vec3_length(way);
    if (!(distance <= EYE_SLACK + speed / 2))
        return game->tick < member->moved_at + TRAIL_TICKS
                   ? error_set(error, ERR_MISSING, "they have been moved")
                   : error_set(error, ERR_INVALID, "it came from %.0f units away from their eye",
                               (double)distance);
    const Impact wall =
        distance > 0.01F
            ? scenery_impact(game->world, (Ray){player_eye(state), vec3_normalize(way)}, distance)
            : (Impact){0};
    return wall.is_hit && !(carrier && wall.entity)
               ? error_set(error, ERR_INVALID, "it came from behind a wall")
               : ERR_NONE;
}

static Err wield(Game *game, Member *member, const Wielding *wielding, Error *error)
{
    const Armament armament = member->arms.slots[member->arms.slot];
    member->arms.taken = wielding->number;
    if (wielding->kind == WIELD_FIRE && !member->bot) {
        if (member_is_dead(member) || member->player.state.seat ||
            !member_may(game, member, PERMISSION_WEAPONS))
            return error_set(error, ERR_MISSING, "they cannot fire now");
        TRY(check_eye(game, member, wielding->aim.origin, error));
    }
    TRY(arms_wield(&member->arms, wielding, game->tick, member->bot ? 0 : SHOT_GRACE_TICKS, error));
    return wielding->kind == WIELD_FIRE ? discharge(game, member, &armament, wielding, error) : ERR_NONE;
}

Err game_wield(Game *game, Member *member, const Wielding *wielding, Error *error)
{
    const uint8_t tool = member_tool(member);
    const Err result = wield(game, member, wielding, error);
    member->arms_revision += result != ERR_NONE; // so that their prediction is put right
    game->looks_revision += member_tool(member) != tool;
    return result;
}

void fray_wield_now(Game *game, Member *member, WieldKind kind, Ray aim, int charge)
{
    (void)!game_wield(game, member,
                      &(Wielding){kind, member->arms.taken + 1, member->arms.slot, arms_held(&member->arms),
                                  (uint8_t)charge, .aim = aim},
                      NULL);
}
