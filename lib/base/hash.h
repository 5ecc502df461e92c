/* Hashes for tables, which may change and are never stored, and a checksum for files, which is
 * part of their formats. */
#ifndef BASE_HASH_H
#define BASE_HASH_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* Up to eight bytes as a number. */
static inline uint64_t little_endian(const uint8_t *bytes, size_t size)
{
    uint64_t word = 0;
    memcpy(&word, bytes, size);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    word = __builtin_bswap64(word);
#endif
    return word;
}

/* The finaliser of SplitMix64 (Steele, Lea and Flood). */
static inline uint64_t hash_mix(uint64_t word)
{
    word = (word ^ (word >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    word = (word ^ (word >> 27)) * UINT64_C(0x94d049bb133111eb);
    return word ^ (word >> 31);
}

/* The next number of a seeded sequence. */
static inline uint64_t random_next(uint64_t *state)
{
    return hash_mix(*state += UINT64_C(0x9e3779b97f4a7c15));
}

uint64_t hash_bytes(const void *data, size_t size);

/* Extends `sum`, 0 at first, by one more piece. */
uint64_t checksum(uint64_t sum, const void *data, size_t size);

#endif
