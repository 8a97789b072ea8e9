#include "net/decoder.h"

#include "base/text.h"

#include <float.h>
#include <string.h>

bool decoder_adopt(Decoder *decoder, Err result, const Error *cause)
{
    if (result != ERR_NONE && decoder_ok(decoder)) {
        decoder->fault = *cause;
        decoder->fault.code = result;
        decoder->reader.failed = true;
        decoder->reader.at = decoder->reader.end;
    }
    return decoder_ok(decoder);
}

bool decoder_require(Decoder *decoder, bool holds, const char *what)
{
    if (holds)
        return decoder_ok(decoder);
    Error cause;
    return decoder_adopt(decoder, error_set(&cause, ERR_CORRUPT, "%s is not valid", what), &cause);
}

Err decoder_finish(Decoder *decoder, Error *error)
{
    if (decoder->fault.code != ERR_NONE)
        return error_set(error, decoder->fault.code, "%s", decoder->fault.message);
    if (!decoder_ok(decoder))
        return error_set(error, ERR_TRUNCATED, "it ends too soon");
    if (reader_left(&decoder->reader))
        return error_set(error, ERR_CORRUPT, "%zu bytes are left over", reader_left(&decoder->reader));
    return ERR_NONE;
}

uint32_t decode_number(Decoder *decoder, uint32_t most, const char *what)
{
    const uint64_t value = read_varint(&decoder->reader);
    return decoder_require(decoder, value <= most, what) ? (uint32_t)value : 0;
}

uint32_t decode_count(Decoder *decoder, size_t item_bytes, uint32_t most, const char *what)
{
    const uint32_t count = decode_number(decoder, most, what);
    if (count > reader_left(&decoder->reader) / item_bytes)
        read_bytes(&decoder->reader, SIZE_MAX); // fails as any short read does
    return decoder_ok(decoder) ? count : 0;
}

// Zigzag: 0, -1, 1, -2 and so on, so that small numbers of either sign are short.
void encode_signed(Buffer *out, int32_t value)
{
    write_varint(out, value < 0 ? 2 * (uint64_t) - (int64_t)value - 1 : 2 * (uint64_t)value);
}

int32_t decode_signed(Decoder *decoder, int32_t limit, const char *what)
{
    const uint32_t folded = decode_number(decoder, 2 * (uint32_t)limit, what);
    return folded & 1 ? -(int32_t)(folded / 2) - 1 : (int32_t)(folded / 2);
}

float decode_float(Decoder *decoder, float limit, const char *what)
{
    const float value = read_f32(&decoder->reader);
    return decoder_require(decoder, fabsf(value) <= limit, what) ? value : 0;
}

void encode_vec3(Buffer *out, Vec3 value)
{
    for (int axis = 0; axis < 3; axis++)
        write_f32(out, value.axis[axis]);
}

Vec3 decode_vec3(Decoder *decoder, float limit, const char *what)
{
    Vec3 value;
    for (int axis = 0; axis < 3; axis++)
        value.axis[axis] = decode_float(decoder, limit, what);
    return value;
}

void encode_pose(Buffer *out, Pose pose)
{
    encode_vec3(out, pose.position);
    encode_vec3(out, vec3(pose.rotation.x, pose.rotation.y, pose.rotation.z));
    write_f32(out, pose.rotation.w);
}

Pose decode_pose(Decoder *decoder, const char *what)
{
    const Vec3 position = decode_vec3(decoder, FLT_MAX, what);
    const Vec3 axis = decode_vec3(decoder, FLT_MAX, what);
    return (Pose){position, {axis.x, axis.y, axis.z, decode_float(decoder, FLT_MAX, what)}};
}

bool decode_bool(Decoder *decoder, const char *what)
{
    return decode_number(decoder, 1, what);
}

void encode_bytes(Buffer *out, Bytes bytes)
{
    write_varint(out, bytes.size);
    write_bytes(out, bytes.data, bytes.size);
}

void encode_text(Buffer *out, const char *text)
{
    encode_bytes(out, (Bytes){(const uint8_t *)text, strlen(text)});
}

char *decode_text(Decoder *decoder, uint32_t most_bytes, const char *what)
{
    const Bytes bytes = read_bytes(&decoder->reader, decode_count(decoder, 1, most_bytes, what));
    char *text = text_from_bytes(bytes.data, bytes.size);
    decoder_require(decoder, strlen(text) == bytes.size, what);
    return text;
}
