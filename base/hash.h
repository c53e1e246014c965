// A quick hash for telling states apart; it is not cryptographic.
#ifndef WEFT_BASE_HASH_H
#define WEFT_BASE_HASH_H

#include "base/vector.h"

#include <string.h>

INLINE uint64_t hash_word(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15U + 1;
    return hash ^ hash >> 29;
}

// Both zeros hash alike.
INLINE uint64_t hash_number(uint64_t hash, double number) {
    uint64_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    return hash_word(hash, bits << 1 == 0 ? 0 : bits);
}

INLINE uint64_t hash_vector(uint64_t hash, dvec3 vector) {
    return hash_number(hash_number(hash_number(hash, vector.x), vector.y), vector.z);
}

#endif
