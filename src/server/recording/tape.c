#include "server/recording/tape.h"

#include "base/format_version.h"
#include "base/map.h"
#include "base/text.h"
#include "net/decoder.h"
#include "net/pipe.h"
#include "platform/appender.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/statvfs.h>

#define MAGIC "BYRC"
enum {
    VERSION = 1,
    RELEASE_BYTES = 32,
    FIRST_SOURCE = 32,
    BYTES_BETWEEN_CHECKS = 4 << 20,
    SPARED_BYTES = 512 << 20
};

// `number` is, for a step, the seconds since the last; else how often the step has asked that source before.
typedef struct {
    uint8_t kind;
    uint64_t number;
    Buffer bytes;
} Record;

struct Tape {
    char *path;
    int depth;
    uint32_t asked[SOURCE_COUNT];
    int64_t unix_seconds;
    char release[RELEASE_BYTES];

    Appender *appender;
    Buffer out;
    size_t unchecked_bytes;
    Error fault;

    FILE *stream;
    uint64_t bytes_left;
    ARRAY(Record) records; // of the step, which is the first
    Map places;            // in those
    Record next;
    bool has_next;
};

// The world's journal may be on the same disk, and matters more.
static Err check_room(Tape *tape, Error *error)
{
    struct statvfs disk;
    tape->unchecked_bytes += tape->out.count;
    if (tape->unchecked_bytes < BYTES_BETWEEN_CHECKS)
        return ERR_NONE;
    tape->unchecked_bytes = 0;
    if (statvfs(tape->path, &disk) == 0 &&
        (uint64_t)disk.f_bavail * disk.f_frsize < SPARED_BYTES + tape->out.count)
        return error_set(error, ERR_IO, "less than %d MiB of the disk would be left", SPARED_BYTES >> 20);
    return ERR_NONE;
}

static void flush(Tape *tape)
{
    if (check_room(tape, &tape->fault) ||
        appender_write(tape->appender, buffer_bytes(&tape->out), &tape->fault)) {
        error_prefix(&tape->fault, "%s", tape->path);
        appender_close(tape->appender);
        tape->appender = NULL;
    }
    tape->out.count = 0;
    if (tape->out.capacity > 1 << 20) // it has held a world
        array_free(&tape->out);
}

static void write_record(Tape *tape, unsigned kind, uint64_t number, Bytes bytes)
{
    write_u8(&tape->out, (uint8_t)kind);
    write_varint(&tape->out, number);
    encode_bytes(&tape->out, bytes);
    flush(tape);
}

static Err hand_over(Tape *tape, Err result, Tape **out, Error *error)
{
    if (result) {
        error_prefix(error, "%s", tape->path);
        tape_close(tape);
    }
    *out = result ? NULL : tape;
    return result;
}

Err tape_create(const char *path, Tape **out, Error *error)
{
    Tape *tape = NEW(Tape);
    *tape = (Tape){text_copy(path), .release = BRICKYARD_VERSION};
    Err result = appender_create(path, &tape->appender, error);
    if (!result && chmod(path, S_IRUSR | S_IWUSR) != 0)
        result = error_set(error, ERR_IO, "cannot make it private: %s", strerror(errno));
    write_bytes(&tape->out, MAGIC, 4);
    write_u8(&tape->out, VERSION);
    write_u8(&tape->out, PROTOCOL_VERSION);
    write_bytes(&tape->out, tape->release, RELEASE_BYTES);
    return hand_over(tape, result, out, error);
}

static bool take(Tape *tape, void *out, size_t size)
{
    const bool is_there = size <= tape->bytes_left && fread(out, 1, size, tape->stream) == size;
    tape->bytes_left = is_there ? tape->bytes_left - size : 0;
    return is_there;
}

static bool take_varint(Tape *tape, uint64_t *out)
{
    uint8_t byte = 0x80;
    *out = 0;
    for (unsigned shift = 0; shift < 64 && byte >= 0x80 && take(tape, &byte, 1); shift += 7)
        *out |= (uint64_t)(byte & 0x7f) << shift;
    return byte < 0x80;
}

// One that was cut short, by the death of its writer, is the end.
static void read_ahead(Tape *tape)
{
    Record *next = &tape->next;
    uint64_t size;
    *next = (Record){0};
    tape->has_next = take(tape, &next->kind, 1) && take_varint(tape, &next->number) &&
                     take_varint(tape, &size) && size <= tape->bytes_left &&
                     take(tape, buffer_extend(&next->bytes, size), size);
}

static Err read_head(Tape *tape, Error *error)
{
    struct stat status;
    uint8_t head[6];
    if (stat(tape->path, &status) == 0 && !S_ISREG(status.st_mode))
        return error_set(error, ERR_IO, "it is not a file");
    if (!(tape->stream = fopen(tape->path, "rbe")) || fstat(fileno(tape->stream), &status) != 0)
        return error_set(error, ERR_IO, "cannot read it: %s", strerror(errno));
    tape->bytes_left = (uint64_t)status.st_size;
    if (!take(tape, head, sizeof head) || memcmp(head, MAGIC, 4) != 0 ||
        !take(tape, tape->release, RELEASE_BYTES))
        return error_set(error, ERR_CORRUPT, "it is no recording: 'brickyard-server --record' makes one");
    TRY(format_check_version(head[4], VERSION, error));
    tape->release[RELEASE_BYTES - 1] = 0;
    text_make_printable(tape->release);
    if (head[5] != PROTOCOL_VERSION)
        return error_set(error, ERR_UNSUPPORTED,
                         "it holds the messages of Brickyard %s, which must replay it", tape->release);
    read_ahead(tape);
    return ERR_NONE;
}

Err tape_open(const char *path, Tape **out, Error *error)
{
    Tape *tape = NEW(Tape);
    tape->path = text_copy(path);
    return hand_over(tape, read_head(tape, error), out, error);
}

static void forget_step(Tape *tape)
{
    while (tape->records.count) {
        Record *last = &tape->records.items[--tape->records.count];
        array_free(&last->bytes);
    }
    map_free(&tape->places);
    memset(tape->asked, 0, sizeof tape->asked);
}

void tape_close(Tape *tape)
{
    if (!tape)
        return;
    forget_step(tape);
    array_free(&tape->records);
    array_free(&tape->next.bytes);
    array_free(&tape->out);
    appender_close(tape->appender);
    if (tape->stream)
        fclose(tape->stream);
    free(tape->path);
    free(tape);
}

bool tape_is_recording(const Tape *tape)
{
    return tape && tape->appender;
}

bool tape_is_replaying(const Tape *tape)
{
    return tape && tape->stream;
}

bool tape_take_fault(Tape *tape, Error *out)
{
    if (!tape || !tape->fault.code)
        return false;
    *out = tape->fault;
    tape->fault.code = ERR_NONE;
    return true;
}

const char *tape_release(const Tape *tape)
{
    return tape->release;
}

void tape_enter(Tape *tape, TapeStep step, int64_t unix_seconds, Bytes details)
{
    if (!tape || tape->depth++ || !tape->appender)
        return;
    const int64_t gap = unix_seconds - tape->unix_seconds; // a clock may be put back
    tape->unix_seconds = unix_seconds;
    forget_step(tape);
    write_record(tape, step, gap < 0 ? 2 * (uint64_t)-gap - 1 : 2 * (uint64_t)gap, details);
}

void tape_leave(Tape *tape)
{
    if (tape)
        tape->depth--;
}

static uint64_t key_of(unsigned source, uint64_t number)
{
    return number << 8 | source;
}

Err tape_next_step(Tape *tape, TapedStep *out, Error *error)
{
    forget_step(tape);
    if (!tape->has_next)
        return error_set(error, ERR_TRUNCATED, "the recording ends too soon");
    const Record step = tape->next;
    const int64_t half = (int64_t)(step.number / 2 % (UINT64_C(1) << 40));
    tape->unix_seconds += step.number % 2 ? -half - 1 : half;
    if (step.kind >= TAPE_STEP_COUNT || tape->unix_seconds < 0 || tape->unix_seconds >> 40)
        return error_set(error, ERR_CORRUPT, "a step of the recording is damaged");
    do {
        if (tape->records.count)
            map_put(&tape->places, key_of(tape->next.kind - FIRST_SOURCE, tape->next.number),
                    (uint32_t)tape->records.count);
        array_push(&tape->records, tape->next);
        read_ahead(tape);
    } while (tape->has_next && tape->next.kind >= FIRST_SOURCE);
    *out = (TapedStep){(TapeStep)step.kind, tape->unix_seconds, buffer_bytes(&step.bytes)};
    return ERR_NONE;
}

// What the server is to take: `live`, or what was recorded.
static Bytes pass(Tape *tape, TapeSource source, Bytes live)
{
    const uint32_t number = tape->asked[source]++;
    if (tape->appender && tape->depth && live.size)
        write_record(tape, FIRST_SOURCE + source, number, live);
    if (!tape->stream)
        return live;
    const uint32_t place = map_get(&tape->places, key_of(source, number));
    return place < tape->records.count ? buffer_bytes(&tape->records.items[place].bytes) : (Bytes){0};
}

uint64_t tape_number(Tape *tape, TapeSource source, uint64_t live)
{
    if (!tape)
        return live;
    uint8_t bytes[VARINT_MAX_BYTES];
    Reader reader =
        reader_of(pass(tape, source, (Bytes){bytes, live ? (size_t)(put_varint(bytes, live) - bytes) : 0}));
    return read_varint(&reader);
}

void tape_bytes(Tape *tape, TapeSource source, Buffer *live)
{
    const Bytes taken = tape ? pass(tape, source, buffer_bytes(live)) : (Bytes){0};
    if (!tape_is_replaying(tape))
        return;
    live->count = 0;
    write_bytes(live, taken.data, taken.size);
}

Err tape_outcome(Tape *tape, TapeSource source, Err live, Buffer *bytes, Error *error)
{
    const uint64_t code = tape_number(tape, source, live);
    Buffer cause = {0};
    if (code && tape) {
        write_bytes(&cause, live && error ? error->message : "", live && error ? strlen(error->message) : 0);
        tape_bytes(tape, source, &cause);
    }
    const Err result = code > ERR_DENIED ? ERR_IO : (Err)code;
    if (result && tape_is_replaying(tape))
        error_record(error, result, "%.*s", (int)(cause.count % sizeof error->message),
                     (const char *)cause.items);
    if (!result && bytes)
        tape_bytes(tape, source, bytes);
    array_free(&cause);
    return result;
}
