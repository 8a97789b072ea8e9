// Sound, rendered to memory and measured.
#include "audio/mixer.h"
#include "audio/synth.h"
#include "support/test.h"

enum { SLICE = 480 };

typedef struct {
    float left, right; // root mean square
    float peak;
} Levels;

static Hearer hearer_facing(float yaw)
{
    Hearer hearer = {.yaw = yaw};
    for (int i = 0; i < SOUND_CATEGORY_COUNT; i++)
        hearer.volumes[i] = 1;
    return hearer;
}

static Mixer *open_for(Hearer hearer)
{
    Mixer *mixer = NULL;
    assert_ok(mixer_open_in_memory(&mixer, &error));
    mixer_listen(mixer, &hearer);
    return mixer;
}

static Levels render(Mixer *mixer, const Emission *held, int count, int slices)
{
    Levels levels = {0};
    for (int slice = 0; slice < slices; slice++) {
        float samples[SLICE][2];
        for (int i = 0; i < count; i++)
            mixer_hold(mixer, &held[i]);
        mixer_update(mixer, (float)SLICE / MIXER_MEMORY_RATE);
        mixer_render(mixer, &samples[0][0], SLICE);
        for (int i = 0; i < SLICE; i++) {
            levels.left += samples[i][0] * samples[i][0];
            levels.right += samples[i][1] * samples[i][1];
            levels.peak = fmaxf(levels.peak, fmaxf(fabsf(samples[i][0]), fabsf(samples[i][1])));
        }
    }
    return (Levels){sqrtf(levels.left / (float)(slices * SLICE)),
                    sqrtf(levels.right / (float)(slices * SLICE)), levels.peak};
}

static Levels hum_at(Hearer hearer, Vec3 at)
{
    Mixer *mixer = open_for(hearer);
    const Emission hum = {{.stock = SOUND_HUM}, CATEGORY_AMBIENCE, 1, at, 1, 1, 15, 400, false};
    const Levels levels = render(mixer, &hum, 1, 40);
    mixer_close(mixer);
    return levels;
}

// Facing +X, +Y is to the right.
TEST(a_source_on_the_left_is_louder_on_the_left_whichever_way_the_listener_faces)
{
    for (int quarter = 0; quarter < 4; quarter++) {
        const float yaw = (float)quarter * PI / 2;
        const Levels left = hum_at(hearer_facing(yaw), vec3_scale(direction_of(yaw - PI / 2, 0), 100)),
                     right = hum_at(hearer_facing(yaw), vec3_scale(direction_of(yaw + PI / 2, 0), 100)),
                     ahead = hum_at(hearer_facing(yaw), vec3_scale(direction_of(yaw, 0), 100));
        assert_true(left.left > 3 * left.right && right.right > 3 * right.left && left.left > 0.01F);
        assert_true(fabsf(ahead.left / ahead.right - 1) < 0.02F);
    }
}

TEST(a_source_is_whole_within_its_radius_fades_with_distance_and_is_silent_beyond_its_range)
{
    float before = hum_at(hearer_facing(0), vec3(5, 0, 0)).left;
    assert_true(fabsf(hum_at(hearer_facing(0), vec3(15, 0, 0)).left / before - 1) < 0.01F);
    for (int distance = 60; distance < 400; distance += 75) {
        const float level = hum_at(hearer_facing(0), vec3((float)distance, 0, 0)).left;
        assert_true(level > 0 && level < 0.9F * before);
        before = level;
    }
    assert_true(hum_at(hearer_facing(0), vec3(400, 0, 0)).peak == 0);
    assert_true(hum_at(hearer_facing(0), vec3(0, 0, -5000)).peak == 0);
}

TEST(each_category_has_its_own_volume)
{
    Hearer hearer = hearer_facing(0);
    const float whole = hum_at(hearer, vec3(50, 0, 0)).left;
    hearer.volumes[CATEGORY_WEAPONS] = 0;
    assert_true(hum_at(hearer, vec3(50, 0, 0)).left == whole);
    hearer.volumes[CATEGORY_AMBIENCE] = 0.5F;
    assert_true(fabsf(hum_at(hearer, vec3(50, 0, 0)).left / whole - 0.5F) < 0.01F);
}

// The worst is the same sound in step, as loud as a wire can make it.
TEST(sixty_four_sources_at_once_do_not_clip)
{
    for (int is_alike = 0; is_alike < 2; is_alike++) {
        Mixer *mixer = open_for(hearer_facing(0));
        for (int i = 0; i < 64; i++) {
            Emission emission = emission_of(is_alike ? SOUND_EXPLOSION : (SoundId)(1 + i % (SOUND_COUNT - 1)),
                                            vec3(0, -20, (float)i / 8));
            emission.volume = is_alike ? 4 : 1;
            mixer_play(mixer, &emission);
        }
        assert_int_equal(mixer_count(mixer, SOUND_NONE), 64);
        const Levels levels = render(mixer, NULL, 0, 100);
        if (levels.peak > 0.98F || levels.left < 0.03F)
            fail_msg("the peak is %f, and the level %f", (double)levels.peak, (double)levels.left);
        mixer_close(mixer);
    }
}

TEST(only_the_nearest_play_and_the_pool_empties_again)
{
    Mixer *mixer = open_for(hearer_facing(0));
    Emission loops[200];
    for (int i = 0; i < 200; i++) {
        const int rank = i * 37 % 200;
        loops[i] =
            emission_of(rank < MIXER_MOST_LOOPS ? SOUND_FIRE : SOUND_WATER, vec3(40 + (float)rank, 0, 0));
        loops[i].key = (uint64_t)i + 1;
    }
    render(mixer, loops, 200, 5);
    assert_int_equal(mixer_count(mixer, SOUND_FIRE), MIXER_MOST_LOOPS);
    assert_int_equal(mixer_count(mixer, SOUND_WATER), 0);
    for (int i = 0; i < 300; i++) {
        Emission once = emission_of(i % 30 == 7 ? SOUND_PISTOL : SOUND_RIFLE,
                                    vec3(i % 30 == 7 ? 100 : 2000, (float)i, 0));
        mixer_play(mixer, &once);
    }
    assert_int_equal(mixer_count(mixer, SOUND_NONE), MIXER_POOL);
    assert_int_equal(mixer_count(mixer, SOUND_PISTOL), 10);
    assert_int_equal(mixer_count(mixer, SOUND_FIRE), MIXER_MOST_LOOPS);
    render(mixer, NULL, 0, 60);
    assert_int_equal(mixer_count(mixer, SOUND_NONE), 0);
    mixer_close(mixer);
}

TEST(every_sound_is_audible_centred_and_starts_ends_or_joins_without_a_click)
{
    for (SoundId each = 1; each < SOUND_COUNT; each++) {
        const Sound *sound = sound_at(each);
        SampleList samples = synth_render(sound);
        const int16_t *at = samples.items;
        double sum = 0, squares = 0;
        int steepest = 0;
        for (size_t i = 1; i < samples.count; i++) {
            sum += at[i];
            squares += (double)at[i] * at[i];
            steepest = abs(at[i] - at[i - 1]) > steepest ? abs(at[i] - at[i - 1]) : steepest;
        }
        const double level = sqrt(squares / (double)samples.count);
        const bool has_click = sound->use == PLAYED_ONCE ? at[0] || at[samples.count - 1]
                                                         : abs(at[0] - at[samples.count - 1]) > steepest;
        if (level < 200 || fabs(sum) / (double)samples.count > level / 8 || has_click || sound->peak >= 1)
            fail_msg("%s: level %.0f, offset %.0f, click %d", sound->key, level, sum / (double)samples.count,
                     has_click);
        array_free(&samples);
    }
}

TEST(names_map_to_the_nearest_sound)
{
    static const struct {
        const char *name;
        SoundUse use;
        SoundId sound;
    } names[] = {
        {"BA_AMB_Component_Fires_Fireplace_1", PLAYED_LOOPING, SOUND_FIRE},
        {"BA_AMB_Interior_Elevator_Shaft", PLAYED_LOOPING, SOUND_MACHINE},
        {"BA_Creaking_Metal_Stress", PLAYED_LOOPING, SOUND_CREAK},
        {"BA_MUS_Component_APX_Arena", PLAYED_LOOPING, SOUND_LIVELY_TUNE},
        {"BA_MUS_Component_OST_Strategize", PLAYED_LOOPING, SOUND_CALM_TUNE},
        {"BA_MUS_Waterfall", PLAYED_LOOPING, SOUND_CALM_TUNE},
        {"BA_AMB_Unheard_Of", PLAYED_LOOPING, SOUND_WIND},
        {"BA_Thumpy_Machine", PLAYED_LOOPING, SOUND_MACHINE},
        {"OBA_Bricktionary_Match_Complete", PLAYED_ONCE, SOUND_FANFARE},
        {"OBA_Door_Wood_Close", PLAYED_ONCE, SOUND_DOOR},
        {"OBA_HandBrake", PLAYED_ONCE, SOUND_FIT},
        {"OBA_Lever2_4", PLAYED_ONCE, SOUND_SWITCH},
        {"OBA_Lightswitch", PLAYED_ONCE, SOUND_SWITCH},
        {"OBA_UI_Goal_Tune_Cue", PLAYED_ONCE, SOUND_CHIME},
        {"BOSA_Buttons_Button_3_Press", PLAYED_ONCE, SOUND_PRESS},
        {"BOSA_Buttons_Button_3_Release", PLAYED_ONCE, SOUND_RELEASE},
        {"OBA_Keypad", PLAYED_ONCE, SOUND_BEEP},
        {"Some_Truck", PLAYED_BY_ENGINES, SOUND_DIESEL},
        {"bRICKYARD_fire", PLAYED_ONCE, SOUND_FIRE},
        {"", PLAYED_ONCE, SOUND_NONE},
        {"None", PLAYED_LOOPING, SOUND_NONE},
        {"absent/pack", PLAYED_ONCE, SOUND_NONE},
    };
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (clip_named(NULL, names[i].name, names[i].use).stock != names[i].sound)
            fail_msg("%s is %s", names[i].name, clip_title(clip_named(NULL, names[i].name, names[i].use)));
    for (SoundId each = 1; each < SOUND_COUNT; each++) {
        const SoundUse use = sound_at(each)->use;
        assert_int_equal(clip_named(NULL, sound_name(each).text, use).stock, each);
        assert_string_equal(
            sound_after(NULL, sound_after(NULL, sound_name(each).text, use, 1).text, use, -1).text,
            sound_name(each).text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_source_on_the_left_is_louder_on_the_left_whichever_way_the_listener_faces),
        cmocka_unit_test(
            a_source_is_whole_within_its_radius_fades_with_distance_and_is_silent_beyond_its_range),
        cmocka_unit_test(each_category_has_its_own_volume),
        cmocka_unit_test(sixty_four_sources_at_once_do_not_clip),
        cmocka_unit_test(only_the_nearest_play_and_the_pool_empties_again),
        cmocka_unit_test(every_sound_is_audible_centred_and_starts_ends_or_joins_without_a_click),
        cmocka_unit_test(names_map_to_the_nearest_sound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
