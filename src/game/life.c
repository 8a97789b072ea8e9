#include "game/life.h"

#include "game/machinery.h"
#include "game/pads.h"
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

void game_hurt(Game *game, Member *member, float damage, Harm harm)
{
    Life *life = &member->life;
    if (member_is_dead(member) || !isfinite(damage) || (damage > 0 && game->tick < life->safe_until))
        return;
    life->damage = float_clamp(life->damage + damage, 0, FULL_HEALTH);
    if (damage > 0) {
        life->harm = harm;
        life->hurt_at = game->tick;
    }
    if (!member_is_dead(member))
        return;
    (void)!game_handle(game, member, &(Handling){.kind = HANDLE_DROP}, NULL);
    game_leave_seat(game, member);
    member->grip.is_let_go = true;
}

void life_renew(const Game *game, Member *member)
{
    const Life was = member->life;
    member->life = (Life){.safe_until = game->tick + SAFE_TICKS,
                          .checkpoint = was.checkpoint,
                          .checkpoint_yaw = was.checkpoint_yaw};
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
        if (since >= DEAD_TICKS)
            game_respawn(game, member);
        return;
    }
    if (since >= TICKS_UNTIL_HEALING)
        game_hurt(game, member, -HEALING_RATE / TICKS_PER_SECOND, HARM_NONE);
    // Whoever flies is building, and must be able to touch what they build.
    if (member->player.is_held || state->stance & STANCE_FLYING)
        return;
    if (game->has_impact_damage && !state->seat)
        feel_impact(game, member);
    pads_feel(game, member);
}
