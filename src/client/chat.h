// client/chat.h: what has been said, and the line that the player is typing.
// Times are nanoseconds as from clock_now().
#pragma once

#include "client/roster.h"
#include "net/link.h"
#include "ui/field.h"

enum { CHAT_KEPT_LINES = 300, CHAT_KEPT_SENT = 50 };

typedef struct {
    ChatLine line;
    char *text;
    int64_t heard_at;
} Heard;

// All zero is empty.
typedef struct {
    ARRAY(Heard) heard; // oldest first
    int scrolled;       // how many of the newest lie below the view

    Field draft;
    ARRAY(char *) sent;
    size_t recalled; // how far back in `sent` the draft is from; zero: it is new
    char *set_aside; // the new one, meanwhile

    CompletionList offers;
    int offer;           // the one in the draft; negative: none
    int owed_step;       // Tab came before the offers did
    bool are_offers_old; // the draft has changed since the server was asked
    uint32_t request;
    int64_t asked_at; // zero: no answer is awaited
} Chat;

void chat_free(Chat *chat);
void chat_hear(Chat *chat, const Roster *people, const ChatLine *line, const char *text, int64_t now);

void chat_start_draft(Chat *chat, const char *text);
void chat_note_typing(Chat *chat);        // after the draft was edited
void chat_recall(Chat *chat, int step);   // -1: the line sent before
void chat_complete(Chat *chat, int step); // 1: the next offer
// Empties the draft, and returns it less its outer spaces, until the next call. NULL if that leaves nothing.
const char *chat_finish_draft(Chat *chat);

// Asks for offers if the draft is a command that has changed, one question at a time.
void chat_advance(Chat *chat, Link *link, int64_t now);
void chat_take_offers(Chat *chat, Message *message);
