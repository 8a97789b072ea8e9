// The form of a log's lines, and its size on disk.
#include "server/log_file.h"

#include "base/text.h"
#include "platform/file.h"
#include "support/test.h"

#include <string.h>
#include <unistd.h>

TEST(a_line_has_the_form_that_hosts_know_and_cannot_forge_another)
{
    setenv("TZ", "XXX-5", 1);
    char *line = log_line_format(1788222319006, 5018, "Chat", "Ada: hi\n[x]\033[2J");
    assert_string_equal(line, "[2026.09.01-00.25.19:006][18]LogChat: Ada: hi?[x]?[2J\n");
    free(line);
}

static void write_numbers(LogFile *log, int first, int end)
{
    for (int number = first; number < end; number++) {
        char *line = text_format("%09d\n", number);
        assert_ok(log_file_write(log, line, &error));
        free(line);
    }
}

TEST(the_newest_lines_are_kept_in_order_within_the_bound_across_starts)
{
    enum { LINES = 205, FILE_BYTES = 100 };
    char *folder = scratch_create();
    assert_int_equal(chdir(folder), 0);
    LogFile *log = NULL;
    assert_ok(log_file_open("Logs", FILE_BYTES, &log, &error));
    write_numbers(log, 0, LINES - 2);
    log_file_close(log);
    assert_ok(log_file_open("Logs", FILE_BYTES, &log, &error));
    write_numbers(log, LINES - 2, LINES);

    Buffer all = {0}; // read while the log is open, so every line must have been flushed
    for (int age = LOG_FILE_COUNT - 1; age >= 0; age--) {
        char *path = age ? text_format("Logs/server.%d.log", age) : text_copy("Logs/server.log");
        assert_ok(file_read(path, FILE_BYTES, &all, &error));
        free(path);
    }
    assert_false(file_exists("Logs/server.8.log"));
    assert_int_equal(all.count, 750);
    for (size_t i = 0; i < 75; i++)
        assert_int_equal(strtol((const char *)all.items + 10 * i, NULL, 10), LINES - 75 + i);
    array_free(&all);
    log_file_close(log);
    scratch_remove(folder);
}

TEST(it_names_its_file_when_it_fails_and_carries_on_when_it_can)
{
    char *folder = scratch_create();
    assert_int_equal(chdir(folder), 0);
    LogFile *log = NULL;
    assert_ok(log_file_open("Logs", 100, &log, &error));
    assert_int_equal(rename("Logs", "Moved"), 0);
    assert_refused(log_file_write(log, "lost\n", &error), ERR_IO, "Logs/server.log: cannot write it");
    assert_ok(folder_make("Logs", &error));
    assert_ok(log_file_write(log, "kept\n", &error));
    assert_true(file_exists("Logs/server.log"));
    log_file_close(log);
    scratch_remove(folder);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_has_the_form_that_hosts_know_and_cannot_forge_another),
        cmocka_unit_test(the_newest_lines_are_kept_in_order_within_the_bound_across_starts),
        cmocka_unit_test(it_names_its_file_when_it_fails_and_carries_on_when_it_can),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
