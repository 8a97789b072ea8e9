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

uint32_t decode_count(Decoder *decoder, size_t item_bytes, uint32_t most, const char *what)
{
    const uint32_t count = decode_number(decoder, most, what);
    if (count > reader_left(&decoder->reader) / item_bytes)
        read_bytes(&decoder->reader, SIZE_MAX); // fails as any short read does
    return decoder_ok(decoder) ? count : 0;
}

void encode_signed(Buffer *out, int32_t value)
{
    write_varint(out, fold_signed(value));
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
    const Bytes bytes = decode_bytes(decoder, most_bytes, what);
    char *text = text_from_bytes(bytes.data, bytes.size);
    decoder_require(decoder, strlen(text) == bytes.size, what);
    return text;
}

// The caller frees it.
static char *printable_copy(const char *text, size_t most_bytes)
{
    char *copy = text_from_bytes(text, strnlen(text, most_bytes));
    text_make_printable(copy);
    return copy;
}

void encode_printable(Buffer *out, const char *text, size_t most_bytes)
{
    char *copy = printable_copy(text ? text : "", most_bytes);
    encode_text(out, copy);
    free(copy);
}

char *decode_printable(Decoder *decoder, uint32_t most_bytes, const char *what)
{
    char *text = decode_text(decoder, most_bytes, what), *clean = printable_copy(text, most_bytes);
    decoder_require(decoder, strcmp(text, clean) == 0, what);
    free(clean);
    return text;
}

void decode_printable_into(Decoder *decoder, char *out, size_t size, const char *what)
{
    char *text = decode_printable(decoder, (uint32_t)size - 1, what);
    memcpy(out, text, strlen(text) + 1);
    free(text);
}

Bytes decode_bytes(Decoder *decoder, uint32_t most, const char *what)
{
    return read_bytes(&decoder->reader, decode_count(decoder, 1, most, what));
}

void encode_int3(Buffer *out, Int3 value)
{
    for (int axis = 0; axis < 3; axis++)
        encode_signed(out, value.axis[axis]);
}

Int3 decode_int3(Decoder *decoder, int32_t limit, const char *what)
{
    Int3 value;
    for (int axis = 0; axis < 3; axis++)
        value.axis[axis] = decode_signed(decoder, limit, what);
    return value;
}

void encode_rgb(Buffer *out, Rgb color)
{
    write_bytes(out, (uint8_t[]){color.r, color.g, color.b}, 3);
}

Rgb decode_rgb(Decoder *decoder)
{
    const Bytes bytes = read_bytes(&decoder->reader, 3);
    return bytes.size ? (Rgb){bytes.data[0], bytes.data[1], bytes.data[2]} : (Rgb){0};
}
