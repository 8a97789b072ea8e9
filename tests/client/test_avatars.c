// Outfits: edited, kept, passed on and posed.
#include "game/player.h"
#include "platform/file.h"
#include "rig.h"
#include "server/state.h"

#include <string.h>

static const char *worn_key(const Outfit *outfit, Worn worn)
{
    return garment_at(worn, outfit->garments[worn])->key;
}

TEST(an_outfit_is_edited_undone_saved_and_told_to_the_server)
{
    Rig *rig = rig_start_as(state, world_create());
    rig_press(rig, SDL_SCANCODE_ESCAPE, SDL_KMOD_NONE);
    rig_choose(rig, "Avatar");
    rig_choose(rig, "2");
    rig_choose(rig, "Wink");
    rig_choose(rig, "Extra");
    rig_choose(rig, "Beard");
    rig_choose(rig, "Surprise me");
    rig_choose(rig, "Undo");
    rig_choose(rig, "Done");
    rig_run(rig, 40);
    const Outfit *told = &roster_find(&rig->play.replica.roster, rig->play.replica.player)->entry.outfit;
    assert_string_equal(worn_key(told, WORN_FACE), "wink");
    assert_string_equal(worn_key(told, WORN_EXTRA), "beard");
    Preferences saved;
    assert_ok(preferences_load(&saved, &error));
    assert_true(saved.closet.worn == 1 && !saved.closet.outfits[0].is_own &&
                outfits_equal(&saved.closet.outfits[1], told));
    rig_stop(rig);
}

TEST(an_invalid_outfit_in_the_file_is_named_and_left_there)
{
    Rig *rig = rig_start(world_create());
    static const char text[] = "\xef\xbb\xbf{\r\n\"Outfits\": [{\"hat\": \"fez\"}, {\"HAT\": \"Wizard\", "
                               "\"hat_color\": \"80F\"}],\r\n\"field_of_view\": 70}";
    char *folder = user_data_path(""), *path = user_data_path(PREFERENCES_FILE_NAME);
    assert_ok(folder_make(folder, &error));
    assert_ok(file_write(path, (Bytes){(const uint8_t *)text, strlen(text)}, &error));
    for (int round = 0; round < 2; round++) {
        rig->play.toasts.count = 0;
        play_load_preferences(&rig->play);
        const Preferences *preferences = &rig->play.preferences;
        const Looks looks = own_looks(&rig->play);
        assert_true(rig_shows_toast(rig, "outfit 1: there is no hat called \"fez\""));
        assert_string_equal(worn_key(&looks.outfit, WORN_HAT), "brick");
        assert_string_equal(worn_key(&preferences->closet.outfits[1], WORN_HAT), "wizard");
        assert_true(preferences->closet.outfits[1].dyes[DYE_HAT].r == 0x88 &&
                    preferences->values[PREFERENCE_FIELD_OF_VIEW] == 70);
        play_save_preferences(&rig->play);
    }
    free(path);
    free(folder);
    rig_stop(rig);
}

static size_t props_in_view(Rig *rig, Rgb color)
{
    size_t count = 0;
    rig_run(rig, 30);
    shot_compose(&rig->shot, &rig->play);
    for (size_t i = 0; i < rig->shot.props.count; i++)
        count += memcmp(&rig->shot.props.items[i].color, &color, sizeof color) == 0;
    return count;
}

TEST(another_player_is_drawn_as_they_dress_and_only_while_in_view)
{
    Rig *rig = rig_start_as(state, world_create());
    Link *bob = server_connect(rig->server, (Uuid){{9, 9, 9, 9}});
    link_send(bob, &(Message){.kind = MESSAGE_HELLO, .hello.name = "Bob"}, NULL);
    rig_fly_to(rig, vec3(-600, 0, 20));
    server_command(rig->server, "tp Bob 0 0 0");
    rig_look_at(rig, vec3(0, 0, 30));
    const Rgb teal = {1, 200, 190}, handle = rgb_hex(0xb07840), usual = rgb_hex(0x2c62b8);
    assert_true(props_in_view(rig, usual) > 0 && !props_in_view(rig, teal) && !props_in_view(rig, handle));

    Message dress = {.kind = MESSAGE_DRESS, .looks = {outfit_at_random(1), TOOL_HAMMER}};
    dress.looks.outfit.dyes[DYE_SKIN] = teal;
    link_send(bob, &dress, NULL);
    assert_true(props_in_view(rig, teal) > 0 && props_in_view(rig, handle) == 1);
    rig_look_at(rig, vec3(-600, 500, 30));
    assert_int_equal(props_in_view(rig, teal), 0);

    rig_look_at(rig, vec3(0, 0, 30));
    dress.looks.outfit.garments[WORN_HAT] = 200;
    dress.looks.tool = 200;
    link_send(bob, &dress, NULL);
    assert_true(props_in_view(rig, usual) > 0 && !props_in_view(rig, teal) && !props_in_view(rig, handle));
    assert_int_equal(rig->server->game->members.count, 2);
    link_close(bob, NULL);
    rig_stop(rig);
}

static Skeleton settled(Figure figure, PlayerState state, float water_level)
{
    state.eye_height = PLAYER_EYE_HEIGHT;
    const float reaching = figure.reaching;
    for (int tick = 0; tick < TICKS_PER_SECOND; tick++) {
        figure.reaching = reaching;
        figure_advance(&figure, &state, water_level, 1.0F / TICKS_PER_SECOND);
    }
    return figure_pose(&figure, &state);
}

static Vec3 axis_of(Pose pose, int axis)
{
    return quat_rotate(pose.rotation, vec3_of(side_direction((Side)(2 * axis))));
}

TEST(a_swimmer_lies_flat_a_jumper_does_not_and_a_tool_points_where_it_is_used)
{
    const PlayerState moving = {.velocity = vec3(80, 0, 0)};
    assert_true(axis_of(settled((Figure){0}, moving, 36).bones[BONE_BODY][1], 2).x > 0.9F);
    assert_true(axis_of(settled((Figure){0}, moving, 0).bones[BONE_BODY][1], 2).z > 0.9F);
    for (int height = -60; height <= 140; height += 50) {
        const Vec3 target = vec3(60, 80, (float)height);
        const PlayerState standing =
            looking_at((PlayerState){.eye_height = PLAYER_EYE_HEIGHT, .stance = STANCE_ON_GROUND}, target);
        const Skeleton skeleton = settled((Figure){.reaching = 1}, standing, 0);
        const Vec3 way = vec3_normalize(vec3_sub(target, player_eye(&standing)));
        assert_true(vec3_dot(axis_of(skeleton.bones[BONE_HAND][1], 2), way) < 0.3F);
        assert_true(vec3_dot(axis_of(skeleton.bones[BONE_HAND][1], 0), way) > 0.95F);
        assert_true(vec3_dot(axis_of(skeleton.bones[BONE_HEAD][1], 0), way) > 0.8F);
    }
}

TEST(a_figure_that_has_stopped_comes_to_rest_exactly)
{
    Figure figure = {.reaching = 1, .swimming = 1, .crawling = 1, .walking = 1}, before;
    for (int tick = 0; tick < 4 * TICKS_PER_SECOND; tick++) {
        before = figure;
        figure_advance(&figure, &(PlayerState){.stance = STANCE_ON_GROUND}, 0, 1.0F / TICKS_PER_SECOND);
    }
    assert_true(figure.aiming == 0 && figure.swimming == 0 && figure.crawling == 0 &&
                figure.stride == before.stride);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HERE_AND_AFAR(an_outfit_is_edited_undone_saved_and_told_to_the_server),
        cmocka_unit_test(an_invalid_outfit_in_the_file_is_named_and_left_there),
        HERE_AND_AFAR(another_player_is_drawn_as_they_dress_and_only_while_in_view),
        cmocka_unit_test(a_swimmer_lies_flat_a_jumper_does_not_and_a_tool_points_where_it_is_used),
        cmocka_unit_test(a_figure_that_has_stopped_comes_to_rest_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
