// gallery/html.h: writes markup. No value goes into it unescaped.
#pragma once

#include "base/bytes.h"

// Each takes the next value: {t} a text, {u} a text in a URL's query, {n} a json_int_t, {c} one with commas,
// {d} one as a date.
void html(Buffer *out, const char *markup, ...);
