// client/viewpoint.h: where the player sees from: their eyes, or over their shoulder.
#pragma once

#include "render/camera.h"
#include "world/avatar.h"
#include "world/world.h"

// All zero is the first person.
typedef struct {
    bool is_third_person;
    float boom; // how far out the camera is, from 0 at the eyes to 1
    // What the player stands or sits on.
    uint32_t carrier;
    Quat carrier_rotation;
    float vehicle_size;    // units; zero unless they sit on it
    bool was_third_person; // before they sat down

    // In follow mode it circles a point instead.
    float distance; // zero: it does not
    Vec3 focus;
} Viewpoint;

// Returns the radians by which the view should turn with what carries the player. A vehicle is seen from
// behind.
float viewpoint_ride(Viewpoint *view, const World *world, const PlayerState *state);
// The camera comes in at once when something is in the way, and eases back out.
void viewpoint_advance(Viewpoint *view, const World *world, Vec3 eye, float yaw, float pitch, float seconds);

// Eases toward circling that point from that far.
void viewpoint_circle(Viewpoint *view, Vec3 eye, Vec3 focus, float distance, float seconds);
// Through the middle of the screen.
Ray viewpoint_ray(const Viewpoint *view, Vec3 eye, float yaw, float pitch);
// False when the camera is so near that the player's figure would fill the screen.
bool viewpoint_shows_figure(const Viewpoint *view);
// True when the figure's head would hide what is around the crosshair.
bool viewpoint_is_behind_head(const Viewpoint *view);
