#include "net/transport/notice.h"

#include "base/text.h"
#include "net/pipe.h"
#include "net/transport/noise.h"

#include <sodium.h>
#include <string.h>

// ENet would read the first two bytes as a compressed datagram, which we never send.
static const uint8_t magic[] = {0xff, 0xff, 'B', 'r', 'k', 'y'};

static size_t padded_size(NoticeKind kind)
{
    return kind == NOTICE_KNOCK ? 32 : kind == NOTICE_SEARCH ? 128 : 0;
}

const char *refusal_text(uint32_t refusal)
{
    static const char *const texts[] = {
        [REFUSAL_NONE] = "the handshake was broken off",
        [REFUSAL_VERSION] = "the versions differ",
        [REFUSAL_FULL] = "the server is full",
        [REFUSAL_CROWDED] = "too many connections from one address",
        [REFUSAL_HASTY] = "too many attempts from one address; wait a minute",
        [REFUSAL_SLOW] = "the handshake took too long",
        [REFUSAL_MALFORMED] = "the handshake was malformed",
        [REFUSAL_CLOSING] = "the server has shut down",
    };
    return refusal < COUNT_OF(texts) ? texts[refusal] : "the reason is unknown to this version";
}

static void write_info(const ServerInfo *info, Buffer *out)
{
    const size_t length = strnlen(info->name, sizeof info->name - 1);
    write_u16(out, info->players);
    write_u16(out, info->most_players);
    write_u8(out, info->has_password);
    write_u8(out, (uint8_t)length);
    write_bytes(out, info->name, length);
}

static void read_info(Reader *reader, ServerInfo *out)
{
    out->players = read_u16(reader);
    out->most_players = read_u16(reader);
    out->has_password = read_u8(reader) & 1;
    const Bytes name = read_bytes(reader, read_u8(reader));
    char text[UINT8_MAX + 1] = {0};
    if (name.size)
        memcpy(text, name.data, name.size);
    printable_copy(out->name, sizeof out->name, text);
}

void notice_write(Notice notice, Buffer *out)
{
    const size_t start = out->count;
    write_bytes(out, magic, sizeof magic);
    write_u8(out, (uint8_t)notice.kind);
    write_u32(out, notice.version ? notice.version : PROTOCOL_VERSION);
    write_u32(out, notice.token);
    if (notice.kind == NOTICE_DOOR) {
        write_u32(out, notice.cookie);
        write_u8(out, notice.refusal);
    } else if (notice.kind == NOTICE_FOUND) {
        write_u32(out, notice.instance);
        write_info(&notice.info, out);
    }
    while (out->count - start < padded_size(notice.kind))
        write_u8(out, 0);
}

// What follows the known fields is for later versions.
bool notice_read(Bytes datagram, Notice *out)
{
    Reader reader = reader_of(datagram);
    if (!bytes_equal(read_bytes(&reader, sizeof magic), (Bytes){magic, sizeof magic}))
        return false;
    const uint8_t kind = read_u8(&reader);
    if (kind < NOTICE_KNOCK || kind > NOTICE_FOUND)
        return false;
    *out = (Notice){.kind = kind};
    out->version = read_u32(&reader);
    out->token = read_u32(&reader);
    if (kind == NOTICE_DOOR) {
        out->cookie = read_u32(&reader);
        out->refusal = read_u8(&reader);
    } else if (kind == NOTICE_FOUND) {
        out->instance = read_u32(&reader);
        read_info(&reader, &out->info);
    }
    return !reader.failed && datagram.size >= padded_size(kind);
}

bool notice_send(ENetSocket socket, const ENetAddress *to, Notice notice)
{
    Buffer bytes = {0};
    notice_write(notice, &bytes);
    const int sent = enet_socket_send(socket, to, &(ENetBuffer){bytes.items, bytes.count}, 1);
    array_free(&bytes);
    return sent >= 0;
}

uint32_t random_token(void)
{
    start_sodium();
    return randombytes_random();
}

void printable_copy(char *out, size_t room, const char *text)
{
    const char *end = text;
    for (const char *next = text; *next && (text_next(&next), (size_t)(next - text) < room);)
        end = next;
    memcpy(out, text, (size_t)(end - text));
    out[end - text] = 0;
    text_make_printable(out);
}

bool host_is_loopback(uint32_t host)
{
    return ntohl(host) >> 24 == 127;
}

bool host_is_nearby(uint32_t host)
{
    const uint32_t first = ntohl(host) >> 24, second = ntohl(host) >> 16 & 0xff;
    return first == 127 || first == 10 || (first == 172 && second >= 16 && second < 32) ||
           (first == 192 && second == 168) || (first == 169 && second == 254);
}

uint32_t host_to_reach(uint32_t target)
{
    return host_is_loopback(target) ? htonl(INADDR_LOOPBACK) : ENET_HOST_ANY;
}
