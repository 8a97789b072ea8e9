// Who may ask, and how often.
#include "base/hash.h"
#include "gallery/request.h"
#include "platform/clock.h"

#include <arpa/inet.h>
#include <strings.h>

enum {
    CLOCK_SLACK_SECONDS = 300,
    NONCE_SECONDS = 3 * CLOCK_SLACK_SECONDS, // longer than a signature holds, also by another copy's clock
    WRITES_OF_A_KEY = 60,                    // in a minute
    WRITES_OF_AN_ADDRESS = 240,
    READS_A_SECOND = 20,
    READS_AT_ONCE = 400,
};

// One customer has a whole /64 of IPv6.
static KeyText source_of(const Request *request)
{
    struct in6_addr six;
    KeyText source;
    snprintf(source.text, sizeof source.text, "%s", request->address);
    if (inet_pton(AF_INET6, request->address, &six) == 1) {
        memset(six.s6_addr + 8, 0, 8);
        inet_ntop(AF_INET6, &six, source.text, sizeof source.text);
    }
    return source;
}

static bool may_ask(const Request *request)
{
    Gallery *gallery = request->gallery;
    const int64_t now = clock_now(), price = NS_PER_SECOND / READS_A_SECOND;
    mutex_lock(gallery->readers_mutex);
    int64_t *paid = &gallery->readers[hash_text(source_of(request).text) % READER_BUCKETS];
    const bool may = *paid < now + READS_AT_ONCE * price;
    if (may)
        *paid = (*paid > now ? *paid : now) + price;
    mutex_unlock(gallery->readers_mutex);
    return may;
}

static Err record_write(Request *request, Db *db, Error *error)
{
    const Signature *signature = &request->signature;
    const char *signer = signature->signer.text;
    const KeyText source = source_of(request);
    const json_t *ban = DB_ROW(db, "SELECT reason FROM bans WHERE signer = $1", "s", signer);
    if (ban && !request->is_moderator)
        return error_set(error, ERR_DENIED, "you are banned from this gallery: %s", row_text(ban, "reason"));
    DB_ROWS(db, "DELETE FROM writes WHERE made_at < $1", "I", request->now - NONCE_SECONDS);
    if (DB_ROW(db, "SELECT made_at FROM writes WHERE signer = $1 AND nonce = $2", "ss", signer,
               signature->nonce))
        return REFUSE(request, 409, error, "this request has been made before");
    // One that is too frequent uses its nonce up all the same, or it could be replayed once the minute is
    // over.
    DB_ROWS(db, "INSERT INTO writes VALUES ($1, $2, $3, $4)", "sssI", signer, signature->nonce, source.text,
            request->now);
    const json_t *counts =
        DB_ROW(db,
               "SELECT (SELECT count(*) FROM writes WHERE signer = $1 AND made_at > $3) AS by_key, (SELECT "
               "count(*) FROM writes WHERE address = $2 AND made_at > $3) AS by_address",
               "ssI", signer, source.text, request->now - 60);
    if (!request->is_moderator &&
        (row_number(counts, "by_key") > WRITES_OF_A_KEY ||
         (!request->is_local && row_number(counts, "by_address") > WRITES_OF_AN_ADDRESS)))
        return REFUSE(request, 429, error, "too many changes; wait a minute");
    return ERR_NONE;
}

static Err check_signature(Request *request, const char *host, const char *authorization, Error *error)
{
    const GalleryOptions *options = &request->gallery->options;
    if (options->host && strcasecmp(host, options->host) != 0)
        return error_set(error, ERR_DENIED, "this gallery is %s, and the request is signed for another",
                         options->host);
    TRY(signature_check(authorization, (SignedTarget){host, request->method, request->path},
                        &request->signature, error));
    if (llabs(request->signature.time - request->now) > CLOCK_SLACK_SECONDS)
        return error_set(error, ERR_DENIED,
                         "the request is too old, or your clock is more than five minutes off");
    request->is_moderator =
        options->moderators && strstr(options->moderators, request->signature.signer.text);
    return ERR_NONE;
}

Err guard_admit(Request *request, const char *host, const char *authorization, Error *error)
{
    if (!request->is_local && !may_ask(request))
        return REFUSE(request, 429, error, "too many requests; wait a minute");
    if (!request_is_write(request) && (!authorization || strncmp(authorization, "Brickyard", 9) != 0))
        return ERR_NONE;
    if (!authorization)
        return REFUSE(request, 401, error, "a change must be signed");
    if (check_signature(request, host ? host : "", authorization, error) != ERR_NONE) {
        request->signature = (Signature){0};
        request->reply.status = 401;
        return ERR_DENIED;
    }
    if (!request_is_write(request))
        return ERR_NONE;
    Db *db = db_borrow(request->gallery->database);
    db_begin(db);
    const Err result = record_write(request, db, error);
    TRY(db_give_back(db, true, error));
    return result;
}
