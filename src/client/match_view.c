#include "client/match_view.h"

#include "base/text.h"
#include "client/phrases.h"
#include "client/roster.h"
#include "platform/clock.h"
#include <stdio.h>

static void translate(char *text, size_t size)
{
    snprintf(text, size, "%.*s", (int)size - 1, TOLD(text));
    text_make_printable(text);
}

static void translate_widgets(WidgetList *widgets)
{
    for (Widget *each = widgets->items; each < array_end(widgets); each++) {
        translate(each->text, sizeof each->text);
        translate(each->title, sizeof each->title);
        for (int i = 0; i < MOST_CHOICES; i++)
            translate(each->choices[i], sizeof each->choices[i]);
    }
}

void match_view_take(MatchView *view, Message *message, int64_t now)
{
    if (message->kind == MESSAGE_MODE) {
        view->mode = *message->mode;
        view->modes++;
    } else if (message->kind == MESSAGE_WIDGETS) {
        array_free(&view->widgets);
        view->widgets = message->widgets;
        message->widgets = (WidgetList){0};
        translate_widgets(&view->widgets);
    } else {
        const Standings before = view->standings;
        view->standings = *message->standings;
        *message->standings = before; // for the message to free
        view->told_at = now;
        if (before.round.phase != view->standings.round.phase ||
            before.round.round != view->standings.round.round)
            view->phase_at = now;
    }
}

void match_view_free(MatchView *view)
{
    array_free(&view->standings.rows);
    array_free(&view->widgets);
}

static int id_against_row(const void *id, const void *row)
{
    return COMPARE(*(const PlayerId *)id, ((const Standing *)row)->id);
}

Standing match_view_standing(const MatchView *view, PlayerId id)
{
    const Standing *row = view->standings.rows.count
                              ? bsearch(&id, view->standings.rows.items, view->standings.rows.count,
                                        sizeof *row, id_against_row)
                              : NULL;
    return row ? *row : (Standing){.id = id};
}

int match_view_seconds(const MatchView *view, int64_t now)
{
    const double left = (double)view->standings.round.ticks_left / TICKS_PER_SECOND -
                        (double)(now - view->told_at) / NS_PER_SECOND;
    return view->standings.round.ticks_left ? (int)ceil(fmax(left, 0)) : -1;
}

const Widget *match_view_widget(const MatchView *view, WidgetKind kind)
{
    for (size_t i = 0; i < view->widgets.count; i++)
        if (view->widgets.items[i].kind == kind)
            return &view->widgets.items[i];
    return NULL;
}

Rgb match_view_shirt(const MatchView *view, PlayerId id)
{
    const TeamId team = match_view_standing(view, id).team;
    return team ? view->mode.teams[team].color : shirt_of(id);
}

Outfit match_view_outfit(const MatchView *view, PlayerId id, const Outfit *own)
{
    Outfit outfit = outfit_or_usual(own, shirt_of(id ? id : 1));
    if (match_view_standing(view, id).team)
        outfit.dyes[DYE_TOP] = outfit.dyes[DYE_HAT] = outfit.dyes[DYE_BOTTOM] = match_view_shirt(view, id);
    return outfit;
}

bool match_view_hides_name(const MatchView *view, PlayerId viewer, PlayerId other)
{
    const Standing theirs = match_view_standing(view, other);
    return (theirs.disguise && !view->mode.is_on) ||
           (view->mode.is_on && (theirs.disguise || !view->mode.shows_foes) &&
            teams_are_foes(&view->mode, match_view_standing(view, viewer).team, theirs.team));
}
