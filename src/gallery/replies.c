#include "gallery/replies.h"

#include "base/text.h"
#include "gallery/files.h"

typedef struct {
    DbPool *database;
    KeyText hash;
    uint64_t index; // of `part`, unless that is empty
    Buffer part;
} Download;

static ssize_t read_on(void *context, uint64_t position, char *out, size_t room)
{
    Download *download = context;
    const size_t offset = position % FILE_PART_BYTES;
    if (!download->part.count || download->index != position / FILE_PART_BYTES) {
        Db *db = db_borrow(download->database);
        download->part.count = 0;
        download->index = position / FILE_PART_BYTES;
        files_get_part(db, download->hash.text, download->index, &download->part);
        (void)!db_give_back(db, false, NULL);
    }
    if (offset >= download->part.count) // it has been deleted meanwhile, or the database has gone
        return MHD_CONTENT_READER_END_WITH_ERROR;
    const size_t size = download->part.count - offset < room ? download->part.count - offset : room;
    memcpy(out, download->part.items + offset, size);
    return (ssize_t)size;
}

static void end_download(void *context)
{
    array_free(&((Download *)context)->part);
    free(context);
}

static struct MHD_Response *response_of(Gallery *gallery, const Reply *reply)
{
    if (*reply->file.text) {
        Download *download = NEW(Download);
        *download = (Download){gallery->database, .hash = reply->file};
        return MHD_create_response_from_callback(reply->file_bytes, 64 << 10, read_on, download,
                                                 end_download);
    }
    if (reply->type)
        return MHD_create_response_from_buffer(reply->bytes.count, reply->bytes.items, MHD_RESPMEM_MUST_COPY);
    char *text = reply->json ? json_dumps(reply->json, JSON_COMPACT) : text_copy("{}");
    return MHD_create_response_from_buffer(strlen(text), text, MHD_RESPMEM_MUST_FREE);
}

enum MHD_Result reply_send(Gallery *gallery, struct MHD_Connection *connection, const Reply *reply)
{
    struct MHD_Response *response = response_of(gallery, reply);
    if (!response)
        return MHD_NO;
    char *disposition = text_format("attachment; filename=\"%s\"", reply->file_name);
    const char *const headers[][2] = {
        {"Content-Type", *reply->file.text ? "application/octet-stream"
                         : reply->type     ? reply->type
                                           : "application/json"},
        {"Content-Disposition", *reply->file.text ? disposition : NULL},
        {"Cache-Control", reply->is_lasting ? "max-age=600" : "no-store"},
        {"X-Content-Type-Options", "nosniff"},
        {"Content-Security-Policy", "default-src 'none'; img-src 'self' data:; style-src 'self'; form-action "
                                    "'self'; base-uri 'none'; frame-ancestors 'none'"},
        {"Retry-After", reply->status == 429 ? "60" : NULL},
        {"WWW-Authenticate", reply->status == 401 ? "Brickyard" : NULL},
    };
    for (size_t i = 0; i < COUNT_OF(headers); i++)
        if (headers[i][1])
            MHD_add_response_header(response, headers[i][0], headers[i][1]);
    free(disposition);
    const enum MHD_Result result =
        MHD_queue_response(connection, reply->status ? reply->status : 200, response);
    MHD_destroy_response(response);
    return result;
}
