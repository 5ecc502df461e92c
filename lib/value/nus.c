/* The canonical forms of a number x plus ups plus a nimber. For n >= 1, with * added as a nimber:
 *
 *     x*m     = {x, x*, ..., x*(m-1) | the same}
 *     x^*     = {x, x* | x}
 *     x^n *m  = {x | x^(n-1) *m + *}    in every other case
 *
 * and downs are their mirror images. */
#include "value_store.h"

#include <inttypes.h>

uint64_t nus_option_count(struct nus nus, grundy_side side)
{
    if (nus.ups != 0)
        return nus.ups == side_sign(side) && nus.nimber == 1 ? 2 : 1;
    if (nus.nimber != 0)
        return nus.nimber;
    return nus.number.fraction != 0 || dyadic_sign(nus.number) == side_sign(side);
}

/* A number's option is worse for the mover by the number's last bit, or by 1. */
static struct dyadic number_option(struct dyadic number, grundy_side side)
{
    const uint64_t last_bit = number.fraction & -number.fraction;
    const struct dyadic cost = last_bit ? (struct dyadic){0, last_bit} : DYADIC(1);
    struct dyadic option = number;
    dyadic_add(number, seen_by(opponent(side), cost), &option);
    return option;
}

struct nus nus_option(struct nus nus, grundy_side side, uint64_t index)
{
    if (nus.ups == 0 && nus.nimber == 0)
        return (struct nus){.number = number_option(nus.number, side)};
    if (side_sign(side) * nus.ups >= 0)
        return (struct nus){.number = nus.number, .nimber = index};
    return (struct nus){nus.number, nus.ups + side_sign(side), nus.nimber ^ 1};
}

bool value_is_star_run(const struct value_store *store, const grundy_value *list, size_t count,
                       grundy_value x)
{
    for (size_t i = 0; i < count; i++) {
        if (!is_packed(store, list[i]) || node_of(store, list[i])->stop[GRUNDY_LEFT] != x)
            return false;
        const struct nus nus = nus_of(store, list[i]);
        if (nus.ups != 0 || nus.nimber >= count)
            return false;
    }
    return true;
}

/* The forms with ups, or with downs if `side` is Right. That side's options are a star run. */
static grundy_status match_ups(struct value_store *store, const struct options *options,
                               grundy_side side, grundy_value x, grundy_value *value)
{
    const grundy_value reply = options->list[opponent(side)][0];
    if (options->count[opponent(side)] != 1 || options->count[side] != (reply == x ? 2 : 1) ||
        !is_packed(store, reply) || node_of(store, reply)->stop[side] != x)
        return GRUNDY_OK;
    const struct nus nus = nus_of(store, reply);
    const int64_t ups = side_sign(side) * nus.ups;
    if (ups < 0)
        return GRUNDY_OK;
    if (ups == INT64_MAX)
        return FAIL_OVERFLOW(store->context, "a multiple of up");
    return value_of_nus(store, (struct nus){nus.number, nus.ups + side_sign(side), nus.nimber ^ 1},
                        value);
}

grundy_status value_match_nus(struct value_store *store, const struct options *options,
                              grundy_value *value_or_none)
{
    *value_or_none = NO_VALUE;
    const grundy_value x = node_of(store, options->list[GRUNDY_LEFT][0])->stop[GRUNDY_LEFT];
    bool run[2];
    FOR_EACH_SIDE (side)
        run[side] = value_is_star_run(store, options->list[side], options->count[side], x);
    const size_t count = options->count[GRUNDY_LEFT];
    if (run[GRUNDY_LEFT] && run[GRUNDY_RIGHT] && count == options->count[GRUNDY_RIGHT])
        return value_of_nus(store, (struct nus){number_of(store, x), 0, count}, value_or_none);
    FOR_EACH_SIDE (side)
        if (run[side] && *value_or_none == NO_VALUE)
            TRY(match_ups(store, options, side, x, value_or_none));
    return GRUNDY_OK;
}

static grundy_status require_at_most(struct value_store *store, char symbol, uint64_t size,
                                     unsigned limit)
{
    if (size > limit)
        return FAIL(store->context, GRUNDY_TOO_LARGE,
                    "this needs every follower of %c%" PRIu64 ", and the limit for that is %c%u",
                    symbol, size, symbol, limit);
    return GRUNDY_OK;
}

grundy_status value_require_listable(struct value_store *store, uint64_t nimber)
{
    return require_at_most(store, '*', nimber, MAX_LISTED_NIMBER);
}

grundy_status value_require_playable(struct value_store *store, struct nus nus)
{
    TRY(require_at_most(store, '*', nus.nimber, MAX_PLAYED_NIMBER));
    return require_at_most(store, nus.ups > 0 ? '^' : 'v', magnitude(nus.ups), MAX_PLAYED_UPS);
}
