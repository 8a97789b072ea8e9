// brickyard-server/printer.h: writes to standard output on a thread of its own, so that a reader who stalls
// holds up nothing. Past a few megabytes it leaves lines out, and later says how many.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct Printer Printer;

// `show` gets whole lines, on the printer's thread, and may block.
Printer *printer_start(void (*show)(void *context, const char *lines), void *context);
void printer_add(Printer *printer, const char *line); // copied; with its line end

// Waits for as long as lines are being taken. False if they are not: the thread is then left as it is, and
// the process must end with _Exit().
bool printer_stop(Printer *printer);

// Blocks until all is written, or cannot ever be.
void print_directly(const char *text);
