#include "dynamics/assembly.h"

#include <string.h>

uint32_t wf_excluded_lanes(const assembly *assembly, uint32_t block, uint32_t carrier) {
    const keyed *exclusions = assembly->exclusions.items;
    uint64_t key = key_pair(block, carrier);
    uint32_t lanes = 0;
    for (uint32_t k = first_with_key(exclusions, assembly->exclusions.count, key);
         k < assembly->exclusions.count && exclusions[k].key == key; k++) {
        lanes |= exclusions[k].item;
    }
    return lanes;
}

void wf_clear_forces(const assembly *assembly, quad *forces) {
    tiling tiling = assembly->tiling;
    for (uint32_t k = 0; k < tile_count(tiling); k++) {
        if (assembly->tiles[k].has_forces) {
            uint32_t first = k * tiling.tile_size;
            memset(forces + first, 0, MIN(tiling.tile_size, tiling.slots - first) * sizeof *forces);
            assembly->tiles[k].has_forces = false;
        }
    }
}
