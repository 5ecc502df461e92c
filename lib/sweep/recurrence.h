/* Finding how the end of a finite sequence repeats. */
#ifndef SWEEP_RECURRENCE_H
#define SWEEP_RECURRENCE_H

#include "context.h"

#define MOST_TERMS ((size_t)UINT32_MAX)

/* The terms f(0) to f(count - 1), in whichever array is not NULL; at most MOST_TERMS. */
struct series {
    const uint32_t *narrow;
    const int64_t *wide;
    size_t count;
};

/* f(n + period) = f(n) + saltus for all n >= preperiod. A period of 0 means none. */
struct recurrence {
    size_t period;
    size_t preperiod;
    int64_t saltus;
};

/* How many terms it takes to be convinced of a recurrence; SIZE_MAX if none would do. */
typedef size_t terms_needed_fn(const void *user, struct recurrence recurrence);

/* Finds the least period up to `longest` for which the series has the terms needed, with its least
 * preperiod. It takes linear time, and four bytes for each period tried. */
grundy_status recurrence_find(grundy_context *context, struct series series, size_t longest,
                              terms_needed_fn *terms_needed, const void *user,
                              struct recurrence *found);

/* Finds the recurrence that is worth calling observed: one that holds over at least half of the
 * terms, three periods, and eight terms. */
grundy_status recurrence_observe(grundy_context *context, struct series series,
                                 struct recurrence *found);

/* The least index that stands at the same place in the period as `n`. */
static inline size_t recurrence_fold(struct recurrence recurrence, uint64_t n)
{
    return n < recurrence.preperiod
               ? (size_t)n
               : recurrence.preperiod + (size_t)((n - recurrence.preperiod) % recurrence.period);
}

#endif
