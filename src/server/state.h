// server/state.h: the inside of a Server, which its parts share. Private to this layer.
#pragma once

#include "server/body_feed.h"
#include "server/onlooker.h"
#include "server/pace.h"
#include "server/recording/tape.h"
#include "server/server.h"

typedef struct Feed Feed;           // server/replicator.h
typedef struct LargeEdit LargeEdit; // server/large_edit.h
typedef struct Lockers Lockers;     // server/lockers.h
typedef struct Motion Motion;       // server/motion.h
typedef struct Throttle Throttle;   // server/throttle.h
typedef struct Talker Talker;       // server/talk.h
typedef struct Transfer Transfer;   // server/keeper.h
typedef struct Watch Watch;         // server/watch.h

// What a client has cost lately, as averages over a few seconds.
typedef struct {
    double tick_ms;                      // of each tick
    double bytes_out, bytes_in, changes; // a second. `changes` are bricks, each of which goes to everyone
} Cost;

typedef struct {
    PlayerId id;
    TeamId circle; // in which they are heard
    Vec3 position;
    uint32_t first, count; // of their frames
} Speaker;

// See server/voices.h.
typedef struct {
    VoiceFrameList frames; // of this tick
    ARRAY(Speaker) speakers;
    VoiceRules rules; // as told
} Voices;

typedef struct {
    Link *link; // NULL once it has left or been dropped; it is freed at the end of the tick
    Peer peer;
    Member *member; // NULL until its HELLO is accepted, and once it has gone
    char name[NAME_MAX_BYTES + 1];
    bool is_ready;     // it has answered the latest WELCOME
    uint8_t told_lost; // of their health
    BrickId told_checkpoint;
    uint32_t told_arms; // their revision
    struct {
        uint32_t world;                    // one more than its number
        uint64_t mode, standings, widgets; // revisions
        RoundPhase phase;
        bool has_mode, has_standings; // it has been told of any
    } told_match;
    HappeningList happenings; // that wait for its beat
    CueList cues;             // likewise
    struct {
        Ears ears;
        bool knows_rules;
        Due frames, refusals;
        uint32_t first, count; // as a Speaker's
        uint64_t speaks_until; // a tick
    } voice;
    Due impossibilities, wired_lines;
    bool can_move;  // the world around it has been sent. Until then it stays where it is
    uint64_t since; // the tick at which it connected
    Cost cost;
    Throttle *throttle;
    ARRAY(Message) deferred; // requests that wait for the end of a large edit, oldest first
    // Each part's own, while there is a member.
    Feed *feed;
    Motion *motion;
    Talker *talker;
    Transfer *transfer;
    struct PackDelivery *pack_delivery; // NULL until they ask for packs
    Watch *watch;                       // NULL until they ask for values
    uint32_t texts_shown;               // by circuits, in this tick
    uint64_t bakes_at;                  // the tick from which a BAKE is answered in full
} Client;

struct Server {
    ServerOptions options; // it owns `data_folder`, and `settings` points below
    Settings settings;
    Game *game;
    Rules *rules;
    struct Keeper *keeper;
    struct Replicator *replicator;
    struct Talk *talk;
    struct Allowances *allowances;
    struct PackShelf *pack_shelf;
    struct Scripting *scripting;
    struct Plugins *plugins;
    Stirrings stirrings;
    Voices voices;
    Lockers *lockers;
    LargeEdit *large_edit;   // NULL while there is none
    ARRAY(Client *) clients; // in the order of connecting, which is the order of their turns
    uint32_t world_number;   // counts the worlds that it has had
    int64_t time_set_to;     // Unix seconds; `game->now` is the present
    uint64_t time_set_at;    // a tick
    double tick_ms;          // a recent average, if there is a clock
    bool was_told_to_stop;
    Tape *tape; // NULL unless it is recorded or replayed. A replay lends it
    Error replay_fault;
    Due wired_log;
    ARRAY(Appearance) bots; // by ascending id
};

static inline bool client_is_host(const Client *client)
{
    return !client->peer.address[0];
}

// What can wait for it goes out on a client's beat, and so shares datagrams. Clients take turns.
enum { BEAT_TICKS = 3 };
static inline bool client_has_beat(const Server *server, const Client *client)
{
    return client_is_host(client) || (server->game->tick + client->member->id) % BEAT_TICKS == 0;
}

// To one client, if it is still there, and to all that have joined.
size_t server_send(const Server *server, const Client *client, const Message *message);
void server_broadcast(const Server *server, const Message *message);
// `topic` is a word such as "Chat". The line is made printable.
void server_log(const Server *server, const char *topic, const char *format, ...) PRINTF_LIKE(3, 4);

// These tell the client the reason, which for the first may be NULL, and the second logs it. The Client
// itself lasts until the end of the tick.
void server_disconnect(Server *server, Client *client, const char *reason);
void server_drop(Server *server, Client *client, const char *format, ...) PRINTF_LIKE(3, 4);

// Takes the world, puts it in the old one's place, and welcomes everyone to it. `prepare` runs in between.
// It is for the keeper, which must let go of the old one first.
void server_replace_world(Server *server, World *world, void (*prepare)(Server *server));

// Takes what the session has. Nothing is saved.
struct Session;
MUST_USE Err server_create_for_replay(struct Session *session, Tape *tape, const ServerOptions *options,
                                      Server **out, Error *error);
