#include "net/motion.h"

#include "world/limits.h"

#include <assert.h>
#include <float.h>

enum {
    // Units a second, along each axis. A client sweeps by its own velocity, so a wild one would stall it.
    MOST_SPEED = 8000,
    // In a glimpse's steps.
    MOST_POSITION = LIMIT_BOUNDARY * GLIMPSE_STEPS_PER_UNIT,
    MOST_VELOCITY = MOST_SPEED / GLIMPSE_SPEED_STEP,
    MOST_PITCH = GLIMPSE_TURN_STEPS / 4 - 1,
    PITCH_BITS = 7,
    STANCE_BITS = 3,
    TELEPORT_BITS = 3,
    USUAL_COUNT_BITS = 4,
    USUAL_ID_GAP_BITS = 2,
};
static_assert(STANCE_ALL < 1 << STANCE_BITS && GLIMPSE_TELEPORTS == 1 << TELEPORT_BITS, "the fields fit");

#define TURN_STEP (2 * PI / GLIMPSE_TURN_STEPS)
#define MOST_TICKS (UINT64_C(1) << 40) // centuries, and still exact to a small fraction in a double

// People mostly walk, on about the same level.
static const uint8_t usual_position_bits[3] = {12, 12, 6}, usual_velocity_bits[3] = {6, 6, 0};

void encode_player_state(Buffer *out, const PlayerState *state)
{
    encode_vec3(out, state->position);
    encode_vec3(out, state->velocity);
    encode_vec3(out, vec3(state->yaw, state->pitch, state->eye_height));
    write_varint(out, state->stance);
    write_u8(out, state->coyote_ticks);
    write_u8(out, state->jump_ticks);
    write_varint(out, state->carrier);
    write_varint(out, state->seat);
}

PlayerState decode_player_state(Decoder *decoder)
{
    PlayerState state = {.position = decode_vec3(decoder, LIMIT_COORDINATE, "a player's position")};
    state.velocity = decode_vec3(decoder, MOST_SPEED, "a player's velocity");
    state.yaw = decode_float(decoder, FLT_MAX, "a player's yaw");
    state.pitch = decode_float(decoder, PI / 2, "a player's pitch");
    state.eye_height = decode_float(decoder, LIMIT_HALF_EXTENT, "a player's eye height");
    state.stance = (uint8_t)decode_number(decoder, STANCE_ALL | STANCE_CHANNEL, "a player's stance");
    state.coyote_ticks = read_u8(&decoder->reader);
    state.jump_ticks = read_u8(&decoder->reader);
    state.carrier = decode_number(decoder, UINT32_MAX, "a player's carrier");
    state.seat = decode_number(decoder, UINT32_MAX, "a player's seat");
    return state;
}

static int32_t steps_of(float value, float step, int32_t limit)
{
    return (int32_t)rintf(float_clamp(value / step, (float)-limit, (float)limit));
}

static Int3 position_steps(Vec3 position)
{
    Int3 steps;
    for (int axis = 0; axis < 3; axis++)
        steps.axis[axis] = steps_of(position.axis[axis], 1.0F / GLIMPSE_STEPS_PER_UNIT, MOST_POSITION);
    return steps;
}

Glimpse glimpse_of(PlayerId id, uint32_t teleports, const PlayerState *state)
{
    Glimpse glimpse = {.id = id,
                       .position = position_steps(state->position),
                       .yaw =
                           (uint8_t)steps_of(remainderf(state->yaw, 2 * PI), TURN_STEP, GLIMPSE_TURN_STEPS),
                       .pitch = (int8_t)steps_of(state->pitch, TURN_STEP, MOST_PITCH),
                       .stance = state->stance & STANCE_ALL,
                       .seat = state->seat,
                       .teleports = (uint8_t)(teleports % GLIMPSE_TELEPORTS)};
    for (int axis = 0; axis < 3; axis++)
        glimpse.velocity.axis[axis] = steps_of(state->velocity.axis[axis], GLIMPSE_SPEED_STEP, MOST_VELOCITY);
    return glimpse;
}

PlayerState glimpse_state(const Glimpse *glimpse)
{
    return (PlayerState){.position = vec3_scale(vec3_of(glimpse->position), 1.0F / GLIMPSE_STEPS_PER_UNIT),
                         .velocity = vec3_scale(vec3_of(glimpse->velocity), GLIMPSE_SPEED_STEP),
                         .yaw = remainderf((float)glimpse->yaw * TURN_STEP, 2 * PI),
                         .pitch = (float)glimpse->pitch * TURN_STEP,
                         .stance = glimpse->stance,
                         .seat = glimpse->seat};
}

bool glimpse_bodies_equal(const Glimpse *a, const Glimpse *b)
{
    return int3_equal(a->position, b->position) && int3_equal(a->velocity, b->velocity) && a->yaw == b->yaw &&
           a->pitch == b->pitch && a->stance == b->stance && a->seat == b->seat &&
           a->teleports == b->teleports;
}

static Int3 in_units(Int3 steps)
{
    return int3(steps.x / GLIMPSE_STEPS_PER_UNIT, steps.y / GLIMPSE_STEPS_PER_UNIT,
                steps.z / GLIMPSE_STEPS_PER_UNIT);
}

static void put_glimpse(BitEncoder *out, const Glimpse *glimpse, Int3 viewer)
{
    for (int axis = 0; axis < 3; axis++)
        put_signed(out, glimpse->position.axis[axis] - viewer.axis[axis], usual_position_bits[axis]);
    if (put_flag(out, !int3_equal(glimpse->velocity, int3(0, 0, 0))))
        for (int axis = 0; axis < 3; axis++)
            put_signed(out, glimpse->velocity.axis[axis], usual_velocity_bits[axis]);
    put_bits(out, glimpse->yaw, 8);
    put_bits(out, (uint32_t)(glimpse->pitch + MOST_PITCH), PITCH_BITS);
    put_bits(out, glimpse->stance, STANCE_BITS);
    put_bits(out, glimpse->teleports, TELEPORT_BITS);
    if (put_flag(out, glimpse->seat))
        put_bits(out, glimpse->seat, 32);
    if (!put_flag(out, glimpse->ghost_news != GHOST_HIDDEN))
        return;
    put_ghost_place(out, &glimpse->ghost, in_units(glimpse->position));
    if (put_flag(out, glimpse->ghost_news == GHOST_WHOLE))
        put_ghost_look(out, &glimpse->ghost);
}

static Glimpse take_glimpse(BitDecoder *in, PlayerId id, Int3 viewer)
{
    Glimpse glimpse = {.id = id};
    for (int axis = 0; axis < 3; axis++) {
        const int32_t way =
            take_signed(in, usual_position_bits[axis], 2 * MOST_POSITION, "a player's position");
        glimpse.position.axis[axis] = viewer.axis[axis] + way;
        bits_require(in, abs(glimpse.position.axis[axis]) <= MOST_POSITION, "a player's position");
    }
    if (take_flag(in))
        for (int axis = 0; axis < 3; axis++)
            glimpse.velocity.axis[axis] =
                take_signed(in, usual_velocity_bits[axis], MOST_VELOCITY, "a player's velocity");
    glimpse.yaw = (uint8_t)take_bits(in, 8);
    glimpse.pitch = (int8_t)((int32_t)take_bits(in, PITCH_BITS) - MOST_PITCH);
    bits_require(in, glimpse.pitch <= MOST_PITCH, "a player's pitch");
    glimpse.stance = (uint8_t)take_bits(in, STANCE_BITS);
    glimpse.teleports = (uint8_t)take_bits(in, TELEPORT_BITS);
    glimpse.seat = take_flag(in) ? take_bits(in, 32) : 0;
    if (!take_flag(in))
        return glimpse;
    take_ghost_place(in, &glimpse.ghost, in_units(glimpse.position));
    glimpse.ghost_news = take_flag(in) ? GHOST_WHOLE : GHOST_PLACE;
    if (glimpse.ghost_news == GHOST_WHOLE)
        take_ghost_look(in, &glimpse.ghost);
    return glimpse;
}

size_t glimpse_bits(const Glimpse *glimpse, const Glimpse *viewer)
{
    BitEncoder counter = {0};
    put_glimpse(&counter, glimpse, viewer->position);
    return counter.count;
}

void encode_players(Buffer *out, const Players *players)
{
    write_varint(out, players->tick);
    write_varint(out, players->number);
    write_varint(out, players->self.teleports);
    write_varint(out, players->self.input_sequence);
    write_varint(out, players->inputs_waiting);
    write_u8(out, players->ghost_revision);
    encode_player_state(out, &players->self.state);

    BitEncoder bits = {.writer.out = out};
    const Int3 viewer = position_steps(players->self.state.position);
    put_number(&bits, (uint32_t)players->others.count, USUAL_COUNT_BITS);
    PlayerId before = 0;
    for (size_t i = 0; i < players->others.count; i++) {
        const Glimpse *glimpse = &players->others.items[i];
        put_number(&bits, glimpse->id - before - 1, USUAL_ID_GAP_BITS);
        put_glimpse(&bits, glimpse, viewer);
        before = glimpse->id;
    }
    put_number(&bits, players->water_level, 0);
    put_bodies(&bits, &players->bodies);
    put_trains(&bits, &players->trains);
    bits_pad_to_byte(&bits.writer);
}

void decode_players(Decoder *decoder, Players *out)
{
    out->tick = read_varint(&decoder->reader);
    decoder_require(decoder, out->tick <= MOST_TICKS, "the tick");
    out->number = decode_number(decoder, UINT32_MAX, "the snapshot's number");
    out->self.teleports = decode_number(decoder, UINT32_MAX, "the count of teleports");
    out->self.input_sequence = decode_number(decoder, UINT32_MAX, "an input's number");
    out->inputs_waiting = decode_number(decoder, UINT32_MAX - out->self.input_sequence, "an input's number");
    out->ghost_revision = read_u8(&decoder->reader);
    out->self.state = decode_player_state(decoder);

    BitDecoder bits = bit_decoder_start(decoder);
    const Int3 viewer = position_steps(out->self.state.position);
    PlayerId id = 0;
    for (uint32_t left = take_unsigned(&bits, USUAL_COUNT_BITS, GLIMPSES_MAX, "the number of players");
         left && bit_decoder_ok(&bits); left--) {
        bits_require(&bits, id < UINT32_MAX, "a player's id");
        id += 1 + take_unsigned(&bits, USUAL_ID_GAP_BITS, UINT32_MAX - id - 1, "a player's id");
        array_push(&out->others, take_glimpse(&bits, id, viewer));
    }
    out->water_level = take_unsigned(&bits, 0, LIMIT_BOUNDARY, "the water's level");
    take_bodies(&bits, &out->bodies);
    take_trains(&bits, &out->trains);
    bit_decoder_finish(&bits);
}

void players_free(Players *players)
{
    array_free(&players->others);
    array_free(&players->bodies);
    array_free(&players->trains);
}
