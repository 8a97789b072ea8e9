#include "physics/processor.h"

#include <unistd.h>

#ifdef __x86_64__

// Runs before the C library and the sanitizers have started, so it uses as little of them as it can.
__attribute__((no_sanitize("address", "undefined"))) void processor_require(void)
{
    static const char complaint[] = "brickyard: this processor lacks AVX2, which the physics needs "
                                    "(Intel Core since 2013, AMD since 2015)\n";
    __builtin_cpu_init();
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi"))
        return;
    (void)!write(STDERR_FILENO, complaint, sizeof complaint - 1);
    _exit(1);
}

// The loader calls these before any shared library's constructors.
// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): it points to a function
__attribute__((used, section(".preinit_array"))) static void (*const check_first)(void) = processor_require;

#else

void processor_require(void)
{
}

#endif
