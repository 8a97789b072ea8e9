// `brickyard info`, as a whole process, against the one call in which brs-js reads the same file.
#include "base/text.h"
#include "bench/bench.h"
#include "platform/file.h"
#include "platform/process.h"

#include <string.h>

enum { ROUNDS = 5 };
#define BYTES_PER_MIB 1048576.0

// Its arguments are where `make bench` installs the package, and the save.
static const char brs_js_script[] =
    "const [packages, path] = process.argv.slice(1);"
    "try {"
    "  module.paths.unshift(packages);"
    "  const brs = require('brs-js'), bytes = require('fs').readFileSync(path), start = performance.now();"
    "  const bricks = brs.read(bytes).bricks.length, seconds = (performance.now() - start) / 1000;"
    "  console.log(JSON.stringify({bricks, seconds, version: require('brs-js/package.json').version}, null, "
    "1));"
    "} catch (error) {"
    "  console.log(error.code == 'MODULE_NOT_FOUND' ? 'brs-js is not installed: run scripts/setup.sh test'"
    "                                               : `${path}: brs-js cannot read it: ${error.message}`);"
    "  process.exitCode = 1;"
    "}";

typedef struct {
    const char *const *words;
    double seconds[ROUNDS], peak_mib[ROUNDS];
    json_t *said; // in the latest round
} Contestant;

static Err run_round(Contestant *contestant, size_t round, Error *error)
{
    ProcessResult run;
    TRY(process_run(contestant->words, &run, error));
    write_u8(&run.output, 0);
    const char *output = (const char *)run.output.items, *json = strstr(output, "{\n"); // after any warning
    json_decref(contestant->said);
    contestant->said = run.status == 0 && json ? json_loads(json, 0, NULL) : NULL;
    if (text_starts_with(output, "brickyard: "))
        output += strlen("brickyard: ");
    if (!contestant->said && output[0])
        error_record(error, ERR_IO, "%.*s", (int)strcspn(output, "\n"), output);
    else if (!contestant->said)
        error_record(error, ERR_IO, "%s ended with status %d", contestant->words[0], run.status);
    array_free(&run.output);

    const json_t *own_timing = json_object_get(contestant->said, "seconds");
    contestant->seconds[round] = own_timing ? json_number_value(own_timing) : run.seconds;
    contestant->peak_mib[round] = (double)run.peak_bytes / BYTES_PER_MIB;
    return contestant->said ? ERR_NONE : ERR_IO;
}

static Err compare(Bench *bench, Contestant *ours, Contestant *theirs, Error *error)
{
    // They take turns, so that a busy moment does not fall on one alone.
    for (size_t round = 0; round < ROUNDS; round++) {
        TRY(run_round(ours, round, error));
        TRY(run_round(theirs, round, error));
        progress_report(bench->progress, (double)round + 1, ROUNDS);
    }
    const json_t *bricks = json_object_get(ours->said, "bricks");
    if (!json_equal(bricks, json_object_get(theirs->said, "bricks")))
        return error_set(error, ERR_CORRUPT, "%s: brs-js finds another number of bricks", bench->world_path);

    const double seconds = bench_median(ours->seconds, ROUNDS),
                 their_seconds = bench_median(theirs->seconds, ROUNDS);
    const double mib = bench_median(ours->peak_mib, ROUNDS),
                 their_mib = bench_median(theirs->peak_mib, ROUNDS);
    bench_put_count(bench, "bricks", json_integer_value(bricks));
    bench_put_number(bench, "seconds", seconds);
    bench_put_number(bench, "brs_js_seconds", their_seconds);
    bench_put_number(bench, "vs_brs_js", their_seconds / seconds);
    bench_put_number(bench, "peak_mib", mib);
    bench_put_number(bench, "brs_js_peak_mib", their_mib);
    bench_put_number(bench, "memory_ratio", mib / their_mib);
    json_object_set(bench->figures, "brs_js_version", json_object_get(theirs->said, "version"));
    return ERR_NONE;
}

static Err run_load(Bench *bench, Error *error)
{
    char *program = process_own_path();
    if (!program)
        return error_set(error, ERR_IO, "cannot find this program's own file");
    char *packages =
        text_format("%.*s../../.deps/node/node_modules", (int)(path_file_name(program) - program), program);
    Contestant ours = {.words =
                           (const char *const[]){program, "info", "--json", "--", bench->world_path, NULL}};
    Contestant theirs = {
        .words = (const char *const[]){"node", "-e", brs_js_script, packages, bench->world_path, NULL}};
    const Err result = compare(bench, &ours, &theirs, error);
    json_decref(ours.said);
    json_decref(theirs.said);
    free(packages);
    free(program);
    return result;
}

const Benchmark load_benchmark = {
    .name = "load",
    .summary = "Time and memory to open a .brs, against brs-js. Needs --world and Node.js.",
    .world = BENCH_NEEDS_WORLD,
    .run = run_load,
};
