// client/fighting.h: the player's weapons. Their use shows at once, and the server has the last word.
#pragma once

#include "client/bindings.h"
#include "world/arms.h"

typedef struct Play Play;

#define SCOPE_ZOOM 3.0F // from which the view is through the scope alone

// All zero carries nothing. Times are ticks of the client's clock.
typedef struct {
    Arms arms;
    ARRAY(Wielding) unconfirmed; // the latest, oldest first
    uint64_t wants_until;        // a click a little too early still counts
    uint64_t charging_since;     // zero: it is not
    float sights;                // from 0 at the hip to 1
    float kicked;                // radians by which the view has yet to sink back
} Fighting;

uint64_t fighting_clock(const Play *play);
const Weapon *fighting_weapon(const Play *play); // in hand; else NULL
float fighting_zoom(const Play *play);           // 1 or more
float fighting_charge(const Play *play);         // from 0 to 1
bool fighting_is_armed(const Play *play);        // the belt has the quickbar's place

bool fighting_press(Play *play, Action action, int value); // true if it has taken it
void fighting_release(Play *play, Action action);
void fighting_stow(Play *play);
void fighting_advance(Play *play, float seconds); // after the neighbours

void weapon_hud_show(Play *play);      // while armed
void weapon_hud_show_news(Play *play); // hits and defeats
