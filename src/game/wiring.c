#include "game/wiring.h"

#include "base/hash.h"
#include "game/records.h"
#include "wires/gate_names.h"
#include "wires/gates/device.h"
#include "world/component_types.h"
#include "world/outfit_fields.h"
#include "world/parts/part.h"

#include <stdio.h>
#include <string.h>

void wiring_start(Game *game)
{
    game->circuit = circuit_create(game->world, CIRCUIT_SERVER_BUDGET);
    circuit_set_host(game->circuit, errand_host(game));
    game->records->first_wire_tick = circuit_counts(game->circuit).ticks;
    game->wire_clock = (WireClock){.speed = 1, .budget = CIRCUIT_SERVER_BUDGET};
    game->driven_revisions = 0;
    for (size_t i = 0; i < circuit_device_count(game->circuit); i++)
        if (circuit_device_at(game->circuit, i).gate->variant == DEVICE_SWITCH)
            wire_effects_show_device(game, circuit_device_at(game->circuit, i));
}

void wiring_stop(Game *game)
{
    wire_effects_forget(&game->records->wire_effects);
    map_free(&game->records->told_faults);
    circuit_destroy(game->circuit);
}

static void tell(const Game *game, const CircuitNotice *notice, const char *lead)
{
    char text[2 * CIRCUIT_MESSAGE_BYTES];
    snprintf(text, sizeof text, "%s%s", lead, notice->message);
    if (game->wire_listener.warn)
        game->wire_listener.warn(game->wire_listener.context, notice->owner, text);
}

static void tell_of_faults(Game *game)
{
    for (size_t i = 0; i < circuit_fault_count(game->circuit); i++) {
        const CircuitNotice *fault = circuit_fault_at(game->circuit, i);
        const uint64_t key = hash_text(fault->message);
        if (map_get(&game->records->told_faults, key) == MAP_NONE)
            tell(game, fault, "");
        map_put(&game->records->told_faults, key, 0);
    }
    if (!circuit_fault_count(game->circuit))
        map_free(&game->records->told_faults);
}

static void take_effects(Game *game)
{
    const CircuitEffects *effects = circuit_effects(game->circuit);
    for (size_t i = 0; i < effects->properties.count; i++)
        wire_effects_hold(game, &effects->properties.items[i]);
    for (size_t i = 0; game->wire_listener.show && i < effects->texts.count; i++)
        game->wire_listener.show(game->wire_listener.context, &effects->texts.items[i]);
    for (size_t i = 0; i < effects->pauses.count; i++)
        tell(game, &effects->pauses.items[i], "circuits are paused until one is edited: ");
    circuit_clear_effects(game->circuit);
}

void wiring_tick(Game *game)
{
    WireClock *clock = &game->wire_clock;
    uint32_t ticks = game->holds_wires ? 0 : clock->speed;
    if (clock->is_paused) {
        ticks = clock->steps < ticks ? clock->steps : ticks;
        clock->steps -= ticks;
    }
    const CircuitCounts before = circuit_counts(game->circuit);
    // Circuits that are too dear for that speed run as fast as one budget allows.
    const uint64_t most = before.operations + clock->budget;
    circuit_set_budget(game->circuit, clock->budget);
    if (ticks)
        devices_feel(game);
    for (uint32_t i = 0;
         i < ticks && (!i || clock->is_paused || circuit_counts(game->circuit).operations < most); i++) {
        circuit_tick(game->circuit, game->now);
        if (game->wire_listener.ticked)
            game->wire_listener.ticked(game->wire_listener.context);
    }
    take_effects(game);
    wire_effects_apply(game);
    tell_of_faults(game);
    if (before.ticks >= game->records->first_wire_tick + WAKING_TICKS)
        game->state_revision += circuit_counts(game->circuit).evaluations != before.evaluations;
}

bool game_may_inspect(const Game *game, const Member *member, BrickId id)
{
    Brick brick;
    if (!world_get(game->world, id, &brick))
        return false;
    const Uuid owner = owner_resolve(world_catalog(game->world), game->rules, brick.traits.owner);
    return uuid_is_nobody(owner) || member_may(game, member, PERMISSION_IGNORE_TRUST) ||
           rules_trust(game->rules, owner, member->uuid) >= TRUST_BUILD;
}

bool component_is_at_work(const char *type)
{
    return gate_find(type) || mechanism_of_component(type) || strcmp(type, PROPERTY_CHANGER) == 0 ||
           strcmp(type, TEXT_DISPLAY) == 0 || strcmp(type, "Component_PointLight") == 0 ||
           strcmp(type, "Component_SpotLight") == 0 || strcmp(type, "Component_BrickyardParticles") == 0 ||
           strcmp(type, "Component_Internal_Microchip") == 0 || strcmp(type, "Component_Damage") == 0 ||
           strcmp(type, "Component_CheckPoint") == 0 || strcmp(type, DOORS_COMPONENT) == 0 ||
           strcmp(type, OUTFIT_COMPONENT) == 0 || strcmp(type, "Component_SpawnPoint") == 0 ||
           strcmp(type, "Component_GoalPoint") == 0 || strcmp(type, AUDIO_EMITTER) == 0;
}
