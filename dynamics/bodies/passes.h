// The passes that make up the bodies' step.
#ifndef WEFT_DYNAMICS_BODIES_PASSES_H
#define WEFT_DYNAMICS_BODIES_PASSES_H

#include "dynamics/bodies/bodies.h"

// Bodies, colliders or pairs that a worker takes at once.
enum { BATCH = 32 };

INLINE uint32_t batches_of(uint32_t count) {
    return (count + BATCH - 1) / BATCH;
}

typedef void item_pass(body_set *set, uint32_t item);

// Flags are only ever raised by workers, so it does not matter who comes first.
INLINE void raise_flag(_Atomic bool *flag) {
    if (!atomic_load_explicit(flag, memory_order_relaxed)) {
        atomic_store_explicit(flag, true, memory_order_relaxed);
    }
}

INLINE body *simulated_body(const body_set *set, uint32_t place) {
    return body_at(set, set->simulated.items[place]);
}

// Null unless the index is that of a simulated body.
INLINE body *if_simulated(const body_set *set, uint32_t index) {
    return index != NO_ITEM && body_at(set, index)->is_simulated ? body_at(set, index) : NULL;
}

// --- In movers.c, by place among the simulated bodies or the driven colliders ---

item_pass wf_foresee_body; // bounds the rest of its step
item_pass wf_track_body;   // tells its mover how it went in the substep before
item_pass wf_launch_body;  // that, and then gravity and forces
item_pass wf_land_body;    // takes the solved velocity
item_pass wf_advance_body;
item_pass wf_commit_body;
item_pass wf_launch_driven; // also for the end of the step

// --- In solid_pairs.c ---

// Fills `contacts`, with what `before` knew of each pair.
bool wf_find_solid_pairs(body_set *set, const contact_list *before);

// --- In patches.c, by pair ---

item_pass wf_follow_pair; // through the substep before, and gets it ready for this one
item_pass wf_rouse_pair;  // ends its watch, and catches it up
item_pass wf_review_pair; // after a jolt
item_pass wf_finish_pair;

// --- In patch_finding.c ---

// Finds a pair's patches anew, for so much motion of the first collider against the second, and so
// many metres more from turning.
void wf_renew_patches(body_set *set, solid_pair *pair, vec3 motion, float swing);

// The gap within which a pair at rest has patches.
INLINE float band_of(const step *step) {
    return MAX(step->collision_margin, step->contact_threshold);
}

// --- In touches.c ---

void wf_list_touches(body_set *set);

// --- In joint_passes.c ---

bool wf_begin_joints(body_set *set);
void wf_sweep_joints(body_set *set, sweep_kind kind, uint32_t first_block, uint32_t end_block);
item_pass wf_tally_joint; // at the end of a substep, by place among the working joints
void wf_commit_joints(body_set *set);

#endif
