/* The value calls as plain functions that fail the test on any error, and random games. */
#ifndef TESTS_VALUE_SUPPORT_H
#define TESTS_VALUE_SUPPORT_H

#include "harness.h"
#include "value_layer.h"

typedef grundy_status unary_fn(grundy_context *, grundy_value, grundy_value *);
typedef grundy_status binary_fn(grundy_context *, grundy_value, grundy_value, grundy_value *);

grundy_value apply(unary_fn *function, grundy_value value);
grundy_value apply2(binary_fn *function, grundy_value a, grundy_value b);

grundy_value parse(const char *text);
grundy_value number(int64_t numerator, unsigned exponent);
grundy_value pair(grundy_value left, grundy_value right);
grundy_value add(grundy_value a, grundy_value b);
grundy_value negative(grundy_value value);
grundy_relation compare(grundy_value a, grundy_value b);
bool at_most(grundy_value a, grundy_value b);
uint64_t option_count(grundy_value value, grundy_side side);
grundy_value option(grundy_value value, grundy_side side, uint64_t index);

/* The start of a value's text, for messages; good until the fourth call after. */
const char *show(grundy_value value);

/* Random values: games built to some depth over small numbers, ups and nimbers. */
enum flavour { ANY_GAME, ALL_SMALL };
grundy_value random_value(uint64_t *seed, enum flavour flavour, unsigned depth);

struct example {
    const char *expression;
    const char *printed;
};

void check_examples(const struct example *examples, size_t count, calc_game_fn *game,
                    grundy_notation notation);

#endif
