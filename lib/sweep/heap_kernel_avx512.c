/* The scan with AVX-512: 64 splits a step, and the last AND is also the test. */
#include "heap_kernel.h"

#include <immintrin.h>

static inline __m512i sum_at(const uint8_t *x, const uint8_t *y)
{
    return _mm512_loadu_si512(x) ^ _mm512_loadu_si512(y);
}

static inline __m512i slots_with(const struct sieve *sieve, size_t place, __m512i nibbles)
{
    const __m128i table = _mm_loadu_si128((const void *)sieve->slots_with[place]);
    return _mm512_shuffle_epi8(_mm512_broadcast_i32x4(table), nibbles);
}

size_t heap_scan_avx512(const struct sieve *sieve, struct planes x, struct planes y, size_t count)
{
    const __m512i nibble = _mm512_set1_epi8(15);
    for (size_t i = 0; i < count; i += sizeof(__m512i)) {
        const __m512i low = sum_at(x.low + i, y.low + i);
        const __m512i by_low = slots_with(sieve, 0, low & nibble) &
                               slots_with(sieve, 1, _mm512_srli_epi16(low, 4) & nibble);
        const uint64_t hits =
            _mm512_test_epi8_mask(by_low, slots_with(sieve, 2, sum_at(x.high + i, y.high + i)));
        if (hits)
            return i + (size_t)_tzcnt_u64(hits);
    }
    return count;
}
