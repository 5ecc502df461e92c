/* The kernels on 512-bit registers. A band is one register, and the carry from word to word runs
 * in a mask register. gale_kernel_portable.c says what each operation means. */
#include "gale_kernel.h"

#include <immintrin.h>

typedef __m512i chunk;
enum { CHUNK_BITS = 512 };

static inline chunk chunk_load(const uint64_t *words)
{
    return _mm512_load_si512(words);
}

static inline void chunk_store(uint64_t *words, chunk bits)
{
    _mm512_store_si512(words, bits);
}

/* A bit for each word. */
static inline __mmask8 full_words(chunk bits)
{
    return _mm512_cmpeq_epi64_mask(bits, _mm512_set1_epi64(-1));
}

static inline bool chunk_is_full(chunk bits)
{
    return full_words(bits) == 0xff;
}

static inline chunk chunk_gap(chunk bits)
{
    /* The sum selects the first word that is not full, and after it only full ones. */
    const __mmask8 words = _kadd_mask8(full_words(bits), 1);
    return _mm512_maskz_andnot_epi64(words, bits, _mm512_add_epi64(bits, _mm512_set1_epi64(1)));
}

static inline size_t chunk_gap_index(chunk bits)
{
    _Alignas(chunk) uint64_t words[8];
    chunk_store(words, bits);
    const size_t word = _tzcnt_u32(~(unsigned)full_words(bits)) % 8;
    return 64 * word + _tzcnt_u64(~words[word]);
}

static inline chunk chunk_bit(size_t index)
{
    /* A shift that is negative, or past a word, gives 0. */
    const chunk shifts = _mm512_sub_epi64(_mm512_set1_epi64((int64_t)index),
                                          _mm512_setr_epi64(0, 64, 128, 192, 256, 320, 384, 448));
    return _mm512_sllv_epi64(_mm512_set1_epi64(1), shifts);
}

#include "gale_match_loop.h"
#include "gale_settle_loop.h"

struct gale_kernel gale_kernel_avx512(void)
{
    return (struct gale_kernel){settle_patch, match_strip};
}
