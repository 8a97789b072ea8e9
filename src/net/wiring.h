// net/wiring.h: what clients and servers say about circuits, and its bytes.
#pragma once

#include "net/decoder.h"
#include "world/brick.h"

enum {
    WATCH_MOST = 192,
    WATCH_MOST_PROBES = 8,
    WATCH_NAME_BYTES = 96,
    READING_TEXT_BYTES = 48,
    READINGS_MOST = 2048,
    SCREEN_TEXT_BYTES = 1024,
    BAKE_MOST_BRICKS = 1 << 19,
};

typedef struct {
    bool is_down; // else the player lets go
    Vec3 point;   // in the world
    bool gets_up; // from their seat, instead
} Interaction;

// An output whose value the client wants.
typedef struct {
    BrickId brick;
    char component[WATCH_NAME_BYTES], port[WATCH_NAME_BYTES];
    bool is_probe; // each change, however short and however far away
} Watched;
typedef ARRAY(Watched) WatchList;

typedef struct {
    uint32_t index; // in the client's list
    uint32_t age;   // ticks of the circuit before the message's
    uint8_t type;   // a SignalType
    bool is_hidden; // they may not inspect it, or it is too far away
    float number;
    char text[READING_TEXT_BYTES];
} WireReading;

typedef struct {
    uint64_t tick; // of the circuit
    bool is_paused;
    uint32_t speed;
    ARRAY(WireReading) changes; // oldest first
} Readings;

// Text that a circuit shows on a player's screen.
typedef struct {
    uint64_t id; // it replaces the text that has this
    char text[SCREEN_TEXT_BYTES];
    Rgb color;
    uint8_t opacity, size;
    float anchor[2], position[2]; // a share of the screen, and pixels from there on one 1080 high
    float seconds;                // zero: until it is replaced
} ScreenText;

// A gate's data with its present state in it. A request has only the bricks.
typedef struct {
    BrickId brick;
    char *type;
    Blob *data;
} Baked;
typedef ARRAY(Baked) BakedList;
void baked_list_free(BakedList *list);

void encode_interaction(Buffer *out, const Interaction *interaction);
void decode_interaction(Decoder *decoder, Interaction *out);
void encode_watched(Buffer *out, const WatchList *list);
void decode_watched(Decoder *decoder, WatchList *out);
void encode_readings(Buffer *out, const Readings *readings);
void decode_readings(Decoder *decoder, Readings *out);
void encode_screen_text(Buffer *out, const ScreenText *text);
void decode_screen_text(Decoder *decoder, ScreenText *out);
void encode_baked(Buffer *out, const BakedList *list);
void decode_baked(Decoder *decoder, BakedList *out);
