/* Birthdays. The fold carries them as integer values, so they overflow as numbers do. */
#include "value_followers.h"

/* A fraction is born k days after the integer beyond it. */
static uint64_t number_birthday(struct dyadic number)
{
    if (number.whole < 0)
        number = dyadic_negative(number);
    return (uint64_t)number.whole + (number.fraction != 0) + dyadic_exponent(number);
}

/* The longest line of play takes the ups one at a time, adding a star with each, and then takes
 * the nimber one step at a time. Up-star is the exception: it lasts two moves, not one. */
static uint64_t up_star_birthday(uint64_t ups, uint64_t nimber)
{
    if (ups == 0)
        return nimber;
    return ups + MAX(nimber ^ (ups % 2), 1);
}

static grundy_status birthday_step(const struct fold *fold, grundy_value *birthday)
{
    struct value_store *const store = fold->store;
    uint64_t below = 0;
    uint64_t above = 1;
    if (is_leaf(fold->follower)) {
        const struct nus nus = nus_of(store, fold->follower->value);
        below = number_birthday(nus.number);
        above = up_star_birthday(magnitude(nus.ups), nus.nimber);
    }
    FOR_EACH_SIDE (side)
        for (size_t i = 0; i < fold->images.count[side]; i++)
            below = MAX(below, (uint64_t)number_of(store, fold->images.list[side][i]).whole);
    int64_t day = 0;
    if (__builtin_add_overflow(below, above, &day))
        return FAIL_OVERFLOW(store->context, "the birthday");
    return value_of_number(store, DYADIC(day), birthday);
}

grundy_status grundy_value_birthday(grundy_context *context, grundy_value value, uint64_t *birthday)
{
    struct value_store *store = NULL;
    TRY(value_open_at(context, value, &store));
    grundy_value day = ZERO;
    TRY(value_fold(store, value, expand_to_packed, birthday_step, NULL, &day));
    *birthday = (uint64_t)number_of(store, day).whole;
    return GRUNDY_OK;
}
