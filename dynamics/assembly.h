// What the dynamics know of an actor: a range of slots, and constraints among them.
#ifndef WEFT_DYNAMICS_ASSEMBLY_H
#define WEFT_DYNAMICS_ASSEMBLY_H

#include "dynamics/constraint_set.h"
#include "dynamics/particles.h"

// The groups before collision hold constraint sets; contacts are found as the step goes.
enum { SET_COUNT = WEFT_GROUP_COLLISION, GROUP_COUNT = WEFT_GROUP_COLLISION + 1 };

// Sums over a tile's free particles, with x measured from the actor's first slot.
typedef struct momenta {
    float mass;
    vec3 moment;            // Σ m·x
    vec3 linear;            // Σ m·v
    vec3 angular;           // Σ m·x×v
    vec3 squares, products; // Σ m·(xx, yy, zz) and Σ m·(xy, yz, zx)
} momenta;

typedef struct assembly {
    uint32_t first_slot;
    tiling tiling;
    constraint_set sets[SET_COUNT]; // their slots count from `first_slot`

    float radius; // m
    float gravity_scale;
    float internal_damping; // 1/s
    weft_material material;

    bool *has_forces; // for each tile
    momenta *momenta; // likewise
    // Contacts that must not happen: key_pair(block, collider) and the lanes, in order.
    ARRAY(keyed) exclusions;
} assembly;

// The lanes of a block that must not collide with a collider.
uint32_t wf_excluded_lanes(const assembly *assembly, uint32_t block, uint32_t collider);

#endif
