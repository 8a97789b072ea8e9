// The panel in the top left corner: the world, who is in it, and what is under way.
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
