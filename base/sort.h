// Sorting by key, and ordering in space. Both give the same order on every platform.
#ifndef WEFT_BASE_SORT_H
#define WEFT_BASE_SORT_H

#include "base/vector.h"

typedef struct keyed {
    uint64_t key;
    uint32_t item;
} keyed;

INLINE uint64_t key_pair(uint32_t major, uint32_t minor) {
    return (uint64_t)major << 32 | minor;
}

// Stable, in linear time. `spare` has room for as many items.
void wf_sort(keyed *items, keyed *spare, size_t count);

// The end of the stretch of items that share the key at `first`.
INLINE uint32_t end_of_key(const keyed *items, uint32_t first, uint32_t count) {
    uint32_t end = first + 1;
    while (end < count && items[end].key == items[first].key) {
        end++;
    }
    return end;
}

// Of sorted items, the first whose key is not below `key`.
INLINE uint32_t first_with_key(const keyed *items, uint32_t count, uint64_t key) {
    uint32_t first = 0;
    for (uint32_t end = count; first < end;) {
        uint32_t middle = first + (end - first) / 2;
        if (items[middle].key < key) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    return first;
}

typedef struct placed {
    vec3 point;
    uint32_t item;
} placed;

// Cuts across the points' longest extent, so that the first `lower` lie on one side.
void wf_split(placed *points, uint32_t count, uint32_t lower);

#endif
