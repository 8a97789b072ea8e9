// Gates of teams, scores and rounds, and the one that calls a script. Their circuit's host does the work.
#include "wires/gates/device.h"
#include "wires/gates/lists.h"
#include "world/mode.h"

EVALUATOR(is_team)
{
    out[0] = signal_bool(signal_team(&in[0]) == gate->variant);
    return true;
}

ON_EXEC(call_or_answer)
{
    if (step == STEP_OWN)
        tell_of_event(run, step);
    else
        run_errand(run, &(Errand){.kind = ERRAND_CALL_SCRIPT});
}

// clang-format off
#define TEAM PORT("Team", OBJECT)
#define PLAYER PORT("PlayerState", OBJECT)
#define KEY {"Key", SIGNAL_STRING, .text = "Score"}
#define INPUTS(...) {EXEC_IN, __VA_ARGS__}
#define READ(key, help, inputs, output) {"Exec_" key, help, inputs, {EXEC_OUT, output}, ERRAND(READ_MATCH)}
#define CHANGE(key, help, kind, ...) {"Exec_" key, help, {EXEC_IN, __VA_ARGS__}, {EXEC_OUT}, ERRAND(kind)}
#define SCORE(verb, whose, help, kind, port) \
    {"Exec_Gamemode_" verb whose "LeaderboardValue", help, {EXEC_IN, port, KEY, PORT("Value", INT)}, {EXEC_OUT}, ERRAND(kind), \
     .data_type = "WireGraph_Exec_Gamemode_" whose "LeaderboardValue"}
#define IS(key, help, team) {"Expr_Gamemode_" key, help, {TEAM}, {PORT("bResult", BOOL)}, is_team, team, .data_type = "WireGraph_Expr_Gamemode_TeamPredicate"}
#define EVENT(key, help, kind, data, ...) \
    {"Fake_Gamemode_" key "Event", help, .outputs = {EXEC_OUT, __VA_ARGS__}, .variant = EVENT_##kind, .role = ROLE_STATEFUL, \
     .does = {.wake = tell_when_settled, .exec = tell_of_event}, .is_told = true, .data_type = "WireGraph_Fake_" data "Event"}
#define MOVER PLAYER, TEAM, PORT("UserName", STRING), PORT("UserId", STRING)
#define ROUND {"RoundNumber", SIGNAL_INT, .is_kept = true, .is_narrow = true}

const Gate match_gates[] = {
    READ("Gamemode_GetTeam", "Gives a character's team.", INPUTS(PORT("Character", OBJECT)), TEAM),
    READ("Gamemode_GetTeamByName", "Gives the team of that name, or none.", INPUTS(PORT("TeamName", STRING)), TEAM),
    READ("Gamemode_GetTeamName", "Gives a team's name.", INPUTS(TEAM), PORT("Name", STRING)),
    READ("Entity_GetTeam", "Gives the team of a character or an entity.", INPUTS(PORT("Entity", OBJECT)), TEAM),
    CHANGE("Entity_SetTeam", "Sets it. An entity's is a mark that lasts until the world is closed.", SET_TEAM, PORT("Entity", OBJECT), TEAM),
    CHANGE("Gamemode_SetTeam", "Moves a player to a team, where they respawn.", SET_TEAM, PLAYER, TEAM, PORT("bPinPlayerToTeam", BOOL)),
    CHANGE("Gamemode_SetTeamPinned", "Sets whether they are kept from changing teams.", SET_TEAM, PLAYER, PRESET("bPinned", BOOL, 1)),
    CHANGE("Gamemode_FillArrayFromTeamMembers", "Fills an array with a team's players and bots.", LIST_TEAM, PORT("ArrayVarRef", ARRAY), TEAM),
    IS("IsBuilderTeam", "Tells whether that is the builders' team.", TEAM_BUILDERS),
    IS("IsUnaffiliatedTeam", "Tells whether that is the team of those who have none.", TEAM_NONE),
    READ("Gamemode_GetLeaderboardValue", "Gives a player's figure in that column of the leaderboard.", INPUTS(PLAYER, KEY), PORT("Value", INT)),
    SCORE("Set", "", "Sets it. A new key adds a column.", SET_SCORE, PLAYER),
    SCORE("Increment", "", "Adds to it.", ADD_SCORE, PLAYER),
    READ("Gamemode_GetTeamLeaderboardValue", "Gives a team's figure.", INPUTS(TEAM, KEY), PORT("Value", INT)),
    SCORE("Set", "Team", "Sets it.", SET_SCORE, TEAM),
    SCORE("Increment", "Team", "Adds to it.", ADD_SCORE, TEAM),
    READ("Gamemode_GetCurrentRound", "Gives the round's number, from 1.", INPUTS(), PORT("RoundNumber", INT)),
    CHANGE("Gamemode_PlayerWins", "Ends the round: with nobody, as a draw.", WIN, PORT("Player", OBJECT), PORT("bTeamWinsInstead", BOOL)),
    CHANGE("Gamemode_TeamWins", "The same, for a team.", WIN, TEAM),
    EVENT("RoundStart", "Fires when a round begins.", ROUND_START, "Round", ROUND),
    EVENT("RoundEnd", "Fires when it ends.", ROUND_END, "Round", ROUND),
    EVENT("ControllerJoinedTeam", "Fires when somebody joins a team.", JOINED_TEAM, "ControllerTeam", MOVER),
    EVENT("ControllerLeftTeam", "Fires when they leave one.", LEFT_TEAM, "ControllerTeam", MOVER),
    {"Internal_BrickyardScript", "Calls the function that a script has offered under that name, and fires with its results in the next tick.",
     {EXEC_IN, SETTING("Function", STRING, 0), PORT("A", ANY), PORT("B", ANY), PORT("C", ANY), PORT("D", ANY)},
     {EXEC_OUT, PORT("W", ANY), PORT("X", ANY), PORT("Y", ANY), PORT("Z", ANY)},
     DOES(.wake = tell_when_settled, .exec = call_or_answer), .is_told = true, .type = "Component_Internal_BrickyardScript"},
    {0},
};

const Gate pad_gates[] = {
    {"Interact", "Shows its message to whoever uses its brick, and writes its tag to the log.", .variant = DEVICE_INTERACT, .role = ROLE_DEVICE,
     .type = "Component_Interact"},
    {"PrefabSpawn", "Keeps one copy of its embedded prefab, or of the machine that is wired to Template.", {LATE("Template", OBJECT, 0)},
     {PORT("SpawnedEntity", OBJECT)}, .variant = DEVICE_PREFAB_SPAWN, .role = ROLE_DEVICE, .type = "BrickComponentType_PrefabSpawn"},
    {0},
};
// clang-format on
