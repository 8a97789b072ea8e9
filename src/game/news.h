// game/news.h: what scripts and plugins hear of, besides a game's happenings.
#pragma once

#include "wires/circuit.h"
#include "world/avatar.h"

enum { SCRIPT_GATE_VALUES = 4 };

// Each names the fields that it uses.
typedef enum {
    NEWS_JOIN,      // who
    NEWS_LEAVE,     // who, id; text: their name
    NEWS_TEAM,      // who; number: the team
    NEWS_ROUND,     // number
    NEWS_ROUND_END, // number
    NEWS_INTERACT,  // who; number: the brick; text: its console tag
    NEWS_GOAL,      // who; number: the brick
    NEWS_CHAT,      // who, text
    NEWS_COMMAND,   // who, or nobody for the console; text: the line, without its slash
    NEWS_PRESS,     // who; text: the widget's id; number: the choice, from 1
    NEWS_EDIT,      // who; text: its kind; count; number: its first brick, or zero
    NEWS_GATE,      // gate, values; text: its function's name
} NewsKind;

// It owns its text and its values.
typedef struct {
    NewsKind kind;
    PlayerId who;
    uint32_t number, count;
    Uuid id;
    char *text;
    Device gate;
    Signal values[SCRIPT_GATE_VALUES];
} News;
typedef ARRAY(News) NewsList;
