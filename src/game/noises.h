// game/noises.h: the sounds that devices, gates and scripts ask for. They change nothing in the game.
#pragma once

#include "game/game.h"

enum { MOST_CUES = 256 }; // in Game.cues, which whoever tells the clients empties

void game_cue(Game *game, Cue cue);
// What that field of the device's names, or else `usual`, which may be SOUND_NONE.
void game_cue_device(Game *game, Device device, const char *field, SoundId usual);

void errand_for_emitter(Game *game, const Errand *errand);
void errand_play(Game *game, const Errand *errand, const Vec3 *at); // NULL: its entity is not there
void emitters_tick(Game *game);                                     // after wires have set their fields
