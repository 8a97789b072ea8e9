// server/requests.h: what a server does with each message of a client.
#pragma once

#include "server/state.h"

// False when the client has nothing more to say, or has gone.
bool requests_serve_one(Server *server, Client *client);

// Tells a member of the present world, which they get from the start.
void requests_welcome(Server *server, Client *client);
