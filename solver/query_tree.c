#include "solver/solver.h"

// --- Building ---

static bool is_in_broadphase(const collider *collider) {
    return collider->is_in_still_tree && !collider->is_lively;
}

static void enlist(query_tree *tree, uint32_t place, box bounds) {
    uint32_t item = tree->objects.count++;
    tree->objects.items[item] = place;
    tree->bounds.items[item] = bounds;
    tree->centres.items[item] = (placed){box_centre(bounds), item};
}

static void enlist_collider(query_tree *tree, const collider_set *set, const collider *collider) {
    if (collider->def.enabled && !is_in_broadphase(collider)) {
        enlist(tree, FIRST_COLLIDER_PLACE + pool_index(&set->pool, collider),
               wf_collider_bounds(collider));
    }
}

static void enlist_colliders(query_tree *tree, const collider_set *set) {
    if (set->is_still_tree_stale || set->is_list_stale) {
        EACH_IN_POOL (collider, collider, &set->pool) {
            enlist_collider(tree, set, collider);
        }
        return;
    }
    for (uint32_t k = 0; k < set->lively.count; k++) {
        enlist_collider(tree, set, collider_at(set, set->lively.items[k]));
    }
}

static box bounds_of_actor(const weft_solver *solver, actor *actor) {
    outline *outline = &actor->outline;
    if (!outline->is_current || outline->steps != solver->steps) {
        const quad *position = slots_of(solver, actor).position;
        box bounds = EMPTY_BOX;
        for (uint32_t particle = 0; particle < actor->particle_count; particle++) {
            bounds = box_with(bounds, xyz(position[actor->slot_of[particle]]));
        }
        outline->bounds = bounds;
        outline->steps = solver->steps;
        outline->is_current = true;
        outline->surface.is_fitted = outline->spheres.is_fitted = false;
    }
    return box_padded(box_grown(outline->bounds, actor->settings.radius));
}

static bool bring_up_to_date(weft_solver *solver) {
    query_tree *tree = &solver->queries;
    const collider_set *colliders = &solver->colliders;
    if (tree->is_current && tree->steps == solver->steps &&
        tree->collider_edits == colliders->edits) {
        return true;
    }
    heap *heap = &solver->heap;
    size_t most = (size_t)solver->actors.live + colliders->pool.live;
    if (!RESERVE(heap, &tree->objects, most) || !RESERVE(heap, &tree->bounds, most) ||
        !RESERVE(heap, &tree->centres, most) || !RESERVE(heap, &tree->nodes, 2 * most)) {
        return false;
    }
    tree->objects.count = 0;
    enlist_colliders(tree, colliders);
    EACH_IN_POOL (actor, actor, &solver->actors) {
        if (actor->settings.enabled) {
            enlist(tree, pool_index(&solver->actors, actor), bounds_of_actor(solver, actor));
        }
    }
    tree->nodes.count = wf_build_box_tree(tree->nodes.items, 0, tree->centres.items,
                                          tree->objects.count, tree->bounds.items);
    tree->is_current = true;
    tree->steps = solver->steps;
    tree->collider_edits = colliders->edits;
    return true;
}

// --- Searching ---

typedef struct object_search {
    weft_solver *solver;
    const object_visitor *visitor;
} object_search;

// The still tree keeps a collider that has changed or gone until the next step.
static void visit_still(void *context, uint32_t index) {
    const object_search *search = context;
    const collider *collider = collider_at(&search->solver->colliders, index);
    if (is_in_broadphase(collider)) {
        search->visitor->visit_collider(search->visitor->context, collider);
    }
}

static void visit_own(void *context, uint32_t item) {
    const object_search *search = context;
    const object_visitor *visitor = search->visitor;
    weft_solver *solver = search->solver;
    uint32_t place = solver->queries.objects.items[item];
    if (place < FIRST_COLLIDER_PLACE) {
        visitor->visit_actor(visitor->context, pool_item(&solver->actors, place));
    } else {
        visitor->visit_collider(visitor->context,
                                collider_at(&solver->colliders, place - FIRST_COLLIDER_PLACE));
    }
}

bool wf_visit_objects_near(weft_solver *solver, const probe *probe, const object_visitor *visitor) {
    if (!bring_up_to_date(solver)) {
        return false;
    }
    object_search search = {solver, visitor};
    const query_tree *tree = &solver->queries;
    wf_walk_probe(probe, solver->colliders.nodes.items, solver->colliders.still_nodes, 0,
                  visit_still, &search);
    wf_walk_probe(probe, tree->nodes.items, tree->nodes.count, 0, visit_own, &search);
    return true;
}

void wf_query_tree_release(query_tree *tree, heap *heap) {
    wf_release(heap, tree->objects.items);
    wf_release(heap, tree->bounds.items);
    wf_release(heap, tree->centres.items);
    wf_release(heap, tree->nodes.items);
    wf_release(heap, tree->hits.items);
    wf_release(heap, tree->order.items);
}
