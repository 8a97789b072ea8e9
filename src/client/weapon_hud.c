// What the head-up display shows of weapons: the belt, ammunition, the sights, hits and defeats.
#include "base/words.h"
#include "client/dialogs.h"
#include "client/figure_props.h"
#include "client/screens.h"
#include "platform/clock.h"

enum {
    SLOT_SIZE = 54,
    SLOT_GAP = 4,
    BAR_PADDING = 6,
    BELT_WIDTH = BELT_SLOTS * (SLOT_SIZE + SLOT_GAP) - SLOT_GAP + 2 * BAR_PADDING
};
#define FEED_SECONDS 6.0F

// From its side, and tipped so that a long one fills the square.
void bits_show(Ui *ui, Rect square, const FigureBit *bits)
{
    const Bounds bounds = bits_bounds(bits);
    const Vec3 middle = vec3_lerp(bounds.min, bounds.max, 0.5F), size = vec3_sub(bounds.max, bounds.min);
    const float tip = size.x > 1.8F * size.z   ? -0.6F
                      : size.z > 1.8F * size.x ? 0.7F
                                               : 0,
                scale = float_min(square.width * (tip != 0 ? 1.05F : 0.8F) / float_max(size.x, size.z), 0.9F);
    for (const FigureBit *bit = bits; bit->half.x; bit++) {
        const float x = scale * ((float)bit->centre.x - middle.x),
                    y = scale * (middle.z - (float)bit->centre.z);
        const Rect box = rect_centred(square, float_max(2 * scale * (float)bit->half.x, 1),
                                      float_max(2 * scale * (float)bit->half.z, 1));
        ui_box(ui, rect_moved(box, x * cosf(tip) - y * sinf(tip), x * sinf(tip) + y * cosf(tip)),
               (BoxStyle){.color = rgba_mix(rgba_of(rgb_hex(bit->color), 255), COLOR_WHITE, 0.25F),
                          .radius = bit->flags & BIT_ROUND && bit->roll == 90 ? box.width / 2 : 0.6F,
                          .angle = tip + radians((float)bit->pitch)});
    }
}

static void show_belt(Play *play, Rect bar)
{
    Ui *ui = &play->ui;
    const Arms *arms = &play->fighting.arms;
    ui_plate(ui, bar);
    for (int i = 0; i < BELT_SLOTS; i++) {
        const Rect slot = rect_cell(rect_inset(bar, BAR_PADDING, BAR_PADDING), BELT_SLOTS, 1, SLOT_GAP, i);
        char key[KEYS_TEXT_BYTES];
        ui_tile(ui, slot, i == arms->slot);
        if (arms->slots[i].weapon)
            bits_show(ui, rect_moved(rect_inset(slot, 4, 4), 1, 2), weapon_at(arms->slots[i].weapon)->bits);
        keymap_some_keys(&play->preferences.keymap, ACTION_SLOT, i, i + 1, key);
        ui_text(ui, (Rect){slot.x + 5, slot.y + 4, slot.width - 8, 12}, key,
                (TextStyle){11, WEIGHT_BOLD, i == arms->slot ? COLOR_ACCENT : COLOR_MUTED, ALIGN_LEFT});
    }
}

static void show_ammunition(Play *play, Rect plate, const Weapon *weapon)
{
    Ui *ui = &play->ui;
    const Arms *arms = &play->fighting.arms;
    const Armament *held = &arms->slots[arms->slot];
    char count[32] = "";
    if (weapon->ammo)
        snprintf(count, sizeof count, "%d / %d", held->loaded, arms->reserve[weapon->ammo]);
    else if (weapon->magazine)
        snprintf(count, sizeof count, "× %d", held->loaded);
    ui_plate(ui, plate);
    plate = rect_inset(plate, 10, 0);
    ui_text(ui, rect_cut_right(&plate, *count ? 92 : 0), count,
            (TextStyle){17, WEIGHT_BOLD, held->loaded ? COLOR_TEXT : COLOR_BAD, ALIGN_RIGHT});
    ui_text(ui, plate, armament_title(held), TEXT_BODY(ALIGN_LEFT));
}

static void show_meter(Ui *ui, float share, Rgba color, const char *title)
{
    Rect bar = rect_moved(rect_centred(ui_screen(ui), 72, 5), 0, 44);
    ui_box(ui, rect_inset(bar, -1, -1), (BoxStyle){.color = {0, 0, 0, 140}, .radius = 3});
    const Rect words = rect_moved(rect_centred(bar, 200, 18), 0, 16);
    ui_text(ui, rect_moved(words, 1, 1), title, (TextStyle){13, WEIGHT_BOLD, {0, 0, 0, 170}, ALIGN_CENTRE});
    ui_text(ui, words, title, (TextStyle){13, WEIGHT_BOLD, COLOR_WHITE, ALIGN_CENTRE});
    bar.width *= float_clamp(share, 0, 1);
    ui_box(ui, bar, (BoxStyle){.color = color, .radius = 2});
}

static void show_state(Play *play, const Weapon *weapon)
{
    const Arms *arms = &play->fighting.arms;
    const Armament *held = &arms->slots[arms->slot];
    const uint64_t now = fighting_clock(play);
    const bool is_overheated = held->cool_at > now && held->ready_at == held->cool_at;
    if (held->reloaded_at > now)
        show_meter(&play->ui, 1 - (float)(held->reloaded_at - now) / (float)weapon->reload, COLOR_WHITE,
                   weapon->reload > TICKS_PER_SECOND / 2 ? _("Reloading") : "");
    else if (weapon->ammo && !held->loaded && !arms->reserve[weapon->ammo])
        show_meter(&play->ui, 0, COLOR_BAD, _("No ammunition"));
    else if (fighting_charge(play) > 0)
        show_meter(&play->ui, fighting_charge(play), fighting_charge(play) < 1 ? COLOR_ACCENT : COLOR_GOOD,
                   "");
    else if (armament_heat(held, now) > 0.1F)
        show_meter(&play->ui, armament_heat(held, now), is_overheated ? COLOR_BAD : COLOR_ACCENT,
                   is_overheated ? _("Too hot") : "");
}

// Four strokes that point at the middle of the screen.
static void show_strokes(Ui *ui, float first_angle, float gap, float length, Rgba color)
{
    for (int i = 0; i < 4; i++) {
        const float angle = first_angle + (float)i * PI / 2, away = gap + length / 2;
        const Rect stroke =
            rect_moved(rect_centred(ui_screen(ui), length, 2), away * cosf(angle), away * sinf(angle));
        ui_box(ui, rect_inset(stroke, -1, -1),
               (BoxStyle){.color = {0, 0, 0, color.a / 3}, .radius = 2, .angle = angle});
        ui_box(ui, stroke, (BoxStyle){.color = color, .radius = 1, .angle = angle});
    }
}

static void show_sights(Play *play, const Weapon *weapon)
{
    Ui *ui = &play->ui;
    const float zoom = fighting_zoom(play),
                half_view =
                    tanf(radians((float)play->preferences.values[PREFERENCE_FIELD_OF_VIEW]) / 2) / zoom;
    if (zoom >= SCOPE_ZOOM) {
        const float outer = hypotf(ui->width, ui->height);
        ui_box(ui, rect_centred(ui_screen(ui), outer, outer),
               (BoxStyle){
                   .color = {6, 8, 12, 245}, .radius = outer / 2, .border = (outer - 0.9F * ui->height) / 2});
        show_strokes(ui, 0, 14, 0.45F * ui->height, (Rgba){6, 8, 12, 220});
    } else if (weapon->strike != STRIKE_HEALING) {
        show_strokes(ui, 0,
                     5 + tanf(radians(weapon->spread)) / half_view * ui->height / 2 + 4 * play->figure.stroke,
                     7, COLOR_WHITE);
    }
}

void weapon_hud_show(Play *play)
{
    const Weapon *weapon = fighting_weapon(play);
    const Rect bar = {(play->ui.width - BELT_WIDTH) / 2, play->ui.height - HUD_MARGIN - QUICKBAR_HEIGHT,
                      BELT_WIDTH, QUICKBAR_HEIGHT};
    if (weapon) {
        show_sights(play, weapon);
        show_state(play, weapon);
        show_ammunition(play, (Rect){bar.x + bar.width - 250, bar.y - 36, 250, 30}, weapon);
    }
    if (!arms_are_empty(&play->fighting.arms) || !play->replica.match.mode.is_on)
        show_belt(play, bar);
}

// From 1 at that moment to 0 so many seconds later.
static float freshness(const Play *play, int64_t at, float seconds)
{
    return at ? float_max(1 - (float)(play->now - at) / NS_PER_SECOND / seconds, 0) : 0;
}

static void show_feed(Play *play)
{
    Ui *ui = &play->ui;
    for (int i = 0; i < FEED_LINES; i++) {
        const FeedLine *line = &play->fray_view.feed[i];
        const TextStyle style = {13, line->is_own ? WEIGHT_BOLD : WEIGHT_REGULAR,
                                 line->is_own ? COLOR_ACCENT : COLOR_TEXT, ALIGN_LEFT};
        ui->opacity = float_min(8 * freshness(play, line->at, FEED_SECONDS), 1);
        if (ui->opacity == 0)
            break;
        const float width = float_min(ceilf(ui_text_width(ui, line->text, style)) + 21, 420);
        const Rect plate = {ui->width - HUD_MARGIN - width, 210 + 28 * (float)i, width, 24};
        ui_plate(ui, plate);
        ui_text(ui, rect_inset(plate, 10, 0), line->text, style);
    }
    ui->opacity = 1;
}

// A hit is marked faintly at once, and in full when the server agrees.
void weapon_hud_show_news(Play *play)
{
    Ui *ui = &play->ui;
    const FrayView *view = &play->fray_view;
    const float hit = float_max(freshness(play, view->hit_at, 0.3F),
                                0.5F * freshness(play, view->touched_at, 0.25F)),
                defeat = freshness(play, view->defeated_at, 0.7F),
                hurt = freshness(play, view->hurt_at, 1.2F);
    if (defeat > 0)
        show_strokes(ui, PI / 4, 9, 14, (Rgba){255, 70, 50, (uint8_t)(255 * float_min(2 * defeat, 1))});
    else if (hit > 0)
        show_strokes(ui, PI / 4, 8, 9, (Rgba){255, 255, 255, (uint8_t)(255 * float_min(2 * hit, 1))});
    if (hurt > 0) {
        const Vec3 way = vec3_sub(view->hurt_from, play->player.position);
        const float bearing = atan2f(way.y, way.x) - play->controls.yaw;
        ui_box(ui, rect_moved(rect_centred(ui_screen(ui), 70, 8), 120 * sinf(bearing), -120 * cosf(bearing)),
               (BoxStyle){.color = {230, 40, 30, (uint8_t)(230 * hurt)}, .radius = 4, .angle = bearing});
    }
    show_feed(play);
}
