// client/matching.h: what the client does about a game mode, and what its screens hold between passes.
#pragma once

#include "client/match_view.h"
#include "render/renderer.h"
#include "ui/field.h"
#include "ui/list.h"

typedef struct Play Play;

typedef enum { MODE_PAGE_GAMES, MODE_PAGE_RULES, MODE_PAGE_TEAMS, MODE_PAGE_COUNT } ModePage;

// All zero is fresh.
typedef struct {
    RoundPhase phase; // as last noted
    uint32_t round;
    uint64_t instruction; // the hash of the first widget that shows keys
    bool is_disguised, was_third_person;
    char answered[WIDGET_WORD_BYTES]; // the dialog that the server has yet to take away
    World *disguises;                 // only its catalog is used; NULL until then
    List scores;

    // The screen of settings shows a draft, whose changes are sent when the hand rests.
    ModePage page;
    TeamId team;
    Mode draft, sent;
    uint32_t modes; // the replica's, when the draft was made
    int64_t changed_at;
    Field texts[2];
} Matching;

void matching_advance(Play *play);
void matching_free(Matching *matching);
void say_with_word(Play *play, const char *command, const char *word, const char *rest); // quoted as it needs
void matching_press(Play *play, const Widget *widget, int choice);
bool matching_bars_building(const Play *play); // so they have no tools, armed or not
bool matching_has_scores(const Play *play);    // or anything else for their screen

// Appends the prop that they look like. False if they look like themselves.
bool matching_add_disguise(Play *play, PlayerId id, Vec3 feet, float yaw, PropList *out);
