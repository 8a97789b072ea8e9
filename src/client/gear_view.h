// client/gear_view.h: the drivetrains around the player, and the inspector that shows how one turns.
#pragma once

#include "world/drivetrain.h"

typedef struct Play Play;

enum { MOST_INSPECTED_SHAFTS = 32 };

typedef struct {
    TrainPart part; // the largest on it
    bool is_chosen;
    char ratio[48], reading[64];
} InspectedShaft;

typedef struct {
    TrainPart part;
    const char *cause; // on the first part of each train
} StuckPart;

// All zero is empty.
typedef struct {
    DrivetrainList trains;
    ARRAY(StuckPart) stuck;
    uint64_t revision, motion_revision; // of the world that they are of
    int64_t found_at;
    Vec3 eye;

    bool inspects;
    BrickId chosen; // the gear last aimed at, which ratios are from
    ARRAY(InspectedShaft) shafts;
} GearView;

void gear_view_advance(Play *play);
void gear_view_toggle(Play *play);
void gear_view_free(GearView *view); // leaves it empty
// Its speed's port, or its load's.
const char *shaft_port(const TrainPart *part, bool is_load);
void gear_ratio_text(double ratio, char *out, size_t size); // such as "2.5 : 1"
