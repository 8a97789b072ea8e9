#include "platform/file_claim.h"

#include "base/memory.h"
#include "platform/clock.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define LONGEST_WAIT_NS (5 * NS_PER_SECOND)

struct FileClaim {
    int descriptor;
};

// flock() is independent of the record locks that SQLite takes on the same file.
FileClaim *file_claim(const char *path)
{
    FileClaim *claim = NEW(FileClaim);
    claim->descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    while (claim->descriptor >= 0 && flock(claim->descriptor, LOCK_EX | LOCK_NB) != 0) {
        if (errno == EWOULDBLOCK) {
            file_claim_release(claim);
            return NULL;
        }
        if (errno != EINTR)
            break;
    }
    return claim;
}

FileClaim *file_claim_waiting(const char *path)
{
    const int64_t end = clock_now() + LONGEST_WAIT_NS;
    FileClaim *claim;
    while (!(claim = file_claim(path)) && clock_now() < end)
        clock_sleep_until(clock_now() + NS_PER_SECOND / 500);
    return claim;
}

void file_claim_release(FileClaim *claim)
{
    if (claim && claim->descriptor >= 0)
        close(claim->descriptor);
    free(claim);
}

static bool is_writable(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH) &&
           access(path, W_OK) == 0;
}

bool file_is_changeable(const char *path)
{
    char *real = realpath(path, NULL);
    const bool is_changeable = real && is_writable(real) && is_writable(dirname(real));
    free(real);
    return is_changeable;
}
