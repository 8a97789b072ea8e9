#include "net/company.h"

#include "net/row_codec.h"
#include "world/limits.h"

enum { TRUST_MOST = 2, HINT_MAX_BYTES = 1024, ZONES_MAX = 1 << 16 };

void roster_news_free(RosterNews *news)
{
    array_free(&news->changed);
    array_free(&news->left);
    array_free(&news->pings);
    array_free(&news->tools);
}

void completion_list_free(CompletionList *completions)
{
    for (size_t i = 0; i < completions->count; i++) {
        free(completions->items[i].line);
        free(completions->items[i].hint);
    }
    array_free(completions);
}

static void encode_outfit(Buffer *out, const Outfit *outfit)
{
    write_u8(out, outfit->is_own);
    if (!outfit->is_own)
        return;
    write_bytes(out, outfit->garments, sizeof outfit->garments);
    for (Dye dye = 0; dye < DYE_COUNT; dye++)
        encode_rgb(out, outfit->dyes[dye]);
}

static Outfit decode_outfit(Decoder *decoder)
{
    Outfit outfit = {.is_own = decode_bool(decoder, "an outfit's flag")};
    for (Worn worn = 0; outfit.is_own && worn < WORN_COUNT; worn++)
        outfit.garments[worn] = read_u8(&decoder->reader);
    for (Dye dye = 0; outfit.is_own && dye < DYE_COUNT; dye++)
        outfit.dyes[dye] = decode_rgb(decoder);
    return outfit_is_sound(&outfit) ? outfit : (Outfit){0};
}

void encode_looks(Buffer *out, const Looks *looks)
{
    encode_outfit(out, &looks->outfit);
    write_u8(out, looks->tool);
}

void decode_looks(Decoder *decoder, Looks *out)
{
    out->outfit = decode_outfit(decoder);
    out->tool = read_u8(&decoder->reader);
}

void encode_roster(Buffer *out, const RosterNews *news)
{
    write_varint(out, news->permissions);
    write_varint(out, news->changed.count);
    for (size_t i = 0; i < news->changed.count; i++) {
        const RosterEntry *entry = &news->changed.items[i];
        write_varint(out, entry->id);
        encode_uuid(out, entry->lasting_id);
        encode_printable(out, entry->name, NAME_MAX_BYTES);
        encode_printable(out, entry->role, NAME_MAX_BYTES);
        encode_rgb(out, entry->color);
        write_varint(out, entry->trust_given);
        write_varint(out, entry->trust_received);
        encode_outfit(out, &entry->outfit);
        write_u8(out, entry->is_a_bot);
    }
    write_varint(out, news->left.count);
    for (size_t i = 0; i < news->left.count; i++)
        write_varint(out, news->left.items[i]);
    write_varint(out, news->pings.count);
    for (size_t i = 0; i < news->pings.count; i++) {
        write_varint(out, news->pings.items[i].id);
        write_varint(out, news->pings.items[i].milliseconds);
    }
    write_varint(out, news->tools.count);
    for (size_t i = 0; i < news->tools.count; i++) {
        write_varint(out, news->tools.items[i].id);
        write_u8(out, news->tools.items[i].tool);
    }
}

static PlayerId decode_player_id(Decoder *decoder)
{
    return decode_number(decoder, UINT32_MAX, "a player's id");
}

static RosterEntry decode_entry(Decoder *decoder)
{
    RosterEntry entry = {.id = decode_player_id(decoder)};
    entry.lasting_id = decode_uuid(decoder);
    decode_printable_into(decoder, entry.name, sizeof entry.name, "a player's name");
    decode_printable_into(decoder, entry.role, sizeof entry.role, "a role's name");
    entry.color = decode_rgb(decoder);
    entry.trust_given = (uint8_t)decode_number(decoder, TRUST_MOST, "the trust");
    entry.trust_received = (uint8_t)decode_number(decoder, TRUST_MOST, "the trust");
    entry.outfit = decode_outfit(decoder);
    entry.is_a_bot = decode_bool(decoder, "a player's flag");
    return entry;
}

void decode_roster(Decoder *decoder, RosterNews *out)
{
    const char *what = "the number of players";
    out->permissions = read_varint(&decoder->reader);
    for (uint32_t left = decode_count(decoder, 24, ROSTER_MAX_ENTRIES, what); left; left--)
        array_push(&out->changed, decode_entry(decoder));
    for (uint32_t left = decode_count(decoder, 1, ROSTER_MAX_ENTRIES, what); left; left--)
        array_push(&out->left, decode_player_id(decoder));
    for (uint32_t left = decode_count(decoder, 2, ROSTER_MAX_ENTRIES, what); left; left--) {
        const PlayerId id = decode_player_id(decoder);
        array_push(&out->pings, (Ping){id, (uint16_t)decode_number(decoder, UINT16_MAX, "a ping")});
    }
    for (uint32_t left = decode_count(decoder, 2, ROSTER_MAX_ENTRIES, what); left; left--) {
        const PlayerId id = decode_player_id(decoder);
        array_push(&out->tools, (ToolInHand){id, read_u8(&decoder->reader)});
    }
}

void encode_vitals(Buffer *out, const Vitals *vitals)
{
    write_varint(out, vitals->player);
    write_varint(out, vitals->lost);
    write_varint(out, vitals->harm);
}

void decode_vitals(Decoder *decoder, Vitals *out)
{
    out->player = decode_player_id(decoder);
    out->lost = (uint8_t)decode_number(decoder, FULL_HEALTH, "the health");
    out->harm = (Harm)decode_number(decoder, HARM_COUNT - 1, "the kind of harm");
}

void encode_line(Buffer *out, const ChatLine *line)
{
    write_varint(out, line->kind);
    encode_printable(out, line->speaker, NAME_MAX_BYTES);
    encode_rgb(out, line->color);
}

void decode_line(Decoder *decoder, ChatLine *out)
{
    out->kind = (LineKind)decode_number(decoder, LINE_KIND_COUNT - 1, "the kind of line");
    decode_printable_into(decoder, out->speaker, sizeof out->speaker, "the speaker's name");
    out->color = decode_rgb(decoder);
}

void encode_completions(Buffer *out, const CompletionList *completions)
{
    const size_t count = completions->count < COMPLETIONS_MAX ? completions->count : COMPLETIONS_MAX;
    write_varint(out, count);
    for (size_t i = 0; i < count; i++) {
        encode_printable(out, completions->items[i].line, CHAT_MAX_BYTES);
        encode_printable(out, completions->items[i].hint, HINT_MAX_BYTES);
    }
}

void decode_completions(Decoder *decoder, CompletionList *out)
{
    for (uint32_t left = decode_count(decoder, 2, COMPLETIONS_MAX, "the number of completions"); left;
         left--) {
        char *line = decode_printable(decoder, CHAT_MAX_BYTES, "a completion");
        array_push(out, (Completion){line, decode_printable(decoder, HINT_MAX_BYTES, "a hint")});
    }
}

void encode_zones(Buffer *out, const ZoneSignList *zones)
{
    write_varint(out, zones->count);
    for (size_t i = 0; i < zones->count; i++) {
        encode_printable(out, zones->items[i].name, NAME_MAX_BYTES);
        encode_int3(out, zones->items[i].box.min);
        encode_int3(out, zones->items[i].box.max);
        write_u8(out, zones->items[i].may_build);
    }
}

void decode_zones(Decoder *decoder, ZoneSignList *out)
{
    for (uint32_t left = decode_count(decoder, 8, ZONES_MAX, "the number of zones"); left; left--) {
        ZoneSign zone;
        decode_printable_into(decoder, zone.name, sizeof zone.name, "a zone's name");
        zone.box.min = decode_int3(decoder, 2 * LIMIT_COORDINATE, "a zone's corner");
        zone.box.max = decode_int3(decoder, 2 * LIMIT_COORDINATE, "a zone's corner");
        zone.may_build = decode_bool(decoder, "a zone's flag");
        array_push(out, zone);
    }
}

void encode_piece(Buffer *out, const FilePiece *piece)
{
    encode_printable(out, piece->name, NAME_MAX_BYTES);
    write_varint(out, piece->size);
    write_varint(out, piece->offset);
    encode_bytes(out, buffer_bytes(&piece->bytes));
}

void decode_piece(Decoder *decoder, FilePiece *out)
{
    decode_printable_into(decoder, out->name, sizeof out->name, "the file's name");
    out->size = decode_number(decoder, LIMIT_ARCHIVE_BYTES, "the file's size");
    out->offset = decode_number(decoder, (uint32_t)out->size, "the place in the file");
    const Bytes bytes = decode_bytes(decoder, FILE_PIECE_MAX_BYTES, "the size of a file's piece");
    if (decoder_require(decoder, bytes.size <= out->size - out->offset, "the size of a file's piece"))
        write_bytes(&out->bytes, bytes.data, bytes.size);
}
