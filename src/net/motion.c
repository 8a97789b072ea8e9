#include "net/motion.h"

#include "world/limits.h"

#include <float.h>

void encode_player_state(Buffer *out, const PlayerState *state)
{
    encode_vec3(out, state->position);
    encode_vec3(out, state->velocity);
    encode_vec3(out, vec3(state->yaw, state->pitch, state->eye_height));
    write_varint(out, state->stance);
    write_u8(out, state->coyote_ticks);
    write_u8(out, state->jump_ticks);
}

PlayerState decode_player_state(Decoder *decoder)
{
    PlayerState state = {.position = decode_vec3(decoder, LIMIT_COORDINATE, "a player's position")};
    state.velocity = decode_vec3(decoder, LIMIT_COORDINATE, "a player's velocity");
    state.yaw = decode_float(decoder, FLT_MAX, "a player's yaw");
    state.pitch = decode_float(decoder, PI / 2, "a player's pitch");
    state.eye_height = decode_float(decoder, LIMIT_HALF_EXTENT, "a player's eye height");
    state.stance = (uint8_t)decode_number(decoder, STANCE_ALL, "a player's stance");
    state.coyote_ticks = read_u8(&decoder->reader);
    state.jump_ticks = read_u8(&decoder->reader);
    return state;
}

static float within(float value, float limit)
{
    return isnan(value) ? 0 : float_clamp(value, -limit, limit);
}

void encode_inputs(Buffer *out, const Inputs *inputs)
{
    const PlayerInput *input = &inputs->input;
    write_varint(out, inputs->sequence);
    write_f32(out, within(input->forward, 1));
    write_f32(out, within(input->right, 1));
    write_f32(out, within(input->yaw, FLT_MAX));
    write_f32(out, within(input->pitch, PI / 2));
    write_varint(out, input->buttons & BUTTON_ALL);
}

void decode_inputs(Decoder *decoder, Inputs *out)
{
    PlayerInput *input = &out->input;
    out->sequence = decode_number(decoder, UINT32_MAX, "an input's number");
    input->forward = decode_float(decoder, 1, "the move");
    input->right = decode_float(decoder, 1, "the move");
    input->yaw = decode_float(decoder, FLT_MAX, "the yaw");
    input->pitch = decode_float(decoder, PI / 2, "the pitch");
    input->buttons = (uint8_t)decode_number(decoder, BUTTON_ALL, "the set of buttons");
}

void encode_players(Buffer *out, const Players *players)
{
    write_varint(out, players->tick);
    write_varint(out, players->updates.count);
    for (size_t i = 0; i < players->updates.count; i++) {
        const PlayerUpdate *update = &players->updates.items[i];
        write_varint(out, update->id);
        write_varint(out, update->teleports);
        write_varint(out, update->input_sequence);
        encode_player_state(out, &update->state);
    }
}

void decode_players(Decoder *decoder, Players *players)
{
    enum { LEAST_UPDATE_BYTES = 42 };
    players->tick = read_varint(&decoder->reader);
    for (uint32_t left = decode_count(decoder, LEAST_UPDATE_BYTES, UINT16_MAX, "the number of players"); left;
         left--) {
        PlayerUpdate update = {.id = decode_number(decoder, UINT32_MAX, "a player's id")};
        update.teleports = decode_number(decoder, UINT32_MAX, "the count of teleports");
        update.input_sequence = decode_number(decoder, UINT32_MAX, "an input's number");
        update.state = decode_player_state(decoder);
        array_push(&players->updates, update);
    }
}

void players_free(Players *players)
{
    array_free(&players->updates);
}
