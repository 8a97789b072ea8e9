#include "client/fitting.h"

#include "base/words.h"
#include "client/figure_props.h"
#include "client/play.h"
#include "game/player.h"

enum { PLINTH_HEIGHT = 4, STOOL_HEIGHT = 14 };
#define JUMP_SECONDS 0.7F
#define CAMERA_YAW radians(-112) // the sun then lights the face

Looks own_looks(const Play *play)
{
    const Closet *closet = &play->preferences.closet;
    return (Looks){outfit_or_usual(&closet->outfits[closet->worn],
                                   shirt_of(play->replica.player ? play->replica.player : 1)),
                   (uint8_t)(fighting_is_armed(play)
                                 ? WEAPON_AS_TOOL + (unsigned)arms_held(&play->fighting.arms)
                                 : toolbox_tool(&play->toolbox))};
}

void own_looks_tell(Play *play)
{
    Fitting *fitting = &play->fitting;
    const Closet *closet = &play->preferences.closet;
    const Looks looks = {closet->outfits[closet->worn], (uint8_t)toolbox_tool(&play->toolbox)};
    // Others need not see all that is tried on.
    if (play->screen == SCREEN_AVATAR || (fitting->is_told && looks.tool == fitting->told.tool &&
                                          outfits_equal(&looks.outfit, &fitting->told.outfit)))
        return;
    link_send(play->replica.link, &(Message){.kind = MESSAGE_DRESS, .looks = looks}, NULL);
    fitting->told = looks;
    fitting->is_told = true;
}

const char *showing_title(Showing showing)
{
    static const char *const titles[SHOW_COUNT] = {N_("Stand"), N_("Walk"), N_("Jump"), N_("Crouch"),
                                                   N_("Swim"),  N_("Fly"),  N_("Sit"),  N_("Build")};
    return _(titles[showing]);
}

void fitting_open(Play *play)
{
    Fitting *fitting = &play->fitting;
    fitting->room = fitting->room ? fitting->room : world_create();
    fitting->undoable = 0;
    fitting_advance(play, 0);
}

void fitting_advance(Play *play, float seconds)
{
    if (play->screen != SCREEN_AVATAR)
        return;
    Fitting *fitting = &play->fitting;
    const Showing showing = fitting->showing;
    const float before = fitting->clock, yaw = CAMERA_YAW + PI - radians(20) + fitting->turn;
    fitting->clock = fmodf(before + seconds, 2 * JUMP_SECONDS);
    const float share = fitting->clock / JUMP_SECONDS,
                leap = showing == SHOW_JUMP ? float_max(40 * share * (1 - share), 0) : 0;
    const bool moves = showing == SHOW_WALK || showing == SHOW_SWIM || showing == SHOW_FLY;
    fitting->state =
        (PlayerState){vec3(0, 0, PLINTH_HEIGHT + leap + (showing == SHOW_SIT ? STOOL_HEIGHT : 0)),
                      vec3_scale(direction_of(yaw, 0), moves ? 0.8F * PLAYER_WALK_SPEED : 0),
                      yaw,
                      0,
                      showing == SHOW_CROUCH ? PLAYER_CROUCH_EYE_HEIGHT : PLAYER_EYE_HEIGHT,
                      .stance = showing == SHOW_FLY                ? STANCE_FLYING
                                : showing == SHOW_SWIM || leap > 0 ? 0
                                : showing == SHOW_CROUCH           ? STANCE_ON_GROUND | STANCE_CROUCHING
                                                                   : STANCE_ON_GROUND};
    if (showing == SHOW_BUILD && (fitting->clock < before || fitting->figure.aiming == 0))
        fitting->figure.reaching = 1;
    figure_advance(&fitting->figure, &fitting->state, showing == SHOW_SWIM ? 2 * PLAYER_HEIGHT : 0, seconds);
    fitting->figure.yaw = yaw;
    fitting->figure.is_seated = showing == SHOW_SIT;
    fitting->figure.seat = quat_about(vec3(0, 0, 1), yaw);
}

void fitting_wear(Play *play, Outfit outfit)
{
    Fitting *fitting = &play->fitting;
    Closet *closet = &play->preferences.closet;
    fitting->earlier[fitting->steps++ % FITTING_UNDO_STEPS] = own_looks(play).outfit;
    fitting->undoable += fitting->undoable < FITTING_UNDO_STEPS;
    closet->outfits[closet->worn] = outfit;
    play_save_preferences(play);
}

void fitting_undo(Play *play)
{
    Fitting *fitting = &play->fitting;
    Closet *closet = &play->preferences.closet;
    if (!fitting->undoable)
        return;
    fitting->undoable--;
    closet->outfits[closet->worn] = fitting->earlier[--fitting->steps % FITTING_UNDO_STEPS];
    play_save_preferences(play);
}

// The figure stands in the part of the picture that the panel leaves.
Camera fitting_camera(const Play *play)
{
    const float aside = 16 * (float)play->width / (float)int_max(play->height, 1);
    const Vec3 eye = vec3_add_scaled(vec3_add_scaled(vec3(0, 0, 52), direction_of(CAMERA_YAW, 0), -150),
                                     direction_of(CAMERA_YAW + PI / 2, 0), aside);
    Camera camera = camera_at(eye, CAMERA_YAW, radians(-9.5F));
    camera.field_of_view = radians(32);
    return camera;
}

void fitting_add_props(const Play *play, PropList *out)
{
    const Fitting *fitting = &play->fitting;
    Looks looks = own_looks(play);
    looks.tool = fitting->showing == SHOW_BUILD ? (uint8_t)toolbox_tool(&play->toolbox) : NO_TOOL;
    figure_add_props(&fitting->figure, &fitting->state, &looks, 0, out);
    const Shape *round = shape_find("PB_DefaultPole");
    array_push(out, (Prop){round,
                           int3(24, 24, PLINTH_HEIGHT / 2),
                           {vec3(0, 0, PLINTH_HEIGHT / 2.0F), quat_identity()},
                           .color = rgb_hex(0xe8e8e4)});
    if (fitting->showing == SHOW_SIT)
        array_push(out, (Prop){round,
                               int3(8, 8, STOOL_HEIGHT / 2),
                               {vec3(0, 0, PLINTH_HEIGHT + STOOL_HEIGHT / 2.0F), quat_identity()},
                               .color = rgb_hex(0xb07840)});
}
