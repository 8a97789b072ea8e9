#include "server/log_file.h"

#include "base/text.h"
#include "platform/file.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

struct LogFile {
    char *folder, *path;
    uint64_t file_bytes;
    bool is_in_mid_line; // after a short write
};

char *log_line_format(int64_t unix_milliseconds, uint64_t tick, const char *topic, const char *text)
{
    struct tm utc;
    char stamp[32];
    strftime(stamp, sizeof stamp, "%Y.%m.%d-%H.%M.%S", gmtime_r(&(time_t){unix_milliseconds / 1000}, &utc));
    char *bare = text_format("[%s:%03d][%d]Log%s: %s", stamp, (int)(unix_milliseconds % 1000),
                             (int)(tick % 1000), topic, text);
    text_make_printable(bare);
    char *line = text_format("%s\n", bare);
    free(bare);
    return line;
}

static char *path_of(const char *folder, int age)
{
    return age ? text_format("%s/server.%d.log", folder, age) : text_format("%s/server.log", folder);
}

// False if the newest is still in its place.
static bool set_aside(const LogFile *log)
{
    bool is_moved = false;
    for (int age = LOG_FILE_COUNT - 1; age > 0; age--) {
        char *from = path_of(log->folder, age - 1), *to = path_of(log->folder, age);
        is_moved = rename(from, to) == 0;
        free(to);
        free(from);
    }
    return is_moved;
}

// It is opened for each line, so a host may move or remove it at any time. It holds players' addresses.
static bool append(LogFile *log, const char *text)
{
    const int descriptor =
        open(log->path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC | O_NONBLOCK, S_IRUSR | S_IWUSR | S_IRGRP);
    if (descriptor < 0)
        return false;
    errno = ENOSPC; // what a short write means
    const ssize_t written = write(descriptor, text, strlen(text));
    if (written > 0)
        log->is_in_mid_line = text[written - 1] != '\n';
    close(descriptor);
    return written == (ssize_t)strlen(text);
}

Err log_file_write(LogFile *log, const char *line, Error *error)
{
    struct stat status;
    const bool is_full = stat(log->path, &status) == 0 && status.st_size &&
                         (uint64_t)status.st_size + strlen(line) > log->file_bytes;
    if ((is_full && !set_aside(log)) || (log->is_in_mid_line && !append(log, "\n")) || !append(log, line))
        return error_set(error, ERR_IO, "%s: cannot write it: %s", log->path, strerror(errno));
    return ERR_NONE;
}

Err log_file_open(const char *folder, uint64_t file_bytes, LogFile **out, Error *error)
{
    LogFile *log = NEW(LogFile);
    *log = (LogFile){text_copy(folder), path_of(folder, 0), file_bytes, false};
    Err result = folder_make(folder, error);
    if (result != ERR_NONE)
        error_prefix(error, "%s", folder);
    result = result ? result : log_file_write(log, "", error);
    if (result == ERR_NONE)
        *out = log;
    else
        log_file_close(log);
    return result;
}

void log_file_close(LogFile *log)
{
    if (!log)
        return;
    free(log->path);
    free(log->folder);
    free(log);
}
