/* Values: each line has a bit set of the values seen on it, so a mex is the first gap in the union
 * of one set a heap, and that gap, still a bit in a register, is all that the lines need back.
 *
 * What happens in one chunk of values does not depend on later chunks. So a row of positions takes
 * the chunks in turn, with no branch a position, until none of them is pending.
 *
 * Included by each instruction set, after it defines `chunk`. */
#ifndef SWEEP_GALE_SETTLE_LOOP_H
#define SWEEP_GALE_SETTLE_LOOP_H

#include "gale_kernel.h"

/* For a function whose arguments are constants that should unroll its loops. */
#define SPECIALISED static inline __attribute__((always_inline))

/* The chunk of a line that starts with bit number `bit`. */
static inline uint64_t *chunk_of(struct line_run run, size_t line, size_t bit)
{
    return run.words + line * BAND_WORDS + bit / BAND_BITS * run.stride + bit % BAND_BITS / 64;
}

/* The same for the line that all of row b is on. */
static inline uint64_t *row_chunk(const struct gale_patch *patch, uint64_t b, size_t bit)
{
    return b < patch->first_lone ? chunk_of(patch->without[1], b, bit)
                                 : chunk_of(patch->without[0], b - patch->first_lone, bit);
}

/* The same for the line without heap i of the first position of row b. */
static inline uint64_t *cross_chunk(const struct gale_patch *patch, size_t i, uint64_t b,
                                    size_t bit)
{
    return chunk_of(patch->without[i], patch->first[0] + (i > 1 ? patch->row_offset[b] : 0), bit);
}

/* Settles those `pending` positions of row b whose value is in the chunk; returns the others. */
SPECIALISED uint64_t settle_chunk(const struct gale_patch *patch, size_t heaps, uint64_t b,
                                  size_t bit, uint64_t pending, uint32_t *values)
{
    uint64_t *cross[GALE_MAX_HEAPS];
    for (size_t i = 1; i < heaps; i++)
        cross[i] = cross_chunk(patch, i, b, bit);
    const uint64_t first_value = patch->floor + bit;
    uint64_t *const row = row_chunk(patch, b, bit);
    chunk along = chunk_load(row);
    uint64_t unsettled = 0;
    for (; pending; pending &= pending - 1) {
        const size_t a = (size_t)__builtin_ctzll(pending);
        chunk line[GALE_MAX_HEAPS];
        chunk seen = along;
        for (size_t i = 1; i < heaps; i++) {
            line[i] = chunk_load(cross[i] + a * BAND_WORDS);
            seen |= line[i];
        }
        const chunk value = chunk_gap(seen);
        along |= value;
        for (size_t i = 1; i < heaps; i++)
            chunk_store(cross[i] + a * BAND_WORDS, line[i] | value);
        unsettled |= (uint64_t)chunk_is_full(seen) << a;
        if (values)
            values[a] = (uint32_t)(first_value + chunk_gap_index(seen));
    }
    /* Only the last position, a = b, can have this line twice, and `along` holds its value too. */
    chunk_store(row, along);
    return unsettled;
}

/* The position at a = 0 of row b has no move, but is an option of others. Below the floor its value
 * matters to no line that is new, and a lasting line has it from a smaller largest heap. */
static void settle_finished(const struct gale_patch *patch, uint64_t b, uint32_t *values)
{
    if (values)
        values[0] = patch->misere;
    if (patch->floor > 0)
        return;
    const uint64_t value = UINT64_C(1) << patch->misere;
    *row_chunk(patch, b, 0) |= value;
    for (size_t i = 1; i < patch->heaps; i++)
        *cross_chunk(patch, i, b, 0) |= value;
}

/* Whether all positions of the patch have seen every value in a chunk, as far as the lines of its
 * rows and columns show. */
static bool chunk_is_spent(const struct gale_patch *patch, size_t bit)
{
    chunk columns = chunk_load(chunk_of(patch->without[1], patch->first[0], bit));
    for (uint64_t a = patch->first[0] + 1; a <= patch->last_a; a++)
        columns &= chunk_load(chunk_of(patch->without[1], a, bit));
    for (uint64_t b = patch->first[1]; b <= patch->last_b; b++)
        if (!chunk_is_full(columns | chunk_load(row_chunk(patch, b, bit))))
            return false;
    return true;
}

/* The first chunk that may hold a value of the patch. */
SPECIALISED size_t first_open_chunk(const struct gale_patch *patch, size_t heaps)
{
    uint64_t others = patch->last_a + (heaps > 2 ? patch->last_b : 0);
    for (size_t i = 2; i + 1 < heaps; i++)
        others += patch->first[i];
    const uint64_t largest = patch->first[heaps - 1];
    const uint64_t least = largest > patch->floor + others ? largest - others - 1 : patch->floor;
    size_t bit = (least - patch->floor) / CHUNK_BITS * CHUNK_BITS;
    if (others >= CHUNK_BITS)
        while (patch->floor + bit <= patch->ceiling && chunk_is_spent(patch, bit))
            bit += CHUNK_BITS;
    return bit;
}

SPECIALISED size_t settle_rows(const struct gale_patch *shared, size_t heaps, uint32_t *values)
{
    const struct gale_patch *const patch = shared;
    const size_t first_bit = first_open_chunk(patch, heaps);
    size_t positions = 0;
    for (uint64_t b = patch->first[1]; b <= patch->last_b; b++) {
        const size_t length = MIN(b, patch->last_a) - patch->first[0] + 1;
        uint64_t pending = UINT64_MAX >> (64 - length);
        if (b < patch->finished_rows) {
            settle_finished(patch, b, values);
            pending--;
        }
        for (size_t bit = first_bit; pending && patch->floor + bit <= patch->ceiling;
             bit += CHUNK_BITS)
            pending = settle_chunk(patch, heaps, b, bit, pending, values);
        if (values) {
            for (; pending; pending &= pending - 1)
                values[__builtin_ctzll(pending)] = UINT32_MAX;
            values += PATCH_EDGE;
        }
        positions += length;
    }
    return positions;
}

SPECIALISED size_t settle_heaps(const struct gale_patch *patch, size_t heaps, uint32_t *values)
{
    return values ? settle_rows(patch, heaps, values) : settle_rows(patch, heaps, NULL);
}

static size_t settle_patch(const struct gale_patch *patch, uint32_t *values)
{
    switch (patch->heaps) {
    case 2:
        return settle_heaps(patch, 2, values);
    case 3:
        return settle_heaps(patch, 3, values);
    case 4:
        return settle_heaps(patch, 4, values);
    case 5:
        return settle_heaps(patch, 5, values);
    case 6:
        return settle_heaps(patch, 6, values);
    case 7:
        return settle_heaps(patch, 7, values);
    default:
        return settle_heaps(patch, GALE_MAX_HEAPS, values);
    }
}

#endif
