#include "tools/selector.h"

#include "base/words.h"
#include "world/survey.h"

enum { STUD = 10, PLATE = 4, SLAB = 8 * STUD };

// So a house that is clicked halfway up comes with all of its walls, and without the plates that it stands
// on.
static bool is_not_floor(const Catalog *catalog, const Brick *start, const Brick *other)
{
    const Box box = brick_box(catalog, other);
    const Int3 size = int3_sub(box.max, box.min);
    return box.max.z > brick_box(catalog, start).min.z || (size.z > PLATE && int_min(size.x, size.y) < SLAB);
}

static bool select_standing(const World *world, BrickId start, Selection *out)
{
    return select_connected(world, start, is_not_floor, out);
}

static const struct {
    const char *title;
    bool (*select)(const World *world, BrickId start, Selection *out); // NULL: a box
} modes[SELECT_MODE_COUNT] = {
    [SELECT_BOX] = {N_("box"), NULL},
    [SELECT_CONNECTED] = {N_("connected"), select_standing},
    [SELECT_CONTRAPTION] = {N_("contraption"), select_contraption},
};

const char *select_mode_title(SelectMode mode)
{
    return _(modes[mode].title);
}

void selector_clear(Selector *selector)
{
    selection_free(&selector->kept);
    selection_free(&selector->all);
    *selector = (Selector){.mode = selector->mode, .bounds = box_empty(), .home = box_empty()};
}

static bool apply_box(const Selector *selector, const World *world, Selection *to)
{
    if (!selector->box_grid)
        return true;
    Box box = selector->box;
    box.max.z = selector->is_box_tall ? 2 * LIMIT_COORDINATE : box.max.z;
    if (!selector->box_removes)
        return select_box(world, selector->box_grid, box, to);
    Selection inside = {0};
    const bool is_whole = select_box(world, selector->box_grid, box, &inside);
    selection_subtract(to, &inside);
    selection_free(&inside);
    return is_whole;
}

static void close_box(Selector *selector, const World *world)
{
    apply_box(selector, world, &selector->kept);
    selector->box_grid = 0;
}

void selector_review(Selector *selector, const World *world)
{
    selection_free(&selector->all);
    selection_merge(&selector->all, &selector->kept);
    selector->is_cut_short = !apply_box(selector, world, &selector->all) ||
                             selector->all.part.bricks.count >= SELECTION_MAX_BRICKS;
    selection_close(&selector->all, world);
    selector->bounds = part_bounds(world, &selector->all.part);
    PlaceList places = part_places(world, &selector->all.part);
    selector->brick_count = places.count;
    array_free(&places);
}

static void grow_box(Selector *selector, const World *world, const Aim *aim, SelectClick click)
{
    const Int3 corner = int3(int_floor_div((int32_t)floorf(aim->point.x), STUD) * STUD,
                             int_floor_div((int32_t)floorf(aim->point.y), STUD) * STUD, 0);
    const Box box = aim->id ? brick_box(world_catalog(world), &aim->brick)
                            : (Box){corner, int3_add(corner, int3(STUD, STUD, 0))};
    if (click == CLICK_PLAIN && selector->box_grid == aim->grid) {
        selector->box = box_union(selector->box, box);
        selector->is_box_tall |= !aim->id;
        return;
    }
    close_box(selector, world);
    selector->box_grid = aim->grid;
    selector->box = box;
    selector->box_removes = click == CLICK_REMOVES;
    selector->is_box_tall = !aim->id;
}

Err selector_click(Selector *selector, const World *world, const Aim *aim, SelectClick click, Error *error)
{
    const bool is_box = !modes[selector->mode].select;
    if (is_box ? !aim->is_on_something : !aim->id)
        return error_set(error, ERR_MISSING,
                         is_box ? _("aim at the ground or a brick nearby") : _("aim at a brick nearby"));
    if (click == CLICK_PLAIN && !(is_box && selector->box_grid))
        selector_clear(selector);
    if (is_box) {
        grow_box(selector, world, aim, click);
    } else {
        Selection found = {0};
        modes[selector->mode].select(world, aim->id, &found);
        close_box(selector, world);
        if (click == CLICK_REMOVES)
            selection_subtract(&selector->kept, &found);
        else
            selection_merge(&selector->kept, &found);
        selection_free(&found);
    }
    selector->home = box_empty();
    selector_review(selector, world);
    if (aim->id && click != CLICK_REMOVES && !selector->box_removes &&
        !selection_has(&selector->all, aim->grid, aim->id) && selector->all.part.grid != aim->grid)
        return error_set(error, ERR_INVALID,
                         _("bricks of the ground cannot join a selection on a moving part"));
    return selector->is_cut_short
               ? error_set(error, ERR_LIMIT, _("a selection has at most %d bricks"), SELECTION_MAX_BRICKS)
               : ERR_NONE;
}

void selector_take(Selector *selector, const World *world, GridId grid, BrickId id)
{
    selector_clear(selector);
    selection_add(&selector->kept, grid, id);
    selector_review(selector, world);
}

void selector_push(Selector *selector, const World *world, Side side, int32_t units)
{
    const int axis = (int)side / 2;
    Box *box = &selector->box;
    if (axis == 2 && selector->is_box_tall) {
        box->max.z = int_max(box->max.z, selector->bounds.max.z);
        selector->is_box_tall = false;
    }
    if (side & 1)
        box->min.axis[axis] = int_clamp(box->min.axis[axis] - units, -LIMIT_COORDINATE, box->max.axis[axis]);
    else
        box->max.axis[axis] = int_clamp(box->max.axis[axis] + units, box->min.axis[axis], LIMIT_COORDINATE);
    selector->home = box_empty();
    selector_review(selector, world);
}

Shift selector_turn(Selector *selector, Orientation turn)
{
    static const Lattice studs = {.cell = {{STUD, STUD, 1}}, .side = SIDE_Z_POS};
    const Box turned = shift_box((Shift){false, turn, {{0}}}, selector->bounds);
    const Int3 size = int3_sub(selector->bounds.max, selector->bounds.min);
    if (box_is_empty(selector->home) ||
        !box_equal(lattice_refit(&studs, selector->home, size), selector->bounds))
        selector->home = selector->bounds;
    const Box wanted = lattice_refit(&studs, selector->home, int3_sub(turned.max, turned.min));
    return (Shift){false, turn, int3_sub(wanted.min, turned.min)};
}

Shift selector_mirror(const Selector *selector, int axis)
{
    Shift shift = shift_mirroring(axis);
    shift.offset.axis[axis] = selector->bounds.min.axis[axis] + selector->bounds.max.axis[axis];
    return shift;
}

static Err shift_place(Shifter *shifter, Shift shift, BrickPlace place, Edit *edit, Error *error)
{
    Brick brick = cell_brick(place.cell, place.row);
    const KindId kind = brick.kind;
    TRY(shift_brick(shifter, shift, &brick, error));
    edit_change(edit, place.cell->ids[place.row], &brick);
    const Fittings *fitted = shift.mirrors ? cell_fittings(place.cell, place.row) : NULL;
    if (!fitted)
        return ERR_NONE;
    Fittings *image = fittings_copy(fitted);
    mirror_fittings(shifter, kind, image);
    if (brick_differences(&(BrickState){true, brick, image}, &(BrickState){true, brick, (Fittings *)fitted}))
        edit_fit(edit, place.cell->ids[place.row], image);
    fittings_release(image);
    return ERR_NONE;
}

static void shift_entities(const Part *part, const World *world, Shift shift, Edit *edit)
{
    const Pose frame = world_grid_pose(world, part->grid);
    for (size_t i = 0; i < part->entities.count; i++) {
        const Entity *found = world_entity(world, part->entities.items[i]);
        if (!found)
            continue;
        Entity entity = *found;
        entity.has_strayed = false;
        entity.pose =
            part->grid == GRID_MAIN
                ? shift_pose(shift, entity.pose)
                : pose_mul(frame, shift_pose(shift, pose_mul(pose_inverse(frame), entity_pose(&entity))));
        edit_put_entity(edit, &entity);
    }
}

Err selector_shift(Selector *selector, const World *world, Shift shift, Edit *edit, Error *error)
{
    const Part *part = &selector->all.part;
    if (box_is_empty(selector->bounds))
        return error_set(error, ERR_MISSING, _("select something first"));
    if (placer_check_ground(world, part->grid, selector->bounds, NULL) == ERR_NONE)
        TRY(placer_check_ground(world, part->grid, shift_box(shift, selector->bounds), error));
    close_box(selector, world);
    shift_entities(part, world, shift, edit);
    Shifter shifter = {.catalog = world_catalog(world)};
    PlaceList places = part_places(world, part);
    Err result = ERR_NONE;
    for (size_t i = 0; i < places.count && !result; i++) {
        const bool is_carried = places.items[i].grid != part->grid;
        if (!is_carried || shift.mirrors)
            result =
                shift_place(&shifter, is_carried ? shift_mirroring(0) : shift, places.items[i], edit, error);
    }
    array_free(&places);
    shifter_free(&shifter);
    return result;
}

void selector_paint(const Selector *selector, const World *world, Paint paint, Edit *edit)
{
    PlaceList places = part_places(world, &selector->all.part);
    for (size_t i = 0; i < places.count; i++) {
        const BrickPlace place = places.items[i];
        if (!grid_is_collapsed(world_grid(world, place.grid)))
            paint_brick(paint, world_catalog(world), place.cell->ids[place.row],
                        cell_brick(place.cell, place.row), edit);
    }
    array_free(&places);
}

// Joints that stay must let go of entities that do not.
static void loosen_joints(const Selection *doomed, const World *world, Edit *edit)
{
    AttachmentList attachments = world_attachments(world);
    for (size_t i = 0; i < attachments.count; i++) {
        const Attachment *held = &attachments.items[i];
        if (!selection_has(doomed, held->entity, 0) || selection_has(doomed, held->grid, held->brick))
            continue;
        Fittings *fittings = fittings_copy(world_brick_state(world, held->brick, NULL).fittings);
        for (size_t at = fittings->joints.count; at--;)
            if (selection_has(doomed, fittings->joints.items[at].entity, 0))
                array_remove_unordered(&fittings->joints, at);
        fittings->chip_grid = selection_has(doomed, fittings->chip_grid, 0) ? 0 : fittings->chip_grid;
        edit_fit(edit, held->brick, fittings);
        fittings_release(fittings);
    }
    array_free(&attachments);
}

void selector_delete(const Selector *selector, const World *world, Edit *edit)
{
    const Part *part = &selector->all.part;
    if (part->entities.count)
        loosen_joints(&selector->all, world, edit);
    PlaceList places = part_places(world, part);
    for (size_t i = 0; i < places.count; i++)
        edit_remove(edit, places.items[i].cell->ids[places.items[i].row]);
    array_free(&places);
    for (size_t i = 0; i < part->entities.count; i++)
        if (world_entity(world, part->entities.items[i]))
            edit_remove_entity(edit, part->entities.items[i]);
}
