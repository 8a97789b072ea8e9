#include "formats/brs_pieces.h"

#include "base/encoding.h"
#include "base/text.h"
#include "platform/process.h"

#include <libdeflate.h>
#define ZLIB_CONST
#include <zlib.h>

enum {
    DEFLATE_BEST_RATIO = 1032, // no stream unpacks to more than this many times its size
    DEFLATE_LEVEL = 6,
    MOST_PREFAULTED = 64 << 20, // since the size is only a claim so far
};

static void prefault(void *context)
{
    const BrsSection *section = context;
    const size_t size = section->bits.bytes.size;
    process_prefault(section->unpacked, size < MOST_PREFAULTED ? size : MOST_PREFAULTED);
}

static Err unpack(Bytes packed, size_t size, Jobs *jobs, BrsSection *out, Error *error)
{
    if (size / DEFLATE_BEST_RATIO > packed.size)
        return error_set(error, ERR_CORRUPT, "its %s is corrupt: %zu bytes cannot unpack to %zu", out->what,
                         packed.size, size);
    struct libdeflate_decompressor *decompressor = libdeflate_alloc_decompressor();
    if (!decompressor)
        return error_set(error, ERR_LIMIT, "out of memory");
    out->unpacked = mem_resize(NULL, size, 1);
    out->bits.bytes = (Bytes){out->unpacked, size};
    // Page faults would take nearly as long as inflating, and the workers have nothing else to do yet.
    JobGroup ahead = {0};
    jobs_submit(jobs, &ahead, prefault, out);
    const enum libdeflate_result result =
        libdeflate_zlib_decompress(decompressor, packed.data, packed.size, out->unpacked, size, NULL);
    jobs_wait(jobs, &ahead);
    libdeflate_free_decompressor(decompressor);
    if (result != LIBDEFLATE_SUCCESS)
        return error_set(error, ERR_CORRUPT, "its %s is corrupt: it does not unpack", out->what);
    return ERR_NONE;
}

Err brs_read_section(Reader *file, const char *what, size_t limit, Jobs *jobs, BrsSection *out, Error *error)
{
    *out = (BrsSection){.what = what};
    const int32_t size = read_i32(file), packed_size = read_i32(file);
    if (size < 0 || packed_size < 0)
        return error_set(error, ERR_CORRUPT, "its %s is corrupt: it has a negative length", what);
    if ((size_t)size > limit)
        return error_set(error, ERR_LIMIT, "its %s is too large: %d bytes, and the limit is %zu", what, size,
                         limit);
    const Bytes stored = read_bytes(file, (size_t)(packed_size ? packed_size : size));
    if (file->failed)
        return error_set(error, ERR_TRUNCATED, "it is truncated in its %s", what);
    if (packed_size)
        return unpack(stored, (size_t)size, jobs, out, error);
    out->bits.bytes = stored;
    return ERR_NONE;
}

// libdeflate takes only whole streams.
static Err unpack_start(Bytes packed, size_t size, BrsSection *out, Error *error)
{
    const size_t room = size / DEFLATE_BEST_RATIO > packed.size ? packed.size * DEFLATE_BEST_RATIO : size;
    out->unpacked = mem_resize(NULL, room + 1, 1);
    z_stream stream = {.next_in = packed.data,
                       .avail_in = (uInt)packed.size,
                       .next_out = out->unpacked,
                       .avail_out = (uInt)room};
    int result = inflateInit(&stream);
    if (result == Z_OK)
        result = inflate(&stream, Z_SYNC_FLUSH);
    out->bits.bytes = (Bytes){out->unpacked, stream.total_out};
    inflateEnd(&stream);
    if (result == Z_MEM_ERROR)
        return error_set(error, ERR_LIMIT, "out of memory");
    if (result != Z_OK && result != Z_STREAM_END && result != Z_BUF_ERROR)
        return error_set(error, ERR_CORRUPT, "its %s is corrupt: it does not unpack", out->what);
    return ERR_NONE;
}

Err brs_read_cut_section(Reader *file, const char *what, BrsSection *out, Error *error)
{
    *out = (BrsSection){.what = what};
    const uint32_t size = read_u32(file), packed_size = read_u32(file);
    if (file->failed)
        return ERR_NONE;
    const Bytes rest = read_bytes(file, reader_left(file));
    if (packed_size)
        return unpack_start(rest, size, out, error);
    out->bits.bytes = rest;
    return ERR_NONE;
}

Err brs_write_section(Buffer *file, Bytes content, Error *error)
{
    if (content.size > LIMIT_BLOB_BYTES)
        return error_set(error, ERR_LIMIT,
                         "too large for a .brs: a section has %zu bytes, and the limit is %d", content.size,
                         LIMIT_BLOB_BYTES);
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(DEFLATE_LEVEL);
    if (!compressor)
        return error_set(error, ERR_LIMIT, "out of memory");
    // Readers refuse packing that saves nothing, so it gets a byte less than the content and may not fit.
    uint8_t *packed = mem_resize(NULL, content.size, 1);
    const size_t packed_size = content.size ? libdeflate_zlib_compress(compressor, content.data, content.size,
                                                                       packed, content.size - 1)
                                            : 0;
    libdeflate_free_compressor(compressor);
    write_u32(file, (uint32_t)content.size);
    write_u32(file, (uint32_t)packed_size);
    write_bytes(file, packed_size ? packed : content.data, packed_size ? packed_size : content.size);
    free(packed);
    return ERR_NONE;
}

Err brs_check_section(const BrsSection *section, Error *error)
{
    if (bits_overran(&section->bits))
        return error_set(error, ERR_CORRUPT, "its %s is corrupt: it ends too soon", section->what);
    return ERR_NONE;
}

Err brs_read_count(BrsSection *section, size_t least_bits, uint32_t limit, const char *items, uint32_t *out,
                   Error *error)
{
    *out = 0;
    const uint32_t count = bits_read(&section->bits, 32);
    TRY(brs_check_section(section, error));
    if (count > INT32_MAX || count * least_bits > bits_left(&section->bits))
        return error_set(error, ERR_CORRUPT, "its %s is corrupt: it cannot hold %d %s", section->what,
                         (int32_t)count, items);
    if (count > limit)
        return error_set(error, ERR_LIMIT, "it has too many %s: %u, and the limit is %u", items, count,
                         limit);
    *out = count;
    return ERR_NONE;
}

// The game's narrow strings are Latin-1, but some tools put UTF-8 there.
char *brs_read_string(BitReader *bits)
{
    const int64_t length = (int32_t)bits_read(bits, 32);
    const size_t size = (size_t)(length < 0 ? -2 * length : length);
    if (size * 8 > bits_left(bits)) {
        bits_read_bytes(bits, size + 1);
        return text_copy("");
    }
    uint8_t *stored = mem_alloc(size + 1, 1);
    for (size_t i = 0; i < size; i++)
        stored[i] = (uint8_t)bits_read(bits, 8);
    const Bytes bytes = {stored, size};
    char *text = length < 0 ? text_from_utf16(bytes, false) : text_from_narrow(bytes);
    free(stored);
    return text;
}

void brs_write_string(BitWriter *bits, const char *text)
{
    ARRAY(uint32_t) units = {0};
    bool is_ascii = true;
    while (text && *text) {
        const uint32_t character = text_next(&text);
        is_ascii = is_ascii && character < 0x80;
        uint16_t pair[2];
        for (size_t i = 0, count = text_encode_utf16(character, pair); i < count; i++)
            array_push(&units, pair[i]);
    }
    if (units.count)
        array_push(&units, 0);
    bits_write(bits, is_ascii ? (uint32_t)units.count : -(uint32_t)units.count, 32);
    for (size_t i = 0; i < units.count; i++)
        bits_write(bits, units.items[i], is_ascii ? 8 : 16);
    array_free(&units);
}

void brs_strings_free(BrsStrings *strings)
{
    for (size_t i = 0; i < strings->count; i++)
        free(strings->items[i]);
    array_free(strings);
}

Uuid brs_read_uuid(BitReader *bits)
{
    Uuid id;
    for (size_t i = 0; i < COUNT_OF(id.words); i++)
        id.words[i] = bits_read(bits, 32);
    return id;
}

void brs_write_uuid(BitWriter *bits, Uuid id)
{
    for (size_t i = 0; i < COUNT_OF(id.words); i++)
        bits_write(bits, id.words[i], 32);
}
