// The microchips that belong to the mode, and to each player. They are spawned out of sight.
#include "base/text.h"
#include "formats/mode_file.h"
#include "game/records.h"
#include "wires/pins.h"

#include <strings.h>

enum { SHELF_HEIGHT = LIMIT_BOUNDARY / 2, SHELF_SPACING = 400, SHELF_COLUMNS = 32 };

// An input pin that is labelled "Player" gives them.
static void name_player(Game *game, uint32_t first_entity, PlayerId player)
{
    PinList pins = {0};
    for (size_t i = 0; i < world_entity_count(game->world); i++)
        if (world_entity_at(game->world, i)->index >= first_entity)
            pins_of_grid(game->world, world_entity_at(game->world, i)->index, &pins);
    for (const Pin *pin = pins.items; pin < array_end(&pins); pin++)
        if (!pin->is_output && !pin->is_wired && strcasecmp(pin->label, "Player") == 0)
            circuit_drive(
                game->circuit,
                circuit_tap(game->circuit, game->world, (Outlet){pin->brick, pin->component, "RER_Output"}),
                signal_of_player(player));
    array_free(&pins);
}

static void add_set(Game *game, PlayerId player)
{
    Match *match = &game->records->match;
    for (size_t i = 0; i < world_about(game->world)->files.count; i++) {
        const char *path = world_about(game->world)->files.items[i].path;
        if (!text_starts_with(path, player ? MODE_FOLDER PLAYER_CHIPS : MODE_FOLDER MODE_CHIPS))
            continue;
        const uint32_t first = world_next_entity_index(game->world, 0);
        const int row = (int)(first / SHELF_COLUMNS % SHELF_COLUMNS), column = (int)(first % SHELF_COLUMNS);
        Chore chore = {ERRAND_SPAWN, .spawner = SPAWNER_OF_MODE, .flag = true, .text = signal_string(path),
                       .pose = {vec3_of(int3(column * SHELF_SPACING, row * SHELF_SPACING, SHELF_HEIGHT)),
                                quat_identity()}};
        array_push(&match->chips, (ChipSet){player, spawning_make(game, &chore)});
        signal_release(&chore.text);
        name_player(game, first, player);
    }
    array_push(&match->chips, (ChipSet){player, 0});
}

static bool has_set(const Match *match, PlayerId player)
{
    for (size_t i = 0; i < match->chips.count; i++)
        if (match->chips.items[i].player == player)
            return true;
    return false;
}

void chips_tick(Game *game)
{
    Match *match = &game->records->match;
    if (game->is_staging || game->holds_wires || !(match->needs_chips || match->has_new_people))
        return;
    if (match->needs_chips) {
        spawning_destroy(game, SPAWNER_OF_MODE, true); // those that were saved, too
        spawning_forget_templates(&game->records->spawning);
        match->chips.count = 0;
    }
    match->needs_chips = match->has_new_people = false;
    for (size_t i = match->chips.count; i--;) {
        const ChipSet set = match->chips.items[i];
        if (!set.player || game_find_character(game, set.player))
            continue;
        if (set.instance)
            spawning_destroy(game, set.instance, false);
        array_remove_unordered(&match->chips, i);
    }
    for (size_t i = 0; game->mode.is_on && i <= game->members.count; i++)
        if (!has_set(match, i ? game->members.items[i - 1]->id : 0))
            add_set(game, i ? game->members.items[i - 1]->id : 0);
}
