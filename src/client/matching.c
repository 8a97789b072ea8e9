#include "client/matching.h"

#include "base/text.h"
#include "client/screens.h"
#include "server/commands/arguments.h"
#include "world/parts/pack.h"
#include "world/parts/part.h"
#include "world/parts/props.h"

static void follow_round(Play *play)
{
    Matching *matching = &play->matching;
    const Round *round = &play->replica.match.standings.round;
    if (round->phase == matching->phase && round->round == matching->round)
        return;
    matching->phase = round->phase;
    matching->round = round->round;
    if (round->phase == ROUND_PLAYING)
        toasts_note(&play->toasts, "round %u begins", round->round);
    else if (round->phase == ROUND_OVER)
        toasts_note(&play->toasts, "round %u is over: %s", round->round, round->verdict);
}

// One who hides must see how they stand.
static void follow_disguise(Play *play)
{
    Matching *matching = &play->matching;
    const bool is_disguised = match_view_standing(&play->replica.match, play->replica.player).disguise;
    if (is_disguised == matching->is_disguised || vitals_are_dead(play->health.own))
        return;
    if (is_disguised)
        matching->was_third_person = play->view.is_third_person;
    play->view.is_third_person = is_disguised || matching->was_third_person;
    matching->is_disguised = is_disguised;
}

static void note_instruction(Play *play)
{
    const WidgetList *all = &play->replica.match.widgets;
    const Widget *first = all->items;
    while (first < array_end(all) && !*first->keys)
        first++;
    const uint64_t hash =
        first < array_end(all) ? hash_join(hash_text(first->text), hash_text(all->items[0].text)) : 0;
    if (hash && hash != play->matching.instruction)
        toasts_note(&play->toasts, "asked: %s", first->text);
    play->matching.instruction = hash;
}

void matching_advance(Play *play)
{
    const Widget *dialog = match_view_widget(&play->replica.match, WIDGET_DIALOG);
    follow_round(play);
    follow_disguise(play);
    note_instruction(play);
    if (!dialog || strcmp(dialog->id, play->matching.answered) != 0)
        *play->matching.answered = 0;
    if (dialog && !*play->matching.answered && play->screen == SCREEN_PLAYING)
        play_open(play, SCREEN_QUESTION);
    else if (!dialog && play->screen == SCREEN_QUESTION)
        play_open(play, SCREEN_PLAYING);
}

void matching_free(Matching *matching)
{
    world_destroy(matching->disguises);
}

void say_with_word(Play *play, const char *command, const char *word, const char *rest)
{
    char *line = text_format("%s %s %s", command, word_quoted(word).text, rest);
    replica_say(&play->replica, line);
    free(line);
}

void matching_press(Play *play, const Widget *widget, int choice)
{
    say_with_word(play, "/press", widget->id, (char[]){(char)('0' + choice), 0});
    if (widget->kind == WIDGET_DIALOG)
        memcpy(play->matching.answered, widget->id, sizeof widget->id);
}

bool matching_bars_building(const Play *play)
{
    const MatchView *view = &play->replica.match;
    return view->mode.is_on && !view->mode.teams[match_view_standing(view, play->replica.player).team].builds;
}

bool matching_has_scores(const Play *play)
{
    const MatchView *view = &play->replica.match;
    return view->mode.is_on || view->standings.round.column_count > COLUMNS_BUILT_IN ||
           match_view_widget(view, WIDGET_BUTTON);
}

bool matching_add_disguise(Play *play, PlayerId id, Vec3 feet, float yaw, PropList *out)
{
    const int prop = match_view_standing(&play->replica.match, id).disguise - 1;
    if (prop < 0)
        return false;
    World *world = play->matching.disguises =
        play->matching.disguises ? play->matching.disguises : world_create();
    Brick brick = {0};
    if (placed_brick(&(Placed){prop_form(&(Packs){0}, stock_prop_name(prop)), ORIENTATION_UPRIGHT},
                     world_catalog(world), &brick, NULL))
        return false;
    // Squarely, as props mostly stand.
    const Pose pose = {feet, quat_about(vec3(0, 0, 1), roundf(yaw / (PI / 2)) * (PI / 2))};
    array_push(out, (Prop){catalog_kind(world_catalog(world), brick.kind)->shape,
                           catalog_kind(world_catalog(world), brick.kind)->half,
                           pose_mul(pose, brick_pose(&brick)), .color = stock_prop_color(prop)});
    return true;
}
