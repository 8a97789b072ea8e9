// net/guesses.h: a client's requests that await an answer, and its guess at what the edits among them will
// do. Private to net.
#pragma once

#include "net/link.h"

typedef struct {
    MessageKind kind;
    uint32_t request;
    Edit edit;
    EditManner manner;
    BrickId first_id, id_count; // that its new bricks have for now
    bool is_sent;
} Guess;

// The ids that an edit's new bricks had, and the first of those that the server gave them.
typedef struct {
    BrickId first_id, id_count, true_first_id;
} Christening;

// All zero is empty.
typedef struct {
    ARRAY(Guess) waiting; // oldest first
    uint32_t last_request;
    BrickId ids_used;             // from LIMIT_BRICK_IDS on
    Christening christenings[64]; // the latest, round and round
    uint32_t christening_count;
    World *confirmed; // the world without the guesses, while any are in it
    size_t shown;     // how many of `waiting` are in it
    MarkList marks;   // of what they changed
} Guesses;

// Takes the edit, which is empty for other kinds. Returns the request's number.
uint32_t guesses_add(Guesses *guesses, MessageKind kind, Edit edit, EditManner manner);
BrickId guesses_true_id(const Guesses *guesses, BrickId id);
// `first_id` is zero for a refusal. The guesses must be out of the world.
void guesses_answer(Guesses *guesses, uint32_t request, BrickId first_id);
// Sends what no longer waits for the id of a new brick.
void guesses_send(Guesses *guesses, Link *link, const Catalog *catalog);

bool can_guess(const Edit *edit);
void guesses_put_in(Guesses *guesses, World *world, ChangeList *changes);
void guesses_take_out(Guesses *guesses, World *world, ChangeList *changes);
// Forgets all that waits. The guesses must be out of the world.
void guesses_clear(Guesses *guesses);
