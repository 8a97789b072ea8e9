// server/recording/tape.h: all that reaches a server from outside, in a file. docs/recording.md has its
// layout.
//
// A step is one call into the server. Within it, whatever depends on a network, a disk, a clock or another
// thread passes through the tape: while recording it comes back unchanged, and in a replay it is replaced.
//
//     const bool is_done = tape_number(server->tape, SOURCE_WORKER, worker_is_done(worker));
//
// A NULL tape changes nothing. The server's thread uses it.
#pragma once

#include "base/bytes.h"
#include "base/error.h"

// Files hold these numbers.
typedef enum {
    TAPE_START,
    TAPE_TICK,
    TAPE_ARRIVAL,
    TAPE_COMMAND,
    TAPE_SETTINGS,
    TAPE_END,
    TAPE_STEP_COUNT
} TapeStep;
typedef enum {
    SOURCE_PARCEL,
    SOURCE_WORKER,
    SOURCE_KEEPER,
    SOURCE_HELD,
    SOURCE_CLOCK,
    SOURCE_FILE,
    SOURCE_PLUGIN,
    SOURCE_PLUGIN_COMMAND,
    SOURCE_WORLD,
    SOURCE_BRICKS,
    SOURCE_DIGEST,
    SOURCE_COUNT
} TapeSource;

typedef struct Tape Tape;

// Errors name the file. A new one is for its owner's eyes alone, and replaces nothing.
MUST_USE Err tape_create(const char *path, Tape **out, Error *error);
MUST_USE Err tape_open(const char *path, Tape **out, Error *error);
void tape_close(Tape *tape);

bool tape_is_recording(const Tape *tape); // false too, once a write has failed
bool tape_is_replaying(const Tape *tape);
bool tape_take_fault(Tape *tape, Error *out); // true once, after such a failure
const char *tape_release(const Tape *tape);   // of the program that wrote it

// Around a step. A call that the server makes to itself is none.
void tape_enter(Tape *tape, TapeStep step, int64_t unix_seconds, Bytes details);
void tape_leave(Tape *tape);

typedef struct {
    TapeStep step;
    int64_t unix_seconds;
    Bytes details; // until the next is read
} TapedStep;

// Reads a step with all that came during it. ERR_TRUNCATED when none is left.
MUST_USE Err tape_next_step(Tape *tape, TapedStep *out, Error *error);

// Zero and empty take no room. All is on its way to the disk when these return, so a crash loses nothing.
uint64_t tape_number(Tape *tape, TapeSource source, uint64_t live);
void tape_bytes(Tape *tape, TapeSource source, Buffer *live);
// Of work that may fail, with the bytes that it yields. Either of the last two may be NULL.
MUST_USE Err tape_outcome(Tape *tape, TapeSource source, Err live, Buffer *bytes, Error *error);
