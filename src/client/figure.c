#include "client/figure.h"

#include "game/player.h"
#include "world/riding.h"

#define STRIDE_LENGTH 88.0F // units for two steps
#define NECK_REACH 0.4F     // radians

// Units, from the feet and then from the hips.
#define HIP_HEIGHT 15.0F
#define SHOULDER_HEIGHT 13.0F
#define NECK_HEIGHT 15.5F

#define ARM_LENGTH 12.0F
#define SWIMMING_FROM 30.0F // units under water

static float approach(float value, float target, float most)
{
    return fabsf(target - value) <= most ? target : value + copysignf(most, target - value);
}

static float yaw_between(float from, float to)
{
    return remainderf(to - from, 2 * PI);
}

void figure_advance(Figure *figure, const PlayerState *state, float water_level, float seconds)
{
    const float speed = hypotf(state->velocity.x, state->velocity.y), blend = seconds * 7;
    const bool is_flying = state->stance & STANCE_FLYING, is_moving = speed > 5;
    const bool is_standing = (state->stance & STANCE_ON_GROUND) && !is_flying,
               is_swimming = !is_standing && !is_flying && water_level - state->position.z > SWIMMING_FROM;
    const float pace = is_moving ? float_min(speed / PLAYER_WALK_SPEED, 1) : 0;
    figure->walking = approach(figure->walking, is_standing ? pace : 0, blend);
    figure->crouching =
        approach(figure->crouching, (state->stance & STANCE_CROUCHING) && !is_flying && !is_swimming, blend);
    figure->airborne = approach(figure->airborne, !is_standing && !is_flying && !is_swimming, blend);
    figure->flying = approach(figure->flying, is_flying, blend / 2);
    figure->swooping = approach(figure->swooping, is_flying ? pace : 0, blend / 2);
    figure->swimming = approach(figure->swimming, is_swimming, blend / 2);
    figure->crawling = approach(figure->crawling, is_swimming && is_moving, blend / 2);
    figure->aiming = approach(figure->aiming, figure->reaching > 0, figure->reaching > 0 ? blend : blend / 8);
    figure->reaching = approach(figure->reaching, 0, blend / 3);
    figure->stroke = approach(figure->stroke, 0, blend / 2.4F);
    if (is_moving || is_swimming)
        figure->stride =
            fmodf(figure->stride + seconds * (is_swimming ? 0.8F : speed / STRIDE_LENGTH) * 2 * PI, 2 * PI);

    // A figure at rest stays as it is, so the camera can go round to see its face.
    if (is_moving || figure->reaching > 0 || figure->weapon) {
        const float heading = figure->reaching > 0 || figure->weapon
                                  ? state->yaw
                                  : atan2f(state->velocity.y, state->velocity.x);
        const float turn = approach(0, yaw_between(figure->yaw, heading), seconds * 12);
        figure->yaw = remainderf(figure->yaw + turn, 2 * PI);
    }
}

void figure_sit(Figure *figure, const World *world, const PlayerState *state)
{
    Pose seat;
    figure->is_seated = seat_pose(world, state->seat, &seat);
    if (!figure->is_seated)
        return;
    const Vec3 ahead = quat_rotate(seat.rotation, vec3(1, 0, 0));
    *figure = (Figure){.yaw = atan2f(ahead.y, ahead.x), .is_seated = true, .seat = seat.rotation};
}

void figure_follow_gaze(Figure *figure, const PlayerState *state, float seconds)
{
    const float turn = yaw_between(figure->yaw, state->yaw), strain = fabsf(turn) - NECK_REACH;
    if (strain > 0.01F)
        figure->yaw = remainderf(figure->yaw + copysignf(float_min(strain, seconds * 8), turn), 2 * PI);
}

PlayerState looking_at(PlayerState state, Vec3 point)
{
    const Vec3 way = vec3_sub(point, player_eye(&state));
    state.yaw = atan2f(way.y, way.x);
    state.pitch = atan2f(way.z, hypotf(way.x, way.y));
    return state;
}

// `swing` tips the bone's top forward, so a hanging limb goes back. `spread` lifts a limb to the right.
static Pose bone_pose(Pose parent, Vec3 at, float turn, float swing, float spread)
{
    const Quat tilt = quat_mul(quat_about(vec3(0, 1, 0), swing), quat_about(vec3(1, 0, 0), spread));
    return pose_mul(parent, (Pose){at, quat_mul(quat_about(vec3(0, 0, 1), turn), tilt)});
}

static float lean_of(const Figure *figure)
{
    return 0.08F * figure->walking + 0.75F * figure->crouching + 1.15F * figure->swooping +
           1.25F * figure->crawling;
}

static Pose body_pose(const Figure *figure, const PlayerState *state)
{
    const float step = sinf(figure->stride) * figure->walking, crouch = figure->crouching;
    const float height =
        HIP_HEIGHT - 8.5F * crouch - 1.5F * fabsf(step) + 8 * figure->swooping + 14 * figure->crawling;
    // The eyes glide over steps that the feet take at once; the figure follows the eyes.
    const float settled = state->stance & STANCE_CROUCHING ? PLAYER_CROUCH_EYE_HEIGHT : PLAYER_EYE_HEIGHT;
    const float lag = crouch > 0 && crouch < 1 ? 0 : float_clamp(state->eye_height - settled, -12, 12);
    const Pose feet = {state->position,
                       figure->is_seated ? figure->seat : quat_about(vec3(0, 0, 1), figure->yaw)};
    return bone_pose(
        feet,
        vec3(-5 * crouch - 10 * figure->crawling, 0,
             figure->is_seated ? HIP_HEIGHT + SEATED_EYE_HEIGHT - PLAYER_EYE_HEIGHT : height + lag),
        0, lean_of(figure), 0);
}

// `side` is 1 for the right and -1 for the left. The right one carries the tool, and points it where its
// player looks.
static Pose arm_pose(const Figure *figure, const PlayerState *state, Pose body, float side)
{
    const float step = sinf(figure->stride) * figure->walking, stroke = sinf(figure->stride),
                crawl = figure->crawling, tread = figure->swimming - crawl,
                aim = side > 0 ? float_min(3 * figure->aiming, 1) * (1 - crawl) : 0;
    const float usual = (side > 0 ? 0.4F * step - 0.35F * (1 - figure->swooping) : -0.9F * step) -
                        1.1F * (float)figure->is_seated - 1.1F * figure->crouching - 0.3F * figure->airborne -
                        (side > 0 ? 2.8F : -0.2F) * figure->swooping + (0.5F * stroke - 0.6F) * tread +
                        (side * 1.3F * stroke - 1.5F) * crawl;
    const float aimed = -1.4F - state->pitch - lean_of(figure) - 0.5F * sinf(figure->reaching * PI),
                spread = 0.08F + 1.9F * figure->airborne + 0.7F * (figure->flying - figure->swooping) +
                         1.1F * tread + 0.5F * crawl * float_max(side * cosf(figure->stride), 0);
    return bone_pose(body, vec3(0, side * 8.75F, SHOULDER_HEIGHT), 0, usual + (aimed - usual) * aim,
                     side * spread * (1 - aim));
}

// Radians by which its use lifts the weapon: a gun kicks, and a blade comes down.
static float stroke_lift(const Figure *figure)
{
    const Weapon *weapon = weapon_at(figure->weapon);
    if (weapon->strike == STRIKE_BLOW)
        return (weapon->needs_both_hands ? -0.15F : -1.1F) * sinf(PI * figure->stroke * figure->stroke);
    return (weapon_is_used_up(weapon) ? 1.2F : 0.06F + weapon->kick / 16) * figure->stroke * figure->stroke;
}

// The weapon points just where its bearer looks, however the arms are turned in to hold it.
static void hold_weapon(const Figure *figure, const PlayerState *state, Pose body, Skeleton *skeleton)
{
    const bool has_both = weapon_at(figure->weapon)->needs_both_hands;
    const float pitch = state->pitch + stroke_lift(figure), swing = -1.35F - pitch - lean_of(figure);
    const Pose right = bone_pose(body, vec3(0, 8.75F, SHOULDER_HEIGHT), has_both ? -0.12F : 0.2F, swing, 0),
               hand = {pose_apply(right, vec3(0, 0, -ARM_LENGTH)),
                       quat_mul(quat_about(vec3(0, 0, 1), state->yaw), quat_about(vec3(0, 1, 0), -pitch))};
    skeleton->bones[BONE_ARM][1] = right;
    skeleton->bones[BONE_HAND][0] = skeleton->bones[BONE_HAND][1] = hand;
    if (has_both)
        skeleton->bones[BONE_ARM][0] =
            bone_pose(body, vec3(2.5F, -7.5F, SHOULDER_HEIGHT), 0.95F, swing - 0.1F, 0);
}

static Pose leg_pose(const Figure *figure, Pose body, float side)
{
    const float step =
        sinf(figure->stride) * figure->walking + 0.5F * sinf(2 * figure->stride) * figure->swimming;
    const float swing = -side * step * 0.8F - 1.5F * (float)figure->is_seated - 2.0F * figure->crouching +
                        side * 0.5F * figure->airborne + (0.25F + side * 0.15F) * figure->flying;
    return bone_pose(body, vec3(0, side * 3.6F, 0), 0, swing, side * 0.12F * figure->crouching);
}

Skeleton figure_pose(const Figure *figure, const PlayerState *state)
{
    const Pose body = body_pose(figure, state);
    // Looking back over the shoulder is more than a neck can do; then it faces ahead again.
    const Pose head =
        bone_pose(body, vec3(0, 0, NECK_HEIGHT), 0.8F * sinf(yaw_between(figure->yaw, state->yaw)),
                  -0.35F * state->pitch - 0.8F * lean_of(figure), 0);
    const Pose arm = arm_pose(figure, state, body, 1),
               hand = bone_pose(arm, vec3(0, 0, -ARM_LENGTH), 0, PI / 2, 0);
    Skeleton skeleton = {{[BONE_BODY] = {body, body},
                          [BONE_HEAD] = {head, head},
                          [BONE_ARM] = {arm_pose(figure, state, body, -1), arm},
                          [BONE_LEG] = {leg_pose(figure, body, -1), leg_pose(figure, body, 1)},
                          [BONE_HAND] = {hand, hand}}};
    if (figure->weapon && !figure->is_seated)
        hold_weapon(figure, state, body, &skeleton);
    return skeleton;
}
