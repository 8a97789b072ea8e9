// net/message.h: all that a client and a server say to each other, and its bytes.
//
// A client sends HELLO and waits for WELCOME. From then on its world stays equal to the server's by
// repeating each APPLIED edit, in order, with `allow_overlaps`.
#pragma once

#include "net/pipe.h"
#include "world/avatar.h"
#include "world/edit.h"

enum {
    MESSAGE_MAX_BYTES = 64 << 20, // from a client; the server's may reach LIMIT_BLOB_BYTES
    MESSAGE_MAX_TEXT_BYTES = 4096,
    PLAYER_NAME_MAX_BYTES = 64,
};

// The numbers are on the wire.
typedef enum {
    // From a client.
    MESSAGE_HELLO,   // hello
    MESSAGE_INPUT,   // input
    MESSAGE_EDIT,    // request, edit. The server picks ids and owners, so these do not travel
    MESSAGE_UNDO,    // request
    MESSAGE_REDO,    // request
    MESSAGE_SAVE,    // request
    MESSAGE_RESPAWN, // request
    // From the server.
    MESSAGE_WELCOME,     // welcome, world
    MESSAGE_APPLIED,     // request, edit, applied
    MESSAGE_REFUSED,     // request, refused, text: the reason
    MESSAGE_PLAYERS,     // players; one every tick
    MESSAGE_SAVE_STATUS, // save, text; after WELCOME and whenever it changes
    MESSAGE_NOTICE,      // text, for the player to read
    MESSAGE_KIND_COUNT,
} MessageKind;

typedef enum { FROM_CLIENT, FROM_SERVER } Sender;

typedef struct {
    Uuid id;
    char name[PLAYER_NAME_MAX_BYTES + 1]; // not empty
} Hello;

typedef struct {
    PlayerId player;
    OwnerId owner; // of the bricks that this player places; a row of the world's catalog
    uint64_t tick;
    PlayerState state; // where the player starts, and which way to look
} Welcome;

typedef struct {
    PlayerId author;
    MessageKind cause; // MESSAGE_EDIT, MESSAGE_UNDO or MESSAGE_REDO
} Applied;

typedef struct {
    MessageKind cause;
    Err code;
} Refused;

typedef struct {
    PlayerId id;
    // Grows when the server moves the player by other means than their input. Do not interpolate across
    // that, and take the look direction from `state`.
    uint32_t teleports;
    uint32_t input_sequence; // of the last input that `state` has taken in
    PlayerState state;
} PlayerUpdate;

typedef struct {
    uint64_t tick;
    ARRAY(PlayerUpdate) updates; // everyone who is there
} Players;

typedef enum {
    SAVE_IDLE,    // only `has_unsaved_changes` is news
    SAVE_RUNNING, // the text is the path
    SAVE_DONE,    // the text is the path
    SAVE_FAILED,  // the text is the cause
    SAVE_PHASE_COUNT,
} SavePhase;

typedef struct {
    SavePhase phase;
    bool is_automatic;
    bool has_unsaved_changes;
} SaveStatus;

// Each kind uses the fields that are named beside it above; leave the others zero.
typedef struct {
    MessageKind kind;
    // Any number that the client likes. APPLIED and REFUSED repeat it, and an INPUT's comes back as
    // `input_sequence`.
    uint32_t request;
    Hello hello;
    // It holds until the next one. Whatever an input holds acts for at least one tick, even if the next
    // comes at once, so send one after every key event and no tap is lost.
    PlayerInput input;
    Edit edit;
    Welcome welcome;
    World *world; // handed over by the link, not encoded. Take it, and leave NULL here
    Applied applied;
    Refused refused;
    Players players;
    SaveStatus save;
    char *text; // printable UTF-8; never NULL after decoding a kind that has one
} Message;

// Frees what a received message owns, and leaves it zero.
void message_free(Message *message);

const char *message_name(MessageKind kind);

// Appends the message. `catalog` is that of the sender's world; it may be NULL for kinds without an edit or
// an owner. Text is made printable and cut to its limit, and input is clamped to its ranges.
void message_encode(const Message *message, const Catalog *catalog, Buffer *out);

// Refuses a kind that `sender` does not send, any value out of range, and any byte too few or too many.
// Adds what the message names to `catalog`, the
// receiver's; with NULL, kinds that need one are refused. On failure `out` is left zero.
MUST_USE Err message_decode(Bytes bytes, Sender sender, Catalog *catalog, Message *out, Error *error);
