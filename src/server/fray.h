// server/fray.h: takes players' shots in, and tells them of their arms and of the fighting around them.
#pragma once

#include "server/state.h"

void fray_take(Server *server, Client *client, const Wielding *wielding);
void fray_tick(Server *server); // after game_tick()
// Logs what no honest client sends, at a pace.
void log_impossible(const Server *server, Client *client, const char *what, const char *why);
