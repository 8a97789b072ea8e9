// Reports, and what moderators do about them.
#include "gallery/index.h"
#include "gallery/request.h"

Err add_report(Request *request, Error *error)
{
    const char *reason = "";
    json_int_t comment = 0;
    TRY(item_find(request, &(json_t *){NULL}, error));
    TRY(body_text(request, "reason", GALLERY_TEXT_BYTES, TEXT_NEEDED | TEXT_HAS_LINES, &reason, error));
    TRY(body_number(request, "comment", 0, INT64_MAX, &comment, error));
    if (comment && !DB_ROW(request->db, "SELECT id FROM comments WHERE id = $1 AND item = $2", "II", comment,
                           request->id))
        return error_set(error, ERR_MISSING, "there is no comment %lld", comment);
    const json_int_t id = db_next_id(request->db, "reports");
    request->reply.json = json_incref(
        DB_ROW(request->db,
               "INSERT INTO reports VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (item, comment, reporter) DO "
               "UPDATE SET reason = $5 RETURNING id",
               "IIIssI", id, request->id, comment, request->signature.signer.text, reason, request->now));
    request->reply.status = 201;
    return ERR_NONE;
}

Err list_reports(Request *request, Error *error)
{
    json_int_t limit = 50, cursor = 0;
    TRY(query_number(request, "limit", 1, 100, &limit, error));
    TRY(query_number(request, "cursor", 1, INT64_MAX, &cursor, error));
    reply_with_page(request, "reports",
                    DB_ROWS(request->db,
                            "SELECT reports.*, title, author_key FROM reports JOIN items ON items.id = item "
                            "WHERE reports.id > $1 ORDER BY reports.id LIMIT $2",
                            "II", cursor, limit + 1),
                    limit);
    return ERR_NONE;
}

Err dismiss_report(Request *request, Error *error)
{
    return DB_ROW(request->db, "DELETE FROM reports WHERE id = $1 RETURNING id", "I", request->id)
               ? ERR_NONE
               : error_set(error, ERR_MISSING, "there is no report %lld", request->id);
}

Err set_hidden(Request *request, Error *error)
{
    TRY(item_find(request, &(json_t *){NULL}, error));
    index_remove(request->db, request->id);
    DB_ROWS(request->db, "UPDATE items SET hidden = $2 WHERE id = $1", "Ii", request->id,
            strcmp(request->method, "PUT") == 0);
    index_add(request->db, request->id);
    return show_item(request, error);
}

Err ban_author(Request *request, Error *error)
{
    const char *reason = "";
    TRY(body_text(request, "reason", 200, TEXT_NEEDED, &reason, error));
    DB_ROWS(request->db, "INSERT INTO bans VALUES ($1, $2) ON CONFLICT (signer) DO UPDATE SET reason = $2",
            "ss", request->key.text, reason);
    DB_ROWS(request->db, "DELETE FROM servers WHERE signer = $1", "s", request->key.text);
    return ERR_NONE;
}

Err pardon_author(Request *request, Error *error)
{
    return DB_ROW(request->db, "DELETE FROM bans WHERE signer = $1 RETURNING signer", "s", request->key.text)
               ? ERR_NONE
               : error_set(error, ERR_MISSING, "that key is not banned");
}
