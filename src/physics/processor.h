// physics/processor.h: Jolt is built for processors with AVX2.
#pragma once

// On any other, says so and ends the process with status 1. It also runs by itself before main(), because
// merely loading Jolt's library executes such instructions.
void processor_require(void);
