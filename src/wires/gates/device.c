// What players work and see: buttons, switches, plates, zones and texts. Also rerouters and pins.
#include "wires/gates/device.h"

#include "wires/gates/lists.h"

#include <math.h>
#include <string.h>

// The players or entities that entered or left wait in the gate's list.
void tell_when_settled(GateRun *run)
{
    if (run->state->list.count)
        run_soon(run, STEP_OWN);
}

// An entity passes if it has the tag, or if none is asked for.
static bool passes(GateRun *run, const Signal *object, int filter)
{
    if ((signal_entity(object) != 0) != (run->gate->inputs[filter].name != NULL))
        return false;
    return !signal_entity(object) || !signal_text_size(&run->in[filter]) ||
           run_has_tag(run, signal_entity(object), signal_text(&run->in[filter]));
}

ON_EXEC(tell_of_visitor)
{
    if (!run->state->list.count)
        return;
    const Signal visitor = signal_convert(run->state->list.items, SIGNAL_OBJECT);
    array_splice(run, run->state, 0, 1, NULL, 0, 0);
    run_then(run, STEP_OWN);
    if (!passes(run, &visitor, 1))
        return;
    run_give(run, 1, visitor);
    run_fire(run, 0);
}

ON_EXEC(list_visitors)
{
    const GateState *zone = run_linked(run, 1);
    GateState *array = run_linked(run, 2);
    SignalList found = {0};
    for (size_t i = 0; zone && i < zone->list.count; i++)
        if (passes(run, &zone->list.items[i], 3))
            array_push(&found, zone->list.items[i]);
    if (zone && array)
        array_splice(run, array, 0, array->list.count, found.items, found.count, 1);
    array_free(&found);
    run_fire(run, 0);
}

enum {
    TEXT_PLAYER = 1,
    TEXT_WORDS,
    TEXT_ID,
    TEXT_ANCHOR,
    TEXT_POSITION,
    TEXT_COLOR,
    TEXT_SECONDS,
    TEXT_SIZE
};

ON_EXEC(show_text)
{
    const Signal *in = run->in;
    // With no id, each gate replaces its own text.
    const int64_t id = in[TEXT_ID].integer ? in[TEXT_ID].integer : (int64_t)(run_seed(run) >> 33) + 1;
    run_show_text(run, &(HudText){.player = (uint32_t)in[TEXT_PLAYER].integer,
                                  .id = id,
                                  .text = in[TEXT_WORDS],
                                  .color = in[TEXT_COLOR],
                                  .anchor = {in[TEXT_ANCHOR].parts[0], in[TEXT_ANCHOR].parts[1]},
                                  .position = {in[TEXT_POSITION].parts[0], in[TEXT_POSITION].parts[1]},
                                  .seconds = fmax(in[TEXT_SECONDS].parts[0], 0),
                                  .size = (int)fmin(fmax((double)in[TEXT_SIZE].integer, 8), 96)});
    run_give(run, 1, signal_int(id));
    run_fire(run, 0);
}

// A route that several wires enter. Execs pass through it by themselves.
static void merge(GateRun *run)
{
    if (run_is_wired(run) && (run->in[0].type != SIGNAL_EXEC || run_output(run, 0)->type != SIGNAL_EXEC))
        run_give(run, 0, signal_copy(&run->in[0]));
}

ON_EXEC(pass_exec)
{
    if (run->in[0].type == SIGNAL_EXEC)
        run_fire(run, 0);
}

// clang-format off
#define DEVICE(kind, component) .variant = (kind), .role = ROLE_DEVICE, .type = (component)
#define PROMPT LATE("PromptCustomLabel", STRING, 0)
#define NARROW(port_name, value) {.name = (port_name), .type = SIGNAL_INT, .preset = {value}, .is_narrow = true}
#define WHO PORT("Character", OBJECT)
#define ZONE_EVENT(key, help, kind) \
    {key, help, {PORT("Zone", ZONE)}, {EXEC_IN, WHO}, .variant = (kind), DOES(.wake = tell_when_settled, .exec = tell_of_visitor), \
     .type = "BrickComponentType_" key, .data_type = "Internal_CharacterZoneEvent"}
#define ENTITY_EVENT(key, help, kind) \
    {key, help, {PORT("Zone", ZONE), PORT("TagFilter", STRING)}, {EXEC_IN, PORT("Entity", OBJECT)}, .variant = (kind), \
     DOES(.wake = tell_when_settled, .exec = tell_of_visitor), .type = "BrickComponentType_" key, .data_type = "Internal_EntityZoneEvent"}
#define ROUTE(kind, ...) {PORT("RER_Input", ANY), __VA_ARGS__}, {PORT("RER_Output", ANY)}, .variant = (kind), .role = ROLE_ROUTE, \
    .does = {.settle = merge, .exec = pass_exec}

const Gate device_gates[] = {
    {"Button", "Players hold it down.", {PROMPT}, {PORT("bHeld", BOOL), WHO, PORT("PressCount", INT)}, DEVICE(DEVICE_BUTTON, "Component_Button")},
    {"Switch", "Players turn it on and off.", {PROMPT}, {KEPT("bEnabled", BOOL), WHO}, DEVICE(DEVICE_SWITCH, "Component_Switch")},
    {"Touch", "Feels the players who touch it.", .outputs = {PORT("bTouching", BOOL), WHO, PORT("TouchCount", INT)}, DEVICE(DEVICE_PLATE, "Component_Touch")},
    {"Internal_AttachedZone", "Watches a box over its top, between two heights.",
     {NARROW("ZoneStartDistance", 0), NARROW("ZoneEndDistance", 60), PRESET("bDetectPlayers", BOOL, 1),
      PORT("bDetectEntities", BOOL)},
     {PORT("bOccupied", BOOL), PORT("ZoneRef", ZONE), PORT("OccupantCount", INT)}, DEVICE(DEVICE_ZONE, "Component_Internal_AttachedZone")},
    ZONE_EVENT("Internal_CharacterZoneEvent_Entered", "Fires for each player who enters a zone.", ZONE_ENTERED),
    ZONE_EVENT("Internal_CharacterZoneEvent_Left", "Fires for each player who leaves a zone.", ZONE_LEFT),
    {"Exec_Zone_GetPlayers", "Fills an array with the players in a zone.", {EXEC_IN, PORT("Zone", ZONE), PORT("ArrayVarRef", ARRAY)}, {EXEC_OUT},
     DOES(.exec = list_visitors)},
    ENTITY_EVENT("Internal_EntityZoneEvent_Entered", "Fires for each entity that enters a zone.", ZONE_ENTITY_ENTERED),
    ENTITY_EVENT("Internal_EntityZoneEvent_Left", "Fires for each entity that leaves a zone.", ZONE_ENTITY_LEFT),
    {"Exec_Zone_GetEntities", "Fills an array with the entities in a zone.",
     {EXEC_IN, PORT("Zone", ZONE), PORT("ArrayVarRef", ARRAY), PORT("TagFilter", STRING)}, {EXEC_OUT}, DOES(.exec = list_visitors)},
    {"Exec_PlayerState_DisplayText", "Shows a text on a player's screen, or with none wired on everybody's. It replaces the text of the same id.",
     {EXEC_IN, PORT("PlayerState", OBJECT), PORT("Text", STRING), PORT("TextId", INT), {"Anchor", SIGNAL_VECTOR, {0.5, 0.5}, .is_narrow = true}, {"Position", SIGNAL_VECTOR, .is_narrow = true},
      PRESET("FontColor", COLOR, 1, 1, 1, 1), PRESET("Lifetime", FLOAT, 5), {"FontSize", SIGNAL_INT, {16}, .is_setting = true, .is_narrow = true}},
     {EXEC_OUT, PORT("TextIdOut", INT)}, DOES(.exec = show_text)},

    {"Internal_Rerouter", "Passes a wire on, at no cost.", ROUTE(ROUTE_REROUTER, ), .type = "Component_Internal_Rerouter", .data_type = "Rerouter"},
    {"Internal_MicrochipInput", "A named pin by which a wire enters a microchip.", ROUTE(ROUTE_INPUT_PIN, SETTING("PortLabel", STRING, 0)),
     .type = "BrickComponentType_Internal_MicrochipInput"},
    {"Internal_MicrochipOutput", "A named pin by which a wire leaves a microchip.", ROUTE(ROUTE_OUTPUT_PIN, SETTING("PortLabel", STRING, 0)),
     .type = "BrickComponentType_Internal_MicrochipOutput"},
    {0},
};
// clang-format on
