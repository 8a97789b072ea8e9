// fuzz/transport_steps.h: the input of fuzz_transport. Its first byte says after how many ticks of a
// connection the steps begin. A step is a byte, twice its kind plus one if the server takes it, then a varint
// size and those bytes.
#pragma once

typedef enum {
    STEP_TICK,
    STEP_DATAGRAM, // as it is, from that side's address
    STEP_COMMANDS, // of ENet, behind a header with the right tag
    STEP_UNSEALED, // a reliable packet, as the handshake's are
    STEP_SURE,     // what a seal holds
    STEP_LATEST,
    STEP_ANSWER, // what follows the right token, in the answer to a knock, or else to a search
    STEP_KINDS,
} StepKind;

enum { STEP_MOMENTS = 8 }; // by the last, the handshake is done
