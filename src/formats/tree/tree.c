#include "formats/tree/tree.h"

#include "base/text.h"
#include "formats/refusals.h"
#include "world/limits.h"

#include <string.h>

enum { ROW_OVERHEAD = 128 }; // bytes of memory, roughly

Tree tree_begin(uint64_t container_bytes)
{
    return (Tree){.container_bytes = container_bytes,
                  .allowance = LIMIT_UNPACKED_FREELY + LIMIT_UNPACKED_RATIO * container_bytes,
                  .memory_limit = UINT64_MAX};
}

Err tree_reserve(Tree *tree, uint64_t bytes, Error *error)
{
    tree->memory_used += bytes;
    return format_check_memory(tree->memory_used, tree->memory_limit, error);
}

Err tree_spend(Tree *tree, uint64_t bytes, Error *error)
{
    if (bytes > tree->allowance)
        return error_set(error, ERR_LIMIT,
                         "it unpacks to more than the limit of %d MiB plus %d times its size",
                         LIMIT_UNPACKED_FREELY >> 20, LIMIT_UNPACKED_RATIO);
    tree->allowance -= bytes;
    return tree_reserve(tree, bytes, error);
}

static Err check_name(Bytes name, Error *error)
{
    if (name.size > LIMIT_NAME_BYTES)
        return error_set(error, ERR_LIMIT, "a name in it is longer than %d bytes", LIMIT_NAME_BYTES);
    if (name.size && memchr(name.data, 0, name.size))
        return error_set(error, ERR_CORRUPT, "a name in it holds a zero byte");
    return ERR_NONE;
}

Err tree_add_folder(Tree *tree, const TreeRow *row, Error *error)
{
    TRY(check_name(row->name, error));
    TRY(tree_spend(tree, ROW_OVERHEAD + row->name.size, error));
    map_put(&tree->folder_rows, (uint64_t)row->id, (uint32_t)tree->folders.count);
    array_push(&tree->folders,
               (TreeFolder){row->parent, text_from_bytes(row->name.data, row->name.size), row->is_present});
    return ERR_NONE;
}

// From the innermost outward.
typedef struct {
    const TreeFolder *folders[LIMIT_NESTING];
    size_t count;
} Ancestry;

static Err find_ancestry(const Tree *tree, int64_t parent, Ancestry *out, Error *error)
{
    for (out->count = 0; parent != TREE_ROOT; parent = out->folders[out->count++]->parent) {
        const uint32_t row = map_get(&tree->folder_rows, (uint64_t)parent);
        if (row == MAP_NONE)
            return error_set(error, ERR_CORRUPT, "something in it lies in a folder that does not exist");
        if (out->count == LIMIT_NESTING)
            return error_set(error, ERR_CORRUPT, "its folders form a cycle, or nest more than %d deep",
                             LIMIT_NESTING);
        out->folders[out->count] = &tree->folders.items[row];
    }
    return ERR_NONE;
}

static void list_file(Tree *tree, const char *path, TreeFile file, bool is_present, bool is_schema)
{
    if (is_schema) {
        const SchemaVersion version = {names_add(&tree->schema_paths, path),
                                       (uint32_t)tree->schema_versions.count, file};
        array_push(&tree->schema_versions, version);
    }
    if (is_present)
        tree_put(tree, path, file);
}

static void list_past(Tree *tree, const char *path, const TreeRow *row, bool is_of_this_world)
{
    const uint32_t name = names_add(&tree->past_paths, path);
    if (name == tree->newest_past.count)
        array_push(&tree->newest_past, MAP_NONE);
    array_push(&tree->past, (PastFile){{row->blob, row->created_at, TREE_FILE_OLDER},
                                       row->deleted_at,
                                       name,
                                       tree->newest_past.items[name],
                                       is_of_this_world});
    tree->newest_past.items[name] = (uint32_t)tree->past.count - 1;
}

const PastFile *tree_past_of(const Tree *tree, const char *path)
{
    const uint32_t name = names_find(&tree->past_paths, path);
    return name == MAP_NONE ? NULL : &tree->past.items[tree->newest_past.items[name]];
}

void tree_put(Tree *tree, const char *path, TreeFile file)
{
    const uint32_t row = names_add(&tree->paths, path);
    if (row == tree->files.count)
        array_push(&tree->files, file);
    tree->files.items[row] = file;
}

Err tree_add_file(Tree *tree, const TreeRow *row, Error *error)
{
    static const char suffix[] = ".schema";
    const size_t length = sizeof suffix - 1;
    const bool is_schema =
        row->name.size >= length && !memcmp(row->name.data + row->name.size - length, suffix, length);
    if (!row->is_present && !is_schema && !tree->keeps_past)
        return ERR_NONE;
    Ancestry ancestry;
    TRY(check_name(row->name, error));
    TRY(find_ancestry(tree, row->parent, &ancestry, error));

    Buffer path = {0};
    bool has_folder = true;
    while (ancestry.count--) {
        const TreeFolder *folder = ancestry.folders[ancestry.count];
        has_folder &= folder->is_present; // Deleting a folder leaves the rows inside it as they were.
        write_bytes(&path, folder->name, strlen(folder->name));
        write_u8(&path, '/');
    }
    write_bytes(&path, row->name.data, row->name.size);
    write_u8(&path, 0);
    size_t depth = 0;
    for (size_t i = 0; i < path.count; i++)
        depth += path.items[i] == '/';
    const Err result = depth > LIMIT_NESTING
                           ? error_set(error, ERR_LIMIT, "its folders nest more than %d deep", LIMIT_NESTING)
                           : tree_spend(tree, ROW_OVERHEAD + 2 * path.count, error);
    if (!result)
        list_file(tree, (const char *)path.items, (TreeFile){row->blob, row->created_at, TREE_FILE_SOUND},
                  row->is_present && has_folder, is_schema);
    if (!result && tree->keeps_past && !row->is_present)
        list_past(tree, (const char *)path.items, row, has_folder && row->deleted_at > row->created_at);
    array_free(&path);
    return result;
}

static int compare_versions(const void *left, const void *right)
{
    const SchemaVersion *a = left, *b = right;
    if (a->path != b->path)
        return COMPARE(a->path, b->path);
    return a->file.created_at != b->file.created_at ? COMPARE(a->file.created_at, b->file.created_at)
                                                    : COMPARE(a->order, b->order);
}

Err tree_finish(Tree *tree, Error *error)
{
    for (size_t i = 0; i < tree->folders.count; i++) {
        Ancestry ancestry;
        TRY(find_ancestry(tree, tree->folders.items[i].parent, &ancestry, error));
    }
    array_sort(&tree->schema_versions, compare_versions);
    return ERR_NONE;
}

void tree_close(Tree *tree)
{
    if (tree->close)
        tree->close(tree->source);
    for (size_t i = 0; i < tree->folders.count; i++)
        free(tree->folders.items[i].name);
    array_free(&tree->folders);
    map_free(&tree->folder_rows);
    names_free(&tree->paths);
    array_free(&tree->files);
    names_free(&tree->schema_paths);
    array_free(&tree->schema_versions);
    names_free(&tree->past_paths);
    array_free(&tree->newest_past);
    array_free(&tree->past);
    *tree = (Tree){0};
}

const TreeFile *tree_find(const Tree *tree, const char *path)
{
    const uint32_t row = names_find(&tree->paths, path);
    return row == MAP_NONE || tree->files.items[row].state == TREE_FILE_LOST ? NULL : &tree->files.items[row];
}

bool tree_has_lost(const Tree *tree, const char *path)
{
    const uint32_t row = names_find(&tree->paths, path);
    return row != MAP_NONE && tree->files.items[row].state == TREE_FILE_LOST;
}

bool tree_has_older(const Tree *tree, const char *path)
{
    const TreeFile *file = tree_find(tree, path);
    return file && file->state == TREE_FILE_OLDER;
}

const TreeFile *tree_schema_of(const Tree *tree, const char *schema_path, const TreeFile *file)
{
    const SchemaVersion *versions = tree->schema_versions.items;
    const SchemaVersion moment = {names_find(&tree->schema_paths, schema_path), UINT32_MAX, *file};
    if (moment.path == MAP_NONE)
        return NULL;
    size_t low = 0, high = tree->schema_versions.count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (compare_versions(&versions[middle], &moment) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    // A tool that stamps each row as it goes may write a file just before its first schema.
    return &versions[low > 0 && versions[low - 1].path == moment.path ? low - 1 : low].file;
}

Err tree_fetch(Tree *tree, const TreeFile *file, Packed *out, Error *error)
{
    *out = (Packed){0};
    if (file->blob == TREE_NO_BLOB) {
        out->digest = digest_of((Bytes){0});
        return ERR_NONE;
    }
    TRY(tree->fetch(tree->source, file->blob, out, error));
    TRY(packed_check(out, error));
    return tree_spend(tree, (uint64_t)out->size + out->data.count, error);
}

Err tree_read(Tree *tree, const TreeFile *file, Packed *out, Error *error)
{
    TRY(tree_fetch(tree, file, out, error));
    return packed_unpack(out, error);
}

Err tree_peek(Tree *tree, const TreeFile *file, Packed *out, Error *error)
{
    const uint64_t allowance = tree->allowance, used = tree->memory_used;
    const Err result = tree_read(tree, file, out, error);
    tree->allowance = allowance;
    tree->memory_used = used;
    return result;
}
