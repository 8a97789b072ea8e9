// Game modes and scripts' widgets, as a player meets them.
#include "game/match.h"
#include "rig.h"
#include "script/games.h"
#include "server/state.h"
#include "support/test.h"

static void run_console(Rig *rig, const char *line)
{
    server_command(rig->server, line);
    rig_run(rig, 40);
}

TEST(a_simple_mode_is_made_on_its_screen_alone)
{
    Rig *rig = rig_start(world_create());
    const Game *game = rig->server->game;
    rig_press(rig, SDL_SCANCODE_ESCAPE, 0);
    rig_choose(rig, "Game mode");
    rig_choose(rig, "Teams");
    for (int i = 0; i < 2; i++) {
        rig_choose(rig, "Add a team");
        rig_run(rig, 5);
    }
    rig_choose(rig, "Blue");
    rig_choose(rig, "race");
    rig_choose(rig, "pistol,sword");
    rig_type(rig, "bow");
    rig_choose(rig, "Rules");
    rig_run(rig, 5);
    assert_true(game->mode.team_count == 2 && game->mode.teams[2].plan == BOTS_RACE &&
                game->mode.teams[1].plan == BOTS_FIGHT);
    assert_string_equal(game->mode.teams[2].loadout, "bow");
    rig_choose(rig, "Game");
    rig_press(rig, SDL_SCANCODE_END, 0);
    rig_type(rig, " of tag");
    rig_press(rig, SDL_SCANCODE_TAB, 0);
    rig_press(rig, SDL_SCANCODE_TAB, 0);
    rig_press(rig, SDL_SCANCODE_RETURN, 0);
    rig_choose(rig, "Done");
    rig_run(rig, 30);
    assert_true(game->round.phase == ROUND_PLAYING && rig_shows_text(rig, "Game of tag") &&
                rig_shows_text(rig, "Your team: Red"));
    assert_false(rig_shows_text(rig, "Catalog"));

    rig_press(rig, SDL_SCANCODE_TAB, 0);
    rig_choose(rig, "Blue");
    rig_run(rig, 30);
    assert_true(fighting_weapon(&rig->play) == weapon_at(weapon_nearest("bow")));
    rig_press(rig, SDL_SCANCODE_TAB, 0);
    rig_choose(rig, "Builders");
    rig_run(rig, 30);
    rig_press(rig, SDL_SCANCODE_N, 0);
    assert_true(rig_shows_text(rig, "Catalog"));
    rig_stop(rig);
}

TEST(she_sees_widgets_as_text_presses_them_and_answers_dialogs)
{
    Rig *rig = rig_start_as(state, world_create());
    run_console(rig, "lua show('a', '<b>Plain') show('b', {text = 'Fuel', bar = 0.5, icon = 'coin', x = 1, y "
                     "= 0}) show('c \"d', {text = 'Shop', button = true}) "
                     "on('press', function(p, id) p:show('e', id .. ' got ' .. tostring(p:ask('Buy what?', "
                     "{'Hat', 'Cat'}))) end)");
    assert_true(rig_shows_text(rig, "<b>Plain") && rig_shows_text(rig, "Fuel"));
    for (int closes = 0; closes < 2; closes++) {
        rig_press(rig, SDL_SCANCODE_TAB, 0);
        rig_choose(rig, "Shop");
        rig_run(rig, 40);
        assert_true(rig->play.screen == SCREEN_QUESTION && rig_shows_text(rig, "Buy what?"));
        if (closes)
            rig_press(rig, SDL_SCANCODE_ESCAPE, 0);
        else
            rig_choose(rig, "Cat");
        rig_run(rig, 40);
        assert_true(rig->play.screen == SCREEN_PLAYING &&
                    rig_shows_text(rig, closes ? "c \"d got nil" : "c \"d got Cat"));
    }
    run_console(rig, "script off");
    assert_false(rig_shows_text(rig, "Fuel"));
    rig_stop(rig);
}

TEST(from_afar_she_passes_her_teams_wall_with_no_correction_and_hears_of_her_win)
{
    Rig *rig = rig_join(world_create(), RIG_LAG_MS);
    run_console(rig, "lua bricks.add{{from = {100, -900, 0}, to = {110, 900, 200}, "
                     "channels = '023'}, {shape = 'B_SpawnPoint', at = {0, 0, 2}}, "
                     "{shape = 'B_GoalPoint', at = {400, 0, 2}}}");
    static const char *const lines[] = {"team add Red", "team set Red channel 1", "mode set goal_wins on",
                                        "mode set on on"};
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        run_console(rig, lines[i]);
    const uint64_t corrections = movement_stats(rig->play.replica.movement).corrections;
    rig_key(rig, SDL_SCANCODE_W, true);
    rig_run(rig, 4 * TICKS_PER_SECOND);
    assert_int_equal(movement_stats(rig->play.replica.movement).corrections, corrections);
    assert_true(rig_shows_text(rig, "You won!") && rig_shows_text(rig, "Red won"));
    rig_stop(rig);
}

TEST(a_seeker_sees_props_in_place_of_hiders_and_none_of_their_names)
{
    World *world = NULL;
    assert_ok(stock_game_world(stock_game_find("prop-hunt", NULL), 0, &world, &error));
    Rig *rig = rig_start(world);
    Play *play = &rig->play;
    replica_say(&play->replica, "/team join Seekers");
    rig_run(rig, 60);
    int hiders = 0;
    for (size_t i = 0; i < play->others.list.count; i++) {
        const PlayerId id = play->others.list.items[i].player.id;
        PropList props = {0};
        const bool is_a_hider = game_find_character(rig->server->game, id)->standing.team == 1;
        assert_int_equal(matching_add_disguise(play, id, vec3(0, 0, 0), 0, &props), is_a_hider);
        assert_int_equal(match_view_hides_name(&play->replica.match, play->replica.player, id), is_a_hider);
        hiders += props.count == 1 && shape_is_part(props.items[0].shape);
        array_free(&props);
    }
    assert_int_equal(hiders, 4);
    rig_stop(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_simple_mode_is_made_on_its_screen_alone),
        HERE_AND_AFAR(she_sees_widgets_as_text_presses_them_and_answers_dialogs),
        cmocka_unit_test(from_afar_she_passes_her_teams_wall_with_no_correction_and_hears_of_her_win),
        cmocka_unit_test(a_seeker_sees_props_in_place_of_hiders_and_none_of_their_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
