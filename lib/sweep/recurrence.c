/* A sequence has an additive period just where its differences have a plain one. Read backwards,
 * they have the period p for as long as they match themselves p places on, and the Z algorithm
 * finds the length of that match for every p in one pass. */
#include "recurrence.h"

#include "allocate.h"

enum { POLL_EVERY = 1 << 20, OBSERVED_PERIODS = 3, OBSERVED_TERMS = 8 };

/* Differences of 64-bit terms need one bit more. */
__extension__ typedef __int128 difference;

static inline difference rise(struct series series, size_t from, size_t to)
{
    return series.narrow ? (int64_t)series.narrow[to] - series.narrow[from]
                         : (difference)series.wide[to] - series.wide[from];
}

/* Lengthens a match between the last differences and those `period` places earlier. */
static inline size_t longest_match(struct series series, size_t period, size_t match)
{
    size_t n = series.count - 1 - period - match;
    while (n && rise(series, n - 1, n) == rise(series, n - 1 + period, n + period))
        n--;
    return series.count - 1 - period - n;
}

grundy_status recurrence_find(grundy_context *context, struct series series, size_t longest,
                              terms_needed_fn *terms_needed, const void *user,
                              struct recurrence *found)
{
    *found = (struct recurrence){0};
    longest = series.count ? MIN(longest, series.count - 1) : 0;
    SCOPED uint32_t *matches = mem_new(context, longest + 1, sizeof *matches);
    if (!matches)
        return GRUNDY_NO_MEMORY;
    /* Of the matches so far, that of the period `left` reaches furthest: to `right`. */
    for (size_t period = 1, left = 0, right = 0; period <= longest; period++) {
        if (period % POLL_EVERY == 0)
            TRY(context_poll(context));
        const size_t known = period < right ? MIN(matches[period - left], right - period) : 0;
        const size_t match = longest_match(series, period, known);
        matches[period] = (uint32_t)match;
        if (period + match > right)
            left = period, right = period + match;
        const size_t preperiod = series.count - 1 - period - match;
        const difference saltus = rise(series, preperiod, preperiod + period);
        const struct recurrence candidate = {period, preperiod, (int64_t)saltus};
        if (saltus == candidate.saltus && terms_needed(user, candidate) <= series.count) {
            *found = candidate;
            break;
        }
    }
    return GRUNDY_OK;
}

/* Two periods that both meet this overlap by their sum, so by Fine and Wilf's theorem both are
 * multiples of one that does: a series has one answer at most. */
static size_t terms_to_observe(const void *user, struct recurrence recurrence)
{
    (void)user;
    const size_t repeated = MAX(OBSERVED_PERIODS * recurrence.period, OBSERVED_TERMS);
    return recurrence.preperiod + MAX(repeated, recurrence.preperiod);
}

grundy_status recurrence_observe(grundy_context *context, struct series series,
                                 struct recurrence *found)
{
    return recurrence_find(context, series, series.count / OBSERVED_PERIODS, terms_to_observe, NULL,
                           found);
}
