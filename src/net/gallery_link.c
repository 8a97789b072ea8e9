#include "net/gallery_link.h"

#include "base/text.h"
#include "platform/clock.h"

#include <ctype.h>
#include <curl/curl.h>
#include <strings.h>

enum { MOST_ANSWER_BYTES = 2 << 20, MOST_REFUSAL_BYTES = 16 << 10, POLL_MS = 50, STALL_SECONDS = 60 };

static bool is_this_machine(const char *host)
{
    const size_t length = text_starts_with(host, "127.")           ? strspn(host, "0123456789.")
                          : text_starts_with(host, "[::1]")        ? strlen("[::1]")
                          : strncasecmp(host, "localhost", 9) == 0 ? strlen("localhost")
                                                                   : 0;
    return length && strchr(":/ \t\r\n", host[length]);
}

Err gallery_url_parse(const char *text, GalleryUrl *out, Error *error)
{
    text += strspn(text, " \t");
    const bool has_scheme = strstr(text, "://"),
               is_plain = has_scheme ? strncasecmp(text, "http://", 7) == 0 : is_this_machine(text);
    const char *host = has_scheme ? strstr(text, "://") + 3 : text, *end = host;
    while (isalnum((unsigned char)*end) || (*end && strchr(".-_:[]", *end)))
        end++;
    if ((has_scheme && !is_plain && strncasecmp(text, "https://", 8) != 0) || end == host ||
        end[strspn(end, "/ \t\r\n")] || end - host > 110)
        return error_set(error, ERR_INVALID,
                         "a gallery's address is like https://example.org, and not \"%.200s\"", text);
    snprintf(out->text, sizeof out->text, "%s://%.*s", is_plain ? "http" : "https", (int)(end - host), host);
    for (char *at = out->text; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    return ERR_NONE;
}

char *url_escaped(const char *text)
{
    char *escaped = mem_alloc(strlen(text) + 1, 3), *end = escaped;
    for (const uint8_t *at = (const uint8_t *)text; *at; at++)
        end += *at < 128 && (isalnum(*at) || strchr("-._~", *at)) ? sprintf(end, "%c", *at)
                                                                  : sprintf(end, "%%%02X", *at);
    return escaped;
}

typedef struct {
    const GalleryLink *link;
    const char *method, *path;
    Bytes body;
    size_t most;
    Buffer *answer;
    CURL *curl;
} Exchange;

static long status_of(const Exchange *exchange)
{
    long status = 0;
    curl_easy_getinfo(exchange->curl, CURLINFO_RESPONSE_CODE, &status);
    return status;
}

static size_t take_bytes(char *data, size_t size, size_t count, void *context)
{
    const Exchange *exchange = context;
    if (exchange->answer->count + size * count >
        (status_of(exchange) < 300 ? exchange->most : MOST_REFUSAL_BYTES))
        return 0;
    write_bytes(exchange->answer, data, size * count);
    return size * count;
}

static int note_progress(void *context, curl_off_t to_get, curl_off_t got, curl_off_t to_send,
                         curl_off_t sent)
{
    const Progress progress = ((const Exchange *)context)->link->progress;
    progress_report(progress, (double)(to_send ? sent : got), (double)(to_send ? to_send : to_get));
    return 0;
}

static struct curl_slist *add_header(struct curl_slist *headers, const char *name, const char *value)
{
    char *line = text_format("%s: %s", name, value);
    headers = curl_slist_append(headers, line);
    free(line);
    return headers;
}

static struct curl_slist *headers_of(const Exchange *exchange, const char *host)
{
    struct curl_slist *headers = add_header(NULL, "Host", host);
    if (exchange->body.size)
        headers = add_header(headers, "Content-Type", "application/json");
    if (!exchange->link->keys)
        return headers;
    char *path = text_format(GALLERY_API "%.*s", (int)strcspn(exchange->path, "?"), exchange->path),
         *signature = signature_make(exchange->link->keys, (SignedTarget){host, exchange->method, path},
                                     exchange->body, clock_unix_seconds());
    headers = add_header(headers, "Authorization", signature);
    free(signature);
    free(path);
    return headers;
}

static void configure(Exchange *exchange, const char *host)
{
    CURL *curl = exchange->curl;
    const GalleryLink *link = exchange->link;
    char *url = text_format("%s" GALLERY_API "%s", link->url.text, exchange->path);
    curl_easy_setopt(curl, CURLOPT_URL, url);
    free(url);
    curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, exchange->method);
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "Brickyard/" BRICKYARD_VERSION);
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, 10L);
    curl_easy_setopt(curl, CURLOPT_TIMEOUT, link->most_seconds ? (long)link->most_seconds : 3600L);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 256L);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, (long)STALL_SECONDS);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, take_bytes);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, exchange);
    curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, note_progress);
    curl_easy_setopt(curl, CURLOPT_XFERINFODATA, exchange);
    curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
    if (link->needs_ipv4)
        curl_easy_setopt(curl, CURLOPT_IPRESOLVE, (long)CURL_IPRESOLVE_V4);
    if (is_this_machine(host))
        curl_easy_setopt(curl, CURLOPT_PROXY, "");
    if (exchange->body.size) {
        curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE_LARGE, (curl_off_t)exchange->body.size);
        curl_easy_setopt(curl, CURLOPT_POSTFIELDS, exchange->body.data);
    }
}

// Unlike curl_easy_perform(), it notices at once that it is cancelled.
static CURLcode perform(const Exchange *exchange)
{
    CURLM *multi = curl_multi_init();
    const atomic_bool *is_cancelled = exchange->link->is_cancelled;
    int running = 0, left;
    curl_multi_add_handle(multi, exchange->curl);
    while (!(is_cancelled && *is_cancelled) && curl_multi_perform(multi, &running) == CURLM_OK && running)
        curl_multi_poll(multi, NULL, 0, POLL_MS, NULL);
    const CURLMsg *message = curl_multi_info_read(multi, &left);
    const CURLcode code = message ? message->data.result : CURLE_ABORTED_BY_CALLBACK;
    curl_multi_remove_handle(multi, exchange->curl);
    curl_multi_cleanup(multi);
    return code;
}

static json_t *parse(const Buffer *answer)
{
    return answer->count ? json_loadb((const char *)answer->items, answer->count, 0, NULL) : NULL;
}

static Err judge(const Exchange *exchange, CURLcode code, Error *error)
{
    const long status = status_of(exchange);
    const char *url = exchange->link->url.text;
    if (status >= 300) {
        json_t *refusal = parse(exchange->answer);
        const char *reason = json_string_value(json_object_get(refusal, "error"));
        const Err result =
            reason ? error_set(error, status == 404 ? ERR_MISSING : ERR_DENIED, "%.400s", reason)
                   : error_set(error, ERR_IO, "%s answers with the status %d, and not as a gallery does", url,
                               (int)status);
        json_decref(refusal);
        return result;
    }
    if (code == CURLE_WRITE_ERROR)
        return error_set(error, ERR_LIMIT, "%s sends more than it should", url);
    return code ? error_set(error, ERR_IO, "cannot reach %s: %s", url, curl_easy_strerror(code)) : ERR_NONE;
}

static Err exchange_with(Exchange exchange, Error *error)
{
    const char *scheme_end = strstr(exchange.link->url.text, "://");
    if (!scheme_end)
        return error_set(error, ERR_MISSING, "no gallery's address is set");
    if (!(exchange.curl = curl_easy_init()))
        return error_set(error, ERR_IO, "libcurl does not start");
    struct curl_slist *headers = headers_of(&exchange, scheme_end + 3);
    curl_easy_setopt(exchange.curl, CURLOPT_HTTPHEADER, headers);
    configure(&exchange, scheme_end + 3);
    const Err result = judge(&exchange, perform(&exchange), error);
    curl_easy_cleanup(exchange.curl);
    curl_slist_free_all(headers);
    if (result)
        array_free(exchange.answer);
    return result;
}

Err gallery_fetch(const GalleryLink *link, const char *path, size_t most, Buffer *out, Error *error)
{
    return exchange_with((Exchange){link, "GET", path, .most = most, .answer = out}, error);
}

Err gallery_ask(const GalleryLink *link, const char *method, const char *path, json_t *body, json_t **out,
                Error *error)
{
    char *text = body ? json_dumps(body, JSON_COMPACT) : NULL;
    json_decref(body);
    Buffer answer = {0};
    Err result = exchange_with((Exchange){link,
                                          method,
                                          path,
                                          {(const uint8_t *)text, text ? strlen(text) : 0},
                                          MOST_ANSWER_BYTES,
                                          &answer,
                                          NULL},
                               error);
    json_t *root = parse(&answer);
    if (!result && !json_is_object(root))
        result = error_set(error, ERR_CORRUPT, "%s does not answer as a gallery does", link->url.text);
    if (!result && out)
        *out = json_incref(root);
    json_decref(root);
    array_free(&answer);
    free(text);
    return result;
}
