// server/admission.h: more of the door than talk_admit().
#pragma once

#include "server/lists.h"
#include "server/state.h"

// Whether the ban is on this player: by their id, by an account that is linked to them, or by the name of an
// imported account that is linked to nobody. `likeness` is their name's.
bool admission_ban_names(const Server *server, const Ban *ban, Uuid player, uint64_t likeness);

void admission_send_away_banned(Server *server); // after the bans have changed
