#include "model.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

__extension__ typedef __int128 wide;

enum { MOST_TREES = 4096, MEMO_BITS = 21, HEAP_BITS = 9 };

static struct tree trees[MOST_TREES];
static size_t tree_count;

struct tree *tree_new(enum kind kind, int64_t number, const struct tree *first,
                      const struct tree *second)
{
    require(tree_count < MOST_TREES, "too many trees");
    trees[tree_count] = (struct tree){kind, number, !first ? 0 : second ? 2 : 1, {first, second}};
    return &trees[tree_count++];
}

void trees_forget(void)
{
    tree_count = 0;
}

static void print(const struct tree *tree, FILE *out)
{
    static const char *const SPELLINGS[] = {"",
                                            "",
                                            "if ",
                                            "-",
                                            "not ",
                                            "abs",
                                            "popcount",
                                            "mex",
                                            "min",
                                            "max",
                                            "gcd",
                                            "bitand",
                                            "bitor",
                                            "nim",
                                            "coins",
                                            "gale",
                                            "gale_completion",
                                            "**",
                                            "*",
                                            "/",
                                            "%",
                                            "^",
                                            "+",
                                            "-",
                                            "==",
                                            "!=",
                                            "<=",
                                            ">=",
                                            "<",
                                            ">",
                                            "and",
                                            "or",
                                            "implies",
                                            "iff"};
    const enum kind kind = tree->kind;
    if (kind == VARIABLE) {
        fputc('a' + (int)tree->number, out);
        return;
    }
    if (kind == NUMBER) { /* the least number has no literal */
        fprintf(out, tree->number < 0 ? "(%" PRId64 " - 1)" : "%" PRId64,
                tree->number + (tree->number < 0));
        return;
    }
    fprintf(out, kind <= NOT ? "(%s" : "%s(", kind < POWER ? SPELLINGS[kind] : "");
    for (size_t i = 0; i < tree->count; i++) {
        const char *const between = kind == IF ? (i == 1 ? "then" : "else") : SPELLINGS[kind];
        if (i)
            fprintf(out, " %s ", kind == IF || kind >= POWER ? between : ",");
        print(tree->operands[i], out);
    }
    if (kind >= COINS_GAME && kind <= COMPLETION)
        fprintf(out, ", %s=%" PRId64, kind == COINS_GAME ? "max" : "keep", tree->number);
    fputc(')', out);
}

void problem_print(const struct problem *problem, char formula[MODEL_TEXT], char ranges[MODEL_TEXT])
{
    FILE *out = fmemopen(formula, MODEL_TEXT, "w");
    print(problem->root, out);
    fclose(out);
    out = fmemopen(ranges, MODEL_TEXT, "w");
    for (size_t i = 0; i < problem->variables; i++) {
        fprintf(out, " %c=", 'a' + (int)i);
        print(problem->low[i], out);
        fputs("..", out);
        print(problem->high[i], out);
    }
    fclose(out);
}

/* Nim is Gale's Nim that keeps no heap. */
static int64_t gale(const int64_t *given, size_t count, int64_t keep, bool misere)
{
    static struct {
        uint64_t key;
        int64_t value;
    } memo[1 << MEMO_BITS];
    int64_t heaps[MODEL_OPERANDS + 1] = {0};
    int64_t left = 0;
    for (size_t i = 0; i < count; i++) {
        size_t at = i;
        for (; at && heaps[at - 1] > given[i]; at--)
            heaps[at] = heaps[at - 1];
        heaps[at] = given[i];
        left += given[i] > 0;
    }
    if (left <= keep)
        return misere;
    require(count && heaps[count - 1] < 1 << HEAP_BITS, "a heap is too large for the model");
    uint64_t key = 0;
    for (size_t i = 0; i < count; i++)
        key = key << HEAP_BITS | (uint64_t)heaps[i];
    key = key << 4 | (uint64_t)keep << 1 | misere;
    const size_t slot = (size_t)(key * UINT64_C(0x9e3779b97f4a7c15) >> (64 - MEMO_BITS));
    if (memo[slot].key == key)
        return memo[slot].value;
    bool seen[2 << HEAP_BITS] = {false};
    for (size_t i = 0; i < count; i++) {
        const int64_t heap = heaps[i];
        for (heaps[i] = 0; heaps[i] < heap; heaps[i]++)
            seen[gale(heaps, count, keep, misere)] = true;
    }
    memo[slot].key = key;
    return memo[slot].value = (const bool *)memchr(seen, false, sizeof seen) - seen;
}

static int64_t coins(int64_t heap, int64_t most, bool misere)
{
    int64_t values[1 << HEAP_BITS] = {misere};
    for (int64_t size = 1; size <= heap; size++) {
        unsigned seen = 0;
        for (int64_t taken = 1; taken <= MIN(most, size); taken++)
            seen |= 1U << values[size - taken];
        values[size] = __builtin_ctz(~seen);
    }
    return values[heap];
}

/* Each smaller position rules out one completion at most, so there is one up to their number. */
static bool game_value(const struct tree *tree, int64_t *heaps, bool misere, int64_t *value)
{
    int64_t tokens = 0;
    for (size_t i = 0; i < tree->count; i++) {
        if (heaps[i] < 0)
            return false;
        tokens += heaps[i];
    }
    if (tree->kind != COMPLETION) {
        *value = tree->kind == COINS_GAME ? coins(heaps[0], tree->number, misere)
                                          : gale(heaps, tree->count, tree->number, misere);
        return true;
    }
    for (*value = 0; *value <= tokens + 2; ++*value) {
        heaps[tree->count] = *value;
        if (gale(heaps, tree->count + 1, tree->number, misere) == 0)
            return true;
    }
    return false;
}

static const wide NO_VALUE = (wide)1 << 100;

static wide floor_quotient(wide a, wide b)
{
    const wide quotient = a / b;
    return quotient - (b > 0 ? quotient * b > a : quotient * b < a);
}

static wide raised(wide base, wide exponent)
{
    wide result = 1;
    for (wide i = exponent > 64 ? 64 + exponent % 2 : exponent; i > 0; i--)
        if ((result *= base) > INT64_MAX || result < INT64_MIN)
            return NO_VALUE;
    return exponent < 0 ? NO_VALUE : result;
}

static wide common_divisor(wide a, wide b)
{
    return b ? common_divisor(b, a % b) : a < 0 ? -a : a;
}

static wide operate(enum kind kind, wide a, wide b)
{
    if (kind >= EQUAL) {
        const bool truths[] = {a == b, a != b, a <= b,  a >= b, a<b, a> b,
                               a && b, a || b, !a || b, a == b};
        return truths[kind - EQUAL];
    }
    if (kind == DIVIDE || kind == MODULO)
        return !b ? NO_VALUE : kind == DIVIDE ? floor_quotient(a, b) : a - b * floor_quotient(a, b);
    if (kind == POWER || kind == GCD)
        return kind == POWER ? raised(a, b) : common_divisor(a, b);
    if (kind == POPCOUNT)
        return a < 0 ? NO_VALUE : __builtin_popcountll((uint64_t)a);
    const wide results[] = {
        [NEGATE] = -a,      [NOT] = !a,       [ABS] = MAX(a, -a), [LEAST] = MIN(a, b),
        [MOST] = MAX(a, b), [BITAND] = a & b, [BITOR] = a | b,    [TIMES] = a * b,
        [XOR] = a ^ b,      [PLUS] = a + b,   [MINUS] = a - b};
    return results[kind];
}

static int64_t mex_of(const int64_t *numbers, size_t count)
{
    unsigned seen = 0;
    for (size_t i = 0; i < count; i++)
        seen |= numbers[i] >= 0 && numbers[i] < MODEL_OPERANDS ? 1U << numbers[i] : 0;
    return __builtin_ctz(~seen);
}

bool tree_value(const struct tree *tree, const int64_t *variables, bool misere, int64_t *value)
{
    const enum kind kind = tree->kind;
    if (kind <= VARIABLE) {
        *value = kind == NUMBER ? tree->number : variables[tree->number];
        return true;
    }
    int64_t operands[MODEL_OPERANDS + 1] = {0};
    for (size_t i = 0; i < tree->count; i++) {
        if (!tree_value(tree->operands[i], variables, misere, &operands[i]))
            return false;
        if (kind == IF)
            return tree_value(tree->operands[operands[0] ? 1 : 2], variables, misere, value);
        *value = kind != AND;
        if (kind == OR ? operands[0] : (kind == AND || kind == IMPLIES) && !operands[0])
            return true;
    }
    if (kind >= NIM_GAME && kind <= COMPLETION)
        return game_value(tree, operands, misere, value);
    const wide result =
        kind == MEX ? mex_of(operands, tree->count) : operate(kind, operands[0], operands[1]);
    *value = (int64_t)result;
    return result == *value;
}
