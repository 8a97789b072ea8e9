#include "net/transport/channel.h"

#include <assert.h>

#define LATEST_NONCE (UINT64_C(1) << 63)

enum { SEEN_BITS = 64 };

void channel_seal_sure(Channel *channel, Bytes plain, Packet *out)
{
    assert(plain.size <= SURE_MOST_BYTES);
    noise_seal(&channel->sending, channel->sure_sent++, plain, out->data);
    out->size = plain.size + NOISE_TAG_BYTES;
}

void channel_seal_latest(Channel *channel, Bytes plain, Packet *out)
{
    assert(plain.size <= LATEST_MOST_BYTES);
    const uint64_t number = ++channel->latest_sent;
    out->data[0] = (uint8_t)number;
    out->data[1] = (uint8_t)(number >> 8);
    noise_seal(&channel->sending, LATEST_NONCE | number, plain, out->data + 2);
    out->size = 2 + plain.size + NOISE_TAG_BYTES;
}

static bool open_into(const Channel *channel, uint64_t nonce, Bytes sealed, Packet *out)
{
    if (sealed.size > PACKET_MOST_BYTES || !noise_open(&channel->receiving, nonce, sealed, out->data))
        return false;
    out->size = sealed.size - NOISE_TAG_BYTES;
    return true;
}

Opened channel_open_sure(Channel *channel, Bytes sealed, Packet *out)
{
    if (!open_into(channel, channel->sure_received, sealed, out))
        return OPENED_FORGED;
    channel->sure_received++;
    return OPENED_FRESH;
}

Opened channel_open_latest(Channel *channel, Bytes sealed, Packet *out)
{
    Reader reader = reader_of(sealed);
    const int ahead = (int16_t)(uint16_t)(read_u16(&reader) - channel->latest_received);
    const uint64_t number = channel->latest_received + (uint64_t)ahead;
    if (!number || number >= LATEST_NONCE ||
        !open_into(channel, LATEST_NONCE | number, read_bytes(&reader, reader_left(&reader)), out))
        return OPENED_FORGED;
    if (ahead > 0) {
        channel->latest_seen = (ahead < SEEN_BITS ? channel->latest_seen << ahead : 0) | 1;
        channel->latest_received = number;
        return OPENED_FRESH;
    }
    const uint64_t bit = -ahead < SEEN_BITS ? UINT64_C(1) << -ahead : 0;
    const bool is_seen = channel->latest_seen & bit;
    channel->latest_seen |= bit;
    return is_seen ? OPENED_REPLAYED : OPENED_STALE;
}
