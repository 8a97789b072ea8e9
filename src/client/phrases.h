// client/phrases.h: translates what was told in English: by a server, a script, or a table of a lower layer.
//
// A text that the translation does not have whole is matched against its formats, so "you may change at most
// 500 bricks at once" is found by "you may change at most %d bricks at once". What matches nothing stays as
// it is.
#pragma once

#include "client/roster.h"

enum { PHRASE_BYTES = 1024 };

typedef struct {
    char text[PHRASE_BYTES];
} Phrase;

Phrase phrase_of(const char *english);          // a longer one is cut
#define TOLD(english) (phrase_of(english).text) // it lasts to the end of the statement
Phrase sentence_of(const char *english);        // with a capital, unless it begins with a file's name

// Where a player may be named: Bob is then a person, and no haircut.
Phrase phrase_among(const Roster *people, const char *english);

// A title as translations have it: "Spawn Offset X" is "Spawn offset", and an ending that needs none. Returns
// where that ending begins in the title.
size_t title_stem(const char *title, Phrase *out);
