// brickyard/changes.h: what `convert` does to a world on its way.
#pragma once

#include "apps/common/command.h"
#include "world/shift.h"
#include "world/world.h"

// In the order in which they apply.
#define CHANGE_OPTIONS \
    {"area", "X,Y,X,Y", \
     "Takes only what lies wholly between those corners; X,Y,Z,X,Y,Z limits the height too.", 0}, \
        {"mirror", "AXIS", "Negates x, y or z.", 0}, \
        {"turn", "DEGREES", "Turns it about the origin, clockwise from above: 90, 180 or 270.", 0}, \
        {"move", "X,Y,Z", "Moves it by that many units. A stud is 10 wide, and a plate 4 high.", 0}, \
        {"owner", "WHO", "Gives it all to 'public', 'me', an owner's name, or an ID[:NAME].", 0}, \
        {"former-owner", "WHO", "Limits --owner to what is theirs.", 0}, \
        {"freeze", NULL, "Freezes all entities.", 0}, \
    { \
        "merge", NULL, "Makes one brick of equal neighbours that fill a box.", 0 \
    }

typedef struct {
    bool crops, shifts;
    Box area;
    Shift shift;
} WorldChanges;

int changes_parse(const Call *call, WorldChanges *out); // returns a STATUS_
// It may replace the world.
MUST_USE Err changes_apply(const Call *call, const WorldChanges *changes, World **world, Error *error);
