// game/match.h: a game mode at work: teams, rounds, scores and wins. docs/modes.md describes them.
#pragma once

#include "game/game.h"

// These take PERMISSION_MODE, are saved with the world, and can be undone. A round goes on through a change
// of settings, unless that changes the teams' number.
MUST_USE Err game_set_mode(Game *game, const Member *actor, const Mode *mode, Error *error);
MUST_USE Err game_put_bundle(Game *game, const Member *actor, const About *bundle,
                             Error *error); // see formats/mode_file.h
MUST_USE Err game_undo_mode(Game *game, const Member *actor, Error *error);

void match_restart_mode(Game *game); // from its first round, with its scripts and microchips anew
void match_start_round(Game *game);  // now, unless the mode is off
// The first call in a round counts. With no verdict it names the winner.
void match_end_round(Game *game, Winner winner, const char *verdict);
void match_reset_world(Game *game); // entities go home, and spawned ones go

bool member_is_playing(const Member *member); // a person who is no builder, or a bot of the mode's
const Team *member_team(const Game *game, const Member *member);
bool members_are_foes(const Game *game, const Member *a, const Member *b);
void match_set_team(Game *game, Member *member, TeamId team);                       // they respawn
MUST_USE Err match_ask_team(Game *game, Member *member, TeamId team, Error *error); // at their own wish
void match_set_lives(Game *game, Member *member, int lives); // zero puts them out of the round

// By name, in any letter case. Negative: there is none, or with `adds`, no room for one.
int match_column(Game *game, const char *name, bool adds);
void match_set_score(Game *game, Scores *scores, int column, int64_t value);
void match_add_score(Game *game, Member *member, int column, int64_t amount); // and to their team's

uint32_t match_ticks_left(const Game *game); // of this phase; zero: it has no end
Standings game_standings(const Game *game);  // array_free() its rows

// It copies the text, which may be NULL, and takes the values. It is in `news` after the next tick.
void game_report(Game *game, News news, const char *text);
