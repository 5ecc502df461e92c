/* Gale's Nim by brute force, and the boxes and machines that the sweep tests try. */
#ifndef TESTS_SWEEP_ORACLE_H
#define TESTS_SWEEP_ORACLE_H

#include "gale_sweep.h"
#include "harness.h"

/* Every sorted position of a box, the last heap changing slowest, and its value. */
struct oracle {
    struct gale_box box;
    size_t count;
    uint64_t *positions;
    uint32_t *values;
};

/* Takes the mex over every option of every position. It shares no code with the sweeps. */
struct oracle oracle_new(const struct gale_box *box);
void oracle_free(struct oracle *oracle);

static inline const uint64_t *oracle_position(const struct oracle *oracle, size_t index)
{
    return oracle->positions + index * oracle->box.heaps;
}

/* Any heap count, keep and convention, often lopsided, with at most `most` unsorted points. */
struct gale_box random_box(uint64_t *seed, uint64_t most);

/* Sets the context to way number `way` of running: each instruction set of this processor, on one
 * to three threads. False if there is no such way. */
bool choose_way(size_t way);

/* The box, some heaps (or NULL) and the way of running, for a message; good until the next call. */
const char *describe(const struct gale_box *box, const uint64_t *position);

#endif
