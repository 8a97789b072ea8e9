// server/cues.h: tells clients of the sounds within their earshot.
#pragma once

#include "server/state.h"

void cues_hear_deed(Server *server, const Client *author, const Deed *deed);
void cues_tick(Server *server);
