// net/address.h: where a server is, as people type it.
#pragma once

#include "base/error.h"

#include <stdbool.h>
#include <stdint.h>

enum { DEFAULT_PORT = 7777 };

typedef struct {
    char host[254]; // a name in lower case, or an IPv4 address
    uint16_t port;
} Address;

// HOST[:PORT], with any blanks around it. It looks nothing up. The error quotes the text.
MUST_USE Err address_parse(const char *text, Address *out, Error *error);
bool address_equal(const Address *a, const Address *b);

typedef struct {
    char text[260];
} AddressText;

AddressText address_text(const Address *address); // always HOST:PORT
