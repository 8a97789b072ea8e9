#include "apps/brickyard-server/prompt.h"

#include "apps/brickyard-server/printer.h"
#include "base/text.h"
#include "platform/clock.h"
#include "platform/thread.h"

#include <errno.h>
#include <histedit.h>
#include <locale.h>
#include <poll.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>
#include <wchar.h>

#define PROMPT_TEXT "> "

enum { HISTORY_LINES = 500, LOOK_AROUND_MS = 100 };

struct Prompt {
    Thread *thread;
    atomic_bool should_end, has_ended;
    struct termios first_modes;

    Mutex *screen; // for these. The prompt's thread holds it, except while it waits
    EditLine *editor;
    History *history;
    bool is_shown;
    bool is_hung_up;
    int columns;
    struct termios editing_modes;

    Mutex *mailbox; // for these, between the prompt's thread and the server's
    Condition *was_served;
    char *entered, *to_complete;
    CompletionList completions;
};

static Prompt *prompt_of(EditLine *editor)
{
    void *prompt = NULL;
    el_get(editor, EL_CLIENTDATA, &prompt);
    return prompt;
}

static char *prompt_text(EditLine *editor)
{
    (void)editor;
    return (char *)PROMPT_TEXT;
}

static bool is_in_foreground(void)
{
    const pid_t foreground = tcgetpgrp(STDIN_FILENO);
    return foreground <= 0 || foreground == getpgrp();
}

// Drawing

static int terminal_columns(void)
{
    struct winsize size;
    return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col : 80;
}

// What is typed may have wrapped, and libedit cannot take it off the screen.
static void erase(const Prompt *prompt)
{
    const LineInfoW *line = el_wline(prompt->editor);
    int cells = (int)strlen(PROMPT_TEXT);
    for (const wchar_t *at = line->buffer; at < line->cursor; at++)
        cells += wcwidth(*at) < 0 ? 2 : wcwidth(*at);
    fflush(stdout);
    for (int row = cells / prompt->columns; row > 0; row--)
        print_directly("\033[A");
    print_directly("\r\033[J");
}

static void show_above(Prompt *prompt, const char *lines)
{
    const bool is_in_the_way = prompt->is_shown && is_in_foreground();
    if (is_in_the_way)
        erase(prompt);
    print_directly(lines);
    if (is_in_the_way)
        el_set(prompt->editor, EL_REFRESH);
}

void prompt_show(Prompt *prompt, const char *lines)
{
    mutex_lock(prompt->screen);
    show_above(prompt, lines);
    mutex_unlock(prompt->screen);
}

// The window may have been resized, or a shell may have had the terminal since Ctrl+Z.
static void follow_terminal(Prompt *prompt)
{
    struct termios modes;
    if (!is_in_foreground() || tcgetattr(STDIN_FILENO, &modes) != 0)
        return;
    if (!prompt->is_shown)
        prompt->editing_modes = modes;
    prompt->is_shown = true;
    const bool was_reset = modes.c_lflag != prompt->editing_modes.c_lflag;
    if (was_reset)
        tcsetattr(STDIN_FILENO, TCSANOW, &prompt->editing_modes);
    if (was_reset || prompt->columns != terminal_columns()) {
        prompt->columns = terminal_columns();
        el_resize(prompt->editor);
        show_above(prompt, "");
    }
}

// Reading

static bool wait_for_key(Prompt *prompt)
{
    follow_terminal(prompt);
    mutex_unlock(prompt->screen);
    const nfds_t watched = is_in_foreground();
    const bool has_key = poll(&(struct pollfd){STDIN_FILENO, POLLIN, 0}, watched, LOOK_AROUND_MS) > 0;
    mutex_lock(prompt->screen);
    return has_key && is_in_foreground();
}

static int read_character(EditLine *editor, wchar_t *out)
{
    Prompt *prompt = prompt_of(editor);
    mbstate_t state = {0};
    while (!prompt->should_end && !prompt->is_hung_up) {
        char byte;
        if (!wait_for_key(prompt))
            continue;
        const ssize_t got = read(STDIN_FILENO, &byte, 1);
        prompt->is_hung_up = got == 0 || (got < 0 && errno != EINTR && errno != EAGAIN);
        const size_t length = got == 1 ? mbrtowc(out, &byte, 1, &state) : (size_t)-2;
        if (length <= 1)
            return 1;
        if (length == (size_t)-1)
            state = (mbstate_t){0};
    }
    if (prompt->is_shown && is_in_foreground())
        erase(prompt);
    prompt->is_shown = false;
    return 0;
}

// Puts the text, which it takes, in one of the mailbox's places, and waits until the server has emptied it.
static void ask_server(Prompt *prompt, char **place, char *text)
{
    mutex_unlock(prompt->screen);
    mutex_lock(prompt->mailbox);
    free(*place);
    *place = text;
    while (*place && !prompt->should_end)
        condition_wait(prompt->was_served, prompt->mailbox);
    mutex_unlock(prompt->mailbox);
    mutex_lock(prompt->screen);
}

// Completing

static size_t shared_length(const CompletionList *list)
{
    const char *first = list->items[0].line;
    size_t length = strlen(first);
    for (size_t i = 1; i < list->count; i++)
        while (strncasecmp(first, list->items[i].line, length) != 0)
            length--;
    while (length && (first[length] & 0xc0) == 0x80) // not in the middle of a character
        length--;
    return length;
}

static void list_completions(Prompt *prompt, const CompletionList *list)
{
    for (size_t i = 0; i < list->count; i++) {
        char *text = text_format("  %-24s %s", list->items[i].line, list->items[i].hint);
        text_make_printable(text);
        char *line = text_format("%s\n", text);
        show_above(prompt, line);
        free(line);
        free(text);
    }
}

static void replace_typed(EditLine *editor, const char *text, size_t length)
{
    const LineInfoW *line = el_wline(editor);
    char *replacement = text_from_bytes(text, length);
    el_deletestr(editor, (int)(line->cursor - line->buffer));
    el_insertstr(editor, replacement);
    free(replacement);
}

// Fills in as much as all choices share, or else lists them.
static unsigned char complete(EditLine *editor, int key)
{
    (void)key;
    Prompt *prompt = prompt_of(editor);
    const LineInfo *line = el_line(editor);
    const size_t typed = (size_t)(line->cursor - line->buffer);
    ask_server(prompt, &prompt->to_complete, text_from_bytes(line->buffer, typed));
    const CompletionList *list = &prompt->completions;
    if (prompt->should_end || !list->count)
        return CC_ERROR;
    const size_t shared = shared_length(list);
    if (shared > typed)
        replace_typed(editor, list->items[0].line, shared);
    else
        list_completions(prompt, list);
    return CC_REFRESH;
}

// Its life

static void read_lines(Prompt *prompt)
{
    while (!prompt->should_end && !prompt->is_hung_up) {
        int count;
        const char *typed = el_gets(prompt->editor, &count);
        prompt->is_shown = false;
        if (typed && !prompt->should_end && !prompt->is_hung_up) {
            char *line = text_from_bytes(typed, strcspn(typed, "\r\n"));
            if (*line)
                history(prompt->history, &(HistEvent){0}, H_ENTER, line);
            ask_server(prompt, &prompt->entered, line);
        } else if (!prompt->should_end && !prompt->is_hung_up) {
            prompt->is_hung_up = !isatty(STDIN_FILENO);
            print_directly("\nTo save and stop the server, type stop or press Ctrl+C.\n");
        }
    }
}

static bool is_capable_terminal(void)
{
    const char *kind = getenv("TERM");
    return isatty(STDIN_FILENO) && isatty(STDOUT_FILENO) && is_in_foreground() && kind && *kind &&
           strcmp(kind, "dumb") != 0;
}

Prompt *prompt_create(void)
{
    if (!is_capable_terminal())
        return NULL;
    setlocale(LC_CTYPE, "C.UTF-8"); // all our text is UTF-8, whatever the environment says
    Prompt *prompt = NEW(Prompt);
    tcgetattr(STDIN_FILENO, &prompt->first_modes);
    prompt->screen = mutex_create();
    prompt->mailbox = mutex_create();
    prompt->was_served = condition_create();
    return prompt;
}

static void set_up_editor(Prompt *prompt)
{
    prompt->columns = terminal_columns();
    prompt->history = history_init();
    history(prompt->history, &(HistEvent){0}, H_SETSIZE, HISTORY_LINES);
    history(prompt->history, &(HistEvent){0}, H_SETUNIQUE, 1);
    EditLine *editor = prompt->editor = el_init("brickyard-server", stdin, stdout, stderr);
    el_set(editor, EL_CLIENTDATA, prompt);
    el_set(editor, EL_PROMPT, prompt_text);
    el_set(editor, EL_EDITOR, "emacs");
    el_set(editor, EL_HIST, history, prompt->history);
    el_set(editor, EL_GETCFN, read_character);
    el_set(editor, EL_ADDFN, "complete", "Completes a command", complete);
    static const char *const keys[][2] = {{"^I", "complete"},
                                          {"^R", "em-inc-search-prev"},
                                          {"^W", "ed-delete-prev-word"},
                                          {"\\e[3~", "ed-delete-next-char"},
                                          {"\\e[1;5C", "em-next-word"},
                                          {"\\e[1;5D", "ed-prev-word"}};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        el_set(editor, EL_BIND, keys[i][0], keys[i][1], NULL);
}

static void edit(void *context)
{
    Prompt *prompt = context;
    mutex_lock(prompt->screen);
    set_up_editor(prompt);
    read_lines(prompt);
    mutex_unlock(prompt->screen);
    prompt->has_ended = true;
}

void prompt_begin(Prompt *prompt)
{
    prompt->thread = thread_start(edit, prompt);
}

bool prompt_end(Prompt *prompt)
{
    if (!prompt->thread)
        return true;
    mutex_lock(prompt->mailbox);
    prompt->should_end = true;
    condition_wake_all(prompt->was_served);
    mutex_unlock(prompt->mailbox);
    for (const int64_t start = clock_now(); !prompt->has_ended && clock_seconds_since(start) < 2;)
        clock_sleep_until(clock_now() + NS_PER_SECOND / 200);
    if (is_in_foreground())
        tcsetattr(STDIN_FILENO, TCSANOW, &prompt->first_modes);
    return prompt->has_ended;
}

void prompt_destroy(Prompt *prompt)
{
    if (prompt->thread) {
        thread_join(prompt->thread);
        el_end(prompt->editor);
        history_end(prompt->history);
    }
    completion_list_free(&prompt->completions);
    free(prompt->to_complete);
    free(prompt->entered);
    condition_destroy(prompt->was_served);
    mutex_destroy(prompt->mailbox);
    mutex_destroy(prompt->screen);
    free(prompt);
}

// The server's side

char *prompt_take_line(Prompt *prompt)
{
    mutex_lock(prompt->mailbox);
    char *line = prompt->entered;
    prompt->entered = NULL;
    if (line)
        condition_wake_all(prompt->was_served);
    mutex_unlock(prompt->mailbox);
    return line;
}

void prompt_answer_tab(Prompt *prompt, Completer *completer, void *context)
{
    mutex_lock(prompt->mailbox);
    if (prompt->to_complete) {
        completion_list_free(&prompt->completions);
        prompt->completions = (CompletionList){0};
        completer(context, prompt->to_complete, &prompt->completions);
        free(prompt->to_complete);
        prompt->to_complete = NULL;
        condition_wake_all(prompt->was_served);
    }
    mutex_unlock(prompt->mailbox);
}

#ifdef __SANITIZE_ADDRESS__
// libedit never frees its copies of the name and the help that EL_ADDFN is given.
const char *__lsan_default_suppressions(void)
{
    return "leak:wcsdup\n";
}

const char *__lsan_default_options(void)
{
    return "print_suppressions=0";
}
#endif
