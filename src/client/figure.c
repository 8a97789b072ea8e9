#include "client/figure.h"

#include "game/player.h"
#include "world/riding.h"

typedef enum { BONE_BODY, BONE_HEAD, BONE_ARM, BONE_LEG } Bone;

enum { SHIRT = 0, SKIN = 0xf0b98a, DENIM = 0x2c62b8, BOOT = 0x5a3a26, HAT = 0xffc82e, DARK = 0x20222c };
enum { HAIR = 0x6b3f22, CHEEK = 0xee8a78, STEEL = 0xc4cad4, GLINT = 0xffffff };

// Parts are modelled this many times too large, so that whole numbers give fine detail.
#define MODEL_SCALE 4.0F
#define STRIDE_LENGTH 88.0F // units for two steps
#define NECK_REACH 0.4F     // radians

// Units, from the feet and then from the hips.
#define HIP_HEIGHT 15.0F
#define SHOULDER_HEIGHT 13.0F
#define NECK_HEIGHT 15.5F

#define BLOCK "PB_DefaultMicroBrick"
#define ROUND "PB_DefaultPole"

// The figure faces +X. A limb is modelled once and used on both sides, as is a part that `is_paired`.
static const struct {
    Bone bone;
    const char *asset;
    Int3 centre, half;
    uint32_t color;
    bool is_paired;
} parts[] = {
    {BONE_BODY, BLOCK, {{0, 0, 42}}, {{17, 27, 18}}, SHIRT, false},
    {BONE_BODY, BLOCK, {{0, 0, 12}}, {{18, 28, 14}}, DENIM, false},
    {BONE_BODY, BLOCK, {{0, 0, 33}}, {{18, 17, 8}}, DENIM, false}, // bib
    {BONE_BODY, BLOCK, {{0, 13, 51}}, {{18, 4, 10}}, DENIM, true}, // straps
    {BONE_BODY, BLOCK, {{18, 13, 39}}, {{1, 3, 3}}, HAT, true},    // buttons
    {BONE_BODY, BLOCK, {{0, 0, 14}}, {{19, 29, 4}}, BOOT, false},  // belt
    {BONE_BODY, BLOCK, {{19, 0, 14}}, {{1, 6, 5}}, STEEL, false},  // buckle
    {BONE_BODY, BLOCK, {{-21, 15, 8}}, {{3, 8, 9}}, HAIR, false},  // pouch
    {BONE_HEAD, ROUND, {{0, 0, 0}}, {{11, 11, 4}}, SKIN, false},   // neck
    {BONE_HEAD, BLOCK, {{0, 0, 25}}, {{23, 25, 22}}, SKIN, false},
    {BONE_HEAD, BLOCK, {{-15, 0, 32}}, {{10, 26, 15}}, HAIR, false},
    {BONE_HEAD, BLOCK, {{0, 26, 23}}, {{4, 2, 5}}, SKIN, true},  // ears
    {BONE_HEAD, BLOCK, {{23, 11, 29}}, {{1, 3, 5}}, DARK, true}, // eyes
    {BONE_HEAD, BLOCK, {{24, 11, 31}}, {{1, 1, 1}}, GLINT, true},
    {BONE_HEAD, BLOCK, {{23, 18, 19}}, {{1, 3, 2}}, CHEEK, true},
    {BONE_HEAD, BLOCK, {{23, 0, 12}}, {{1, 6, 1}}, DARK, false}, // smile
    {BONE_HEAD, BLOCK, {{23, 7, 14}}, {{1, 2, 1}}, DARK, true},
    {BONE_HEAD, BLOCK, {{5, 0, 46}}, {{33, 29, 2}}, HAT, false}, // brim
    {BONE_HEAD, BLOCK, {{0, 0, 55}}, {{25, 26, 7}}, HAT, false},
    {BONE_HEAD, ROUND, {{12, 13, 65}}, {{8, 8, 3}}, HAT, true}, // the hat is a 2 x 2 brick
    {BONE_HEAD, ROUND, {{-12, 13, 65}}, {{8, 8, 3}}, HAT, true},
    {BONE_ARM, BLOCK, {{0, 0, -10}}, {{10, 8, 17}}, SHIRT, false},
    {BONE_ARM, BLOCK, {{0, 0, -34}}, {{7, 6, 8}}, SKIN, false},
    {BONE_ARM, BLOCK, {{0, 0, -48}}, {{9, 7, 7}}, SKIN, false},
    {BONE_LEG, BLOCK, {{0, 0, -20}}, {{14, 12, 26}}, DENIM, false},
    {BONE_LEG, BLOCK, {{4, 0, -53}}, {{19, 13, 7}}, BOOT, false},
};

static float approach(float value, float target, float most)
{
    return fabsf(target - value) <= most ? target : value + copysignf(most, target - value);
}

static float yaw_between(float from, float to)
{
    return remainderf(to - from, 2 * PI);
}

void figure_advance(Figure *figure, const PlayerState *state, float seconds)
{
    const float speed = hypotf(state->velocity.x, state->velocity.y), blend = seconds * 7;
    const bool is_flying = state->stance & STANCE_FLYING, is_moving = speed > 5;
    const bool is_standing = (state->stance & STANCE_ON_GROUND) && !is_flying;
    const float pace = is_moving ? float_min(speed / PLAYER_WALK_SPEED, 1) : 0;
    figure->walking = approach(figure->walking, is_standing ? pace : 0, blend);
    figure->crouching = approach(figure->crouching, (state->stance & STANCE_CROUCHING) && !is_flying, blend);
    figure->airborne = approach(figure->airborne, !is_standing && !is_flying, blend);
    figure->flying = approach(figure->flying, is_flying, blend / 2);
    figure->swooping = approach(figure->swooping, is_flying ? pace : 0, blend / 2);
    figure->reaching = approach(figure->reaching, 0, blend / 3);
    if (is_moving)
        figure->stride = fmodf(figure->stride + seconds * speed / STRIDE_LENGTH * 2 * PI, 2 * PI);

    // A figure at rest stays as it is, so the camera can go round to see its face.
    if (is_moving || figure->reaching > 0) {
        const float heading =
            figure->reaching > 0 ? state->yaw : atan2f(state->velocity.y, state->velocity.x);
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

// `swing` tips the bone's top forward, so a hanging limb goes back. `spread` lifts a limb to the right.
static Pose bone_pose(Pose parent, Vec3 at, float turn, float swing, float spread)
{
    const Quat tilt = quat_mul(quat_about(vec3(0, 1, 0), swing), quat_about(vec3(1, 0, 0), spread));
    return pose_mul(parent, (Pose){at, quat_mul(quat_about(vec3(0, 0, 1), turn), tilt)});
}

// `side` is 1 for the right and -1 for the left.
static Pose pose_of(const Figure *figure, const PlayerState *state, Bone bone, float side)
{
    const float step = sinf(figure->stride) * figure->walking, crouch = figure->crouching;
    const float lean = 0.08F * figure->walking + 0.75F * crouch + 1.15F * figure->swooping;
    const float height = HIP_HEIGHT - 8.5F * crouch - 1.5F * fabsf(step) + 8 * figure->swooping;
    // The eyes glide over steps that the feet take at once; the figure follows the eyes.
    const float settled = state->stance & STANCE_CROUCHING ? PLAYER_CROUCH_EYE_HEIGHT : PLAYER_EYE_HEIGHT;
    const float lag = crouch > 0 && crouch < 1 ? 0 : float_clamp(state->eye_height - settled, -12, 12);
    const Pose feet = {state->position,
                       figure->is_seated ? figure->seat : quat_about(vec3(0, 0, 1), figure->yaw)};
    const Pose body =
        bone_pose(feet,
                  vec3(-5 * crouch, 0,
                       figure->is_seated ? HIP_HEIGHT + SEATED_EYE_HEIGHT - PLAYER_EYE_HEIGHT : height + lag),
                  0, lean, 0);

    if (bone == BONE_HEAD) {
        // Looking back over the shoulder is more than a neck can do; then it faces ahead again.
        const float turn = 0.8F * sinf(yaw_between(figure->yaw, state->yaw));
        return bone_pose(body, vec3(0, 0, NECK_HEIGHT), turn, -0.35F * state->pitch - 0.8F * lean, 0);
    }
    if (bone == BONE_ARM) {
        const float reach = side > 0 ? 1.7F * sinf(figure->reaching * PI * 0.8F) : 0;
        const float swing = side * step * 0.9F - reach - 1.1F * (float)figure->is_seated - 1.1F * crouch -
                            0.3F * figure->airborne - (side > 0 ? 2.8F : -0.2F) * figure->swooping;
        const float spread = 0.08F + 1.9F * figure->airborne + 0.7F * (figure->flying - figure->swooping);
        return bone_pose(body, vec3(0, side * 8.75F, SHOULDER_HEIGHT), 0, swing, side * spread);
    }
    if (bone == BONE_LEG) {
        const float swing = -side * step * 0.8F - 1.5F * (float)figure->is_seated - 2.0F * crouch +
                            side * 0.5F * figure->airborne + (0.25F + side * 0.15F) * figure->flying;
        return bone_pose(body, vec3(0, side * 3.6F, 0), 0, swing, side * 0.12F * crouch);
    }
    return body;
}

void figure_add_props(const Figure *figure, const PlayerState *state, Rgb shirt, PropList *out)
{
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        const bool has_twin = parts[i].is_paired || parts[i].bone >= BONE_ARM;
        for (int side = has_twin ? -1 : 1; side <= 1; side += 2) {
            Vec3 centre = vec3_scale(vec3_of(parts[i].centre), 1 / MODEL_SCALE);
            centre.y *= (float)side;
            const Pose bone = pose_of(figure, state, parts[i].bone, (float)side);
            array_push(out, (Prop){.shape = shape_find(parts[i].asset),
                                   .half = parts[i].half,
                                   .pose = {pose_apply(bone, centre), bone.rotation},
                                   .scale = 1 / MODEL_SCALE,
                                   .color = parts[i].color == SHIRT ? shirt : rgb_hex(parts[i].color)});
        }
    }
}
