#include "client/fighting.h"

#include "base/words.h"
#include "client/play.h"
#include "game/ballistics.h"
#include "game/player.h"
#include "platform/clock.h"

enum { MOST_UNCONFIRMED = 128, EARLY_CLICK_TICKS = 9, AIM_REACH = 12000 };
#define USUAL_ZOOM 1.3F
#define SIGHTS_PER_SECOND 7.0F
#define SETTLING_PER_SECOND 7.0F

uint64_t fighting_clock(const Play *play)
{
    return (uint64_t)(play->now / (NS_PER_SECOND / TICKS_PER_SECOND)) + 1;
}

bool fighting_is_armed(const Play *play)
{
    return (play->fighting.arms.is_drawn || matching_bars_building(play)) && !play->player.seat;
}

const Weapon *fighting_weapon(const Play *play)
{
    return fighting_is_armed(play) ? weapon_at(arms_held(&play->fighting.arms)) : NULL;
}

float fighting_zoom(const Play *play)
{
    const Weapon *weapon = fighting_weapon(play);
    return weapon ? powf(weapon->zoom > 0 ? weapon->zoom : USUAL_ZOOM, play->fighting.sights) : 1;
}

static int charge_of(const Play *play, const Weapon *weapon)
{
    const uint64_t since = play->fighting.charging_since;
    return since ? (int)fmin((double)(fighting_clock(play) - since), weapon->charge) : 0;
}

float fighting_charge(const Play *play)
{
    const Weapon *weapon = fighting_weapon(play);
    return weapon && weapon->charge ? (float)charge_of(play, weapon) / (float)weapon->charge : 0;
}

static Wielding next_wielding(const Play *play, WieldKind kind, int slot)
{
    const Arms *arms = &play->fighting.arms;
    return (Wielding){kind, arms->taken + 1, (uint8_t)slot, .weapon = arms_held(arms)};
}

static bool wield(Play *play, const Wielding *wielding)
{
    Fighting *fighting = &play->fighting;
    Arms after = fighting->arms;
    if (arms_wield(&after, wielding, fighting_clock(play), 0, NULL) != ERR_NONE)
        return false;
    fighting->arms = after;
    fighting->charging_since = fighting->wants_until = 0;
    if (fighting->unconfirmed.count == MOST_UNCONFIRMED)
        memmove(fighting->unconfirmed.items, fighting->unconfirmed.items + 1,
                --fighting->unconfirmed.count * sizeof *wielding);
    array_push(&fighting->unconfirmed, *wielding);
    if (wielding->kind == WIELD_RELOAD)
        hearing_play(play, SOUND_RELOAD);
    link_send(play->replica.link, &(Message){.kind = MESSAGE_WIELD, .wielding = *wielding}, NULL);
    return true;
}

static void wield_plainly(Play *play, WieldKind kind, int slot)
{
    const Wielding wielding = next_wielding(play, kind, slot);
    if (wield(play, &wielding) && kind != WIELD_DISCARD)
        toasts_note(&play->toasts, "%s: %s", kind == WIELD_RELOAD ? "reloading" : "in hand",
                    fighting_weapon(play) ? fighting_weapon(play)->key : "no weapon");
}

void fighting_stow(Play *play)
{
    if (play->fighting.arms.is_drawn)
        wield_plainly(play, WIELD_STOW, 0);
}

// That slot, or the next in that direction that holds something.
static void draw(Play *play, int slot, int step)
{
    const Arms *arms = &play->fighting.arms;
    for (int i = 0; step && i < BELT_SLOTS && !arms->slots[slot % BELT_SLOTS].weapon; i++)
        slot += BELT_SLOTS + step;
    slot %= BELT_SLOTS;
    if (!arms->slots[slot].weapon || (arms->is_drawn && arms->slot == slot))
        return;
    building_cancel(play);
    play->controls.held[ACTION_USE] = 0;
    wield_plainly(play, WIELD_DRAW, slot);
}

// Whom the ray meets first as they are shown, before `*distance`.
static Claim claim_along(const Play *play, Ray ray, float girth, float *distance)
{
    Claim claim = {0};
    for (const Neighbour *each = play->others.list.items; each < array_end(&play->others.list); each++) {
        float to_them;
        if (!each->is_dead &&
            ray_meets_stature(ray, stature_of(&each->player.state), girth, *distance, &to_them)) {
            claim = (Claim){each->player.id, each->player.tick};
            *distance = to_them;
        }
    }
    return claim;
}

// From the eye to what the crosshair is on, wherever the camera is.
static Ray aim_of(const Play *play)
{
    const Vec3 eye = player_eye(&play->player);
    Ray view = play_ray(play);
    if (vec3_equal(view.origin, eye))
        return view;
    view.origin = vec3_add_scaled(view.origin, view.direction,
                                  float_max(vec3_dot(vec3_sub(eye, view.origin), view.direction), 0));
    float distance = scenery_impact(play->replica.world, view, AIM_REACH).distance;
    claim_along(play, view, 0, &distance);
    return (Ray){eye, vec3_normalize(vec3_sub(vec3_add_scaled(view.origin, view.direction,
                                                              float_max(distance + 2, 4 * PLAYER_RADIUS)),
                                              eye))};
}

static void fire(Play *play, int charge)
{
    const Armament armament = play->fighting.arms.slots[play->fighting.arms.slot];
    const WeaponId fired = armament.projectile ? armament.projectile : armament.weapon;
    const Weapon *weapon = weapon_at(fired), *held = weapon_at(armament.weapon);
    Wielding shot = next_wielding(play, WIELD_FIRE, 0);
    shot.charge = (uint8_t)charge;
    shot.aim = aim_of(play);
    Happening shown[MOST_PELLETS];
    for (int i = 0; i <= weapon->pellets; i++) {
        const Ray ray = pellet_ray(weapon, shot.aim, shot.number, i);
        const Impact impact = scenery_impact(play->replica.world, ray, weapon->reach);
        float distance = impact.distance;
        if (weapon->strike == STRIKE_BLOW || weapon->strike == STRIKE_BULLET)
            shot.claims[i] = claim_along(play, ray, weapon_girth(weapon), &distance);
        shown[i] =
            weapon->strike == STRIKE_PROJECTILE
                ? (Happening){HAPPENED_FLIGHT,
                              fired,
                              play->replica.player,
                              flight_number(play->replica.player, shot.number),
                              ray.origin,
                              vec3_scale(ray.direction, weapon->missile.speed * charged_power(held, charge)),
                              0}
                : (Happening){HAPPENED_TRACE,
                              fired,
                              play->replica.player,
                              true,
                              ray.origin,
                              vec3_scale(ray.direction, distance),
                              impact.is_hit && !shot.claims[i].victim};
    }
    if (!wield(play, &shot))
        return;
    for (int i = 0; i <= weapon->pellets; i++) {
        fray_view_take(play, &shown[i]);
        if (shot.claims[i].victim)
            play->fray_view.touched_at = play->now;
    }
    play->figure.stroke = 1;
    play_turn(play, 0, radians(held->kick));
    play->fighting.kicked += radians(held->kick);
}

static bool is_ready(const Play *play)
{
    const Arms *arms = &play->fighting.arms;
    return fighting_clock(play) >= arms->drawn_at && fighting_clock(play) >= arms->slots[arms->slot].ready_at;
}

static void work_trigger(Play *play)
{
    Fighting *fighting = &play->fighting;
    const Weapon *weapon = fighting_weapon(play);
    const bool is_held = play->controls.held[ACTION_USE],
               is_clicked = fighting_clock(play) < fighting->wants_until;
    if (!weapon || vitals_are_dead(play->health.own) || play->screen != SCREEN_PLAYING) {
        fighting->charging_since = fighting->wants_until = 0;
    } else if (!is_ready(play)) {
        return;
    } else if (weapon->magazine && !fighting->arms.slots[fighting->arms.slot].loaded) {
        wield_plainly(play, WIELD_RELOAD, 0);
    } else if (weapon->charge && is_held) {
        fighting->charging_since = fighting->charging_since ? fighting->charging_since : fighting_clock(play);
    } else if (is_clicked && weapon->strike == STRIKE_HEALING && !play->health.own.lost) {
        toasts_show(&play->toasts, TONE_PLAIN, "%s", _("you are not hurt"));
        fighting->wants_until = 0;
    } else if (is_clicked || fighting->charging_since || (is_held && weapon->is_automatic)) {
        fire(play, charge_of(play, weapon));
    }
}

bool fighting_press(Play *play, Action action, int value)
{
    const Arms *arms = &play->fighting.arms;
    if (action == ACTION_WEAPONS && matching_bars_building(play) && (arms->is_drawn || arms_are_empty(arms)))
        toasts_show(&play->toasts, TONE_PLAIN, "%s", _("There is no building in this game."));
    else if (action == ACTION_WEAPONS && arms->is_drawn)
        fighting_stow(play);
    else if (action == ACTION_WEAPONS && arms_are_empty(arms))
        toasts_show(&play->toasts, TONE_PLAIN, "%s", _("you carry no weapon: walk into one, or type /give"));
    else if (action == ACTION_WEAPONS)
        draw(play, arms->slot, 1);
    else if (!fighting_is_armed(play) || play->screen != SCREEN_PLAYING)
        return false;
    else if (action == ACTION_SLOT)
        draw(play, value, 0);
    else if (action == ACTION_NEXT_SLOT)
        draw(play, arms->slot + BELT_SLOTS + value, value);
    else if (action == ACTION_RELOAD || action == ACTION_DISCARD)
        wield_plainly(play, action == ACTION_RELOAD ? WIELD_RELOAD : WIELD_DISCARD, 0);
    if (action == ACTION_USE) {
        play->fighting.wants_until = fighting_clock(play) + EARLY_CLICK_TICKS;
        work_trigger(play);
    }
    return action != ACTION_INTERACT && action != ACTION_SAVE && action != ACTION_UNDO &&
           action != ACTION_REDO;
}

void fighting_release(Play *play, Action action)
{
    if (action == ACTION_USE)
        work_trigger(play);
}

// What the server has, and then what it has yet to hear of.
static Arms foreseen(Fighting *fighting, const Arms *told)
{
    Arms arms = *told;
    size_t kept = 0;
    for (size_t i = 0; i < fighting->unconfirmed.count; i++) {
        const Wielding wielding = fighting->unconfirmed.items[i];
        if (wielding.number <= told->taken)
            continue;
        (void)!arms_wield(&arms, &wielding, 0, INT32_MAX, NULL);
        fighting->unconfirmed.items[kept++] = wielding;
    }
    fighting->unconfirmed.count = kept;
    arms.taken = fighting->arms.taken;
    arms.drawn_at = fighting->arms.drawn_at;
    for (int i = 0; i < BELT_SLOTS; i++) {
        const Armament before =
            fighting->arms.slots[i].weapon == arms.slots[i].weapon ? fighting->arms.slots[i] : (Armament){0};
        arms.slots[i].ready_at = before.ready_at;
        arms.slots[i].cool_at = before.cool_at;
        arms.slots[i].reloaded_at = before.reloaded_at;
    }
    return arms;
}

static void take_arms(Play *play, const Arms *told)
{
    const Arms before = play->fighting.arms, *now = &play->fighting.arms;
    play->fighting.arms = foreseen(&play->fighting, told);
    bool is_new = false;
    for (int i = 0; i < BELT_SLOTS; i++) {
        if (!now->slots[i].weapon || now->slots[i].weapon == before.slots[i].weapon)
            continue;
        is_new = true;
        if (!arms_are_empty(&before) || !play->replica.match.mode.is_on) // a loadout is no news
            toasts_show(&play->toasts, TONE_GOOD, _("picked up: %s"), armament_title(&now->slots[i]));
        if (!arms_held(now))
            draw(play, i, 0);
    }
    for (Ammo ammo = AMMO_NONE + 1; ammo < AMMO_COUNT && !is_new; ammo++)
        if (now->reserve[ammo] > before.reserve[ammo])
            toasts_show(&play->toasts, TONE_GOOD, "%s +%d", goods_title((Goods){.ammo = ammo}),
                        now->reserve[ammo] - before.reserve[ammo]);
}

void fighting_advance(Play *play, float seconds)
{
    Fighting *fighting = &play->fighting;
    if (play->replica.arms)
        take_arms(play, play->replica.arms);
    free(play->replica.arms);
    play->replica.arms = NULL;
    if (fighting->arms.is_drawn &&
        (arms_are_empty(&fighting->arms) || !replica_may(&play->replica, PERMISSION_WEAPONS)))
        fighting_stow(play);
    else if (fighting->arms.is_drawn && !arms_held(&fighting->arms) && play->figure.stroke == 0)
        draw(play, fighting->arms.slot, -1);
    work_trigger(play);
    const Weapon *weapon = fighting_weapon(play);
    const bool aims = weapon && play->controls.held[ACTION_DELETE] &&
                      (weapon->strike == STRIKE_BULLET || weapon->strike == STRIKE_PROJECTILE);
    fighting->sights =
        float_clamp(fighting->sights + seconds * (aims ? SIGHTS_PER_SECOND : -SIGHTS_PER_SECOND), 0, 1);
    const float settled = fighting->kicked < 1e-4F
                              ? fighting->kicked
                              : fighting->kicked * (1 - expf(-seconds * SETTLING_PER_SECOND));
    fighting->kicked -= settled;
    play_turn(play, 0, -settled);
    play->figure.weapon = weapon ? arms_held(&fighting->arms) : 0;
}
