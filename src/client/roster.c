#include "client/roster.h"

#include <string.h>

enum { LEAST_LIGHTNESS = 150 };

// Where that id is, or would go.
static size_t place_of(const FellowList *list, PlayerId id)
{
    size_t low = 0;
    for (size_t high = list->count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (list->items[middle].entry.id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static Fellow *find_in(const FellowList *list, PlayerId id)
{
    const size_t place = place_of(list, id);
    return place < list->count && list->items[place].entry.id == id ? &list->items[place] : NULL;
}

static Fellow *find(const Roster *roster, PlayerId id)
{
    Fellow *player = find_in(&roster->fellows, id);
    return player ? player : find_in(&roster->bots, id);
}

static void strike_out(FellowList *list, PlayerId id)
{
    Fellow *gone = find_in(list, id);
    if (gone)
        memmove(gone, gone + 1, (--list->count - (size_t)(gone - list->items)) * sizeof *gone);
}

const Fellow *roster_find(const Roster *roster, PlayerId id)
{
    return find(roster, id);
}

static Err put(Roster *roster, const RosterEntry *entry, Error *error)
{
    Fellow *known = find(roster, entry->id);
    if (known) {
        known->entry = *entry;
        return ERR_NONE;
    }
    FellowList *list = entry->is_a_bot ? &roster->bots : &roster->fellows;
    const int most = entry->is_a_bot ? MOST_BOTS : ROSTER_MAX_PLAYERS;
    if (list->count == (size_t)most)
        return error_set(error, ERR_LIMIT, "the server lists more than %d %s", most,
                         entry->is_a_bot ? "bots" : "players");
    const size_t place = place_of(list, entry->id), after = list->count - place;
    array_push(list, (Fellow){0});
    Fellow *gap = &list->items[place];
    memmove(gap + 1, gap, after * sizeof *gap);
    *gap = (Fellow){*entry, .ping = -1};
    return ERR_NONE;
}

Err roster_take(Roster *roster, const RosterNews *news, Error *error)
{
    roster->permissions = news->permissions;
    for (size_t i = 0; i < news->left.count; i++) {
        strike_out(&roster->fellows, news->left.items[i]);
        strike_out(&roster->bots, news->left.items[i]);
    }
    for (size_t i = 0; i < news->changed.count; i++)
        TRY(put(roster, &news->changed.items[i], error));
    for (size_t i = 0; i < news->pings.count; i++) {
        Fellow *fellow = find(roster, news->pings.items[i].id);
        if (fellow)
            fellow->ping = news->pings.items[i].milliseconds;
    }
    for (size_t i = 0; i < news->tools.count; i++) {
        Fellow *fellow = find(roster, news->tools.items[i].id);
        if (fellow)
            fellow->tool = news->tools.items[i].tool;
    }
    return ERR_NONE;
}

void roster_take_vitals(Roster *roster, Vitals vitals)
{
    Fellow *fellow = find(roster, vitals.player);
    if (fellow)
        fellow->vitals = vitals;
}

Rgb shirt_of(PlayerId id)
{
    // Neighbours differ most, and none is the blue of the overalls or the yellow of the hat.
    static const uint32_t shirts[] = {0x9be3c0, 0xf58220, 0x3fae58, 0xe055a8, 0x45c8f0, 0xd8342c, 0x8a5cf0,
                                      0xf4f4f0, 0xa3cc39, 0x1fb5a8, 0xffa8b8, 0x8a5632, 0x4a5060};
    return rgb_hex(shirts[id % COUNT_OF(shirts)]);
}

Rgb color_for_name(Rgb color)
{
    const int lightness = (3 * color.r + 6 * color.g + color.b) / 10;
    if (lightness >= LEAST_LIGHTNESS)
        return color;
    const int lack = LEAST_LIGHTNESS - lightness, room = 255 - lightness;
    return (Rgb){(uint8_t)(color.r + (255 - color.r) * lack / room),
                 (uint8_t)(color.g + (255 - color.g) * lack / room),
                 (uint8_t)(color.b + (255 - color.b) * lack / room)};
}
