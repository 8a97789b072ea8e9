#include "net/address.h"

#include "base/text.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static Err parse_port(const char *text, uint16_t *out, Error *error)
{
    const unsigned long port = text[strspn(text, "0123456789")] ? 0 : strtoul(text, NULL, 10);
    if (port < 1 || port > UINT16_MAX)
        return error_set(error, ERR_INVALID, "the port must be a number from 1 to 65535");
    *out = (uint16_t)port;
    return ERR_NONE;
}

static Err parse_host(const char *text, Address *out, Error *error)
{
    if (!*text)
        return error_set(error, ERR_INVALID, "the host is missing");
    if (strlen(text) >= sizeof out->host)
        return error_set(error, ERR_INVALID, "the host's name is too long");
    char *host = out->host;
    for (size_t i = 0; text[i]; i++)
        host[i] = (char)(text[i] >= 'A' && text[i] <= 'Z' ? text[i] - 'A' + 'a' : text[i]);
    if (host[strspn(host, "abcdefghijklmnopqrstuvwxyz0123456789.-_")] || strchr(".-", *host) ||
        strstr(host, ".."))
        return error_set(error, ERR_INVALID,
                         "a host has only letters and digits, with dashes and dots between");
    // The resolver would read "7777" or "10.1" as an address that nobody meant.
    struct in_addr number;
    if (!host[strspn(host, "0123456789.")] && inet_pton(AF_INET, host, &number) != 1)
        return error_set(error, ERR_INVALID,
                         "an IPv4 address is four numbers from 0 to 255, like 192.168.1.20");
    return ERR_NONE;
}

static Err parse_trimmed(char *text, Address *out, Error *error)
{
    char *colon = strchr(text, ':');
    if (strstr(text, "://"))
        return error_set(error, ERR_INVALID, "give only HOST or HOST:PORT");
    if (*text == '[' || colon != strrchr(text, ':'))
        return error_set(error, ERR_UNSUPPORTED, "IPv6 is not supported; give HOST or HOST:PORT");
    if (colon) {
        *colon = 0;
        TRY(parse_port(colon + 1, &out->port, error));
    }
    return parse_host(text, out, error);
}

Err address_parse(const char *text, Address *out, Error *error)
{
    static const char blanks[] = " \t\r\n";
    text += strspn(text, blanks);
    size_t length = strlen(text);
    while (length && strchr(blanks, text[length - 1]))
        length--;
    char *trimmed = text_from_bytes(text, length);
    Address address = {.port = DEFAULT_PORT};
    const Err result = parse_trimmed(trimmed, &address, error);
    free(trimmed);
    if (result == ERR_NONE)
        *out = address;
    else
        error_prefix(error, "\"%.*s\" is not an address", length < 80 ? (int)length : 80, text);
    return result;
}

bool address_equal(const Address *a, const Address *b)
{
    return a->port == b->port && strcmp(a->host, b->host) == 0;
}

AddressText address_text(const Address *address)
{
    AddressText out;
    snprintf(out.text, sizeof out.text, "%s:%u", address->host, address->port);
    return out;
}
