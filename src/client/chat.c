#include "client/chat.h"

#include "base/text.h"
#include "client/phrases.h"
#include "platform/clock.h"

#include <string.h>

#define ANSWER_PATIENCE_NS NS_PER_SECOND // a server may pass over questions that come too fast

static void drop_offers(Chat *chat)
{
    completion_list_free(&chat->offers);
    chat->offer = -1;
}

void chat_free(Chat *chat)
{
    for (size_t i = 0; i < chat->heard.count; i++)
        free(chat->heard.items[i].text);
    for (size_t i = 0; i < chat->sent.count; i++)
        free(chat->sent.items[i]);
    array_free(&chat->heard);
    array_free(&chat->sent);
    free(chat->set_aside);
    drop_offers(chat);
}

// The server lines its tables up with spaces, which only a terminal's font keeps.
static char *with_single_spaces(const char *text)
{
    char *copy = text_copy(text), *end = copy;
    for (; *text; text++)
        if (*text != ' ' || text[1] != ' ')
            *end++ = *text;
    *end = 0;
    return copy;
}

void chat_hear(Chat *chat, const Roster *people, const ChatLine *line, const char *text, int64_t now)
{
    if (chat->heard.count == CHAT_KEPT_LINES) {
        free(chat->heard.items[0].text);
        memmove(chat->heard.items, chat->heard.items + 1, --chat->heard.count * sizeof(Heard));
    }
    const bool stays = *line->speaker || strlen(text) >= PHRASE_BYTES;
    array_push(&chat->heard,
               (Heard){*line, with_single_spaces(stays ? text : phrase_among(people, text).text), now});
    if (chat->scrolled > 0) // what is being read stays where it is
        chat->scrolled = int_min(chat->scrolled + 1, CHAT_KEPT_LINES - 1);
}

void chat_note_typing(Chat *chat)
{
    chat->are_offers_old = chat->draft.text[0] == '/';
    chat->offer = -1;
    chat->owed_step = 0;
    if (!chat->are_offers_old)
        drop_offers(chat);
}

static void set_draft(Chat *chat, const char *text)
{
    chat->draft.most_bytes = CHAT_MAX_BYTES;
    field_set(&chat->draft, text);
    drop_offers(chat);
    chat_note_typing(chat);
}

void chat_start_draft(Chat *chat, const char *text)
{
    set_draft(chat, text);
    chat->recalled = 0;
    chat->scrolled = 0;
}

void chat_recall(Chat *chat, int step)
{
    if (chat->recalled == (step < 0 ? chat->sent.count : 0))
        return;
    if (chat->recalled == 0) {
        free(chat->set_aside);
        chat->set_aside = text_copy(chat->draft.text);
    }
    chat->recalled -= (size_t)step;
    set_draft(chat, chat->recalled ? chat->sent.items[chat->sent.count - chat->recalled] : chat->set_aside);
}

void chat_complete(Chat *chat, int step)
{
    const int count = (int)chat->offers.count;
    chat->owed_step = chat->are_offers_old || chat->asked_at ? step : 0;
    if (chat->owed_step || count == 0)
        return;
    chat->offer = chat->offer < 0 && step < 0 ? count - 1 : (chat->offer + step + count) % count;
    field_set(&chat->draft, chat->offers.items[chat->offer].line);
    if (count == 1 && !text_ends_with_any_case(chat->draft.text, " ")) { // on to the next word
        field_type(&chat->draft, " ");
        chat_note_typing(chat);
    }
}

const char *chat_finish_draft(Chat *chat)
{
    const char *start = chat->draft.text + strspn(chat->draft.text, " ");
    size_t length = strlen(start);
    while (length > 0 && start[length - 1] == ' ')
        length--;
    char *line = text_from_bytes(start, length);
    chat_start_draft(chat, "");
    if (length == 0) {
        free(line);
        return NULL;
    }
    if (chat->sent.count > 0 && strcmp(chat->sent.items[chat->sent.count - 1], line) == 0)
        free(chat->sent.items[--chat->sent.count]);
    if (chat->sent.count == CHAT_KEPT_SENT) {
        free(chat->sent.items[0]);
        memmove(chat->sent.items, chat->sent.items + 1, --chat->sent.count * sizeof(char *));
    }
    array_push(&chat->sent, line);
    return line;
}

void chat_advance(Chat *chat, Link *link, int64_t now)
{
    if (chat->asked_at && now - chat->asked_at > ANSWER_PATIENCE_NS) {
        chat->asked_at = 0;
        chat->are_offers_old |= chat->owed_step != 0;
    }
    if (!chat->are_offers_old || chat->asked_at)
        return;
    link_send(link,
              &(Message){.kind = MESSAGE_COMPLETE, .request = ++chat->request, .text = chat->draft.text},
              NULL);
    chat->are_offers_old = false;
    chat->asked_at = now;
}

void chat_take_offers(Chat *chat, Message *message)
{
    if (!chat->asked_at || message->request != chat->request)
        return;
    chat->asked_at = 0;
    if (chat->draft.text[0] != '/')
        return;
    drop_offers(chat);
    chat->offers = message->completions;
    message->completions = (CompletionList){0};
    if (chat->owed_step)
        chat_complete(chat, chat->owed_step);
}
