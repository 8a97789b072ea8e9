// gallery/request.h: one request and its reply, apart from HTTP, and the handlers that routes.c lists.
//
// A handler's refusal becomes a status by its code: see status_of_refusal().
#pragma once

#include "formats/exhibit.h"
#include "gallery/database.h"
#include "gallery/gallery.h"
#include "net/gallery_items.h"
#include "platform/thread.h"

#include <netinet/in.h>
#include <semaphore.h>

enum { READER_BUCKETS = 4096 };

struct Gallery {
    GalleryOptions options;
    DbPool *database;
    struct MHD_Daemon *daemon;
    struct Deadlines *deadlines;
    sem_t checkers;
    atomic_size_t body_bytes; // of all requests that are under way
    Mutex *readers_mutex;
    int64_t readers[READER_BUCKETS]; // by the hash of an address: until when its reads have paid ahead
};

// A file that has passed its check. It owns the buffers.
typedef struct {
    ExhibitKind kind;
    Buffer file, thumbnail;
    KeyText hash;
    char format[8];
    json_int_t bricks, entities, scripts;
} Upload;

// One of `json`, `bytes` and `file`.
typedef struct {
    unsigned status;
    json_t *json;
    Buffer bytes;
    const char *type; // of those
    KeyText file;
    uint64_t file_bytes;
    char file_name[80]; // plain ASCII
    bool is_lasting;    // it may be cached
} Reply;

typedef struct Route Route;

typedef struct {
    Gallery *gallery;
    const char *method, *path; // borrowed
    json_t *query, *body;      // objects; the first holds printable texts
    char address[INET6_ADDRSTRLEN];
    bool is_local; // from this machine, and not through a proxy
    json_int_t now;

    const Route *route;
    json_int_t id;       // in its path
    KeyText key;         // likewise
    Signature signature; // all zero: it has none
    bool is_moderator;

    Upload upload;
    Db *db; // while its handler runs
    Reply reply;
} Request;

// routes.c, in this order. After a failure of one, only the last two.
MUST_USE Err request_route(Request *request, Error *error);
size_t request_most_bytes(const Request *request);
MUST_USE Err request_answer(Request *request, Bytes body, Error *error);
void request_refuse(Request *request, const Error *reason);
void request_free(Request *request);
bool request_is_write(const Request *request);
#define REFUSE(request, http_status, error, ...) \
    ((request)->reply.status = (http_status), error_set(error, ERR_DENIED, __VA_ARGS__))

// guard.c: between routing and reading the body. Both headers may be NULL.
MUST_USE Err guard_admit(Request *request, const char *host, const char *authorization, Error *error);

// fields.c. Each leaves `out` alone if the key is absent.
typedef enum { TEXT_OPTIONAL = 0, TEXT_NEEDED = 1, TEXT_HAS_LINES = 2 } TextManner;
// It is trimmed, and then lasts as long as the body.
MUST_USE Err body_text(const Request *request, const char *key, size_t most, unsigned manner,
                       const char **out, Error *error);
MUST_USE Err body_number(const Request *request, const char *key, json_int_t least, json_int_t most,
                         json_int_t *out, Error *error);
MUST_USE Err body_base64(const Request *request, const char *key, size_t most, Buffer *out, Error *error);
MUST_USE Err query_number(const Request *request, const char *key, json_int_t least, json_int_t most,
                          json_int_t *out, Error *error);
const char *query_text(const Request *request, const char *key); // empty if it is absent
// Answers with rows under `key`, of which there may be one more than `limit`. Their `id` is the cursor.
void reply_with_page(Request *request, const char *key, json_t *rows, json_int_t limit);

// inspection.c: fills in the upload, whose kind and file are set.
MUST_USE Err upload_inspect(Gallery *gallery, Upload *upload, Error *error);
MUST_USE Err thumbnail_check(Bytes png, Error *error);

// items.c. The row is the database's. One that is hidden is found only for its author and moderators.
MUST_USE Err item_find(Request *request, json_t **out, Error *error);
MUST_USE Err request_needs_right_to(const Request *request, const json_t *row,
                                    Error *error); // by its author_key
void item_describe(json_t *row);                   // makes it what the API shows

// publishing.c
typedef struct {
    const char *title, *description, *author, *author_key;
    char tags[GALLERY_TAGS * (GALLERY_TAG_BYTES + 1)]; // with a space between
} Caption;
json_int_t item_insert(Db *db, const Caption *caption, const Upload *upload, json_int_t now);

typedef Err Handler(Request *request, Error *error);
Handler list_items, list_tags, show_item, list_versions, send_file, send_thumbnail;      // items.c
Handler prepare_upload, add_item, add_version, change_item, delete_item;                 // publishing.c
Handler set_vote, list_comments, add_comment, delete_comment;                            // opinions.c
Handler add_report, list_reports, dismiss_report, set_hidden, ban_author, pardon_author; // moderation.c
Handler list_servers, announce_server, withdraw_server;                                  // servers.c
Handler front_page, item_page, send_style;                                               // pages.c
void refusal_page(Request *request, const Error *reason);
