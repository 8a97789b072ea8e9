// Teams, rounds, scores and wins, by settings and by wires. Scripts only set the scenes.
#include "base/text.h"
#include "formats/json_node.h"
#include "formats/mode_file.h"
#include "formats/save.h"
#include "game/bots.h"
#include "game/fray.h"
#include "game/wiring.h"
#include "platform/file.h"
#include "theatre.h"

#define assert_gives(line, expected) assert_string_equal(theatre_ask(theatre, "%s", line), expected)

static Theatre *two_teams(Member **ada, Member **bob)
{
    Theatre *theatre = theatre_open(NULL);
    assert_gives("bricks.add{{shape = 'B_SpawnPoint', at = {-500, 0, 2}, color = '#e02020'}, {shape = "
                 "'B_SpawnPoint', at = {500, 0, 2}, color = '#2060e0'},"
                 "{shape = 'B_SpawnPoint', at = {0, 0, 2}}}",
                 "1");
    theatre_set(theatre, "Red", "loadout", "Sword, pistol");
    theatre_set(theatre, "Blue", "health", "200");
    theatre_set(theatre, NULL, "on", "Yes");
    *ada = theatre_join(theatre, "Ada");
    *bob = theatre_join(theatre, "Bob");
    theatre_run(theatre, 70);
    return theatre;
}

static void blast(Game *game, const Member *by, const Member *victim, float power)
{
    game_explode(game, &(Attack){.by = by->id, .power = power, .scale = 0.2F},
                 player_eye(&victim->player.state));
}

TEST(teams_are_even_and_have_their_own_pads_weapons_health_and_friends)
{
    Member *ada, *bob;
    Theatre *theatre = two_teams(&ada, &bob);
    Game *game = theatre->game;
    Member *cy = theatre_join(theatre, "Cy");
    theatre_run(theatre, 70);
    assert_true(ada->standing.team == 1 && bob->standing.team == 2 && cy->standing.team == 1);
    assert_true(ada->player.state.position.x == -500 && bob->player.state.position.x == 500 &&
                cy->player.state.position.x < -400);
    assert_true(arms_held(&ada->arms) == weapon_nearest("Sword") && ada->arms.slots[1].weapon &&
                arms_are_empty(&bob->arms));
    assert_refused(member_check(game, ada, PERMISSION_PLACE, &error), ERR_DENIED, "while you play this game");
    assert_false(member_may(game, ada, PERMISSION_FLY));
    blast(game, bob, ada, 0.1F);
    blast(game, ada, bob, 0.1F);
    assert_true(ada->life.damage > 0 && bob->life.damage == ada->life.damage / 2);
    const float damage = ada->life.damage;
    blast(game, cy, ada, 0.1F);
    assert_true(ada->life.damage == damage);
    theatre_set(theatre, "Red", "friendly_fire", "on");
    blast(game, cy, ada, 100);
    theatre_run(theatre, 1);
    assert_true(member_is_dead(ada) && !cy->standing.scores.of[COLUMN_SCORE]);
    assert_refused(game_ask_respawn(game, ada, &error), ERR_DENIED, "the game says when");
    assert_ok(match_ask_team(game, ada, TEAM_BUILDERS, &error));
    assert_true(member_may(game, ada, PERMISSION_PLACE) && !member_is_dead(ada));
    rules_set_host(game->rules, cy->uuid, false);
    assert_refused(match_ask_team(game, cy, TEAM_BUILDERS, &error), ERR_DENIED, "game mode");
    theatre_set(theatre, "Blue", "size", "1");
    assert_refused(match_ask_team(game, cy, 2, &error), ERR_DENIED, "no room");
    assert_refused(game_set_mode(game, cy, &game->mode, &error), ERR_DENIED, "game mode");
    theatre_close(theatre);
}

static void check_verdict(Theatre *theatre, int ticks, const char *verdict)
{
    const uint32_t round = theatre->game->round.round;
    theatre_run(theatre, ticks);
    assert_int_equal(theatre->game->round.phase, ROUND_OVER);
    assert_string_equal(theatre->game->round.verdict, verdict);
    while (theatre->game->round.round == round)
        theatre_run(theatre, 1);
    theatre_run(theatre, 70);
    assert_int_equal(theatre->game->round.phase, ROUND_PLAYING);
}

TEST(a_round_is_won_by_score_by_lives_by_a_goal_or_by_time)
{
    Member *ada, *bob;
    Theatre *theatre = two_teams(&ada, &bob);
    Game *game = theatre->game;
    theatre_set(theatre, NULL, "score_to_win", "2");
    theatre_set(theatre, "Blue", "lives", "2");
    for (int i = 0; i < 2; i++) {
        theatre_run(theatre, 5 * TICKS_PER_SECOND);
        blast(game, bob, ada, 100);
    }
    check_verdict(theatre, 1, "Blue won");
    assert_true(!bob->standing.scores.of[COLUMN_SCORE] && bob->standing.lives == 2);
    theatre_set(theatre, NULL, "score_to_win", "0");
    theatre_set(theatre, NULL, "last_wins", "on");
    for (int i = 0; i < 2; i++) {
        theatre_run(theatre, 5 * TICKS_PER_SECOND);
        assert_ok(game_ask_respawn(game, bob, &error)); // which costs a life
    }
    check_verdict(theatre, 1, "Red won");
    theatre_set(theatre, NULL, "goal_wins", "on");
    theatre_set(theatre, NULL, "seconds", "10");
    theatre_ask(
        theatre,
        "bricks.add{shape = 'B_GoalPoint', at = {0, 300, 2}} players.find('Bob'):teleport{0, 300, 4}");
    check_verdict(theatre, 10, "Blue won");
    check_verdict(theatre, 9 * TICKS_PER_SECOND, "Nobody won");
    theatre_set(theatre, "Red", "wins_on_time", "on");
    theatre_ask(theatre, "game.add_score('Blue', 1)");
    check_verdict(theatre, 9 * TICKS_PER_SECOND, "Red won");
    theatre_close(theatre);
}

TEST(a_brick_stops_only_the_teams_of_its_channels)
{
    Member *both[2];
    Theatre *theatre = two_teams(&both[0], &both[1]);
    theatre_set(theatre, "Blue", "channel", "2");
    theatre_ask(theatre, "wall = bricks.add{from = {100, 900, 0}, to = {110, 1100, 120}, channels = '013'}");
    for (int passer = 1; passer >= 0; passer--) {
        theatre_ask(theatre, "for i, p in ipairs(players.all()) do p:teleport({0, 900 + 60 * i, 0}) end");
        for (int tick = 0; tick < 2 * TICKS_PER_SECOND; tick++, theatre_run(theatre, 1))
            for (int i = 0; i < 2; i++)
                input_latch_put(&both[i]->input, &(PlayerInput){.forward = 1});
        assert_true(both[passer]->player.state.position.x > 200 &&
                    both[!passer]->player.state.position.x < 100);
        theatre_ask(theatre, "bricks.set(wall, {channels = '2'})");
    }
    theatre_close(theatre);
}

TEST(bots_fill_teams_make_way_and_stand_in)
{
    Member *ada, *bob;
    Theatre *theatre = two_teams(&ada, &bob);
    Game *game = theatre->game;
    theatre_set(theatre, "Red", "bots", "3");
    theatre_run(theatre, 1);
    assert_gives("#players.all('Red'), #players.people('Red')", "3 1");
    theatre_join(theatre, "Cy");
    theatre_run(theatre, 1);
    assert_gives("#players.all('Red'), #players.people('Red')", "3 2");
    theatre_ask(theatre, "b = players.find('Bob') game.set_score(b, 7) b:set_lives(2) b:teleport{0, 900, 0}");
    game_leave(game, bob);
    theatre_run(theatre, 1);
    assert_gives(
        "b = players.all('Blue')[1] return b, b.is_bot, game.score(b), b.lives == 2, b.position.y > 890",
        "Bot for Bob true 7 true true");
    bob = theatre_join(theatre, "Bob");
    theatre_run(theatre, 1);
    assert_true(bob->standing.team == 2 && bob->standing.scores.of[COLUMN_SCORE] == 7 &&
                bob->player.state.position.y > 890);
    assert_gives("#players.all('Blue')", "1");
    while (game->members.count)
        game_leave(game, game->members.items[0]);
    theatre_run(theatre, 1);
    assert_true(game->round.phase == ROUND_WAITING && !game->characters.count);
    theatre_close(theatre);
}

TEST(a_new_round_sends_entities_home_and_a_pad_keeps_one_prefab)
{
    Member *ada, *bob;
    Theatre *theatre = two_teams(&ada, &bob);
    theatre_ask(theatre, "box = entities.add{at = {0, 300, 6}} loose = entities.add({at = {0, 400, 6}}, "
                         "{seconds = 0}) wait() entities.move(box, {900, 900, 6})");
    theatre_run(theatre, 10);
    assert_gives("entities.get(box).at.x > 890, #entities.list()", "true 2");
    match_start_round(theatre->game);
    theatre_run(theatre, 1);
    assert_gives("math.abs(entities.get(box).at.x) < 1, #entities.list()", "true 1");

    static const char prefab[] = "{\"schematic\": 1, \"items\": [{\"brick\": \"PB_DefaultBrick\", "
                                 "\"half_size\": [5, 5, 6], \"position\": [0, 0, 6]}]}";
    about_put_file(world_edit_about(theatre->game->world), "Prefabs/box.json",
                   (Bytes){(const uint8_t *)prefab, strlen(prefab)});
    assert_gives("pad = bricks.add{gate = 'PrefabSpawn', at = {0, -400, 2}, settings = {Prefab = "
                 "'Prefabs/box.json', RespawnTime = 1}}",
                 "");
    theatre_run(theatre, 3 * TICKS_PER_SECOND);
    assert_gives("copy = wires.read(pad, 'SpawnedEntity') print(#entities.list(), entities.get(copy).at.y // "
                 "10) entities.remove(copy)",
                 "2 -40");
    theatre_run(theatre, TICKS_PER_SECOND / 2);
    assert_gives("#entities.list()", "1");
    theatre_run(theatre, TICKS_PER_SECOND);
    assert_gives("#entities.list()", "2");
    theatre_close(theatre);
}

#define GATES \
    "n = 0 function G(title, inputs, settings) n = n + 1 local id = bricks.add{gate = title, at = {n * 40, " \
    "2000, 2}, settings = settings} " \
    "for port, from in pairs(inputs or {}) do wires.connect(from[1], from[2], id, port) end return id end " \
    "function X(id) return {id, 'ExecOut'} end "

TEST(wires_move_players_keep_scores_and_end_rounds)
{
    Member *ada, *bob;
    Theatre *theatre = two_teams(&ada, &bob);
    Game *game = theatre->game;
    assert_gives(
        GATES "start, stop, joined = G'Round Start Event', G'Round End Event', G'Player Joined Team Event' "
              "blue = G('Get Team By Name', {Exec = X(start)}, {TeamName = 'blue'}) who = G('FindPlayer', "
              "{Exec = X(blue)}, {Query = 'Ada'}) "
              "P, T = {who, 'Player'}, {blue, 'Team'} move = G('Set Team', {Exec = X(who), PlayerState = P, "
              "Team = T}, {bPinPlayerToTeam = true}) "
              "add = G('Increment Leaderboard Value', {Exec = X(move), PlayerState = P}, {Key = 'Flags', "
              "Value = 3}) "
              "set = G('Set Team Leaderboard Value', {Exec = X(add), Team = T}, {Value = -4}) "
              "get = G('Get Leaderboard Value', {Exec = X(set), PlayerState = P}, {Key = 'flags'}) own = "
              "G('Get Team', {Exec = X(get), Character = P}) "
              "name = G('Get Team Name', {Exec = X(own), Team = {own, 'Team'}}) list = G'Array' "
              "fill = G('Fill Array From Team Members', {Exec = X(name), Team = T, ArrayVarRef = {list, "
              "'ArrayVarRef'}}) "
              "length = G('Array Get Length', {Exec = X(fill), ArrayVarRef = {list, 'ArrayVarRef'}}) round = "
              "G('Get Current Round', {Exec = X(length)}) "
              "G('Team Wins', {Exec = X(round), Team = T}) builder = G('Is Builder Team', {Team = T})",
        "");
    theatre_run(theatre, 5);
    match_start_round(game);
    theatre_run(theatre, 5);
    assert_true(ada->standing.team == 2 && ada->is_pinned &&
                game->round.team_scores[2].of[COLUMN_SCORE] == -4);
    assert_string_equal(game->round.verdict, "Blue won");
    assert_gives("r = wires.read return r(get, 'Value'), r(name, 'Name'), r(length, 'Length'), r(round, "
                 "'RoundNumber'), r(stop, 'RoundNumber'), "
                 "r(joined, 'UserName'), r(joined, 'Team'), r(builder, 'bResult')",
                 "3 Blue 2 2 2 Ada Blue false");

    // The same gates, as a builder's who may not change the game.
    Member *cy = theatre_join(theatre, "Cy");
    OwnerId owner = 0;
    assert_ok(catalog_add_owner(world_catalog(game->world), cy->uuid, "Cy", "Cy", &owner, &error));
    World *copy = game_snapshot(game);
    Edit edit = {0};
    for (BrickId id = 4; id < world_next_brick_id(copy); id++) {
        Brick brick;
        assert_true(world_get(copy, id, &brick));
        brick.traits.owner = owner;
        edit_change(&edit, id, &brick);
    }
    assert_ok(world_apply(copy, &edit, NULL, &error));
    edit_free(&edit);
    theatre_close(theatre);
    theatre = theatre_open(copy);
    ada = theatre_join(theatre, "Ada");
    theatre_run(theatre, 20);
    assert_true(ada->standing.team == 1 && theatre->game->round.phase == ROUND_PLAYING);
    theatre_close(theatre);
}

TEST(a_microchip_can_belong_to_the_mode_or_to_each_player)
{
    Theatre *theatre = theatre_open(NULL);
    assert_gives(GATES "pin = G('Microchip Input', nil, {PortLabel = 'Player'}) "
                       "G('Increment Leaderboard Value', {Exec = X(G'Round End Event'), PlayerState = {pin, "
                       "'RER_Output'}}, {Key = 'Rounds', Value = 1})",
                 "");
    char *folder = scratch_create(), *path = text_format("%s/chip.brz", folder);
    Buffer chip = {0};
    assert_ok(world_write(theatre->game->world, path, FORMAT_BRZ, &(WriteOptions){0}, &error));
    assert_ok(file_read(path, 1 << 20, &chip, &error));
    theatre_close(theatre);
    About bundle = {0}, again;
    about_put_file(&bundle, MODE_FILE, (Bytes){(const uint8_t *)"{\"mode\": 1}", 11});
    about_put_file(&bundle, PLAYER_CHIPS "count.brz", buffer_bytes(&chip));
    about_put_file(&bundle, MODE_CHIPS "idle.brz", buffer_bytes(&chip));
    about_put_file(&bundle, "../outside.lua", buffer_bytes(&chip));
    sprintf(path, "%s/mode", folder);
    assert_ok(bundle_write_folder(&bundle, path, &error));
    assert_ok(bundle_read_folder(path, &again, &error));
    assert_int_equal(again.files.count, 3);

    theatre = theatre_open(NULL);
    Game *game = theatre->game;
    Member *ada = theatre_join(theatre, "Ada"), *bob = theatre_join(theatre, "Bob");
    assert_ok(game_put_bundle(game, NULL, &again, &error));
    theatre_run(theatre, 5);
    match_end_round(game, (Winner){0}, NULL);
    theatre_run(theatre, 5);
    assert_true(world_entity_count(game->world) == 3 && ada->standing.scores.of[3] == 1 &&
                bob->standing.scores.of[3] == 1);
    game_leave(game, bob);
    match_start_round(game);
    theatre_run(theatre, 2);
    assert_int_equal(world_entity_count(game->world), 2);
    assert_ok(game_undo_mode(game, NULL, &error));
    theatre_run(theatre, 2);
    assert_true(!game->mode.is_on && !world_brick_count(game->world) &&
                member_may(game, ada, PERMISSION_PLACE));
    theatre_close(theatre);
    about_free(&bundle);
    about_free(&again);
    array_free(&chip);
    free(path);
    scratch_remove(folder);
}

static Err parse(const char *text, Mode *out, Error *error)
{
    return mode_parse((Bytes){(const uint8_t *)text, strlen(text)}, out, error);
}

TEST(a_modes_file_reads_as_people_write_it_and_names_what_is_wrong)
{
    Mode mode, again;
    assert_ok(parse("\xef\xbb\xbf{\"Mode\": 1,\r\n\r\n\"NAME\": \"Tag\", \"seconds\": 90, \"teams\": "
                    "[{\"name\": \"It\", \"Color\": \"#FF0000\", \"bots_do\": \"Race\"}]}\r\n",
                    &mode, &error));
    assert_true(mode.is_on && mode.seconds == 90 && mode.teams[1].plan == BOTS_RACE &&
                mode.teams[1].color.r == 255);
    char *text = mode_print(&mode);
    assert_ok(parse(text, &again, &error));
    assert_true(modes_equal(&mode, &again));
    free(text);
    assert_refused(parse("{\"mode\": 2}", &mode, &error), ERR_UNSUPPORTED, "newer");
    assert_refused(parse("{\"mode\": 1, \"teams\": [{\"name\": \"A\", \"lives\": -1}]}", &mode, &error),
                   ERR_INVALID, "teams[0].lives");
    assert_refused(parse("{\"mode\": 1, \"teams\": [{\"name\": \"A\"}, {\"name\": \"a\"}]}", &mode, &error),
                   ERR_INVALID, "two teams");
    assert_refused(parse("{\"mode\": 1, \"everybody\": {\"loadout\": \"zzz\"}}", &mode, &error), ERR_MISSING,
                   "no weapon like");

    World *world = world_create();
    about_put_file(world_edit_about(world), MODE_FOLDER MODE_FILE, (Bytes){(const uint8_t *)"{", 1});
    Theatre *theatre = theatre_open(world);
    assert_refused(game_set_mode(theatre->game, NULL, &mode, &error), ERR_DENIED, "is kept");
    theatre_close(theatre);
}

TEST(brickadias_minigame_is_carried_over_and_all_its_components_are_at_work)
{
    char *path = shared_path("corpus/world-parkour.brdb"), *table = shared_path("brickadia/components.json");
    World *world = NULL;
    Mode mode;
    assert_ok(world_load(path, NULL, &world, NULL, &error));
    assert_ok(mode_read(world, &mode, &error));
    assert_string_equal(mode.name, "Parkour :3");
    assert_true(!mode.is_on && strcmp(mode.teams[0].name, "[Unassigned]") == 0 &&
                mode.teams[0].respawn == 1 && !mode.teams[0].builds);
    static const char theirs[] =
        "{\"data\": {\"gameTypeDescriptor\": \"GM_TeamDeathmatch\", \"unaffiliatedTeamSettings\": "
        "{\"teamName\": \"Crowd\", "
        "\"teamHealthMultiplier\": 1.5, \"playerRespawnTime\": 4, \"p_BR.Permission.Building\": "
        "\"Forbidden\", \"startingItem1\": {\"itemTypeIfItem\": \"Weapon_Pistol\"}}}}";
    assert_ok(minigame_parse((Bytes){(const uint8_t *)theirs, strlen(theirs)}, &mode, &error));
    assert_true(mode.is_on && mode.teams[0].health == 150 && mode.teams[0].respawn == 4 &&
                !mode.teams[0].builds);
    assert_string_equal(mode.teams[0].loadout, "Pistol");

    json_t *all = json_load_file(table, 0, NULL), *type;
    const char *name;
    json_object_foreach(all, name, type) if (!component_is_at_work(name)) fail_msg("%s is inert", name);
    json_decref(all);
    world_destroy(world);
    free(path);
    free(table);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(teams_are_even_and_have_their_own_pads_weapons_health_and_friends),
        cmocka_unit_test(a_round_is_won_by_score_by_lives_by_a_goal_or_by_time),
        cmocka_unit_test(a_brick_stops_only_the_teams_of_its_channels),
        cmocka_unit_test(bots_fill_teams_make_way_and_stand_in),
        cmocka_unit_test(a_new_round_sends_entities_home_and_a_pad_keeps_one_prefab),
        cmocka_unit_test(wires_move_players_keep_scores_and_end_rounds),
        cmocka_unit_test(a_microchip_can_belong_to_the_mode_or_to_each_player),
        cmocka_unit_test(a_modes_file_reads_as_people_write_it_and_names_what_is_wrong),
        cmocka_unit_test(brickadias_minigame_is_carried_over_and_all_its_components_are_at_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
