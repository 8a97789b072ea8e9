// What a shot shows of the placer: ghosts, the lattice, the ways that a drag can go, and measurements.
#include "client/dialogs.h"
#include "client/shot.h"
#include "tools/pointing.h"

enum { COLOR_LIGHT_EDGE = 0xffe27a, COLOR_DARK_EDGE = 0x1c2a5e, COLOR_LATTICE = 0x2f8cff };
enum {
    MOST_GHOSTS = 1024,
    MOST_PREFAB_BRICKS = 100000,
    MOST_OUTLINED = 256,
    LATTICE_REACH = 4,
    GUIDE_LENGTH = 400,
    POINTER_LENGTH = 30
};

// A ghost mostly stands against bricks of its own colour, where only its edges show.
static Rgb edge_against(Rgb color)
{
    const int lightness = (3 * color.r + 6 * color.g + color.b) / 10;
    return rgb_hex(lightness > 150 ? COLOR_DARK_EDGE : COLOR_LIGHT_EDGE);
}

// Only edges where they cannot go: a body would flicker inside other bricks, or fill the screen at a wall.
static void add_ghosts(Shot *shot, Pose frame, const Piece *piece, const Int3 *positions, size_t count,
                       Rgb color, bool is_blocked)
{
    const Rgb edge = is_blocked ? rgb_hex(COLOR_BLOCKED) : edge_against(color);
    Box bounds = box_empty();
    for (size_t i = 0; i < count; i++) {
        const Pose in_grid = {vec3_of(positions[i]), orientation_quat(piece->orientation)};
        // A prefab shows where it cannot go too, since its box alone would not say what is in the way.
        if (piece->prefab && i < MOST_PREFAB_BRICKS / (world_brick_count(piece->prefab->world) + 1) + 1 &&
            i < MOST_OUTLINED)
            array_push(
                &shot->prefab_poses,
                pose_mul(frame,
                         (Pose){vec3_of(prefab_shift(piece->prefab, piece->orientation, positions[i]).offset),
                                in_grid.rotation}));
        else if (!piece->prefab && !is_blocked && i < MOST_GHOSTS)
            array_push(&shot->props, (Prop){.shape = piece->shape,
                                            .half = piece->half,
                                            .pose = pose_mul(frame, in_grid),
                                            .color = color,
                                            .is_ghost = true});
        if (count > 1 && count <= MOST_OUTLINED)
            array_push(&shot->outlines, (Outline){.frame = frame,
                                                  .box = piece_box(piece, positions[i]),
                                                  .color = edge,
                                                  .fade = 0.88F});
        bounds = box_union(bounds, piece_box(piece, positions[i]));
    }
    array_push(&shot->outlines, (Outline){.frame = frame, .box = bounds, .color = edge});
}

static void add_line(Shot *shot, Pose frame, Int3 from, Int3 to, uint32_t color, float fade)
{
    const Box box = {int3_min(from, to), int3_max(from, to)};
    array_push(&shot->outlines, (Outline){.frame = frame, .box = box, .color = rgb_hex(color), .fade = fade});
}

static void add_lattice(Shot *shot, Pose frame, Lattice lattice, Vec3 around)
{
    const int normal = (int)lattice.side / 2;
    Int3 middle = lattice.origin;
    for (int axis = (normal + 1) % 3; axis != normal; axis = (axis + 1) % 3)
        middle.axis[axis] +=
            lattice.cell.axis[axis] *
            (int32_t)lroundf((around.axis[axis] - (float)middle.axis[axis]) / (float)lattice.cell.axis[axis]);
    for (int axis = (normal + 1) % 3; axis != normal; axis = (axis + 1) % 3) {
        const int along = 3 - normal - axis;
        for (int line = -LATTICE_REACH; line <= LATTICE_REACH; line++) {
            Int3 from = middle;
            from.axis[axis] += line * lattice.cell.axis[axis];
            Int3 to = from;
            from.axis[along] -= LATTICE_REACH * lattice.cell.axis[along];
            to.axis[along] += LATTICE_REACH * lattice.cell.axis[along];
            add_line(shot, frame, from, to, COLOR_LATTICE, 0.45F + 0.1F * (float)abs(line));
        }
    }
}

void shot_add_guides(Shot *shot, Pose frame, Vec3 from, unsigned sides, int32_t length, int strong_side)
{
    frame.position = pose_apply(frame, from);
    for (Side side = 0; side < SIDE_COUNT; side++)
        if (sides >> side & 1)
            add_line(shot, frame, int3(0, 0, 0), int3_scale(side_direction(side), length),
                     axis_color((int)side / 2), (int)side == strong_side ? 0 : 0.75F);
}

// Where the edges of the screen, the hints and the quickbar leave it whole.
static bool is_in_the_clear(const Label *label)
{
    return label->x > 0.2F && label->x < 0.76F && label->y > 0.06F && label->y < 0.82F;
}

void shot_add_measure(Shot *shot, const Play *play, Pose frame, Box box, int axis, const char *text)
{
    static const float places[] = {0.5F, 0.75F, 0.25F, 0.95F, 0.05F}; // along the edge, the best first
    const Vec3 min = vec3_of(box.min), max = vec3_of(box.max), middle = vec3_lerp(min, max, 0.5F);
    const Vec3 eye = pose_unapply(frame, play_ray(play).origin);
    snprintf(shot->measures[axis], sizeof shot->measures[axis], "%s", text);
    Label label = {.text = shot->measures[axis],
                   .color = {246, 248, 252},
                   .dot = rgb_hex(axis_color(axis)),
                   .opacity = 1};
    for (size_t tried = 0; tried < 4 * COUNT_OF(places); tried++) {
        Vec3 at = vec3_lerp(min, max, places[tried % COUNT_OF(places)]);
        for (int i = 0; i < 2; i++) {
            const int other = (axis + 1 + i) % 3;
            const bool is_far = tried / COUNT_OF(places) >> i & 1;
            at.axis[other] = ((eye.axis[other] < middle.axis[other]) != is_far ? min : max).axis[other];
        }
        if (shot_project(shot, play, pose_apply(frame, at), &label) && is_in_the_clear(&label)) {
            array_push(&shot->prospect.labels, label);
            return;
        }
    }
}

static void add_measures(Shot *shot, const Play *play, Pose frame, const Drag *drag)
{
    const Layout *layout = &drag->layout;
    for (int i = 0; i < drag->stretch.axis_count; i++) {
        const int axis = drag->stretch.axes[i];
        CountText text = length_text(layout->bounds.max.axis[axis] - layout->bounds.min.axis[axis],
                                     layout->piece.orientation / 8 == axis);
        if (placement_copies(drag->mode, &layout->piece))
            snprintf(text.text, sizeof text.text, "× %d", layout->counts.axis[axis]);
        shot_add_measure(shot, play, frame, layout->bounds, axis, text.text);
    }
}

static void add_drag(Shot *shot, const Play *play, const Drag *drag)
{
    const Pose frame = world_grid_pose(play->replica.world, drag->grid);
    const Stretch *stretch = &drag->stretch;
    add_ghosts(shot, frame, &drag->layout.piece, drag->layout.positions.items, drag->layout.positions.count,
               paint_srgb(play->toolbox.paint), drag->obstacle.code != ERR_NONE);
    if (!stretch->axis_count)
        return;
    const int axis = stretch->axes[stretch->axis_count - 1];
    if (!toolbox_is_steered(&play->toolbox))
        shot_add_guides(shot, frame, drag_handle(drag), drag_free_sides(drag), GUIDE_LENGTH,
                        2 * axis + (stretch->pull.axis[axis] < 0));
    add_measures(shot, play, frame, drag);
}

// Under it, wherever it has gone, with a plumb line to the surface that it started on.
static void add_ghost_lattice(Shot *shot, Pose frame, const Ghost *ghost)
{
    Lattice lattice = ghost->lattice;
    const int axis = (int)lattice.side / 2;
    const Vec3 middle = vec3_lerp(vec3_of(ghost->box.min), vec3_of(ghost->box.max), 0.5F);
    Int3 from = box_enclosing((Bounds){middle, middle}).min, to = from;
    to.axis[axis] = lattice.origin.axis[axis];
    from.axis[axis] = lattice.origin.axis[axis] =
        (lattice.side & 1 ? ghost->box.max : ghost->box.min).axis[axis];
    add_lattice(shot, frame, lattice, middle);
    add_line(shot, frame, from, to, 0xffffff, 0);
}

void shot_add_placer(Shot *shot, const Play *play, const Sight *sight)
{
    const Placing *placing = &play->building.placing;
    const Toolbox *toolbox = &play->toolbox;
    const Preview *preview = &shot->prospect.preview;
    if (placing->drag.is_active) {
        add_drag(shot, play, &placing->drag);
        return;
    }
    if (!shot->prospect.has_preview)
        return;
    const Pose frame = world_grid_pose(sight->world, preview->grid);
    const Piece *piece = &preview->piece;
    add_ghosts(shot, frame, piece, &preview->brick.position, 1, paint_srgb(toolbox->paint),
               preview->obstacle.code != ERR_NONE);
    shot_add_mates(shot, play, preview);
    if (placing->turning.is_pointing)
        shot_add_guides(shot, frame, placing->turning.pivot, ALL_SIDES, POINTER_LENGTH,
                        piece->orientation / 4);
    else if (toolbox_is_steered(toolbox))
        add_ghost_lattice(shot, frame, &toolbox->ghost);
    else if (toolbox->alignment.mode != ALIGNMENT_AUTOMATIC ||
             toolbox->hover.kind != HOVER_NONE) // else studs show it
        add_lattice(shot, frame, preview->lattice, sight->aim.point);
    if (toolbox->hover.offset) {
        const Int3 foot = int3_scale(side_direction(preview->lattice.side), -toolbox->hover.offset);
        add_line(shot, frame, preview->brick.position, int3_add(preview->brick.position, foot), 0xffffff, 0);
    }
}
