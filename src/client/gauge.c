#include "client/gauge.h"
#include "base/words.h"

#include "platform/clock.h"

#include <string.h>

#define PULSE_SECONDS 3.0F
#define SLOW_MILLISECONDS 250.0F
#define HEAVY_LOSS 0.05F
#define LONG_SILENCE_SECONDS 1.5F

static const struct {
    const char *title;
    uint32_t color;
} kinds[PULSE_KIND_COUNT] = {
    [ARRIVAL_CHUNK] = {N_("Whole chunks"), 0x3fa0ff},   [ARRIVAL_KEPT_CHUNK] = {N_("Kept chunks"), 0xc8d2e6},
    [ARRIVAL_BRICK] = {N_("Changed bricks"), 0x3cf070}, [ARRIVAL_REMOVAL] = {N_("Removed bricks"), 0xff4038},
    [ARRIVAL_ENTITY] = {N_("Entities"), 0xe060ff},      [PULSE_PLAYER] = {N_("Players"), 0xffc82e},
};

const char *pulse_title(int kind)
{
    return _(kinds[kind].title);
}

Rgb pulse_color(int kind)
{
    return rgb_hex(kinds[kind].color);
}

float pulse_strength(int64_t came_at, int64_t now)
{
    return float_clamp(1 - (float)(now - came_at) / NS_PER_SECOND / PULSE_SECONDS, 0, 1);
}

static void take_arrivals(Gauge *gauge, ArrivalList *arrivals, bool keeps_pulses, int64_t now)
{
    for (size_t i = 0; i < arrivals->count; i++) {
        gauge->counts[arrivals->items[i].kind]++;
        array_push(&gauge->pulses, (Pulse){arrivals->items[i], now});
    }
    arrivals->count = 0;
    const size_t count = gauge->pulses.count;
    size_t gone = keeps_pulses ? 0 : count;
    while (gone < count &&
           (count - gone > GAUGE_MAX_PULSES || pulse_strength(gauge->pulses.items[gone].at, now) == 0))
        gone++;
    gauge->pulses.count -= gone;
    if (gone > 0)
        memmove(gauge->pulses.items, gauge->pulses.items + gone, gauge->pulses.count * sizeof(Pulse));
}

static void sample(Gauge *gauge, Traffic traffic, int64_t now)
{
    const float seconds = (float)(now - gauge->sampled_at) / NS_PER_SECOND;
    if (seconds < 1)
        return;
    gauge->bytes_in = (float)(traffic.bytes_received - gauge->traffic.bytes_received) / seconds;
    gauge->bytes_out = (float)(traffic.bytes_sent - gauge->traffic.bytes_sent) / seconds;
    for (int kind = 0; kind < PULSE_KIND_COUNT; kind++) {
        gauge->rates[kind] = (float)gauge->counts[kind] / seconds;
        gauge->counts[kind] = 0;
    }
    gauge->traffic = traffic;
    gauge->sampled_at = now;
}

static Lag judge(const Gauge *gauge)
{
    // A warning stays until things are clearly better, so that it does not flicker at the limit.
    const float slack = gauge->lag == LAG_NONE ? 1 : 0.8F;
    if (gauge->silence > LONG_SILENCE_SECONDS)
        return LAG_SILENT;
    if (gauge->traffic.loss > HEAVY_LOSS * slack)
        return LAG_LOSSY;
    return gauge->traffic.round_trip_ms > SLOW_MILLISECONDS * slack ? LAG_SLOW : LAG_NONE;
}

void gauge_advance(Gauge *gauge, Replica *replica, bool keeps_pulses, int64_t now)
{
    take_arrivals(gauge, mirror_arrivals(replica->mirror), keeps_pulses, now);
    gauge->counts[PULSE_PLAYER] += (uint32_t)replica->reported.count;
    sample(gauge, pipe_traffic(link_pipe(replica->link)), now);
    gauge->silence = movement_silence(replica->movement, now);
    gauge->lag = judge(gauge);
}
