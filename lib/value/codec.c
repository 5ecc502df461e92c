/* The stored form of a value: a record for each follower, options first, in varints.
 *
 *     a nus:       0, numerator, exponent, ups, nimber
 *     any other:   Left's count, Right's count, then how many records back each option is
 *
 * A signed number n is stored as 2n, or as -2n - 1 if it is negative. */
#include "value_followers.h"

#include "varint.h"

static uint64_t fold_sign(int64_t number)
{
    return 2 * magnitude(number) - (number < 0);
}

static int64_t unfold_sign(uint64_t number)
{
    return number % 2 ? ~(int64_t)(number / 2) : (int64_t)(number / 2);
}

static void write_nus(struct buffer *out, struct nus nus)
{
    int64_t numerator = 0;
    unsigned exponent = 0;
    dyadic_to_ratio(nus.number, &numerator, &exponent);
    const uint64_t fields[] = {0, fold_sign(numerator), exponent, fold_sign(nus.ups), nus.nimber};
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        buffer_varint(out, fields[i]);
}

static void write_follower(struct buffer *out, const struct followers *followers, size_t place)
{
    const struct follower *const follower = follower_at(followers, place);
    if (is_leaf(follower)) {
        write_nus(out, nus_of(followers->store, follower->value));
        return;
    }
    FOR_EACH_SIDE (side)
        buffer_varint(out, follower->count[side]);
    FOR_EACH_SIDE (side)
        for (size_t i = 0; i < follower->count[side]; i++)
            buffer_varint(out, place - follower_option(followers, follower, side, i));
}

grundy_status value_encode(grundy_context *context, grundy_value value, struct buffer *out)
{
    struct value_store *store = NULL;
    TRY(value_open_at(context, value, &store));
    if (is_packed(store, value)) {
        write_nus(out, nus_of(store, value));
        return buffer_status(out);
    }
    SCOPED_FOLLOWERS followers = FOLLOWERS(store);
    TRY(followers_gather(&followers, value, expand_to_packed));
    for (size_t place = 0; place < follower_count(&followers); place++)
        write_follower(out, &followers, place);
    return buffer_status(out);
}

#define FAIL_DAMAGED(context) FAIL(context, GRUNDY_BAD_INPUT, "a stored value is damaged")

static grundy_status read_nus(struct value_store *store, struct reader *reader, grundy_value *value)
{
    const int64_t numerator = unfold_sign(read_varint(reader));
    const uint64_t exponent = read_varint(reader);
    struct nus nus = {.ups = unfold_sign(read_varint(reader))};
    nus.nimber = read_varint(reader);
    if (reader->broken || exponent > MAX_EXPONENT || nus.ups == INT64_MIN ||
        nus.nimber > INT64_MAX || !dyadic_from_ratio(numerator, (unsigned)exponent, &nus.number))
        return FAIL_DAMAGED(store->context);
    return value_of_nus(store, nus, value);
}

/* The options are simplified like any others, so no bytes can spoil the store. They are collected
 * past the end of `earlier`. */
static grundy_status read_follower(struct value_store *store, struct reader *reader,
                                   struct buffer *earlier, grundy_value *value)
{
    const uint64_t lefts = read_varint(reader);
    if (lefts == 0)
        return read_nus(store, reader, value);
    const uint64_t rights = read_varint(reader);
    if (lefts > MAX_OPTIONS || rights > MAX_OPTIONS)
        return FAIL_DAMAGED(store->context);
    if (!buffer_reserve(earlier, (size_t)(lefts + rights) * sizeof *value))
        return GRUNDY_NO_MEMORY;
    const size_t place = ITEM_COUNT(earlier, grundy_value);
    grundy_value *const list = ITEMS(earlier, grundy_value) + place;
    for (size_t i = 0; i < lefts + rights; i++) {
        const uint64_t back = read_varint(reader);
        if (back == 0 || back > place)
            return FAIL_DAMAGED(store->context);
        list[i] = *(list - back);
    }
    const struct options options = {{list, list + lefts}, {(size_t)lefts, (size_t)rights}};
    return value_of_options(store, &options, value);
}

grundy_status value_decode(grundy_context *context, const uint8_t *bytes, size_t size,
                           grundy_value *value)
{
    struct value_store *store = NULL;
    TRY(value_open(context, &store));
    struct reader reader = READER(bytes, size);
    SCOPED_BUFFER scratch = BUFFER(context);
    grundy_value last = ZERO;
    while (reader.left > 0) {
        TRY(value_step(store));
        TRY(read_follower(store, &reader, &scratch, &last));
        buffer_append(&scratch, &last, sizeof last);
        TRY(buffer_status(&scratch));
    }
    /* A value has one encoding, so this refuses everything that is merely readable. */
    buffer_clear(&scratch);
    TRY(value_encode(context, last, &scratch));
    if (scratch.size != size || size == 0 || memcmp(scratch.data, bytes, size) != 0)
        return FAIL_DAMAGED(context);
    *value = last;
    return GRUNDY_OK;
}
