#include "dyadic.h"

bool dyadic_halve(struct dyadic a, struct dyadic *half)
{
    *half = (struct dyadic){a.whole >> 1, (uint64_t)a.whole << 63 | a.fraction >> 1};
    return a.fraction % 2 == 0;
}

bool dyadic_from_ratio(int64_t numerator, unsigned exponent, struct dyadic *number)
{
    if (numerator == 0)
        exponent = 0;
    for (; exponent > 0 && numerator % 2 == 0; exponent--)
        numerator /= 2;
    if (exponent > MAX_EXPONENT || numerator == INT64_MIN)
        return false;
    number->whole = numerator >> exponent;
    number->fraction = exponent ? (uint64_t)numerator << (64 - exponent) : 0;
    return true;
}

bool dyadic_to_ratio(struct dyadic number, int64_t *numerator, unsigned *exponent)
{
    *exponent = dyadic_exponent(number);
    if (*exponent > MAX_EXPONENT ||
        __builtin_mul_overflow(number.whole, INT64_C(1) << *exponent, numerator))
        return false;
    if (*exponent)
        *numerator += (int64_t)(number.fraction >> (64 - *exponent));
    return *numerator != INT64_MIN;
}

struct dyadic dyadic_next(struct dyadic a)
{
    return (struct dyadic){a.whole + (a.fraction == UINT64_MAX), a.fraction + 1};
}

static struct dyadic simplest_positive(struct dyadic low, struct dyadic high)
{
    if (low.fraction == 0)
        return low;
    if (low.whole < high.whole)
        return DYADIC(low.whole + 1);
    /* Keep the bits of `high` down to the first that sets it above everything below `low`. */
    const int dropped = 63 - __builtin_clzll((low.fraction - 1) ^ high.fraction);
    return (struct dyadic){high.whole, high.fraction >> dropped << dropped};
}

struct dyadic dyadic_simplest(struct dyadic low, struct dyadic high)
{
    if (dyadic_sign(low) > 0)
        return simplest_positive(low, high);
    if (dyadic_sign(high) < 0)
        return dyadic_negative(simplest_positive(dyadic_negative(high), dyadic_negative(low)));
    return DYADIC(0);
}
