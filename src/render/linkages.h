// render/linkages.h: the parts of drivetrains that are no bricks: belts, and the shafts that CV joints drive.
#pragma once

#include "render/renderer.h"
#include "world/drivetrain.h"

void linkages_add_props(const World *world, const DrivetrainList *trains, PropList *out);
