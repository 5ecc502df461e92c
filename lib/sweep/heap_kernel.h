/* The inner loop of the heap sequences, in a version for each instruction set: among the ways to
 * split a heap, find one whose value is any of a few that are wanted.
 *
 * Each value has a signature of 12 bits, kept in two planes of bytes. It is linear, so the
 * signature of a split is the XOR of those of its parts. Three lookups of a nibble each, which
 * vector units do for a whole register at once, then tell which of eight slots hold it. */
#ifndef SWEEP_HEAP_KERNEL_H
#define SWEEP_HEAP_KERNEL_H

#include "context.h"

enum {
    SIEVE_SLOTS = 8,
    PLANE_MARGIN = 64 /* a scan may read so far past its end */
};

static inline uint8_t signature_low(uint32_t value)
{
    return (uint8_t)(value ^ value >> 12 ^ value >> 24);
}

static inline uint8_t signature_high(uint32_t value)
{
    return (value >> 8 ^ value >> 20) & 15;
}

/* The wanted signatures, twice over. */
struct sieve {
    uint8_t slots_with[3][16]; /* for each nibble and each of its values, a bit for each slot */
    uint8_t low[SIEVE_SLOTS];
    uint8_t high[SIEVE_SLOTS];
    unsigned live; /* a bit for each slot in use */
};

struct planes {
    uint8_t *low;
    uint8_t *high;
};

/* The least i at which the signatures x[i] and y[i] add up to a wanted one. If there is none below
 * `count`, any number that is not below it. */
typedef size_t heap_scan_fn(const struct sieve *sieve, struct planes x, struct planes y,
                            size_t count);

heap_scan_fn heap_scan_portable, heap_scan_avx2, heap_scan_avx512;

static inline heap_scan_fn *heap_scan_for(enum isa isa)
{
#if defined(__x86_64__)
    if (isa == ISA_AVX512)
        return heap_scan_avx512;
    if (isa == ISA_AVX2)
        return heap_scan_avx2;
#endif
    (void)isa;
    return heap_scan_portable;
}

#endif
