// gallery/terms.h: what an item is found by: its words, its tags, its kind and its author.
#pragma once

#include <jansson.h>

// The mark in front of a term that is no word.
#define TERM_ALL "*"
#define TERM_TAG "#"
#define TERM_KIND "="
#define TERM_AUTHOR "@"

// `terms` is an array of texts, which stay distinct.
void terms_add(json_t *terms, const char *mark, const char *text);
// Letter case, Latin accents and plural endings do not count. Stored terms depend on this, so a change needs
// a migration.
void terms_add_words(json_t *terms, const char *text);
// In lower case and without accents. NULL unless it is letters, digits and hyphens. The caller frees it.
char *tag_of(const char *text);
