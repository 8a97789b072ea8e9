// render/renderer.h: draws a world. Call it on the thread whose OpenGL 4.5 context is current.
//
// A frame has two steps. renderer_prepare() is short, and is the only one that reads the world.
// renderer_draw() may then run while another thread edits it.
#pragma once

#include "render/camera.h"
#include "render/emitters.h"
#include "render/graphics.h"
#include "render/picture.h"
#include "world/edit.h"
#include "world/environment.h"
#include "world/parts/pack.h"

typedef struct Renderer Renderer;

// A shape that is not in the world: part of a player, or a preview.
typedef struct {
    const Shape *shape; // a part's has its own size
    Int3 half;
    Pose pose;   // of its centre
    float scale; // zero: 1
    Rgb color;   // sRGB
    MaterialId material;
    bool is_ghost; // see-through, and casts no shadow
} Prop;
typedef ARRAY(Prop) PropList;

// The edges of a box.
typedef struct {
    Pose frame;
    Box box;
    Rgb color;
    float fade;         // from 0, solid, to 1, unseen
    float tint;         // the opacity of its faces; zero: it has none
    bool shows_through; // whatever is in front of it
} Outline;

// A line that is at least a pixel or two wide, or a flat patch of colour or of the frame's atlas.
typedef struct {
    Vec3 origin, across; // in the world: a line's start and way, or a patch's corner and first side
    Vec3 down;           // a patch's other side
    float half_width;    // of a line; zero: it is a patch
    float source[4];     // left, top, width and height in the atlas, from 0 to 1. No width: plain colour
    Rgb color;
    uint8_t opacity;
} Decal;
typedef ARRAY(Decal) DecalList;

typedef struct {
    Camera camera;
    int width, height;    // pixels
    unsigned framebuffer; // receives sRGB bytes; 0 is the window
    bool is_still; // it stands alone: it is drawn at full size with hard edges, and waits for all it needs
    const Prop *props;
    size_t prop_count;
    const Outline *outlines;
    size_t outline_count;
    const Decal *decals;                 // drawn in order
    size_t decal_count, decals_in_depth; // those after so many show through whatever is in front
    unsigned atlas;                      // a texture
    const Pose *guest_poses;             // of copies of the world that renderer_prepare_guest() was given
    size_t guest_count;
    const Environment *environment; // NULL: the usual one
    double seconds;                 // for what is animated
    SprayList bursts;               // borrowed
    bool is_unchanged;              // but for the time, it is as the last one was
    bool hides_sun, tints_clusters, is_timed;
    const Packs *packs;        // for tracing a photo; may be NULL
    const LightPicture *photo; // of the frame's size, in place of the world's own light; may be NULL
} Frame;

typedef enum {
    PASS_SHADOWS,
    PASS_SURFACES,
    PASS_WEATHER,
    PASS_AMBIENT,
    PASS_SUNLIGHT,
    PASS_LAMPS,
    PASS_SKY,
    PASS_BOUNCE,
    PASS_CLOUDS,
    PASS_REFLECTIONS,
    PASS_WATER,
    PASS_GLASS,
    PASS_PARTICLES,
    PASS_LAYERS,
    PASS_EXPOSURE,
    PASS_BLOOM,
    PASS_OVERLAYS,
    PASS_TONE,
    PASS_SMOOTHING,
    RENDER_PASS_COUNT,
} RenderPass;
const char *render_pass_title(RenderPass pass); // not yet translated

typedef struct {
    uint64_t bricks_left_out; // for want of graphics memory
    float meshed;             // the fraction of the world's bricks that can be drawn yet
    bool is_settled;          // drawing the last frame again would give the same picture
    uint64_t quads_stored, box_quads_stored, box_quad_bytes, gpu_bytes;
    uint64_t clusters, meshes;                // clusters that are alike share one
    uint64_t model_faces;                     // in the table that all meshes share
    uint32_t spinner_templates[DETAIL_COUNT]; // the most that a profile has there
    float memory_fill;                        // the share of the budget for meshes that they take
    bool is_coarsened;                        // to stay within that
    uint64_t lamps, lamps_shown, lamp_shadows, sprays_shown; // the second after merging
    float pass_ms[RENDER_PASS_COUNT];                        // if the frame was timed
    // In the last frame's main pass:
    uint64_t quads_in_view; // after culling by frustum and by facing
    uint64_t quads_drawn;   // of those, the ones that nothing nearer hid
    uint64_t draws, draw_calls;
} RenderStats;

// Work that a renderer normally avoids. Turning it all on draws every face of every brick, which is the
// baseline for benchmarks and for tests of the picture.
typedef struct {
    bool draws_hidden_faces, draws_out_of_view, draws_full_detail;
} RenderWaste;

// Meshes on `jobs`, which must outlive it. Says so if OpenGL is too old.
MUST_USE Err renderer_create(Jobs *jobs, Renderer **out, Error *error);
void renderer_destroy(Renderer *renderer);

void renderer_set_waste(Renderer *renderer, RenderWaste waste); // also resets it
// It starts with the preset for its driver. `height` is that of the frames to come, in pixels.
void renderer_set_graphics(Renderer *renderer, const Graphics *graphics, int height);

void renderer_set_packs(Renderer *renderer,
                        const Packs *packs);           // it keeps them, and meshes anew if they differ
const Packs *renderer_packs(const Renderer *renderer); // until its packs or its graphics are next set

// Tell it of every edit, before the next renderer_prepare().
void renderer_note_changes(Renderer *renderer, const ChangeList *changes);
// Forgets all meshes. Call it before preparing another world.
void renderer_reset(Renderer *renderer);

// Takes in finished meshes, and starts work on the missing ones nearest to the camera.
void renderer_prepare(Renderer *renderer, const World *world, const Camera *camera);
// The same, but returns only when every mesh is there.
void renderer_prepare_all(Renderer *renderer, const World *world, const Camera *camera);

// A second, unchanging world, such as a prefab in the hand. `key` tells it from the last. NULL: none.
void renderer_prepare_guest(Renderer *renderer, const World *world, uint64_t key);

// Leaves `frame->framebuffer` bound, with depth testing, culling and blending off.
void renderer_draw(Renderer *renderer, const Frame *frame);

// The last frame's, before exposure, bloom and tone, and at its render scale.
LightPicture renderer_read_light(Renderer *renderer);
// What a camera would see of the sky alone.
LightPicture renderer_draw_sky(Renderer *renderer, const Frame *frame);

// Draws one shape, upright and framed, on a clear background: size * size pixels of sRGB with straight
// alpha, top row first. The prop's pose is not used.
void renderer_draw_icon(Renderer *renderer, const Prop *prop, int size, uint8_t *pixels);

void renderer_draw_props_icon(Renderer *renderer, const Prop *props, size_t count, int size,
                              uint8_t *pixels); // in their poses
void renderer_draw_world_icon(Renderer *renderer, const World *world, int size, uint8_t *pixels); // the same

RenderStats renderer_stats(const Renderer *renderer);
