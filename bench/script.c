// Placing bricks from Lua, against the same edits from C.
#include "base/text.h"
#include "bench/bench.h"
#include "game/scripting.h"
#include "platform/clock.h"
#include "script/scripts.h"

enum { BRICKS = 100000, SIDE = 100, IN_A_LIST = 1000, RUNS = 3 };

// Layers of bricks in two sizes and many colours, with gaps. The script and place_natively() must agree.
#define SCRIPT \
    "local list = {}\n" \
    "for i = 0, %d - 1 do\n" \
    "    list[#list + 1] = {at = {i %% 100 * 50, i // 100 %% 100 * 30, i // 10000 * 12 + 6},\n" \
    "                       size = {20 + i %% 3 // 2 * 20, 20, 12}, color = i * 7919 %% 0x1000000}\n" \
    "    if #list == %d then\n" \
    "        assert(bricks.add(list))\n" \
    "        list = {}\n" \
    "    end\n" \
    "end\n"

static Err place_natively(Game *game, int in_an_edit, Error *error)
{
    Err result = ERR_NONE;
    Edit edit = {0};
    for (int i = 0; i < BRICKS && !result; i++) {
        Brick brick = {int3(i % SIDE * 50, i / SIDE % SIDE * 30, i / (SIDE * SIDE) * 12 + 6),
                       .traits = traits_of(rgb_hex((uint32_t)i * 7919 % 0x1000000)),
                       .orientation = ORIENTATION_UPRIGHT};
        result = catalog_add_kind(world_catalog(game->world), "PB_DefaultBrick",
                                  (Int3[]){int3(10 + i % 3 / 2 * 10, 10, 6)}, &brick.kind, error);
        edit_add(&edit, GRID_MAIN, &brick);
        if (!result && edit.steps.count == (size_t)in_an_edit) {
            result = game_edit_by_script(game, NULL, &edit, (EditManner){0}, error);
            edit_free(&edit);
        }
    }
    edit_free(&edit);
    return result;
}

static Err place_by_script(Game *game, int in_an_edit, Error *error)
{
    Scripts *scripts = scripts_create(game, (ScriptOptions){.is_unhurried = true});
    char *source = text_format(SCRIPT, BRICKS, in_an_edit);
    const Err result =
        scripts_start(scripts, "bench", (Bytes){(uint8_t *)source, strlen(source)}, CONSOLE, error);
    free(source);
    scripts_destroy(scripts);
    return result;
}

// The best of a few runs of each, in turn: C's, and then Lua's.
static Err measure(int in_an_edit, double seconds[2], Error *error)
{
    uint64_t hashes[2] = {0};
    seconds[0] = seconds[1] = INFINITY;
    for (int run = 0; run < 2 * RUNS; run++) {
        Game *game = game_create(world_create(), NULL, 0);
        const int64_t start = clock_now();
        const Err result = (run % 2 ? place_by_script : place_natively)(game, in_an_edit, error);
        seconds[run % 2] = fmin(seconds[run % 2], clock_seconds_since(start));
        hashes[run % 2] = world_content_hash(game->world, NULL);
        game_destroy(game);
        TRY(result);
    }
    return hashes[0] == hashes[1]
               ? ERR_NONE
               : error_set(error, ERR_INVALID, "the script and C have built different worlds");
}

static Err run_script(Bench *bench, Error *error)
{
    double listed[2], single[2];
    TRY(measure(IN_A_LIST, listed, error));
    TRY(measure(1, single, error));
    bench_put_count(bench, "bricks", BRICKS);
    bench_put_number(bench, "lua_ms", listed[1] * 1000);
    bench_put_number(bench, "native_ms", listed[0] * 1000);
    bench_put_number(bench, "one_by_one_lua_ms", single[1] * 1000);
    bench_put_number(bench, "one_by_one_native_ms", single[0] * 1000);
    bench_put_number(bench, "vs_native", fmax(listed[1] / listed[0], single[1] / single[0]));
    return ERR_NONE;
}

const Benchmark script_benchmark = {
    "script",
    "Placing 100,000 bricks from Lua and from C, in lists of 1,000 and one by one. The worse ratio counts.",
    BENCH_NO_WORLD, run_script};
