// server/log_file.h: a log on disk, of bounded size. One thread at a time uses it.
#pragma once

#include "base/error.h"

#include <stdint.h>

// The folder holds server.log, then server.1.log and so on, each older than the last.
enum { LOG_FILE_BYTES = 8 << 20, LOG_FILE_COUNT = 8 };

// In the form of Brickadia's, in UTC, made printable and with a line end. The caller frees it:
// [2026.09.01-00.25.19:276][18]LogChat: text
char *log_line_format(int64_t unix_milliseconds, uint64_t tick, const char *topic, const char *text);

typedef struct LogFile LogFile;

// Makes the folder, and appends to what is there. A file is set aside before it grows past `file_bytes`. The
// error names the file.
MUST_USE Err log_file_open(const char *folder, uint64_t file_bytes, LogFile **out, Error *error);
void log_file_close(LogFile *log); // may be NULL

// The system has the line when this returns, so a crash loses none. After a failure it tries again next time.
MUST_USE Err log_file_write(LogFile *log, const char *line, Error *error);
