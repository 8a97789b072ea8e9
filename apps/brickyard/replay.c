#include "apps/brickyard/replay.h"

#include "apps/brickyard/open.h"
#include "apps/common/console.h"
#include "game/wiring.h"
#include "server/replay.h"

#include <inttypes.h>

static void print_line(void *context, const char *topic, const char *line)
{
    Replay *const *replay = context;
    printf("[%" PRIu64 "] %s: %s\n", *replay ? replay_game(*replay)->tick : 0, topic, line);
}

static void print_result(const Call *call, Game *game, ReplayProgress progress, Jobs *jobs)
{
    static const char *const endings[] = {"The recording goes on.", "The server had the same.",
                                          "The recording breaks off here."};
    const uint64_t hash = game_state_hash(game, jobs);
    if (call_option(call, "json"))
        console_print_json(json_pack("{sI so sI sb}", "ticks", (json_int_t)game->tick, "state_hash",
                                     json_sprintf("%016" PRIx64, hash), "gates",
                                     (json_int_t)circuit_counts(game->circuit).gates, "confirmed",
                                     progress == REPLAY_CONFIRMED));
    else
        printf("Replayed %" PRIu64 " ticks. State hash: %016" PRIx64 ". %s\n", game->tick, hash,
               endings[progress]);
}

static Err play(const Call *call, Replay *replay, int64_t ticks, Jobs *jobs, Error *error)
{
    Game *game = replay_game(replay);
    ReplayProgress progress = REPLAY_GOES_ON;
    while (progress == REPLAY_GOES_ON && (ticks < 0 || game->tick < (uint64_t)ticks))
        TRY(replay_tick(replay, &progress, error));
    if (call_option(call, "save"))
        TRY(save_game(game, call_option(call, "save"), jobs, error));
    print_result(call, game, progress, jobs);
    return ERR_NONE;
}

int run_replay(const Call *call, int64_t ticks)
{
    static const char *const unfit[] = {"inputs", "trace",   "script",  "no-scripts",
                                        "seed",   "threads", "revision"};
    for (size_t i = 0; i < COUNT_OF(unfit); i++)
        if (call_option(call, unfit[i]))
            return call_refuse(call, "--%s does not go with --replay", unfit[i]);
    Jobs *jobs = jobs_create(0);
    Replay *replay = NULL;
    Error error;
    Err result =
        replay_open(call->operands[0], jobs,
                    (Log){call_option(call, "json") ? NULL : print_line, (void *)&replay}, &replay, &error);
    if (!result) {
        result = play(call, replay, ticks, jobs, &error);
        replay_close(replay);
    }
    jobs_destroy(jobs);
    return result ? console_fail(&error) : STATUS_OK;
}
