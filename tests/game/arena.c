#include "arena.h"

#include "wires/gate_names.h"
#include "world/survey.h"

void arena_run(Game *game, int ticks)
{
    for (int i = 0; i < ticks; i++)
        game_tick(game);
}

Member *arena_stand(Game *game, Member *member, Vec3 feet)
{
    member->player.state = player_state_at(feet, 0, 0);
    member->input = (InputLatch){0};
    arena_run(game, TRAIL_TICKS);
    return member;
}

Member *arena_join(Game *game, const char *name, Vec3 feet)
{
    return arena_stand(game, course_join(game, name), feet);
}

void arena_arm(Game *game, Member *member, const char *weapon)
{
    const Armament armament = armament_of(weapon_nearest(weapon));
    member->arms = (Arms){.is_drawn = true};
    assert_true(game_give(game, member, &armament));
}

Vec3 chest_of(const Member *member)
{
    return stature_middle(stature_of(&member->player.state));
}

Wielding arena_shot(const Game *game, const Member *shooter, Vec3 at, const Member *victim)
{
    const Vec3 eye = player_eye(&shooter->player.state);
    const Weapon *weapon = weapon_at(arms_held(&shooter->arms));
    Wielding shot = {WIELD_FIRE,
                     shooter->arms.taken + 1,
                     0,
                     arms_held(&shooter->arms),
                     (uint8_t)weapon->charge,
                     .aim = {eye, vec3_normalize(vec3_sub(at, eye))}};
    for (int i = 0; victim && i <= weapon->pellets; i++)
        if (ray_meets_stature(pellet_ray(weapon, shot.aim, shot.number, i), stature_of(&victim->player.state),
                              weapon_girth(weapon), weapon->reach, &(float){0}))
            shot.claims[i] = (Claim){victim->id, game->tick - 1};
    return shot;
}

void arena_fire(Game *game, Member *shooter, Vec3 at, const Member *victim)
{
    const Wielding shot = arena_shot(game, shooter, at, victim);
    assert_ok(game_wield(game, shooter, &shot, &error));
}

BrickId arena_post(Shop *shop, Int3 feet, const char *weapon)
{
    const BrickId post =
        shop_put(shop, "B_Bot_Spawn_Point", int3_add(feet, int3(0, 0, 2)), ORIENTATION_UPRIGHT);
    shop_set(shop, post, "MovementAmount", 0);
    if (weapon)
        shop_name(shop, post, "BotWeapon", weapon);
    return post;
}

void arena_send(Shop *shop, BrickId post, Vec3 goal)
{
    shop_set(shop, post, "MoveTarget.X", goal.x);
    shop_set(shop, post, "MoveTarget.Y", goal.y);
    shop_set(shop, post, "MoveTarget.Z", goal.z);
}

Member *arena_bot(Game *game, BrickId post)
{
    for (int i = 0; i < SECOND && !game_bot_of_spawn(game, post); i++)
        game_tick(game);
    assert_non_null(game_bot_of_spawn(game, post));
    return game_bot_of_spawn(game, post);
}

int arena_wait_for(Game *game, const Member *bot, Vec3 goal, int most_ticks)
{
    for (int ticks = 0; ticks <= most_ticks; ticks++) {
        if (vec3_length(vec3_sub(bot->player.state.position, goal)) < 20)
            return ticks;
        game_tick(game);
    }
    const Vec3 at = bot->player.state.position;
    print_message("the bot is at %.0f %.0f %.0f, and not at %.0f %.0f %.0f\n", (double)at.x, (double)at.y,
                  (double)at.z, (double)goal.x, (double)goal.y, (double)goal.z);
    return -1;
}

BrickId arena_gate(Shop *shop, const char *key)
{
    return shop_put(shop, gate_asset(gate_with_key(key)).text,
                    int3(-3000, 20 * (int32_t)world_brick_count(shop->world), 2), ORIENTATION_UPRIGHT);
}

Signal arena_read(Game *game, BrickId brick, const char *port)
{
    const Name component = world_brick_state(game->world, brick, NULL).fittings->components.items[0].type;
    const Signal signal = circuit_read(
        game->circuit, circuit_tap(game->circuit, game->world, (Outlet){brick, component, port}));
    blob_release(signal.text);
    return signal;
}
