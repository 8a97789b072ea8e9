// What each owner's circuits may use, and pausing them when they use more.
#include "wires/engine/engine.h"

#include <inttypes.h>
#include <stdio.h>

Account *engine_account(Circuit *circuit, OwnerId owner)
{
    while (circuit->accounts.count <= owner)
        array_push(&circuit->accounts, (Account){0});
    return &circuit->accounts.items[owner];
}

void engine_pause(Circuit *circuit, const Node *node, const char *reason)
{
    Account *account = engine_account(circuit, node->owner);
    if (account->is_paused)
        return;
    account->is_paused = true;
    CircuitNotice notice = {.owner = node->owner, .brick = node->brick};
    snprintf(notice.message, sizeof notice.message, "%s (at %d, %d, %d)", reason, node->position.x,
             node->position.y, node->position.z);
    array_push(&circuit->effects.pauses, notice);
}

bool engine_spend(Circuit *circuit, const Node *node, size_t operations)
{
    Account *account = engine_account(circuit, node->owner);
    if (account->tick != circuit->counts.ticks) {
        account->tick = circuit->counts.ticks;
        account->spent = 0;
    }
    account->spent += operations;
    circuit->counts.operations += operations;
    // An edit may settle each gate once.
    if (account->spent >
            circuit->budget + (circuit->is_updating ? 2 * circuit->counts.gates + circuit->nodes.count : 0) &&
        !account->is_paused) {
        char reason[CIRCUIT_MESSAGE_BYTES / 2];
        snprintf(reason, sizeof reason, "they took more than %" PRIu64 " operations in one tick",
                 circuit->budget);
        engine_pause(circuit, node, reason);
    }
    return !account->is_paused;
}

bool circuit_is_paused(const Circuit *circuit, OwnerId owner)
{
    return owner < circuit->accounts.count && circuit->accounts.items[owner].is_paused;
}

void circuit_resume(Circuit *circuit, OwnerId owner)
{
    if (!circuit_is_paused(circuit, owner))
        return;
    circuit->accounts.items[owner].is_paused = false;
    circuit->accounts.items[owner].spent = 0;
    for (uint32_t i = 0; i < circuit->nodes.count; i++) {
        if (circuit->nodes.items[i].kind != NODE_FREE && circuit->nodes.items[i].owner == owner) {
            engine_mark(circuit, i);
            engine_wake(circuit, i);
        }
    }
}

void circuit_set_budget(Circuit *circuit, uint64_t budget)
{
    circuit->budget = budget;
}
