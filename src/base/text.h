// base/text.h: NUL-terminated UTF-8.
#pragma once

#include "base/error.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { TEXT_REPLACEMENT = 0xfffd };

// These three return memory for the caller to free.
char *text_copy(const char *text);
char *text_from_bytes(const void *bytes, size_t size);
char *text_format(const char *format, ...) PRINTF_LIKE(1, 2);

bool text_starts_with(const char *text, const char *prefix);
bool text_ends_with_any_case(const char *text, const char *suffix);
bool text_has_words(const char *text, const char *words); // each of them somewhere, in any letter case
// The length of the longest of the words that it holds, in any letter case. Zero if it holds none.
size_t text_longest_word(const char *text, const char *words);
// Finds the letters of `typed` in order, in any letter case and passing over its blanks. Returns how often it
// had to skip to one that starts no word, or -1 if they are not all there.
int text_gaps(const char *text, const char *typed);
// How many letters must be added, dropped or replaced to turn `word` into `name`, in any letter case.
int text_distance(const char *word, const char *name);

// Decodes one character and moves past it. A byte that starts none yields TEXT_REPLACEMENT.
uint32_t text_next(const char **cursor);
// Returns how many bytes it wrote.
size_t text_encode(uint32_t character, char out[4]);

// Replaces control characters, line separators, overrides of direction and broken UTF-8 with '?', so that a
// terminal or a log shows it as text.
void text_make_printable(char *text);
