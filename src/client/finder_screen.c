// The finder: every entity as a tree, what can be done to one, and the water's level.
#include "base/words.h"
#include "client/dialogs.h"
#include "client/screens.h"
#include "ui/widgets.h"
#include "world/water.h"

#include <stdio.h>

enum { PANEL_WIDTH = 440, ROW_HEIGHT = 26, INDENT = 16, MOST_INDENTS = 8, WATER_STEP = 20 };

void finder_screen_prepare(Play *play)
{
    play->browsing.finding.revision = 0;
}

static void follow_world(Finding *finding, const World *world)
{
    if (finding->revision == world_revision(world) + 1)
        return;
    finding->revision = world_revision(world) + 1;
    entity_tree(world, &finding->rows);
    finding->list.chosen = int_max(int_min(finding->list.chosen, (int)finding->rows.count - 1), 0);
    for (size_t i = 0; i < finding->rows.count; i++)
        finding->list.chosen =
            finding->rows.items[i].index == finding->chosen ? (int)i : finding->list.chosen;
}

static void show_row(Play *play, Rect rect, EntityRow row)
{
    Ui *ui = &play->ui;
    const Entity *entity = world_entity(play->replica.world, row.index);
    char title[ENTITY_TITLE_BYTES], note[64];
    entity_title(play->replica.world, entity, title);
    snprintf(note, sizeof note, _("%s · %.0f studs away"), entity_state_title(entity),
             (double)vec3_length(vec3_sub(entity->pose.position, play->player.position)) / 10);
    rect = rect_inset(rect, 6, 0);
    rect_cut_left(&rect, (float)(INDENT * int_min((int)row.depth, MOST_INDENTS)));
    ui_dot(ui, rect_cut_left(&rect, 18), 8,
           entity->is_frozen   ? (Rgba){90, 200, 255, 255}
           : entity->is_asleep ? COLOR_GOOD
                               : COLOR_BAD);
    ui_text(ui, rect_cut_right(&rect, 170), note, TEXT_SMALL(ALIGN_RIGHT));
    ui_text(ui, rect, title, TEXT_BODY(ALIGN_LEFT));
}

static void go_to(Play *play, const Entity *entity)
{
    const Bounds bounds =
        bounds_moved(bounds_of(entity_box(play->replica.world, entity)), entity_pose(entity));
    char line[96];
    snprintf(line, sizeof line, "/tp %.0f %.0f %.0f", (double)(bounds.min.x + bounds.max.x) / 2,
             (double)(bounds.min.y + bounds.max.y) / 2, (double)bounds.max.z + 1);
    replica_say(&play->replica, line);
    play_open(play, SCREEN_PLAYING);
}

static void show_actions(Play *play, Rect first, Rect second, const Entity *entity)
{
    Ui *ui = &play->ui;
    if (ui_button(ui, row_part(first, 3, 0), entity->is_frozen ? _("Thaw") : _("Freeze")))
        manipulating_send(play, (Handling){HANDLE_FREEZE, .entity = entity->index});
    if (ui_button(ui, row_part(first, 3, 1), _("Send home")))
        manipulating_send(play, (Handling){HANDLE_HOME, .entity = entity->index});
    if (ui_button(ui, row_part(first, 3, 2), _("Go there")))
        go_to(play, entity);
    if (ui_button(ui, row_part(second, 3, 0), _("Settings")))
        applying_open_entity(play, entity->index);
    if (ui_danger_button(ui, row_part(second, 3, 1), _("Delete")))
        manipulating_send(play, (Handling){HANDLE_DELETE, .entity = entity->index});
}

static void show_water(Play *play, Rect row)
{
    Ui *ui = &play->ui;
    const int level = (int)world_water_level(play->replica.world);
    char text[64];
    snprintf(text, sizeof text, level ? _("Water: %d high") : _("No water"), level);
    ui_text(ui, row_part(row, 3, 0), text, TEXT_BODY(ALIGN_LEFT));
    if (!replica_may(&play->replica, PERMISSION_ENVIRONMENT))
        return;
    int step = -ui_button(ui, row_part(row, 3, 1), _("Lower"));
    step += ui_button(ui, row_part(row, 3, 2), _("Raise"));
    snprintf(text, sizeof text, "/water %d", int_max(level + step * WATER_STEP, 0));
    if (step)
        replica_say(&play->replica, text);
}

void finder_screen(Play *play)
{
    Ui *ui = &play->ui;
    Finding *finding = &play->browsing.finding;
    follow_world(finding, play->replica.world);
    Rect screen = rect_inset(ui_screen(ui), HUD_MARGIN, HUD_MARGIN),
         room = rect_cut_right(&screen, PANEL_WIDTH);
    ui_plate(ui, room);
    room = rect_inset(room, 16, 14);
    ui_text(ui, rect_cut_top(&room, 40), _("What moves"), TEXT_TITLE(ALIGN_LEFT));
    const Rect last = footer_row(&room), actions = footer_row(&room), water = footer_row(&room);
    const ListView view = ui_list(ui, room, &finding->list, (int)finding->rows.count, ROW_HEIGHT,
                                  _("Nothing yet. Place a chassis, or a machine."));
    for (int i = view.first; i < view.end; i++)
        show_row(play, list_row(&view, i), finding->rows.items[i]);
    finding->chosen = finding->rows.count ? finding->rows.items[finding->list.chosen].index : 0;
    show_water(play, water);
    if (finding->chosen)
        show_actions(play, actions, last, world_entity(play->replica.world, finding->chosen));
    if (ui_button(ui, row_part(last, 3, 2), _("Done")))
        screen_back(play);
}
