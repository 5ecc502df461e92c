#include "value_memo.h"

#include "allocate.h"

#include <string.h>

enum {
    FIRST_BITS = 8,
    LAST_BITS = 26,
    FREE_WORDS = 1 << 16, /* a table may reach this size however few values there are */
    WORDS_A_VALUE = 8,
    MEMORY_SHARE = 8 /* a table takes at most this fraction of the memory that is left */
};

grundy_status value_memo_init(grundy_context *context, struct value_memo *memo, unsigned width)
{
    *memo = (struct value_memo){.width = width, .bits = FIRST_BITS};
    memo->words = mem_new(context, (size_t)width << FIRST_BITS, sizeof(uint64_t));
    return memo->words ? GRUNDY_OK : GRUNDY_NO_MEMORY;
}

/* A table keeps in proportion to the store, unless a single operation fills it: one that forgot
 * its own subproblems would take exponential time. */
void value_memo_adapt(grundy_context *context, struct value_memo *memo, size_t values)
{
    const size_t words = (size_t)memo->width << memo->bits;
    const bool in_proportion = 2 * words <= MAX(FREE_WORDS, WORDS_A_VALUE * values);
    const bool crowded = memo->streak >> (memo->bits - 1) != 0;
    memo->writes = 0;
    if (!(in_proportion || crowded) || memo->bits == LAST_BITS ||
        2 * words > mem_available(context) / MEMORY_SHARE / sizeof(uint64_t))
        return;
    uint64_t *const larger = mem_new(context, 2 * words, sizeof(uint64_t));
    if (!larger)
        return;
    uint64_t *const old = memo->words;
    memo->words = larger;
    memo->bits++;
    for (size_t i = 0; i < words; i += memo->width)
        if (old[i])
            memcpy(value_memo_place(memo, old[i] & ~MEMO_FLAG), old + i,
                   memo->width * sizeof(uint64_t));
    mem_free(old);
}
