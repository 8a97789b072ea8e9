// platform/appender.h: a new file that only grows. What has been appended survives the death of the process,
// and once it is flushed, a power cut. Error messages give the cause alone.
#pragma once

#include "base/bytes.h"
#include "base/error.h"

typedef struct Appender Appender;

MUST_USE Err appender_create(const char *path, Appender **out, Error *error); // refuses what exists
void appender_close(Appender *appender);                                      // may be NULL

// After a failure, part of the bytes may be in the file.
MUST_USE Err appender_write(Appender *appender, Bytes bytes, Error *error);
// Slow. One other thread may do this while the owner writes. The first also flushes the two folders above.
MUST_USE Err appender_flush(Appender *appender, Error *error);
