#include "net/transport/datagram.h"

#include "base/integer.h"

#include <string.h>

bool datagram_header(Bytes datagram, DatagramHeader *out)
{
    Reader reader = reader_of(datagram);
    const uint16_t first = ntohs(read_u16(&reader));
    if (first & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME)
        read_u16(&reader);
    out->peer = first & ENET_PROTOCOL_MAXIMUM_PEER_ID;
    out->tag = read_u32(&reader);
    out->commands = read_bytes(&reader, reader_left(&reader));
    return !reader.failed && !(first & ENET_PROTOCOL_HEADER_FLAG_COMPRESSED);
}

static bool skip_packet(Reader *reader, const ENetProtocol *command, uint16_t stated_size)
{
    const uint16_t size = ntohs(stated_size);
    read_bytes(reader, size);
    return !reader->failed && command->header.channelID == 0 && size >= PACKET_LEAST_BYTES &&
           size <= PACKET_MOST_BYTES;
}

static bool is_our_kind_of_link(uint32_t mtu, uint32_t channels, uint32_t incoming, uint32_t outgoing)
{
    return ntohl(mtu) == DATAGRAM_MTU && ntohl(channels) == 1 && !incoming && !outgoing;
}

static bool read_command(Reader *reader, uint16_t last_in_order, DatagramContent *content)
{
    const uint8_t number = *reader->at & ENET_PROTOCOL_COMMAND_MASK;
    if (number == ENET_PROTOCOL_COMMAND_NONE || number >= ENET_PROTOCOL_COMMAND_COUNT)
        return false;
    const Bytes bytes = read_bytes(reader, enet_protocol_command_size(number));
    if (reader->failed)
        return false;
    ENetProtocol command = {0};
    memcpy(&command, bytes.data, bytes.size);

    switch (number) {
    case ENET_PROTOCOL_COMMAND_ACKNOWLEDGE:
    case ENET_PROTOCOL_COMMAND_PING:
        return true;
    case ENET_PROTOCOL_COMMAND_SEND_RELIABLE: {
        const int16_t ahead =
            (int16_t)(uint16_t)(ntohs(command.header.reliableSequenceNumber) - last_in_order);
        content->furthest_ahead = int_max(content->furthest_ahead, ahead);
        return skip_packet(reader, &command, command.sendReliable.dataLength);
    }
    case ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED:
        return skip_packet(reader, &command, command.sendUnsequenced.dataLength);
    case ENET_PROTOCOL_COMMAND_CONNECT:
        content->kind = DATAGRAM_CONNECT;
        content->data = ntohl(command.connect.data);
        content->tag = command.connect.connectID;
        return is_our_kind_of_link(command.connect.mtu, command.connect.channelCount,
                                   command.connect.incomingBandwidth, command.connect.outgoingBandwidth);
    case ENET_PROTOCOL_COMMAND_VERIFY_CONNECT:
        return is_our_kind_of_link(command.verifyConnect.mtu, command.verifyConnect.channelCount,
                                   command.verifyConnect.incomingBandwidth,
                                   command.verifyConnect.outgoingBandwidth);
    case ENET_PROTOCOL_COMMAND_DISCONNECT:
        content->kind = DATAGRAM_DISCONNECT;
        content->data = ntohl(command.disconnect.data);
        return true;
    default:
        return false;
    }
}

DatagramContent datagram_content(Bytes commands, uint16_t last_in_order)
{
    const DatagramContent malformed = {.kind = DATAGRAM_MALFORMED, .commands = 1};
    DatagramContent content = {.kind = DATAGRAM_ORDINARY};
    Reader reader = reader_of(commands);
    for (; reader_left(&reader); content.commands++) {
        // ENet may add a ping to a goodbye. Nothing may follow the command that begins a connection.
        if (content.kind == DATAGRAM_DISCONNECT)
            return content;
        if (content.kind != DATAGRAM_ORDINARY || content.commands == ENET_PROTOCOL_MAXIMUM_PACKET_COMMANDS ||
            !read_command(&reader, last_in_order, &content))
            return malformed;
    }
    const bool is_sound = content.kind == DATAGRAM_CONNECT ? content.commands == 1 : content.commands > 0;
    return is_sound && commands.size <= DATAGRAM_MTU ? content : malformed;
}
