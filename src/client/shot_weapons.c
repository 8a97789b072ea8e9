// What a shot shows of weapons: the one before the player's eyes, pickups, tracers and projectiles.
#include "client/figure_props.h"
#include "client/shot.h"
#include "game/pickups.h"
#include "game/player.h"
#include "platform/clock.h"
#include "world/fields.h"

// The weapon in the first person is small and near, so that it never reaches into a wall.
#define HELD_SCALE 0.05F
#define PICKUP_SCALE 0.25F
#define FLASH_SECONDS 0.05F

static Quat turn_of(float yaw, float pitch, float roll)
{
    return quat_mul(quat_mul(quat_about(vec3(0, 0, 1), yaw), quat_about(vec3(0, 1, 0), -pitch)),
                    quat_about(vec3(1, 0, 0), roll));
}

// From 0 at both ends of a wait to 1 in its middle.
static float dip(uint64_t now, uint64_t end, int ticks)
{
    const float left = end > now ? (float)(end - now) / (float)ticks : 0;
    return float_clamp(5 * float_min(left, 1 - left), 0, 1);
}

static Pose held_pose(const Play *play, const Weapon *weapon)
{
    const Arms *arms = &play->fighting.arms;
    const uint64_t now = fighting_clock(play);
    const float sights = play->fighting.sights, stroke = play->figure.stroke, charge = fighting_charge(play),
                sway = play->figure.walking * (1 - 0.8F * sights),
                lowered = float_max(
                    arms->drawn_at > now ? float_min((float)(arms->drawn_at - now) / DRAW_TICKS, 1) : 0,
                    0.55F * dip(now, arms->slots[arms->slot].reloaded_at, int_max(weapon->reload, 1)));
    Vec3 at = vec3_lerp(vec3(3.7F, 1.6F, -2.1F), vec3(3.4F, 0.5F, -1.95F), sights);
    at = vec3_add(at, vec3(-0.3F * charge,
                           0.07F * sway * sinf(play->figure.stride) - 0.5F * charge * (1 - sights),
                           -0.06F * sway * fabsf(cosf(play->figure.stride)) - 1.2F * lowered));
    const Bounds bounds = bits_bounds(weapon->bits);
    if (bounds.max.x > 50 && bounds.max.z < 40) // the bulkier, the further off
        at = vec3_add_scaled(at, vec3(1.2F, 0.5F * (1 - sights), -1),
                             HELD_SCALE * float_clamp(2 * bounds.max.y - 8, 0, 12));
    float yaw = -0.05F * (1 - sights), pitch = -0.5F * lowered, roll = 0.6F * lowered;
    const float swing = sinf(PI * stroke * stroke);
    if (weapon->strike == STRIKE_BLOW && bits_tip(weapon->bits).x < 30) {
        at = vec3_add(at, vec3(0.6F + 0.8F * swing, 0.5F - 1.6F * swing, 0));
        pitch -= 0.25F + 1.1F * swing;
        yaw -= 0.4F * swing;
    } else if (weapon->strike == STRIKE_BLOW || weapon_is_used_up(weapon)) {
        at = vec3_add(at, vec3(0.3F + 1.8F * swing, -0.8F * swing, 0.5F + 0.3F * swing));
    } else {
        const float recoil = stroke * stroke * stroke * float_min(0.35F + weapon->kick / 5, 1.5F);
        at.x -= 0.5F * recoil;
        pitch += 0.16F * recoil;
    }
    return pose_mul((Pose){play_ray(play).origin, turn_of(play->controls.yaw, play->controls.pitch, 0)},
                    (Pose){at, turn_of(yaw, pitch, roll)});
}

Vec3 own_muzzle(const Play *play)
{
    const Weapon *weapon = fighting_weapon(play);
    if (!weapon)
        return player_eye(&play->player);
    return viewpoint_shows_figure(&play->view)
               ? pose_apply(figure_pose(&play->figure, &play->player).bones[BONE_HAND][1],
                            vec3_scale(bits_tip(weapon->bits), WEAPON_SCALE))
               : pose_apply(held_pose(play, weapon), vec3_scale(bits_tip(weapon->bits), HELD_SCALE));
}

static void add_held(Shot *shot, const Play *play, const Weapon *weapon)
{
    // clang-format off
    static const FigureBit arm[] = {UPRIGHT_BIT(HAND, DYE_SKIN, 0, -1, 0, 0, 7, 6, 6), TIPPED_BIT(HAND, DYE_TOP, 0, -30, 2, -12, 26, 8, 8, -22, 0), {0}};
    // clang-format on
    const Looks looks = own_looks(play);
    const Mounting where = {held_pose(play, weapon), HELD_SCALE, &looks.outfit, false};
    bits_add_props(weapon->bits, &where, &shot->props);
    // The wrist turns, and the arm does not.
    bits_add_props(arm,
                   &(Mounting){{where.pose.position, turn_of(play->controls.yaw, play->controls.pitch, 0)},
                               HELD_SCALE,
                               &looks.outfit,
                               false},
                   &shot->props);
}

static void add_pickup(Shot *shot, const Play *play, const NearPickup *near)
{
    const Value fields = component_fields(play->replica.world, near->brick, near->component);
    Pickup pickup;
    if (!(near->goods.weapon || near->goods.ammo) || !fields.kind ||
        !pickup_place(play->replica.world, near->brick, fields, &pickup) ||
        !(pickup.is_there || field_flag(fields, "bRenderTranslucentWhenDisabled", true)))
        return;
    // clang-format off
    const FigureBit box[] = {UPRIGHT_BIT(HAND, 0x4a5440, 0, 0, 0, 0, 20, 11, 12), UPRIGHT_BIT(HAND, ammo_kind(near->goods.ammo)->color, 0, 0, 0, 0, 8, 12, 13),
                             UPRIGHT_BIT(HAND, 0x30343f, 0, 0, 0, 14, 21, 12, 2), {0}};
    // clang-format on
    const FigureBit *bits = near->goods.weapon ? weapon_at(near->goods.weapon)->bits : box;
    if (pickup.is_there && field_flag(fields, "bPickupAnimationEnabled", true)) {
        const double seconds = (double)play->now / NS_PER_SECOND,
                     phase = field_number(fields, "PickupAnimationPhase", 0, -1000, 1000);
        const float spin =
                        (float)(FULL_TURN *
                                fmod(seconds * field_number(fields, "PickupSpinSpeed", 0.2F, -10, 10) + phase,
                                     1)),
                    bob =
                        (float)sin(FULL_TURN *
                                   (seconds * field_number(fields, "PickupBobSpeed", 0.1F, -10, 10) + phase));
        pickup.pose.rotation = quat_mul(quat_about(vec3(0, 0, 1), spin), pickup.pose.rotation);
        pickup.pose.position.z += (bob + 1) / 2 * field_number(fields, "PickupBobHeight", 4, -100, 100);
    }
    const float scale = PICKUP_SCALE * pickup.scale;
    const Bounds bounds = bits_bounds(bits);
    const Bounds turned = bounds_moved(bounds, pickup.pose);
    pickup.pose.position.z += scale * (turned.max.z - turned.min.z) / 2;
    pickup.pose.position = pose_apply(pickup.pose, vec3_scale(vec3_add(bounds.min, bounds.max), -scale / 2));
    bits_add_props(bits, &(Mounting){pickup.pose, scale, NULL, !pickup.is_there}, &shot->props);
}

// A bullet's streak shrinks toward its end. A beam stays whole, and fades.
static void add_streak(Shot *shot, const Play *play, const Streak *streak)
{
    const Weapon *weapon = weapon_at(streak->weapon);
    const float seconds = (float)(play->now - streak->at) / NS_PER_SECOND,
                age = float_clamp(seconds / STREAK_SECONDS, 0, 1),
                distance = vec3_length(vec3_sub(streak->from, camera_eye(&shot->camera)));
    const bool is_a_beam = weapon->heat && weapon->ammo != AMMO_MEDIUM;
    const Vec3 from = vec3_lerp(streak->from, streak->to, is_a_beam ? 0 : age * age);
    array_push(&shot->decals, (Decal){from, vec3_sub(streak->to, from),
                                      .half_width = float_min(0.004F * distance, 0.3F) * (is_a_beam ? 2 : 1),
                                      .color = rgb_hex(weapon->glow), .opacity = (uint8_t)(230 * (1 - age))});
    if (seconds < FLASH_SECONDS)
        array_push(&shot->props, (Prop){shape_find("PB_DefaultMicroBrick"),
                                        int3(4, 4, 4),
                                        {streak->from, turn_of(0.7F * (float)(streak->at % 97), 0.6F, 0.8F)},
                                        float_min(0.012F * distance, 0.5F),
                                        rgb_hex(weapon->glow),
                                        MATERIAL_GLOW,
                                        false});
}

static void add_flight(Shot *shot, const Play *play, const ShownFlight *shown)
{
    const Weapon *weapon = weapon_at(shown->flight.weapon);
    const Vec3 way = shown->flight.velocity,
               at = vec3_add_scaled(vec3_add(shown->flight.position, shown->error), way,
                                    play->fray_view.tick_share / TICKS_PER_SECOND);
    const float tumble =
        weapon->missile.bounce > 0 && vec3_length(way) > 60 ? 0.2F * (float)shown->flight.age : 0;
    if (!shown->has_ended && vec3_length(vec3_sub(at, camera_eye(&shot->camera))) > 2 * PLAYER_RADIUS)
        bits_add_props(
            weapon->missile.bits ? weapon->missile.bits : weapon->bits,
            &(Mounting){
                {at, turn_of(atan2f(way.y, way.x),
                             weapon->missile.bounce > 0 ? tumble : atan2f(way.z, hypotf(way.x, way.y)), 0)},
                1 / FIGURE_MODEL_SCALE,
                NULL,
                false},
            &shot->props);
}

void shot_add_weapons(Shot *shot, const Play *play)
{
    const FrayView *view = &play->fray_view;
    const Weapon *weapon = fighting_weapon(play);
    if (weapon && !viewpoint_shows_figure(&play->view) && !vitals_are_dead(play->health.own) &&
        fighting_zoom(play) < SCOPE_ZOOM && !play->hides_hud && play->screen != SCREEN_PHOTO)
        add_held(shot, play, weapon);
    for (size_t i = 0; i < view->pickups.count; i++)
        add_pickup(shot, play, &view->pickups.items[i]);
    for (size_t i = 0; i < view->flights.count; i++)
        add_flight(shot, play, &view->flights.items[i]);
}

void shot_add_streaks(Shot *shot, const Play *play)
{
    for (size_t i = 0; i < play->fray_view.streaks.count; i++)
        add_streak(shot, play, &play->fray_view.streaks.items[i]);
}
