/* Heap games for the tests, and their values and periods by the definitions alone. */
#ifndef TESTS_PERIOD_SUPPORT_H
#define TESTS_PERIOD_SUPPORT_H

#include "harness.h"
#include "heap_table.h"

#include <grundy/grundy.h>

enum { MOST_DIGITS = 80 };

/* A game by its octal digits, from the one before the point. */
struct plain_game {
    char name[4 * MOST_DIGITS];
    uint8_t digits[MOST_DIGITS];
    size_t count;
    bool unequal;
    bool misere;
};

/* Takes a code such as "0.77", or "grundy" for Grundy's game. */
struct plain_game plain_octal(const char *code);
struct plain_game random_octal(uint64_t *seed, bool may_split);
struct plain_game random_subtraction(uint64_t *seed, size_t largest);

/* The mex over every option of a heap, given the values of the smaller ones. */
uint32_t plain_value(const struct plain_game *game, const uint32_t *values, size_t heap);

/* The values of the first `count` heaps, to be released with free(). */
uint32_t *plain_values(const struct plain_game *game, size_t count);

/* The least preperiod that goes with a period over `count` terms. */
size_t plain_preperiod(const int64_t *terms, size_t count, size_t period);

/* Gives the context its games, as a new one would have them, and nothing else. */
void start_afresh(void);

grundy_convention convention_of(bool misere);
grundy_status solve_heap(const struct plain_game *game, uint64_t heap, uint64_t *value);
uint64_t value_of_heap(const struct plain_game *game, uint64_t heap);
grundy_period period_of(const char *game, bool misere, uint64_t limit);

#endif
