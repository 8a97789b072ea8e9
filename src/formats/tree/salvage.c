#include "formats/tree/salvage.h"

#include "base/text.h"
#include "formats/tree/known_types.h"
#include "formats/tree/paths.h"

enum { MOST_ATTEMPTS = 32 }; // each finds one file whose hash is right, but whose content is not

typedef struct {
    Tree *tree;
    Map whole_blobs;
    DamageList *damage;
} Salvage;

static Err verify_hash(Salvage *salvage, const TreeFile *file, Error *error)
{
    if (map_get(&salvage->whole_blobs, (uint64_t)file->blob) != MAP_NONE)
        return ERR_NONE;
    Packed content;
    const Err result = tree_peek(salvage->tree, file, &content, error);
    packed_free(&content);
    if (!result)
        map_put(&salvage->whole_blobs, (uint64_t)file->blob, 0);
    return result;
}

// PART_COUNT for a file that needs no schema.
static Part part_of(const char *path)
{
    static const Part of_chunks[CHUNK_FILE_COUNT] = {PART_BRICKS, PART_COUNT,    PART_COMPONENTS, PART_COUNT,
                                                     PART_WIRES,  PART_ENTITIES, PART_COUNT};
    ChunkFile kind;
    ChunkKey chunk;
    return path_is_chunk(path, &kind, &chunk)       ? of_chunks[kind]
           : path_is_chunk_index(path, &chunk.grid) ? PART_CHUNK_INDEX
           : strcmp(path, PATH_ENTITY_INDEX) == 0   ? PART_ENTITY_INDEX
           : strcmp(path, PATH_OWNERS) == 0         ? PART_OWNERS
           : strcmp(path, PATH_GLOBAL_DATA) == 0    ? PART_GLOBAL_DATA
                                                    : PART_COUNT;
}

static Err verify(Salvage *salvage, const char *path, const TreeFile *file, Error *error)
{
    TRY(verify_hash(salvage, file, error));
    const Part part = part_of(path);
    const TreeFile *schema =
        part < PART_COUNT ? tree_schema_of(salvage->tree, part_schema_path(part), file) : NULL;
    return schema && verify_hash(salvage, schema, NULL) != ERR_NONE
               ? error_set(error, ERR_CORRUPT, "its schema is damaged")
               : ERR_NONE;
}

static void note(Salvage *salvage, const char *path, const Error *cause, Remedy remedy, int64_t saved_at)
{
    const Damage damage = {text_copy(path), text_copy(cause->message), remedy, saved_at};
    text_make_printable(damage.path);
    array_push(salvage->damage, damage);
}

static const PastFile *older_than(const Tree *tree, const PastFile *past)
{
    return past->earlier == MAP_NONE ? NULL : &tree->past.items[past->earlier];
}

static const PastFile *newest_whole(Salvage *salvage, const char *path, int64_t since)
{
    for (const PastFile *past = tree_past_of(salvage->tree, path); past;
         past = older_than(salvage->tree, past))
        if (past->is_of_this_world && past->file.created_at >= since &&
            verify(salvage, path, &past->file, NULL) == ERR_NONE)
            return past;
    return NULL;
}

static void lose(Tree *tree, const char *path)
{
    if (tree_find(tree, path))
        tree_put(tree, path, (TreeFile){.state = TREE_FILE_LOST});
}

// Makes the file what it was at that moment, which may be absent.
static void turn_back(Salvage *salvage, const char *path, int64_t moment)
{
    Tree *tree = salvage->tree;
    const TreeFile *found = tree_find(tree, path);
    found = found && found->created_at <= moment ? found : NULL;
    for (const PastFile *past = tree_past_of(tree, path); past && !found; past = older_than(tree, past))
        found = past->file.created_at <= moment && moment < past->deleted_at ? &past->file : NULL;
    Error cause;
    if (found && verify(salvage, path, found, &cause) == ERR_NONE) {
        tree_put(tree, path, (TreeFile){found->blob, found->created_at, TREE_FILE_OLDER});
        return;
    }
    if (found)
        note(salvage, path, &cause, REMEDY_NONE, 0);
    lose(tree, path);
}

// Components and wires name bricks by their rows, so they hold only for the bricks that they were saved with.
static const PastFile *mend_chunk(Salvage *salvage, const char *path, ChunkFile kind, ChunkKey chunk)
{
    static const ChunkFile lasts[CHUNK_FILE_COUNT] = {[FILE_BRICKS] = FILE_WIRES,
                                                      [FILE_COMPONENTS] = FILE_COMPONENTS_SIDE,
                                                      [FILE_WIRES] = FILE_WIRES,
                                                      [FILE_ENTITIES] = FILE_ENTITIES_SIDE};
    const TreeFile *bricks = tree_find(salvage->tree, path_of_chunk(FILE_BRICKS, chunk).text);
    const bool needs_bricks = kind == FILE_COMPONENTS || kind == FILE_WIRES;
    // Side data holds only for the very file beside it.
    const PastFile *past = !lasts[kind] || (needs_bricks && !bricks)
                               ? NULL
                               : newest_whole(salvage, path, needs_bricks ? bricks->created_at : INT64_MIN);
    lose(salvage->tree, path);
    for (ChunkFile each = kind; past && each <= lasts[kind]; each++)
        turn_back(salvage, path_of_chunk(each, chunk).text, past->deleted_at - 1);
    return past;
}

static Err mend(Salvage *salvage, const char *path, const Error *cause, Error *error)
{
    Tree *tree = salvage->tree;
    ChunkFile kind;
    ChunkKey chunk;
    const bool is_index = part_of(path) == PART_CHUNK_INDEX || part_of(path) == PART_ENTITY_INDEX,
               was_older = tree_has_older(tree, path),
               is_schema = text_ends_with_any_case(path, ".schema") && path_is_generated(path);
    const PastFile *past = NULL;
    const bool may_turn_back = !is_index && !was_older && !is_schema;
    if (may_turn_back && path_is_chunk(path, &kind, &chunk))
        past = mend_chunk(salvage, path, kind, chunk);
    else if (may_turn_back && (past = newest_whole(salvage, path, INT64_MIN)))
        tree_put(tree, path, (TreeFile){past->file.blob, past->file.created_at, TREE_FILE_OLDER});
    else
        lose(tree, path);
    if (!past && part_of(path) == PART_GLOBAL_DATA)
        return error_set(error, ERR_CORRUPT, "%s is damaged, and nothing can be read without it: %s", path,
                         cause->message);
    note(salvage, path, cause,
         is_index ? REMEDY_REBUILT
         : past   ? REMEDY_OLDER
                  : REMEDY_NONE,
         past ? past->file.created_at : 0);
    return ERR_NONE;
}

static Err screen(Salvage *salvage, Progress progress, Error *error)
{
    const Tree *tree = salvage->tree;
    Error cause;
    for (size_t i = 0; i < tree->files.count; i++) {
        const Err result = tree->files.items[i].state == TREE_FILE_SOUND
                               ? verify(salvage, names_at(&tree->paths, i), &tree->files.items[i], &cause)
                               : ERR_NONE;
        if (result)
            TRY(mend(salvage, names_at(&tree->paths, i), &cause, error));
        progress_report(progress, (double)i, (double)tree->files.count);
    }
    for (const PastFile *past = tree->past.items; past < array_end(&tree->past); past++)
        if (verify_hash(salvage, &past->file, &cause) != ERR_NONE)
            note(salvage, names_at(&tree->past_paths, past->path), &cause, REMEDY_NEEDLESS,
                 past->file.created_at);
    return ERR_NONE;
}

// An entity may have moved on since an older chunk had it, and then that chunk must go, whichever was read
// second.
static const char *to_blame(const Tree *tree, const char *path)
{
    for (size_t i = 0; part_of(path) == PART_ENTITIES && i < tree->files.count; i++)
        if (tree->files.items[i].state == TREE_FILE_OLDER &&
            part_of(names_at(&tree->paths, i)) == PART_ENTITIES)
            return names_at(&tree->paths, i);
    return path;
}

// A loader's error begins with the path of its file. False if this one is about none.
static bool mend_after(Salvage *salvage, Error *error)
{
    const size_t length = strcspn(error->message, ": ");
    char *path = text_from_bytes(error->message, length);
    Error cause;
    error_record(&cause, error->code, "%s",
                 error->message[length] == ':' ? error->message + length + 2 : "it is missing");
    const bool is_listed = tree_find(salvage->tree, path),
               is_about_a_file = is_listed || path_is_chunk(path, &(ChunkFile){0}, &(ChunkKey){0});
    if (is_about_a_file && !is_listed) // so that it can be marked as lost
        tree_put(salvage->tree, path, (TreeFile){.blob = TREE_NO_BLOB});
    const bool goes_on =
        is_about_a_file && mend(salvage, to_blame(salvage->tree, path), &cause, error) == ERR_NONE;
    free(path);
    return goes_on;
}

Err tree_salvage(Tree *tree, const LoadOptions *options, World **out, LoadReport *report, Error *error)
{
    Salvage salvage = {tree, .damage = &report->damage};
    const uint64_t allowance = tree->allowance, used = tree->memory_used;
    Error failure;
    if (tree->is_list_damaged) {
        error_record(&failure, ERR_CORRUPT, "it breaks off");
        note(&salvage, "the list of files", &failure, tree->listed_until ? REMEDY_OLDER : REMEDY_NONE,
             tree->listed_until);
    }
    Err result = screen(&salvage, options->progress, &failure);
    for (int attempt = 1; !result; attempt++) {
        tree->allowance = allowance;
        tree->memory_used = used;
        if (!(result = tree_load(tree, options, out, report, &failure)) || result == ERR_LIMIT ||
            result == ERR_IO || result == ERR_UNSUPPORTED || attempt == MOST_ATTEMPTS ||
            !mend_after(&salvage, &failure))
            break;
        result = ERR_NONE;
    }
    map_free(&salvage.whole_blobs);
    return result ? error_set(error, result, "%s", failure.message) : ERR_NONE;
}
