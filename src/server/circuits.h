// server/circuits.h: carries circuits to clients: what wires change, their texts and warnings, and the values
// that each client watches.
#pragma once

#include "server/state.h"

WireListener circuits_listener(Server *server);
// INTERACT, WATCH and BAKE.
MUST_USE Err circuits_take(Server *server, Client *client, Message *message, Error *error);
void circuits_tick(Server *server);
void circuits_forget(Client *client); // when they leave, or the world is replaced
