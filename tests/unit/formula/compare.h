#ifndef TESTS_COMPARE_H
#define TESTS_COMPARE_H

#include "model.h"

/* How the problems so far came out, so that a test can tell that it met each kind. */
struct census_of_problems {
    size_t held;
    size_t failed;
    size_t faulty;
};

/* Checks verify, find, find with a limit, count and table against the model. `seed` picks the
 * limit, the threads and the instruction set. */
void compare_with_model(const struct problem *problem, uint64_t *seed,
                        struct census_of_problems *census);

#endif
