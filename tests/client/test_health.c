// Harm and death as a player sees them, as the host and from afar.
#include "game/life.h"
#include "rig.h"
#include "server/state.h"
#include "support/bricks.h"
#include "workbench.h"

TEST(a_deadly_brick_tells_its_message_and_she_comes_back_at_her_checkpoint_with_her_quickbar)
{
    World *world = world_create();
    const BrickId lava =
        place_brick(world, GRID_MAIN, brick_of(world, "PB_DefaultBrick", int3(40, 40, 2), int3(1200, 0, 2)));
    place_brick(world, GRID_MAIN, brick_of(world, "B_CheckPoint", int3(20, 20, 2), int3(1040, 70, 2)));
    bench_add_component(world, lava, "Component_Damage");
    bench_set(world, lava, "Message", "Hot!");
    Rig *rig = rig_start_as(state, world);
    rig_fly_to(rig, vec3(1000, 0, 0));
    rig_press(rig, SDL_SCANCODE_F, SDL_KMOD_NONE);
    rig_press(rig, SDL_SCANCODE_3, SDL_KMOD_NONE);
    const Piece held = *toolbox_piece(&rig->play.toolbox);
    rig_look_at(rig, vec3(1040, 70, 3));
    rig_run(rig, 1);
    rig_press(rig, SDL_SCANCODE_E, SDL_KMOD_NONE);
    rig_run(rig, 30);
    assert_true(rig_shows_toast(rig, "Checkpoint"));

    rig_look_at(rig, vec3(1200, 0, 0));
    rig_key(rig, SDL_SCANCODE_W, true);
    rig_run(rig, 100);
    rig_key(rig, SDL_SCANCODE_W, false);
    assert_true(rig_shows_toast(rig, "Hot!") && rig_shows_text(rig, "You fell to pieces"));
    rig_use_at(rig, vec3(1100, -80, 0), SDL_KMOD_NONE);
    assert_int_equal(rig_bricks(rig), 2);
    rig_run(rig, DEAD_TICKS);
    assert_false(rig_shows_text(rig, "You fell to pieces") || rig->play.view.is_third_person);
    assert_true(vec3_length(vec3_sub(rig->play.player.position, vec3(1040, 70, 4))) < 1);
    assert_true(rig->play.toolbox.selected == 2 && toolbox_piece(&rig->play.toolbox)->shape == held.shape);

    const Remains *remains = &rig->play.health.remains;
    assert_true(remains->count > 10);
    for (const Shard *shard = remains->items; shard < array_end(remains); shard++)
        assert_true(shard->prop.pose.position.z > 0 && shard->prop.pose.position.z < 12);
    rig_run(rig, DEAD_TICKS);
    assert_int_equal(remains->count, 0);
    rig_stop(rig);
}

TEST(a_wound_shows_to_its_player_and_a_death_to_all)
{
    Rig *rig = rig_start_as(state, world_create());
    Game *game = rig->server->game;
    Link *bob = server_connect(rig->server, (Uuid){{9, 9, 9, 9}});
    link_send(bob, &(Message){.kind = MESSAGE_HELLO, .hello.name = "Bob"}, NULL);
    rig_fly_to(rig, vec3(-600, 0, 20));
    game_hurt(game, game->members.items[0], 37, HARM_FALL);
    game_hurt(game, game->members.items[1], 100, HARM_CRASH);
    rig_run(rig, 30);
    assert_true(rig_shows_text(rig, "63") && rig->play.others.list.items[0].is_dead &&
                rig->play.health.remains.count > 10);
    rig_run(rig, DEAD_TICKS);
    assert_false(rig->play.others.list.items[0].is_dead);
    server_command(rig->server, "set impact_damage on");
    rig_run(rig, 2);
    assert_true(game->has_impact_damage);
    link_close(bob, NULL);
    rig_stop(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HERE_AND_AFAR(
            a_deadly_brick_tells_its_message_and_she_comes_back_at_her_checkpoint_with_her_quickbar),
        HERE_AND_AFAR(a_wound_shows_to_its_player_and_a_death_to_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
