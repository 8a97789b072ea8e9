// Weapons as a player uses them, as the host and from afar.
#include "game/bots.h"
#include "game/fray.h"
#include "game/life.h"
#include "outing.h"
#include "rig.h"
#include "server/state.h"
#include "support/bricks.h"
#include "workbench.h"

#include <stdio.h>

static void keep_line(void *context, const char *topic, const char *line)
{
    (void)topic;
    if (strstr(line, "refused"))
        snprintf(context, 256, "%s", line);
}

static Member *stand_armed(Rig *rig, const char *weapon, Vec3 feet)
{
    Game *game = rig->server->game;
    const Armament armament = armament_of(weapon_nearest(weapon));
    assert_ok(game_teleport(game, game->members.items[0], feet, &error));
    game_give(game, game->members.items[0], &armament);
    rig_run(rig, TRAIL_TICKS + 10);
    assert_true(fighting_is_armed(&rig->play));
    return game->members.items[0];
}

static Member *add_runner(Game *game, Vec3 from, Vec3 to)
{
    BotTraits traits = bot_traits_of((Value){0});
    traits.has_goal = true;
    traits.goal = to;
    traits.speed = 1.8F;
    traits.toughness = 10;
    Member *runner;
    assert_ok(game_add_bot(game, uuid_public(), &traits, (Pose){from, quat_identity()}, &runner, &error));
    return runner;
}

static Vec3 seen_chest(const Rig *rig)
{
    assert_int_equal(rig->play.others.list.count, 1);
    return stature_middle(stature_of(&rig->play.others.list.items[0].player.state));
}

static void shoot_at(Rig *rig, Vec3 point)
{
    rig_look_at(rig, point);
    play_press(&rig->play, ACTION_USE, 0);
    play_release(&rig->play, ACTION_USE, 0);
}

TEST(at_150_ms_a_running_target_is_hit_where_she_saw_it_and_not_where_it_is)
{
    char refusal[256] = "";
    Rig *rig = rig_join(world_create(), RIG_LAG_MS);
    rig->server->options.log = (Log){keep_line, refusal};
    stand_armed(rig, "SemiAutoRifle", vec3(0, 0, 0));
    const Member *runner = add_runner(rig->server->game, vec3(500, -900, 0), vec3(500, 1500, 0));
    rig_run(rig, 90);
    for (int shot = 1; shot <= 6; shot++) {
        assert_true(runner->player.state.position.y - seen_chest(rig).y > 3 * PLAYER_RADIUS);
        shoot_at(rig, seen_chest(rig));
        assert_true(rig->play.fray_view.touched_at == rig->play.now);
        rig_run(rig, 30);
        assert_true(fabsf(runner->life.damage - 3.4F * (float)shot) < 0.01F &&
                    rig->play.fray_view.hit_at > rig->play.fray_view.touched_at);
    }
    shoot_at(rig, stature_middle(stature_of(&runner->player.state)));
    rig_run(rig, 30);
    assert_true(runner->life.damage < 21);
    assert_string_equal(refusal, "");
    rig_stop(rig);
}

TEST(at_150_ms_a_shot_through_a_wall_and_a_hail_of_shots_are_refused_and_logged)
{
    char refusal[256] = "";
    World *world = world_create();
    place_brick(world, GRID_MAIN, brick_of(world, "PB_DefaultBrick", int3(5, 2000, 60), int3(250, 0, 60)));
    Rig *rig = rig_join(world, RIG_LAG_MS);
    rig->server->options.log = (Log){keep_line, refusal};
    const Member *ada = stand_armed(rig, "SemiAutoRifle", vec3(0, 0, 0)),
                 *runner = add_runner(rig->server->game, vec3(500, -900, 0), vec3(500, 1500, 0));
    rig_run(rig, 120);
    shoot_at(rig, seen_chest(rig)); // an honest game hits the wall
    rig_run(rig, 30);
    assert_string_equal(refusal, "");
    const Vec3 eye = player_eye(&rig->play.player);
    const Message forged = {MESSAGE_WIELD,
                            .wielding = {WIELD_FIRE,
                                         3,
                                         0,
                                         arms_held(&ada->arms),
                                         0,
                                         {eye, vec3_normalize(vec3_sub(seen_chest(rig), eye))},
                                         {{runner->id, rig->play.others.list.items[0].player.tick}}}};
    link_send(rig->play.replica.link, &forged, NULL);
    rig_run(rig, 30);
    assert_non_null(strstr(refusal, "through a wall"));
    for (int i = 0; i < 4; i++)
        link_send(rig->play.replica.link, &forged, NULL);
    rig_run(rig, 30);
    assert_non_null(strstr(refusal, "too soon"));
    assert_true(runner->life.damage == 0);
    assert_int_equal(rig->play.fighting.arms.slots[0].loaded, ada->arms.slots[0].loaded);
    rig_stop(rig);
}

TEST(a_clock_that_runs_thrice_too_fast_gains_no_ground_and_is_logged)
{
    for (int drift = 0; drift <= 2; drift += 2) {
        char refusal[256] = "";
        Outing *outing = outing_start(world_create(), SMOOTH_LINK, 1);
        outing->server->options.log = (Log){keep_line, refusal};
        Walker *walker = outing_join(outing);
        const Vec3 start = member_of(outing, walker)->player.state.position;
        walker->clock_drift = drift;
        movement_put_input(walker->movement, walker->input = (PlayerInput){.forward = 1});
        outing_run(outing, 6 * TICKS_PER_SECOND);
        assert_below(distance_between(start, member_of(outing, walker)->player.state.position),
                     6.6 * PLAYER_WALK_SPEED);
        assert_int_equal(strstr(refusal, "refused steps") != NULL, drift > 0);
        outing_end(outing);
    }
}

TEST(she_picks_up_fires_reloads_and_goes_back_to_building)
{
    World *world = world_create();
    const BrickId spawn = bench_place(world, "B_2x2_Round", 1100, 0);
    bench_add_component(world, spawn, "Component_ItemSpawn");
    bench_set(world, spawn, "PickupClass", "submachine gun");
    Rig *rig = rig_start_as(state, world);
    const Member *ada = rig->server->game->members.items[0];
    rig_fly_to(rig, vec3(1000, 0, 0));
    rig_press(rig, SDL_SCANCODE_F, SDL_KMOD_NONE);
    assert_int_equal(rig->play.fray_view.pickups.count, 1);
    rig_look_at(rig, vec3(2000, 0, 40));
    rig_key(rig, SDL_SCANCODE_W, true);
    rig_run(rig, 90);
    rig_key(rig, SDL_SCANCODE_W, false);
    assert_true(rig_shows_toast(rig, "Submachine gun") && rig_shows_text(rig, "32 / 72"));
    rig_look_at(rig, vec3(1400, 0, 0));
    rig_button(rig, true);
    rig_run(rig, 32 * 4 + 20);
    assert_true(rig_shows_text(rig, "Reloading"));
    rig_run(rig, 100);
    rig_button(rig, false);
    rig_run(rig, 30);
    const Arms *arms = &rig->play.fighting.arms;
    assert_true(arms->slots[0].loaded < 32 && arms->slots[0].loaded == ada->arms.slots[0].loaded &&
                ada->arms.reserve[AMMO_LIGHT] == 40);
    rig_press(rig, SDL_SCANCODE_R, SDL_KMOD_NONE);
    assert_int_equal(rig_bricks(rig), 1);
    rig_press(rig, SDL_SCANCODE_N, SDL_KMOD_NONE);
    rig_use_at(rig, vec3(1300, 0, 0), SDL_KMOD_NONE);
    assert_int_equal(rig_bricks(rig), 2);
    assert_true(ada->arms.slots[0].loaded == 32 && !ada->arms.is_drawn);
    rig_press(rig, SDL_SCANCODE_N, SDL_KMOD_NONE);
    rig_press(rig, SDL_SCANCODE_DELETE, SDL_KMOD_NONE);
    rig_run(rig, 30);
    assert_true(arms_are_empty(&ada->arms) && !fighting_is_armed(&rig->play));
    rig_stop(rig);
}

TEST(a_bow_drawn_fully_from_over_the_shoulder_hits_what_the_crosshair_is_on)
{
    Rig *rig = rig_start_as(state, world_create());
    stand_armed(rig, "Bow", vec3(0, 0, 0));
    Member *bot = add_runner(rig->server->game, vec3(200, 60, 0), vec3(200, 60, 0));
    bot->life.toughness = 0.5F;
    rig_press(rig, SDL_SCANCODE_V, SDL_KMOD_NONE);
    rig_run(rig, 70);
    assert_true(rig->play.replica.roster.fellows.count == 1 && rig->play.replica.roster.bots.count == 1);
    for (int i = 0; i < 8; i++) {
        const Vec3 way = vec3_sub(seen_chest(rig), play_ray(&rig->play).origin);
        rig->play.controls.yaw = atan2f(way.y, way.x);
        rig->play.controls.pitch = atan2f(way.z, hypotf(way.x, way.y));
    }
    rig_button(rig, true);
    rig_run(rig, 50);
    rig_button(rig, false);
    assert_int_equal(rig->play.fray_view.flights.count, 1);
    rig_run(rig, 30);
    assert_true(member_is_dead(bot) && rig_shows_text(rig, "defeated Bot") &&
                rig->play.others.list.items[0].is_dead && !rig->play.fray_view.flights.count);
    game_remove_bot(rig->server->game, bot);
    rig_run(rig, 30);
    assert_int_equal(rig->play.others.list.count, 0);
    rig_stop(rig);
}

TEST(a_wired_command_tells_her_things_and_hands_her_a_brick)
{
    World *world = world_create();
    const BrickId command = bench_place(world, "Chat Command", 1000, 0),
                  status = bench_place(world, "Show Status Message", 1020, 0),
                  line = bench_place(world, "Broadcast Chat Message", 1040, 0),
                  gift = bench_place(world, "Set Inventory Brick", 1060, 0),
                  asset = bench_place(world, "Brick Asset Reference", 1080, 0);
    bench_set(world, command, "CommandName", "/shop");
    bench_set(world, status, "Message", "Open all night");
    bench_set(world, asset, "Asset", "B_Pine_Tree");
    bench_set(world, gift, "Slot", "2");
    bench_wire(world, command, "Exec Out", status, "Exec");
    bench_wire(world, command, "Player State", status, "Player State");
    bench_wire(world, status, "Exec Out", line, "Exec");
    bench_wire(world, command, "Arguments", line, "Message");
    bench_wire(world, line, "Exec Out", gift, "Exec");
    bench_wire(world, command, "Player State", gift, "Character");
    bench_wire(world, asset, "Value", gift, "Brick Asset");
    Rig *rig = rig_start_as(state, world);
    const Piece kept = rig->play.toolbox.slots[1].piece;
    replica_say(&rig->play.replica, "/shop two trees");
    rig_run(rig, 30);
    assert_true(rig_shows_text(rig, "Open all night") &&
                rig_shows_text(rig, "[The world's wires] two trees"));
    assert_string_equal(rig->play.toolbox.slots[2].piece.asset, "B_Pine_Tree");
    assert_ptr_equal(rig->play.toolbox.slots[1].piece.shape, kept.shape);
    rig_stop(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(at_150_ms_a_running_target_is_hit_where_she_saw_it_and_not_where_it_is),
        cmocka_unit_test(at_150_ms_a_shot_through_a_wall_and_a_hail_of_shots_are_refused_and_logged),
        cmocka_unit_test(a_clock_that_runs_thrice_too_fast_gains_no_ground_and_is_logged),
        HERE_AND_AFAR(she_picks_up_fires_reloads_and_goes_back_to_building),
        HERE_AND_AFAR(a_bow_drawn_fully_from_over_the_shoulder_hits_what_the_crosshair_is_on),
        HERE_AND_AFAR(a_wired_command_tells_her_things_and_hands_her_a_brick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
