#include "game/mover.h"

enum { MAX_SLIDES = 5, MAX_NUDGES = 6, STEP_TRIES = 3 };

#define TOO_SHORT 0.001F // units: not worth a sweep
#define TOO_DEEP 3.0F    // units: pushing out from further in could go through a thin wall
// Enough of a step must be under the rim for it to count as ground.
#define FOOTHOLD (MOVER_GAP + MOVER_RIM + 0.125F)

typedef enum { SLIDE_FLYING, SLIDE_FALLING, SLIDE_WALKING } SlideMode;

static bool is_walkable(Vec3 normal)
{
    return normal.z >= WALKABLE_NORMAL_Z;
}

static Vec3 level(Vec3 v)
{
    return vec3(v.x, v.y, 0);
}

static Vec3 without_approach(Vec3 v, Vec3 normal)
{
    return vec3_add_scaled(v, normal, -float_min(vec3_dot(v, normal), 0));
}

// An edge underfoot counts as level ground.
static Vec3 slope_of(Touch touch)
{
    return touch.is_on_face ? touch.normal : vec3(0, 0, 1);
}

// Goes along `*way`, and leaves in it what could not be gone. True when something was in the way.
static bool advance(Mover *mover, Vec3 *way, Touch *touch)
{
    const float length = vec3_length(*way);
    if (length < TOO_SHORT)
        return false;
    const Ray ray = {mover->position, vec3_scale(*way, 1 / length)};
    float free_length = length;
    if (physics_sweep(mover->physics, mover->collider, ray, length + 2 * MOVER_GAP, touch)) {
        const float head_on = -vec3_dot(ray.direction, touch->normal);
        free_length = float_clamp(touch->distance - MOVER_GAP / float_max(head_on, 0.1F), 0, length);
        // At a glancing angle, stopping short leaves almost no gap, and the next sweep would meet it again.
        const float gap = (touch->distance - free_length) * head_on;
        mover->position = vec3_add_scaled(mover->position, touch->normal, float_max(MOVER_GAP / 2 - gap, 0));
    }
    mover->position = vec3_add_scaled(mover->position, ray.direction, free_length);
    *way = vec3_scale(ray.direction, length - free_length);
    return free_length < length;
}

void mover_shift(Mover *mover, Vec3 way)
{
    Touch touch;
    advance(mover, &way, &touch);
}

// Turns `v` along the last of the planes, or along a crease if that leads into an earlier one.
static Vec3 along_planes(Vec3 v, const Vec3 *planes, int count)
{
    const Vec3 last = planes[count - 1];
    Vec3 turned = without_approach(v, last);
    bool is_in_crease = false;
    for (int i = 0; i < count - 1; i++) {
        if (vec3_dot(turned, planes[i]) >= -TOO_SHORT || vec3_dot(last, planes[i]) > 0.999F)
            continue;
        if (is_in_crease)
            return vec3(0, 0, 0);
        const Vec3 crease = vec3_normalize(vec3_cross(last, planes[i]));
        turned = vec3_scale(crease, vec3_dot(v, crease));
        is_in_crease = true;
        i = -1;
    }
    return turned;
}

// Keeps the way as seen from above, and makes it follow the slope.
static Vec3 along_ground(Vec3 way, Vec3 ground)
{
    return vec3(way.x, way.y, -vec3_dot(level(way), ground) / ground.z);
}

typedef struct {
    bool met_ground, met_wall;
    Vec3 first_wall; // its normal
} Slide;

static Slide slide(Mover *mover, Vec3 way, SlideMode mode)
{
    Slide result = {0};
    Vec3 planes[MAX_SLIDES];
    Touch touch;
    int plane_count = 0;
    for (int i = 0; i < MAX_SLIDES && advance(mover, &way, &touch); i++) {
        Vec3 normal = touch.normal;
        const bool can_land = mode == SLIDE_WALKING || (mode == SLIDE_FALLING && mover->velocity.z <= 0);
        if (can_land && is_walkable(normal)) {
            result.met_ground = true;
            mover->ground = slope_of(touch);
            mover->carrier = touch.tag;
            mover->velocity.z = 0;
            way = along_ground(way, normal);
            mode = SLIDE_WALKING;
            continue;
        }
        if (touch.tag && -vec3_dot(mover->velocity, normal) > mover->bump_speed) {
            mover->bump = touch;
            mover->bump_speed = -vec3_dot(mover->velocity, normal);
        }
        // A steep slope is a wall to whoever pushes against it: it must not lift them.
        const Vec3 wall = vec3_normalize(level(normal));
        if (mode == SLIDE_FALLING && normal.z > 0 && !is_walkable(normal)) {
            way = without_approach(way, wall);
            mover->velocity = without_approach(mover->velocity, wall);
        }
        if (mode == SLIDE_WALKING) {
            if (vec3_dot(wall, way) >= 0) // a ceiling over a slope
                way = vec3(0, 0, 0);
            normal = wall;
        }
        if (!result.met_wall)
            result.first_wall = wall;
        result.met_wall = true;
        planes[plane_count++] = normal;
        way = along_planes(mode == SLIDE_WALKING ? level(way) : way, planes, plane_count);
        mover->velocity = along_planes(mover->velocity, planes, plane_count);
    }
    return result;
}

bool mover_drop(Mover *mover, float reach)
{
    Mover trial = *mover;
    Vec3 way = vec3(0, 0, -reach);
    Touch touch;
    // The rim may catch the very edge that it has just left. The second try starts clear of that.
    for (int attempt = 0; attempt < 2 && advance(&trial, &way, &touch); attempt++) {
        if (is_walkable(touch.normal)) {
            *mover = trial;
            mover->ground = slope_of(touch);
            mover->carrier = touch.tag;
            return true;
        }
        mover_shift(&trial, vec3_scale(vec3_normalize(level(touch.normal)), 2 * MOVER_GAP));
    }
    return false;
}

void mover_fly(Mover *mover, float seconds)
{
    slide(mover, vec3_scale(mover->velocity, seconds), SLIDE_FLYING);
}

bool mover_fall(Mover *mover, float seconds)
{
    return slide(mover, vec3_scale(mover->velocity, seconds), SLIDE_FALLING).met_ground;
}

// Up, over and down again.
static bool step_over(Mover *mover, Vec3 way, Vec3 wall, float step_height)
{
    const float approach = -vec3_dot(way, wall), start_z = mover->position.z;
    if (approach < 0.02F)
        return false;
    way = vec3_add_scaled(way, wall, -float_max(FOOTHOLD - approach, 0));
    mover_shift(mover, vec3(0, 0, step_height + MOVER_GAP));
    slide(mover, way, SLIDE_WALKING);
    return mover_drop(mover, mover->position.z - start_z + MOVER_GAP) &&
           mover->position.z > start_z + MOVER_GAP;
}

bool mover_walk(Mover *mover, float seconds, float step_height)
{
    const Mover start = *mover;
    const Vec3 way = vec3_scale(level(mover->velocity), seconds);
    const Slide flat = slide(mover, way, SLIDE_WALKING);
    // Lower too, because over a threshold a full step would meet the lintel.
    for (int share = STEP_TRIES; flat.met_wall && share > 0; share--) {
        Mover stepped = start;
        if (step_over(&stepped, way, flat.first_wall, step_height * (float)share / STEP_TRIES) &&
            vec3_dot(vec3_sub(stepped.position, mover->position), level(way)) > 0) {
            *mover = stepped;
            return true;
        }
    }
    return mover_drop(mover, step_height + MOVER_RIM + 2 * MOVER_GAP);
}

bool mover_overlaps(const Mover *mover)
{
    return physics_overlaps(mover->physics, mover->collider, mover->position);
}

bool mover_keep_gap(Mover *mover)
{
    Vec3 position = mover->position;
    Touch touch = {0};
    for (int i = 0; i < MAX_NUDGES; i++) {
        if (!physics_nearest(mover->physics, mover->collider, position, MOVER_GAP / 2, &touch)) {
            mover->position = position;
            return true;
        }
        if (touch.distance < -TOO_DEEP)
            return false;
        position = vec3_add_scaled(position, touch.normal, MOVER_GAP - touch.distance);
    }
    // Squeezed from two sides. That is bearable as long as it is only a touch.
    return touch.distance > -MOVER_RIM;
}
