#include "platform/process.h"

#include "platform/clock.h"
#include "platform/file.h"

#include <errno.h>
#include <fcntl.h>
#include <malloc.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PREFAULT_BYTES = 256 << 10 };

// Returns an errno value.
static int spawn(const char *const *words, int output, pid_t *child)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
    const int failure = posix_spawnp(child, words[0], &actions, NULL, (char *const *)words, environ);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

static void read_to_end(int descriptor, Buffer *out)
{
    char piece[4096];
    for (ssize_t got; (got = read(descriptor, piece, sizeof piece)) != 0 && (got > 0 || errno == EINTR);)
        if (got > 0)
            write_bytes(out, piece, (size_t)got);
}

Err process_run(const char *const *words, ProcessResult *out, Error *error)
{
    *out = (ProcessResult){0};
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return error_set(error, ERR_IO, "cannot run %s: %s", words[0], strerror(errno));
    pid_t child;
    const int64_t start = clock_now();
    const int failure = spawn(words, ends[1], &child);
    close(ends[1]);
    read_to_end(ends[0], &out->output);
    close(ends[0]);
    if (failure) {
        array_free(&out->output);
        return error_set(error, ERR_IO, "cannot run %s: %s", words[0], strerror(failure));
    }

    int status = 0;
    struct rusage usage = {0};
    while (wait4(child, &status, 0, &usage) < 0 && errno == EINTR)
        continue;
    out->seconds = clock_seconds_since(start);
    out->status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    out->peak_bytes = (uint64_t)usage.ru_maxrss * 1024;
    return ERR_NONE;
}

char *process_own_path(void)
{
    return realpath("/proc/self/exe", NULL);
}

// Zero: none.
static uint64_t container_memory_limit(void)
{
    Buffer text = {0};
    const Err result = file_read_start("/sys/fs/cgroup/memory.max", 32, &text, NULL);
    write_u8(&text, 0);
    const uint64_t limit = result ? 0 : strtoull((const char *)text.items, NULL, 10);
    array_free(&text);
    return limit;
}

uint64_t process_memory_limit(void)
{
    struct rlimit addresses = {0};
    getrlimit(RLIMIT_AS, &addresses);
    const uint64_t limits[] = {(uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE),
                               addresses.rlim_cur, container_memory_limit()};
    uint64_t least = UINT64_MAX;
    for (size_t i = 0; i < COUNT_OF(limits); i++)
        least = limits[i] && limits[i] < least ? limits[i] : least;
    return least;
}

void process_prefault(void *memory, size_t size)
{
    const size_t page = (size_t)sysconf(_SC_PAGESIZE), skipped = -(uintptr_t)memory % page;
    // In pieces, because the call holds up other threads that want memory. Old kernels refuse, which is fine.
    for (size_t at = skipped; at + PREFAULT_BYTES <= size; at += PREFAULT_BYTES)
        madvise((char *)memory + at, PREFAULT_BYTES, MADV_POPULATE_WRITE);
}

void process_tune_memory(void)
{
    // Workers make cells and another thread replaces them. With a heap for each thread, what an edit frees
    // is of no use to the next edit, and a world grows by a quarter.
    mallopt(M_ARENA_MAX, 1);
    // Loading, saving and meshing free large buffers and ask for them again at once. Each page that goes back
    // to the system in between costs a fault.
    mallopt(M_MMAP_THRESHOLD, 16 << 20);
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
    mallopt(M_TOP_PAD, 4 << 20);
}

uint64_t process_resident_bytes(void)
{
    malloc_trim(0);
    char line[128] = "", *rest = line;
    FILE *file = fopen("/proc/self/statm", "re");
    if (file && fgets(line, sizeof line, file))
        rest += strcspn(line, " ");
    if (file)
        fclose(file);
    return strtoull(rest, NULL, 10) * (uint64_t)sysconf(_SC_PAGESIZE);
}

uint64_t process_peak_bytes(void)
{
    FILE *stream = fopen("/proc/self/status", "re");
    uint64_t kib = 0;
    for (char line[256]; stream && !kib && fgets(line, sizeof line, stream);)
        kib = strncmp(line, "VmHWM:", 6) == 0 ? strtoull(line + 6, NULL, 10) : 0;
    if (stream)
        fclose(stream);
    return kib << 10;
}

void process_forget_peak(void)
{
    FILE *stream = fopen("/proc/self/clear_refs", "we");
    if (!stream)
        return;
    fputs("5", stream); // see proc(5)
    fclose(stream);
}
