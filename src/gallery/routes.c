// One row defines a route. docs/gallery-api.md describes each.
#include "base/text.h"
#include "formats/json_node.h"
#include "gallery/request.h"

enum { SMALL_BODY_BYTES = 16 << 10 };

struct Route {
    const char *method, *path; // # is a number, and * a key
    Handler *handle;
    bool is_for_moderators;
    Handler *prepare; // runs before, with no connection to the database held
};

static const Route routes[] = {
    {"GET", "/", .handle = front_page},
    {"GET", "/items/#", .handle = item_page},
    {"GET", "/style.css", .handle = send_style},
    {"GET", GALLERY_API "/items", .handle = list_items},
    {"POST", GALLERY_API "/items", add_item, .prepare = prepare_upload},
    {"GET", GALLERY_API "/items/#", .handle = show_item},
    {"PATCH", GALLERY_API "/items/#", .handle = change_item},
    {"DELETE", GALLERY_API "/items/#", .handle = delete_item},
    {"GET", GALLERY_API "/items/#/versions", .handle = list_versions},
    {"POST", GALLERY_API "/items/#/versions", add_version, .prepare = prepare_upload},
    {"GET", GALLERY_API "/items/#/file", .handle = send_file},
    {"GET", GALLERY_API "/items/#/thumbnail", .handle = send_thumbnail},
    {"GET", GALLERY_API "/tags", .handle = list_tags},
    {"PUT", GALLERY_API "/items/#/vote", .handle = set_vote},
    {"GET", GALLERY_API "/items/#/comments", .handle = list_comments},
    {"POST", GALLERY_API "/items/#/comments", .handle = add_comment},
    {"DELETE", GALLERY_API "/comments/#", .handle = delete_comment},
    {"POST", GALLERY_API "/items/#/reports", .handle = add_report},
    {"GET", GALLERY_API "/reports", list_reports, .is_for_moderators = true},
    {"DELETE", GALLERY_API "/reports/#", dismiss_report, .is_for_moderators = true},
    {"PUT", GALLERY_API "/items/#/hidden", set_hidden, .is_for_moderators = true},
    {"DELETE", GALLERY_API "/items/#/hidden", set_hidden, .is_for_moderators = true},
    {"PUT", GALLERY_API "/bans/*", ban_author, .is_for_moderators = true},
    {"DELETE", GALLERY_API "/bans/*", pardon_author, .is_for_moderators = true},
    {"GET", GALLERY_API "/servers", .handle = list_servers},
    {"PUT", GALLERY_API "/servers", .handle = announce_server},
    {"DELETE", GALLERY_API "/servers", .handle = withdraw_server},
};

static bool matches(const char *pattern, Request *request)
{
    const char *path = request->path;
    request->id = 0;
    for (; *pattern; pattern++) {
        const size_t digits = strspn(path, "0123456789");
        if (*pattern == '*') {
            snprintf(request->key.text, sizeof request->key.text, "%s", path);
            return text_is_hex(path, 64);
        }
        if (*pattern == '#' ? !digits || digits > 18 || !(request->id = strtoll(path, NULL, 10))
                            : *pattern != *path)
            return false;
        path += *pattern == '#' ? digits : 1;
    }
    return !*path;
}

bool request_is_write(const Request *request)
{
    return strcmp(request->method, "GET") != 0 && strcmp(request->method, "HEAD") != 0;
}

Err request_route(Request *request, Error *error)
{
    bool is_known = false;
    for (const Route *route = routes; route < routes + COUNT_OF(routes); route++) {
        if (!matches(route->path, request))
            continue;
        is_known = true;
        if (strcmp(route->method, request_is_write(request) ? request->method : "GET") == 0) {
            request->route = route;
            return ERR_NONE;
        }
    }
    return is_known ? REFUSE(request, 405, error, "that method does not apply here")
                    : error_set(error, ERR_MISSING, "there is no such page");
}

size_t request_most_bytes(const Request *request)
{
    return SMALL_BODY_BYTES +
           (request->route->prepare ? (GALLERY_FILE_BYTES + GALLERY_PICTURE_BYTES) / 3 * 4 : 0);
}

// Parsed, a long run of small values would take fifty times its bytes.
static bool has_few_values(Bytes body)
{
    size_t count = 0;
    for (size_t i = 0; i < body.size; i++)
        count += body.data[i] == ',' || body.data[i] == '[' || body.data[i] == '{';
    return count <= SMALL_BODY_BYTES;
}

static Err read_body(Request *request, Bytes body, Error *error)
{
    if (strcmp(sha256_text(body).text, request->signature.body_hash.text) != 0)
        return REFUSE(request, 401, error, "the body is not the one that was signed");
    if (!has_few_values(body))
        return error_set(error, ERR_LIMIT, "the body holds too many values");
    Error cause;
    if (body.size && json_parse(body, &request->body, &cause) != ERR_NONE)
        return error_set(error, ERR_INVALID, "the body is no JSON: %s", cause.message);
    return body.size && !json_is_object(request->body)
               ? error_set(error, ERR_INVALID, "the body must be a JSON object")
               : ERR_NONE;
}

Err request_answer(Request *request, Bytes body, Error *error)
{
    const Route *route = request->route;
    if (route->is_for_moderators && !request->is_moderator)
        return error_set(error, ERR_DENIED, "only a moderator may do that");
    if (request_is_write(request))
        TRY(read_body(request, body, error));
    if (route->prepare)
        TRY(route->prepare(request, error));
    request->db = db_borrow(request->gallery->database);
    if (request_is_write(request))
        db_begin(request->db);
    const Err result = route->handle(request, error);
    TRY(db_give_back(request->db, !result, error));
    return result;
}

static unsigned status_of_refusal(Err code)
{
    return code == ERR_INVALID   ? 400
           : code == ERR_DENIED  ? 403
           : code == ERR_MISSING ? 404
           : code == ERR_LIMIT   ? 413
                                 : 422;
}

static void reply_free(Reply *reply)
{
    json_decref(reply->json);
    array_free(&reply->bytes);
}

void request_refuse(Request *request, const Error *reason)
{
    // What is wrong with the database is for the log alone.
    const Error shown =
        reason->code == ERR_IO ? (Error){ERR_IO, "the gallery cannot do that now; try again later"} : *reason;
    const unsigned status = reason->code == ERR_IO         ? 503
                            : request->reply.status >= 400 ? request->reply.status
                                                           : status_of_refusal(reason->code);
    reply_free(&request->reply);
    request->reply = (Reply){.status = status};
    if (text_starts_with(request->path, "/api/"))
        request->reply.json = json_pack("{ss}", "error", shown.message);
    else
        refusal_page(request, &shown);
}

void request_free(Request *request)
{
    json_decref(request->query);
    json_decref(request->body);
    array_free(&request->upload.file);
    array_free(&request->upload.thumbnail);
    reply_free(&request->reply);
}
