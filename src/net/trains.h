// net/trains.h: how a gear train travels: its shape once and surely, and then only its freedoms, in
// snapshots.
#pragma once

#include "net/bit_codec.h"
#include "world/train.h"

enum { TRAIN_MOST_SENT_FREEDOMS = 32 }; // one with more travels as bodies

typedef struct {
    uint32_t key;    // of its shape
    uint16_t serial; // the low bits of that one's
    uint8_t count;
    double amounts[TRAIN_MOST_SENT_FREEDOMS], speeds[TRAIN_MOST_SENT_FREEDOMS]; // they arrive rounded
} TrainNews;
typedef ARRAY(TrainNews) TrainNewsList;

size_t train_news_bits(const TrainNews *news);
void put_trains(BitEncoder *out, const TrainNewsList *trains);
void take_trains(BitDecoder *in, TrainNewsList *out);

void encode_train(Buffer *out, const TrainShape *shape);
void decode_train(Decoder *decoder, TrainShape *out);
