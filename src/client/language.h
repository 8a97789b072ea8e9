// client/language.h: finds the translations of the interface, and chooses among them.
#pragma once

#include <stddef.h>

typedef struct {
    const char *code;  // in the settings file, and the name of its file in content/languages/
    const char *title; // in itself
} Language;

const Language *language_at(size_t index); // NULL past the last
const Language *language_find(const char *code);

// They are in share/locale beside the program's folder, or in $BRICKYARD_LOCALE_DIR. Call it before any
// thread starts.
void language_start(void);
void language_choose(const char *code); // empty: the system's
