// client/match_view.h: the game mode, its standings and this player's widgets, as the server has told them.
#pragma once

#include "net/message.h"

// All zero is no game.
typedef struct {
    Mode mode;
    Standings standings;
    WidgetList widgets;
    int64_t told_at, phase_at; // of the standings, and of their phase's beginning; nanoseconds
    uint32_t modes;            // that it has been told of
} MatchView;

void match_view_take(MatchView *view, Message *message, int64_t now); // MODE, STANDINGS or WIDGETS
void match_view_free(MatchView *view);

Standing match_view_standing(const MatchView *view, PlayerId id); // all zero but its id, if they have none
int match_view_seconds(const MatchView *view, int64_t now);       // that are left; negative: no end
const Widget *match_view_widget(const MatchView *view, WidgetKind kind); // the first; NULL if there is none
Rgb match_view_shirt(const MatchView *view, PlayerId id);
Outfit match_view_outfit(const MatchView *view, PlayerId id, const Outfit *own); // in their team's colour
bool match_view_hides_name(const MatchView *view, PlayerId viewer, PlayerId other);
