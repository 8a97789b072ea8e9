#include "net/squeeze.h"

#include <assert.h>
#include <zstd.h>

enum {
    STEP_BYTES = 1 << 16,
    SMALL_PART_BYTES = 256, // such a part is not worth the header of a block
    MAX_WINDOW_LOG = 23,
};

static void feed(ZSTD_CCtx *context, Bytes part, ZSTD_EndDirective end, Buffer *out)
{
    ZSTD_inBuffer input = {part.data, part.size, 0};
    size_t left;
    do {
        array_reserve(out, out->count + ZSTD_compressBound(part.size) + STEP_BYTES);
        ZSTD_outBuffer output = {out->items, out->capacity, out->count};
        left = ZSTD_compressStream2(context, &output, &input, end);
        assert(!ZSTD_isError(left));
        out->count = output.pos;
    } while (input.pos < input.size || (left && end != ZSTD_e_continue));
}

void squeeze(const Bytes *parts, size_t count, Effort effort, Buffer *out)
{
    ZSTD_CCtx *context = ZSTD_createCCtx();
    assert(context);
    size_t total = 0;
    for (size_t i = 0; i < count; i++)
        total += parts[i].size;
    ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel, (int)effort);
    ZSTD_CCtx_setPledgedSrcSize(context, total);
    for (size_t i = 0; i < count; i++)
        feed(context, parts[i],
             i + 1 == count ? ZSTD_e_end
                            : (parts[i].size < SMALL_PART_BYTES ? ZSTD_e_continue : ZSTD_e_flush),
             out);
    ZSTD_freeCCtx(context);
}

static Err drain(ZSTD_DCtx *context, Bytes bytes, size_t limit, Buffer *out, Error *error)
{
    ZSTD_inBuffer input = {bytes.data, bytes.size, 0};
    for (const size_t start = out->count;;) {
        array_reserve(out, out->count + STEP_BYTES);
        ZSTD_outBuffer output = {out->items, out->count + STEP_BYTES, out->count};
        const size_t left = ZSTD_decompressStream(context, &output, &input);
        out->count = output.pos;
        if (ZSTD_isError(left))
            return error_set(error, ERR_CORRUPT, "compressed data is damaged: %s", ZSTD_getErrorName(left));
        if (out->count - start > limit)
            return error_set(error, ERR_LIMIT, "compressed data holds more than %zu bytes", limit);
        if (left == 0 && input.pos < input.size)
            return error_set(error, ERR_CORRUPT, "bytes are left over after compressed data");
        if (left == 0)
            return ERR_NONE;
        if (input.pos == input.size && output.pos < output.size)
            return error_set(error, ERR_TRUNCATED, "compressed data ends too soon");
    }
}

Err unsqueeze(Bytes bytes, size_t limit, Buffer *out, Error *error)
{
    ZSTD_DCtx *context = ZSTD_createDCtx();
    assert(context);
    ZSTD_DCtx_setParameter(context, ZSTD_d_windowLogMax, MAX_WINDOW_LOG);
    const Err result = drain(context, bytes, limit, out, error);
    ZSTD_freeDCtx(context);
    return result;
}
