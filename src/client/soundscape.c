#include "client/soundscape.h"

#include "client/nearby_components.h"
#include "client/play.h"
#include "game/player.h"
#include "platform/clock.h"
#include "world/fields.h"
#include "world/mechanisms.h"
#include "world/query.h"
#include "world/survey.h"

// Units.
enum {
    ENGINE_REACH = 3000,
    SEARCH_STEP = 100,
    SEARCH_SLACK = 600,
    ROOF_REACH = 1000,
    TOP_SPEED = 1500,
    IDLE_SPEED = 30
};
enum { MOST_KEPT = 3 * MIXER_MOST_LOOPS };
#define SEARCH_NS (NS_PER_SECOND / 4)

static void clear(HummerList *list)
{
    for (size_t i = 0; i < list->count; i++)
        blob_release(list->items[i].data);
    list->count = 0;
}

static void search(const Play *play, HummerList *list, const char *type, bool has_own_range)
{
    NearComponentList near = components_near(play->replica.world, type, play->player.position,
                                             has_own_range ? (int32_t)CUE_MOST_RANGE : ENGINE_REACH);
    clear(list);
    for (const NearComponent *each = near.items; each < array_end(&near) && list->count < MOST_KEPT; each++)
        if (!has_own_range ||
            each->distance < cue_of_fields(value_of(each->component->data), "").range + SEARCH_SLACK)
            array_push(list, (Hummer){each->brick, .component = each->component->type});
    array_free(&near);
}

static void search_if_due(Play *play)
{
    Soundscape *scape = &play->hearing.soundscape;
    const World *world = play->replica.world;
    const Vec3 place = vec3_scale(play->player.position, 1.0F / SEARCH_STEP);
    if (play->now - scape->searched_at < SEARCH_NS)
        return;
    scape->searched_at = play->now;
    scape->is_under_roof = world_cast_ray(world, (Ray){player_eye(&play->player), vec3(0, 0, 1)}, ROOF_REACH,
                                          BRICK_VISIBLE, &(RayHit){0});
    const uint64_t state = hash_join(hash_join(world_revision(world), world_motion_revision(world)),
                                     hash_join((uint64_t)play->replica.store.packs.count,
                                               int3_key(box_enclosing((Bounds){place, place}).min)));
    if (state == scape->searched_state)
        return;
    scape->searched_state = state;
    search(play, &scape->emitters, AUDIO_EMITTER, true);
    search(play, &scape->engines, "Component_Internal_WheelEngine", false);
    search(play, &scape->thrusters, "Component_Internal_Thruster", false);
}

typedef struct {
    Value fields;
    Pose pose;
    const Entity *carrier; // may be NULL
} Sighting;

// False if it has gone, or is switched off.
static bool sight(const Play *play, Hummer *hummer, SoundUse use, Sighting *out)
{
    const World *world = play->replica.world;
    GridId grid;
    const BrickState state = world_brick_state(world, hummer->brick, &grid);
    const Component *component = fittings_find(state.fittings, hummer->component);
    if (!component)
        return false;
    *out = (Sighting){value_of(component->data),
                      pose_mul(world_grid_pose(world, grid), brick_pose(&state.brick)),
                      world_entity(world, grid)};
    if (hummer->data != component->data) {
        blob_release(hummer->data);
        hummer->data = blob_retain(component->data);
        hummer->clip =
            clip_named(&play->replica.store.packs, field_words(out->fields, "AudioDescriptor"), use);
    }
    return field_flag(out->fields, "bEnabled", true);
}

// A speaker is at its loudest within one angle of the way that its top faces, and at its faintest past
// another.
static float focus_toward(const Sighting *seen, Vec3 ear)
{
    const float inner = radians(field_number(seen->fields, "FocusAzimuth", 360, 0, 360)),
                outer = radians(field_number(seen->fields, "NonFocusAzimuth", 360, 0, 360));
    const Vec3 way = pose_unapply(seen->pose, ear);
    const float angle = 2 * atan2f(hypotf(way.x, way.y), way.z);
    const float outside = angle <= inner ? 0 : angle >= outer ? 1 : (angle - inner) / (outer - inner);
    return 1 + outside * (field_number(seen->fields, "NonFocusVolumeAttenuation", 1, 0, 1) - 1);
}

static void hold_emitter(Play *play, Hummer *hummer)
{
    Sighting seen;
    if (!sight(play, hummer, PLAYED_LOOPING, &seen))
        return;
    const Cue cue = cue_of_fields(seen.fields, "");
    mixer_hold(play->hearing.mixer,
               &(Emission){hummer->clip,
                           clip_category(hummer->clip) == CATEGORY_MUSIC ? CATEGORY_MUSIC : CATEGORY_AMBIENCE,
                           source_key(SOURCE_EMITTER, hummer->brick), seen.pose.position,
                           cue.volume * focus_toward(&seen, player_eye(&play->player)), cue.pitch, cue.inner,
                           cue.range, cue.is_flat});
}

static bool is_manned(const Play *play, uint32_t entity)
{
    bool is_found = play->player.seat && play->player.carrier == entity;
    for (const Neighbour *each = play->others.list.items; each < array_end(&play->others.list); each++)
        is_found |= each->player.state.seat && each->player.state.carrier == entity;
    return is_found;
}

static void hold_engine(Play *play, Hummer *hummer, SoundId usual)
{
    Sighting seen;
    if (!sight(play, hummer, PLAYED_BY_ENGINES, &seen) || !seen.carrier || seen.carrier->is_frozen)
        return;
    const float speed = seen.carrier->is_asleep ? 0 : vec3_length(seen.carrier->velocity),
                effort = sqrtf(float_min(speed / TOP_SPEED, 2));
    if (speed < IDLE_SPEED && !is_manned(play, seen.carrier->index))
        return;
    Emission emission = emission_of(usual, seen.pose.position);
    emission.clip = hummer->clip.stock || hummer->clip.packed ? hummer->clip : emission.clip;
    emission.key = source_key(SOURCE_ENGINE, hummer->brick);
    emission.volume = 0.4F + 0.35F * effort;
    emission.pitch = 0.75F + (usual == SOUND_JET ? 0.6F : 1.7F) * effort;
    mixer_hold(play->hearing.mixer, &emission);
}

static void hold_weather(Play *play, SoundId sound, float volume, float pitch)
{
    mixer_hold(play->hearing.mixer,
               &(Emission){{.stock = sound},
                           CATEGORY_AMBIENCE,
                           source_key(SOURCE_WEATHER, sound),
                           .volume = volume * (1 - 0.7F * play->hearing.soundscape.shelter),
                           .pitch = pitch});
}

static void follow_weather(Play *play, float seconds)
{
    Soundscape *scape = &play->hearing.soundscape;
    const Environment *sky = &play->replica.environment;
    const bool is_night = sky->time < 5.5F || sky->time > 20;
    const float calm = sky->shows_ground > 0 ? float_max(1 - 4 * (sky->rain + sky->snow), 0) : 0,
                gale = float_min(sky->wind * sky->wind + vec3_length(play->player.velocity) / (4 * TOP_SPEED),
                                 1);
    scape->shelter = float_clamp(scape->shelter + (scape->is_under_roof ? seconds : -seconds), 0, 1);
    hold_weather(play, SOUND_RAIN, sky->rain, 1 - 0.3F * scape->shelter);
    hold_weather(play, SOUND_WIND, 0.8F * gale, 0.8F + gale / 2);
    hold_weather(play, is_night ? SOUND_CRICKETS : SOUND_BIRDS, 0.1F * calm, 1);
}

void soundscape_advance(Play *play, float seconds)
{
    Soundscape *scape = &play->hearing.soundscape;
    search_if_due(play);
    for (size_t i = 0; i < scape->emitters.count; i++)
        hold_emitter(play, &scape->emitters.items[i]);
    for (size_t i = 0; i < scape->engines.count; i++)
        hold_engine(play, &scape->engines.items[i], SOUND_ENGINE);
    for (size_t i = 0; i < scape->thrusters.count; i++)
        hold_engine(play, &scape->thrusters.items[i], SOUND_JET);
    follow_weather(play, seconds);
}

void soundscape_free(Soundscape *soundscape)
{
    HummerList *lists[] = {&soundscape->emitters, &soundscape->engines, &soundscape->thrusters};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        clear(lists[i]);
        array_free(lists[i]);
    }
    *soundscape = (Soundscape){0};
}
