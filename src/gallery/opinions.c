// Votes and comments.
#include "gallery/index.h"
#include "gallery/request.h"

Err set_vote(Request *request, Error *error)
{
    Db *db = request->db;
    const char *voter = request->signature.signer.text;
    json_int_t vote = 2; // so that it must be given
    TRY(item_find(request, &(json_t *){NULL}, error));
    TRY(body_number(request, "vote", -1, 1, &vote, error));
    const json_int_t before =
        row_number(DB_ROW(db, "DELETE FROM votes WHERE item = $1 AND voter = $2 RETURNING vote", "Is",
                          request->id, voter),
                   "vote");
    if (vote)
        DB_ROWS(db, "INSERT INTO votes VALUES ($1, $2, $3)", "IsI", request->id, voter, vote);
    DB_ROWS(db, "UPDATE items SET score = score + $2 WHERE id = $1", "II", request->id, vote - before);
    index_rank(db, request->id);
    return show_item(request, error);
}

Err list_comments(Request *request, Error *error)
{
    json_int_t limit = 50, cursor = INT64_MAX;
    TRY(item_find(request, &(json_t *){NULL}, error));
    TRY(query_number(request, "limit", 1, 100, &limit, error));
    TRY(query_number(request, "cursor", 1, INT64_MAX, &cursor, error));
    reply_with_page(request, "comments",
                    DB_ROWS(request->db,
                            "SELECT * FROM comments WHERE item = $1 AND id < $2 ORDER BY id DESC LIMIT $3",
                            "III", request->id, cursor, limit + 1),
                    limit);
    return ERR_NONE;
}

Err add_comment(Request *request, Error *error)
{
    Db *db = request->db;
    const char *text = "", *author = "";
    TRY(item_find(request, &(json_t *){NULL}, error));
    TRY(body_text(request, "text", GALLERY_TEXT_BYTES, TEXT_NEEDED | TEXT_HAS_LINES, &text, error));
    TRY(body_text(request, "author", GALLERY_NAME_BYTES, TEXT_NEEDED, &author, error));
    const json_int_t id = db_next_id(db, "comments");
    DB_ROWS(db, "UPDATE items SET comments = comments + 1 WHERE id = $1", "I", request->id);
    request->reply.json =
        json_incref(DB_ROW(db, "INSERT INTO comments VALUES ($1, $2, $3, $4, $5, $6) RETURNING *", "IIsssI",
                           id, request->id, author, request->signature.signer.text, text, request->now));
    request->reply.status = 201;
    return ERR_NONE;
}

Err delete_comment(Request *request, Error *error)
{
    const json_t *comment = DB_ROW(
        request->db, "DELETE FROM comments WHERE id = $1 RETURNING item, author_key", "I", request->id);
    if (!comment)
        return error_set(error, ERR_MISSING, "there is no comment %lld", request->id);
    TRY(request_needs_right_to(request, comment, error));
    DB_ROWS(request->db, "UPDATE items SET comments = comments - 1 WHERE id = $1", "I",
            row_number(comment, "item"));
    DB_ROWS(request->db, "DELETE FROM reports WHERE item = $1 AND comment = $2", "II",
            row_number(comment, "item"), request->id);
    return ERR_NONE;
}
