// Commands by which players let one another at their work.
#include "server/commands/listing.h"
#include "server/people.h"

static Err trust(Call *call, Error *error)
{
    const Argument *player = &call->arguments[0];
    const Trust level = call->arguments[1].number ? TRUST_FULL : TRUST_BUILD;
    TRY(rules_set_trust(call->server->rules, call->caller, player->id, level, error));
    if (level == TRUST_FULL)
        call_answer(call, "You trust %s fully: they may change and delete your work.", player->text);
    else
        call_answer(call, "You trust %s to build on your work. Add \"full\" to let them change it too.",
                    player->text);
    return ERR_NONE;
}

static Err untrust(Call *call, Error *error)
{
    const Argument *player = &call->arguments[0];
    if (rules_trust(call->server->rules, call->caller, player->id) == TRUST_NONE)
        return error_set(error, ERR_MISSING, "you do not trust %s", player->text);
    TRY(rules_set_trust(call->server->rules, call->caller, player->id, TRUST_NONE, error));
    call_answer(call, "You no longer trust %s.", player->text);
    return ERR_NONE;
}

static Err list_trust(Call *call, Error *error)
{
    (void)error;
    const Server *server = call->server;
    Listing given = {.call = call, .title = "You trust"},
            received = {.call = call, .title = "Of those here, you are trusted by"};
    UuidList ids = rules_trusted(server->rules, call->caller);
    for (size_t i = 0; i < ids.count; i++)
        listing_add(&given, "%s (%s)", people_name(server, ids.items[i]).name,
                    trust_name(rules_trust(server->rules, call->caller, ids.items[i])));
    listing_end(&given, "nobody");
    array_free(&ids);
    for (size_t i = 0; i < server->game->members.count; i++) {
        const Member *member = server->game->members.items[i];
        const Trust level = rules_trust(server->rules, member->uuid, call->caller);
        if (member != call->actor && level != TRUST_NONE)
            listing_add(&received, "%s (%s)", member->name, trust_name(level));
    }
    listing_end(&received, "nobody");
    return ERR_NONE;
}

// clang-format off
static const Command rows[] = {
    {"trust", PERMISSION_TRUST, COMMAND_LOGGED | COMMAND_IN_GAME, trust,
     "Lets a player build on your work, or with full also change and delete it.",
     {TAKES("PLAYER", ARGUMENT_PLAYER), {"LEVEL", ARGUMENT_CHOICE, .is_optional = true, .choices = "build|full"}}},
    {"untrust", FOR_ANYONE, COMMAND_LOGGED | COMMAND_IN_GAME, untrust, "Takes your trust back.",
     {TAKES("PLAYER", ARGUMENT_PLAYER)}},
    {"trusted", FOR_ANYONE, COMMAND_IN_GAME, list_trust, "Lists whom you trust, and who trusts you.", {{0}}},
};
// clang-format on

const CommandGroup trust_commands = {"Trust", rows, COUNT_OF(rows)};
