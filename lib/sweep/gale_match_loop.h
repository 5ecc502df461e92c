/* P-positions of four heaps a <= b <= c <= d: a position is P when none of its lines holds one
 * yet, which takes one bit a line. With c and d fixed, each b is matched with the least a that is
 * clear in three rows of bits, so one test of a register rules out a whole chunk of positions.
 *
 * Included by each instruction set, after it defines `chunk`. */
#ifndef SWEEP_GALE_MATCH_LOOP_H
#define SWEEP_GALE_MATCH_LOOP_H

#include "gale_kernel.h"

/* Matches the rows from `first_b` that are still free with the a of one chunk. */
static inline size_t match_chunk(const struct gale_strip *strip, size_t first_a, size_t first_b,
                                 int64_t *found_a, int64_t *found_b)
{
    const size_t top = strip->first_a;
    const size_t last_b = strip->last_b;
    uint64_t *const plane = strip->plane + (first_a - top) / 64;
    uint64_t *const slice = strip->slice + (first_a - top) / 64;
    uint64_t *const taken_words = strip->taken;
    chunk taken = chunk_load(taken_words + first_a / 64);
    size_t found = 0;
    for (size_t word = first_b / 64; word <= last_b / 64 && !chunk_is_full(taken); word++) {
        uint64_t rows = ~taken_words[word];
        if (word == first_b / 64)
            rows &= UINT64_MAX << first_b % 64;
        if (word == last_b / 64)
            rows &= UINT64_MAX >> (63 - last_b % 64);
        uint64_t matched = 0;
        for (; rows; rows &= rows - 1) {
            const size_t b = 64 * word + (size_t)__builtin_ctzll(rows);
            const size_t row = (b - top) * BAND_WORDS;
            const chunk in_plane = chunk_load(plane + row);
            const chunk in_slice = chunk_load(slice + row);
            const chunk barred = taken | in_plane | in_slice;
            if (chunk_is_full(barred))
                continue;
            const chunk a = chunk_gap(barred);
            chunk_store(plane + row, in_plane | a);
            chunk_store(slice + row, in_slice | a);
            taken |= a | chunk_bit(b - first_a);
            matched |= rows & -rows;
            found_a[found] = (int64_t)(first_a + chunk_gap_index(barred));
            found_b[found++] = (int64_t)b;
        }
        taken_words[word] |= matched;
    }
    chunk_store(taken_words + first_a / 64, taken);
    return found;
}

static size_t match_strip(const struct gale_strip *strip, int64_t *a, int64_t *b)
{
    const size_t end_a = MIN(strip->first_a + BAND_BITS, strip->last_b + 1);
    size_t found = 0;
    for (size_t first_a = strip->first_a; first_a < end_a; first_a += CHUNK_BITS) {
        const size_t last_a = MIN(first_a + CHUNK_BITS - 1, strip->least_sum / 2);
        const size_t least_b = MAX(first_a, strip->least_sum - last_a);
        const size_t first_b = MAX(least_b, strip->first_b);
        if (first_b <= strip->last_b)
            found += match_chunk(strip, first_a, first_b, a + found, b + found);
    }
    return found;
}

#endif
