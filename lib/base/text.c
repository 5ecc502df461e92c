#include "text.h"

#include <inttypes.h>
#include <stdio.h>

enum { LONGEST_SUGGESTED = 40 };

bool next_word(const char **list, struct slice *word)
{
    if (!*list)
        return false;
    word->start = *list + strspn(*list, " ");
    word->length = strcspn(word->start, " ");
    *list = word->start + word->length;
    return word->length > 0;
}

bool same_word(struct slice typed, const char *word)
{
    for (size_t i = 0; i < typed.length; i++)
        if (!word[i] || to_lower(typed.start[i]) != to_lower(word[i]))
            return false;
    return word[typed.length] == '\0';
}

/* No replacement is longer than what it replaces. */
static const struct {
    const char *typographic;
    const char *plain;
} PLAIN_FORMS[] = {
    {"\u2212", "-"},  {"\u2010", "-"},  {"\u2011", "-"},  {"\u2013", "-"},   {"\u2014", "---"},
    {"\u00a0", " "},  {"\u2009", " "},  {"\u202f", " "},  {"\u3000", " "},   {"\u200b", ""},
    {"\ufeff", ""},   {"\u2018", "'"},  {"\u2019", "'"},  {"\u201c", "\""},  {"\u201d", "\""},
    {"\u2264", "<="}, {"\u2265", ">="}, {"\u2260", "!="}, {"\u2026", "..."}, {"\u2295", "^"},
};

char *plain_text(grundy_context *context, const char *text)
{
    char *const copy = mem_new(context, strlen(text) + 1, 1);
    for (char *to = copy; copy && *text;) {
        size_t form = (unsigned char)*text < 0x80 ? COUNT_OF(PLAIN_FORMS) : 0;
        for (; form < COUNT_OF(PLAIN_FORMS); form++) {
            const size_t length = strlen(PLAIN_FORMS[form].typographic);
            if (strncmp(text, PLAIN_FORMS[form].typographic, length) == 0) {
                to = stpcpy(to, PLAIN_FORMS[form].plain);
                text += length;
                break;
            }
        }
        if (form == COUNT_OF(PLAIN_FORMS))
            *to++ = *text++;
    }
    return copy;
}

bool parse_number(struct slice digits, const char *what, uint64_t max, uint64_t *number,
                  char why[MESSAGE_SIZE])
{
    const bool negative = digits.length > 1 && digits.start[0] == '-';
    bool well_formed = digits.length > 0;
    bool overflows = false;
    *number = 0;
    for (size_t i = negative; i < digits.length && well_formed; i++) {
        well_formed = is_digit(digits.start[i]);
        overflows |= __builtin_mul_overflow(*number, 10, number);
        overflows |= __builtin_add_overflow(*number, (unsigned char)digits.start[i] % 16, number);
    }
    if (!well_formed)
        snprintf(why, MESSAGE_SIZE, "%s must be a whole number, not '%.*s'", what, SHOWN(digits));
    else if (negative)
        snprintf(why, MESSAGE_SIZE, "%s cannot be negative: %.*s", what, SHOWN(digits));
    else if (overflows || *number > max)
        snprintf(why, MESSAGE_SIZE, "%.*s is too large: the limit for %s is %" PRIu64,
                 SHOWN(digits), what, max);
    else
        return true;
    return false;
}

/* Insertions, deletions, changes and swaps of neighbours. */
static size_t edit_distance(struct slice a, struct slice b)
{
    size_t cost[LONGEST_SUGGESTED + 1][LONGEST_SUGGESTED + 1];
    for (size_t i = 0; i <= a.length; i++) {
        for (size_t j = 0; j <= b.length; j++) {
            size_t best = i + j;
            if (i && j) {
                const bool differ = to_lower(a.start[i - 1]) != to_lower(b.start[j - 1]);
                best = MIN(MIN(cost[i - 1][j], cost[i][j - 1]) + 1, cost[i - 1][j - 1] + differ);
            }
            if (i > 1 && j > 1 && to_lower(a.start[i - 1]) == to_lower(b.start[j - 2]) &&
                to_lower(a.start[i - 2]) == to_lower(b.start[j - 1]))
                best = MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[a.length][b.length];
}

void suggestion_consider(struct suggestion *suggestion, struct slice known)
{
    const struct slice typed = suggestion->typed;
    if (typed.length > LONGEST_SUGGESTED || known.length > LONGEST_SUGGESTED)
        return;
    const size_t distance = edit_distance(typed, known);
    const bool near = distance <= (MAX(typed.length, known.length) + 1) / 3 || distance == 0;
    if (near && (!suggestion->best.start || distance < suggestion->distance)) {
        suggestion->best = known;
        suggestion->distance = distance;
    }
}

bool suggestion_offer(const struct suggestion *suggestion, grundy_context *context)
{
    if (suggestion->best.start)
        failure_suffix(context, "; did you mean '%.*s'?", SHOWN(suggestion->best));
    return suggestion->best.start != NULL;
}
