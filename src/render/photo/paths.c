// Follows one path of light backward from the eye. No surface gives back more than it gets, and a white one
// no less.
#include "render/photo/inside.h"

enum { MATERIAL_WATER = MATERIAL_BUILT_IN_COUNT + 1, MOST_BOUNCES = 64, SURE_BOUNCES = 2 };
#define SUN_WIDTH 0.012F   // radians, for soft shadows
#define MOST_INDIRECT 3.0F // brighter light that is found by chance would only speckle the picture
#define DIVERS_MURK 0.3F   // as in content/shaders/water.frag
#define FAR 1e7F

typedef struct {
    const Photo *photo;
    Random *random;
    Ray ray;
    Vec3 weight, light;
    int bounces; // that have turned it
    bool is_diffused, is_under_water;
} Path;

static Vec3 any_direction(Random *random)
{
    const float z = 2 * random_unit(random) - 1, turn = 2 * PI * random_unit(random), flat = sqrtf(1 - z * z);
    return vec3(flat * cosf(turn), flat * sinf(turn), z);
}

static Vec3 mirrored(Vec3 direction, Vec3 normal)
{
    return vec3_add_scaled(direction, normal, -2 * vec3_dot(direction, normal));
}

static float pattern_place(const Photo *photo, Vec3 position, int axis)
{
    return position.axis[axis] + (float)fmod(photo->view.eye[axis], 2560);
}

// As in content/shaders/water.frag.
static Vec3 wave_normal(const Photo *photo, Vec3 position, float blur)
{
    static const float counts[][2] = {{7, 3},   {-9, 14},   {25, -11}, {-17, -39},
                                      {61, 43}, {-113, 37}, {59, -181}};
    const float height = 0.016F * (0.7F + vec3_length(photo->heavens->sky.wind) / 120);
    Vec3 normal = vec3(0, 0, 1);
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        const Vec3 wave = vec3_scale(vec3(counts[i][0], counts[i][1], 0), 2 * PI / 2560);
        const float phase = wave.x * pattern_place(photo, position, 0) +
                            wave.y * pattern_place(photo, position, 1) + 40 * normal.x;
        normal = vec3_add_scaled(normal, vec3_normalize(wave),
                                 -height * cosf(phase) *
                                     float_clamp(1.2F - blur * vec3_length(wave) * 0.3F, 0, 1));
    }
    return vec3_normalize(normal);
}

bool path_meet(const Photo *photo, Ray ray, float spread, Spot *out)
{
    const Environment *environment = &photo->heavens->sky.environment;
    const float ground = -(float)photo->view.eye[2] - 0.05F,
                to_water = (photo->water_level - ray.origin.z) / ray.direction.z,
                to_ground = environment->shows_ground > 0 && ray.direction.z < 0 && ray.origin.z > ground
                                ? (ground - ray.origin.z) / ray.direction.z
                                : FAR,
                reach = float_min(float_min(to_water > 0 ? to_water : FAR, to_ground), FAR);
    if (scenery_meet(photo->scenery, ray, reach, spread, out))
        return true;
    const Vec3 up = vec3(0, 0, ray.direction.z < 0 ? 1 : -1),
               position = vec3_add_scaled(ray.origin, ray.direction, reach);
    *out = (Spot){reach, position, up, up, environment->ground_color, .material = MATERIAL_PLASTIC};
    if (reach == to_water) {
        out->material = MATERIAL_WATER;
        out->color = shade_grey(1);
        out->normal = vec3_scale(wave_normal(photo, position, spread * reach), up.z);
    } else if (reach < FAR) {
        relief_apply(out,
                     &(Facet){{vec3(0.6F, 0, 0), vec3(0, 0.6F, 0)},
                              {pattern_place(photo, position, 0), pattern_place(photo, position, 1)},
                              environment->has_studs > 0 ? SURFACE_STUDS : SURFACE_SMOOTH,
                              .to_edge = INFINITY},
                     ray.direction, spread * reach);
        out->matt = 1;
    }
    return reach < FAR;
}

static void gather(Path *path, Vec3 light)
{
    light = shade_mul(light, path->weight);
    path->light =
        vec3_add_scaled(path->light, light,
                        path->is_diffused ? float_min(MOST_INDIRECT / (shade_peak(light) + 1e-6F), 1) : 1);
}

// A little off its surface: in front with 1, behind with -1.
static Vec3 clear_of(const Spot *spot, float side)
{
    return vec3_add_scaled(spot->position, spot->flat_normal,
                           side * (0.02F + 1e-5F * vec3_length(spot->position)));
}

static Vec3 water_passing(const Photo *photo, float way)
{
    way *= photo->water_level > 0 ? DIVERS_MURK : 1;
    Vec3 passing;
    for (int i = 0; i < 3; i++)
        passing.axis[i] =
            expf(-way * (0.0015F + 0.013F * (1 - photo->heavens->sky.environment.water_color.axis[i])));
    return passing;
}

// Haze and water give light of their own for what they take.
static void cross_medium(Path *path, const Spot *spot)
{
    const Photo *photo = path->photo;
    const Sky *sky = &photo->heavens->sky;
    Vec3 passing, own;
    if (path->is_under_water) {
        passing = water_passing(photo, spot->distance);
        own = vec3_scale(shade_mul(sky->environment.water_color,
                                   vec3_add_scaled(sky->skylight, sky->direct, 0.45F * sky->toward.z)),
                         0.36F);
    } else if (!path->is_diffused && photo->view.depth_range == 0) {
        passing = shade_grey(1 - sky_haze_at(sky, (float)photo->view.eye[2] + path->ray.origin.z,
                                             vec3_sub(spot->position, path->ray.origin)));
        own = sky_haze_color(sky, path->ray.direction);
    } else {
        return;
    }
    gather(path, shade_mul(own, vec3_sub(shade_grey(1), passing)));
    path->weight = shade_mul(path->weight, passing);
}

// A diffuse layer under a mirror of some roughness.
typedef struct {
    Vec3 diffuse, reflectance;
    float roughness;
} Coat;

static Vec3 answer_of(const Coat *coat, const Spot *spot, Vec3 way, Vec3 toward)
{
    const Vec3 halfway = vec3_normalize(vec3_sub(toward, way));
    const float alpha = coat->roughness * coat->roughness,
                along = float_max(vec3_dot(spot->normal, halfway), 0), across = vec3_dot(way, halfway),
                spread = along * along * (alpha * alpha - 1) + 1;
    return vec3_scale(
        vec3_add_scaled(coat->diffuse, coat->reflectance,
                        alpha * alpha / (spread * spread * 4 * float_max(across * across, 0.1F))),
        float_max(vec3_dot(spot->normal, toward), 0));
}

// Lamps without shadows are all added. Of the others one is tested, chosen by what it would give.
typedef struct {
    const Path *path;
    const Spot *spot;
    const Coat *coat;
    Vec3 plain, chosen_light;
    const Lamp *chosen;
    float total;
} LampPoll;

static void poll_lamp(void *context, uint32_t number)
{
    LampPoll *poll = context;
    const Lamp *lamp = &poll->path->photo->lamps.items[number];
    const Vec3 offset = vec3_sub(poll->spot->position, lamp->position),
               light = shade_mul(vec3_scale(lamp->light, lamp_share(lamp, offset)),
                                 answer_of(poll->coat, poll->spot, poll->path->ray.direction,
                                           vec3_scale(vec3_normalize(offset), -1)));
    if (!lamp->casts_shadows) {
        poll->plain = vec3_add(poll->plain, light);
        return;
    }
    poll->total += shade_peak(light);
    if (random_unit(poll->path->random) * poll->total < shade_peak(light)) {
        poll->chosen = lamp;
        poll->chosen_light = light;
    }
}

static void gather_lights(Path *path, const Spot *spot, const Coat *coat)
{
    const Photo *photo = path->photo;
    const Sky *sky = &photo->heavens->sky;
    const Vec3 from = clear_of(spot, 1),
               toward = vec3_normalize(vec3_add_scaled(sky->toward, any_direction(path->random), SUN_WIDTH));
    Vec3 sunlight = shade_mul(sky->direct, answer_of(coat, spot, path->ray.direction, toward));
    if (path->is_under_water)
        sunlight = shade_mul(sunlight, water_passing(photo, float_max(photo->water_level - from.z, 0)));
    if (shade_peak(sunlight) > 0)
        gather(path, shade_mul(sunlight, scenery_passing(photo->scenery, (Ray){from, toward}, FAR)));
    LampPoll poll = {path, spot, .coat = coat};
    lamp_tree_visit(photo->lamp_tree, spot->position, poll_lamp, &poll);
    gather(path, poll.plain);
    if (!poll.chosen)
        return;
    const Vec3 way = vec3_sub(
        vec3_add_scaled(poll.chosen->position, any_direction(path->random), poll.chosen->housing / 2), from);
    const float reach =
        float_max(vec3_length(way) - 2.3F * poll.chosen->housing, 0); // short of its box's corners
    gather(path, shade_mul(vec3_scale(poll.chosen_light, poll.total / shade_peak(poll.chosen_light)),
                           scenery_passing(photo->scenery, (Ray){from, vec3_normalize(way)}, reach)));
}

// As content/shaders/weather.frag. Returns how wet it is.
static float weather(const Photo *photo, Spot *spot)
{
    const Environment *environment = &photo->heavens->sky.environment;
    const Ray upward = {vec3_add_scaled(spot->position, spot->flat_normal, 2), vec3(0, 0, 1)};
    if (environment->rain + environment->snow == 0 ||
        shade_peak(scenery_passing(photo->scenery, upward, FAR)) == 0)
        return 0;
    const float wet = float_min(environment->rain * 2, 1),
                snow = shade_step(0, 0.25F, environment->snow * 1.3F - 0.5F) *
                       shade_step(0.45F, 0.7F, spot->normal.z);
    spot->color = vec3_lerp(vec3_scale(spot->color, 1 - 0.31F * wet), vec3(0.81F, 0.85F, 0.9F), snow);
    spot->material = snow > 0.5F ? MATERIAL_PLASTIC : spot->material;
    spot->matt = float_max(spot->matt * (1 - wet), snow);
    return wet * (1 - snow);
}

// What would go into the surface comes back out of it, as after a second facet, so that none is lost.
static void turn(Path *path, const Spot *spot, Vec3 direction, Vec3 share)
{
    path->ray = (Ray){clear_of(spot, 1), vec3_dot(direction, spot->flat_normal) < 0
                                             ? mirrored(direction, spot->flat_normal)
                                             : direction};
    path->weight = shade_mul(path->weight, share);
    path->bounces++;
}

// A facet's normal by the GGX distribution.
static Vec3 facet_normal(Random *random, Vec3 normal, float roughness)
{
    const float share = random_unit(random), slope = roughness * roughness * sqrtf(share / (1 - share));
    return vec3_normalize(
        vec3_add_scaled(normal, vec3_normalize(vec3_cross(normal, any_direction(random))), slope));
}

static void scatter(Path *path, Spot *spot)
{
    const unsigned material = spot->material;
    const bool is_clear = material == MATERIAL_GLASS || material == MATERIAL_WATER;
    const float wet = is_clear || path->is_diffused || path->is_under_water ? 0 : weather(path->photo, spot),
                roughness = is_clear ? 0.12F + 0.4F * spot->matt : 0.34F + 0.36F * spot->matt - 0.16F * wet,
                grazing = powf(1 - float_clamp(-vec3_dot(spot->normal, path->ray.direction), 0, 1), 5) *
                          (1 - roughness) * (1 - roughness),
                mirroring = spot->material == MATERIAL_METALLIC ? 1 : 0.035F + 0.965F * grazing;
    const Vec3 passing = material == MATERIAL_WATER ? shade_grey(1) : material_passing(spot);
    const float opacity = is_clear || material == MATERIAL_HOLOGRAM ? 0 : 1 - passing.x;
    const Coat coat = {
        vec3_scale(spot->color, (1 - mirroring) * opacity),
        mirroring == 1 ? vec3_lerp(spot->color, shade_grey(1), grazing) : shade_grey(mirroring), roughness};
    if (!is_clear || !path->is_diffused)
        gather_lights(path, spot, &coat);
    if (material == MATERIAL_HOLOGRAM)
        gather(path, vec3_scale(spot->color, 0.25F + 0.1F * spot->intensity));
    const float chance = mirroring == 1 || path->is_diffused ? mirroring : float_max(mirroring, 0.15F),
                rest = (1 - mirroring) / (1 - chance + 1e-9F);
    if (random_unit(path->random) < chance) {
        turn(path, spot, mirrored(path->ray.direction, facet_normal(path->random, spot->normal, roughness)),
             vec3_scale(coat.reflectance, 1 / chance));
    } else if (random_unit(path->random) < opacity) {
        turn(path, spot, vec3_normalize(vec3_add_scaled(spot->normal, any_direction(path->random), 0.999F)),
             vec3_scale(spot->color, rest));
        path->is_diffused = true;
    } else {
        path->ray.origin = clear_of(spot, -1);
        path->weight = vec3_scale(
            material == MATERIAL_TRANSLUCENT ? path->weight : shade_mul(path->weight, passing), rest);
        path->is_under_water ^= material == MATERIAL_WATER;
        if (material == MATERIAL_WATER)
            path->ray.direction = vec3_normalize(
                vec3_add_scaled(path->ray.direction, vec3_sub(spot->normal, spot->flat_normal), -0.3F));
    }
}

static Vec3 sky_for(const Path *path)
{
    const Heavens *heavens = path->photo->heavens;
    if (!path->bounces)
        return heavens_behind(heavens, &path->photo->view, path->ray.direction);
    const Vec3 light = heavens_toward(heavens, path->ray.direction);
    return path->is_diffused ? vec3_add_scaled(vec3_lerp(shade_grey(shade_brightness(light)), light, 0.6F),
                                               heavens->sky.skylight, 0.6F * float_min(heavens->sky.stars, 1))
                             : light;
}

Vec3 path_trace(const Photo *photo, Ray ray, Random *random, Guide *guide)
{
    const View *view = &photo->view;
    const float spread = view->depth_range > 0 ? 0 : 2 * view->half_size[1] / (float)view->pixels[1];
    Path path = {photo, random, ray, shade_grey(1), .is_under_water = ray.origin.z < photo->water_level};
    *guide = (Guide){shade_grey(1), .distance = 0};
    for (int step = 0; step < MOST_BOUNCES; step++) {
        Spot spot;
        const bool is_met = path_meet(photo, path.ray, path.is_diffused ? 1 : spread, &spot);
        if (is_met || path.is_under_water)
            cross_medium(&path, &spot);
        if (!is_met) {
            gather(&path, sky_for(&path));
            break;
        }
        if (!step)
            *guide = (Guide){spot.material == MATERIAL_GLASS ? shade_grey(1) : spot.color, spot.normal,
                             spot.distance};
        if (spot.material == MATERIAL_GLOW) {
            gather(&path, vec3_scale(spot.color, 1 + spot.intensity * (0.52F + 0.408F * spot.intensity)));
            break;
        }
        scatter(&path, &spot);
        const float survival = path.bounces <= SURE_BOUNCES ? 1 : float_min(2 * shade_peak(path.weight), 1);
        if (random_unit(random) >= survival)
            break;
        path.weight = vec3_scale(path.weight, 1 / survival);
    }
    return vec3_is_finite(path.light) ? path.light : shade_grey(0);
}
