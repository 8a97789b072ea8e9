// Sunlight scatters once in a round atmosphere, off air and off dust. Further scattering is one even term,
// which outlasts the sunset and makes twilight blue.
#include "render/sky.h"

#include "render/shades.h"

// Kilometres, and shares of light in a kilometre at the ground.
#define PLANET 6360.0F
#define AIR_HEIGHT 8.0F
#define DUST_HEIGHT 1.2F
#define DUST 0.003F
#define AIR vec3(0.0058F, 0.0135F, 0.0331F)
#define OZONE vec3(0.0013F, 0.0036F, 0.0002F)

#define SUNLIGHT vec3(1.55F, 1.54F, 1.46F)
#define MOONLIGHT vec3(0.17F, 0.23F, 0.36F)
#define NIGHT_SKY vec3(0.0035F, 0.0062F, 0.016F)
#define REFRACTION 0.02F // radians by which the air lifts a low sun
#define LATITUDE radians(35)
// The real sky is several times darker than sunlit white. So much contrast would not fit a screen.
#define SKY_GAIN 8.4F
enum { STEPS = 14 };

// The length of a ray to space, were the air all as dense as at the ground: Chapman's function, roughly.
static float air_mass(float scale_height, float height, float cosine)
{
    const float radius = (PLANET + height) / scale_height, root = sqrtf(radius * PI / 2);
    const float upward = root / ((root - 1) * fabsf(cosine) + 1) * expf(-height / scale_height);
    const float lowest = (PLANET + height) * sqrtf(float_max(1 - cosine * cosine, 0)) - PLANET;
    return scale_height *
           (cosine >= 0 ? upward : 2 * root * expf(float_min(-lowest / scale_height, 30)) - upward);
}

static Vec3 passing(Vec3 air, float air_way, float dust_way)
{
    Vec3 out;
    for (int i = 0; i < 3; i++)
        out.axis[i] = expf(-(air.axis[i] + OZONE.axis[i]) * air_way - DUST * dust_way);
    return out;
}

static Vec3 sunlight_at(Vec3 air, float height, float cosine)
{
    return shade_mul(SUNLIGHT, passing(air, air_mass(AIR_HEIGHT, height, cosine + REFRACTION),
                                       air_mass(DUST_HEIGHT, height, cosine + REFRACTION)));
}

static Vec3 scattered(Vec3 air, Vec3 direction, Vec3 sun)
{
    const float along = vec3_dot(direction, sun), forward = 0.76F, air_phase = 0.06F * (1 + along * along),
                dust_phase =
                    0.08F * (1 - forward * forward) / powf(1 + forward * forward - 2 * forward * along, 1.5F),
                rise = PLANET * direction.z, length = sqrtf(rise * rise + 2 * PLANET * 45) - rise;
    const Vec3 diffused =
        vec3_scale(vec3(0.8F, 0.85F, 1.15F), 0.075F * powf(shade_step(-0.25F, 0.12F, sun.z), 2));
    Vec3 sum = vec3(0, 0, 0);
    float air_way = 0, dust_way = 0;
    for (int i = 0; i < STEPS; i++) {
        const float share = ((float)i + 0.5F) / STEPS, way = length * share * share,
                    step = 2 * length * share / STEPS;
        const float height = way * direction.z + way * way / (2 * PLANET),
                    cosine = sun.z + way * along / PLANET;
        const float in_air = expf(-height / AIR_HEIGHT) * step, in_dust = expf(-height / DUST_HEIGHT) * step;
        const Vec3 once =
            shade_mul(sunlight_at(air, height, cosine),
                      vec3_add(vec3_scale(air, in_air * air_phase), shade_grey(DUST * in_dust * dust_phase)));
        const Vec3 again = shade_mul(
            diffused, vec3_scale(air, in_air * (0.55F + 0.4F * direction.z + 0.6F * float_max(sun.z, 0))));
        sum = vec3_add(sum, shade_mul(vec3_add(once, again),
                                      passing(air, air_way + in_air / 2, dust_way + in_dust / 2)));
        air_way += in_air;
        dust_way += in_dust;
    }
    return vec3_scale(sum, SKY_GAIN);
}

// Light that is bright enough to lose its colour on a screen is held back.
static Vec3 softened(Vec3 light)
{
    return vec3_scale(light, 1 / (1 + 0.28F * shade_brightness(light)));
}

static Vec3 direction_at(int row, int column)
{
    const float up = (float)(row * row) / ((SKY_TABLE_SIZE - 1) * (SKY_TABLE_SIZE - 1)),
                flat = sqrtf(1 - up * up),
                cosine = 1 - 2 * (float)(column * column) / ((SKY_TABLE_SIZE - 1) * (SKY_TABLE_SIZE - 1));
    return vec3(cosine * flat, sqrtf(float_max(1 - cosine * cosine, 0)) * flat, up);
}

static void fill_table(Sky *sky, Vec3 air, Vec3 night)
{
    const Vec3 sun = vec3(hypotf(sky->sun.x, sky->sun.y), 0, sky->sun.z);
    Vec3 sum = vec3(0, 0, 0);
    float weights = 0;
    for (int row = 0; row < SKY_TABLE_SIZE; row++)
        for (int column = 0; column < SKY_TABLE_SIZE; column++) {
            const Vec3 direction = direction_at(row, column);
            const Vec3 light = vec3_add_scaled(softened(scattered(air, direction, sun)), night,
                                               1 + 1.2F * powf(1 - direction.z, 4));
            const float weight = (direction.z + 0.25F) * (float)row;
            sky->table[row][column] = vec3_scale(light, sky->environment.sky_brightness);
            sum = vec3_add_scaled(sum, sky->table[row][column], weight);
            weights += weight;
        }
    // Clouds and the ground take most of the blue out of shadows.
    sum = vec3_scale(sum, 1 / weights);
    sky->skylight =
        vec3_lerp(shade_grey(shade_brightness(sum)), sum, 0.42F + 0.4F * shade_step(0.25F, 0, sky->sun.z));
    sky->skylight = vec3_add_scaled(sky->skylight, night, 2.2F);
}

static void place_sun_and_moon(Sky *sky)
{
    const float hour = (sky->environment.time - 12) * PI / 12;
    const Quat bearing = quat_about(vec3(0, 0, 1), radians(sky->environment.sun_angle));
    const Vec3 sun = vec3(sinf(hour), sinf(LATITUDE) * cosf(hour), cosf(LATITUDE) * cosf(hour));
    sky->sun = quat_rotate(bearing, sun);
    sky->moon = vec3_scale(quat_rotate(bearing, sun), -1);
}

void sky_make(Sky *sky, const Environment *environment)
{
    sky->environment = *environment;
    environment_clamp(&sky->environment);
    environment = &sky->environment;
    place_sun_and_moon(sky);
    const float falling = float_max(environment->rain, environment->snow),
                fogginess = shade_step(0, 0.4F, environment->fog),
                moon =
                    environment->moonlight * (0.6F + 0.4F * cosf(environment->moon_phase / 29.5F * 2 * PI));
    sky->cover = float_max(environment->clouds, float_min(falling * 3, 0.9F));
    sky->gloom = shade_step(0.62F, 1, sky->cover);
    sky->fog = environment->fog * (environment->fog / 400 + 1 / 20000.0F);
    sky->stars = environment->stars / 10 * shade_step(0, -0.2F, sky->sun.z);
    sky->wind = vec3_scale(direction_of(radians(environment->wind_angle), 0), 300 * environment->wind);

    const Vec3 air = vec3_max(
        vec3_add_scaled(AIR, vec3_sub(environment->sky_color, environment_default().sky_color), 0.028F),
        shade_grey(0.002F));
    fill_table(sky, air, vec3_scale(NIGHT_SKY, 0.6F + moon));
    const bool is_day = sky->sun.z > -0.04F;
    const Vec3 sunlight = shade_mul(sunlight_at(air, 0.6F, float_max(sky->sun.z, 0)),
                                    vec3_lerp(shade_grey(1), environment->sun_color, 0.6F));
    sky->toward =
        is_day ? vec3_normalize(vec3(sky->sun.x, sky->sun.y, float_max(sky->sun.z, 0.04F))) : sky->moon;
    sky->cloud_light = is_day ? vec3_scale(sunlight, shade_step(-0.04F, 0.02F, sky->sun.z))
                              : vec3_scale(MOONLIGHT, moon * shade_step(0.04F, 0.2F, sky->moon.z));
    sky->direct = vec3_scale(sky->cloud_light, (1 - 0.96F * sky->gloom) * (1 - 0.6F * fogginess));

    // What clouds take from the sun, they partly give back as grey.
    const Vec3 grey =
        vec3_scale(vec3(0.95F, 1, 1.09F), shade_brightness(sky->skylight) +
                                              0.12F * shade_brightness(sky->cloud_light) * sky->toward.z);
    sky->skylight = vec3_lerp(sky->skylight, vec3_scale(grey, 1 - 0.25F * environment->rain), sky->gloom);
    sky->groundlight =
        shade_mul(vec3_add_scaled(sky->skylight, sky->direct, sky->toward.z), vec3(0.165F, 0.17F, 0.145F));
    sky->groundlight = vec3_max(sky->groundlight, vec3_scale(sky->skylight, 0.4F));
    Vec3 *const hazes[] = {&sky->haze_toward, &sky->haze_away};
    for (int i = 0; i < 2; i++) {
        *hazes[i] = vec3_lerp(sky->table[7][i ? 24 : 7], vec3_scale(sky->skylight, 1.15F), sky->gloom);
        *hazes[i] = vec3_lerp(
            *hazes[i], vec3_scale(environment->fog_color, 1.25F * shade_brightness(*hazes[i])), fogginess);
    }
}

float sky_brightness(const Sky *sky)
{
    return 0.25F * shade_brightness(vec3_add_scaled(sky->skylight, sky->direct, sky->toward.z)) + 0.01F;
}

// Longer from high up, so that an overview of a whole city stays clear.
float sky_haze_distance(float eye_height)
{
    return 26000 + 16 * fabsf(eye_height);
}

float sky_haze_at(const Sky *sky, float eye_height, Vec3 position)
{
    const float way = vec3_length(position), far = way / sky_haze_distance(eye_height),
                fog = way * sky->fog /
                      ((1 + fabsf(eye_height) / 2500) * (1 + fabsf(eye_height + position.z) / 2500)),
                thinned = 1 / (1 + far * (0.03F + 0.4F * far) + fog * (0.5F + 0.25F * fog));
    return 1 - thinned * thinned;
}

Vec3 sky_haze_color(const Sky *sky, Vec3 direction)
{
    return vec3_lerp(
        sky->haze_away, sky->haze_toward,
        powf(0.5F + 0.5F * vec3_dot(direction, vec3_normalize(vec3(sky->sun.x, sky->sun.y, 0))), 4));
}
