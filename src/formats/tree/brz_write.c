#include "base/hash.h"
#include "base/text.h"
#include "formats/tree/brz.h"
#include "platform/file.h"

#include <string.h>

// A file or a folder.
typedef struct {
    const char *name; // borrowed from its path
    int32_t parent, blob;
    uint32_t depth, order;
} Entry;
typedef ARRAY(Entry) EntryList;

struct BrzWriter {
    Names folder_paths, file_paths;
    EntryList folders, files; // parallel to their paths
    ARRAY(Packed) blobs;
    Map blob_rows; // by digest
};

static int32_t add_folder(BrzWriter *writer, const char *path);

static Entry entry_for(BrzWriter *writer, const char *path)
{
    const char *slash = strrchr(path, '/');
    Entry entry = {.parent = -1};
    if (slash) {
        char *folder = text_from_bytes(path, (size_t)(slash - path));
        entry.parent = add_folder(writer, folder);
        entry.depth = writer->folders.items[entry.parent].depth + 1;
        free(folder);
    }
    return entry;
}

static void append_entry(Names *paths, EntryList *entries, const char *path, Entry entry)
{
    entry.order = names_append(paths, path);
    entry.name = path_file_name(names_at(paths, entry.order));
    array_push(entries, entry);
}

static int32_t add_folder(BrzWriter *writer, const char *path)
{
    if (names_find(&writer->folder_paths, path) == MAP_NONE)
        append_entry(&writer->folder_paths, &writer->folders, path, entry_for(writer, path));
    return (int32_t)names_find(&writer->folder_paths, path);
}

static int32_t add_blob(BrzWriter *writer, const Packed *content)
{
    if (!content->size)
        return -1;
    const uint64_t key = hash_bytes(&content->digest, sizeof content->digest);
    uint32_t row = map_get(&writer->blob_rows, key);
    if (row == MAP_NONE || !digest_equal(&writer->blobs.items[row].digest, &content->digest)) {
        Packed copy = *content;
        array_copy(&copy.data, &content->data);
        row = (uint32_t)writer->blobs.count;
        map_put(&writer->blob_rows, key, row);
        array_push(&writer->blobs, copy);
    }
    return (int32_t)row;
}

static Err put(void *context, const char *path, const Packed *content, bool is_forced, Error *error)
{
    (void)is_forced;
    BrzWriter *writer = context;
    TRY(packed_check(content, error));
    Entry entry = entry_for(writer, path);
    entry.blob = add_blob(writer, content);
    append_entry(&writer->file_paths, &writer->files, path, entry);
    return ERR_NONE;
}

BrzWriter *brz_writer_create(void)
{
    BrzWriter *writer = NEW(BrzWriter);
    add_folder(writer, "Meta");
    add_folder(writer, "World");
    return writer;
}

void brz_writer_destroy(BrzWriter *writer)
{
    for (size_t i = 0; i < writer->blobs.count; i++)
        packed_free(&writer->blobs.items[i]);
    array_free(&writer->blobs);
    map_free(&writer->blob_rows);
    array_free(&writer->folders);
    array_free(&writer->files);
    names_free(&writer->folder_paths);
    names_free(&writer->file_paths);
    free(writer);
}

TreeSink brz_writer_sink(BrzWriter *writer)
{
    return (TreeSink){.context = writer, .put = put};
}

static int compare_entries(const void *left, const void *right)
{
    const Entry *a = left, *b = right;
    if (a->depth != b->depth)
        return COMPARE(a->depth, b->depth);
    return a->parent != b->parent ? COMPARE(a->parent, b->parent) : COMPARE(a->order, b->order);
}

// Sorts breadth first, a level at a time, since a level's order follows from the new numbers of the one
// above. `numbers` takes a folder from its order to its new number; sorting the folders fills it in.
static EntryList sorted_entries(const EntryList *entries, int32_t *numbers, bool are_folders)
{
    EntryList sorted;
    array_copy(&sorted, entries);
    array_sort(&sorted, compare_entries);
    for (size_t start = 0, end = 0; start < sorted.count; start = end) {
        for (; end < sorted.count && sorted.items[end].depth == sorted.items[start].depth; end++)
            if (sorted.items[end].parent >= 0)
                sorted.items[end].parent = numbers[sorted.items[end].parent];
        qsort(sorted.items + start, end - start, sizeof(Entry), compare_entries);
        for (size_t i = start; are_folders && i < end; i++)
            numbers[sorted.items[i].order] = (int32_t)i;
    }
    return sorted;
}

static void write_entries(Buffer *index, const EntryList *entries, int32_t *numbers, bool are_folders)
{
    EntryList sorted = sorted_entries(entries, numbers, are_folders);
    for (size_t i = 0; i < sorted.count; i++)
        write_i32(index, sorted.items[i].parent);
    for (size_t i = 0; !are_folders && i < sorted.count; i++)
        write_i32(index, sorted.items[i].blob);
    for (size_t i = 0; i < sorted.count; i++)
        write_u16(index, (uint16_t)strlen(sorted.items[i].name));
    for (size_t i = 0; i < sorted.count; i++)
        write_bytes(index, sorted.items[i].name, strlen(sorted.items[i].name));
    array_free(&sorted);
}

// The header describes the index in the same columns.
static void write_blob_columns(Buffer *out, const Packed *blobs, size_t count)
{
    for (size_t i = 0; i < count; i++)
        write_u8(out, (uint8_t)blobs[i].packing);
    for (size_t i = 0; i < count; i++)
        write_u32(out, (uint32_t)blobs[i].size);
    for (size_t i = 0; i < count; i++)
        write_u32(out, (uint32_t)blobs[i].data.count);
    for (size_t i = 0; i < count; i++)
        write_bytes(out, &blobs[i].digest, sizeof(Digest));
}

void brz_writer_write(const BrzWriter *writer, FILE *stream)
{
    Buffer index = {0}, head = {0};
    write_u32(&index, (uint32_t)writer->folders.count);
    write_u32(&index, (uint32_t)writer->files.count);
    write_u32(&index, (uint32_t)writer->blobs.count);
    int32_t *numbers = NEW_ARRAY(int32_t, writer->folders.count);
    write_entries(&index, &writer->folders, numbers, true);
    write_entries(&index, &writer->files, numbers, false);
    free(numbers);
    write_blob_columns(&index, writer->blobs.items, writer->blobs.count);

    Packed packed = packed_create(buffer_bytes(&index));
    write_bytes(&head, BRZ_MAGIC, strlen(BRZ_MAGIC));
    write_u8(&head, BRZ_VERSION);
    write_blob_columns(&head, &packed, 1);
    write_bytes(&head, packed.data.items, packed.data.count);
    fwrite(head.items, 1, head.count, stream);
    for (size_t i = 0; i < writer->blobs.count; i++)
        fwrite(writer->blobs.items[i].data.items, 1, writer->blobs.items[i].data.count, stream);
    packed_free(&packed);
    array_free(&index);
    array_free(&head);
}
