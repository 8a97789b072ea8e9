// client/place_notes.h: when the log is to say where a player is.
#pragma once

#include "base/vector.h"

typedef struct {
    bool is_moving;
    Vec3 told, last;
} PlaceNotes;

// Call it every frame. True as they set off or stop, and when they have come to rest somewhere else: a
// correction may still be easing in when they stop.
static inline bool place_notes_are_due(PlaceNotes *notes, bool is_moving, Vec3 at)
{
    const bool has_slid =
        !is_moving && vec3_equal(at, notes->last) && vec3_length(vec3_sub(at, notes->told)) > 1;
    const bool has_changed = is_moving != notes->is_moving || has_slid;
    *notes = (PlaceNotes){is_moving, has_changed ? at : notes->told, at};
    return has_changed;
}
