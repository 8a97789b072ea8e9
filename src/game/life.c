#include "game/life.h"

#include "game/machinery.h"
#include "game/pads.h"
#include "game/records.h"
#include "world/riding.h"

enum { SAFE_TICKS = TICKS_PER_SECOND, TICKS_UNTIL_HEALING = 6 * TICKS_PER_SECOND };

#define HEALING_RATE 10.0F // a second

// Units a second, lost or gained in one tick: the most that is harmless, and the least that kills.
#define SAFE_LANDING 700.0F
#define FATAL_LANDING 1400.0F
#define SAFE_BLOW 350.0F // more than a sprint into a wall
#define FATAL_BLOW 850.0F

bool member_is_dead(const Member *member)
{
    return member->life.damage >= FULL_HEALTH;
}

Vitals member_vitals(const Member *member)
{
    return (Vitals){member->id, (uint8_t)member->life.damage, member->life.harm};
}

float member_toughness(const Member *member)
{
    return member->life.toughness > 0 ? member->life.toughness : 1;
}

static void fall(Game *game, Member *member)
{
    fray_note(game, (Happening){HAPPENED_DEFEAT, member->life.weapon, member->life.attacker, member->id,
                                .at = member->player.state.position});
    (void)!game_handle(game, member, &(Handling){.kind = HANDLE_DROP}, NULL);
    game_leave_seat(game, member);
    member->grip.is_let_go = member->player.is_absent = true;
    if (!game->takes_weapons)
        return;
    member->arms = (Arms){.taken = member->arms.taken};
    game_note_arms(game, member);
}

void game_hurt_by(Game *game, Member *member, Harm harm, Happening blow)
{
    enum { BLAME_TICKS = 4 * TICKS_PER_SECOND }; // whoever threw them off a roof has defeated them
    Life *life = &member->life;
    if (member_is_dead(member) || !isfinite(blow.amount) ||
        (blow.amount > 0 && game->tick < life->safe_until))
        return;
    life->damage = float_clamp(life->damage + blow.amount / member_toughness(member), 0, FULL_HEALTH);
    if (blow.amount <= 0)
        return;
    if (harm == HARM_WEAPON || game->tick > life->hurt_at + BLAME_TICKS) {
        life->attacker = blow.by;
        life->weapon = blow.weapon;
    }
    life->harm = harm;
    life->hurt_at = game->tick;
    blow.kind = HAPPENED_HURT;
    blow.number = member->id;
    fray_note(game, blow);
    if (member_is_dead(member))
        fall(game, member);
}

void game_hurt(Game *game, Member *member, float damage, Harm harm)
{
    game_hurt_by(game, member, harm, (Happening){.at = member->player.state.position, .amount = damage});
}

void game_defeat(Game *game, Member *member)
{
    member->life.safe_until = 0;
    game_hurt(game, member, 2 * FULL_HEALTH * member_toughness(member), HARM_WIRES);
}

void life_mend(Member *member, float health, int ticks)
{
    member->life.mending += health;
    member->life.mending_rate = member->life.mending / (float)ticks;
}

void life_renew(Game *game, Member *member)
{
    const Life was = member->life;
    member->life = (Life){.toughness = member->bot ? member->bot->traits.toughness : 0,
                          .safe_until = game->tick + SAFE_TICKS,
                          .checkpoint = was.checkpoint,
                          .checkpoint_yaw = was.checkpoint_yaw};
    member->player.is_absent = false;
    game->looks_revision += was.withheld != 0;
    fray_note(game, (Happening){HAPPENED_SPAWN, .number = member->id});
}

void life_begin_tick(const Game *game, Member *member)
{
    if (game->has_impact_damage)
        member->life.velocity = riding_velocity(game->world, &member->player.state);
}

static float damage_of(float speed, float safe, float fatal)
{
    return FULL_HEALTH * float_max(speed - safe, 0) / (fatal - safe);
}

static void feel_impact(Game *game, Member *member)
{
    const Vec3 change = vec3_sub(riding_velocity(game->world, &member->player.state), member->life.velocity);
    const float landing = damage_of(fabsf(change.z), SAFE_LANDING, FATAL_LANDING),
                blow = damage_of(hypotf(change.x, change.y), SAFE_BLOW, FATAL_BLOW);
    if (landing + blow > 0)
        game_hurt(game, member, landing + blow, landing > blow ? HARM_FALL : HARM_CRASH);
}

void life_end_tick(Game *game, Member *member)
{
    const PlayerState *state = &member->player.state;
    const uint64_t since = game->tick - member->life.hurt_at;
    if (member_is_dead(member)) {
        if (!member->is_kept_down &&
            (game->mode.is_on && member_is_playing(member) ? match_is_due_back(game, member)
             : member->bot                                 ? bot_is_due_back(game, member)
                                                           : since >= DEAD_TICKS))
            game_respawn(game, member);
        return;
    }
    if (since >= TICKS_UNTIL_HEALING && (!game->mode.is_on || member_team(game, member)->heals))
        game_hurt(game, member, -HEALING_RATE / TICKS_PER_SECOND, HARM_NONE);
    const float mended = float_min(member->life.mending, member->life.mending_rate);
    member->life.mending -= mended;
    game_hurt(game, member, -mended, HARM_NONE);
    // A builder must be able to touch what they build.
    if (member->player.is_held || member_is_building(member))
        return;
    if (game->has_impact_damage && !state->seat && !(state->stance & STANCE_FLYING))
        feel_impact(game, member);
    pads_feel(game, member);
}
