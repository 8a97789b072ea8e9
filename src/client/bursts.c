#include "client/bursts.h"

#include "base/text.h"
#include "platform/clock.h"
#include "world/water.h"

#include <string.h>

// Units, and units a second.
enum {
    SPLASHING_SPEED = 60,
    CRASHING_SPEED = 420,
    DUSTY_SPEED = 450,
    LONGEST_STEP = 600,
    WHEEL_HEIGHT = 24,
    MOST_BURSTS = 256
};
#define DUST_GAP_NS (NS_PER_SECOND / 7)

void bursts_add(Bursts *bursts, Effect effect, Vec3 position, Vec3 direction, float scale, int64_t now)
{
    if (bursts->recent.count < MOST_BURSTS)
        array_push(&bursts->recent, (Burst){{effect, position, direction,
                                             float_clamp(scale, 0.4F, effect > EFFECT_SPLASH ? 10 : 2.5F),
                                             .seed = bursts->made++},
                                            now});
}

static void follow(Bursts *bursts, size_t place, Mover mover, float water, bool is_a_wheel, int64_t now)
{
    while (bursts->movers.count <= place)
        array_push(&bursts->movers, (Mover){.entity = UINT32_MAX});
    const Mover before = bursts->movers.items[place];
    const Vec3 up = vec3(0, 0, 1), at = mover.position;
    const float lost = vec3_length(before.velocity) - vec3_length(mover.velocity);
    mover.dusted_at = before.dusted_at;
    if (before.entity == mover.entity && vec3_length(vec3_sub(at, before.position)) < LONGEST_STEP) {
        if (water > 0 && before.position.z > water && at.z <= water && before.velocity.z < -SPLASHING_SPEED)
            bursts_add(bursts, EFFECT_SPLASH, vec3(at.x, at.y, water), up, -before.velocity.z / 350, now);
        else if (lost > CRASHING_SPEED && at.z > water && mover.entity)
            bursts_add(bursts, is_a_wheel ? EFFECT_DUST : EFFECT_SPARKS, at, up, lost / CRASHING_SPEED, now);
        else if (!mover.entity && before.velocity.z < -CRASHING_SPEED && fabsf(mover.velocity.z) < 1 &&
                 at.z >= water)
            bursts_add(bursts, EFFECT_DUST, at, up, 1, now);
        else if (is_a_wheel && at.z < WHEEL_HEIGHT && water == 0 &&
                 vec3_length(mover.velocity) > DUSTY_SPEED && now - before.dusted_at > DUST_GAP_NS)
            bursts_add(bursts, EFFECT_DUST, vec3(at.x, at.y, 3), up, 0.8F, mover.dusted_at = now);
    }
    bursts->movers.items[place] = mover;
}

void bursts_advance(Bursts *bursts, const World *world, const PlayerState *player, int64_t now)
{
    size_t ended = 0;
    while (ended < bursts->recent.count &&
           (float)(now - bursts->recent.items[ended].at) > SPRAY_LONGEST * NS_PER_SECOND)
        ended++;
    if (ended)
        memmove(bursts->recent.items, bursts->recent.items + ended,
                (bursts->recent.count -= ended) * sizeof(Burst));
    const float water = world_water_level(world);
    follow(bursts, 0, (Mover){0, player->position, .velocity = player->velocity}, water, false, now);
    for (size_t i = 0;
         i < world_entity_count(world) && bursts->motion_revision != world_motion_revision(world); i++) {
        const Entity *entity = world_entity_at(world, i);
        follow(bursts, i + 1, (Mover){entity->index, entity->pose.position, .velocity = entity->velocity},
               water, text_starts_with(catalog_text(world_catalog(world), entity->type), "Entity_Wheel"),
               now);
    }
    bursts->motion_revision = world_motion_revision(world);
}

void bursts_show(const Bursts *bursts, int64_t now, SprayList *out)
{
    for (size_t i = 0; i < bursts->recent.count; i++) {
        Spray spray = bursts->recent.items[i].spray;
        spray.age = (float)(now - bursts->recent.items[i].at) / NS_PER_SECOND;
        array_push(out, spray);
    }
}

void bursts_free(Bursts *bursts)
{
    array_free(&bursts->movers);
    array_free(&bursts->recent);
    *bursts = (Bursts){0};
}
