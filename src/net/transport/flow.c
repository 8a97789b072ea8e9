#include "net/transport/flow.h"

#include <assert.h>
#include <enet/time.h>

enum {
    LEAST_WINDOW = 12 << 10,
    FIRST_WINDOW = 32 << 10,
    MOST_BURST = 128 << 10, // what a socket's usual buffer holds
    QUEUE_MS = 80,          // how much longer than at best a round trip may take before the window shrinks
    ROUND_LEAST_PACKETS = 32,
    ANSWER_MS = 40, // the other side may be in the middle of a tick
    MOST_RESEND_MS = 3000,
    LOSS_MEMORY = 400, // crossings
    FOREVER_MS = 3600 * 1000,
};

static const double congested_share = 0.33; // of packets resent. A tenth lost each way makes 0.19

void flow_begin(Flow *flow, ENetPeer *peer, size_t span, int64_t now_ns)
{
    *flow = (Flow){.peer = peer,
                   .span = span,
                   .progress_ns = now_ns,
                   .window_bytes = FIRST_WINDOW,
                   .least_round_trip_ms = INFINITY,
                   .most_bytes_per_second = INFINITY,
                   .round.start_ns = now_ns};
    enet_peer_timeout(peer, 0, FOREVER_MS, FOREVER_MS);
}

void flow_connected(Flow *flow)
{
    ENetPeer *peer = flow->peer;
    peer->packetThrottle = ENET_PEER_PACKET_THROTTLE_SCALE;
    peer->packetThrottleAcceleration = peer->packetThrottleDeceleration = 0;
    peer->windowSize = 2 * SPAN_TO_CLIENT * DATAGRAM_MTU; // so that ours is the one that counts
}

uint32_t flow_resend_ms(const Flow *flow)
{
    const double trip = flow->peer->roundTripTime, wobble = flow->peer->roundTripTimeVariance;
    return (uint32_t)fmin(trip + fmax(4 * wobble, trip / 4) + ANSWER_MS, MOST_RESEND_MS);
}

void flow_hold_resends(Flow *flow)
{
    flow->peer->nextTimeout = flow->peer->host->serviceTime + FOREVER_MS;
}

static void time_resends(Flow *flow, double silent_seconds)
{
    ENetPeer *peer = flow->peer;
    const uint32_t wait_ms = flow_resend_ms(flow) + (uint32_t)fmin(silent_seconds * 500, MOST_RESEND_MS);
    ENetList *sent = &peer->sentReliableCommands;
    for (ENetListIterator node = enet_list_begin(sent); node != enet_list_end(sent);
         node = enet_list_next(node)) {
        ENetOutgoingCommand *command = (ENetOutgoingCommand *)node;
        command->roundTripTimeout = wait_ms;
        if (node == enet_list_begin(sent)) {
            const bool has_clock_gone_back = ENET_TIME_LESS(peer->host->serviceTime, command->sentTime);
            peer->nextTimeout = has_clock_gone_back ? peer->host->serviceTime : command->sentTime + wait_ms;
        }
    }
}

static uint16_t *size_of(Flow *flow, uint64_t number)
{
    return &flow->sizes[number % COUNT_OF(flow->sizes)];
}

static void take_acknowledgements(Flow *flow, int64_t now_ns)
{
    while (flow->oldest < flow->next && !*size_of(flow, flow->oldest)) {
        flow->oldest++;
        flow->progress_ns = now_ns;
    }
    flow->in_flight_bytes = 0;
    for (uint64_t number = flow->oldest; number < flow->next; number++)
        flow->in_flight_bytes += *size_of(flow, number);
    if (!flow->in_flight_bytes)
        flow->progress_ns = now_ns;
}

// A packet that is acknowledged has crossed twice, and one that is not has on average crossed half way back.
static void count_resends(Flow *flow)
{
    ENetPeer *peer = flow->peer;
    const uint16_t pings = (uint16_t)(peer->outgoingReliableSequenceNumber - flow->pings);
    flow->pings = peer->outgoingReliableSequenceNumber;
    flow_count_crossings(flow, 2.0 * pings + 0.5 * peer->packetsLost, peer->packetsLost);
    flow->round.resent += peer->packetsLost;
    peer->packetsLost = 0;
}

static void resize_window(Flow *flow, int64_t now_ns)
{
    const double trip_ms = flow->peer->roundTripTime;
    flow->least_round_trip_ms = fmin(flow->least_round_trip_ms, trip_ms);
    const uint32_t packets = flow->round.sent + flow->round.resent;
    if (seconds_between(flow->round.start_ns, now_ns) * 1000 < trip_ms || packets < ROUND_LEAST_PACKETS)
        return;
    const double queued_ms = trip_ms - flow->least_round_trip_ms;
    const double allowed_ms = QUEUE_MS + flow->least_round_trip_ms / 4;
    const double resent_share = (double)flow->round.resent / packets;
    if (flow->window_bytes == LEAST_WINDOW)
        flow->least_round_trip_ms +=
            queued_ms / 8; // The queue is not of our making, or the route has changed.
    if (queued_ms > allowed_ms || resent_share > congested_share)
        flow->window_bytes = fmax(flow->window_bytes * 0.7, LEAST_WINDOW);
    else if (flow->round.was_held_back && queued_ms < allowed_ms / 2 && resent_share < 0.75 * congested_share)
        flow->window_bytes = fmin(flow->window_bytes * 1.5, (double)flow->span * PACKET_MOST_BYTES);
    flow->round.start_ns = now_ns;
    flow->round.sent = flow->round.resent = 0;
    flow->round.was_held_back = false;
}

void flow_update(Flow *flow, int64_t heard_ns, int64_t now_ns)
{
    take_acknowledgements(flow, now_ns);
    count_resends(flow);
    resize_window(flow, now_ns);
    time_resends(flow, fmax(0, seconds_between(heard_ns, now_ns)));
}

// A window is spread over half a round trip, so that it does not hit a router's queue all at once.
static bool is_within_pace(Flow *flow, int64_t now_ns)
{
    const double spread = 2000 * flow->window_bytes / fmax(flow->peer->roundTripTime, 1);
    const double per_second = fmin(spread, flow->most_bytes_per_second);
    return rate_ahead(&flow->pace, per_second, now_ns) <
           fmin(fmax(per_second / 30, LEAST_WINDOW), MOST_BURST);
}

bool flow_has_room(Flow *flow, int64_t now_ns)
{
    const bool is_full = (double)flow->in_flight_bytes >= flow->window_bytes;
    flow->round.was_held_back |= is_full;
    return !is_full && flow->next - flow->oldest < flow->span && is_within_pace(flow, now_ns);
}

static void note_acknowledged(ENetPacket *packet)
{
    *(uint16_t *)packet->userData = 0;
}

void flow_send(Flow *flow, Bytes bytes)
{
    assert(flow->next - flow->oldest < flow->span + SPAN_SPARE && bytes.size <= PACKET_MOST_BYTES);
    uint16_t *size = size_of(flow, flow->next++);
    *size = (uint16_t)bytes.size;
    ENetPacket *packet = enet_packet_create(bytes.data, bytes.size, ENET_PACKET_FLAG_RELIABLE);
    packet->userData = size;
    packet->freeCallback = note_acknowledged;
    if (enet_peer_send(flow->peer, 0, packet) != 0)
        enet_packet_destroy(packet);
    flow->in_flight_bytes += bytes.size;
    flow->pace.ahead += (double)bytes.size;
    flow->round.sent++;
    flow_count_crossings(flow, 2, 0);
}

void flow_count_crossings(Flow *flow, double arrived, double lost)
{
    flow->crossings += arrived + lost;
    flow->losses += lost;
    if (flow->crossings > LOSS_MEMORY) {
        flow->losses *= LOSS_MEMORY / flow->crossings;
        flow->crossings = LOSS_MEMORY;
    }
}

float flow_loss(const Flow *flow)
{
    return flow->crossings > 0 ? (float)fmin(fmax(flow->losses / flow->crossings, 0), 1) : 0;
}
