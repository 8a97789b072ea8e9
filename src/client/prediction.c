#include "client/prediction.h"

enum { MOST_REPLAYED_TICKS = 90 }; // a round trip of a second and a half

#define EASING_SECONDS 0.1F     // in which a shown error falls to about a third
#define MOST_EASED_ERROR 150.0F // units: gliding further would be stranger than a cut

void prediction_init(Prediction *prediction, const World *world, PlayerState state)
{
    *prediction = (Prediction){.physics = physics_create(world)};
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

// With nobody to push the player, steering is all that moves them.
static void run(Prediction *prediction, PredictedTick *tick)
{
    prediction->player.is_held = tick->is_held;
    player_steer(&prediction->player, &tick->input);
    tick->state = prediction->player.state;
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
    const Vec3 was_at = prediction->player.state.position;
    prediction->player.state = tick_at(prediction, from)->state = truth->state;
    for (uint32_t i = 1; i <= replayed; i++)
        run(prediction, tick_at(prediction, from + i));

    const Vec3 error = vec3_sub(was_at, prediction->player.state.position);
    if (!replayed) { // the tick before is still shown, so it must move too
        PlayerState *before = &tick_at(prediction, from - 1)->state;
        before->position = vec3_sub(before->position, error);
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
    PlayerState state = prediction->player.state;
    if (prediction->sequence) {
        const PlayerState *before = &prediction->ticks[(prediction->sequence - 1) % PREDICTION_LENGTH].state;
        state.position = vec3_lerp(before->position, state.position, fraction);
        state.eye_height = before->eye_height + (state.eye_height - before->eye_height) * fraction;
    }
    state.position = vec3_add(state.position, prediction->shown_error);
    return state;
}
