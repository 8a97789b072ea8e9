// client/language.h: finds the translations of the interface, and chooses among them.
#pragma once

#include <stddef.h>

typedef struct {
    const char *code;  // in the settings file, and the name of its file in po/
    const char *title; // in itself
} Language;

const Language *language_at(size_t index); // NULL past the last
const Language *language_find(const char *code);

typedef struct {
    char system[128]; // $LANGUAGE, as the program found it
    char chosen[16];
} Tongue;

// They are in share/locale beside the program's folder, or in $BRICKYARD_LOCALE_DIR. Call it before any
// thread starts.
Tongue language_start(void);
void language_follow(Tongue *tongue, const char *code); // empty or unknown: the system's
