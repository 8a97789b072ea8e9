// Each built-in game, to a win and to a loss, and into another round.
#include "formats/mode_file.h"
#include "game/fray.h"
#include "game/scripting.h"
#include "game/wiring.h"
#include "script/games.h"
#include "theatre.h"

#include <stdio.h>

typedef void Conduct(Theatre *theatre, Member *ada); // in each tick

// Plays the round that is on, or the next. Returns whether she has won it.
static bool play_round(Theatre *theatre, Member *ada, Conduct *conduct)
{
    Game *game = theatre->game;
    for (int tick = 0; tick < 20 * TICKS_PER_SECOND && game->round.phase != ROUND_PLAYING; tick++)
        theatre_run(theatre, 1);
    assert_int_equal(game->round.phase, ROUND_PLAYING);
    const uint64_t start = game->tick;
    while (game->round.phase == ROUND_PLAYING && game->tick < start + 600L * TICKS_PER_SECOND) {
        if (conduct)
            conduct(theatre, ada);
        theatre_run(theatre, 1);
    }
    print_message("%s, round %u: %s, after %d s\n", game->mode.name, game->round.round, game->round.verdict,
                  (int)(game->tick - start) / TICKS_PER_SECOND);
    assert_int_equal(game->round.phase, ROUND_OVER);
    return game->round.winner.team ? game->round.winner.team == ada->standing.team
                                   : game->round.winner.player == ada->id;
}

static void stand_at(Game *game, Member *member, Vec3 feet)
{
    assert_ok(game_teleport(game, member, feet, &error));
}

// As an honest client would, if her weapon is ready. `victim` may be NULL.
static void shoot(Game *game, Member *ada, Vec3 at, const Member *victim)
{
    const Vec3 eye = player_eye(&ada->player.state);
    const Armament *held = &ada->arms.slots[ada->arms.slot];
    if (game->tick <= held->ready_at || game->tick <= ada->arms.drawn_at || game->tick < ada->moved_at + 2)
        return;
    const Wielding wielding = {!arms_held(&ada->arms) ? WIELD_DRAW
                               : held->loaded         ? WIELD_FIRE
                                                      : WIELD_RELOAD,
                               ada->arms.taken + 1, .weapon = arms_held(&ada->arms),
                               .aim = {eye, vec3_normalize(vec3_sub(at, eye))},
                               .claims = {{victim ? victim->id : 0, game->tick - 1}}};
    (void)!game_wield(game, ada, &wielding, NULL);
}

TEST(deathmatch_goes_to_the_team_with_the_better_bots)
{
    Theatre *theatre = theatre_of_game("deathmatch");
    const Game *game = theatre->game;
    Member *ada = theatre_join(theatre, "Ada");
    theatre_run(theatre, 2);
    stand_at(theatre->game, ada, vec3(760, 470, 8));
    theatre_run(theatre, 10);
    assert_int_equal(ada->arms.slots[3].weapon, weapon_nearest("SniperRifle"));
    for (int round = 1; round <= 2; round++) {
        theatre_set(theatre, "Red", "skill", round == 1 ? "100" : "0");
        theatre_set(theatre, "Blue", "skill", round == 1 ? "0" : "100");
        assert_int_equal(play_round(theatre, ada, NULL), round == 1);
        assert_int_equal(game->round.round, round);
        assert_int_equal(game->characters.count, 8);
        assert_int_equal(game->round.team_scores[round].of[COLUMN_SCORE], 25);
    }
    assert_non_null(strstr(theatre_said(theatre), "Blue takes the lead"));
    theatre_close(theatre);
}

enum { FIRST_TRAP = 460, TRAP_STRETCH = 480 };

// Springs it when the runners are well on it.
static void spring(Theatre *theatre, Member *ada, int trap)
{
    Game *game = theatre->game;
    const float x = (float)(FIRST_TRAP + trap * TRAP_STRETCH);
    float hindmost = INFINITY;
    for (size_t i = 0; i < game->characters.count; i++)
        if (game->characters.items[i] != ada && !member_is_dead(game->characters.items[i]))
            hindmost = float_min(hindmost, game->characters.items[i]->player.state.position.x);
    if (fabsf(ada->player.state.position.x - x) > 5)
        stand_at(game, ada, vec3(x, 130, 60));
    game_let_go(ada);
    if (hindmost > x + 15 && hindmost < x + 40)
        assert_ok(game_interact(game, ada, vec3(x, 80, 86), &error));
}

TEST(deathrun_has_no_script_and_each_of_its_traps_stops_the_runners)
{
    Theatre *theatre = theatre_of_game("deathrun");
    Game *game = theatre->game;
    Member *ada = theatre_join(theatre, "Ada");
    assert_int_equal(scripts_count(theatre->scripts), 0);
    theatre_set(theatre, NULL, "rotates", "off");
    assert_ok(match_ask_team(game, ada, 2, &error));
    assert_false(play_round(theatre, ada, NULL));
    assert_string_equal(game->round.verdict, "Runners won");
    theatre_set(theatre, "Runners", "bots", "1");
    for (int trap = 0; trap < 5; trap++) {
        match_start_round(game);
        while (game->round.phase == ROUND_PLAYING) {
            spring(theatre, ada, trap);
            theatre_run(theatre, 1);
        }
        assert_string_equal(game->round.verdict, "Trapper won");
        assert_true(match_ticks_left(game) > 0 && game->characters.items[1]->standing.is_out);
        assert_int_equal(game->characters.items[1]->standing.scores.of[COLUMN_SCORE], trap);
    }
    theatre_close(theatre);
}

static void run_ahead(Theatre *theatre, Member *ada)
{
    (void)theatre;
    input_latch_put(&ada->input, &(PlayerInput){.forward = 1});
}

TEST(against_a_bot_the_traps_spring_by_themselves_and_a_runner_can_win_or_lose)
{
    Theatre *theatre = theatre_of_game("deathrun");
    Member *ada = theatre_join(theatre, "Ada");
    theatre_set(theatre, NULL, "rotates", "off");
    theatre_set(theatre, NULL, "pause", "4");
    theatre_set(theatre, "Runners", "bots", "0");
    int outcomes[2] = {0};
    for (int round = 0; round < 20 && !(outcomes[0] && outcomes[1]); round++)
        outcomes[play_round(theatre, ada, run_ahead)]++;
    assert_true(outcomes[0] && outcomes[1]);
    theatre_close(theatre);
}

static void seek(Theatre *theatre, Member *ada)
{
    Game *game = theatre->game;
    for (size_t i = 0; !arms_are_empty(&ada->arms) && i < game->characters.count; i++) {
        const Member *hider = game->characters.items[i];
        const Vec3 chest = stature_middle(stature_of(&hider->player.state));
        if (!hider->standing.disguise || member_is_dead(hider))
            continue;
        if (vec3_length(vec3_sub(chest, ada->player.state.position)) < 90 &&
            is_in_plain_sight(game->world, player_eye(&ada->player.state), chest))
            shoot(game, ada, chest, hider);
        else
            stand_at(game, ada,
                     vec3_add_scaled(hider->player.state.position, direction_of((float)game->tick, 0), 40));
        return;
    }
}

TEST(in_prop_hunt_a_seeker_wins_by_finding_all_and_pays_for_wrong_shots)
{
    Theatre *theatre = theatre_of_game("prop-hunt");
    Game *game = theatre->game;
    Member *ada = theatre_join(theatre, "Ada");
    theatre_set(theatre, NULL, "rotates", "off");
    theatre_set(theatre, "Seekers", "bots", "0");
    assert_ok(match_ask_team(game, ada, 2, &error));
    theatre_run(theatre, 5 * TICKS_PER_SECOND);
    assert_true(arms_are_empty(&ada->arms) && ada->player.state.position.x < -600);
    theatre_run(theatre, 17 * TICKS_PER_SECOND);
    for (int tick = 0; tick < TICKS_PER_SECOND && ada->life.damage == 0; tick++) {
        shoot(game, ada, vec3(0, 0, 5000), NULL);
        theatre_run(theatre, 3);
    }
    assert_true(ada->life.damage == 5);
    assert_false(play_round(theatre, ada, NULL));
    assert_string_equal(game->round.verdict, "Hiders won");
    assert_true(play_round(theatre, ada, seek));
    assert_int_equal(ada->standing.scores.of[COLUMN_DEFEATS], 4);
    theatre_close(theatre);
}

TEST(a_hider_chooses_her_disguise_and_bots_find_some_who_hide)
{
    Theatre *theatre = theatre_of_game("prop-hunt");
    Game *game = theatre->game;
    Member *ada = theatre_join(theatre, "Ada");
    theatre_run(theatre, 5);
    uint8_t worn[2];
    for (int choice = 1; choice <= 2; choice++) {
        assert_ok(widget_press(game, ada, widget_called(&ada->widgets, "change")->id, 0, &error));
        theatre_run(theatre, 2);
        const Widget dialog = ada->widgets.items[ada->widgets.count - 1];
        assert_ok(widget_press(game, ada, dialog.id, choice, &error));
        theatre_run(theatre, 3);
        worn[choice - 1] = ada->standing.disguise;
    }
    assert_true(worn[0] && worn[1] && worn[0] != worn[1]);
    play_round(theatre, ada, NULL);
    assert_true(game->round.team_scores[2].of[COLUMN_DEFEATS] > 0);
    theatre_run(theatre, 9 * TICKS_PER_SECOND);
    assert_true(ada->standing.team == 2 && !ada->standing.disguise);
    theatre_close(theatre);
}

static void buy(Theatre *theatre, Member *ada)
{
    const Widget *pad = widget_called(&ada->widgets, "pad");
    if (pad && theatre->game->tick % 30 == 0)
        stand_at(theatre->game, ada, vec3_sub(pad->at, vec3(0, 0, 16)));
}

TEST(tycoon_keeps_her_progress_through_a_save_and_goes_to_whoever_finishes_first)
{
    Theatre *theatre = theatre_of_game("tycoon");
    Member *ada = theatre_join(theatre, "Ada");
    for (int tick = 0; tick < 60 * TICKS_PER_SECOND; tick++) {
        buy(theatre, ada);
        theatre_run(theatre, 1);
    }
    const Scores before = ada->standing.scores;
    assert_true(before.of[COLUMN_SCORE] >= 3 && world_entity_count(theatre->game->world) > 0);
    World *saved = game_snapshot(theatre->game);
    theatre_close(theatre);
    theatre = theatre_open(saved);
    ada = theatre_join(theatre, "Ada");
    theatre_run(theatre, 10);
    assert_memory_equal(&ada->standing.scores, &before, sizeof before);
    assert_true(play_round(theatre, ada, buy));
    assert_false(play_round(theatre, ada, NULL));
    assert_non_null(strstr(theatre->game->round.verdict, "has built the golden tower"));
    assert_int_equal(ada->standing.scores.of[COLUMN_SCORE], 0);
    theatre_close(theatre);
}

// Her companion keeps with her, and does the fighting.
static void quest(Theatre *theatre, Member *ada)
{
    Game *game = theatre->game;
    const Widget *aim = NULL;
    for (size_t i = 0; i < game->widgets.count; i++)
        aim = game->widgets.items[i].kind == WIDGET_MARKER ? &game->widgets.items[i] : aim;
    const Member *last = game->characters.items[game->characters.count - 1];
    if (game->tick % 120 == 0)
        stand_at(game, ada, aim ? vec3(aim->at.x, aim->at.y, 4) : last->player.state.position);
}

static void meet_monsters(Theatre *theatre, Member *ada)
{
    Game *game = theatre->game;
    if (game->tick % 240 == 0 && !member_is_dead(ada))
        stand_at(game, ada, game->characters.items[game->characters.count - 1]->player.state.position);
}

TEST(the_dungeon_is_won_with_its_keys_and_lost_with_her_lives)
{
    Theatre *theatre = theatre_of_game("dungeon");
    Member *ada = theatre_join(theatre, "Ada");
    theatre_set(theatre, "Heroes", "health", "10000");
    assert_true(play_round(theatre, ada, quest));
    assert_non_null(strstr(theatre_said(theatre), "The red door opens"));
    theatre_set(theatre, "Heroes", "health", "100");
    assert_false(play_round(theatre, ada, meet_monsters));
    assert_string_equal(theatre->game->round.verdict, "You have run out of lives");
    assert_int_equal(ada->standing.scores.of[COLUMN_DEATHS], 3);
    theatre_close(theatre);
}

TEST(each_seed_gives_its_own_dungeon_which_bots_can_walk_through)
{
    Theatre *theatre = theatre_of_game("dungeon");
    Game *game = theatre->game;
    theatre_set(theatre, NULL, "least_players", "0");
    theatre_set(theatre, NULL, "pause", "1");
    theatre_set(theatre, "Heroes", "health", "10000");
    uint64_t hashes[4];
    theatre_run(theatre, 5);
    for (int i = 0; i < 4; i++) {
        game_report(game, (News){.kind = NEWS_COMMAND},
                    (const char *[]){"seed 1", "seed 2", "SEED  3", "seed 1"}[i]);
        theatre_run(theatre, 2 * TICKS_PER_SECOND + 30);
        if (!widget_called(&game->widgets, "seed") || strcmp(widget_called(&game->widgets, "seed")->text + 5,
                                                             (const char *[]){"1", "2", "3", "1"}[i]) != 0)
            fail_msg("that is another seed");
        hashes[i] = world_content_hash(game->world, NULL);
        if (i < 3)
            assert_true(play_round(theatre, game->characters.items[0], NULL));
    }
    assert_true(hashes[0] == hashes[3] && hashes[0] != hashes[1] && hashes[1] != hashes[2]);
    theatre_close(theatre);
}

static void outlast(Theatre *theatre, Member *ada)
{
    ada->life.damage = 0;
    ada->life.toughness = 100;
    (void)theatre;
}

TEST(battle_royale_goes_to_the_last_alive_and_its_ring_and_chests_work)
{
    Theatre *theatre = theatre_of_game("royale");
    Game *game = theatre->game;
    Member *ada = theatre_join(theatre, "Ada");
    theatre_run(theatre, TICKS_PER_SECOND);
    const float radius = widget_called(&game->widgets, "ring")->amount;
    assert_true(game->characters.count == 12 && world_entity_count(game->world) > 30 &&
                !ada->arms.slots[1].weapon);
    stand_at(game, ada, world_entity_at(game->world, world_entity_count(game->world) - 1)->pose.position);
    theatre_run(theatre, 20);
    assert_true(ada->arms.slots[1].weapon && ada->arms.slots[2].weapon);
    stand_at(game, ada, vec3(2 * radius, 0, 0));
    assert_false(play_round(theatre, ada, NULL));
    assert_true(ada->standing.is_out && widget_called(&game->widgets, "ring")->amount < radius);
    assert_true(play_round(theatre, ada, outlast));
    assert_true(game->round.team_scores[TEAM_NONE].of[COLUMN_DEFEATS] >= 5);
    theatre_close(theatre);
}

TEST(each_game_can_be_put_on_bare_ground_and_is_repeatable)
{
    for (size_t i = 0; stock_game_at(i); i++) {
        uint64_t hashes[2];
        for (int run = 0; run < 2; run++) {
            Theatre *theatre = theatre_open(NULL);
            About bundle = stock_game_bundle(stock_game_at(i));
            theatre_join(theatre, "Ada");
            assert_ok(game_put_bundle(theatre->game, NULL, &bundle, &error));
            about_free(&bundle);
            scripts_follow_world(theatre->scripts, CONSOLE);
            theatre_run(theatre, 10 * TICKS_PER_SECOND);
            assert_true(theatre->game->round.round >= 1 &&
                        (theatre->game->characters.count > 1 || !stock_game_at(i + 1)));
            hashes[run] = game_state_hash(theatre->game, NULL);
            theatre_close(theatre);
        }
        assert_true(hashes[0] == hashes[1]);
    }
}
TEST(the_tutorial_waits_for_each_pupil_lets_them_skip_and_remembers_their_station)
{
    Theatre *theatre = theatre_of_game(TUTORIAL_KEY);
    Member *ada = theatre_join(theatre, "Ada"), *bob = theatre_join(theatre, "Bob");
    theatre_run(theatre, 5 * TICKS_PER_SECOND);
    for (int i = 0; i < 2; i++) {
        assert_ok(widget_press(theatre->game, ada, widget_called(&ada->widgets, "skip")->id, 0, &error));
        theatre_run(theatre, 2);
    }
    assert_non_null(strstr(widget_called(&ada->widgets, "title")->text, "Station 3 of 8"));
    assert_non_null(strstr(widget_called(&bob->widgets, "title")->text, "Station 1 of 8"));
    Theatre *later = theatre_open(game_snapshot(theatre->game));
    ada = theatre_join(later, "Ada");
    theatre_run(later, 5 * TICKS_PER_SECOND);
    assert_non_null(strstr(widget_called(&ada->widgets, "title")->text, "Station 3 of 8"));
    theatre_close(later);
    theatre_close(theatre);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(deathmatch_goes_to_the_team_with_the_better_bots),
        cmocka_unit_test(deathrun_has_no_script_and_each_of_its_traps_stops_the_runners),
        cmocka_unit_test(against_a_bot_the_traps_spring_by_themselves_and_a_runner_can_win_or_lose),
        cmocka_unit_test(in_prop_hunt_a_seeker_wins_by_finding_all_and_pays_for_wrong_shots),
        cmocka_unit_test(a_hider_chooses_her_disguise_and_bots_find_some_who_hide),
        cmocka_unit_test(tycoon_keeps_her_progress_through_a_save_and_goes_to_whoever_finishes_first),
        cmocka_unit_test(the_dungeon_is_won_with_its_keys_and_lost_with_her_lives),
        cmocka_unit_test(each_seed_gives_its_own_dungeon_which_bots_can_walk_through),
        cmocka_unit_test(battle_royale_goes_to_the_last_alive_and_its_ring_and_chests_work),
        cmocka_unit_test(each_game_can_be_put_on_bare_ground_and_is_repeatable),
        cmocka_unit_test(the_tutorial_waits_for_each_pupil_lets_them_skip_and_remembers_their_station),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
