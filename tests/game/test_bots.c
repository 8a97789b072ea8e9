// Bots: finding ways, fighting, and their spawn points.
#include "arena.h"
#include "game/hamlet.h"
#include "world/outfit_fields.h"
#include "world/parts/part.h"
#include "world/survey.h"
#include "world/value_path.h"

enum { MAZE_CELLS = 9, MAZE_PITCH = 50, WALL_HEIGHT = 72 };

static void carve(Random *random, bool open[][2 * MAZE_CELLS + 1], int x, int y)
{
    open[x][y] = true;
    const int first = random_between(random, 0, 3);
    for (int i = 0; i < 4; i++) {
        const Int3 way = side_direction((Side)((first + i) % 4));
        const int far_x = x + 2 * way.x, far_y = y + 2 * way.y;
        if (far_x < 0 || far_y < 0 || far_x > 2 * MAZE_CELLS || far_y > 2 * MAZE_CELLS || open[far_x][far_y])
            continue;
        open[x + way.x][y + way.y] = true;
        carve(random, open, far_x, far_y);
    }
}

// Walls are a stud thick, and passages four wide.
static int32_t maze_edge(int index)
{
    return index / 2 * MAZE_PITCH + index % 2 * 10;
}

TEST(a_bot_crosses_any_maze)
{
    for (uint64_t seed = 1; seed <= 4; seed++) {
        bool open[2 * MAZE_CELLS + 1][2 * MAZE_CELLS + 1] = {{false}};
        carve(&(Random){seed}, open, 1, 1);
        Shop shop = shop_open(world_create());
        for (int x = 0; x <= 2 * MAZE_CELLS; x++)
            for (int y = 0; y <= 2 * MAZE_CELLS; y++)
                if (!open[x][y])
                    shop_block(&shop, SPAN(maze_edge(x), maze_edge(y), 0, maze_edge(x + 1), maze_edge(y + 1),
                                           WALL_HEIGHT));
        const Vec3 goal = vec3(MAZE_CELLS * MAZE_PITCH - 20, MAZE_CELLS * MAZE_PITCH - 20, 0);
        const BrickId post = arena_post(&shop, int3(30, 30, 0), NULL);
        arena_send(&shop, post, goal);
        Game *game = proving_start(shop.world);
        assert_in_range(arena_wait_for(game, arena_bot(game, post), goal, 40 * SECOND), 4 * SECOND,
                        40 * SECOND);
        assert_int_equal(game_bot_stats(game).searches, 1);
        game_destroy(game);
    }
}

// A yard that a wall divides, with a gate ahead of the bot and another far to its left.
static BrickId build_yard(Shop *shop, Vec3 goal)
{
    shop_block(shop, SPAN(-100, -400, 0, -90, 100, WALL_HEIGHT));
    shop_block(shop, SPAN(600, -400, 0, 610, 100, WALL_HEIGHT));
    shop_block(shop, SPAN(-90, -410, 0, 600, -400, WALL_HEIGHT));
    shop_block(shop, SPAN(-90, 100, 0, 600, 110, WALL_HEIGHT));
    shop_block(shop, SPAN(300, 20, 0, 310, 100, WALL_HEIGHT));
    shop_block(shop, SPAN(300, -340, 0, 310, -20, WALL_HEIGHT));
    shop_block(shop, SPAN(300, -400, 0, 310, -360, WALL_HEIGHT));
    const BrickId post = arena_post(shop, int3(0, 0, 0), NULL);
    arena_send(shop, post, goal);
    return post;
}

static void build(Game *game, Box box)
{
    Edit edit = {0};
    const Brick wall = block_of(game->world, box.min, box.max);
    edit_add(&edit, GRID_MAIN, &wall);
    assert_ok(game_edit(game, game->members.items[0], &edit, &error));
    edit_free(&edit);
}

TEST(it_takes_another_way_when_a_wall_is_built_in_front_of_it_and_waits_when_there_is_none)
{
    const Vec3 goal = vec3(500, 0, 0);
    Shop shop = shop_open(world_create());
    const BrickId post = build_yard(&shop, goal);
    Game *game = proving_start(shop.world);
    Member *bot = arena_bot(game, post);
    assert_in_range(arena_wait_for(game, bot, vec3(200, 0, 0), 2 * SECOND), 1, 2 * SECOND);
    build(game, SPAN(300, -20, 0, 310, 20, WALL_HEIGHT));
    assert_in_range(arena_wait_for(game, bot, vec3(270, -330, 0), 3 * SECOND), 1, 3 * SECOND);
    assert_in_range(arena_wait_for(game, bot, goal, 5 * SECOND), 1, 5 * SECOND); // by a gap of two studs

    build(game, SPAN(300, -360, 0, 310, -340, WALL_HEIGHT));
    game_respawn(game, bot);
    arena_run(game, 30 * SECOND);
    assert_below(hypotf(bot->player.state.position.x, bot->player.state.position.y), 1);
    assert_below(game_bot_stats(game).searches, 10);
    assert_ok(game_undo(game, game->members.items[0], NULL, &error));
    assert_in_range(arena_wait_for(game, bot, goal, 8 * SECOND), 1, 8 * SECOND);
    game_destroy(game);
}

TEST(it_goes_round_a_machine_that_blocks_its_way)
{
    const Vec3 goal = vec3(500, 0, 0);
    Shop shop = shop_open(world_create());
    const BrickId post = build_yard(&shop, goal);
    shop_begin_grid(&shop, int3(270, 0, 40));
    shop_block(&shop, SPAN(240, -60, 0, 298, 60, 80));
    Game *game = proving_start(shop.world);
    assert_in_range(arena_wait_for(game, arena_bot(game, post), goal, 30 * SECOND), 1, 30 * SECOND);
    game_destroy(game);
}

TEST(it_jumps_up_ledges_if_it_may_and_stands_still_at_its_own_place)
{
    for (int can_jump = 0; can_jump < 2; can_jump++) {
        Shop shop = shop_open(world_create());
        for (int32_t i = 0; i < 3; i++)
            shop_block(&shop, SPAN(100 + 40 * i, -40, 0, 140 + 40 * i, 40, 36 * (i + 1)));
        const BrickId post = arena_post(&shop, int3(0, 0, 0), NULL),
                      idler = arena_post(&shop, int3(0, 300, 0), NULL);
        arena_send(&shop, post, vec3(200, 0, 108));
        arena_send(&shop, idler, vec3(0, 300, 4));
        shop_set(&shop, post, "bCanJump", can_jump);
        Game *game = proving_start(shop.world);
        assert_int_equal(arena_wait_for(game, arena_bot(game, post), vec3(200, 0, 108), 8 * SECOND) > 0,
                         can_jump);
        assert_below(vec3_length(vec3_sub(arena_bot(game, idler)->player.state.position, vec3(0, 300, 4))),
                     0.5);
        game_destroy(game);
    }
}

TEST(it_opens_the_door_and_climbs_the_stairs_of_each_house_in_the_village)
{
    World *village = hamlet_create();
    const Catalog *catalog = world_catalog(village);
    int climbed = 0;
    for (BrickId id = 1; id <= world_brick_count(village); id++) {
        const Brick brick = world_brick_state(village, id, NULL).brick;
        if (!brick_is_part(catalog, &brick))
            continue;
        const Placed placed = placed_of(catalog, &brick);
        // The middle of each upper floor.
        if (placed.form.kind != FORM_FLOOR || strcmp(placed.form.surface, "floorboards") != 0 ||
            brick.position.z < 60)
            continue;
        const Vec3 goal =
            vec3((float)brick.position.x, (float)brick.position.y, (float)brick_box(catalog, &brick).max.z);
        Game *game = proving_start(world_copy(village));
        BotTraits traits = bot_traits_of((Value){0});
        traits.has_goal = true;
        traits.goal = goal;
        Member *bot;
        assert_ok(game_add_bot(game, uuid_public(), &traits, (Pose){vec3(-100, 60, 4), quat_identity()}, &bot,
                               &error));
        int on_stairs = 0;
        for (int tick = 0; tick < 30 * SECOND && bot->player.state.position.z < goal.z; tick++) {
            game_tick(game);
            on_stairs +=
                bot->player.state.stance & STANCE_ON_GROUND && bot->player.state.position.z > goal.z - 60;
        }
        assert_in_range(arena_wait_for(game, bot, goal, 5 * SECOND), 0, 5 * SECOND);
        assert_above(on_stairs, 8);
        climbed++;
        game_destroy(game);
    }
    assert_above(climbed, 5);
    world_destroy(village);
}

TEST(it_wanders_near_its_spawn_point_and_never_off_a_cliff)
{
    Shop shop = shop_open(world_create());
    shop_block(&shop, SPAN(-150, -150, 0, 150, 150, 400));
    const BrickId post = arena_post(&shop, int3(0, 0, 400), NULL);
    shop_set(&shop, post, "MovementAmount", 1);
    Game *game = proving_start(shop.world);
    const Member *bot = arena_bot(game, post);
    float walked = 0;
    for (int tick = 0; tick < 60 * SECOND; tick++) {
        game_tick(game);
        walked += vec3_length(bot->player.state.velocity) / SECOND;
        assert_above(bot->player.state.position.z, 399);
    }
    assert_above(walked, 2000);
    game_destroy(game);
}

// The harm that a bot with those settings does in ten seconds to somebody who stands at that place.
static float harm_done(const char *weapon, Vec3 place, const char *setting, double value)
{
    Shop shop = shop_open(world_create());
    const BrickId post = arena_post(&shop, int3(0, 0, 0), weapon);
    shop_block(&shop, SPAN(200, 100, 0, 210, 400, 100));
    shop_set(&shop, post, setting, value);
    Game *game = proving_start(shop.world);
    Member *ada = arena_stand(game, game->members.items[0], place);
    ada->life.toughness = 1000;
    float harm = 0;
    for (int tick = 0; tick < 10 * SECOND; tick++) {
        game_tick(game);
        for (size_t i = 0; i < game->happenings.count; i++)
            harm +=
                game->happenings.items[i].kind == HAPPENED_HURT && game->happenings.items[i].number == ada->id
                    ? game->happenings.items[i].amount
                    : 0;
    }
    game_destroy(game);
    return harm;
}

TEST(it_fights_with_every_weapon_and_reloads)
{
    for (WeaponId id = 1; id < weapon_end(); id++) {
        const Weapon *weapon = weapon_at(id);
        const float harm = harm_done(weapon->key, vec3(300, 0, 0), "GunSkill", 1);
        if (weapon->strike == STRIKE_HEALING ? harm != 0 : harm <= weapon->damage / 2)
            fail_msg("%s does %g", weapon->key, (double)harm);
    }
    assert_above(harm_done("Flintlock", vec3(300, 0, 0), "GunSkill", 1), 3 * 80);
}

TEST(its_skill_aggression_and_sight_count)
{
    const Vec3 ahead = vec3(700, 0, 0), behind = vec3(-300, 0, 0), hidden = vec3(300, 300, 0);
    assert_above(harm_done("Pistol", ahead, "GunSkill", 1),
                 3 * harm_done("Pistol", ahead, "GunSkill", 0) + 100);
    assert_near(harm_done("Pistol", ahead, "Agression", 0), 0, 0);
    assert_near(harm_done("Pistol", ahead, "AggroRange", 600), 0, 0);
    assert_near(harm_done("Pistol", ahead, "bCanTargetPlayers", 0), 0, 0);
    assert_near(harm_done("Pistol", ahead, "bActiveBot", 0), 0, 0);
    assert_near(harm_done("Pistol", behind, "bBackVision", 0), 0, 0);
    assert_above(harm_done("Pistol", behind, "bBackVision", 1), 20);
    assert_near(harm_done("Sword", hidden, "bVisionRaycasting", 1), 0, 0);
    assert_above(harm_done("Sword", hidden, "bVisionRaycasting", 0), 45);
}

TEST(wires_spawn_steer_watch_and_delete_it)
{
    Shop shop = shop_open(world_create());
    const BrickId post = arena_post(&shop, int3(0, 0, 0), NULL),
                  flag = shop_put(&shop, "B_DestinationPoint", int3(0, 400, 2), ORIENTATION_UPRIGHT),
                  on = shop_put(&shop, "B_Switch_Test", int3(-600, 0, 4), ORIENTATION_UPRIGHT),
                  off = shop_put(&shop, "B_Switch_Test", int3(-800, 0, 4), ORIENTATION_UPRIGHT);
    shop_set(&shop, post, "bSpawnEnable", 0);
    shop_set(&shop, post, "HealthMultiplier", 2);
    shop_name(&shop, post, "BotName", "Bert\n");
    shop_wire(&shop, on, "bEnabled", post, "bSpawnEnable");
    shop_wire(&shop, off, "bEnabled", post, "bDeleteBot");
    shop_wire(&shop, flag, "ThisDestination", post, "MovementGoalDummy");
    Game *game = proving_start(shop.world);
    arena_run(game, SECOND);
    assert_int_equal(game->characters.count, 1);
    work(game, on);
    Member *bot = arena_bot(game, post);
    assert_string_equal(bot->name, "Bert?");
    arena_run(game, 2);
    assert_int_equal(arena_read(game, post, "SpawnedCharacter").integer, bot->id);
    assert_above(arena_read(game, post, "DistanceToTarget").parts[0], 300);
    arena_run(game, 4 * SECOND);
    assert_below(arena_read(game, post, "DistanceToTarget").parts[0], 10);

    game_hurt(game, bot, 150, HARM_WIRES);
    assert_false(member_is_dead(bot));
    game_hurt(game, bot, 50, HARM_WIRES);
    arena_run(game, SECOND);
    assert_int_equal(arena_read(game, post, "SpawnedCharacter").integer, 0);
    arena_run(game, SECOND + 2);
    assert_true(!member_is_dead(bot) && bot->player.state.position.y < 20);
    work(game, off);
    arena_run(game, SECOND);
    assert_int_equal(game->characters.count, 1);
    game_destroy(game);
}

TEST(it_wears_its_bricks_outfit_or_the_usual_one_and_goes_with_its_brick)
{
    const Outfit outfit = outfit_at_random(7);
    Shop shop = shop_open(world_create());
    const BrickId post = arena_post(&shop, int3(0, 0, 0), NULL);
    Game *game = proving_start(shop.world);
    const Member *bot = arena_bot(game, post);
    for (int is_sound = 1; is_sound >= 0; is_sound--) {
        Fittings *fittings = fittings_copy(world_brick_state(game->world, post, NULL).fittings);
        Blob *data = outfit_fields(&outfit);
        Component worn = {
            .data = value_replace(data, "Hat",
                                  is_sound ? value_field(value_of(data), "Hat") : value_text("no such hat"))};
        assert_ok(catalog_add_name(world_catalog(game->world), OUTFIT_COMPONENT, &worn.type, &error));
        few_push(&fittings->components, worn);
        Edit edit = {0};
        edit_fit(&edit, post, fittings);
        assert_ok(game_edit(game, game->members.items[0], &edit, &error));
        game_tick(game);
        assert_true(outfits_equal(&bot->looks.outfit, is_sound ? &outfit : &(Outfit){0}));
        assert_ok(game_undo(game, game->members.items[0], NULL, &error));
        blob_release(data);
        fittings_release(fittings);
        edit_free(&edit);
    }
    Edit edit = {0};
    edit_remove(&edit, post);
    assert_ok(game_edit(game, game->members.items[0], &edit, &error));
    game_tick(game);
    assert_int_equal(game->characters.count, 1);
    edit_free(&edit);
    game_destroy(game);
}

static uint64_t hash_of_a_brawl(int threads)
{
    Shop shop = shop_open(world_create());
    for (WeaponId id = 1; id < weapon_end(); id++)
        shop_set(&shop, arena_post(&shop, int3(id % 6 * 150, id / 6 * 150, 0), weapon_at(id)->key),
                 "MovementAmount", 0.5);
    Game *game = proving_start(shop.world);
    game_set_threads(game, threads);
    int defeats = 0;
    for (int tick = 0; tick < 15 * SECOND; tick++) {
        game_tick(game);
        for (size_t i = 0; i < game->happenings.count; i++)
            defeats += game->happenings.items[i].kind == HAPPENED_DEFEAT;
    }
    assert_above(defeats, 20);
    const uint64_t hash = game_state_hash(game, NULL);
    game_destroy(game);
    return hash;
}

TEST(a_brawl_is_the_same_on_every_run)
{
    assert_int_equal(hash_of_a_brawl(1), hash_of_a_brawl(2));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bot_crosses_any_maze),
        cmocka_unit_test(
            it_takes_another_way_when_a_wall_is_built_in_front_of_it_and_waits_when_there_is_none),
        cmocka_unit_test(it_goes_round_a_machine_that_blocks_its_way),
        cmocka_unit_test(it_jumps_up_ledges_if_it_may_and_stands_still_at_its_own_place),
        cmocka_unit_test(it_opens_the_door_and_climbs_the_stairs_of_each_house_in_the_village),
        cmocka_unit_test(it_wanders_near_its_spawn_point_and_never_off_a_cliff),
        cmocka_unit_test(it_fights_with_every_weapon_and_reloads),
        cmocka_unit_test(its_skill_aggression_and_sight_count),
        cmocka_unit_test(wires_spawn_steer_watch_and_delete_it),
        cmocka_unit_test(it_wears_its_bricks_outfit_or_the_usual_one_and_goes_with_its_brick),
        cmocka_unit_test(a_brawl_is_the_same_on_every_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
