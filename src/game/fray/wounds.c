// What hits and explosions do to characters, bodies and targets.
#include "game/life.h"
#include "game/records.h"
#include "wires/gates/device.h"
#include "world/query.h"
#include "world/survey.h"

enum { MOST_HAPPENINGS = 4096, MOST_BLAST_RADIUS = 1000 };
#define MOST_THROW 900.0F    // units a second that a body gains
#define BLAST_HEFT 600.0F    // kilograms that an explosion throws at its weapon's shove
#define OWN_BLAST_SHARE 0.4F // so that one can jump by a rocket

void fray_note(Game *game, Happening happening)
{
    if (game->records->fray.fresh.count < MOST_HAPPENINGS || happening.kind == HAPPENED_DEFEAT ||
        happening.kind == HAPPENED_SPAWN)
        array_push(&game->records->fray.fresh, happening);
}

bool member_is_building(const Member *member)
{
    return member->player.state.stance & STANCE_FLYING && !arms_held(&member->arms);
}

static bool is_forbidden(const Game *game, const Member *attacker, const Member *victim)
{
    if (!game->mode.is_on)
        return game->spares_players && !attacker->bot && !victim->bot;
    return game->round.phase == ROUND_OVER ||
           !(members_are_foes(game, attacker, victim) || (attacker->standing.team == victim->standing.team &&
                                                          member_team(game, victim)->has_friendly_fire));
}

static bool is_spared(const Game *game, const Attack *attack, const Member *victim)
{
    const Member *attacker = game_find_character(game, attack->by);
    return member_is_building(victim) || victim->player.is_absent || game->tick < victim->life.safe_until ||
           (attacker && attacker != victim && is_forbidden(game, attacker, victim));
}

void fray_wound(Game *game, const Attack *attack, Member *victim, float damage, Vec3 from, Vec3 shove)
{
    if (is_spared(game, attack, victim))
        return;
    PlayerState *state = &victim->player.state;
    if (!state->seat && vec3_length(shove) > 0) {
        shove.z =
            float_max(shove.z, 0.4F * vec3_length(shove)); // off their feet, or the ground would hold them
        state->velocity = vec3_no_longer_than(vec3_add(state->velocity, shove), PLAYER_FALL_SPEED);
        state->stance &= (uint8_t)~STANCE_ON_GROUND;
    }
    game_hurt_by(
        game, victim, HARM_WEAPON,
        (Happening){
            .weapon = attack->weapon, .by = attack->by, .at = from, .amount = damage * attack->power});
}

static void push_entity(Game *game, uint32_t entity, Vec3 impulse, Vec3 point)
{
    const BodyId body = physics_body(game->physics, entity);
    BodyFacts facts;
    if (!body || !machines_facts(game->machines, entity, &facts) || !facts.is_loose)
        return;
    body_wake(physics_space(game->physics), body);
    body_push(physics_space(game->physics), body,
              vec3_no_longer_than(impulse, facts.mass.kilograms * MOST_THROW), point);
}

static void note_strike(Game *game, const Attack *attack, BrickId brick, float damage)
{
    fray_note(game, (Happening){HAPPENED_STRIKE, attack->weapon, attack->by, brick,
                                .amount = damage * attack->power});
}

void fray_strike(Game *game, const Attack *attack, const Impact *impact, Ray ray)
{
    const Weapon *weapon = weapon_at(attack->weapon);
    if (impact->brick && (impact->entity || world_brick_state(game->world, impact->brick, NULL).fittings))
        note_strike(game, attack, impact->brick, weapon->damage);
    if (impact->entity)
        push_entity(game, impact->entity,
                    vec3_scale(ray.direction, (weapon->shove + weapon->damage) * PLAYER_MASS / 4),
                    vec3_add_scaled(ray.origin, ray.direction, impact->distance));
}

typedef struct {
    const Attack *attack;
    const Weapon *weapon;
    Vec3 at;
    float radius;
} Blast;

// From 1 in its heart to 0 at its rim.
static float force_at(const Blast *blast, Vec3 point)
{
    return float_clamp(1.25F * (1 - vec3_length(vec3_sub(point, blast->at)) / blast->radius), 0, 1);
}

static void blast_character(Game *game, const Blast *blast, Member *victim)
{
    const Stature stature = member_stature(victim);
    const Vec3 middle = stature_middle(stature),
               nearest = vec3(middle.x, middle.y,
                              float_clamp(blast->at.z, stature.feet.z, stature.feet.z + stature.height));
    const float force = force_at(blast, nearest);
    if (force > 0 && (is_in_plain_sight(game->world, blast->at, middle) ||
                      is_in_plain_sight(game->world, blast->at, player_eye(&victim->player.state))))
        fray_wound(game, blast->attack, victim,
                   blast->weapon->damage * force * (victim->id == blast->attack->by ? OWN_BLAST_SHARE : 1),
                   blast->at,
                   vec3_scale(vec3_normalize(vec3_sub(middle, blast->at)), blast->weapon->shove * force));
}

static void blast_entity(Game *game, const Blast *blast, uint32_t entity)
{
    const BodyId body = physics_body(game->physics, entity);
    if (!body)
        return;
    const Bounds extent = body_extent(physics_space(game->physics), body);
    const Vec3 nearest = vec3_min(vec3_max(blast->at, extent.min), extent.max),
               middle = vec3_lerp(extent.min, extent.max, 0.5F),
               away = vec3_normalize(vec3_sub(middle, blast->at));
    const float force = force_at(blast, nearest);
    RayHit wall;
    if (force > 0 && !(vec3_length(away) > 0 &&
                       grid_cast_ray(game->world, world_grid(game->world, GRID_MAIN), (Ray){blast->at, away},
                                     vec3_length(vec3_sub(nearest, blast->at)), BRICK_STOPS_WEAPON,
                                     &(int64_t){INT32_MAX}, &wall)))
        push_entity(game, entity,
                    vec3_scale(vec3_normalize(vec3_add(away, vec3(0, 0, 0.6F))),
                               blast->weapon->shove * force * BLAST_HEFT * blast->attack->scale),
                    vec3_lerp(middle, nearest, 0.3F));
}

static void blast_target(Game *game, const Blast *blast, BrickId target)
{
    Pose pose;
    errand_place(game, target, &pose);
    const Vec3 way = vec3_sub(pose.position, blast->at);
    const float force = force_at(blast, pose.position);
    if (force > 0 &&
        scenery_impact(game->world, (Ray){blast->at, vec3_normalize(way)}, vec3_length(way)).brick == target)
        note_strike(game, blast->attack, target, blast->weapon->damage * force);
}

void game_explode(Game *game, const Attack *attack, Vec3 at)
{
    Attack own = *attack;
    if (!own.weapon || weapon_at(own.weapon)->missile.blast == 0)
        own.weapon = weapon_nearest("Grenade");
    const Weapon *weapon = weapon_at(own.weapon);
    const Blast blast = {&own, weapon, vec3(at.x, at.y, float_max(at.z, 0.5F)),
                         float_clamp(weapon->missile.blast * own.scale, 1, MOST_BLAST_RADIUS)};
    fray_note(game, (Happening){HAPPENED_BLAST, own.weapon, own.by, .at = blast.at, .amount = blast.radius});
    for (size_t i = 0; i < game->characters.count; i++)
        blast_character(game, &blast, game->characters.items[i]);
    for (size_t i = 0; i < world_entity_count(game->world); i++)
        blast_entity(game, &blast, world_entity_at(game->world, i)->index);
    for (size_t i = 0; i < circuit_device_count(game->circuit); i++)
        if (circuit_device_at(game->circuit, i).gate->variant == DEVICE_TARGET)
            blast_target(game, &blast, circuit_device_at(game->circuit, i).brick);
}
