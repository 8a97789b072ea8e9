// world/avatar.h: a player's controls and body as plain data. game/player.h gives them behaviour, and
// net/message.h carries them.
#pragma once

#include "base/vector.h"

enum { TICKS_PER_SECOND = 60 };

// Counts up from 1 as players join a server. Zero: nobody.
typedef uint32_t PlayerId;
enum { MOST_BOTS = 500, BOT_NAME_BYTES = 48 }; // they are numbered with the players

enum {
    BUTTON_JUMP = 1 << 0, // in flight: rise
    BUTTON_SPRINT = 1 << 1,
    BUTTON_CROUCH = 1 << 2, // in flight: sink
    BUTTON_FLY = 1 << 3,    // set for as long as the player wants to fly: the client does the toggling
    // Only for wires to read.
    BUTTON_USE = 1 << 4,
    BUTTON_OTHER_USE = 1 << 5,
    BUTTON_INTERACT = 1 << 6,
    BUTTON_TOOLS = 1 << 7,
    BUTTON_ALL = (1 << 8) - 1,
};

// What is held now. All zero stands still, facing +X.
typedef struct {
    float forward, right; // -1 to 1
    float yaw, pitch;     // radians, as direction_of() takes them; any finite yaw, pitch within +-PI / 2
    uint8_t buttons;
} PlayerInput;

enum {
    STANCE_ON_GROUND = 1 << 0,
    STANCE_CROUCHING = 1 << 1,
    STANCE_FLYING = 1 << 2,
    STANCE_ALL = (1 << 3) - 1,
    // Which of BRICK_STOPS_PLAYER and the three after it stops them. Only their own client is told.
    STANCE_CHANNEL_SHIFT = 3,
    STANCE_CHANNEL = 3 << STANCE_CHANNEL_SHIFT,
};

// All that movement remembers, so a client can resume predicting from it.
typedef struct {
    Vec3 position; // between the feet
    Vec3 velocity; // units a second, relative to the carrier
    float yaw, pitch;
    float eye_height; // above `position`. It eases over crouching and steps: put the camera here
    uint8_t stance;
    uint8_t coyote_ticks; // left in which to jump after walking off an edge
    uint8_t jump_ticks;   // left in which an early press of jump still counts
    uint32_t carrier;     // the entity that they go with; zero: none
    uint32_t seat;        // the brick that they sit on, and `position` is then where; zero: none
} PlayerState;
