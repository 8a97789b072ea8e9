// One item of a gallery: taking it, walking through it, voting and commenting.
#include "base/words.h"
#include "client/dialogs.h"
#include "client/screens.h"

enum { PICTURE_SIZE = 300, SMALL_BUTTON = 36, COMMENT_HEIGHT = 76 };

static bool is_own(const Visit *visit, const GalleryAuthor *author)
{
    return *author->key.text && strcmp(author->key.text, visit->own_key.text) == 0;
}

// Anybody can take any name, so the start of their key goes with it.
static void show_author(Ui *ui, Rect row, const GalleryAuthor *author)
{
    const TextStyle style = {13, WEIGHT_BOLD, COLOR_ACCENT, ALIGN_LEFT};
    char start[9];
    snprintf(start, sizeof start, "%.8s", author->key.text);
    ui_text(ui, rect_cut_left(&row, float_min(ui_text_width(ui, author->name, style) + 8, row.width - 80)),
            author->name, style);
    ui_text(ui, row, start, (TextStyle){12, WEIGHT_REGULAR, COLOR_FAINT, ALIGN_LEFT});
}

static void show_facts(Play *play, Rect room)
{
    Ui *ui = &play->ui;
    const GalleryItem *item = &play->visit.item;
    thumbnail_show(play, rect_cut_top(&room, PICTURE_SIZE), item);
    rect_cut_top(&room, BUTTON_GAP);
    const Rect votes = rect_cut_top(&room, SMALL_BUTTON);
    char score[32];
    snprintf(score, sizeof score, "%lld", (long long)item->score);
    ui_text(ui, row_part(votes, 3, 1), score, (TextStyle){20, WEIGHT_BOLD, COLOR_TEXT, ALIGN_CENTRE});
    for (int vote = 1; vote >= -1; vote -= 2)
        if (ui_tab(ui, row_part(votes, 3, 1 - vote), vote > 0 ? "▲" : "▼", item->own_vote == vote))
            visit_vote(play, item->own_vote == vote ? 0 : vote);
    rect_cut_top(&room, BUTTON_GAP);
    figure_show(ui, &room, _(exhibit_kind_name(exhibit_kind_find(item->kind)).title),
                _("version %lld, %s KiB"), (long long)item->version,
                count_text((uint64_t)(item->bytes + 1023) / 1024).text);
    figure_show(ui, &room, _("Downloads"), "%s", count_text((uint64_t)item->downloads).text);
    if (item->bricks)
        figure_show(ui, &room, _("Bricks"), "%s", count_text((uint64_t)item->bricks).text);
    if (item->scripts)
        figure_show(ui, &room, _("Scripts"), "%lld", (long long)item->scripts);
}

static void show_comments(Play *play, Rect room)
{
    Ui *ui = &play->ui;
    Visit *visit = &play->visit;
    Rect row = rect_cut_bottom(&room, FIELD_HEIGHT);
    rect_cut_bottom(&room, BUTTON_GAP);
    const ListView view = ui_list(ui, room, &visit->comment_list, (int)visit->comments.count, COMMENT_HEIGHT,
                                  _("Nobody has commented yet."));
    for (int i = view.first; i < view.end; i++) {
        const GalleryComment *comment = &visit->comments.items[i];
        Rect cell = rect_inset(list_row(&view, i), 10, 4);
        if (is_own(visit, &comment->author) &&
            ui_button(ui, rect_centred(rect_cut_right(&cell, 90), 84, 30), _("Remove")))
            visit_delete_comment(play, comment->id);
        show_author(ui, rect_cut_top(&cell, 20), &comment->author);
        ui_paragraph(ui, cell, comment->text, (TextStyle){13, WEIGHT_REGULAR, COLOR_TEXT, ALIGN_LEFT});
    }
    const Rect buttons = rect_cut_right(&row, 220);
    rect_cut_right(&row, BUTTON_GAP);
    const bool is_entered =
        ui_field(ui, row, &visit->remark, _("A comment, or why you report it")) == FIELD_ENTERED;
    if (ui_button(ui, row_part(buttons, 2, 0), _("Comment")) || is_entered)
        visit_comment(play);
    if (ui_button(ui, row_part(buttons, 2, 1), _("Report")))
        visit_report(play);
}

static void show_taking(Play *play, Rect row)
{
    static const char *const verbs[EXHIBIT_KIND_COUNT + 1] = {N_("Add to your worlds"),
                                                              N_("Put in the quickbar"),
                                                              N_("Put in the quickbar"),
                                                              N_("Download it"),
                                                              N_("Wear it"),
                                                              N_("Install it"),
                                                              N_("Download it")};
    Ui *ui = &play->ui;
    Visit *visit = &play->visit;
    const ExhibitKind kind = exhibit_kind_find(visit->item.kind);
    if (transfer_show(play, row))
        return;
    if (ui_button(ui, row_part(row, 2, 0), _(verbs[kind])))
        visit_take(play);
    row = row_part(row, 2, 1);
    if (play->trip.is_scratch && visit->previewed.id == visit->item.id) {
        if (ui_button(ui, row, _("Leave the preview")))
            play_leave(play, WISH_GO_HOME);
    } else if (exhibit_is_built(kind)) {
        if (ui_button(ui, row, _("Walk through it")))
            visit_preview(play);
    } else if (*visit->taken_mode && play->replica.world && !replica_is_remote(&play->replica) &&
               ui_button(ui, row, _("Play here"))) {
        say_with_word(play, "/mode use", visit->taken_mode, "");
        play_open(play, SCREEN_PLAYING);
    }
}

static void show_keeping(Play *play, Rect row)
{
    Ui *ui = &play->ui;
    Visit *visit = &play->visit;
    if (is_own(visit, &visit->item.author)) {
        if (ui_button(ui, row_part(row, 3, 0), _("New version…")))
            offering_begin(play, &visit->item);
        if (ui_danger_button(ui, row_part(row, 3, 1),
                             visit->asks_to_delete ? _("Delete for good") : _("Delete…")) &&
            !(visit->asks_to_delete ^= true))
            visit_delete_item(play);
    }
    if (ui_button(ui, row_part(row, 3, 2), _("Back")))
        screen_back(play);
}

void item_screen(Play *play)
{
    Ui *ui = &play->ui;
    const GalleryItem *item = &play->visit.item;
    Rect room = ui_dialog(ui, item->title, 1000, 560);
    Rect footer = footer_row(&room);
    problem_show(ui, rect_cut_bottom(&room, PROBLEM_HEIGHT), &play->visit.problem);
    show_taking(play, rect_cut_left(&footer, 440));
    show_facts(play, rect_cut_left(&room, PICTURE_SIZE));
    rect_cut_left(&room, 24);
    show_author(ui, rect_cut_top(&room, 20), &item->author);
    ui_text(ui, rect_cut_top(&room, *item->tags ? 22 : 0), item->tags, TEXT_SMALL(ALIGN_LEFT));
    const Rect most = {room.x, room.y, room.width, 200};
    ui_paragraph(
        ui,
        rect_cut_top(&room, float_min(ui_paragraph_height(ui, most, item->description, TEXT_BODY(ALIGN_LEFT)),
                                      most.height) +
                                16),
        item->description, TEXT_BODY(ALIGN_LEFT));
    show_comments(play, room);
    show_keeping(play, rect_cut_right(&footer, 480));
}
