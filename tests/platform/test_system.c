#include "base/text.h"
#include "platform/file.h"
#include "platform/jobs.h"
#include "support/test.h"

#include <dirent.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static Bytes bytes_of(const char *text)
{
    return (Bytes){(const uint8_t *)text, strlen(text)};
}

static void assert_holds(const char *path, const char *text)
{
    Buffer content = {0};
    assert_ok(file_read(path, 100, &content, &error));
    assert_true(bytes_equal(buffer_bytes(&content), bytes_of(text)));
    array_free(&content);
}

static int entries_in(const char *folder)
{
    DIR *listing = opendir(folder);
    assert_non_null(listing);
    int count = -2;
    while (readdir(listing))
        count++;
    closedir(listing);
    return count;
}

TEST(a_new_file_replaces_the_old_only_when_it_is_committed)
{
    char *folder = scratch_create(), *path = text_format("%s/a file", folder),
         *alias = text_format("%s/link", folder);
    assert_ok(file_write(path, bytes_of("old"), &error));
    NewFile file;
    assert_ok(new_file_begin(path, &file, &error));
    fputs("half", file.stream);
    fflush(file.stream);
    assert_holds(path, "old");
    new_file_abandon(&file);
    assert_holds(path, "old");
    assert_int_equal(entries_in(folder), 1);

    assert_int_equal(symlink(path, alias), 0);
    assert_ok(file_write(alias, bytes_of("new"), &error));
    assert_holds(path, "new");
    free(alias);
    free(path);
    scratch_remove(folder);
}

TEST(only_regular_files_within_the_limit_are_read_or_replaced)
{
    char *folder = scratch_create(), *pipe = text_format("%s/pipe", folder),
         *path = text_format("%s/file", folder);
    assert_int_equal(mkfifo(pipe, 0600), 0);
    assert_ok(file_write(path, bytes_of("12345"), &error));
    Buffer content = {0};
    assert_refused(file_read(pipe, 100, &content, &error), ERR_IO, "not a regular file");
    assert_refused(file_read(folder, 100, &content, &error), ERR_IO, "folder");
    assert_refused(file_read(path, 4, &content, &error), ERR_LIMIT, "too large");
    assert_refused(file_write(pipe, bytes_of("x"), &error), ERR_IO, "not a regular file");
    assert_ok(file_read_start(path, 4, &content, &error));
    assert_true(bytes_equal(buffer_bytes(&content), bytes_of("1234")));
    array_free(&content);
    free(path);
    free(pipe);
    scratch_remove(folder);
}

enum { ROWS = 40, COLUMNS = 50 };

typedef struct {
    Jobs *jobs;
    int visits[ROWS][COLUMNS];
} Sheet;

static void visit_column(void *context, size_t column)
{
    ((int *)context)[column]++;
}

static void visit_row(void *context, size_t row)
{
    Sheet *sheet = context;
    jobs_for_each(sheet->jobs, COLUMNS, visit_column, sheet->visits[row]);
}

TEST(nested_loops_visit_each_index_once_with_any_number_of_workers)
{
    for (int workers = 0; workers < 5; workers++) {
        Sheet sheet = {.jobs = workers ? jobs_create(workers) : NULL};
        jobs_for_each(sheet.jobs, ROWS, visit_row, &sheet);
        for (int i = 0; i < ROWS * COLUMNS; i++)
            assert_int_equal(sheet.visits[i / COLUMNS][i % COLUMNS], 1);
        jobs_destroy(sheet.jobs);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_file_replaces_the_old_only_when_it_is_committed),
        cmocka_unit_test(only_regular_files_within_the_limit_are_read_or_replaced),
        cmocka_unit_test(nested_loops_visit_each_index_once_with_any_number_of_workers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
