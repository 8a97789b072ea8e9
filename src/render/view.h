// render/view.h: a camera as a pass needs it: its projection, and tests of what it can see.
//
// All positions that reach the GPU are relative to the eye, and depth is reversed: 1 is near and 0 is far.
#pragma once

#include "render/camera.h"
#include "world/shape.h"

#define NEAR_DISTANCE 0.5F // units

// A part of the picture, from -1 to 1 on each axis. It is empty when min >= max.
typedef struct {
    float min[2], max[2];
} Window;

typedef struct {
    double eye[3];
    Axes axes;
    float half_size[2]; // across and up: in units if parallel, else per unit of distance
    float depth_range;  // parallel only: how far it sees, ahead and behind. Zero: perspective
    int pixels[2];
    Window window; // what lies outside is culled
    float near_distance;
    float reach;     // meshes that are farther away are culled; zero: none is
    float jitter[2]; // by which the picture is shifted, on the window's scale
} View;

// Columns, as GLSL has them.
typedef struct {
    float at[4][4];
} Matrix;

Window window_whole(void);
Window window_empty(void);
bool window_is_empty(Window window);
Window window_common(Window a, Window b);
Window window_union(Window a, Window b);

View view_of(const Camera *camera, int width, int height);
Matrix view_projection(const View *view);

Vec3 view_relative(const View *view, Pose frame, Vec3 local); // worked out in doubles

// The view as seen from inside a mesh's frame.
typedef struct {
    const View *view;
    Axes axes;
    Vec3 eye;
    float scale; // of the frame: how many of the view's units one of its own is
} LocalView;

// `origin` is where the frame's zero lies, relative to the eye.
LocalView view_from(const View *view, Vec3 origin, Quat rotation, float scale);

// All of these take bounds in that frame.
bool view_holds(const LocalView *local, Bounds bounds);
float view_distance(const LocalView *local, Bounds bounds); // to their nearest point, in the view's units
float view_pixels_per_unit(const LocalView *local, Bounds bounds); // there
// Whether a face within the bounds, with a normal in that range, could be turned toward the eye.
bool view_may_face(const LocalView *local, Bounds bounds, Bounds normals);
