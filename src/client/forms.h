// client/forms.h: what the screens for playing together hold between passes. All zero is fresh.
#pragma once

#include "net/discovery.h"
#include "net/keys.h"
#include "net/known_servers.h"
#include "server/settings.h"
#include "ui/field.h"
#include "ui/list.h"

// What a screen asks of client/travel.h.
typedef enum {
    WISH_NONE,
    WISH_MENU,
    WISH_GO_HOME,
    WISH_OPEN,    // the trip's file, as their home
    WISH_PREVIEW, // the same, as a scratch map, whose folder goes when they leave
    WISH_JOIN,
    WISH_TRUST_AND_JOIN, // with the key that the server has just shown
    WISH_CANCEL,
    WISH_HOST,
    WISH_STOP_HOSTING,
} Wish;

// Where the player is, or is going.
typedef struct {
    char place[sizeof(AddressText)]; // a file's name or an address, to show
    char file[4096];
    bool is_remote, is_scratch, has_arrived;
    Address address;
    Hello hello;
    PublicKey known_key, server_key;
    bool has_key_changed;
    Error failure; // why the last one ended
} Trip;

typedef struct {
    Field name, address, password;
    Favourites favourites;
    List favourite_list, found_list;
    Error problem;

    Address search_target; // no host: the whole local network
    Discovery *discovery;  // NULL until the first search
    const FoundServer *found;
    size_t found_count;
    int64_t searched_at;
} Joining;

enum { HOSTING_MAX_ADDRESSES = 4 };

typedef struct {
    Field name, password, most_players, port_field;
    Settings settings;
    const char *bind; // borrowed. NULL: every interface
    uint16_t wished_port;
    Error problem;

    uint16_t port; // zero: not hosting
    KeyText fingerprint;
    Address addresses[HOSTING_MAX_ADDRESSES];
    int address_count;
} Hosting;

// Also looks up this computer's addresses.
void hosting_note_start(Hosting *hosting, uint16_t port, KeyText fingerprint);

typedef struct {
    List list;
    int stops;          // of the focus, in the last pass
    RosterEntry chosen; // as they were, in case they leave
    int measure;        // the row of players_screen.c's table that awaits a yes
    Field amount, reason;
} Moderating;

typedef struct {
    ARRAY(char *) worlds; // paths
    List list;
    Field path;
    Error problem;
} Uploading;

void joining_free(Joining *joining);
void uploading_free(Uploading *uploading);
