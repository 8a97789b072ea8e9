#include "platform/appender.h"

#include "base/text.h"
#include "platform/file.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

struct Appender {
    int descriptor;
    char *unflushed_folder;
};

static Err fail(Error *error)
{
    return error_set(error, ERR_IO, "%s", strerror(errno));
}

Err appender_create(const char *path, Appender **out, Error *error)
{
    const int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor < 0)
        return fail(error);
    *out = NEW(Appender);
    **out = (Appender){descriptor, text_format("%.*s.", (int)(path_file_name(path) - path), path)};
    return ERR_NONE;
}

void appender_close(Appender *appender)
{
    if (!appender)
        return;
    close(appender->descriptor);
    free(appender->unflushed_folder);
    free(appender);
}

Err appender_write(Appender *appender, Bytes bytes, Error *error)
{
    for (size_t done = 0; done < bytes.size;) {
        const ssize_t written = write(appender->descriptor, bytes.data + done, bytes.size - done);
        if (written < 0 && errno != EINTR)
            return fail(error);
        done += written > 0 ? (size_t)written : 0;
    }
    return ERR_NONE;
}

// Some file systems cannot, which is no reason to fail.
static void flush_folder_and_parent(const char *path)
{
    const int flags = O_RDONLY | O_CLOEXEC | O_DIRECTORY, folder = open(path, flags);
    const int descriptors[] = {folder, folder < 0 ? -1 : openat(folder, "..", flags)};
    for (size_t i = 0; i < COUNT_OF(descriptors) && descriptors[i] >= 0; i++) {
        fsync(descriptors[i]);
        close(descriptors[i]);
    }
}

Err appender_flush(Appender *appender, Error *error)
{
    if (fdatasync(appender->descriptor) != 0)
        return fail(error);
    if (appender->unflushed_folder)
        flush_folder_and_parent(appender->unflushed_folder);
    free(appender->unflushed_folder);
    appender->unflushed_folder = NULL;
    return ERR_NONE;
}
