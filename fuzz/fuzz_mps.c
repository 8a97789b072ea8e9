// The schema, .mps and JSON readers: the input's files are put in a sound .brz, whatever they hold.
#include "fuzz/support.h"

#include <string.h>

enum { MARK_SIZE = sizeof FUZZ_FILE_MARK - 1, MOST_PATH_BYTES = 200 };

static void put_file(TreeSink sink, Bytes entry)
{
    const uint8_t *path_end = memchr(entry.data, 0, entry.size);
    if (!path_end || path_end - entry.data > MOST_PATH_BYTES)
        return;
    const Bytes content = {path_end + 1, (size_t)(entry.data + entry.size - path_end - 1)};
    Packed stored = {.packing = PACKING_STORED, .size = (int64_t)content.size, .digest = digest_of(content)};
    write_bytes(&stored.data, content.data, content.size);
    Error error = {0};
    fuzz_require(sink.put(sink.context, (const char *)entry.data, &stored, true, &error) == ERR_NONE,
                 "a .brz takes any file", &error);
    packed_free(&stored);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    BrzWriter *writer = brz_writer_create();
    const uint8_t *end = data + size, *mark = memmem(data, size, FUZZ_FILE_MARK, MARK_SIZE);
    while (mark) {
        const uint8_t *entry = mark + MARK_SIZE;
        mark = memmem(entry, (size_t)(end - entry), FUZZ_FILE_MARK, MARK_SIZE);
        put_file(brz_writer_sink(writer), (Bytes){entry, (size_t)((mark ? mark : end) - entry)});
    }
    Buffer file = fuzz_finish_brz(writer);
    fuzz_open_save(buffer_bytes(&file));
    array_free(&file);
    return 0;
}
