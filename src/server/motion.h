// server/motion.h: takes players' controls in, and sends their bodies out.
#pragma once

#include "server/state.h"

Motion *motion_create(void);
void motion_destroy(Motion *motion);

void motion_take_inputs(const Server *server, Client *client, const Inputs *inputs);
// Before their own edit. If they stand in its way, the inputs that they sent before it act now, since a brick
// that was placed under a jump may get here while the jump still waits its turn.
void motion_make_way(const Server *server, Client *client, const Edit *edit);
// Before and after game_tick().
void motion_steer(Server *server);
void motion_report(Server *server);
