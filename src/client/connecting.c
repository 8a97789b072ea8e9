#include "base/words.h"
#include "client/phrases.h"
#include "client/play.h"
#include "game/wiring.h"
#include "platform/clock.h"
#include "world/survey.h"

#include <math.h>
#include <string.h>

#define LOOP_SHOWS_NS (6 * NS_PER_SECOND)

Vec3 place_on_brick(const World *world, BrickId id, Vec3 local)
{
    GridId grid = GRID_MAIN;
    const Brick brick = world_brick_state(world, id, &grid).brick;
    return pose_apply(world_grid_pose(world, grid),
                      vec3_add(vec3_of(brick.position), orient_vec3(brick.orientation, local)));
}

const Terminal *connecting_chosen(const Connecting *connecting)
{
    return connecting->chosen < connecting->offered.count ? &connecting->offered.items[connecting->chosen]
                                                          : NULL;
}

bool connecting_suits(const Connecting *connecting, const Terminal *terminal)
{
    const Terminal *held = &connecting->held, *output = held->is_output ? held : terminal,
                   *input = held->is_output ? terminal : held;
    return !held->brick || (terminal->is_output != held->is_output &&
                            (types_convert(output->type, input->type) || output->type == SIGNAL_ANY ||
                             input->type == SIGNAL_ANY));
}

// The parts of a port are offered where the whole does not suit. If nothing does, all of the other side is,
// so that a click says why.
static void offer(Connecting *connecting)
{
    connecting->offered.count = 0;
    bool whole_suits = false;
    for (size_t i = 0; i < connecting->all.count; i++) {
        const Terminal *terminal = &connecting->all.items[i];
        const bool suits = connecting_suits(connecting, terminal);
        whole_suits = terminal->is_part ? whole_suits
                                        : suits && (connecting->held.type != SIGNAL_ANY || terminal->has_pad);
        if (suits && !(terminal->is_part && whole_suits))
            array_push(&connecting->offered, *terminal);
    }
    for (size_t i = 0, count = connecting->offered.count ? 0 : connecting->all.count; i < count; i++)
        if (connecting->all.items[i].is_output != connecting->held.is_output &&
            !connecting->all.items[i].is_part)
            array_push(&connecting->offered, connecting->all.items[i]);
}

static size_t nearest_pad(const Connecting *connecting, const Aim *aim)
{
    const Vec3 local = orient_vec3(orientation_inverse(aim->brick.orientation),
                                   vec3_sub(aim->point, vec3_of(aim->brick.position)));
    size_t nearest = 0;
    float least = INFINITY;
    for (size_t i = 0; i < connecting->offered.count; i++) {
        const Terminal *terminal = &connecting->offered.items[i];
        const float distance = vec3_length(vec3_sub(terminal->place, local));
        if (terminal->has_pad && distance < least) {
            least = distance;
            nearest = i;
        }
    }
    return nearest;
}

static void look_at(Play *play, const Aim *aim)
{
    Connecting *connecting = &play->wiring.connecting;
    const World *world = play->replica.world;
    const Mirror *mirror = play->replica.mirror;
    connecting->held.brick = mirror_true_id(mirror, connecting->held.brick);
    connecting->last.brick = mirror_true_id(mirror, connecting->last.brick);
    connecting->is_chosen_by_key &= aim->id == mirror_true_id(mirror, connecting->brick);
    if (aim->id != connecting->brick || connecting->revision != world_revision(world))
        terminals_of(world, aim->id, &connecting->all);
    connecting->brick = aim->id;
    connecting->revision = world_revision(world);
    offer(connecting);
    if (!connecting->is_chosen_by_key || connecting->chosen >= connecting->offered.count)
        connecting->chosen = nearest_pad(connecting, aim);
}

void connecting_advance(Play *play)
{
    Connecting *connecting = &play->wiring.connecting;
    if (play->now > connecting->loop_shows_until)
        connecting->loop.count = 0;
    if (toolbox_tool(&play->toolbox) != TOOL_CONNECTOR) {
        connecting->held.brick = 0;
        look_at(play, &(Aim){0});
    } else if (play->screen != SCREEN_PORTS) {
        const Aim aim = building_sight(play).aim;
        look_at(play, &aim);
    }
}

bool connecting_cancel(Play *play)
{
    const bool was_held = play->wiring.connecting.held.brick;
    play->wiring.connecting.held.brick = 0;
    return was_held;
}

bool connecting_press(Play *play, Action action, int value)
{
    Connecting *connecting = &play->wiring.connecting;
    const Readout *readout = &play->wiring.readout;
    const size_t count = connecting->offered.count;
    char line[32];
    if (action == ACTION_NEXT_SLOT && count > 1) {
        connecting->chosen = (connecting->chosen + (value > 0 ? 1 : count - 1)) % count;
        connecting->is_chosen_by_key = true;
    } else if (action == ACTION_WIRE_PAUSE) {
        replica_say(&play->replica, readout->is_paused ? "/wires resume" : "/wires pause");
    } else if (action == ACTION_WIRE_STEP) {
        replica_say(&play->replica, "/wires step");
    } else if (action == ACTION_MODE) {
        snprintf(line, sizeof line, "/wires speed %u",
                 !readout->speed || readout->speed > WIRES_MOST_SPEED / 4 ? 1 : readout->speed * 4);
        replica_say(&play->replica, line);
    } else {
        return false;
    }
    return true;
}

static void hold(Play *play, Terminal terminal, Vec3 at)
{
    Connecting *connecting = &play->wiring.connecting;
    connecting->held = connecting->last = terminal;
    connecting->held_at = connecting->last_at = at;
    connecting->is_chosen_by_key = false;
    toasts_note(&play->toasts, "wire from %s", terminal.title.text);
}

Err connecting_take(Play *play, const Terminal *terminal, bool keeps_hold, Error *error)
{
    Connecting *connecting = &play->wiring.connecting;
    World *world = play->replica.world;
    const Terminal held = connecting->held;
    if (!held.brick) {
        hold(play, *terminal, place_on_brick(world, connecting->brick, terminal->place));
        return ERR_NONE;
    }
    if (held.is_output == terminal->is_output)
        return error_set(error, ERR_INVALID, _("a wire goes from an output to an input"));
    Edit edit = {0};
    connecting->loop.count = 0;
    connecting->loop_shows_until = play->now + LOOP_SHOWS_NS;
    TRY(terminals_join(world, held.is_output ? &held : terminal, held.is_output ? terminal : &held, &edit,
                       &connecting->loop, error));
    toasts_note(&play->toasts, "wired to %s", terminal->title.text);
    building_send(play, edit, (EditManner){0});
    connecting->held.brick = keeps_hold ? held.brick : 0;
    connecting->is_chosen_by_key &= keeps_hold;
    return ERR_NONE;
}

// From the source of the wire that is aimed at, or else from where the last one started.
static Err reselect(Play *play, const Terminal *chosen, Error *error)
{
    const Connecting *connecting = &play->wiring.connecting;
    const Nearby *nearby = &play->wiring.nearby;
    const World *world = play->replica.world;
    for (size_t i = 0; chosen && i < nearby->wires.count; i++) {
        const NearbyWire *near = &nearby->wires.items[i];
        if (near->target == chosen->brick && wire_enters(world_catalog(world), &near->wire, chosen)) {
            hold(play, terminal_of_source(world, &near->wire), near->from);
            return ERR_NONE;
        }
    }
    if (!connecting->last.brick)
        return error_set(error, ERR_MISSING, _("you have started no wire yet"));
    hold(play, connecting->last, connecting->last_at);
    return ERR_NONE;
}

static Err cut(Play *play, const Terminal *chosen, Error *error)
{
    Edit edit = {0};
    if (!terminal_cut(play->replica.world, chosen, &edit))
        return error_set(error, ERR_MISSING, _("%s has no wire"), TOLD(chosen->title.text));
    building_send(play, edit, (EditManner){0});
    return ERR_NONE;
}

Err connecting_carry_out(Play *play, const Intent *intent, Error *error)
{
    Connecting *connecting = &play->wiring.connecting;
    const Action action = intent->action;
    if (action == ACTION_X_RAY)
        play->toolbox.has_x_ray = !play->toolbox.has_x_ray;
    const Aim aim = intent_sight(intent, play->replica.world).aim;
    look_at(play, &aim);
    const Terminal *chosen = connecting_chosen(connecting);
    if (action == ACTION_PICK)
        return reselect(play, chosen, error);
    if ((action == ACTION_DELETE && connecting_cancel(play)) ||
        (action != ACTION_USE && action != ACTION_DELETE && binding_of(action)->group != GROUP_WIRING))
        return ERR_NONE;
    if (!chosen)
        return error_set(error, ERR_MISSING, "%s",
                         !aim.id                      ? _("aim at a brick nearby")
                         : !connecting->held.brick    ? _("that has no pins yet")
                         : connecting->held.is_output ? _("that has no input")
                                                      : _("that has no output"));
    if (action == ACTION_PORTS)
        play_open(play, SCREEN_PORTS);
    if (action == ACTION_USE || action == ACTION_MULTI_CONNECT)
        return connecting_take(play, chosen, action == ACTION_MULTI_CONNECT, error);
    return action == ACTION_DELETE  ? cut(play, chosen, error)
           : action == ACTION_PROBE ? readout_toggle_probe(play, chosen, error)
                                    : ERR_NONE;
}
