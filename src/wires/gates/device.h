// wires/gates/device.h: where the rows of devices and routes keep what, for the engine.
#pragma once

// The `variant` of a device, or of a gate that hears of one.
enum {
    DEVICE_BUTTON = 1,
    DEVICE_SWITCH,
    DEVICE_PLATE,
    DEVICE_ZONE,
    ZONE_ENTERED,
    ZONE_LEFT,
    ZONE_ENTITY_ENTERED,
    ZONE_ENTITY_LEFT,
    DEVICE_SEAT,
    DEVICE_SPLITTER,
    DEVICE_ENGINE,
    DEVICE_MACHINE,
    DEVICE_GRID_BUTTON,
    DEVICE_ITEM_SPAWN,
    DEVICE_TARGET,
    DEVICE_SPAWNER,
    DEVICE_EXPLOSIVE,
    DEVICE_BOT_SPAWN,
    DEVICE_INTERACT,
    DEVICE_PREFAB_SPAWN,
    DEVICE_EMITTER,
    EVENT_COMMAND,
    EVENT_JOINED,
    EVENT_LEFT,
    EVENT_SPAWN,
    EVENT_SHOT,
    EVENT_HURT,
    EVENT_DEFEAT,
    EVENT_GRID_STRUCK,
    EVENT_PROJECTILE_ENTERED,
    EVENT_PROJECTILE_LEFT,
    EVENT_BRICK_CHANGED,
    EVENT_BRICK_REMOVED,
    EVENT_ROUND_START,
    EVENT_ROUND_END,
    EVENT_JOINED_TEAM,
    EVENT_LEFT_TEAM,
};

// A device's outputs. A switch has no count, and a zone has its link where the others have a player.
enum { DEVICE_IS_ON, DEVICE_PLAYER, DEVICE_COUNT };

// The `variant` of a route.
enum { ROUTE_REROUTER, ROUTE_INPUT_PIN, ROUTE_OUTPUT_PIN };
