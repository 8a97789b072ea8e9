#include "client/prediction.h"
#include "world/riding.h"

enum { MOST_REPLAYED_TICKS = 90 }; // a round trip of a second and a half

#define EASING_SECONDS 0.1F     // in which a shown error falls to about a third
#define MOST_EASED_ERROR 150.0F // units: gliding further would be stranger than a cut

void prediction_init(Prediction *prediction, const World *world, PlayerState state)
{
    *prediction = (Prediction){.physics = physics_create(world, CONTACTS_OF_A_CLIENT)};
    player_init(&prediction->player, prediction->physics, state);
    prediction_restart(prediction, state);
}

void prediction_free(Prediction *prediction)
{
    player_free(&prediction->player);
    physics_destroy(prediction->physics);
}

static PredictedTick *tick_at(Prediction *prediction, uint32_t sequence)
{
    return &prediction->ticks[sequence % PREDICTION_LENGTH];
}

void prediction_restart(Prediction *prediction, PlayerState state)
{
    prediction->sequence = 0;
    prediction->player.state = tick_at(prediction, 0)->state = state;
    prediction->shown_error = vec3(0, 0, 0);
}

// With no other player to push them, steering and entities are all that moves them.
static void run(Prediction *prediction, PredictedTick *tick)
{
    const World *world = physics_world(prediction->physics);
    Player *player = &prediction->player;
    const PlayerState before = player->state, start = state_in_world(world, before);
    player->state = start;
    player->is_held = tick->is_held;
    player_steer(player, &tick->input);
    player_give_way(player);
    const bool stays =
        player->state.carrier == start.carrier && vec3_equal(player->state.position, start.position);
    player->state = state_on_carrier(world, player->state);
    player->state.position =
        stays ? before.position : player->state.position; // or rounding would make them creep
    tick->state = player->state;
}

static Vec3 position_now(const Prediction *prediction)
{
    return state_in_world(physics_world(prediction->physics), prediction->player.state).position;
}

void prediction_step(Prediction *prediction, const PlayerInput *input, bool is_held)
{
    PredictedTick *tick = tick_at(prediction, ++prediction->sequence);
    *tick = (PredictedTick){.input = *input, .is_held = is_held};
    run(prediction, tick);
    physics_step(prediction->physics); // forgets the colliders that were left behind
}

void prediction_check(Prediction *prediction, const PlayerUpdate *truth)
{
    if (truth->input_sequence > prediction->sequence)
        return;
    prediction->stats.checks++;
    const uint32_t behind = prediction->sequence - truth->input_sequence;
    if (behind < PREDICTION_LENGTH &&
        player_states_agree(&tick_at(prediction, truth->input_sequence)->state, &truth->state))
        return;

    const uint32_t replayed = behind < MOST_REPLAYED_TICKS ? behind : MOST_REPLAYED_TICKS;
    const uint32_t from = prediction->sequence - replayed;
    const Vec3 was_at = position_now(prediction);
    prediction->player.state = tick_at(prediction, from)->state = truth->state;
    for (uint32_t i = 1; i <= replayed; i++)
        run(prediction, tick_at(prediction, from + i));

    const Vec3 error = vec3_sub(was_at, position_now(prediction));
    if (!replayed) { // the tick before is still shown, so it must move too
        PlayerState *before = &tick_at(prediction, from - 1)->state;
        const World *world = physics_world(prediction->physics);
        *before = state_in_world(world, *before);
        before->position = vec3_sub(before->position, error);
        *before = state_on_carrier(world, *before);
    }
    prediction->shown_error = vec3_add(prediction->shown_error, error);
    if (vec3_length(prediction->shown_error) > MOST_EASED_ERROR)
        prediction->shown_error = vec3(0, 0, 0);
    prediction->stats.corrections++;
    prediction->stats.replayed_ticks += replayed;
    prediction->stats.last_correction = vec3_length(error);
}

void prediction_ease(Prediction *prediction, float seconds)
{
    const Vec3 left = vec3_scale(prediction->shown_error, expf(-seconds / EASING_SECONDS));
    prediction->shown_error = vec3_length(left) < 0.01F ? vec3(0, 0, 0) : left;
}

PlayerState prediction_sample(const Prediction *prediction, float fraction)
{
    const World *world = physics_world(prediction->physics);
    PlayerState state = state_in_world(world, prediction->player.state);
    Pose seat;
    if (seat_pose(world, state.seat, &seat)) {
        state.position = seat.position;
        return state;
    }
    if (prediction->sequence) {
        const PlayerState before =
            state_in_world(world, prediction->ticks[(prediction->sequence - 1) % PREDICTION_LENGTH].state);
        state.position = vec3_lerp(before.position, state.position, fraction);
        state.eye_height = before.eye_height + (state.eye_height - before.eye_height) * fraction;
    }
    state.position = vec3_add(state.position, prediction->shown_error);
    return state;
}
