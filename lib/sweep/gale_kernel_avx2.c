/* The kernels on 256-bit registers. Every word finds its own first gap, and the first word that has
 * one keeps it. gale_kernel_portable.c says what each operation means. */
#include "gale_kernel.h"

#include <immintrin.h>

typedef __m256i chunk;
enum { CHUNK_BITS = 256 };

static inline chunk chunk_load(const uint64_t *words)
{
    return _mm256_load_si256((const chunk *)words);
}

static inline void chunk_store(uint64_t *words, chunk bits)
{
    _mm256_store_si256((chunk *)words, bits);
}

/* A bit for each word. */
static inline unsigned full_words(chunk bits)
{
    const chunk full = _mm256_cmpeq_epi64(bits, _mm256_set1_epi64x(-1));
    return (unsigned)_mm256_movemask_pd(_mm256_castsi256_pd(full));
}

static inline bool chunk_is_full(chunk bits)
{
    return full_words(bits) == 0xf;
}

static inline chunk chunk_gap(chunk bits)
{
    /* Adds one to the first word that is not full; ~bits & bits clears the others. */
    static const _Alignas(chunk) uint64_t one_in_word[5][4] = {
        {1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}, {0, 0, 0, 0}};
    const chunk one = chunk_load(one_in_word[_tzcnt_u32(~full_words(bits))]);
    return _mm256_andnot_si256(bits, _mm256_add_epi64(bits, one));
}

static inline size_t chunk_gap_index(chunk bits)
{
    _Alignas(chunk) uint64_t words[4];
    chunk_store(words, bits);
    const size_t word = _tzcnt_u32(~full_words(bits)) % 4;
    return 64 * word + _tzcnt_u64(~words[word]);
}

static inline chunk chunk_bit(size_t index)
{
    /* A shift that is negative, or past a word, gives 0. */
    const chunk shifts =
        _mm256_sub_epi64(_mm256_set1_epi64x((int64_t)index), _mm256_setr_epi64x(0, 64, 128, 192));
    return _mm256_sllv_epi64(_mm256_set1_epi64x(1), shifts);
}

#include "gale_match_loop.h"
#include "gale_settle_loop.h"

struct gale_kernel gale_kernel_avx2(void)
{
    return (struct gale_kernel){settle_patch, match_strip};
}
