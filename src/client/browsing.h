// client/browsing.h: what the catalog, the colours, the history, the settings and the list of worlds hold
// between passes. All zero is fresh.
#pragma once

#include "client/bindings.h"
#include "client/save_files.h"
#include "formats/world_file.h"
#include "game/garage.h"
#include "tools/entities.h"
#include "tools/paint.h"
#include "tools/parts/pattern.h"
#include "ui/field.h"
#include "ui/list.h"
#include "world/inventory.h"

typedef struct {
    Field search;
    List categories, tiles;
    int slot; // that a choice goes to
    SaveFiles prefabs;
    PatternList patterns;
    char stock[MACHINE_COUNT][ITEM_NAME_BYTES]; // the files of the built-in machines
} Shopping;

typedef struct {
    int palette;
    Hsv mixed; // which remembers a hue through greys
    Field code;
    bool shows_surfaces;
    List surfaces;
} Mixing;

typedef struct {
    List list;
    int64_t asked_at;
    int steps_left;    // to the one that was chosen: undos if negative
    uint32_t refusals; // of the replica's, when it was
    uint32_t shown_done;
    // The time-lapse.
    float position; // in frames
    size_t frame;
    bool is_playing;
    float yaw;
    int64_t advanced_at;
    Box site; // what it looks at
} Recalling;

typedef struct {
    int tab;
    List rows;
    bool has_changed;
    // The key that is being asked for.
    bool is_listening;
    Action action;
    int variant, column;
} Adjusting;

typedef struct {
    char *folder; // under the player's worlds; NULL, or ending in a slash
    Field search, name;
    SaveFiles files;
    List list, revision_list;
    RevisionList revisions;
    int start; // what a new world holds
    const char *doomed_root;
    char *doomed;
    Error problem;
} Filing;

typedef struct {
    EntityRows rows;
    uint64_t revision; // one more than that of the world that they are of
    List list;
    uint32_t chosen; // an entity
} Finding;

typedef struct {
    Shopping shopping;
    Mixing mixing;
    Recalling recalling;
    Adjusting adjusting;
    bool is_newcomer; // they have no world yet
    Filing filing;
    Finding finding;
    int help_page;
    int64_t opened_at; // of the present screen
    bool is_prefab_named, saves_schematic;
} Browsing;

void browsing_free(Browsing *browsing);
