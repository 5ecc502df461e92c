/* The kernels on 64-bit words: adding one to a word carries up to its first gap.
 *
 * Each instruction set defines a `chunk`, the part of a band that fits a register, with the
 * operations below, and then includes the loops. */
#include "gale_kernel.h"

typedef uint64_t chunk;
enum { CHUNK_BITS = 64 };

static inline chunk chunk_load(const uint64_t *words)
{
    return *words;
}

static inline void chunk_store(uint64_t *words, chunk bits)
{
    *words = bits;
}

static inline bool chunk_is_full(chunk bits)
{
    return bits == UINT64_MAX;
}

/* The lowest clear bit, alone; nothing if the chunk is full. */
static inline chunk chunk_gap(chunk bits)
{
    return ~bits & (bits + 1);
}

/* The place of that bit; anything if the chunk is full. */
static inline size_t chunk_gap_index(chunk bits)
{
    return (size_t)__builtin_ctzll(~bits | UINT64_C(1) << 63);
}

/* One bit; nothing if the index is past the chunk. */
static inline chunk chunk_bit(size_t index)
{
    return (uint64_t)(index < CHUNK_BITS) << index % CHUNK_BITS;
}

#include "gale_match_loop.h"
#include "gale_settle_loop.h"

struct gale_kernel gale_kernel_portable(void)
{
    return (struct gale_kernel){settle_patch, match_strip};
}
