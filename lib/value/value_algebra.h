/* Order, canonical forms and sums: the operations from which all others are built. They trust
 * their handles. */
#ifndef VALUE_ALGEBRA_H
#define VALUE_ALGEBRA_H

#include "value_store.h"

enum operation {
    OPERATION_SUM = 1,
    OPERATION_NEGATIVE = 2, /* of a; b is ZERO */
    OPERATION_BRACES = 3    /* {a | b}, with DRAFT for a side that has no option */
};

static inline uint64_t operation_key(enum operation operation, grundy_value a, grundy_value b)
{
    return (uint64_t)a << 32 | (uint64_t)b << 2 | operation;
}

/* A past result, or NO_VALUE. */
static inline grundy_value value_recall(const struct value_store *store, uint64_t key)
{
    const uint64_t *const entry = value_memo_place(&store->results, key);
    return entry[0] == key ? (grundy_value)entry[1] : NO_VALUE;
}

static inline void value_remember(struct value_store *store, uint64_t key, grundy_value result)
{
    uint64_t *const entry =
        value_memo_claim(store->context, &store->results, value_count(store), key);
    entry[0] = key;
    entry[1] = result;
}

/* A node's mark is the serial number of a draft, above bits that hold for that draft alone. */
enum {
    MARK_BELOW = 1, /* the value is <= the draft */
    MARK_NOT_BELOW = 2,
    MARK_ABOVE = 4, /* the value is >= the draft */
    MARK_NOT_ABOVE = 8,
    MARK_TRIED = 16, /* shifted by side: it has been tried as an option of the draft */
    MARK_SERIAL = 64
};

static inline uint32_t value_marks(const struct value_store *store, grundy_value value)
{
    const uint32_t marks = node_of(store, value)->mark ^ store->draft_serial;
    return marks < MARK_SERIAL ? marks : 0;
}

static inline void value_mark(struct value_store *store, grundy_value value, uint32_t marks)
{
    node_of(store, value)->mark = store->draft_serial | value_marks(store, value) | marks;
}

/* compare.c */

enum verdict { VERDICT_NO, VERDICT_YES, VERDICT_OPEN };

/* What the bounds say of a <= b. It carries every number above b over to a, and every number
 * below a over to b; and it follows from a number that lies between them. */
static inline enum verdict bounds_verdict(const struct node *a, const struct node *b)
{
    if (a->bound[GRUNDY_LEFT] > b->bound[GRUNDY_LEFT] ||
        a->bound[GRUNDY_RIGHT] < b->bound[GRUNDY_RIGHT])
        return VERDICT_NO;
    return a->bound[GRUNDY_LEFT] <= -b->bound[GRUNDY_RIGHT] ? VERDICT_YES : VERDICT_OPEN;
}

grundy_status value_search_at_most(struct value_store *store, grundy_value a, grundy_value b,
                                   bool *at_most);

/* Whether a <= b. One of them may be DRAFT. */
static inline grundy_status value_at_most(struct value_store *store, grundy_value a, grundy_value b,
                                          bool *at_most)
{
    const enum verdict verdict =
        a == b ? VERDICT_YES : bounds_verdict(node_of(store, a), node_of(store, b));
    if (verdict == VERDICT_OPEN)
        return value_search_at_most(store, a, b, at_most);
    *at_most = verdict == VERDICT_YES;
    return GRUNDY_OK;
}

/* Whether `side` likes a at least as well as b. */
static inline grundy_status value_as_good(struct value_store *store, grundy_side side,
                                          grundy_value a, grundy_value b, bool *as_good)
{
    return side == GRUNDY_LEFT ? value_at_most(store, b, a, as_good)
                               : value_at_most(store, a, b, as_good);
}

grundy_status value_compare(struct value_store *store, grundy_value a, grundy_value b,
                            grundy_relation *relation);

/* How many of the first options of `value` to try in search of one that `side` likes as well as
 * `rival`. The two must not both be packed. */
uint32_t value_options_to_try(const struct value_store *store, grundy_value value, grundy_side side,
                              grundy_value rival);

/* As value_option(), but fails rather than go far into the options of a nimber. */
static inline grundy_status value_try_option(struct value_store *store, grundy_value value,
                                             grundy_side side, uint32_t index, grundy_value *option)
{
    if (index >= MAX_LISTED_NIMBER && is_packed(store, value))
        TRY(value_require_listable(store, nus_of(store, value).nimber));
    return value_option(store, value, side, index, option);
}

/* canonical.c */

grundy_status value_of_options(struct value_store *store, const struct options *options,
                               grundy_value *value);

/* {left | right}. */
static inline grundy_status value_of_pair(struct value_store *store, grundy_value left,
                                          grundy_value right, grundy_value *value)
{
    return value_of_options(store, &(struct options){{&left, &right}, {1, 1}}, value);
}

/* sum.c */

grundy_status value_add(struct value_store *store, grundy_value a, grundy_value b,
                        grundy_value *sum);

/* Adds `gain` to each of Left's options, and takes it from each of Right's. */
grundy_status value_reward_moves(struct value_store *store, const struct options *options,
                                 grundy_value gain);

/* negate.c */

grundy_status value_negate(struct value_store *store, grundy_value value, grundy_value *negative);

grundy_status value_subtract(struct value_store *store, grundy_value a, grundy_value b,
                             grundy_value *difference);

#endif
