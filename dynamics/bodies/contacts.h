// Contacts between solids. A pair of colliders that may touch has a patch for each of its
// manifolds. Patches follow small motions to first order, and are found anew only after larger
// ones, so that what rests needs no narrowphase.
#ifndef WEFT_DYNAMICS_BODIES_CONTACTS_H
#define WEFT_DYNAMICS_BODIES_CONTACTS_H

#include "collision/solids/moments.h"
#include "collision/solids/narrowphase.h"
#include "dynamics/bodies/mover.h"
#include "dynamics/bodies/schedule.h"
#include "dynamics/kernels.h"

typedef union per_spot {
    quad all;
    float each[MOST_SPOTS];
} per_spot;

// So that a kernel can count every patch's quads in 32 bits.
enum { MOST_SOLID_PAIRS = 1 << 25 };

// The gap of a spot that is not there.
#define NO_GAP 1e18F

// All quads, for kernels to gather. Friction acts at the centre of pressure. In its vectors the
// part along the normal stands for twisting: a torque over the patch's radius, or a turn times it.
typedef struct contact_patch {
    quad normal;              // w: the slop, in m
    quad material;            // friction, static friction, restitution, and a jolt in m
    quad arms[2];             // from each mover's centre to the first spot
    quad offsets[MOST_SPOTS]; // from the first spot
    quad surface_motion;      // m in a substep
    per_spot gaps;
    quad slip; // m since it last slid: its anchor

    // From the last solve.
    per_spot impulses;
    per_spot rebounds;      // m/s at which each spot is to leave
    per_spot next_rebounds; // those that follow from it, for the spots that pushed
    quad friction;          // N·s; w is 1 if it gripped
    quad centre;            // from the first spot; w: the radius
} contact_patch;

// Where a pair was nearest in this step, and what passed through it.
typedef struct meeting {
    float distance; // FLT_MAX until it is within the threshold
    vec3 point, normal;
    vec3 arms[2];
    vec3 push, drag; // N·s on the first collider: along normals, and across them
    bool is_touching;
} meeting;

typedef struct solid_pair {
    uint32_t movers[2];
    uint32_t first_patch, patch_count;
    bool is_fresh; // its patches were found for the colliders as they now are
    bool is_sensor, is_continuous, is_concave, deforms;
    bulk bulk; // of the first collider

    // As of the last narrowphase.
    vec3 arms[2];    // from each mover's centre to the first collider's middle
    float swings[2]; // m that a radian of each mover's turning counts for
    float clearance; // m: the gap, or less
    vec3 drift;      // m that the middle has since gone against the second collider
    vec3 turns[2];   // rad
    dvec3 middle;    // in the world, kept current
    vec3 hint;

    meeting meeting;
    uint32_t colliders[2]; // the first is convex, and the smaller if both are
    uint64_t key, revision, generations;
    contact_material material;
} solid_pair;

// Spares a pair all work in the substeps while its movers stay near where the step found them.
typedef struct watch {
    uint32_t movers[2];
    float leeway; // m that they may stray between them; negative once they have
    bool is_idle; // it has no patch to solve, and has not followed them
} watch;

typedef struct contact_list {
    ARRAY(solid_pair) pairs; // by key
    ARRAY(contact_patch) patches;
} contact_list;

INLINE float slop_of(const solid_pair *pair) {
    return pair->bulk.size / 2000;
}

INLINE float sum_of(const per_spot *values) {
    return values->each[0] + values->each[1] + values->each[2] + values->each[3];
}

// m of movement after which its patches no longer hold.
INLINE float staleness_of(const solid_pair *pair) {
    return pair->bulk.size / 20;
}

INLINE bool has_spot(const contact_patch *patch, int spot) {
    return patch->gaps.each[spot] < NO_GAP / 2;
}

INLINE bool is_loaded(const contact_patch *patch) {
    return sum_of(&patch->impulses) + sum_of(&patch->rebounds) > 0;
}

INLINE quad material_of(const solid_pair *pair) {
    return (quad){pair->material.friction, pair->material.static_friction,
                  pair->material.restitution, pair->is_continuous ? pair->bulk.size / 8 : FLT_MAX};
}
// Eight patches that share no body, prepared for one substep.
typedef struct contact_block {
    _Alignas(CACHE_LINE) uint32_t sources[2][BLOCK]; // the movers, counted in quads
    uint32_t sinks[2][BLOCK];                        // the same, or a spare if it does not yield
    float normal[3][BLOCK];
    float arms[2][3][BLOCK]; // to the centre of pressure
    float inverse_masses[2][BLOCK];
    float inverse_inertias[2][3][3][BLOCK];

    float levers[MOST_SPOTS][3][BLOCK];            // the torque of a unit push, about that centre
    float coupling[MOST_SPOTS][MOST_SPOTS][BLOCK]; // the speed at one spot from a push at another
    float masses[MOST_SPOTS][BLOCK];
    float targets[LEVEL_COUNT][MOST_SPOTS][BLOCK]; // m/s
    float impulses[MOST_SPOTS][BLOCK];
    float rebounds[MOST_SPOTS][BLOCK]; // should it push

    float jolt[BLOCK]; // m/s that the last sweep may still change the speed by

    float radius[BLOCK], friction_mass[BLOCK], coefficient[BLOCK];
    float friction_targets[LEVEL_COUNT][3][BLOCK];
    float friction[3][BLOCK];
} contact_block;

// What a kernel needs to sweep over some blocks.
typedef struct contact_sweep {
    sweep_kind kind;
    const step *step;
    const schedule *schedule;
    contact_block *blocks;
    contact_patch *patches;
    mover *movers;
    uint32_t bodies;
    uint32_t first_spare; // of the movers; each block has one
    _Atomic bool *has_jolt;
} contact_sweep;

#endif
