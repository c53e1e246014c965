// What preparing and solving a block of patches share. For kernels only.
#ifndef WEFT_DYNAMICS_BODIES_CONTACT_LANES_H
#define WEFT_DYNAMICS_BODIES_CONTACT_LANES_H

#include "base/lanes.h"
#include "dynamics/bodies/contacts.h"
#include "dynamics/kernels.h"

#define EACH_SPOT(spot) UNROLLED for (int spot = 0; (spot) < MOST_SPOTS; (spot)++)
#define EACH_SIDE(side) UNROLLED for (int side = 0; (side) < 2; (side)++)

typedef struct twists {
    lanes3 linear, angular;
} twists;

// `first` is a member of mover 0.
INLINE twists gather_twists(const twist *first, const uint32_t *slots) {
    return (twists){xyz_of(quads_gather(&first->linear, slots)),
                    xyz_of(quads_gather(&first->angular, slots))};
}

// How the first side moves against the second, at the ends of their arms.
INLINE twists relative_twists(const twists *sides, const lanes3 *arms) {
    return (twists){sub(add(sides[0].linear, cross(sides[0].angular, arms[0])),
                        add(sides[1].linear, cross(sides[1].angular, arms[1]))),
                    sub(sides[0].angular, sides[1].angular)};
}

// Sliding, with twisting in the place of the part along the normal.
INLINE lanes3 sliding_of(twists relative, lanes3 normal, lanes radius) {
    return add_scaled(relative.linear, normal,
                      radius * dot(relative.angular, normal) - dot(relative.linear, normal));
}

INLINE lanes3 turned_by_torque(const contact_block *block, int side, uint32_t lane, lanes3 torque) {
    const float(*rows)[3][BLOCK] = block->inverse_inertias[side];
    return (lanes3){dot(load3(rows[0], lane), torque), dot(load3(rows[1], lane), torque),
                    dot(load3(rows[2], lane), torque)};
}

void KERNEL(prepare_contacts)(const contact_sweep *sweep, uint32_t block);
void KERNEL(sweep_contacts)(const contact_sweep *sweep, uint32_t first, uint32_t end);

#endif
