// Takes requests from libmicrohttpd, which gives each connection a thread.
#include "base/text.h"
#include "gallery/deadlines.h"
#include "gallery/replies.h"
#include "platform/clock.h"

#include <arpa/inet.h>
#include <errno.h>
#include <unistd.h>

enum {
    MOST_CONNECTIONS = 900, // with the database's, they stay under the usual limit of 1,024 files
    MOST_FROM_AN_ADDRESS = 256,
    SILENT_SECONDS = 60,
    MOST_BODIES_BYTES = 256 << 20,
    LEAST_BYTES_A_SECOND = 16 << 10,
    SMALL_BYTES = 1 << 20,
    MOST_DRAINED_BYTES = 2 * GALLERY_FILE_BYTES,
    CHECKERS = 2,
};

typedef struct {
    Request request;
    Error refusal;
    Buffer body;
    size_t reserved, received;
    int64_t began_at;
} Exchange;

static Watch *watch_of(struct MHD_Connection *connection)
{
    return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
}

static int64_t patience_from(const Gallery *gallery, int64_t time)
{
    return time + gallery->options.patience_seconds * NS_PER_SECOND;
}

static const char *header_of(struct MHD_Connection *connection, const char *name)
{
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

static enum MHD_Result take_argument(void *query, enum MHD_ValueKind kind, const char *key, const char *value)
{
    (void)kind;
    char *text = text_copy(value ? value : "");
    text_make_printable(text);
    json_object_set_new(query, key, json_string(text));
    free(text);
    return MHD_YES;
}

static void name_address(Request *request, int family, const void *address)
{
    const bool is_mapped = family == AF_INET6 && IN6_IS_ADDR_V4MAPPED(address);
    inet_ntop(is_mapped ? AF_INET : family, (const uint8_t *)address + (is_mapped ? 12 : 0), request->address,
              sizeof request->address);
}

// A proxy adds its own peer last. What comes before is the client's to invent.
static enum MHD_Result take_forwarded(void *request, enum MHD_ValueKind kind, const char *key,
                                      const char *value)
{
    (void)kind;
    if (!value || strcasecmp(key, "X-Forwarded-For") != 0)
        return MHD_YES;
    const char *last = strrchr(value, ',') ? strrchr(value, ',') + 1 : value;
    const int family = strchr(last, ':') ? AF_INET6 : AF_INET;
    struct in6_addr address;
    if (inet_pton(family, last + strspn(last, " "), &address) == 1)
        name_address(request, family, &address);
    return MHD_YES;
}

static void find_address(Request *request, struct MHD_Connection *connection)
{
    const struct sockaddr *peer =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr;
    if (peer->sa_family == AF_INET6)
        name_address(request, AF_INET6, &((const struct sockaddr_in6 *)peer)->sin6_addr);
    else
        name_address(request, AF_INET, &((const struct sockaddr_in *)peer)->sin_addr);
    if (request->gallery->options.is_behind_proxy)
        MHD_get_connection_values(connection, MHD_HEADER_KIND, take_forwarded, request);
    else
        request->is_local =
            text_starts_with(request->address, "127.") || strcmp(request->address, "::1") == 0;
}

static Err admit(Exchange *exchange, struct MHD_Connection *connection, uint64_t length, Error *error)
{
    Request *request = &exchange->request;
    TRY(request_route(request, error));
    if (header_of(connection, "Transfer-Encoding"))
        return REFUSE(request, 411, error, "a body needs a Content-Length");
    if (length > request_most_bytes(request))
        return error_set(error, ERR_LIMIT, "the body may have at most %zu KiB, and a file %d MiB",
                         request_most_bytes(request) >> 10, GALLERY_FILE_BYTES >> 20);
    TRY(guard_admit(request, header_of(connection, "Host"), header_of(connection, "Authorization"), error));
    exchange->reserved = length;
    if (atomic_fetch_add(&request->gallery->body_bytes, length) + length > MOST_BODIES_BYTES &&
        length > SMALL_BYTES)
        return REFUSE(request, 429, error, "too many uploads are under way; wait a minute");
    return ERR_NONE;
}

// Reads are left to a proxy's log.
static void log_outcome(const Exchange *exchange)
{
    const Request *request = &exchange->request;
    if (!request_is_write(request) && exchange->refusal.code != ERR_IO)
        return;
    char *line = text_format("%s %.8s %.10s %.120s %u %s", request->address,
                             *request->signature.signer.text ? request->signature.signer.text : "-",
                             request->method, request->path,
                             request->reply.status ? request->reply.status : 200, exchange->refusal.message);
    text_make_printable(line);
    request->gallery->options.log(line);
    free(line);
}

static enum MHD_Result finish(Exchange *exchange, struct MHD_Connection *connection)
{
    Request *request = &exchange->request;
    if (!exchange->refusal.code)
        exchange->refusal.code = request_answer(request, buffer_bytes(&exchange->body), &exchange->refusal);
    if (exchange->refusal.code)
        request_refuse(request, &exchange->refusal);
    log_outcome(exchange);
    return reply_send(request->gallery, connection, &request->reply);
}

// It is called for the headers, for each piece of the body, and once more.
static enum MHD_Result take(void *context, struct MHD_Connection *connection, const char *path,
                            const char *method, const char *version, const char *data, size_t *size,
                            void **state)
{
    (void)version;
    Gallery *gallery = context;
    Exchange *exchange = *state;
    if (!watch_set(watch_of(connection), 0))
        return MHD_NO;
    if (!exchange) {
        const char *stated = header_of(connection, "Content-Length");
        const uint64_t length = stated ? strtoull(stated, NULL, 10) : 0;
        *state = exchange = NEW(Exchange);
        exchange->request = (Request){gallery, method, path, json_object(), .now = clock_unix_seconds()};
        MHD_get_connection_values(connection, MHD_GET_ARGUMENT_KIND, take_argument, exchange->request.query);
        find_address(&exchange->request, connection);
        exchange->refusal.code = admit(exchange, connection, length, &exchange->refusal);
        exchange->began_at = clock_now();
        // A refused body that is on its way is read and dropped, or closing could lose the answer.
        if (exchange->refusal.code && (length > MOST_DRAINED_BYTES || header_of(connection, "Expect") ||
                                       header_of(connection, "Transfer-Encoding")))
            return finish(exchange, connection);
    } else if (*size) {
        if (!exchange->refusal.code)
            write_bytes(&exchange->body, data, *size);
        exchange->received += *size;
        *size = 0;
    } else {
        return finish(exchange, connection);
    }
    const int64_t earned =
        exchange->began_at + (int64_t)exchange->received * (NS_PER_SECOND / LEAST_BYTES_A_SECOND);
    watch_set(watch_of(connection), patience_from(gallery, earned < clock_now() ? earned : clock_now()));
    return MHD_YES;
}

static void end_request(void *context, struct MHD_Connection *connection, void **state,
                        enum MHD_RequestTerminationCode how)
{
    Gallery *gallery = context;
    Exchange *exchange = *state;
    if (how == MHD_REQUEST_TERMINATED_COMPLETED_OK)
        watch_set(watch_of(connection), patience_from(gallery, clock_now()));
    if (!exchange)
        return;
    gallery->body_bytes -= exchange->reserved;
    request_free(&exchange->request);
    array_free(&exchange->body);
    free(exchange);
    *state = NULL;
}

static void note_connection(void *context, struct MHD_Connection *connection, void **watch,
                            enum MHD_ConnectionNotificationCode what)
{
    Gallery *gallery = context;
    if (what == MHD_CONNECTION_NOTIFY_CLOSED) {
        watch_end(*watch);
        return;
    }
    *watch = watch_begin(gallery->deadlines,
                         MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd);
    watch_set(*watch, patience_from(gallery, clock_now()));
}

static Err open_port(const GalleryOptions *options, int *out, Error *error)
{
    struct sockaddr_in four = {.sin_family = AF_INET, .sin_port = htons(options->port)};
    struct sockaddr_in6 six = {.sin6_family = AF_INET6, .sin6_port = four.sin_port};
    const bool is_four = inet_pton(AF_INET, options->bind, &four.sin_addr) == 1;
    if (!is_four && inet_pton(AF_INET6, options->bind, &six.sin6_addr) != 1)
        return error_set(error, ERR_INVALID, "\"%s\" is not an IP address", options->bind);
    *out = socket(is_four ? AF_INET : AF_INET6, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (*out >= 0 && setsockopt(*out, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) == 0 &&
        bind(*out, is_four ? (struct sockaddr *)&four : (struct sockaddr *)&six,
             is_four ? sizeof four : sizeof six) == 0 &&
        listen(*out, SOMAXCONN) == 0)
        return ERR_NONE;
    error_record(error, ERR_IO, "cannot listen on port %u of %s: %s", options->port, options->bind,
                 strerror(errno));
    if (*out >= 0)
        close(*out);
    return ERR_IO;
}

Err gallery_start(const GalleryOptions *options, Gallery **out, Error *error)
{
    int listening;
    DbPool *database;
    TRY(open_port(options, &listening, error));
    const Err result = db_pool_open(options->database, &database, error);
    if (result) {
        if (result == ERR_UNSUPPORTED && !strstr(options->database, "://")) // an address may hold a password
            error_prefix(error, "%s", options->database);
        close(listening);
        return result;
    }
    Gallery *gallery = NEW(Gallery);
    *gallery = (Gallery){*options, database, .deadlines = deadlines_start(), .readers_mutex = mutex_create()};
    sem_init(&gallery->checkers, false, CHECKERS);
    gallery->daemon = MHD_start_daemon(
        MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC, 0, NULL, NULL, take,
        gallery, MHD_OPTION_LISTEN_SOCKET, listening, MHD_OPTION_CONNECTION_LIMIT, MOST_CONNECTIONS,
        MHD_OPTION_PER_IP_CONNECTION_LIMIT, options->is_behind_proxy ? 0 : MOST_FROM_AN_ADDRESS,
        MHD_OPTION_CONNECTION_TIMEOUT, SILENT_SECONDS, MHD_OPTION_THREAD_STACK_SIZE, (size_t)1 << 20,
        MHD_OPTION_NOTIFY_COMPLETED, end_request, gallery, MHD_OPTION_NOTIFY_CONNECTION, note_connection,
        gallery, MHD_OPTION_END);
    if (!gallery->daemon) {
        gallery_stop(gallery);
        return error_set(error, ERR_IO, "libmicrohttpd does not start");
    }
    *out = gallery;
    return ERR_NONE;
}

uint16_t gallery_port(const Gallery *gallery)
{
    return MHD_get_daemon_info(gallery->daemon, MHD_DAEMON_INFO_BIND_PORT)->port;
}

void gallery_stop(Gallery *gallery)
{
    if (gallery->daemon)
        MHD_stop_daemon(gallery->daemon);
    deadlines_stop(gallery->deadlines);
    db_pool_close(gallery->database);
    sem_destroy(&gallery->checkers);
    mutex_destroy(gallery->readers_mutex);
    free(gallery);
}
