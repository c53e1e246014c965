// Finding the objects near a probe. The broadphase knows the colliders that stand still. The rest,
// and the actors, get a tree of their own from the first query after a step or an edit.
#ifndef WEFT_SOLVER_QUERY_TREE_H
#define WEFT_SOLVER_QUERY_TREE_H

#include "actors/actor.h"
#include "weft/query.h"

// An object's place is its index in its pool, and for a collider this much more.
enum { FIRST_COLLIDER_PLACE = WEFT_MAX_OBJECTS };

typedef struct query_tree {
    bool is_current;
    uint64_t steps, collider_edits; // when it was built
    ARRAY(uint32_t) objects;        // each item's place
    ARRAY(box) bounds;
    ARRAY(placed) centres;
    ARRAY(box_node) nodes;

    // What an overlap found, and room to sort it in.
    ARRAY(weft_hit) hits;
    ARRAY(keyed) order;
} query_tree;

typedef struct object_visitor {
    void (*visit_actor)(void *context, actor *actor);
    void (*visit_collider)(void *context, const collider *collider);
    void *context;
} object_visitor;

// Visits each enabled object whose bounds are within the probe's limit, which the visitor may
// lower.
bool wf_visit_objects_near(weft_solver *solver, const probe *probe, const object_visitor *visitor);

void wf_query_tree_release(query_tree *tree, heap *heap);

#endif
