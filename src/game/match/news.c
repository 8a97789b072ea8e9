#include "base/text.h"
#include "game/records.h"

enum { MOST_NEWS = 4096 }; // in a tick

static void forget(News *news)
{
    free(news->text);
    for (int i = 0; i < SCRIPT_GATE_VALUES; i++)
        signal_release(&news->values[i]);
}

void game_report(Game *game, News news, const char *text)
{
    NewsList *fresh = &game->records->match.fresh;
    news.text = text_copy(text ? text : "");
    if (fresh->count < MOST_NEWS)
        array_push(fresh, news);
    else
        forget(&news);
}

void news_free(NewsList *list)
{
    for (size_t i = 0; i < list->count; i++)
        forget(&list->items[i]);
    array_free(list);
}

void news_turn(Game *game)
{
    news_free(&game->news);
    game->news = game->records->match.fresh;
    game->records->match.fresh = (NewsList){0};
}
