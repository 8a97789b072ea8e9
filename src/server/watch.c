#include "server/watch.h"

#include "game/wiring.h"

#include <float.h>
#include <math.h>
#include <stdio.h>

typedef struct {

    Signal told; // or about to be
    bool is_allowed, is_told;
} Outpost;

struct Watch {
    uint32_t request;
    WatchList watched;
    Outpost *outposts;
    Tap taps[WATCH_MOST];
    uint64_t updates; // of the circuit, when the taps were made, plus one
    bool has_probes, has_reported;
    Readings news; // each age is the low bits of its tick, until it is sent
};

Watch *watch_create(uint32_t request, WatchList watched)
{
    Watch *watch = NEW(Watch);
    *watch = (Watch){.request = request, .watched = watched, .outposts = NEW_ARRAY(Outpost, watched.count)};
    for (size_t i = 0; i < watched.count; i++)
        watch->has_probes |= watched.items[i].is_probe;
    return watch;
}

void watch_destroy(Watch *watch)
{
    if (!watch)
        return;
    for (size_t i = 0; i < watch->watched.count; i++)
        signal_release(&watch->outposts[i].told);
    free(watch->outposts);
    array_free(&watch->watched);
    array_free(&watch->news.changes);
    free(watch);
}

static void renew_taps(Watch *watch, const Game *game)
{
    Catalog *catalog = world_catalog(game->world);
    const uint64_t updates = circuit_counts(game->circuit).updates + 1;
    if (watch->updates == updates)
        return;
    Outlet outlets[WATCH_MOST];
    for (size_t i = 0; i < watch->watched.count; i++) {
        const Watched *watched = &watch->watched.items[i];
        outlets[i] = (Outlet){watched->brick, 0, watched->port};
        if (catalog_has_name(catalog, watched->component) &&
            catalog_add_name(catalog, watched->component, &outlets[i].component, NULL) != ERR_NONE)
            outlets[i].component = 0;
    }
    circuit_tap_all(game->circuit, game->world, outlets, watch->watched.count, watch->taps);
    watch->updates = updates;
}

static void describe(const Game *game, const Signal *value, WireReading *reading)
{
    Signal text = signal_convert(value, SIGNAL_STRING), cut = signal_cut(&text, sizeof reading->text - 1);
    const char *words = value->type == SIGNAL_EXEC         ? (value->integer ? "fires" : "")
                        : value->type == SIGNAL_OBJECT     ? "nobody"
                        : signal_type_is_link(value->type) ? ""
                                                           : signal_text(&cut);
    for (size_t i = 0; value->type == SIGNAL_OBJECT && i < game->characters.count; i++)
        words = game->characters.items[i]->id == value->integer ? game->characters.items[i]->name : words;
    if (value->type == SIGNAL_FLOAT)
        snprintf(reading->text, sizeof reading->text, "%.6g", value->parts[0]);
    else
        snprintf(reading->text, sizeof reading->text, "%.*s", READING_TEXT_BYTES - 1, words);
    const double number = value->type <= SIGNAL_FLOAT ? signal_number(value) : signal_truth(value);
    reading->type = (uint8_t)value->type;
    reading->number = (float)fmin(fmax(number, -FLT_MAX), FLT_MAX);
    signal_release(&text);
    signal_release(&cut);
}

static void note(Watch *watch, const Game *game, uint32_t index, bool is_a_report)
{
    Outpost *outpost = &watch->outposts[index];
    Signal value = outpost->is_allowed ? circuit_read(game->circuit, watch->taps[index]) : (Signal){0};
    // Between two reports a firing would go unseen.
    const bool matters =
        is_a_report || watch->watched.items[index].is_probe || (value.type == SIGNAL_EXEC && value.integer);
    if (!matters || (outpost->is_told && signals_are_identical(&value, &outpost->told)) ||
        watch->news.changes.count >= READINGS_MOST) {
        signal_release(&value);
        return;
    }
    WireReading reading = {.index = index,
                           .age = (uint32_t)circuit_counts(game->circuit).ticks,
                           .is_hidden = !outpost->is_allowed};
    describe(game, &value, &reading);
    array_push(&watch->news.changes, reading);
    signal_replace(&outpost->told, value);
    outpost->is_told = true;
}

void watch_sample(Watch *watch, const Game *game)
{
    renew_taps(watch, game);
    for (uint32_t i = 0; i < watch->watched.count; i++)
        if (watch->outposts[i].is_allowed &&
            (watch->watched.items[i].is_probe || watch->outposts[i].told.type == SIGNAL_EXEC))
            note(watch, game, i, false);
}

static bool is_allowed(const Game *game, const Member *member, const Watched *watched)
{
    BrickPlace place;
    if (!world_find(game->world, watched->brick, &place) || !game_may_inspect(game, member, watched->brick))
        return false;
    const Vec3 at =
        pose_apply(world_grid_pose(game->world, place.grid), vec3_of(cell_position(place.cell, place.row)));
    return watched->is_probe || grid_is_collapsed(world_grid(game->world, place.grid)) ||
           vec3_length(vec3_sub(at, member->player.state.position)) <= WATCH_REACH;
}

bool watch_report(Watch *watch, const Game *game, const Member *member, Message *out)
{
    renew_taps(watch, game);
    for (uint32_t i = 0; i < watch->watched.count; i++) {
        Outpost *outpost = &watch->outposts[i];
        const bool was_allowed = outpost->is_allowed;
        outpost->is_allowed = is_allowed(game, member, &watch->watched.items[i]);
        outpost->is_told &= was_allowed == outpost->is_allowed;
        note(watch, game, i, true);
    }
    Readings *news = &watch->news;
    const WireClock *clock = &game->wire_clock;
    const uint64_t tick = circuit_counts(game->circuit).ticks;
    if (watch->has_reported && !news->changes.count && news->is_paused == clock->is_paused &&
        news->speed == clock->speed && (news->tick == tick || !(watch->has_probes || clock->is_paused)))
        return false;
    *news = (Readings){tick, clock->is_paused, clock->speed, news->changes};
    for (size_t i = 0; i < news->changes.count; i++)
        news->changes.items[i].age = (uint32_t)tick - news->changes.items[i].age;
    *out = (Message){.kind = MESSAGE_READINGS, .request = watch->request, .readings = *news};
    *news = (Readings){.tick = tick, .is_paused = clock->is_paused, .speed = clock->speed};
    watch->has_reported = true;
    return true;
}
