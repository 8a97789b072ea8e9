#include "platform/file.h"

#include "base/text.h"
#include "platform/clock.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static Err fail(Error *error, const char *doing)
{
    return error_set(error, ERR_IO, "cannot %s: %s", doing, strerror(errno ? errno : EIO));
}

static Err read_open_file(int descriptor, size_t limit, bool whole, Buffer *out, Error *error)
{
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return fail(error, "read it");
    if (!S_ISREG(status.st_mode))
        return error_set(error, ERR_IO,
                         S_ISDIR(status.st_mode) ? "it is a folder" : "it is not a regular file");
    size_t left = (size_t)status.st_size;
    if (left > limit && whole)
        return error_set(error, ERR_LIMIT, "it is too large: %zu bytes, and the limit is %zu", left, limit);
    left = left < limit ? left : limit;
    array_reserve(out, out->count + left);
    while (left) {
        const ssize_t got = read(descriptor, out->items + out->count, left);
        if (got < 0 && errno == EINTR)
            continue;
        if (got < 0)
            return fail(error, "read it");
        if (got == 0)
            break;
        out->count += (size_t)got;
        left -= (size_t)got;
    }
    return ERR_NONE;
}

static Err read_path(const char *path, size_t limit, bool whole, Buffer *out, Error *error)
{
    // Without O_NONBLOCK, opening a named pipe would hang.
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return fail(error, "open it");
    const Err result = read_open_file(descriptor, limit, whole, out, error);
    close(descriptor);
    return result;
}

Err file_read(const char *path, size_t limit, Buffer *out, Error *error)
{
    return read_path(path, limit, true, out, error);
}

Err file_read_start(const char *path, size_t size, Buffer *out, Error *error)
{
    return read_path(path, size, false, out, error);
}

bool file_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

// With its final slash, or empty. The caller frees it.
static char *folder_of(const char *path)
{
    return text_from_bytes(path, (size_t)(path_file_name(path) - path));
}

Err new_file_begin(const char *path, NewFile *file, Error *error)
{
    struct stat old;
    const bool replaces = stat(path, &old) == 0;
    if (replaces && !S_ISREG(old.st_mode))
        return error_set(error, ERR_IO, "cannot write it: it exists and is not a regular file");

    // Through a symbolic link, the file is replaced and the link stays.
    char *target = replaces ? realpath(path, NULL) : NULL;
    *file = (NewFile){.path = target ? target : text_copy(path)};
    char *folder = folder_of(file->path);
    file->temporary_path = text_format("%s.brickyard-%d-%" PRIx64 ".part", folder, getpid(), clock_now());
    free(folder);
    file->stream = fopen(file->temporary_path, "wbxe");
    if (!file->stream) {
        const Err result = fail(error, "write it");
        new_file_abandon(file);
        return result;
    }
    if (replaces)
        fchmod(fileno(file->stream), (old.st_mode & 0777) | S_IRUSR | S_IWUSR);
    return ERR_NONE;
}

// Makes a rename survive a power cut. Some file systems cannot, which is no reason to fail.
static void flush_folder_of(const char *path)
{
    char *folder = folder_of(path);
    const int descriptor = open(*folder ? folder : ".", O_RDONLY | O_CLOEXEC | O_DIRECTORY);
    if (descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
    free(folder);
}

Err new_file_commit(NewFile *file, Error *error)
{
    const bool written = fflush(file->stream) == 0 && !ferror(file->stream) &&
                         fsync(fileno(file->stream)) == 0 && rename(file->temporary_path, file->path) == 0;
    const Err result = written ? ERR_NONE : fail(error, "write it");
    if (written)
        flush_folder_of(file->path);
    new_file_abandon(file);
    return result;
}

void new_file_abandon(NewFile *file)
{
    if (file->stream) {
        fclose(file->stream);
        unlink(file->temporary_path);
    }
    free(file->temporary_path);
    free(file->path);
    *file = (NewFile){0};
}

Err file_write(const char *path, Bytes bytes, Error *error)
{
    NewFile file;
    TRY(new_file_begin(path, &file, error));
    if (bytes.size)
        fwrite(bytes.data, 1, bytes.size, file.stream);
    return new_file_commit(&file, error);
}

Err folder_make(const char *path, Error *error)
{
    char *partial = text_format("%s/", path);
    Err result = ERR_NONE;
    for (char *slash = strchr(partial + 1, '/'); slash && !result; slash = strchr(slash + 1, '/')) {
        *slash = 0;
        if (mkdir(partial, 0777) != 0 && errno != EEXIST)
            result = fail(error, "make the folder");
        *slash = '/';
    }
    free(partial);
    return result;
}

char *user_data_path(const char *name)
{
    const char *data = getenv("XDG_DATA_HOME"), *home = getenv("HOME");
    if (data && data[0] == '/')
        return text_format("%s/brickyard/%s", data, name);
    return text_format("%s/.local/share/brickyard/%s", home && *home ? home : ".", name);
}

char *user_cache_path(const char *name)
{
    const char *cache = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    if (cache && cache[0] == '/')
        return text_format("%s/brickyard/%s", cache, name);
    return text_format("%s/.cache/brickyard/%s", home && *home ? home : ".", name);
}

const char *path_file_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}
