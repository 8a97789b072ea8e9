// net/match.h: a game mode, its standings and its widgets, in messages.
#pragma once

#include "net/decoder.h"
#include "world/standings.h"
#include "world/widget.h"

void encode_mode(Buffer *out, const Mode *mode);
void decode_mode(Decoder *decoder, Mode *out);
void encode_standings(Buffer *out, const Standings *standings);
void decode_standings(Decoder *decoder, Standings *out);
void encode_widgets(Buffer *out, const WidgetList *widgets);
void decode_widgets(Decoder *decoder, WidgetList *out);
