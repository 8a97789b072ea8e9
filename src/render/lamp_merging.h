// render/lamp_merging.h: the lamps that light a view. Far ones are merged rather than dropped, so a town
// stays lit to the horizon.
#pragma once

#include "render/emitters.h"
#include "render/view.h"

// Replaces `out` with at most that many, nearest first, whose positions are from the eye.
void lamps_for_view(const LampList *lamps, const View *view, size_t most, LampList *out);
