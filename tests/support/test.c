#include "support/test.h"

#include "base/text.h"
#include "platform/file.h"

#include <float.h>
#include <ftw.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

void check_refusal(Err result, const Error *error, Err expected, const char *words, const char *file,
                   int line)
{
    if (result == expected && strstr(error->message, words))
        return;
    print_error("expected error %d with \"%s\", but got %d: \"%s\"\n", expected, words, result,
                error->message);
    _fail(file, line);
}

char *shared_path(const char *relative)
{
    if (!file_exists(SOURCE_DIR "/../shared/corpus")) {
        print_message("skipped: there is no ../shared folder with reference files\n");
        skip();
    }
    return text_format(SOURCE_DIR "/../shared/%s", relative);
}

char *source_path(const char *relative)
{
    return text_format(SOURCE_DIR "/%s", relative);
}

char *scratch_create(void)
{
    const char *parent = getenv("TMPDIR");
    char *folder = text_format("%s/brickyard-test-XXXXXX", parent && *parent ? parent : "/tmp");
    assert_non_null(mkdtemp(folder));
    return folder;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status, (void)type, (void)walk;
    return remove(path);
}

void scratch_remove(char *folder)
{
    assert_int_equal(nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS), 0);
    free(folder);
}

int enter_scratch(void **state)
{
    *state = scratch_create();
    return setenv("XDG_DATA_HOME", *state, 1) || chdir(*state);
}

int leave_scratch(void **state)
{
    const int result = chdir("/");
    scratch_remove(*state);
    return result;
}

void check_near(float a, float b, float most, const char *file, int line)
{
    const float gap = fabsf(a - b);
    if (a == b || gap <= most || (isfinite(gap) && gap <= FLT_EPSILON * fmaxf(fabsf(a), fabsf(b))))
        return;
    print_error("%g is not within %g of %g\n", a, most, b);
    _fail(file, line);
}
