// base/error.h: how failures travel. Bad input returns an Err and fills an Error; our own bugs assert.
#pragma once

#define MUST_USE __attribute__((warn_unused_result))
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))

typedef enum {
    ERR_NONE,
    ERR_IO,          // the system refused: a missing file, a full disk
    ERR_TRUNCATED,   // the data ends too soon
    ERR_CORRUPT,     // the data contradicts itself or its format
    ERR_UNSUPPORTED, // well formed, but not something that we or this machine can do
    ERR_LIMIT,       // past a documented limit
    ERR_INVALID,     // a request that makes no sense
    ERR_MISSING,     // names something that does not exist, or no longer does
    ERR_OVERLAP,
    ERR_DENIED,
} Err;

typedef struct {
    Err code;
    char message[512]; // one line of printable UTF-8, with no full stop
} Error;

// Records the cause and evaluates to `code`, so that `return error_set(...)` reads naturally. Control
// characters and broken UTF-8 become '?', which makes it safe to quote text from a file. `error` may be
// NULL. It is a macro so that static analysis sees which code comes back.
#define error_set(error, code, ...) (error_record(error, code, __VA_ARGS__), (Err)(code))
void error_record(Error *error, Err code, const char *format, ...) PRINTF_LIKE(3, 4);

// Puts "CONTEXT: " before the recorded message.
void error_prefix(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);

// Returns from the calling function if `call` fails. For functions that own nothing yet.
#define TRY(call) \
    do { \
        const Err try_result = (call); \
        if (try_result != ERR_NONE) \
            return try_result; \
    } while (0)
