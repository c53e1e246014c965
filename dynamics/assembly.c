#include "dynamics/assembly.h"

uint32_t wf_excluded_lanes(const assembly *assembly, uint32_t block, uint32_t collider) {
    const keyed *exclusions = assembly->exclusions.items;
    uint64_t key = key_pair(block, collider);
    uint32_t first = 0;
    for (uint32_t end = assembly->exclusions.count; first < end;) {
        uint32_t middle = first + (end - first) / 2;
        if (exclusions[middle].key < key) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    uint32_t lanes = 0;
    for (; first < assembly->exclusions.count && exclusions[first].key == key; first++) {
        lanes |= exclusions[first].item;
    }
    return lanes;
}
