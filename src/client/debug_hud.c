// The panels of figures in the top right corner: statistics, the render views' and the traffic's.
#include "base/words.h"
#include "client/dialogs.h"
#include "client/screens.h"

enum { PANEL_WIDTH = 224 };

static Rect right_panel(Ui *ui, int rows)
{
    const Rect panel = {ui->width - HUD_MARGIN - PANEL_WIDTH, HUD_MARGIN, PANEL_WIDTH,
                        (float)(rows * FIGURE_HEIGHT + 16)};
    ui_plate(ui, panel);
    return rect_inset(panel, 12, 8);
}

static Rgba pass_color(RenderPass pass)
{
    const float hue = (float)pass * 2.4F;
    return (Rgba){(uint8_t)(165 + 90 * cosf(hue)), (uint8_t)(165 + 90 * cosf(hue + 2.1F)),
                  (uint8_t)(165 + 90 * cosf(hue + 4.2F)), 255};
}

// A bar for each recent frame, and the passes that take any time.
static void show_passes(Ui *ui, const Statistics *figures, float top)
{
    enum { GRAPH_HEIGHT = 64 };
    const uint32_t count = figures->graphed < GRAPHED_FRAMES ? figures->graphed : GRAPHED_FRAMES;
    float means[RENDER_PASS_COUNT] = {0}, whole = 0;
    int rows = 0;
    for (RenderPass pass = 0; pass < RENDER_PASS_COUNT; pass++) {
        for (uint32_t i = 0; i < count; i++)
            means[pass] += figures->pass_ms[i][pass] / (float)count;
        whole += means[pass];
    }
    for (RenderPass pass = 0; pass < RENDER_PASS_COUNT; pass++)
        rows += means[pass] > whole / 200;
    Rect room = {ui->width - HUD_MARGIN - PANEL_WIDTH, top, PANEL_WIDTH,
                 (float)(GRAPH_HEIGHT + 22 + rows * FIGURE_HEIGHT)};
    ui_plate(ui, room);
    room = rect_inset(room, 12, 8);
    const Rect graph = rect_cut_top(&room, GRAPH_HEIGHT);
    for (uint32_t i = 0; i < count; i++) {
        Rect bar = rect_cell(graph, GRAPHED_FRAMES, 1, 1, (int)(GRAPHED_FRAMES - 1 - i));
        for (RenderPass pass = 0; pass < RENDER_PASS_COUNT; pass++) {
            const float height = figures->pass_ms[(figures->graphed - 1 - i) % GRAPHED_FRAMES][pass] /
                                 (1.6F * whole + 1e-3F) * GRAPH_HEIGHT;
            if (height > 0.2F && bar.height > 0)
                ui_box(ui, rect_cut_bottom(&bar, float_min(height, bar.height)),
                       (BoxStyle){.color = pass_color(pass)});
        }
    }
    rect_cut_top(&room, 6);
    for (RenderPass pass = RENDER_PASS_COUNT; pass-- > 0;) {
        if (!(means[pass] > whole / 200))
            continue;
        Rect row = rect_cut_top(&room, FIGURE_HEIGHT);
        ui_dot(ui, rect_moved(rect_cut_left(&row, 15), -3, 0), 9, pass_color(pass));
        figure_show(ui, &row, _(render_pass_title(pass)), "%.1f ms", (double)means[pass]);
    }
}

void render_view_show(Play *play)
{
    Ui *ui = &play->ui;
    const RenderStats *stats = &play->statistics.render;
    Rect room = right_panel(ui, 5);
    if (play->render_view == RENDER_VIEW_LIGHTS) {
        figure_show(ui, &room, _("Lights"), "%s", count_text(play->lamp_view.emitters.lamps.count).text);
        figure_show(ui, &room, _("Most overlaps"), "%u", play->lamp_view.most_overlaps);
        figure_show(ui, &room, _("Mean overlaps"), "%.1f", play->lamp_view.mean_overlaps);
        figure_show(ui, &room, _("In view, once merged"), "%s", count_text(stats->lamps_shown).text);
        figure_show(ui, &room, _("With shadows"), "%s", count_text(stats->lamp_shadows).text);
        return;
    }
    figure_show(ui, &room, _("Clusters"), "%s", count_text(stats->clusters).text);
    figure_show(ui, &room, _("Different meshes"), "%s", count_text(stats->meshes).text);
    figure_show(ui, &room, _("Quads stored"), "%s", count_text(stats->quads_stored).text);
    figure_show(ui, &room, _("Draws"), "%s", count_text(stats->draws).text);
    figure_show(ui, &room, _("Of the mesh memory"), "%.0f%%", (double)stats->memory_fill * 100);
}

void statistics_show(Play *play)
{
    Ui *ui = &play->ui;
    const Statistics *figures = &play->statistics;
    const Vec3 at = play->player.position;
    Rect room = right_panel(ui, 8);
    figure_show(ui, &room, _("Frames a second"), "%.1f", (double)figures->frames_per_second);
    figure_show(ui, &room, _("Updates a second"), "%.0f", (double)figures->updates_per_second);
    figure_show(ui, &room, _("Frame time"), "%.1f ms", (double)figures->frame_milliseconds);
    figure_show(ui, &room, _("Quads drawn"), "%s", count_text(figures->render.quads_drawn).text);
    figure_show(ui, &room, _("Quads stored"), "%s", count_text(figures->render.quads_stored).text);
    figure_show(ui, &room, _("Draw calls"), "%s", count_text(figures->render.draw_calls).text);
    figure_show(ui, &room, _("Mesh memory"), "%.1f MiB", (double)figures->render.gpu_bytes / (1 << 20));
    figure_show(ui, &room, _("Position"), "%ld, %ld, %ld", lroundf(at.x), lroundf(at.y), lroundf(at.z));
    show_passes(ui, figures, room.y + 14);
}

void traffic_show(Play *play)
{
    Ui *ui = &play->ui;
    const Gauge *gauge = &play->gauge;
    const PredictionStats guesses = movement_stats(play->replica.movement);
    Rect room = right_panel(ui, 7 + PULSE_KIND_COUNT);
    ui_text(ui, rect_cut_top(&room, FIGURE_HEIGHT), _("Arriving, each second"),
            (TextStyle){12, WEIGHT_BOLD, COLOR_TEXT, ALIGN_LEFT});
    for (int kind = 0; kind < PULSE_KIND_COUNT; kind++) {
        Rect row = rect_cut_top(&room, FIGURE_HEIGHT);
        ui_dot(ui, rect_moved(rect_cut_left(&row, 15), -3, 0), 9, rgba_of(pulse_color(kind), 255));
        figure_show(ui, &row, pulse_title(kind), "%.0f", (double)gauge->rates[kind]);
    }
    figure_show(ui, &room, _("Received"), "%.1f kbit/s", (double)gauge->bytes_in / 125);
    figure_show(ui, &room, _("Sent"), "%.1f kbit/s", (double)gauge->bytes_out / 125);
    figure_show(ui, &room, _("Round trip"), "%.0f ms", (double)gauge->traffic.round_trip_ms);
    figure_show(ui, &room, _("Packets lost"), "%.1f%%", (double)gauge->traffic.loss * 100);
    figure_show(ui, &room, _("Unanswered edits"), "%zu", mirror_unanswered(play->replica.mirror));
    figure_show(ui, &room, _("Moves corrected"), _("%s of %s"), count_text(guesses.corrections).text,
                count_text(guesses.checks).text);
}
