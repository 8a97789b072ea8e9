// game/game.h: a world, the players in it, and the rules for what they may do to it. It knows nothing of
// messages, files or clocks. game/moderation.h has rollback, clearing and loading.
//
// Where a function takes an `actor`, NULL is the console, which may do everything and has no undo.
// Refusals are one line for the player, and change nothing.
#pragma once

#include "game/ballistics.h"
#include "game/census.h"
#include "game/deed.h"
#include "game/news.h"
#include "game/spawn.h"
#include "game/zones.h"
#include "physics/machines.h"
#include "wires/circuit.h"
#include "world/cue.h"
#include "world/environment.h"
#include "world/happening.h"
#include "world/history.h"
#include "world/inventory.h"
#include "world/outfit.h"
#include "world/standings.h"
#include "world/vitals.h"
#include "world/widget.h"

enum { MEMBER_NAME_BYTES = 128, TRAIL_TICKS = 80 };

// A hand on a button.
typedef struct {
    BrickId button; // zero: none
    Vec3 point;
    bool is_felt, is_let_go;
} Grip;

typedef struct {
    uint32_t entity;
    Pose pose;
} EntityPose;

// An entity in the manipulator's grasp.
typedef struct {
    uint32_t entity;          // zero: none
    Vec3 point;               // on it, in its frame
    float distance;           // of that from the eye
    Quat rotation;            // as seen by someone who faces +X
    ARRAY(EntityPose) starts; // of all that goes with it
} Hold;

// All zero is unhurt. See game/life.h.
typedef struct {
    float damage;                // of FULL_HEALTH
    float toughness;             // divides what they suffer; zero: 1
    float mending, mending_rate; // health that an item has yet to give, and how much in a tick
    Harm harm;
    PlayerId attacker; // the latest; zero: nobody
    WeaponId weapon;
    PermissionSet withheld; // by wires

    uint64_t hurt_at;    // the game's tick, as are the next two
    uint64_t safe_until; // after a respawn
    uint64_t stung_at;   // by the last of the harmful bricks that they have touched without a break
    BrickId stinger;     // that brick; zero while they touch none
    BrickId goal;        // that they touch
    BrickId checkpoint;  // zero: none
    float checkpoint_yaw;
    Vec3 velocity; // in the world, as the tick began
} Life;

// Someone who is in the game: a player, or a bot.
typedef struct {
    PlayerId id;
    Uuid uuid;
    char name[MEMBER_NAME_BYTES];
    OwnerId owner;   // their row in this world's catalog; OWNER_PUBLIC until they first make something
    struct Bot *bot; // NULL: a player
    uint32_t teleports;
    Player player;
    InputLatch input;
    PlayerInput controls; // the last that moved them
    Grip grip;
    Hold hold;
    Life life;
    Looks looks; // only passed on: a server poses no figure
    Arms arms;
    uint32_t arms_revision;     // grows when they change in a way that their player cannot predict
    bool is_kept_down;          // wires do not let them respawn
    uint64_t moved_at;          // the tick of their last teleport
    Stature trail[TRAIL_TICKS]; // after each of the last ticks, round and round
    Inventory quickbar;         // as far as the server knows it
    Standing standing;          // without its id
    bool is_pinned;             // to their team
    WidgetList widgets;         // that scripts show to them alone
    uint64_t widgets_revision;
} Member;

enum { CLIMATE_MOST_UNDONE = 32 };

typedef struct {
    Environment environment;
    int32_t water_level;
} Conditions;

typedef struct {
    Environment environment;
    uint64_t revision; // grows when clients should be told
    uint64_t changes;  // that people made
    Error problem;     // why the world's own could not be read, if so
    Conditions earlier[CLIMATE_MOST_UNDONE];
    size_t earlier_count;
} Climate;

typedef enum { WORD_CHAT, WORD_STATUS, WORD_HINT, WORD_BOX, WORD_LOG, WORD_QUICKBAR } WordKind;

// What a gate has for a player, or for the log. It borrows its texts.
typedef struct {
    WordKind kind;
    OwnerId owner;
    PlayerId player; // zero: everybody
    const char *title, *text;
    int slot; // of their quickbar, which has changed
} WiredWord;

// Hears of what circuits do. Any of these may be NULL, and none may change the game.
typedef struct {
    void (*ticked)(void *context); // after each tick of the circuit
    void (*changed)(void *context, const MarkList *bricks);
    void (*show)(void *context, const HudText *text);
    void (*warn)(void *context, OwnerId owner, const char *text); // of a part that is paused or switched off
    void (*tell)(void *context, const WiredWord *word);
    void *context;
} WireListener;

typedef struct {
    bool is_paused;
    uint32_t steps;  // that are yet to run, while it is paused
    uint32_t speed;  // 1 to WIRES_MOST_SPEED
    uint64_t budget; // of each owner
} WireClock;

typedef struct Records Records;

typedef struct {
    // The server sets these.
    int64_t now;           // Unix seconds
    DeedListener listener; // hears of every applied edit, of any origin, before the call that made it returns
    uint64_t brick_limit;  // zero: LIMIT_BRICKS
    bool has_impact_damage; // falls and crashes hurt
    bool spares_players;    // from each other's weapons
    bool takes_weapons;     // from whoever dies

    WireListener wire_listener;
    WireClock wire_clock; // a new world resets it
    bool holds_wires;     // while the world is saved for the last time

    // The rest is for reading.
    World *world;
    Physics *physics;
    Machines *machines;
    Circuit *circuit;
    uint64_t state_revision;   // grows when the circuit's state may have changed, or an entity has moved
    uint64_t driven_revisions; // how much of world_revision() is the doing of wires
    Rules *rules;
    Census *census;
    ARRAY(Member *) members;    // in the order of joining
    ARRAY(Member *) characters; // those and the bots, by ascending id
    HappeningList happenings;   // of the last tick, and since the one before
    NewsList news;              // likewise
    CueList cues;               // see game/noises.h
    Mode mode;                  // game/match.h has what goes with these
    Error mode_problem;         // why the world's own could not be read, if so
    Round round;
    WidgetList widgets; // that scripts show to everybody
    // Each grows when clients should be told.
    uint64_t mode_revision, standings_revision, widgets_revision, looks_revision;
    uint64_t restarts;     // of the mode, in this world or another
    uint64_t file_changes; // to the mode, the scripts and what they store: the world needs saving
    Climate climate;
    Zones zones;
    // Grows when the zones change, which world_revision() does not show: save the world and tell the clients.
    uint64_t zones_revision;
    // Why the world's zones could not be read, if so. Only those who may ignore zones can then build, and the
    // file is kept as it is until game_reset_zones().
    Error zones_error;
    bool is_staging; // see game/staging.h
    uint64_t tick;
    PlayerId last_player;
    Spawn spawn;
    Records *records; // private
} Game;

// Takes the world, and borrows the rules. With NULL it has rules of its own, and all who join are hosts.
Game *game_create(World *world, Rules *rules, uint64_t brick_limit);
void game_destroy(Game *game);

// Takes the world and destroys the old one, and `physics`, `machines` and `census` with it. Histories and the
// ledger go, and everyone respawns.
void game_replace_world(Game *game, World *world);

// Members.

// The member lasts until it leaves. The zero and the public Uuid are refused. For a host, call
// rules_set_host(). A player who returns has their undo history again, unless many have left since.
MUST_USE Err game_join(Game *game, Uuid id, const char *name, Member **out, Error *error);
void game_leave(Game *game, Member *member);
Member *game_find_member(const Game *game, Uuid id);        // NULL when they are away
Member *game_find_character(const Game *game, PlayerId id); // likewise

void game_respawn(Game *game, Member *member); // in full health, at their checkpoint if they have one
// At their own wish. If they are at their checkpoint already, they mean the start.
MUST_USE Err game_ask_respawn(Game *game, Member *member, Error *error);
// Puts them there, or in the nearest room beside or above. It asks for no permission.
MUST_USE Err game_teleport(Game *game, Member *member, Vec3 feet, Error *error);

void game_tick(Game *game);
void game_set_threads(Game *game, int threads); // for the physics. It changes no result

static inline Uuid actor_id(const Member *actor)
{
    return actor ? actor->uuid : CONSOLE;
}

PermissionSet member_permissions(const Game *game, const Member *actor);
bool member_may(const Game *game, const Member *actor, Permission permission);
MUST_USE Err member_check(const Game *game, const Member *actor, Permission permission, Error *error);

// Edits.

// What an edit may hold from a player who may not ignore quotas.
enum {
    LIMIT_PLAYER_SIDE = 2000,           // units, of a brick or an entity's body
    LIMIT_PLAYER_VALUE_BYTES = 1 << 16, // the data of one component or entity
    LIMIT_PLAYER_DATA_BYTES = 1 << 23,  // Holdings.data_bytes
};

// New bricks and entities become the member's, and changed ones keep their owners, whatever the edit says.
// The game numbers them too: a STEP_ADD's id, if it is LIMIT_BRICK_IDS or more, and an entity index that the
// world does not have, are only names by which the edit's other steps can refer to them. The edit is left as
// it was applied. No edit, undo or redo may put a solid brick inside a player.
MUST_USE Err game_edit(Game *game, Member *member, Edit *edit, Error *error);
// A copy's bricks may overlap each other only for a player who could load them from a file.
MUST_USE Err game_edit_so(Game *game, Member *member, Edit *edit, EditManner manner, Error *error);

// What an undo, a redo, a rollback, a clearing or a load did.
typedef struct {
    uint64_t restored, removed; // bricks and entities that appeared, and that went
    uint64_t changed;           // that were put back as they had been, or lost or gained a wire or a joint
    uint64_t left;              // that stay as they are for the sake of another's work, or had no room
    uint64_t bricks, entities;  // of those that appeared or went
    char text[256];             // a line for the actor. Empty after an undo or redo that left nothing out
} Outcome;

// These take back the part of a step that nobody has touched since, if today's rules allow that. A step of
// which nothing can be taken back is refused once, and skipped at the next call. `outcome` may be NULL.
MUST_USE Err game_undo(Game *game, Member *member, Outcome *outcome, Error *error);
MUST_USE Err game_redo(Game *game, Member *member, Outcome *outcome, Error *error);

const History *game_history(Game *game, const Member *member); // lasts until the game next changes

// Applies a journalled deed at start-up and enters it in the ledger, with no rules and no call of the
// listener. It reads the kind, author, time and edit. It fails if the edit does not fit the world.
MUST_USE Err game_replay(Game *game, const Deed *deed, Error *error);

// Zones. These take PERMISSION_MANAGE_ZONES, and keep the world's ZONES_PATH up to date.

MUST_USE Err game_put_zone(Game *game, const Member *actor, const Zone *zone, Error *error); // copies it
MUST_USE Err game_remove_zone(Game *game, const Member *actor, const char *name, Error *error);
MUST_USE Err game_set_zones_exclusive(Game *game, const Member *actor, bool is_exclusive, Error *error);
// Replaces them all with what zones_encode() wrote, as from a journal. No bytes: no zones.
MUST_USE Err game_reset_zones(Game *game, const Member *actor, Bytes encoded, Error *error);
