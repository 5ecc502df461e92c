/* Negatives. The mirror image of a canonical form is canonical, so nothing is simplified. */
#include "value_followers.h"

static uint64_t negative_key(grundy_value value)
{
    return operation_key(OPERATION_NEGATIVE, value, ZERO);
}

/* The negative if it takes no walk, or NO_VALUE. */
static grundy_status known_negative(struct value_store *store, grundy_value value,
                                    grundy_value *negative)
{
    if (!is_packed(store, value)) {
        *negative = value_recall(store, negative_key(value));
        return GRUNDY_OK;
    }
    const struct nus nus = nus_of(store, value);
    return value_of_nus(store, (struct nus){dyadic_negative(nus.number), -nus.ups, nus.nimber},
                        negative);
}

/* A leaf notes its negative. */
static grundy_status expand_to_known(struct followers *followers, struct follower *follower)
{
    TRY(known_negative(followers->store, follower->value, &follower->note));
    return follower->note == NO_VALUE ? expand_to_packed(followers, follower) : GRUNDY_OK;
}

static grundy_status mirror(const struct fold *fold, grundy_value *negative)
{
    *negative = fold->follower->note;
    if (is_leaf(fold->follower))
        return GRUNDY_OK;
    struct options options;
    FOR_EACH_SIDE (side) {
        options.list[side] = fold->images.list[opponent(side)];
        options.count[side] = fold->images.count[opponent(side)];
    }
    TRY(value_of_canonical(fold->store, &options, negative));
    value_remember(fold->store, negative_key(fold->follower->value), *negative);
    value_remember(fold->store, negative_key(*negative), fold->follower->value);
    return GRUNDY_OK;
}

grundy_status value_negate(struct value_store *store, grundy_value value, grundy_value *negative)
{
    grundy_value known = NO_VALUE;
    TRY(known_negative(store, value, &known));
    if (known == NO_VALUE)
        return value_fold(store, value, expand_to_known, mirror, NULL, negative);
    *negative = known;
    return GRUNDY_OK;
}

grundy_status value_subtract(struct value_store *store, grundy_value a, grundy_value b,
                             grundy_value *difference)
{
    if (a == b) {
        *difference = ZERO;
        return GRUNDY_OK;
    }
    TRY(value_negate(store, b, &b));
    return value_add(store, a, b, difference);
}
