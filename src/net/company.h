// net/company.h: what a client is told of the people and rules around it. All text is printable UTF-8.
#pragma once

#include "net/decoder.h"
#include "world/avatar.h"
#include "world/catalog.h"
#include "world/outfit.h"
#include "world/vitals.h"

enum {
    NAME_MAX_BYTES = 64,
    CHAT_MAX_BYTES = 511,
    ROSTER_MAX_PLAYERS = 1000,
    ROSTER_MAX_ENTRIES = ROSTER_MAX_PLAYERS + MOST_BOTS
};

typedef struct {
    PlayerId id;
    Uuid lasting_id;
    char name[NAME_MAX_BYTES + 1];
    char role[NAME_MAX_BYTES + 1];       // their highest; empty for the default one
    Rgb color;                           // of that role
    uint8_t trust_given, trust_received; // by the receiver: 0 none, 1 build, 2 full
    Outfit outfit;
    bool is_a_bot;
} RosterEntry;

typedef struct {
    PlayerId id;
    uint16_t milliseconds;
} Ping;

typedef struct {
    PlayerId id;
    uint8_t tool;
} ToolInHand;

// What has changed in the list of players.
typedef struct {
    uint64_t permissions;       // the receiver's, all of them: see game/permissions.h
    ARRAY(RosterEntry) changed; // or joined
    ARRAY(PlayerId) left;
    ARRAY(Ping) pings;
    ARRAY(ToolInHand) tools; // they change far more often than entries. A new player has the first
} RosterNews;

typedef enum {
    LINE_SAID,    // by a player, to all
    LINE_WHISPER, // to the receiver alone
    LINE_NEWS,    // from the server, to all
    LINE_ANSWER,  // to the receiver's command
    LINE_ERROR,   // the same
    LINE_KIND_COUNT,
} LineKind;

// Goes with a message's text.
typedef struct {
    LineKind kind;
    char speaker[NAME_MAX_BYTES + 1]; // empty: the server
    Rgb color;
} ChatLine;

enum { COMPLETIONS_MAX = 32 };

typedef struct {
    char *line; // the whole line as it would be
    char *hint; // such as a command's arguments and help; may be empty
} Completion;
typedef ARRAY(Completion) CompletionList;

typedef struct {
    char name[NAME_MAX_BYTES + 1];
    Box box;
    bool may_build; // the receiver
} ZoneSign;
typedef ARRAY(ZoneSign) ZoneSignList;

enum { FILE_PIECE_MAX_BYTES = 256 << 10 };

// A part of a world's file. The parts come in order, from offset zero.
typedef struct {
    char name[NAME_MAX_BYTES + 1]; // as its sender likes it: never use it as a path
    uint64_t size, offset;         // of the whole, and of `bytes` in it
    Buffer bytes;
} FilePiece;

void roster_news_free(RosterNews *news);
void completion_list_free(CompletionList *completions);

// An outfit that is not sound arrives as none.
void encode_looks(Buffer *out, const Looks *looks);
void decode_looks(Decoder *decoder, Looks *out);
void encode_roster(Buffer *out, const RosterNews *news);
void decode_roster(Decoder *decoder, RosterNews *out);
void encode_vitals(Buffer *out, const Vitals *vitals);
void decode_vitals(Decoder *decoder, Vitals *out);
void encode_line(Buffer *out, const ChatLine *line);
void decode_line(Decoder *decoder, ChatLine *out);
void encode_completions(Buffer *out, const CompletionList *completions);
void decode_completions(Decoder *decoder, CompletionList *out);
void encode_zones(Buffer *out, const ZoneSignList *zones);
void decode_zones(Decoder *decoder, ZoneSignList *out);
void encode_piece(Buffer *out, const FilePiece *piece);
void decode_piece(Decoder *decoder, FilePiece *out);
