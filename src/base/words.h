// base/words.h: the interface's text, in the player's language. scripts/extract_words finds these macros.
#pragma once

#include <libintl.h>

#define WORDS_DOMAIN "brickyard"

// NOLINTBEGIN(bugprone-reserved-identifier): gettext's own convention
#define _(text) dgettext(WORDS_DOMAIN, text)
#define N_(text) text // in a table: whoever shows it translates it
// NOLINTEND(bugprone-reserved-identifier)
#define PLURAL(one, many, count) dngettext(WORDS_DOMAIN, one, many, (unsigned long)(count))
