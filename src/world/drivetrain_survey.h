// world/drivetrain_survey.h: what the search for drivetrains knows of a world. For drivetrain*.c alone.
#pragma once

#include "base/map.h"
#include "world/drivetrain.h"

// A joint, and the entity that hangs from it.
typedef struct {
    BrickId brick;
    Mount mount;
    Joint held;
    uint32_t parent; // the hanger of the joint's own grid, or NO_LINK
    GridId root;     // the loose grid at the top of its tree, or GRID_MAIN
    uint32_t group;  // a hanger of the same train; the last of that chain stands for it
    uint32_t link;   // its last, once it has any
} Hanger;

typedef struct {
    const World *world;
    Whereabouts whereabouts;
    ARRAY(Hanger) hangers; // parents first
    Map hanger_of_entity;
    ARRAY(TrainPart) parts;
    Map part_of_brick;
    ARRAY(Coupling) couplings; // that are engaged, or might come to be
} DriveSurvey;

static inline uint32_t survey_hanger(const DriveSurvey *survey, GridId grid) // NO_LINK: it has none
{
    return map_get(&survey->hanger_of_entity, grid);
}

GridId survey_root(const DriveSurvey *survey, GridId grid);
void survey_couplings(DriveSurvey *survey); // it adds the parts that are only shafts
