// platform/process.h: this program as a process, and running others.
#pragma once

#include "base/bytes.h"
#include "base/error.h"

typedef struct {
    int status;          // 128 plus the signal, if one ended it
    double seconds;      // from start to end
    uint64_t peak_bytes; // its peak resident size, which is never below the caller's
    Buffer output;       // standard output and standard error together; array_free() it
} ProcessResult;

// `words` ends with NULL, and the first is looked up in PATH. No shell sees them. It gets no input.
MUST_USE Err process_run(const char *const *words, ProcessResult *out, Error *error);

// This program's own file, for the caller to free. NULL if the system does not say.
char *process_own_path(void);

// The most memory that it can have, in bytes: the machine's, unless a limit or a container allows less.
uint64_t process_memory_limit(void);

// Suits the C library's allocator to worlds. A main() calls it before it starts any thread.
void process_tune_memory(void);

// Takes the page faults of fresh memory now, in bulk. It changes no byte, so another thread may be filling
// it.
void process_prefault(void *memory, size_t size);

// What is resident now, once the allocator has given back what it can. Zero if that is not known.
uint64_t process_resident_bytes(void);
// Its peak resident size, since it began or last forgot that. Zero if that is not known.
uint64_t process_peak_bytes(void);
void process_forget_peak(void);
