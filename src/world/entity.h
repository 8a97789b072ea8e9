// world/entity.h: a thing with a pose of its own: a moving grid, a wheel, a ball.
#pragma once

#include "base/bytes.h"
#include "base/error.h"
#include "world/catalog.h"
#include "world/motion.h"
#include "world/value.h"

typedef struct {
    uint32_t index; // lasts across saves; 2 or more. Its grid, if it has one, has this id
    Name type;
    OwnerId owner, original_owner;
    Pose pose;                       // in the world, as stored: the rotation may be slightly off length 1
    Vec3 velocity, angular_velocity; // of its origin, in units a second; radians a second
    bool is_frozen, is_asleep;
    bool has_strayed; // from `home`, where an edit last put it. Else it is there, and `home` means nothing
    Pose home;
    bool colors_are_linear;
    uint8_t colors[8][4]; // paint slots: red, green, blue and a fourth byte as stored
    float life_span;      // seconds left; zero: permanent
    uint32_t spawn_instance;
    Blob *data; // its type's fields, as world/value.h encodes them
} Entity;

#define GRID_ENTITY "Entity_DynamicBrickGrid"
#define CHIP_ENTITY "Entity_MicrochipDynamicBrickGrid"
#define WHEEL_ENTITY "Entity_Wheel_SaladSpinner"
#define TRACK_WHEEL_ENTITY "Entity_Wheel_Tracked1"
#define BALL_ENTITY "Entity_Ball"
#define CHASSIS_ASSET "Entity_Chassis" // in the hand only: a brick that starts a frozen moving grid

// Refuses missing catalog rows, a reserved index, and poses or speeds that are not finite or past the limits.
MUST_USE Err entity_check(const Catalog *catalog, const Entity *entity, Error *error);

// With a unit rotation.
static inline Pose entity_pose(const Entity *entity)
{
    return (Pose){entity->pose.position, quat_normalize(entity->pose.rotation)};
}

static inline EntityMotion entity_motion(const Entity *entity)
{
    return (EntityMotion){entity->pose, entity->velocity, entity->angular_velocity, entity->is_asleep};
}

static inline void entity_set_motion(Entity *entity, EntityMotion motion)
{
    entity->pose = motion.pose;
    entity->velocity = motion.velocity;
    entity->angular_velocity = motion.angular_velocity;
    entity->is_asleep = motion.is_asleep;
}

static inline Pose entity_home(const Entity *entity)
{
    return entity->has_strayed ? entity->home : entity->pose;
}

// As the simulation does: its home stays.
static inline void entity_stray(Entity *entity, EntityMotion motion)
{
    entity->home = entity_home(entity);
    entity_set_motion(entity, motion);
    entity->has_strayed = !poses_equal(entity->pose, entity->home);
}

// As an edit does: that is its home from now on.
static inline void entity_place(Entity *entity, Pose pose)
{
    entity->pose = pose;
    entity->has_strayed = false;
}

static inline void entity_copy_whereabouts(Entity *entity, const Entity *from)
{
    entity_place(entity, entity_home(from));
    entity_stray(entity, entity_motion(from));
}

// A white one with its type's usual fields. The caller releases its data.
MUST_USE Err entity_make(Catalog *catalog, const char *type, uint32_t index, Pose pose, Entity *out,
                         Error *error);
void entity_paint(Entity *entity, Rgb color, bool is_linear);
double entity_number(const Entity *entity, const char *field, double otherwise); // also if it is not finite
const char *entity_tag(const Entity *entity);                                    // empty if it has none
void entity_set_field(const Catalog *catalog, Entity *entity, const char *field,
                      Value value); // in data that it owns
// Its data with that field set, or added. The caller releases it.
Blob *entity_data_with(const Catalog *catalog, const Entity *entity, const char *field, Value value);

// How much larger than entity_geometry() a wheel or ball is: its Scale field, kept sane, or 1.
float entity_scale(const Entity *entity);

// Its grid is a microchip's inside, and the microchip is closed, as it is unless its data says otherwise.
bool entity_is_collapsed(const Catalog *catalog, const Entity *entity);
