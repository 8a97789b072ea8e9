// client/roster.h: who is on the server, as it has told us.
#pragma once

#include "game/permissions.h"
#include "net/company.h"

typedef struct {
    RosterEntry entry;
    int ping; // milliseconds; negative until it is known
    uint8_t tool;
    Vitals vitals; // of others, only whether they are dead is kept up
} Fellow;
typedef ARRAY(Fellow) FellowList;

// All zero is empty.
typedef struct {
    FellowList fellows;        // by id, which is the order of joining; this player too
    FellowList bots;           // likewise
    PermissionSet permissions; // this player's
} Roster;

// Refuses more than ROSTER_MAX_PLAYERS, or MOST_BOTS.
MUST_USE Err roster_take(Roster *roster, const RosterNews *news, Error *error);
void roster_take_vitals(Roster *roster, Vitals vitals);
const Fellow *roster_find(const Roster *roster, PlayerId id); // NULL when absent

Rgb shirt_of(PlayerId id);
// A colour that a server chose, made light enough to read on a dark panel.
Rgb color_for_name(Rgb color);
