#include "render/shadows.h"

enum { CASCADE_PIXELS = 2048, PROP_PIXELS = 512, PROPS = CASCADE_COUNT }; // lighting.glsl knows both sizes

#define DEPTH_RANGE 131072.0F // units either way, as in lighting.glsl; casters beyond it are clamped
#define PROP_REACH 600.0F     // units from the eye
#define SLACK 0.25F           // the share of a cascade's reach that the camera may move before it follows
#define CLUSTER_REACH 600.0F  // units: about the side of one
#define LARGEST_REACH 65536.0F

static const float cascade_reach[CASCADE_COUNT] = {320, 1280, 5120, 20480};

// A rectangle across the sun's light, in units.
typedef Window Patch;

static bool window_holds(Window outer, Window inner)
{
    return inner.min[0] >= outer.min[0] && inner.min[1] >= outer.min[1] && inner.max[0] <= outer.max[0] &&
           inner.max[1] <= outer.max[1];
}

static Patch patch_of(const Shadows *shadows, Bounds bounds, float margin)
{
    if (bounds_is_empty(bounds))
        return window_empty();
    const Vec3 across[2] = {shadows->sun.right, shadows->sun.up};
    Patch patch = {{-margin, -margin}, {margin, margin}};
    for (int i = 0; i < 2; i++) {
        for (int axis = 0; axis < 3; axis++) {
            const float low = bounds.min.axis[axis] * across[i].axis[axis],
                        high = bounds.max.axis[axis] * across[i].axis[axis];
            patch.min[i] += float_min(low, high);
            patch.max[i] += float_max(low, high);
        }
    }
    return patch;
}

static Vec3 eye_of(const View *view)
{
    return vec3((float)view->eye[0], (float)view->eye[1], (float)view->eye[2]);
}

static Window window_of_patch(const Shadows *shadows, const View *view, Patch patch)
{
    const Patch centre = patch_of(shadows, (Bounds){eye_of(view), eye_of(view)}, 0);
    for (int i = 0; i < 2; i++) {
        patch.min[i] = (patch.min[i] - centre.min[i]) / view->half_size[i];
        patch.max[i] = (patch.max[i] - centre.min[i]) / view->half_size[i];
    }
    return patch;
}

// Its size moves in steps and its centre by whole texels, so that shadows do not crawl when it follows.
static View view_of_patch(const Shadows *shadows, Patch patch, Vec3 eye, int pixels)
{
    const float needed =
        float_max(float_max(patch.max[0] - patch.min[0], patch.max[1] - patch.min[1]) * 0.52F, 16);
    const float half = exp2f(ceilf(log2f(needed) * 3) / 3), texel = 2 * half / (float)pixels;
    const double across[2] = {round((patch.min[0] + patch.max[0]) / 2.0 / texel) * texel,
                              round((patch.min[1] + patch.max[1]) / 2.0 / texel) * texel};
    const double along = vec3_dot(eye, shadows->sun.forward);
    View view = {.axes = shadows->sun,
                 .half_size = {half, half},
                 .depth_range = DEPTH_RANGE,
                 .pixels = {pixels, pixels},
                 .window = window_whole()};
    for (int axis = 0; axis < 3; axis++)
        view.eye[axis] = shadows->sun.right.axis[axis] * across[0] + shadows->sun.up.axis[axis] * across[1] +
                         shadows->sun.forward.axis[axis] * along;
    return view;
}

Shadows shadows_create(void)
{
    Shadows shadows = {.sun = axes_of(0, -PI / 2), .framebuffer = gl_framebuffer_create(0, 0, 0)};
    glCreateTextures(GL_TEXTURE_2D_ARRAY, 1, &shadows.texture);
    glTextureStorage3D(shadows.texture, 1, GL_DEPTH_COMPONENT32F, CASCADE_PIXELS, CASCADE_PIXELS, PROPS + 1);
    shadow_texture_prepare(shadows.texture);
    // Points that no map holds are looked up in the first, so it must never hold rubbish.
    glClearTexSubImage(shadows.texture, 0, 0, 0, 0, CASCADE_PIXELS, CASCADE_PIXELS, 1, GL_DEPTH_COMPONENT,
                       GL_FLOAT, NULL);
    return shadows;
}

void shadows_destroy(Shadows *shadows)
{
    glDeleteFramebuffers(1, &shadows->framebuffer);
    glDeleteTextures(1, &shadows->texture);
}

static float area_of(Window window)
{
    return (window.max[0] - window.min[0]) * (window.max[1] - window.min[1]);
}

// Each is drawn by itself, with whole clusters. So it joins another if that adds little, or if it must.
static void add_damage(ShadowMap *map, Window window)
{
    const float cluster = CLUSTER_REACH / map->view.half_size[0];
    int best = 0;
    float least = INFINITY;
    for (int i = 0; i < map->damage_count; i++) {
        const float added =
            area_of(window_union(map->damaged[i], window)) - area_of(map->damaged[i]) - area_of(window);
        best = added < least ? i : best;
        least = float_min(added, least);
    }
    if (least > cluster * cluster && map->damage_count < MOST_DAMAGES) {
        map->damaged[map->damage_count++] = window;
        return;
    }
    const Window both = window_union(map->damaged[best], window);
    map->damaged[best] = map->damaged[--map->damage_count];
    add_damage(map, both);
}

void shadows_damage(Shadows *shadows, Bounds bounds)
{
    const Patch patch = patch_of(shadows, bounds, 1);
    for (int i = 0; i < CASCADE_COUNT; i++) {
        ShadowMap *map = &shadows->maps[i];
        if (!map->is_drawn)
            continue;
        const Window damaged = window_common(window_of_patch(shadows, &map->view, patch), window_whole());
        if (!window_is_empty(damaged))
            add_damage(map, damaged);
    }
}

void shadows_forget(Shadows *shadows)
{
    for (int i = 0; i <= PROPS; i++)
        shadows->maps[i].is_drawn = false;
}

bool shadows_follow(Shadows *shadows, Vec3 toward, float slack)
{
    if (vec3_length(vec3_add(shadows->sun.forward, toward)) <= slack)
        return false;
    shadows->sun = axes_of(atan2f(-toward.y, -toward.x), -asinf(float_min(toward.z, 1)));
    shadows_forget(shadows);
    return true;
}

// Draws the map's damaged parts.
static void draw_map(Shadows *shadows, int index, const Casters *casters)
{
    ShadowMap *map = &shadows->maps[index];
    View view = map->view;

    glNamedFramebufferTextureLayer(shadows->framebuffer, GL_DEPTH_ATTACHMENT, shadows->texture, 0, index);
    while (map->damage_count) {
        view.window = map->damaged[--map->damage_count];
        casters_draw(casters, &view, shadows->framebuffer, 0, 0);
    }
    map->is_drawn = true;
}

// Draws cascade `index` if it needs it, and says whether it did.
static bool update_cascade(Shadows *shadows, int index, const Casters *casters, Vec3 eye, float reach)
{
    ShadowMap *map = &shadows->maps[index];
    const Patch all = patch_of(shadows, casters->bounds, 4);
    const Patch needed = window_common(patch_of(shadows, (Bounds){eye, eye}, reach * (1 - SLACK)), all);
    if (window_is_empty(needed)) {
        map->is_drawn = false;
        return false;
    }
    // A margin around the world lets a build grow for a while before every map has to be drawn afresh.
    const float room = 0.05F * float_max(all.max[0] - all.min[0], all.max[1] - all.min[1]) + 20;
    const Patch roomy =
        window_common(patch_of(shadows, (Bounds){eye, eye}, reach), patch_of(shadows, casters->bounds, room));
    const View wanted = view_of_patch(shadows, roomy, eye, CASCADE_PIXELS);
    if (!map->is_drawn || !window_holds(window_whole(), window_of_patch(shadows, &map->view, needed)) ||
        wanted.half_size[0] < map->view.half_size[0] / 2 ||
        fabsf(vec3_dot(vec3_sub(eye, eye_of(&map->view)), shadows->sun.forward)) > DEPTH_RANGE / 4)
        *map = (ShadowMap){.view = wanted, .damage_count = 1, .damaged = {window_whole()}};
    if (!map->damage_count)
        return false;
    draw_map(shadows, index, casters);
    return true;
}

void shadows_update_world(Shadows *shadows, const Casters *casters, Vec3 eye, bool all)
{
    // From outside the build, the fine cascades would be spent on empty air, so they move to its nearest
    // point.
    const Bounds bounds = casters->bounds;
    const Vec3 nearest = bounds_is_empty(bounds) ? eye : vec3_min(vec3_max(eye, bounds.min), bounds.max);
    const float distance = vec3_length(vec3_sub(nearest, eye));
    const float widening =
        distance > cascade_reach[0] ? exp2f(floorf(log2f(distance / cascade_reach[0]))) : 1;

    const Patch whole = patch_of(shadows, bounds, 4);
    float reaches[CASCADE_COUNT];
    int count = 0;
    for (bool is_covered = false; count < CASCADE_COUNT && !is_covered; count++) {
        reaches[count] = float_min(cascade_reach[count] * widening, LARGEST_REACH);
        is_covered =
            window_holds(patch_of(shadows, (Bounds){nearest, nearest}, reaches[count] * (1 - SLACK)), whole);
    }
    for (int i = count; i < CASCADE_COUNT; i++)
        shadows->maps[i].is_drawn = false;

    update_cascade(shadows, 0, casters, nearest, reaches[0]);
    shadows->is_behind = false;
    for (int tried = 1; tried < count && !shadows->is_behind; tried++) {
        const int index = 1 + shadows->next_turn++ % (count - 1);
        if (update_cascade(shadows, index, casters, nearest, reaches[index]) && !all)
            shadows->is_behind = tried + 1 < count;
    }
    shadows->next_turn %= 6; // a multiple of every count - 1
}

void shadows_update_props(Shadows *shadows, const Casters *casters, Vec3 eye)
{
    const Patch patch = window_common(patch_of(shadows, casters->bounds, 2),
                                      patch_of(shadows, (Bounds){eye, eye}, PROP_REACH));
    shadows->maps[PROPS].is_drawn = false;
    if (window_is_empty(patch))
        return;
    shadows->maps[PROPS] = (ShadowMap){.view = view_of_patch(shadows, patch, eye, PROP_PIXELS),
                                       .damage_count = 1,
                                       .damaged = {window_whole()}};
    draw_map(shadows, PROPS, casters);
}

void shadows_bind(const Shadows *shadows, const View *view, SceneUniforms *uniforms)
{
    const Vec3 axes[3] = {shadows->sun.right, shadows->sun.up, vec3_scale(shadows->sun.forward, -1)};
    for (int i = 0; i < 9; i++)
        uniforms->sun_axes[i / 3][i % 3] = axes[i / 3].axis[i % 3];
    for (int index = 0; index <= PROPS; index++) {
        const ShadowMap *map = &shadows->maps[index];
        for (int i = 0; i < 3; i++) {
            double from_centre = 0;
            for (int axis = 0; axis < 3; axis++)
                from_centre += (view->eye[axis] - map->view.eye[axis]) * axes[i].axis[axis];
            uniforms->shadow_places[index][i] = map->is_drawn ? (float)from_centre : 1e12F;
        }
        uniforms->shadow_places[index][3] = map->is_drawn ? map->view.half_size[0] : 1;
    }
    uniforms->shadow_taps = uniforms->cascade_taps + shadows->maps[PROPS].is_drawn;
    glBindTextureUnit(UNIT_SHADOWS, shadows->texture);
}
