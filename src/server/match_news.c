#include "server/match_news.h"

#include "game/match.h"

enum { STANDINGS_TICKS = 15, WIDGET_TICKS = 6 }; // between two messages, at least

static void tell_widgets(const Server *server, const Client *client)
{
    Message message = {.kind = MESSAGE_WIDGETS};
    array_copy(&message.widgets, &server->game->widgets);
    for (size_t i = 0; i < client->member->widgets.count; i++)
        array_push(&message.widgets, client->member->widgets.items[i]);
    server_send(server, client, &message);
    array_free(&message.widgets);
}

// Where nobody plays a game or keeps a score, joining costs no message.
static bool is_worth_telling(const Game *game)
{
    bool is_worth = game->mode.is_on || game->round.column_count > COLUMNS_BUILT_IN;
    for (size_t i = 0; !is_worth && i < game->characters.count; i++) {
        const Standing *standing = &game->characters.items[i]->standing;
        is_worth = standing->disguise || memcmp(&standing->scores, &(Scores){0}, sizeof(Scores)) != 0;
    }
    return is_worth;
}

static void tell(const Server *server, Client *client, Standings *standings)
{
    Game *game = server->game;
    const uint64_t turn = game->tick + client->member->id,
                   widgets = game->widgets_revision + client->member->widgets_revision;
    const bool is_anew = client->told_match.world != server->world_number + 1;
    if (is_anew || client->told_match.mode != game->mode_revision) {
        const Mode usual = mode_default();
        client->told_match.has_mode |= !modes_equal(&game->mode, &usual);
        if (client->told_match.has_mode)
            server_send(server, client, &(Message){.kind = MESSAGE_MODE, .mode = &game->mode});
    }
    if (is_anew || client->told_match.phase != game->round.phase ||
        (client->told_match.standings != game->standings_revision && turn % STANDINGS_TICKS == 0)) {
        client->told_match.has_standings |= is_worth_telling(game);
        if (client->told_match.has_standings && !standings->round.column_count)
            *standings = game_standings(game);
        if (client->told_match.has_standings)
            server_send(server, client, &(Message){.kind = MESSAGE_STANDINGS, .standings = standings});
        client->told_match.standings = game->standings_revision;
    }
    if (widgets && (is_anew || (client->told_match.widgets != widgets && turn % WIDGET_TICKS == 0))) {
        tell_widgets(server, client);
        client->told_match.widgets = widgets;
    }
    client->told_match.world = server->world_number + 1;
    client->told_match.mode = game->mode_revision;
    client->told_match.phase = game->round.phase;
}

void match_news_tick(Server *server)
{
    const Game *game = server->game;
    Standings standings = {0};
    for (size_t i = 0; i < server->clients.count; i++)
        if (server->clients.items[i]->member)
            tell(server, server->clients.items[i], &standings);
    array_free(&standings.rows);
    for (const News *news = game->news.items; news < array_end(&game->news); news++)
        if (news->kind == NEWS_ROUND || news->kind == NEWS_ROUND_END)
            server_log(server, "Game", "round %u %s%s", news->number,
                       news->kind == NEWS_ROUND ? "begins" : "is over: ", news->text);
}
