// game/scripting.h: what scripts need of a game, besides what players and wires do.
#pragma once

#include "game/game.h"

// As game_edit_so(), with no rule but that bricks do not overlap. What it adds is the public's, and players
// are moved out of its way. An actor can undo it.
MUST_USE Err game_edit_by_script(Game *game, const Member *actor, Edit *edit, EditManner manner,
                                 Error *error);
void entity_make_passing(Entity *entity,
                         float seconds); // it goes after so long, or with a reset; zero: only then

// `viewer` is NULL for everybody. A widget replaces the one that has its id.
MUST_USE Err widget_show(Game *game, Member *viewer, const Widget *widget, Error *error);
void widget_hide(Game *game, Member *viewer, const char *id);
void widgets_hide_all(Game *game, const char *id_prefix);
// A button of theirs, or a choice of a dialog, which then closes. It becomes news.
MUST_USE Err widget_press(Game *game, Member *viewer, const char *id, int64_t choice, Error *error);
