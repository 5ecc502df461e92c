/* Dyadic rationals in fixed point, so that order and sums need no common denominator. The range is
 * wider than a value may hold: dyadic_to_ratio() is the test of that. */
#ifndef VALUE_DYADIC_H
#define VALUE_DYADIC_H

#include <stdbool.h>
#include <stdint.h>

enum { MAX_EXPONENT = 62 };

/* whole + fraction / 2^64. It is never -2^63, so its negative always exists. */
struct dyadic {
    int64_t whole;
    uint64_t fraction;
};

#define DYADIC(integer) ((struct dyadic){(integer), 0})
#define DYADIC_MAX ((struct dyadic){INT64_MAX, UINT64_MAX})

/* -1, 0 or 1. */
#define THREE_WAY(a, b) (((a) > (b)) - ((a) < (b)))

static inline int dyadic_compare(struct dyadic a, struct dyadic b)
{
    return a.whole != b.whole ? THREE_WAY(a.whole, b.whole) : THREE_WAY(a.fraction, b.fraction);
}

static inline int dyadic_sign(struct dyadic a)
{
    return dyadic_compare(a, DYADIC(0));
}

static inline struct dyadic dyadic_negative(struct dyadic a)
{
    return (struct dyadic){a.fraction ? ~a.whole : -a.whole, -a.fraction};
}

/* False on overflow. */
static inline bool dyadic_add(struct dyadic a, struct dyadic b, struct dyadic *sum)
{
    const bool carry = __builtin_add_overflow(a.fraction, b.fraction, &sum->fraction);
    return !__builtin_add_overflow(a.whole, b.whole, &sum->whole) &&
           !__builtin_add_overflow(sum->whole, (int64_t)carry, &sum->whole) &&
           (sum->whole != INT64_MIN || sum->fraction != 0);
}

/* The k of m/2^k in lowest terms. */
static inline unsigned dyadic_exponent(struct dyadic a)
{
    return a.fraction ? 64 - (unsigned)__builtin_ctzll(a.fraction) : 0;
}

/* False if a bit is lost. */
bool dyadic_halve(struct dyadic a, struct dyadic *half);

/* To and from numerator / 2^exponent. False unless, in lowest terms, the numerator and its
 * negative fit 64 bits and the exponent is at most MAX_EXPONENT. */
bool dyadic_from_ratio(int64_t numerator, unsigned exponent, struct dyadic *number);
bool dyadic_to_ratio(struct dyadic number, int64_t *numerator, unsigned *exponent);

/* The next number up that the type holds. It turns an open end into a closed one. */
struct dyadic dyadic_next(struct dyadic a);

/* The number of least birthday from `low` to `high`, both included. Needs low <= high. */
struct dyadic dyadic_simplest(struct dyadic low, struct dyadic high);

#endif
