#include "world/arms.h"

#include "base/text.h"

#include <stdio.h>

Armament armament_of(WeaponId weapon)
{
    return weapon ? (Armament){weapon, .loaded = (uint16_t)weapon_at(weapon)->magazine, 1, 1} : (Armament){0};
}

Armament armament_tuned(WeaponId weapon, double power, double pace, const char *name, WeaponId projectile)
{
    Armament armament = armament_of(weapon);
    if (!weapon)
        return armament;
    armament.projectile = projectile;
    armament.power = (float)fmin(fmax(power, 0), MOST_POWER);
    armament.pace = (float)fmin(fmax(pace, LEAST_PACE), MOST_PACE);
    snprintf(armament.name, sizeof armament.name, "%.*s", (int)sizeof armament.name - 1, name);
    text_make_printable(armament.name);
    return armament;
}

const char *armament_title(const Armament *armament)
{
    return *armament->name ? armament->name : goods_title((Goods){armament->weapon, AMMO_NONE});
}

static int armament_interval(const Armament *armament)
{
    return int_max((int)lroundf((float)weapon_at(armament->weapon)->interval / armament->pace), 2);
}

float armament_heat(const Armament *armament, uint64_t now)
{
    return armament->cool_at > now ? float_min((float)(armament->cool_at - now) / OVERHEATED, 1) : 0;
}

float charged_power(const Weapon *weapon, int charge)
{
    return charge >= weapon->charge ? 1 : 0.35F + 0.65F * (float)charge / (float)weapon->charge;
}

WeaponId arms_held(const Arms *arms)
{
    return arms->is_drawn ? arms->slots[arms->slot].weapon : 0;
}

bool arms_are_empty(const Arms *arms)
{
    for (int i = 0; i < BELT_SLOTS; i++)
        if (arms->slots[i].weapon)
            return false;
    return true;
}

bool arms_take_ammo(Arms *arms, Ammo ammo, int64_t rounds)
{
    const uint16_t before = arms->reserve[ammo];
    arms->reserve[ammo] = (uint16_t)fmin(fmax(before + (double)rounds, 0), ammo_kind(ammo)->most);
    return arms->reserve[ammo] != before;
}

static bool are_alike(const Armament *a, const Armament *b)
{
    return a->weapon == b->weapon && a->projectile == b->projectile && a->power == b->power &&
           a->pace == b->pace && strcmp(a->name, b->name) == 0;
}

bool arms_take(Arms *arms, const Armament *armament)
{
    const Weapon *weapon = weapon_at(armament->weapon);
    Armament *place = NULL;
    for (Armament *slot = arms->slots; slot < arms->slots + BELT_SLOTS; slot++)
        place = are_alike(slot, armament) || (!place && !slot->weapon) ? slot : place;
    if (!weapon || !place)
        return false;
    const bool has_gained = !place->weapon || (weapon_is_used_up(weapon) && place->loaded < armament->loaded);
    if (!place->weapon)
        *place = *armament;
    else if (has_gained)
        place->loaded = armament->loaded;
    return arms_take_ammo(arms, weapon->ammo, ammo_kind(weapon->ammo)->box) || has_gained;
}

bool arms_can_reload(const Arms *arms)
{
    const Weapon *weapon = weapon_at(arms_held(arms));
    return weapon && arms->reserve[weapon->ammo] && arms->slots[arms->slot].loaded < weapon->magazine;
}

static uint64_t later_of(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

static Err reload(Arms *arms, uint64_t now, Error *error)
{
    if (!arms_can_reload(arms))
        return error_set(error, ERR_MISSING, "there is nothing to load");
    Armament *held = &arms->slots[arms->slot];
    const Weapon *weapon = weapon_at(held->weapon);
    const int rounds = int_min(weapon->magazine - held->loaded, arms->reserve[weapon->ammo]);
    held->loaded = (uint16_t)(held->loaded + rounds);
    arms_take_ammo(arms, weapon->ammo, -rounds);
    held->reloaded_at = now + (uint64_t)weapon->reload;
    held->ready_at = later_of(held->ready_at, held->reloaded_at);
    return ERR_NONE;
}

static Err fire(Arms *arms, int charge, uint64_t now, uint64_t grace, Error *error)
{
    Armament *held = &arms->slots[arms->slot];
    const Weapon *weapon = weapon_at(held->weapon);
    const uint64_t due = later_of(held->ready_at, arms->drawn_at) + (uint64_t)int_min(charge, weapon->charge),
                   at = later_of(due, now);
    if (weapon->magazine && !held->loaded)
        return error_set(error, ERR_MISSING, "it is empty");
    if (due > now + grace)
        return error_set(error, ERR_LIMIT, "it was fired %d ticks too soon", (int)(due - now));
    arms->drawn_at = at; // so that another weapon does not get the grace again
    held->ready_at = at + (uint64_t)armament_interval(held);
    held->cool_at = later_of(held->cool_at, at) + (uint64_t)weapon->heat;
    if (held->cool_at - at >= OVERHEATED + grace)
        held->ready_at = held->cool_at - grace;
    if (weapon->magazine)
        held->loaded--;
    if (weapon_is_used_up(weapon) && !held->loaded)
        *held = (Armament){0};
    return ERR_NONE;
}

Err arms_wield(Arms *arms, const Wielding *wielding, uint64_t now, int grace, Error *error)
{
    arms->taken = wielding->number;
    if (wielding->kind == WIELD_DRAW || wielding->kind == WIELD_STOW) {
        arms->is_drawn = wielding->kind == WIELD_DRAW;
        arms->slot = arms->is_drawn ? wielding->slot % BELT_SLOTS : arms->slot;
        arms->drawn_at = later_of(arms->drawn_at, now + DRAW_TICKS);
        return ERR_NONE;
    }
    if (!arms_held(arms) || arms_held(arms) != wielding->weapon)
        return error_set(error, ERR_MISSING, "that is not in hand");
    if (wielding->kind == WIELD_RELOAD)
        return reload(arms, now, error);
    if (wielding->kind == WIELD_FIRE)
        return fire(arms, wielding->charge, now, (uint64_t)grace, error);
    arms->slots[arms->slot] = (Armament){0};
    return ERR_NONE;
}
