#include "game/scripting.h"

#include "game/records.h"

Err game_edit_by_script(Game *game, const Member *actor, Edit *edit, EditManner manner, Error *error)
{
    for (uint32_t i = 0, name = EDIT_FIRST_NAME; i < edit->steps.count; i++)
        if (edit->steps.items[i].kind == STEP_ADD)
            edit->steps.items[i].id = name++;
    number_new_things(game->world, edit);
    return edit->steps.count
               ? game_commit(game, &(Act){actor, DEED_EDIT, PERMISSION_SCRIPTS, .manner = manner}, edit,
                             error)
               : ERR_NONE;
}

void entity_make_passing(Entity *entity, float seconds)
{
    entity->spawn_instance = SPAWNER_OF_SCRIPTS;
    entity->life_span = seconds;
}

static Widget *find_in(const WidgetList *list, const char *id)
{
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->items[i].id, id) == 0)
            return &list->items[i];
    return NULL;
}

Err widget_show(Game *game, Member *viewer, const Widget *widget, Error *error)
{
    WidgetList *list = viewer ? &viewer->widgets : &game->widgets;
    Widget *old = find_in(list, widget->id);
    if (!old && list->count == MOST_WIDGETS)
        return error_set(error, ERR_LIMIT, "a screen holds at most %d things", MOST_WIDGETS);
    *(viewer ? &viewer->widgets_revision : &game->widgets_revision) += !old || !widgets_equal(old, widget);
    if (old)
        *old = *widget;
    else
        array_push(list, *widget);
    return ERR_NONE;
}

static void hide_matching(Game *game, Member *viewer, const char *id, size_t length)
{
    WidgetList *list = viewer ? &viewer->widgets : &game->widgets;
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++)
        if (strncmp(list->items[i].id, id, length) != 0)
            list->items[kept++] = list->items[i];
    *(viewer ? &viewer->widgets_revision : &game->widgets_revision) += kept != list->count;
    list->count = kept;
}

void widget_hide(Game *game, Member *viewer, const char *id)
{
    hide_matching(game, viewer, id, strlen(id) + 1);
}

void widgets_hide_all(Game *game, const char *id_prefix)
{
    for (size_t i = 0; i <= game->members.count; i++)
        hide_matching(game, i ? game->members.items[i - 1] : NULL, id_prefix, strlen(id_prefix));
}

Err widget_press(Game *game, Member *viewer, const char *id, int64_t choice, Error *error)
{
    const Widget *own = find_in(&viewer->widgets, id), *widget = own ? own : find_in(&game->widgets, id);
    const bool is_a_dialog = own && own->kind == WIDGET_DIALOG;
    if (!widget || (widget->kind != WIDGET_BUTTON && !is_a_dialog))
        return error_set(error, ERR_MISSING, "that is no longer on your screen");
    if (choice < 0 || (choice && (choice > MOST_CHOICES || !*widget->choices[choice - 1])))
        return error_set(error, ERR_INVALID, "there is no such choice");
    game_report(game, (News){NEWS_PRESS, viewer->id, (uint32_t)choice, .text = NULL}, id);
    if (is_a_dialog)
        widget_hide(game, viewer, id);
    return ERR_NONE;
}
