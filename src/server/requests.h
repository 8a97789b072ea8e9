// server/requests.h: what a server does with each message of a client.
#pragma once

#include "server/state.h"

// False when the client has nothing more to say, or has gone.
bool requests_serve_one(Server *server, Client *client);

// Once a tick: carries a large edit on, and serves what has waited for it.
void requests_tick(Server *server);
// Does that, without ticking, until nothing waits. For whatever cannot: the console, and someone who leaves.
void requests_finish(Server *server);

// Tells a member of the present world, which they get from the start.
void requests_welcome(Server *server, Client *client);
