/* A second meaning for formulas, which shares nothing with the library: trees, 128-bit arithmetic,
 * and game values by plain mex. */
#ifndef TESTS_MODEL_H
#define TESTS_MODEL_H

#include "harness.h"

enum { MODEL_VARIABLES = 6, MODEL_OPERANDS = 6, MODEL_TEXT = 8192 };

enum kind {
    NUMBER,
    VARIABLE,
    IF,
    NEGATE,
    NOT,
    /* Functions. A game's `number` is its `keep`, or the most coins that may be taken. */
    ABS,
    POPCOUNT,
    MEX,
    LEAST,
    MOST,
    GCD,
    BITAND,
    BITOR,
    NIM_GAME,
    COINS_GAME,
    GALE_GAME,
    COMPLETION,
    /* Written between their operands. */
    POWER,
    TIMES,
    DIVIDE,
    MODULO,
    XOR,
    PLUS,
    MINUS,
    EQUAL,
    UNEQUAL,
    AT_MOST,
    AT_LEAST,
    LESS,
    GREATER,
    AND,
    OR,
    IMPLIES,
    IFF
};

struct tree {
    enum kind kind;
    int64_t number;
    size_t count;
    const struct tree *operands[MODEL_OPERANDS];
};

/* The variables are a, b, c and so on. */
struct problem {
    const struct tree *root;
    size_t variables;
    const struct tree *low[MODEL_VARIABLES];
    const struct tree *high[MODEL_VARIABLES];
    bool misere;
};

/* Trees last until trees_forget(). Operands end at the first NULL. */
struct tree *tree_new(enum kind kind, int64_t number, const struct tree *first,
                      const struct tree *second);
void trees_forget(void);

static inline const struct tree *number(int64_t value)
{
    return tree_new(NUMBER, value, NULL, NULL);
}

static inline const struct tree *variable(size_t index)
{
    return tree_new(VARIABLE, (int64_t)index, NULL, NULL);
}

static inline const struct tree *joined(const struct tree *a, enum kind kind, const struct tree *b)
{
    return tree_new(kind, 0, a, b);
}

void problem_print(const struct problem *problem, char formula[MODEL_TEXT],
                   char ranges[MODEL_TEXT]);

/* False if it has no value there: an overflow, a division by zero, a negative heap. */
bool tree_value(const struct tree *tree, const int64_t *variables, bool misere, int64_t *value);

#endif
