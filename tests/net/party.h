// net/party.h: a listener and its dialers on a simulated network, for the transport's tests.
#pragma once

#include "net/dialer.h"
#include "net/listener.h"
#include "platform/clock.h"
#include "support/simnet.h"
#include "support/test.h"

enum { PARTY_MOST_GUESTS = 200, PARTY_HZ = 60, SERVER_SEED = 999999 };

#define BAD_LINK ((SimLink){.delay_ms = 200, .jitter_ms = 60, .loss = 0.1, .duplication = 0.03})
#define GOOD_LINK ((SimLink){.delay_ms = 10})

// Each of these may be NULL. The party closes those that are not.
typedef struct {
    Dialer *dialer;
    Pipe *pipe;       // the client's
    Pipe *server_end; // once it has been accepted
    Peer peer;
    SimSocket socket;
} Guest;

typedef struct {
    SimNet *net;
    Listener *listener;
    SimSocket socket;
    bool is_stalled;                 // the listener is not pumped
    Guest guests[PARTY_MOST_GUESTS]; // each has the keys of its index as a seed
    size_t count, accepted;
    Buffer log; // its lines, and a zero
    size_t log_lines;
} Party;

Party *party_create(SimLink link, uint64_t seed, ListenerOptions options); // it fills in the keys and the log
void party_destroy(Party *party);

Guest *party_add(Party *party); // with no dialer
DialerOptions party_dialer_options(const Party *party, const Guest *guest);
Guest *party_dial(Party *party);
Guest *party_join(Party *party); // and runs until it is connected
void party_tick(Party *party);
void party_run(Party *party, double seconds);

// These run until it happens, and fail if that takes minutes.
Parcel party_await(Party *party, Pipe *pipe);
Error party_await_close(Party *party, Pipe *pipe);  // it skips what comes first
void party_check_works(Party *party, Guest *guest); // a message goes each way
void party_check_log(const Party *party, const char *words);

void check_words(const char *text, const char *words);

// A message of at least four bytes that follows from its number.
Parcel numbered(uint32_t number, size_t size, Delivery delivery);
uint32_t take_number(Parcel parcel); // checks its bytes, and frees it
