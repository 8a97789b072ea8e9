// Finding, showing and sending items.
#include "base/text.h"
#include "gallery/files.h"
#include "gallery/index.h"
#include "gallery/request.h"
#include "gallery/terms.h"

#include <ctype.h>
#include <strings.h>

enum { USUAL_PAGE = 24, LONGEST_PAGE = 100, MOST_TERMS = 16, MOST_QUERY_BYTES = 300 };

#define ITEMS_WITH_VERSIONS \
    "SELECT id, kind, title, description, tags, author, author_key, created_at, latest_version, score, " \
    "downloads, comments, hidden, version, sha256, bytes, format, thumbnail, bricks, entities, scripts, " \
    "updated_at FROM items JOIN versions ON item = id "

Err request_needs_right_to(const Request *request, const json_t *row, Error *error)
{
    return request->is_moderator || strcmp(row_text(row, "author_key"), request->signature.signer.text) == 0
               ? ERR_NONE
               : error_set(error, ERR_DENIED, "only its author or a moderator may change it");
}

Err item_find(Request *request, json_t **out, Error *error)
{
    json_int_t version = 0;
    if (!request_is_write(request))
        TRY(query_number(request, "version", 0, INT32_MAX, &version, error));
    *out = version ? DB_ROW(request->db, ITEMS_WITH_VERSIONS "WHERE id = $1 AND version = $2", "II",
                            request->id, version)
                   : DB_ROW(request->db, ITEMS_WITH_VERSIONS "WHERE id = $1 AND version = latest_version",
                            "I", request->id);
    if (*out && (!row_number(*out, "hidden") || request_needs_right_to(request, *out, NULL) == ERR_NONE))
        return ERR_NONE;
    return version
               ? error_set(error, ERR_MISSING, "there is no version %lld of item %lld", version, request->id)
               : error_set(error, ERR_MISSING, "there is no item %lld", request->id);
}

void item_describe(json_t *row)
{
    json_t *tags = json_array();
    const char *text = row_text(row, "tags");
    for (size_t length; (length = strcspn(text += *text == ' ', " ")); text += length)
        json_array_append_new(tags, json_stringn(text, length));
    json_object_set_new(row, "tags", tags);
    json_object_set_new(row, "has_thumbnail", json_boolean(*row_text(row, "thumbnail")));
    json_object_del(row, "thumbnail");
    row_make_flag(row, "hidden");
}

static Err read_terms(const Request *request, json_t *terms, Error *error)
{
    const char *words = query_text(request, "q"), *kind = query_text(request, "kind"),
               *author = query_text(request, "author");
    if (strlen(words) > MOST_QUERY_BYTES)
        return error_set(error, ERR_INVALID, "a search has at most %d bytes", MOST_QUERY_BYTES);
    terms_add_words(terms, words);
    if (json_array_size(terms) > MOST_TERMS)
        return error_set(error, ERR_INVALID, "a search has at most %d words", MOST_TERMS);
    if (*kind && exhibit_kind_find(kind) == EXHIBIT_KIND_COUNT)
        return error_set(error, ERR_INVALID, "kind is world, prefab, microchip, mode, outfit or pack");
    if (*kind)
        terms_add(terms, TERM_KIND, exhibit_kind_name(exhibit_kind_find(kind)).key);
    if (*author)
        terms_add(terms, TERM_AUTHOR, author);
    char *tag = tag_of(query_text(request, "tag"));
    if (*query_text(request, "tag"))
        terms_add(terms, TERM_TAG, tag ? tag : "");
    free(tag);
    if (!json_array_size(terms)) // a search of signs alone finds nothing
        terms_add(terms, TERM_ALL, words + strspn(words, " "));
    return ERR_NONE;
}

static Err read_place(const Request *request, Order *order, Place *place, Error *error)
{
    const char *sort = query_text(request, "sort"), *cursor = query_text(request, "cursor");
    for (*order = 0; *sort && strcasecmp(sort, order_key(*order)) != 0;)
        if (++*order == ORDER_COUNT)
            return error_set(error, ERR_INVALID, "sort is hot, top or new");
    *place = FIRST_PLACE;
    if (!*cursor)
        return ERR_NONE;
    char *end;
    place->rank = strtoll(cursor + 1, &end, 10);
    place->id = *end == '_' ? strtoll(end + 1, &end, 10) : 0;
    return *cursor == *order_key(*order) && !*end && place->id > 0
               ? ERR_NONE
               : error_set(error, ERR_INVALID, "that is no cursor of this listing");
}

// In the order of the ids, less any that have gone meanwhile.
static json_t *items_of(Db *db, json_t *ids)
{
    json_t *items = json_array();
    if (!json_array_size(ids))
        return items;
    char *list = sql_list(1, json_array_size(ids), "", ""),
         *sql = text_format(
             ITEMS_WITH_VERSIONS "WHERE id IN (%s) AND version = latest_version AND hidden = 0", list);
    const json_t *rows = db_run(db, sql, json_incref(ids));
    json_t *ordered[LONGEST_PAGE] = {0};
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_int_t id = row_number(json_array_get(rows, i), "id");
        for (size_t place = 0; place < json_array_size(ids); place++)
            if (json_integer_value(json_array_get(ids, place)) == id)
                ordered[place] = json_array_get(rows, i);
    }
    for (size_t i = 0; i < LONGEST_PAGE; i++) {
        if (!ordered[i])
            continue;
        item_describe(ordered[i]);
        json_array_append(items, ordered[i]);
    }
    free(sql);
    free(list);
    return items;
}

Err list_items(Request *request, Error *error)
{
    json_int_t limit = USUAL_PAGE;
    Order order;
    Place place;
    TRY(query_number(request, "limit", 1, LONGEST_PAGE, &limit, error));
    TRY(read_place(request, &order, &place, error));
    json_t *terms = json_array();
    const Err result = read_terms(request, terms, error);
    if (!result) {
        json_t *ids = index_find(request->db, terms, order, (size_t)limit, &place);
        request->reply.json = json_pack(
            "{so so}", "items", items_of(request->db, ids), "next",
            place.id ? json_sprintf("%c%lld_%lld", *order_key(order), place.rank, place.id) : json_null());
        json_decref(ids);
    }
    json_decref(terms);
    return result;
}

Err list_tags(Request *request, Error *error)
{
    (void)error;
    request->reply.json = json_pack("{sO}", "tags", index_popular_tags(request->db));
    return ERR_NONE;
}

Err show_item(Request *request, Error *error)
{
    json_t *item;
    TRY(item_find(request, &item, error));
    item_describe(item);
    const char *signer = request->signature.signer.text;
    if (*signer)
        json_object_set_new(item, "my_vote",
                            json_integer(row_number(
                                DB_ROW(request->db, "SELECT vote FROM votes WHERE item = $1 AND voter = $2",
                                       "Is", request->id, signer),
                                "vote")));
    request->reply.json = json_incref(item);
    return ERR_NONE;
}

Err list_versions(Request *request, Error *error)
{
    TRY(item_find(request, &(json_t *){NULL}, error));
    request->reply.json =
        json_pack("{sO}", "versions",
                  DB_ROWS(request->db,
                          "SELECT version, sha256, bytes, format, bricks, entities, scripts, updated_at FROM "
                          "versions WHERE item = $1 ORDER BY version DESC",
                          "I", request->id));
    return ERR_NONE;
}

// It goes into a header, so it keeps only plain letters and digits.
static void name_file(const json_t *item, Reply *reply)
{
    char stem[60];
    size_t length = 0;
    for (const uint8_t *at = (const uint8_t *)row_text(item, "title"); *at && length < sizeof stem - 1; at++)
        if (*at < 128 && isalnum(*at))
            stem[length++] = (char)*at;
        else if (length && stem[length - 1] != '-')
            stem[length++] = '-';
    stem[length - (length && stem[length - 1] == '-')] = 0;
    snprintf(reply->file_name, sizeof reply->file_name, "%s.%s", *stem ? stem : row_text(item, "kind"),
             row_text(item, "format"));
}

Err send_file(Request *request, Error *error)
{
    json_t *item;
    TRY(item_find(request, &item, error));
    if (strcmp(request->method, "GET") == 0)
        DB_ROWS(request->db, "UPDATE items SET downloads = downloads + 1 WHERE id = $1", "I", request->id);
    snprintf(request->reply.file.text, sizeof(KeyText), "%s", row_text(item, "sha256"));
    request->reply.file_bytes = (uint64_t)row_number(item, "bytes");
    name_file(item, &request->reply);
    return ERR_NONE;
}

Err send_thumbnail(Request *request, Error *error)
{
    _Static_assert((int)GALLERY_PICTURE_BYTES <= FILE_PART_BYTES, "it is one part");
    json_t *item;
    TRY(item_find(request, &item, error));
    files_get_part(request->db, row_text(item, "thumbnail"), 0, &request->reply.bytes);
    request->reply.type = "image/png";
    request->reply.is_lasting = !row_number(item, "hidden");
    return request->reply.bytes.count ? ERR_NONE : error_set(error, ERR_MISSING, "it has no thumbnail");
}
