#include "net/bodies.h"

#include "world/limits.h"

#include <string.h>

enum { POSITION, ROTATION, VELOCITY, SPIN, PART_COUNT };
enum { WIDTH_BITS = 5, MOST_WIDTH = 29, USUAL_GAP_BITS = 2, USUAL_AGE_BITS = 3, MOST_BODIES = 1 << 17 };

// Steps to a unit or a radian, and the most that there may be of them.
static const float fineness[PART_COUNT] = {64, 8192, 8, 512};
static const int32_t most_steps[PART_COUNT] = {64 * 2 * LIMIT_BOUNDARY, 4 * 8192, 8 * 20000, 512 * 500};

BodySteps body_steps_of(EntityMotion motion)
{
    const Vec3 parts[PART_COUNT] = {motion.pose.position, turn_between(quat_identity(), motion.pose.rotation),
                                    motion.velocity, motion.angular_velocity};
    BodySteps steps;
    for (int part = 0; part < PART_COUNT; part++)
        for (int axis = 0; axis < 3; axis++)
            steps.parts[part].axis[axis] = (int32_t)rintf(float_clamp(
                parts[part].axis[axis] * fineness[part], (float)-most_steps[part], (float)most_steps[part]));
    return steps;
}

EntityMotion motion_of_steps(const BodySteps *steps)
{
    Vec3 parts[PART_COUNT];
    for (int i = 0; i < PART_COUNT; i++)
        parts[i] = vec3_scale(vec3_of(steps->parts[i]), 1 / fineness[i]);
    return (EntityMotion){
        {parts[POSITION], quat_of_turn(parts[ROTATION])}, parts[VELOCITY], parts[SPIN], false};
}

void body_news_aim(BodyNews *news, const BodySteps *baseline, const BodySteps *wanted)
{
    const int32_t step = 1 << 2 * news->coarseness;
    for (int i = 0; i < 3 * PART_COUNT; i++)
        news->change.parts[i / 3].axis[i % 3] = int_floor_div(
            wanted->parts[i / 3].axis[i % 3] - baseline->parts[i / 3].axis[i % 3] + step / 2, step);
}

BodySteps body_news_result(const BodyNews *news, const BodySteps *baseline)
{
    BodySteps result;
    for (int i = 0; i < 3 * PART_COUNT; i++) {
        const int64_t sum = baseline->parts[i / 3].axis[i % 3] +
                            (int64_t)news->change.parts[i / 3].axis[i % 3] * (1 << 2 * news->coarseness),
                      most = most_steps[i / 3];
        result.parts[i / 3].axis[i % 3] = (int32_t)(sum > most ? most : sum < -most ? -most : sum);
    }
    return result;
}

// Three numbers share one width, which is zero if they all are.
static void put_triple(BitEncoder *out, Int3 triple)
{
    const uint32_t most = fold_signed(triple.x) | fold_signed(triple.y) | fold_signed(triple.z);
    const unsigned width = most ? 32 - (unsigned)__builtin_clz(most) : 0;
    put_bits(out, width, WIDTH_BITS);
    for (int axis = 0; axis < 3 && width; axis++)
        put_bits(out, (uint32_t)(triple.axis[axis] + (1 << (width - 1))), width);
}

static Int3 take_triple(BitDecoder *in)
{
    const unsigned width = take_bits(in, WIDTH_BITS);
    Int3 triple = int3(0, 0, 0);
    for (int axis = 0; axis < 3 && width && bits_require(in, width <= MOST_WIDTH, "a body's change"); axis++)
        triple.axis[axis] = (int32_t)take_bits(in, width) - (1 << (width - 1));
    return triple;
}

static void put_body(BitEncoder *out, const BodyNews *news)
{
    if (put_flag(out, news->rests)) {
        uint32_t words[sizeof(Pose) / sizeof(uint32_t)];
        memcpy(words, &news->exact, sizeof words);
        for (size_t i = 0; i < COUNT_OF(words); i++)
            put_bits(out, words[i], 32);
        return;
    }
    put_bits(out, news->coarseness, 2);
    put_number(out, news->age, USUAL_AGE_BITS);
    for (int i = 0; i < PART_COUNT; i++)
        put_triple(out, news->change.parts[i]);
}

static BodyNews take_body(BitDecoder *in, uint32_t index)
{
    BodyNews news = {.index = index, .rests = take_flag(in)};
    if (news.rests) {
        uint32_t words[sizeof(Pose) / sizeof(uint32_t)];
        for (size_t i = 0; i < COUNT_OF(words); i++)
            words[i] = take_bits(in, 32);
        memcpy(&news.exact, words, sizeof words);
        const Vec3 at = news.exact.position;
        bits_require(in,
                     quat_is_finite(news.exact.rotation) && fabsf(at.x) <= LIMIT_COORDINATE &&
                         fabsf(at.y) <= LIMIT_COORDINATE && fabsf(at.z) <= LIMIT_COORDINATE,
                     "a body's pose");
        return news;
    }
    news.coarseness = (uint8_t)take_bits(in, 2);
    news.age = take_unsigned(in, USUAL_AGE_BITS, UINT32_MAX, "a baseline's age");
    for (int i = 0; i < PART_COUNT; i++)
        news.change.parts[i] = take_triple(in);
    return news;
}

size_t body_news_bits(const BodyNews *news)
{
    BitEncoder counter = {0};
    put_body(&counter, news);
    return counter.count;
}

// A code's length is concave in the gap, so even gaps are the dearest.
size_t body_index_bits(size_t count, uint32_t highest)
{
    BitEncoder gap = {0}, total = {0};
    put_number(&gap, (uint32_t)(highest / count), USUAL_GAP_BITS);
    put_number(&total, (uint32_t)count, 0);
    return total.count + count * (gap.count + 2);
}

void put_bodies(BitEncoder *out, const BodyNewsList *bodies)
{
    put_number(out, (uint32_t)bodies->count, 0);
    for (size_t i = 0; i < bodies->count; i++) {
        put_number(out, bodies->items[i].index - (i ? bodies->items[i - 1].index : 0) - 1, USUAL_GAP_BITS);
        put_body(out, &bodies->items[i]);
    }
}

void take_bodies(BitDecoder *in, BodyNewsList *out)
{
    uint32_t index = 0;
    for (uint32_t left = take_unsigned(in, 0, MOST_BODIES, "the number of bodies");
         left && bit_decoder_ok(in) && bits_require(in, index < UINT32_MAX, "a body's index"); left--) {
        index += 1 + take_unsigned(in, USUAL_GAP_BITS, UINT32_MAX - index - 1, "a body's index");
        array_push(out, take_body(in, index));
    }
}

void encode_handling(Buffer *out, const Handling *handling)
{
    write_varint(out, handling->kind);
    write_varint(out, handling->entity);
    write_varint(out, handling->joint);
    encode_vec3(out, handling->vector);
}

void decode_handling(Decoder *decoder, Handling *out)
{
    out->kind = (HandlingKind)decode_number(decoder, HANDLE_COUNT - 1, "the handling");
    out->entity = decode_number(decoder, UINT32_MAX, "an entity's index");
    out->joint = decode_number(decoder, UINT32_MAX, "a brick's id");
    out->vector = decode_vec3(decoder, LIMIT_COORDINATE, "the vector");
}
