#include "net/inputs.h"

#include <assert.h>

enum {
    BUTTON_BITS = 8,
    MOVE_BITS = 6,
    TURN_BITS = 12,
    HALF_TURN = INPUT_TURN_STEPS / 2,
    QUARTER_TURN = INPUT_TURN_STEPS / 4,
    USUAL_SEQUENCE_BITS = 14,
    USUAL_COUNT_BITS = 3,
    USUAL_SWERVE_BITS = 2,
};
static_assert(BUTTON_ALL < 1 << BUTTON_BITS && INPUT_TURN_STEPS == 1 << TURN_BITS, "the fields fit");

#define TURN_STEP (2 * PI / INPUT_TURN_STEPS)

static int32_t steps_of(float value, int32_t limit)
{
    return isnan(value) ? 0 : (int32_t)lroundf(float_clamp(value, (float)-limit, (float)limit));
}

static int16_t wrapped(int32_t angle)
{
    return (int16_t)((int32_t)((uint32_t)(angle + HALF_TURN) % INPUT_TURN_STEPS) - HALF_TURN);
}

PackedInput input_pack(const PlayerInput *input)
{
    return (PackedInput){.forward = (int8_t)steps_of(input->forward * INPUT_MOVE_STEPS, INPUT_MOVE_STEPS),
                         .right = (int8_t)steps_of(input->right * INPUT_MOVE_STEPS, INPUT_MOVE_STEPS),
                         .buttons = input->buttons & BUTTON_ALL,
                         .yaw = wrapped(steps_of(remainderf(input->yaw, 2 * PI) / TURN_STEP, HALF_TURN)),
                         .pitch = (int16_t)steps_of(input->pitch / TURN_STEP, QUARTER_TURN)};
}

PlayerInput input_unpack(PackedInput input)
{
    return (PlayerInput){.forward = (float)input.forward / INPUT_MOVE_STEPS,
                         .right = (float)input.right / INPUT_MOVE_STEPS,
                         .yaw = (float)input.yaw * TURN_STEP,
                         .pitch = (float)input.pitch * TURN_STEP,
                         .buttons = input.buttons};
}

static bool keys_equal(PackedInput a, PackedInput b)
{
    return a.forward == b.forward && a.right == b.right && a.buttons == b.buttons;
}

bool packed_inputs_equal(PackedInput a, PackedInput b)
{
    return keys_equal(a, b) && a.yaw == b.yaw && a.pitch == b.pitch;
}

// Each input is told by how it differs from this: the same keys, and a look that turns on as it did.
static PackedInput expected_at(const PackedInput *items, uint32_t at)
{
    PackedInput input = at ? items[at - 1] : (PackedInput){0};
    if (at >= 2) {
        input.yaw = wrapped(2 * input.yaw - items[at - 2].yaw);
        input.pitch = wrapped(2 * input.pitch - items[at - 2].pitch);
    }
    return input;
}

static void put_swerve(BitEncoder *out, int32_t angle, bool is_first)
{
    if (is_first)
        put_bits(out, (uint32_t)angle, TURN_BITS);
    else
        put_signed(out, wrapped(angle), USUAL_SWERVE_BITS);
}

static int32_t take_swerve(BitDecoder *in, bool is_first)
{
    return is_first ? (int32_t)take_bits(in, TURN_BITS)
                    : take_signed(in, USUAL_SWERVE_BITS, HALF_TURN, "the look");
}

static void put_input(BitEncoder *out, PackedInput input, PackedInput expected, bool is_first)
{
    if (put_flag(out, packed_inputs_equal(input, expected)))
        return;
    if (!put_flag(out, keys_equal(input, expected))) {
        put_bits(out, (uint32_t)(input.forward + INPUT_MOVE_STEPS), MOVE_BITS);
        put_bits(out, (uint32_t)(input.right + INPUT_MOVE_STEPS), MOVE_BITS);
        put_bits(out, input.buttons, BUTTON_BITS);
    }
    put_swerve(out, input.yaw - expected.yaw, is_first);
    put_swerve(out, input.pitch - expected.pitch, is_first);
}

static int8_t take_move(BitDecoder *in)
{
    const int32_t move = (int32_t)take_bits(in, MOVE_BITS) - INPUT_MOVE_STEPS;
    bits_require(in, move <= INPUT_MOVE_STEPS, "the move");
    return (int8_t)move;
}

static PackedInput take_input(BitDecoder *in, PackedInput input, bool is_first)
{
    if (!take_flag(in)) {
        if (!take_flag(in)) {
            input.forward = take_move(in);
            input.right = take_move(in);
            input.buttons = (uint8_t)take_bits(in, BUTTON_BITS);
        }
        input.yaw = wrapped(input.yaw + take_swerve(in, is_first));
        input.pitch = wrapped(input.pitch + take_swerve(in, is_first));
    }
    bits_require(in, abs(input.pitch) <= QUARTER_TURN, "the pitch");
    return input;
}

void encode_inputs(Buffer *out, const Inputs *inputs)
{
    assert(inputs->count <= INPUTS_MAX);
    BitEncoder bits = {.writer.out = out};
    put_number(&bits, inputs->teleports, 1);
    put_number(&bits, inputs->count, USUAL_COUNT_BITS);
    put_number(&bits, inputs->skipped, USUAL_SEQUENCE_BITS);
    for (uint32_t i = 0; i < inputs->count; i++)
        put_input(&bits, inputs->items[i], expected_at(inputs->items, i), i == 0);
    put_bits(&bits, inputs->receipt.newest, RECEIPT_NUMBER_BITS);
    if (!put_flag(&bits, inputs->receipt.heard == (1U << RECEIPT_HISTORY) - 1))
        put_bits(&bits, inputs->receipt.heard, RECEIPT_HISTORY);
    if (put_flag(&bits, inputs->has_ghost_news)) {
        put_bits(&bits, inputs->ghost_revision, 8);
        if (put_flag(&bits, inputs->ghost.shape)) {
            put_ghost_place(&bits, &inputs->ghost, int3(0, 0, 0));
            put_ghost_look(&bits, &inputs->ghost);
        }
    }
    bits_pad_to_byte(&bits.writer);
}

void decode_inputs(Decoder *decoder, Inputs *out)
{
    BitDecoder bits = bit_decoder_start(decoder);
    out->teleports = take_unsigned(&bits, 1, UINT32_MAX, "the count of teleports");
    out->count = take_unsigned(&bits, USUAL_COUNT_BITS, INPUTS_MAX, "the number of inputs");
    out->skipped = take_unsigned(&bits, USUAL_SEQUENCE_BITS, UINT32_MAX - out->count, "an input's number");
    for (uint32_t i = 0; i < out->count; i++)
        out->items[i] = take_input(&bits, expected_at(out->items, i), i == 0);
    out->receipt.newest = (uint16_t)take_bits(&bits, RECEIPT_NUMBER_BITS);
    out->receipt.heard =
        (uint16_t)(take_flag(&bits) ? (1U << RECEIPT_HISTORY) - 1 : take_bits(&bits, RECEIPT_HISTORY));
    out->has_ghost_news = take_flag(&bits);
    if (out->has_ghost_news) {
        out->ghost_revision = (uint8_t)take_bits(&bits, 8);
        if (take_flag(&bits)) {
            take_ghost_place(&bits, &out->ghost, int3(0, 0, 0));
            take_ghost_look(&bits, &out->ghost);
        }
    }
    bit_decoder_finish(&bits);
}
