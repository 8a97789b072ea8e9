// A game with scripts, and what they have said.
#pragma once

#include "game/life.h"
#include "game/match.h"
#include "script/scripts.h"
#include "support/test.h"

typedef struct {
    Game *game;
    Scripts *scripts;
    Buffer said; // text: a line for each print, chat line and fault
    char fault[512];
    bool expects_faults; // else one fails the test
} Theatre;

Theatre *theatre_open(World *world); // takes it; NULL: an empty one
Theatre *theatre_of_game(const char *key);
void theatre_close(Theatre *theatre);

void theatre_run(Theatre *theatre, int ticks);
void theatre_start(Theatre *theatre, const char *source);                             // as test.lua
const char *theatre_ask(Theatre *theatre, const char *format, ...) PRINTF_LIKE(2, 3); // what that line prints
const char *theatre_said(const Theatre *theatre);
Member *theatre_join(Theatre *theatre, const char *name);
void theatre_set(Theatre *theatre, const char *team, const char *key, const char *value); // NULL: of the mode
const Widget *widget_called(const WidgetList *widgets, const char *id);                   // NULL when absent
