// What a client gains by sending inputs that an honest one would not.
#include "guest.h"
#include "server/input_queue.h"
#include "server/state.h"
#include "support/test.h"

#include <string.h>

enum { SECOND = TICKS_PER_SECOND };

static Guest *stranger(void)
{
    Guest *guest = guest_visit(server_of(world_create(), NULL, NULL), "Mallory");
    guest_wait(guest, SECOND);
    return guest;
}

static PlayerState *body_of(const Guest *guest)
{
    return &guest->server->game->members.items[0]->player.state;
}

static Inputs run_of(uint32_t *sequence, uint32_t count, PlayerInput input)
{
    Inputs inputs = {.skipped = *sequence, .count = count};
    for (uint32_t i = 0; i < count; i++)
        inputs.items[i] = input_pack(&input);
    *sequence += count;
    return inputs;
}

static void send_run(Guest *guest, uint32_t *sequence, uint32_t count, PlayerInput input)
{
    guest_send(guest, (Message){.kind = MESSAGE_INPUT, .inputs = run_of(sequence, count, input)});
}

TEST(sending_more_inputs_or_stronger_ones_is_no_faster)
{
    for (uint32_t per_tick = 1; per_tick <= INPUTS_MAX; per_tick *= 4) {
        Guest *guest = stranger();
        const Vec3 start = body_of(guest)->position;
        uint32_t sequence = 0;
        for (int tick = 0; tick < 20 * SECOND; tick++) {
            send_run(guest, &sequence, per_tick, (PlayerInput){.forward = 9, .right = 9});
            guest_wait(guest, 1);
        }
        // The half second is what standing still beforehand can save up.
        const float seconds = vec3_length(vec3_sub(body_of(guest)->position, start)) / PLAYER_WALK_SPEED;
        assert_true(seconds > 19.9F && seconds < 20.5F);
        guest_close_server(guest);
    }
}

TEST(no_pattern_of_inputs_yields_more_steps_than_ticks_or_loses_a_tap)
{
    const PlayerState state_on_ground = {.stance = STANCE_ON_GROUND};
    for (uint64_t seed = 1; seed <= 50; seed++) {
        Random random = {seed};
        InputQueue queue = {0};
        uint32_t sequence = 0, tap = 0;
        int steps_taken = 0;
        for (int tick = 1; tick <= 2000; tick++) {
            if (random_between(&random, 0, (int32_t)seed) == 0) {
                Inputs inputs = run_of(&sequence, (uint32_t)random_between(&random, 1, INPUTS_MAX),
                                       (PlayerInput){.forward = 1});
                if (!tap) {
                    inputs.items[0].buttons = BUTTON_JUMP;
                    tap = inputs.skipped + 1;
                }
                input_queue_put(&queue, &inputs);
                input_queue_put(&queue, &inputs);
            }
            const Steps steps = input_queue_take(&queue, &state_on_ground, false, seed % 2);
            steps_taken += steps.count;
            assert_true(steps_taken <= tick);
            const bool has_jumped = (steps.inputs[0].buttons | steps.inputs[1].buttons) & BUTTON_JUMP;
            assert_int_equal(has_jumped, tap && queue.taken >= tap);
            tap = has_jumped ? 0 : tap;
        }
    }
}

TEST(a_client_that_goes_silent_stops_walking)
{
    Guest *guest = stranger();
    const float start = body_of(guest)->position.x;
    uint32_t sequence = 0;
    send_run(guest, &sequence, 10, (PlayerInput){.forward = 1});
    guest_wait(guest, SECOND);
    assert_float_equal(body_of(guest)->position.x - start, 25, 0.1);
    assert_true(body_of(guest)->velocity.x == 0);
    guest_close_server(guest);
}

TEST(holding_inputs_back_does_not_keep_a_player_in_the_air)
{
    Guest *guest = stranger();
    *body_of(guest) = player_state_at(vec3(0, 0, GRAVITY / 2), 0, 0); // a second's fall
    uint32_t sequence = 0;
    for (int tick = 0; tick < SECOND + 20; tick += 10) {
        send_run(guest, &sequence, 1, (PlayerInput){0});
        guest_wait(guest, 10);
    }
    assert_float_equal(body_of(guest)->position.z, 0, 0.01);
    guest_close_server(guest);
}

TEST(flying_takes_the_permission_and_ends_when_that_goes)
{
    Guest *guest = stranger();
    guest_hold(guest, (PlayerInput){.buttons = BUTTON_FLY | BUTTON_JUMP});
    guest_wait(guest, SECOND);
    assert_true(body_of(guest)->position.z > 200);
    assert_ok(rules_set_permission(guest->server->rules, CONSOLE, "Default", PERMISSION_FLY, ROLE_FORBIDDEN,
                                   &error));
    guest_wait(guest, 3 * SECOND);
    for (int tick = 0; tick < SECOND; tick++) {
        guest_wait(guest, 1);
        assert_false(body_of(guest)->stance & STANCE_FLYING);
        assert_true(body_of(guest)->position.z < PLAYER_JUMP_HEIGHT + 1);
    }
    guest_close_server(guest);
}

TEST(numbers_from_nowhere_do_no_harm_and_a_value_out_of_range_is_a_reason_to_drop)
{
    Guest *guest = stranger();
    const Vec3 start = body_of(guest)->position;
    Message message = {.kind = MESSAGE_INPUT,
                       .inputs = run_of(&(uint32_t){0}, 9, (PlayerInput){.forward = 1})};
    message.inputs.teleports = UINT32_MAX;
    message.inputs.receipt = (Receipt){1000, 0xfff};
    guest_send(guest, message);
    send_run(guest, &(uint32_t){UINT32_MAX - 3}, 3, (PlayerInput){NAN, NAN, INFINITY, NAN, 0xf0});
    guest_wait(guest, SECOND);
    assert_false(guest->was_dropped);
    assert_int_equal(guest->self.input_sequence, UINT32_MAX);
    assert_true(vec3_length(vec3_sub(body_of(guest)->position, start)) == 0);

    Error error;
    assert_int_not_equal(guest_place(guest, int3(INT32_MAX, 0, 6), &error), ERR_NONE);

    message.inputs.items[0].forward = INPUT_MOVE_STEPS + 1;
    guest_send(guest, message);
    guest_wait(guest, 1);
    assert_true(guest->was_dropped);
    assert_non_null(strstr(guest->reason.message, "the move"));
    guest_close_server(guest);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sending_more_inputs_or_stronger_ones_is_no_faster),
        cmocka_unit_test(no_pattern_of_inputs_yields_more_steps_than_ticks_or_loses_a_tap),
        cmocka_unit_test(a_client_that_goes_silent_stops_walking),
        cmocka_unit_test(holding_inputs_back_does_not_keep_a_player_in_the_air),
        cmocka_unit_test(flying_takes_the_permission_and_ends_when_that_goes),
        cmocka_unit_test(numbers_from_nowhere_do_no_harm_and_a_value_out_of_range_is_a_reason_to_drop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
