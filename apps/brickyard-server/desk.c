#include "apps/brickyard-server/desk.h"

#include "apps/brickyard-server/input.h"
#include "apps/brickyard-server/printer.h"
#include "apps/brickyard-server/prompt.h"
#include "platform/clock.h"
#include "server/log_file.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

// A script's commands are spread over ticks, so that the world goes on meanwhile.
enum { LINES_PER_TICK = 32, NS_PER_TICK = 2000000 };

struct Desk {
    LogFile *file;
    bool is_file_failing;
    Prompt *prompt;   // NULL without a terminal
    Input input;      // used without one
    Printer *printer; // NULL until it begins
    ARRAY(char *) held;
    uint64_t tick;
};

Err desk_open(const char *log_folder, Desk **out, Error *error)
{
    LogFile *file;
    TRY(log_file_open(log_folder, LOG_FILE_BYTES, &file, error));
    *out = NEW(Desk);
    (*out)->file = file;
    (*out)->prompt = prompt_create();
    return ERR_NONE;
}

static void show(void *prompt, const char *lines)
{
    if (prompt)
        prompt_show(prompt, lines);
    else
        print_directly(lines);
}

void desk_begin(Desk *desk)
{
    desk->printer = printer_start(show, desk->prompt);
    for (size_t i = 0; i < desk->held.count; i++)
        printer_add(desk->printer, desk->held.items[i]);
    if (desk->prompt)
        prompt_begin(desk->prompt);
}

bool desk_close(Desk *desk)
{
    if ((desk->prompt && !prompt_end(desk->prompt)) || (desk->printer && !printer_stop(desk->printer)))
        return false;
    if (desk->prompt)
        prompt_destroy(desk->prompt);
    for (size_t i = 0; i < desk->held.count; i++)
        free(desk->held.items[i]);
    array_free(&desk->held);
    log_file_close(desk->file);
    free(desk);
    return true;
}

static void print(Desk *desk, char *taken)
{
    if (desk->printer) {
        printer_add(desk->printer, taken);
        free(taken);
    } else {
        array_push(&desk->held, taken);
    }
}

static void write_line(void *context, const char *topic, const char *text)
{
    Desk *desk = context;
    const int64_t now = clock_unix_milliseconds();
    char *line = log_line_format(now, desk->tick, topic, text);
    Error error;
    const bool has_failed = log_file_write(desk->file, line, &error) != ERR_NONE;
    print(desk, line);
    if (has_failed && !desk->is_file_failing)
        print(desk, log_line_format(now, desk->tick, "Console", error.message));
    desk->is_file_failing = has_failed;
}

Log desk_log(Desk *desk)
{
    return (Log){write_line, desk};
}

void desk_say(Desk *desk, const char *topic, const char *format, ...)
{
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    write_line(desk, topic, text);
}

static InputResult next_line(Desk *desk, char **line)
{
    if (!desk->prompt)
        return input_next(&desk->input, line);
    *line = prompt_take_line(desk->prompt);
    if (!*line)
        return INPUT_NOTHING;
    return strlen(*line) > INPUT_LINE_BYTES ? INPUT_TOO_LONG : INPUT_LINE;
}

static void complete(void *server, const char *line, CompletionList *out)
{
    server_complete(server, line, out);
}

void desk_serve(Desk *desk, Server *server, uint64_t tick)
{
    desk->tick = tick;
    if (desk->prompt)
        prompt_answer_tab(desk->prompt, complete, server);
    const int64_t deadline = clock_now() + NS_PER_TICK;
    for (int i = 0; i < LINES_PER_TICK && clock_now() < deadline && !server_was_told_to_stop(server); i++) {
        char *line = NULL;
        const InputResult result = next_line(desk, &line);
        if (result == INPUT_LINE && line[strspn(line, " \t")])
            server_command(server, line);
        if (result == INPUT_TOO_LONG)
            desk_say(desk, "Console", "a line of more than %d bytes was ignored", INPUT_LINE_BYTES);
        if (result == INPUT_NOT_TEXT)
            desk_say(desk, "Console", "a line with a zero byte was ignored: send UTF-8, not UTF-16");
        free(line);
        if (result == INPUT_NOTHING)
            break;
    }
}
