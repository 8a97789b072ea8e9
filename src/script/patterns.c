// Counts what a pattern will cost, by trying it in the order that Lua does. Lua's own matcher cannot be
// stopped.
#include "script/patterns.h"

#include <ctype.h>
#include <string.h>

enum { MOST_DEPTH = 200, MOST_CAPTURES = 32, FAILED = -1 };

typedef struct {
    Bytes text, pattern;
    int64_t steps, most;
    int depth, captures;
    struct {
        int64_t start, end; // the latter is negative while it is open
    } capture[MOST_CAPTURES];
    bool is_refused; // Lua will raise an error at this point
} Trial;

static int pattern_at(const Trial *trial, size_t at)
{
    return at < trial->pattern.size ? trial->pattern.data[at] : -1;
}

static bool is_of_class(int letter, int name)
{
    static const char names[] = "acdglpsuwx";
    static int (*const tests[])(int) = {isalpha, iscntrl, isdigit, isgraph, islower,
                                        ispunct, isspace, isupper, isalnum, isxdigit};
    const char *found = name ? strchr(names, tolower(name)) : NULL;
    if (tolower(name) == 'z') // no longer in the manual, but still understood
        return !letter == (name == 'z');
    return found ? !tests[found - names](letter) == !!isupper(name) : letter == name;
}

// Just past the item that matches one letter, or zero if it is not whole.
static size_t end_of_item(Trial *trial, size_t at)
{
    size_t end = at + 1 + (pattern_at(trial, at) == '%');
    if (pattern_at(trial, at) == '[') {
        end += pattern_at(trial, end) == '^';
        for (bool is_first = true; end < trial->pattern.size && (is_first || pattern_at(trial, end) != ']');
             is_first = false)
            end += 1 + (size_t)(pattern_at(trial, end) == '%');
        end++;
    }
    trial->steps += (int64_t)(end - at);
    trial->is_refused |= end > trial->pattern.size;
    return trial->is_refused ? 0 : end;
}

static bool item_takes(Trial *trial, size_t at, size_t end, int letter)
{
    const uint8_t *item = trial->pattern.data;
    trial->steps += (int64_t)(end - at);
    if (item[at] != '[')
        return item[at] == '%' ? is_of_class(letter, item[at + 1]) : item[at] == '.' || item[at] == letter;
    const bool is_negated = item[at + 1] == '^';
    bool is_in = false;
    for (size_t i = at + 1 + is_negated; i + 1 < end && !is_in;) {
        const bool is_a_range = item[i] != '%' && item[i + 1] == '-' && i + 3 < end;
        is_in = item[i] == '%' ? is_of_class(letter, item[i + 1])
                               : letter >= item[i] && letter <= item[i + (is_a_range ? 2 : 0)];
        i += is_a_range ? 3 : item[i] == '%' ? 2 : 1;
    }
    return is_in != is_negated;
}

static bool takes_at(Trial *trial, size_t at, size_t end, int64_t place)
{
    return (size_t)place < trial->text.size && item_takes(trial, at, end, trial->text.data[place]);
}

static bool goes_on(const Trial *trial)
{
    return !trial->is_refused && trial->steps <= trial->most;
}

static int64_t follow(Trial *trial, size_t at, int64_t place);

static int64_t follow_capture(Trial *trial, size_t at, int64_t place)
{
    const bool opens = pattern_at(trial, at) == '(';
    int index = trial->captures - !opens;
    while (!opens && index >= 0 && trial->capture[index].end >= 0)
        index--;
    trial->is_refused |= index < 0 || index == MOST_CAPTURES;
    if (trial->is_refused)
        return FAILED;
    trial->captures += opens;
    trial->capture[index].start = opens ? place : trial->capture[index].start;
    trial->capture[index].end = opens ? -1 : place;
    const bool is_a_position = opens && pattern_at(trial, at + 1) == ')';
    if (is_a_position) // it has no text, so a reference to it never matches
        trial->capture[index].end = INT32_MAX;
    const int64_t end = follow(trial, at + 1 + is_a_position, place);
    if (end == FAILED) {
        trial->captures -= opens;
        trial->capture[index].end = -1;
    }
    return end;
}

static int64_t past_balance(Trial *trial, int open, int close, int64_t place)
{
    const uint8_t *text = trial->text.data;
    trial->is_refused |= close < 0;
    if ((size_t)place == trial->text.size || text[place] != open)
        return FAILED;
    for (int64_t depth = 1; (size_t)++place < trial->text.size; trial->steps++)
        if (!(depth += text[place] == close ? -1 : text[place] == open))
            return place + 1;
    return FAILED;
}

static int64_t past_reference(Trial *trial, int index, int64_t place)
{
    trial->is_refused |= index < 0 || index >= trial->captures || trial->capture[index].end < 0;
    const int64_t length = trial->is_refused ? 0 : trial->capture[index].end - trial->capture[index].start;
    if (trial->is_refused || (size_t)(place + length) > trial->text.size)
        return FAILED;
    trial->steps += length / 16;
    return memcmp(trial->text.data + place, trial->text.data + trial->capture[index].start, (size_t)length) ==
                   0
               ? place + length
               : FAILED;
}

// `place` has the first letter that the item takes.
static int64_t follow_run(Trial *trial, size_t at, size_t end, int64_t place)
{
    const int kind = pattern_at(trial, end);
    int64_t count = 0, found = FAILED;
    if (kind == '-') {
        while ((found = follow(trial, end + 1, place)) == FAILED && goes_on(trial) &&
               takes_at(trial, at, end, place))
            place++;
        return found;
    }
    while (goes_on(trial) && takes_at(trial, at, end, place + count))
        count++;
    for (; count >= (kind == '+') && found == FAILED && goes_on(trial); count--)
        found = follow(trial, end + 1, place + count);
    return found;
}

// %b, %f and %1. It moves `at` past the item.
static int64_t past_escape(Trial *trial, size_t *at, int64_t place)
{
    const size_t start = *at;
    const int name = pattern_at(trial, start + 1);
    *at += name == 'b' ? 4 : 2;
    if (name != 'f')
        return name == 'b'
                   ? past_balance(trial, pattern_at(trial, start + 2), pattern_at(trial, start + 3), place)
                   : past_reference(trial, name - '1', place);
    trial->is_refused |= pattern_at(trial, *at) != '[';
    *at = end_of_item(trial, *at);
    return *at && !item_takes(trial, start + 2, *at, place ? trial->text.data[place - 1] : 0) &&
                   item_takes(trial, start + 2, *at,
                              (size_t)place < trial->text.size ? trial->text.data[place] : 0)
               ? place
               : FAILED;
}

static int64_t follow_items(Trial *trial, size_t at, int64_t place)
{
    while (at < trial->pattern.size && place != FAILED && goes_on(trial)) {
        const int first = pattern_at(trial, at), second = pattern_at(trial, at + 1);
        trial->steps++;
        if (first == '(' || first == ')')
            return follow_capture(trial, at, place);
        if (first == '$' && second < 0)
            return (size_t)place == trial->text.size ? place : FAILED;
        if (first == '%' && (second == 'b' || second == 'f' || (second >= '0' && second <= '9'))) {
            place = past_escape(trial, &at, place);
            continue;
        }
        const size_t end = end_of_item(trial, at);
        const int kind = pattern_at(trial, end);
        const bool is_taken = end && takes_at(trial, at, end, place),
                   may_lack = kind == '*' || kind == '-' || kind == '?';
        if (is_taken && (kind == '*' || kind == '-' || kind == '+'))
            return follow_run(trial, at, end, place);
        const int64_t found = is_taken && kind == '?' ? follow(trial, end + 1, place + 1) : FAILED;
        if (found != FAILED)
            return found;
        place = may_lack ? place : is_taken ? place + 1 : FAILED;
        at = end + may_lack;
    }
    return goes_on(trial) ? place : FAILED;
}

// Where the match of the pattern from `at` on ends.
static int64_t follow(Trial *trial, size_t at, int64_t place)
{
    trial->steps++;
    trial->is_refused |= trial->depth > MOST_DEPTH;
    trial->depth++;
    place = follow_items(trial, at, place);
    trial->depth--;
    return place;
}

int64_t pattern_steps(Bytes text, Bytes pattern, size_t from, PatternUse use, int64_t most, int64_t *matches)
{
    Trial trial = {text, pattern, .most = most};
    const bool is_anchored = use != PATTERN_EACH && pattern_at(&trial, 0) == '^';
    *matches = 0;
    for (int64_t place = (int64_t)from, last = FAILED; (size_t)place <= text.size && goes_on(&trial);) {
        trial.captures = 0;
        const int64_t end = follow(&trial, is_anchored, place);
        const bool is_new = end != FAILED && end != last;
        *matches += is_new;
        place = is_new ? last = end : place + 1;
        if (is_anchored || (is_new && use == PATTERN_FIRST))
            break;
    }
    return trial.steps;
}
