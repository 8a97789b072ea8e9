// game/zones.h: named boxes that say who may build where. They belong to a world, and are saved in it.
// game/game.h changes a game's zones; the rest is for reading them, and for sending them to clients.
//
// A change is refused if it reaches into a zone that does not admit the player, unless it lies wholly in a
// smaller one that does. So a town can be closed and the plots in it open.
#pragma once

#include "game/rules.h"
#include "world/about.h"

#define ZONES_PATH "World/0/Brickyard/Zones.bin"

enum { ZONE_NAME_BYTES = 64, LIMIT_ZONES = 1024, LIMIT_ZONE_GUESTS = 256 };

typedef struct {
    char text[ROLE_NAME_BYTES];
} RoleName;

// With no flag and empty lists, nobody may build in it.
typedef struct {
    char name[ZONE_NAME_BYTES];
    Box box; // in the world
    bool admits_everybody;
    bool waives_trust; // whoever it admits may change anything that lies wholly inside
    UuidList players;
    ARRAY(RoleName) roles;
} Zone;

// All zero is empty.
typedef struct {
    ARRAY(Zone) list;
    bool is_exclusive; // building only inside zones
} Zones;

Zone zone_copy(const Zone *zone);
void zone_free(Zone *zone);
void zones_free(Zones *zones);

const Zone *zones_find(const Zones *zones, const char *name); // in any letter case; NULL when absent
bool zone_admits(const Zone *zone, const Rules *rules, Uuid player);
// Refuses a name that is empty or not printable, a box with no volume, and lists past their limit.
MUST_USE Err zone_check(const Zone *zone, Error *error);

// The content of ZONES_PATH. It is versioned, and decoding checks everything.
void zones_encode(const Zones *zones, Buffer *out);
MUST_USE Err zones_decode(Bytes bytes, Zones *out, Error *error);
