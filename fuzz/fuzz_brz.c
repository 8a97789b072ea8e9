// The .brz container. A stored index gets its right hash, so that mutations reach the index's reader.
#include "fuzz/support.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    uint8_t *file = mem_copy(data, size, 1);
    Reader reader = reader_of((Bytes){file, size});
    read_bytes(&reader, BRZ_METHOD_AT);
    const bool is_stored = read_u8(&reader) == PACKING_STORED;
    const uint32_t index_size = read_u32(&reader);
    read_bytes(&reader, sizeof(uint32_t) + sizeof(Digest));
    const Bytes index = read_bytes(&reader, index_size);
    if (is_stored && !reader.failed) {
        const Digest digest = digest_of(index);
        memcpy(file + BRZ_HASH_AT, &digest, sizeof digest);
    }
    fuzz_open_save((Bytes){file, size});
    free(file);
    return 0;
}
