#include "net/trains.h"

// Steps to a radian or a unit, and to one a second. An amount never wraps, since ratios need not be whole.
#define AMOUNT_STEPS 8192.0
#define SPEED_STEPS 512.0
#define LOW_STEPS 1048576.0
#define MOST_OFFSET 1e13

enum {
    LOW_BITS = 20,
    MOST_HIGH = 1 << 30,
    MOST_SPEED_STEPS = 1 << 24,
    USUAL_KEY_BITS = 8,
    USUAL_SPEED_BITS = 12,
    MOST_TRAINS = 1 << 15
};
enum { LEAST_LINK_BYTES = 60 };

static int32_t within(double value, int32_t limit)
{
    return (int32_t)fmin(fmax(value, -limit), limit);
}

static void put_news(BitEncoder *out, const TrainNews *news)
{
    put_number(out, news->key, USUAL_KEY_BITS);
    put_bits(out, news->serial, 16);
    put_number(out, news->count, 1);
    for (int i = 0; i < news->count; i++) {
        const double steps = rint(news->amounts[i] * AMOUNT_STEPS), high = floor(steps / LOW_STEPS);
        put_signed(out, within(high, MOST_HIGH), 1);
        put_bits(out, (uint32_t)within(steps - high * LOW_STEPS, 1 << LOW_BITS), LOW_BITS);
        put_signed(out, within(rint(news->speeds[i] * SPEED_STEPS), MOST_SPEED_STEPS), USUAL_SPEED_BITS);
    }
}

size_t train_news_bits(const TrainNews *news)
{
    BitEncoder counter = {0};
    put_news(&counter, news);
    return counter.count;
}

// Each follows a set flag.
void put_trains(BitEncoder *out, const TrainNewsList *trains)
{
    for (size_t i = 0; put_flag(out, i < trains->count); i++)
        put_news(out, &trains->items[i]);
}

void take_trains(BitDecoder *in, TrainNewsList *out)
{
    while (take_flag(in) && bit_decoder_ok(in) &&
           bits_require(in, out->count < MOST_TRAINS, "the number of trains")) {
        TrainNews news = {.key = take_unsigned(in, USUAL_KEY_BITS, UINT32_MAX, "a train's entity")};
        news.serial = (uint16_t)take_bits(in, 16);
        news.count = (uint8_t)take_unsigned(in, 1, TRAIN_MOST_SENT_FREEDOMS, "the number of freedoms");
        for (int i = 0; i < news.count; i++) {
            const double high = take_signed(in, 1, MOST_HIGH, "a train's travel");
            news.amounts[i] = (high * LOW_STEPS + take_bits(in, LOW_BITS)) / AMOUNT_STEPS;
            news.speeds[i] =
                take_signed(in, USUAL_SPEED_BITS, MOST_SPEED_STEPS, "a train's speed") / SPEED_STEPS;
        }
        array_push(out, news);
    }
}

void encode_train(Buffer *out, const TrainShape *shape)
{
    write_varint(out, shape->serial);
    write_varint(out, shape->freedoms.count);
    write_varint(out, shape->links.count);
    for (size_t i = 0; i < shape->links.count; i++) {
        const TrainLink *link = &shape->links.items[i];
        write_varint(out, link->parent == NO_LINK ? 0 : link->parent + 1);
        write_varint(out, link->base);
        write_varint(out, link->entity);
        write_u8(out, link->slides);
        encode_pose(out, link->frame);
        encode_pose(out, link->rest);
        write_f64(out, shape->offsets[i]);
        for (size_t way = 0; way < shape->freedoms.count; way++)
            write_f64(out, ratios_of(shape->freedoms, i)[way]);
    }
}

static double decode_double(Decoder *decoder, double limit, const char *what)
{
    const double value = read_f64(&decoder->reader);
    return decoder_require(decoder, fabs(value) <= limit, what) ? value : 0;
}

void decode_train(Decoder *decoder, TrainShape *out)
{
    out->serial = decode_number(decoder, UINT32_MAX, "a train's serial");
    const uint32_t ways = decode_number(decoder, TRAIN_MOST_SENT_FREEDOMS, "the number of freedoms"),
                   count = decode_count(decoder, LEAST_LINK_BYTES, TRAIN_MOST_LINKS, "the number of links");
    out->freedoms = (Freedoms){ways, NEW_ARRAY(double, (size_t)count *ways)};
    out->offsets = NEW_ARRAY(double, count);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t parent = decode_number(decoder, i, "a link's parent");
        TrainLink link = {.parent = parent ? parent - 1 : NO_LINK};
        link.base = decode_number(decoder, UINT32_MAX, "a link's base");
        link.entity = decode_number(decoder, UINT32_MAX, "a link's entity");
        link.slides = decode_bool(decoder, "a link's kind");
        link.frame = decode_pose(decoder, "a link's frame");
        link.rest = decode_pose(decoder, "a link's rest");
        array_push(&out->links, link);
        out->offsets[i] = decode_double(decoder, MOST_OFFSET, "a link's offset");
        for (size_t way = 0; way < ways; way++)
            out->freedoms.ratios[(size_t)i * ways + way] = decode_double(decoder, 1, "a link's ratio");
    }
    decoder_require(decoder, train_shape_key(out), "a train's entity");
}
