#include "client/health.h"

#include "base/words.h"
#include "client/dialogs.h"
#include "client/figure_props.h"
#include "client/play.h"
#include "game/player.h"
#include "platform/clock.h"

enum { BAR_WIDTH = 220, EDGE_HEIGHT = 170, FALLS_APART_WITHIN = 4000 };
#define FLASH_SECONDS 0.6F

static void fall_apart(Play *play, const Figure *figure, const PlayerState *state, Looks looks)
{
    PropList props = {0};
    figure_add_props(figure, state, &looks, 0, &props);
    remains_add(&play->health.remains, &props, vec3_add(state->position, vec3(0, 0, PLAYER_HEIGHT / 2.0F)),
                state->velocity);
    array_free(&props);
    hearing_play_at(play, SOUND_CLATTER, state->position, 1, 0);
}

static void follow_own(Play *play, Vitals now)
{
    Health *health = &play->health;
    const Vitals was = health->own;
    health->own = now;
    if (now.lost > was.lost) {
        health->hurt_at = play->now;
        hearing_play(play, SOUND_HURT);
        toasts_note(&play->toasts, "hurt: %d left", FULL_HEALTH - now.lost);
    }
    if (vitals_are_dead(now) && !vitals_are_dead(was)) {
        building_cancel(play);
        fall_apart(play, &play->figure, &play->player, own_looks(play));
        health->was_third_person = play->view.is_third_person;
        play->view.is_third_person = true;
    } else if (vitals_are_dead(was) && !vitals_are_dead(now)) {
        play->view.is_third_person = health->was_third_person;
        play->view.boom = 0;
    }
}

void health_advance(Play *play, float seconds)
{
    const Roster *roster = &play->replica.roster;
    const Fellow *self = roster_find(roster, play->replica.player);
    follow_own(play, self ? self->vitals : (Vitals){0});
    for (Neighbour *each = play->others.list.items; each < array_end(&play->others.list); each++) {
        const Fellow *fellow = roster_find(roster, each->player.id);
        if (vitals_are_dead(fellow->vitals) && !each->is_dead &&
            vec3_length(vec3_sub(each->gazing.position, play->player.position)) < FALLS_APART_WITHIN)
            fall_apart(
                play, &each->figure, &each->gazing,
                (Looks){match_view_outfit(&play->replica.match, each->player.id, &fellow->entry.outfit),
                        fellow->tool});
        each->is_dead = vitals_are_dead(fellow->vitals);
    }
    remains_advance(&play->health.remains, play->replica.world, seconds);
}

static void show_red_edges(Ui *ui, float strength)
{
    const Rgba red = {200, 20, 20, (uint8_t)(170 * strength)}, clear = {200, 20, 20, 0};
    ui_box(ui, (Rect){0, 0, ui->width, EDGE_HEIGHT}, (BoxStyle){.color = red, .lower_color = clear});
    ui_box(ui, (Rect){0, ui->height - EDGE_HEIGHT, ui->width, EDGE_HEIGHT},
           (BoxStyle){.color = clear, .lower_color = red});
}

static void show_bar(Ui *ui, int left, bool is_armed)
{
    const float above = ui->height - HUD_MARGIN - QUICKBAR_HEIGHT;
    Rect plate = is_armed ? (Rect){ui->width / 2 - BAR_WIDTH - 74, above - 36, BAR_WIDTH, 30}
                          : (Rect){(ui->width - BAR_WIDTH) / 2, above - 92, BAR_WIDTH, 30};
    ui_plate(ui, plate);
    plate = rect_inset(plate, 10, 0);
    ui_text(ui, rect_cut_right(&plate, 32), count_text((uint64_t)left).text, TEXT_STRONG(ALIGN_RIGHT));
    Rect bar = rect_inset(plate, 0, 10);
    ui_box(ui, bar, (BoxStyle){.color = COLOR_RAISED, .radius = 5});
    bar.width *= (float)left / FULL_HEALTH;
    ui_box(ui, bar,
           (BoxStyle){.color = left > 60   ? COLOR_GOOD
                               : left > 30 ? COLOR_ACCENT
                                           : COLOR_BAD,
                      .radius = 5});
}

void health_show(Play *play)
{
    static const char *const causes[HARM_COUNT] = {"",
                                                   N_("That brick was deadly."),
                                                   N_("You fell too far."),
                                                   N_("You were hit too hard."),
                                                   N_("A weapon got you."),
                                                   N_("The game did that.")};
    Ui *ui = &play->ui;
    const Vitals own = play->health.own;
    const float flash = vitals_are_dead(own)
                            ? 1
                            : 1 - (float)(play->now - play->health.hurt_at) / NS_PER_SECOND / FLASH_SECONDS;
    if (own.lost && flash > 0)
        show_red_edges(ui, flash);
    const bool is_armed =
        fighting_is_armed(play) && !(matching_bars_building(play) && arms_are_empty(&play->fighting.arms));
    if ((own.lost || is_armed) && !vitals_are_dead(own))
        show_bar(ui, FULL_HEALTH - own.lost, is_armed);
    if (!vitals_are_dead(own))
        return;
    Rect plate = {(ui->width - 320) / 2, ui->height - 130, 320, 76};
    ui_plate(ui, plate);
    ui_text(ui, rect_moved(rect_cut_top(&plate, 42), 0, 4), _("You fell to pieces"),
            TEXT_TITLE(ALIGN_CENTRE));
    ui_text(ui, rect_moved(plate, 0, -4),
            match_view_standing(&play->replica.match, play->replica.player).is_out
                ? _("You are out until the next round.")
                : _(causes[own.harm]),
            TEXT_NOTE(ALIGN_CENTRE));
}
