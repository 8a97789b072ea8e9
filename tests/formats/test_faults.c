// Each write of a save fails in turn, and each allocation of a load. Children do the work, since running out
// of memory ends a process. BRICKYARD_EVERY_FAULT tries all allocations, and not a sample.
#include "base/text.h"
#include "formats/world_file.h"
#include "platform/file.h"
#include "platform/folder.h"
#include "random_world.h"
#include "support/test.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/user.h>
#include <sys/wait.h>
#include <unistd.h>

// A child's exit status. The second is base/memory.c's.
enum { SUCCEEDED, RAN_OUT, REFUSED, UNTOUCHED, WRONG, UNTRACEABLE };

static const Format stored_formats[] = {FORMAT_BRDB, FORMAT_BRZ, FORMAT_BRS, FORMAT_JSON};

static uint64_t hash_in(const char *path)
{
    World *world = NULL;
    assert_ok(world_load(path, NULL, &world, NULL, &error));
    const uint64_t hash = world_content_hash(world, NULL);
    world_destroy(world);
    return hash;
}

static World *small_world(int bricks)
{
    World *world = world_create();
    for (int i = 0; i < bricks; i++)
        place_plain(world, GRID_MAIN, int3(900 * i, 0, 6));
    connect_bricks(world, 1, 2);
    Entity entity;
    Edit edit = {0};
    assert_ok(entity_make(world_catalog(world), GRID_ENTITY, 2, (Pose){vec3(0, 0, 99), quat_identity()},
                          &entity, &error));
    edit_put_entity(&edit, &entity);
    assert_ok(world_apply(world, &edit, NULL, &error));
    edit_free(&edit);
    blob_release(entity.data);
    place_plain(world, 2, int3(0, 0, 0));
    world_edit_about(world)->name = text_copy("Yard");
    return world;
}

static bool is_a_write(const struct user_regs_struct *call)
{
    static const long writes[] = {SYS_write,     SYS_pwrite64, SYS_writev,   SYS_fsync,    SYS_fdatasync,
                                  SYS_ftruncate, SYS_rename,   SYS_renameat, SYS_renameat2};
    bool is_one = false;
    for (size_t i = 0; i < COUNT_OF(writes); i++)
        is_one |= (long)call->orig_rax == writes[i];
    return is_one;
}

// Follows a child that has stopped itself, and returns its status. `was_hit` says whether it came to that
// write.
static int fail_write(pid_t child, int number, bool *was_hit)
{
    int status, seen = 0;
    *was_hit = false;
    for (bool is_entering = false, fails = false; waitpid(child, &status, 0) == child && WIFSTOPPED(status);
         is_entering = !is_entering) {
        struct user_regs_struct call;
        ptrace(PTRACE_GETREGS, child, NULL, &call);
        if (is_entering)
            fails = is_a_write(&call) && ++seen == number;
        if (fails && is_entering)
            call.orig_rax = (unsigned long long)-1; // no call
        else if (fails)
            call.rax = (unsigned long long)-ENOSPC;
        *was_hit |= fails;
        ptrace(PTRACE_SETREGS, child, NULL, &call);
        ptrace(PTRACE_SYSCALL, child, NULL, NULL);
    }
    assert_true(WIFEXITED(status));
    return WEXITSTATUS(status);
}

static int save(const char *path, Format format, bool is_in_place)
{
    World *world = small_world(5);
    WorldFile *file = NULL;
    Error error = {0};
    if (is_in_place &&
        (world_load(path, NULL, &world, NULL, NULL) || world_file_resume(path, world, &file, NULL)))
        return WRONG;
    place_plain(world, GRID_MAIN, int3(0, 500, 6));
    if (ptrace(PTRACE_TRACEME, 0, NULL, NULL) != 0)
        return UNTRACEABLE;
    raise(SIGSTOP);
    const Err result = file ? world_file_save(file, world, "Test", NULL, NULL, &error)
                            : world_write(world, path, format, NULL, &error);
    return !result ? SUCCEEDED : result == ERR_IO && strstr(error.message, path) ? REFUSED : WRONG;
}

static void fail_each_write(Format format, bool is_in_place)
{
    char *folder = scratch_create(), *path = text_format("%s/yard.%s", folder, format_name(format));
    World *old = small_world(4);
    int refusals = 0, number = 0;
    for (bool was_hit = true; was_hit;) {
        assert_ok(world_write(old, path, format, NULL, &error));
        const uint64_t before = hash_in(path);
        const pid_t child = fork();
        if (!child)
            _exit(save(path, format, is_in_place));
        const int status = fail_write(child, ++number, &was_hit);
        if (status == UNTRACEABLE)
            skip();
        // Only the flush of a folder may fail unreported: the new file is whole and in its place by then.
        assert_int_equal(status, hash_in(path) == before ? REFUSED : SUCCEEDED);
        refusals += status == REFUSED;
        FolderListing left = folder_list(folder);
        assert_int_equal(left.count, 1);
        folder_listing_free(&left);
    }
    print_message(".%s%s: %d writes, %d refusals\n", format_name(format), is_in_place ? " in place" : "",
                  number - 1, refusals);
    assert_true(refusals >= 3 && refusals >= number - 3);
    world_destroy(old);
    free(path);
    scratch_remove(folder);
}

TEST(a_save_whose_any_write_fails_says_so_and_leaves_the_old_file)
{
    for (size_t i = 0; i < COUNT_OF(stored_formats); i++)
        fail_each_write(stored_formats[i], false);
    fail_each_write(FORMAT_BRDB, true);
}

#if defined __SANITIZE_ADDRESS__ || defined __SANITIZE_THREAD__
TEST(a_load_whose_any_allocation_fails_says_so_or_is_right)
{
    skip(); // the sanitizer has its own allocator
}
#else
// These take the C library's place in this program and in all its libraries, so their count must be global.
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-inconsistent-declaration-parameter-name,cppcoreguidelines-avoid-non-const-global-variables)
static long allocations_left; // until one fails; zero: none does
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *memory, size_t size);

static bool fails(void)
{
    const bool is_due = allocations_left && !--allocations_left;
    errno = is_due ? ENOMEM : errno;
    return is_due;
}

void *malloc(size_t size)
{
    return fails() ? NULL : __libc_malloc(size);
}

void *calloc(size_t count, size_t size)
{
    return fails() ? NULL : __libc_calloc(count, size);
}

void *realloc(void *memory, size_t size)
{
    return fails() ? NULL : __libc_realloc(memory, size);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-inconsistent-declaration-parameter-name,cppcoreguidelines-avoid-non-const-global-variables)

// A lack of memory must never pass for damage, which a game answers by setting the file aside.
static int load(const char *path, long number, uint64_t hash)
{
    World *world = NULL;
    LoadReport report;
    Error error = {0};
    signal(SIGSEGV, SIG_DFL); // not cmocka's
    dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
    allocations_left = number;
    const Err result = world_load(path, NULL, &world, &report, &error);
    if (allocations_left)
        return UNTOUCHED;
    const bool is_right =
        result
            ? result != ERR_CORRUPT && result != ERR_TRUNCATED && strstr(error.message, "memory")
            : world_content_hash(world, NULL) == hash && world_about(world)->name && !report.warnings.count;
    if (!is_right)
        dprintf(STDOUT_FILENO, "%s\n", result ? error.message : "it loads as another world");
    return !is_right ? WRONG : result ? REFUSED : SUCCEEDED;
}

TEST(a_load_whose_any_allocation_fails_says_so_or_is_right)
{
    const long stride = getenv("BRICKYARD_EVERY_FAULT") ? 1 : 13;
    char *folder = scratch_create();
    World *world = small_world(4);
    int faults = 0;
    for (size_t i = 0; i < COUNT_OF(stored_formats); i++) {
        char *path = text_format("%s/yard.%s", folder, format_name(stored_formats[i]));
        Buffer before = {0}, after = {0};
        assert_ok(world_write(world, path, stored_formats[i], NULL, &error));
        assert_ok(file_read(path, SIZE_MAX, &before, &error));
        const uint64_t hash = hash_in(path);
        int counts[WRONG + 1] = {0};
        for (long number = 1; !counts[UNTOUCHED]; number += stride) {
            int status;
            const pid_t child = fork();
            if (!child)
                _exit(load(path, number, hash));
            assert_int_equal(waitpid(child, &status, 0), child);
            if (!WIFEXITED(status))
                print_message("allocation %ld of %s ends in signal %d\n", number, path, WTERMSIG(status));
            counts[WIFEXITED(status) ? WEXITSTATUS(status) : WRONG]++;
        }
        print_message(".%s: %d ran out, %d were refused, %d did without, %d went wrong\n",
                      format_name(stored_formats[i]), counts[RAN_OUT], counts[REFUSED], counts[SUCCEEDED],
                      counts[WRONG]);
        faults += counts[WRONG];
        assert_true(counts[RAN_OUT] > 0);
        assert_ok(file_read(path, SIZE_MAX, &after, &error));
        assert_true(bytes_equal(buffer_bytes(&before), buffer_bytes(&after)));
        array_free(&before);
        array_free(&after);
        free(path);
    }
    assert_int_equal(faults, 0);
    world_destroy(world);
    scratch_remove(folder);
}
#endif

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_save_whose_any_write_fails_says_so_and_leaves_the_old_file),
        cmocka_unit_test(a_load_whose_any_allocation_fails_says_so_or_is_right),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
