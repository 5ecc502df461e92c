/* A game with no structure to exploit: heap n has a few random options, each a few smaller heaps.
 * It is large enough for the pruned and threaded search, yet its values are a simple table. */
#ifndef TESTS_LIBRARY_RANDOM_GAME_H
#define TESTS_LIBRARY_RANDOM_GAME_H

#include "support.h"

/* Parameters: `seed`; `options`, the most that a heap has; `parts`, the most that an option has;
 * `reach`, how far below its heap a part may be; and `padding`, bytes that lengthen each key. */
extern const grundy_ruleset RANDOM_GAME;

/* The values of heaps 0 to `last`, for mem_free(). Misère values need `parts` to be 1. */
uint32_t *random_game_values(const grundy_game *game, uint64_t last, bool misere);

#endif
