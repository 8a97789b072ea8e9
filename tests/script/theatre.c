#include "theatre.h"

#include "base/hash.h"
#include "script/games.h"

#include <stdio.h>

static void keep_line(void *context, const char *script, Uuid author, const char *text)
{
    (void)script;
    (void)author;
    Buffer *said = &((Theatre *)context)->said;
    said->count -= said->count > 0;
    write_bytes(said, "\n", said->count > 0);
    write_bytes(said, text, strlen(text) + 1);
}

static void keep_fault(void *context, const char *script, Uuid author, const char *text)
{
    Theatre *theatre = context;
    snprintf(theatre->fault, sizeof theatre->fault, "%s", text);
    keep_line(context, script, author, text);
    if (!theatre->expects_faults && strcmp(script, "console") != 0)
        fail_msg("%s", text);
}

static void keep_chat(void *context, PlayerId listener, const char *text)
{
    (void)listener;
    keep_line(context, "", CONSOLE, text);
}

Theatre *theatre_open(World *world)
{
    Theatre *theatre = NEW(Theatre);
    theatre->game = game_create(world ? world : world_create(), NULL, 0);
    theatre->scripts =
        scripts_create(theatre->game, (ScriptOptions){keep_line, keep_fault, keep_chat, .context = theatre});
    scripts_follow_world(theatre->scripts, CONSOLE);
    return theatre;
}

Theatre *theatre_of_game(const char *key)
{
    World *world = NULL;
    assert_ok(stock_game_world(stock_game_find(key, NULL), 1, &world, &error));
    return theatre_open(world);
}

void theatre_close(Theatre *theatre)
{
    scripts_destroy(theatre->scripts);
    game_destroy(theatre->game);
    array_free(&theatre->said);
    free(theatre);
}

void theatre_run(Theatre *theatre, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        game_tick(theatre->game);
        scripts_tick(theatre->scripts);
    }
}

void theatre_start(Theatre *theatre, const char *source)
{
    theatre->said.count = 0;
    *theatre->fault = 0;
    (void)!scripts_start(theatre->scripts, "test", (Bytes){(const uint8_t *)source, strlen(source)}, CONSOLE,
                         NULL);
}

const char *theatre_said(const Theatre *theatre)
{
    return theatre->said.count ? (const char *)theatre->said.items : "";
}

const char *theatre_ask(Theatre *theatre, const char *format, ...)
{
    char line[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    theatre->said.count = 0;
    scripts_evaluate(theatre->scripts, NULL, line);
    return theatre_said(theatre);
}

Member *theatre_join(Theatre *theatre, const char *name)
{
    Member *member = NULL;
    assert_ok(game_join(theatre->game, (Uuid){{1, (uint32_t)hash_text(name)}}, name, &member, &error));
    return member;
}

void theatre_set(Theatre *theatre, const char *team, const char *key, const char *value)
{
    Mode mode = theatre->game->mode;
    TeamId id = 0;
    if (team && mode_find_team(&mode, team, &id, NULL)) {
        assert_ok(mode_add_team(&mode, team, &error));
        id = (TeamId)mode.team_count;
    }
    const ModeField *field = mode_field_find(team ? team_fields() : mode_fields(), key, NULL);
    assert_non_null(field);
    assert_ok(mode_field_set(team ? (void *)&mode.teams[id] : &mode, field, value, &error));
    assert_ok(game_set_mode(theatre->game, NULL, &mode, &error));
}

const Widget *widget_called(const WidgetList *widgets, const char *id)
{
    for (size_t i = 0; i < widgets->count; i++)
        if (strcmp(strchr(widgets->items[i].id, ':') + 1, id) == 0)
            return &widgets->items[i];
    return NULL;
}
