#include "net/gallery_items.h"

#include "base/text.h"
#include "net/transport/notice.h"

#include <inttypes.h>
#include <sodium.h>

enum { MOST_COMMENTS = 100, MOST_ROUNDS = 20 };

void answer_text(const json_t *object, const char *key, char *out, size_t room)
{
    const char *text = json_string_value(json_object_get(object, key));
    char *line = text_copy(text ? text : "");
    for (char *at = line; (at = strchr(at, '\n'));)
        *at = ' ';
    printable_copy(out, room, line);
    free(line);
}
#define READ_TEXT(object, key, field) answer_text(object, key, field, sizeof(field))

int64_t answer_number(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

json_t *json_of_printable(const char *text)
{
    json_t *value = text ? json_string(text) : NULL;
    if (value || !text)
        return value;
    char *mended = text_copy(text);
    text_make_printable(mended);
    value = json_string(mended);
    free(mended);
    return value;
}

static GalleryAuthor author_of(const json_t *object)
{
    GalleryAuthor author;
    READ_TEXT(object, "author", author.name);
    READ_TEXT(object, "author_key", author.key.text);
    return author;
}

static Err read_item(const json_t *from, GalleryItem *out, Error *error)
{
    GalleryItem item = {answer_number(from, "id"),
                        answer_number(from, "version"),
                        answer_number(from, "bytes"),
                        answer_number(from, "bricks"),
                        answer_number(from, "scripts"),
                        answer_number(from, "score"),
                        answer_number(from, "downloads"),
                        answer_number(from, "comments"),
                        answer_number(from, "updated_at"),
                        answer_number(from, "my_vote"),
                        .author = author_of(from),
                        .has_thumbnail = json_is_true(json_object_get(from, "has_thumbnail"))};
    READ_TEXT(from, "kind", item.kind);
    READ_TEXT(from, "title", item.title);
    READ_TEXT(from, "description", item.description);
    READ_TEXT(from, "sha256", item.sha256.text);
    for (size_t i = 0; i < GALLERY_TAGS; i++) {
        const char *tag = json_string_value(json_array_get(json_object_get(from, "tags"), i));
        const size_t length = strlen(item.tags);
        if (tag)
            snprintf(item.tags + length, sizeof item.tags - length, "%s%.*s", length ? ", " : "",
                     GALLERY_TAG_BYTES, tag);
    }
    text_make_printable(item.tags);
    if (item.id <= 0 || item.version <= 0 || item.bytes <= 0 || item.bytes > GALLERY_FILE_BYTES ||
        item.bricks < 0 || item.downloads < 0 || !text_is_hex(item.sha256.text, 64))
        return error_set(error, ERR_CORRUPT, "the gallery describes an item that cannot be");
    *out = item;
    return ERR_NONE;
}

json_t *gallery_item_json(const GalleryItem *item)
{
    return json_pack("{sI ss ss ss ss ss sI sI ss sI sI sI sI}", "id", (json_int_t)item->id, "kind",
                     item->kind, "title", item->title, "description", item->description, "author",
                     item->author.name, "author_key", item->author.key.text, "version",
                     (json_int_t)item->version, "bytes", (json_int_t)item->bytes, "sha256", item->sha256.text,
                     "bricks", (json_int_t)item->bricks, "score", (json_int_t)item->score, "downloads",
                     (json_int_t)item->downloads, "comments", (json_int_t)item->comments);
}

static Err add_page(const GalleryLink *link, const GalleryQuery *query, GalleryPage *out, Error *error)
{
    const char *const pairs[][2] = {{"q", query->words},    {"kind", query->kind},
                                    {"tag", query->tag},    {"author", query->author},
                                    {"sort", query->order}, {"cursor", out->next.text}};
    const size_t wanted = (size_t)query->count - out->items.count;
    char *path = text_format("/items?limit=%zu", wanted);
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        if (!pairs[i][1] || !*pairs[i][1])
            continue;
        char *before = path, *value = url_escaped(pairs[i][1]);
        path = text_format("%s&%s=%s", before, pairs[i][0], value);
        free(value);
        free(before);
    }
    json_t *answer = NULL;
    Err result = gallery_ask(link, "GET", path, NULL, &answer, error);
    const json_t *items = json_object_get(answer, "items");
    if (!result && !json_is_array(items))
        result = error_set(error, ERR_CORRUPT, "%s does not answer as a gallery does", link->url.text);
    for (size_t i = 0; !result && i < json_array_size(items) && i < wanted; i++) {
        GalleryItem item;
        if (!(result = read_item(json_array_get(items, i), &item, error)))
            array_push(&out->items, item);
    }
    READ_TEXT(answer, "next", out->next.text);
    json_decref(answer);
    free(path);
    return result;
}

// A gallery ends a page early when it has looked through enough.
Err gallery_search(const GalleryLink *link, GalleryQuery query, GalleryPage *out, Error *error)
{
    out->next = query.cursor;
    for (int round = 0;
         !round || (round < MOST_ROUNDS && *out->next.text && (int)out->items.count < query.count); round++)
        TRY(add_page(link, &query, out, error));
    return ERR_NONE;
}

static Err ask_for_item(const GalleryLink *link, const char *method, const char *path, json_t *body,
                        GalleryItem *out, Error *error)
{
    json_t *answer = NULL;
    TRY(gallery_ask(link, method, path, body, &answer, error));
    const Err result = read_item(answer, out, error);
    json_decref(answer);
    return result;
}

Err gallery_look_up(const GalleryLink *link, int64_t id, int64_t version, GalleryItem *out, Error *error)
{
    char path[80];
    snprintf(path, sizeof path, "/items/%" PRId64 "?version=%" PRId64, id, version);
    return ask_for_item(link, "GET", path, NULL, out, error);
}

Err gallery_download(const GalleryLink *link, const GalleryItem *item, Buffer *out, Error *error)
{
    char path[80];
    snprintf(path, sizeof path, "/items/%" PRId64 "/file?version=%" PRId64, item->id, item->version);
    TRY(gallery_fetch(link, path, (size_t)item->bytes, out, error));
    if (strcmp(sha256_text(buffer_bytes(out)).text, item->sha256.text) == 0)
        return ERR_NONE;
    array_free(out);
    return error_set(error, ERR_CORRUPT, "the file is not the one that the gallery lists: its hash differs");
}

Err gallery_thumbnail(const GalleryLink *link, const GalleryItem *item, Buffer *out, Error *error)
{
    char path[80];
    snprintf(path, sizeof path, "/items/%" PRId64 "/thumbnail?version=%" PRId64, item->id, item->version);
    return gallery_fetch(link, path, GALLERY_PICTURE_BYTES, out, error);
}

static json_t *json_of_base64(Bytes bytes)
{
    if (!bytes.size)
        return NULL;
    const size_t room = sodium_base64_encoded_len(bytes.size, sodium_base64_VARIANT_ORIGINAL);
    char *text =
        sodium_bin2base64(mem_alloc(room, 1), room, bytes.data, bytes.size, sodium_base64_VARIANT_ORIGINAL);
    json_t *value = json_string_nocheck(text);
    free(text);
    return value;
}

static json_t *json_of_tags(const char *text)
{
    json_t *tags = text ? json_array() : NULL;
    for (size_t length; text && (length = strcspn(text += strspn(text, ", #"), ", ")); text += length) {
        char *tag = text_from_bytes(text, length);
        json_array_append_new(tags, json_of_printable(tag));
        free(tag);
    }
    return tags;
}

Err gallery_publish(const GalleryLink *link, const GalleryOffer *offer, GalleryItem *out, Error *error)
{
    if (offer->file.size > GALLERY_FILE_BYTES)
        return error_set(error, ERR_LIMIT, "a gallery takes files of at most %d MiB",
                         GALLERY_FILE_BYTES >> 20);
    char path[64] = "/items";
    if (offer->id)
        snprintf(path, sizeof path, "/items/%" PRId64 "/versions", offer->id);
    json_t *body =
        json_pack("{ss so* so* so* so* so* so*}", "kind", offer->kind, "title",
                  json_of_printable(offer->title), "description", json_of_printable(offer->description),
                  "author", json_of_printable(offer->author), "tags", json_of_tags(offer->tags), "file",
                  json_of_base64(offer->file), "thumbnail", json_of_base64(offer->thumbnail));
    return ask_for_item(link, "POST", path, body, out, error);
}

Err gallery_comments(const GalleryLink *link, int64_t id, GalleryComments *out, Error *error)
{
    char path[80];
    snprintf(path, sizeof path, "/items/%" PRId64 "/comments?limit=%d", id, MOST_COMMENTS);
    json_t *answer = NULL;
    TRY(gallery_ask(link, "GET", path, NULL, &answer, error));
    const json_t *list = json_object_get(answer, "comments");
    for (size_t i = 0; i < json_array_size(list) && i < MOST_COMMENTS; i++) {
        const json_t *each = json_array_get(list, i);
        GalleryComment comment = {answer_number(each, "id"), author_of(each), ""};
        READ_TEXT(each, "text", comment.text);
        array_push(out, comment);
    }
    json_decref(answer);
    return ERR_NONE;
}
