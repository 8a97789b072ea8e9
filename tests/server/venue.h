// A server with a data folder and a log, and visitors who remember what they were told.
#pragma once

#include "guest.h"
#include "server/state.h"
#include "support/test.h"

enum { VENUE_START_TIME = 1732107745 }; // 2024.11.20-13.02.25

typedef struct {
    Guest *guest;
    Uuid id;
    Buffer heard; // text: a line "KIND speaker: text" for each, since their last visitor_say()
    ChatLine last_line;
    ARRAY(RosterEntry) roster;
    ARRAY(Ping) pings; // all that came
    PermissionSet permissions;
    ZoneSignList zones;
    CompletionList completions;
    size_t roster_bytes, download_bytes;
} Visitor;

typedef struct {
    Server *server;
    char *folder;
    Settings settings;          // for the next start
    int64_t (*cpu_clock)(void); // the same
    Jobs *jobs;                 // the same
    Buffer log, console_answer; // text: a line "Topic: text" for each
    ARRAY(Visitor *) visitors;
} Venue;

Venue *venue_create(void);                                          // not yet started
MUST_USE Err venue_start(Venue *venue, World *world, Error *error); // NULL: an empty world
Venue *venue_open(void);                                            // both
void venue_stop(Venue *venue);                                      // its visitors go too
void venue_close(Venue *venue);

void venue_wait(Venue *venue, int ticks);
const char *venue_run(Venue *venue, const char *format, ...) PRINTF_LIKE(2, 3); // what the console was told
const char *venue_log(const Venue *venue);

// These are relative to the data folder.
void venue_write(const Venue *venue, const char *name, const char *content);
char *venue_read(const Venue *venue, const char *name); // free() it

// They last until the venue stops, whether or not they got in. `key` names their id.
Visitor *venue_knock(Venue *venue, const char *key, const char *name, const char *address,
                     const char *password);
Visitor *venue_admit(Venue *venue, const char *name); // must get in
Visitor *venue_admit_as(Venue *venue, const char *name, const char *role);
Visitor *venue_host(Venue *venue, const char *name);
void venue_dismiss(Venue *venue, Visitor *visitor);

// Sends it as it is, and returns what they hear in the next tick.
const char *visitor_say(Venue *venue, Visitor *visitor, const char *format, ...) PRINTF_LIKE(3, 4);
const char *visitor_heard(const Visitor *visitor);
const char *visitor_refusal(const Visitor *visitor); // why they were sent away; empty if they were not
const RosterEntry *visitor_sees(const Visitor *visitor, const char *name); // NULL when absent
Member *visitor_member(const Venue *venue, const Visitor *visitor);

// These are the visitor's own, and sent past any check of a client's.
MUST_USE Err visitor_put_entity(Visitor *visitor, uint32_t index, Vec3 position, Error *error);
MUST_USE Err visitor_remove(Visitor *visitor, BrickId id, Error *error);
BrickId visitor_build(Visitor *visitor, Int3 position); // must succeed

#define assert_holds(text, words) check_holds(text, words, true, __FILE__, __LINE__)
#define assert_lacks(text, words) check_holds(text, words, false, __FILE__, __LINE__)
void check_holds(const char *text, const char *words, bool is_wanted, const char *file, int line);
