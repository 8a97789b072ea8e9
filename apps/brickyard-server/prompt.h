// brickyard-server/prompt.h: the console on a terminal, with libedit's editing, history and completion. It
// reads on a thread of its own, so the server's thread never touches the terminal.
#pragma once

#include "net/company.h"

typedef struct Prompt Prompt;

// NULL unless standard input and output are a capable terminal, with this process in its foreground. Call it
// before there are other threads. Nothing is shown or read until prompt_begin().
Prompt *prompt_create(void);
void prompt_begin(Prompt *prompt);
// Erases the prompt and gives the terminal its modes back. False if the terminal has stalled: the process
// must then end with _Exit().
bool prompt_end(Prompt *prompt);
void prompt_destroy(Prompt *prompt); // once it has ended, and nobody shows lines

// Prints whole lines above what is being typed. Any thread may call it, and it may block.
void prompt_show(Prompt *prompt, const char *lines);

// For the server's thread; these never wait.
char *prompt_take_line(Prompt *prompt); // NULL if none was entered. The caller frees it
typedef void Completer(void *context, const char *line, CompletionList *out);
void prompt_answer_tab(Prompt *prompt, Completer *completer, void *context);
