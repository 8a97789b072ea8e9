// What the player hears of the game, as the host and from afar.
#include "client/rig.h"
#include "client/workbench.h"
#include "game/garage.h"

#include "server/state.h"
#include "support/bricks.h"

#include "world/survey.h"

#include "base/text.h"
#include "formats/packs.h"
#include "world/riding.h"

enum { TICK_FRAMES = MIXER_MEMORY_RATE / TICKS_PER_SECOND };

typedef struct {
    int most[SOUND_COUNT]; // at once
    int begun[SOUND_COUNT];
    int crossings; // of zero, which follow the pitch
    float left, right;
} Noticed;

static Noticed listen_for(Rig *rig, int ticks)
{
    Noticed heard = {0};
    Mixer *mixer = rig->play.hearing.mixer;
    int before[SOUND_COUNT] = {0};
    for (; ticks; ticks--) {
        float stereo[TICK_FRAMES][2];
        rig_run(rig, 1);
        for (SoundId each = 0; each < SOUND_COUNT; each++) {
            const int count = mixer_count(mixer, each);
            heard.most[each] = int_max(heard.most[each], count);
            heard.begun[each] += int_max(count - before[each], 0);
            before[each] = count;
        }
        mixer_render(mixer, &stereo[0][0], TICK_FRAMES);
        for (int i = 1; i < TICK_FRAMES; i++) {
            heard.left += stereo[i][0] * stereo[i][0];
            heard.right += stereo[i][1] * stereo[i][1];
            heard.crossings += (stereo[i][0] < 0) != (stereo[i - 1][0] < 0);
        }
    }
    return heard;
}

static Noticed after(Rig *rig, const char *line, int ticks)
{

    server_command(rig->server, line);
    return listen_for(rig, ticks);
}

// On foot at X 1000, facing +X, with neither wind nor birds.
static Rig *start_hearing(void **state, World *world)
{
    Rig *rig = rig_start_as(state, world);
    server_command(rig->server, "tp Tester 1000 0 0");
    Climate *climate = &rig->server->game->climate;
    climate->environment.wind = climate->environment.shows_ground = 0;
    climate->revision++;
    rig_run(rig, 40);
    rig_look_at(rig, vec3(1060, 0, 0));
    assert_ok(mixer_open_in_memory(&rig->play.hearing.mixer, &error));
    listen_for(rig, 60);
    assert_int_equal(listen_for(rig, 2).most[SOUND_NONE], 0);
    return rig;
}

static void expect_after_click(Rig *rig, uint8_t button, SoundId sound)
{
    rig_click(rig, button, 0, 0);
    const Noticed heard = listen_for(rig, 50);
    assert_int_equal(heard.begun[sound], 1); // and not again when the server agrees
    assert_true(heard.left > 0.1F);
}

TEST(tools_and_the_interface_sound)
{
    Rig *rig = start_hearing(state, world_create());
    expect_after_click(rig, SDL_BUTTON_LEFT, SOUND_PLACE);
    rig_tap(rig, SDL_SCANCODE_9, SDL_KMOD_NONE);
    assert_true(listen_for(rig, 20).most[SOUND_EQUIP]);
    rig->play.toolbox.paint.color = rgb_hex(0x123456);
    expect_after_click(rig, SDL_BUTTON_LEFT, SOUND_PAINT);
    expect_after_click(rig, SDL_BUTTON_RIGHT, SOUND_REMOVE);
    rig_tap(rig, SDL_SCANCODE_Z, SDL_KMOD_LCTRL);
    assert_true(listen_for(rig, 40).most[SOUND_PLACE]);
    play_open(&rig->play, SCREEN_PAUSE);
    rig_choose(rig, "Settings");
    assert_true(listen_for(rig, 20).most[SOUND_CLICK]);
    rig->play.preferences.values[PREFERENCE_FIRST_VOLUME + CATEGORY_INTERFACE] = 0;
    rig_choose(rig, "Sound");
    assert_true(listen_for(rig, 20).left < 1e-6F);
    rig_stop(rig);
}

TEST(steps_follow_the_surface)
{
    World *world = world_create();
    static const MaterialId materials[] = {MATERIAL_PLASTIC, MATERIAL_METALLIC, MATERIAL_GLASS};
    for (int i = 0; i < 3; i++) {
        Brick floor = brick_of(world, "PB_DefaultTile", int3(100, 50, 2), int3(1300 + 200 * i, 0, 2));
        floor.traits.material = materials[i];
        place_brick(world, GRID_MAIN, floor);
    }
    Rig *rig = start_hearing(state, world);
    rig_key(rig, SDL_SCANCODE_W, true);
    static const SoundId steps[] = {SOUND_STEP_GRASS, SOUND_STEP_PLASTIC, SOUND_STEP_METAL, SOUND_STEP_GLASS};
    for (int i = 0; i < 4; i++) {
        const Noticed heard = listen_for(rig, 80);
        assert_in_range(heard.begun[steps[i]], 2, 8);
        assert_true(i == 3 || !heard.most[steps[3]]);
    }
    assert_true(
        surface_sound("floorboards") == SOUND_STEP_WOOD && surface_sound("cobbles") == SOUND_STEP_STONE &&
        surface_sound("tread_plate") == SOUND_STEP_METAL && surface_sound("turf") == SOUND_STEP_GRASS);
    rig_stop(rig);
}

TEST(a_switch_clicks_and_turns_on_a_speaker_whose_sound_comes_by_wire)
{
    World *world = world_create();
    const BrickId lever = bench_place(world, "B_Switch_Test", 1060, 0),
                  speaker = bench_place(world, "B_1x1F_Speaker", 1005, -105),
                  tape = bench_place(world, "Audio Reference", 2005, 5);
    bench_set(world, tape, "Asset", "BA_AMB_Component_Fires_Fireplace_1");
    bench_wire(world, lever, "Switch: Enabled", speaker, "Audio Emitter: Enabled");
    bench_wire(world, tape, "Value", speaker, "Audio Emitter: Audio Descriptor");
    Rig *rig = start_hearing(state, world);
    rig_look_at(rig, vec3(1060, 0, 3));
    listen_for(rig, 2);
    rig_tap(rig, SDL_SCANCODE_E, SDL_KMOD_NONE);
    assert_true(listen_for(rig, 60).most[SOUND_SWITCH]);
    const Noticed heard = listen_for(rig, 30);
    assert_true(heard.most[SOUND_FIRE] == 1 && heard.left > 4 * heard.right);
    after(rig, "tp Tester 1500 0 0", 60);
    assert_true(listen_for(rig, 10).left == 0);
    rig_stop(rig);
}

TEST(a_one_shot_emitter_repeats_and_stops_and_gates_and_scripts_play)
{
    Rig *rig = start_hearing(state, world_create());
    after(rig,
          "lua go, halt = bricks.add{gate = 'Rerouter', at = {5, 5, 2}}, bricks.add{gate = 'Rerouter', at = "
          "{25, 5, 2}} "
          "function pulse(pin) wires.drive(pin, 'RER_Input', true) wait(0.1) wires.drive(pin, 'RER_Input', "
          "false) end "
          "horn = bricks.add{at = {1050, 0, 6}, components = {OneShotAudioEmitter = {AudioDescriptor = "
          "'OBA_Keypad', "
          "bEnableRepeat = true, RepeatTime = 0.4, RepeatCount = 2}}} "
          "wires.connect(go, 'RER_Output', horn, 'Play') wires.connect(halt, 'RER_Output', horn, 'Stop')",
          30);
    assert_int_equal(after(rig, "lua pulse(go)", 150).begun[SOUND_BEEP], 3);
    assert_int_equal(after(rig, "lua pulse(go) pulse(halt)", 90).begun[SOUND_BEEP], 1);
    after(rig,
          "lua wires.connect(halt, 'RER_Output', bricks.add{gate = 'Play Global Audio', at = {45, 5, 2}, "
          "settings = {AudioDescriptor = 'Horn'}}, 'Exec')",
          30);
    assert_true(after(rig, "lua pulse(halt)", 70).most[SOUND_HORN]);
    const Noticed heard = after(rig,
                                "lua play('Clang', {at = {1000, 200, 40}}) play('Bell', {at = {9000, 0, 0}}) "
                                "players.find('Tester'):play('Bow', {volume = 0.05})",
                                60);
    assert_true(heard.most[SOUND_CLANG] && heard.most[SOUND_BOW] && !heard.most[SOUND_BELL] &&
                heard.right > 4 * heard.left);
    rig_stop(rig);
}

TEST(a_crate_that_falls_thuds_and_one_that_is_pushed_scrapes)
{
    Rig *rig = start_hearing(state, world_create());
    Noticed heard = after(rig, "lua crate = entities.add{at = {1100, 0, 200}, size = {60, 60, 20}}", 150);
    assert_true(heard.most[SOUND_THUD] && !heard.most[SOUND_SCRAPE]);
    heard = after(rig, "lua entities.throw(crate, {0, 450, 0})", 150);
    assert_true(heard.most[SOUND_SCRAPE] && !heard.most[SOUND_THUD]);
    assert_int_equal(listen_for(rig, 5).most[SOUND_NONE], 0);
    rig_stop(rig);
}

TEST(an_engine_is_still_until_somebody_sits_and_rises_with_speed)
{
    Rig *rig = start_hearing(state, garage_build(MACHINE_CAR));
    CellList cells = world_cells(rig->play.replica.world);
    Pose seat = {0};
    for (size_t i = 0; i < cells.count; i++)
        for (uint32_t row = 0; row < cells.items[i]->count; row++)
            seat_pose(rig->play.replica.world, cells.items[i]->ids[row], &seat);
    array_free(&cells);
    rig_fly_to(rig, vec3_add(seat.position, vec3(0, -20, 60)));
    assert_false(listen_for(rig, 30).most[SOUND_ENGINE]);
    rig_look_at(rig, seat.position);
    listen_for(rig, 2);
    rig_tap(rig, SDL_SCANCODE_E, SDL_KMOD_NONE);
    listen_for(rig, 90);
    const Noticed idle = listen_for(rig, 60);
    rig->play.preferences.values[PREFERENCE_FIRST_VOLUME + CATEGORY_AMBIENCE] = 0; // the wind of its speed
    rig_key(rig, SDL_SCANCODE_W, true);
    listen_for(rig, 120);
    const Noticed fast = listen_for(rig, 60);
    assert_true(idle.most[SOUND_ENGINE] == 1 && fast.crossings > 3 * idle.crossings / 2 &&
                fast.left > 1.5F * idle.left);
    assert_false(fast.most[SOUND_SCRAPE] || fast.most[SOUND_SKID]);
    rig_stop(rig);
}

TEST(rain_is_quieter_under_a_roof_and_weapons_sound)
{
    World *world = world_create();
    place_brick(world, GRID_MAIN, brick_of(world, "PB_DefaultTile", int3(100, 100, 2), int3(2000, 0, 102)));
    Rig *rig = start_hearing(state, world);
    after(rig, "give rifle Tester", 60);
    expect_after_click(rig, SDL_BUTTON_LEFT, weapon_sound(weapon_at(weapon_nearest("rifle"))));
    assert_true(after(rig, "lua explode({1400, 0, 0})", 150).most[SOUND_EXPLOSION]);
    after(rig, "lua game.set_sky('rain=1')", 40);
    const Noticed outside = listen_for(rig, 30);
    after(rig, "tp Tester 2000 0 0", 120);
    const Noticed inside = listen_for(rig, 30);
    assert_true(outside.most[SOUND_RAIN] && inside.left > 0 && inside.left < outside.left / 4);
    rig_stop(rig);
}

static float steps_of(Rig *rig, const char *team)
{
    char *line = text_format("lua if b then b:remove() end b = bots.add({1100, -200, 0}, {team = '%s', goal "
                             "= {1100, 900, 0}, fights = false})",
                             team);
    const Noticed heard = after(rig, line, 160);
    free(line);
    return heard.left + heard.right;
}

TEST(a_mode_sets_how_loud_friends_and_foes_are)
{
    Rig *rig = start_hearing(state, world_create());
    static const char *const lines[] = {"team add Red", "team add Blue", "team set Red friend_loudness 0",
                                        "mode set on on", "tp Tester 1000 0 0"};
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        after(rig, lines[i], 20);
    listen_for(rig, 150);
    assert_true(steps_of(rig, "Red") == 0);
    const float usual = steps_of(rig, "Blue");
    server_command(rig->server, "team set Blue loudness 200");
    assert_true(usual > 0 && steps_of(rig, "Blue") > 3 * usual);
    rig_stop(rig);
}

TEST(the_applicator_steps_through_the_game_s_sounds_and_a_pack_s_and_plays_each)
{
    World *world = world_create();
    const BrickId speaker = bench_place(world, "B_2x2F_Speaker", 1060, 0);
    Rig *rig = start_hearing(state, world);
    char *garden = source_path("tests/support/garden");
    Pack *pack = NULL;
    assert_ok(pack_read_folder(garden, &pack, &error));
    assert_ok(packs_add(&rig->play.replica.store.packs, pack, &error));
    rig_take_tool(rig, TOOL_APPLICATOR);
    rig_use_at(rig, vec3(1060, 0, 3), SDL_KMOD_NONE);
    rig_choose(rig, "→");
    assert_true(rig_shows_text(rig, "Fire") && listen_for(rig, 30).most[SOUND_FIRE]);
    rig_choose(rig, "←");
    rig_choose(rig, "←");
    assert_true(rig_shows_text(rig, "Garden gong"));
    rig_choose(rig, "Done");
    listen_for(rig, 60);
    const Noticed heard = listen_for(rig, 60);
    assert_in_range(heard.crossings, 2 * 490, 2 * 510); // the file's 500 Hz
    const Value sound = value_field(
        value_of(
            world_brick_state(server_world(rig->server), speaker, NULL).fittings->components.items[0].data),
        "AudioDescriptor");
    assert_string_equal(sound.text, "garden/gong");
    assert_string_equal(sound.type, "BrickAudioDescriptor");
    free(garden);
    rig_stop(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HERE_AND_AFAR(tools_and_the_interface_sound),
        cmocka_unit_test(steps_follow_the_surface),
        HERE_AND_AFAR(a_switch_clicks_and_turns_on_a_speaker_whose_sound_comes_by_wire),
        cmocka_unit_test(a_one_shot_emitter_repeats_and_stops_and_gates_and_scripts_play),
        HERE_AND_AFAR(a_crate_that_falls_thuds_and_one_that_is_pushed_scrapes),
        HERE_AND_AFAR(an_engine_is_still_until_somebody_sits_and_rises_with_speed),
        cmocka_unit_test(rain_is_quieter_under_a_roof_and_weapons_sound),
        cmocka_unit_test(a_mode_sets_how_loud_friends_and_foes_are),
        cmocka_unit_test(the_applicator_steps_through_the_game_s_sounds_and_a_pack_s_and_plays_each),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
