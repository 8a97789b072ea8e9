// server/watch.h: the values on wires that one client has asked for, and what it has been told of them.
#pragma once

#include "game/game.h"
#include "net/message.h"

enum { WATCH_REACH = 2500 }; // units from the player, but for probes

typedef struct Watch Watch;

Watch *watch_create(uint32_t request, WatchList watched); // takes the list
void watch_destroy(Watch *watch);                         // NULL is fine
void watch_sample(Watch *watch, const Game *game);        // after each tick of the circuit
// False if there is no news. The caller frees the message.
bool watch_report(Watch *watch, const Game *game, const Member *member, Message *out);
