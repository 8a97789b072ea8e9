// net/transport/notice.h: the datagrams that belong to no connection, and so bypass ENet.
//
// Every version of the protocol keeps their layout, so that any two can tell which is older. A question is
// padded to be longer than its answer, so forging its sender gains nothing.
#pragma once

#include "base/bytes.h"
#include "net/discovery.h"

#include <enet/enet.h>

typedef enum {
    NOTICE_KNOCK = 1, // may I connect?
    NOTICE_DOOR,      // its answer
    NOTICE_SEARCH,    // who is there?
    NOTICE_FOUND,     // its answer
} NoticeKind;

// Why a listener turns away someone with whom it shares no key. The numbers are sent.
typedef enum {
    REFUSAL_NONE,
    REFUSAL_VERSION,
    REFUSAL_FULL,
    REFUSAL_CROWDED,
    REFUSAL_HASTY,
    REFUSAL_SLOW,
    REFUSAL_MALFORMED,
    REFUSAL_CLOSING,
} Refusal;

const char *refusal_text(uint32_t refusal); // of any number

typedef struct {
    NoticeKind kind;
    uint32_t version;  // the sender's. Zero is written as ours
    uint32_t token;    // an answer repeats its question's
    uint32_t cookie;   // DOOR: goes into ENet's CONNECT, to prove that the asker is at its address
    uint8_t refusal;   // DOOR
    uint32_t instance; // FOUND: tells one server at two addresses from two servers
    ServerInfo info;   // FOUND
} Notice;

enum { NOTICE_MOST_BYTES = 512 };

void notice_write(Notice notice, Buffer *out);
bool notice_read(Bytes datagram, Notice *out);
bool notice_send(ENetSocket socket, const ENetAddress *to, Notice notice); // sets errno

uint32_t random_token(void);
// Cuts between characters.
void printable_copy(char *out, size_t room, const char *text);

// Hosts are in network order, as ENet has them.
bool host_is_loopback(uint32_t host);
bool host_is_nearby(uint32_t host);      // loopback, private or link-local
uint32_t host_to_reach(uint32_t target); // what to bind to: loopback if that will do
