/* The scan with AVX2: 32 splits a step. */
#include "heap_kernel.h"

#include <immintrin.h>

static inline __m256i sum_at(const uint8_t *x, const uint8_t *y)
{
    return _mm256_loadu_si256((const void *)x) ^ _mm256_loadu_si256((const void *)y);
}

static inline __m256i slots_with(const struct sieve *sieve, size_t place, __m256i nibbles)
{
    const __m128i table = _mm_loadu_si128((const void *)sieve->slots_with[place]);
    return _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(table), nibbles);
}

size_t heap_scan_avx2(const struct sieve *sieve, struct planes x, struct planes y, size_t count)
{
    const __m256i nibble = _mm256_set1_epi8(15);
    for (size_t i = 0; i < count; i += sizeof(__m256i)) {
        const __m256i low = sum_at(x.low + i, y.low + i);
        const __m256i slots = slots_with(sieve, 0, low & nibble) &
                              slots_with(sieve, 1, _mm256_srli_epi16(low, 4) & nibble) &
                              slots_with(sieve, 2, sum_at(x.high + i, y.high + i));
        const uint32_t hits =
            ~(uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(slots, _mm256_setzero_si256()));
        if (hits)
            return i + _tzcnt_u32(hits);
    }
    return count;
}
