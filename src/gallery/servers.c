// The list of servers. Each is listed at the address that it calls from, so none can send players to a
// stranger.
#include "gallery/request.h"
#include "net/server_list.h"

enum { LONGEST_SECONDS = 180, MOST_AT_AN_ADDRESS = 16 };

Err list_servers(Request *request, Error *error)
{
    (void)error;
    json_t *rows =
        DB_ROWS(request->db,
                "SELECT signer AS key, address, port, name, mode, players, max_players, password, protocol, "
                "expires_at FROM servers WHERE expires_at > $1 ORDER BY players DESC, signer LIMIT $2",
                "Ii", request->now, SERVER_LIST_MOST);
    for (size_t i = 0; i < json_array_size(rows); i++)
        row_make_flag(json_array_get(rows, i), "password");
    request->reply.json = json_pack("{sO}", "servers", rows);
    return ERR_NONE;
}

Err announce_server(Request *request, Error *error)
{
    Db *db = request->db;
    const char *name = "", *mode = "", *signer = request->signature.signer.text;
    json_int_t port = 0, players = 0, most = 0, protocol = 0, seconds = LONGEST_SECONDS;
    TRY(body_text(request, "name", GALLERY_NAME_BYTES, TEXT_NEEDED, &name, error));
    TRY(body_text(request, "mode", GALLERY_NAME_BYTES, TEXT_OPTIONAL, &mode, error));
    TRY(body_number(request, "port", 1, UINT16_MAX, &port, error));
    TRY(body_number(request, "players", 0, UINT16_MAX, &players, error));
    TRY(body_number(request, "max_players", 1, UINT16_MAX, &most, error));
    TRY(body_number(request, "protocol", 1, UINT16_MAX, &protocol, error));
    TRY(body_number(request, "seconds", 1, LONGEST_SECONDS, &seconds, error));
    if (strchr(request->address, ':'))
        return error_set(error, ERR_INVALID, "a server must announce itself over IPv4");
    DB_ROWS(db, "DELETE FROM servers WHERE expires_at <= $1 OR signer = $2", "Is", request->now, signer);
    if (row_number(
            DB_ROW(db, "SELECT count(*) AS servers FROM servers WHERE address = $1", "s", request->address),
            "servers") >= MOST_AT_AN_ADDRESS)
        return REFUSE(request, 429, error, "at most %d servers are listed for one address",
                      MOST_AT_AN_ADDRESS);
    request->reply.json = json_incref(DB_ROW(
        db,
        "INSERT INTO servers VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) RETURNING address, expires_at",
        "ssIssIIiII", signer, request->address, port, name, mode, players, most,
        json_is_true(json_object_get(request->body, "password")), protocol, request->now + seconds));
    return ERR_NONE;
}

Err withdraw_server(Request *request, Error *error)
{
    (void)error;
    DB_ROWS(request->db, "DELETE FROM servers WHERE signer = $1", "s", request->signature.signer.text);
    return ERR_NONE;
}
