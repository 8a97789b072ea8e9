// The bytes of inputs, ghosts and snapshots.
#include "base/hash.h"
#include "net/motion.h"
#include "net/pipe.h"
#include "support/test.h"
#include "world/limits.h"

// Of any magnitude up to the limit, which itself comes up often.
static int32_t any_within(Random *random, int32_t limit)
{
    const int32_t reach = 1 << random_between(random, 0, 26);
    return int_clamp(random_between(random, -reach, reach), -limit, limit);
}

static Int3 any_int3(Random *random, int32_t limit)
{
    Int3 value;
    for (int axis = 0; axis < 3; axis++)
        value.axis[axis] = any_within(random, limit);
    return value;
}

static GhostBrick any_ghost(Random *random)
{
    GhostBrick ghost = {.shape = shape_at(random_next(random) % shape_count())};
    ghost.half = int3_add(ghost.shape->size, int3_scale(ghost.shape->step, random_between(random, 0, 20)));
    ghost.position = any_int3(random, LIMIT_COORDINATE);
    ghost.grid = random_next(random) % 2 ? GRID_MAIN : (GridId)random_next(random) | 1;
    ghost.orientation = (Orientation)random_between(random, 0, ORIENTATION_COUNT - 1);
    ghost.color = rgb_hex((uint32_t)random_next(random));
    return ghost_can_travel(&ghost) ? ghost : (GhostBrick){0};
}

static Inputs any_inputs(Random *random)
{
    Inputs inputs = {.teleports = (uint32_t)random_next(random), .has_ghost_news = true};
    inputs.count = (uint32_t)random_between(random, 0, INPUTS_MAX);
    inputs.skipped = (UINT32_MAX - inputs.count) >> random_between(random, 0, 31);
    inputs.receipt.newest = (uint16_t)random_between(random, 0, 1023);
    inputs.receipt.heard = (uint16_t)random_between(random, 4090, 4095);
    inputs.ghost = any_ghost(random);
    PlayerInput input = {0};
    for (uint32_t i = 0; i < inputs.count; i++) {
        if (random_next(random) % 2) {
            input.forward = (float)any_within(random, 40) / 31;
            input.buttons = (uint8_t)random_next(random);
        }
        input.yaw += (float)any_within(random, 4000) / 1000;
        input.pitch = (float)any_within(random, 2000) / 1000;
        inputs.items[i] = input_pack(&input);
    }
    return inputs;
}

static PlayerState any_state(Random *random)
{
    PlayerState state = {.position = vec3_scale(vec3_of(any_int3(random, 8 * LIMIT_BOUNDARY)), 0.125F)};
    state.velocity = vec3_of(any_int3(random, 3000));
    state.yaw = (float)any_within(random, 9000) / 1000;
    state.pitch = (float)any_within(random, 1570) / 1000;
    state.stance = (uint8_t)random_between(random, 0, STANCE_ALL);
    return state;
}

static Players any_players(Random *random)
{
    Players players = {.tick = 77, .number = 5, .self = {2, 900, any_state(random)}, .inputs_waiting = 3};
    PlayerId id = 0;
    for (int32_t left = random_between(random, 0, 12); left > 0; left--) {
        const PlayerState state = any_state(random);
        id += 1 + (uint32_t)abs(any_within(random, 1 << 26));
        Glimpse glimpse = glimpse_of(id, (uint32_t)left, &state);
        const PlayerState shown = glimpse_state(&glimpse);
        assert_true(vec3_length(vec3_sub(shown.position, state.position)) < 0.22F);
        assert_true(fabsf(remainderf(shown.yaw - state.yaw, 2 * PI)) < 0.013F);
        assert_float_equal(shown.pitch, state.pitch, 0.025);
        glimpse.ghost = any_ghost(random);
        glimpse.ghost_news = glimpse.ghost.shape ? (GhostNews)random_between(random, 0, 2) : GHOST_HIDDEN;
        array_push(&players.others, glimpse);
    }
    return players;
}

static Err read_inputs(Bytes bytes, Inputs *out, Error *error)
{
    Decoder decoder = {.reader = reader_of(bytes)};
    *out = (Inputs){0};
    decode_inputs(&decoder, out);
    return decoder_finish(&decoder, error);
}

static Err read_players(Bytes bytes, Players *out, Error *error)
{
    Decoder decoder = {.reader = reader_of(bytes)};
    players_free(out);
    decode_players(&decoder, out);
    return decoder_finish(&decoder, error);
}

TEST(inputs_come_back_the_same_and_every_shorter_message_is_refused)
{
    Random random = {1};
    for (int round = 0; round < 300; round++) {
        const Inputs sent = any_inputs(&random);
        Buffer bytes = {0};
        encode_inputs(&bytes, &sent);
        assert_true(bytes.count < PIPE_LATEST_MAX_BYTES);
        Inputs got;
        assert_ok(read_inputs(buffer_bytes(&bytes), &got, &error));
        assert_true(got.teleports == sent.teleports && got.skipped == sent.skipped &&
                    got.count == sent.count);
        assert_true(got.receipt.newest == sent.receipt.newest && got.receipt.heard == sent.receipt.heard);
        for (uint32_t i = 0; i < sent.count; i++)
            assert_true(packed_inputs_equal(got.items[i], sent.items[i]));
        assert_true(ghost_looks_equal(&got.ghost, &sent.ghost) &&
                    ghost_places_equal(&got.ghost, &sent.ghost));
        for (size_t size = 0; size < bytes.count; size++)
            assert_refused(read_inputs((Bytes){bytes.items, size}, &got, &error), ERR_TRUNCATED, "too soon");
        write_u8(&bytes, 0);
        assert_refused(read_inputs(buffer_bytes(&bytes), &got, &error), ERR_CORRUPT, "left over");
        array_free(&bytes);
    }
}

static void check_same_glimpse(const Glimpse *got, const Glimpse *sent)
{
    assert_true(got->id == sent->id && got->ghost_news == sent->ghost_news &&
                glimpse_bodies_equal(got, sent));
    assert_true(sent->ghost_news == GHOST_HIDDEN || ghost_places_equal(&got->ghost, &sent->ghost));
    assert_true(sent->ghost_news != GHOST_WHOLE || ghost_looks_equal(&got->ghost, &sent->ghost));
}

TEST(snapshots_come_back_the_same_and_every_shorter_message_is_refused)
{
    Random random = {2};
    for (int round = 0; round < 200; round++) {
        Players sent = any_players(&random), got = {0};
        Buffer bytes = {0};
        encode_players(&bytes, &sent);
        assert_ok(read_players(buffer_bytes(&bytes), &got, &error));
        assert_memory_equal(&got.self.state, &sent.self.state, offsetof(PlayerState, jump_ticks) + 1);
        assert_int_equal(got.others.count, sent.others.count);
        for (size_t i = 0; i < sent.others.count; i++)
            check_same_glimpse(&got.others.items[i], &sent.others.items[i]);
        for (size_t size = 0; size < bytes.count; size++)
            assert_refused(read_players((Bytes){bytes.items, size}, &got, &error), ERR_TRUNCATED, "too soon");
        players_free(&sent);
        players_free(&got);
        array_free(&bytes);
    }
}

static void flip_a_bit(Buffer *bytes, Random *random)
{
    const uint64_t bit = random_next(random) % (8 * bytes->count);
    bytes->items[bit / 8] ^= (uint8_t)(1U << bit % 8);
}

TEST(what_a_damaged_message_decodes_to_is_within_range)
{
    Random random = {3};
    int accepted = 0;
    for (int round = 0; round < 5000; round++) {
        Inputs inputs = any_inputs(&random);
        Players players = any_players(&random);
        Buffer up = {0}, down = {0};
        encode_inputs(&up, &inputs);
        encode_players(&down, &players);
        flip_a_bit(&up, &random);
        flip_a_bit(&down, &random);
        if (read_inputs(buffer_bytes(&up), &inputs, NULL) == ERR_NONE) {
            accepted++;
            assert_true(!inputs.ghost.shape || ghost_can_travel(&inputs.ghost));
            for (uint32_t i = 0; i < inputs.count; i++) {
                const PlayerInput input = input_unpack(inputs.items[i]);
                assert_true(fabsf(input.forward) <= 1 && fabsf(input.right) <= 1 &&
                            fabsf(input.pitch) <= PI / 2);
            }
        }
        const bool is_accepted = read_players(buffer_bytes(&down), &players, NULL) == ERR_NONE;
        for (size_t i = 0; is_accepted && i < players.others.count; i++) {
            const Glimpse *glimpse = &players.others.items[i];
            assert_true(fabsf(glimpse_state(glimpse).position.x) <= LIMIT_BOUNDARY);
            assert_true(!glimpse->ghost.shape || ghost_can_travel(&glimpse->ghost));
            assert_true(i == 0 || glimpse->id > glimpse[-1].id);
        }
        players_free(&players);
        array_free(&up);
        array_free(&down);
    }
    assert_in_range(accepted, 500, 4500);
}

static Err carry_ghost(GhostBrick ghost, Error *error)
{
    Inputs inputs = {.has_ghost_news = true, .ghost = ghost};
    Buffer bytes = {0};
    encode_inputs(&bytes, &inputs);
    const Err result = read_inputs(buffer_bytes(&bytes), &inputs, error);
    array_free(&bytes);
    return result;
}

TEST(a_ghost_out_of_range_is_refused_by_name)
{
    const Shape *brick = shape_find("PB_DefaultBrick");
    const Int3 half = int3(10, 10, 6), origin = int3(0, 0, 0);
    assert_ok(carry_ghost((GhostBrick){brick, half, origin, .grid = 1}, &error));
    assert_refused(carry_ghost((GhostBrick){brick, int3(1005, 5, 6), .grid = 1}, &error), ERR_CORRUPT,
                   "size");
    assert_refused(carry_ghost((GhostBrick){brick, int3(7, 5, 6), .grid = 1}, &error), ERR_CORRUPT, "size");
    assert_refused(carry_ghost((GhostBrick){brick, half, .grid = 0}, &error), ERR_CORRUPT, "grid");
    assert_refused(carry_ghost((GhostBrick){brick, half, .grid = 1, .orientation = 24}, &error), ERR_CORRUPT,
                   "orientation");
    assert_refused(
        carry_ghost((GhostBrick){brick, half, int3(LIMIT_COORDINATE + 1, 0, 0), .grid = 1}, &error),
        ERR_CORRUPT, "place");
}

TEST(no_two_shapes_have_the_same_number)
{
    for (size_t i = 0; i < shape_count(); i++)
        for (size_t j = 0; j < i; j++)
            assert_int_not_equal(ghost_shape_number(shape_at(i)), ghost_shape_number(shape_at(j)));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(inputs_come_back_the_same_and_every_shorter_message_is_refused),
        cmocka_unit_test(snapshots_come_back_the_same_and_every_shorter_message_is_refused),
        cmocka_unit_test(what_a_damaged_message_decodes_to_is_within_range),
        cmocka_unit_test(a_ghost_out_of_range_is_refused_by_name),
        cmocka_unit_test(no_two_shapes_have_the_same_number),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
