// Drives a model that Verilator made, as bench/wires.c drives ours. bench/verilator builds it, and defines
// INPUTS and OUTPUTS. The model has the ports `in`, `out` and `clock`.
#include "Vtop.h"

#include <algorithm>
#include <chrono>
#include <cinttypes>
#include <cstdio>
#include <cstring>

namespace
{

struct Rig {
    Vtop top;
    uint64_t random = 1;
    uint64_t inputs[INPUTS / 64 + 1] = {}, outputs[OUTPUTS / 64 + 1] = {};
};

void tick(Rig &rig)
{
    for (int first = 0; first < INPUTS; first += 64) {
        rig.random ^= rig.random << 13;
        rig.random ^= rig.random >> 7;
        rig.random ^= rig.random << 17;
        rig.inputs[first / 64] =
            INPUTS - first >= 64 ? rig.random : rig.random & ((UINT64_C(1) << (INPUTS - first)) - 1);
    }
    std::memcpy(&rig.top.in, rig.inputs, sizeof rig.top.in);
    rig.top.clock = !rig.top.clock;
    rig.top.eval();
    std::memcpy(rig.outputs, &rig.top.out, sizeof rig.top.out);
}

} // namespace

int main()
{
    Rig rig;
    rig.top.clock = 0;
    rig.top.eval();
    uint64_t fold = 0;
    for (int i = 0; i < 1000; i++) {
        tick(rig);
        for (int pin = 0; pin < OUTPUTS; pin++)
            fold = fold * 1000003 + (rig.outputs[pin / 64] >> pin % 64 & 1);
    }
    double rates[5];
    for (double &rate : rates) {
        const auto start = std::chrono::steady_clock::now();
        double seconds = 0;
        uint64_t ticks = 0;
        while (seconds < 0.3) {
            for (const uint64_t end = ticks + 1 + ticks / 8; ticks < end; ticks++)
                tick(rig);
            seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
        }
        rate = static_cast<double>(ticks) / seconds;
    }
    std::sort(rates, rates + 5);
    std::printf("{\"ticks_per_second\": %.0f, \"outputs_hash\": \"%016" PRIx64 "\"}\n", rates[2], fold);
}
