// A solver's colliders and the broadphase over them: one tree of those that stand still, which is
// kept from step to step, and one of the lively, which is built in each.
#ifndef WEFT_COLLISION_COLLIDER_SET_H
#define WEFT_COLLISION_COLLIDER_SET_H

#include "base/box_tree.h"
#include "base/pool.h"
#include "base/team.h"
#include "collision/collider.h"

typedef struct collider_set {
    pool pool;
    ARRAY(box) bounds; // swept, by pool index
    ARRAY(box_node) nodes;
    uint32_t still_nodes; // the first so many
    ARRAY(uint32_t) lively;
    ARRAY(frame) frames;
    ARRAY(placed) centres; // room to build a tree in
    bool is_list_stale, is_still_tree_stale;
    uint64_t edits; // so far, which tells queries when to look again
    step_time time;
    uint32_t planned_in; // the substep in which the lively tree was last built
} collider_set;

INLINE const collider *collider_at(const collider_set *set, uint32_t index) {
    return (const collider *)(const void *)set->pool.items + index;
}

INLINE const frame *frame_of(const collider_set *set, const collider *collider, uint32_t substep) {
    return collider->moves ? &set->frames.items[collider->first_frame + substep] : &collider->still;
}

// The pool must have room.
uint32_t wf_colliders_add(collider_set *set, const collider *added);
void wf_colliders_remove(collider_set *set, collider *removed, heap *heap);
// To be called after any change to a collider's shape, place or motion.
void wf_colliders_note_change(collider_set *set, collider *changed);

// Makes room for a step.
bool wf_colliders_reserve(collider_set *set, heap *heap, uint32_t substeps);
// Works out where each collider goes in the step, and brings the trees up to date.
void wf_colliders_plan(collider_set *set, team *team, step_time time);
// Builds the lively tree again, after a body has outrun what was foreseen.
void wf_colliders_replan(collider_set *set, team *team, uint32_t substep);
// Moves them to where the step took them.
void wf_colliders_commit(collider_set *set, uint64_t step);

void wf_colliders_release(collider_set *set, heap *heap);

#endif
