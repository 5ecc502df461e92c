#ifndef BASE_DIVISOR_H
#define BASE_DIVISOR_H

#include <stdint.h>

static inline uint64_t greatest_common_divisor(uint64_t a, uint64_t b)
{
    while (b) {
        const uint64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

#endif
