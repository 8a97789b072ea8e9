#include "formats/tree/packed.h"

#include "world/limits.h"

#include <assert.h>
#include <rhash.h>
#include <string.h>
#include <zstd.h>
#include <zstd_errors.h>

enum { ZSTD_LEVEL = 3 };

Digest digest_of(Bytes bytes)
{
    Digest digest;
    const int result =
        rhash_msg(RHASH_BLAKE3, bytes.size ? (const void *)bytes.data : "", bytes.size, digest.bytes);
    assert(result == 0);
    return digest;
}

bool digest_equal(const Digest *a, const Digest *b)
{
    return memcmp(a->bytes, b->bytes, sizeof a->bytes) == 0;
}

Packed packed_create(Bytes content)
{
    Packed packed = {.size = (int64_t)content.size, .digest = digest_of(content)};
    // With no more room than the content has, compression fails exactly when it would not pay.
    uint8_t *scratch = mem_resize(NULL, content.size + 1, 1);
    const size_t size = ZSTD_compress(scratch, content.size, content.data, content.size, ZSTD_LEVEL);
    if (!ZSTD_isError(size) && size < content.size) {
        packed.packing = PACKING_ZSTD;
        content = (Bytes){scratch, size};
    }
    packed.data = (Buffer){mem_copy(content.data, content.size, 1), content.size, content.size};
    free(scratch);
    return packed;
}

void packed_free(Packed *packed)
{
    array_free(&packed->data);
    *packed = (Packed){0};
}

Err packed_check(const Packed *packed, Error *error)
{
    if (packed->packing != PACKING_STORED && packed->packing != PACKING_ZSTD)
        return error_set(error, ERR_UNSUPPORTED, "it is compressed by unknown method %lld",
                         (long long)packed->packing);
    if (packed->size > LIMIT_BLOB_BYTES)
        return error_set(error, ERR_LIMIT, "it unpacks to more than the limit of %d GiB",
                         LIMIT_BLOB_BYTES >> 30);
    if (packed->size < 0 || (packed->packing == PACKING_STORED && (size_t)packed->size != packed->data.count))
        return error_set(error, ERR_CORRUPT, "its stated size is wrong");
    return ERR_NONE;
}

Err packed_unpack(Packed *packed, Error *error)
{
    TRY(packed_check(packed, error));
    if (packed->packing == PACKING_ZSTD) {
        const size_t size = (size_t)packed->size;
        const Buffer content = {mem_resize(NULL, size + 1, 1), size, size};
        const size_t unpacked = ZSTD_decompress(content.items, size, packed->data.items, packed->data.count);
        array_free(&packed->data);
        packed->data = content;
        packed->packing = PACKING_STORED;
        if (ZSTD_getErrorCode(unpacked) == ZSTD_error_memory_allocation) // which must not pass for damage
            return error_set(error, ERR_LIMIT, "there is not enough memory to unpack it");
        if (unpacked != size)
            return error_set(error, ERR_CORRUPT, "its compressed data is damaged");
    }
    const Digest digest = digest_of(buffer_bytes(&packed->data));
    if (!digest_equal(&digest, &packed->digest))
        return error_set(error, ERR_CORRUPT, "it is damaged: its hash is wrong");
    return ERR_NONE;
}
