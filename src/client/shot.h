// client/shot.h: one frame's worth of things to draw, taken from the game in the prepare step.
#pragma once

#include "client/screens.h"

enum { COLOR_BLOCKED = 0xff3b30 };

static inline uint32_t axis_color(int axis)
{
    static const uint32_t colors[3] = {0xff5a52, 0x4ade6a, 0x4aa3ff};
    return colors[axis];
}

// All zero is empty. Its arrays are used again for the next frame.
typedef struct {
    Camera camera;
    Environment environment;
    Graphics graphics;
    SprayList bursts;
    PropList props;
    ARRAY(Shape *) part_shapes; // that props borrow
    ARRAY(Outline) outlines;
    DecalList decals;
    size_t decals_in_depth; // as in a Frame
    const Prefab *prefab;   // in hand; may be NULL
    ARRAY(Pose) prefab_poses;
    Prospect prospect;
    bool is_world_covered;
    char measures[3][32]; // the text of labels
    uint64_t hash;        // of all that shows, the interface too; frames with equal hashes look alike
} Shot;

// Also runs the interface's pass for this frame.
void shot_compose(Shot *shot, Play *play);
void shot_free(Shot *shot);

// For its parts. A label is left out if that point is not in view.
void shot_add_label(Shot *shot, const Play *play, Vec3 at, Label label);
bool shot_project(const Shot *shot, const Play *play, Vec3 at, Label *label); // gives it its place, if so
void shot_add_others(Shot *shot, Play *play);
void shot_add_widgets(Shot *shot, const Play *play); // markers and rings
void shot_add_weapons(Shot *shot, const Play *play);
void shot_add_streaks(Shot *shot, const Play *play); // before any other decal
void shot_add_pulses(Shot *shot, const Play *play);
void shot_add_placer(Shot *shot, const Play *play, const Sight *sight);
void shot_add_selection(Shot *shot, const Play *play, const Sight *sight);
void shot_add_resizer(Shot *shot, const Play *play, const Sight *sight); // that, or a part's handles
void shot_add_drafter(Shot *shot, const Play *play, const Sight *sight);
void shot_add_x_ray(Shot *shot, const Play *play, const Sight *sight);
void shot_add_manipulator(Shot *shot, const Play *play, const Sight *sight);
void shot_add_entity(Shot *shot, const World *world, uint32_t entity_index, uint32_t color,
                     bool shows_through);     // its box
void shot_add_bodies(Shot *shot, Play *play); // as the body view and the finder have them
// The same with no player. Colliders are those within that reach. `labelled` may be NULL.
void shot_add_body_view(Shot *shot, BodyView *view, Physics *physics, Vec3 eye, float reach, Play *labelled);
void shot_add_gears(Shot *shot, const Play *play);
void shot_add_mates(Shot *shot, const Play *play,
                    const Preview *preview); // the gears that it would mesh with

// Gizmos, in a grid's frame.
void shot_add_guides(Shot *shot, Pose frame, Vec3 from, unsigned sides, int32_t length, int strong_side);
// On the nearest edge along that axis where it can be read. There is room for one text for each axis.
void shot_add_measure(Shot *shot, const Play *play, Pose frame, Box box, int axis, const char *text);

void shot_add_circuits(Shot *shot, Play *play); // before any other decal but those
void shot_add_lettering(Shot *shot, Play *play);
void shot_add_connector(Shot *shot, const Play *play, const Sight *sight);
