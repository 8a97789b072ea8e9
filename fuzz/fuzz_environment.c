// Environment.bp, and settings as they are typed. Whatever the file held, what we write into it reads back.
#include "base/encoding.h"
#include "formats/environment_file.h"
#include "fuzz/support.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    World *world = world_create();
    about_put_file(world_edit_about(world), ENVIRONMENT_PATH, (Bytes){data, size});
    Environment environment, again;
    Error error = {0};
    if (environment_read(world, &environment, &error) != ERR_NONE)
        fuzz_require(environments_equal(&environment, (Environment[]){environment_default()}),
                     "a damaged file gives the defaults", &error);
    environment_flood(world);

    char *settings = text_from_file((Bytes){data, size});
    again = environment;
    if (environment_apply(&environment, settings, &error) != ERR_NONE)
        fuzz_require(environments_equal(&environment, &again), "refused settings change nothing", &error);
    free(settings);
    environment_clamp(&environment);

    environment_write(world, &environment);
    fuzz_require(environment_read(world, &again, &error) == ERR_NONE, "what we write reads", &error);
    fuzz_require(again.time == environment.time && again.rain == environment.rain, "and is the same", NULL);
    world_destroy(world);
    return 0;
}
