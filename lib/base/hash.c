#include "hash.h"

/* Each step is a bijection of the sum, so a change within one word always shows. */
uint64_t checksum(uint64_t sum, const void *data, size_t size)
{
    const uint8_t *bytes = data;
    sum = hash_mix(sum + size + 1);
    for (; size >= 8; size -= 8, bytes += 8)
        sum = hash_mix(sum ^ little_endian(bytes, 8));
    return size ? hash_mix(sum ^ little_endian(bytes, size)) : sum;
}

uint64_t hash_bytes(const void *data, size_t size)
{
    const uint8_t *bytes = data;
    uint64_t hash = size;
    for (; size >= 8; size -= 8, bytes += 8) {
        hash = (hash ^ little_endian(bytes, 8)) * UINT64_C(0x9e3779b97f4a7c15);
        hash ^= hash >> 32;
    }
    return hash_mix(size ? hash ^ little_endian(bytes, size) : hash);
}
