// Who may touch whom.
#ifndef WEFT_FILTERS_FILTER_H
#define WEFT_FILTERS_FILTER_H

#include "base/block.h"
#include "base/fault.h"

// A filter as two sets of categories: what it is in the high half, and what it collides with in the
// low. The union of some filters then tells whether any of them might collide. Zero touches
// nothing.
typedef uint32_t filter_bits;

#define DEFAULT_FILTER ((weft_filter){0, WEFT_ALL_CATEGORIES})

INLINE filter_bits bits_of_filter(weft_filter filter) {
    return 1U << (WEFT_CATEGORY_COUNT + filter.category) | filter.collides_with;
}

INLINE bool filters_collide(filter_bits a, filter_bits b) {
    return (a >> WEFT_CATEGORY_COUNT & b) != 0 && (b >> WEFT_CATEGORY_COUNT & a) != 0;
}

// A bit for each lane of a block whose filter collides with another.
INLINE uint32_t lanes_let_through(const filter_bits *filters, filter_bits other) {
    uint32_t bits = 0;
    UNROLLED
    for (uint32_t lane = 0; lane < BLOCK; lane++) {
        bits |= (uint32_t)filters_collide(filters[offset_of_lane(lane)], other) << lane;
    }
    return bits;
}

INLINE bool check_filter(fault *fault, weft_filter filter) {
    return check_range(fault, "filter.category", filter.category, 0, WEFT_CATEGORY_COUNT - 1);
}

#endif
