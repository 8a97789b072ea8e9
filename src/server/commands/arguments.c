#include "server/commands/arguments.h"

#include "server/commands/table.h"
#include "server/people.h"
#include "world/limits.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <strings.h>

enum { MINUTE = 60, HOUR = 60 * MINUTE, DAY = 24 * HOUR, LONGEST_DAYS = 36500, NUMBER_MAX_DIGITS = 15 };

bool word_next(const char **cursor, Word *out)
{
    const char *at = *cursor + strspn(*cursor, " ");
    if (!*at)
        return false;
    const bool is_quoted = *at == '"';
    size_t length = 0;
    for (at += is_quoted; *at && *at != (is_quoted ? '"' : ' '); at++) {
        at += is_quoted && *at == '\\' && (at[1] == '"' || at[1] == '\\');
        out->text[length++] = *at;
    }
    out->text[length] = 0;
    out->is_unclosed = is_quoted && !*at;
    *cursor = at + (is_quoted && *at);
    return true;
}

Word word_quoted(const char *text)
{
    Word word = {0};
    const bool needs_quotes = !*text || *text == '"' || strchr(text, ' ');
    size_t length = 0;
    if (needs_quotes)
        word.text[length++] = '"';
    for (; *text && length < COMMAND_MAX_BYTES - 2; text++) {
        if (needs_quotes && (*text == '"' || *text == '\\'))
            word.text[length++] = '\\';
        word.text[length++] = *text;
    }
    if (needs_quotes)
        word.text[length] = '"';
    return word;
}

static bool take_digits(const char **cursor, int64_t *out)
{
    const size_t count = strspn(*cursor, "0123456789");
    if (!count || count > NUMBER_MAX_DIGITS)
        return false;
    *out = strtoll(*cursor, NULL, 10);
    *cursor += count;
    return true;
}

bool number_parse(const char *text, int64_t *out)
{
    return take_digits(&text, out) && !*text;
}

static int find_choice(const char *choices, const char *text)
{
    CommandName choice;
    for (size_t i = 0; alternative_at(choices, i, &choice); i++)
        if (strcasecmp(choice.text, text) == 0)
            return (int)i;
    return -1;
}

static int64_t take_unit(const char **cursor)
{
    static const struct {
        const char *names;
        int64_t seconds;
    } units[] = {{"s|sec|second|seconds", 1},
                 {"m|min|mins|minute|minutes", MINUTE},
                 {"h|hour|hours", HOUR},
                 {"d|day|days", DAY},
                 {"w|week|weeks", 7 * DAY}};
    char name[8] = "";
    for (size_t length = 0; isalpha((uint8_t) * *cursor) && length + 1 < sizeof name; length++)
        name[length] = *(*cursor)++;
    for (size_t i = 0; i < COUNT_OF(units); i++)
        if (find_choice(units[i].names, name) >= 0)
            return units[i].seconds;
    return 0;
}

bool duration_parse(const char *text, int64_t *seconds)
{
    *seconds = DURATION_FOR_EVER;
    if (find_choice("forever|permanent|-1", text) >= 0)
        return true;
    const int64_t longest = (int64_t)LONGEST_DAYS * DAY;
    int64_t count;
    const bool is_bare = number_parse(text, &count);
    for (*seconds = 0; *text;) {
        if (!take_digits(&text, &count))
            return false;
        const int64_t unit = is_bare ? MINUTE : take_unit(&text);
        if (!unit || count > (longest - *seconds) / unit)
            return false;
        *seconds += count * unit;
    }
    return *seconds > 0;
}

DurationText duration_text(int64_t seconds)
{
    static const struct {
        const char *name;
        long long seconds;
    } units[] = {{"d", DAY}, {"h", HOUR}, {"min", MINUTE}, {"s", 1}};
    size_t at = 0;
    while (at + 1 < COUNT_OF(units) && seconds < units[at].seconds)
        at++;
    DurationText out;
    const long long whole = seconds / units[at].seconds, rest = seconds % units[at].seconds;
    if (at + 1 < COUNT_OF(units) && rest >= units[at + 1].seconds)
        snprintf(out.text, sizeof out.text, "%lld %s %d %s", whole, units[at].name,
                 (int)(rest / units[at + 1].seconds), units[at + 1].name);
    else
        snprintf(out.text, sizeof out.text, "%lld %s", whole, units[at].name);
    return out;
}

// Positions are printed with decimals and commas, so they are read with them too.
static Err parse_coordinate(const char *text, int32_t *out, Error *error)
{
    char *end;
    const double value = strtod(text, &end);
    if (end == text || end[*end == ','] || strspn(text, "+-.,0123456789") != strlen(text))
        return error_set(error, ERR_INVALID, "%s is not a number", text);
    if (fabs(value) > LIMIT_COORDINATE)
        return error_set(error, ERR_LIMIT, "%s is beyond the world's edge, at %d", text, LIMIT_COORDINATE);
    *out = (int32_t)lround(value);
    return ERR_NONE;
}

static Err parse_position(const char *first, const char **cursor, Int3 *out, Error *error)
{
    TRY(parse_coordinate(first, &out->x, error));
    Word y, z;
    if (!word_next(cursor, &y) || !word_next(cursor, &z))
        return error_set(error, ERR_INVALID, "a position is three numbers");
    TRY(parse_coordinate(y.text, &out->y, error));
    return parse_coordinate(z.text, &out->z, error);
}

static Err parse_person(const Server *server, ArgumentKind kind, Word *word, Argument *out, Error *error)
{
    Named person = {uuid_public(), "public"};
    if (kind != ARGUMENT_OWNER || strcasecmp(word->text, person.name) != 0)
        TRY(people_find(server, word->text, kind == ARGUMENT_ACCOUNT, &person, error));
    out->id = person.id;
    out->client = caller_client(server, person.id);
    if (kind == ARGUMENT_PRESENT && !out->client)
        return error_set(error, ERR_MISSING, "%s is not here", person.name);
    snprintf(word->text, sizeof word->text, "%s", person.name);
    return ERR_NONE;
}

// Gives the word the spelling of the thing that it names.
static Err respell(Word *word, const char *name_or_null, const char *what, Error *error)
{
    if (!name_or_null)
        return error_set(error, ERR_MISSING, "there is no %s called %s", what, word->text);
    snprintf(word->text, sizeof word->text, "%s", name_or_null);
    return ERR_NONE;
}

static Err parse_word(const Server *server, const Parameter *parameter, Word *word, Argument *out,
                      Error *error)
{
    const char *text = word->text;
    switch (parameter->kind) {
    case ARGUMENT_CHOICE:
        out->number = find_choice(parameter->choices, text);
        return out->number >= 0 ? ERR_NONE
                                : error_set(error, ERR_INVALID, "%s is none of %s", text, parameter->choices);
    case ARGUMENT_NUMBER:
        return number_parse(text, &out->number)
                   ? ERR_NONE
                   : error_set(error, ERR_INVALID, "%s is not a whole number from 0 up", text);
    case ARGUMENT_FLAG: {
        const int choice = find_choice("0|1|off|on|no|yes|false|true", text);
        out->number = choice % 2;
        return choice >= 0 ? ERR_NONE : error_set(error, ERR_INVALID, "%s is neither on nor off", text);
    }
    case ARGUMENT_DURATION:
        return duration_parse(text, &out->number)
                   ? ERR_NONE
                   : error_set(error, ERR_INVALID, "%s is not a time such as 10m, 2h, 7d or forever", text);
    case ARGUMENT_PLAYER:
    case ARGUMENT_PRESENT:
    case ARGUMENT_OWNER:
    case ARGUMENT_ACCOUNT:
        return parse_person(server, parameter->kind, word, out, error);
    case ARGUMENT_ROLE: {
        const Role *role = rules_find_role(server->rules, text);
        return respell(word, role ? role->name : NULL, "role", error);
    }
    case ARGUMENT_PERMISSION: {
        Permission permission = 0;
        const bool is_found = permission_find(text, &permission);
        out->number = permission;
        return respell(word, is_found ? permission_info(permission)->key : NULL, "permission", error);
    }
    case ARGUMENT_ZONE: {
        const Zone *zone = zones_find(&server->game->zones, text);
        return respell(word, zone ? zone->name : NULL, "zone", error);
    }
    default:
        return ERR_NONE;
    }
}

// A text loses its quotes only if they enclose all of it.
static void take_rest(const char *start, const char **cursor, Word *word)
{
    if (!word->is_unclosed && !(*cursor)[strspn(*cursor, " ")])
        return;
    start += strspn(start, " ");
    size_t length = strlen(start);
    *cursor = start + length;
    while (start[length - 1] == ' ')
        length--;
    snprintf(word->text, sizeof word->text, "%.*s", (int)length, start);
}

Err arguments_parse(const Server *server, const Command *command, const char *rest, Arguments *out,
                    Error *error)
{
    *out = (Arguments){0};
    bool is_optional = false;
    for (size_t i = 0; i < command_parameter_count(command); i++, out->understood++) {
        const Parameter *parameter = &command->parameters[i];
        const char *start = rest;
        Word *word = &out->words[i];
        is_optional |= parameter->is_optional;
        if (!word_next(&rest, word)) {
            out->is_miscounted = !is_optional;
            return is_optional ? ERR_NONE : error_set(error, ERR_INVALID, "%s is missing", parameter->name);
        }
        out->values[i].text = word->text;
        if (parameter->kind == ARGUMENT_TEXT)
            take_rest(start, &rest, word);
        else if (word->is_unclosed)
            return error_set(error, ERR_INVALID, "a quote is not closed");
        else if (parameter->kind == ARGUMENT_POSITION)
            TRY(parse_position(word->text, &rest, &out->values[i].position, error));
        else if (i + 1 == command_parameter_count(command) && rest[strspn(rest, " ")])
            break; // it may be half of a name, so what it means is beside the point
        else
            TRY(parse_word(server, parameter, word, &out->values[i], error));
    }
    out->is_miscounted = rest[strspn(rest, " ")] != 0;
    return out->is_miscounted
               ? error_set(error, ERR_INVALID, "there are too many words (a name with a space needs quotes)")
               : ERR_NONE;
}
