// world/entity.h: a thing with a pose of its own: a moving grid, a wheel, a ball.
#pragma once

#include "base/bytes.h"
#include "base/error.h"
#include "world/catalog.h"

typedef struct {
    uint32_t index; // lasts across saves; 2 or more. Its grid, if it has one, has this id
    Name type;
    OwnerId owner, original_owner;
    Pose pose; // in the world, as stored: the rotation may be slightly off length 1
    Vec3 velocity, angular_velocity;
    bool is_frozen, is_asleep;
    bool colors_are_linear;
    uint8_t colors[8][4]; // paint slots: red, green, blue and a fourth byte as stored
    float life_span;      // seconds left; zero: permanent
    uint32_t spawn_instance;
    Blob *data; // its type's fields, as world/value.h encodes them
} Entity;

// Refuses missing catalog rows, a reserved index, and poses or speeds that are not finite or past the limits.
MUST_USE Err entity_check(const Catalog *catalog, const Entity *entity, Error *error);

// With a unit rotation.
static inline Pose entity_pose(const Entity *entity)
{
    return (Pose){entity->pose.position, quat_normalize(entity->pose.rotation)};
}

// How much larger than entity_geometry() a wheel or ball is: its Scale field, kept sane, or 1.
float entity_scale(const Entity *entity);

// Its grid is a microchip's inside, and the microchip is closed, as it is unless its data says otherwise.
bool entity_is_collapsed(const Catalog *catalog, const Entity *entity);
