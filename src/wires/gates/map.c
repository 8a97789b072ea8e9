// Maps. Each gate takes Exec and its map first, and has ExecOut first.
#include "wires/gates/lists.h"

enum { THE_MAP = 1, KEY, OTHER = KEY, VALUE };

// Keys are ints, strings or players.
static Signal key_for(SignalType *type, const Signal *key)
{
    if (*type == SIGNAL_NONE)
        *type = key->type == SIGNAL_STRING || key->type == SIGNAL_OBJECT ? key->type : SIGNAL_INT;
    return item_for(type, key);
}

// In the list; MAP_NONE when absent.
static uint32_t place_of(const GateState *map, const Signal *given)
{
    if (!map)
        return MAP_NONE;
    SignalType type = map->key_type;
    Signal key = key_for(&type, given);
    const uint32_t place = map_get(&map->places, signal_key(&key));
    signal_release(&key);
    return place;
}

static void put(GateRun *run, GateState *map, const Signal *given_key, const Signal *given_value)
{
    Signal key = key_for(&map->key_type, given_key), value = item_for(&map->item_type, given_value);
    const uint32_t place = map_get(&map->places, signal_key(&key));
    const size_t others = place == MAP_NONE ? map->weight + signal_weight(&key)
                                            : map->weight - signal_weight(&map->list.items[place + 1]);
    if (!run_reweigh(run, map, others + signal_weight(&value))) {
        signal_release(&value);
    } else if (place != MAP_NONE) {
        signal_replace(&map->list.items[place + 1], value);
    } else {
        map_put(&map->places, signal_key(&key), (uint32_t)map->list.count);
        array_push(&map->list, signal_copy(&key));
        array_push(&map->list, value);
    }
    signal_release(&key);
}

static void empty(GateRun *run, GateState *map)
{
    run_spend(run, map->list.count / 16);
    run_reweigh(run, map, 0);
    signal_list_free(&map->list);
    map_free(&map->places);
}

ON_EXEC(set)
{
    GateState *map = run_linked(run, THE_MAP);
    if (map)
        put(run, map, &run->in[KEY], &run->in[VALUE]);
    run_fire(run, 0);
}

ON_EXEC(has)
{
    run_give(run, 1, signal_bool(place_of(run_linked(run, THE_MAP), &run->in[KEY]) != MAP_NONE));
    run_fire(run, 0);
}

ON_EXEC(get)
{
    const GateState *map = run_linked(run, THE_MAP);
    const uint32_t place = place_of(map, &run->in[KEY]);
    run_give(run, 2,
             map && place != MAP_NONE ? signal_copy(&map->list.items[place + 1])
                                      : signal_convert(&(Signal){0}, map ? map->item_type : SIGNAL_NONE));
    has(run, step);
}

// The last pair takes its place.
ON_EXEC(take_out)
{
    has(run, step);
    GateState *map = run_linked(run, THE_MAP);
    const uint32_t place = place_of(map, &run->in[KEY]);
    if (!map || place == MAP_NONE)
        return;
    Signal *pair = &map->list.items[place], *last = &map->list.items[map->list.count -= 2];
    run_reweigh(run, map, map->weight - signal_weight(&pair[0]) - signal_weight(&pair[1]));
    map_put(&map->places, signal_key(last), place);
    map_remove(&map->places, signal_key(pair));
    for (int i = 0; i < 2; i++) {
        signal_release(&pair[i]);
        pair[i] = last[i];
    }
}

ON_EXEC(clear)
{
    GateState *map = run_linked(run, THE_MAP);
    if (map)
        empty(run, map);
    run_fire(run, 0);
}

ON_EXEC(copy)
{
    GateState *map = run_linked(run, THE_MAP);
    const GateState *source = run_linked(run, OTHER);
    if (map && source && map != source && run_spend(run, source->weight / 16)) {
        empty(run, map);
        for (size_t i = 0; i + 1 < source->list.count; i += 2)
            put(run, map, &source->list.items[i], &source->list.items[i + 1]);
    }
    run_fire(run, 0);
}

ON_EXEC(measure)
{
    const GateState *map = run_linked(run, THE_MAP);
    run_give(run, 1, signal_int(map ? (int64_t)map->list.count / 2 : 0));
    run_fire(run, 0);
}

enum { KEYS, VALUES };

ON_EXEC(list)
{
    const GateState *map = run_linked(run, THE_MAP);
    GateState *array = run_linked(run, OTHER);
    if (map && array)
        array_splice(run, array, 0, array->list.count,
                     map->list.count ? map->list.items + run->gate->variant : NULL, map->list.count / 2, 2);
    run_fire(run, 0);
}

// clang-format off
#define TAKES(...) {EXEC_IN, PORT("MapVarRef", MAP), __VA_ARGS__}
#define BY_KEY PORT("Key", ANY)
#define IS_FOUND PORT("bFound", BOOL)
#define DATA(name) .data_type = "WireGraph_Exec_MapVar_" name

const Gate map_gates[] = {
    {"MapVar", "Holds values of one type by keys, which are ints, strings or players.", .outputs = {PORT("MapVarRef", MAP)}, .role = ROLE_STATEFUL, .type = PSEUDO("MapVar")},
    {"Exec_MapVar_Set", "Stores a value under a key.", TAKES(BY_KEY, PORT("Value", ANY)), {EXEC_OUT}, DOES(.exec = set)},
    {"Exec_MapVar_Get", "Reads a key's value.", TAKES(BY_KEY), {EXEC_OUT, IS_FOUND, PORT("Value", ANY)}, DOES(.exec = get)},
    {"Exec_MapVar_Has", "Whether it has a key.", TAKES(BY_KEY), {EXEC_OUT, IS_FOUND}, DOES(.exec = has), DATA("KeyOp")},
    {"Exec_MapVar_Remove", "Takes a key out.", TAKES(BY_KEY), {EXEC_OUT, IS_FOUND}, DOES(.exec = take_out), DATA("KeyOp")},
    {"Exec_MapVar_Clear", "Empties it.", TAKES(), {EXEC_OUT}, DOES(.exec = clear), DATA("Base")},
    {"Exec_MapVar_CopyFrom", "Makes it a copy of another.", TAKES(PORT("SourceRef", MAP)), {EXEC_OUT}, DOES(.exec = copy)},
    {"Exec_MapVar_GetLength", "Counts the keys.", TAKES(), {EXEC_OUT, PORT("Length", INT)}, DOES(.exec = measure)},
    {"Exec_MapVar_GetKeys", "Fills an array with the keys.", TAKES(PORT("ArrayVarRef", ARRAY)), {EXEC_OUT}, .variant = KEYS, DOES(.exec = list), DATA("ArrayDest")},
    {"Exec_MapVar_GetValues", "Fills an array with the values, in the order of the keys.", TAKES(PORT("ArrayVarRef", ARRAY)), {EXEC_OUT}, .variant = VALUES, DOES(.exec = list), DATA("ArrayDest")},
    {0},
};
// clang-format on
