// The panels in the top corners: the world's status, and the figures for those who ask.
#include "base/words.h"
#include "client/dialogs.h"
#include "client/screens.h"

enum { PANEL_WIDTH = 224, ROW_HEIGHT = 18, MOST_ROWS = 10 };

typedef struct {
    char text[96];
    Rgba color;
    float fraction; // of a bar; negative: it has none
} Row;

typedef struct {
    Row items[MOST_ROWS];
    int count;
} Rows;

PRINTF_LIKE(4, 5) static void add_row(Rows *rows, Rgba color, float fraction, const char *format, ...)
{
    Row *row = &rows->items[rows->count++];
    *row = (Row){.color = color, .fraction = fraction};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(row->text, sizeof row->text, format, arguments);
    va_end(arguments);
}

static void add_progress(Rows *rows, const char *verb, float fraction)
{
    if (fraction < 1)
        add_row(rows, COLOR_MUTED, fraction, "%s %d%%", verb, (int)(fraction * 100));
}

static float fraction_of(FileProgress progress)
{
    return progress.size ? (float)progress.done / (float)progress.size : 1;
}

static Rows passing_rows(const Play *play, const ZoneSign *zone)
{
    const Replica *replica = &play->replica;
    const RenderStats *render = &play->statistics.render;
    Rows rows = {0};
    if (play->gauge.lag == LAG_LOSSY)
        add_row(&rows, COLOR_BAD, -1, _("Losing %.0f%% of packets"), (double)play->gauge.traffic.loss * 100);
    else if (play->gauge.lag == LAG_SLOW)
        add_row(&rows, COLOR_ACCENT, -1, _("The connection is slow"));
    if (zone)
        add_row(&rows, zone->may_build ? COLOR_GOOD : COLOR_BAD, -1,
                zone->may_build ? _("In %s") : _("In %s, which is closed"), zone->name);
    if (render->bricks_left_out > 0)
        add_row(&rows, COLOR_BAD, -1, _("%s not drawn"), count_text(render->bricks_left_out).text);
    else if (render->is_coarsened || render->memory_fill > 0.8F)
        add_row(&rows, COLOR_ACCENT, -1, _("Mesh memory is nearly full"));
    if (replica_arrived(replica) < 1)
        add_progress(&rows, _("Fetching"), replica_arrived(replica));
    else
        add_progress(&rows, _("Filling in"), render->meshed);
    if (play->trip.is_scratch)
        add_row(&rows, COLOR_ACCENT, -1, _("A preview: nothing is kept"));
    add_progress(&rows, _("Gallery"), chores_fraction(&play->visit.chores, LANE_TRANSFER));
    add_progress(&rows, _("Download"), fraction_of(transfers_downloaded(&replica->transfers)));
    add_progress(&rows, _("Upload"), fraction_of(replica->transfers.uploaded));
    return rows;
}

static void show_company(Play *play, Rect row)
{
    Ui *ui = &play->ui;
    const size_t count = play->replica.roster.fellows.count;
    char line[64];
    if (play->hosting.port) {
        snprintf(line, sizeof line, _("Hosting on %u"), play->hosting.port);
        ui_text(ui, row, line, (TextStyle){12, WEIGHT_BOLD, COLOR_GOOD, ALIGN_RIGHT});
    } else {
        ping_show(ui, &row,
                  play->gauge.lag == LAG_SILENT ? -1 : (int)lroundf(play->gauge.traffic.round_trip_ms));
    }
    snprintf(line, sizeof line, PLURAL("%zu player", "%zu players", count), count);
    ui_text(ui, row, line, TEXT_SMALL(ALIGN_LEFT));
}

void status_show(Play *play, const ZoneSign *zone)
{
    Ui *ui = &play->ui;
    const Replica *replica = &play->replica;
    const bool is_remote = replica_is_remote(replica), has_company = is_remote || play->hosting.port;
    const Rows rows = passing_rows(play, zone);
    Rect room = {HUD_MARGIN, HUD_MARGIN, PANEL_WIDTH,
                 (float)(35 + ROW_HEIGHT * (1 + has_company + rows.count))};
    ui_plate(ui, room);
    room = rect_inset(room, 12, 7);
    ui_text(ui, rect_cut_top(&room, 21), replica->title, TEXT_STRONG(ALIGN_LEFT));

    const uint64_t count = world_brick_count(replica->world);
    Rect row = rect_cut_top(&room, ROW_HEIGHT);
    char line[64];
    snprintf(line, sizeof line, PLURAL("%s brick", "%s bricks", count), count_text(count).text);
    ui_text(ui, row, line, TEXT_SMALL(ALIGN_LEFT));
    if (replica->is_saving || (replica->has_unsaved_changes && !is_remote))
        ui_text(ui, row, replica->is_saving ? _("Saving…") : _("● Unsaved"),
                (TextStyle){12, WEIGHT_BOLD, COLOR_ACCENT, ALIGN_RIGHT});
    if (has_company)
        show_company(play, rect_cut_top(&room, ROW_HEIGHT));
    for (int i = 0; i < rows.count; i++) {
        const Row *item = &rows.items[i];
        row = rect_cut_top(&room, ROW_HEIGHT);
        if (item->fraction >= 0)
            ui_progress_bar(ui, rect_centred(rect_cut_right(&row, 104), 104, 6), item->fraction);
        ui_text(ui, row, item->text,
                (TextStyle){12, item->fraction < 0 ? WEIGHT_BOLD : WEIGHT_REGULAR, item->color, ALIGN_LEFT});
    }
}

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
