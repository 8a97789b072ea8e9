// Shots and their checks, projectiles, explosions, pickups, targets and spawners.
#include "arena.h"
#include "game/garage.h"
#include "game/pickups.h"
#include "wires/fitted.h"
#include "world/fields.h"
#include "world/survey.h"
#include "yard.h"

typedef struct {
    Game *game;
    Member *ada, *bob;
} Duel;

// Ada is at the origin, and Bob so far ahead of her.
static Duel duel_start(World *world, const char *weapon, float distance)
{
    Duel duel = {.game = proving_start(world)};
    duel.ada = arena_stand(duel.game, duel.game->members.items[0], vec3(0, 0, 0));
    duel.bob = arena_join(duel.game, "Bob", vec3(distance, 0, 0));
    arena_arm(duel.game, duel.ada, weapon);
    return duel;
}

TEST(every_weapon_hurts_and_every_healing_item_heals)
{
    for (WeaponId id = 1; id < weapon_end(); id++) {
        const Weapon *weapon = weapon_at(id);
        const Duel duel = duel_start(world_create(), weapon->key, weapon->strike == STRIKE_BLOW ? 40 : 250);
        game_hurt(duel.game, duel.ada, 60, HARM_FALL);
        arena_fire(duel.game, duel.ada, weapon->missile.bounce > 0 ? vec3(130, 0, 10) : chest_of(duel.bob),
                   duel.bob);
        float worst = duel.bob->life.damage;
        for (int tick = 0; tick < 3 * SECOND; tick++) {
            game_tick(duel.game);
            worst = float_max(worst, duel.bob->life.damage);
        }
        if (weapon->strike == STRIKE_HEALING)
            assert_near(duel.ada->life.damage, 60 - weapon->damage, 0.01);
        else if (worst < float_min(weapon->damage * 0.7F, FULL_HEALTH))
            fail_msg("%s does %g", weapon->key, (double)worst);
        assert_int_equal(game_projectile_count(duel.game), 0);
        game_destroy(duel.game);
    }
}

TEST(the_head_counts_for_more_and_builders_and_a_peaceful_servers_players_are_safe)
{
    const Duel duel = duel_start(world_create(), "Pistol", 100);
    arena_fire(duel.game, duel.ada, player_eye(&duel.bob->player.state), duel.bob);
    assert_near(duel.bob->life.damage, 30, 0);
    duel.bob->input.latest.buttons = BUTTON_FLY;
    arena_run(duel.game, 12);
    arena_fire(duel.game, duel.ada, chest_of(duel.bob), duel.bob);
    assert_near(duel.bob->life.damage, 30, 0);
    arena_arm(duel.game, duel.bob, "Knife");
    arena_fire(duel.game, duel.ada, chest_of(duel.bob), duel.bob);
    assert_near(duel.bob->life.damage, 50, 0);
    duel.game->spares_players = true;
    arena_run(duel.game, 30);
    arena_fire(duel.game, duel.ada, chest_of(duel.bob), duel.bob);
    assert_near(duel.bob->life.damage, 50, 0);
    game_destroy(duel.game);
}

TEST(the_dead_keep_their_weapons_unless_the_game_says_otherwise_and_stand_in_nobodys_way)
{
    const Duel duel = duel_start(world_create(), "Pistol", 40);
    game_hurt(duel.game, duel.ada, FULL_HEALTH, HARM_FALL);
    duel.bob->input.latest.forward = -1;
    arena_run(duel.game, 40);
    assert_true(duel.bob->player.state.position.x < -40 && duel.ada->player.state.position.x == 0);
    arena_run(duel.game, 3 * SECOND);
    assert_true(arms_held(&duel.ada->arms));
    duel.game->takes_weapons = true;
    game_hurt(duel.game, duel.ada, FULL_HEALTH, HARM_FALL);
    assert_true(arms_are_empty(&duel.ada->arms));
    game_destroy(duel.game);
}

TEST(impossible_shots_are_refused_by_their_cause_and_hurt_nobody)
{
    World *world = world_create();
    place_block(world, int3(100, 50, 0), int3(102, 400, 80));
    place_block(world, int3(-16, -40, 0), int3(-14, 40, 80));
    const Duel duel = duel_start(world, "AssaultRifle", 300);
    Game *game = duel.game;
    const Member *cy = arena_join(game, "Cy", vec3(200, 200, 0));
    Wielding shot = arena_shot(game, duel.ada, chest_of(cy), cy);
    assert_refused(game_wield(game, duel.ada, &shot, &error), ERR_INVALID, "through a wall");
    shot = arena_shot(game, duel.ada, vec3(300, -40, 30), NULL);
    shot.claims[0] = (Claim){duel.bob->id, game->tick};
    assert_refused(game_wield(game, duel.ada, &shot, &error), ERR_INVALID, "was not there");
    const uint64_t ticks[] = {game->tick - TRAIL_TICKS, game->tick + 100, UINT64_MAX};
    for (size_t i = 0; i < COUNT_OF(ticks); i++) {
        arena_run(game, 6);
        shot = arena_shot(game, duel.ada, chest_of(duel.bob), duel.bob);
        shot.claims[0].tick = ticks[i];
        assert_refused(game_wield(game, duel.ada, &shot, &error), ERR_INVALID, "recent past");
    }
    shot = arena_shot(game, duel.ada, chest_of(duel.bob), duel.bob);
    shot.aim.origin.x = 250;
    assert_refused(game_wield(game, duel.ada, &shot, &error), ERR_INVALID, "away from their eye");
    shot.aim.origin.x = -25;
    assert_refused(game_wield(game, duel.ada, &shot, &error), ERR_INVALID, "behind a wall");
    assert_true(duel.bob->life.damage == 0 && cy->life.damage == 0);

    arena_run(game, SECOND);
    shot = arena_shot(game, duel.ada, vec3(0, 0, 1000), NULL);
    for (int i = 0; i <= SHOT_GRACE_TICKS / 6; i++)
        assert_ok(game_wield(game, duel.ada, &shot, &error));
    assert_refused(game_wield(game, duel.ada, &shot, &error), ERR_LIMIT, "too soon");
    arena_arm(game, duel.ada, "Sword");
    shot = arena_shot(game, duel.ada, chest_of(duel.bob), NULL);
    shot.claims[0] = (Claim){duel.bob->id, game->tick};
    assert_refused(game_wield(game, duel.ada, &shot, &error), ERR_INVALID, "was not there");
    game_destroy(game);
}

// How near the explosion is to the car.
static float miss_of(const char *weapon, float distance)
{
    Game *game = proving_start(garage_build(MACHINE_CAR));
    Member *gunner = arena_join(game, "Gunner", vec3(-distance, 0, 0));
    const uint32_t car = board(game);
    course_hold(game, AHEAD, 2 * SECOND);
    course_hold(game, (PlayerInput){.forward = 1, .right = 0.4F}, SECOND);
    const Vec3 before = motion_of(game, car).velocity;
    assert_above(vec3_length(before), 300);
    arena_arm(game, gunner, weapon);
    game->members.items[0]->life.toughness = 100;
    arena_fire(game, gunner, vec3_add(motion_of(game, car).pose.position, vec3(0, 0, 20)), NULL);
    float miss = INFINITY, turned = 0;
    for (int tick = 0; tick < 9 * SECOND && game_projectile_count(game); tick++) {
        turned = acosf(
            float_min(vec3_dot(vec3_normalize(before), vec3_normalize(motion_of(game, car).velocity)), 1));
        game_tick(game);
        for (const Happening *each = game->happenings.items; each < array_end(&game->happenings); each++) {
            if (each->kind == HAPPENED_FLIGHT)
                assert_near(vec3_length(each->way), weapon_at(each->weapon)->missile.speed, 0.1);
            if (each->kind == HAPPENED_BLAST)
                miss = vec3_length(vec3_sub(each->at, motion_of(game, car).pose.position));
        }
    }
    assert_true(turned > 0.3F || miss > 300);
    game_destroy(game);
    return miss;
}

TEST(a_missile_hits_a_turning_car_that_a_rocket_misses)
{
    for (int distance = 500; distance <= 2500; distance += 500)
        assert_below(miss_of("HomingMissile", (float)distance), 70);
    assert_above(miss_of("RocketLauncher", 1500), 300);
}

TEST(an_explosion_throws_bodies_and_people_but_not_from_behind_a_wall)
{
    Shop shop = shop_open(world_create());
    shop_block(&shop, SPAN(-40, 1020, 0, 200, 1030, 200));
    GridId crates[2];
    for (int i = 0; i < 2; i++) {
        crates[i] = shop_begin_grid(&shop, int3(50, 990 + 60 * i, 10));
        shop_block(&shop, SPAN(40, 980 + 60 * i, 0, 60, 1000 + 60 * i, 20));
    }
    Game *game = proving_start(shop.world);
    const Member *near = arena_join(game, "Near", vec3(-70, 960, 0)),
                 *covered = arena_join(game, "Covered", vec3(10, 1050, 0));
    arena_run(game, 3 * SECOND);
    game_explode(game, &(Attack){weapon_nearest("Grenade"), .power = 1, 1}, vec3(0, 990, 2));
    arena_run(game, 30);
    assert_above(motion_of(game, crates[0]).pose.position.x, 120);
    assert_near(motion_of(game, crates[1]).pose.position.x, 50, 0.1);
    assert_true(near->life.damage > 30 && near->player.state.position.x < -100 && covered->life.damage == 0);
    game_destroy(game);
}

TEST(an_item_spawn_gives_its_tuned_weapon_and_comes_back_and_is_saved_as_built)
{
    Shop shop = shop_open(world_create());
    const BrickId spawn = shop_block(&shop, SPAN(490, -10, 0, 510, 10, 4));
    add_component(shop.world, spawn, ITEM_SPAWN, "DamageMultiplier", 3.0, "PickupRespawnTime", 2.0,
                  "PickupOffsetDirection", 4.0, NULL);
    shop_name(&shop, spawn, "PickupClass", "BP_ItemPickup_Revolver");
    shop_name(&shop, spawn, "ItemNameOverride", "Old Reliable");
    const uint64_t built = world_content_hash(shop.world, NULL);
    Game *game = proving_start(shop.world);
    Member *ada = game->members.items[0];
    arena_stand(game, ada, vec3(490, 0, 4));
    assert_string_equal(armament_title(&ada->arms.slots[0]), "Old Reliable");
    assert_true(ada->arms.slots[0].power == 3 && ada->arms.reserve[AMMO_MAGNUM] == 18 &&
                !arena_read(game, spawn, "bShowPickupEnabled").integer);
    World *saved = game_snapshot(game);
    assert_int_equal(world_content_hash(saved, NULL), built);
    arena_run(game, SECOND);
    assert_int_equal(ada->arms.reserve[AMMO_MAGNUM], 36);
    arena_stand(game, ada, vec3(400, 0, 0));
    arena_run(game, SECOND);
    assert_true(arena_read(game, spawn, "bShowPickupEnabled").integer);
    world_destroy(saved);
    game_destroy(game);
}

TEST(each_item_spawn_of_the_royale_map_gives_our_nearest_weapon)
{
    static const char *const nearest[][2] = {{"AntiMaterielRifle", "SniperRifle"},
                                             {"AssaultRifle", "AssaultRifle"},
                                             {"BullpupRifle", "AssaultRifle"},
                                             {"ChargedLongsword", "Sword"},
                                             {"HuntingShotgun", "HuntingShotgun"},
                                             {"Minigun", "Minigun"},
                                             {"Pistol", "Pistol"},
                                             {"PulseCarbine", "PulseCarbine"},
                                             {"SemiAutoRifle", "SemiAutoRifle"},
                                             {"SubmachineGun_Unsuppressed", "SubmachineGun"},
                                             {"TwinCannon", "TwinCannon"}};
    Game *game = proving_start(corpus_world("v10-royale-map.brs"));
    Member *ada = arena_stand(game, game->members.items[0], vec3(-20000, 0, 0));
    // They lie on show in a pit, under an unseen lid that leaves no room to stand.
    Edit edit = {0};
    edit_remove(&edit, scenery_impact(game->world, (Ray){vec3(180, 100, 20), vec3(0, 0, 1)}, 30).brick);
    assert_ok(game_edit(game, ada, &edit, &error));
    edit_free(&edit);
    for (int i = 0; i < 29; i++) {
        const BrickId spawn = find_component(game->world, ITEM_SPAWN, i);
        const Value fields = value_of(
            component_called(world_catalog(game->world), fittings_of(game->world, spawn), ITEM_SPAWN)->data);
        size_t row = 0;
        while (row + 1 < COUNT_OF(nearest) &&
               strcmp(value_field(fields, "PickupClass").text + strlen("BP_ItemPickup_"), nearest[row][0]) !=
                   0)
            row++;
        Pickup pickup;
        assert_true(pickup_place(game->world, spawn, fields, &pickup));
        ada->arms = (Arms){0};
        assert_ok(game_teleport(game, ada, pickup.pose.position, &error));
        arena_run(game, 6);
        bool has_it = false;
        for (int slot = 0; slot < BELT_SLOTS; slot++)
            has_it |= ada->arms.slots[slot].weapon &&
                      strcmp(weapon_at(ada->arms.slots[slot].weapon)->key, nearest[row][1]) == 0;
        if (!has_it)
            fail_msg("spawn %d does not give %s", i, nearest[row][1]);
        arena_stand(game, ada, vec3(-20000, 0, 0));
    }
    game_destroy(game);
}

TEST(a_target_tells_who_hit_it_for_its_time_and_ignores_hits_meanwhile)
{
    Shop shop = shop_open(world_create());
    const BrickId target = shop_put(&shop, "B_2x2F_Target", int3(60, 0, 2), ORIENTATION_UPRIGHT);
    const Duel duel = duel_start(shop.world, "Pistol", -500);
    arena_fire(duel.game, duel.ada, vec3(60, 0, 3), NULL);
    arena_run(duel.game, 20);
    assert_true(arena_read(duel.game, target, "bJustHit").integer &&
                arena_read(duel.game, target, "Damage").parts[0] == 20);
    assert_int_equal(arena_read(duel.game, target, "CharacterThatJustHit").integer, duel.ada->id);
    assert_string_equal(signal_text((Signal[]){arena_read(duel.game, target, "WeaponNameThatJustHit")}),
                        "Pistol");
    arena_fire(duel.game, duel.ada, vec3(60, 0, 3), NULL);
    arena_run(duel.game, 13);
    assert_false(arena_read(duel.game, target, "bJustHit").integer);
    game_explode(duel.game, &(Attack){.power = 1, 1}, vec3(100, 0, 30));
    arena_run(duel.game, 2);
    assert_true(arena_read(duel.game, target, "bJustHit").integer);
    game_destroy(duel.game);
}

static int count_in(Game *game, HappeningKind kind, int ticks)
{
    int count = 0;
    for (int tick = 0; tick < ticks; tick++) {
        game_tick(game);
        for (size_t i = 0; i < game->happenings.count; i++)
            count += game->happenings.items[i].kind == kind;
    }
    return count;
}

TEST(spawners_fire_at_their_rate_or_once_for_each_rise_and_explode_when_told)
{
    for (int rate = 0; rate <= 4; rate += 4) {
        Shop shop = shop_open(world_create());
        const BrickId cannon = shop_put(&shop, "B_2x2_Cannon", int3(2000, 0, 40), ORIENTATION_UPRIGHT),
                      on = shop_put(&shop, "B_Switch_Test", int3(-600, 0, 4), ORIENTATION_UPRIGHT),
                      mine = shop_block(&shop, SPAN(1000, 0, 0, 1020, 20, 4));
        add_component(shop.world, mine, "BrickComponentType_ExplosionSpawner", NULL);
        shop_set(&shop, cannon, "FireRate", rate);
        shop_set(&shop, cannon, "NumberOfShots", 3);
        shop_wire(&shop, on, "bEnabled", cannon, "bEnabled");
        shop_wire(&shop, cannon, "OnFired", mine, "Explode");
        Game *game = proving_start(shop.world);
        Member *bob = arena_join(game, "Bob", vec3(1050, 0, 0));
        assert_int_equal(count_in(game, HAPPENED_FLIGHT, SECOND), 0);
        work(game, on);
        arena_run(game, 5);
        assert_int_equal(game_projectile_count(game), 3);
        assert_true(member_is_dead(bob));
        assert_int_equal(count_in(game, HAPPENED_FLIGHT, 2 * SECOND), 3 * 2 * rate);
        game_destroy(game);
    }
}

static void count_warning(void *context, OwnerId owner, const char *text)
{
    (void)owner;
    *(int *)context += strstr(text, "quota") != NULL;
}

static void fit_for(const Yard *yard, Member *member, int place, const char *type)
{
    World *model = world_copy(yard->game->world);
    const BrickId brick = yard_build(yard, member, place);
    add_component(model, 1, type, NULL);
    Edit edit = {0};
    edit_fit(&edit, brick, fittings_of(model, 1));
    assert_ok(yard_edit(yard, member, edit, &error));
    world_destroy(model);
}

TEST(bots_and_projectiles_count_against_their_owners_quota)
{
    Yard yard = yard_open();
    Game *game = yard.game;
    int warnings = 0;
    game->wire_listener = (WireListener){.warn = count_warning, .context = &warnings};
    rules_set_default_quota(yard.rules, QUOTA_ENTITIES, 3);
    for (int i = 0; i < 5; i++)
        fit_for(&yard, yard.ada, i, BOT_SPAWN);
    fit_for(&yard, yard.bob, 6, BOT_SPAWN);
    arena_run(game, 2 * SECOND);
    assert_int_equal(game->characters.count, 3 + 3 + 1);
    assert_int_equal(warnings, 1);
    arena_arm(game, yard.ada, "GrenadeLauncher");
    Wielding shot = arena_shot(game, yard.ada, vec3_add(chest_of(yard.ada), vec3(0, 0, 500)), NULL);
    assert_refused(game_wield(game, yard.ada, &shot, &error), ERR_DENIED, "quota");
    for (int i = 0; i < 3; i++) {
        arena_arm(game, yard.bob, "GrenadeLauncher");
        shot = arena_shot(game, yard.bob, vec3_add(chest_of(yard.bob), vec3(0, 0, 500)), NULL);
        assert_int_equal(game_wield(game, yard.bob, &shot, NULL), i < 2 ? ERR_NONE : ERR_DENIED);
    }
    yard_close(&yard);
}

TEST(a_spawn_point_that_is_not_enabled_is_passed_over)
{
    for (int enabled = 0; enabled < 2; enabled++) {
        World *world = world_create();
        for (int i = 0; i < 2; i++)
            add_component(world,
                          place_brick(world, GRID_MAIN,
                                      brick_of(world, "B_SpawnPoint", int3(20, 20, 2), int3(500 * i, 0, 2))),
                          "Component_SpawnPoint", "bEnable", (double)(i == enabled), NULL);
        Game *game = course_enter(world);
        assert_near(course_player(game)->position.x, 500 * enabled, 1);
        game_destroy(game);
    }
}

TEST(spawners_past_the_limit_of_a_tick_all_get_their_turn)
{
    enum { CANNONS = 64 };
    Shop shop = shop_open(world_create());
    for (int32_t i = 0; i < CANNONS; i++) {
        const BrickId cannon = shop_put(&shop, "B_2x2_Cannon", int3(2000, 200 * i, 40), ORIENTATION_UPRIGHT);
        shop_name(&shop, cannon, "ProjectileClass", "Pistol");
        shop_set(&shop, cannon, "FireRate", 30);
        shop_set(&shop, cannon, "NumberOfShots", 16);
        shop_set(&shop, cannon, "bEnabled", 1);
    }
    Game *game = proving_start(shop.world);
    uint64_t fired = 0; // a bit for each
    for (int tick = 0; tick < 4; tick++) {
        game_tick(game);
        for (size_t i = 0; i < game->happenings.count; i++)
            if (game->happenings.items[i].kind == HAPPENED_TRACE)
                fired |= (uint64_t)1 << lroundf(game->happenings.items[i].at.y / 200);
    }
    assert_int_equal(fired, UINT64_MAX);
    game_destroy(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_weapon_hurts_and_every_healing_item_heals),
        cmocka_unit_test(the_head_counts_for_more_and_builders_and_a_peaceful_servers_players_are_safe),
        cmocka_unit_test(the_dead_keep_their_weapons_unless_the_game_says_otherwise_and_stand_in_nobodys_way),
        cmocka_unit_test(impossible_shots_are_refused_by_their_cause_and_hurt_nobody),
        cmocka_unit_test(a_missile_hits_a_turning_car_that_a_rocket_misses),
        cmocka_unit_test(an_explosion_throws_bodies_and_people_but_not_from_behind_a_wall),
        cmocka_unit_test(an_item_spawn_gives_its_tuned_weapon_and_comes_back_and_is_saved_as_built),
        cmocka_unit_test(each_item_spawn_of_the_royale_map_gives_our_nearest_weapon),
        cmocka_unit_test(a_target_tells_who_hit_it_for_its_time_and_ignores_hits_meanwhile),
        cmocka_unit_test(spawners_fire_at_their_rate_or_once_for_each_rise_and_explode_when_told),
        cmocka_unit_test(bots_and_projectiles_count_against_their_owners_quota),
        cmocka_unit_test(a_spawn_point_that_is_not_enabled_is_passed_over),
        cmocka_unit_test(spawners_past_the_limit_of_a_tick_all_get_their_turn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
