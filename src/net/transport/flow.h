// net/transport/flow.h: how fast reliable packets go to one ENet peer, and when they are sent again.
//
// ENet's own rules suit small packets on clean links: a window of 64 KiB that shrinks with jitter, and a
// timeout that doubles with each loss. Here the window grows until packets queue up or a third are lost, and
// resending slows down only while the peer is silent.
#pragma once

#include "net/transport/datagram.h"
#include "net/transport/rate.h"

// How many packets a sender may be past the oldest that is not acknowledged. The receiver has to hold them.
enum { SPAN_TO_CLIENT = 1024, SPAN_TO_SERVER = 128, SPAN_SPARE = 2 /* for a goodbye */ };

// It must not move, or end, until its peer has been reset.
typedef struct {
    ENetPeer *peer;
    uint16_t sizes[SPAN_TO_CLIENT + SPAN_SPARE]; // by number, in a ring. Zero once acknowledged
    uint64_t oldest, next;
    size_t span, in_flight_bytes;
    int64_t progress_ns; // when a packet was last acknowledged, or none was waiting to be

    double window_bytes, least_round_trip_ms, most_bytes_per_second;
    Rate pace;
    struct {
        int64_t start_ns;
        uint32_t sent, resent;
        bool was_held_back;
    } round;

    double crossings, losses; // recent ones count most
    uint16_t pings;
} Flow;

void flow_begin(Flow *flow, ENetPeer *peer, size_t span, int64_t now_ns);
void flow_connected(Flow *flow);

// Before receiving, so that nothing is sent again whose acknowledgement is waiting in the socket.
void flow_hold_resends(Flow *flow);
// After receiving.
void flow_update(Flow *flow, int64_t heard_ns, int64_t now_ns);
bool flow_has_room(Flow *flow, int64_t now_ns);
void flow_send(Flow *flow, Bytes bytes);

void flow_count_crossings(Flow *flow, double arrived, double lost); // of unreliable packets
float flow_loss(const Flow *flow);                                  // one way
uint32_t flow_resend_ms(const Flow *flow);
