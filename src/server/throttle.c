#include "server/throttle.h"

#include "base/hash.h"
#include "base/map.h"

enum {
    MESSAGES_PER_TICK = 8, // on average; a player sends about one
    MESSAGE_BURST = 256,
    HOST_MESSAGES_PER_TICK = 1024,      // the rest wait, so that no client can hold a tick up for ever
    FLOOD_TICKS = 5 * TICKS_PER_SECOND, // for which messages may come faster than they are taken
    STEP_BURST_SECONDS = 5,
    LEAST_EDIT_STEPS = 100, // that an edit counts for, since it rebuilds a cell however small it is
    RECALL_TICKS = TICKS_PER_SECOND / 10,
    RESPAWN_TICKS = TICKS_PER_SECOND / 2,
    // New sizes and names, which a catalog keeps for good. They are counted by address, as keys cost nothing.
    ROW_BURST = 4096,
    TICKS_PER_ROW = 30,
    AVERAGING_TICKS = 5 * TICKS_PER_SECOND,
    LIMITED_MESSAGE_BYTES = 4 << 20,
};

typedef struct {
    uint32_t rows;
    uint64_t filled_at; // a tick
} Allowance;

struct Allowances {
    ARRAY(Allowance *) items;
    Map by_address;
};

struct Throttle {
    uint64_t rules_revision; // that its limits follow
    Allowance *allowance;
    int32_t messages, flooded_ticks, respawn_ticks;
    int64_t steps;           // times TICKS_PER_SECOND; below zero it is a debt
    uint64_t next_recall_at; // a tick
    size_t steps_paid;       // beforehand, for the latest edit
    bool has_step_limit;
    // Since the last tick.
    Traffic traffic;
    int64_t nanoseconds;
    size_t changes;
};

Allowances *allowances_create(void)
{
    return NEW(Allowances);
}

void allowances_destroy(Allowances *allowances)
{
    for (size_t i = 0; i < allowances->items.count; i++)
        free(allowances->items.items[i]);
    array_free(&allowances->items);
    map_free(&allowances->by_address);
    free(allowances);
}

static Allowance *allowance_of(Allowances *allowances, const char *address, uint64_t tick)
{
    const uint32_t index = map_get(&allowances->by_address, hash_text(address));
    if (index != MAP_NONE)
        return allowances->items.items[index];
    Allowance *allowance = mem_copy(&(Allowance){ROW_BURST, tick}, 1, sizeof *allowance);
    map_put(&allowances->by_address, hash_text(address), (uint32_t)allowances->items.count);
    array_push(&allowances->items, allowance);
    return allowance;
}

static int64_t step_burst(const Server *server)
{
    return (int64_t)server->settings.steps_per_second * STEP_BURST_SECONDS * TICKS_PER_SECOND;
}

Throttle *throttle_create(Server *server, const Client *client)
{
    Throttle *throttle = NEW(Throttle);
    throttle->allowance = allowance_of(server->allowances, client->peer.address, server->game->tick);
    throttle->messages = MESSAGE_BURST;
    throttle->steps = step_burst(server);
    return throttle;
}

void throttle_destroy(Throttle *throttle)
{
    free(throttle);
}

static void average(double *mean, double value)
{
    *mean += (value - *mean) / AVERAGING_TICKS;
}

static void measure(Client *client)
{
    Throttle *throttle = client->throttle;
    const Traffic traffic = pipe_traffic(link_pipe(client->link));
    Cost *cost = &client->cost;
    average(&cost->tick_ms, (double)throttle->nanoseconds / 1e6);
    average(&cost->changes, (double)throttle->changes * TICKS_PER_SECOND);
    average(&cost->bytes_out,
            ((double)traffic.bytes_sent - (double)throttle->traffic.bytes_sent) * TICKS_PER_SECOND);
    average(&cost->bytes_in,
            ((double)traffic.bytes_received - (double)throttle->traffic.bytes_received) * TICKS_PER_SECOND);
    throttle->traffic = traffic;
    throttle->nanoseconds = 0;
    throttle->changes = 0;
}

static void refill_rows(Allowance *allowance, uint64_t tick)
{
    const uint64_t earned = (tick - allowance->filled_at) / TICKS_PER_ROW, rows = allowance->rows + earned;
    allowance->rows = rows < ROW_BURST ? (uint32_t)rows : ROW_BURST;
    allowance->filled_at += earned * TICKS_PER_ROW;
}

uint32_t *throttle_rows(const Client *client)
{
    return client->throttle->has_step_limit ? &client->throttle->allowance->rows : NULL;
}

void throttle_set_limits(const Server *server, Client *client)
{
    Throttle *throttle = client->throttle;
    throttle->rules_revision = rules_revision(server->rules);
    throttle->has_step_limit = !member_may(server->game, client->member, PERMISSION_IGNORE_QUOTAS);
    refill_rows(throttle->allowance, server->game->tick);
    link_allow_rows(client->link, throttle_rows(client));
    pipe_set_limit(link_pipe(client->link),
                   throttle->has_step_limit ? LIMITED_MESSAGE_BYTES : MESSAGE_MAX_BYTES);
}

Err throttle_tick(Server *server, Client *client, Error *error)
{
    Throttle *throttle = client->throttle;
    measure(client);
    if (client->member && throttle->rules_revision != rules_revision(server->rules))
        throttle_set_limits(server, client);
    refill_rows(throttle->allowance, server->game->tick);
    throttle->respawn_ticks -= throttle->respawn_ticks > 0;
    throttle->steps += server->settings.steps_per_second;
    if (throttle->steps > step_burst(server))
        throttle->steps = step_burst(server);
    if (client_is_host(client)) {
        throttle->messages = HOST_MESSAGES_PER_TICK;
        return ERR_NONE;
    }
    throttle->flooded_ticks = throttle->messages > 0 ? 0 : throttle->flooded_ticks + 1;
    throttle->messages = int_min(throttle->messages + MESSAGES_PER_TICK, MESSAGE_BURST);
    if (throttle->flooded_ticks > FLOOD_TICKS)
        return error_set(error, ERR_LIMIT, "flooding: more than %d messages a second",
                         MESSAGES_PER_TICK * TICKS_PER_SECOND);
    return ERR_NONE;
}

bool throttle_has_room(const Client *client)
{
    return client->throttle->messages > 0;
}

void throttle_note_message(Client *client)
{
    client->throttle->messages--;
}

static void spend_steps(Throttle *throttle, size_t steps)
{
    if (throttle->has_step_limit)
        throttle->steps -= (int64_t)steps * TICKS_PER_SECOND;
}

Err throttle_allow_steps(const Server *server, Client *client, size_t steps, Error *error)
{
    Throttle *throttle = client->throttle;
    const int64_t most = step_burst(server) / TICKS_PER_SECOND;
    if (throttle->has_step_limit && (int64_t)steps > most)
        return error_set(error, ERR_LIMIT, "you may change at most %d bricks at once", (int)most);
    if (throttle->has_step_limit && throttle->steps < 0)
        return error_set(error, ERR_LIMIT, "you are building too fast: wait %d s",
                         (int)(-throttle->steps / TICKS_PER_SECOND / server->settings.steps_per_second) + 1);
    throttle->steps_paid = steps > LEAST_EDIT_STEPS ? steps : LEAST_EDIT_STEPS;
    spend_steps(throttle, throttle->steps_paid);
    return ERR_NONE;
}

Err throttle_allow_respawn(Client *client, Error *error)
{
    if (client->throttle->respawn_ticks && !client_is_host(client))
        return error_set(error, ERR_LIMIT, "you have only just respawned");
    client->throttle->respawn_ticks = RESPAWN_TICKS;
    return ERR_NONE;
}

bool throttle_allow_recall(const Server *server, Client *client)
{
    const bool is_allowed = server->game->tick >= client->throttle->next_recall_at;
    if (is_allowed)
        client->throttle->next_recall_at = server->game->tick + RECALL_TICKS;
    return is_allowed;
}

// Undo, redo and commands have no steps of their own to be counted beforehand.
void throttle_note_changes(Client *client, size_t bricks)
{
    Throttle *throttle = client->throttle;
    throttle->changes += bricks;
    spend_steps(throttle, bricks > throttle->steps_paid ? bricks - throttle->steps_paid : 0);
    throttle->steps_paid = 0;
}

void throttle_note_time(Client *client, int64_t nanoseconds)
{
    client->throttle->nanoseconds += nanoseconds;
}
