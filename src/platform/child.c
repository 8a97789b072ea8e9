#include "platform/child.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

// Sockets, since writing to a pipe that it has closed would raise a signal.
struct Child {
    pid_t id;
    int streams[3]; // our ends
};

// Returns an errno value.
static int spawn_with(const char *program, const char *folder, const int streams[3], pid_t *id)
{
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    sigset_t none, all;
    sigemptyset(&none);
    sigfillset(&all);
    posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < 3; i++)
        posix_spawn_file_actions_adddup2(&actions, streams[i], i);
    posix_spawn_file_actions_addclosefrom_np(&actions, 3);
    posix_spawn_file_actions_addchdir_np(&actions, folder);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setflags(&attributes,
                             POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETPGROUP);
    const int failure =
        posix_spawn(id, program, &actions, &attributes, (char *const[]){(char *)program, NULL}, environ);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    return failure;
}

Err child_start(const char *program, const char *folder, Child **out, Error *error)
{
    Child child = {0};
    int theirs[3], opened = 0;
    for (int ends[2]; opened < 3 && socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0; opened++) {
        child.streams[opened] = ends[0];
        theirs[opened] = ends[1];
    }
    const int failure = opened < 3 ? errno : spawn_with(program, folder, theirs, &child.id);
    for (int i = 0; i < opened; i++) {
        close(theirs[i]);
        if (failure)
            close(child.streams[i]);
    }
    if (failure)
        return error_set(error, ERR_IO, "cannot run %s: %s", program, strerror(failure));
    *out = NEW(Child);
    **out = child;
    return ERR_NONE;
}

void child_end(Child *child)
{
    if (!child)
        return;
    // It has not been waited for, so the number is still its own.
    kill(-child->id, SIGKILL);
    kill(child->id, SIGKILL);
    while (waitpid(child->id, NULL, 0) < 0 && errno == EINTR)
        continue;
    for (int i = 0; i < 3; i++)
        close(child->streams[i]);
    free(child);
}

size_t child_write(Child *child, Bytes bytes)
{
    const ssize_t taken =
        bytes.size ? send(child->streams[0], bytes.data, bytes.size, MSG_DONTWAIT | MSG_NOSIGNAL) : 0;
    return taken > 0 ? (size_t)taken : 0;
}

void child_read(Child *child, bool is_errors, size_t most, Buffer *out)
{
    array_reserve(out, out->count + most);
    const ssize_t got = recv(child->streams[1 + is_errors], out->items + out->count, most, MSG_DONTWAIT);
    out->count += got > 0 ? (size_t)got : 0;
}

bool child_has_ended(const Child *child, int *status)
{
    siginfo_t news = {0};
    const bool has_ended =
        waitid(P_PID, (id_t)child->id, &news, WEXITED | WNOHANG | WNOWAIT) != 0 || news.si_pid;
    *status = news.si_status + (news.si_code == CLD_EXITED ? 0 : 128);
    return has_ended;
}
