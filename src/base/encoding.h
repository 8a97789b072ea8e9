// base/encoding.h: turns text as other programs store it into UTF-8.
//
// Each returns memory for the caller to free. A zero character ends the text.
#pragma once

#include "base/bytes.h"

// A surrogate without its partner becomes TEXT_REPLACEMENT.
char *text_from_utf16(Bytes bytes, bool is_big_endian);
// UTF-8 if it is valid as that, which Latin-1 text hardly ever is, and otherwise Latin-1.
char *text_from_narrow(Bytes bytes);
// A text file: UTF-16 if its byte-order mark says so, and otherwise narrow. The mark is left out.
char *text_from_file(Bytes bytes);

// Returns how many units it wrote.
size_t text_encode_utf16(uint32_t character, uint16_t out[2]);
