#include "base/text.h"
#include "base/words.h"
#include "client/play.h"
#include "game/wiring.h"
#include "tools/microchip.h"
#include "wires/fitted.h"
#include "wires/gates/device.h"

#include "client/phrases.h"
#include "game/pads.h"
#include <stdio.h>

static void write_prompt(const World *world, Interacting *found)
{
    const char *prompt = "";
    if (found->door.brick) {
        prompt = found->door.is_open ? _("Shut") : _("Open");
    } else if (found->device.brick) {
        const Value data = value_of(
                        fittings_find(fittings_of(world, found->device.brick), found->device.component)
                            ->data),
                    own = value_field(data, "PromptCustomLabel");
        prompt = own.kind == VALUE_TEXT && *own.text              ? own.text
                 : found->device.gate->variant == DEVICE_SEAT     ? _("Sit")
                 : found->device.gate->variant == DEVICE_INTERACT ? _("Use")
                 : found->device.gate->variant != DEVICE_SWITCH   ? _("Press")
                                                                  : _("Flip the switch");
    } else if (found->checkpoint) {
        prompt = _("Come back here");
    } else if (found->chip) {
        prompt = entity_is_collapsed(world_catalog(world), microchip_inside(world, found->chip))
                     ? _("Open the microchip")
                     : _("Close the microchip");
    }
    snprintf(found->prompt, sizeof found->prompt, "%.*s", (int)sizeof found->prompt - 1, TOLD(prompt));
    text_make_printable(found->prompt);
}

static bool is_taken(const Play *play, BrickId seat)
{
    bool is_taken = play->player.seat; // they must get up first
    for (size_t i = 0; i < play->others.list.count; i++)
        is_taken |= play->others.list.items[i].player.state.seat == seat;
    return is_taken;
}

// The view may be from behind the player, and the hand reaches from the eye.
static Interacting within_reach(const Play *play, Ray view)
{
    const World *world = play->replica.world;
    const Aim aim = aim_along(world, view, TOOL_REACH, BRICK_STOPS_INTERACTION);
    Interacting found = {0};
    if (!aim.id)
        return found;
    const Vec3 eye = player_eye(&play->player);
    found.point = vec3_add_scaled(view.origin, view.direction, aim.distance + 0.5F);
    found.device = device_in_reach(world, eye, found.point);
    found.checkpoint = checkpoint_within(world, eye, found.point, INTERACT_REACH);
    found.door = door_within(world, eye, found.point, INTERACT_REACH);
    if (found.device.brick && found.device.gate->variant == DEVICE_SEAT && is_taken(play, found.device.brick))
        return (Interacting){0};
    if (!play->player.seat && microchip_inside(world, aim.id) &&
        (toolbox_tool(&play->toolbox) == TOOL_CONNECTOR ||
         vec3_length(vec3_sub(found.point, eye)) <= INTERACT_REACH))
        found.chip = aim.id;
    write_prompt(world, &found);
    return found;
}

static void send(const Play *play, Interaction interaction)
{
    link_send(play->replica.link, &(Message){.kind = MESSAGE_INTERACT, .interaction = interaction}, NULL);
}

void interacting_advance(Play *play)
{
    Interacting *interacting = &play->wiring.interacting;
    const bool is_holding = interacting->is_holding && play->controls.held[ACTION_INTERACT];
    if (interacting->is_holding && !is_holding)
        send(play, (Interaction){0});
    *interacting = play->screen == SCREEN_PLAYING ? within_reach(play, play_ray(play)) : (Interacting){0};
    interacting->is_holding = is_holding;
}

void interacting_get_up(const Play *play)
{
    send(play, (Interaction){.gets_up = true});
}

Err interacting_carry_out(Play *play, const Intent *intent, Error *error)
{
    const Interacting found = within_reach(play, intent->ray);
    if (found.device.brick || found.door.brick || found.checkpoint) {
        send(play, (Interaction){.is_down = true, .point = found.point});
        play->wiring.interacting.is_holding = true;
        play->figure.reaching = 1;
        toasts_note(&play->toasts, "worked: %s", found.prompt);
        return ERR_NONE;
    }
    if (play->player.seat) {
        interacting_get_up(play);
        return ERR_NONE;
    }
    Edit edit = {0};
    TRY(microchip_open_or_close(play->replica.world, found.chip, intent->ray.direction, &edit, error));
    building_send(play, edit, (EditManner){0});
    return ERR_NONE;
}
