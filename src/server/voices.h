// server/voices.h: passes speech on to those who are near enough. It never looks inside a frame.
#pragma once

#include "server/state.h"

void voices_take(Server *server, Client *client, const VoiceFrame *frame);
void voices_take_ears(Server *server, Client *client, Ears *ears); // takes their list
void voices_tick(Server *server);
void voices_free(Voices *voices);
