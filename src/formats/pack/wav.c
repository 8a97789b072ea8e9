#include "formats/pack/wav.h"

#include <string.h>

enum {
    WHOLE = 1,
    FLOATING = 3,
    EXTENSIBLE = 0xfffe,
    LEAST_RATE = 4000,
    MOST_RATE = 192000,
    MOST_CHANNELS = 8
};

typedef struct {
    uint32_t encoding, channels, rate, bits;
} Layout;

static bool takes_tag(Reader *reader, const char *tag)
{
    return bytes_equal(read_bytes(reader, 4), (Bytes){(const uint8_t *)tag, 4});
}

// Recorders that cannot go back leave a chunk's size too large, so what is there counts.
static Bytes chunk_called(Reader reader, const char *tag)
{
    while (reader_left(&reader) >= 8) {
        const bool is_it = takes_tag(&reader, tag);
        const size_t said = read_u32(&reader), left = reader_left(&reader);
        const Bytes content = read_bytes(&reader, said < left ? said : left);
        if (is_it)
            return content;
        read_bytes(&reader, said % 2 && said < left);
    }
    return (Bytes){0};
}

static Err read_layout(Bytes chunk, Layout *out, Error *error)
{
    Reader reader = reader_of(chunk);
    out->encoding = read_u16(&reader);
    out->channels = read_u16(&reader);
    out->rate = read_u32(&reader);
    read_bytes(&reader, 6);
    out->bits = read_u16(&reader);
    if (out->encoding == EXTENSIBLE) {
        read_bytes(&reader, 8);
        out->encoding = read_u16(&reader);
    }
    if (reader.failed)
        return error_set(error, ERR_TRUNCATED, "it does not say how its samples are stored");
    if (!(out->encoding == WHOLE && out->bits % 8 == 0 && out->bits - 8 <= 24) &&
        !(out->encoding == FLOATING && out->bits == 32))
        return error_set(error, ERR_UNSUPPORTED, "it is compressed: save it as plain PCM");
    if (out->channels - 1 >= MOST_CHANNELS || out->rate < LEAST_RATE || out->rate > MOST_RATE)
        return error_set(error, ERR_LIMIT, "a sound has 1 to %d channels, and %d to %d samples a second",
                         MOST_CHANNELS, LEAST_RATE, MOST_RATE);
    return ERR_NONE;
}

static int read_sample(Reader *reader, const Layout *layout)
{
    if (layout->encoding == FLOATING) {
        const float value = read_f32(reader);
        return isfinite(value) ? (int)lroundf(float_clamp(value, -1, 1) * INT16_MAX) : 0;
    }
    if (layout->bits == 8)
        return (read_u8(reader) - 128) * 256;
    read_bytes(reader, layout->bits / 8 - 2);
    return (int16_t)read_u16(reader);
}

Err wav_read(Bytes file, SampleList *samples, int *rate, Error *error)
{
    Reader reader = reader_of(file);
    const bool is_riff = takes_tag(&reader, "RIFF");
    read_u32(&reader);
    if (!is_riff || !takes_tag(&reader, "WAVE"))
        return error_set(error, ERR_UNSUPPORTED, "it is not a WAV sound");
    Layout layout;
    TRY(read_layout(chunk_called(reader, "fmt "), &layout, error));
    Reader data = reader_of(chunk_called(reader, "data"));
    const size_t count = reader_left(&data) / (layout.channels * layout.bits / 8);
    if (!count)
        return error_set(error, ERR_TRUNCATED, "it has no samples");
    *samples = (SampleList){0};
    *rate = (int)layout.rate;
    for (size_t i = 0; i < count; i++) {
        int sum = 0;
        for (uint32_t channel = 0; channel < layout.channels; channel++)
            sum += read_sample(&data, &layout);
        array_push(samples, (int16_t)(sum / (int)layout.channels));
    }
    return ERR_NONE;
}
