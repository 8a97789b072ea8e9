// fuzz/transport_steps.h: the input of fuzz_transport. Its first byte says after how many ticks of a
// connection the steps begin. A step is a byte, twice its kind plus one if the server takes it, then a varint
// size and those bytes.
#pragma once

typedef enum {
    TRANSPORT_TICK,
    TRANSPORT_DATAGRAM, // as it is, from that side's address
    TRANSPORT_COMMANDS, // of ENet, behind a header with the right tag
    TRANSPORT_UNSEALED, // a reliable packet, as the handshake's are
    TRANSPORT_SURE,     // what a seal holds
    TRANSPORT_LATEST,
    TRANSPORT_ANSWER, // what follows the right token, in the answer to a knock, or else to a search
    TRANSPORT_STEPS,
} TransportStep;

enum { TRANSPORT_MOMENTS = 8 }; // by the last, the handshake is done
