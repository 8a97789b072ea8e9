// support/test.h: cmocka, and what most tests need beside it.
#pragma once

#include "base/error.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

// cmocka's failures do not return, but its header does not say so, which misleads static analysis.
#ifdef __clang_analyzer__
#undef assert_true
#undef assert_false
#undef assert_non_null
#undef assert_int_equal
#undef fail
#undef skip
#define assert_true(condition) ((condition) ? (void)0 : abort())
#define assert_false(condition) assert_true(!(condition))
#define assert_non_null(pointer) assert_true((pointer) != NULL)
#define assert_int_equal(a, b) assert_true((uintmax_t)(a) == (uintmax_t)(b))
#define fail() abort()
#define skip() abort()
#endif

// cmocka's own takes NaN and infinity for equal to anything.
#undef assert_float_equal
#define assert_float_equal(a, b, most) check_near((float)(a), (float)(b), (float)(most), __FILE__, __LINE__)
void check_near(float a, float b, float most, const char *file, int line);

#define TEST(name) static void name(__attribute__((unused)) void **state)

// Runs `call`, which may use `&error`, and prints the message if it fails.
#define assert_ok(call) \
    do { \
        Error error = {0}; \
        if ((call) != ERR_NONE) \
            fail_msg("%s: %s", #call, error.message); \
    } while (0)

// Runs `call`, which must fail with that code and fill `&error` with a message that holds `words`.
#define assert_refused(call, expected_code, words) \
    do { \
        Error error = {0}; \
        const Err refused_with = (call); \
        check_refusal(refused_with, &error, expected_code, words, __FILE__, __LINE__); \
    } while (0)
void check_refusal(Err result, const Error *error, Err expected, const char *words, const char *file,
                   int line);

// A path under the reference folder, `../shared`. Skips the test, with a message, where that is absent, so
// call it before allocating anything. The caller frees it.
char *shared_path(const char *relative);
// A path in the repository. The caller frees it.
char *source_path(const char *relative);

// A new, empty folder. scratch_remove() deletes it with all that is in it, and frees the path.
char *scratch_create(void);
void scratch_remove(char *folder);

// The test runs inside an empty folder, which is also the user's data folder.
int enter_scratch(void **state);
int leave_scratch(void **state);
#define IN_SCRATCH(test) cmocka_unit_test_setup_teardown(test, enter_scratch, leave_scratch)
