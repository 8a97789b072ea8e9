#include "apps/brickyard-server/input.h"

#include "base/encoding.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

// A job in the background must leave the terminal to the shell.
static bool is_ready(void)
{
    if (poll(&(struct pollfd){STDIN_FILENO, POLLIN, 0}, 1, 0) <= 0)
        return false;
    const pid_t foreground = tcgetpgrp(STDIN_FILENO);
    return foreground <= 0 || foreground == getpgrp();
}

static void fill(Input *input)
{
    if (input->has_ended || !is_ready())
        return;
    const ssize_t got = read(STDIN_FILENO, input->bytes + input->count, sizeof input->bytes - input->count);
    if (got > 0)
        input->count += (size_t)got;
    else if (got == 0)
        input->has_ended = !isatty(STDIN_FILENO); // there, more can be typed after Ctrl+D
    else
        input->has_ended = errno != EINTR && errno != EAGAIN;
}

static size_t line_length(const Input *input)
{
    size_t length = 0;
    while (length < input->count && input->bytes[length] != '\n' && input->bytes[length] != '\r')
        length++;
    return length;
}

static InputResult take(Input *input, size_t length, char **line)
{
    InputResult result = INPUT_LINE;
    if (input->is_skipping)
        result = INPUT_TOO_LONG;
    else if (memchr(input->bytes, 0, length)) // it would cut the command short
        result = INPUT_NOT_TEXT;
    else
        *line = text_from_file((Bytes){(const uint8_t *)input->bytes, length});
    const size_t taken = length + (length < input->count);
    input->count -= taken;
    memmove(input->bytes, input->bytes + taken, input->count);
    input->is_skipping = false;
    return result;
}

InputResult input_next(Input *input, char **line)
{
    if (line_length(input) == input->count)
        fill(input);
    const size_t length = line_length(input);
    if (length < input->count || (input->has_ended && (length || input->is_skipping)))
        return take(input, length, line);
    if (length == sizeof input->bytes) {
        input->is_skipping = true;
        input->count = 0;
    }
    return INPUT_NOTHING;
}
