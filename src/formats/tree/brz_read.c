#include "formats/tree/brz.h"

#include <string.h>

// What one row of each table takes in the index, its name aside.
enum { FOLDER_BYTES = 6, FILE_BYTES = 10, BLOB_BYTES = 41 };

typedef struct {
    uint8_t packing;
    int32_t size;
    Digest digest;
    Bytes data;
    bool is_cut_off;
} StoredBlob;

static Digest read_digest(Reader *reader)
{
    Digest digest = {0};
    const Bytes bytes = read_bytes(reader, sizeof digest.bytes);
    memcpy(digest.bytes, bytes.data, bytes.size);
    return digest;
}

static Err fetch(void *source, int64_t blob, Packed *out, Error *error)
{
    const StoredBlob *stored = (const StoredBlob *)source + blob;
    if (stored->is_cut_off)
        return error_set(error, ERR_TRUNCATED, "it is cut short");
    *out = (Packed){.packing = stored->packing, .size = stored->size, .digest = stored->digest};
    write_bytes(&out->data, stored->data.data, stored->data.size);
    return ERR_NONE;
}

static Err take_data(Reader *file, StoredBlob *blob, int32_t packed_size, Error *error)
{
    const int32_t size = blob->packing == PACKING_STORED ? blob->size : packed_size;
    if (size < 0 || blob->size < 0)
        return error_set(error, ERR_CORRUPT, "a length in it is negative");
    blob->data = read_bytes(file, (size_t)size);
    blob->is_cut_off = file->failed;
    return ERR_NONE;
}

static Reader take_column(Reader *index, size_t count, size_t size)
{
    return reader_of(read_bytes(index, count * size));
}

// `blob_count` is negative for the folders, which have no column of blobs.
static Err read_rows(Reader *index, size_t count, int64_t blob_count, Tree *tree, Error *error)
{
    const bool are_files = blob_count >= 0;
    Reader parents = take_column(index, count, 4), blobs = take_column(index, are_files ? count : 0, 4);
    Reader lengths = take_column(index, count, 2);
    for (size_t i = 0; i < count; i++) {
        const int32_t parent = read_i32(&parents), blob = are_files ? read_i32(&blobs) : -1;
        const TreeRow row = {.id = (int64_t)i,
                             .parent = parent == -1 ? TREE_ROOT : parent,
                             .name = read_bytes(index, read_u16(&lengths)),
                             .blob = blob == -1 ? TREE_NO_BLOB : blob,
                             .is_present = true};
        if (index->failed)
            return error_set(error, ERR_CORRUPT, "its index ends too soon");
        if (blob < -1 || (are_files && blob >= blob_count))
            return error_set(error, ERR_CORRUPT, "a file in it names a blob that does not exist");
        TRY(are_files ? tree_add_file(tree, &row, error) : tree_add_folder(tree, &row, error));
    }
    return ERR_NONE;
}

static Err read_blobs(Reader *index, size_t count, Reader *file, Tree *tree, Error *error)
{
    Reader packings = take_column(index, count, 1), sizes = take_column(index, count, 4);
    Reader packed_sizes = take_column(index, count, 4), digests = take_column(index, count, sizeof(Digest));
    if (index->failed)
        return error_set(error, ERR_CORRUPT, "its index ends too soon");
    TRY(tree_spend(tree, count * sizeof(StoredBlob), error));
    StoredBlob *blobs = NEW_ARRAY(StoredBlob, count);
    tree->source = blobs;
    tree->fetch = fetch;
    tree->close = free;
    for (size_t i = 0; i < count; i++) {
        blobs[i] =
            (StoredBlob){read_u8(&packings), read_i32(&sizes), read_digest(&digests), .is_cut_off = false};
        TRY(take_data(file, &blobs[i], read_i32(&packed_sizes), error));
    }
    return ERR_NONE;
}

static Err read_index(Bytes bytes, Reader *file, Tree *tree, Error *error)
{
    Reader index = reader_of(bytes);
    const uint64_t folders = read_u32(&index), files = read_u32(&index), blobs = read_u32(&index);
    if (index.failed ||
        folders * FOLDER_BYTES + files * FILE_BYTES + blobs * BLOB_BYTES > reader_left(&index))
        return error_set(error, ERR_CORRUPT, "its index counts more than it holds");
    TRY(read_rows(&index, folders, -1, tree, error));
    TRY(read_rows(&index, files, (int64_t)blobs, tree, error));
    TRY(read_blobs(&index, blobs, file, tree, error));
    return tree_finish(tree, error);
}

static Err open_archive(Bytes bytes, bool may_be_cut, Tree *out, Error *error)
{
    *out = tree_begin(bytes.size);
    Reader file = reader_of(bytes);
    const Bytes magic = read_bytes(&file, strlen(BRZ_MAGIC));
    if (file.failed || memcmp(magic.data, BRZ_MAGIC, magic.size) != 0)
        return error_set(error, ERR_UNSUPPORTED, "it is not a .brz archive");
    const uint8_t version = read_u8(&file);
    if (version != BRZ_VERSION)
        return error_set(error, ERR_UNSUPPORTED, "version %u of .brz is not supported", version);
    StoredBlob stored = {0};
    stored.packing = read_u8(&file);
    stored.size = read_i32(&file);
    const int32_t packed_size = read_i32(&file);
    stored.digest = read_digest(&file);
    TRY(take_data(&file, &stored, packed_size, error));
    if (file.failed)
        return error_set(error, ERR_TRUNCATED, "it is cut short");

    Packed index;
    out->source = &stored;
    out->fetch = fetch;
    Err result = tree_read(out, &(TreeFile){.blob = 0}, &index, error);
    out->source = NULL;
    if (result)
        error_prefix(error, "index");
    else
        result = read_index(buffer_bytes(&index.data), &file, out, error);
    packed_free(&index);
    return result || may_be_cut || !file.failed ? result : error_set(error, ERR_TRUNCATED, "it is cut short");
}

Err brz_open(Bytes bytes, Tree *out, Error *error)
{
    return open_archive(bytes, false, out, error);
}

Err brz_open_what_is_left(Bytes bytes, Tree *out, Error *error)
{
    return open_archive(bytes, true, out, error);
}
