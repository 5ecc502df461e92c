/* Lossy tables of past answers. A key has one place, and a later key takes it over. */
#ifndef VALUE_MEMO_H
#define VALUE_MEMO_H

#include "context.h"

/* An entry is `width` words. The first is its key, which is never 0, with the top bit to spare. */
struct value_memo {
    uint64_t *words;
    unsigned width;
    unsigned bits; /* there are 2^bits entries */
    size_t writes; /* since growth was last considered */
    size_t streak; /* subproblems solved by the latest search, which keeps the count */
};

#define MEMO_FLAG (UINT64_C(1) << 63)

grundy_status value_memo_init(grundy_context *context, struct value_memo *memo, unsigned width);

/* Doubles the table if that is worth its memory. `values` is how many there are in the store. */
void value_memo_adapt(grundy_context *context, struct value_memo *memo, size_t values);

/* Where a key would be. */
static inline uint64_t *value_memo_place(const struct value_memo *memo, uint64_t key)
{
    const uint64_t spread = (key ^ key >> 27) * UINT64_C(0x9e3779b97f4a7c15);
    return memo->words + (spread >> (64 - memo->bits)) * memo->width;
}

/* Where to write a key. */
static inline uint64_t *value_memo_claim(grundy_context *context, struct value_memo *memo,
                                         size_t values, uint64_t key)
{
    if (++memo->writes >> (memo->bits - 1))
        value_memo_adapt(context, memo, values);
    return value_memo_place(memo, key);
}

#endif
