#include "base/hash.h"
#include "base/words.h"
#include "client/phrases.h"
#include "client/play.h"
#include "platform/clock.h"
#include "wires/fitted.h"

#include <stdio.h>
#include <string.h>

#define ASKING_NS (NS_PER_SECOND / 8)
enum { MOST_REMEMBERED = 4096 };

static uint64_t key_of(const Watched *watched)
{
    return hash_join(hash_join(hash_text(watched->component), hash_text(watched->port)), watched->brick);
}

static Watched watched_of(BrickId brick, const char *component, const char *port)
{
    Watched watched = {.brick = brick};
    snprintf(watched.component, sizeof watched.component, "%.*s", WATCH_NAME_BYTES - 1, component);
    snprintf(watched.port, sizeof watched.port, "%.*s", WATCH_NAME_BYTES - 1, port);
    return watched;
}

static Watched source_of(const Play *play, const Wire *wire)
{
    const Catalog *catalog = world_catalog(play->replica.world);
    return watched_of(wire->source, catalog_text(catalog, wire->source_component),
                      catalog_text(catalog, wire->source_port));
}

// Its brick is zero for an input with no wire.
static Watched output_for(const Play *play, const Terminal *terminal)
{
    const Fittings *fittings = terminal->is_output ? NULL : fittings_of(play->replica.world, terminal->brick);
    for (size_t i = 0; fittings && i < fittings->wires.count; i++)
        if (wire_enters(world_catalog(play->replica.world), &fittings->wires.items[i], terminal))
            return source_of(play, &fittings->wires.items[i]);
    return watched_of(terminal->is_output ? terminal->brick : 0, terminal->component.text,
                      terminal->port.text);
}

static const WireReading *reading_of(const Readout *readout, Watched watched)
{
    const uint32_t place = map_get(&readout->value_places, key_of(&watched));
    return place == MAP_NONE ? NULL : &readout->values.items[place];
}

const WireReading *readout_of_wire(const Play *play, const Wire *wire)
{
    return reading_of(&play->wiring.readout, source_of(play, wire));
}

const WireReading *readout_of_terminal(const Play *play, const Terminal *terminal)
{
    return reading_of(&play->wiring.readout, output_for(play, terminal));
}

static Watched port_of_shaft(const World *world, const TrainPart *part, bool is_load)
{
    const Mechanism *mechanism = mechanism_in(world_catalog(world), fittings_of(world, part->brick),
                                              MECHANISM_GEAR, MECHANISM_GEAR, NULL);
    return watched_of(mechanism ? part->brick : 0, mechanism ? mechanism->component : "",
                      shaft_port(part, is_load));
}

const WireReading *readout_of_shaft(const Play *play, const TrainPart *part, bool is_load)
{
    return reading_of(&play->wiring.readout, port_of_shaft(play->replica.world, part, is_load));
}

Err readout_toggle_probe(Play *play, const Terminal *terminal, Error *error)
{
    Readout *readout = &play->wiring.readout;
    Probe probe = {output_for(play, terminal), terminal->title, {0}};
    for (size_t i = 0; i < readout->probes.count; i++) {
        Probe *old = &readout->probes.items[i];
        if (key_of(&old->watched) != key_of(&probe.watched))
            continue;
        array_free(&old->samples);
        memmove(old, old + 1, (--readout->probes.count - i) * sizeof *old);
        return ERR_NONE;
    }
    if (!probe.watched.brick)
        return error_set(error, ERR_MISSING, _("%s has no wire"), TOLD(terminal->title.text));
    if (readout->probes.count == WATCH_MOST_PROBES)
        return error_set(error, ERR_LIMIT, _("you have %d probes already: take one off its port first"),
                         WATCH_MOST_PROBES);
    const Gate *gate = gate_find(terminal->component.text);
    if (gate && gate->role < ROLE_DEVICE)
        snprintf(probe.title.text, sizeof probe.title.text, "%.40s: %.50s", gate_title(gate).text,
                 terminal->title.text);
    probe.watched.is_probe = true;
    array_push(&readout->probes, probe);
    return ERR_NONE;
}

static void want(WatchList *list, Map *keys, Watched watched)
{
    if (!watched.brick || watched.brick >= LIMIT_BRICK_IDS || list->count == WATCH_MOST ||
        map_get(keys, key_of(&watched)) != MAP_NONE)
        return;
    map_put(keys, key_of(&watched), watched.is_probe);
    array_push(list, watched);
}

// Values that are no longer asked for would go stale.
static void forget_all_but(Readout *readout, const Map *keys)
{
    for (size_t i = 0; i < readout->asked.count; i++)
        if (map_get(keys, key_of(&readout->asked.items[i])) == MAP_NONE)
            map_remove(&readout->value_places, key_of(&readout->asked.items[i]));
    if (readout->values.count > MOST_REMEMBERED) {
        array_free(&readout->values);
        map_free(&readout->value_places);
    }
}

void readout_advance(Play *play)
{
    Wiring *wiring = &play->wiring;
    Readout *readout = &wiring->readout;
    const bool has_connector = toolbox_tool(&play->toolbox) == TOOL_CONNECTOR;
    if (play->now - readout->asked_at < ASKING_NS ||
        (!readout->request && !has_connector && !play->gear_view.shafts.count))
        return;
    readout->asked_at = play->now;
    WatchList wanted = {0};
    Map keys = {0};
    for (size_t i = readout->probes.count; i--;)
        if (!fittings_of(play->replica.world, readout->probes.items[i].watched.brick)) {
            array_free(&readout->probes.items[i].samples);
            array_remove_unordered(&readout->probes, i);
        }
    for (size_t i = 0; i < readout->probes.count; i++)
        want(&wanted, &keys, readout->probes.items[i].watched);
    for (size_t i = 0; i < wiring->connecting.offered.count; i++)
        want(&wanted, &keys,
             output_for(play, &wiring->connecting.offered.items[(wiring->connecting.chosen + i) %
                                                                wiring->connecting.offered.count]));
    for (size_t i = 0; i < 2 * play->gear_view.shafts.count; i++)
        want(&wanted, &keys,
             port_of_shaft(play->replica.world, &play->gear_view.shafts.items[i / 2].part, i % 2));
    for (size_t i = 0; has_connector && i < wiring->nearby.wires.count && wanted.count < WATCH_MOST; i++)
        want(&wanted, &keys, source_of(play, &wiring->nearby.wires.items[i].wire));
    bool is_same = readout->request && wanted.count == readout->asked.count;
    for (size_t i = 0; is_same && i < wanted.count; i++)
        is_same = map_get(&keys, key_of(&readout->asked.items[i])) == readout->asked.items[i].is_probe;
    if (!is_same) {
        forget_all_but(readout, &keys);
        link_send(play->replica.link,
                  &(Message){.kind = MESSAGE_WATCH, .request = ++readout->request, .watched = wanted}, NULL);
        const WatchList oldest = readout->asked_before;
        readout->asked_before = readout->asked;
        readout->asked = wanted;
        wanted = oldest;
    }
    array_free(&wanted);
    map_free(&keys);
}

static void add_sample(Probe *probe, ProbeSample sample)
{
    const ProbeSample *last = probe->samples.count ? &probe->samples.items[probe->samples.count - 1] : NULL;
    if (last && last->reading.number == sample.reading.number &&
        strcmp(last->reading.text, sample.reading.text) == 0)
        return;
    if (last && probe->samples.count == PROBE_MOST_SAMPLES)
        memmove(probe->samples.items, probe->samples.items + 1, --probe->samples.count * sizeof sample);
    array_push(&probe->samples, sample);
}

void readout_take(Readout *readout, const Message *message)
{
    const Readings *readings = &message->readings;
    const bool is_latest = message->request == readout->request;
    const WatchList *list = is_latest                                  ? &readout->asked
                            : message->request + 1 == readout->request ? &readout->asked_before
                                                                       : &(WatchList){0};
    readout->tick = readings->tick;
    readout->is_paused = readings->is_paused;
    readout->speed = readings->speed;
    for (size_t i = 0; i < readings->changes.count; i++) {
        const WireReading *reading = &readings->changes.items[i];
        if (reading->index >= list->count)
            continue;
        const uint64_t key = key_of(&list->items[reading->index]);
        if (is_latest && map_get(&readout->value_places, key) == MAP_NONE) {
            map_put(&readout->value_places, key, (uint32_t)readout->values.count);
            array_push(&readout->values, *reading);
        }
        if (map_get(&readout->value_places, key) != MAP_NONE)
            readout->values.items[map_get(&readout->value_places, key)] = *reading;
        for (size_t j = 0; j < readout->probes.count; j++)
            if (list->items[reading->index].is_probe && key_of(&readout->probes.items[j].watched) == key)
                add_sample(&readout->probes.items[j], (ProbeSample){readings->tick - reading->age, *reading});
    }
}

void readout_free(Readout *readout)
{
    for (size_t i = 0; i < readout->probes.count; i++)
        array_free(&readout->probes.items[i].samples);
    array_free(&readout->probes);
    array_free(&readout->asked);
    array_free(&readout->asked_before);
    array_free(&readout->values);
    map_free(&readout->value_places);
}
