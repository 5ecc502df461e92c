/* The powers of up, ^<n>, and their sums ^[n] = ^ + ^<2> + ... + ^<n>. They have names in print
 * and are otherwise like any value. Both are ^ for n = 1, and after that the canonical forms are
 *
 *     ^[n]*   = {0, ^[n-1]* | 0}
 *     ^[n]*m  = {^[n-1]*m | *m + *}                 for any other m
 *     ^<n>*m  = {0, *, ..., *m | v[n-1]*m + *}
 *
 * Adding a number adds it to every option, and downs are the mirror images. */
#include "value_store.h"

/* The n for which a value is x + ^[n] + a nimber, as `side` sees it; or 0. */
static int64_t power_sum_length(const struct value_store *store, grundy_value value,
                                grundy_side side, grundy_value x)
{
    const struct node *const node = node_of(store, value);
    if ((node->kind != KIND_NUS && node->kind != KIND_POWER_SUM) || node->stop[side] != x)
        return 0;
    const int64_t length = side_sign(side) * nus_of(store, value).ups;
    return length == 1 || (node->kind == KIND_POWER_SUM && length > 0) ? length : 0;
}

static enum value_kind match_side(const struct value_store *store, const struct options *options,
                                  grundy_side side, struct nus *parts)
{
    const grundy_value reply = options->list[opponent(side)][0];
    if (options->count[opponent(side)] != 1 || node_of(store, reply)->kind == KIND_OTHER)
        return KIND_OTHER;
    const grundy_value *const own = options->list[side];
    const size_t count = options->count[side];
    const grundy_value x = node_of(store, reply)->stop[side];
    const struct nus after = nus_of(store, reply);
    const uint64_t nimber = after.nimber ^ 1;

    const bool is_sum = after.ups == 0;
    const int64_t before = is_sum ? power_sum_length(store, own[count - 1], side, x)
                                  : power_sum_length(store, reply, opponent(side), x);
    if (before == 0 || before >= MAX_POWER)
        return KIND_OTHER;
    *parts = (struct nus){after.number, side_sign(side) * (before + 1), nimber};
    if (is_sum) {
        const bool fits = nimber == 1 ? count == 2 && own[0] == x : count == 1;
        return fits && nus_of(store, own[count - 1]).nimber == nimber ? KIND_POWER_SUM : KIND_OTHER;
    }
    const bool fits = nimber <= MAX_LISTED_NIMBER && count == nimber + 1;
    return fits && value_is_star_run(store, own, count, x) ? KIND_POWER : KIND_OTHER;
}

enum value_kind value_match_power(const struct value_store *store, const struct options *options,
                                  struct nus *parts)
{
    const enum value_kind kind = match_side(store, options, GRUNDY_LEFT, parts);
    return kind != KIND_OTHER ? kind : match_side(store, options, GRUNDY_RIGHT, parts);
}

/* The canonical form in which `side` has these options, and the opponent has one reply. */
static grundy_status with_one_reply(struct value_store *store, grundy_side side, grundy_value *own,
                                    size_t count, grundy_value reply, grundy_value *value)
{
    struct options options = {{&reply, &reply}, {1, 1}};
    options.list[side] = own;
    options.count[side] = count;
    return value_of_canonical(store, &options, value);
}

static grundy_status power_sum(struct value_store *store, struct nus parts, grundy_value *value)
{
    const grundy_side side = parts.ups > 0 ? GRUNDY_LEFT : GRUNDY_RIGHT;
    grundy_value reply = ZERO;
    TRY(value_of_nus(store, (struct nus){parts.number, 0, parts.nimber ^ 1}, &reply));
    TRY(value_of_nus(store, (struct nus){parts.number, side_sign(side), parts.nimber}, value));
    for (uint64_t length = 1; length < magnitude(parts.ups); length++) {
        grundy_value own[] = {*value, reply};
        TRY(value_step(store));
        TRY(with_one_reply(store, side, own, parts.nimber == 1 ? 2 : 1, reply, value));
    }
    return GRUNDY_OK;
}

static grundy_status power(struct value_store *store, struct nus parts, grundy_value *value)
{
    const grundy_side side = parts.ups > 0 ? GRUNDY_LEFT : GRUNDY_RIGHT;
    TRY(value_require_listable(store, parts.nimber));
    const size_t count = (size_t)parts.nimber + 1;
    SCOPED grundy_value *stars = mem_new(store->context, count, sizeof *stars);
    if (!stars)
        return GRUNDY_NO_MEMORY;
    for (size_t i = 0; i < count; i++)
        TRY(value_of_nus(store, (struct nus){parts.number, 0, i}, &stars[i]));
    grundy_value reply = ZERO;
    const struct nus after = {parts.number, side_sign(side) - parts.ups, parts.nimber ^ 1};
    TRY(power_sum(store, after, &reply));
    return with_one_reply(store, side, stars, count, reply, value);
}

grundy_status value_of_power(struct value_store *store, enum value_kind kind, struct nus parts,
                             grundy_value *value)
{
    if (magnitude(parts.ups) > MAX_POWER)
        return FAIL(store->context, GRUNDY_TOO_LARGE, "powers of up stop at %d", MAX_POWER);
    if (magnitude(parts.ups) <= 1)
        return value_of_nus(store, parts, value);
    return kind == KIND_POWER ? power(store, parts, value) : power_sum(store, parts, value);
}
