// The coding of bodies' states.
#include "base/hash.h"
#include "net/motion.h"
#include "support/test.h"

static Vec3 random_vector(Random *random, float most)
{
    Vec3 v;
    for (int axis = 0; axis < 3; axis++)
        v.axis[axis] = most * (2 * random_unit(random) - 1);
    return v;
}

static EntityMotion random_motion(Random *random)
{
    EntityMotion motion = {.pose.position =
                               random_vector(random, random_next(random) % 2 ? 100 : LIMIT_BOUNDARY)};
    motion.pose.rotation = quat_of_turn(random_vector(random, 3));
    motion.velocity = random_vector(random, 6000);
    motion.angular_velocity = random_vector(random, 400);
    return motion;
}

TEST(any_state_arrives_within_half_a_step_from_any_baseline)
{
    Random random = {1};
    for (int round = 0; round < 2000; round++) {
        const EntityMotion motion = random_motion(&random);
        const BodySteps baseline = body_steps_of(random_motion(&random)), wanted = body_steps_of(motion);
        BodyNews news = {.index = 2 + (uint32_t)round,
                         .coarseness = (uint8_t)(round % BODY_COARSENESS_COUNT),
                         .age = (uint32_t)round % 9};
        body_news_aim(&news, &baseline, &wanted);
        Players sent = {.number = 1}, taken = {0};
        array_push(&sent.bodies, news);
        array_push(&sent.bodies, (BodyNews){.index = UINT32_MAX - 1, .rests = true, .exact = motion.pose});
        Buffer bytes = {0};
        encode_players(&bytes, &sent);
        Decoder decoder = {.reader = reader_of(buffer_bytes(&bytes))};
        decode_players(&decoder, &taken);
        assert_ok(decoder_finish(&decoder, &error));
        assert_int_equal(taken.bodies.count, 2);
        assert_true(taken.bodies.items[0].index == news.index && taken.bodies.items[0].age == news.age);
        assert_true(taken.bodies.items[1].index == UINT32_MAX - 1 &&
                    poses_equal(taken.bodies.items[1].exact, motion.pose));
        const BodySteps result = body_news_result(&taken.bodies.items[0], &baseline);
        const EntityMotion shown = motion_of_steps(&result);
        const float steps = (float)(1 << 2 * news.coarseness) + 1;
        assert_true(vec3_length(vec3_sub(shown.pose.position, motion.pose.position)) < steps / 64 + 0.06F);
        assert_true(vec3_length(turn_between(shown.pose.rotation, motion.pose.rotation)) <
                    steps / 8192 + 0.001F);
        assert_true(vec3_length(vec3_sub(shown.velocity, motion.velocity)) < steps / 8);
        players_free(&sent);
        players_free(&taken);
        array_free(&bytes);
    }
}

// Frees `bytes`.
static BodySteps only_change_in(Buffer bytes)
{
    Players taken = {0};
    Decoder decoder = {.reader = reader_of(buffer_bytes(&bytes))};
    decode_players(&decoder, &taken);
    assert_ok(decoder_finish(&decoder, &error));
    assert_int_equal(taken.bodies.count, 1);
    const BodySteps change = taken.bodies.items[0].change;
    players_free(&taken);
    array_free(&bytes);
    return change;
}

static void assert_travels(BodySteps change)
{
    Players sent = {0};
    Buffer bytes = {0};
    array_push(&sent.bodies, (BodyNews){2, .change = change});
    encode_players(&bytes, &sent);
    players_free(&sent);
    const BodySteps taken = only_change_in(bytes);
    assert_memory_equal(&taken, &change, sizeof change);
}

TEST(the_lowest_change_that_is_read_can_be_written)
{
    const uint8_t snapshot[63] = {[47] = 0xa1, 0x86, 0xe8, [57] = 0x02, [60] = 0x40};
    Buffer bytes = {0};
    write_bytes(&bytes, snapshot, sizeof snapshot);
    const BodySteps change = only_change_in(bytes);
    assert_true(int3_equal(change.parts[0], int3(-(1 << 28), 0, 0)));
    assert_travels(change);
}

TEST(both_ends_of_every_width_travel)
{
    for (int power = 0; power <= 28; power++) {
        const int32_t least = -(1 << power), most = (1 << power) - 1;
        assert_travels(
            (BodySteps){{{{least, 0, 0}}, {{0, most, 0}}, {{most, least, most}}, {{0, 0, least}}}});
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_state_arrives_within_half_a_step_from_any_baseline),
        cmocka_unit_test(the_lowest_change_that_is_read_can_be_written),
        cmocka_unit_test(both_ends_of_every_width_travel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
