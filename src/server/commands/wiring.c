// Commands for the clock of all circuits.
#include "game/wiring.h"
#include "server/commands/command.h"

#include <inttypes.h>

enum { MOST_STEPS = 1000000 };

static Err report(Call *call, Error *error)
{
    (void)error;
    const Game *game = call->server->game;
    const CircuitCounts counts = circuit_counts(game->circuit);
    call_answer(call, "%" PRIu64 " gates, %s at tick %" PRIu64 ", speed %u.", counts.gates,
                game->wire_clock.is_paused ? "paused" : "running", counts.ticks, game->wire_clock.speed);
    for (size_t i = 0; i < circuit_fault_count(game->circuit) && i < 10; i++)
        call_answer(call, "* %s", circuit_fault_at(game->circuit, i)->message);
    const Catalog *catalog = world_catalog(game->world);
    for (uint32_t owner = 0; owner < catalog_owner_count(catalog); owner++)
        if (circuit_is_paused(game->circuit, (OwnerId)owner))
            call_answer(call, "* the circuits of %s went over their budget, and are paused",
                        catalog_owner(catalog, (OwnerId)owner)->name);
    return ERR_NONE;
}

// A player sees the clock beside the connector, and needs no answer.
static Err answer(Call *call, Error *error)
{
    return call->client && call->client->watch ? ERR_NONE : report(call, error);
}

static Err stop_clock(Call *call, Error *error)
{
    call->server->game->wire_clock.is_paused = true;
    return answer(call, error);
}

static Err start_clock(Call *call, Error *error)
{
    Game *game = call->server->game;
    game->wire_clock.is_paused = false;
    game->wire_clock.steps = 0;
    for (uint32_t owner = 0; owner < catalog_owner_count(world_catalog(game->world)); owner++)
        circuit_resume(game->circuit, (OwnerId)owner);
    return answer(call, error);
}

static Err step(Call *call, Error *error)
{
    WireClock *clock = &call->server->game->wire_clock;
    const int64_t ticks = call->arguments[0].text ? call->arguments[0].number : 1;
    if (ticks > MOST_STEPS - (int64_t)clock->steps)
        return error_set(error, ERR_LIMIT, "at most %d steps can wait", MOST_STEPS);
    clock->is_paused = true;
    clock->steps += (uint32_t)ticks;
    return answer(call, error);
}

static Err set_speed(Call *call, Error *error)
{
    if (call->arguments[0].number < 1 || call->arguments[0].number > WIRES_MOST_SPEED)
        return error_set(error, ERR_INVALID, "the speed is from 1 to %d", WIRES_MOST_SPEED);
    call->server->game->wire_clock.speed = (uint32_t)call->arguments[0].number;
    return answer(call, error);
}

// clang-format off
static const Command rows[] = {
    {"wires pause", PERMISSION_WIRE_CLOCK, COMMAND_LOGGED, stop_clock, "Pauses all circuits.", {{0}}},
    {"wires resume", PERMISSION_WIRE_CLOCK, COMMAND_LOGGED, start_clock, "Lets all circuits run, also those that went over their budget.", {{0}}},
    {"wires step", PERMISSION_WIRE_CLOCK, 0, step, "Runs all circuits for a tick, or several, and leaves them paused.", {MAY_TAKE("TICKS", ARGUMENT_NUMBER)}},
    {"wires speed", PERMISSION_WIRE_CLOCK, COMMAND_LOGGED, set_speed, "Runs all circuits up to that many times as fast, from 1 to 64.", {TAKES("FACTOR", ARGUMENT_NUMBER)}},
    {"wires status", FOR_ANYONE, 0, report, "Counts the gates, and names the parts that are paused or switched off.", {{0}}},
};
// clang-format on

const CommandGroup wiring_commands = {"Wires", rows, COUNT_OF(rows)};
