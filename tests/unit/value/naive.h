/* Games as bare trees, with order and sum straight from their definitions and nothing simplified:
 * the standard that the library's short cuts are held to. */
#ifndef TESTS_VALUE_NAIVE_H
#define TESTS_VALUE_NAIVE_H

#include "support.h"

enum { NAIVE_OPTIONS = 40 };

struct naive {
    size_t count[2];
    const struct naive *options[2][NAIVE_OPTIONS];
};

/* Ends the life of every tree. */
void naive_reset(void);

const struct naive *naive_new(const struct naive *shape);

/* The tree of a value's canonical form, as the library lists it. */
const struct naive *naive_of(grundy_value value);

const struct naive *naive_sum(const struct naive *a, const struct naive *b);
const struct naive *naive_negative(const struct naive *game);
bool naive_at_most(const struct naive *a, const struct naive *b);
bool naive_equal(const struct naive *a, const struct naive *b);
uint64_t naive_height(const struct naive *game);

/* Whether no follower has a dominated or reversible option. */
bool naive_is_canonical(const struct naive *game);

#endif
