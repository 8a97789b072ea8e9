// server/roster.h: tells each client what has changed in the list of players, their permissions and the
// zones.
#pragma once

#include "server/state.h"

#define ROSTER_PLAIN_COLOR ((Rgb){255, 255, 255}) // of one whose roles have none

typedef struct RosterView RosterView; // what one client has been told

RosterView *roster_view_create(void);
void roster_view_destroy(RosterView *view);

void roster_tell(Server *server, Client *client); // now
void roster_tick(Server *server);

const Role *roster_top_role(const Rules *rules, Uuid player); // NULL: they have only the default one
uint16_t roster_ping(const Client *client);                   // milliseconds
