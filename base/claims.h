// An array that workers take items from. It cannot grow while they do, so claims past its end are
// only counted, and the work is done again with enough room.
#ifndef WEFT_BASE_CLAIMS_H
#define WEFT_BASE_CLAIMS_H

#include "base/memory.h"

#include <stdatomic.h>

#define CLAIMS(type)                                                                               \
    struct {                                                                                       \
        type *items;                                                                               \
        uint32_t capacity;                                                                         \
        _Atomic uint32_t claimed;                                                                  \
    }

// The next item, or null if the array is full.
#define CLAIM(claims)                                                                              \
    claim_item((claims)->items, sizeof *(claims)->items, (claims)->capacity, &(claims)->claimed)

INLINE void *claim_item(void *items, size_t size, uint32_t capacity, _Atomic uint32_t *claimed) {
    uint32_t index = atomic_fetch_add_explicit(claimed, 1, memory_order_relaxed);
    return index < capacity ? (char *)items + index * size : NULL;
}

#endif
