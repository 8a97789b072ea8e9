// Adding, changing and deleting items.
#include "base/text.h"
#include "gallery/files.h"
#include "gallery/index.h"
#include "gallery/request.h"
#include "gallery/terms.h"

enum { MOST_VERSIONS = 100, AUTHOR_MIB = 1024 };

static Err add_tag(const json_t *value, json_t *distinct, Error *error)
{
    char *tag = json_is_string(value) ? tag_of(json_string_value(value)) : NULL;
    const bool fits = tag && strlen(tag) <= GALLERY_TAG_BYTES;
    if (fits)
        terms_add(distinct, "", tag);
    free(tag);
    return fits ? ERR_NONE
                : error_set(error, ERR_INVALID, "a tag has up to %d letters, digits and hyphens",
                            GALLERY_TAG_BYTES);
}

static Err read_tags(const json_t *tags, Caption *caption, Error *error)
{
    if (!json_is_array(tags) || json_array_size(tags) > GALLERY_TAGS)
        return error_set(error, ERR_INVALID, "tags must be a list of at most %d", GALLERY_TAGS);
    json_t *distinct = json_array();
    Err result = ERR_NONE;
    for (size_t i = 0; !result && i < json_array_size(tags); i++)
        result = add_tag(json_array_get(tags, i), distinct, error);
    *caption->tags = 0;
    for (size_t i = 0, length = 0; i < json_array_size(distinct); i++)
        length += (size_t)snprintf(caption->tags + length, sizeof caption->tags - length, "%s%s",
                                   i ? " " : "", json_string_value(json_array_get(distinct, i)));
    json_decref(distinct);
    return result;
}

// What the request leaves out stays as `item` has it, which may be NULL.
static Err read_caption(const Request *request, const json_t *item, Caption *out, Error *error)
{
    *out = (Caption){row_text(item, "title"), row_text(item, "description"), row_text(item, "author"),
                     request->signature.signer.text, ""};
    snprintf(out->tags, sizeof out->tags, "%s", row_text(item, "tags"));
    TRY(body_text(request, "title", GALLERY_TITLE_BYTES, TEXT_NEEDED, &out->title, error));
    TRY(body_text(request, "description", GALLERY_TEXT_BYTES, TEXT_HAS_LINES, &out->description, error));
    if (!item || strcmp(row_text(item, "author_key"), out->author_key) == 0)
        TRY(body_text(request, "author", GALLERY_NAME_BYTES, TEXT_NEEDED, &out->author, error));
    const json_t *tags = json_object_get(request->body, "tags");
    return tags ? read_tags(tags, out, error) : ERR_NONE;
}

static Err find_own(Request *request, json_t **item, Error *error)
{
    TRY(item_find(request, item, error));
    return request_needs_right_to(request, *item, error);
}

// What can be refused without reading the file.
static Err judge_beforehand(Request *request, Error *error)
{
    json_t *item = NULL;
    const char *kind = "";
    if (request->id)
        TRY(find_own(request, &item, error));
    TRY(read_caption(request, item, &(Caption){0}, error));
    TRY(body_text(request, "kind", 16, TEXT_OPTIONAL, &kind, error));
    request->upload.kind = exhibit_kind_find(item ? row_text(item, "kind") : kind);
    return *kind && exhibit_kind_find(kind) == EXHIBIT_KIND_COUNT
               ? error_set(error, ERR_INVALID, "kind is world, prefab, microchip, mode, outfit or pack")
               : ERR_NONE;
}

Err prepare_upload(Request *request, Error *error)
{
    Upload *upload = &request->upload;
    request->db = db_borrow(request->gallery->database);
    const Err result = judge_beforehand(request, error);
    TRY(db_give_back(request->db, false, error));
    TRY(result);
    TRY(body_base64(request, "file", GALLERY_FILE_BYTES, &upload->file, error));
    TRY(body_base64(request, "thumbnail", GALLERY_PICTURE_BYTES, &upload->thumbnail, error));
    json_object_del(request->body, "file");
    if (!upload->file.count)
        return error_set(error, ERR_INVALID, "file must not be empty");
    if (upload->thumbnail.count)
        TRY(thumbnail_check(buffer_bytes(&upload->thumbnail), error));
    return upload_inspect(request->gallery, upload, error);
}

static void insert_version(Db *db, json_int_t id, json_int_t version, const Upload *upload, json_int_t now)
{
    const KeyText picture =
        upload->thumbnail.count ? sha256_text(buffer_bytes(&upload->thumbnail)) : (KeyText){""};
    files_put(db, upload->hash, buffer_bytes(&upload->file));
    if (*picture.text)
        files_put(db, picture, buffer_bytes(&upload->thumbnail));
    DB_ROWS(db, "INSERT INTO versions VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)", "IIsIssIIII", id,
            version, upload->hash.text, (json_int_t)upload->file.count, upload->format, picture.text,
            upload->bricks, upload->entities, upload->scripts, now);
    DB_ROWS(db, "UPDATE items SET latest_version = $2 WHERE id = $1", "II", id, version);
}

json_int_t item_insert(Db *db, const Caption *caption, const Upload *upload, json_int_t now)
{
    const json_int_t id = db_next_id(db, "items");
    DB_ROWS(db,
            "INSERT INTO items (id, kind, title, description, tags, author, author_key, created_at) VALUES "
            "($1, $2, $3, $4, $5, $6, $7, $8)",
            "IssssssI", id, exhibit_kind_name(upload->kind).key, caption->title, caption->description,
            caption->tags, caption->author, caption->author_key, now);
    insert_version(db, id, 1, upload, now);
    index_add(db, id);
    return id;
}

static Err check_room(const Request *request, Error *error)
{
    const json_t *used = DB_ROW(
        request->db, "SELECT sum(bytes) AS bytes FROM items JOIN versions ON item = id WHERE author_key = $1",
        "s", request->signature.signer.text);
    return (uint64_t)row_number(used, "bytes") + request->upload.file.count > (uint64_t)AUTHOR_MIB << 20
               ? error_set(error, ERR_LIMIT, "an author's files may take %d MiB in all", AUTHOR_MIB)
               : ERR_NONE;
}

Err add_item(Request *request, Error *error)
{
    Caption caption;
    TRY(read_caption(request, NULL, &caption, error));
    TRY(check_room(request, error));
    request->id = item_insert(request->db, &caption, &request->upload, request->now);
    TRY(show_item(request, error));
    request->reply.status = 201;
    return ERR_NONE;
}

Err change_item(Request *request, Error *error)
{
    json_t *item;
    Caption caption;
    TRY(find_own(request, &item, error));
    TRY(read_caption(request, item, &caption, error));
    index_remove(request->db, request->id);
    DB_ROWS(request->db,
            "UPDATE items SET title = $2, description = $3, tags = $4, author = $5 WHERE id = $1", "Issss",
            request->id, caption.title, caption.description, caption.tags, caption.author);
    index_add(request->db, request->id);
    return show_item(request, error);
}

Err add_version(Request *request, Error *error)
{
    json_t *item;
    TRY(find_own(request, &item, error));
    TRY(check_room(request, error));
    if (row_number(item, "version") >= MOST_VERSIONS)
        return error_set(error, ERR_LIMIT, "an item has at most %d versions", MOST_VERSIONS);
    if (!request->upload.thumbnail.count)
        files_get_part(request->db, row_text(item, "thumbnail"), 0, &request->upload.thumbnail);
    insert_version(request->db, request->id, row_number(item, "version") + 1, &request->upload, request->now);
    TRY(change_item(request, error));
    request->reply.status = 201;
    return ERR_NONE;
}

Err delete_item(Request *request, Error *error)
{
    static const char *const deletions[] = {
        "DELETE FROM items WHERE id = $1", "DELETE FROM votes WHERE item = $1",
        "DELETE FROM comments WHERE item = $1", "DELETE FROM reports WHERE item = $1"};
    TRY(find_own(request, &(json_t *){NULL}, error));
    index_remove(request->db, request->id);
    for (size_t i = 0; i < COUNT_OF(deletions); i++)
        DB_ROWS(request->db, deletions[i], "I", request->id);
    const json_t *versions = DB_ROWS(
        request->db, "DELETE FROM versions WHERE item = $1 RETURNING sha256, thumbnail", "I", request->id);
    for (size_t i = 0; i < json_array_size(versions); i++) {
        files_drop_unused(request->db, row_text(json_array_get(versions, i), "sha256"));
        files_drop_unused(request->db, row_text(json_array_get(versions, i), "thumbnail"));
    }
    return ERR_NONE;
}
