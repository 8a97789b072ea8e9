// net/bodies.h: how moving entities travel in snapshots: as whole steps, and as differences from a state that
// the client is known to have.
#pragma once

#include "net/bit_codec.h"
#include "world/handling.h"
#include "world/motion.h"

enum {
    BODY_COARSENESS_COUNT = 4, // each is four times as coarse as the one before
    BODY_BASELINES = 16,       // a client keeps so many of each body's latest states
};

// Position, rotation, velocity and spin, in the finest steps.
typedef struct {
    Int3 parts[4];
} BodySteps;

BodySteps body_steps_of(EntityMotion motion);
EntityMotion motion_of_steps(const BodySteps *steps);

typedef struct {
    uint32_t index;
    bool rests; // then it has only `exact`
    uint8_t coarseness;
    uint32_t age;     // snapshots since its baseline's; zero: the baseline is all zero
    BodySteps change; // in steps of that coarseness
    Pose exact;
} BodyNews;

typedef ARRAY(BodyNews) BodyNewsList; // by ascending index

void body_news_aim(BodyNews *news, const BodySteps *baseline, const BodySteps *wanted); // sets its change
BodySteps body_news_result(const BodyNews *news, const BodySteps *baseline);
size_t body_news_bits(const BodyNews *news);            // without its index
size_t body_index_bits(size_t count, uint32_t highest); // at most, for that many indices and their count

void put_bodies(BitEncoder *out, const BodyNewsList *bodies);
void take_bodies(BitDecoder *in, BodyNewsList *out);

void encode_handling(Buffer *out, const Handling *handling);
void decode_handling(Decoder *decoder, Handling *out);
