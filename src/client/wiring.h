// client/wiring.h: all that a client holds about circuits. Each part has a file of its name.
#pragma once

#include "client/bindings.h"
#include "game/doors.h"
#include "net/message.h"
#include "tools/selection.h"
#include "ui/field.h"
#include "ui/list.h"
#include "wires/circuit.h"
#include "wires/terminals.h"
#include "world/drivetrain.h"

typedef struct Play Play;
typedef struct Intent Intent;

// connecting.c: the connector's clicks.
typedef struct {
    Terminal held, last; // where the wire in hand starts, and where the latest did. A brick of zero: none
    Vec3 held_at, last_at;
    // What is offered at the brick that is aimed at.
    BrickId brick;
    uint64_t revision; // of the world, when `all` was listed
    TerminalList all, offered;
    size_t chosen;
    bool is_chosen_by_key;
    IndexList loop; // the bricks of a cycle that was refused
    int64_t loop_shows_until;
    Field search; // of the list of ports
    List list;
} Connecting;

void connecting_advance(Play *play);
bool connecting_press(Play *play, Action action, int value); // true if it has taken it
MUST_USE Err connecting_carry_out(Play *play, const Intent *intent, Error *error);
bool connecting_cancel(Play *play);                              // returns whether a wire was in hand
const Terminal *connecting_chosen(const Connecting *connecting); // NULL if there is none
bool connecting_suits(const Connecting *connecting,
                      const Terminal *terminal); // as the other end of what is in hand
// As a click on one of the aimed brick's. With `keeps_hold`, the first end stays in hand for another wire.
MUST_USE Err connecting_take(Play *play, const Terminal *terminal, bool keeps_hold, Error *error);
Vec3 place_on_brick(const World *world, BrickId id, Vec3 local); // in the world

// nearby_wires.c: the wires and ports around the player.
typedef struct {
    Vec3 from, to, up;            // in the world
    BrickId from_brick, to_brick; // that show at its ends: a closed microchip stands for its pins
    Wire wire;
    BrickId target;
    SignalType type;
    float distance;
} NearbyWire;

typedef struct {
    Pose pose;
    Int3 half;
    const Gate *gate; // NULL: a microchip
    Blob *text;       // or one reference to a text display's data
    size_t pin_counts[2];
    char label[32];
    float distance;
} NearbyPart;

typedef struct {
    GridId grid;
    uint64_t signature; // of its chunks' revisions
    PinList pins;
} KnownChip;

typedef struct {
    ARRAY(NearbyWire) wires; // nearest first, and only while they show
    ARRAY(NearbyPart) parts;
    ARRAY(KnownChip) chips;
    ARRAY(const Gate *) gates;
    Map gate_places; // by the name of a type
    uint64_t revision;
    Vec3 eye;
    bool has_wires;
} Nearby;

void nearby_advance(Play *play);
void nearby_free(Nearby *nearby);
Rgb signal_color(SignalType type);

// readings.c: the values that the server tells of, and the probes' histories.
enum { PROBE_MOST_SAMPLES = 512 };

typedef struct {
    uint64_t tick;
    WireReading reading;
} ProbeSample;

typedef struct {
    Watched watched;
    GateName title;
    ARRAY(ProbeSample) samples; // oldest first
} Probe;

typedef struct {
    WatchList asked, asked_before;
    uint32_t request;
    int64_t asked_at;
    ARRAY(WireReading) values;
    Map value_places; // by the hash of an output
    ARRAY(Probe) probes;
    uint64_t tick;
    bool is_paused;
    uint32_t speed;
} Readout;

void readout_advance(Play *play);
void readout_take(Readout *readout, const Message *message);
void readout_free(Readout *readout);
// NULL until the server has told. An input has the value of its first wire.
const WireReading *readout_of_wire(const Play *play, const Wire *wire);
const WireReading *readout_of_terminal(const Play *play, const Terminal *terminal);
const WireReading *readout_of_shaft(const Play *play, const TrainPart *part,
                                    bool is_load); // that is inspected
MUST_USE Err readout_toggle_probe(Play *play, const Terminal *terminal, Error *error);

// interacting.c: buttons, switches, seats and microchips within reach.
typedef struct {
    Device device;
    Door door;
    BrickId chip, checkpoint;
    Vec3 point;
    char prompt[96]; // empty: there is nothing
    bool is_holding;
} Interacting;

void interacting_advance(Play *play);
void interacting_get_up(const Play *play);
MUST_USE Err interacting_carry_out(Play *play, const Intent *intent, Error *error);

// baking.c: gives a copy of gates the state that they have, which only the server knows.
typedef enum { BAKE_FOR_CLIPBOARD, BAKE_FOR_PREFAB, BAKE_FOR_MICROCHIP } BakePurpose;

typedef struct {
    World *world; // as it was when it was asked for. NULL: nothing is awaited
    Selection selection;
    BakePurpose purpose;
    uint32_t request;
} Baking;

bool baking_start(Play *play, BakePurpose purpose); // of the selection. False if none of it has state
void baking_take(Play *play, const Message *message);
void baking_free(Baking *baking);

typedef struct {
    ScreenText text;
    int64_t ends_at; // zero: never
} ShownText;

// All zero is empty.
typedef struct {
    Connecting connecting;
    Nearby nearby;
    Readout readout;
    Interacting interacting;
    Baking baking;
    ARRAY(ShownText) texts; // oldest first
} Wiring;

void wiring_advance(Play *play);
void wiring_free(Wiring *wiring); // leaves it empty
