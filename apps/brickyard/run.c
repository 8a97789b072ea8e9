// `brickyard run`: a game with no players and no display, as fast as it goes.
#include "apps/brickyard/commands.h"
#include "apps/brickyard/open.h"
#include "apps/brickyard/waveform.h"
#include "apps/common/console.h"
#include "formats/pin_inputs.h"
#include "game/wiring.h"
#include "platform/clock.h"
#include "wires/pin_board.h"

#include "apps/brickyard/replay.h"
#include "base/text.h"
#include "script/scripts.h"
#include "world/mechanisms.h"
#include <inttypes.h>
#include <string.h>

// Nobody waits for a tick here, so an owner's budget only has to end what is endless.
enum { SHELL_BUDGET = 20 * 1000 * 1000, DEFAULT_TICKS = TICKS_PER_SECOND };

typedef struct {
    const Call *call;
    Game *game;
    Scripts *scripts;
    Error fault; // of the first script that has stopped
    PinBoard board;
    PinInputs inputs;
    Waveform waveform; // if there is `--trace`
    bool prints_outputs;
    json_t *outputs, *warnings, *printed;
    uint64_t updates; // of the circuit, when the board was made
    char *line;
} Trial;

static void warn(void *context, OwnerId owner, const char *text)
{
    (void)owner;
    Trial *trial = context;
    console_say("%s: warning: %s", trial->call->operands[0], text);
    json_array_append_new(trial->warnings, json_of_text(text));
}

static void print_line(void *context, const char *script, Uuid author, const char *text)
{
    (void)script;
    (void)author;
    const Trial *trial = context;
    if (call_option(trial->call, "json"))
        json_array_append_new(trial->printed, json_of_text(text));
    else
        puts(text);
}

static void print_chat(void *context, PlayerId listener, const char *text)
{
    (void)listener;
    print_line(context, "", CONSOLE, text);
}

static void note_fault(void *context, const char *script, Uuid author, const char *text)
{
    (void)script;
    (void)author;
    Trial *trial = context;
    if (!trial->fault.code)
        error_record(&trial->fault, ERR_INVALID, "%s", text);
}

static Err start_scripts(Trial *trial, uint64_t seed, Error *error)
{
    const char *path = call_option(trial->call, "script");
    trial->scripts = scripts_create(
        trial->game, (ScriptOptions){print_line, note_fault, print_chat, .context = trial, seed, true});
    if (!call_option(trial->call, "no-scripts"))
        scripts_follow_world(trial->scripts, CONSOLE);
    if (!path)
        return ERR_NONE;
    Buffer source = {0};
    const char *file = path_file_name(path);
    char *name = text_from_bytes(file, strlen(file) - (text_ends_with_any_case(file, ".lua") ? 4 : 0));
    Err result = file_read(path, SCRIPT_MOST_SOURCE_BYTES, &source, error);
    if (result)
        error_prefix(error, "%s", path);
    result = result ? result : scripts_start(trial->scripts, name, buffer_bytes(&source), CONSOLE, error);
    array_free(&source);
    free(name);
    return result;
}

// A script, or a gate that spawns, may change the circuit, which makes the board's taps stale.
static void keep_board(Trial *trial)
{
    if (trial->updates == circuit_counts(trial->game->circuit).updates ||
        !(trial->prints_outputs || trial->waveform.changes))
        return;
    PinBoard fresh = pin_board_of(trial->game->circuit, trial->game->world);
    if (fresh.pins.count == trial->board.pins.count && fresh.input_count == trial->board.input_count) {
        pin_board_free(&trial->board);
        trial->board = fresh;
    } else {
        pin_board_free(&fresh);
        if (!trial->fault.code)
            error_record(&trial->fault, ERR_INVALID, "the pins changed while they were driven or traced");
    }
    trial->updates = circuit_counts(trial->game->circuit).updates;
}

static Err read_inputs(Trial *trial, const char *path, Error *error)
{
    Buffer bytes = {0};
    Err result = file_read(path, LIMIT_BLOB_BYTES, &bytes, error);
    result = result ? result
                    : pin_inputs_read(buffer_bytes(&bytes), trial->board.input_count, &trial->inputs, error);
    array_free(&bytes);
    if (result)
        error_prefix(error, "%s", path);
    return result;
}

static void print_outputs(Trial *trial)
{
    const size_t count = pin_board_output_count(&trial->board);
    pin_board_read(&trial->board, (uint8_t *)trial->line);
    for (size_t i = 0; i < count; i++)
        trial->line[i] += '0';
    if (trial->outputs)
        json_array_append_new(trial->outputs, json_string(trial->line));
    else
        puts(trial->line);
}

// After the last line of inputs, the pins stay as they are.
static void run_ticks(Trial *trial, uint64_t ticks)
{
    Game *game = trial->game;
    PinBoard *board = &trial->board;
    const int64_t start = clock_unix_seconds();
    for (uint64_t tick = 0; tick < ticks; tick++) {
        if (tick < trial->inputs.ticks)
            pin_board_drive(board, trial->inputs.bits.items + tick * board->input_count);
        game->now = start + (int64_t)(tick / TICKS_PER_SECOND);
        game_tick(game);
        scripts_tick(trial->scripts);
        keep_board(trial);
        if (trial->fault.code)
            return;
        if (trial->prints_outputs)
            print_outputs(trial);
        for (size_t pin = 0; trial->waveform.changes && pin < board->pins.count; pin++)
            waveform_note(&trial->waveform, tick, pin, circuit_read(game->circuit, board->taps[pin]));
    }
}

static Err name_file(const char *path, Err result, Error *error)
{
    if (result)
        error_prefix(error, "%s", path);
    return result;
}

static void print_result(Trial *trial, int64_t ticks, Jobs *jobs)
{
    const uint64_t hash = game_state_hash(trial->game, jobs),
                   gates = circuit_counts(trial->game->circuit).gates;
    if (!call_option(trial->call, "json")) {
        printf("Ran %" PRIu64 " gates for %" PRId64 " ticks. State hash: %016" PRIx64 "\n", gates, ticks,
               hash);
        return;
    }
    json_t *result =
        json_pack("{sI so sI sO}", "ticks", (json_int_t)ticks, "state_hash",
                  json_sprintf("%016" PRIx64, hash), "gates", (json_int_t)gates, "warnings", trial->warnings);
    if (trial->outputs)
        json_object_set(result, "outputs", trial->outputs);
    if (json_array_size(trial->printed))
        json_object_set(result, "printed", trial->printed);
    console_print_json(result);
}

// `ticks` is negative if it was not given.
static Err run_trial(Trial *trial, int64_t ticks, Jobs *jobs, Error *error)
{
    const char *inputs = call_option(trial->call, "inputs"), *trace = call_option(trial->call, "trace"),
               *save = call_option(trial->call, "save");
    const bool is_json = call_option(trial->call, "json");
    if (inputs)
        TRY(read_inputs(trial, inputs, error));
    if (trace)
        TRY(name_file(trace, waveform_begin(trace, trial->board.pins.count, &trial->waveform, error), error));
    ticks = ticks >= 0 ? ticks : inputs ? (int64_t)trial->inputs.ticks : DEFAULT_TICKS;
    trial->prints_outputs = inputs;
    trial->outputs = inputs && is_json ? json_array() : NULL;
    run_ticks(trial, trial->fault.code ? 0 : (uint64_t)ticks);
    if (trial->fault.code) {
        if (trace)
            waveform_abandon(&trial->waveform);
        return error_set(error, ERR_INVALID, "%s", trial->fault.message);
    }
    if (trace)
        TRY(name_file(trace, waveform_commit(&trial->waveform, &trial->board.pins, (uint64_t)ticks, error),
                      error));
    if (save)
        TRY(save_game(trial->game, save, jobs, error));
    if (is_json || !inputs)
        print_result(trial, ticks, jobs);
    return ERR_NONE;
}

static int check_paths(const Call *call)
{
    const char *inputs = call_option(call, "inputs"), *trace = call_option(call, "trace"),
               *save = call_option(call, "save");
    Format format;
    if (save && (!format_of_path(save, &format) || format == FORMAT_GLB))
        return call_refuse(call, "'%s' must end in .brdb, .brz or .brs", save);
    const char *const written[] = {trace, save}, *const read[] = {call->operands[0], inputs,
                                                                  call_option(call, "script")};
    for (int i = 0; i < 6; i++)
        if (written[i / 3] && read[i % 3] && is_same_file(written[i / 3], read[i % 3]))
            return call_refuse(call, "'%s' is an input, and would be overwritten", written[i / 3]);
    return STATUS_OK;
}

// A prefab lies around its origin, where a machine would be half in the ground. A circuit is left as it is.
static Err settle_if_machine(World *world, Error *error)
{
    bool is_machine = main_grid_should_move(world);
    for (size_t i = 0; i < world_entity_count(world); i++)
        is_machine |=
            strcmp(catalog_text(world_catalog(world), world_entity_at(world, i)->type), CHIP_ENTITY) != 0;
    return is_machine ? world_settle(world, error) : ERR_NONE;
}

static int run_run(const Call *call)
{
    int64_t ticks = -1, threads = 1, seed = 0;
    OpenSave save;
    if (!call_integer(call, "ticks", 0, INT64_MAX / 2, &ticks) ||
        !call_integer(call, "threads", 1, 64, &threads) ||
        !call_integer(call, "seed", 0, INT64_MAX / 2, &seed))
        return STATUS_WRONG_CALL;
    int status = check_paths(call);
    if (!status && call_option(call, "replay"))
        return run_replay(call, ticks);
    status = status ? status : open_save(call, &save);
    if (status != STATUS_OK)
        return status;
    Error error;
    if (settle_if_machine(save.world, &error)) {
        close_save(&save);
        return console_fail(&error);
    }
    Trial trial = {call, game_create(save.world, NULL, 0), .warnings = json_array(), .printed = json_array()};
    save.world = NULL;
    game_set_threads(trial.game, (int)threads);
    trial.game->wire_listener = (WireListener){.warn = warn, .context = &trial};
    trial.game->wire_clock.budget = SHELL_BUDGET;
    const Err started = start_scripts(&trial, (uint64_t)seed, &error);
    trial.board = pin_board_of(trial.game->circuit, trial.game->world);
    trial.updates = circuit_counts(trial.game->circuit).updates;
    trial.line = mem_alloc(trial.board.pins.count + 1, 1);
    status = started || run_trial(&trial, ticks, save.jobs, &error) ? console_fail(&error) : STATUS_OK;
    free(trial.line);
    json_decref(trial.outputs);
    json_decref(trial.warnings);
    json_decref(trial.printed);
    scripts_destroy(trial.scripts);
    array_free(&trial.inputs.bits);
    pin_board_free(&trial.board);
    game_destroy(trial.game);
    close_save(&save);
    return status;
}

const Command run_command = {
    .name = "run",
    .operands = {"FILE"},
    .summary = "Runs a save's circuits, machines and scripts at full speed, with no display.",
    .details =
        "FILE is a save, or a BLIF netlist. Its pins are those of its outermost microchips.\n"
        "A file of inputs has a line for each tick, with a 0 or 1 for each input pin that no wire enters.\n"
        "Each tick then prints a line, with a 0 or 1 for each output pin.",
    .options = {{"ticks", "N", "Runs that many ticks. Without it: one for each line of inputs, or 60.", 0},
                {"inputs", "FILE", "Drives the input pins, and prints the output pins.", 0},
                {"trace", "OUT.vcd", "Writes the values of all pins as a waveform.", 0},
                {"script", "FILE", "Runs that Lua script too. If any script fails, nothing is saved.", 0},
                {"no-scripts", NULL, "Leaves the save's own scripts switched off.", 0},
                {"seed", "N", "Seeds the scripts' random numbers. Without it: 0.", 0},
                {"save", "OUT", "Saves the result, from which a later run goes on.", 0},
                {"replay", NULL,
                 "Takes FILE for a server's recording, and plays that game again, with its log.", 0},
                {"threads", "N", "Shares the physics among that many. It changes no result.", 0},
                {"json", NULL,
                 "Prints one JSON object: ticks, state_hash, gates, warnings, outputs and printed.", 0},
                OPTION_REVISION},
    .run = run_run,
};
