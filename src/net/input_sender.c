#include "net/input_sender.h"

enum {
    BUSY_TICKS = 2, // between messages
    IDLE_TICKS = 10,
    GHOST_TICKS = 6,
    IDLE_AFTER_TICKS = TICKS_PER_SECOND / 2,
    // Of one input, which keeps messages short on a long round trip. At 10% loss, one in ten million is lost.
    MOST_SENDINGS = 7,
};

InputSender input_sender_start(Link *link, const Welcome *welcome)
{
    return (InputSender){.teleports = welcome->teleports,
                         .server_tick = welcome->tick,
                         .link = link,
                         .ticks_since_ghost = GHOST_TICKS};
}

PlayerInput input_sender_add(InputSender *sender, PlayerInput input)
{
    const PackedInput packed = input_pack(&input);
    const bool is_idle = packed_inputs_equal(packed, sender->inputs[sender->sequence % INPUTS_MAX]) &&
                         !packed.forward && !packed.right && !(packed.buttons & BUTTON_JUMP) &&
                         !sender->is_moving;
    sender->idle_ticks = is_idle ? sender->idle_ticks + 1 : 0;
    sender->unsent_ticks++;
    sender->ticks_since_ghost++;
    sender->sequence++;
    sender->inputs[sender->sequence % INPUTS_MAX] = packed;
    sender->sendings[sender->sequence % INPUTS_MAX] = 0;
    if (sender->sequence - sender->settled > INPUTS_MAX)
        sender->settled = sender->sequence - INPUTS_MAX;
    return input_unpack(packed);
}

void input_sender_put_ghost(InputSender *sender, const GhostBrick *ghost)
{
    const GhostBrick shown = ghost && ghost_can_travel(ghost) ? *ghost : (GhostBrick){0};
    if (ghost_looks_equal(&shown, &sender->ghost) && ghost_places_equal(&shown, &sender->ghost))
        return;
    sender->ghost = shown;
    sender->has_ghost_changed = true;
    sender->idle_ticks = 0;
}

static void add_ghost_if_due(InputSender *sender, Inputs *inputs)
{
    if ((!sender->has_ghost_changed && sender->arrived_ghost_revision == sender->ghost_revision) ||
        (link_is_remote(sender->link) && sender->ticks_since_ghost < GHOST_TICKS))
        return;
    sender->ghost_revision += sender->has_ghost_changed;
    sender->has_ghost_changed = false;
    sender->ticks_since_ghost = 0;
    inputs->has_ghost_news = true;
    inputs->ghost_revision = sender->ghost_revision;
    inputs->ghost = sender->ghost;
}

void input_sender_flush(InputSender *sender)
{
    const uint32_t period = !link_is_remote(sender->link)           ? 1
                            : sender->idle_ticks < IDLE_AFTER_TICKS ? BUSY_TICKS
                                                                    : IDLE_TICKS;
    if (sender->unsent_ticks < period)
        return;
    sender->unsent_ticks = 0;
    Message message = {
        .kind = MESSAGE_INPUT,
        .inputs = {.teleports = sender->teleports,
                   .skipped = sender->settled,
                   .count = sender->sequence - sender->settled,
                   .receipt = {(uint16_t)(sender->snapshot_number % (1U << RECEIPT_NUMBER_BITS)),
                               sender->snapshots_heard}}};
    Inputs *inputs = &message.inputs;
    for (uint32_t i = 0; i < inputs->count; i++) {
        const uint32_t sequence = inputs->skipped + 1 + i;
        inputs->items[i] = sender->inputs[sequence % INPUTS_MAX];
        if (++sender->sendings[sequence % INPUTS_MAX] == MOST_SENDINGS)
            sender->settled = sequence;
    }
    add_ghost_if_due(sender, inputs);
    link_send(sender->link, &message, NULL);
}

SnapshotNews input_sender_hear(InputSender *sender, const Players *players)
{
    if (players->tick <= sender->server_tick)
        return SNAPSHOT_STALE;
    sender->server_tick = players->tick;
    const uint32_t ahead = players->number - sender->snapshot_number;
    const uint32_t earlier = ahead < RECEIPT_HISTORY ? (uint32_t)sender->snapshots_heard << ahead : 0;
    sender->snapshots_heard = (uint16_t)((earlier | 1) % (1U << RECEIPT_HISTORY));
    sender->snapshot_number = players->number;
    sender->arrived_ghost_revision = players->ghost_revision;
    sender->is_moving = vec3_length(players->self.state.velocity) > 0;

    if (players->self.teleports != sender->teleports) {
        sender->teleports = players->self.teleports;
        sender->sequence = sender->settled = sender->idle_ticks = 0;
        return SNAPSHOT_TELEPORT;
    }
    const uint32_t arrived = players->self.input_sequence + players->inputs_waiting;
    if (arrived > sender->settled && arrived <= sender->sequence)
        sender->settled = arrived;
    return SNAPSHOT_FRESH;
}
