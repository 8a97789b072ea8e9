#include "client/selecting.h"

#include "base/words.h"
#include "client/play.h"
#include "client/prefab_files.h"
#include "platform/clock.h"
#include "tools/microchip.h"

#include <SDL3/SDL_clipboard.h>

enum { MOST_MARKS = 600, QUICKLY_REVIEWED = 5000 };
#define SLOW_REVIEW_NS NS_PER_SECOND // between those of a larger selection, while the world keeps changing

void selecting_free(Selecting *selecting)
{
    selector_clear(&selecting->selector);
    array_free(&selecting->marks);
    prefab_destroy(selecting->unsaved);
    *selecting = (Selecting){.selector = selecting->selector};
}

static void mark(Selecting *selecting, const World *world)
{
    PlaceList places = part_places(world, &selecting->selector.all.part);
    selecting->marks.count = 0;
    for (size_t i = 0; i < places.count; i += places.count / MOST_MARKS + 1) {
        const BrickPlace place = places.items[i];
        if (!grid_is_collapsed(world_grid(world, place.grid)))
            array_push(&selecting->marks,
                       (Change){place.grid, cell_brick_box(place.cell, world_catalog(world), place.row)});
    }
    array_free(&places);
}

static BrickId true_id(const void *mirror, BrickId id)
{
    return mirror_true_id(mirror, id);
}

void selecting_review(Play *play)
{
    Selecting *selecting = &play->building.selecting;
    const World *world = play->replica.world;
    selection_rename(&selecting->selector.kept, true_id, play->replica.mirror);
    selector_review(&selecting->selector, world);
    mark(selecting, world);
    selecting->revision = world_revision(world);
    selecting->reviewed_at = play->now;
}

void selecting_advance(Play *play)
{
    const Selecting *selecting = &play->building.selecting;
    const bool is_quick = selecting->selector.brick_count <= QUICKLY_REVIEWED;
    if (selecting->revision != world_revision(play->replica.world) &&
        (is_quick || (building_places(play) & BINDING_IN_SELECTING && !play->replica.awaited &&
                      play->now - selecting->reviewed_at > SLOW_REVIEW_NS)))
        selecting_review(play);
    resizer_advance(play);
}

Int3 selecting_cell(const Selecting *selecting, Alignment alignment)
{
    const Box bounds = selecting->selector.bounds;
    const Int3 size =
        box_is_empty(bounds) ? int3(10, 10, 4) : int3_max(int3_sub(bounds.max, bounds.min), int3(1, 1, 1));
    const Piece whole = {.half = int3(size.x / 2, size.y / 2, size.z / 2),
                         .orientation = ORIENTATION_UPRIGHT};
    return alignment.mode == ALIGNMENT_BRICK ? size : alignment_cell(alignment, &whole);
}

Err selecting_shift(Play *play, Shift shift, Error *error)
{
    Edit edit = {0};
    const Err result =
        selector_shift(&play->building.selecting.selector, play->replica.world, shift, &edit, error);
    if (result != ERR_NONE)
        edit_free(&edit);
    building_send(play, edit, (EditManner){.is_copy = true});
    return result;
}

static Err move(Play *play, const Intent *intent, Error *error)
{
    Selecting *selecting = &play->building.selecting;
    Selector *selector = &selecting->selector;
    const Quat grid = world_grid_pose(play->replica.world, selector->all.part.grid).rotation;
    const Side right = side_as_seen(grid, intent->yaw, WAY_RIGHT),
               forward = side_as_seen(grid, intent->yaw, WAY_FORWARD);
    if (intent->action == ACTION_NUDGE) {
        const Side side = side_as_seen(grid, intent->yaw, (Way)intent->value);
        const int32_t units = selecting_cell(selecting, intent->toolbox.alignment).axis[side / 2];
        return selecting_shift(play, shift_by(int3_scale(side_direction(side), units)), error);
    }
    if (intent->action == ACTION_MIRROR)
        return selecting_shift(play, selector_mirror(selector, (int)right / 2), error);
    const Orientation turn =
        intent->action == ACTION_ARCBALL  ? arcball_turn(grid, intent->yaw, intent->pitch, (Way)intent->value)
        : intent->action == ACTION_ROTATE ? quarter_turn(forward, right)
                                          : quarter_turn(side_as_seen(grid, intent->yaw, WAY_UP), forward);
    return selecting_shift(play, selector_turn(selector, turn), error);
}

static Err put_on_clipboard(const World *world, const Part *part, uint64_t *count, Error *error)
{
    Prefab *prefab;
    char *text;
    TRY(prefab_of_part(world, part, &prefab, error));
    *count = world_brick_count(prefab->world);
    const Err result = prefab_to_text(prefab, &text, error);
    prefab_destroy(prefab);
    TRY(result);
    const bool is_set = SDL_SetClipboardText(text);
    free(text);
    return is_set ? ERR_NONE
                  : error_set(error, ERR_IO, _("the clipboard cannot be used: %s"), SDL_GetError());
}

static Err copy(Play *play, const Intent *intent, Error *error)
{
    uint64_t count;
    TRY(put_on_clipboard(play->replica.world, &play->building.selecting.selector.all.part, &count, error));
    baking_start(play, BAKE_FOR_CLIPBOARD);
    if (intent->action == ACTION_COPY)
        toasts_show(&play->toasts, TONE_GOOD, PLURAL("copied %d brick", "copied %d bricks", count),
                    (int)count);
    return ERR_NONE;
}

static Err send_microchip(Play *play, const World *world, const Selection *selection, Error *error)
{
    Edit edit = {0};
    const Err result = microchip_collapse(world, selection, &edit, error);
    if (result != ERR_NONE)
        edit_free(&edit);
    building_send(play, edit, (EditManner){.is_copy = true});
    if (result == ERR_NONE)
        selector_clear(&play->building.selecting.selector);
    return result;
}

static Err collapse(Play *play, const Intent *intent, Error *error)
{
    (void)intent;
    return baking_start(play, BAKE_FOR_MICROCHIP)
               ? ERR_NONE
               : send_microchip(play, play->replica.world, &play->building.selecting.selector.all, error);
}

Err selecting_take_baked(Play *play, const Baking *baking, Error *error)
{
    uint64_t count;
    Prefab **unsaved = &play->building.selecting.unsaved, *prefab;
    if (baking->purpose == BAKE_FOR_MICROCHIP)
        return send_microchip(play, baking->world, &baking->selection, error);
    if (baking->purpose == BAKE_FOR_CLIPBOARD)
        return put_on_clipboard(baking->world, &baking->selection.part, &count, error);
    if (!*unsaved)
        return ERR_NONE;
    TRY(prefab_of_part(baking->world, &baking->selection.part, &prefab, error));
    play_open(play, SCREEN_PLAYING);
    *unsaved = prefab;
    play_open(play, SCREEN_PREFAB);
    return ERR_NONE;
}

static Err erase(Play *play, const Intent *intent, Error *error)
{
    Selector *selector = &play->building.selecting.selector;
    if (intent->action == ACTION_CUT)
        TRY(copy(play, intent, error));
    Edit edit = {0};
    selector_delete(selector, play->replica.world, &edit);
    building_send(play, edit, (EditManner){0});
    selector_clear(selector);
    return ERR_NONE;
}

static Err repaint(Play *play, const Intent *intent, Error *error)
{
    (void)error;
    Edit edit = {0};
    selector_paint(&play->building.selecting.selector, play->replica.world, intent->toolbox.paint, &edit);
    building_send(play, edit, (EditManner){0});
    return ERR_NONE;
}

static Err name_prefab(Play *play, const Intent *intent, Error *error)
{
    (void)intent;
    Selecting *selecting = &play->building.selecting;
    Prefab *prefab;
    TRY(prefab_of_part(play->replica.world, &selecting->selector.all.part, &prefab, error));
    play_open(play, SCREEN_PLAYING); // which ends the naming of another
    selecting->unsaved = prefab;
    play_open(play, SCREEN_PREFAB);
    baking_start(play, BAKE_FOR_PREFAB);
    return ERR_NONE;
}

// What these do, they do to the selection, or with none, to the brick that is aimed at.
static Err (*const operations[ACTION_COUNT])(Play *play, const Intent *intent, Error *error) = {
    [ACTION_NUDGE] = move,         [ACTION_ROTATE] = move,        [ACTION_REORIENT] = move,
    [ACTION_ARCBALL] = move,       [ACTION_MIRROR] = move,        [ACTION_COPY] = copy,
    [ACTION_CUT] = erase,          [ACTION_ERASE] = erase,        [ACTION_REPAINT] = repaint,
    [ACTION_PREFAB] = name_prefab, [ACTION_MICROCHIP] = collapse,
};

static Err push_box(Play *play, const Intent *intent, Error *error)
{
    static const Way ways[] = {
        [DIMENSION_WIDTH] = WAY_RIGHT, [DIMENSION_LENGTH] = WAY_FORWARD, [DIMENSION_HEIGHT] = WAY_UP};
    Selector *selector = &play->building.selecting.selector;
    if (!selector->box_grid)
        return error_set(error, ERR_MISSING, _("start a box first"));
    const Side side = side_as_seen(world_grid_pose(play->replica.world, selector->box_grid).rotation,
                                   intent->yaw, ways[intent->action - ACTION_WIDTH]);
    const Piece brick = piece_of_shape(shape_at(0));
    selector_push(selector, play->replica.world, side,
                  intent->value * alignment_cell(intent->toolbox.alignment, &brick).axis[side / 2]);
    return ERR_NONE;
}

static Err act(Play *play, const Intent *intent, const Sight *sight, Error *error)
{
    Selector *selector = &play->building.selecting.selector;
    const Action action = intent->action;
    const Tool tool = toolbox_tool(&intent->toolbox);
    if (operations[action]) {
        const bool is_shown = tool == TOOL_SELECTOR || tool == TOOL_RESIZER;
        if (!is_shown || box_is_empty(selector->bounds)) {
            if (!sight->aim.id)
                return error_set(error, ERR_MISSING, _("select something first"));
            selector_take(selector, sight->world, sight->aim.grid, sight->aim.id);
        }
        return operations[action](play, intent, error);
    }
    if (action == ACTION_USE || action == ACTION_ADD || action == ACTION_SUBTRACT)
        return selector_click(
            selector, sight->world, &sight->aim,
            action == ACTION_USE ? CLICK_PLAIN : (action == ACTION_ADD ? CLICK_ADDS : CLICK_REMOVES), error);
    if (action >= ACTION_WIDTH && action <= ACTION_HEIGHT)
        return push_box(play, intent, error);
    if (action == ACTION_PICK && sight->aim.id)
        play->toolbox.paint = paint_of_brick(world_catalog(sight->world), &sight->aim.brick);
    else if (action == ACTION_DELETE)
        selector_clear(selector);
    else if (action == ACTION_MODE)
        selector->mode = (selector->mode + 1) % SELECT_MODE_COUNT;
    return ERR_NONE;
}

Err selecting_carry_out(Play *play, const Intent *intent, Error *error)
{
    const Selecting *selecting = &play->building.selecting;
    const Sight sight = intent_sight(intent, play->replica.world);
    if (selecting->revision != world_revision(sight.world) || !selecting->reviewed_at)
        selecting_review(play);
    const uint64_t before = selecting->selector.brick_count;
    const Err result = act(play, intent, &sight, error);
    selecting_review(play);
    if (selecting->selector.brick_count != before)
        toasts_note(&play->toasts, "selected: %d bricks", (int)selecting->selector.brick_count);
    return result;
}

void selecting_paste(Play *play)
{
    char *text = SDL_GetClipboardText();
    Prefab *prefab;
    Error error;
    const Err result = prefab_from_text(text ? text : "", &prefab, &error);
    SDL_free(text);
    building_report(play, result, &error);
    if (result != ERR_NONE)
        return;
    toasts_note(&play->toasts, "in hand: %d bricks", (int)world_brick_count(prefab->world));
    building_cancel(play);
    toolbox_borrow(&play->toolbox, carrying_take_prefab(play, prefab));
}
