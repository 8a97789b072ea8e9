// server/motion.h: takes players' controls in, and sends their bodies out.
#pragma once

#include "server/state.h"

Motion *motion_create(void);
void motion_destroy(Motion *motion);

void motion_take_inputs(const Server *server, Client *client, const Inputs *inputs);
// Before and after game_tick().
void motion_steer(Server *server);
void motion_report(Server *server);
