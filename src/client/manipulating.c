#include "client/manipulating.h"

#include "base/words.h"
#include "client/play.h"
#include "tools/assembling.h"
#include "world/survey.h"

enum { REACH_STEP = 20 }; // units
#define TURN_STEP radians(15)

void manipulating_send(Play *play, Handling handling)
{
    link_send(play->replica.link, &(Message){.kind = MESSAGE_HANDLE, .handling = handling}, NULL);
}

static void let_go(Play *play)
{
    if (play->building.manipulating.held.index && play->replica.world)
        manipulating_send(play, (Handling){.kind = HANDLE_DROP});
    play->building.manipulating.held = (EntityAim){0};
}

bool manipulating_cancel(Play *play)
{
    Manipulating *manipulating = &play->building.manipulating;
    const bool was_busy = manipulating->held.index || manipulating->marked;
    let_go(play);
    manipulating->marked = 0;
    return was_busy;
}

void manipulating_release(Play *play, Action action)
{
    if (action == ACTION_USE)
        let_go(play);
}

void manipulating_advance(Play *play)
{
    Manipulating *manipulating = &play->building.manipulating;
    if (toolbox_tool(&play->toolbox) != TOOL_MANIPULATOR || play->player.seat)
        manipulating_cancel(play);
    else if (manipulating->refusals != play->replica.refusals ||
             !world_entity(play->replica.world, manipulating->held.index))
        let_go(play);
}

// With X ahead and Z up.
static Vec3 turn_for(Way way)
{
    static const Vec3 axes[WAY_COUNT] = {
        [WAY_FORWARD] = {{0, 1, 0}}, [WAY_BACK] = {{0, -1, 0}}, [WAY_LEFT] = {{0, 0, 1}},
        [WAY_RIGHT] = {{0, 0, -1}},  [WAY_UP] = {{-1, 0, 0}},   [WAY_DOWN] = {{1, 0, 0}}};
    return vec3_scale(axes[way], TURN_STEP);
}

bool manipulating_press(Play *play, Action action, int value)
{
    if (!play->building.manipulating.held.index)
        return false;
    if (action == ACTION_NEXT_SLOT)
        manipulating_send(play, (Handling){HANDLE_REACH, .vector = vec3((float)(-value * REACH_STEP), 0, 0)});
    else if (action == ACTION_NUDGE)
        manipulating_send(play, (Handling){HANDLE_TURN, .vector = turn_for((Way)value)});
    else if (action == ACTION_ROTATE || action == ACTION_UNPOINT)
        manipulating_send(
            play, (Handling){HANDLE_TURN, .vector = vec3(0, 0, action == ACTION_ROTATE ? PI / 2 : 0)});
    else
        return false;
    return true;
}

bool is_on_a_joint(const World *world, uint32_t entity_index)
{
    AttachmentList ties = world_attachments(world);
    bool is_held = false;
    for (size_t i = 0; i < ties.count; i++)
        is_held |= ties.items[i].entity == entity_index;
    array_free(&ties);
    return is_held;
}

static Err attach_marked(Play *play, const Sight *sight, Error *error)
{
    const BrickId joint = joint_aimed_at(sight->world, &sight->aim);
    if (!joint)
        return error_set(error, ERR_MISSING, _("aim at the top of an empty joint"));
    manipulating_send(play, (Handling){HANDLE_ATTACH, play->building.manipulating.marked, .joint = joint});
    play->building.manipulating.marked = 0;
    return ERR_NONE;
}

Err manipulating_carry_out(Play *play, const Intent *intent, Error *error)
{
    static const HandlingKind kinds[ACTION_COUNT] = {[ACTION_FREEZE] = HANDLE_FREEZE,
                                                     [ACTION_ATTACH] = HANDLE_DETACH,
                                                     [ACTION_SEND_HOME] = HANDLE_HOME,
                                                     [ACTION_ERASE] = HANDLE_DELETE};
    Manipulating *manipulating = &play->building.manipulating;
    const Action action = intent->action;
    const Sight sight = intent_sight(intent, play->replica.world);
    const EntityAim target = manipulating->held.index ? manipulating->held : sight.entity;
    if (manipulating->marked && (action == ACTION_USE || action == ACTION_ATTACH))
        return attach_marked(play, &sight, error);
    if (action != ACTION_USE && action != ACTION_PICK && !kinds[action])
        return ERR_NONE;
    if (!target.index)
        return error_set(error, ERR_MISSING, _("aim at something that moves"));
    if (action == ACTION_PICK) {
        applying_open_entity(play, target.index);
    } else if (action == ACTION_ATTACH &&
               (manipulating->held.index || !is_on_a_joint(sight.world, target.index))) {
        let_go(play);
        manipulating->marked = target.index;
    } else if (action != ACTION_USE) {
        manipulating_send(play, (Handling){kinds[action], .entity = target.index});
        manipulating->held = (EntityAim){0};
    } else if (play->controls.held[ACTION_USE]) {
        manipulating_send(play, (Handling){HANDLE_GRAB, target.index, .vector = target.point});
        *manipulating = (Manipulating){.held = target, .refusals = play->replica.refusals};
    }
    play->figure.reaching = 1;
    return ERR_NONE;
}
