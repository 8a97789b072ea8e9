#include "client/play.h"
#include "platform/clock.h"

#include <string.h>

enum { MOST_SHOWN_TEXTS = 32 };

static void take_text(Play *play, const ScreenText *text)
{
    Wiring *wiring = &play->wiring;
    size_t kept = 0;
    for (size_t i = 0; i < wiring->texts.count; i++)
        if (wiring->texts.items[i].text.id != text->id)
            wiring->texts.items[kept++] = wiring->texts.items[i];
    wiring->texts.count = kept;
    if (!*text->text)
        return;
    if (kept == MOST_SHOWN_TEXTS)
        memmove(wiring->texts.items, wiring->texts.items + 1, --wiring->texts.count * sizeof(ShownText));
    array_push(&wiring->texts,
               (ShownText){*text, text->seconds > 0
                                      ? play->now + (int64_t)((double)text->seconds * NS_PER_SECOND)
                                      : 0});
}

void wiring_advance(Play *play)
{
    Wiring *wiring = &play->wiring;
    Replica *replica = &play->replica;
    for (size_t i = 0; i < replica->circuit_news.count; i++) {
        Message *message = &replica->circuit_news.items[i];
        if (message->kind == MESSAGE_READINGS)
            readout_take(&wiring->readout, message);
        else if (message->kind == MESSAGE_BAKED)
            baking_take(play, message);
        else
            take_text(play, message->screen_text);
        message_free(message);
    }
    replica->circuit_news.count = 0;
    size_t kept = 0;
    for (size_t i = 0; i < wiring->texts.count; i++)
        if (!wiring->texts.items[i].ends_at || wiring->texts.items[i].ends_at > play->now)
            wiring->texts.items[kept++] = wiring->texts.items[i];
    wiring->texts.count = kept;
    interacting_advance(play);
    connecting_advance(play);
    nearby_advance(play);
    gear_view_advance(play);
    readout_advance(play);
}

void wiring_free(Wiring *wiring)
{
    array_free(&wiring->connecting.all);
    array_free(&wiring->connecting.offered);
    array_free(&wiring->connecting.loop);
    nearby_free(&wiring->nearby);
    readout_free(&wiring->readout);
    baking_free(&wiring->baking);
    array_free(&wiring->texts);
    *wiring = (Wiring){0};
}
