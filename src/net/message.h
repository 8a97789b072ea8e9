// net/message.h: all that a client and a server say to each other, and its bytes.
//
// A client says HELLO, and answers each WELCOME with READY. net/mirror.h then keeps its world.
#pragma once

#include "net/belongings.h"
#include "net/chunk_codec.h"
#include "net/company.h"
#include "net/edit_codec.h"
#include "net/fray.h"
#include "net/match.h"
#include "net/motion.h"
#include "net/pipe.h"
#include "net/row_codec.h"
#include "net/sound.h"
#include "net/wiring.h"
#include "world/environment.h"
#include "world/handling.h"

enum {
    MESSAGE_MAX_BYTES = 64 << 20, // from a client; the server's may reach LIMIT_BLOB_BYTES
    MESSAGE_MAX_TEXT_BYTES = 4096,
    PASSWORD_MAX_BYTES = 256,
    READY_MAX_HASHES = 1 << 17,
};

// The numbers are on the wire.
typedef enum {
    // From a client.
    MESSAGE_HELLO, // hello
    MESSAGE_READY, // request: the welcome's; hashes: of the chunks that the client has kept
    MESSAGE_INPUT, // inputs
    // The server picks ids and owners, so these do not travel. One that names what its catalog will not take
    // arrives empty, with the reason as its text.
    MESSAGE_EDIT,     // request, edit, manner
    MESSAGE_UNDO,     // request
    MESSAGE_REDO,     // request
    MESSAGE_SAVE,     // request
    MESSAGE_RESPAWN,  // request
    MESSAGE_SAY,      // text: chat, or a command if it starts with a slash
    MESSAGE_COMPLETE, // request, text: a command so far
    MESSAGE_UPLOAD,   // request, piece
    MESSAGE_ARRANGE,  // inventory: as the player would have it
    MESSAGE_RECALL,   // asks for a TIMELINE
    MESSAGE_INTERACT, // interaction
    MESSAGE_WATCH,    // request, watched: all that the client now wants
    MESSAGE_BAKE,     // request, baked: the bricks of a copy
    MESSAGE_HANDLE,   // request, handling. Only a refusal is answered
    // From the server.
    MESSAGE_WELCOME,     // request, welcome, text: the world's title; world. Again whenever that is replaced
    MESSAGE_CHUNK,       // chunk
    MESSAGE_PATCH,       // patch
    MESSAGE_PROGRESS,    // progress
    MESSAGE_APPLIED,     // request, applied, text: what else to know, mostly nothing. It follows the bricks
    MESSAGE_REFUSED,     // request, refused, text: the reason
    MESSAGE_PLAYERS,     // players
    MESSAGE_ROSTER,      // roster
    MESSAGE_LINE,        // line, text
    MESSAGE_COMPLETIONS, // request, completions
    MESSAGE_ZONES,       // zones: all of them
    MESSAGE_DOWNLOAD,    // piece
    MESSAGE_SAVE_STATUS, // save, text; after WELCOME and whenever it changes
    MESSAGE_NOTICE,      // text, for the player to read
    MESSAGE_INVENTORY,   // inventory: before the first ROSTER, if the server has one for the player
    MESSAGE_TIMELINE,    // timeline
    MESSAGE_READINGS,    // request: the WATCH's; readings
    MESSAGE_SCREEN_TEXT, // screen_text
    MESSAGE_BAKED,       // request, baked
    MESSAGE_TRAIN,       // train
    MESSAGE_ENVIRONMENT, // environment: after the first ROSTER, and whenever it changes
    MESSAGE_PACKS,       // hashes: of its content packs, after the first WELCOME, if it has any
    MESSAGE_PACK,        // piece: of those that were asked for, one after another
    MESSAGE_WANT_PACKS,  // from a client, once. hashes: of those that it lacks
    MESSAGE_DRESS,       // from a client, after each WELCOME and whenever they change. looks
    MESSAGE_VITALS, // vitals: the receiver's, or another's who dies or comes back; text: a harmful brick's
                    // own
    MESSAGE_WIELD,  // from a client. wielding
    MESSAGE_ARMS,   // arms: the receiver's, when they differ from what it can predict
    MESSAGE_HAPPENINGS,  // happenings: those that concern the receiver, or are near
    MESSAGE_MODE,        // mode: when it changes, unless it has always been the default
    MESSAGE_STANDINGS,   // standings
    MESSAGE_WIDGETS,     // widgets: all that are on the receiver's screen
    MESSAGE_CUES,        // cues: those within earshot
    MESSAGE_EARS,        // from a client, whenever they change. ears. Until then it is sent no voices
    MESSAGE_VOICE_RULES, // voice_rules: after the first EARS, and whenever they change
    MESSAGE_SPEAK,       // from a client. spoken
    MESSAGE_VOICES,      // voices
    MESSAGE_KIND_COUNT,
} MessageKind;

typedef struct {
    char name[NAME_MAX_BYTES + 1]; // not empty
    char password[PASSWORD_MAX_BYTES + 1];
} Hello;

typedef struct {
    PlayerId player;
    Uuid id;
    char name[NAME_MAX_BYTES + 1]; // as the server calls them
    uint64_t tick;
    PlayerState state; // where the player starts, and which way to look
    uint32_t teleports;
} Welcome;

// Of the world's first arrival.
typedef struct {
    uint32_t bricks_left, bricks_in_all; // it is whole when none are left
    bool is_near_whole;                  // all around the player has come, so they may walk
} JoinProgress;

typedef struct {
    MessageKind cause; // MESSAGE_EDIT, MESSAGE_UNDO or MESSAGE_REDO
    BrickId first_id;  // of an EDIT's new bricks, which count up in the order of its steps
} Applied;

typedef struct {
    MessageKind cause;
    Err code;
} Refused;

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
    uint32_t request; // any number that the asker likes; the answer repeats it
    Hello hello;
    ChunkHashList hashes;
    Inputs inputs;
    Edit edit;
    PackedEdit packed; // a large edit arrives so instead
    EditManner manner;
    Inventory *inventory;
    Timeline timeline;
    FilePiece piece;
    Welcome welcome;
    World *world; // only where there is no network. Take it, and leave NULL here
    PackedChunk chunk;
    Patch patch;
    JoinProgress progress;
    Applied applied;
    Refused refused;
    Players players;
    RosterNews roster;
    ChatLine line;
    CompletionList completions;
    ZoneSignList zones;
    SaveStatus save;
    Interaction interaction;
    Handling handling;
    WatchList watched;
    Readings readings;
    ScreenText *screen_text;
    BakedList baked;
    TrainShape train;
    Environment environment;
    Looks looks;
    Vitals vitals;
    Wielding wielding;
    Arms *arms;
    HappeningList happenings;
    Mode *mode;
    Standings *standings;
    WidgetList widgets;
    CueList cues;
    Ears ears;
    VoiceRules voice_rules;
    VoiceFrame spoken;
    VoiceFrameList voices;
    char *text; // printable UTF-8; never NULL after decoding a kind that has one
} Message;

// Frees what a received message owns, and leaves it zero.
void message_free(Message *message);

const char *message_name(MessageKind kind);
Sender message_sender(MessageKind kind);
Delivery message_delivery(MessageKind kind);

// Appends the message to `writer->out`. The writer's catalog may be NULL for kinds without an edit or a
// patch. Text is made printable and cut to its limit.
void message_encode(const Message *message, RowWriter *writer);

// Refuses a kind that `reader->sender` does not send, any value out of range, and any byte too few or too
// many. Adds what the message names to the reader's catalog; with none, kinds that need one are refused.
// On failure `out` is left zero.
MUST_USE Err message_decode(Bytes bytes, RowReader *reader, Message *out, Error *error);
