// Uploads are read by a child process, so that a reader's crash, hang or hunger costs only that upload.
#include "base/text.h"
#include "gallery/request.h"
#include "platform/clock.h"
#include "platform/file.h"
#include "platform/process.h"

#include <errno.h>
#include <libdeflate.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

enum { MOST_SECONDS = 20, MOST_PICTURE_SIDE = 1024 };

static void confine(void)
{
    static const struct {
        int resource;
        rlim_t most;
    } limits[] = {
#ifndef __SANITIZE_ADDRESS__ // which reserves terabytes
        {RLIMIT_AS, 2UL << 30},
#endif
        {RLIMIT_CPU, MOST_SECONDS},
        {RLIMIT_CORE, 0},
        {RLIMIT_FSIZE, 0}};
    for (size_t i = 0; i < COUNT_OF(limits); i++)
        setrlimit((__rlimit_resource_t)limits[i].resource, &(struct rlimit){limits[i].most, limits[i].most});
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    alarm(MOST_SECONDS + 5);
}

int inspection_main(const char *kind, const char *path)
{
    confine();
    Buffer file = {0};
    Exhibit exhibit = {0};
    Error error;
    const bool reads =
        file_read(path, GALLERY_FILE_BYTES, &file, &error) == ERR_NONE &&
        exhibit_open(buffer_bytes(&file), exhibit_kind_find(kind), &exhibit, &error) == ERR_NONE;
    const World *world = exhibit.world;
    json_t *verdict =
        !reads ? json_pack("{ss}", "error", error.message)
               : json_pack("{ss ss sI sI si}", "kind", exhibit_kind_name(exhibit.kind).key, "format",
                           exhibit.extension, "bricks", (json_int_t)(world ? world_brick_count(world) : 0),
                           "entities", (json_int_t)(world ? world_entity_count(world) : 0), "scripts",
                           exhibit.scripts);
    json_dumpf(verdict, stdout, 0);
    json_decref(verdict);
    exhibit_free(&exhibit);
    array_free(&file);
    return 0;
}

// The file has no name, so a service that is killed leaves nothing.
static Err run_checker(const Gallery *gallery, const Upload *upload, ProcessResult *out, Error *error)
{
    const int file = memfd_create("upload", MFD_CLOEXEC);
    char *path = text_format("/proc/%d/fd/%d", (int)getpid(), file);
    const char *kind = upload->kind < EXHIBIT_KIND_COUNT ? exhibit_kind_name(upload->kind).key : "any";
    const Err result =
        file >= 0 && write(file, upload->file.items, upload->file.count) == (ssize_t)upload->file.count
            ? process_run((const char *[]){gallery->options.checker, "--check", kind, path, NULL}, out, error)
            : error_set(error, ERR_IO, "cannot hold an upload: %s", strerror(errno));
    free(path);
    if (file >= 0)
        close(file);
    return result;
}

Err upload_inspect(Gallery *gallery, Upload *upload, Error *error)
{
    if (sem_timedwait(&gallery->checkers, &(struct timespec){clock_unix_seconds() + MOST_SECONDS, 0}) != 0)
        return error_set(error, ERR_IO, "too many uploads wait for their check");
    ProcessResult run = {0};
    Err result = run_checker(gallery, upload, &run, error);
    sem_post(&gallery->checkers);
    json_t *verdict = !result && !run.status && run.output.count
                          ? json_loadb((const char *)run.output.items, run.output.count, 0, NULL)
                          : NULL;
    const char *format = row_text(verdict, "format");
    upload->kind = exhibit_kind_find(row_text(verdict, "kind"));
    if (!result && *row_text(verdict, "error"))
        result = error_set(error, ERR_CORRUPT, "the file cannot be used: %s", row_text(verdict, "error"));
    else if (!result &&
             (upload->kind == EXHIBIT_KIND_COUNT || format[strspn(format, "abcdefghijklmnopqrstuvwxyz")]))
        result = error_set(error, ERR_CORRUPT, "the file cannot be read within %d seconds and 2 GiB",
                           MOST_SECONDS);
    snprintf(upload->format, sizeof upload->format, "%s", format);
    upload->bricks = row_number(verdict, "bricks");
    upload->entities = row_number(verdict, "entities");
    upload->scripts = row_number(verdict, "scripts");
    upload->hash = sha256_text(buffer_bytes(&upload->file));
    json_decref(verdict);
    array_free(&run.output);
    return result;
}

// Its frame, and not its pixels, which whoever shows it decodes under their own limits.
Err thumbnail_check(Bytes png, Error *error)
{
    Reader reader = reader_of(png);
    bool is_sound = bytes_equal(read_bytes(&reader, 8), (Bytes){(const uint8_t *)"\x89PNG\r\n\x1a\n", 8}),
         has_ended = false;
    for (int index = 0; is_sound && !has_ended; index++) {
        const Bytes chunk = read_bytes(&reader, 4 + (size_t)ntohl(read_u32(&reader)));
        is_sound = ntohl(read_u32(&reader)) == libdeflate_crc32(0, chunk.data, chunk.size) && !reader.failed;
        Reader fields = reader_of(chunk);
        const Bytes name = read_bytes(&fields, 4);
        has_ended = index > 1 && bytes_equal(name, (Bytes){(const uint8_t *)"IEND", 4});
        is_sound &= index > 0 || bytes_equal(name, (Bytes){(const uint8_t *)"IHDR", 4});
        for (int side = 0; !index && side < 2; side++)
            is_sound &= ntohl(read_u32(&fields)) - 1 < MOST_PICTURE_SIDE;
    }
    return is_sound && !reader_left(&reader)
               ? ERR_NONE
               : error_set(error, ERR_CORRUPT, "thumbnail must be a whole PNG of at most %d pixels on a side",
                           MOST_PICTURE_SIDE);
}
