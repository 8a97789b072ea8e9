// A server's recording, which a real server replays.
#include "base/text.h"
#include "fuzz/support.h"
#include "server/replay.h"

#include <sys/mman.h>
#include <unistd.h>

enum { MOST_TICKS = 100 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const int file = memfd_create("recording", MFD_CLOEXEC);
    fuzz_require(file >= 0 && write(file, data, size) == (ssize_t)size, "the input can be written", NULL);
    char *path = text_format("/proc/self/fd/%d", file);
    Replay *replay;
    Error error = {0};
    Err result = replay_open(path, NULL, (Log){0}, &replay, &error);
    ReplayProgress progress = REPLAY_GOES_ON;
    for (int tick = 0; !result && progress == REPLAY_GOES_ON && tick < MOST_TICKS; tick++)
        result = replay_tick(replay, &progress, &error);
    fuzz_require(!result || text_starts_with(error.message, path), "a refusal names the recording", &error);
    if (replay)
        replay_close(replay);
    free(path);
    close(file);
    return 0;
}
