// game/records.h: what a Game remembers about its world, and the one path by which it changes it. Private to
// this layer.
#pragma once

#include "game/bots/state.h"
#include "game/fray/state.h"
#include "game/ledger.h"
#include "game/match/state.h"
#include "game/pad_list.h"
#include "world/body_shapes.h"
#include "world/history.h"

// Of the histories of players who have left.
enum { MOST_ABSENT_HISTORIES = 256, MOST_ABSENT_HISTORY_BYTES = 128 << 20 };

typedef struct {
    Uuid player;
    History history; // each step's tag is its Act's warrant
    bool is_stuck;   // the last call could do nothing with the next step of `stuck_way`
    HistoryWay stuck_way;
    uint32_t stroke; // of the latest step
} Diary;

// What wires have set, until the world can take it.
typedef struct {
    ARRAY(PropertyEffect) properties;
    Map places;
} WireEffects;

// What gates have asked for that takes an edit, until their tick is over.
typedef struct {
    ErrandKind kind;
    BrickId brick;
    Name component;
    OwnerId owner;
    uint32_t entity;  // that it is about, or a template; may be zero
    uint32_t spawner; // a mark of the gate, in the form of a spawn instance
    bool flag;        // it is to be frozen
    Signal text;      // a tag, or the path of a prefab
    Pose pose;
    Vec3 velocity;
    float lifetime;
    int64_t limit;
} Chore;

// A spawn instance is a spawner's mark and a count. Gates' marks have the top bit.
enum { INSTANCE_BITS = 12, SPAWNER_OF_MODE = 1 << 30, SPAWNER_OF_SCRIPTS = 1 << 29 };

typedef struct {
    uint32_t entity;
    uint64_t ends_at; // a tick
} Mortal;

typedef struct {
    ARRAY(Chore) chores;
    ARRAY(Mortal) mortals;
    ARRAY(World *) templates; // embedded prefabs; NULL for one that does not open
    Map template_of_path;
    Map told; // the failures that owners have heard of
} Spawning;

// An emitter that has been told to play.
typedef struct {
    Device device;
    uint64_t due; // a tick
    uint32_t played;
} Repeater;
typedef ARRAY(Repeater) RepeaterList;

struct Records {
    Rules *own_rules;
    Ledger ledger;
    Lineage lineage;
    BodyShapes bodies;
    WireEffects wire_effects;
    Spawning spawning;
    Fray fray;
    Bots bots;
    Match match;
    RepeaterList repeaters;
    PadList pads;
    int threads;
    Map told_faults; // by the hash of a message
    uint64_t first_wire_tick;
    ARRAY(Diary) diaries; // of those who are away, the first has been so longest
};

Diary *game_diary(Game *game, Uuid player); // lasts until the next call
void game_load_zones(Game *game);
Member *character_add(Game *game, const char *name); // it has yet to spawn
void character_remove(Game *game, Member *member);

#define NO_WARRANT PERMISSION_COUNT

typedef struct {
    const Member *actor;
    DeedKind kind;
    // The permission of a rollback, a clearing or a load. It stands in for all other rules, and undoing the
    // deed takes it too.
    Permission warrant;
    bool is_trial;    // only checks; the actor has no catalog row yet
    bool may_pass;    // out: the refusal is of a kind that passes by itself
    Outcome *outcome; // its counts are filled in; may be NULL
    EditManner manner;
} Act;

// Judges and applies the edit, keeps the actor's history and the records, and tells the listener.
MUST_USE Err game_commit(Game *game, Act *act, Edit *edit, Error *error);
MUST_USE Err game_carry_out(Game *game, Act act, Edit *edit, Error *error); // unless it is empty; frees it

// The same in parts, for game/staging.h. All zero is empty.
typedef struct {
    Delta *delta;
    Edit inverse;
    ChangeList changes;
    MarkList marks;
    bool spares_spawn; // known beforehand
} Effects;
bool moves_spawn_point(const Catalog *catalog, const Delta *delta);
void effects_free(Effects *effects);
EditOptions commit_options(const Game *game, const Act *act, Effects *effects); // without a judge
// What may change from one tick to the next: who stands in the way, and the room in the ledger.
MUST_USE Err commit_check_moment(Game *game, Act *act, const Effects *effects, Error *error);
void commit_conclude(Game *game, const Act *act, const Edit *edit, const Effects *effects, int64_t time);

// editing.c: the steps of a player's edit, undo or redo. These two read only what they are given.
bool number_new_things(const World *world, Edit *edit); // returns whether it makes any
MUST_USE Err claim_steps(const World *world, OwnerId owner, Edit *edit, Error *error);
Act act_of_edit(const Game *game, const Member *member, EditManner manner);
MUST_USE Err give_owner_row(Game *game, Member *member, Error *error);
// Refuses if nothing is left to take back. What must stay goes into the act's outcome.
MUST_USE Err plan_taking_back(const World *world, const Lineage *lineage, const Delta *delta, const Act *act,
                              Edit *out, Error *error);
// After a step could not be taken back. ERR_NONE: it was refused before, so it is now skipped.
MUST_USE Err refuse_or_skip(Diary *diary, const Act *act, bool may_skip, const Error *cause, Error *error);

// judge.c: the rules for an ordinary edit, undo or redo.
MUST_USE Err judge_delta(Game *game, const Act *act, const Delta *delta, Error *error);
// The same for those of its bricks. Entities go with the first, and quotas with the last.
MUST_USE Err judge_part(Game *game, const Act *act, const Delta *delta, size_t first, size_t end,
                        Error *error);

// ground.c: the rules about places.
// Refuses a box that zones close to the player. `is_destination`: something will be there afterwards.
MUST_USE Err check_zones(const Game *game, Uuid player, Box box, bool is_destination, Error *error);
bool zones_waive_trust(const Game *game, Uuid player, Box box);
Box entity_extent(Game *game, const Entity *entity); // with its body and its grid's bricks, in the world
Box spawn_clearance(Game *game, const Member *asker);
// Whether applying the delta would put something solid inside the member.
bool delta_buries(const Game *game, const Delta *delta, const Member *member);

// wiring.c, devices.c and wire_effects.c.
enum { WAKING_TICKS = 2 }; // what a circuit does in its first ticks is no change that needs saving
void wiring_start(Game *game);
void wiring_stop(Game *game);
void wiring_tick(Game *game);
void devices_feel(Game *game);
// Of the zone that is wired to an event gate, in its grid. False if there is none.
bool zone_of_listener(Game *game, Device listener, GridId *grid, Bounds *out);
void wire_effects_hold(Game *game, const PropertyEffect *effect);
void wire_effects_show_device(Game *game, Device device); // a button or a switch has gone on or off
void wire_effects_apply(Game *game);
void wire_effects_follow(Game *game, const Delta *delta); // after every edit
void wire_effects_forget(WireEffects *held);

// machinery.c, seats.c and hands.c.

void machinery_start(Game *game);
void machinery_stop(Game *game);
void machinery_follow(Game *game, const Deed *deed, const Effects *effects); // after every edit
void machinery_tick(Game *game); // between steering the players and settling them
uint64_t machinery_state_hash(const Game *game);
MUST_USE Err seat_take(Game *game, Member *member, BrickId seat, Error *error);
void seat_follow(Game *game, Member *member); // after the step
void hold_tick(Game *game, Member *member);
void entities_go_home(Game *game); // all of them, as the console's edit
MUST_USE Err thaw_machine(Game *game, Member *member, uint32_t entity_index, Error *error);

// errands.c, character_errands.c, player_errands.c, sweeps.c, spawning.c and prefab_spawns.c: for the gates
// of wires/errand.h.

ErrandHost errand_host(Game *game);
const Signal *errand_input(const Errand *errand, const char *port); // NULL if its gate has none of that name
void errand_give(Errand *errand, const char *port, Signal taken);   // if it has that one
Vec3 vec3_of_signal(const Signal *signal);                          // within the limits of the world
Signal signal_of_vec3(Vec3 v);
Quat quat_of_signal(const Signal *rotator);                 // NULL: no turn
Quat quat_of_field(Value fields, const char *name);         // a rotator
GridId errand_place(Game *game, BrickId brick, Pose *pose); // of the brick, or of the microchip that it is in
void errand_sweep(Game *game, Errand *errand);
void errand_for_character(Game *game, Errand *errand);
void errand_for_player(Game *game, Errand *errand);
Member *errand_character(const Game *game, const Errand *errand); // whom it is about; NULL: nobody
// Whether its owner's wires may overrule them: they are that owner, their bot, or one who trusts them.
bool errand_has_authority(const Game *game, const Errand *errand, const Member *member);
void errand_give_names(Errand *errand, const Member *member);
void errand_tell(const Game *game, Errand *errand, WiredWord word);
Signal signal_of_weapon(WeaponId weapon);
void spawning_warn(Game *game, BrickId spawner, OwnerId owner, Error *cause); // once
void spawning_note(Game *game, const Entity *entity);                         // one that has come
void spawning_warn_of(Game *game, OwnerId owner, const char *text);           // once
uint32_t spawning_make(Game *game, const Chore *chore); // at once. Returns its instance, or zero
void spawning_destroy(Game *game, uint32_t instance, bool with_all_of_its_spawner); // of the public
void spawning_clear(Game *game);                                                    // all but the mode's
void spawning_forget_templates(Spawning *spawning);
void prefab_spawn_tick(Game *game, Device device, Timer *timer);
void spawning_tick(Game *game);
void spawning_free(Spawning *spawning);
